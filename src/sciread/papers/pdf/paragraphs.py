"""Putting together the paragraphs that columns, pages, figures and formulas cut apart."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sciread.papers.declarations import IMPRINT, is_declaration
from sciread.papers.pdf.blocks import ENDS_SENTENCE, FOOTNOTE_MARK, LIST_MARK, Block
from sciread.papers.pdf.formulas import as_formula
from sciread.papers.pdf.lines import Body
from sciread.papers.pdf.page import Page, same_size

_GLOSSARY = re.compile(r"(?i)(list of )?(abbreviations|symbols)|nomenclature|notation|glossary|greek|su\w+scripts")
_POINTS_AHEAD = re.compile(r"\b(in|see|of|and|from|to)$")


def join_paragraphs(blocks: list[Block], pages: dict[int, Page], body: Body) -> tuple[list[Block], list[Block]]:
    """The headings, captions and whole paragraphs, and the blocks that belong to none, such as footnotes."""
    joined, strays = list[Block](), list[Block]()
    paragraph: Block | None = None
    in_glossary = False  # which is laid out like a table
    section_size = None  # abstracts, and some journals' methods, are set in a size of their own
    for block in _with_formulas(blocks, pages, body.size):
        is_alike = paragraph is not None and same_size(block.size, paragraph.size)
        if paragraph and is_alike and _ends_sentence(paragraph, block):
            block.kind = "prose"
        is_bold_lead = block.run_in and block.lines[0].words[0].bold and block.size > 0.94 * body.size
        if block.kind == "heading" or (block.kind == "prose" and (is_bold_lead or is_declaration(block.run_in))):
            paragraph, section_size, in_glossary = None, None, bool(_GLOSSARY.match(block.text))
        fits = same_size(block.size, body.size) or same_size(block.size, section_size or block.size)
        goes_on = paragraph and block.kind == "prose" and is_alike and _goes_on(block, paragraph)
        if paragraph and (goes_on or block.kind == "formula"):
            paragraph.lines += block.lines
        elif block.kind == "prose" and fits:
            section_size = section_size or block.size
            joined.append(paragraph := block)
        elif block.kind in ("prose", "scrap") and not in_glossary and not _is_set_off(block, joined[-1:], body):
            strays.append(block)
        else:
            (strays if block.kind == "note" else joined).append(block)
    return joined, strays


def join_notes(blocks: list[Block]) -> list[Block]:
    """Small print goes on in the next column or page where a sentence is left open."""
    notes = blocks[:1]
    for block in blocks[1:]:
        last = notes[-1]
        is_own = block.run_in or IMPRINT.match(block.text) or FOOTNOTE_MARK.match(block.text) or block.bold
        is_cut = len(last.lines) > 1 and not (is_own or block.is_under(last, 3))
        is_alike = same_size(block.size, last.size) and block.page <= last.lines[-1].page + 1
        goes_on = is_alike and last.is_open and (is_cut or block.text[0].islower()) and not is_declaration(last.text)
        if goes_on or (last.kind == block.kind == "scrap" and last.page == block.page and not is_own):
            last.lines += block.lines
        else:
            notes.append(block)
    return notes


def _with_formulas(blocks: list[Block], pages: dict[int, Page], size: float) -> Iterator[Block]:
    """A formula is drawn in pieces that stand close together, under a line of text or at the top of a column."""
    runs = [blocks[:1]]
    for before, block in pairwise(blocks):
        if before.kind == block.kind == "scrap" and _is_close(before, block):
            runs[-1].append(block)
        else:
            runs.append([block])
    for above, run, below in zip([[], *runs], runs, [*runs[1:], []], strict=False):
        is_in_text = any(other.kind == "prose" and _is_close(other, run[0], 4) for other in above)
        is_in_text |= any(other.kind == "prose" and _is_close(run[-1], other) for other in below)
        line = is_in_text and run[0].kind == "scrap" and as_formula(run, pages[run[0].page], size)
        yield from [Block([line], "formula")] if line else run


def _is_close(above: Block, block: Block, ems: float = 2.5) -> bool:
    size = max(above.size, block.size)
    return block.page == above.page and -3 * size < block.box.top - above.box.bottom < ems * size


def _ends_sentence(paragraph: Block, block: Block) -> bool:
    """Whether what looks like a caption, or like nothing, is the rest of the paragraph's open sentence."""
    last = paragraph.lines[-1]
    if block.kind == "caption":
        return bool(_POINTS_AHEAD.search(last.text)) and ":" not in block.text[:12]
    is_next_line = _is_close(Block([last]), block, 1) and abs(block.box.left - last.left) < 3 * block.size
    is_rest = is_next_line or bool(ENDS_SENTENCE.search(block.text))
    return block.kind == "scrap" and paragraph.is_open and is_rest and not block.is_tabular


def _goes_on(block: Block, paragraph: Block) -> bool:
    first = block.lines[0]
    if LIST_MARK.match(first.text) and (not first.text[0].isdigit() or LIST_MARK.match(paragraph.text)):
        return False
    indented = len(block.lines) > 1 and first.left - block.lines[1].left > 0.6 * first.size
    stops_short = paragraph.lines[-1].box.width < 0.6 * block.width and first.text[0].isupper()
    return first.text[0].islower() or (paragraph.is_open and not (indented or stops_short or first.words[0].bold))


def _is_set_off(block: Block, before: list[Block], body: Body) -> bool:
    """Whether this is a quotation or a list in smaller type, straight under the text that leads to it."""
    is_under = any(other.kind in ("prose", "scrap") and block.is_under(other, 3.3) for other in before)
    return (
        is_under
        and 0.75 < block.size / body.size < 1.1
        and block.wordiness > 0.3
        and not FOOTNOTE_MARK.match(block.text)
    )
