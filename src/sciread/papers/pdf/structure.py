"""Telling a PDF's blocks apart: title, headings, paragraphs, captions, and what is none of these."""

import re
import statistics
from collections import Counter
from itertools import accumulate, pairwise
from typing import NamedTuple

from sciread.papers.declarations import is_declaration
from sciread.papers.headings import ABSTRACT, CAPTION, is_references, is_usual_heading, split_number
from sciread.papers.outline import Outline, Placed
from sciread.papers.pdf.asides import FRONT_PAGES, take_asides
from sciread.papers.pdf.blocks import BULLET, ENDS_SENTENCE, IMPRINT, LIST_MARK, Block
from sciread.papers.pdf.lines import Line
from sciread.papers.pdf.page import Page, same_size
from sciread.papers.pdf.paragraphs import Kind, Part, join_paragraphs
from sciread.text.hyphens import LineJoiner

_ABSTRACT_WORDS = 40
_APPENDIX = re.compile(r"(?i:appendi|supplement)|[A-H](\.\d+)*\.? [A-Z]")
_REFERENCE = re.compile(r"(\[\d+\]|\d+\.) .{0,40}?\b[A-Z]{1,3}[.,].*\b(19|20)\d\d\b")
_KEYWORDS = re.compile(r"(?i)(key ?words|index terms):?")
_GLOSSARY = re.compile(r"(?i)(list of )?abbreviations|nomenclature|notation|glossary")
_CLOSING = re.compile(r"(?i)discussion|conclu")
_LEADERS = re.compile(r"(\. ?){8}")  # of a table of contents


class _Style(NamedTuple):
    """How a heading looks. The first three fields give its rank."""

    size: float
    bold: bool
    capitals: bool
    font: str


def make_outline(blocks: list[Block], pages: list[Page], running_heads: set[str], joiner: LineJoiner) -> Outline:
    size, width = _body_measures(blocks)
    title = _title(blocks, size, running_heads)
    flow, asides = take_asides([block for block in blocks if block not in title], pages, size, width)
    parts = _without_front_matter(_classify(flow, size, width), size)
    parts = join_paragraphs(parts, {page.number: page for page in pages}, size)
    outline = Outline(_title_text(title, joiner))
    _add_parts(outline, parts, joiner)
    if not (outline.paper.sections or outline.paper.abstract):  # not laid out as a paper, so all its text counts
        outline = Outline(outline.paper.title)
        for block in blocks:
            outline.paragraph(_placed(block.lines, joiner))
        return outline
    for aside in asides:
        outline.aside(aside.heading, _placed(aside.lines, joiner, aside.heading if aside.is_run_in else ""))
    return outline


def _add_parts(outline: Outline, parts: list[Part], joiner: LineJoiner) -> None:
    main = _main_style(parts)
    declared: Block | None = None
    in_abstract = is_closing = False
    for part in parts:
        block = part.block
        text, page, breaks = _placed(part.lines, joiner)
        if part.kind == "caption":
            outline.caption(Placed(text, page, breaks))
        elif part.kind == "heading":
            if is_closing and is_declaration(text):  # in smaller type, but no part of the section before it
                outline.heading(text, 1, block.page)
            else:
                _add_heading(outline, block, text, main)
            is_closing |= bool(_CLOSING.search(text)) and not in_abstract
            declared, in_abstract = None, _labels_abstract(part)
        elif part.opens_abstract:
            outline.paragraph(
                Placed(f"Abstract: {text}", page, [(offset + len("Abstract: "), to) for offset, to in breaks])
            )
        elif block.declaration and not in_abstract:
            outline.aside(block.declaration, _placed(part.lines, joiner, block.declaration))
            declared = block
        elif declared and _adds_to_declaration(block, declared):
            outline.aside(declared.declaration or "", Placed(text, page, breaks))
        else:
            outline.paragraph(Placed(text, page, breaks))
            declared = None


def _adds_to_declaration(block: Block, declared: Block) -> bool:
    """Whether this is a further paragraph of a declaration at the paper's end, with no label of its own."""
    first = block.lines[0].words[0]
    is_plain = first.font == declared.lines[-1].words[-1].font and not re.match(r"[\w ’'-]{3,40}:", block.text)
    is_thanks = re.match(r"(?i)acknowl|fund|financ|compet|conflict|disclos|declar", declared.declaration or "")
    return bool(is_thanks) and is_plain and same_size(block.size, declared.size) and block.page > FRONT_PAGES


def _placed(lines: list[Line], joiner: LineJoiner, heading: str = "") -> Placed:
    """The lines' text without the `heading` that opens it, its first page, and where each later page starts."""
    texts = joiner.parts([line.text for line in lines])
    whole = "".join(texts)
    text = whole.removeprefix(heading).lstrip(":.—– ") if heading else whole
    starts = accumulate(map(len, texts), initial=len(text) - len(whole))
    earlier = [lines[0], *lines]
    breaks = [
        (max(start, 0), line.page)
        for start, line, last in zip(starts, lines, earlier, strict=False)
        if line.page != last.page
    ]
    return Placed(text, lines[0].page, breaks)


def _body_measures(blocks: list[Block]) -> tuple[float, float]:
    """The size of the running text, and the width of its columns."""
    end = next((index for index, block in enumerate(blocks) if is_references(block.text) and index > 10), len(blocks))
    letters: Counter[float] = Counter()
    for block in blocks[:end]:
        letters[block.size] += 1 if block.is_tabular else len(block.text)
    size = max(letters, key=letters.__getitem__, default=10)
    widths = [block.width for block in blocks[:end] if same_size(block.size, size) and len(block.lines) > 2]
    return size, statistics.median(widths or [0])


def _title(blocks: list[Block], body_size: float, running_heads: set[str]) -> list[Block]:
    """The largest words at the start, which may take several blocks."""
    first = [block for block in blocks if block.page == blocks[0].page and block.wordiness > 0.5]
    candidates = [block for block in first if not is_usual_heading(block.text) and len(block.text) < 400]
    candidates = [block for block in candidates if not _names_journal(block, running_heads)]
    # One or two large words are more often the journal's name.
    best = max(candidates, key=lambda block: block.size * (1 if block.text.count(" ") > 1 else 0.6), default=None)
    if best is None or not (best.size > 1.1 * body_size or (best.bold and best is first[0])):
        return []
    title = [best]
    for block in candidates[candidates.index(best) + 1 :]:
        step = block.lines[0].baseline - title[-1].lines[-1].baseline
        if not (same_size(block.size, best.size) and block.bold == best.bold and 0 < step < 1.8 * best.size):
            break
        title.append(block)
    return title


def _names_journal(block: Block, running_heads: set[str]) -> bool:
    """The journal's name comes back in the running head, before the volume and the year."""
    cited = re.compile(rf"{re.escape(block.text)}[^a-z]{{0,15}}\b(19|20)\d\d\b", re.I)
    return len(block.text) < 80 and any(map(cited.search, running_heads))


def _title_text(title: list[Block], joiner: LineJoiner) -> str:
    lines = [line for block in title for line in block.lines]
    if lines and lines[0].gaps and lines[0].words[0].size < 0.9 * lines[0].size and lines[0].gaps[0] > 0.5:
        lines[0] = lines[0].split([1])[1]  # a badge in the margin, such as "OPEN"
    return joiner.join(line.text for line in lines).rstrip("*∗†‡ ")


def _classify(blocks: list[Block], size: float, width: float) -> list[Part]:
    """Backwards, because what sets a heading apart from a label in a figure is the prose that follows it."""
    parts: list[Part] = []
    following: Part | None = None
    for block in reversed(blocks):
        kind: Kind = "debris"
        if CAPTION.match(block.text):
            kind = "caption"
        elif block.is_address:
            kind = "debris"
        elif block.declaration:
            kind = "prose"
        elif _is_heading(block, following, size):
            kind = "heading"
        elif _is_prose(block, width) or (LIST_MARK.match(block.text) and _is_item(block, size)):
            kind = "prose"
        if following and _KEYWORDS.fullmatch(block.text) and following.kind == "prose" and following.is_open:
            following.kind = "debris"
        if kind == "heading" and following and following.kind == "debris" and is_declaration(block.text):
            following.kind = "prose"  # as short as "None", or as full of numbers as a list of grants
        following = Part(kind, block, list(block.lines))
        parts.append(following)
    return _with_glossary(parts[::-1])


def _with_glossary(parts: list[Part]) -> list[Part]:
    """A list of abbreviations is laid out like a table, and is kept all the same."""
    size = None
    for before, part in pairwise(parts):
        if before.kind == "heading" and _GLOSSARY.fullmatch(before.block.text):
            size = part.block.size
        if part.kind == "heading" or part.block.declaration or not (size and same_size(part.block.size, size)):
            size = None
        elif part.kind == "debris":
            part.kind, part.is_term = "prose", True
    return parts


def _is_prose(block: Block, width: float) -> bool:
    text = block.text
    if block.is_tabular or IMPRINT.match(text) or _REFERENCE.match(text) or _LEADERS.search(text):
        return False
    if len(block.lines) > 1 and block.width > 0.6 * width:
        return block.wordiness > 0.3
    is_sentence = ENDS_SENTENCE.search(text) or BULLET.match(text) or block.width > 0.85 * width
    return bool(is_sentence) and block.wordiness > 0.55


def _is_item(block: Block, size: float) -> bool:
    return (
        same_size(block.size, size)
        and block.wordiness > 0.4
        and not (block.is_tabular or _REFERENCE.match(block.text) or _LEADERS.search(block.text))
    )


def _is_heading(block: Block, following: Part | None, body_size: float) -> bool:
    depth, name = split_number(block.text)
    if (
        len(block.lines) > 3
        or len(name.split()) > 25
        or block.text[0].islower()
        or BULLET.match(name)
        or name.startswith(("- ", "– "))
        or _LEADERS.search(name)
    ):
        return False
    large = block.size > 1.06 * body_size
    stands_out = large or block.bold or name.isupper()
    if is_references(block.text) or block.text.replace(" ", "").lower() in ("abstract", "contents"):
        return True
    if (is_usual_heading(block.text) and (depth or large)) or (
        (is_declaration(name) or (stands_out and _GLOSSARY.fullmatch(name))) and following
    ):
        return True
    if block.is_tabular or block.wordiness < 0.5 or "=" in name or IMPRINT.match(name) or name[-1] in ",;":
        return False
    if block.size < 0.85 * body_size or (name[-1] == "." and not (stands_out and len(block.lines) == 1)):
        return False
    is_italic = following is not None and block.lines[0].font != following.block.lines[0].font
    if (
        depth and (large or block.bold or (depth > 1 and is_italic and len(name.split()) < 12 and ". " not in name))
    ) or (large and _APPENDIX.match(name)):
        return True
    if following is None or following.kind not in ("prose", "heading") or following.block.text[0].islower():
        return False
    step = following.block.lines[0].baseline - block.lines[-1].baseline
    if following.block.page != block.page or not 0 < step < 4 * block.size:
        return False
    if stands_out:
        return True
    is_phrase = len(name.split()) <= 14 and name[0].isupper() and not re.search(r"[:?]$|\. |,.*,", name)
    return (
        is_phrase
        and block.size > 0.93 * body_size
        and (bool(depth) or abs(block.lines[0].left - following.block.lines[-1].left) < block.size)
    )


def _without_front_matter(parts: list[Part], size: float) -> list[Part]:
    """Leave out authors and addresses. A long paragraph among them is an abstract with no label."""
    front = [part for part in parts if part.block.page < parts[0].block.page + FRONT_PAGES]
    start = next((index for index, part in enumerate(front) if _starts_text(part)), None)
    if start is None:
        start = next((index for index, part in enumerate(front) if _is_long_prose(part)), 0)
        if start and parts[start - 1].kind == "heading" and "," not in parts[start - 1].block.text:
            return parts[start - 1 :]
        return _with_set_off_abstract(parts[start:], size)
    kept = [part for part in front[:start] if part.kind == "caption" or _is_long_prose(part) or part.block.declaration]
    if any(_labels_abstract(part) for part in front):
        kept = [part for part in kept if not _is_long_prose(part)]
    elif abstract := next((part for part in kept if _is_long_prose(part)), None):
        abstract.opens_abstract = True
    return kept + parts[start:]


def _with_set_off_abstract(parts: list[Part], size: float) -> list[Part]:
    """Some journals have no heading before the results, and set the abstract in other type."""
    if parts and _is_long_prose(parts[0]) and (parts[0].block.bold or not same_size(parts[0].block.size, size)):
        parts[0].opens_abstract = True
    return parts


def _labels_abstract(part: Part) -> bool:
    return ABSTRACT.match(part.block.text) or part.block.text.replace(" ", "").lower().rstrip(":.") == "abstract"


def _starts_text(part: Part) -> bool:
    return _labels_abstract(part) or (part.kind == "heading" and is_usual_heading(part.block.text))


def _is_long_prose(part: Part) -> bool:
    words = part.block.text.split()
    return (
        part.kind == "prose"
        and not part.block.declaration
        and len(words) >= _ABSTRACT_WORDS
        and sum(map(str.islower, words)) > 0.6 * len(words)
    )


def _style(block: Block) -> _Style:
    return _Style(round(block.size * 2) / 2, block.bold, block.text.isupper(), block.lines[0].font)


def _main_style(parts: list[Part]) -> _Style:
    """How the headings of the main sections look."""
    headings = [part.block for part in parts if part.kind == "heading" and not _labels_abstract(part)]
    usual = [block for block in headings if is_usual_heading(block.text)]
    styles = Counter(map(_style, usual or headings))
    return max(styles, key=lambda style: (styles[style] > 1, style), default=_Style(0, False, False, ""))


def _add_heading(outline: Outline, block: Block, text: str, main: _Style) -> None:
    depth, style = split_number(text)[0], _style(block)
    is_main = style == main or style[:3] > main[:3]
    if text.replace(" ", "").lower() == "abstract":
        outline.heading("Abstract", 1)
    elif not outline.in_references:
        outline.heading(text, 1 if is_references(text) else depth or (1 if is_main else 3), block.page)
    elif is_main or is_declaration(text) or (_APPENDIX.match(text) and (block.bold or text.isupper())):
        outline.heading(text, 1, block.page)
