"""The SciMRC paper's text-to-text readers, and their training."""
