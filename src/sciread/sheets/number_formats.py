"""The text that a spreadsheet shows for a number or a date under a format such as "0.0%" or "d mmm yyyy".

The formats are those of ECMA-376, part 1, 18.8.31. A workbook does not record its author's locale, so
separators and the names of months are English.
"""

import datetime as dt
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from sciread.sheets.cells import Shown, Value, cell_text

# These stand for the short date of whoever opens the file. ISO's order is the one that nobody misreads.
_LOCAL_DATES = ("mm-dd-yy", "m/d/yy", "m/d/yy h:mm")
_LONGEST_FORMAT = 255
_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|(?<=s)\.0+|.', re.I | re.S)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)\]")
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq, "<>": operator.ne}
_PADDING = {"0": "0", "#": "", "?": " "}  # what each placeholder shows when it has no digit
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)
_DAY_ZERO = dt.datetime(1899, 12, 30)
_NAMED = {"yy": "%y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "am/pm": "%p"}


def as_shown(value: Value, code: str) -> Value:
    """Return the value itself if it reads the same without its format `code`, and else its `Shown` text."""
    if value is None or isinstance(value, str | bool) or code in _LOCAL_DATES or len(code) > _LONGEST_FORMAT:
        return value
    sections = _sections(code)
    text = _number(value, sections) if isinstance(value, int | float) else _moment(value, sections[0])
    text = " ".join(text.split())
    return value if text in ("", cell_text(value)) else Shown.of(text, value, code)


@lru_cache(maxsize=256)
def _sections(code: str) -> list[list[str]]:
    """Split a format into its tokens for positive numbers, negative numbers and zero."""
    sections: list[list[str]] = [[]]
    # openpyxl's copy of the built-in accounting format has lost its semicolons.
    for token in _TOKEN.findall(code.replace(")_(", ");_(")):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return [tokens for tokens in sections[:3] if "@" not in tokens] or [["General"]]


def _literal(token: str) -> str:
    if len(token) > 1 and token[0] == "[":  # a currency, as in [$€-407], or else a colour or a condition
        return token[2:-1].partition("-")[0] if token[1] == "$" else ""
    if len(token) > 1 and token[0] in '"\\_*':
        return {'"': token[1:-1], "\\": token[1]}.get(token[0], "")
    return token


def _number(value: float, sections: list[list[str]]) -> str:
    number = Decimal(f"{value:.15g}")  # a spreadsheet shows no more digits than these
    if not number.is_finite():
        return ""
    tokens, signed = _section_for(number, sections)
    text = _unsigned(abs(number), tokens)
    return f"-{text.lstrip()}" if signed and number < 0 and re.search("[1-9]", text) else text


def _section_for(number: Decimal, sections: list[list[str]]) -> tuple[list[str], bool]:
    """Return the section that applies, and whether a minus is to be added, which one for negatives only does itself."""
    usual = ["[>0]" if len(sections) > 2 else "[>=0]", "[<0]"]
    own = [next(filter(_CONDITION.fullmatch, tokens), None) for tokens in sections]
    for tokens, condition, default in zip(sections[:-1], own, usual, strict=False):
        test, limit = _CONDITION.findall(condition or default)[0]
        if _TESTS[test](number, Decimal(limit)):
            return tokens, not (test == "<" and Decimal(limit) <= 0)
    return sections[-1], len(sections) == 1 or any(own)


def _unsigned(number: Decimal, tokens: list[str]) -> str:
    lowered = [token.lower() for token in tokens]
    if "general" in lowered:
        plain = f"{number:f}" if not number or -10 < number.adjusted() < 15 else f"{number:E}"
        return "".join(plain if token.lower() == "general" else _literal(token) for token in tokens)
    number = number.scaleb(2 * tokens.count("%"))
    if fraction := re.search(r"([0#?]+)/([0#?]+|[1-9]\d*)", "".join(t if len(t) == 1 else " " for t in tokens)):
        return _fraction(number, tokens, fraction)
    if (at := next((at for at, token in enumerate(lowered) if token in ("e+", "e-")), None)) is None:
        return _decimal(number, tokens)
    whole, decimals = (max(_places(side), least) for side, least in zip(_sides(tokens[:at]), (1, 0), strict=True))
    power = _rounded(number, decimals - number.adjusted()).adjusted() // whole * whole if number else 0
    sign = "-" if power < 0 else tokens[at][1].strip("-")
    return _decimal(number.scaleb(-power), tokens[:at]) + tokens[at][0] + sign + _whole(abs(power), tokens[at + 1 :])


def _sides(tokens: list[str]) -> tuple[list[str], list[str]]:
    at = tokens.index(".") if "." in tokens else len(tokens)
    return tokens[:at], tokens[at:]


def _places(tokens: list[str]) -> int:
    return sum(token in _PADDING for token in tokens)


def _rounded(number: Decimal, places: int) -> Decimal:
    return _ROUNDING.quantize(number, Decimal(1).scaleb(-places))


def _decimal(number: Decimal, tokens: list[str]) -> str:
    shape = "".join(token if len(token) == 1 else " " for token in tokens)
    # A comma between placeholders groups thousands; each one after the last placeholder divides by a thousand.
    number = number.scaleb(-3 * sum(map(len, re.findall(r"(?<=[0#?]),+(?![,0#?])", shape))))
    before, after = _sides([token for token in tokens if token != ","])
    if after and not _places(before):
        before = [*before, "#"]
    whole, _, decimals = f"{_rounded(number, _places(after)):f}".partition(".")
    digits = iter(decimals.rstrip("0"))
    rest = "".join(next(digits, _PADDING[token]) if token in _PADDING else _literal(token) for token in after)
    return _whole(int(whole), before, grouped=bool(re.search(r"[0#?],+[0#?]", shape))) + rest


def _whole(number: int, tokens: list[str], grouped: bool = False) -> str:
    """Fill the placeholders from the right. The leftmost takes all the digits that remain."""
    digits, left = list(str(number).lstrip("0")), _places(tokens)
    pieces: list[str] = []
    count = 0
    for token in reversed(tokens):
        if token not in _PADDING:
            pieces.append(_literal(token))
            continue
        left -= 1
        for _ in range(1 if left else max(len(digits), 1)):
            digit = digits.pop() if digits else _PADDING[token]
            pieces.append(digit + "," * (grouped and digit.isdigit() and count > 0 and count % 3 == 0))
            count += 1
    return "".join(reversed(pieces))


def _fraction(number: Decimal, tokens: list[str], found: re.Match[str]) -> str:
    before, after = tokens[: found.start()], "".join(map(_literal, tokens[found.end() :]))
    if found[2][0] in _PADDING:
        top, bottom = Fraction(number).limit_denominator(10 ** len(found[2]) - 1).as_integer_ratio()
    else:
        top, bottom = int(_rounded(number * int(found[2]), 0)), int(found[2])
    whole, top = divmod(top, bottom) if _places(before) else (0, top)
    return _whole(whole, before) + (f"{top}/{bottom}" if top else "0" * (not whole)) + after


def _moment(value: dt.date | dt.time | dt.timedelta, tokens: list[str]) -> str:
    if isinstance(value, dt.time):
        value = dt.datetime.combine(_DAY_ZERO, value)
    elif isinstance(value, dt.timedelta):
        if not dt.timedelta() <= value < dt.datetime.max - _DAY_ZERO:
            return ""
        value = _DAY_ZERO + value
    elif not isinstance(value, dt.datetime):
        value = dt.datetime.combine(value, dt.time())
    codes = [token.lower() for token in tokens]
    seconds = int((value - _DAY_ZERO).total_seconds())
    hour = (value.hour - 1) % 12 + 1 if {"am/pm", "a/p"} & set(codes) else value.hour
    numbers = {"d": value.day, "m": value.month, "h": hour, "s": value.second}
    elapsed = {"h": seconds // 3600, "m": seconds // 60, "s": seconds}
    units = [code.lstrip("[")[0] if re.fullmatch(r"[ymdhs]+|\[[hms]+\]", code) else "" for code in codes]
    pieces = []
    for at, (code, unit) in enumerate(zip(codes, units, strict=True)):
        if code in _NAMED:
            pieces.append(value.strftime(_NAMED[code]))
        elif code in ("a/p", "mmmmm"):
            pieces.append(value.strftime("%p" if code == "a/p" else "%B")[0])
        elif code.startswith(".0"):
            pieces.append(f".{value.microsecond:06}"[: len(code)])
        elif not unit:
            pieces.append(_literal(tokens[at]))
        elif code[0] == "[":
            pieces.append(str(elapsed[unit]).zfill(len(code) - 2))
        elif unit == "m" and ("".join(units[:at]).endswith("h") or "".join(units[at + 1 :]).startswith("s")):
            pieces.append(str(value.minute).zfill(len(code)))
        else:
            pieces.append(str(numbers.get(unit, value.year)).zfill(len(code)))
    return "".join(pieces)
