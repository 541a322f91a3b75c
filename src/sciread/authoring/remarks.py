"""Reviews and replies as sentences, with the cues of their layout. Each sentence is a span of the original text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sciread.text.sentences import split_sentences

_NUMBER = r"\d{1,2}(?:\.\d)?[a-z]?"
_POINT = r"(?i:questions?|comments?|weakness(?:es)?|concern|point|issue|[QWCR])"
_ANSWER = r"(?i:(?:our |authors?'? )?(?:answer|response|reply|ans|re)(?: to)?|A|R)"
# What may stand before a sentence's own words: a bullet, a number, "Q2:" or "Answer:", plain or in bold.
_MARKER = re.compile(
    rf"(?P<quote>[ \t]*>+(?!.{{0,6}}{_ANSWER}\W{{0,3}}\d*\W{{0,3}}:))?"
    r"[\s>]*(?P<bullet>(?:[-+•–]+|\*(?=\s)|#+|=+>?)\s*)?[\s*_]*?"
    rf"(?:[*_]*(?:[(\[]?(?P<answer>{_ANSWER} ?(?:{_POINT} ?)?#?(?P<answer_number>{_NUMBER})?)[*_]*(?:[:\])]|(?<=\d)\.)"
    rf"|[(\[]?(?P<point>{_POINT} ?#?(?P<point_number>{_NUMBER})?)[*_]*(?:[:\])]|(?<=\d)[.\s])"
    rf"|[(]?(?P<number>{_NUMBER}|[a-h]|[iv]{{1,4}})(?:\)\.?|[.:](?!\d|\w\.)|\s?-(?=\s)))[:.]?(?:[*_]+(?=\s|$))?)?\s*"
)
_LINE = re.compile(r"[^\r\n]*\S")
# Where a segmenter made for papers goes on, but a question or a quotation has ended.
_MORE_BREAKS = re.compile(r"\?[\"”')*_]{0,9}(?=\s+[^\sa-z,;)\]])|^[\"“][^\"”]{15,400}[\"”][:.]?(?=\s+[^\sa-z])")
_BOLD_TITLE = re.compile(r"\*\*(?!Yes|No\b)(?:[^*]|\*(?!\*)){3,600}\*\*(?:[:.]|(?!\s*[a-z,]))")


@dataclass(frozen=True)
class Remark:
    """A sentence, without its marker. `line` counts typed lines; `gap` is the number of line ends before it."""

    text: str
    start: int
    end: int
    line: int
    gap: int
    opens_point: bool = False
    opens_answer: bool = False
    in_quotation: bool = False
    in_title: bool = False
    number: str | None = None


def split_remarks(text: str) -> list[Remark]:
    remarks: list[Remark] = []
    carried = None  # a marker on a line of its own belongs to the next line
    for line, (start, end) in enumerate(_lines(text)):
        marker = _MARKER.match(text, start, end)
        assert marker  # every part of it is optional
        quoted = bool(marker["quote"])
        marker, position = carried or marker, marker.end()
        # The title's opening stars may be part of the marker, as in "**Q1: Size**".
        title = _BOLD_TITLE.match(text, max(text.find("**", start, position + 2), start), end)
        body = max(title.end(), position) if title else position
        carried = None if re.search(r"\w", text[position:end]) else marker if re.search(r"\w", marker[0]) else None
        for index, (first, last) in enumerate([*_sentences(text, position, body), *_sentences(text, body, end)]):
            if index and (inner := _MARKER.match(text, first, last)):
                marker, first = inner, inner.end() if inner["answer"] or inner["bullet"] else first
            quoted = quoted and not marker["answer"]
            if re.search(r"\w", text[first:last]):
                before = text[remarks[-1].end : first] if remarks else "\n\n"
                number = marker["number"] or marker["point_number"] or marker["answer_number"]
                is_point = not index and bool(marker["bullet"] or marker["point"] or marker["number"])
                cues = (is_point, bool(marker["answer"]), quoted, first < body, number)
                remarks.append(Remark(text[first:last], first, last, line, before.count("\n"), *cues))
    return remarks


def _lines(text: str) -> Iterator[tuple[int, int]]:
    """Find the lines, counting one that was wrapped in mid-sentence as one with the next."""
    span = None
    for line in _LINE.finditer(text):
        if span:
            wrapped = text.count("\n", span[1], line.start()) == 1 and re.match(r"[\w,]", text[span[1] - 1])
            if wrapped and span[1] - span[0] > 50 and re.match(r"\s*[a-z]+[ ,]", line[0]):
                span = span[0], line.end()
                continue
            yield span
        span = line.span()
    if span:
        yield span


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    breaks = [start + found.end() for found in _MORE_BREAKS.finditer(text[start:end])]
    for stop in [*breaks, end]:
        for sentence in split_sentences(text[start:stop]):
            first = text.index(sentence, start)
            start = first + len(sentence)
            yield first, start
