"""BibTeX and BibLaTeX, as reference managers, Scopus and Web of Science write them."""

import re
from collections.abc import Iterator

from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.model import Entry, ImplicitComment, ParsingFailedBlock, String
from bibtexparser.splitter import Splitter

from sciread.citations.exports.fields import labelled_pmid, linked_doi, split_terms
from sciread.citations.exports.latex import latex_text
from sciread.citations.exports.record import CITATION_COLUMNS, Lines, Record, citation_record
from sciread.citations.exports.tagged import Gathered, Tags, gather
from sciread.errors import InputError

_START = re.compile(r"\s*@\w+\s*[{(]")
_COMMENTED_OUT = re.compile(r"\s*%+\s*(?:@|\w+\s*=|$)")
_FIELD = re.compile(r'\n[ \t]*[\w-]{3,}[ \t]*=[ \t]*[{"]|[}"]\n[ \t]*[\w-]{3,}[ \t]*=')
_WRAP = re.compile(r"\n(?<!\n\n)[ \t]+")
_KEYWORDS = ("author_keywords", "keywords", "keyword", "keywords-plus", "index_keywords")
_TYPE_NAMES = {
    "article": "Journal Article",
    **dict.fromkeys(("inproceedings", "conference"), "Conference Paper"),
    **dict.fromkeys(("incollection", "inbook"), "Book Section"),
    **dict.fromkeys(("phdthesis", "mastersthesis", "thesis"), "Thesis"),
    **dict.fromkeys(("techreport", "report"), "Report"),
    "book": "Book",
    "online": "Web Page",
}


def read_bibtex(lines: Lines, source: str) -> Iterator[Record]:
    """The entries are parsed one by one, so that memory stays flat and a key may be used twice."""
    strings: dict[str, str] = {}
    found = False
    for gathered in gather(lines, source, _START.match):
        for block in _blocks(gathered):
            if isinstance(block, String):
                strings[block.key.lower()] = _value(block.value, strings)
            elif isinstance(block, Entry):
                found = True
                yield _record(block, strings, source)
    if not found:
        raise InputError(source, "this is not BibTeX: it has no entry such as @article{...}")


def _blocks(gathered: Gathered) -> Iterator[object]:
    text = "\n".join(line for line in gathered.lines if not _COMMENTED_OUT.match(line))
    for found in Splitter(text).split().blocks:
        # An entry that only gives a field twice still comes with its content.
        block = found.ignore_error_block if isinstance(found, ParsingFailedBlock) else found
        if block is None or (gathered.lines[0].lstrip().startswith("@") and _has_lost_field(block)):
            cause = "this entry's braces, quotation marks or commas do not match; is the file cut short?"
            raise InputError(gathered.source, cause, f"line {gathered.start}")
        yield block


def _has_lost_field(block: object) -> bool:
    """After a missing comma the next field passes for part of a value, and after a stray brace for a comment."""
    if isinstance(block, Entry):
        return any("\n" in field.key or _FIELD.search(field.value) for field in block.fields)
    return isinstance(block, ImplicitComment) and bool(_FIELD.search(f"\n{block.comment}"))


def _value(written: str, strings: dict[str, str]) -> str:
    """What stands between the braces or quotation marks, with any abbreviations from @string spelt out."""
    parts = re.split(r'(?<=["\w])\s*#\s*(?=["\w])', written) if not written.startswith("{") else [written]
    if any(part.count('"') % 2 for part in parts):
        parts = [written]
    return "".join(part[1:-1] if part[:1] in '{"' else strings.get(part.lower(), part) for part in parts)


def _record(entry: Entry, strings: dict[str, str], source: str) -> Record:
    tags = Tags()
    for field in entry.fields:
        tags.setdefault(field.key.lower(), []).append(_value(field.value, strings))

    def text(*names: str) -> str:
        return latex_text(" ".join(tags.first(*names).split()))

    def verbatim(*names: str) -> str:
        return latex_text(tags.first(*names), punctuation=False)

    names = split_multiple_persons_names(" ".join(tags.first("author").split()))
    terms = (latex_text(" ".join(value.split())) for value in tags.each(*_KEYWORDS))
    is_pubmed = tags.first("eprinttype").lower() == "pubmed"
    fields = {
        "id": entry.key.strip(),
        "pmid": verbatim("pmid", "pubmed_id", "pubmed-id", "eprint" * is_pubmed)
        or labelled_pmid([verbatim("url"), verbatim("note")]),
        "doi": verbatim("doi") or linked_doi([verbatim("url")]),
        "title": ": ".join(filter(None, [text("title"), text("subtitle")])),
        "year": text("year", "date", "earlyaccessdate"),
        "authors": [latex_text(name) for name in names if name != "others"],
        "journal": text("journal", "journaltitle", "booktitle"),
        "publication_types": text("document_type", "type") or _TYPE_NAMES.get(entry.entry_type.lower(), ""),
        "keywords": [term for value in terms for term in split_terms(value)],
        "volume": text("volume"),
        "issue": text("number", "issue"),
        "pages": text("pages", "article-number"),
        "url": verbatim("url"),
    }
    # An indented line was only wrapped; Zotero starts a new paragraph at the margin.
    abstract = _WRAP.sub(" ", tags.first("abstract", "abstractnote"))
    return citation_record(source, CITATION_COLUMNS, latex_text(abstract).strip(), fields)
