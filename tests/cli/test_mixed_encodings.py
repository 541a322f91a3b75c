import csv
from pathlib import Path

import pytest

MIXED = Path(__file__).parents[1] / "fixtures" / "mixed-encodings"


@pytest.mark.parametrize("option", [(), ("--encoding", "cp1252")])
def test_each_file_of_a_run_keeps_its_own_text(cli, tmp_path, option):
    cli("label", MIXED / "cp.csv", MIXED / "u8.ris", MIXED / "u8bom.csv", *option, "--out", tmp_path / "o.csv")
    text = (tmp_path / "o.csv").read_text(encoding="utf-8-sig")
    rows = list(csv.reader(text.splitlines()))
    assert [name.lower() for name in rows[0]].count("title") == 1
    assert sum(any("Most drank thé." in cell for cell in row) for row in rows) == 4
    assert "Café noise and Müller cells" in text and "5 µg" in text
    assert "Ã" not in text and "ï»¿" not in text
