"""A benchmark holds still: through added files, revised texts and rebuilds."""

import tarfile
from pathlib import Path

import numpy as np
import pytest
from pubmed_files import article, built_rows, write_pubmed
from question_files import asked, paper, write_lines

from sciread.corpora.dataset import read_info
from sciread.corpora.rcmr.build import build_rcmr
from sciread.corpora.scimrc.build import build_scimrc
from sciread.corpora.splits import NO_SPLIT, Splitter
from sciread.records import SPLITS
from sciread.runtime.project import SAMPLE


def assign(ids, texts=None, given=None, share=0.1, **earlier):
    ids = np.array(ids, np.uint64)
    splitter = Splitter(share, share, {split: np.array(numbers, np.uint64) for split, numbers in earlier.items()})
    given = np.full(len(ids), NO_SPLIT) if given is None else np.array(given)
    return splitter.assign(ids, ids if texts is None else np.array(texts, np.uint64), given).tolist()


def homes(folder):
    config, column = ("rcmr", "pmid") if read_info(folder).kind == "rcmr" else ("all", "paper_id")
    return {row[column]: row["split"] for row in built_rows(folder, config)}


@pytest.fixture
def stored(tmp_path):
    """The sample's abstracts and the papers p0 to p19, as an earlier sciread split them."""
    with tarfile.open(Path(__file__).parents[1] / "fixtures" / "format2" / "datasets.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


@pytest.mark.parametrize(("share", "size"), [(0.1, 28_844), (0.0087, 2500)])
def test_shares_hold_and_a_split_depends_on_no_other_item(share, size):
    ids = np.random.default_rng(0).choice(40_000_000, 288_436, replace=False)
    splits = assign(ids, share=share)
    assert np.bincount(splits)[1:] == pytest.approx([size, size], rel=0.05)
    assert assign(ids[99::-1], share=share) == splits[99::-1]


def test_the_split_of_an_id_never_changes():
    assert assign([1, 2, 5, 8, 13, 33_500_000]) == [0, 0, 2, 1, 2, 0]


def test_equal_texts_follow_the_lowest_id_or_one_that_has_a_split():
    assert assign([8, 5, 13], texts=[1, 1, 1]) == [2, 2, 2]
    assert assign([8, 5], texts=[1, 1], train=[8]) == [0, 0]
    assert assign([1, 2, 5], texts=[1, 1, 2], given=[0, 2, 0], validation=[5]) == [2, 2, 0]


def test_an_abstract_keeps_its_split_when_files_are_added_and_texts_revised(tmp_path):
    first = write_pubmed(tmp_path / "n1.xml", *map(article, range(1, 41)))
    update = write_pubmed(tmp_path / "n2.xml", *(article(pmid, topic=f"new {pmid}") for pmid in range(20, 200)))
    build_rcmr([first], tmp_path / "small")
    build_rcmr([first, update], tmp_path / "large")
    assert homes(tmp_path / "small").items() < homes(tmp_path / "large").items()
    assert set(homes(tmp_path / "small").values()) == set(SPLITS)


def test_a_paper_keeps_its_split_when_files_are_added_and_texts_revised(tmp_path):
    build_scimrc([write_lines(tmp_path / "a.jsonl", [paper(f"p{n}") for n in range(30)])], tmp_path / "small")
    revised = [paper(f"p{n}") | {"abstract": f"Revision {n}."} for n in range(90, -1, -1)]
    twin = revised[-1] | {"id": "twin", "qas": [asked("twin")]}
    build_scimrc([write_lines(tmp_path / "b.jsonl", revised)], tmp_path / "large")
    before = homes(tmp_path / "large")
    assert homes(tmp_path / "small").items() < before.items()
    build_scimrc([write_lines(tmp_path / "b.jsonl", [twin, *revised])], tmp_path / "large")
    assert homes(tmp_path / "large") == before | {"twin": before["p0"]}


def test_a_rebuild_keeps_stored_splits_even_of_abstracts_that_were_away(stored):
    out, sample = stored / "rcmr", SAMPLE / "pubmed.xml"
    before, more = homes(out), write_pubmed(stored / "more.xml", *map(article, range(1, 21)))
    build_rcmr([sample], stored / "fresh")
    assert homes(stored / "fresh") != before
    build_rcmr([sample], stored / "elsewhere", previous=out)
    assert homes(stored / "elsewhere") == before
    build_rcmr([more], out)
    build_rcmr([more, sample], out)
    assert before.items() < homes(out).items()


def test_a_rebuild_keeps_stored_papers_unless_another_seed_is_asked_for(stored, cli):
    out, source = stored / "scimrc", write_lines(stored / "a.jsonl", [paper(f"p{n}") for n in range(30)])
    before = homes(out)
    cli("build", "scimrc", source, "--out", out)
    assert before.items() < homes(out).items()
    assert "makes new splits" in cli("build", "scimrc", source, "--out", out, "--seed", 1).err
    build_scimrc([source], stored / "fresh", seed=1)
    assert homes(out) == homes(stored / "fresh")
    assert build_scimrc([source], out).facts["seed"] == 1


def test_a_build_replaces_no_other_kind_of_dataset(stored, cli):
    for kind, source, other in (("rcmr", SAMPLE / "pubmed.xml", "scimrc"), ("scimrc", SAMPLE, "rcmr")):
        assert "holds another dataset" in cli("build", kind, source, "--out", stored / other).err
        assert read_info(stored / other).kind == other
