"""Tables marked up as in HTML and JATS (tr, td), OASIS CALS (row, entry) or TEI (row, cell)."""

import re
from dataclasses import replace

from lxml import etree

from sciread.papers.tables import LINE_BREAK, MAX_COLUMNS, PICTURE, SourceCell, make_table, mended, names_group, spread
from sciread.records import Table
from sciread.text.markup import flatten, name_of, replace_with_text

_ROWS, _CELLS = ("tr", "row"), ("td", "th", "entry", "cell")
_NOT_XML = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|&#(?:x0*1?[0-8bcef]|0*[0-8]|1[124-9]|2\d|3[01]);", re.I
)
_SPACES = re.compile(r"[ \t\n]*([\xa0\u2000-\u200a\u3000]+)")
_PADDING = re.compile(r"(?:padding-left|margin-left|text-indent): *(\d{1,4}(?:\.\d+)?)")
_LETTER_MARKS = re.compile(r"[a-z](?:, ?[a-z])*,?")


def parse_html(markup: str) -> etree._Element:
    """The tree of a page or a piece of HTML, however malformed. Nothing is fetched."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    return etree.HTML(f"{_NOT_XML.sub('', markup)}<br>".encode(), parser)


def read_html_table(markup: str) -> Table:
    """The first table in a piece of HTML, with its caption. It has no rows if there is none."""
    table = parse_html(markup).find(".//table")
    return Table() if table is None else replace(read_table(table), caption=flatten(table.find("caption")))


def read_table(element: etree._Element) -> Table:
    """The rows of a `table` element, or of a CALS `tgroup`."""
    raise_marks(element)
    for picture in list(element.iter("{*}inline-graphic", "{*}graphic", "{*}img")):
        if not any(map(flatten, picture.iterancestors("{*}alternatives", "{*}inline-formula"))):
            replace_with_text(picture, f" {PICTURE} ")
    for line in element.iter("{*}break", "{*}br", "{*}lb", "{*}p"):
        if name_of(line) != "p" or line.getnext() is not None:
            line.tail = LINE_BREAK + (line.tail or "")
    specs = [spec for spec in element if name_of(spec) == "colspec"]
    places = {spec.get("colname", ""): _number(spec.get("colnum"), place) for place, spec in enumerate(specs, 1)}
    head: list[list[str]] = []
    body: list[tuple[list[str], etree._Element | None]] = []
    notes = []
    for group in sorted((element, *element), key=lambda group: name_of(group) == "tfoot"):
        rows = [[cell for cell in row if name_of(cell) in _CELLS] for row in group if name_of(row) in _ROWS]
        is_head = name_of(group) == "thead" or not head
        spans = [[_cell(cell, places) for cell in row] for row in rows]
        for cells, row in zip(rows, spread(mended(spans) if name_of(group) == "thead" else spans), strict=True):
            is_head = is_head and not body and (name_of(group) == "thead" or all(map(_is_heading, cells)))
            if is_head:
                head.append(row)
            elif name_of(group) == "tfoot" and len(set(filter(None, row))) == 1:
                notes.append(max(row).replace(LINE_BREAK, " "))
            elif body and cells and _text(cells[0]) != row[0]:  # under a heading that spans several rows
                body.append((row, body[-1][1]))
            else:
                body.append((row, next(iter(cells), None)))
    return replace(make_table(head, [row for row, _ in body], _indents(body)), notes=notes)


def _indents(body: list[tuple[list[str], etree._Element | None]]) -> list[int]:
    """Rows that belong to a group are set in by spaces or by a style, or else are those that are not in bold."""
    indents = [0 if stub is None else _indent(stub) for _, stub in body]
    bold = [stub is not None and _is_bold(stub) for _, stub in body]
    if not any(indents) and any(is_bold and names_group(row) for is_bold, (row, _) in zip(bold, body, strict=True)):
        return [int(not is_bold) for is_bold in bold]
    return indents


def _indent(cell: etree._Element) -> int:
    if padding := _PADDING.search(cell.get("style", "")):
        return round(10 * float(padding[1]))
    spaces = _SPACES.match("".join(map(str, cell.itertext())))
    return sum(4 if space in "\u2003\u3000" else 1 for space in spaces[1]) if spaces else 0


def _is_bold(cell: etree._Element) -> bool:
    return any(flatten(part)[:3] == flatten(cell)[:3] for part in cell.iter("{*}bold", "{*}b", "{*}strong", "{*}th"))


def raise_marks(element: etree._Element) -> None:
    """Write the letters that point to a table's footnotes as "^a", since "Age" and its mark would read "Agea"."""
    for raised in list(element.iter("{*}sup")):
        if _LETTER_MARKS.fullmatch(mark := flatten(raised)):
            replace_with_text(raised, f"^{mark} " if (raised.tail or "")[:1].isalnum() else f"^{mark}")


def _is_heading(cell: etree._Element) -> bool:
    return name_of(cell) == "th" or cell.get("role") in ("head", "label") or not _text(cell)


def _cell(cell: etree._Element, places: dict[str, int]) -> SourceCell:
    named = places.get(cell.get("nameend", ""), 0) - places.get(cell.get("namest", ""), MAX_COLUMNS) + 1
    columns = _number(cell.get("colspan") or cell.get("cols"), max(named, 1))
    rows = _number(cell.get("rowspan") or cell.get("rows"), _number(cell.get("morerows"), 0) + 1)
    return SourceCell(_text(cell), columns, rows)


def _text(cell: etree._Element) -> str:
    return text if (text := flatten(cell)).strip(f" {LINE_BREAK}") else ""


def _number(text: str | None, default: int) -> int:
    return int(text) if text and text.strip().isdecimal() and len(text) < 9 else default
