"""Telling a PDF's blocks apart, and giving each its place in the paper."""

import re
from collections import Counter
from itertools import accumulate, pairwise

from sciread.papers import headings
from sciread.papers.declarations import IMPRINT, heading_by_wording, is_affiliation, is_declaration, lower_share
from sciread.papers.headings import BOX_TITLE, CAPTION, KEYWORDS, is_usual_heading, split_number
from sciread.papers.outline import Outline, Placed
from sciread.papers.pdf.asides import take_asides, with_whole_captions
from sciread.papers.pdf.blocks import BULLET, ENDS_SENTENCE, FOOTNOTE_MARK, LIST_MARK, Block, Kind
from sciread.papers.pdf.front import find_title, labels_abstract, split_front
from sciread.papers.pdf.lines import Body, Line
from sciread.papers.pdf.page import Page
from sciread.papers.pdf.paragraphs import join_notes, join_paragraphs
from sciread.records import FRONT_MATTER, OTHER_TEXT
from sciread.text.hyphens import LineJoiner

_LEADERS = re.compile(r"(\. ?){8}")  # of a table of contents


def add_blocks(
    outline: Outline, blocks: list[Block], pages: dict[int, Page], body: Body, heads: set[Line], joiner: LineJoiner
) -> None:
    """Give the outline every block: as the title, a heading, a paragraph, a caption or a note, or as left out."""
    blocks = with_whole_captions(blocks, body)
    title = find_title(blocks, body, heads)
    named, first = [line for block in title for line in block.lines], title[0].page if title else min(pages)
    if named and named[0].gaps and named[0].words[0].size < 0.9 * named[0].size and named[0].gaps[0] > 0.5:
        badge, named[0] = named[0].split([1])  # such as "OPEN", in the margin
        outline.leave_out(badge.text, "label", badge.page)
    outline.paper.title = joiner.join(line.text for line in named).rstrip("*∗†‡ ")
    rest, boxes, margin = take_asides([block for block in blocks if block not in title], pages, first, body, outline)
    front, abstract, flow = split_front(rest, first, body)
    for block, following in zip(flow[::-1], [None, *flow[::-1]], strict=False):
        block.kind = _kind(block, following, body)  # backwards, as a heading is known by the prose that follows it
    parts, strays = join_paragraphs(abstract + flow, pages, body)
    _add_flow(outline, parts, abstract, body, joiner)
    for box in boxes:
        has_title = len(box) > 1 and len(box[0].lines) < 3 and not box[0].text.endswith(".")
        for block in join_notes(box[has_title:]):
            outline.aside(box[0].text if has_title else "Box", _placed(block, joiner))
    for notes in (margin, front, strays):
        _add_notes(outline, join_notes(notes), first, joiner)


def _add_flow(outline: Outline, blocks: list[Block], abstract: list[Block], body: Body, joiner: LineJoiner) -> None:
    found = [block for block in blocks if block.kind == "heading" and block not in abstract]
    styles = Counter(map(_style, [block for block in found if is_usual_heading(block.text)] or found))
    main = max(styles, key=lambda style: (styles[style] > 1, style), default=(0, False, False, ""))
    levels, level = dict[tuple, int](), 1
    is_labelled = bool(abstract) and labels_abstract(abstract[0])
    # An abstract that is set like the running text goes on past its first block, if labels show how far.
    is_whole = any(len(b.text) > 60 and not (b.is_set_as(body) and (is_labelled or b.run_in)) for b in abstract)
    if abstract and not is_labelled:
        outline.heading("Abstract")
    for before, block in zip([None, *blocks], blocks, strict=False):
        placed, style = _placed(block, joiner), _style(block)
        if outline.in_abstract and is_whole and block not in abstract:
            outline.heading("")
        if block.kind == "caption":
            outline.caption(placed)
        elif block.kind != "heading":
            outline.paragraph(placed, joiner.join(block.run_in_lines))
        elif block in abstract:
            outline.heading(placed.text, 1 if labels_abstract(block) else 2, block.page)
        else:
            is_usual = is_usual_heading(block.text)
            if before in found and not (is_usual or is_declaration(block.text)):  # it stands under another heading
                levels.setdefault(style, max(level + 1, 2 + (style != main)))
            is_main = style == main or (style[:3] > main[:3] and style[2] >= main[2])
            level = 1 if is_main and (is_usual or style not in levels) else levels.setdefault(style, 3)
            outline.heading(placed.text, level := split_number(placed.text)[0] or level, block.page)


def _style(block: Block) -> tuple[float, bool, bool, str]:
    """How a heading looks. Its size, its weight and its capitals give its rank."""
    return round(block.size * 2) / 2, block.bold, block.text.isupper(), block.font


def _add_notes(outline: Outline, blocks: list[Block], first_page: int, joiner: LineJoiner) -> None:
    """A heading holds for the notes that stand straight under it."""
    heading = ""
    for before, block, following in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        placed, name = _placed(block, joiner), (block.run_in or block.text).rstrip(":. ")
        is_named = is_declaration(name) or KEYWORDS.fullmatch(name) or (len(name) < 60 and BOX_TITLE.match(name))
        if is_named and (block.run_in or (following and following.is_under(block, 3))):
            heading, placed = name, placed.after(name)
        elif IMPRINT.match(block.text):
            heading = heading_by_wording(block.text) if len(name) < 20 else ""
        elif not (before and block.is_under(before, 2.2)) or (block.run_in and "ontrib" not in heading):
            heading = ""
        is_front = block.page <= first_page
        is_footnote = FOOTNOTE_MARK.match(block.text) and (
            lower_share(block.text) > 0.5 * is_front or "http" in block.text
        )
        if CAPTION.match(block.text):
            outline.caption(placed)
        elif heading:
            outline.aside(heading, placed)
        else:
            outline.note(placed, "Footnotes" if is_footnote else FRONT_MATTER if is_front else OTHER_TEXT)


def _placed(block: Block, joiner: LineJoiner) -> Placed:
    texts = joiner.parts([line.text for line in block.lines])
    starts = zip(accumulate(map(len, texts)), pairwise(block.lines), strict=False)
    breaks = [(start, line.page) for start, (last, line) in starts if line.page != last.page]
    return Placed("".join(texts), block.page, breaks)


def _kind(block: Block, following: Block | None, body: Body) -> Kind:
    text = block.text
    if CAPTION.match(text):
        return "caption"
    has_lead = block.run_in or (KEYWORDS.match(text) and " " in text[10:])
    if not has_lead and _is_heading(block, following, body):
        if following and following.kind == "scrap" and following.is_under(block, 3):
            following.kind = "prose"  # as short as "None", or as full of numbers as a list of grants
        return "heading"
    if IMPRINT.match(text) or (FOOTNOTE_MARK.match(text) and is_affiliation(text)):
        return "note"
    is_wide = (len(block.lines) > 1 and block.width > 0.6 * body.width) or LIST_MARK.match(text)
    is_sentence = ENDS_SENTENCE.search(text) or block.width > 0.85 * body.width
    is_prose = block.wordiness > (0.3 if is_wide else 0.55 if is_sentence else 1)
    return "prose" if has_lead or (is_prose and not (block.is_tabular or _LEADERS.search(text))) else "scrap"


def _is_heading(block: Block, following: Block | None, body: Body) -> bool:
    depth, name = split_number(block.text)
    is_item = BULLET.match(name) or name.startswith(("- ", "– ")) or _LEADERS.search(name)
    if len(block.lines) > 3 or len(name.split()) > 25 or block.text[0].islower() or is_item:
        return False
    large = block.size > 1.06 * body.size
    stands_out = large or block.bold or name.isupper()
    if headings.is_references(block.text) or (is_usual_heading(block.text) and (depth or stands_out)):
        return True
    if following and (is_declaration(name) or (stands_out and len(name) < 40 and BOX_TITLE.match(name))):
        return True
    is_words = (block.wordiness >= 0.5 or (depth and name.isalpha())) and not (block.is_tabular or "=" in name)
    is_sentence = name[-1] in ",;" or (name[-1] == "." and not (stands_out and len(block.lines) == 1))
    if not is_words or is_sentence or block.size < 0.85 * body.size:
        return False
    is_phrase = len(name.split()) <= 14 and name[0].isupper() and not re.search(r"[:?]$|\. |,.*,", name)
    if depth and (
        large or block.bold or (depth > 1 and len(name) < 80 and ". " not in name and block.font != body.font)
    ):
        return True
    if following is None or following.kind not in ("prose", "heading") or following.text[0].islower():
        return large and bool(headings.APPENDIX.match(name))
    if not following.is_under(block, 4):  # it may end its column
        is_last = following.page > block.page or following.box.left > block.box.left + body.width
        return is_last and is_phrase and not (block.is_set_as(body) or block.size < body.size)
    is_flush = bool(depth) or abs(block.lines[0].left - following.lines[-1].left) < block.size
    return stands_out or (is_phrase and block.size > 0.93 * body.size and is_flush)
