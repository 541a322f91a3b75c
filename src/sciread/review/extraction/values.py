"""What a cell's text comes to: a number, a number with its unit, other words, or nothing."""

import re
import unicodedata

from sciread.sheets.entries import plain

Number = int | float
NOT_REPORTED, REJECTED = "not reported", "rejected"
COUNTS = ("n", "events")  # how the names of an outcome's whole numbers begin
_NOTHING = re.compile(r"(?i:not (?:reported|stated)|no supported answer|unanswerable|n/[ar]|nr|)\.?|NA")
_SIGNS = str.maketrans(dict.fromkeys("−–‐‑", "-") | {"·": "."})
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:[, ']\d{3})+(?:\.\d+)?")
_PLAIN = re.compile(r"[-+]?(?:\d{1,15}(?:[.,]\d+)?|\.\d+)(?:e[-+]?\d{1,2})?")
# A unit has no digit of its own, unless that is a power, and does not multiply the number or bound it.
_QUANTITY = re.compile(
    r"(?:n ?= ?)?(?P<number>[-+]?\.?\d(?:[\d.,' ]*\d)?)"
    r"(?![a-z]?\d|k\b| ?(?:hundred|thousand|[mb]illion|bn|lakh|crore|dozen|or|and|to|out of)\b)"
    r" ?(?P<unit>(?:[%°]|[^\W\d])(?:[^\d]|(?<=m)[23]\b)*)?"
)
_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"""
_SPELT = dict(zip(_WORDS.split(), [*range(20), *range(20, 100, 10)], strict=True))
_ANY, _TENS, _UNITS = ("|".join(list(_SPELT)[part]) for part in (slice(None), slice(20, None), slice(1, 10)))
_BELOW_100 = rf"(?:(?:{_TENS})[- ](?:{_UNITS})|{_ANY})\b"
_IN_WORDS = re.compile(
    rf"(?:(?P<hundreds>{_UNITS}) hundred\b(?: and)? ?)?(?P<rest>{_BELOW_100})?"
    rf"(?!-|.*\b(?:{_ANY}|hundred|half|thirds?|quarters?|(?:four|fif|six|eigh|ten)ths?)\b)"
)


def _folded(text: str) -> str:
    # A raised digit must not join the number before it.
    text = re.sub(r"(?<=\d)(?=[⁰¹²³⁴-⁹⁻½¼¾])", "^", text)
    return plain(unicodedata.normalize("NFKC", text).translate(_SIGNS)).rstrip(".")


def as_number(text: str) -> Number | None:
    """Return the number that is the whole text. "1,200" is twelve hundred, and "1,2" and "0,125" have decimals."""
    text = _folded(text)
    if _GROUPED.fullmatch(text):
        text = re.sub("[, ']", "", text)
    if not _PLAIN.fullmatch(text):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() else number


def is_ambiguous(text: str, part: str) -> bool:
    """Whether an outcome's value may have thousands or decimals, as a mean of "3,125" and a count of "1.200" may."""
    mark = "." if part.startswith(COUNTS) else ","
    return bool(part and re.fullmatch(rf"\D*[1-9]\d?\d?[{mark}]\d{{3}}", _folded(text)))


def as_quantity(text: str) -> tuple[Number | None, str]:
    """Return the one number in "212 nurses", "Thirty-two goats", "n = 40" or "12.5%", and the words after it."""
    if (spelt := _IN_WORDS.match(text := _folded(text))) and spelt[0]:  # as a paper starts a sentence
        words = re.split("[- ]", spelt["rest"] or "zero")
        text = f"{100 * _SPELT.get(spelt['hundreds'], 0) + sum(map(_SPELT.__getitem__, words))} {text[spelt.end() :]}"
    if (number := as_number(text)) is not None or not (match := _QUANTITY.fullmatch(_folded(text))):
        return number, ""
    return as_number(match["number"]), match["unit"] or ""


def comparable(text: str) -> str:
    """Return one spelling for all ways to write a value, which is empty for a value that is not there."""
    number, unit = as_quantity(text)
    if number is not None:
        return f"{number} {unit}".strip()
    return "" if _NOTHING.fullmatch(" ".join(text.split())) else _folded(text)
