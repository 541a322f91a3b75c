"""Telling a PDF's blocks apart, and giving each its place in the paper."""

import re
from collections import Counter
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from sciread.papers import headings
from sciread.papers.declarations import IMPRINT, heading_by_wording, is_affiliation, is_declaration, lower_share
from sciread.papers.headings import CAPTION, is_usual_heading, split_number
from sciread.papers.outline import Outline, Placed
from sciread.papers.pdf import asides
from sciread.papers.pdf.blocks import BULLET, ENDS_SENTENCE, FOOTNOTE_MARK, LIST_MARK, Block
from sciread.papers.pdf.front import find_title, labels_abstract, split_front
from sciread.papers.pdf.lines import Body, Line
from sciread.papers.pdf.page import Page
from sciread.papers.pdf.paragraphs import Kind, Part, join_notes, join_paragraphs
from sciread.records import FRONT_MATTER, OTHER_TEXT
from sciread.text.hyphens import LineJoiner

_LEADERS = re.compile(r"(\. ?){8}")  # of a table of contents


class _Style(NamedTuple):
    """How a heading looks. The first three fields give its rank."""

    size: float
    bold: bool
    capitals: bool
    font: str


def add_blocks(
    outline: Outline, blocks: list[Block], pages: dict[int, Page], body: Body, heads: set[Line], joiner: LineJoiner
) -> None:
    """Give the outline every block: as the title, a heading, a paragraph, a caption or a note, or as left out."""
    by_page = groupby(blocks, lambda block: block.page)
    blocks = [block for _, own in by_page for block in asides.with_whole_captions(list(own), body)]
    title = find_title(blocks, body, heads)
    named = [line for block in title for line in block.lines]
    if named and named[0].gaps and named[0].words[0].size < 0.9 * named[0].size and named[0].gaps[0] > 0.5:
        badge, named[0] = named[0].split([1])  # such as "OPEN", in the margin
        outline.leave_out(badge.text, "label", badge.page)
    outline.paper.title = joiner.join(line.text for line in named).rstrip("*∗†‡ ")
    first = (title or blocks)[0].page if blocks else 1
    taken, boxes = set(title), list[list[Block]]()
    for number, group in groupby(blocks, lambda block: block.page):
        own = [block for block in group if block not in taken]
        inside = dict.fromkeys(asides.in_figures(own, pages[number], body))
        outline.leave_out(" ".join(block.text for block in inside), "figure", number)
        boxes += asides.boxes([block for block in own if block not in inside], pages[number], body, number <= first)
        taken.update(inside)
    taken.update(block for box in boxes for block in box)
    margin = [block for block in blocks if block not in taken and asides.in_margin(block, body)]
    taken.update(margin)
    for number, group in groupby(asides.in_references([b for b in blocks if b not in taken]), lambda block: block.page):
        taken.update(own := list(group))
        outline.leave_out(joiner.join(line.text for block in own for line in block.lines), "reference", number)
    front, abstract, flow = split_front([block for block in blocks if block not in taken], first, body)
    opening = [Part("heading" if _is_label(block) else "prose", block, list(block.lines)) for block in abstract]
    parts, strays = join_paragraphs(opening + _classify(flow, body), pages, body)
    _add_parts(outline, parts, abstract, body, joiner)
    for box in boxes:
        has_title = len(box) > 1 and len(box[0].lines) < 3 and not box[0].text.endswith(".")
        for part in join_notes(box[has_title:]):
            outline.aside(box[0].text if has_title else "Box", _placed(part.lines, joiner))
    for notes in (margin, front, strays):
        _add_notes(outline, join_notes(notes), first, joiner)


def _is_label(block: Block) -> bool:
    is_phrase = len(block.text) < 60 and not block.run_in and not re.search(r"\d|: .", block.text)
    return (
        is_phrase
        and block.text[0].isupper()
        and (block.bold or block.text[-1] != "." or headings.is_abstract(block.text))
    )


def _add_parts(outline: Outline, parts: list[Part], abstract: list[Block], body: Body, joiner: LineJoiner) -> None:
    main, levels, level = _main_style(parts, abstract), dict[_Style, int](), 1
    is_labelled = bool(abstract) and labels_abstract(abstract[0])
    # An abstract that is set like the running text goes on past its first block, if labels show how far.
    is_whole = any(len(b.text) > 60 and not (b.is_set_as(body) and (is_labelled or b.run_in)) for b in abstract)
    if abstract and not is_labelled:
        outline.heading("Abstract")
    for before, part in zip([None, *parts], parts, strict=False):
        block, placed = part.block, _placed(part.lines, joiner)
        if outline.in_abstract and is_whole and block not in abstract:
            outline.heading("")
        if part.kind == "caption":
            outline.caption(placed)
        elif part.kind == "heading":
            style = _style(block)
            is_named = is_usual_heading(block.text) or is_declaration(block.text)
            if before and before.kind == "heading" and not is_named and before.block not in abstract:
                levels.setdefault(style, max(level + 1, 2 + (style != main)))  # it stands under another heading
            is_main = style == main or (style[:3] > main[:3] and style.capitals >= main.capitals)
            level = split_number(placed.text)[0] or (
                1 if is_main and (is_named or style not in levels) else levels.setdefault(style, 3)
            )
            outline.heading(placed.text, 1 if labels_abstract(block) else 9 if block in abstract else level, block.page)
        else:
            outline.paragraph(placed, block.run_in and joiner.join(block.run_in_lines))


def _add_notes(outline: Outline, parts: list[Part], first_page: int, joiner: LineJoiner) -> None:
    """A heading holds for the notes in its type that stand straight under it."""
    heading, scraps = "", list[Placed]()
    for before, (part, following) in zip([None, *parts], pairwise([*parts, None]), strict=False):
        assert part
        block, placed = part.block, _placed(part.lines, joiner)
        name = (block.run_in or block.text).rstrip(":. ")
        is_named = (
            is_declaration(name)
            or headings.KEYWORDS.fullmatch(name)
            or (len(name) < 60 and headings.BOX_TITLE.match(name))
        )
        if is_named and (block.run_in or (following and following.block.is_under(block, 3))):
            heading, placed = name, placed.after(name)
        elif IMPRINT.match(block.text):
            heading = heading_by_wording(block.text) if len(name) < 20 else ""
        elif not (before and block.is_under(Block(before.lines[-1:]), 2.2)) or (
            block.run_in and not re.search("(?i)contrib", heading)
        ):
            heading = ""
        is_footnote = (
            FOOTNOTE_MARK.match(block.text)
            and (lower_share(block.text) > 0.5 or block.page > first_page)
            and any(map(str.isalpha, block.text))
        )
        if CAPTION.match(block.text):
            outline.caption(placed)
        elif heading:
            outline.aside(heading, placed)
        elif is_footnote or block.page <= first_page:
            outline.note(placed, "Footnotes" if is_footnote else FRONT_MATTER)
        elif len(placed.text) > 40 or IMPRINT.match(block.text):
            outline.note(placed, OTHER_TEXT)
        else:
            scraps.append(placed)
    for page, own in groupby(scraps, lambda placed: placed.page):
        outline.aside(OTHER_TEXT, Placed(" ".join(placed.text for placed in own), page))


def _placed(lines: list[Line], joiner: LineJoiner) -> Placed:
    texts = joiner.parts([line.text for line in lines])
    starts = zip(accumulate(map(len, texts)), pairwise(lines), strict=False)
    return Placed(
        "".join(texts), lines[0].page, [(at, line.page) for at, (last, line) in starts if line.page != last.page]
    )


def _classify(blocks: list[Block], body: Body) -> list[Part]:
    """Backwards, because what sets a heading apart from a label in a figure is the prose that follows it."""
    parts: list[Part] = []
    following: Part | None = None
    for block in reversed(blocks):
        kind: Kind = "scrap"
        if CAPTION.match(block.text):
            kind = "caption"
        elif block.run_in or (headings.KEYWORDS.match(block.text) and " " in block.text[10:]):
            kind = "note" if IMPRINT.match(block.text) else "prose"
        elif _is_heading(block, following, body.size):
            kind = "heading"
        elif IMPRINT.match(block.text) or (is_affiliation(block.text) and FOOTNOTE_MARK.match(block.text)):
            kind = "note"
        elif _is_prose(block, body):
            kind = "prose"
        if kind == "heading" and following and following.kind == "scrap" and following.block.is_under(block, 3):
            following.kind = "prose"  # as short as "None", or as full of numbers as a list of grants
        following = Part(kind, block, list(block.lines))
        parts.append(following)
    return parts[::-1]


def _is_prose(block: Block, body: Body) -> bool:
    text = block.text
    if block.is_tabular or _LEADERS.search(text):
        return False
    if (len(block.lines) > 1 and block.width > 0.6 * body.width) or LIST_MARK.match(text):
        return block.wordiness > 0.3
    return bool(ENDS_SENTENCE.search(text) or block.width > 0.85 * body.width) and block.wordiness > 0.55


def _is_heading(block: Block, following: Part | None, body_size: float) -> bool:
    depth, name = split_number(block.text)
    if len(block.lines) > 3 or len(name.split()) > 25 or block.text[0].islower():
        return False
    if BULLET.match(name) or name.startswith(("- ", "– ")) or _LEADERS.search(name):
        return False
    large = block.size > 1.06 * body_size
    stands_out = large or block.bold or name.isupper()
    if headings.is_references(block.text) or (is_usual_heading(block.text) and (depth or stands_out)):
        return True
    if following and (is_declaration(name) or (stands_out and len(name) < 40 and headings.BOX_TITLE.match(name))):
        return True
    if (
        block.is_tabular
        or (block.wordiness < 0.5 and not (depth and name.isalpha()))
        or "=" in name
        or name[-1] in ",;"
    ):
        return False
    if block.size < 0.85 * body_size or (name[-1] == "." and not (stands_out and len(block.lines) == 1)):
        return False
    is_italic = following is not None and block.font != following.block.font
    if depth and (large or block.bold or (depth > 1 and is_italic and len(name.split()) < 12 and ". " not in name)):
        return True
    if following is None or following.kind not in ("prose", "heading") or following.block.text[0].islower():
        return large and bool(headings.APPENDIX.match(name))
    if (
        not 0 < following.block.lines[0].baseline - block.lines[-1].baseline < 4 * block.size
        or following.block.page != block.page
    ):
        return False
    is_phrase = len(name.split()) <= 14 and name[0].isupper() and not re.search(r"[:?]$|\. |,.*,", name)
    is_flush = bool(depth) or abs(block.lines[0].left - following.block.lines[-1].left) < block.size
    return stands_out or (is_phrase and block.size > 0.93 * body_size and is_flush)


def _style(block: Block) -> _Style:
    return _Style(round(block.size * 2) / 2, block.bold, block.text.isupper(), block.lines[0].font)


def _main_style(parts: list[Part], abstract: list[Block]) -> _Style:
    """How the headings of the main sections look."""
    found = [part.block for part in parts if part.kind == "heading" and part.block not in abstract]
    styles = Counter(map(_style, [block for block in found if is_usual_heading(block.text)] or found))
    return max(styles, key=lambda style: (styles[style] > 1, style), default=_Style(0, False, False, ""))
