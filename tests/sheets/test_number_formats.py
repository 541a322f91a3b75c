import datetime as dt
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sciread.errors import InputError
from sciread.sheets import read_table, write_table
from sciread.sheets.number_formats import as_shown

# The cases below, saved by LibreOffice 7 in Excel's old format. It shows the same text for each.
OLD = Path(__file__).parents[1] / "fixtures" / "number_formats.xls"
MOMENT = dt.datetime(2021, 3, 4, 17, 5, 9)
CASES = [
    (0.91, "0%", "91%"),
    (0.286, "0%", "29%"),
    (-0.0726, "0.0%", "-7.3%"),
    (12400, "#,##0", "12,400"),
    (1234567.891, "#,##0.00", "1,234,567.89"),
    (0.5, "0.00", "0.50"),
    (2.5, "0", "3"),
    (0.05, "#.000", ".050"),
    (1.5, "0.0##", "1.5"),
    (7, "00000", "00007"),
    (123456789, "000-00-0000", "123-45-6789"),
    (12400000, '0.0,," M"', "12.4 M"),
    (2.5, '0.0" mg/kg"', "2.5 mg/kg"),
    (5, r"0\%", "5%"),
    (1200, '"$"#,##0.00', "$1,200.00"),
    (-1200, '"$"#,##0', "-$1,200"),
    (1200.5, "#,##0.00 [$€-407]", "1,200.50 €"),
    (-1200, "#,##0_);[Red](#,##0)", "(1,200)"),
    (0, '0.0;-0.0;"nil"', "nil"),
    (3, "+0.0;-0.0", "+3.0"),
    (1200, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$1,200.00"),
    (0.0004, '[<0.001]"<0.001";0.000', "<0.001"),
    (0.0123, '[<0.001]"<0.001";0.000', "0.012"),
    (0.000012, "0.00E+00", "1.20E-05"),
    (9.999, "0.00E+00", "1.00E+01"),
    (12400, "##0.0E+0", "12.4E+3"),
    (2.75, "# ?/?", "2 3/4"),
    (0.5, "# ?/8", "4/8"),
    (0.1 + 0.2, "General", "0.3"),
    (0.00001, "General", "0.00001"),
    (-3, 'General" days"', "-3 days"),
    (3, "@", "3"),
    (MOMENT, "d-mmm", "4-Mar"),
    (MOMENT, "dd/mm/yyyy", "04/03/2021"),
    (MOMENT, "dddd, mmmm d, yy", "Thursday, March 4, 21"),
    (MOMENT, "yyyy-mm-dd hh:mm", "2021-03-04 17:05"),
    (dt.time(17, 5), "h:mm AM/PM", "5:05 PM"),
    (dt.time(0, 2, 3, 400_000), "mm:ss.0", "02:03.4"),
    (dt.timedelta(hours=30, minutes=1), "[h]:mm:ss", "30:01:00"),
]


def formatted(path, cases):
    book = openpyxl.Workbook()
    book.active.append(["answer", "pmid"])
    for number, (value, code, _) in enumerate(cases, 2):
        for column in (1, 2):
            book.active.cell(number, column, value).number_format = code
    book.save(path)
    return path


def shown(path):
    return [row["answer"] for row in read_table(path, ["answer"])]


def test_cells_are_read_as_shown_and_written_back_as_stored(tmp_path):
    expected = [text for _, _, text in CASES]
    path = formatted(tmp_path / "a.xlsx", CASES)
    assert shown(path) == shown(OLD) == expected
    write_table(tmp_path / "b.xlsx", ["answer", "pmid"], [row.values for row in read_table(path, ["answer"])])
    assert shown(tmp_path / "b.xlsx") == expected
    cell = openpyxl.load_workbook(tmp_path / "b.xlsx").active["A2"]
    assert (cell.value, cell.number_format) == (0.91, "0%")


def test_an_id_keeps_its_digits_and_a_local_date_its_order(tmp_path):
    cases = [(31000001, "0.00E+00", ""), (31000001, "#,##0.000", ""), (dt.date(2021, 3, 4), "mm-dd-yy", "")]
    rows = read_table(formatted(tmp_path / "a.xlsx", cases), ["pmid"])
    assert [row.identifier("pmid") for row in rows] == ["31000001", "31000001", "2021-03-04"]


def test_the_ending_xls_may_hide_other_formats(tmp_path):
    path = tmp_path / "a.xls"
    assert shown(formatted(path, CASES[:1])) == ["91%"]
    path.write_text("answer\tpmid\n91%\t1\n")
    assert shown(path) == ["91%"]
    for content, message in [(b"<html><table>", "a web page"), (OLD.read_bytes()[:3000], "damaged")]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=message):
            shown(path)


@given(
    st.floats() | st.datetimes() | st.timedeltas() | st.times(),
    st.lists(st.sampled_from([*'0#?.,%/;"\\_*[]@8 ymdhs', "E+", "[<1]", "[h]", "General", "A/P"]), max_size=12),
)
def test_no_format_loses_the_value(value, tokens):
    found = as_shown(value, "".join(tokens))
    assert getattr(found, "value", found) is value
