"""Screening: search results with their moves and duplicates, in a sheet where screeners decide on each."""
