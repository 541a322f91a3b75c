"""Parsing XML safely, and the text of an element that holds inline markup or MathML."""

import re
from collections.abc import Iterator
from itertools import cycle
from typing import Any

from lxml import etree

# Nothing is fetched and no external entity is read, whatever the DOCTYPE says.
# Do not add `collect_ids=False`: it makes libxml2 load the DTD after all.
PARSER_OPTIONS: dict[str, Any] = {
    "resolve_entities": "internal",
    "load_dtd": False,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}

# XML cannot hold these control characters, so they can stand for the edges of raised and lowered text.
_SUP, _END_SUP, _SUB, _END_SUB = "\1\2\3\4"
_EDGES = {"sup": (_SUP, _END_SUP), "sub": (_SUB, _END_SUB), "inf": (_SUB, _END_SUB)}
_SCRIPTS = {"msup": ("sup",), "msub": ("sub",), "msubsup": ("sub", "sup")}
_BLOCKS = frozenset(
    {"p", "br", "break", "lb", "hr", "li", "item", "list-item", "title", "label", "term", "def", "td", "th"}
    | {"DispFormula", "disp-formula", "formula", "div", "mspace", "mtd"}
)
_LIMITS = {"munder": "_", "mover": "^", "munderover": "_^"}
_ROOTS = {"2": "√", "3": "∛", "4": "∜"}
_ALTERNATIVES = frozenset({"annotation", "annotation-xml", "mphantom"})
_RAISED = re.compile("\1([^\1\2]*)\2")
_ORDINALS = frozenset({"st", "nd", "rd", "th"})
_LOWERED_DIGIT = re.compile("(?<=\\d)\3(?=\\d)")
_DIGIT_FOLLOWS = re.compile("(?<=\\d)[\2\4](?=\\d)")
_INVISIBLE = re.compile("((?<=\\d)\u2062(?=\\d))|[\u2061-\u2063]")  # MathML's operators, such as invisible times
_ANY_EDGE = re.compile("[\1-\4]")


def flatten(element: etree._Element | None) -> str:
    """All the text in order, with single spaces. Numbers never run together: 10<sup>5</sup> is "10^5"."""
    if element is None:
        return ""
    text = _write_scripts("".join(_pieces(element))) if len(element) else element.text or ""
    return " ".join(text.split())


def replace_with_text(element: etree._Element, text: str) -> None:
    """Take an element out of its tree, and leave `text` in its place."""
    if (parent := element.getparent()) is not None:
        # Adding the text to its neighbour's would take quadratic time in a paragraph with many citations.
        holder = etree.Element("span")
        holder.text, holder.tail = text, element.tail
        parent.replace(element, holder)


def _pieces(element: etree._Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        name = name_of(child)
        if name == "math":
            yield _formula(child)
        elif name:
            opening, closing = (" ", " ") if name in _BLOCKS else _EDGES.get(name, ("", ""))
            yield from (opening, *_pieces(child), closing)
        yield child.tail or ""


def name_of(element: etree._Element) -> str:
    """The tag without its namespace; empty for a comment or a processing instruction."""
    return element.tag.rpartition("}")[2].rpartition(":")[2] if isinstance(element.tag, str) else ""


def _formula(element: etree._Element) -> str:
    name = name_of(element)
    if name == "mtext":
        return "".join(_pieces(element))
    children = [child for child in element if name_of(child) and name_of(child) not in _ALTERNATIVES]
    parts = [_formula(child) for child in children]
    for index, script in enumerate(_SCRIPTS.get(name, ())[: max(len(parts) - 1, 0)], 1):
        is_sum = script == "sup" and re.search(r"\w[-−+/]\w", parts[index])  # 2^(n+1) is not 2^n+1
        parts[index] = (f"({parts[index]})" if is_sum else parts[index]).join(_EDGES[script])
    if name == "mfrac":
        is_binomial = re.fullmatch(r"0+(?:\.0*)?[a-z]*", element.get("linethickness", ""))
        return " choose ".join(parts) if is_binomial else "/".join(map(_grouped, parts))
    if name == "mroot" and len(parts) == 2:
        sign = _ROOTS.get(parts[1])
        return f"{sign}({parts[0]})" if sign else f"({parts[0]})^(1/{_grouped(parts[1])})"
    if name == "mfenced":
        marks = "".join(element.get("separators", ",").split()) or " "
        inside = "".join(marks[min(at, len(marks)) - 1] * bool(at) + part for at, part in enumerate(parts))
        return element.get("open", "(") + inside + element.get("close", ")")
    if name in _LIMITS and (len(parts) > 2 or any(map(str.isalnum, "".join(parts[1:])))):  # not an accent
        return (
            parts[0]
            + "".join(mark + _grouped(part) for mark, part in zip(_LIMITS[name], parts[1:], strict=False))
            + " "
        )
    if name == "mmultiscripts" and parts:
        return _multiscripts(children, parts)
    tails = [(child.tail or "").strip() for child in children]
    for index in range(1, len(parts)):  # 2 and a half is not 21/2; but a number may be set digit by digit
        pair, touch = children[index - 1 : index + 1], parts[index - 1][-1:] + parts[index][:1]
        if len(touch) == 2 and touch.isalnum() and any(map(_is_fraction, pair)):
            tails[index - 1] += " "
    text = (element.text or "").strip() + "".join(part + tail for part, tail in zip(parts, tails, strict=True))
    return f"√({text})" if name == "msqrt" else f" {text}" if name in _BLOCKS else text


def _grouped(part: str) -> str:
    return part if part.replace(".", "").isalnum() else f"({part})"


def _is_fraction(element: etree._Element) -> bool:
    return name_of(element) == "mfrac" or (name_of(element) in ("mrow", "mstyle") and any(map(_is_fraction, element)))


def _multiscripts(children: list[etree._Element], parts: list[str]) -> str:
    """Pairs of a lowered and a raised script follow the base; those after <mprescripts/> stand before it."""
    cut = next((at for at, child in enumerate(children) if name_of(child) == "mprescripts"), len(parts))
    after, before = (
        "".join(part.join(_EDGES[edge]) for part, edge in zip(scripts, cycle(("sub", "sup"))) if part)
        for scripts in (parts[1:cut], parts[cut + 1 :])
    )
    return before + parts[0] + after


def _write_scripts(text: str) -> str:
    text = text.replace(_END_SUP + _SUP, "").replace(_END_SUB + _SUB, "")
    text = _RAISED.sub(_caret, _DIGIT_FOLLOWS.sub(r"\g<0> ", text))
    text = _INVISIBLE.sub(lambda found: "×" if found[1] else "", text)
    return _ANY_EDGE.sub("", _LOWERED_DIGIT.sub("_", text))


def _caret(match: re.Match[str]) -> str:
    """Exponents get a caret; CD4+, 2nd and a trade mark need none."""
    raised, follows_digit = match[1], match.string[match.start() - 1 : match.start()].isdigit()
    is_exponent = any(map(str.isdigit, raised)) or (follows_digit and raised.isalpha() and raised not in _ORDINALS)
    return f"^{raised}" if is_exponent else raised
