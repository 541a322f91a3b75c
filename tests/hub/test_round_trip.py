"""A real bundle, published to the stand-in and then used from an empty cache."""

import ast
import json
import re
import socket
import subprocess
import sys
from importlib import metadata
from zipfile import ZipFile

import pytest
from hub_stand_in import stand_in_hub
from huggingface_hub import ModelCard, snapshot_download
from outsider import run_without_sciread
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from sciread import MoveLabeler
from sciread.corpora.dataset import read_info
from sciread.hub.publish import plan_release
from sciread.models.report import load_report
from sciread.runtime.project import PACKAGE

OUTSIDER = """
import re, datasets, evaluate, huggingface_hub
datasets.config.USE_PARQUET_EXPORT = False  # the dataset viewer is another service
def card_code(repo, repo_type):
    text = open(huggingface_hub.hf_hub_download(repo, "README.md", repo_type=repo_type), encoding="utf-8").read()
    return re.search("```python(.*?)```", text, re.S)[1]
ran = []
for repo_type, repo in json.loads(sys.argv[1]):
    exec(card_code(repo, repo_type), {})
    ran.append(repo)
print(json.dumps({
    "ran": ran,
    "rct": datasets.load_dataset("ns/rcmr", "rcmr_rct").num_rows,
    "tagged": datasets.load_dataset("ns/scimrc", "expert", revision="v1.0").num_rows,
    "streamed": sum(1 for _ in datasets.load_dataset("ns/rcmr", split="test", streaming=True)),
    "rouge": evaluate.load("ns/perspective_rouge_l").compute(predictions=["a b"], references=["a c"])["rouge_l"],
}))
"""


@pytest.fixture(scope="module")
def hub(bundle, tmp_path_factory):
    with stand_in_hub(tmp_path_factory.mktemp("hf-home")) as stand_in:
        plan_release(bundle, "ns", "v1.0", smoke_tests=True).publish(public=True, allow_synthetic=True)
        yield stand_in


def test_every_cards_code_runs_without_sciread_or_a_token(hub, bundle, tmp_path):
    repos = [key for key in hub.repos if not key[1].startswith("ns/sciread-")]
    found = run_without_sciread(OUTSIDER, tmp_path, json.dumps(repos), HF_ENDPOINT=hub.url, HF_TOKEN="")
    rcmr, scimrc = (read_info(bundle / "datasets" / name).configs for name in ("rcmr", "scimrc"))
    assert found == {
        "ran": [
            f"ns/{path.name}"
            for kind in ("datasets", "models", "metrics")
            for path in sorted((bundle / kind).iterdir())
            if not path.name.startswith("sciread-")
        ],
        "rct": rcmr["rcmr_rct"],
        "tagged": scimrc["expert"],
        "streamed": rcmr["rcmr"]["test"],
        "rouge": 0.5,
    }


def test_the_published_space_runs_its_own_package_on_the_published_data(hub, tmp_path, monkeypatch):
    from gradio_client import Client

    for name, content in hub.repos["space", "ns/sciread-demo"].files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    # Marks the Space's copy of the package, which the installed one must not stand in for.
    (wheel,) = tmp_path.glob("sciread-*.whl")
    with ZipFile(wheel, "a") as package, pytest.warns(UserWarning, match="Duplicate name"):
        package.writestr("sciread/__init__.py", package.read("sciread/__init__.py") + b"print('own copy')\n")
    assert len(hub.repos["space", "ns/sciread-demo"].files) == 5
    with socket.create_server(("127.0.0.1", 0)) as free:
        monkeypatch.setenv("GRADIO_SERVER_PORT", str(free.getsockname()[1]))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    hub.requests.clear()
    with subprocess.Popen([sys.executable, "-u", "app.py"], cwd=tmp_path, stdout=subprocess.PIPE, text=True) as space:
        try:
            assert space.stdout.readline() == "own copy\n"
            client = Client(re.search(r"http://127\.0\.0\.1:\d+", space.stdout.readline())[0], verbose=False)
            page = client.predict(dataset="SciMRC", split="test", api_name="/explore")
            choices = str(client.view_api(return_format="dict")["named_endpoints"]["/label"])
            client.close()
            (scratch,) = tmp_path.glob(".sciread-scratch-*")
            space.terminate()
            space.wait()
        finally:
            space.kill()
    assert not scratch.exists()
    assert page["total"] == 12
    assert "moves-bert" in choices
    assert hub.seen(r"/datasets/ns/scimrc/resolve/.*test-00000\.parquet")
    assert not list(tmp_path.glob("sciread-package-*"))


def test_pip_installs_the_spaces_wheel(bundle, tmp_path):
    (wheel,) = bundle.glob("spaces/demo/*.whl")
    options = ["--no-deps", "--no-index", "--no-compile", "--target", tmp_path]
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", *options, wheel], check=True)
    assert (tmp_path / "sciread/_project/datasets/rcmr/card.md").is_file()
    assert (tmp_path / "bin/sciread").is_file()
    assert "MS MARCO" in next(tmp_path.glob("sciread-*.dist-info/licenses/NOTICE")).read_text()


def test_models_loaded_by_id_score_what_their_cards_say(hub, cli):
    for name in ("sciread-labeler", "moves-hsln", "reader-t5"):
        card, report = ModelCard.load(f"ns/{name}"), load_report(snapshot_download(f"ns/{name}"))
        dataset, own = ("ns/scimrc" if "reader" in name else "ns/rcmr"), ["--unseen"] if "sciread" in name else []
        result = cli("evaluate", f"ns/{name}", dataset, *own, "--json")
        [score] = json.loads(result.out)["measures"][report.headline]["scores"]
        assert re.search(rf"\| {report.headline} +\| +{100 * score:.2f} \|", card.text)


def test_a_model_from_the_hub_is_pushed_again_under_its_new_id(hub):
    sentences = [["We tested whether naps aid recall.", "Recall rose by 12%."]]
    for name in ("sciread-labeler", "moves-encoder"):
        labeler = MoveLabeler.from_pretrained(f"ns/{name}")
        assert labeler.push_to_hub("ns/copy") == f"{hub.url}/ns/copy"
        assert MoveLabeler.from_pretrained("ns/copy").label(sentences) == labeler.label(sentences)
        card = hub.repos.pop(("model", "ns/copy")).files["README.md"].decode()
        assert 'MODEL_ID = "ns/copy"' in card
        assert card.count("sciread-files") == 1


def test_the_spaces_requirements_bring_all_that_its_package_imports_on_loading(bundle):
    space = bundle / "spaces/demo"
    waiting, brought = list(map(Requirement, (space / "requirements.txt").read_text().splitlines())), set()
    while waiting:
        asked = waiting.pop()
        name = canonicalize_name(asked.name)
        if name not in brought and (not asked.marker or asked.marker.evaluate({"extra": ""})):
            brought.add(name)
            waiting += map(Requirement, metadata.requires(name) or [])
    imported = {
        name.split(".")[0]
        for path in PACKAGE.rglob("*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level)
        for name in ([node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names])
    } - {"sciread", *sys.stdlib_module_names}
    owners = metadata.packages_distributions()
    assert {name for name in imported if not brought & set(map(canonicalize_name, owners.get(name, [])))} == set()
    assert "sciread" not in brought


def test_train_pushes_the_model_and_its_card(hub, cli, tmp_path):
    settings = ("--set", "step_limit=1", "--set", "recurrent.hidden_size=8")
    out = tmp_path / "run"
    result = cli(
        "train", "moves-bilstm-small", "--dataset", "ns/rcmr", *settings, "--out", out, "--push-to-hub", "ns/new"
    )
    assert result.code == 0, result.err
    pushed = hub.repos.pop(("model", "ns/new"))
    assert pushed.private
    assert ModelCard(pushed.files["README.md"].decode()).data.datasets == ["ns/rcmr"]
    assert {"README.md", "config.json", "model.safetensors"} <= pushed.files.keys()
    assert not [name for name in pushed.files if re.search(r"checkpoint|\.(bin|pt|pth|sciread)$", name)]
