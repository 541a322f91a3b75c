"""The results in a table, each with the headings of its row and column, whichever way the arms run."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from sciread.readers.outcomes.legends import Legends, name_numbers, said_in
from sciread.readers.outcomes.printed import PEOPLE, SD, SE, STATED_SIZE, Result, parts_of, printed_in, value_at
from sciread.readers.outcomes.records import OutcomeValue
from sciread.readers.ranking.pieces import Span
from sciread.records import Passage, Table

_P_VALUE = r"^\W*p(?![&.-]?[^\W\d]| (?:gr|arm))|\bp[- ‐–]*val|(?<!roup )(?<!\+)\bp\W*$|\bsig(?:nificance|\b)"
_RATIO = r"(?:odds|risk|hazard|rate) ratio|relative risk|\b(?-i:[OR]R) ?\(95"
_TEST_ROW = re.compile(rf"(?i){_P_VALUE}|{_RATIO}|effect size|χ|t.test")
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
_LONE_SPREAD = re.compile(rf"\W*(?:{SD}|{SE})\W*")
_COUNTED = re.compile(
    rf"(?i)(?:total )?(?:n|no\.|no(?= )|number|sample size|patients|participants|subjects)(?: of)?(?: {PEOPLE})?"
    r"(?: (?:analy[sz]ed|randomi[sz]ed|evalu\w+|assessed))?(?:\W+(?:n|no|(?:fe)?m\w*/\w+))?\W*(?:\^\w+)?"
)
_BRACKETED_SIZE = re.compile(rf"(?<=[a-zA-Z] )\((?P<n>\d{{1,3}}(?:,\d{{3}})?)(?: {PEOPLE})?\)(?=$|,? [Mm]ean)")
_YES_NO = re.compile(r"(?i)\b(?:(?P<yes>(?:yes|y|present|success\w*) ?/ ?(?:no?\b|abs|fail))|no ?/ ?yes)")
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
    sizes = {at: one for at, one in entries.items() if _is_size(one, entries)}
    for (row, column), entry in entries.items():
        nearest = [one.text for one in (*entry.across[-1:], *entry.down[-1:])]
        is_spread = entry.is_lone and any(map(_LONE_SPREAD.fullmatch, nearest))
        if is_spread or (row, column) in used or (row, column) in sizes:
            continue
        headings = [*entry.across[::-1][:1], *entry.down[::-1], *entry.across[::-1][1:]]
        labels = tuple(dict.fromkeys(filter(None, (one.name for one in (*entry.across, *entry.down)))))
        result = Result(entry.passage, entry.found.span(), parts_of(entry.passage, entry.found, column), labels, column)
        legends = [one.text for one in headings]
        if not {"second", "events"} & result.numbers.keys() and (other := _spread_of(entry, entries, nearest)):
            result.numbers.pop("interval", None)
            result.numbers["second"] = value_at(other.passage, other.found, "first", other.column)
            legends = [" ".join([*legends[:2], _tells(other, entry)]), *legends]
            used.add((other.passage.row or 0, other.column))
        last = "second" in result.numbers and _SIZE_LAST.match(entry.passage.text, entry.found.end())
        if last and _SIZE_LEGEND.search(" ".join([*legends, notes])):
            result.numbers["n"] = value_at(entry.passage, last, "n", column)
        if "events" in result.numbers and "n" in result.numbers and (split := _YES_NO.search(" ".join(legends))):
            without = result.numbers.pop("n")  # "6/24" is no share here
            result.numbers |= {} if split["yes"] else {"events": without}
        near = [entry.size, _nearest_size(entry, labels, sizes), *(one.size for one in headings)]
        if size := next(filter(None, near), None):
            result.numbers.setdefault("n", size)
        name_numbers(result, entry.found, Legends([*legends, *_footnotes(legends, notes)], [notes], methods))
        yield result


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
            below = {at: one for at, cell in enumerate(row) if (one := own.get(at) or own.get(row.index(cell)))}
            # A row that names a part of the table and gives its sizes heads all of that part.
            block = words.pop(0, None) if any(one.size for one in own.values()) else None
        first = min(values, default=1)
        later = {at: one for at, one in words.items() if 0 < at < first and any(map(str.isalnum, one.text))}
        level = table.row_levels[number] if table.row_levels else int(bool(values))
        if 0 in words:  # an empty first cell belongs to the one above
            path, stubs = [*(path + [None] * level)[:level], words[0]], {}
        stubs = {at: one for at, one in stubs.items() if at < min(later, default=first)} | later
        across = (*filter(None, [block, *path]), *stubs.values())
        for column, (found, size) in values.items():
            # A value that spans two arms belongs to neither.
            if (number, column + 1) not in spanned or _names(header[column]) == _names(header[column + 1]):
                down = (*header[column], *filter(None, [below.get(column)]))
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
    if not found or text[start : found.start()].strip("([± $€£=:") not in ("", "Mean", "mean", "M"):
        return None
    rest = re.sub(r"\^\w+", "", STATED_SIZE.sub("", text[found.end() : end]))
    is_continued = re.search(r"(?<!\^)\b[^\W\d]{2}|^\W{0,3}\d|^ ?h", rest)
    return None if is_continued and found.lastgroup in ("first", "share") else found


def _heading(passage: Passage, column: int, span: Span) -> _Heading:
    text = passage.text[slice(*span)]
    stated = STATED_SIZE.search(passage.text, *span) or _BRACKETED_SIZE.search(passage.text, *span)
    name = text.replace(stated[0], "") if stated else text
    name = re.sub(r"\^[a-z](?:,\^?[a-z])*\b|[*†‡§¶]|[(\[][\s,;]*[)\]]", "", name.replace("[picture]", "")).strip(" ,;:")
    is_named = any(map(str.isalnum, _STATISTIC.sub("", name))) and not _COUNTED.fullmatch(name)
    return _Heading(text, " ".join(name.split()) if is_named else "", stated and value_at(passage, stated, "n", column))


def _is_size(entry: _Entry, entries: dict[tuple[int, int], _Entry]) -> bool:
    """Whether the cell says how many were measured. "n" beside "%" or before "N" counts events instead."""
    cell = entry.passage.text[entry.found.start() :].split(" | ")[0].rstrip("*†")
    if not re.match(r"\d+(?:,\d{3})*(?: ?\((?:\d+/|100)|$)", cell):
        return False
    left, right = (entries.get((entry.passage.row or 0, entry.column + step)) for step in (-1, 1))
    before, own, after = (one.down[-1].text if one and one.down else "" for one in (left, entry, right))
    if entry.is_lone and re.fullmatch(r"(?:n|[Ee]vents) (?:N|[Tt]otal)", f"{before} {own}"):
        return True
    if entry.is_lone and _COUNTED.fullmatch(own):
        is_count = re.fullmatch(r"(?i)\W*(?:%|percent.*)\W*", after) or (own, after) == ("n", "N")
        return not is_count and bool(after or (own != "n" and not right))
    stub = entry.across[-1].text if entry.across else ""
    return bool(_COUNTED.fullmatch(stub) or (stub.casefold() == "total" and "(100" in cell))


def _spread_of(entry: _Entry, entries: dict[tuple[int, int], _Entry], headings: list[str]) -> _Entry | None:
    """Return the cell, beside or below this one, that holds its SD, SE or percentage."""
    row, column = entry.passage.row or 0, entry.column
    # A mean's SD may stand past its other statistics.
    for step in range(1, 4) if said_in(headings, "mean") else ():
        for other in filter(None, (entries.get((row, column + step)), entries.get((row + step, column)))):
            is_own = _names([*other.across, *other.down]) == _names([*entry.across, *entry.down])
            if is_own and other.is_lone and re.fullmatch(rf"\W*(?:{SD})\W*", _tells(other, entry)):
                return other
    beside = entries.get((row, column + 1)) or entries.get((row, column + 2))
    for other in filter(None, (beside, entries.get((row + 1, column)))):
        if other.is_lone:
            is_marked = re.search(r"(?:[(\[±] *|± \| [^|]*)$", other.passage.text[: other.found.start()])
            is_split = [one.text for one in other.down] == [one.text for one in entry.down] and other.column != column
            is_split = is_split and other.found[0] != entry.found[0] and bool(re.search("[±(]", _tells(other, entry)))
            if is_marked or is_split or _SPREAD.fullmatch(_tells(other, entry)):
                return other
    return None


def _tells(other: _Entry, entry: _Entry) -> str:
    """Return the heading that tells the other cell from this one."""
    return "".join(one.text for one in (other.down if other.passage is entry.passage else other.across)[-1:])


def _nearest_size(entry: _Entry, labels: tuple[str, ...], sizes: dict[tuple[int, int], _Entry]) -> OutcomeValue | None:
    """Return the size in the cell's row or column that has most of its headings, and no other."""
    row, column, fitting = entry.passage.row or 0, entry.column, {}
    beside = ((row, at) for at in range(column - _REACH, column + _REACH))
    for at in filter(sizes.__contains__, (*beside, *((at, column) for at in range(row - _REACH, row + _REACH)))):
        names = _names([*sizes[at].across, *sizes[at].down]) - {"Total"}
        if names <= set(labels) or (at[0] < row and len(sizes[at].across) == 1):
            fitting[len(names & set(labels)), at[0] <= row, -abs(at[0] - row), -abs(at[1] - column + 0.1)] = sizes[at]
    size = fitting[max(fitting)] if fitting else None
    return value_at(size.passage, size.found, size.lead, size.column) if size else None


def _footnotes(headings: list[str], notes: str) -> Iterator[str]:
    """Return the notes to which the headings' marks point."""
    for mark in _MARK.finditer(" ".join(headings)):
        yield from re.findall(rf"(?:^|\s){re.escape(mark[0])}(?![*\w](?<=[*a-z]))([^^*†‡§¶]{{0,160}})", notes)[-1:]
