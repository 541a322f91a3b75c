"""Checking a table cell by cell, beside its papers: what the Space's screen does, without the screen."""
