"""The `sciread` command. Each module here is one command, and imports its work only when it runs."""

import io
import logging
import os
import re
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module

import typer

from sciread._version import __version__
from sciread.errors import SciReadError

# A module offers either a function `command` or, for subcommands, a `typer.Typer` called `app`.
COMMANDS = (
    *("label", "ask", "extract", "reconcile", "export", "brief", "demo"),
    *("release", "publish", "download", "build"),
    *("train", "evaluate", "score", "audit", "author"),
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"sciread {__version__}")
        raise typer.Exit


def make_app(only: str | None = None) -> typer.Typer:
    """The command line, with every command or `only` one."""
    app = _new_app()

    @app.callback()
    def root(
        version: bool = typer.Option(False, "--version", callback=_print_version, help="Print the version."),
    ) -> None:
        """Read science by machine: moves in abstracts, questions on papers, and their Hugging Face release."""

    for name in [only] if only in COMMANDS else COMMANDS:
        module = import_module(f"sciread.cli.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(module.command)
    return app


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    with _as_program():
        make_app(only=next(iter(arguments), None))(arguments, prog_name="sciread")


def run_script(function: Callable[..., None]) -> None:
    """Run a script's one command with the messages and errors of `sciread` itself."""
    app = _new_app()
    app.command()(function)
    with _as_program():
        app()


def _new_app() -> typer.Typer:
    return typer.Typer(
        add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
    )


class _Messages(logging.Handler):
    """Looks standard error up for each message, since a progress bar replaces it while it runs."""

    def emit(self, record: logging.LogRecord) -> None:
        _say(record.getMessage())


def _say(message: object) -> None:
    # A message may quote a user's file, whose control characters must not drive the terminal.
    print(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", str(message)), file=sys.stderr)


@contextmanager
def _orderly_kill() -> Iterator[None]:
    """Let a plain `kill` run our `finally` blocks, so that it leaves no draft behind."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextmanager
def _as_program() -> Iterator[None]:
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    messages = logging.getLogger("sciread")
    before = messages.handlers, messages.propagate, warnings.showwarning
    messages.handlers, messages.propagate = [_Messages()], False
    messages.setLevel(logging.INFO)
    warnings.showwarning = lambda message, *_: _say(f"warning: {message}")
    try:
        with _orderly_kill():
            yield
    except SciReadError as error:
        _say(f"sciread: {error}")
        sys.exit(1)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        _say(f"sciread: {place}{' '.join((error.strerror or str(error)).split())}")
        sys.exit(1)
    finally:
        messages.handlers, messages.propagate, warnings.showwarning = before
