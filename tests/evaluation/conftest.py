import pytest
from prediction_files import GOLD
from question_files import asked, paper, write_lines


@pytest.fixture
def questions(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "LICENSE.txt").write_text("Other files may lie beside the splits.")
    write_lines(tmp_path / "data" / "test.jsonl", [paper("t")])
    polar = asked("2", code=1, answerType="yes or no", free_form_answer="Yes.")
    write_lines(tmp_path / "data" / "dev.jsonl", [paper("d", asked("1"), polar)])
    return tmp_path / "data"


@pytest.fixture
def moves(tmp_path):
    (tmp_path / "gold.txt").write_text(GOLD)
    return tmp_path / "gold.txt"
