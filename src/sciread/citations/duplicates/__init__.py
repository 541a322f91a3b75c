"""Finding the records that stand for the same report. A false match would hide a study, so doubt drops nothing."""

# ruff: noqa: F401
from sciread.citations.duplicates.search import Counts, Duplicate, find_duplicates
