"""What the formats made of tagged lines share: RIS, and the texts of PubMed, Web of Science and EndNote."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from sciread.citations.exports.record import MAX_RECORD, Lines, check_size
from sciread.errors import InputError


class Tags(dict[str, list[str]]):
    """A record's values by tag."""

    def all(self, *tags: str) -> list[str]:
        """The values of the first of these tags that has any."""
        for tag in tags:
            if values := [value for value in self.get(tag, ()) if value]:
                return values
        return []

    def first(self, *tags: str) -> str:
        return next(iter(self.all(*tags)), "")

    def each(self, *tags: str) -> list[str]:
        """The values of all these tags."""
        return [value for tag in tags for value in self.all(tag)]

    @classmethod
    def from_lines(cls, lines: Iterable[tuple[str | None, str]], between_lines: str = " ") -> "Tags":
        """The tags of (tag, text) lines, where a line without a tag carries on the one before it."""
        parts: dict[str, list[list[str]]] = {}
        last: list[str] = []
        for tag, text in lines:
            if tag:
                parts.setdefault(tag, []).append(last := [])
            if text := text.strip():
                last.append(text)
        return cls({tag: [between_lines.join(value) for value in values] for tag, values in parts.items()})


@dataclass(slots=True)
class Gathered:
    """The lines of one record, from line `start` of `source`, within the limit on a record's size."""

    source: str
    start: int = 0
    lines: list[str] = field(default_factory=list)
    size: int = 0

    def add(self, line: str) -> None:
        self.lines.append(line)
        self.size += len(line) + 8  # so that countless short lines, too, reach the limit before memory runs out
        if self.size > MAX_RECORD:
            check_size(self.size, self.source, f"line {self.start + len(self.lines) - 1}")

    def check_outside(self, skipped: int, content: str, opening: str) -> None:
        """Refuse a line of `content` after the first `skipped` lines: its record has lost its `opening` line."""
        for number, line in enumerate(self.lines[skipped:], self.start + skipped):
            if re.match(content, line):
                raise InputError(self.source, f"a record must start with a {opening} line", f"line {number}")


def gather(lines: Lines, source: str, starts: Callable[[str], object]) -> Iterator[Gathered]:
    """The lines from each one that `starts` a record up to the next. What stands above the first comes first."""
    record = Gathered(source, 1)
    for number, line in lines:
        line = line.lstrip("\ufeff")  # each of several joined files brings its byte-order mark
        if starts(line):
            yield record
            record = Gathered(source, number)
        record.add(line)
    yield record


def tagged_records(lines: Lines, source: str, name: str, opening: str, starts: str, content: str) -> Iterator[Gathered]:
    """The records of the format `name`. Each has an `opening` line, which matches the pattern `starts`.

    A search's details may stand above them, but no line of `content`, such as a title.
    """
    records = gather(lines, source, re.compile(starts).match)
    next(records).check_outside(0, content, opening)
    if (first := next(records, None)) is None:
        raise InputError(source, f"this is not {name}: it has no {opening} line")
    return chain([first], records)


def page_range(first: str, last: str) -> str:
    return f"{first}-{last}" if first and last and first != last else first
