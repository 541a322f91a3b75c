"""What people typed into a sheet that we handed out, told apart from what we wrote and from what saving did to it."""

import calendar
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from xlsxwriter.utility import xl_col_to_name

from sciread.errors import InputError
from sciread.sheets.cells import Shown, Value, cell_text
from sciread.sheets.reader import Row, Sheet

T = TypeVar("T")
_MONTHS = {name.lower(): number for number, name in enumerate(calendar.month_abbr) if name}
_MONTHS |= {"mrz": 3, "mär": 3, "mai": 5, "okt": 10, "dez": 12}
_MONTH = rf"\b({'|'.join(_MONTHS)})[a-z]{{0,6}}"
_DATE = re.compile(r"\d+(?:[-/.:, ]+\d+){1,5}")
# How spreadsheets spell what they took for a time, for a date with its month's name, and for a date in figures.
_TIME = re.compile(r"\d+:\d\d(?::\d\d)?(?: [AP]M)?")
_NAMED_DAY = re.compile(r"(?:\d\d?[-. ]+)?[^\W\d]{3}(?:[-. ]+\d+)?")
_DAY = re.compile(rf"(?:\d\d?([/.])\d\d?\1(?:\d\d){{1,2}}|\d{{4}}-\d\d-\d\d|\d\d?-\d\d?-\d{{4}})(?: {_TIME.pattern})?")


def plain(text: str) -> str:
    """Return the text without the differences of letter case and spacing that retyping brings."""
    return unicodedata.normalize("NFC", " ".join(text.split())).casefold()


def free_name(name: str, taken: Iterable[str], mark: str = " (yours)") -> str:
    """Return a column's name, with the `mark` after it if it is among the `taken`."""
    used = set(map(plain, taken))
    while plain(name) in used:
        name += mark
    return name


@dataclass(frozen=True, slots=True)
class Line:
    """A row that came back. `ours` has the columns that we wrote, by our spelling, and `own` all the others."""

    row: Row
    ours: dict[str, Value]
    own: dict[str, Value]

    def __getitem__(self, heading: str) -> str:
        return _as_typed(self.ours.get(heading))

    @property
    def own_texts(self) -> dict[str, str]:
        return {name: _as_typed(value) for name, value in self.own.items()}


def _as_typed(value: Value) -> str:
    """Return a cell's text, with the digits that its format hides."""
    if isinstance(value, Shown) and isinstance(value.value, float) and re.fullmatch(r"[-+\d.,E]+%?", value):
        return f"{100 * value.value:.15g}%" if value.endswith("%") else f"{value.value:.15g}"
    return cell_text(value).strip()


def lines_of(sheet: Sheet, rows: Iterable[Row], written: Iterable[str], needed: Collection[str] = ()) -> Iterator[Line]:
    """Yield the rows of a sheet that had the `written` headings.

    A `needed` column may have been deleted. But beside a column that we do not know it may also have been renamed,
    and its entries would go unread, so that is refused.
    """
    by_name = defaultdict(list)
    positions: dict[int, str] = {}
    names: dict[int, str] = {}
    for position, name in enumerate(sheet.header):
        by_name[plain(name)].append(position)
    for heading in written:
        found = by_name[plain(heading)]
        if len(found := [at for at in found if sheet.header[at] == heading.strip()] or found) > 1:
            raise InputError(sheet.source, f"{len(found)} columns are called {heading!r}; rename yours", sheet.where)
        positions |= dict.fromkeys(found, heading)
    missing = [heading for heading in needed if heading not in positions.values()]
    if missing and (others := [name for at, name in enumerate(sheet.header) if at not in positions]):
        cause = f"the column {missing[0]!r} is missing, and may be {' or '.join(map(repr, others[:12]))}"
        raise InputError(sheet.source, f"{cause}; give our columns their names back", sheet.where)
    for row in rows:
        for at, value in enumerate(row.values):
            name = sheet.header[at] if at < len(sheet.header) else ""
            if at not in positions and at not in names and (name or cell_text(value).strip()):
                names[at] = free_name(name or f"column {xl_col_to_name(at)}", [*positions.values(), *names.values()])
        own = {name: row.values[at] for at, name in sorted(names.items()) if at < len(row.values)}
        yield Line(row, {heading: row.values[at] for at, heading in positions.items()}, own)


def is_same(typed: str, written: str) -> bool:
    """Whether a workbook's cell still holds what we wrote. Programs differ on line ends and control characters."""
    return typed == written or visible(typed) == visible(written)


def is_resaved(typed: str, written: str) -> bool:
    """Whether a spreadsheet makes `typed` of `written` in saving a CSV file, as "2-Jan" of "1-2" or "?" of "≥"."""
    typed, written = visible(typed, " "), visible(written, " ")
    if is_same(typed, written) or (typed.lower() == written.lower() and typed in ("TRUE", "FALSE")):
        return True
    tolerance = 1e-2 if "E" in typed else 1e-9  # as in "1.23E+11"
    if any(math.isclose(a, b, rel_tol=tolerance) for a in _numbers(typed) for b in _numbers(written)):
        return typed.endswith("%") == written.endswith("%") and typed != written.replace(",", ".")
    before, after = _date_parts(written), _date_parts(typed)
    if before and _TIME.fullmatch(typed):
        return after in (before, [*before, 0])
    if before and (_DAY.fullmatch(typed) or (_NAMED_DAY.fullmatch(typed) and len(after) == len(before))):
        return all(before.count(part) <= after.count(part) for part in before)
    # Windows puts a question mark, or a similar character, for each UTF-16 unit that its code page lacks.
    for units in (written, re.sub("[\U00010000-\U0010ffff]", "\ufffd\ufffd", written)):
        if len(units) == len(typed) and all(a == b or _is_stand_in(a, b) for a, b in zip(typed, units, strict=True)):
            return True
    return False


def _is_stand_in(typed: str, written: str) -> bool:
    return typed.isascii() and typed not in "<>+" and not written.encode("cp1252", "ignore")


def visible(text: str, space: str = "") -> str:
    """Return the characters that show, with `space` between the words."""
    text = unicodedata.normalize("NFC", space.join(text.split()))
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def _numbers(text: str) -> Iterator[float]:
    """Yield what the text is worth where the comma marks thousands, and where it marks decimals."""
    text = re.sub(r"^\((.*)\)$", r"-\1", text.removesuffix("%"))
    for spelling in (re.sub(r",(?=\d{3}\b)", "", text), re.sub(r"\.(?=\d{3}\b)", "", text).replace(",", ".")):
        with suppress(ValueError):
            yield float(spelling)


def _date_parts(text: str) -> list[int]:
    text = re.sub(_MONTH, lambda month: str(_MONTHS[month[1]]), re.sub(r" ?[ap]m$", "", text.lower()))
    return [int(part[-2:]) for part in re.findall(r"\d+", text)] if _DATE.fullmatch(text) else []


def pair(new: Mapping[int, T], old: Mapping[int, T], keys: Sequence[Callable[[T], Hashable]]) -> dict[int, int]:
    """Map new things to the old ones with the same content, by each of the keys in turn, the strictest first.

    Things that share a key are paired in order. A key that is empty or None pairs nothing.
    """
    pairs: dict[int, int] = {}
    for key in keys:
        taken, waiting = set(pairs.values()), defaultdict(list)
        for index in reversed(list(old)):
            if index not in taken and (value := key(old[index])):
                waiting[value].append(index)
        for index, thing in new.items():
            if index not in pairs and (found := waiting.get(key(thing))):
                pairs[index] = found.pop()
    return pairs
