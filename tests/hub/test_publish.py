"""`sciread publish` and `push_folder`, with the real client against the stand-in."""

import json
import re
import socket
from dataclasses import replace

import pytest
from hub_stand_in import TOKEN, refusal
from huggingface_hub.repocard import RepoCard
from loopback import Reply, json_reply
from outsider import run_without_sciread

from sciread.corpora.dataset import DatasetInfo
from sciread.errors import SciReadError
from sciread.hub.bundle.manifest import write_manifest
from sciread.hub.bundle.metrics import write_metric
from sciread.hub.publish import plan_release
from sciread.models.card import write_model_card
from sciread.models.pretrained import push_folder
from sciread.models.report import Report, load_report
from sciread.runtime.outputs import whole_folder
from sciread.runtime.uploads.upload import check_access

pytestmark = pytest.mark.usefixtures("waits")
RCMR, DEMO, MODEL = ("dataset", "ns/rcmr"), ("space", "ns/sciread-demo"), ("model", "ns/bert")
METRIC = ("space", "ns/move_f1")
ALL = {RCMR, ("dataset", "ns/qasper"), MODEL, METRIC, DEMO}
SHARD = "data/rcmr/train-00001.parquet"
WRITES = r"^PUT |/commit/|/create|/tag/"


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode())


def write_model(folder):
    put(folder, {"model.safetensors": "weights", "expert/model.safetensors": "more weights"})
    report = Report("BERT", "", "", "text-classification", "RCMR", "9 abstracts", "2 abstracts", "test", {"f1": 0.5})
    write_model_card(folder, report)


@pytest.fixture
def small(tmp_path):
    """A bundle's shape, with files of a few bytes."""
    folder = tmp_path / "small"
    for kind, name in (("rcmr", "RCMR"), ("scimrc", "QASPER")):
        card = (
            f"---\nlicense: other\n---\nload('path/to/this/folder')\n## Sources and terms\nAsk {name}.\n## Citation\n"
        )
        put(folder / "datasets" / kind, {"README.md": card, f"data/{kind}/train-00000.parquet": f"{name} rows"})
        DatasetInfo(kind, name, False, {kind: {"train": 1}}).save(folder / "datasets" / kind)
    put(folder / "datasets/rcmr", {SHARD: "more rows"})
    write_model(folder / "models/bert")
    for space in ("metrics/move_f1", "spaces/demo"):
        put(folder / space, {"README.md": "---\nsdk: gradio\n---\n", "app.py": "print()", "pkg/__init__.py": ""})
    write_manifest(folder)
    return folder


@pytest.fixture
def run(cli, hub, small):
    return lambda *options: cli("publish", small, "--namespace", "ns", *options)


def rebuild(bundle):
    """A new release: one shard is gone and another has changed."""
    (bundle / "datasets/rcmr" / SHARD).unlink()
    put(bundle, {"datasets/rcmr/data/rcmr/train-00000.parquet": "new rows"})
    write_manifest(bundle)


def card(hub, key):
    return RepoCard(hub.repos[key].files["README.md"].decode())


def is_complete(hub):
    tags = {tuple(repo.tags) for repo in hub.repos.values()}
    at_head = all(list(repo.tags.values()) == [repo.head] and len(repo.commits) == 2 for repo in hub.repos.values())
    return set(hub.repos) == ALL and len(tags) == 1 and at_head


def test_each_folder_becomes_a_private_tagged_repository_of_listed_files(run, hub, small):
    put(small, {"models/bert/notes.txt": "not in the manifest", "models/bert/.sciread": "[]"})
    result = run()
    assert result.code == 0
    assert is_complete(hub)
    assert all(repo.private for repo in hub.repos.values())
    weights = {"model.safetensors", "expert/model.safetensors"}
    assert set(hub.repos[MODEL].files) == {".gitattributes", "README.md", "sciread_run.json", *weights}
    assert f"{hub.url}/datasets/ns/qasper" in result.out.splitlines()


def test_cards_use_their_own_id_and_link_to_each_other(run, hub):
    run()
    assert "load('ns/rcmr')" in card(hub, RCMR).text
    assert 'MODEL_ID = "ns/bert"' in card(hub, MODEL).text
    for key in ALL:
        assert set(re.findall(r"^- \[(.+?)\]", card(hub, key).text, re.M)) == {name for _, name in ALL - {key}}
    model = card(hub, MODEL).data
    assert model["datasets"] == [model["model-index"][0]["results"][0]["dataset"]["type"]] == ["ns/rcmr"]
    assert (card(hub, DEMO).data["datasets"], card(hub, DEMO).data["models"]) == (["ns/rcmr", "ns/qasper"], ["ns/bert"])


def test_a_smoke_test_is_left_out_unless_asked_for(run, hub, small):
    report = replace(load_report(small / "models/bert"), scores={"weighted_f1": 0.5}, baseline="position only")
    write_model_card(small / "models/bert", replace(report, baseline_scores={"weighted_f1": 0.5}))
    write_manifest(small)
    assert "Leaving out models/bert, a smoke test; --smoke-tests" in run().err
    assert set(hub.repos) == ALL - {MODEL}
    assert "ns/bert" not in card(hub, DEMO).content
    assert run("--smoke-tests").code == 0
    assert "**Smoke test.** Its weighted F1 of 50.00 does not beat" in card(hub, MODEL).text


def test_a_free_plan_gets_the_metrics_as_static_spaces_that_evaluate_loads(run, hub, small, tmp_path):
    write_metric("move_f1", small / "metrics/move_f1")
    write_manifest(small)
    hub.free_plan = True
    assert "--no-spaces" in run().err
    assert run("--no-spaces").code == 0
    assert set(hub.repos) == ALL - {DEMO}
    data, files = card(hub, METRIC).data, hub.repos[METRIC].files
    assert (data["sdk"], data["app_file"], data.get("sdk_version"), "app.py" in files) == (
        "static",
        "index.html",
        None,
        False,
    )
    assert b"evaluate.load(&quot;ns/move_f1&quot;)" in files["index.html"]
    code = "import evaluate; print(json.dumps(evaluate.load('ns/move_f1').compute(predictions=[1], references=[1])))"
    assert run_without_sciread(code, tmp_path / "outsider", **hub.environment())["accuracy"] == 1


def test_a_second_run_writes_nothing(run, hub):
    run()
    hub.requests.clear()
    assert run().code == 0
    assert {request.method for request in hub.requests} == {"GET"}


def test_an_update_removes_our_old_shards_in_one_commit_and_leaves_others_files(run, hub, small):
    run()
    repo = hub.repos[RCMR]
    theirs = {"data/rcmr/train-00007.parquet": b"a colleague's rows", "NOTES.md": b"notes"}
    repo.commit({**repo.files, **theirs})
    (old_tag, old_commit), commits = next(iter(repo.tags.items())), len(repo.commits)
    rebuild(small)
    hub.requests.clear()
    assert run().code == 0
    assert len(hub.seen("/commit/")) == 1
    assert len(repo.commits) == commits + 1
    assert SHARD not in repo.files
    assert repo.files.items() >= {**theirs, "data/rcmr/train-00000.parquet": b"new rows"}.items()
    assert list(repo.tags.values()) == [old_commit, repo.head]
    assert len({tuple(other.tags) for other in hub.repos.values()}) == 1
    assert old_tag.startswith("v0.")


@pytest.mark.parametrize("where", ["ns/bert/preupload", "ns/sciread-demo/commit", "ns/bert/tag"])
def test_a_run_after_an_interruption_finishes_the_job(run, hub, where):
    hub.fail(where, refusal(400, "Interrupted"))
    assert run().code == 1
    assert run().code == 0
    assert is_complete(hub)


def test_rate_limits_and_server_faults_are_retried(run, hub, waits):
    hub.fail("/create", refusal(429, "Slow down", headers={"RateLimit": '"api";r=0;t=55'}))
    hub.fail("validate-yaml", Reply(502, b"<html>Bad gateway</html>"))
    hub.fail("ns/qasper/commit", refusal(503, "Unavailable"), times=2)
    hub.fail("ns/bert/commit", lambda request: hub.answer(request) and refusal(504, "Committed, but timed out"))
    assert run().code == 0
    assert waits == [55, 2, 1, 2, 1]
    assert is_complete(hub)


@pytest.mark.parametrize("fault", [RuntimeError, ConnectionError])
def test_a_failed_xet_transfer_is_retried_and_then_explained(run, waits, monkeypatch, fault):
    def fail(**_):  # the stand-in does not speak Xet
        raise fault("Data processing error: CAS service error")

    monkeypatch.setattr("huggingface_hub._commit_api.is_xet_available", lambda: True)
    monkeypatch.setattr("huggingface_hub._commit_api._upload_xet_files", fail)
    result = run()
    assert (result.code, len(waits)) == (1, 6)
    assert "HF_HUB_DISABLE_XET=1" in result.err.splitlines()[-1]


def test_a_large_file_that_the_hub_refuses_gets_one_line(run, hub, waits):
    refused = {"oid": "0" * 64, "size": 9, "error": {"code": 422, "message": "Storage limit reached"}}
    hub.fail("lfs/objects/batch", json_reply({"objects": [refused]}))
    result = run()
    assert (result.code, waits) == (1, [])
    assert re.fullmatch("sciread: ns/rcmr: .*Storage limit reached", result.err.splitlines()[-1])


def test_a_commit_by_someone_else_meanwhile_is_kept(run, hub):
    def colleague_first(request):
        hub.repos[RCMR].commit({**hub.repos[RCMR].files, "NOTES.md": b"notes"})
        return hub.answer(request)

    hub.fail("ns/rcmr/commit", colleague_first)
    assert run().code == 0
    assert {"NOTES.md", SHARD} <= hub.repos[RCMR].files.keys()


@pytest.mark.parametrize(
    ("reply", "retries", "message"),
    [
        (refusal(401, f"Bad token {TOKEN}"), 0, "hf auth login"),
        (refusal(402, "Payment required"), 0, "--no-spaces"),
        (refusal(403, "No rights"), 0, "write access"),
        (refusal(429, "Daily quota", headers={"Retry-After": 7200}), 0, "in 121 minutes"),
        (refusal(500, "Oops"), 6, "run the same command later"),
    ],
)
def test_a_refusal_gets_advice_and_never_shows_the_token(run, hub, waits, reply, retries, message):
    hub.fail("/create", reply, times=99)
    result = run()
    assert (result.code, len(waits)) == (1, retries)
    assert message in result.err.splitlines()[-1]
    assert TOKEN not in result.out + result.err


@pytest.mark.parametrize(
    ("token", "message"), [("", "no Hugging Face token"), ("hf_wrong", "invalid or has expired"), ("hf_“x”", "stray")]
)
def test_a_missing_or_wrong_token_changes_nothing(run, hub, monkeypatch, token, message):
    monkeypatch.setenv("HF_TOKEN", token)
    assert message in run().err
    assert not hub.seen(WRITES)


def test_the_token_is_stored_nowhere(run, hub, tmp_path):
    run()
    stored = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert not any(TOKEN.encode() in content for content in [*stored, *(request.body for request in hub.requests)])


def test_a_dry_run_needs_no_token_and_no_network(run, monkeypatch):
    monkeypatch.delenv("HF_TOKEN")
    monkeypatch.delattr(socket, "socket")
    result = run("--dry-run", "--public")
    assert result.code == 0
    assert "dataset ns/qasper: 3 files" in result.out
    assert f"9 bytes  {SHARD}" in result.out
    assert "5 public repositories" in result.out
    assert "Ask QASPER." in result.err


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda bundle: put(bundle, {"spaces/demo/app.py": "edited"}), (), "spaces/demo/app.py has changed"),
        (lambda bundle: (bundle / "manifest.json").unlink(), (), "not a bundle"),
        (lambda bundle: write_manifest(bundle, synthetic=True), (), "--allow-synthetic"),
        (lambda bundle: None, ("--namespace", "my lab"), "not a repository id"),
        (lambda bundle: None, ("--tag", "version 1"), "cannot be a tag"),
        (lambda bundle: None, ("--tag", "main", "--dry-run"), "cannot be a tag"),
    ],
)
def test_a_bad_bundle_or_name_is_refused_before_any_request(run, hub, small, change, options, message):
    change(small)
    result = run(*options)
    assert (result.code, hub.requests) == (1, [])
    assert message in result.err


def test_terms_come_before_anything_goes_public(run, hub, small):
    with pytest.raises(SciReadError, match="nothing was published"):
        plan_release(small, "ns").publish(public=True, confirm=lambda: False)
    assert not hub.seen(WRITES)
    assert "Ask RCMR." not in run("--no-spaces").err
    assert set(hub.repos) == ALL - {DEMO}
    assert "sciread-demo" not in card(hub, RCMR).text
    result = run("--public")
    assert result.err.index("Ask RCMR.") < result.err.index("Ask QASPER.") < result.err.index("uploading")
    assert "Citation" not in result.err
    assert not any(repo.private for repo in hub.repos.values())


@pytest.mark.parametrize(
    ("first", "second", "message"),
    [(("--public",), (), "is public already"), (("--tag", "v1"), ("--tag", "v1"), "choose a new --tag")],
)
def test_new_content_never_goes_public_unasked_or_moves_a_tag(run, hub, small, first, second, message):
    run(*first)
    rebuild(small)
    hub.requests.clear()
    assert message in run(*second).err
    assert not hub.seen(WRITES)


def test_someone_elses_repository_is_overwritten_only_when_asked(run, hub):
    theirs = hub.add(*DEMO, {"README.md": b"Mine", "app.py": b"my app", "mine.txt": b"mine"})
    assert "--overwrite" in run().err
    assert not hub.seen(WRITES)
    assert run("--overwrite").code == 0
    assert (theirs.files["app.py"], theirs.files["mine.txt"]) == (b"print()", b"mine")


def test_a_card_that_someone_wrote_is_not_replaced_unasked(run, hub):
    hub.add(*RCMR, {"README.md": b"# Our plans for this dataset"})
    assert "--overwrite" in run().err
    assert not hub.seen(WRITES)


@pytest.mark.parametrize("name", ["patients.csv", SHARD])
def test_someone_elses_private_file_is_never_made_public(run, hub, name):
    theirs = hub.add(*RCMR, {name: b"confidential"})
    assert f"is private and has a {name}" in run("--public", "--overwrite").err
    assert theirs.private
    assert not hub.seen(WRITES)
    theirs.private = False
    assert run("--public", "--overwrite").code == 0


@pytest.mark.parametrize("refused", [False, True])
def test_the_demo_restarts_once_its_data_have_gone_public(run, hub, refused):
    run()
    hub.requests.clear()
    hub.fail("/restart", refusal(403, "Quota"), times=refused)
    result = run("--public")
    assert "earlier commits: ns/rcmr, " in result.err
    assert ("Restart the Space" in result.err) == refused
    changes = [request.path for request in hub.seen("^P")]
    assert changes[-2:] == ["/api/spaces/ns/sciread-demo/restart", "/api/spaces/ns/sciread-demo/settings"]
    assert not any(repo.private for repo in hub.repos.values())


def test_a_newer_releases_repository_is_left_alone(run, hub):
    hub.add(*RCMR, {"README.md": f"<!-- sciread-files {json.dumps({'format_version': 2})} -->".encode()})
    assert "newer sciread" in run().err


def test_a_push_uploads_what_training_wrote_and_no_stray_file(hub, tmp_path):
    with whole_folder(tmp_path / "run") as folder:
        write_model(folder)
    put(tmp_path / "run", {"checkpoint-9/optimizer.pt": "state", "notes.txt": "mine"})
    assert push_folder(tmp_path / "run", "ns/bert") == f"{hub.url}/ns/bert"
    assert "model-index" not in card(hub, MODEL).data  # its dataset is not on the Hub
    weights = {"model.safetensors", "expert/model.safetensors"}
    assert set(hub.repos[MODEL].files) == {".gitattributes", "README.md", "sciread_run.json", *weights}
    assert hub.repos[MODEL].private
    assert 'MODEL_ID = "ns/bert"' in card(hub, MODEL).text
    push_folder(tmp_path / "run", "ns/bert", private=False)
    assert not hub.repos[MODEL].private
    put(tmp_path / "run", {"model.safetensors": "trained again"})
    with pytest.raises(SciReadError, match="is public already"):
        push_folder(tmp_path / "run", "ns/bert")


def test_a_card_edited_on_windows_is_pushed_with_its_own_licence(hub, tmp_path):
    with whole_folder(tmp_path / "run") as folder:
        write_model(folder)
    (tmp_path / "run/README.md").write_bytes("---\r\nlicense: mit\r\n---\r\nAsk Dr Müller first.".encode("cp1252"))
    push_folder(tmp_path / "run", "ns/bert")
    assert (card(hub, MODEL).data["license"], "Müller" in card(hub, MODEL).text) == ("mit", True)
    put(tmp_path / "run", {"README.md": "---\nlicense: [\n---\n"})
    with pytest.raises(SciReadError, match="header is not valid"):
        push_folder(tmp_path / "run", "ns/bert")


def test_a_push_that_cannot_work_is_refused_before_training(hub, monkeypatch):
    with pytest.raises(SciReadError, match="NAMESPACE/NAME"):
        check_access("bert")
    monkeypatch.delenv("HF_TOKEN")
    with pytest.raises(SciReadError, match="no Hugging Face token"):
        check_access("ns/bert")
    assert not hub.requests
