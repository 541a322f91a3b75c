"""Text that stands outside a paper's flow: in figures, boxes and margins, and the list of references."""

import re
from collections.abc import Iterator
from itertools import combinations

from sciread.papers.declarations import IMPRINT, is_declaration, lower_share
from sciread.papers.headings import ABSTRACT, APPENDIX, BOX_TITLE, CAPTION, CITATION, is_references, is_usual_heading
from sciread.papers.pdf.blocks import ENDS_SENTENCE, Block
from sciread.papers.pdf.lines import Body
from sciread.papers.pdf.page import Box, Page, around, same_size

_YEAR = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b|https?:|\bdoi\b")
_MOST_FRAMES = 60


def with_whole_captions(blocks: list[Block], body: Body) -> Iterator[Block]:
    """A page's blocks. A long caption may have a title of its own, or be set in two columns."""
    parts = {block: [block] for block in blocks if CAPTION.match(block.text)}
    for caption, own in parts.items():
        for block in (block for block in blocks[blocks.index(caption) :] if block not in parts):
            is_alike = same_size(block.size, own[-1].size) and not block.is_set_as(body) and block.wordiness > 0.3
            is_level = abs(block.box.top - caption.box.top) < block.size and len(block.text) > 30
            is_bare = len(own) == 1 and CAPTION.fullmatch(caption.text) and block.is_under(caption, 3)
            if is_bare or (is_alike and (is_level or block.is_under(own[-1]))):
                own.append(block)
                blocks = [other for other in blocks if other is not block]
    return (Block([line for part in parts[b] for line in part.lines]) if b in parts else b for b in blocks)


def in_figures(blocks: list[Block], page: Page, body: Body) -> Iterator[Block]:
    """A page's blocks that lie among drawings with no running text between them and a figure's caption."""
    text = [
        b
        for b in blocks
        if b.wordiness > 0.5 and len(b.lines) > 1 and (b.is_set_as(body) or ENDS_SENTENCE.search(b.text))
    ]
    walls = [block.box for block in text if block.is_set_as(body)]
    for caption in [block for block in blocks if CAPTION.match(block.text)][:_MOST_FRAMES]:
        others = [wall for wall in walls if wall != caption.box]
        drawn = [box for box in page.graphics if box.height and not any(map(around([box, caption.box]).holds, others))]
        for block in blocks if drawn else ():
            is_heading = any(
                other.is_under(block, 3) and abs(other.lines[-1].left - block.box.left) < 3 for other in text
            )
            is_text = (
                block in text or CAPTION.match(block.text) or is_usual_heading(block.text) or block.is_set_as(body)
            )
            if around(drawn).grown(2.5 * body.size).holds(block.box) and not (is_text or is_heading):
                yield block


def in_margin(block: Block, body: Body) -> bool:
    """Whether this is small type beside all the columns of running text."""
    is_beside = block.box.right < min(body.lefts, default=0) or block.box.left > body.right
    return is_beside and block.size < 0.96 * body.size and not CAPTION.match(block.text)


def in_references(blocks: list[Block]) -> Iterator[Block]:
    """The entries, which have years and one size of type, after their heading or from the first that is numbered."""
    size = 0.0
    for index, block in enumerate(blocks):
        text, following = block.text, blocks[index + 1 : index + 12]
        is_phrase = len(text) < 80 and not re.search(r"\d\d|\.$", text) and text[0].isupper()
        if is_references(text) and (dated := [other for other in following[:6] if _YEAR.search(other.text)]):
            size = dated[0].size
            yield block
            continue
        if text[0] in "[123456789" and CITATION.match(ahead := " ".join(other.text for other in [block, *following])):
            size = block.size if len(CITATION.findall(ahead[:3000])) > 2 else size
        elif is_declaration(block.run_in or text) or (
            is_phrase
            and (
                block.bold
                or block.size > 1.08 * size
                or is_usual_heading(text)
                or (APPENDIX.match(text) and text.isupper())
            )
        ):
            size = 0
        is_dated = any(_YEAR.search(other.text) for other in blocks[max(index - 2, 0) : index + 4])
        is_other = (
            (len(text) > 250 and lower_share(text) > 0.72 and text[0].isalpha())
            or CAPTION.match(text)
            or (IMPRINT.match(text) and " " in text[:-30])
        )
        if same_size(block.size, size) and is_dated and not is_other:
            yield block


def boxes(blocks: list[Block], page: Page, body: Body, is_first: bool) -> Iterator[list[Block]]:
    """Paragraphs on a shaded ground or in a frame. On the first page that is most often the abstract."""
    for frame in _frames(page, body.width):
        inside = [block for block in blocks if frame.holds(block.box) and block.box.width < frame.width + 2]
        if not inside or any(CAPTION.match(block.text) or ABSTRACT.match(block.text) for block in inside):
            continue
        has_prose = any(b.text.count(" ") > 24 and b.wordiness > 0.7 and b.width > 0.6 * body.width for b in inside)
        is_body = any(is_usual_heading(block.text) for block in inside) or len(inside) == len(blocks)
        if BOX_TITLE.match(inside[0].text) or (
            has_prose and not (is_first or is_body or IMPRINT.match(inside[0].text))
        ):
            blocks = [block for block in blocks if block not in inside]
            yield inside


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
