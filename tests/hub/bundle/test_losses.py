"""No release loses what a bundle holds, and no command replaces another kind of output."""

import shutil

import pytest
from pubmed_files import article, document
from question_files import write_lines
from tiny_release import data_only_config, experience_papers

from sciread import MoveLabeler, Reader
from sciread.corpora.dataset import read_info, read_rows
from sciread.errors import SciReadError
from sciread.hub.bundle.losses import previous_manifest
from sciread.hub.bundle.manifest import Manifest, verify_bundle, write_manifest
from sciread.hub.bundle.release import release
from sciread.runtime.keys import content_key

PUBMED, QASPER = ["--pubmed", "pubmed.xml", "--pubmed", "more.xml"], ["--scimrc", "qasper.jsonl"]
EXPERIENCE, CONFIG = ["--perspectives-from", "experience"], ["--config", "data-only.yaml"]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A bundle of two corpora that are not the sample, although one file has the sample's name."""
    folder = tmp_path_factory.mktemp("real")
    for name, first in (("pubmed.xml", 100), ("more.xml", 200)):
        (folder / name).write_text(document(*map(article, range(first, first + 20))))
    questions = write_lines(folder / "qasper.jsonl", experience_papers(10))
    pubmed = [folder / "pubmed.xml", folder / "more.xml"]
    release(folder / "bundle", pubmed, [questions], data_only_config(folder), perspectives_from="experience")
    return folder


@pytest.fixture
def real(made, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(made, tmp_path / "work"))
    return tmp_path / "work" / "bundle"


@pytest.mark.parametrize(
    ("options", "lost"),
    [
        ([], "the rows of datasets/rcmr from more.xml and others"),
        ([*PUBMED, *CONFIG], "datasets/scimrc;"),
        ([*QASPER, *EXPERIENCE, *CONFIG], "datasets/rcmr;"),
        ([*PUBMED[:2], *QASPER, *EXPERIENCE, *CONFIG], "the rows of datasets/rcmr from more.xml;"),
        ([*PUBMED, *QASPER, *CONFIG], "the perspectives of datasets/scimrc;"),
    ],
)
def test_a_release_that_would_lose_data_is_refused(real, cli, options, lost):
    before = content_key(real)
    result = cli("release", *options)
    assert (result.code, len(result.err.splitlines())) == (1, 1)
    assert lost in result.err and "--overwrite" in result.err
    assert content_key(real) == before


def test_overwrite_gives_up_a_corpus_and_a_damaged_manifest(real, cli):
    (real / "manifest.json").write_text("{")
    assert "--overwrite" in cli("release", *PUBMED, *CONFIG).err
    assert cli("release", *PUBMED, *CONFIG, "--overwrite").code == 0
    assert verify_bundle(real).folders("datasets") == ["rcmr"]


def test_files_may_be_added_renamed_and_revised(real, cli):
    def test_split():
        return {row["pmid"] for row in read_rows(real / "datasets/rcmr", "test")}

    before = test_split()
    real.with_name("more.xml").rename("renamed.xml")
    real.with_name("pubmed.xml").write_text(document(*(article(pmid, topic="new") for pmid in range(100, 150))))
    result = cli("release", "--pubmed", "*.xml", *QASPER, *EXPERIENCE, *CONFIG)
    assert result.code == 0, result.err
    assert test_split() > before
    assert list(read_info(real / "datasets/scimrc").configs) == ["all", "beginner", "student", "expert"]


def test_real_data_takes_the_samples_place_and_keeps_nothing_of_it(bundle, real, cli):
    shutil.copytree(bundle, "sample")
    assert cli("release", *PUBMED, *CONFIG, "--out", "sample").code == 0
    assert content_key("sample/datasets/rcmr") == content_key(real / "datasets/rcmr")


@pytest.mark.parametrize(
    ("configs", "models", "lost"),
    [
        ((None, None), {"bert": {"steps": 2}}, None),  # the default has changed, and no longer has the toy
        (("mine.yaml", "mine.yaml"), {"bert": {"steps": 2}, "toy": {}}, None),
        (("mine.yaml", None), {"bert": {"steps": 2}}, "models/bert as made by mine.yaml;"),
        ((None, "mine.yaml"), {}, "models/bert, models/toy;"),
    ],
)
def test_a_model_is_lost_when_it_is_dropped_or_its_config_is_forgotten(tmp_path, monkeypatch, configs, models, lost):
    (tmp_path / "README.md").touch()
    old = write_manifest(tmp_path, config=configs[0], settings={"models": {"bert": {"steps": 9}, "toy": {}}})
    old.smoke_tests["models/toy"] = "It started from random weights."
    monkeypatch.setattr("sciread.hub.bundle.losses.read_manifest", lambda _: old)
    planned = Manifest(config=configs[1], settings={"models": models})
    if lost:
        with pytest.raises(SciReadError, match=lost):
            previous_manifest(tmp_path, planned, overwrite=False)
    assert previous_manifest(tmp_path, planned, overwrite=bool(lost)) == old


@pytest.mark.parametrize("other", ["", "datasets/rcmr", "models/reader-t5"])
def test_a_model_takes_the_place_of_nothing_but_a_model_of_its_task(bundle, tmp_path, cli, other):
    out = shutil.copytree(bundle / other, tmp_path / "out")
    with pytest.raises(SciReadError, match="something other than a move model"):
        MoveLabeler.from_pretrained().save_pretrained(out)
    result = cli("train", "moves-hsln-small", "--dataset", bundle / "datasets/rcmr", "--out", out)
    assert "something other than a move model" in result.err
    if other:
        assert "something other than a bundle" in cli("release", "--out", out, "--overwrite").err
    assert content_key(out) == content_key(bundle / other)


def test_a_model_is_saved_over_one_of_its_task(bundle, tmp_path):
    out = shutil.copytree(bundle / "models/reader-led", tmp_path / "out")
    Reader.from_pretrained(bundle / "models/reader-t5").save_pretrained(out)
    assert content_key(out) == content_key(bundle / "models/reader-t5")
