"""Labelled abstracts as RIS for a reference manager or a screening tool, with the moves in a note."""

import re
from collections.abc import Iterable
from typing import TextIO

from rispy import RisWriter

from sciread.citations.exports import Record
from sciread.citations.exports.tagged import EVERY_TAG
from sciread.review.screening.result import Labelled, Run
from sciread.sheets import column_key
from sciread.text.move_notes import NOTE

_MOVES_NOTE, _DUPLICATE_NOTE, _DUPLICATE_TAG = "Moves, labelled by ", "Duplicate of record ", "sciread: duplicate"
_NUMBER_NOTE = re.compile(r"Record \d+, from .*; read by sciread")
# The databases' names for a kind of publication. A paper that has several takes the first here.
_TYPES = {
    "JOUR": "journal-article article article-journal",
    "CPAPER": "conference-paper paper-conference proceedings-article proceedings-paper conference ieee-conferences",
    "CONF": "conference-proceedings proceedings",
    "CHAP": "book-section book-chapter chapter",
    "BOOK": "book monograph edited-book",
    "THES": "thesis dissertation",
    "RPRT": "report",
    "ELEC": "webpage post-weblog blogpost",
    "NEWS": "newspaper-article article-newspaper",
    "PAT": "patent",
    "DATA": "dataset",
}
_TYPE_KEYS = {code: set(map(column_key, names.split())) for code, names in _TYPES.items()}
_INITIALS = re.compile(r"([^,]{0,60}[a-z][^,\s]{0,30}) ((?:[A-ZÀ-Ý][.-]{0,2}){1,3})")
_SPACE_OR_CONTROL = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


class _Writer(RisWriter):
    NEWLINE = "\r\n"  # as the format's makers specify

    def set_header(self, count: int) -> str:
        return ""


def write_ris(results: Iterable[Labelled], run: Run, stream: TextIO) -> None:
    mapping = {tag: tag.lower() for tag in EVERY_TAG if tag != "UK"} | {"TY": _Writer.REFERENCE_TYPE_KEY}
    writer = _Writer(mapping=mapping, list_tags=list(EVERY_TAG), delimiter_tags_mapping={})
    for result in results:
        tags = {
            # Each value keeps to one line, so that no text can pass for a tag.
            mapping[tag]: [text for value in values if (text := _SPACE_OR_CONTROL.sub(" ", value).strip())]
            for tag, values in _with_notes(result, run).items()
            if tag in mapping
        }
        kind = next(iter(tags[_Writer.REFERENCE_TYPE_KEY]), "JOUR")
        stream.write(writer.formats([tags | {_Writer.REFERENCE_TYPE_KEY: kind}]) + _Writer.NEWLINE)


def _with_notes(result: Labelled, run: Run) -> dict[str, list[str]]:
    """The record's tags, with our notes in the place of those that an earlier run left."""
    record = result.record
    tags = dict(record.ris_tags or _tags(record))
    for tag in ("AB", "N2"):
        if any(tags.get(tag, ())):  # of an abstract in several tags, some programs keep one
            tags[tag] = [record.text("abstract")]
            break
    notes = [note for note in tags.get("N1", ()) if not _is_ours(note)]
    keywords = [keyword for keyword in tags.get("KW", ()) if keyword != _DUPLICATE_TAG]
    texts = {move: result.move_text(move) for move in (*run.moves, NOTE)}
    if moves := [f"{move}: {text}" for move, text in texts.items() if text]:
        notes.append(f"{_MOVES_NOTE}{run.labeller} | {' | '.join(moves)}")
    if run.flags_duplicates:
        notes += [f"Record {result.number}, from {record.source}; read by sciread", result.duplicate_note()]
    return tags | {"KW": keywords + [_DUPLICATE_TAG] * bool(result.duplicate), "N1": notes}


def _is_ours(note: str) -> bool:
    return note.startswith((_MOVES_NOTE, _DUPLICATE_NOTE)) or bool(_NUMBER_NOTE.fullmatch(note))


def _tags(record: Record) -> dict[str, list[str]]:
    text, details = record.text, record.details
    kinds = set(map(column_key, details.get("publication_types", ())))
    first_page, last_page = [*re.split(r"\s*[-‐–]+\s*", text("pages"), maxsplit=1), ""][:2]
    if first_page.isdigit() and last_page.isdigit():  # PubMed's "266-9"
        last_page = first_page[: -len(last_page)] + last_page
    # RIS has no tag for a PMID; a link to PubMed is what every program keeps.
    pubmed = [f"https://pubmed.ncbi.nlm.nih.gov/{text('pmid')}/"] * text("pmid").isdigit()
    return {
        "TY": [next((code for code, names in _TYPE_KEYS.items() if names & kinds), "JOUR")],
        "TI": [text("title")],
        "AU": [_with_comma(name) for name in details.get("authors", ())],
        "PY": [text("year")],
        "T2": [text("journal")],
        "VL": [text("volume")],
        "IS": [text("issue")],
        "SP": [first_page],
        "EP": [last_page],
        "DO": [text("doi")],
        "ID": [text("id")],
        "AN": [text("pmid")],
        "UR": list(dict.fromkeys([*details.get("url", ()), *pubmed])),
        "M3": [text("publication_types")],
        "AB": [text("abstract")],
        "KW": list(dict.fromkeys([*details.get("keywords", ()), *details.get("mesh", ())])),
    }


def _with_comma(name: str) -> str:
    """PubMed's "Smith JA" as "Smith, JA", or a reference manager would take the initials for the family name."""
    match = _INITIALS.fullmatch(name)
    return f"{match[1]}, {match[2]}" if match else name
