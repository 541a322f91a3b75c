"""Telling an export's format. Databases call nearly everything .txt, so the content has a say."""

import re

from sciread.citations.exports.columns import abstract_columns, field_positions
from sciread.citations.exports.fields import IDENTIFIERS
from sciread.errors import InputError
from sciread.sheets import column_key

READABLE = (
    "RIS, BibTeX, the text and XML of PubMed and EndNote, Web of Science's text, CSV, TSV, Excel, JSON, JSON Lines "
    "and plain text"
)
_BY_SUFFIX = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".numbers"), "table"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    ".json": "json",
}
# These endings count only if the content says nothing: many an .enw file holds RIS.
_LIKELY = {
    ".nbib": "nbib",
    ".ris": "ris",
    ".bib": "bibtex",
    ".bibtex": "bibtex",
    ".ciw": "web of science",
    ".enw": "endnote",
    ".xml": "pubmed xml",
}
EXPORT_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".jsonl", ".ndjson", ".json", *_LIKELY)
_TEXT_SUFFIXES = ("", ".txt", ".text", ".md")
# The marker that shows first wins, since a record's notes may quote another format.
_MARKERS = {
    "endnote xml": re.compile(r"\A\s*(?:<[?!][^<>]*>\s*)*<(?:xml|records)[\s>]"),
    "pubmed xml": re.compile(r"\A\s*<(?:\?xml|!DOCTYPE|Pubmed|Medline)"),
    "jsonl": re.compile(r'\A\s*\{\s*".*\}\s*$', re.M),
    "json": re.compile(r'\A\s*(?:\[\s*)?\{\s*"'),
    "nbib": re.compile(r"^(?:PMID- |OWN - ERIC)", re.M),
    "ris": re.compile(r"^TY[ \xa0]{1,2}[-–]\s", re.M),
    "web of science": re.compile(r"^FN .*\n+VR |^PT [A-Z]\s*\n[A-Z][A-Z0-9] ", re.M),
    "endnote": re.compile(r"^%0 +\w", re.M),
    "bibtex": re.compile(r"^[ \t]*@[A-Za-z]+ ?\{", re.M),
}
# Read as plain text, these would have their authors and addresses labelled.
_UNREAD = {
    'PubMed\'s "Abstract" or "Summary" text; save it in the "PubMed" format': re.compile(
        r"\A\s*1[.:] (?s:.*)\bPMID: [0-9]"
    ),
    "Ovid's own tagged text; export it as RIS": re.compile(r"^<1>\s*\n\s*(?:[A-Z]{2} +- |[A-Z][a-z]+.{0,30}\n)", re.M),
    "RefWorks' tagged text; export it as RIS": re.compile(r"^RT \w.*\n(?:[A-Z][A-Z0-9] .*\n){2}", re.M),
    "Scopus's plain text; export it as RIS or CSV": re.compile(r"\AScopus\s+EXPORT DATE"),
    f"a binary file; the formats that are read are {READABLE}": re.compile(r"\A(?:%PDF|PK\x03)|\x00.?\x00"),
}


def kind_by_name(suffix: str, source: str) -> str | None:
    """The format that the ending settles, if it does."""
    if suffix in (".pdf", ".docx", ".doc", ".html", ".parquet", ".zip"):
        raise InputError(source, f"{suffix} files are not read; the formats that are read are {READABLE}")
    return _BY_SUFFIX.get(suffix)


def kind_by_content(head: str, suffix: str, source: str, column: str | None) -> str:
    """The format of a file that starts with `head`."""
    head = head.lstrip("\ufeff")
    if not head.strip():
        raise InputError(source, "there is no text in it")
    if found := [(marker.start(), kind) for kind, pattern in _MARKERS.items() if (marker := pattern.search(head))]:
        return min(found, key=lambda marker: marker[0])[1]
    if suffix in _LIKELY:
        return _LIKELY[suffix]
    if cause := next((cause for cause, marker in _UNREAD.items() if marker.search(head)), None):
        raise InputError(source, f"this is {cause}")
    if column or any(map(_is_header, head.split("\n")[:10])):
        return "table"
    if suffix not in _TEXT_SUFFIXES:
        raise InputError(source, f"the format of a {suffix} file is not known; the known ones are {READABLE}")
    return "text"


def _is_header(line: str) -> bool:
    cells = tuple(re.split(r"[,;\t|]", line))
    is_prose = "\t" not in line and (line.rstrip().endswith(".") or any(len(cell.split()) > 5 for cell in cells))
    if is_prose or len(cells) < 2:
        return False
    # "Summary, in short" is no header; "Abstract" and "AB" are rare in prose.
    likely = {column_key(cells[at]) for at in abstract_columns(cells)}
    has_abstracts = bool(likely & {"abstract", "ab"} if ", " in line else likely)
    # A table without abstracts, such as PubMed's CSV, must be refused rather than labelled as text.
    return (len(cells) > 5 and "\t" in line) or has_abstracts or len(field_positions(cells).keys() & IDENTIFIERS) > 1
