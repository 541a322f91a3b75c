import json
import shutil

import pytest
from huggingface_hub import ModelCard
from outsider import run_without_sciread
from question_files import paper, write_lines

from sciread.corpora.dataset import read_info
from sciread.errors import InputError
from sciread.hub.bundle.manifest import read_manifest, verify_bundle
from sciread.models.report import load_report
from sciread.runtime.project import SAMPLE

USE_EVERYTHING = """
import pathlib, re, datasets, evaluate
bundle, found = pathlib.Path(sys.argv[1]), {"rows": {}, "metrics": [], "models": []}
for folder in map(str, bundle.glob("datasets/*")):
    for config in datasets.get_dataset_config_names(folder):
        whole, streamed = (datasets.load_dataset(folder, config, streaming=s) for s in (False, True))
        assert all(next(iter(streamed[split])) == whole[split][0] for split in whole)
        found["rows"][config] = whole.num_rows
found["labels"] = datasets.load_dataset(str(bundle / "datasets/rcmr"))["test"].features["labels"].feature.names
for folder in bundle.glob("metrics/*"):
    assert evaluate.load(str(folder)).compute(**json.loads((folder / "example.json").read_text()))["count"]
    found["metrics"].append(folder.name)
for folder in [*bundle.glob("models/moves-*"), *bundle.glob("models/reader-*")]:
    usage = re.search("```python\\n(.*?)```", (folder / "README.md").read_text(), re.S)[1]
    exec(usage.replace("path/to/this/folder", str(folder)), {})
    found["models"].append(folder.name)
print(json.dumps(found))
"""


def test_everything_loads_without_sciread(bundle, tmp_path):
    found = run_without_sciread(USE_EVERYTHING, tmp_path, bundle)
    assert found["rows"] == read_info(bundle / "datasets/rcmr").configs | read_info(bundle / "datasets/scimrc").configs
    assert len(found["rows"]) == 8
    assert found["labels"] == ["BACKGROUND", "OBJECTIVE", "METHODS", "RESULTS", "CONCLUSIONS"]
    assert (len(found["metrics"]), len(found["models"])) == (3, 7)


def test_cards_are_marked_synthetic_and_keep_the_samples_scores_out_of_their_index(bundle):
    manifest = verify_bundle(bundle)
    assert manifest.synthetic
    assert not [name for name in manifest.files if name.endswith((".pt", ".pth", ".bin", ".pkl", ".pyc"))]
    for folder in [
        *bundle.glob("datasets/*"),
        *(scored := [own for own in bundle.glob("models/*") if load_report(own).scores]),
    ]:
        assert "**Synthetic" in (folder / "README.md").read_text()
    assert len(scored) == 8
    for folder in scored:
        assert load_report(folder).baseline_scores.keys() >= {load_report(folder).headline}
        assert str(bundle.parent) not in "".join(
            (folder / name).read_text() for name in ("README.md", "sciread_run.json")
        )
        assert ModelCard.load(folder / "README.md").data.eval_results is None
    assert all(ModelCard.load(card).data.license for card in bundle.glob("models/*/README.md"))


def test_smoke_tests_are_marked_in_the_manifest_the_readme_and_their_cards(bundle):
    marks, readme = read_manifest(bundle).smoke_tests, (bundle / "README.md").read_text().splitlines()
    assert "random weights" in marks["models/reader-led"]
    assert "does not beat" in marks["models/moves-bert"]
    assert "models/sciread-labeler" not in marks
    for folder in bundle.glob("models/*"):
        name, card = f"models/{folder.name}", ModelCard.load(folder / "README.md")
        [row] = [line for line in readme if line.startswith(f"| {name} ")]
        found = {"smoke test" in row, "**Smoke test.**" in card.text, "smoke-test" in card.data.tags}
        assert found == {name in marks}


def test_new_code_scores_a_release_again_without_training_it(bundle, shared_folder, tmp_path, cli, monkeypatch):
    copy = shutil.copytree(bundle, tmp_path / "bundle")
    for module in ("hub.bundle.release", "models.run"):
        monkeypatch.setattr(f"sciread.{module}.scoring_key", lambda: "new code")
    monkeypatch.setattr("transformers.Trainer.train", None)
    result = cli("release", "--out", copy, "--config", shared_folder / "tiny" / "release.yaml")
    assert sorted(redone(result)) == sorted(f"models/{folder.name}" for folder in bundle.glob("models/*"))
    for folder in bundle.glob("models/*"):
        assert load_report(copy / "models" / folder.name).scores == load_report(folder).scores


def redone(result):
    assert result.code == 0, result.err
    return [line.removesuffix(": working") for line in result.err.splitlines() if line.endswith(": working")]


def test_a_second_run_redoes_only_what_changed(bundle, shared_folder, tmp_path, cli):
    copy, config = shutil.copytree(bundle, tmp_path / "my bundle"), shared_folder / "tiny" / "release.yaml"
    (copy / "models/moves-bert/notes.txt").write_text("mine")
    result = cli("release", "--out", copy, "--config", config)
    assert redone(result) == []
    assert read_manifest(copy).steps == read_manifest(bundle).steps
    assert "models/moves-bert/notes.txt" not in read_manifest(copy).files
    assert f"sciread demo '{copy}'" in result.out

    next(copy.glob("datasets/rcmr/data/rcmr/*")).write_text("damaged")
    with pytest.raises(InputError, match="has changed"):
        verify_bundle(copy)
    changed = tmp_path / "changed.yaml"
    changed.write_text(config.read_text().replace("mix: routed", "mix: E"))
    assert redone(cli("release", "--out", copy, "--config", changed)) == ["datasets/rcmr", "models/reader-t5"]
    assert verify_bundle(copy).files.keys() < read_manifest(bundle).files.keys()
    assert (copy / "models/moves-bert/notes.txt").read_text() == "mine"


def test_one_corpus_alone_and_a_bad_file_later(tmp_path, cli):
    source, out = write_lines(tmp_path / "train.jsonl", [paper()]), tmp_path / "bundle"
    result = cli("release", "--scimrc", source, "--out", out, "--config", "release-data")
    assert redone(result) == ["datasets/scimrc", "models/sciread-labeler", "models/sciread-reader"]
    before = verify_bundle(out)
    assert not before.synthetic
    (tmp_path / "cut.xml").write_bytes((SAMPLE / "pubmed.xml").read_bytes()[:5000])
    for option, bad in (("--pubmed", tmp_path / "cut.xml"), ("--pubmed", source), ("--scimrc", SAMPLE / "pubmed.xml")):
        result = cli("release", option, bad, "--out", out, "--overwrite", "--config", "release-data")
        assert result.code == 1
        assert result.err.splitlines()[-1].startswith(f"sciread: {bad}")
    assert verify_bundle(out) == before


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("model: {}", "model: unknown"),
        ("models: {../up: moves-bert-small}", "should match pattern"),
        ("models: {a: nothing}", "the built-in ones are"),
        ("models: {a: brief-t5}", "tasks moves and reading only"),
        ("models: {a: {config: reader-t5, set: {beam: 2}}}", "the settings of a: beam: unknown"),
        ("models: {sciread-reader: reader-t5}", "a packaged model of this name"),
        ("models: [", "not valid YAML"),
    ],
)
def test_bad_configs(tmp_path, cli, text, message):
    (tmp_path / "c.yaml").write_text(text)
    result = cli("release", "--out", tmp_path / "out", "--config", tmp_path / "c.yaml")
    assert (result.code, len(result.err.splitlines())) == (1, 1)
    assert message in result.err


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format_version": 4}, "needs a newer sciread"), ({"files": {"../secret": "0"}}, "outside the bundle")],
)
def test_manifests_that_are_refused(bundle, tmp_path, change, message):
    (tmp_path / "manifest.json").write_text(json.dumps(json.loads((bundle / "manifest.json").read_text()) | change))
    with pytest.raises(InputError, match=message):
        verify_bundle(tmp_path)
