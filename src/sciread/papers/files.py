"""Reading one paper, in whichever format it comes."""

import logging
import re
from encodings import search_function
from html.entities import html5
from itertools import islice
from pathlib import Path

from lxml import etree

from sciread.errors import InputError
from sciread.papers.jats import parse_jats
from sciread.papers.markdown import looks_like_markdown, parse_markdown
from sciread.papers.plain_text import parse_plain_text
from sciread.papers.s2orc import parse_s2orc
from sciread.papers.tables import TableTooLargeError
from sciread.papers.tei import parse_tei
from sciread.papers.web_page import parse_web_page
from sciread.records import PLAIN_HEADINGS, Paper
from sciread.runtime.inputs import MB, StrPath, decode, read_bytes, read_text, suffix_of
from sciread.runtime.json_records import read_json_values
from sciread.text.markup import PARSER_OPTIONS

logger = logging.getLogger(__name__)

MAX_PDF = 100 * MB
MAX_STRUCTURED = 20 * MB
MAX_TEXT = 2 * MB
MAX_WITH_IMAGES = 100 * MB
_XML, _JSON, _MARKDOWN, _TEXT = (".xml", ".nxml", ".jats", ".tei"), (".json",), (".md", ".markdown"), (".txt", ".text")
_HTML = (".html", ".htm", ".xhtml")
PAPER_SUFFIXES = (".pdf", ".docx", *_HTML, *_XML, *_JSON, *_MARKDOWN, *_TEXT)
_EMBEDDED = re.compile(
    r"data:[\w/+.-]{1,60}(?:;[\w=-]{1,40}){0,3};base64,"
    r"[A-Za-z0-9+/=]*+(?:\n[A-Za-z0-9+/=]++(?=[\n)\"'>]))*+"  # perhaps wrapped
)
_DECLARED = re.compile(r"(?i)<(?:meta|\?xml)[^>]{0,200}(?:charset|encoding)=\W?(?!iso-8859-1\b|us-ascii)([\w-]{3,20})")
_PREFIXES = ("xlink", "mml", "xsi", "ali", "oasis")
_NAMED_CHARACTER = re.compile(r"&(\w{2,32};)")


def read_paper(path: StrPath) -> Paper:
    """Read a PDF, Word, HTML, JATS, GROBID TEI, S2ORC JSON, Markdown or text file. Its name becomes the `id`."""
    suffix = suffix_of(path)
    try:
        paper = _checked(_read(path, suffix), path)
    except TableTooLargeError as error:
        raise InputError(path, str(error)) from None
    except RecursionError:
        raise InputError(path, "the markup is nested too deeply") from None
    for warning in paper.warnings:
        logger.warning("%s: %s", path, warning)
    name = re.sub(r"(?i)\.gz$", "", Path(path).name)
    paper.id = re.sub(r"(?i)\.(tei|grobid\.tei)$", "", Path(name).stem) if suffix in PAPER_SUFFIXES else name
    return paper


def paper_from_text(text: str) -> Paper:
    """A paper from pasted text, plain or Markdown."""
    return _checked(_parse_text(re.sub(r"\r\n?", "\n", text).lstrip("\ufeff"), "the text"), "the text")


def _read(path: StrPath, suffix: str) -> Paper:
    if suffix in _MARKDOWN:
        return _parse_text(read_text(path, MAX_WITH_IMAGES), path, is_markdown=True)
    if suffix == ".docx":
        from sciread.papers.word import parse_word

        return parse_word(_read_filled(path, MAX_WITH_IMAGES), path)
    if suffix in _HTML:
        return parse_web_page(_without_images(_read_markup(path, MAX_WITH_IMAGES), path, MAX_STRUCTURED))
    if suffix in _TEXT:
        return _parse_text(read_text(path, MAX_TEXT), path)
    return (_read_xml if suffix in _XML else _read_json if suffix in _JSON else _read_pdf)(path)


def _checked(paper: Paper, source: StrPath) -> Paper:
    if all(passage.is_peripheral for passage in paper.passages()):
        raise InputError(source, "the paper is empty: it has no abstract, paragraph or caption")
    if all(section.heading in (*PLAIN_HEADINGS, "Keywords") for section in paper.sections):
        paper.warnings.append("there is no body text, only an abstract or captions")
    return paper


def _without_images(text: str, source: StrPath, limit: int) -> str:
    if len(text := _EMBEDDED.sub("embedded", text)) > limit:
        raise InputError(source, f"the text is longer than the limit of {limit:,} characters")
    if "\0" in text or text.startswith("%PDF-"):
        raise InputError(source, "this is not text; give the file its format's ending")
    return text


def _parse_text(text: str, source: StrPath, is_markdown: bool = False) -> Paper:
    text = _without_images(text, source, MAX_TEXT)
    text = text.replace("\xa0", " ")  # copied from a web page, "#" and its heading have a no-break space between them
    return parse_markdown(text) if is_markdown or looks_like_markdown(text) else parse_plain_text(text)


def _read_filled(path: StrPath, limit: int) -> bytes:
    data = read_bytes(path, limit)
    if not data or data.isspace():
        raise InputError(path, "the file is empty")
    return data


def _read_markup(path: StrPath, limit: int) -> str:
    """XML and HTML name their code page. Like browsers, take Latin-1 for Windows-1252, which is the default."""
    data = _read_filled(path, limit)
    named = _DECLARED.search(data[:4096].decode("latin-1"))
    return decode(data, path, named[1] if named and search_function(named[1].lower()) else None)


def _read_pdf(path: StrPath) -> Paper:
    """Also takes a PDF with another ending or none, as downloads from arXiv have."""
    data = _read_filled(path, MAX_PDF)
    if b"%PDF-" in data[:1024]:
        from sciread.papers.pdf.document import extract_pages, read_pages

        return read_pages(extract_pages(data, path))
    if suffix_of(path) == ".pdf":
        is_page = data[:100].lstrip().startswith(b"<")
        raise InputError(path, "this is a web page, not a PDF; download it again" if is_page else "this is not a PDF")
    is_manuscript = suffix_of(path) in (".doc", ".rtf", ".odt", ".pages")
    advice = "save it as .docx or PDF" if is_manuscript else f"a paper ends in {', '.join(PAPER_SUFFIXES)}"
    raise InputError(path, f"this kind of file is not supported; {advice}")


def _read_json(path: StrPath) -> Paper:
    records = [record for _, record in islice(read_json_values(path, MAX_STRUCTURED), 2)]
    if len(records) != 1:
        raise InputError(
            path, "the file holds several records; give one paper a file" if records else "the file is empty"
        )
    return parse_s2orc(records[0], path)


def _read_xml(path: StrPath) -> Paper:
    text = _NAMED_CHARACTER.sub(_numeric_reference, _read_markup(path, MAX_STRUCTURED).lstrip())
    try:
        root = etree.fromstring(_declare_prefixes(text).encode(), etree.XMLParser(encoding="utf-8", **PARSER_OPTIONS))
    except etree.XMLSyntaxError as error:
        raise InputError(path, f"the XML is malformed or cut short ({error.msg})") from error
    name = etree.QName(root).localname
    if name == "TEI":
        return parse_tei(root)
    # efetch and OAI-PMH wrap the article.
    articles = [] if name == "html" else list(root.iter("{*}article"))
    if len(articles) > 1:
        raise InputError(path, f"the file holds {len(articles)} articles; give one paper a file")
    if not articles:
        raise InputError(path, f"this is neither JATS nor TEI: its root element is <{name}>")
    return parse_jats(articles[0])


def _declare_prefixes(text: str) -> str:
    """The DTD of JATS also declares prefixes such as xlink, so some publishers' files do not."""

    def declared(match: re.Match[str]) -> str:
        missing = [f' xmlns:{prefix}="urn:{prefix}"' for prefix in _PREFIXES if f"xmlns:{prefix}" not in match[0]]
        return "".join([match[0][:8], *missing, match[0][8:]])

    return re.sub(r"<article(?:\s[^<>]*)?>", declared, text, count=1)


def _numeric_reference(match: re.Match[str]) -> str:
    """JATS defines &alpha; and the like in its DTD, which is never loaded."""
    return "".join(f"&#{ord(character)};" for character in html5.get(match[1], "")) or match[0]
