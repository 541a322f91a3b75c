"""The text of a BibTeX value.

Scopus writes plain text there, in which "%", "$" and "~" mean themselves, so only commands go to pylatexenc: given
the whole value, it would take "50% fell" for a comment, and drop every command that it does not know.
"""

import re
from functools import cache, lru_cache

from pylatexenc.latex2text import LatexNodes2Text
from pylatexenc.latexencode import get_builtin_uni2latex_dict

_GROUP = r"\{((?:[^{}]|\{[^{}]*+\})*+)\}"
# Prices are no formula: "$5 to $10".
_MATH = re.compile(r"(?<!\\)\$(?=\S)([^$]{1,400})(?<=[^\s\\])\$(?!\d)|\\\((.{1,400}?)\\\)")
_MATH_SCRIPT = re.compile(rf"(?<!\\)([_^])(?:{_GROUP}|(\\[A-Za-z]+|[^\s{{}}]))")
_TEXT_SCRIPT = re.compile(rf"\\text(sup|sub)(?:er)?script ?{_GROUP}")
_FRACTION = re.compile(rf"\\[td]?frac ?{_GROUP}{_GROUP}")
_ROOT = re.compile(rf"\\sqrt ?{_GROUP}")
_TOKEN = re.compile(
    r"(?P<accent>\\[\"'`^~=.] ?(?:\{\\?[A-Za-z]\}|\\[ij]\b|[A-Za-z])|\\[uvHcdbkr](?:\{\\?[A-Za-z]\}| [A-Za-z]))"
    r"|(?P<word>\\[A-Za-z]+)(?P<space> ?)|\\(?P<escaped>.)|[{}]",
    re.S,
)
_STYLE = re.compile(
    r"\\(?:(?:text|math)(?:it|bf|rm|sf|tt|sc|sl|up|normal|cal|bb)?|emph|it|em|bf|rm|sc|tt|[mh]box|url|ensuremath|left"
    r"|right|relax|protect|mkbib(?:emph|italic|bold)|operatorname|boldsymbol|underline)"
)
_LETTERS = {r"\ss", r"\o", r"\O", r"\l", r"\L", r"\ae", r"\AE", r"\aa", r"\AA", r"\oe", r"\OE", r"\i"}
_PUNCTUATION = re.compile(r"``|''|-(?<![-<]-)--?(?![->])|~(?<=[A-Za-z.]~)(?=\w)")
_MARKS = {"``": "“", "''": "”", "--": "–", "---": "—", "~": " "}
_SPACES = {",": " ", ";": " ", "\\": " ", "-": "", "/": "", "!": ""}


def latex_text(value: str, punctuation: bool = True) -> str:
    """The value without commands and braces. Raised and lowered text comes as HTML's <sup> and <sub>."""
    if "$" in value or "\\(" in value:
        value = _MATH.sub(_formula, value)
    if "\\" in value:
        value = _TEXT_SCRIPT.sub(r"<\1>\2</\1>", value)
    if punctuation:
        value = _PUNCTUATION.sub(lambda mark: _MARKS[mark[0]], value)
    return _TOKEN.sub(_token, value) if "\\" in value else value.replace("{", "").replace("}", "")


def _formula(match: re.Match[str]) -> str:
    def script(found: re.Match[str]) -> str:
        tag = "sup" if found[1] == "^" else "sub"
        return f"<{tag}>{found[2] or found[3] or ''}</{tag}>"

    def fraction(found: re.Match[str]) -> str:
        return "/".join(part if part.isalnum() else f"({part})" for part in found.groups())

    formula = re.sub(r"(?<=\d)(?=\\[td]?frac)", " ", match[1] or match[2])
    return _MATH_SCRIPT.sub(script, _ROOT.sub(r"√(\1)", _FRACTION.sub(fraction, formula)))


def _token(match: re.Match[str]) -> str:
    if word := match["word"]:
        if _STYLE.fullmatch(word):
            return ""
        if symbol := _symbol(word):
            return symbol + ("" if word in _LETTERS else match["space"])
        return match[0] + " " * match.string.startswith("{", match.end())  # an unknown command stays in sight
    if escaped := match["escaped"]:
        return _SPACES.get(escaped, escaped)
    return _symbol(match["accent"]) if match["accent"] else ""


@lru_cache(maxsize=4096)
def _symbol(command: str) -> str:
    if command in _symbols():
        return _symbols()[command]
    # A command that takes an argument has no text of its own.
    alone, followed = (LatexNodes2Text().latex_to_text(f"{command}{{}}{{}}{rest}") for rest in ("", "x"))
    return alone if followed == alone + "x" and len(alone) <= 4 and alone.isprintable() and "<" not in alone else ""


@cache
def _symbols() -> dict[str, str]:
    """pylatexenc writes more commands than it reads, so its table for writing is turned round."""
    table = sorted(get_builtin_uni2latex_dict().items(), reverse=True)
    written = {re.sub(r"\\ensuremath\{(.*)\}", r"\1", command): chr(code) for code, command in table}
    return written | {r"\textless": "<", r"\textgreater": ">", r"\lt": "<", r"\gt": ">", r"\textbar": "|"}
