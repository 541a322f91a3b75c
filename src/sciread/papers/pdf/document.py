"""From a PDF's bytes to its pages, and from those to a Paper."""

from collections.abc import Iterable

from sciread.errors import InputError
from sciread.papers.outline import Outline
from sciread.papers.pdf.blocks import make_blocks
from sciread.papers.pdf.furniture import add_turned_text, running_heads, without_stray_words
from sciread.papers.pdf.lines import Body, Line, make_pieces, reading_order
from sciread.papers.pdf.page import UNKNOWN, Box, Page, Word
from sciread.papers.pdf.process import run_worker
from sciread.papers.pdf.structure import add_blocks
from sciread.papers.pdf.tables import take_tables
from sciread.records import Paper
from sciread.runtime.inputs import StrPath
from sciread.text.hyphens import LineJoiner

# A scanned page may still carry a line of real text, such as a library's stamp.
_FEW_WORDS = 40


def extract_pages(data: bytes, source: StrPath) -> list[Page]:
    """The words and drawings of each page. A PDF with no readable text is refused."""
    pages = [_page(Page._make(values)) for values in run_worker(data, source, "read")]
    if _scanned(pages) and all(len(page.words) < _FEW_WORDS for page in pages):
        raise InputError(source, "the PDF is scanned: its pages are pictures with no text; run OCR on it first")
    text = "".join(word.text for page in pages for word in page.words)
    if not text:
        raise InputError(source, "the PDF is empty, or its letters are drawn as shapes: it holds no text")
    if sum(map(str.isalpha, text)) < len(text) / 10 or text.count(UNKNOWN) > len(text) / 4:
        raise InputError(source, "the PDF's text is not readable as letters; run OCR on it first")
    return pages


def _page(sent: Page) -> Page:
    """JSON has made lists of the named tuples."""
    types: dict[str, type] = {"words": Word, "leaning": Word, "rules": Box, "pictures": Box, "graphics": Box}
    fields: dict = {name: [kind(*item) for item in getattr(sent, name)] for name, kind in types.items()}
    return sent._replace(shades=[(Box(*box), colour) for box, colour in sent.shades], **fields)


def _scanned(pages: list[Page]) -> set[int]:
    written = {page.number for page in pages if len(page.words) >= _FEW_WORDS}
    return {page.number for page in pages if page.is_picture} - written


def read_pages(pages: list[Page]) -> Paper:
    """Each step takes the words that it knows, and the last keeps all that are left."""
    outline = Outline()
    pages = without_stray_words(pages, outline)
    pieces = list(map(make_pieces, pages))
    joiner = LineJoiner("\n".join(line.text for lines in pieces for line in lines))
    heads, body = running_heads(pieces, pages), Body.measure(pieces)
    taken = take_tables(pages, pieces, heads, body, joiner.join, outline)
    upright, flow, turned = dict[int, Page](), list[Line](), []
    for page, lines, words in zip(pages, pieces, taken, strict=True):
        for line in filter(heads.__contains__, lines):
            outline.leave_out(line.text, "margin number" if line.text.isdigit() else "running head", page.number)
        rest = _without([line for line in lines if line not in heads], words)
        if upright.setdefault(page.number, page) is page:
            flow += reading_order(rest)
        else:
            turned.append((page, rest))
    add_blocks(outline, make_blocks(flow), upright, body, heads, joiner)
    for page, rest in turned:
        add_turned_text(page, rest, body, outline)
    paper = outline.finish()
    placed = sorted(zip(paper.caption_pages, paper.captions, strict=True), key=lambda pair: pair[0])
    paper.caption_pages, paper.captions = [page for page, _ in placed], [caption for _, caption in placed]
    paper.left_out.sort(key=lambda part: part.page or 0)
    if scanned := _scanned(pages) - {*paper.caption_pages}:
        outline.warn(f"left out pages that are pictures or scanned: {_listed(scanned)}")
    unknown = {
        passage.evidence(start).page or 0
        for passage in paper.passages()
        for start in {passage.text.find(UNKNOWN), passage.text.rfind(UNKNOWN)} - {-1}
        if not passage.is_peripheral
    }
    if unknown:
        outline.warn(f"signs that the PDF's fonts do not identify are shown as {UNKNOWN}, on pages: {_listed(unknown)}")
    return paper


def _without(lines: list[Line], taken: set[int]) -> list[Line]:
    rests = ((line, [word for word in line.words if word.order not in taken]) for line in lines)
    return [line if len(words) == len(line.words) else Line(words, line.page) for line, words in rests if words]


def _listed(pages: Iterable[int]) -> str:
    return ", ".join(map(str, sorted(pages)))
