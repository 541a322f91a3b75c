"""Starting the demo, and what a browser cannot be made to show on cue."""

import socket
import time
from pathlib import Path
from types import SimpleNamespace

import gradio as gr
import pytest
from gradio_client import Client, handle_file

from sciread.demo import examples, uploads
from sciread.demo.catalog import Catalog
from sciread.demo.visitors import plain_message, reason
from sciread.errors import SciReadError


def test_without_a_bundle_the_sample_is_served_and_no_file_outlives_the_demo(cli, monkeypatch):
    seen = {}

    def visit(page):
        client = Client(page.local_url, verbose=False, download_files=False)
        seen["total"] = client.predict(dataset="SciMRC", split="test", api_name="/explore")["total"]
        seen["table"] = Path(client.predict(file=handle_file(examples.EXPORT), api_name="/label_file")["path"])
        assert seen["table"].is_file()
        client.close()

    monkeypatch.setattr(gr.Blocks, "block_thread", visit)
    assert "The demo is at http://127.0.0.1:" in cli("demo").out
    assert seen["total"] == 12
    assert not seen["table"].parents[1].exists()


def test_old_files_are_deleted_while_it_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "SWEEP_SECONDS", 0.01)
    with uploads.expiring_uploads(tmp_path / "uploads"):
        offered = Path(uploads.offer(examples.EXPORT))
        uploads.keep("answer", list)
        uploads.forget(tmp_path / "uploads", uploads.KEEP_SECONDS)
        assert offered.is_file()
        assert uploads.is_kept("answer")
        monkeypatch.setattr(uploads, "KEEP_SECONDS", 0)
        while offered.exists() or uploads.is_kept("answer"):  # pytest's timeout ends a failure
            time.sleep(0.01)


def test_a_result_that_is_in_use_keeps_its_download(tmp_path, monkeypatch):
    with uploads.expiring_uploads(folder := tmp_path / "uploads"):
        linked, other = (Path(uploads.offer(file)) for file in (examples.EXPORT, examples.PAPER))
        later = time.time() + uploads.KEEP_SECONDS
        monkeypatch.setattr(uploads, "time", SimpleNamespace(time=lambda: later))
        uploads.keep("result", lambda: f"<a href='{linked}'>")
        uploads.forget(folder, uploads.KEEP_SECONDS)
        assert (linked.exists(), other.exists()) == (True, False)


def test_a_port_in_use_or_a_folder_that_is_no_bundle_gets_one_line(cli, bundle, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("demo", bundle, "--port", taken.getsockname()[1])
    assert (result.code, result.err) == (1, "sciread: cannot listen on 127.0.0.1; try another --port or --host\n")
    assert "not a bundle" in cli("demo", tmp_path).err


def test_a_repository_that_cannot_be_opened_is_named_and_the_rest_are_offered(bundle, tmp_path):
    catalog = Catalog.of([str(tmp_path / "private"), str(bundle / "datasets/scimrc")])
    assert (catalog.unreadable, list(catalog.datasets)) == (["private"], ["SciMRC"])


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("/srv/x/a.csv: no such id", "a.csv: no such id"),
        ("the file 'C:\\tmp\\a.csv' is odd", "The file 'a.csv' is odd"),
        ("a.csv: the label 'yes/no' is unknown", "a.csv: the label 'yes/no' is unknown"),
    ],
)
def test_messages_name_no_folder_of_the_server(message, shown):
    assert plain_message(message) == shown


def test_files_of_one_name_are_told_apart_and_each_is_taken_once(tmp_path):
    with uploads.expiring_uploads(tmp_path / "uploads"):
        sent = []
        for content in "122":
            (tmp_path / "a.csv.gz").write_text(content)
            sent.append(uploads.Upload(uploads.offer(tmp_path / "a.csv.gz")))
        (tmp_path / "work").mkdir()
        copies = uploads.gather(sent, tmp_path / "work")
        with pytest.raises(SciReadError, match="no longer on the server"):
            uploads.Upload(str(tmp_path / "a.csv.gz")).open()  # it exists, but was never uploaded
    assert {path.name: path.read_text() for path in copies} == {"a.csv.gz": "1", "a (2).csv.gz": "2"}


def test_an_unforeseen_error_is_for_the_log_alone(caplog):
    assert "server's log" in reason(KeyError("secret"))
    assert "secret" not in reason(KeyError("secret"))
    assert "secret" in caplog.text
