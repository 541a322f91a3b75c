"""A result as a paper prints it, such as "12.1 ± 3.2" or "7/50 (14%)"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sciread.readers.outcomes.records import OutcomeValue
from sciread.records import Passage

_WHOLE = r"(?:[1-9]\d{0,2}(?:[,\u2009\u202f]\d{3}){1,3}|\d{1,9})(?![.,·]?\d)"
_SIZE = r"(?:[1-9]\d{0,2}(?:[,\u2009\u202f]\d{3}){1,3}(?:\.\d+)?|\d{1,12}(?:[.·]\d+|,\d+(?![.,]?\d))?|\.\d+)(?!\d)"
_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
_SPELT = dict(zip(_WORDS.split(), [*range(20), *range(20, 100, 10)], strict=True))
_IN_WORDS = rf"(?i:(?:(?:{'|'.join(_SPELT)})\b-?){{1,2}})(?<!-)"
COUNT = rf"(?:{_WHOLE}|{_IN_WORDS})"
_SIGNED = rf"(?:[-−–‐+] ?)?{_SIZE}"
_MARK = r"(?:\^[a-z](?:,\^?[a-z])*|[*†‡§#]{1,3})?"
_UNIT = rf"(?: ?%| ?(?!(?:vs|and|to|or|in|at|of|S[DE])\b)[A-Za-zµμ°][\w/^µμ]{{0,14}})?{_MARK}"
_WHO = rf"{_MARK}(?: (?!and|vs|or\b)[a-z]{{3,14}}){{0,2}}"
PEOPLE = (
    r"(?:patients?|participants?|subjects?|(?:wo)?m[ae]n|children|infants|adults|students|people|animals|rats|mice"
    r"|eyes|cases?)"
)
SD = r"S\.?D\b\.?|[Ss]tandard [Dd]eviation|s\.?d\b\.?|[Ss]td\.? ?[Dd]ev"
SE = r"S\.?E\.?M?\b\.?|[Ss]tandard [Ee]rror|s\.?e\.?m?\b\.?"
# The first form that fits at a place is taken. `first` and `second` are for the legend to name.
_FORMS = [
    re.compile(rf"(?<![\w.,·/^])(?:{form})")
    for form in (
        rf"(?:(?<=[:|] )|(?=[\d.,·]+ ?%))(?P<percent>{_SIZE}) ?%? ?[(\[,;] ?(?:n ?= ?)?"
        rf"(?P<events>{_WHOLE}) ?(?:/|(?:out )?of) ?(?P<n>{_WHOLE})",
        rf"(?P<events>{_WHOLE}){_WHO} ?[(\[](?P<percent>{_SIZE}) ?%[)\]] (?:out )?of (?:the )?(?P<n>{_WHOLE})",
        rf"(?P<events>{COUNT})(?: ?/ ?|{_WHO} (?:out )?of (?:the )?)(?P<n>{COUNT})(?!/| ?mm| ?%)"
        rf"(?:{_WHO} ?(?:[(\[]|[,;](?= [\d.]+ ?%)) ?(?P<percent>{_SIZE}) ?[%)\]])?",
        rf"(?P<first>{_SIGNED}){_UNIT}[ ,;(\[]{{0,3}}(?:± ?)?(?P<named>{SD}|{SE})[ =:,±]{{0,4}}(?P<second>{_SIZE})",
        rf"(?P<first>{_SIGNED}){_UNIT} ?[(\[]?(?P<sign>±|\+ ?/? ?[-−–]|(?<![(\[])\+(?= ?\d+\.\d)) ?(?P<second>{_SIZE})"
        rf"(?: ?\((?P<named>{SE})\))?",
        rf"(?P<events>{COUNT}){_WHO} ?(?:[(\[/]|, ) ?(?P<percent>{_SIZE}) ?%(?! ?(?:CI|[-–]))",
        rf"(?P<percent>{_SIZE}) ?% ?[(\[,] ?(?:n ?= ?|(?<=[(\[]))(?P<events>{_WHOLE}){_WHO}[)\]]",
        rf"(?P<first>{_SIGNED}) ?[(\[](?P<second>{_SIZE})[;,] {_SIGNED} ?(?:[-–−]|to) ?{_SIGNED}[)\]]",
        rf"(?P<first>{_SIGNED}){_UNIT} ?[(\[](?:95 ?% ?)?[A-Za-z :,=]{{0,22}}"
        rf"(?P<interval>{_SIGNED}%? ?(?:[-–−‐~;]|, |,(?=[-−\d]+\.)|to) ?{_SIGNED})",
        rf"(?P<first>{_SIGNED}){_UNIT} ?[(\[][ %]?(?P<second>{_SIZE}) ?%?{_MARK}[)\]]",
        rf"(?P<events>{COUNT})(?=(?: {PEOPLE})? (?:in|from) (?:the )?(?:\S+ ){{0,2}}(?:[Gg]roup|arm)\b)",
        rf"(?P<first>{_SIGNED})(?P<share> ?%)?",
    )
]
_DIGITS = re.compile(
    r"(?<![\w.,·/^])(?!(?<=eek |day |Day |nth )\d+ \()(?:(?:[-−–‐+] ?)?\.?\d"
    rf"|(?=[EFNOSTefnost][a-z-]{{2,12}} (?:[a-z]+ ){{0,3}}(?:\(?\d|in |of )){_IN_WORDS})"
)
STATED_SIZE = re.compile(rf"(?:\b[nN](?:\^\w|[1-4](?= ?=)|o\.?(?= ?=))? ?[=:] ?|(?<=\()[nN][ –-])(?P<n>{_WHOLE})")


@dataclass(slots=True)
class Result:
    """What one arm had. `numbers` may hold mean, median, sd, se, interval, events, percent and n.

    In a table, `labels` are the headings of its row and column. In a sentence, `span` is where it stands.
    `assumed` is the mark before a spread that no legend explains, "±" or "(".
    """

    passage: Passage
    span: tuple[int, int]
    numbers: dict[str, OutcomeValue] = field(default_factory=dict)
    labels: tuple[str, ...] = ()
    column: int | None = None
    assumed: str = ""
    is_fraction: bool = False

    @property
    def caption(self) -> str:
        return self.passage.table.caption if self.passage.table else ""

    @property
    def lead(self) -> float:
        """The main number."""
        names = ("mean", "median", "events", "percent")
        return next(self.numbers[name].number or 0 for name in names if name in self.numbers)


@dataclass(frozen=True, slots=True)
class Pair:
    """The intervention's result and the comparator's, with the paper's names for those arms and for the outcome."""

    results: tuple[Result, Result]
    arms: tuple[str, str]
    measure: str
    features: dict[str, float]


def number_of(text: str) -> float:
    """Return the number that is printed so. A comma before three digits marks thousands, and is otherwise a point."""
    if text[0].isalpha():
        return sum(_SPELT[word] for word in text.casefold().split("-"))
    text = re.sub(r"[−–‐]", "-", "".join(text.split()))
    text = text.replace(",", "") if re.match(r"[-+]?[1-9]\d{0,2},\d{3}(?!\d)", text) else text
    return float(text) if re.search(r"[.,·]", text := re.sub("[,·]", ".", text)) else int(text)


def printed_in(text: str, start: int = 0, end: int | None = None) -> Iterator[re.Match[str]]:
    """Return each result or lone number in the text."""
    end = len(text) if end is None else end
    while digits := _DIGITS.search(text, start, end):
        found = next(filter(None, (form.match(text, digits.start(), end) for form in _FORMS)), None)
        start = (found or digits).end()
        if found:
            yield found


def value_at(passage: Passage, found: re.Match[str], part: str, column: int | None = None) -> OutcomeValue:
    """Return a part of a match in the passage's text, with its evidence."""
    number = None if part == "interval" else number_of(found[part])
    return OutcomeValue(number, passage.evidence(*found.span(part)), column)


def parts_of(passage: Passage, found: re.Match[str], column: int | None = None) -> dict[str, OutcomeValue]:
    names = ("first", "second", "interval", "events", "percent", "n")
    return {name: value_at(passage, found, name, column) for name in names if found.groupdict().get(name)}


def agrees(events: OutcomeValue, size: OutcomeValue, percent: OutcomeValue) -> bool:
    """Whether the percentage is this share, to its last printed digit."""
    digits = len(re.sub(r"^\d*\D?", "", percent.evidence.highlight if percent.evidence else ""))
    share = 100 * (events.number or 0) / (size.number or 1)
    return abs(share - (percent.number or 0)) < max(10**-digits, 0.15, 0.3 * share / (size.number or 1))
