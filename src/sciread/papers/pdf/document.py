"""From a PDF's bytes to its pages, and from those to a Paper."""

from collections.abc import Iterable

from sciread.errors import InputError
from sciread.papers.pdf.blocks import make_blocks
from sciread.papers.pdf.furniture import running_heads, without_furniture, without_stray_words
from sciread.papers.pdf.lines import Line, make_pieces, reading_order
from sciread.papers.pdf.page import UNKNOWN, Box, Page, Word
from sciread.papers.pdf.process import run_worker
from sciread.papers.pdf.structure import make_outline
from sciread.papers.pdf.tables import find_tables
from sciread.records import Paper
from sciread.runtime.inputs import StrPath
from sciread.text.hyphens import LineJoiner

# A scanned page may still carry a line of real text, such as a library's stamp.
_FEW_WORDS = 40


def extract_pages(data: bytes, source: StrPath) -> list[Page]:
    pages = [_page(*values) for values in run_worker(data, source, "read")]
    if _scanned(pages) and all(len(page.words) < _FEW_WORDS for page in pages):
        raise InputError(source, "the PDF is scanned: its pages are pictures with no text; run OCR on it first")
    text = "".join(word.text for page in pages for word in page.words)
    if not text:
        raise InputError(source, "the PDF is empty, or its letters are drawn as shapes: it holds no text")
    if sum(map(str.isalpha, text)) < len(text) / 10 or text.count(UNKNOWN) > len(text) / 4:
        raise InputError(source, "the PDF's text is not readable as letters; run OCR on it first")
    return pages


def _page(number: int, width: float, height: float, words: list, turns: int, *drawn: list) -> Page:
    rules, shades, pictures, leaning = drawn
    return Page(
        number,
        width,
        height,
        list(map(Word._make, words)),
        turns,
        list(map(Box._make, rules)),
        [(Box._make(box), colour) for box, colour in shades],
        list(map(Box._make, pictures)),
        list(map(Word._make, leaning)),
    )


def _scanned(pages: list[Page]) -> set[int]:
    written = {page.number for page in pages if len(page.words) >= _FEW_WORDS}
    return {page.number for page in pages if page.is_picture} - written


def read_pages(pages: list[Page]) -> Paper:
    pages = without_stray_words(pages)
    pieces = list(map(make_pieces, pages))
    joiner = LineJoiner("\n".join(line.text for lines in pieces for line in lines))
    heads = running_heads(pieces, pages)
    tables, taken = find_tables(pages, pieces, heads, joiner.join)
    # Of a page's text in other directions, only tables are read: the rest labels figures or stamps the margin.
    main = [index for index, page in enumerate(pages) if not index or pages[index - 1].number != page.number]
    upright = [pages[index] for index in main]
    rest = without_furniture([_without(pieces[index], taken[index]) for index in main], upright, heads)
    blocks = make_blocks([line for lines in rest for line in reading_order(lines)])
    outline = make_outline(blocks, upright, {line.text for line in heads}, joiner)
    for table, trouble in tables:
        outline.table(table, trouble)
        if table.rows and trouble:
            outline.warn(f"{table.name if table.caption else 'A table'} on page {table.page} {trouble}")
    outline.finish()
    _sort_captions(outline.paper)
    if scanned := _scanned(pages) - {*outline.paper.caption_pages}:
        outline.warn(f"left out pages that are pictures or scanned: {_listed(scanned)}")
    unknown = {
        passage.evidence(start).page or 0
        for passage in outline.paper.passages()
        for start in {passage.text.find(UNKNOWN), passage.text.rfind(UNKNOWN)} - {-1}
    }
    if unknown:
        outline.warn(f"signs that the PDF's fonts do not identify are shown as {UNKNOWN}, on pages: {_listed(unknown)}")
    return outline.paper


def _sort_captions(paper: Paper) -> None:
    placed = sorted(zip(paper.caption_pages, paper.captions, strict=True), key=lambda pair: pair[0])
    paper.caption_pages, paper.captions = [page for page, _ in placed], [caption for _, caption in placed]


def _without(lines: list[Line], taken: set[Word]) -> list[Line]:
    if not taken:
        return lines
    rests = ((line, [word for word in line.words if word not in taken]) for line in lines)
    kept = (line if words == line.words else Line(words, line.page) for line, words in rests if words)
    return [line for line in kept if line.text]


def _listed(pages: Iterable[int]) -> str:
    return ", ".join(map(str, sorted(pages)))
