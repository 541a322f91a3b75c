"""A whole move corpus, with an id for each abstract that survives a spreadsheet."""

import re
from collections import Counter
from collections.abc import Iterator

from sciread.corpora.rcmr.move_corpus import MoveCorpus, load_moves, move_splits
from sciread.runtime.inputs import StrPath

# A sentence: its abstract's id, and its position from 1.
Key = tuple[str, int]


def plain_id(text: str) -> str:
    """Return an id without its leading zeros, which spreadsheets drop."""
    return re.sub(r"^0+(?=[0-9]+$)", "", text.strip())


def sheet_ids(ids: list[str], seen: Counter[str]) -> list[str]:
    """Return the ids, adding "#2" and so on to those already `seen`, since some corpora number each split from 0."""
    found = []
    for name in map(plain_id, ids):
        seen[name] += 1
        found.append(name if seen[name] == 1 else f"{name}#{seen[name]}")
    return found


def read_corpus(source: StrPath, config: str | None = None) -> Iterator[tuple[str, MoveCorpus, list[str]]]:
    """Yield each split's name, its abstracts, and their ids on a sheet. One split is in memory at a time."""
    seen: Counter[str] = Counter()
    for split in move_splits(source, config):
        corpus = load_moves(source, split, config)
        yield split, corpus, sheet_ids([abstract.id for abstract in corpus.abstracts], seen)


def same_sentence(first: str, second: str) -> bool:
    """Equal but for what spreadsheets change: spaces, letter case, quotation marks, dashes, a number's form."""
    return first == second or re.sub(r"[\W\d_]+", "", first).casefold() == re.sub(r"[\W\d_]+", "", second).casefold()
