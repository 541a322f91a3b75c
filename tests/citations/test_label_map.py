import pytest

from sciread.citations.label_map import read_label_map
from sciread.errors import InputError

TEXT = "AIM|OBJECTIVE|N|20100629\nDESIGN, SETTING|METHODS|N|20100629\nMETHODS, RESULTS|RESULTS|Y|20131107\n"


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.lower(),
        TEXT.replace("|", "\t"),
        TEXT.replace("|", ";").replace("\n", "\r\n;;;\r\n"),
        "\ufeffNLM's map\n\nLabel|Category|End|Date\n" + TEXT,
        'AIM,OBJECTIVE\n"DESIGN, SETTING",METHODS\n"METHODS, RESULTS","RESULTS"',
    ],
)
def test_maps_as_people_save_them(tmp_path, text):
    (tmp_path / "map.txt").write_bytes(text.encode())
    expected = {"AIM": "OBJECTIVE", "DESIGN, SETTING": "METHODS", "METHODS, RESULTS": "RESULTS"}
    assert read_label_map(tmp_path / "map.txt") == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not NLM's label map"),
        (TEXT + "AIMS|GOAL\n", "line 4: expected"),
        ("AIMS|OBJECTIVE.|N|20100629\n" + TEXT, "line 1: expected"),
        (TEXT + "A|METHODS|" + " " * 10**6 + "x", "line 4"),
    ],
    ids=["empty", "unknown move", "damaged first row", "long line"],
)
def test_faults_are_named(tmp_path, text, message):
    (tmp_path / "map.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        read_label_map(tmp_path / "map.txt")


def test_nlms_own_map(real_data):
    moves = read_label_map(real_data / "pubmed" / "Structured-Abstracts-Labels-102615.txt")
    assert (len(moves), moves["PATIENTS"]) == (3030, "METHODS")  # two of its 3,032 headings repeat others
