import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sciread.corpora.dataset import DatasetInfo, write_split
from sciread.corpora.rcmr.move_corpus import load_moves, move_splits, read_move_file
from sciread.errors import InputError
from sciread.records import MOVES, LabelledAbstract

TEXT = "###1234567\nProblem\tWhy do cats purr?\nstudy  design\tA survey.\n\n"


def test_a_folder_gives_splits_by_its_files_names(tmp_path):
    (tmp_path / "Train_clean.TXT.gz").write_bytes(gzip.compress(TEXT.encode()))
    (tmp_path / "dev.jsonl").write_text('{"abstract_id": 0, "sentences": ["Cats purr."], "labels": ["result"]}\n')
    (tmp_path / "latest.txt").write_text("notes")
    assert move_splits(tmp_path) == ("train", "validation")
    assert load_moves(tmp_path, "train").abstracts == [
        LabelledAbstract("1234567", ["Why do cats purr?", "A survey."], ["OBJECTIVE", "STUDY DESIGN"])
    ]
    assert load_moves(tmp_path, "dev").abstracts == [LabelledAbstract("dev.jsonl:1", ["Cats purr."], ["RESULTS"])]
    with pytest.raises(InputError, match="no test split, only train and validation"):
        load_moves(tmp_path, "test")


def test_several_labels_a_sentence_are_all_kept(tmp_path):
    record = {"abstract_id": "7", "sentences": ["a", "b"], "labels": [["objective", "method"], ["OTHER"]]}
    (tmp_path / "a.jsonl").write_text(json.dumps(record | {"stru_unstru": "unstru"}))
    [abstract] = load_moves(tmp_path / "a.jsonl", "test").abstracts
    assert abstract.labels == ["OBJECTIVE", "OTHER"]
    assert (abstract.gold, abstract.structured) == ([["OBJECTIVE", "METHODS"], ["OTHER"]], False)


def test_a_built_dataset_gives_names_for_its_class_labels(tmp_path):
    row = {"pmid": "9", "title": "T", "year": 2020, "is_rct": True, "sentences": ["a", "b"], "labels": [0, 4]}
    kinds = ("string", "string", "int32", "bool", ["string"], [MOVES])
    write_split(tmp_path, "rcmr_rct", "test", [row], dict(zip(row, kinds, strict=True)))
    DatasetInfo("rcmr", "RCMR", True, {"rcmr_rct": {"test": 1}}).save(tmp_path)
    corpus = load_moves(tmp_path, "test", "rcmr_rct_sentences")
    assert (corpus.name, corpus.synthetic) == ("RCMR_RCT", True)
    assert corpus.abstracts[0].labels == ["BACKGROUND", "CONCLUSIONS"]
    with pytest.raises(InputError, match="no config 'other'"):
        load_moves(tmp_path, "test", "other")
    DatasetInfo("scimrc", "QASPER", False, {"all": {"test": 1}}).save(tmp_path)
    with pytest.raises(InputError, match="QASPER is not a move corpus"):
        load_moves(tmp_path, "test")


@pytest.mark.parametrize(("pmid", "synthetic"), [("1234567", False), ("999000001", True)])
def test_the_samples_text_export_is_still_synthetic(tmp_path, pmid, synthetic):
    (tmp_path / "train.txt").write_text(TEXT.replace("1234567", pmid))
    assert {load_moves(source, "train").synthetic for source in (tmp_path, tmp_path / "train.txt")} == {synthetic}


def test_two_corpora_in_one_folder_are_not_mixed(tmp_path):
    for name in ("20k", "200k"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "train.txt").write_text(TEXT)
    with pytest.raises(InputError, match="more than one corpus"):
        load_moves(tmp_path, "train")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "no labelled abstract"),
        ("[1]", "line 1: expected an object"),
        ('{"sentences": ["a", "b"], "labels": ["x"]}', "line 1: 2 sentences have 1 labels"),
        ('{"sentences": [], "labels": []}', "one or more texts"),
        ('{"id": 7, "sentences": ["RESULTS"], "labels": ["All cats purr."]}', "abstract 7: a label is a sentence"),
        ('{"sentences": ["a"], "labels": [3]}', "each label must be a name"),
        ('{"sentences": ["a"], "labels": [[]]}', "each label must be a name"),
    ],
)
def test_a_bad_record_is_named(tmp_path, line, message):
    (tmp_path / "a.jsonl").write_text(line)
    with pytest.raises(InputError, match=message):
        read_move_file(tmp_path / "a.jsonl")


VALUES = st.recursive(st.none() | st.integers() | st.text(max_size=3), lambda inner: st.lists(inner, max_size=2))


@given(st.fixed_dictionaries(dict.fromkeys(("sentences", "labels", "id", "stru_unstru"), VALUES)))
def test_any_record_is_read_whole_or_refused(tmp_path_factory, record):
    path = tmp_path_factory.getbasetemp() / "fuzzed-moves.jsonl"
    path.write_text(json.dumps(record))
    try:
        [abstract] = read_move_file(path)
    except InputError as error:
        assert error.place == "line 1"
    else:
        assert abstract.sentences == record["sentences"]
        assert len(abstract.labels) == len(abstract.sentences)


@pytest.mark.parametrize(
    ("name", "sizes"),
    [("biorc800", [480, 159]), ("csabstruct", [1668, 295, 226]), ("nicta_piboso", [720, 80, 200])],
)
def test_the_public_corpora_load(real_data, name, sizes):
    folder = real_data / "moves" / name
    assert [len(load_moves(folder, split).abstracts) for split in move_splits(folder)] == sizes
