"""Evidence selection, readers, perspective routing and their training."""
