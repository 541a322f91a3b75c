"""Text that stands outside a paper's flow: boxes, footnotes, and declarations in the first pages' margins."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from sciread.papers.declarations import is_declaration
from sciread.papers.headings import ABSTRACT, CAPTION, is_references, is_usual_heading
from sciread.papers.pdf.blocks import ENDS_SENTENCE, FOOTNOTE_MARK, IMPRINT, Block
from sciread.papers.pdf.lines import Line
from sciread.papers.pdf.page import Box, Page, same_size

FRONT_PAGES = 2

_BOX_TITLE = re.compile(
    r"(?i)(box|panel|textbox)\b|key (points|messages|findings|questions)|research in context|highlights|significance"
    r"|nomenclature|abbreviations"
    r"|what (is|was|this|does|are|we)\b|strengths and limitations|(article|author|lay|plain language) summary"
)
# Statements that the first page has in its small print, with no heading.
_STATEMENTS = {
    "Funding": re.compile(
        r"(?i)\b(work|research|study|project|paper)\b.{0,30}\b(supported|funded|financed)\b.{0,20}by\b"
    ),
    "Competing interests": re.compile(
        r"(?i)\b(declares?|reports?|have|has)\b.{0,20}\b(conflicts? of|competing) (\w+ )?interest"
    ),
}
_LICENCE = re.compile(r"(?i)creative ?commons|open.access article|all rights reserved|©|permission to make")
_MOST_FRAMES = 60


@dataclass
class Aside:
    """A paragraph that goes under `heading`. If it opens with that heading, `is_run_in` is true."""

    heading: str
    lines: list[Line]
    is_run_in: bool = False


def take_asides(blocks: list[Block], pages: list[Page], size: float, width: float) -> tuple[list[Block], list[Aside]]:
    """The blocks of the flow, and the asides. `size` and `width` are those of the running text."""
    on_page: defaultdict[int, list[Block]] = defaultdict(list)
    for block in blocks:
        on_page[block.page].append(block)
    first = min(on_page, default=0)
    references = next((block.page for block in blocks if is_references(block.text) and block.page > first), None)
    asides = list(_side_declarations([block for block in blocks if block.page < first + FRONT_PAGES], size))
    taken = {line for aside in asides for line in aside.lines}
    for page in pages:
        for find in (_boxes, _footnotes) if references is None or page.number <= references else ():
            free = [block for block in on_page[page.number] if block.lines[0] not in taken]
            for aside in find(free, page, size, width, page.number == first):
                asides.append(aside)
                taken.update(aside.lines)
    return [block for block in blocks if block.lines[0] not in taken], [aside for aside in asides if aside.heading]


def _side_declarations(front: list[Block], size: float) -> Iterator[Aside]:
    """Declarations in small type, other than those that close a structured abstract."""
    for index, block in enumerate(front):
        below = front[index + 1 : index + 2]
        if block.declaration:
            aside, text = Aside(block.declaration, list(block.lines), is_run_in=True), block
        elif is_declaration(block.text) and below and _is_under(block, below[0]):
            aside, text = Aside(block.text, list(below[0].lines)), below[0]
        else:
            continue
        if text.size > 0.96 * size or _closes_abstract(front[:index], text):
            continue
        if text is not block:
            yield Aside("", block.lines)
        for other in front[front.index(text) + 1 :]:
            is_next = _is_under(text, other) or (other.page > text.page and _is_cut_off(text, other))
            if same_size(other.size, text.size) and is_next:
                if (
                    other.declaration
                    or other.lines[0].words[0].bold
                    or IMPRINT.match(other.text)
                    or is_declaration(other.text)
                ):
                    break
                aside.lines += other.lines
                text = other
        yield aside


def _is_cut_off(block: Block, rest: Block) -> bool:
    return not ENDS_SENTENCE.search(block.text) and abs(rest.box.left - block.box.left) < block.size


def _is_under(above: Block, block: Block) -> bool:
    step = block.lines[0].baseline - above.lines[-1].baseline
    return (
        block.page == above.page
        and 0 < step < 1.9 * above.size
        and abs(block.box.left - above.box.left) < 2 * block.size
    )


def _closes_abstract(before: list[Block], block: Block) -> bool:
    labelled = [
        index for index, other in enumerate(before) if ABSTRACT.match(other.text) or other.text.lower() == "abstract"
    ]
    since = before[labelled[-1] + 1 :] if labelled else []
    return (
        bool(since)
        and all(same_size(other.size, block.size) for other in since)
        and abs(since[-1].box.left - block.box.left) < block.size
    )


def _boxes(blocks: list[Block], page: Page, size: float, width: float, is_first: bool) -> Iterator[Aside]:
    """Paragraphs on a shaded ground or in a frame. On the first page that is most often the abstract."""
    for frame in _frames(page, width):
        inside = [block for block in blocks if frame.holds(block.box) and block.box.width < frame.width + 2]
        if not inside or any(CAPTION.match(block.text) or ABSTRACT.match(block.text) for block in inside):
            continue
        title = inside[0] if len(inside[0].lines) < 3 and not inside[0].text.endswith(".") else None
        is_named = title and _BOX_TITLE.match(title.text)
        has_prose = any(
            len(block.text.split()) > 25 and block.wordiness > 0.7 and block.width > 0.6 * width for block in inside
        )
        is_body = any(is_usual_heading(block.text) for block in inside) or len(inside) == len(blocks)
        if is_named or (has_prose and not (is_first or is_body)):
            blocks = [block for block in blocks if block not in inside]
            if title:
                yield Aside("", title.lines)
            paragraphs: list[list[Line]] = []
            for block in inside[bool(title) :]:
                if paragraphs and block.text[0].islower():
                    paragraphs[-1] += block.lines
                else:
                    paragraphs.append(list(block.lines))
            yield from (Aside(title.text if title else "Box", lines) for lines in paragraphs)


def _frames(page: Page, width: float) -> list[Box]:
    """Shaded rectangles, and those that two upright rules enclose, from the largest down."""
    frames: list[Box] = []
    wide = [box for box, _ in page.shades if box.width > 0.6 * width][: 10 * _MOST_FRAMES]
    for box in sorted(wide, key=lambda box: (round(box.left), box.top)):  # a title often has a shade of its own
        last = frames[-1] if frames else None
        if last and abs(last.left - box.left) < 2 and abs(last.right - box.right) < 2 and box.top < last.bottom + 2:
            frames[-1] = last._replace(bottom=max(last.bottom, box.bottom))
        else:
            frames.append(box)
    walls = sorted(rule for rule in page.rules if rule.height > 30)[:_MOST_FRAMES]
    frames += [
        left._replace(right=right.left)
        for left, right in combinations(walls, 2)
        if abs(left.top - right.top) + abs(left.bottom - right.bottom) < 3 and right.left - left.left > 0.6 * width
    ]
    frames = [frame for frame in frames if 30 < frame.height < 0.9 * page.height]
    return sorted(frames, key=lambda frame: -frame.width * frame.height)[:_MOST_FRAMES]


def _footnotes(blocks: list[Block], page: Page, size: float, width: float, is_first: bool) -> Iterator[Aside]:
    """Small type with a mark, at the foot of a column. The first page has addresses and the licence there too."""
    body = [block for block in blocks if block.size > 0.96 * size and len(block.text) > 40]
    references = [block for block in blocks if is_references(block.text)]
    for block in blocks:
        if (
            block.size > (1.01 if is_first and block.text[0] == "^" else 0.94) * size
            or block.box.bottom < 0.6 * page.height
            or not body
        ):
            continue
        declared = next(
            (name for name, wording in _STATEMENTS.items() if is_first and wording.search(block.text)), None
        )
        if not (FOOTNOTE_MARK.match(block.text) or declared) or block.declaration:
            continue
        if any(blocks.index(heading) < blocks.index(block) for heading in references):
            continue
        if any(other.box.shared_width(block.box) > 0 and other.box.top > block.box.top for other in body):
            continue
        words = block.text.split()
        is_sentence = len(words) > 5 and sum(map(str.islower, words)) > 0.5 * len(words)
        is_imprint = _LICENCE.search(block.text) or "@" in block.text or IMPRINT.match(block.text.lstrip("^*∗†‡ "))
        if is_first:
            yield Aside(declared or ("Footnotes" if is_sentence and not is_imprint else ""), block.lines)
        elif (block.wordiness > 0.4 or "http" in block.text) and not block.is_address:
            yield Aside("Footnotes", block.lines)
