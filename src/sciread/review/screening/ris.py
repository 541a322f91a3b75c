"""Labelled abstracts as RIS for a reference manager or a screening tool, with the moves in a note."""

import re
from collections.abc import Iterable
from html import escape
from typing import TextIO

from sciread.citations.exports import Record
from sciread.citations.exports.fields import is_group, year_in
from sciread.review.screening.result import Labelled, Run
from sciread.scoring.tables import one_line
from sciread.sheets import column_key
from sciread.text.move_notes import NOTE

_MOVES_NOTE, _DUPLICATE_TAG, _POSSIBLE_TAG = "Moves, labelled by ", "sciread: duplicate", "sciread: possible copy"
_OUR_NOTE = re.compile(
    rf"{_MOVES_NOTE}|(?:Duplicate|Possible copy) of record |Kept by sciread \| |Record \d+, from .*; read by sciread$"
)
_ASREVIEW = {"include": "ASReview_relevant", "exclude": "ASReview_irrelevant"}
_DECISION_NOTE = re.compile(r"(?:<p>)?(?:ASReview_(?:relevant|irrelevant|not_seen)|Screening decision: )")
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
_INITIALS = re.compile(r"([^,]{2,90}?) ((?:[A-ZÀ-Ý][.-]{0,2} ?){1,3})( Jr\.?| Sr\.?| [23][nr]d)?")
_GIVEN_FIRST = re.compile(r"((?:[^\sa-z\d]\S{0,30} ){1,3})((?:[a-z]{1,3} ){0,2}[^\sa-z\d]\S{1,40})")


def write_ris(results: Iterable[Labelled], run: Run, stream: TextIO) -> None:
    """Write the records with Windows' line endings, as the format's makers specify."""
    for result in results:
        for tag, values in _with_notes(result, run).items():
            # Each value keeps to one line, so that no text can pass for a tag.
            stream.writelines(f"{tag}  - {text}\r\n" for text in map(one_line, values) if text and tag != "ER")
        stream.write("ER  - \r\n\r\n")


def _with_notes(result: Labelled, run: Run) -> dict[str, list[str]]:
    """The record's tags, with our notes in the place of those that an earlier run left."""
    record = result.record
    tags = _as_programs_expect(record.ris_tags, record) if record.ris_tags else _tags(record)
    tags |= {tag: list(map(_with_comma, tags[tag])) for tag in ("AU", "A1") if tag in tags}
    texts = {move: result.move_text(move) for move in (*run.moves, NOTE)}
    moves = [f"{move}: {text}" for move, text in texts.items() if text]
    ours = [" | ".join([f"{_MOVES_NOTE}{run.labeller}", *moves])] * bool(moves) + _lost_in_zotero(tags)
    if run.flags_duplicates:
        ours += [f"Record {result.number}, from {record.source}; read by sciread", result.duplicate_note()]
    notes = [note for note in tags.get("N1", ()) if not _OUR_NOTE.match(note)]
    if result.decision or result.reason:  # otherwise the file's own decision stays
        notes = [note for note in notes if not _DECISION_NOTE.match(note)]
        ours += [_ASREVIEW.get(result.decision, ""), _decision_note(result)]
    # Zotero takes a note with "<...>" for HTML, and would swallow what stands between "p < 0.05" and "age > 65".
    notes += [escape(note, quote=False) if ">" in note.partition("<")[2] else note for note in ours]
    keywords = [keyword for keyword in tags.get("KW", ()) if keyword not in (_DUPLICATE_TAG, _POSSIBLE_TAG)]
    keywords += [_DUPLICATE_TAG] * bool(result.duplicate) + [_POSSIBLE_TAG] * bool(result.possible_copy)
    return tags | {"KW": keywords, "N1": notes}


def _decision_note(result: Labelled) -> str:
    return f"Screening decision: {result.decision or 'none'}" + f" | Reason: {result.reason}" * bool(result.reason)


def _as_programs_expect(tags: dict[str, list[str]], record: Record) -> dict[str, list[str]]:
    """ASReview reads a whole file by one name for the title and one for the abstract, and stops at a year "2020///"."""
    newer = {old: new for old, new in (("T1", "TI"), ("N2", "AB")) if not any(tags.get(new, ()))}
    tags = {newer.get(tag, tag): values for tag, values in tags.items() if any(values)}
    year = year_in(record.text("year"))
    if tags.get("PY", [year]) != [year]:
        tags.setdefault("DA", tags["PY"])
    # Of an abstract in several tags, some programs keep one.
    return {"TY": ["JOUR"], "TI": [record.text("title")]} | tags | {"PY": [year], "AB": [record.text("abstract")]}


def _lost_in_zotero(tags: dict[str, list[str]]) -> list[str]:
    """A note with what Zotero's import drops: the kinds of publication, and every link but the first."""
    kinds = [kind for kind in tags.get("M3", ()) if kind.lower() not in ("", "article", "journal article")]
    lost = {"Publication type": "; ".join(kinds), "Links": " ".join(tags.get("UR", [])[1:])}
    parts = [f"{name}: {text}" for name, text in lost.items() if text]
    return [" | ".join(["Kept by sciread", *parts])] * bool(parts)


def _tags(record: Record) -> dict[str, list[str]]:
    text, details = record.text, record.details
    kinds = set(map(column_key, details.get("publication_types", ())))
    first_page, last_page = [*re.split(r"\s*[-‐–]+\s*", text("pages"), maxsplit=1), ""][:2]
    if first_page.isdigit() and last_page.isdigit():  # PubMed's "266-9"
        last_page = first_page[: -len(last_page)] + last_page
    # RIS has no tag for a PMID; a link to PubMed is what every program keeps, if it comes first.
    pubmed = [f"https://pubmed.ncbi.nlm.nih.gov/{text('pmid')}/"] * text("pmid").isdigit()
    return {
        "TY": [next((code for code, names in _TYPE_KEYS.items() if names & kinds), "JOUR")],
        "TI": [text("title")],
        "AU": details.get("authors", []),
        "PY": [year_in(text("year"))],
        "T2": [text("journal")],
        "VL": [text("volume")],
        "IS": [text("issue")],
        "SP": [first_page],
        "EP": [last_page],
        "DO": [text("doi")],
        "ID": [text("id")],
        "AN": [text("pmid")],
        "UR": list(dict.fromkeys([*pubmed, *details.get("url", ())])),
        "M3": [text("publication_types")],
        "AB": [text("abstract")],
        "KW": list(dict.fromkeys([*details.get("keywords", ()), *details.get("mesh", ())])),
    }


def _with_comma(name: str) -> str:
    """Zotero takes a name without a comma, such as "Smith JA" or "Ann de Wit", for an institution's."""
    if "," in name or is_group(name):
        return name
    if match := _INITIALS.fullmatch(name):
        return ", ".join(part.strip() for part in match.groups() if part)
    match = _GIVEN_FIRST.fullmatch(name)
    return f"{match[2]}, {match[1].strip()}" if match else name
