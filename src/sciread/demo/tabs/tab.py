"""What all tabs share."""

import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from threading import RLock
from typing import Any, ClassVar, TypeVar, cast
from urllib.parse import urlencode

from sciread.demo.catalog import Catalog
from sciread.demo.jobs import Job, Lanes
from sciread.demo.uploads import HeldFile
from sciread.demo.views import render
from sciread.demo.visitors import plain_message
from sciread.errors import SciReadError
from sciread.records import Evidence

T = TypeVar("T")


@dataclass(frozen=True)
class Site:
    """What all visitors share. `scratch` is the folder for their files."""

    catalog: Catalog
    lanes: Lanes
    scratch: Path


class Sent(defaultdict[str, str]):
    """The values of a tab's fields by name, empty for a field that it does not have, and the `files` just chosen."""

    def __init__(self, fields: Mapping[str, str], files: Iterable[HeldFile] = ()) -> None:
        super().__init__(str, fields)
        self.files = list(files)

    def number(self, name: str, default: int = 0) -> int:
        try:
            return int(self[name])
        except ValueError:
            return default

    def lines(self, name: str) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, self[name].splitlines()))))

    def file(self) -> HeldFile:
        if len(self.files) != 1:
            raise SciReadError("choose one file")
        return self.files[0]


class Tab:
    """One visitor's work in one tab. Its template is templates/NAME.html.

    A control with `data-do="x"` calls `do_x`, and a link made by `address("x")` calls `get_x`. After either, and for
    as long as any of `jobs` is unfinished, the page is drawn again from `panels`.
    """

    NAME: ClassVar[str]
    TITLE: ClassVar[str]
    # The label of the control that does the job of each command-line flag.
    CONTROLS: ClassVar[Mapping[str, str]] = {}

    def __init__(self, site: Site, expired: bool = False) -> None:
        """`expired` says that the visitor had work here, which the server no longer has."""
        self.site, self.catalog, self.expired = site, site.catalog, expired
        self.token = secrets.token_urlsafe(24)
        self.lock = RLock()
        self.seen = time.monotonic()

    def start(self, sent: Sent) -> None:
        """Fill a new tab, from the fields that the browser remembers."""

    def resume(self, sent: Sent) -> None:
        """Catch up after a reload, which may have come between a change to a field and its sending."""
        self.start(sent)

    def panels(self) -> dict[str, str]:
        """The HTML of each changing part of the tab, by its element's id. The part `a.b` lies inside the part `a`."""
        raise NotImplementedError

    def jobs(self) -> Iterable[Job | None]:
        raise NotImplementedError

    def method(self, prefix: str, name: str) -> Callable[[Sent], Any]:
        if not (found := getattr(self, f"{prefix}_{name}", None)):
            raise SciReadError("this page is out of date; reload it")
        return found

    def address(self, name: str, /, **query: object) -> str:
        return f"tabs/{self.NAME}/{name}?{urlencode({'token': self.token, **query})}"

    def say(self, message: object) -> str:
        return plain_message(message, {flag: f"“{label}”" for flag, label in self.CONTROLS.items()})

    def page_picture(self, pdf: HeldFile, evidence: Sequence[Evidence], number: int) -> bytes:
        """The page of one of the passages, with its words marked, as a PNG."""
        from sciread.papers.pdf.picture import render_evidence

        if not 0 <= number < len(evidence) or evidence[number].page is None:
            raise SciReadError("this passage has no page")
        return self.run(lambda: render_evidence(pdf.path, evidence[number]))[0]

    def run(self, work: Callable[[], T]) -> tuple[T, list[str]]:
        """The result and the warnings of short work that the request waits for."""
        job = Job(self.site.lanes.quick, work)
        job.future.result()
        if job.error:
            raise SciReadError(job.error)
        return cast(T, job.result), job.warnings

    def render(self, macro: str, *arguments: Any, **options: Any) -> str:
        """A macro of this tab's template, which gets the tab as its first argument."""
        return render(self.NAME, macro, self, *arguments, **options)
