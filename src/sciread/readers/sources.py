"""Moved to `registry`."""

from sciread.readers.registry import ReaderSource

__all__ = ["ReaderSource"]
