"""Putting together the paragraphs that columns, pages, figures and formulas cut apart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sciread.papers.declarations import IMPRINT, is_declaration
from sciread.papers.pdf.blocks import ENDS_SENTENCE, FOOTNOTE_MARK, LIST_MARK, Block
from sciread.papers.pdf.formulas import as_formula
from sciread.papers.pdf.lines import Body, Line
from sciread.papers.pdf.page import Page, same_size

Kind = Literal["heading", "prose", "formula", "caption", "note", "scrap"]

_GLOSSARY = re.compile(
    r"(?i)(list of )?(abbreviations|symbols)|nomenclature|notation|glossary|(greek|sub|super)\w* ?(symbols)?$"
)
_POINTS_AHEAD = re.compile(r"\b(in|see|of|and|from|to)$")


@dataclass
class Part:
    """A block with what it is. `lines` grows as later blocks turn out to go on with it."""

    kind: Kind
    block: Block
    lines: list[Line]

    @property
    def is_open(self) -> bool:
        return not ENDS_SENTENCE.search(self.lines[-1].text)


def join_paragraphs(parts: list[Part], pages: dict[int, Page], body: Body) -> tuple[list[Part], list[Block]]:
    """The headings, captions and whole paragraphs, and the blocks that belong to none, such as footnotes."""
    joined: list[Part] = []
    strays: list[Block] = []
    paragraph: Part | None = None
    in_glossary = False  # which is laid out like a table
    section_size = None  # abstracts, and some journals' methods, are set in a size of their own
    for part in _with_formulas(parts, pages, body.size):
        block, last = part.block, joined[-1] if joined else None
        is_alike = paragraph is not None and same_size(block.size, paragraph.block.size)
        if paragraph and is_alike and _ends_sentence(paragraph, part):
            part.kind = "prose"
        if part.kind == "heading" or (part.kind == "prose" and block.run_in and _may_open_section(block, body)):
            paragraph, section_size = None, None
            in_glossary = bool(_GLOSSARY.match(block.text))
        if part.kind in ("heading", "caption") or (part.kind == "scrap" and in_glossary):
            joined.append(part)
        elif paragraph and (
            part.kind == "formula" or (part.kind == "prose" and is_alike and _goes_on(block, paragraph))
        ):
            paragraph.lines += part.lines
        elif part.kind in ("prose", "formula") and (
            same_size(block.size, body.size) or same_size(block.size, section_size or block.size)
        ):
            section_size = section_size or block.size
            joined.append(paragraph := part)
        elif part.kind != "note" and last and last.kind == "prose" and _is_set_off(block, last, body.size):
            joined.append(part)
            part.kind = "prose"
        else:
            strays.append(block)
    return joined, strays


def join_notes(blocks: list[Block]) -> list[Part]:
    """Small print goes on in the next column or page where a sentence is left open."""
    parts: list[Part] = []
    for block in blocks:
        last = parts[-1] if parts else None
        is_cut = last and last.is_open and len(last.lines) > 1 and not block.is_under(Block(last.lines[-1:]), 3)
        is_own = block.run_in or IMPRINT.match(block.text) or FOOTNOTE_MARK.match(block.text) or block.bold
        is_alike = last and same_size(block.size, last.block.size) and block.page <= last.lines[-1].page + 1
        if (
            last
            and is_alike
            and (
                (block.text[0].islower() and last.is_open and not is_declaration(last.block.text))
                or (is_cut and not is_own)
            )
        ):
            last.lines += block.lines
        else:
            parts.append(Part("note", block, list(block.lines)))
    return parts


def _may_open_section(block: Block, body: Body) -> bool:
    return is_declaration(block.run_in) or (block.lines[0].words[0].bold and block.size > 0.94 * body.size)


def _with_formulas(parts: list[Part], pages: dict[int, Page], size: float) -> Iterator[Part]:
    """A formula is drawn in pieces that stand close together, under a line of text or at the top of a column."""
    index = 0
    while index < len(parts):
        end = index + 1
        if parts[index].kind == "scrap" and index:
            while end < len(parts) and parts[end].kind == "scrap" and _is_close(parts[end - 1].block, parts[end].block):
                end += 1
            run = [part.block for part in parts[index:end]]
            before = parts[index - 1]
            is_in_text = before.kind == "prose" and _is_close(before.block, run[0], 4)
            is_in_text |= end < len(parts) and parts[end].kind == "prose" and _is_close(run[-1], parts[end].block)
            if is_in_text and (line := as_formula(run, pages[run[0].page], size)):
                yield Part("formula", run[0], [line])
                index = end
                continue
        yield from parts[index:end]
        index = end


def _is_close(above: Block, block: Block, ems: float = 2.5) -> bool:
    size = max(above.size, block.size)
    return block.page == above.page and -3 * size < block.box.top - above.box.bottom < ems * size


def _ends_sentence(paragraph: Part, part: Part) -> bool:
    """Whether what looks like a caption, or like nothing, is the rest of the paragraph's open sentence."""
    block, last = part.block, paragraph.lines[-1]
    if part.kind == "caption":
        return bool(_POINTS_AHEAD.search(last.text)) and ":" not in block.text[:12]
    if part.kind != "scrap" or not paragraph.is_open or block.is_tabular:
        return False
    is_next_line = _is_close(Block([last]), block, 1) and abs(block.box.left - last.left) < 3 * block.size
    return is_next_line or (bool(ENDS_SENTENCE.search(block.text)) and not IMPRINT.match(block.text))


def _goes_on(block: Block, paragraph: Part) -> bool:
    first = block.lines[0]
    if (block.run_in and not paragraph.is_open) or (LIST_MARK.match(first.text) and not first.text[0].isdigit()):
        return False
    if LIST_MARK.match(first.text) and LIST_MARK.match(paragraph.block.text):
        return False
    indented = len(block.lines) > 1 and first.left - block.lines[1].left > 0.6 * first.size
    stops_short = paragraph.lines[-1].box.width < 0.6 * block.width and first.text[0].isupper()
    is_own = indented or stops_short or first.words[0].bold
    return first.text[0].islower() or (paragraph.is_open and not is_own)


def _is_set_off(block: Block, before: Part, body_size: float) -> bool:
    """Whether this is a quotation or a list in smaller type, straight under the text that leads to it."""
    above = Block(before.lines[-1:])
    is_under = _is_close(above, block) and block.box.shared_width(before.block.box) > 0
    return is_under and block.size > 0.75 * body_size and block.wordiness > 0.3 and not FOOTNOTE_MARK.match(block.text)
