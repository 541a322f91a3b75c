"""The results in a table, each with the headings of its row and column, whichever way the arms run."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sciread.readers.outcomes.legends import Legends, name_numbers
from sciread.readers.outcomes.printed import PEOPLE, STATED_SIZE, Result, parts_of, printed_in, value_at
from sciread.readers.outcomes.records import OutcomeValue
from sciread.readers.ranking.pieces import Span
from sciread.records import Passage, Table

_P_VALUE = r"^\W*p(?![&.-]?[^\W\d]| (?:gr|arm))|\bp[- ‐–]*val|(?<!roup )(?<!\+)(?<!\+ )\bp\W*$|\bsig(?:nificance|\b)|effect size"
_TEST_ROW = re.compile(rf"(?i){_P_VALUE}|(?:odds|risk|hazard|rate) ratio|relative risk|\b(?-i:[OR]R) ?\(95|χ|t.test")
_TEST = re.compile(
    rf"{_TEST_ROW.pattern}|^(?-i:[tFzUd]|df|ES)\b(?![ \w-]*roup| \(n)|\b(?-i:a?[OR]R)\b(?! \(?(?:n\b|time|br))"
    r"|statistic|^\W*95 ?% ?C\.?I\W*$"
)
_STATISTIC = re.compile(
    r"(?i)\^\w+|\b(?:95 ?% ?CI|means?|median|average|s\.?[de]\.?m?|standard (?:dev|err)\w+|iqr|range|numbers?|of"
    r"|percent\w*|patients|participants|subjects|cases|(?-i:[nN](?! ?[a-z])|[Nn]o(?=\.| ?[(\[]| of)|M(?= ?[(±/]|$)))\b"
)
# Under these headings a number names its row.
_STUB = re.compile(r"(?i)(?:time|day|week|month|visit|group|dose)s?(?: \(\w+\))?")
_SPREAD = re.compile(r"(?i)\W*(?:s\.?[de]\.?m?|std\.? ?dev\w*|standard (?:dev|err)\w+|%|percent\w*|iqr)\W*(?:\^\w+)?")
_COUNTED = re.compile(
    rf"(?i)(?:total )?(?:n|no\.|no(?= )|number|sample size|patients|participants|subjects)(?: of)?(?: {PEOPLE})?"
    r"(?: (?:analy[sz]ed|randomi[sz]ed|evalu\w+|assessed))?(?:\W+(?:n|no|(?:fe)?m\w*/\w+))?\W*(?:\^\w+)?"
)
_BRACKETED_SIZE = re.compile(r"(?<=[a-zA-Z] )\((?P<n>\d{1,3}(?:,\d{3})?)(?: (?:patients|subjects|cases|eyes))?\)$")
_BODY_HEADING = re.compile(r"(?i)(?!p\b|n\W?[asr]\b|.*\bCI\W+\d).*[a-z]")
_SIZE_LAST, _SIZE_LEGEND = re.compile(r"[)\]]? ?[(\[](?P<n>\d+)[)\]](?: \||$)"), re.compile(r"[(\[][nN][)\]]")
# How many rows or columns from a value its size may stand.
_REACH = 60
_MARK = re.compile(r"\^(\w)|([*†‡§¶#]+)")


@dataclass(frozen=True, slots=True)
class _Heading:
    """A cell that heads a row or a column. `name` is empty for one that only names a statistic."""

    text: str
    name: str
    size: OutcomeValue | None


@dataclass(frozen=True, slots=True)
class _Entry:
    """A cell with numbers, under the headings `across` of its row and `down` of its column."""

    passage: Passage
    column: int
    found: re.Match[str]
    across: tuple[_Heading, ...]
    down: tuple[_Heading, ...]
    size: OutcomeValue | None

    @property
    def lead(self) -> str:
        """The name of the first part of `found`."""
        return min((name for name, text in self.found.groupdict().items() if text), key=self.found.start)

    @property
    def is_lone(self) -> bool:
        return self.found.lastgroup in ("first", "share")


def results_in(table: Table, methods: str) -> Iterator[Result]:
    """Return the table's results. `methods` is what the paper's text says of how results are given."""
    entries, used, notes = _entries(table), set[tuple[int, int]](), " ".join([table.caption, *table.notes])
    sizes = {at: one for at, one in entries.items() if _is_size(one, entries.get((at[0], at[1] + 1)))}
    for (row, column), entry in entries.items():
        if (row, column) in used or (row, column) in sizes:
            continue
        headings = [*entry.across[::-1][:1], *entry.down[::-1], *entry.across[::-1][1:]]
        labels = tuple(dict.fromkeys(filter(None, (one.name for one in (*entry.across, *entry.down)))))
        result = Result(entry.passage, entry.found.span(), parts_of(entry.passage, entry.found, column), labels, column)
        legends = [one.text for one in headings]
        for at in ((row, column + 1), (row, column + 2), (row + 1, column)):
            other = entries.get(at) if at[1] < column + 2 or (row, column + 1) not in entries else None
            if other and not {"second", "events"} & result.numbers.keys() and _is_spread(other, entry):
                result.numbers.pop("interval", None)
                result.numbers["second"] = value_at(other.passage, other.found, "first", other.column)
                own = [one.text for one in (other.down if at[0] == row else other.across)[-1:]]
                legends = [" ".join([*legends[:2], *own]), *legends]
                used.add(at)
        last = "second" in result.numbers and _SIZE_LAST.match(entry.passage.text, entry.found.end())
        if last and _SIZE_LEGEND.search(" ".join([*legends, notes])):
            result.numbers["n"] = value_at(entry.passage, last, "n", column)
        near = [entry.size, _nearest_size(entry, labels, sizes), *(one.size for one in headings)]
        if size := next(filter(None, near), None):
            result.numbers.setdefault("n", size)
        _part_split(result.numbers, legends, size)
        name_numbers(result, entry.found, Legends([*legends, *_footnotes(legends, notes)], [notes], methods))
        yield result


def _part_split(numbers: dict[str, OutcomeValue], legends: list[str], size: OutcomeValue | None) -> None:
    """Read "6/24" under "yes/no" as those with the event and those without, and not as a share."""
    split = re.search(r"(?i)\b(?:(yes|y|present|success\w*)|no|n|absent) ?/ ?(?(1)(?:no?\b|abs|fail)|(?:y|pres))", " ".join(legends))
    if split and {"events", "n"} <= numbers.keys() and numbers["n"] is not size:
        without = numbers.pop("n")
        numbers |= ({} if split[1] else {"events": without}) | ({"n": size} if size else {})


def _entries(table: Table) -> dict[tuple[int, int], _Entry]:
    passages, spanned = {one.row: one for one in table.passages()}, set(table.spanned)
    entries, path, stubs = dict[tuple[int, int], _Entry](), list[_Heading | None](), dict[int, _Heading]()
    header, below, block = defaultdict[int, list[_Heading]](list), dict[int, _Heading](), None
    for number, row in enumerate(table.rows):
        passage = passages.get(number) or Passage(" | ".join(row), table.name, table.page, table=table, row=number)
        if number < table.header_rows:
            for column, span in _spans(passage, row, set()).items():
                header[column].append(_heading(passage, column, span))
            continue
        is_named = any(map(str.isalpha, "".join(row[:1])))
        repeats = {at for at in range(1, len(row)) if (number, at) in spanned or (is_named and row[at] == row[0])}
        values, words = _cells(passage, _spans(passage, row, repeats), header)
        if row and _TEST_ROW.search(row[0]):
            continue
        # Headings in the table's body, such as sizes or times, hold until the next row of them.
        own = {at: one for at, one in words.items() if at and _BODY_HEADING.match(one.text)}
        if not values and len(own) > 1 and (not (0 in words and header) or any(one.size for one in own.values())):
            below = {
                at: own[first] for at in range(len(row)) if (first := at if at in own else row.index(row[at])) in own
            }
            # A row that names a part of the table and gives its sizes heads all of that part.
            block = words.pop(0, None) if any(one.size for one in own.values()) else None
        first = min(values, default=1)
        later = {at: one for at, one in words.items() if 0 < at < first and any(map(str.isalnum, one.text))}
        level = table.row_levels[number] if table.row_levels else int(bool(values))
        if 0 in words:  # an empty first cell belongs to the one above
            path, stubs = [*(path + [None] * level)[:level], words[0]], {}
        stubs = {at: one for at, one in stubs.items() if at < min(later, default=first)} | later
        for column, (found, size) in values.items():
            # A value that spans two arms belongs to neither.
            if (number, column + 1) not in spanned or _names(header[column]) == _names(header[column + 1]):
                across, down = (
                    (*filter(None, [block, *path]), *stubs.values()),
                    (*header[column], *filter(None, [below.get(column)])),
                )
                entries[number, column] = _Entry(passage, column, found, across, down, size)
    return entries


def _cells(
    passage: Passage, spans: dict[int, Span], header: dict[int, list[_Heading]]
) -> tuple[dict[int, tuple[re.Match[str], OutcomeValue | None]], dict[int, _Heading]]:
    """Return a row's values, each with any size in its cell, and its cells of words. Tests' results are left out."""
    values, words = {}, {}
    for column, (start, end) in spans.items():
        above = [one.text for one in header[column]]
        if column and any(map(_TEST.search, above)):
            continue
        if column and not (above and all(map(_STUB.fullmatch, above))) and (found := _value(passage.text, start, end)):
            stated = STATED_SIZE.search(passage.text, found.end(), end)
            values[column] = (found, value_at(passage, stated, "n", column) if stated else None)
        else:
            words[column] = _heading(passage, column, (start, end))
    return values, words


def _names(headings: list[_Heading]) -> set[str]:
    return {one.name for one in headings if one.name}


def _spans(passage: Passage, row: list[str], skipped: set[int]) -> dict[int, Span]:
    """Return where each cell stands in the row's passage. Searching from the right never takes a heading for it."""
    text, spans = f"{passage.text} | ", dict[int, Span]()
    end = len(text)
    for column, cell in reversed(list(enumerate(row))):
        if cell.strip() and column not in skipped and (start := text.rfind(f"{cell} | ", 0, end)) >= 0:
            spans[column], end = (start, start + len(cell)), start
    return dict(sorted(spans.items()))


def _value(text: str, start: int, end: int) -> re.Match[str] | None:
    """Return the cell's numbers, unless it is a heading such as "12 weeks", or a bound such as "<5"."""
    found = next(printed_in(text, start, end), None)
    if not found or text[start : found.start()].strip("([± "):
        return None
    rest = STATED_SIZE.sub("", text[found.end() : end])
    return (
        None
        if found.lastgroup in ("first", "share")
        and re.search(r"(?<!\^)\b[^\W\d]{2}|^\W{0,3}\d|^ ?h", re.sub(r"\^\w+", "", rest))
        else found
    )


def _heading(passage: Passage, column: int, span: Span) -> _Heading:
    text = passage.text[slice(*span)]
    stated = STATED_SIZE.search(passage.text, *span) or _BRACKETED_SIZE.search(passage.text, *span)
    name = text.replace(stated[0], "") if stated else text
    name = re.sub(r"\^[a-z](?:,\^?[a-z])*\b|[*†‡§¶]|[(\[][\s,;]*[)\]]", "", name.replace("[picture]", "")).strip(" ,;:")
    is_named = any(map(str.isalnum, _STATISTIC.sub("", name))) and not _COUNTED.fullmatch(name)
    return _Heading(text, " ".join(name.split()) if is_named else "", stated and value_at(passage, stated, "n", column))


def _is_size(entry: _Entry, right: _Entry | None) -> bool:
    """Whether the cell says how many were measured. "n" beside "%" counts events instead."""
    if not re.match(
        r"\d+(?:,\d{3})*(?: ?\((?:\d+/|100)|$)", entry.passage.text[entry.found.start() :].split(" | ")[0].rstrip("*†")
    ):
        return False
    if entry.is_lone and entry.down and _COUNTED.fullmatch(entry.down[-1].text):
        return bool(right and right.down and not re.fullmatch(r"(?i)\W*(?:%|percent.*)\W*", right.down[-1].text)) or (
            entry.down[-1].text != "n" and not right
        )
    return bool(entry.across and _COUNTED.fullmatch(entry.across[-1].text))


def _is_spread(other: _Entry, entry: _Entry) -> bool:
    """Whether the other cell, beside or below this one, holds its SD, SE or percentage."""
    own = other.down if other.passage is entry.passage else other.across
    is_marked = other.passage.text[: other.found.start()].rstrip().endswith(("(", "[", "±"))
    is_split = [one.text for one in other.down] == [one.text for one in entry.down] and other.column != entry.column
    is_split = is_split and other.found[0] != entry.found[0] and any(re.search("[±(]", one.text) for one in own[-1:])
    return other.is_lone and (is_marked or is_split or any(_SPREAD.fullmatch(one.text) for one in own[-1:]))


def _nearest_size(entry: _Entry, labels: tuple[str, ...], sizes: dict[tuple[int, int], _Entry]) -> OutcomeValue | None:
    """Return the size in the cell's row or column that has most of its headings, and no other."""
    row, column, fitting = entry.passage.row or 0, entry.column, {}
    beside = ((row, at) for at in range(column - _REACH, column + _REACH))
    for at in filter(sizes.__contains__, (*beside, *((at, column) for at in range(row - _REACH, row + _REACH)))):
        names = _names([*sizes[at].across, *sizes[at].down])
        if names <= set(labels) or (at[0] < row and len(sizes[at].across) == 1):
            fitting[len(names & set(labels)), at[0] <= row, -abs(at[0] - row), -abs(at[1] - column + 0.1)] = sizes[at]
    if not fitting:
        return None
    size = fitting[max(fitting)]
    return value_at(size.passage, size.found, size.lead, size.column)


def _footnotes(headings: list[str], notes: str) -> Iterator[str]:
    """Return the notes to which the headings' marks point."""
    for mark in _MARK.finditer(" ".join(headings)):
        yield from re.findall(rf"(?:^|\s){re.escape(mark[0])}(?![*\w](?<=[*a-z]))([^^*†‡§¶]{{0,160}})", notes)[-1:]
