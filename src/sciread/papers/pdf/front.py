"""A PDF's first pages: the title, where the abstract starts, and the small print around them."""

import re
from itertools import takewhile

from sciread.papers.declarations import IMPRINT, is_affiliation, is_declaration, lower_share
from sciread.papers.headings import ABSTRACT, ABSTRACT_PART, CAPTION, is_abstract, is_usual_heading, split_number
from sciread.papers.pdf.blocks import Block
from sciread.papers.pdf.lines import Body, Line
from sciread.papers.pdf.page import same_size

_FRONT_PAGES = 4  # with a repository's or a publisher's cover
_ABSTRACT_WORDS = 40


def find_title(blocks: list[Block], body: Body, running_heads: set[Line]) -> list[Block]:
    """The largest words on the first page or, if that is only a cover, on a later one."""
    text = " ".join(block.text for block in blocks[:400]).lower()

    def is_echoed(title: list[Block]) -> bool:
        """A paper uses most words of its title again."""
        stems = [word[:5].lower() for block in title for word in re.findall(r"[^\W\d]{4,}", block.text)]
        return len(stems) > 2 and sum(text.count(stem) > 1 for stem in stems) > 0.6 * len(stems)

    title: list[Block] = []
    for page in sorted({block.page for block in blocks})[:_FRONT_PAGES]:
        own = [block for block in blocks if block.page == page]
        found = _largest(own, body, {line.text for line in running_heads})
        above = own[: own.index(found[0])] if found else []
        is_first = not any(_starts_text(block) or (_is_long_prose(block) and block.is_set_as(body)) for block in above)
        if page == blocks[0].page or (found and is_first and found[0].size > 1.2 * body.size and is_echoed(found)):
            title = found
        lines = sum(len(block.lines) for block in own if block.is_set_as(body) and _is_long_prose(block))
        if lines > 8 or any(map(_starts_text, own)):
            break
    return title


def _largest(blocks: list[Block], body: Body, running_heads: set[str]) -> list[Block]:
    def may_be_title(block: Block) -> bool:
        # The journal's name comes back in the running head, before the volume and the year.
        cited = re.compile(rf"{re.escape(block.text)}[^a-z]{{0,15}}\b(19|20)\d\d\b", re.I)
        return not (_starts_text(block) or (len(block.text) < 80 and any(map(cited.search, running_heads))))

    large = [block for block in blocks if block.size > 0.95 * body.size and len(block.text) < 400]
    candidates = [block for block in large if block.wordiness > 0.5 and may_be_title(block)]
    # One or two large words are more often the journal's name.
    best = max(candidates, key=lambda block: block.size * (1 if block.text.count(" ") > 1 else 0.6), default=None)
    if best is None or not (best.size > 1.1 * body.size or (best.bold and best in blocks[:3])):
        return []
    title = [best]
    for block in large[large.index(best) + 1 :]:
        if not (same_size(block.size, best.size) and block.bold == best.bold and block.is_under(title[-1], 1.8)):
            break
        title.append(block)
    return title


def split_front(blocks: list[Block], first_page: int, body: Body) -> tuple[list[Block], list[Block], list[Block]]:
    """The front matter and small print, the abstract, and the rest.

    Where the abstract is set like the running text, only its start is given, and its headings show where it ends.
    """
    front = [block for block in blocks if first_page <= block.page < first_page + _FRONT_PAGES - 1]
    label = next(filter(labels_abstract, front), None)
    opening = label or next((b for b in front if _starts_text(b) or _is_part(b) or _is_long_prose(b)), None)
    start = blocks.index(opening or front[0]) if front else 0
    notes, flow = blocks[:start], blocks[start:]
    abstract = _abstract([block for block in flow if block in front], bool(label), body) if opening else []
    for block in abstract:
        is_phrase = len(block.text) < 60 and not (block.run_in or re.search(r"^[a-z]|\d|: .", block.text))
        block.kind = "heading" if is_phrase and (block.bold or block.is_open or labels_abstract(block)) else "prose"
    kept: list[Block] = []
    for block in reversed(flow):
        is_small = block.size < 0.94 * body.size and block.page == flow[0].page
        is_heading = kept and len(block.lines) == 1 and block.bold and kept[-1].is_under(block, 2.5)
        is_named = CAPTION.match(block.text) or is_usual_heading(block.text)
        if block not in abstract:
            (notes if opening and is_small and not (is_heading or is_named) else kept).append(block)
    return sorted(notes, key=blocks.index), abstract, kept[::-1]


def _abstract(blocks: list[Block], is_labelled: bool, body: Body) -> list[Block]:
    opening = blocks[0]
    blocks = [block for block in blocks[1:] if not _is_about_authors(block)]
    below = (b for b in [opening, *blocks] if b.page > opening.page or b.box.shared_width(opening.box) > 0)
    text = next((block for block in below if len(block.text) > 30), None)
    if text is None or text.is_set_as(body):
        is_followed = _is_long_prose(opening) and any(is_usual_heading(block.text) for block in blocks)
        return [opening] if is_labelled or is_followed or (opening.run_in and _is_part(opening)) else []
    if not is_labelled and _starts_text(opening) and not any(map(_is_part, blocks[1:4])):
        return []
    abstract = [opening]
    for block in takewhile(lambda block: not (block.is_set_as(body) and _is_long_prose(block)), blocks):
        if block.is_set_as(text) or (_is_part(block) and block.run_in and same_size(block.size, text.size)):
            labels = (above for above in blocks if len(above.lines) == 1 and block.is_under(above, 3))
            abstract += [*(above for above in labels if above not in abstract), block]
    return abstract


def _is_about_authors(block: Block) -> bool:
    return bool(
        IMPRINT.match(block.text) or block.text[0] in "^*∗†" or (is_affiliation(block.text) and not block.run_in)
    )


def labels_abstract(block: Block) -> bool:
    """Whether this is the abstract's heading, or opens with it."""
    return bool(ABSTRACT.match(block.text)) or is_abstract(block.text) or block.text in ("Summary", "SUMMARY")


def _is_part(block: Block) -> bool:
    return bool(ABSTRACT_PART.fullmatch((block.run_in or block.text).rstrip(":. ")))


def _starts_text(block: Block) -> bool:
    is_first = block.bold and block.text[0] == "1" and split_number(block.text)[0] == 1 and len(block.text) < 60
    return labels_abstract(block) or is_usual_heading(block.text) or is_first


def _is_long_prose(block: Block) -> bool:
    is_long = block.text.count(" ") >= _ABSTRACT_WORDS and lower_share(block.text) > 0.6
    return is_long and not (is_declaration(block.run_in) or IMPRINT.search(block.text) or CAPTION.match(block.text))
