import pytest
from hypothesis import given
from hypothesis import strategies as st

from sciread.corpora.rcmr.rct_text import read_rct_text, write_rct_text
from sciread.errors import InputError
from sciread.records import LabelledAbstract

ABSTRACTS = [
    LabelledAbstract("11", ["We gave 5 mg of p53.", "It, “too”, worked."], ["METHODS", "RESULTS"]),
    LabelledAbstract("12", ["### is no PMID."], ["BACKGROUND"]),
]
TEXT = "###11\nMETHODS\tWe gave 5 mg of p53.\nRESULTS\tIt, “too”, worked.\n\n###12\nBACKGROUND\t### is no PMID.\n\n"


@pytest.mark.parametrize(("mask", "text"), [(False, TEXT), (True, TEXT.replace("5 mg", "@ mg"))])
def test_writing(tmp_path, mask, text):
    write_rct_text(ABSTRACTS, tmp_path / "a.txt", mask)
    assert (tmp_path / "a.txt").read_bytes() == text.encode()


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "\ufeff" + TEXT.replace("\n", "\r\n"),
        TEXT.replace("\t", " "),
        TEXT.replace("\n", " \n\n"),
        TEXT.replace("\n\n", "\n").strip(),
        TEXT.replace("###1", "### 1"),
    ],
)
def test_reading_files_as_people_save_them(tmp_path, text):
    (tmp_path / "a.txt").write_bytes(text.encode())
    assert list(read_rct_text(tmp_path / "a.txt")) == ABSTRACTS


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"###1\nMETHODS\tOne.\nwrapped here.\n", "line 3: expected"),
        (b"###1\nMETHODS\t\n", "line 2: expected"),
        (b"###1\nMETHODS\tOne.\tchecked\n", "line 2: there is a third column"),
        (b'###1\nMETHODS\t"An ""amber"" lamp."\n', "line 2: a spreadsheet put quotes"),
        (b"###1\n" + b"METHODS\tOne.\n" * 100_000, "limit of 1 MB"),
    ],
    ids=["wrapped", "no sentence", "third column", "quoted", "too long"],
)
def test_faults_are_named(tmp_path, data, message):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(InputError, match=message):
        list(read_rct_text(tmp_path / "a.txt"))


@given(st.lists(st.sampled_from(["###", "1", "\n", "\t", "METHODS\t", " ", "a", "\r", "\u2028", "\x1c", "\0"])))
def test_whatever_is_read_has_a_label_for_each_sentence(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "fuzzed.txt"
    path.write_bytes("".join(pieces).encode())
    try:
        abstracts = list(read_rct_text(path))
    except InputError:
        return
    assert all(len(one.labels) == len(one.sentences) and all(one.labels + one.sentences) for one in abstracts)
