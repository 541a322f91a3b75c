"""Examples that ask for a table's cell by its row and its column, in other words than the table's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from fast_reader.examples.comparisons import VALUE_WORDINGS, Comparison
from fast_reader.examples.example import Example, Place, Study
from sciread.readers.fast.edges import whole_quote
from sciread.readers.ranking.bm25 import terms, words
from sciread.readers.ranking.pieces import is_row

_NUMERIC = re.compile(r"[<>−–+-]?\s?\d[\d\s.,()\[\]%±/;:−–+*†‡^a-d-]*")
_COUNT = re.compile(r"\d+(?:/\d+)? ?(?:\([\d. ]+%?\))?")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\]]*\]|\^\w+|\b(?:n ?= ?\d+|mean|median|SD|SEM?|no\.|n)(?!\w)|[±%*†‡]", re.I)
_BEFORE = re.compile(r"baseline|\bpre|before|\b(?:week|day|month) 0|\bT0\b", re.I)
_NOT_AN_ARM = re.compile(r"\bp\b|value|differen|\bCI\b|ratio|\bOR\b|total|\ball\b|overall|effect", re.I)
_ROLES = (
    re.compile(r"interven|treat|experiment|study|test|active", re.I),
    re.compile(r"control|placebo|usual|sham", re.I),
)
_COUNT_WORDINGS = (
    "How many had {o} with {a}?",
    "How many participants in the {a} group had {o}?",
    "What was the number with {o} among those given {a}?",
    "How many cases of {o} were there for {a}?",
    "How often did {o} occur with {a}?",
    "What proportion of {a} had {o}?",
)
_ANY_WORDINGS = ("What is the {a} for {o}?", "What was the {a} of {o}?", "What {a} is reported for {o}?", "{o}: {a}?")


@dataclass(frozen=True)
class Cell:
    place: Place
    row: str
    column: str


def table_examples(study: Study, comparisons: list[Comparison], random: Random, most: int) -> Iterator[Example]:
    cells = list(_cells(study))
    for comparison in comparisons:
        yield from _on_arms(study, cells, comparison, random)
    named = {name for one in comparisons for name in (one.treatment, one.comparator)}
    for cell in random.sample(cells, min(most, len(cells))):
        row, column = _plain(cell.row), _plain(cell.column)
        if len(row) < 3 or len(column) < 1 or len(row) + len(column) > 140:
            continue
        same = [other.place for other in cells if (_plain(other.row), _plain(other.column)) == (row, column)]
        if _NOT_AN_ARM.search(column):
            if random.random() < 0.4:
                yield _example(study, random.choice(_ANY_WORDINGS), _loosely(row, random), column, same)
            continue
        arm, _, time = column.partition(", ")
        arm = next((name for name in sorted(named) if _names(arm, name) and random.random() < 0.5), arm)
        outcome = _loosely(row, random) + (f" {random.choice(['at', 'for', 'in'])} {time}" if time else "")
        yield _example(study, _wording(study, cell, random), outcome, arm, same)


def _on_arms(study: Study, cells: list[Cell], comparison: Comparison, random: Random) -> Iterator[Example]:
    """Ask in a labeller's words for the outcome in each arm. With no time named, the baseline is not meant."""
    wanted = set(terms(comparison.outcome))
    overlap = {
        row: len(wanted & set(terms(_plain(row)))) / len(wanted | set(terms(_plain(row))) or {""})
        for row in {cell.row for cell in cells}
    }
    if not overlap or (best := max(overlap.values())) < 0.4:
        return
    own = [cell for cell in cells if overlap[cell.row] >= 0.9 * best and not _NOT_AN_ARM.search(_plain(cell.column))]
    own = [cell for cell in own if not _BEFORE.search(f"{cell.row} {cell.column} {_caption(study, cell)[:40]}")]
    names = (comparison.treatment, comparison.comparator)
    for side, name in enumerate(names):
        arms = [cell for cell in own if _names(cell.column, name, names[1 - side])]
        if arms := arms or [
            cell for cell in own if _ROLES[side].search(cell.column) and not _ROLES[1 - side].search(cell.column)
        ]:
            yield _example(
                study, _wording(study, arms[0], random), comparison.outcome, name, [cell.place for cell in arms[-4:]]
            )


def _cells(study: Study) -> Iterator[Cell]:
    for number, passage in enumerate(study.document.passages):
        spans = study.document.sentences[number]
        if is_row(passage) and spans and ": " not in (row := passage.text[: spans[0][1]]):
            for span in spans[1:]:
                start, end = whole_quote(study.document, number, *span)
                is_size = re.search(r"\b[Nn]: $", passage.text[span[0] : start])
                if start > span[0] and not is_size and _NUMERIC.fullmatch(passage.text[start:end]):
                    yield Cell((number, start, end), row, passage.text[span[0] : start - 2])


def _example(study: Study, wording: str, outcome: str, arm: str, places: list[Place]) -> Example:
    evidence = [study.sentence_of(place) for place in places]
    # The text may repeat the table's value, and is then as good an answer.
    first = re.match(r"[^\s(±]*", study.text(places[0]))
    prose = [place for place, _ in study.sentences]
    repeated = study.find(first[0], prose) if first and len(first[0]) > 3 else []
    answers = [study.text(place) for place in places]
    return Example("tables", wording.format(o=outcome, a=arm), answers, [places], evidence, hidden=repeated)


def _wording(study: Study, cell: Cell, random: Random) -> str:
    text = study.text(cell.place)
    is_count = _COUNT.fullmatch(text) and (re.search(r"[%/]", text + cell.row + cell.column) or "(" not in text)
    return random.choice(_COUNT_WORDINGS if is_count and random.random() < 0.8 else VALUE_WORDINGS)


def _caption(study: Study, cell: Cell) -> str:
    table = study.document.passages[cell.place[0]].table
    return table.caption if table else ""


def _names(column: str, arm: str, rival: str = "") -> bool:
    """Whether a column's heading stands for the arm and not for its rival, by a word or by its initials."""

    def shared(name: str) -> int:
        initials = "".join(word[0] for word in words(name))
        abbreviated = any(word.lower() in initials for word in re.findall(r"\b[A-Z]{2,5}\b", column))
        return len(set(terms(_plain(column))) & set(terms(name)) - {"group", "arm"}) + abbreviated

    return shared(arm) > shared(rival)


def _plain(heading: str) -> str:
    parts = (" ".join(part.split()).strip(" ,:;-/") for part in _ASIDE.sub(" ", heading).split(","))
    return ", ".join(filter(None, parts))


def _loosely(row: str, random: Random) -> str:
    """Return a row's heading as a person might say it."""
    parts = row.split(", ")
    text = " ".join(parts[::-1] if random.random() < 0.3 else parts)
    return text[0].lower() + text[1:] if text[1:2].islower() and random.random() < 0.8 else text
