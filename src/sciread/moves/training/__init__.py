"""Training the neural recognisers."""
