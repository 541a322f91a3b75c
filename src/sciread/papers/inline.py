"""Rewriting the inline markup of JATS and TEI that would be misread as plain text: citations, marks and formulas."""

import re
from itertools import islice

from lxml import etree

from sciread.papers.headings import may_run_in
from sciread.text.markup import flatten, name_of, replace_with_text

BOLD, ITALIC = ("bold", "b", "strong"), ("italic", "i", "em")
_TEX_BODY = re.compile(r"\\begin\{document\}(.*)\\end\{document\}", re.S)
_NUMBERS = re.compile(r"\d+[a-z]?(?: ?[,;–—−‐-]+ ?\d+[a-z]?)*")
_SEPARATORS = re.compile(r"[\s,;–—−‐-]*")
_INDENTED_MARK = re.compile(r"[ \t]*\n\s*(?:[)\]]|[,.;](?!\d))")
_IN_BRACKETS = re.compile(r"(?:[\[(][^\[\]()]{0,80}|\b(?i:refs?\.?|references?) ?)$")


def spaced(element: etree._Element, separator: str = " ") -> str:
    """The text of metadata, whose elements have no spaces between them."""
    return separator.join(filter(None, (str(text).strip(", \n\t") for text in element.itertext())))


def take(element: etree._Element | None) -> str:
    """An element's text, which is then gone from the tree."""
    text = flatten(element)
    for part in [] if element is None else list(element.iter()):
        part.text, part[:] = None, []
    return text


def run_in_of(paragraph: etree._Element, text: str) -> str:
    """The words in bold or italics that open a paragraph with this `text`, if they are its heading."""
    first = next((child for child in paragraph if name_of(child) != "a" or len(child) or child.text), None)
    if first is None or (paragraph.text or "").strip() or name_of(first) not in (*BOLD, *ITALIC):
        return ""
    lead = flatten(first)
    is_heading = text.startswith(lead) and may_run_in(lead, text[len(lead) :], name_of(first) in BOLD)
    return lead if is_heading and not text[len(lead) - 1 : len(lead) + 1].isalnum() else ""


def rewrite_inline(article: etree._Element) -> None:
    """Change the tree in place, so that `flatten` gives the text that a reader sees."""
    for element in article.iter("{*}italic", "{*}bold", "{*}sup", "{*}sub", "{*}xref", "{*}hi"):
        _unindent(element)
    for formula in article.iter("{*}disp-formula", "{*}inline-formula"):
        _keep_one_form(formula)
    for label in article.findall(".//{*}disp-formula/{*}label") + article.findall(".//{*}formula/{*}label"):
        owner, number = label.getparent(), flatten(label).strip("()")
        replace_with_text(label, "")
        if number and owner is not None and flatten(owner):
            etree.SubElement(owner, "label").text = f"({number})"
    for parent in dict.fromkeys(xref.getparent() for xref in article.iter("{*}xref", "{*}ref")):
        if parent is not None:
            _set_references_apart(parent)


def _unindent(element: etree._Element) -> None:
    """An indented file has line breaks around inline markup, which would read as "( n = 30)" and "10 ^5"."""
    parent, previous, tail = element.getparent(), element.getprevious(), element.tail or ""
    before = (previous.tail if previous is not None else parent.text if parent is not None else None) or ""
    if "\n" in before[len(before.rstrip()) :]:
        follows_text = before.strip() or previous is not None
        hugs = name_of(element) in ("sup", "sub") and follows_text and not (element.tail or " ")[0].isalpha()
        if hugs or _text_before(element).rstrip().endswith(("(", "[")):
            if previous is not None:
                previous.tail = before.rstrip()
            elif parent is not None:
                parent.text = before.rstrip()
    if _INDENTED_MARK.match(tail):
        element.tail = tail.lstrip()


def _keep_one_form(formula: etree._Element) -> None:
    has_mathml = any(name_of(element) == "math" for element in formula.iter())
    for tex in formula.iter("{*}tex-math"):
        body = _TEX_BODY.search(tex.text or "")
        tex.text = "" if has_mathml else body[1] if body else tex.text


def _set_references_apart(parent: etree._Element) -> None:
    """A cited work's number goes in brackets and a footnote's mark after a caret, so that neither joins a number."""
    is_raised = name_of(parent) == "sup"
    if is_raised and all(map(_cites, parent)) and _NUMBERS.fullmatch(numbers := flatten(parent).strip(",")):
        replace_with_text(parent, _bracketed(numbers, _text_before(parent), is_raised=True))
        return
    child = next(iter(parent), None)
    while child is not None:
        run = [child]
        if _cites(child):
            for following in child.itersiblings():
                if not (_cites(following) and _SEPARATORS.fullmatch(run[-1].tail or "")):
                    break
                run.append(following)
        after = run[-1].getnext()
        if _cites(child):
            _bracket_run(run)
        elif _link_kind(child) in ("fn", "table-fn", "foot") and not is_raised:
            mark = _bare_text(child)
            if mark.isalnum() and len(mark) < 3 and not re.search(r"(?i)note $", _text_before(child)):
                replace_with_text(child, f"^{mark} " if (child.tail or "")[:1].isalnum() else f"^{mark}")
        child = after


def _bracket_run(run: list[etree._Element]) -> None:
    numbers = "".join(_bare_text(link) + (link.tail or "") for link in run[:-1]) + _bare_text(run[-1])
    numbers = " ".join(numbers.split()).strip(",")
    if not _NUMBERS.fullmatch(numbers) or any(not link.tail and _bare_text(link).isdigit() for link in run[:-1]):
        numbers = ",".join(filter(None, (_bare_text(link).strip(",") for link in run)))
    if _NUMBERS.fullmatch(numbers) and not re.match(r"\d{4}", numbers):  # a year is part of "Smith, 2020"
        text = _bracketed(numbers, _text_before(run[0]), is_raised=run[0].find("{*}sup") is not None)
        for link in run[:-1]:
            link.tail = ""
            replace_with_text(link, "")
        replace_with_text(run[-1], f"{text} " if (run[-1].tail or "")[:1].isalnum() else text)


def _bracketed(numbers: str, before: str, is_raised: bool) -> str:
    if before.endswith(("[", "(")) or (not is_raised and not before[-1:].isalnum() and _IN_BRACKETS.search(before)):
        return numbers
    return f"[{numbers}]" if before.endswith((".", ",", ";", ":")) else f" [{numbers}]"


def _cites(element: etree._Element) -> bool:
    return _link_kind(element) == "bibr"


def _link_kind(element: etree._Element) -> str | None:
    return element.get("ref-type") or element.get("type") if name_of(element) in ("xref", "ref") else None


def _bare_text(element: etree._Element) -> str:
    return "".join(map(str, element.itertext())).strip()


def _text_before(element: etree._Element) -> str:
    """The last hundred or so characters in front of an element, within its parent."""
    text, parent = "", element.getparent()
    for sibling in islice(element.itersiblings(preceding=True), 20):
        text = _bare_text(sibling) + (sibling.tail or "") + text
        if len(text) > 100:
            return text[-100:]
    return (((parent.text or "") if parent is not None else "") + text)[-100:]
