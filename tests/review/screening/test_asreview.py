"""The real ASReview opens what `label` writes. It pins an older rispy, so it runs in an environment of its own."""

import json
import os
import subprocess

import openpyxl
import pytest

from sciread.review.screening.labelling import label_files

PYTHON = os.environ.get("SCIREAD_ASREVIEW")
LOAD = """
import json, sys
from asreview.data.loader import load_records
found = [load_records(path, dataset_id="a") for path in sys.argv[1:]]
print(json.dumps([[[one.title, one.abstract, one.included] for one in records] for records in found]))
"""
EXPORTS = {
    "ovid.ris": "TY  - JOUR\nT1  - Naps\nPY  - 2019///\nDO  - 10.1/a\nN2  - Errors fell (p < 0.01).\nER  - \n",
    "wos.csv": "Article Title,AB,Year,DOI,Label\nCafé noise,It was loud.,in press,,mine\nNaps,,2019,10.1/a,\n",
    "own.csv": "Title,Abstract,URL\nTea,We asked 300 adults.,https://example.org\n",
}

pytestmark = pytest.mark.skipif(not PYTHON, reason="set SCIREAD_ASREVIEW to a Python that has asreview to run this")


def test_titles_abstracts_and_decisions_arrive(tmp_path):
    for name, text in EXPORTS.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    label_files([tmp_path / name for name in EXPORTS], screened := tmp_path / "screened.xlsx")
    book = openpyxl.load_workbook(screened)
    column = [cell.value for cell in book.active[1]].index("decision") + 1
    for row, decision in ((2, "include"), (3, "exclude"), (5, "maybe")):
        book.active.cell(row, column, decision)
    book.save(screened)
    runs = {"all.csv": screened, "all.ris": screened, "one.csv": tmp_path / "wos.csv", "2.csv": tmp_path / "own.csv"}
    for name, source in runs.items():
        label_files([source], tmp_path / name, duplicates="drop" if source == screened else "flag")
    command = [PYTHON, "-c", LOAD, *(tmp_path / name for name in runs)]
    as_csv, as_ris, one, own = json.loads(subprocess.check_output(command, cwd=tmp_path))
    assert as_csv == as_ris
    assert as_csv == [
        ["Naps", "Errors fell (p < 0.01).", 1],
        ["Café noise", "It was loud.", 0],
        ["Tea", "We asked 300 adults.", None],
    ]
    assert one == [["Café noise", "It was loud.", None], ["Naps", None, None]]
    assert own == as_csv[2:]
