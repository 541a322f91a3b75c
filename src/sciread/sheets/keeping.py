"""Writing a sheet again without losing what people typed into it."""

from pathlib import Path


def backup_note(backup: Path) -> str:
    """Return what to tell someone whose edited file was replaced."""
    return f"Your file as you saved it, with any colours, formulas and sheets of your own, is now {backup}"


def some(count: int, noun: str) -> str:
    """Return "1 row" or "1,200 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
