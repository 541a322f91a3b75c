"""A screener's decisions."""

from collections.abc import Mapping

from sciread.sheets import Value, cell_text
from sciread.sheets.entries import plain

DECISIONS = ("include", "exclude", "maybe")
_MEANINGS = {
    **dict.fromkeys(("included", "incl", "in", "yes", "y", "1", "true", "relevant"), "include"),
    **dict.fromkeys(("excluded", "excl", "out", "no", "n", "0", "false", "irrelevant"), "exclude"),
    **dict.fromkeys(("unsure", "unclear", "?"), "maybe"),
}


def decision_in(entries: Mapping[str, Value]) -> str:
    """Return one of DECISIONS, a word of the screener's own, or nothing. A resolved conflict counts as decided."""
    word = (plain(cell_text(entries.get("decision"))) or plain(cell_text(entries.get("resolution")))).rstrip(".")
    return _MEANINGS.get(word, word)
