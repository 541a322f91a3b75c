"""Whole papers, from PDF, JATS, TEI, S2ORC, Markdown and plain text."""
