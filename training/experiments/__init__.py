"""The two papers' experiments, which the scripts beside this folder run."""
