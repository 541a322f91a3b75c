"""Training the fast reader. `training/train_fast_reader.py` runs it."""
