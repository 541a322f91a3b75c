"""What visitors may send, and what they are told when something is wrong."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from threading import get_ident
from typing import Any

from sciread.errors import SciReadError

logger = logging.getLogger(__name__)

UPLOAD_MEGABYTES = 25
MAX_UPLOAD = UPLOAD_MEGABYTES * 2**20  # as Gradio counts them in its own message
MAX_ABSTRACT = 20_000
MAX_PASTED_PAPER = 300_000
MAX_PASSAGES = 3_000
MAX_QUESTION = 500
MAX_CHOICES = 20
MAX_EXPORTS = 20
MAX_RECORDS = 10_000
MAX_PAPERS = 300
MAX_COLUMNS = 50
MAX_QUEUE = 32
KEEP_SECONDS = 3600
# Each lane of the queue has its own workers, so that a slow answer never holds up a quick label. Those that want
# answers take turns at a reader, one question each.
WORKERS = {"quick": 4, "files": 2, "answers": 8, "tables": 8}

_FOLDERS = re.compile(r"(?<![^\s'\"(])(?:[A-Za-z]:)?(?:[/\\][^\s/\\]+)+[/\\]")


def lane(name: str) -> dict[str, Any]:
    """The options that put an event in one of the lanes."""
    return {"concurrency_id": name, "concurrency_limit": WORKERS[name]}


def checked_text(text: str | None, what: str, limit: int) -> str:
    if not text or text.isspace():
        raise SciReadError(f"the {what} is empty")
    if len(text) > limit:
        raise SciReadError(f"the {what} has {len(text):,} characters; the limit here is {limit:,}")
    return text


def plain_message(message: object) -> str:
    """A message as a sentence, without the server's folders."""
    text = _FOLDERS.sub("", str(message))
    return text[:1].upper() + text[1:] if text.partition(" ")[0].isalpha() else text


def reason(error: Exception) -> str:
    """What to tell a visitor of an error. One that we did not foresee goes to the log alone."""
    if isinstance(error, SciReadError):
        return plain_message(error)
    logger.error("The demo failed", exc_info=error)
    return "This failed for a reason that sciread did not foresee; the server's log has the details"


@contextmanager
def hearing() -> Iterator[list[str]]:
    """Collect the warnings that sciread logs in this thread."""
    heard, thread, handler = list[str](), get_ident(), logging.Handler(logging.WARNING)
    handler.emit = lambda record: heard.append(record.getMessage())  # type: ignore[method-assign]
    handler.addFilter(lambda record: record.thread == thread)
    logging.getLogger("sciread").addHandler(handler)
    try:
        yield heard
    finally:
        logging.getLogger("sciread").removeHandler(handler)
