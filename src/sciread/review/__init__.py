"""A systematic review's work: screening records, extracting from papers, and what is done with the checked tables."""
