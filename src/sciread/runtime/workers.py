"""Running one function over many items: here, on local processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from typing import Any, TypeVar

from sciread.errors import SciReadError

T = TypeVar("T")
R = TypeVar("R")

# How to hand over one item, and how many may be under way.
_Pool = tuple[Callable[..., Any], Callable[[], int]]
_CONNECT_SECONDS, _FIRST_WORKER_SECONDS = 10, 600


def usable_cores() -> int:
    """Return the number of cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(
    function: Callable[[T], R], items: Iterable[T], workers: int = 1, scheduler: str | None = None
) -> Generator[R, None, None]:
    """Yield the result of `function` for each item, in order, reading only a few items ahead.

    With several `workers` or the address of a Dask `scheduler`, `function` must be importable (or a `partial` of
    such a function) and safe to run twice: a cluster repeats the work of a worker that dies.
    """
    if scheduler is None and workers <= 1:
        yield from map(function, items)
        return
    with _cluster(scheduler) if scheduler else _processes(workers) as (submit, capacity):
        running: deque[Any] = deque()
        for item in items:
            running.append(submit(function, item))
            while len(running) > capacity():
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


@contextmanager
def _processes(workers: int) -> Iterator[_Pool]:
    # Forking would copy the threads' locks and the output's lock into the workers.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), initializer=_follow_parent)
    try:
        yield pool.submit, lambda: 3 * workers
    except BrokenProcessPool as error:
        raise SciReadError("a worker process died, perhaps for lack of memory; run again with fewer workers") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[_Pool]:
    if not find_spec("distributed"):
        raise SciReadError("a scheduler needs Dask: install sciread's `cluster` extra")
    from distributed import Client, KilledWorker
    from distributed.client import FutureCancelledError

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SciReadError(f"no Dask scheduler answers at {address}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
            # Each item goes inside a `partial`, or Dask would search its lists and tuples for tasks.
            yield (
                lambda function, item: client.submit(partial(function, item), pure=False),
                lambda: 3 * max(1, sum(client.nthreads().values())),
            )
        except TimeoutError as error:
            raise SciReadError(f"the Dask cluster at {address} has no worker that answers") from error
        except KilledWorker as error:
            raise SciReadError("one task killed several Dask workers, perhaps for lack of memory") from error
        except FutureCancelledError as error:
            raise SciReadError(f"the Dask scheduler at {address} went away; run again to go on") from error
