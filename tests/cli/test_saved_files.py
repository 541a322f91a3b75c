"""Forms, predictions and checked tables give the same result however Excel or Windows saved them."""

import csv
import io
from pathlib import Path

import pytest

from sciread.evaluation.predictions import read_predictions
from sciread.review.extraction.forms import load_form
from sciread.review.extraction.opening import open_review

TABLE = Path(__file__).parents[1] / "fixtures" / "format2" / "table" / "table.csv"
FILES = {
    "form.yaml": "- name: país\n  question: Was the dose 5 µg – or more?\n",
    "form.csv": 'name,question\npaís,"Was the dose 5 µg, or more?"\n',
    "predictions.csv": 'id,prediction\nq1,"Zürich, 5 µg"\n',
    "predictions.jsonl": '{"id": "q1", "prediction": "Zürich"}\n',
    "table.csv": TABLE.read_text(encoding="utf-8-sig").replace("Peru", "Perú"),
}
READERS = {
    "form": lambda path: load_form(path).fields,
    "predictions": lambda path: [(one.id, one.value) for one in read_predictions(path).predictions],
    "table": lambda path: list(open_review(path).rows),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(("encoding", "separator"), [("utf-8-sig", ","), ("cp1252", ";"), ("utf-16", "\t")])
def test_a_file_saved_on_windows_reads_as_the_clean_one(tmp_path, name, encoding, separator):
    path, text = tmp_path / name, FILES[name]
    path.write_text(text, encoding="utf-8")
    clean = READERS[path.stem](path)
    if path.suffix == ".csv":
        csv.writer(saved := io.StringIO(), delimiter=separator, lineterminator="\n").writerows(
            csv.reader(io.StringIO(text))
        )
        text = saved.getvalue()
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert READERS[path.stem](path) == clean
    assert not repr(clean).isascii()
