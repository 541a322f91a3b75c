"""Giving tables their captions and footnotes, in formats where these are only the paragraphs around them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sciread.papers.outline import CAPTION, is_table_caption
from sciread.records import Table

_PANDOC_CAPTION = re.compile(r"(?:Table)?: +")
_NOTE = re.compile(
    r"[*∗†‡§¶#]|\^\w|[ᵃᵇᶜᵈᵉ¹²³]|[a-h]\)? [A-Z]|(?i:notes?|abbreviations?|sources?|legend|key) ?[:.]"
    r"|(?:All )?(?:Values|Data|Results) (?:are|represent)\b|[A-Z][\w-]{0,6}[A-Z]s?(?:[,:]| =) [^;]{3,60};"
)


class Block(NamedTuple):
    """A paragraph, or a heading if it has a `level`."""

    text: str
    level: int = 0
    is_caption: bool = False
    is_footnote: bool = False


def attach_captions(blocks: Sequence[Block | Table]) -> Iterator[Block | Table]:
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
            if isinstance(block, Table) or (after in texts and (block.level or not _NOTE.match(block.text))):
                break
            if after in texts:
                table.notes.append(texts.pop(after))
    for number, block in enumerate(blocks):
        if number in tables or number in texts:
            yield Table(texts[number]) if is_table_caption(texts.get(number, "")) else block
