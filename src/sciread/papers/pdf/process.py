"""Running pdfium, which is not thread-safe and unpacks whatever a file holds, in a process of its own with limits."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

from sciread.errors import InputError
from sciread.runtime.inputs import StrPath

MAX_PAGES = 500
MAX_CHARACTERS = 2_000_000
MAX_SECONDS = 120  # of processor time
MAX_MEMORY = 1_000_000_000
# Windows cannot limit processor time, so there the clock limits the process, with room for a busy machine.
_CLOCK_ALLOWANCE = 5
_CRASHES = ("SIGSEGV", "SIGABRT", "SIGTRAP", "SIGILL", "SIGBUS", "SIGFPE")


def run_worker(data: bytes, source: StrPath, job: str, **options: object) -> Any:
    """The result of one of the worker's jobs on this PDF."""
    limits = {"pages": MAX_PAGES, "characters": MAX_CHARACTERS, "seconds": MAX_SECONDS, "memory": MAX_MEMORY}
    request = json.dumps({"job": job, "options": options, "limits": limits}).encode()
    search_path = os.pathsep.join([*filter(None, sys.path), str(Path(__file__).parents[3])])
    too_slow = f"reading the PDF took more than the limit of {MAX_SECONDS} seconds of processor time"
    try:
        run = subprocess.run(
            [sys.executable, "-P", "-m", f"{__package__}.worker"],
            input=b"\n".join([request, data]),
            # Each of numpy's threads would reserve memory that counts against the limit.
            env=os.environ | {"PYTHONPATH": search_path, "OPENBLAS_NUM_THREADS": "1"},
            capture_output=True,
            timeout=_CLOCK_ALLOWANCE * MAX_SECONDS if sys.platform == "win32" else None,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise InputError(source, too_slow) from None
    except OSError as error:
        raise InputError(source, f"the process that reads PDFs could not be started ({error})") from error
    if run.returncode:
        raise InputError(source, _cause(run.returncode, run.stderr.decode(errors="replace")) or too_slow)
    reply = json.loads(run.stdout.splitlines()[-1])  # a site's start-up script may have printed before it
    if "refusal" in reply:
        raise InputError(source, reply["refusal"])
    return reply["result"]


def _cause(status: int, errors: str) -> str | None:
    """Why the worker stopped, or None if it ran out of time."""
    name = {-known.value: known.name for known in signal.Signals}.get(status)
    last_line = errors.strip().rpartition("\n")[2][:200]
    memory = f"more memory than the limit of {MAX_MEMORY / 1e9:g} GB"
    if name == "SIGXCPU":
        return None
    if "MemoryError" in last_line:
        return f"reading the PDF needs {memory}"
    if name in _CRASHES:  # pdfium aborts when it is refused memory
        return f"pdfium stopped with {name}, as it does when a PDF needs {memory}"
    if name:
        return f"the process that reads PDFs was stopped from outside ({name}); try again"
    return f"the process that reads PDFs failed ({last_line or f'exit status {status}'})"
