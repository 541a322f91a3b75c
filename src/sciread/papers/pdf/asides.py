"""Text that stands outside a paper's flow: in figures, boxes and margins, and the list of references."""

import re
from collections.abc import Iterator
from itertools import combinations, groupby

from sciread.papers import headings
from sciread.papers.declarations import IMPRINT, is_declaration, lower_share
from sciread.papers.headings import ABSTRACT, BOX_TITLE, CAPTION, CITATION, is_references, is_usual_heading
from sciread.papers.outline import Outline
from sciread.papers.pdf.blocks import Block
from sciread.papers.pdf.lines import Body
from sciread.papers.pdf.page import Box, Page, around, same_size

_YEAR = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b|https?:|\bdoi\b")
_MOST_FRAMES = 60


def with_whole_captions(blocks: list[Block], body: Body) -> list[Block]:
    """A long caption may have a title of its own, or be set in two columns."""
    kept, captions = list[Block](), list[Block]()
    for block in blocks:
        if CAPTION.match(block.text):
            captions.append(block)
        elif caption := next((caption for caption in captions[-8:] if _goes_on_with(caption, block, body)), None):
            caption.lines += block.lines
            continue
        kept.append(block)
    return kept


def _goes_on_with(caption: Block, block: Block, body: Body) -> bool:
    is_alike = same_size(block.size, caption.lines[-1].size) and not block.is_set_as(body)
    is_alike &= any(word.font == block.font for line in caption.lines for word in line.words) or not block.is_open
    is_level = block.page == caption.page and abs(block.box.top - caption.box.top) < block.size and len(block.text) > 30
    is_bare = CAPTION.fullmatch(caption.lines[-1].text) and block.is_under(caption, 3)
    return bool(is_bare) or (is_alike and (is_level or block.is_under(caption)))


def take_asides(
    blocks: list[Block], pages: dict[int, Page], first_page: int, body: Body, outline: Outline
) -> tuple[list[Block], list[list[Block]], list[Block]]:
    """The blocks of the flow, of each box, and of the margins. Those of figures and references are left out."""
    rest, boxes, margin = list[Block](), list[list[Block]](), list[Block]()
    for number, group in groupby(blocks, lambda block: block.page):
        taken = dict.fromkeys(_in_figures(own := list(group), pages[number], body))
        outline.leave_out(" ".join(block.text for block in taken), "figure", number)
        for frame in _frames(pages[number], body.width):
            inside = [b for b in own if b not in taken and frame.holds(b.box) and b.box.width < frame.width + 2]
            if inside and _is_box(inside, body, number <= first_page or len(inside) == len(own)):
                boxes.append(inside)
                taken |= dict.fromkeys(inside)
        for block in (block for block in own if block not in taken):
            is_beside = block.box.right < min(body.lefts, default=0) or block.box.left > body.right
            (margin if is_beside and block.size < 0.96 * body.size else rest).append(block)
    references = dict.fromkeys(_in_references(rest))
    for number, group in groupby(references, lambda block: block.page):
        outline.leave_out(" ".join(block.text for block in group), "reference", number)
    return [block for block in rest if block not in references], boxes, margin


def _in_figures(blocks: list[Block], page: Page, body: Body) -> Iterator[Block]:
    """A page's blocks that lie among drawings with no running text between them and a figure's caption."""
    captions = [block for block in blocks if CAPTION.match(block.text)]
    text = [b for b in blocks if b.wordiness > 0.5 and len(b.lines) > 1 and (b.is_set_as(body) or not b.is_open)]
    walls = [block.box for block in text if block.is_set_as(body) and block not in captions]
    for caption in [block for block in captions if not headings.is_table_caption(block.text)][:_MOST_FRAMES]:
        drawn = [box for box in page.graphics if box.height and not any(map(around([box, caption.box]).holds, walls))]
        for area in [around(drawn).grown(2.5 * body.size)] if drawn else []:
            for block in (block for block in blocks if area.holds(block.box) and block not in text + captions):
                is_heading = any(b.is_under(block, 3) and abs(b.lines[-1].left - block.box.left) < 3 for b in text)
                if not (is_heading or is_usual_heading(block.text) or block.is_set_as(body)):
                    yield block


def _in_references(blocks: list[Block]) -> Iterator[Block]:
    """The entries, which have years and one size of type, after their heading or from the first that is numbered."""
    size = 0.0
    for index, block in enumerate(blocks):
        text, following = block.text, blocks[index + 1 : index + 12]
        is_phrase = len(text) < 80 and not re.search(r"\d\d|\.$", text) and text[0].isupper()
        stands_out = block.bold or block.size > 1.08 * size or is_usual_heading(text) or text.isupper()
        if is_references(text) and (dated := [other for other in following[:6] if _YEAR.search(other.text)]):
            size = dated[0].size
            yield block
        elif text[0] in "[123456789" and CITATION.match(ahead := " ".join(other.text for other in [block, *following])):
            size = block.size if len(CITATION.findall(ahead[:3000])) > 2 else size
        elif is_declaration(block.run_in or text) or (is_phrase and stands_out):
            size = 0
        is_prose = len(text) > 250 and lower_share(text) > 0.72 and text[0].isalpha()
        is_other = is_prose or CAPTION.match(text) or (IMPRINT.match(text) and " " in text[:-30])
        near = blocks[max(index - 2, 0) : index + 4]
        if same_size(block.size, size) and not is_other and any(_YEAR.search(other.text) for other in near):
            yield block


def _is_box(inside: list[Block], body: Body, needs_title: bool) -> bool:
    """Whether the blocks in a frame stand apart from the flow. On the first page they are most often the abstract."""
    has_prose = any(b.text.count(" ") > 24 and b.wordiness > 0.7 and b.width > 0.6 * body.width for b in inside)
    is_flow = needs_title or IMPRINT.match(inside[0].text) or any(is_usual_heading(block.text) for block in inside)
    is_other = any(CAPTION.match(block.text) or ABSTRACT.match(block.text) for block in inside)
    return not is_other and bool(BOX_TITLE.match(inside[0].text) or (has_prose and not is_flow))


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
