import io
import zipfile

import pytest

from sciread import read_paper
from sciread.errors import InputError
from sciread.papers import word

TITLE = "Moss on the roofs of one wet town"
TEXT = "We counted the moss on forty roofs, and found most of it on clay tiles that faced north."
ROWS = ["Clay | Cover, May: 1.5 | Cover, June: 2", "Slate | Cover, May / June: none"]
SPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)


@pytest.fixture
def read(tmp_path):
    def run(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_paper(tmp_path / name)

    return run


def contents(paper):
    return [(passage.section, passage.text) for passage in paper.passages()]


def left_out(paper, reason):
    return " ".join(part.text for part in paper.left_out if part.reason == reason)


def run(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t xml:space='preserve'>{text}</w:t></w:r>"


def paragraph(*runs, style=""):
    return f"<w:p><w:pPr>{style}</w:pPr>{''.join(text if text[:1] == '<' else run(text) for text in runs)}</w:p>"


def cell(text, style="", indent=""):
    return f"<w:tc><w:tcPr>{style}</w:tcPr>{paragraph(text, style=indent)}</w:tc>"


def table(*rows):
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in rows)}</w:tbl>"


def docx(*blocks, **parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f"<w:document {SPACES}><w:body>{''.join(blocks)}</w:body></w:document>")
        for name, content in parts.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {SPACES}>{content}</w:{name}>")
    return data.getvalue()


@pytest.mark.parametrize("styled", [True, False], ids=["styles", "bold"])
def test_a_manuscript_has_its_parts_merged_cells_and_footnotes(read, styled):
    def heading(text, level):
        return (
            paragraph(text, style=f"<w:pStyle w:val='Heading{level}'/>") if styled else paragraph(run(text, "<w:b/>"))
        )

    wide = "<w:gridSpan w:val='2'/>"
    data = docx(
        heading(TITLE, 1),
        paragraph("Ada Vane"),
        paragraph("Department of Botany, Wet University, Peru"),
        heading("Abstract", 1),
        paragraph(run("Aim: ", "<w:b/>"), "To count moss."),
        heading("Methods", 1),
        heading("Flat roofs", 2),
        paragraph(TEXT, "<w:r><w:footnoteReference w:id='1'/></w:r>"),
        paragraph("Table ", f"<w:fldSimple w:instr='SEQ Table'>{run('1')}</w:fldSimple>", ". Moss by roof."),
        table(
            cell("Roof", "<w:vMerge w:val='restart'/>") + cell("Cover", wide),
            cell("", "<w:vMerge/>") + cell("May") + cell("June"),
            cell("Clay") + cell("1.5") + cell("2"),
            cell("Slate") + cell("none", wide),
        ),
        paragraph(run("a", "<w:vertAlign w:val='superscript'/>"), " Estimated."),
        heading("References", 1),
        paragraph("Oru B. Lichen. 2020."),
        footnotes=f"<w:footnote w:id='1'>{paragraph('Or forty-one.')}</w:footnote>",
        hdr=paragraph("Draft 3"),
    )
    paper = read("a.docx", data)
    assert paper.title == TITLE
    assert contents(paper) == [
        ("Abstract", "Aim: To count moss."),
        ("Methods > Flat roofs", f"{TEXT}^1"),
        ("Footnotes", "Or forty-one."),
        ("Front matter", "Ada Vane"),
        ("Affiliations", "Department of Botany, Wet University, Peru"),
        ("Caption", "Table 1. Moss by roof."),
        *(("Table 1", row) for row in [*ROWS, "^a Estimated."]),
    ]
    assert (left_out(paper, "running head"), "Lichen" in left_out(paper, "reference")) == ("Draft 3", True)


def test_tracked_changes_are_accepted_and_no_sign_or_formula_is_lost(read):
    deleted = "<w:del><w:r><w:delText>212</w:delText></w:r></w:del>"
    half = "<m:f><m:num><m:r><m:t>a+1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    runs = ["In all ", deleted, f"<w:ins>{run('240')}</w:ins>", " roofs were ", run("not ", "<w:strike/>"), "given 5 "]
    runs += [
        run("m", "<w:rFonts w:ascii='Symbol'/>"),
        "g or ",
        f"<m:oMath>{half}</m:oMath>",
        run("!", "<w:vanish/>"),
        ".",
    ]
    paper = read("a.docx", docx(paragraph(*runs)))
    assert contents(paper) == [("", "In all 240 roofs were given 5 μg or (a+1)/2.")]
    assert left_out(paper, "struck out") == "212 ! not"


def test_indents_and_rows_that_start_in_a_later_column_keep_their_places(read):
    late = "<w:trPr><w:gridBefore w:val='1'/></w:trPr>"
    rows = [late + cell("n"), cell("Sex") + cell(""), cell("Male", indent="<w:ind w:left='200'/>") + cell("4")]
    paper = read("a.docx", docx(paragraph(TEXT), table(*rows, cell("Age") + cell("50"))))
    assert [text for _, text in contents(paper)[1:]] == ["Sex, Male | n: 4", "Age | n: 50"]


PAGE = f"""<!DOCTYPE html><html><head><meta charset="{{}}"><title>Journal</title><script>var a = "Sign up";</script>
<body class="has-sidebar"><header><h1>Roof Letters</h1><nav><ul><li><a href="/">Home</a></ul></nav></header>
<div class="cookie-banner"><p>We use cookies.</p></div><main><article><h1>{TITLE}</h1>
<ul class="share"><li>Tweet</ul><p>Botany Department, Wet University, Perú
<section><h2>Abstract</h2><h3>Aim</h3><p>To count moss.</p></section>
<h2>Methods</h2><div>{TEXT}<sup><a href="#ref7">7</a></sup> <del>Or not.</del></div>
<figure><figcaption>Table 1. Moss by roof.</figcaption><table><tr><th rowspan=2>Roof<th colspan=2>Cover
<tr><th>May<th>June<tr><td>Clay<td>1.5<td>2<tr><td>Slate<td colspan=2>none</table>
<div class="table-footer"><p>Counted twice.</div><div><a href="/t1">Full size table</a></div></figure>
<h2>References</h2><ol><li>Oru B. Lichen. 2020.</ol></article></main><footer>About us</footer>"""


@pytest.mark.parametrize("encoding", ["utf-8", "iso-8859-1", "mac-roman"])
@pytest.mark.parametrize("marked", [True, False], ids=["article", "no article"])
def test_a_saved_page_is_read_without_its_menus(read, encoding, marked):
    page = PAGE if marked else PAGE.replace("main>", "div>").replace("article>", "div>")
    paper = read("a.html", page.format(encoding).encode(encoding))
    assert paper.title == TITLE
    assert contents(paper) == [
        ("Abstract", "Aim: To count moss."),
        ("Methods", f"{TEXT}[7]"),
        ("Affiliations", "Botany Department, Wet University, Perú"),
        ("Caption", "Table 1. Moss by roof."),
        *(("Table 1", row) for row in [*ROWS, "Counted twice."]),
    ]
    assert all(words in left_out(paper, "menu") for words in ("Home", "cookies", "Tweet", "Full size", "About us"))


REFUSED = [
    ("a.docx", b"PK\3\4", "is damaged"),
    ("a.docx", docx("<w:p>"), "is damaged"),
    ("a.docx", b"\xd0\xcf\x11\xe0", "has a password"),
    ("a.docx", docx(" " * word.MAX_UNPACKED), "unpacks to more than the limit of 20 MB"),
    ("a.docx", docx(), "the paper is empty"),
    ("a.html", "<nav>Home</nav><script>load()</script>", "the paper is empty"),
    ("a.html", "<div>" * 1500 + TEXT, "nested too deeply"),
    ("a.html", "<p>" + "a " * 10_000_001, "limit of 20,000,000 characters"),
]


@pytest.mark.parametrize(("name", "content", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_an_unusable_file_gets_its_cause(read, name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(name, content)
