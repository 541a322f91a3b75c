"""The collection sheet: its columns, and writing it."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AbstractContextManager

from sciread.corpora.scimrc.categories import CATEGORIES
from sciread.errors import InputError
from sciread.records import ANSWER_TYPES, PERSPECTIVES
from sciread.runtime.inputs import StrPath
from sciread.sheets import Column, Value, Worksheet
from sciread.sheets.entries import is_resaved, plain
from sciread.sheets.keeping import Handout, handing_out, some

log = logging.getLogger(__name__)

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


def collection_sheet(out: StrPath, afresh: bool = False) -> AbstractContextManager[Handout]:
    """Claim the sheet and read what people have left in it, before any long work."""
    return handing_out(out, "a collection sheet", [column.name for column in _COLUMNS], _ALWAYS, afresh)


def write_sheet(sheet: Handout, perspective: str, entries: Sequence[Entry], paper_text: Iterable[Entry] = ()) -> int:
    """Write the rows of the papers that the sheet does not have yet after its own, and return their number.

    Any cell of a row may be a person's, and rows may have been added or deleted, so earlier rows stay as they are.
    `paper_text` gets its own worksheet or, in a CSV file, rows below the questions.
    """
    titles: dict[str, str] = {}
    for line in sheet.earlier:
        titles[plain(line["paper"])] = titles.get(plain(line["paper"])) or plain(line["title"])
        if line["perspective"].lower() not in ("", perspective):
            raise line.row.error(f"this sheet is for the perspective {line['perspective']!r:.20}")
    known, present = set(titles.values()) - {""}, set()
    for entry in entries:
        name, title = plain(entry["paper"]), plain(entry["title"])
        if title in known or (name in titles and (not titles[name] or is_resaved(titles[name], title))):
            present.add(entry["paper"])
        elif name in titles:
            raise InputError(sheet.out, f"its rows for {entry['paper']!r} are about a paper with another title")
    if present:
        log.info("%s had rows for %s already; they stay as they are", sheet.out, some(len(present), "paper"))
    shared = {"made_by": MODEL_MADE, "perspective": perspective, "format_version": str(FORMAT_VERSION)}
    added = [{**entry, **shared} for entry in entries if entry["paper"] not in present]
    rows: list[Mapping[str, Value]] = [*(line.ours | line.own for line in sheet.earlier), *added]
    texts = [[entry["paper"], entry["place"], entry["text"]] for entry in paper_text]
    if sheet.out.path.suffix.lower() != ".xlsx":
        rows += [
            {"paper": paper, "place": place, "context": text} for paper, place, text in texts if paper not in present
        ]
    used = set(_ALWAYS).union(*rows)
    extra = [Worksheet("Paper", _PAPER_COLUMNS, texts)] if texts else []
    sheet.write("Questions", [column for column in _COLUMNS if column.name in used], rows, extra)
    return len(added)
