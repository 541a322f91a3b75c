"""All the results that a paper prints, and the names that it gives its arms."""

import re
from collections import Counter
from dataclasses import dataclass

from sciread.readers.outcomes.legends import Legends, name_numbers, said_in
from sciread.readers.outcomes.printed import STATED_SIZE, Result, parts_of, printed_in, value_at
from sciread.readers.outcomes.tables import results_in
from sciread.readers.outcomes.wording import Wording, terms
from sciread.readers.ranking.pieces import sentence_spans
from sciread.records import Paper, Passage

_CONVENTION = re.compile(
    r"(?i)(?:data|values|results|variables|measures|parameters)\b[^.]{0,80}\b(?:are|were|as)\b[^.]{0,60}?"
    r"\b(means?\b(?:[^.]|\.(?! )){0,90})"
)
_OTHERS_WORK = re.compile(r"(?i)introduction|background|discussion|related work")
_GROUP = re.compile(r"\b[Gg]roup[ -](?:[A-Z\d][A-Z\d]{0,3})\b|\b[\w+/-]{1,30} (?:group|arm)\b")
_NO_NAME = re.compile(
    r"(?i)(?:each|both|either|one|two|the|this|that|per|same|other|any|a|between|within|by|in|of|and|or|for|to|age|"
    r"neither|their|which|latter|former|second|first|third|whole|entire) "
)
_TEST = re.compile(r"(?:\b[PpFtr]|CI|[OHR]R)[ =<>≤:,]*$")
_MOST_IN_A_SENTENCE = 12


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence of the paper's text, with the results in it."""

    passage: Passage
    start: int
    end: int
    results: list[Result]

    @property
    def text(self) -> str:
        return self.passage.text[self.start : self.end]


class Trial:
    """A paper, read for its results. `tables` has the results of each table, and `names` what arms are called."""

    def __init__(self, paper: Paper) -> None:
        passages = list(paper.passages())
        self.prose = [one for one in passages if one.row is None and not one.is_peripheral]
        texts = [one.text for one in passages]
        self.wording = Wording(texts, [one.text for one in self.prose if one.table or one.is_caption])
        own = [one for one in self.prose if not one.table and not _OTHERS_WORK.match(one.section)]
        methods = " ".join(said for one in own if not one.is_caption for said in _CONVENTION.findall(one.text))
        self.tables = [list(results_in(table, methods)) for table in paper.tables]
        self.sentences = [_sentence(one, *span, methods) for one in own for span in sentence_spans(one.text)]
        named = Counter(name for one in self.prose for name in _GROUP.findall(one.text) if not _NO_NAME.match(name))
        self.names = [name for name, count in named.most_common(12) if count > 1 and terms(name)]
        headings = (label for results in self.tables for one in results[:6] for label in one.labels[-1:])
        shorts = re.findall(r"\b[A-Z]{2,}", paper.abstract)
        self.naming = terms(" ".join([paper.title, *self.names, *headings, *shorts]))


def _sentence(passage: Passage, start: int, end: int, methods: str) -> Sentence:
    results, text = [], passage.text
    is_averaged = said_in([text[start:end]], "mean", "median")
    printed = [one for one in printed_in(text, start, end) if _is_result(one, bool(is_averaged))][:_MOST_IN_A_SENTENCE]
    for found, limit in zip(printed, [*(one.start() for one in printed[1:]), end], strict=False):
        result = Result(passage, found.span(), parts_of(passage, found))
        if stated := STATED_SIZE.search(text, found.end(), min(limit, found.end() + 45)):
            result.numbers.setdefault("n", value_at(passage, stated, "n"))
        name_numbers(result, found, Legends([text[start : found.start()], text[start:end]], [], methods))
        if "percent" in result.numbers and not is_averaged:
            result.numbers = {name: one for name, one in result.numbers.items() if name not in ("mean", "median", "sd")}
        results.append(result)
    return Sentence(passage, start, end, results)


def _is_result(found: re.Match[str], is_averaged: bool) -> bool:
    """Whether this may be an arm's value, and not a test's, an interval's level or some other lone number."""
    is_tested = _TEST.search(found.string[max(found.start() - 8, 0) : found.start()])
    is_lone = found.lastgroup == "first" and not (is_averaged and "." in found[0])
    return not (is_tested or is_lone or found.string.startswith((" CI", "CI", " conf"), found.end()))
