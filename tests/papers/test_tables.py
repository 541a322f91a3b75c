import json
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sciread import Table, read_paper
from sciread.errors import InputError
from sciread.papers.files import paper_from_text
from sciread.papers.table_markup import read_html_table
from sciread.papers.tables import count_header_rows

ROWS = [["Roof", "Cover", "Cover"], ["Roof", "May", "June"], ["Clay", "−1.5", "2^a"], ["Slate", "3", "<0.1"]]
TABLE = Table("Table 1: Moss by roof.", ROWS, 2, ["^a Estimated."])
TEXT = "We counted the moss on forty roofs."
BODY = (
    "<tr><td>Clay</td><td>−1.5</td><td>2<sup>a</sup></td></tr><tr><td>Slate</td><td><p>3</p></td><td>&lt;0.1</td></tr>"
)
HEAD = "<tr><td rowspan='2'>Roof</td><td colspan='2'>Cover</td></tr><tr><td>May</td><td>June</td></tr>"
HTML = f"<table>{HEAD}{BODY}<tfoot><tr><td colspan='3'><sup>a</sup>Estimated.</td></tr></tfoot></table>"
CALS = f"""<oasis:table><oasis:tgroup><colspec colname="a"/><colspec colname="b"/><colspec colname="c"/><thead>
<row><entry morerows="1">Roof</entry><entry namest="b" nameend="c">Cover</entry></row>
<row><entry>May</entry><entry>June</entry></row></thead><tbody>{BODY.replace("tr>", "row>").replace("td>", "entry>")}
</tbody></oasis:tgroup></oasis:table>"""
TEI_ROWS = "".join(f"<row>{''.join(f'<cell>{escape(cell)}</cell>' for cell in row)}</row>" for row in ROWS)
PIPES = "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ["--"] * 3, *ROWS[1:]])
RULE = "| -- | -- | -- |\n"
TABS = "\n".join(map("\t".join, ROWS))


def jats(grid):
    foot = "<table-wrap-foot><fn><label>a</label><p>Estimated.</p></fn></table-wrap-foot>"
    wrap = f"<table-wrap><label>1</label><caption><p>Moss by roof.</p></caption>{grid}{foot}</table-wrap>"
    return f"<article><body><p>{TEXT}{wrap}</p></body></article>"


def s2orc(**entry):
    return json.dumps({"body_text": [{"text": TEXT}], "ref_entries": {"TABREF0": {"text": "Moss by roof.", **entry}}})


FILES = {
    "JATS": ("a.xml", jats(f"<table><thead>{HEAD}</thead><tbody>{BODY}</tbody></table>")),
    "JATS without thead": ("a.xml", jats(f"<alternatives><graphic/><table>{HEAD}{BODY}</table></alternatives>")),
    "JATS with a linked mark": ("a.xml", jats(f"<table>{HEAD}{BODY}</table>").replace(
        "<sup>a</sup>", "<xref ref-type='table-fn'>a</xref>")),
    "CALS": ("a.xml", jats(CALS)),
    "TEI": ("a.xml", f"<TEI><text><body><div><p>{TEXT}</p></div><figure type='table'><head>Table 1 :</head>"
        f"<figDesc>Moss by roof.</figDesc><table>{TEI_ROWS}</table>"
        "<note>^a Estimated.</note></figure></body></text></TEI>"),
    "doc2json": ("a.json", s2orc(num="1", content=HTML)),
    "CORD-19": ("a.json", s2orc(text=TABLE.caption, html=f"<html><body>{HTML}</body></html>")),
    "pipes": ("a.md", f"{TEXT}\n\n**Table 1:** Moss by roof.\n{PIPES}\n\n<sup>a</sup> Estimated."),
    "pipes without a rule": ("a.md", f"{TABLE.caption}\n{PIPES.replace(RULE, '')}\n^a Estimated.\n\n{TEXT}"),
    "pipes with a short rule": ("a.md", f"{TABLE.caption}\n{PIPES.replace('-- | ', '', 1)}\n^a Estimated.\n\n{TEXT}"),
    "a caption below": ("a.md", f"{PIPES}\n\n{TABLE.caption}\n\n^a Estimated.\n\n{TEXT}"),
    "a caption as a heading": ("a.md", f"### {TABLE.caption}\n\n{HTML}\n\n{TEXT}"),
    "a label above the title": ("a.md", f"Table 1\n\n*Moss by roof.*\n\n{HTML}\n\n{TEXT}"),
    "tabs": ("a.txt", f"{TEXT}\n{TABLE.caption}\n{TABS}\n^a Estimated."),
}  # fmt: skip


@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_table_and_none_of_it_as_a_paragraph(tmp_path, kind):
    name, text = FILES[kind]
    (tmp_path / name).write_text(text)
    paper = read_paper(tmp_path / name)
    assert (paper.tables, paper.captions, paper.warnings) == ([TABLE], [TABLE.caption], [])
    assert [text for section in paper.sections for text in section.paragraphs] == [TEXT]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.xml", jats("<graphic xlink:href='t1.gif'/>")),
        ("a.json", s2orc(num="1")),
        ("a.md", f"{TEXT}\n\n![{TABLE.caption}](t1.png)"),
        ("a.txt", f"{TABLE.caption}\nRoof May June\nClay 1.5 2\nSlate 3 0.1\n{TEXT}"),
    ],
    ids=["JATS", "S2ORC", "Markdown", "text"],
)
def test_a_table_without_cells_keeps_its_caption_and_is_named(tmp_path, caplog, name, text):
    (tmp_path / name).write_text(text)
    paper = read_paper(tmp_path / name)
    assert [(table.caption, table.rows) for table in paper.tables] == [(TABLE.caption, [])]
    assert paper.sections[0].paragraphs == [TEXT]
    assert paper.warnings[0].startswith("Table 1 ") and paper.warnings[0] in caplog.text


@pytest.mark.parametrize("male", ["<td>&emsp;Male", "<td style='padding-left: 1em'>Male", "<td>Male"])
def test_a_group_ends_with_its_indent_or_at_the_next_row_in_bold(male):
    table = read_html_table(f"<table><tr><th><th>n<tr><td colspan=2><b>Sex</b><tr>{male}<td>4<tr><td><b>Age</b><td>50")
    assert [passage.text for passage in table.passages()] == ["Sex, Male | n: 4", "Age | n: 50"]


@pytest.mark.parametrize(
    ("rows", "marked", "count"),
    [
        ("Country,2019,2020 / Peru,1,2", 0, 1),
        ("Roofs,16 / Age,73", 0, 0),
        (",Clay,Slate / ,(n = 4),(n = 5) / Age,1,2", 1, 2),
        (",Week,Week / ,1,2 / Dose,0.5,0.7", 0, 2),
        ("Item,Clay,Slate / Sex,, / Male,1,2", 0, 1),
        ("Item,Clay,Slate / Wet,yes,no / Age,1,2", 0, 1),
        ("Item,Clay / Age,1", 2, 1),
    ],
)
def test_header_rows_that_are_not_marked(rows, marked, count):
    assert count_header_rows([row.split(",") for row in rows.split(" / ")], marked) == count


SPANS = st.sampled_from(["", "1", "2", "3", "0", "-1", "x"])


@given(st.lists(st.lists(st.tuples(SPANS, SPANS), max_size=4), max_size=5))
def test_any_spans_give_a_rectangle_with_every_cell(rows):
    names = [[f"c{top}{left}" for left in range(len(row))] for top, row in enumerate(rows)]
    markup = "".join(
        "<tr>" + "".join(f"<td colspan='{c}' rowspan='{r}'>{name}" for (c, r), name in zip(row, own, strict=True))
        for row, own in zip(rows, names, strict=True)
    )
    table = read_html_table(f"<table>{markup}</table>")
    assert len(set(map(len, table.rows))) <= 1
    assert {cell for row in table.rows for cell in row if cell} == {name for own in names for name in own}


@pytest.mark.parametrize(
    ("top", "row"),
    [("<td colspan='200' rowspan='9999'>a</td>", "<tr/>"), ("<td>a</td>" * 500, "<tr><td>b</td></tr>")],
    ids=["spans", "gaps"],
)
def test_a_few_bytes_cannot_ask_for_a_huge_table(tmp_path, top, row):
    (tmp_path / "a.xml").write_text(jats(f"<table><tr>{top}</tr>{row * 500}</table>"))
    with pytest.raises(InputError, match=r"a\.xml: .*limit of 50 times"):
        read_paper(tmp_path / "a.xml")


@pytest.mark.parametrize(
    ("row", "texts"),
    [
        ("Sex<br>Male<br>Female<td>12<br>28<td>0.4", ["Sex | p: 0.4", "Sex, Male | n: 12", "Sex, Female | n: 28"]),
        ("<p>Male</p><p>Female</p><td><p>12</p><p>28</p><td>", ["Male | n: 12", "Female | n: 28"]),
        ("Pain<br>score<td>12.1<br>(3.2)<td>", ["Pain score | n: 12.1 (3.2)"]),
        ("Clay<br>Slate<td>1<br>2<br>3<td>", None),
    ],
)
def test_rows_typed_into_one_are_parted_or_the_table_says_so(row, texts):
    table = read_html_table(f"<table><tr><th><th>n<th>p<tr><td>{row}</table>")
    assert bool(table.warnings) == (texts is None)
    assert texts in (None, [passage.text for passage in table.passages()])


def test_a_numbered_list_with_tabs_is_no_table():
    assert paper_from_text(f"1.\t{TEXT}\n2.\t{TEXT}").tables == []


@pytest.mark.parametrize(
    "head",
    [
        "<tr><th/><th colspan='2'>Clay</th><th colspan='2'>Slate</th><th>p</th></tr><tr>{}</tr>",
        "<tr><th/><th colspan='2'>Clay</th><th colspan='2'>Slate</th><th rowspan='2'>p</th></tr><tr>{}</tr>",
        "<tr><th rowspan='2'/><th colspan='0'>Clay</th><th colspan='0'>Slate</th><th>p</th></tr><tr>{}<th/></tr>",
    ],
)
def test_slips_in_a_headers_markup_put_no_value_under_the_wrong_heading(head):
    body = "".join(f"<td>{cell}</td>" for cell in ["Moss", "1", "2", "3", "4", "0.5"])
    head = head.format("<th>May</th><th>June</th>" * 2)
    [row] = read_html_table(f"<table><thead>{head}</thead><tbody><tr>{body}</tr></tbody></table>").passages()
    assert row.text == "Moss | Clay, May: 1 | Clay, June: 2 | Slate, May: 3 | Slate, June: 4 | p: 0.5"


def test_a_spanning_cell_is_once_in_its_row_and_equal_values_are_not_merged():
    head = "<tr><th><th colspan=2>Cover<th>p<tr><th><th>May<th>June<th>"
    table = read_html_table(f"<table>{head}<tr><td>Clay<td colspan=2>4<td>0.1<tr><td>Slate<td>3<td>3<td>0.2")
    assert [passage.text for passage in table.passages()] == [
        "Clay | Cover, May / June: 4 | p: 0.1",
        "Slate | Cover, May: 3 | Cover, June: 3 | p: 0.2",
    ]
