import json

import pytest

from sciread.errors import InputError
from sciread.models.folder import ModelFolder, write_config


@pytest.mark.parametrize(
    ("file", "wrap", "task", "kind", "weights"),
    [
        ("labeler.json", None, "moves", "light", "labeler.safetensors"),
        ("sciread_reader.json", None, "reading", "generative", "weights.safetensors"),
        ("config.json", "sciread", "moves", "neural", "model.safetensors"),
        ("config.json", "sciread", "reading", "seq2seq", "model.safetensors"),
    ],
)
def test_each_earlier_layout_opens_as_its_kind(tmp_path, file, wrap, task, kind, weights):
    stored = {"format_version": 1, "size": 3}
    (tmp_path / file).write_text(json.dumps({wrap: stored | {"task": task}} if wrap else stored))
    folder = ModelFolder.open(tmp_path, task)
    assert (folder.kind, folder.weights.name, folder.settings(dict, 2)) == (kind, weights, {"size": 3})


def test_a_copy_has_no_pickle_code_or_hidden_file(tmp_path):
    (source := tmp_path / "source").mkdir()
    write_config(source, "moves", "light", 1, {})
    for name in ("expert/model.safetensors", "README.md", "weights.pkl", "run.py", ".cache/notes.json"):
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).touch()
    ModelFolder.open(source, "moves").copy_into(copy := tmp_path / "copy")
    found = {file.relative_to(copy).as_posix() for file in copy.rglob("*") if file.is_file()}
    assert found == {"config.json", "expert/model.safetensors", "README.md"}


@pytest.mark.parametrize(
    ("config", "message"),
    [({"model_type": "bert"}, "sciread did not write its config.json"), ({"sciread": {"task": "brief"}}, "'brief'")],
)
def test_the_weights_of_the_wrong_model_are_not_downloaded(hub, config, message):
    hub.add("model", "ns/other", {"config.json": json.dumps(config).encode(), "model.safetensors": b"large"})
    with pytest.raises(InputError, match=message):
        ModelFolder.open("ns/other", "reading")
    assert not hub.seen("model.safetensors")
