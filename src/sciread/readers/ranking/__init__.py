"""Finding the places in a paper that bear on a question."""
