"""From a flat run of paragraphs and tables, as text, Markdown, Word and HTML give them, to a paper's parts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sciread.papers.declarations import IMPRINT, is_affiliation, is_declaration, lower_share
from sciread.papers.headings import ABSTRACT, CAPTION, is_abstract, is_table_caption, is_usual_heading
from sciread.papers.outline import Outline
from sciread.records import Paper, Table

TABLE_NOTES = "Table notes"
_MOST_FRONT_BLOCKS = 80
_PANDOC_CAPTION = re.compile(r"(?:Table)?: +")
_NOTE = re.compile(
    r"[*∗†‡§¶#]|\^\w|[ᵃᵇᶜᵈᵉ¹²³]|[a-h]\)? [A-Z]|(?i:notes?|abbreviations?|sources?|legend|key) ?[:.]"
    r"|(?:All )?(?:Values|Data|Results) (?:are|represent)\b|[A-Z][\w-]{0,6}[A-Z]s?(?:[,:]| =) [^;]{3,60};"
)


class Block(NamedTuple):
    """A paragraph, or a heading if it has a `level`. It may have a `run_in` heading, or an `aside` one."""

    text: str
    level: int = 0
    is_caption: bool = False
    run_in: str = ""
    aside: str = ""


def make_paper(outline: Outline, given: Sequence[Block | Table], no_cells: str) -> Paper:
    """Add the blocks that follow the title. `no_cells` says why a table's caption may have no table."""
    blocks = list(_attach_captions(given))
    front = _front_end(blocks[:_MOST_FRONT_BLOCKS])
    for number, block in enumerate(blocks):
        if isinstance(block, Table):
            outline.table(block, no_cells)
        elif block.aside:
            outline.aside(block.aside, block.text)
        elif block.is_caption or CAPTION.match(block.text):
            outline.caption(block.text)
        elif number < front and not _is_named(blocks[number - 1] if number else None) and not _is_named(block):
            outline.note(block.text)
        elif block.level:
            outline.heading(block.text, block.level)
        elif IMPRINT.match(block.text) and not outline.in_references:
            outline.note(block.text)
        else:
            outline.paragraph(block.text, block.run_in)
    return outline.finish()


def _is_named(block: Block | Table | None) -> bool:
    return isinstance(block, Block) and is_declaration(block.text)


def _front_end(blocks: Sequence[Block | Table]) -> int:
    """How many blocks come before the abstract or, in a paper with none, are authors and addresses."""
    texts = [block.text if isinstance(block, Block) else "" for block in blocks]
    is_text = [is_usual_heading(text) or (len(text) > 300 and lower_share(text) > 0.6) for text in texts]
    start = next((number for number, text in enumerate(texts) if is_abstract(text) or ABSTRACT.match(text)), None)
    end = next((number for number, found in enumerate(is_text) if found), 0)
    if start is not None and sum(is_text[:start]) < 3 and not any(map(is_usual_heading, texts[:start])):
        return start
    return max((number + 1 for number in range(end) if is_affiliation(texts[number])), default=0)


def _attach_captions(blocks: Sequence[Block | Table]) -> Iterator[Block | Table]:
    """The blocks, less those that went into a table. A table's caption that has no table becomes one without rows."""
    texts = {number: block.text for number, block in enumerate(blocks) if isinstance(block, Block)}
    tables = {number: block for number, block in enumerate(blocks) if isinstance(block, Table)}
    captions = {number for number, text in texts.items() if is_table_caption(text) or _PANDOC_CAPTION.match(text)}
    below = sum(number + 1 in captions for number in tables) > sum(number - 1 in captions for number in tables)
    for step in (1, -1) if below else (-1, 1):  # the paper's habit settles a caption that stands between two tables
        for number, table in tables.items():
            if not table.caption and number + step in captions and number + step in texts:
                text = texts.pop(number + step)
                table.caption = text[found.end() :] if (found := _PANDOC_CAPTION.match(text)) else text
    for number, table in tables.items():
        label = texts.get(number - 2, "")
        if not table.caption and number - 2 in captions and number - 1 in texts and CAPTION.fullmatch(label):
            table.caption = f"{texts.pop(number - 2).rstrip('.:')}: {texts.pop(number - 1)}"  # a label, then a title
        if not table.caption and number - 1 in tables:  # a further part of the same table
            table.caption = tables[number - 1].caption
        for after in range(number + 1, len(blocks)):
            block = blocks[after]
            if isinstance(block, Table) or (
                after in texts and block.aside != TABLE_NOTES and not _NOTE.match(block.text)
            ):
                break
            if after in texts:
                table.notes.append(texts.pop(after))
    for number, block in enumerate(blocks):
        if number in tables or number in texts:
            yield Table(texts[number]) if is_table_caption(texts.get(number, "")) else block
