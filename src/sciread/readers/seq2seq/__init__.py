"""The SciMRC paper's text-to-text readers, their training and their experiments."""
