import json
import threading
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name

import pytest
from browser import chromium, visit
from pdfs import typeset
from quoting_reader import QuotingReader

from sciread import MoveLabeler, Reader
from sciread.corpora.browsing import Dataset
from sciread.corpora.dataset import read_info
from sciread.corpora.scimrc.build import build_scimrc
from sciread.demo.app import running
from sciread.demo.catalog import DEFAULT, Catalog, Model
from sciread.demo.uploads import forget as forget_older
from sciread.models.report import Report
from sciread.readers.registry import ReaderSource


class QuickCatalog(Catalog):
    """Under each model's name it has the packaged labeller, or a reader that needs no weights."""

    def labeler(self, name=DEFAULT):
        return self._load("moves", name, lambda _: MoveLabeler.from_pretrained())

    def reader(self, name=DEFAULT):
        return self._load("reading", name, lambda _: Reader(QuotingReader(), ReaderSource(name)))


@pytest.fixture(scope="session")
def catalog(tmp_path_factory):
    folder, made = tmp_path_factory.mktemp("catalog"), QuickCatalog()
    made.add_sample(folder)
    answer = {"unanswerable": False, "extractive_spans": ["red"], "yes_no": None, "free_form_answer": ""}
    asked = {"question": "Which dye?", "question_id": "dye-1", "answers": [{"answer": answer | {"evidence": []}}]}
    sections = [{"section_name": "Results", "paragraphs": ["The dye was red."]}]
    paper = {"title": "On dyes", "abstract": "We dye.", "full_text": sections, "qas": [asked]}
    (folder / "qasper-train.json").write_text(json.dumps({"1901.00001": paper}))
    build_scimrc([folder / "qasper-train.json"], folder / "qasper")
    made.datasets["QASPER"] = Dataset(str(folder / "qasper"), read_info(folder / "qasper"))
    for name, task, measure in (("moves-tiny", "moves", "weighted_f1"), ("reader-t5", "reading", "rouge_l")):
        scores = {
            "scores": {measure: 0.2, "rouge_l_yes_no": 0.1},
            "baseline": "guessing",
            "baseline_scores": {measure: 0.4},
        }
        made.models[name] = Model(name, name, Report(name, "", "", "", config={"task": task}, **scores))
    return made


@pytest.fixture(scope="module")
def demo(catalog):
    with running(catalog) as server:
        yield server


@pytest.fixture(scope="module")
def browser(demo):
    with chromium() as started:
        yield started


@pytest.fixture
def page(request, browser, demo, forget):
    """A new visitor, on the tab that the test's module names."""
    forget()
    with visit(browser, demo.local_url, getattr(request.module, "TAB", "")) as opened:
        yield opened


@pytest.fixture
def forget(demo):
    """Makes the server lose every visitor's work and files, as it does after an hour."""
    return lambda: forget_older(Path(demo.app.uploaded_file_dir), 0)


@pytest.fixture
def held(monkeypatch):
    """Inside `with held(function, when)`, the calls for which `when` is true wait. They have ended after it."""

    @contextmanager
    def hold(target, when=lambda *_: True):
        function, released, ended = resolve_name(target), threading.Event(), threading.Event()

        def slow(*arguments, **options):
            if not when(*arguments):
                return function(*arguments, **options)
            released.wait()
            try:
                return function(*arguments, **options)
            finally:
                ended.set()

        monkeypatch.setattr(target, slow)
        try:
            yield
        finally:
            released.set()
        ended.wait()

    return hold


@pytest.fixture
def kiln_pdf(tmp_path):
    """A paper whose Results are on its second page."""
    blocks = [
        ("heading", "Abstract"),
        ("text", "We aimed to find out whether slow cooling keeps clay tiles from cracking in the kiln."),
        ("heading", "1 Methods"),
        ("text", "We fired 600 clay tiles in an electric kiln and cooled half of them over two days."),
        ("heading", "2 Results"),
        ("text", "Cracks appeared in 4% of the slowly cooled tiles and in 19% of the others."),
    ]
    (tmp_path / "kiln.pdf").write_bytes(typeset("Slow Cooling of Clay Tiles", blocks, depth=130))
    return tmp_path / "kiln.pdf"


@pytest.fixture
def glaze_paper(tmp_path):
    """A paper with a table."""
    (tmp_path / "glaze.md").write_text(
        "# Copper Glazes\n\n## Methods\n\nWe glazed 80 tiles. Each was fired twice.\n\n## Results\n\n"
        "Cracks appeared in the thick glaze.\n\nTable 1. Outcomes\n\n"
        "| Glaze | Broken pieces |\n|---|---|\n| Cobalt | 3 |\n| Copper | 17 |\n"
    )
    return tmp_path / "glaze.md"
