"""Read science by machine: the moves of abstracts, and answers with evidence from papers."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sciread._version import __version__ as __version__

if TYPE_CHECKING:
    from sciread.errors import InputError, SciReadError
    from sciread.moves.labeler import MoveLabeler
    from sciread.papers.files import read_paper
    from sciread.readers.reader import Reader
    from sciread.records import Answer, Evidence, LabelledSentence, Paper, Query, Section, Table
    from sciread.review.extraction.answering import extract
    from sciread.text.sentences import split_sentences

__all__ = [
    "Answer",
    "Evidence",
    "InputError",
    "LabelledSentence",
    "MoveLabeler",
    "Paper",
    "Query",
    "Reader",
    "SciReadError",
    "Section",
    "Table",
    "extract",
    "read_paper",
    "split_sentences",
]

# Each name is imported on first use, which keeps `import sciread` instant.
_HOMES = {
    **dict.fromkeys(("Answer", "Evidence", "LabelledSentence", "Paper", "Query", "Section", "Table"), "records"),
    "InputError": "errors",
    "MoveLabeler": "moves.labeler",
    "Reader": "readers.reader",
    "SciReadError": "errors",
    "extract": "review.extraction.answering",
    "read_paper": "papers.files",
    "split_sentences": "text.sentences",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'sciread' has no attribute {name!r}")
    return getattr(import_module(f"sciread.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
