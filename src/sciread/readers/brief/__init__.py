"""A paper's brief, quoted from its sentences or written by a trained model."""
