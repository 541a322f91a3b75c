"""A screener's decisions, and their numbers for a PRISMA diagram."""

from collections import Counter
from collections.abc import Iterable, Mapping

from sciread.sheets import Value, cell_text
from sciread.sheets.entries import plain

Entries = dict[str, Value]  # what a screener typed beside a record, by column
DECISIONS = {"include": "Records included", "exclude": "Records excluded", "maybe": "Records marked maybe"}
_MEANINGS = {
    **dict.fromkeys(("included", "incl", "inc", "in", "i", "yes", "y", "1", "true", "relevant"), "include"),
    **dict.fromkeys(("excluded", "excl", "exc", "out", "e", "no", "n", "0", "false", "irrelevant"), "exclude"),
    **dict.fromkeys(("unsure", "unclear", "m", "?"), "maybe"),
}


def decision_in(entries: Mapping[str, Value]) -> str:
    """Return one of DECISIONS, a word of the screener's own, or nothing. A resolution overrules the decision."""
    words = (plain(cell_text(entries.get(name))).rstrip(".") for name in ("resolution", "decision"))
    resolution, decision = (_MEANINGS.get(word, word) for word in words)
    return resolution if resolution in DECISIONS else decision or resolution


def decision_counts(screened: Iterable[Entries], total: int) -> list[tuple[str, int]]:
    """Return the stages that follow "Records to screen", of which there are `total`. None if nothing is decided."""
    decided = [(decision, entries) for entries in screened if (decision := decision_in(entries))]
    counts = Counter(decision for decision, _ in decided)
    reasons = Counter(plain(cell_text(entries.get("reason"))) for decision, entries in decided if decision == "exclude")
    rows = [("Records screened", len(decided))]
    for decision in dict.fromkeys(["exclude", *DECISIONS, *counts]):
        rows.append((DECISIONS.get(decision, f"Records marked {decision}"), counts[decision]))
        if decision == "exclude" and any(reasons):
            rows += [(f"  {reason or 'no reason given'}", count) for reason, count in reasons.most_common()]
    return [*rows, ("Records not yet screened", total - len(decided))] if decided else []
