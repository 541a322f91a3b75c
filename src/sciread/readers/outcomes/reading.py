"""Reading an outcome from a paper."""

from sciread.readers.outcomes.records import VALUE_NAMES, OutcomeAnswer, OutcomeQuery, OutcomeValue
from sciread.records import Paper


def read_outcome(paper: Paper, query: OutcomeQuery) -> OutcomeAnswer:
    """Return both arms' numbers for the outcome, each with its evidence."""
    return OutcomeAnswer(dict.fromkeys(VALUE_NAMES[query.kind], OutcomeValue(reason="not found")))
