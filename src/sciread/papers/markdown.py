"""Papers in Markdown."""

import re
from html import escape

import yaml
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from sciread.papers.headings import is_usual_heading
from sciread.papers.outline import Outline
from sciread.papers.table_markup import parse_html
from sciread.papers.tables import MAX_COLUMNS
from sciread.papers.web_page import read_markup
from sciread.records import Paper

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.{0,20000}?)\n(?:---|\.\.\.)[ \t]*\n", re.S)
_HEADING = re.compile(r"^(#{1,6}) +(\S.*)", re.M)
_RULE = re.compile(r"^(?:={3,}|\|? ?:?-+:? ?\|[-:| ]*)[ \t]*$|<table\b", re.M)
_COMMENT = re.compile(r"<!--[^>]{0,5000}-->")
_HTML_TABLE = re.compile(r"(<table\b(?:(?!<table\b).)*?</table>)", re.S | re.I)
_FORMULA = re.compile(r"\$\$[^$]{1,2000}\$\$|\$[^\s$][^$]{0,500}(?<!\s)\$(?!\d)")
_STAR = re.compile(r"(?<=[\d)])\*{1,3}(?![^\W\d])|(?<=[\w)])\*{1,2}(?=[\d(])|(?<=\w)\*(?=\w)(?!\w+\*(?!\w))")
_FOOTNOTE = re.compile(r"^\[\^([\w-]{1,40})\]: ", re.M)
_PIPE_ROWS = re.compile(r"^(?:\|.*\|[ \t]*(?:\n|\Z)){2,}", re.M)
# Any other "tag", such as <unk> or the one in "a <b and c> d", is the author's text.
_TAG = re.compile(
    r"(?is)</?(a|b|i|u|s|del|sub|sup|br|em|strong|span|img|div|p|center|small|html|body|figure|figcaption)"
    r"(\s[^>]*=[^>]*)?\s*/?>"
)


def looks_like_markdown(text: str) -> bool:
    """One "#" proves nothing: a table's row may start with "# of patients", and PDF viewers copy "©" as "#"."""
    headings = _HEADING.findall(text)
    is_marked = any(len(marks) > 1 or is_usual_heading(name.strip()) for marks, name in headings)
    is_spaced = len(re.findall(r"\n\n# (?!of )\S.*\n\n", text)) > 1 + text.count("\n") // 200
    return bool(
        is_marked or is_spaced or _HEADING.match(text.lstrip()) or _FRONT_MATTER.match(text) or _RULE.search(text)
    )


def parse_markdown(text: str) -> Paper:
    """Formulas stay as they were typed."""
    front, text = _split_front_matter(text)
    # Without HTML blocks and indented code, text inside a <div> or behind a tab is read like any other.
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["html_block", "code"])
    parser.inline.ruler.before("escape", "formula", _formula)
    parser.inline.ruler.before("emphasis", "star", _star)
    parser.add_render_rule("html_inline", lambda _, tokens, at, *__: _tag_or_text(tokens[at].content))
    parser.add_render_rule("image", lambda _, tokens, at, *__: _picture(tokens[at].content))
    # A footnote is escaped, or it would be taken for a link's definition.
    parts = _HTML_TABLE.split(_FOOTNOTE.sub(r"\n\\[^\1]: ", _COMMENT.sub("", text)))
    parts[::2] = [parser.render(_PIPE_ROWS.sub(_mend_pipes, part)) for part in parts[::2]]
    markup = re.sub(r"<p>\[\^[\w-]+\]: ", "<p role=doc-footnote>", "".join(parts))
    markup = re.sub(r'<li>(?<=<ol start="(\d{4})">\n<li>)', r"<li>\1. ", markup)  # "2020. We" opens no list
    markup = markup.replace('<pre><code class="language-math">', "<p><code>")
    return read_markup(parse_html(markup), Outline(front.get("title", ""), front.get("abstract", "")))


def _picture(description: str) -> str:
    """One word is a file's name."""
    return (
        f"<figcaption>{escape(description.replace('**', ''))}</figcaption>" if " " in description.strip() else "<img>"
    )


def _tag_or_text(tag: str) -> str:
    return tag if _TAG.fullmatch(tag) else escape(tag)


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


def _split_front_matter(text: str) -> tuple[dict[str, str], str]:
    match = _FRONT_MATTER.match(text)
    try:
        values = yaml.load(match[1], yaml.BaseLoader) if match else None
    except (yaml.YAMLError, RecursionError):  # a rule above ordinary text
        values = None
    if not match or not isinstance(values, dict):
        return {}, text
    return {key: value for key, value in values.items() if isinstance(value, str)}, text[match.end() :]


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
