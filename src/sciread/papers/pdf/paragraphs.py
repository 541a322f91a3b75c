"""Putting together the paragraphs that columns, pages, figures and formulas cut apart."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sciread.papers.headings import ABSTRACT
from sciread.papers.pdf.blocks import ENDS_SENTENCE, FOOTNOTE_MARK, IMPRINT, LIST_MARK, Block
from sciread.papers.pdf.formulas import as_formula
from sciread.papers.pdf.lines import Line
from sciread.papers.pdf.page import Page, same_size

Kind = Literal["heading", "prose", "caption", "debris"]

_POINTS_AHEAD = re.compile(r"\b(in|see|of|and|from|to)$")


@dataclass
class Part:
    """A block with what it is. `lines` grows as later blocks turn out to go on with it."""

    kind: Kind
    block: Block
    lines: list[Line]
    opens_abstract: bool = False
    is_formula: bool = False
    is_term: bool = False  # an entry in a list of abbreviations

    @property
    def is_open(self) -> bool:
        return not ENDS_SENTENCE.search(self.lines[-1].text)


def join_paragraphs(parts: list[Part], pages: dict[int, Page], body_size: float) -> list[Part]:
    """The headings, captions and whole paragraphs. What belongs to none, such as a figure's labels, is left out."""
    joined: list[Part] = []
    paragraph: Part | None = None
    section_size = None  # abstracts, and some journals' methods, are set in a size of their own
    for part in _with_formulas(parts, pages, body_size):
        block, last = part.block, joined[-1] if joined else None
        is_alike = paragraph is not None and same_size(block.size, paragraph.block.size)
        if paragraph and is_alike and _ends_sentence(paragraph, part):
            part.kind = "prose"
        if part.kind == "heading" or part.opens_abstract or ABSTRACT.match(block.text):
            paragraph, section_size = None, None
        if part.kind == "debris":
            continue
        if part.kind == "prose":
            if last and last.kind == "caption" and _goes_on_with_caption(last, block, body_size):
                last.lines += part.lines
                continue
            section_size = section_size or block.size
            if paragraph and (part.is_formula or (is_alike and not part.is_term and _goes_on(block, paragraph))):
                paragraph.lines += part.lines
                continue
            if same_size(block.size, body_size) or same_size(block.size, section_size) or block.declaration:
                paragraph = part
            elif not (last and last.kind == "prose" and _is_set_off(block, last, body_size)):
                continue
        joined.append(part)
    return joined


def _with_formulas(parts: list[Part], pages: dict[int, Page], size: float) -> Iterator[Part]:
    """A formula is drawn in pieces that stand close together, under a line of text or at the top of a column."""
    index = 0
    while index < len(parts):
        end = index + 1
        if parts[index].kind == "debris" and index:
            while (
                end < len(parts) and parts[end].kind == "debris" and _is_close(parts[end - 1].block, parts[end].block)
            ):
                end += 1
            run = [part.block for part in parts[index:end]]
            before = parts[index - 1]
            is_in_text = before.kind == "prose" and _is_close(before.block, run[0], 4)
            is_in_text |= end < len(parts) and parts[end].kind == "prose" and _is_close(run[-1], parts[end].block)
            if is_in_text and (line := as_formula(run, pages[run[0].page], size)):
                yield Part("prose", run[0], [line], is_formula=True)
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
    if part.kind != "debris" or not paragraph.is_open or part.is_formula or block.is_tabular:
        return False
    is_next_line = _is_close(Block([last]), block, 1) and abs(block.box.left - last.left) < 3 * block.size
    return is_next_line or (bool(ENDS_SENTENCE.search(block.text)) and not IMPRINT.match(block.text))


def _goes_on(block: Block, paragraph: Part) -> bool:
    first = block.lines[0]
    if block.declaration or (LIST_MARK.match(first.text) and not first.text[0].isdigit()):
        return False
    if LIST_MARK.match(first.text) and LIST_MARK.match(paragraph.block.text):
        return False
    indented = len(block.lines) > 1 and first.left - block.lines[1].left > 0.6 * first.size
    stops_short = paragraph.lines[-1].box.width < 0.6 * block.width and first.text[0].isupper()
    is_own = indented or stops_short or first.words[0].bold
    return first.text[0].islower() or (paragraph.is_open and not is_own)


def _goes_on_with_caption(caption: Part, block: Block, body_size: float) -> bool:
    """A long caption may have a title of its own, or be set in two columns."""
    if (
        block.page != caption.block.page
        or not same_size(block.size, caption.block.size)
        or same_size(block.size, body_size)
    ):
        return False
    return _is_close(Block(caption.lines[-1:]), block, 1.2) or abs(block.box.top - caption.block.box.top) < block.size


def _is_set_off(block: Block, before: Part, body_size: float) -> bool:
    """Whether this is a quotation or a list in smaller type, straight under the text that leads to it."""
    above = Block(before.lines[-1:])
    is_under = _is_close(above, block) and block.box.shared_width(before.block.box) > 0
    return is_under and block.size > 0.75 * body_size and block.wordiness > 0.6 and not FOOTNOTE_MARK.match(block.text)
