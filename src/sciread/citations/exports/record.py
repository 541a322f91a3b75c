"""One record of an export, whatever its format."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from sciread.citations.exports.fields import Fields, details_in, identifiers_in
from sciread.citations.exports.inline_markup import without_markup
from sciread.errors import InputError
from sciread.records import AbstractSection
from sciread.runtime.inputs import MB, StrPath
from sciread.sheets import Value

MAX_RECORD = 10 * MB
TERMS = ("publication_types", "keywords", "mesh")
CITATION_COLUMNS = ("id", "year", "title", "authors", "journal", "pmid", "doi", "abstract", *TERMS)
_PLACEHOLDER = re.compile(
    r"\W*(?:no abstract(?: is)?(?: available)?|(?:abstract )?(?:not |un)available|n/?a|nan|null|none"
    r"|abstract available from the publisher|)\W*",
    re.I,
)

Content = str | list[str] | tuple[AbstractSection, ...]
Lines = Iterable[tuple[int, str]]


@dataclass(slots=True)
class Record:
    """A paper as an export has it.

    `values` are its row under `columns`: the user's own table, or what a citation has to show. `abstract_at` is the
    abstract's position in that row. A record from RIS keeps all its `ris_tags`, so that RIS output loses none.
    """

    source: str
    abstract: Content
    identifiers: dict[str, str]
    columns: tuple[str, ...]
    values: tuple[Value, ...]
    abstract_at: int | None
    details: dict[str, list[str]] = field(default_factory=dict)
    ris_tags: dict[str, list[str]] = field(default_factory=dict)

    def text(self, name: str) -> str:
        """The abstract, an identifier or a detail, as one text. It is empty if the record lacks it."""
        if name == "abstract":
            return abstract_text(self.abstract)
        return self.identifiers.get(name) or "; ".join(self.details.get(name, ()))

    def cell(self, name: str) -> Value:
        """As `text`, but a PMID or year is a number: as text, a spreadsheet would flag it and sort it wrongly."""
        text = self.text(name)
        return int(text) if name in ("pmid", "year") and re.fullmatch("[1-9][0-9]{0,11}", text) else text


def citation_record(source: str, columns: tuple[str, ...], abstract: Content, fields: Fields) -> Record:
    """A record of a format whose `columns` are ours to name."""
    content = real_abstract(abstract) if isinstance(abstract, str) else abstract
    record = Record(source, content, identifiers_in(fields), columns, (), columns.index("abstract"), details_in(fields))
    record.values = tuple(map(record.cell, columns))
    return record


def abstract_text(abstract: Content) -> str:
    if isinstance(abstract, str):
        return abstract
    if isinstance(abstract, list):
        return " ".join(abstract)
    return " ".join(f"{part.label}: {part.text}" if part.label else part.text for part in abstract)


def real_abstract(text: str) -> str:
    """The text without markup, or nothing if it only says that there is no abstract."""
    text = without_markup(text)
    return "" if len(text) < 50 and _PLACEHOLDER.fullmatch(text) else text


def other_abstract(abstracts: Iterable[tuple[str, str]]) -> str:
    """Of MEDLINE's other abstracts, each with its language, the first in English, or else the first."""
    ranked = sorted(abstracts, key=lambda other: not other[1].lower().startswith("en"))
    # POPLINE, which wrote most of them, signs its abstracts.
    return next((text.removeprefix("PIP: ") for text, _ in ranked if real_abstract(text)), "")


def check_size(size: int, path: StrPath, place: str) -> None:
    if size > MAX_RECORD:
        raise InputError(path, f"a record is larger than the limit of {MAX_RECORD / MB:g} MB", place)
