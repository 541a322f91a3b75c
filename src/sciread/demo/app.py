"""The page, and starting and stopping its server."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import gradio as gr

from sciread.demo.catalog import Catalog
from sciread.demo.endpoints import add_endpoints
from sciread.demo.live import html
from sciread.demo.tabs import ask, check, explore, moves, score
from sciread.demo.uploads import expiring_uploads
from sciread.demo.views import head, render
from sciread.demo.visitors import MAX_QUEUE, MAX_UPLOAD
from sciread.errors import SciReadError
from sciread.runtime.scratch import scratch_folder

TABS = {
    "moves": ("Moves", moves.add_tab),
    "ask": ("Ask a paper", ask.add_tab),
    "check": ("Check a table", check.add_tab),
    "explore": ("Explore", explore.add_tab),
    "score": ("Score", score.add_tab),
}


def page(catalog: Catalog) -> gr.Blocks:
    """The Gradio app. An address that ends in "#check" opens that tab."""
    with gr.Blocks(title="sciread", analytics_enabled=False, fill_width=True) as blocks, gr.Column(elem_id="page"):
        html(render("page", "header"))
        with gr.Tabs(overflow_behavior="wrap") as tabs:
            for name, (title, add_tab) in TABS.items():
                with gr.Tab(title, id=name, elem_id=f"tab-{name}") as tab:
                    add_tab(catalog)
                tab.select(None, js=f"() => sciread.opened('{name}')")
        html(render("page", "footer"))
        blocks.load(None, None, tabs, js=f"() => sciread.firstTab({list(TABS)})")
        add_endpoints(catalog)
    return blocks.queue(max_size=MAX_QUEUE, api_open=False)


def serve(catalog: Catalog, host: str | None = None, port: int | None = None) -> None:
    """Serve until interrupted. With no `host`, Gradio listens on loopback, or on a Space where the Hub tells it to."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that `docker stop` too deletes the visitors' files
    with running(catalog, host, port) as server:
        print(f"The demo is at {server.local_url} (Ctrl+C stops it)", flush=True)
        server.block_thread()


@contextmanager
def running(catalog: Catalog, host: str | None = None, port: int | None = None) -> Iterator[gr.Blocks]:
    """The started app. Its visitors' files are deleted when it stops."""
    os.environ.setdefault("GRADIO_ANALYTICS_CACHE_FREQUENCY", "1000000")  # or each event sums up all earlier ones
    with scratch_folder() as scratch, expiring_uploads(scratch / "uploads"):
        if not catalog.datasets:
            catalog.add_sample(scratch)
        server, font = page(catalog), gr.themes.LocalFont("IBM Plex Sans", weights=(400, 700))
        try:
            server.launch(
                server_name=host,
                server_port=port,
                theme=gr.themes.Base(
                    primary_hue="blue", neutral_hue="slate", font=[font, "sans-serif"], font_mono=["monospace"]
                ),
                head=head(),
                footer_links=["api"],
                max_file_size=MAX_UPLOAD,
                prevent_thread_lock=True,
                quiet=True,
                enable_monitoring=False,
                run_history=False,
                ssr_mode=False,
                _frontend=False,  # Gradio would give its own page three seconds to load, too few on a busy machine
            )
        except OSError as error:
            raise SciReadError(f"cannot listen on {host or 'loopback'}; try another --port or --host") from error
        try:
            yield server
        finally:
            server.close(verbose=False)
