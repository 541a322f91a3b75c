"""Taking HTML and JATS tags out of text in which "<" may as well mean "less than"."""

import re
from html import escape, unescape

from lxml import etree

from sciread.text.markup import flatten

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "title", "st", "section-title"}
_BLOCKS = {
    *("p", "br", "hr", "div", "sec", "section", "para", "abstract", "abstracttext", "ul", "ol", "li", "list"),
    *("list-item", "dl", "dt", "dd", "blockquote", "disp-quote", "table", "tr", "html", "body", "simple-para"),
}
_CELLS = {"td", "th", "label", "disp-formula"}
# These change what the text says, so they are left for `flatten` to write out.
_KEPT = {"sup", "sub", "inf", "math", "annotation", "annotation-xml"}
_MATHML = re.compile(
    r"m(?:[inos]|row|text|space|su[bp]|subsup|frac|sqrt|root|fenced|over|under|underover|style|table|t[rd]|padded"
    r"|multiscripts|prescripts|enclose|phantom)|semantics|none"
)
_STYLES = {
    *("a", "b", "i", "u", "em", "strong", "span", "font", "small", "big", "tt", "code", "cite", "abbr", "mark", "sc"),
    *("scp", "it", "bold", "italic", "underline", "monospace", "roman", "named-content", "styled-content", "ext-link"),
    *("uri", "url", "email", "xref", "inline-formula", "formula", "tex", "tex-math", "alternatives", "tbody", "thead"),
    *("img", "inline-graphic", "graphic"),
}
_KNOWN = _HEADINGS | _BLOCKS | _CELLS | _KEPT | _STYLES
_NEVER_CLOSED = {"p", "br", "hr", "li", "img"}
# Every attribute needs a value, or "a<b and c>d" would hold a tag.
_TAG = re.compile(
    r"""<(/?)([A-Za-z][\w-]{0,20}:)?([A-Za-z][\w-]{0,30})"""
    r"""((?:\s+[\w:-]+=(?:"[^"<>]*+"|'[^'<>]*+'|[^\s"'<>]++))*+)\s*+(/?)>"""
)
_COMMENT = re.compile(r"<!--[^<>]*-->|<!\[CDATA\[|\]\]>(?=\s*(?:<|$))")
# Without its semicolon, "&not" in "R&notes" is no entity.
_ENTITY = re.compile(r"&(?:amp;){0,3}(#[0-9]{1,7};|#[xX][0-9A-Fa-f]{1,6};|[A-Za-z][A-Za-z0-9]{1,30};)")
# A few bold words that open a sentence, with no colon to show that they are a heading.
_RUN_IN = re.compile(
    r"((?:^|[.?!>\n])\s{0,9}<((?:jats:)?(?:b|strong|bold))>[A-Z][A-Za-z /&]{2,40}?)\.? ?</\2>\s{0,9}(?=[A-Z0-9])"
)
_LABEL = re.compile(r'\blabel="([^"]+)"', re.I)
# The HTML parser silently stops at a depth of 256.
_MOST_UNCLOSED = 100
_BREAK = "\x1e"
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def without_markup(text: str) -> str:
    """The text with its entities decoded and its tags taken out, also tags that were escaped.

    Paragraphs are set apart by a blank line, a heading gets a colon, and 10<sup>5</sup> becomes 10^5. Text that only
    looks like a tag, such as "p <0.01" or "<name>", stays.
    """
    if "&" in text:
        text = _ENTITY.sub(_character, text)
    if "<" not in text:
        return text
    bare = _COMMENT.sub("", text)
    if len(_RUN_IN.findall(bare)) > 1:
        bare = _RUN_IN.sub(r"\1:</\2> ", bare)
    if not (tags := _real_tags(bare)):
        return text
    pieces, end = [], 0
    for tag in tags:
        pieces += [escape(_NOT_XML.sub(" ", bare[end : tag.start()]), quote=False), _replacement(tag)]
        end = tag.end()
    blocks = ("".join(pieces) + escape(_NOT_XML.sub(" ", bare[end:]), quote=False)).split(_BREAK)
    return "\n\n".join(filter(None, map(_block_text, blocks)))


def _character(entity: re.Match[str]) -> str:
    character = unescape(f"&{entity[1]}")
    # `unescape` would also decode the start of an unknown name.
    return character if len(character) <= 2 else entity[0].replace("&amp;", "&")


def _real_tags(text: str) -> list[re.Match[str]]:
    """The tags of known names. Most count only if the text also closes them: in physics, "<a>" is a direction."""
    found = [(tag, tag[3].lower()) for tag in _TAG.finditer(text)]
    closed = {name for tag, name in found if tag[1]}
    return [
        tag
        for tag, name in found
        if (name in _KNOWN or tag[2] or ("math" in closed and _MATHML.fullmatch(name)))
        and (name in closed or name in _NEVER_CLOSED or tag[5] or tag[2] in ("jats:", "mml:"))
    ]


def _replacement(tag: re.Match[str]) -> str:
    closing, name = tag[1], tag[3].lower()
    if name in _KEPT or _MATHML.fullmatch(name):
        return f"<{closing}{name}{tag[4]}>" + (f"</{name}>" if tag[5] else "")
    if name in _HEADINGS:
        return _BREAK if closing or tag[5] else f"{_BREAK}<h1>"
    if name in _BLOCKS:
        label = _LABEL.search(tag[4])
        return f"{_BREAK}<h1>{label[1]}{_BREAK}" if label else _BREAK
    return " " if name in _CELLS else ""


def _block_text(block: str) -> str:
    is_heading, block = block.startswith("<h1>"), block.removeprefix("<h1>")
    if block.count("<") - 2 * block.count("</") > _MOST_UNCLOSED:
        block = re.sub("<[^<>]*>", " ", block)
    if "<" in block:
        text = flatten(etree.fromstring(f"<body>{_NOT_XML.sub(' ', block)}</body>", etree.HTMLParser()).find("body"))
    else:
        text = " ".join(unescape(block).split())
    return f"{text.rstrip(' :.')}:" if is_heading and text and not text.endswith("?") else text
