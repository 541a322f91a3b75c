import io
from dataclasses import replace

import pytest
from pdfs import HEIGHT, WIDTH, draw
from PIL import Image, ImageChops
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from sciread import read_paper
from sciread.errors import InputError
from sciread.papers.pdf.picture import render_evidence

TEXT, SMALL = ParagraphStyle("text", fontSize=10, leading=12), ParagraphStyle("small", fontSize=8, leading=9.5)
PROSE = (
    "We planted forty roofs with moss in the spring and left forty others bare, and a probe under each of them logged "
    "the heat every hour until the autumn came. Two people who did not know the plan of the study read all the logs "
    "and checked them against the records that are kept at the town hall, where they may still be seen on request."
)
CAPTION, NOTE = "Table 1. Heat under the roofs.", "Values are means, with the standard deviation in brackets."
TYPED = [
    ["Measure", "Moss", "", "Bare", ""],
    ["", "Before", "After", "Before", "After"],
    ["Summer", "", "", "", ""],
    ["Heat at noon under the tiles of the attic", "31.5 (2.0)", "27.1 (1.8)", "31.2 (2.2)", "31.0 (2.4)"],
    ["Change", "", "-4.4", "", "-0.2"],
    ["Leaks", "2 × 10<super size=6 rise=3>3</super>", "0", "1", "1"],
]
ROWS = [
    ["Measure", "Moss", "Moss", "Bare", "Bare"],
    *TYPED[1:5],
    ["Leaks", "2 × 10^3", "0", "1", "1"],
]
SPANS = [("SPAN", (1, 0), (2, 0)), ("SPAN", (3, 0), (4, 0)), ("VALIGN", (0, 0), (-1, -1), "TOP")]
OUTER = [("LINEABOVE", (0, 0), (-1, 0), 1, "black"), ("LINEBELOW", (0, -1), (-1, -1), 1, "black")]
BOOK = [*OUTER, ("LINEBELOW", (0, 1), (-1, 1), 0.5, "black")]
STYLES = {
    "three rules": BOOK,
    "grid": [("GRID", (0, 0), (-1, -1), 0.5, "black")],
    "shaded": [("BACKGROUND", (0, 0), (-1, 1), "#bbbbbb"), ("ROWBACKGROUNDS", (0, 2), (-1, -1), ["#eeeeee", None])],
    "centred in its rows": [*BOOK, ("VALIGN", (0, 2), (-1, -1), "MIDDLE")],
    "unruled": [],
}


@pytest.fixture
def read(tmp_path):
    def run(data):
        (tmp_path / "paper.pdf").write_bytes(data)
        return read_paper(tmp_path / "paper.pdf")

    return run


def table(rows, style, widths=(100, 70, 70, 70, 70), **options):
    cells = [[Paragraph(cell, SMALL) for cell in row] for row in rows]
    return Table(cells, widths, style=style, hAlign="LEFT", **options)


def put(canvas, flowables, x=60, y=100, width=440):
    for flowable in flowables:
        y += flowable.wrapOn(canvas, width, HEIGHT)[1]
        flowable.drawOn(canvas, x, HEIGHT - y)
        y += 14 if getattr(flowable, "style", None) is TEXT else 5
    return y + 20


def page_with(*flowables):
    def page(canvas):
        put(canvas, [Paragraph(PROSE, TEXT)], y=put(canvas, [Paragraph(PROSE, TEXT), *flowables]))

    return page


def small(text):
    return Paragraph(text, SMALL)


def paragraphs(paper):
    return [text for section in paper.sections for text in section.paragraphs] + [paper.abstract] * bool(paper.abstract)


def plain(rows):
    """Rules may show that the corner's heading spans both header rows, and that a group's name spans its row."""
    return [rows[0], ["", *rows[1][1:]], [rows[2][0], "", "", "", ""], *rows[3:]]


@pytest.mark.parametrize("style", STYLES)
def test_a_table_has_its_cells_spans_caption_and_notes_and_none_of_them_leaks(read, style):
    paper = read(draw(page_with(small(CAPTION), table(TYPED, SPANS + STYLES[style]), small(NOTE))))
    (found,) = paper.tables
    assert (plain(found.rows), found.header_rows, found.notes, found.page) == (ROWS, 2, [NOTE], 1)
    assert (paper.captions, paragraphs(paper), paper.warnings) == ([CAPTION], [PROSE, PROSE], [])


def test_captions_under_two_tables_take_the_table_above(read):
    other = [["Town", "Roofs"], ["Ayr", "12"], ["Ely", "28"]]
    first = [table(TYPED, SPANS + BOOK), small(NOTE), small(CAPTION)]
    paper = read(draw(page_with(*first, table(other, OUTER, (100, 70)), small("Table 2. Towns."))))
    assert [(found.name, found.notes, found.rows[-1]) for found in paper.tables] == [
        ("Table 1", [NOTE], ROWS[-1]),
        ("Table 2", [], other[-1]),
    ]


def test_a_table_on_its_side_and_one_beside_its_caption_are_read(read):
    def turned(canvas):
        put(canvas, [Paragraph(PROSE, TEXT)] * 3, x=300, width=240)
        canvas.transform(0, 1, -1, 0, HEIGHT, 0)
        put(canvas, [small(CAPTION), table(TYPED, SPANS + BOOK)], y=60)

    def beside(canvas):
        put(canvas, [small("Table 2. Heat under the roofs of the second town.")], width=90)
        put(canvas, [Paragraph(PROSE, TEXT)], y=put(canvas, [table(TYPED, SPANS + BOOK)], x=170))

    paper = read(draw(turned, beside))
    assert [(found.page, plain(found.rows)) for found in paper.tables] == [(1, ROWS), (2, ROWS)]
    assert paper.captions[1] == "Table 2. Heat under the roofs of the second town."


def test_a_table_in_one_column_leaves_the_other_alone(read):
    rows = [["Town", "Side", "Roofs"], ["Ayr", "north", "12"], ["", "south", "9"], ["Ely", "north", "28"]]

    def page(canvas):
        y = put(canvas, [small(CAPTION), table(rows, [], (60, 60, 60))], width=220)
        put(canvas, [Paragraph(PROSE, TEXT)], y=y, width=220)
        put(canvas, [Paragraph(PROSE, TEXT)] * 2, x=300, width=220)

    paper = read(draw(page))
    assert paper.tables[0].rows == [rows[0], rows[1], ["Ayr", "south", "9"], rows[3]]
    assert paragraphs(paper) == [PROSE] * 3


LONG = [["Roof", "Heat", "Leaks"], *([f"Roof {number}", f"{number}.5", str(number % 3)] for number in range(60))]


@pytest.mark.parametrize("repeated", [0, 1])
def test_a_table_runs_on_over_the_page_with_or_without_its_header(read, repeated):
    data, style = io.BytesIO(), [*OUTER, ("LINEBELOW", (0, 0), (-1, 0), 0.5, "black")]
    story = [
        Paragraph(PROSE, TEXT),
        small(CAPTION),
        table(LONG, style, (100, 70, 70), repeatRows=repeated),
        small(NOTE),
    ]
    SimpleDocTemplate(data).build(story)
    (found,) = read(data.getvalue()).tables
    assert (found.rows, found.notes, found.row_pages[1], found.row_pages[-1]) == (LONG, [NOTE], 1, 2)


def test_a_continued_caption_adds_rows_and_no_caption(read):
    parts = [(CAPTION, LONG[:5]), ("Table 1. (continued)", [LONG[0], *LONG[5:9]])]
    paper = read(draw(*(page_with(small(caption), table(rows, OUTER, (100, 70, 70))) for caption, rows in parts)))
    assert ([found.rows for found in paper.tables], paper.captions) == ([LONG[:9]], [CAPTION])


def test_a_ruled_table_with_no_caption_is_read(read):
    paper = read(draw(page_with(), page_with(table(LONG[:6], STYLES["grid"], (100, 70, 70)))))
    assert [(found.caption, found.rows) for found in paper.tables] == [("", LONG[:6])]


def test_a_table_with_no_rules_is_found_by_its_shape_whatever_its_label(read):
    paper = read(draw(page_with(small("Quadro 1. Telhados"), table(LONG[:6], [], (100, 70, 70)))))
    assert [(found.caption, found.rows) for found in paper.tables] == [("Quadro 1. Telhados", LONG[:6])]


def test_values_under_no_heading_give_the_table_a_warning(read):
    rows = [["Roof", "Heat", ""], *LONG[1:6]]
    paper = read(draw(page_with(small(CAPTION), table(rows, STYLES["grid"], (100, 70, 70)))))
    assert paper.tables[0].warnings == ["has a column of values with no heading"]
    assert paper.warnings == ["Table 1 on page 1 has a column of values with no heading"]


def test_a_table_that_is_a_picture_keeps_its_caption_and_is_named(read):
    def page(canvas):
        y = put(canvas, [Paragraph(PROSE, TEXT), small(CAPTION)])
        canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 60, HEIGHT - y - 100, WIDTH / 2, 110)

    paper = read(draw(page))
    assert (paper.captions, paper.tables[0].rows) == ([CAPTION], [])
    assert paper.warnings == ["Table 1 on page 1 is only a picture, so its cells are not read"]


def marked(png):
    red, _, blue = Image.open(io.BytesIO(png)).split()
    return ImageChops.subtract(red, blue).getbbox()


def test_the_picture_of_evidence_marks_the_right_one_of_equal_words_and_cells(read, tmp_path):
    paper = read(draw(page_with(small(CAPTION), table(TYPED, SPANS + BOOK))))
    prose, *_, row = paper.passages()

    def mark(passage, start, length):
        return marked(render_evidence(tmp_path / "paper.pdf", passage.evidence(start, start + length), round(WIDTH)))

    first, second = (mark(prose, start, 5) for start in (prose.text.index("forty"), prose.text.rindex("forty")))
    assert first[1] == second[1] and first[2] + 100 < second[0] and 20 < first[2] - first[0] < 30
    left, top, right, _ = mark(row, len(row.text) - 1, 1)
    assert 60 + 100 + 3 * 70 < left < right < 390 and top > 230
    with pytest.raises(InputError, match="no page 9"):
        render_evidence(tmp_path / "paper.pdf", replace(prose.evidence(), page=9))
