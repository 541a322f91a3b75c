"""The named endpoints, through gradio_client."""

import json
import threading
from pathlib import Path

import httpx2
import pytest
from gradio_client import Client, handle_file
from gradio_client.exceptions import AppError

from sciread import MoveLabeler
from sciread.corpora.dataset import read_rows
from sciread.demo import examples
from sciread.demo.catalog import Catalog
from sciread.demo.visitors import MAX_PASSAGES, MAX_PASTED_PAPER, MAX_QUESTION, MAX_QUEUE, MAX_UPLOAD, WORKERS
from sciread.evaluation.score import score_predictions

ABSTRACT = examples.ABSTRACTS["A field study"]


@pytest.fixture(scope="module")
def catalog(bundle):
    return Catalog.of_bundle(bundle)


@pytest.fixture(scope="module")
def client(demo, tmp_path_factory):
    connected = Client(demo.local_url, verbose=False, download_files=tmp_path_factory.mktemp("downloads"))
    yield connected
    connected.close()


def test_it_listens_on_loopback_and_names_six_endpoints(demo, client):
    assert demo.server.config.host == "127.0.0.1"
    api = client.view_api(return_format="dict")
    assert set(api["named_endpoints"]) == {"/label", "/label_file", "/brief", "/ask", "/explore", "/score"}


@pytest.mark.parametrize("model", [None, "moves-bilstm"])
def test_label_uses_the_packaged_model_unless_the_bundles_is_chosen(client, bundle, model):
    (wanted,) = MoveLabeler.from_pretrained(model and bundle / "models" / model).label([ABSTRACT])
    found = client.predict(text=ABSTRACT, **({"model": model} if model else {}), api_name="/label")
    assert found == [
        {"text": s.text, "move": s.move, "confidence": pytest.approx(s.confidence), "is_note": False} for s in wanted
    ]


def test_label_file_gives_what_the_command_gives(client, cli, tmp_path):
    table = client.predict(file=handle_file(examples.EXPORT), output="jsonl", api_name="/label_file")
    cli("label", examples.EXPORT, "--out", tmp_path / "moves.jsonl")
    assert Path(table).read_bytes() == (tmp_path / "moves.jsonl").read_bytes()


def test_brief_and_ask_take_a_file_or_text(client, kiln_pdf):
    brief = client.predict(file=handle_file(kiln_pdf), api_name="/brief")
    assert list(brief) == ["title", "purpose", "method", "findings", "value"]
    assert ("Results", 2) in [(item["section"], item["page"]) for item in brief["findings"]]
    paper = examples.PAPER.read_text(encoding="utf-8")
    answer = client.predict(
        question="Which data?", text=paper, perspective="expert", model="reader-t5", api_name="/ask"
    )
    assert set(answer) >= {"text", "answerable", "evidence", "confidence", "warnings"}
    assert answer["evidence"][0]["highlight"] in paper


def test_explore_pages_through_every_matching_row(client, bundle):
    rows = read_rows(bundle / "datasets/scimrc", "train")
    wanted = [row["question_id"] for row in rows if row["perspective"] == "beginner"]
    pages = [client.predict(dataset="SciMRC", perspective="beginner", page=n, api_name="/explore") for n in (1, 2, 99)]
    assert [row["question_id"] for page in pages[:2] for row in page["rows"]] == wanted[:10]
    assert (pages[2]["rows"][-1]["question_id"], pages[2]["total"]) == (wanted[-1], len(wanted))


def test_score_compares_two_systems(client, bundle, tmp_path):
    rows = list(read_rows(bundle / "datasets/scimrc", "validation"))
    files = [tmp_path / "yes.json", tmp_path / "no.json"]
    for file in files:
        file.write_text(json.dumps([{"question_id": row["question_id"], "prediction": file.stem} for row in rows]))
    found = client.predict(handle_file(files[0]), "SciMRC", handle_file(files[1]), api_name="/score")
    assert found == score_predictions(files[0], bundle / "datasets/scimrc", against=files[1]).markdown()


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("/label", {"text": " "}, "The abstract is empty"),
        ("/ask", {"question": "?" * (MAX_QUESTION + 1), "text": ABSTRACT}, "the limit here is 500"),
        ("/brief", {"text": "x" * (MAX_PASTED_PAPER + 1)}, "the limit here is 300,000"),
        ("/brief", {"text": "# Title\n\n" + "It rained.\n\n" * (MAX_PASSAGES + 1)}, "the limit here is 3,000"),
        ("/label_file", {"file": None}, "Choose a file"),
    ],
)
def test_input_past_a_limit_is_refused_in_plain_words(client, name, arguments, message):
    with pytest.raises(AppError, match=message):
        client.predict(**arguments, api_name=name)


def test_too_many_records_are_refused_without_naming_the_servers_folders(client, monkeypatch):
    monkeypatch.setattr("sciread.demo.tabs.moves.MAX_RECORDS", 3)
    with pytest.raises(AppError, match=r"^pubmed\.xml: there are more records than the limit of 3$"):
        client.predict(file=handle_file(examples.EXPORT), api_name="/label_file")


def test_an_export_without_records_gives_a_message_and_no_empty_table(client, tmp_path):
    (tmp_path / "library.csv").write_text("Title,Abstract\n")
    with pytest.raises(AppError, match=r"^library\.csv: .*no record"):
        client.predict(file=handle_file(tmp_path / "library.csv"), api_name="/label_file")


def test_a_doubtful_export_names_the_parameter_that_settles_it(client, tmp_path):
    (tmp_path / "mine.csv").write_text("Title,Gist\nTiles,Few cracked.\n")
    with pytest.raises(AppError, match=r"^mine\.csv: .*; set `column`$"):
        client.predict(file=handle_file(tmp_path / "mine.csv"), api_name="/label_file")
    table = client.predict(file=handle_file(tmp_path / "mine.csv"), output="csv", column="Gist", api_name="/label_file")
    assert "Few cracked." in Path(table).read_text(encoding="utf-8")


def test_visitors_cannot_name_a_model_a_dataset_or_a_file_on_the_server(client, demo, bundle, tmp_path):
    with pytest.raises(AppError, match="not in the list of choices"):
        client.predict(text=ABSTRACT, model=str(bundle / "models/moves-bert"), api_name="/label")
    with pytest.raises(AppError, match="not in the list of choices"):
        client.predict(dataset=str(bundle / "datasets/rcmr"), api_name="/explore")
    (tmp_path / "notes.txt").write_text("The host's own notes.")
    assert httpx2.get(f"{demo.local_url}gradio_api/file={tmp_path}/notes.txt", trust_env=False).status_code == 403


@pytest.mark.parametrize("name", ["the host's file", "the uploads' folder", "a pattern"])
def test_a_path_in_place_of_an_upload_is_not_read(client, demo, tmp_path, name):
    uploads = Path(demo.app.uploaded_file_dir)
    client.predict(file=handle_file(examples.EXPORT), api_name="/label_file")  # someone else's upload
    (tmp_path / "notes.txt").write_text("The host's own notes.")
    path = {"the host's file": tmp_path / "notes.txt", "the uploads' folder": uploads, "a pattern": uploads / "*/*.xml"}
    with pytest.raises(AppError), pytest.MonkeyPatch.context() as patch:
        # Left alone, the client would upload the file and send the copy's path.
        patch.setattr("gradio_client.client.Endpoint._upload_file", lambda self, file, **_: file)
        client.predict(file={"path": str(path[name]), "meta": {"_type": "gradio.FileData"}}, api_name="/label_file")


def test_slow_work_holds_up_no_quick_request_and_a_full_queue_turns_visitors_away(client, demo, monkeypatch):
    started, released = threading.Semaphore(0), threading.Event()
    monkeypatch.setattr("sciread.demo.endpoints.brief", lambda *_: (started.release(), released.wait(), {})[-1])
    slow = [client.submit(text=ABSTRACT, api_name="/brief") for _ in range(WORKERS["files"])]
    try:
        for _ in slow:
            started.acquire()
        assert client.predict(text=ABSTRACT, api_name="/label")
        # Straight to the queue, since the client would need a thread for each.
        (index,) = (index for index, event in demo.fns.items() if event.api_name == "brief")
        request = {"data": [None, ABSTRACT], "fn_index": index, "session_hash": "crowd"}
        with httpx2.Client(base_url=demo.local_url, trust_env=False, timeout=None) as http:
            joined = [http.post("gradio_api/queue/join", json=request).status_code for _ in range(MAX_QUEUE + 1)]
    finally:
        released.set()
    assert joined == [200] * MAX_QUEUE + [503]
    assert all("title" in job.result() for job in slow)


def test_a_chunked_upload_is_taken_and_one_past_the_limit_is_not(demo):
    def send(size):
        head = b'--x\r\nContent-Disposition: form-data; name="files"; filename="a.txt"\r\n\r\n'
        chunks, kind = iter([head, bytes(size), b"\r\n--x--\r\n"]), {"Content-Type": "multipart/form-data; boundary=x"}
        url = f"{demo.local_url}gradio_api/upload"
        return httpx2.post(url, content=chunks, headers=kind, trust_env=False, timeout=None)

    assert Path(send(10).json()[0]).read_bytes() == bytes(10)
    assert send(MAX_UPLOAD + 1).status_code == 413
