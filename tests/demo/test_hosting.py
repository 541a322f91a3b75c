"""The page as a host serves it: behind a proxy under a prefix, in a frame, and across a restart."""

import runpy
import threading
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from browser import chromium, download, open_tab, press, visit
from gradio_client import Client
from playwright.sync_api import expect

from sciread.demo.app import running
from sciread.review.extraction import open_review

PREFIX = "/lab/sciread"
ALLOWED = "allow-downloads allow-forms allow-modals allow-same-origin allow-scripts"
FRAME = f'<iframe src="{PREFIX}/?__sign=abc" sandbox="{ALLOWED}" width=1200 height=800></iframe>'.encode()


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@contextmanager
def proxy(port, seen):
    """Passes on what lies under the prefix, without it. Any other address has a page with the demo in a frame."""

    class Handler(BaseHTTPRequestHandler):
        def serve(self):
            if not self.path.startswith(PREFIX):
                self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n" + FRAME)
                return
            seen.append(self.path)
            body, behind = (
                self.rfile.read(int(self.headers.get("Content-Length", 0))),
                HTTPConnection("127.0.0.1", port),
            )
            behind.request(self.command, self.path.removeprefix(PREFIX), body, dict(self.headers))
            with behind.getresponse() as reply, suppress(ConnectionError):
                self.send_response_only(reply.status)
                for name, value in reply.getheaders():
                    if name.lower() != "transfer-encoding":
                        self.send_header(name, value)
                self.end_headers()
                while chunk := reply.read1():
                    self.wfile.write(chunk)

        do_GET = do_POST = serve

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def fill_sample(page):
    open_tab(page, "Check a table")
    press(page, "Try the sample paper")
    press(page, "Fill the table")
    expect(page.locator("#check-table td").last).not_to_have_text("…")
    page.locator("#cell-0-0").click()


def test_it_works_in_a_frame_under_a_prefix_and_signs_its_requests(browser, catalog, monkeypatch, tmp_path):
    monkeypatch.setenv("GRADIO_ROOT_PATH", PREFIX)
    seen = []
    with running(catalog) as demo, proxy(demo.server_port, seen) as url, visit(browser, url) as page:
        frame = page.frame_locator("iframe")
        press(frame, "Try a sample export")
        with page.expect_download() as started:
            frame.get_by_role("link", name="Download pubmed-moves").click()
        assert started.value.path().read_bytes()[:2] == b"PK"
        fill_sample(frame)
        page.keyboard.type("cby hand\n")
        expect(frame.locator("#cell-0-0")).to_have_text("by hand")
    ours = [path for path in seen if any(part in path for part in ("/queue/join", "/run/", "/file="))]
    assert len(ours) > 5
    assert [path for path in ours if "__sign=abc" not in path] == []


def test_what_is_done_while_the_server_is_down_arrives_after_its_restart(browser, catalog, tmp_path):
    with ExitStack() as visiting:
        with running(catalog) as demo:
            page, port = visiting.enter_context(visit(browser, demo.local_url)), demo.server_port
            fill_sample(page)
            page.keyboard.type("cbefore\n")
            page.keyboard.press("ArrowRight")
            expect(page.locator("#cell-0-1")).to_have_attribute("aria-current", "true")
            expect(page.locator("#check-screen")).to_have_attribute("data-kept", "current")
        page.keyboard.type("cmeanwhile\n")
        expect(page.get_by_text("Connection to the server was lost")).to_be_visible()
        with running(catalog, port=port):
            expect(page.locator("#cell-0-1")).to_have_text("meanwhile")
            (row,) = open_review(download(page, "Excel", tmp_path)).rows
    assert [cell.correction for cell in row.cells.values()][:2] == ["before", "meanwhile"]


def test_a_metrics_space_starts_although_its_first_page_is_slow(bundle, monkeypatch):
    def visit_once(demo):
        client = Client(demo.local_url, verbose=False)
        scores.update(client.predict('{"predictions": ["Yes"], "references": ["Yes"]}', api_name="/compute"))
        client.close()
        demo.close(verbose=False)

    scores = {}
    monkeypatch.setattr("gradio.networking.url_ok", lambda url: False)  # as when the page takes over three seconds
    monkeypatch.setattr("gradio.Blocks.block_thread", visit_once)
    monkeypatch.setenv("GRADIO_DEBUG", "1")  # so that it blocks under pytest as it does alone
    runpy.run_path(str(bundle / "metrics/yes_no_accuracy/app.py"), run_name="__main__")
    assert 1.0 in scores.values()
