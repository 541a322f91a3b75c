"""Training the default reader. `training/train_default_reader.py` runs it."""
