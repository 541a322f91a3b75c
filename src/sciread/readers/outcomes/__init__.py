"""An outcome of a trial, read as one record: each arm's size with its events, or with its mean and SD."""
