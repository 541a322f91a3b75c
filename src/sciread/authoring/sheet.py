"""The collection sheet: its columns, and writing it."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from sciread.corpora.scimrc.categories import CATEGORIES
from sciread.errors import SciReadError
from sciread.records import ANSWER_TYPES, PERSPECTIVES
from sciread.runtime.inputs import StrPath
from sciread.sheets import Column, Worksheet, check_table_name, write_table

FORMAT_VERSION = 1
MODEL_MADE = "model"
Entry = Mapping[str, str]

_YES_NO = ("yes", "no")
_COLUMNS = (
    Column("paper", 14),
    Column("facet", 10),
    Column("brief", 60, wrap=True, edit=True, note="Correct what is wrong, then ask from it."),
    Column("brief_ok", 9, edit=True, choices=_YES_NO, note="Is the brief true to the paper?"),
    Column("question", 45, wrap=True, edit=True, note="Reword it for this paper, or copy the row and ask your own."),
    Column("answer", 55, wrap=True, edit=True),
    Column("category", 22, wrap=True, edit=True, choices=CATEGORIES),
    Column(
        "answer_type", 14, edit=True, choices=ANSWER_TYPES, note="An extractive answer is copied from the evidence."
    ),
    Column("evidence", 65, wrap=True, edit=True, note="Copy it from the paper. Put an empty line between passages."),
    Column("accept", 9, edit=True, choices=_YES_NO, note="yes: you vouch for the whole row. no: it is left out."),
    Column("context", 55, wrap=True),
    Column("place", 22, wrap=True),
    Column("made_by", 10, note="A row that says model stays marked as model-made until you accept it."),
    Column("perspective", 12, choices=PERSPECTIVES),
    Column("title", 30),
    Column("format_version", 15),
)
_ALWAYS = ("paper", "question", "answer", "category", "answer_type", "evidence", "accept")
_PAPER_COLUMNS = (Column("paper", 14), Column("place", 30, wrap=True), Column("text", 120, wrap=True))


def check_target(out: Path, overwrite: bool) -> None:
    """Refuse, before any long work, a wrong ending or a sheet that may hold people's work."""
    check_table_name(out)
    if out.exists() and not overwrite:
        raise SciReadError(f"{out} exists, and may hold someone's answers; choose another name or pass --overwrite")


def write_sheet(out: StrPath, perspective: str, entries: Sequence[Entry], paper_text: Iterable[Entry] = ()) -> None:
    """Write a collection sheet. `paper_text` gets its own worksheet or, in a CSV file, rows below the questions."""
    shared = {"made_by": MODEL_MADE, "perspective": perspective, "format_version": str(FORMAT_VERSION)}
    rows = [{**entry, **shared} for entry in entries]
    texts = [[entry["paper"], entry["place"], entry["text"]] for entry in paper_text]
    if Path(out).suffix.lower() != ".xlsx":
        rows += [{"paper": paper, "place": place, "context": text} for paper, place, text in texts]
    used = set(_ALWAYS).union(*rows)
    columns = [column for column in _COLUMNS if column.name in used]
    cells = ([row.get(column.name, "") for column in columns] for row in rows)
    write_table(
        out, columns, cells, name="Questions", extra=[Worksheet("Paper", _PAPER_COLUMNS, texts)] if texts else []
    )
