import datetime
import gzip
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sciread.errors import InputError, SciReadError
from sciread.sheets import Column, Marked, Worksheet, cell_text, read_table, write_table

CLEAN = [("7", "One, two; three", 3), ("8", "=1+1", 4)]


def read(path, **options):
    rows = read_table(path, {"id": ["pmid"], "free text": []}, ["code"], **options)
    return [(row.identifier("id"), row["free text"], row.integer("code")) for row in rows]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def rewrite(book, out, old, new):
    with zipfile.ZipFile(book) as source, zipfile.ZipFile(out, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))


@pytest.mark.parametrize(
    "text",
    [
        'id,free text,code\n7,"One, two; three",3\n8,=1+1,4',
        '\ufeffID;Free_Text ;CODE\r\n7;"One, two; three";3,0\r\n8;\'=1+1;4\r\n;;\r\n',
        "code\tfree text\tPMID\r3.0\tOne, two; three\t7.0\r\r4\t=1+1\t8\r",
        "id|free text|code\n7|One, two; three|3\n   \n8|=1+1|4\n",
        'sep=;\nReview, second round\n\nid;free text;code;\n7;"One, two; three";3;\n8;=1+1;4;a note\n',
        'id, free text, code\n7, "One, two; three", 3\nid, free text, code\n8, =1+1, 4\n',
        '"A; title",,\nid,free text,code\n"7","One, two; three","3"\n"8","=1+1","4"\n',
    ],
)
def test_csv_as_people_save_it(tmp_path, text):
    (tmp_path / "a.CSV").write_bytes(text.encode())
    assert read(tmp_path / "a.CSV") == CLEAN


def test_a_single_column_keeps_its_commas_and_a_title_is_not_its_header(tmp_path):
    (tmp_path / "one.csv").write_text('abstract\nOne, two; three\n"Four, five"\n')
    assert [row["abstract"] for row in read_table(tmp_path / "one.csv", ["abstract"])] == [
        "One, two; three",
        "Four, five",
    ]
    (tmp_path / "two.csv").write_text("Abstract\nkind,abstract\nAbstract,Text\n")
    assert [row["abstract"] for row in read_table(tmp_path / "two.csv", ["abstract"])] == ["Text"]


def test_data_that_spells_a_columns_name_is_not_the_header(tmp_path):
    def abstracts(text):
        (tmp_path / "a.csv").write_text(text)
        return [row["abstract"] for row in read_table(tmp_path / "a.csv", ["abstract"], ["pubmed", "title"])]

    assert abstracts("from,kind,abstract\nEmbase,Paper,One\nPubMed,Abstract,Two\n") == ["One", "Two"]
    with pytest.raises(InputError, match="row 1: no column is called 'abstract'; there are 'title'"):
        abstracts("title,kind,year\nOne,Paper,2020\nTwo,Abstract,2021\nThree,Paper,2022\n")


def test_unquoted_tsv_keeps_its_quotation_marks(tmp_path):
    (tmp_path / "a.tsv").write_text('id\tfree text\n1\t"Smart" drugs\n2\t"two\nlines"\n')
    assert read(tmp_path / "a.tsv") == [("1", '"Smart" drugs', None), ("2", "two\nlines", None)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_what_windows_saves_is_read_like_utf_8(tmp_path, encoding):
    (path := tmp_path / "a.csv").write_text("id;name\r\n1;Müller\r\n", encoding=encoding)
    assert [row["name"] for row in read_table(path, ["id", "name"])] == ["Müller"]


def test_every_worksheet_with_the_columns_is_read(tmp_path):
    path = workbook(
        tmp_path / "a.xlsx",
        notes=[["Fill in the codes"]],
        first=[["Round 2"], [], [None, "ID", "Free text", "Code"], [None, 7.0, "One, two; three", 3.0]],
        second=[["code", "free text", "pmid"], [], ["4", "'=1+1", 8]],
    )
    assert read(path) == CLEAN
    assert [row.place for row in read_table(path, ["code"])] == ['sheet "first", row 4', 'sheet "second", row 3']


def test_a_formula_gives_its_result_and_one_without_is_named(tmp_path):
    plain = workbook(tmp_path / "plain.xlsx", s=[["id", "code"], [1, "=1+1"], [2, "=T(1)"], [3, "=1/0"], [4, "=1+2"]])
    rewrite(plain, tmp_path / "a.xlsx", b"<f>1+1</f><v></v>", b"<f>1+1</f><v>2</v>")
    rewrite(tmp_path / "a.xlsx", tmp_path / "b.xlsx", b"><f>T(1)", b' t="str"><f>T(1)')
    rewrite(tmp_path / "b.xlsx", plain, b"><f>1/0</f><v>", b' t="e"><f>1/0</f><v>#DIV/0!')
    rows = list(read_table(plain, ["id", "code"]))
    assert [row["code"] for row in rows[:2]] == ["2", ""]
    for row, formula in zip(rows[2:], ["=1/0", r"=1\+2"], strict=True):
        with pytest.raises(InputError, match=f"row {row.number}: the formula '{formula}' in the column 'code' has no"):
            row["code"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"\n\n", "empty"),
        ("a.csv", b"Title\nid;words\n1;a\n", "row 2: no column is called 'free text'; there are 'id', 'words'"),
        ("a.csv", b"id,free text,Free Text\n", "row 1: 2 columns are called 'free text'"),
        ("a.csv", b"id,free text\n1,a\n\n2,b, c\n", "row 4: the row has 3 cells and the header 2"),
        ("a.csv", b'id,free text\n1,"cut sho', "row 2: a quotation mark is not closed"),
        ("a.csv", b"id,free text\n" + b"a," * 20_000, "row 2: there are more cells than the limit"),
        ("a.csv.gz", gzip.compress(b"id,free text\n1," + b"a" * 2_100_000, 1), "row 2: the row is over the limit"),
        ("a.csv.gz", gzip.compress(b"id,free text" + b",x" * 9998 + b"\n1" * 600), "row 502: the table is over"),
        ("a.xlsx", b"id,free text\n", "not an xlsx workbook"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0....", "password"),
        ("a.ods", b"PK", "save it as .xlsx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_tables_are_named_with_their_cause(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        read(tmp_path / name)


def test_a_zip_bomb_is_refused_unopened(tmp_path):
    path = workbook(tmp_path / "a.xlsx", s=[["id", "free text"]])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 30_000_000)
    with pytest.raises(InputError, match="unpacks to 30 MB, over the limit"):
        read(path)


def test_an_endless_row_is_refused_before_it_is_built(tmp_path):
    plain = workbook(tmp_path / "plain.xlsx", s=[["id", "free text"]])
    rewrite(plain, tmp_path / "a.xlsx", b"</row>", b"<c/>" * 600_000 + b"</row>")
    with pytest.raises(InputError, match="over the limit of 500,000 XML tags"):
        read(tmp_path / "a.xlsx")


def test_a_pmid_loses_its_thousands_marks_and_another_id_does_not(tmp_path):
    (tmp_path / "a.csv").write_text("pmid;id\n31,000,001;1.234\n31.000.001;7.0\n31\xa0000\xa0001;007\n")
    found = [(row.identifier("pmid"), row.identifier("id")) for row in read_table(tmp_path / "a.csv", ["pmid", "id"])]
    assert found == [("31000001", "1.234"), ("31000001", "7"), ("31000001", "007")]


def test_rows_are_as_tall_as_their_wrapped_text(tmp_path):
    write_table(tmp_path / "a.xlsx", [Column("text", 23, wrap=True)], [["one"], ["word " * 12], ["a\nb"], ["a" * 9000]])
    rows = openpyxl.load_workbook(tmp_path / "a.xlsx").active.row_dimensions
    assert [rows[number].height for number in range(2, 6)] == [None, 48.75, 33.75, 408.75]


@pytest.mark.parametrize("ending", [".csv", ".tsv", ".xlsx"])
@settings(max_examples=15)
@given(st.lists(st.lists(st.sampled_from([*"='+-@,;\t\r\n\" a1é\x00\x1b\ufffe", "_x001B_", "_x0041_"])), min_size=8))
def test_any_text_comes_back_as_written(tmp_path_factory, ending, parts):
    texts = ["".join(part).strip() for part in parts]
    path = tmp_path_factory.mktemp("table") / f"a{ending}"
    write_table(path, ["id", "free text"], enumerate(texts))
    assert [text for _, text, _ in read(path)] == texts


@given(st.text(alphabet='id,;\t"\r\n \x00fre tx', max_size=60))
def test_any_csv_is_read_or_refused_clearly(tmp_path_factory, body):
    path = tmp_path_factory.getbasetemp() / "fuzz.csv"
    path.write_text(f"id,free text\n{body}")
    try:
        assert all(len(row.values) == 2 for row in read_table(path, ["id", "free text"]))
    except InputError as error:
        assert error.place.startswith("row ")


def test_formulas_are_never_written(tmp_path):
    rows = [["=1+1"], ["@SUM(1)"], ["-2+3"], ["-3.5"], ["#N/A"], ["{=1}"], ["<r><t>x</r>"], ["https://a.b"]]
    write_table(tmp_path / "a.csv", ["=name"], rows)
    written = (tmp_path / "a.csv").read_text(encoding="utf-8-sig").split()
    assert written[:6] == ["'=name", "'=1+1", "'@SUM(1)", "'-2+3", "-3.5", "#N/A"]
    write_table(tmp_path / "a.xlsx", ["=name"], rows)
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for [text] in [["=name"], *rows]]


def test_a_workbook_is_ready_to_fill_in(tmp_path):
    many = [f"category number {number}" for number in range(28)]
    columns = [Column("day", 40, wrap=True), Column("code", edit=True, choices=(1, 2)), Column("kind", choices=many)]
    day = datetime.datetime(2020, 1, 2)
    write_table(tmp_path / "a.xlsx", columns, [[day, 1, 10**17]], name="a/b", extra=[Worksheet("help", ["how"], [])])
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    sheet = book["a b"]
    assert [cell.value for cell in sheet[2]] == [day, 1, str(10**17)]
    assert (sheet.freeze_panes, sheet["A2"].alignment.wrap_text) == ("A2", True)
    assert int(sheet.column_dimensions["A"].width) == 40
    assert (sheet["A2"].fill.fill_type, sheet["B2"].fill.fill_type) == (None, "solid")
    assert [rule.formula1 for rule in sheet.data_validations.dataValidation] == ['"1,2"', "choices!$A$1:$A$28"]
    assert [cell.value for cell in book["choices"]["A"]] == many
    assert "help" in book


def test_marked_cells_and_hidden_sheets(tmp_path):
    rows = [[Marked("=1", fill="#FFEE00", italic=True, comment="a <quote>"), "plain"]]
    write_table(tmp_path / "a.xlsx", ["a", "b"], rows, extra=[Worksheet("record", ["c"], [], hidden=True)])
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    marked, plain = book.active[2]
    assert (marked.value, marked.data_type, marked.comment.text) == ("=1", "s", "a <quote>")
    assert (marked.fill.fgColor.rgb, marked.font.italic, plain.font.italic) == ("FFFFEE00", True, False)
    assert book["record"].sheet_state == "hidden"


def test_text_too_long_for_a_cell_is_not_lost(tmp_path):
    row = ("1", "word " * 14_000, "😀" * 20_000)
    write_table(tmp_path / "a.xlsx", ["id", "a", "b"], [row])
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert max(len(cell.value.encode("utf-16-le")) // 2 for cell in cells) <= 32_767
    assert [found.values for found in read_table(tmp_path / "a.xlsx", ["id"])] == [row]


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_a_failure_leaves_the_old_file(tmp_path, ending):
    def rows():
        yield ["a"]
        raise SciReadError("stop")

    (tmp_path / f"a{ending}").write_text("old")
    with pytest.raises(SciReadError, match="stop"):
        write_table(tmp_path / f"a{ending}", ["id"], rows())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(
    ("value", "text"),
    [(3.0, "3"), (0.5, "0.5"), (True, "TRUE"), (None, ""), (datetime.datetime(2020, 1, 2), "2020-01-02")],
)
def test_cells_read_as_a_spreadsheet_shows_them(value, text):
    assert cell_text(value) == text


def test_excels_limits_are_counted_in_utf_16_units(tmp_path):
    wide = "😀" * 20_000
    columns = [Column("id", note=wide, choices=[wide[:100], wide[:50]]), "name"]
    write_table(tmp_path / "a.xlsx", columns, [[Marked("1", comment=wide), wide]], name=wide)
    sheet = openpyxl.load_workbook(tmp_path / "a.xlsx").worksheets[0]
    [rule] = sheet.data_validations.dataValidation
    texts = [sheet.title, rule.prompt, rule.formula1, *(cell.value for cell in sheet[2])]
    limits = [31, 255, 257, 32_767, 32_767, 32_767]
    assert all(len(text.encode("utf-16-le")) <= 2 * limit for text, limit in zip(texts, limits, strict=True))
    assert [row["name"] for row in read_table(tmp_path / "a.xlsx", ["id", "name"])] == [wide]
