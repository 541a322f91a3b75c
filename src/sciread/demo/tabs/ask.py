"""Ask a paper: its brief, suggested questions, and each answer beside its evidence."""

import secrets
from collections.abc import Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from sciread.demo import examples
from sciread.demo.catalog import Catalog, Model
from sciread.demo.jobs import Job, drop
from sciread.demo.tabs.tab import Sent, Tab
from sciread.demo.uploads import HeldFile
from sciread.demo.visitors import MAX_CHOICES, MAX_PASSAGES, MAX_PASTED_PAPER, MAX_QUESTION, checked_text
from sciread.errors import SciReadError
from sciread.papers.files import paper_from_text, read_paper
from sciread.readers.brief.extractive import BriefSentence, brief
from sciread.records import Answer, Paper, Query

_REPLIES_KEPT = 20
_FACET_MOVES = {"purpose": "OBJECTIVE", "method": "METHODS", "findings": "RESULTS", "value": "CONCLUSIONS"}


def open_paper(source: Path | str | None) -> Paper:
    """A paper from a file or from pasted text, if it is within the demo's limits."""
    if isinstance(source, Path):
        paper = read_paper(source)
    else:
        paper = paper_from_text(checked_text(source, "paper", MAX_PASTED_PAPER))
    if (passages := sum(1 for _ in paper.passages())) > MAX_PASSAGES:
        raise SciReadError(f"the paper has {passages:,} paragraphs and table rows; the limit here is {MAX_PASSAGES:,}")
    return paper


def checked_query(question: str, perspective: str, choices: Sequence[str]) -> Query:
    if len(choices) > MAX_CHOICES:
        raise SciReadError(f"there are {len(choices):,} choices; the limit here is {MAX_CHOICES}")
    checked = tuple(checked_text(choice, "choice", MAX_QUESTION) for choice in choices)
    return Query(checked_text(question, "question", MAX_QUESTION).strip(), perspective or None, checked)


@dataclass(frozen=True)
class _Reply:
    query: Query
    model: Model
    job: Job[Answer]
    key: str = field(default_factory=lambda: secrets.token_hex(4))


@dataclass
class _Opened:
    """A paper with its brief, and the answers given on it, newest first. Pasted text has no `file`."""

    name: str
    file: HeldFile | None
    job: Job[tuple[Paper, dict[str, list[BriefSentence]]]]
    replies: list[_Reply] = field(default_factory=list)


class AskTab(Tab):
    NAME, TITLE = "ask", "Ask a paper"

    _opened: _Opened | None = None
    _earlier: _Opened | None = None  # the last paper that could be read, to go back to

    def start(self, sent: Sent) -> None:
        if not self.expired:  # or a question meant for the visitor's own paper would be put to the sample
            self.do_sample(sent)

    def resume(self, sent: Sent) -> None:
        """No field here acts by itself."""

    def do_sample(self, sent: Sent) -> None:
        self._open("the sample paper", HeldFile.copy(self.site.scratch, examples.PAPER))

    def do_file(self, sent: Sent) -> None:
        self._open(sent.file().name, sent.file())

    def do_text(self, sent: Sent) -> None:
        self._open("the pasted text", checked_text(sent["text"], "pasted text", MAX_PASTED_PAPER))

    def do_back(self, sent: Sent) -> None:
        if self._earlier and self._earlier.name == sent["name"]:
            self._replace(self._earlier)

    def do_ask(self, sent: Sent) -> None:
        if not (opened := self._opened) or opened.job.error:
            raise SciReadError("open a paper first")
        query = checked_query(sent["question"], sent["perspective"], sent.lines("choices"))
        model = self.catalog.model("reading", sent["model"])
        reply = next((r for r in opened.replies if (r.query, r.model) == (query, model) and not r.job.error), None)
        if not reply:
            work = partial(_answer, self.catalog, opened.job, query, model)
            reply = _Reply(query, model, Job(self.site.lanes.answers, work))
        others = [other for other in opened.replies if (other.query, other.model) != (query, model)]
        opened.replies = [reply, *others][:_REPLIES_KEPT]

    def get_page(self, sent: Sent) -> bytes:
        if (opened := self._opened) and opened.file:
            for reply in opened.replies:
                if reply.key == sent["reply"] and reply.job.result:
                    return self.page_picture(opened.file, reply.job.result.evidence, sent.number("evidence"))
        raise SciReadError("this answer is no longer open")

    def jobs(self) -> list[Job | None]:
        return [self._opened.job, *(reply.job for reply in self._opened.replies)] if self._opened else []

    def panels(self) -> dict[str, str]:
        return {
            "paper-brief": self.render("paper", self._opened, self._earlier, _FACET_MOVES),
            "answer": self.render("replies", self._opened),
        }

    def _open(self, name: str, source: HeldFile | str) -> None:
        job = Job(self.site.lanes.files, partial(_read, self.catalog, source))
        self._replace(_Opened(name, source if isinstance(source, HeldFile) else None, job))

    def _replace(self, opened: _Opened) -> None:
        if before := self._opened:
            for job in self.jobs():
                drop(job)
            before.replies = [reply for reply in before.replies if not reply.job.future.cancelled()]
            if before.job.result:
                self._earlier = before
        self._opened = opened
        if self._earlier is opened:
            self._earlier = None


def _read(catalog: Catalog, source: HeldFile | str) -> tuple[Paper, dict[str, list[BriefSentence]]]:
    paper = open_paper(source.path if isinstance(source, HeldFile) else source)
    return paper, brief(paper, catalog.labeler())


def _answer(catalog: Catalog, opening: Job, query: Query, model: Model) -> Answer:
    with suppress(CancelledError):
        opening.future.result()  # a question asked while a paper is being read is for that paper
    if not opening.result:
        raise SciReadError("the paper could not be read")
    return catalog.reader(model.name).ask_all(opening.result[0], [query])[0]
