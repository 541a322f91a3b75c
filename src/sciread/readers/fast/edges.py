"""Where a quote may start and end, so that it never says something other than the paper does."""

import re
from functools import lru_cache

from sciread.readers.ranking.pieces import Document, Span, is_row
from sciread.records import Passage

_SIGN = r"(?:(?<![\w)\]%])[-−–+](?=\.?\d))?"
_DIGITS = r"(?:\d+(?:[.,·:/]\d+|[ \u2009\u202f]\d{3}(?![\d.]))*|(?<![\w)\].])\.\d+)"
_POWER = r"(?:\s?[×x]\s?10)?(?:\^[-−–+]?\d+|[eE][-−+]?\d+)?"
_NUMBER = rf"{_SIGN}[$€£¥]?{_DIGITS}{_POWER}"
_BASE_UNIT = (
    r"(?:[kMGTdcmμµunpf]?(?:g|m|[lL]|mol|M|s|Hz|W|Wh|V|A|J|Pa|N|eV|Da|Gy|Bq|Sv|B|bp|b|U|IU|Eq|cal|F|T|Ω)|mm ?Hg|cm ?H2O"
    r"|°\s?[CF]?|º[CF]|K|Å|dB|ha|rpm|bpm|pp[mb]|h|hrs?|min|d|wks?|mo|yrs?|y|lbs?|ft|bar|atm"
    r"|(?:second|minute|hour|day|week|month|year|point|degree|unit|beat|time|fold|(?:kilo|milli|micro|centi)?"
    r"(?:gram|met(?:er|re)|lit(?:er|re)))s?|per ?cent|percentage points?|thousand|million|billion)"
    r"(?:\^?[-−–]?[1-3](?!\d)|[²³])?(?![\w=])"
)
_UNIT = rf"(?:\s?[%‰]|[\s-]?{_BASE_UNIT})"
_UNIT += rf"(?:\s?[/·⋅]\s?(?:[\d.]+ ?)?[^\W\d]+(?:\^?[-−–]?\d|[²³])?| {_BASE_UNIT}(?<=[-−–]\d))*"
# A value is whole with its comparison, its range or its spread, and its unit.
_VALUE = rf"(?:[<>≤≥≈~±]=?\s?)?{_NUMBER}(?:%?\s?(?:±|\+/[-−])\s?{_NUMBER}|%?[-–]{_NUMBER})?(?:{_UNIT})?"
_NEGATION = r"(?:(?i:not?|non|never|neither|without)[\s-]+(?=\w))?"
_ATOM = re.compile(rf"{_NEGATION}(?:{_VALUE}|\w)(?:[-‐'’]?(?:(?=\d){_VALUE}|\w))*")
_WORD = (
    r"(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|hundred|thousand|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b"
)
NUMERAL = re.compile(rf"\d|\b{_WORD}", re.IGNORECASE)
# A digit in a name, such as IL-6, is no number. A spread is matched so that it does not count as a second one.
_ONE_NUMBER = re.compile(
    rf"(?<![\w.])(?<![^\W\d]-)(?P<number>(?:[<>≤≥≈~]=?\s?)?{_NUMBER}(?:%?[-–]{_NUMBER})?(?:{_UNIT})?"
    rf"|(?i:{_WORD}(?:(?:[ ‐-]|(?<=hundred) and ){_WORD})*)(?:{_UNIT})?)(?:\s?(?:±|\+/[-−])\s?{_NUMBER})?"
)
_COUNT = re.compile(
    rf"[<>≤≥≈~=\s]*(?:\d+(?:[, \u2009\u202f]\d{{3}})*|[\d.]+ (?:[mb]illion|thousand)|(?i:{_WORD}|[ ‐-]|and)+)"
)
_PAIRS = (("(", ")"), ("[", "]"))
_LOOSE = " \t\n,;:|"


def whole_quote(document: Document, number: int, start: int, end: int) -> Span:
    """Widen a span of a passage so that it cuts no word, number, unit or cell, and drops no "not" just before it."""
    passage = document.passages[number]
    text = passage.text
    if is_row(passage):
        cells = [span for span in document.sentences[number] if span[0] < end and start < span[1]]
        if len(cells) == 1 and cells[0][0]:
            return _value_of(passage, cells[0])
    first, last = document.sentences_at(number, start, end)
    for atom_start, atom_end in _atoms(text, first, last):
        if atom_start < end and start < atom_end:
            start, end = min(start, atom_start), max(end, atom_end)
    for opening, closing in _PAIRS:
        quote = text[start:end]
        if quote.count(opening) > quote.count(closing) and 0 <= (found := text.find(closing, end, last)) < end + 60:
            end = found + 1
        elif quote.startswith(opening) and quote.find(closing) == len(quote) - 1 > 1:
            start, end = start + 1, end - 1
        elif quote.endswith(closing) and opening not in quote:
            end -= 1
    quote = text[start:end]
    return start + len(quote) - len(quote.lstrip(_LOOSE)), start + len(quote.rstrip(_LOOSE))


def numbers_in(text: str, counts: bool = False) -> list[Span]:
    """Return where each number stands, with its sign and unit. With `counts`, only those that can count things."""
    found = _ONE_NUMBER.finditer(text)
    return [one.span("number") for one in found if not counts or _COUNT.fullmatch(one[0])]


@lru_cache(64)
def _atoms(text: str, start: int, end: int) -> list[Span]:
    return [atom.span() for atom in _ATOM.finditer(text, start, end)]


def _value_of(passage: Passage, cell: Span) -> Span:
    """Leave out the column's heading, which the row's text has in front of the cell."""
    text = passage.text[cell[0] : cell[1]]
    row = passage.table.rows[passage.row] if passage.table and passage.row is not None else []
    size = max((len(value) for value in row if value and f": {text}".endswith(f": {value}")), default=len(text))
    return cell[1] - size, cell[1]
