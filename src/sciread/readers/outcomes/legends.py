"""Which statistic a printed number is, by its headings, its table's notes and the paper's methods."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from sciread.readers.outcomes.printed import SD, SE, Result, agrees

_NAMED = {
    "sd": re.compile(rf"\b(?:{SD}|SDs)"),
    "se": re.compile(rf"\b(?:{SE}|S[Ee][Mm]?s?\b)"),
    "interval": re.compile(r"\b(?:CIs?|IQR|[Cc]onfidence|[Ii]nter-?quartile|in (?:parenth|bracket)\w+)\b|[(\[]range"),
    "mean": re.compile(r"\b(?:[Mm]eans?|MEAN|[Aa]verages?)\b|\bM ?[(±]"),
    "median": re.compile(r"\b[Mm]edians?\b|\bMdn\b"),
    "count": re.compile(r"(?i)\b(?:n|no\.|no(?= ?[(\[])|numbers?|frequency|counts?)(?!\w| ?=)"),
    "percent": re.compile(r"(?i)(?<!\d)(?<!\d )%|percent|proportion"),
}
_PERCENT_FIRST = re.compile(r"(?i)(?:%|percent\w*),? ?[(\[](?:n|no\.?|number)[)\]]")
# A note that only spells out "SD" does not say what a table holds.
_SPELT_OUT = re.compile(r"(?i)\bS[DE]M?\W{1,3}standard (?:dev|err)\w+")


@dataclass(frozen=True, slots=True)
class Legends:
    """What is said of a value: in its `own` headings or sentence, in its table's `notes`, and in the `methods`."""

    own: list[str]
    notes: list[str]
    methods: str


def said_in(legends: Iterable[str], *names: str) -> set[str]:
    """Return which of these statistics are named by the nearest legend that names any."""
    said = ({name for name in names if _NAMED[name].search(legend)} for legend in legends)
    return next(filter(None, said), set())


def name_numbers(result: Result, found: re.Match[str], legends: Legends) -> None:
    """Name the result's `first` and `second` numbers. "12 (40)" may be kept both as a count and as a mean."""
    marks, numbers = found.groupdict(), result.numbers
    result.is_fraction = bool(marks.get("n")) and "n" in numbers
    if "first" in numbers:
        is_spread = bool(marks.get("sign") or marks.get("named"))
        if is_spread or "interval" in numbers or not _name_count(result, bool(marks.get("share")), legends):
            _name_average(result, found, is_spread, legends)
        result.numbers = {name: one for name, one in numbers.items() if name not in ("first", "second")}


def _name_count(result: Result, is_share: bool, legends: Legends) -> bool:
    """Add the reading as a count or a percentage, where there is one. Return whether it is the only reading."""
    numbers, near = result.numbers, [*legends.own, *legends.notes]
    first, second = numbers["first"], numbers.get("second")
    is_whole = isinstance(first.number, int) and first.number >= 0
    own, kinds = (said_in(one, "mean", "median", "sd", "se", "count", "percent") for one in (legends.own, near))
    if not second:
        if is_share or (kinds == {"percent"} and not (is_whole and said_in(legends.own, "count"))):
            numbers["percent"] = first
        if is_whole and (first.number == 0 or "percent" not in numbers) and ("count" in own or own <= {"percent"}):
            numbers["events"] = first
    elif isinstance(second.number, int) and any(map(_PERCENT_FIRST.search, near)):
        numbers |= {"percent": first, "events": second}
        return True
    elif is_whole and (second.number or 0) <= 100:
        fits = "n" in numbers and agrees(first, numbers["n"], second)
        if "percent" in own or own <= {"count"} or (fits and isinstance(second.number, float) and "sd" not in own):
            numbers |= {"events": first, "percent": second}
            return fits or kinds == {"count", "percent"}
    return False


def _name_average(result: Result, found: re.Match[str], is_spread: bool, legends: Legends) -> None:
    numbers, notes = result.numbers, [_SPELT_OUT.sub("", note) for note in legends.notes]
    texts = [found.groupdict().get("named") or "", *legends.own, *notes, legends.methods, *legends.notes]
    # A legend that offers both "mean ± SD" and "median (IQR)" is settled by the form.
    centres = said_in(legends.own if is_spread else texts, "mean", "median")
    is_median = "median" in centres and ("mean" not in centres or "interval" in numbers)
    numbers["median" if is_median else "mean"] = numbers["first"]
    if "second" not in numbers:
        return
    spreads = said_in(texts, "sd", "se") if is_spread else said_in(texts, "sd", "se", "interval")
    if spreads >= {"sd", "se"}:
        mark = re.escape("±" if is_spread else "[" if "[" in found[0] else "(")
        after = (" ".join(re.findall(rf"{mark} ?(\S+(?: (?:dev|err)\w+)?)", text)) for text in texts)
        spreads = said_in(after, "sd", "se") or spreads
    result.assumed = "" if len(spreads & {"sd", "se"}) == 1 else "±" if is_spread else "("
    # As in "mean (n)" and "mean (% change)".
    other = not is_spread and re.search(r"(?i)\bmean\b[^(]{0,20}\((?:(n)\)|% \w)", " ".join(legends.own))
    if other and other[1] and isinstance(numbers["second"].number, int):
        numbers["n"] = numbers["second"]
    else:
        is_other = other or is_median or spreads == {"interval"}
        numbers["interval" if is_other else "se" if "se" in spreads else "sd"] = numbers["second"]
