"""Papers in Markdown."""

import itertools
import re
from collections.abc import Iterator, Sequence

import yaml
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from sciread.papers.declarations import is_declaration
from sciread.papers.outline import CAPTION, Outline, is_usual_heading, split_number, tidy
from sciread.papers.table_captions import Block, attach_captions
from sciread.papers.table_markup import read_html_table
from sciread.papers.tables import MAX_COLUMNS, make_table
from sciread.records import Paper, Table

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.{0,20000}?)\n(?:---|\.\.\.)[ \t]*\n", re.S)
_HEADING = re.compile(r"^(#{1,6}) +(\S.*)", re.M)
_RULE = re.compile(r"^(?:={3,}|\|? ?:?-+:? ?\|[-:| ]*)[ \t]*$|<table\b", re.M)
_COMMENT = re.compile(r"<!--[^>]{0,5000}-->")
_HTML_TABLE = re.compile(r"(<table\b(?:(?!<table\b).)*?</table>)", re.S | re.I)
# A heading that is only a line in bold ranks below the marked ones, so that the next of those ends its section.
_UNMARKED_LEVEL = 7
_FORMULA = re.compile(r"\$\$[^$]{1,2000}\$\$|\$[^\s$][^$]{0,500}(?<!\s)\$(?!\d)")
_STAR = re.compile(r"(?<=[\d)])\*{1,3}(?![^\W\d])|(?<=[\w)])\*{1,2}(?=[\d(])|(?<=\w)\*(?=\w)(?!\w+\*(?!\w))")
_FOOTNOTE = re.compile(r"^\[\^([\w-]{1,40})\]: ", re.M)
_PIPE_ROWS = re.compile(r"^(?:\|.*\|[ \t]*(?:\n|\Z)){2,}", re.M)
_TAG = re.compile(r"<(/?\w+)")
# Any other "tag", such as <unk>, is the author's text.
_TAGS = {"sup": "^", "br": " ", "/sup": ""} | {
    slash + name: ""
    for slash in ("", "/")
    for name in (
        *("a", "b", "i", "u", "sub", "em", "strong", "span", "img", "div", "p", "center", "small"),
        *("html", "body", "table", "thead", "tbody", "caption", "figure", "figcaption"),
    )
}


def looks_like_markdown(text: str) -> bool:
    """One "#" proves nothing: a table's row may start with "# of patients", and PDF viewers copy "©" as "#"."""
    headings = _HEADING.findall(text)
    is_marked = any(len(marks) > 1 or is_usual_heading(name.strip()) for marks, name in headings)
    is_spaced = len(re.findall(r"\n\n# (?!of )\S.*\n\n", text)) > 1 + text.count("\n") // 200
    return bool(
        is_marked or is_spaced or _HEADING.match(text.lstrip()) or _FRONT_MATTER.match(text) or _RULE.search(text)
    )


def parse_markdown(text: str) -> Paper:
    """Code blocks are left out; formulas stay as they were typed."""
    front, text = _split_front_matter(text)
    outline = Outline(front.get("title", ""), front.get("abstract", ""))
    first_heading = True
    for block in attach_captions(list(_blocks(_COMMENT.sub("", text)))):
        if isinstance(block, Table):
            outline.table(block, "is a picture or is missing from the file, so only its caption is read")
        elif block.is_footnote:
            outline.aside("Footnotes", block.text)
        elif block.is_caption or CAPTION.match(block.text):
            outline.caption(block.text)
        elif block.level:
            is_named = is_usual_heading(block.text) or is_declaration(block.text)
            is_title = first_heading and not is_named and split_number(block.text)[0] is None
            if is_title and outline.paper.title in ("", block.text):
                outline.paper.title = block.text
            else:
                outline.heading(block.text, block.level)
            first_heading = False
        elif is_usual_heading(block.text) or is_declaration(block.text):
            outline.heading(block.text, _UNMARKED_LEVEL)
        else:
            outline.paragraph(block.text)
    return outline.paper


def _blocks(text: str) -> Iterator[Block | Table]:
    # Without HTML blocks and indented code, text inside a <div> or behind a tab is read like any other.
    parser = MarkdownIt("commonmark").enable("table").disable(["html_block", "code"])
    parser.inline.ruler.before("escape", "formula", _formula)
    parser.inline.ruler.before("emphasis", "star", _star)
    # A footnote is escaped, or it would be taken for a link's definition.
    text = _FOOTNOTE.sub(r"\n\\[^\1]: ", text)
    for number, part in enumerate(_HTML_TABLE.split(text)):
        if number % 2:
            yield read_html_table(part)
        else:
            yield from _markdown_blocks(parser.parse(_PIPE_ROWS.sub(_mend_pipes, _keep_numbers_apart(part))))


def _mend_pipes(match: re.Match[str]) -> str:
    """Converters write tables whose rule is missing or has another length. Markdown would lose their cells."""
    lines = match[0].rstrip("\n").split("\n")
    rows = [line.rstrip() for line in lines if not _RULE.fullmatch(line)]
    widths = [row.count("|") - row.count("\\|") - 1 for row in rows]
    if not rows or not 1 < max(widths) <= MAX_COLUMNS:
        return match[0]
    # Under an empty header, the real one is found as in any table that does not mark it.
    head, width = (rows.pop(0), widths[0]) if _RULE.fullmatch(lines[1]) and rows[0] in lines[0] else ("| |", 1)
    return "\n".join(["", head + " |" * (max(widths) - width), "|" + "--|" * max(widths), *rows, "", ""])


def _markdown_blocks(tokens: Sequence[Token]) -> Iterator[Block | Table]:
    rows: list[list[str]] = []
    year = ""
    for opening, token in itertools.pairwise([Token("start", "", 0), *tokens]):
        children = token.children or []
        if token.type == "list_item_open" and len(token.info) > 2:  # a paragraph that opens "2020. We" is no list
            year = f"{token.info}{token.markup} "
        elif token.type == "fence" and token.info.strip() == "math":
            yield Block(tidy(token.content))
        elif token.type == "tr_open":
            rows.append([])
        elif token.type == "table_close":
            yield make_table(rows[:1], rows[1:])
            rows = []
        elif opening.type in ("th_open", "td_open"):
            rows[-1].append(_words(children))
        elif token.type == "inline" and token.content.startswith("\\[^"):
            yield Block(_words(children).partition("]: ")[2], is_footnote=True)
        elif token.type == "inline":
            for image in children:
                if image.type == "image" and " " in image.content.strip():  # one word is a file's name
                    yield Block(_words(image.children or []), is_caption=True)
            if words := _words(children):
                yield Block(year + words, int(opening.tag[1]) if opening.type == "heading_open" else 0)
            year = ""


def _split_front_matter(text: str) -> tuple[dict[str, str], str]:
    match = _FRONT_MATTER.match(text)
    try:
        values = yaml.load(match[1], yaml.BaseLoader) if match else None
    except (yaml.YAMLError, RecursionError):  # a rule above ordinary text
        values = None
    if not match or not isinstance(values, dict):
        return {}, text
    return {key: value for key, value in values.items() if isinstance(value, str)}, text[match.end() :]


def _keep_numbers_apart(text: str) -> str:
    """As in XML, 10<sub>2</sub> is "10_2" and log<sub>2</sub>8 is "log2 8"."""
    return re.sub(r"(?<=\d)</su[bp]>(?=\d)", " ", re.sub(r"(?<=\d)<sub>(?=\d)", "_", text))


def _formula(state: StateInline, silent: bool) -> bool:
    """Keep the stars and underscores of $a_i * b_i$ from being read as emphasis."""
    match = _FORMULA.match(state.src, state.pos, state.posMax)
    if match:
        if not silent:
            state.push("text", "", 0).content = match[0]
        state.pos = match.end()
    return bool(match)


def _star(state: StateInline, silent: bool) -> bool:
    """Keep the stars of "2*2*2", "Time*Group*Sex" and "0.4**, 0.2**" from being read as emphasis."""
    match = _STAR.match(state.src, state.pos, state.posMax)
    is_open = any(mark.marker == ord("*") and mark.open and not mark.close for mark in state.delimiters[-1:])
    if not match or is_open:
        return False
    if not silent:
        state.push("text", "", 0).content = match[0]
    state.pos = match.end()
    return True


def _words(children: Sequence[Token]) -> str:
    parts = []
    for child in children:
        if child.type == "html_inline":
            tag = _TAG.match(child.content)
            is_text = tag and " " in child.content.strip("</> ") and "=" not in child.content  # "a <b and c> d"
            parts.append(child.content if is_text else _TAGS.get(tag[1].lower(), child.content) if tag else "")
        elif child.type != "image":
            parts.append(" " if child.type.endswith("break") else child.content)
    return tidy("".join(parts))
