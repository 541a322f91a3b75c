"""Fetching files into a folder that changes in one step, once all of them are there."""

import logging
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx2

from sciread._version import __version__
from sciread.errors import SciReadError
from sciread.runtime.checksums import Checksum
from sciread.runtime.inputs import MB, StrPath
from sciread.runtime.outputs import MARKER, claim, whole_folder, written_files
from sciread.runtime.retry import PassingFault, with_retries

logger = logging.getLogger(__name__)

MAX_FILE = 2000 * MB
MAX_PAGE = 20 * MB


class Download:
    """The files of one run. Finished and half-finished ones wait in `stage`, where the next run finds them."""

    def __init__(self, client: httpx2.Client, out: Path, stage: Path) -> None:
        self._client, self._out, self._stage = client, out, stage
        written = written_files(out) if (out / MARKER).exists() else []
        self.earlier = [name for name in written if (out / name).is_file()]
        self.files: dict[str, Path] = {}
        self.fetched = 0

    def page(self, url: str) -> bytes:
        """Fetch a small document, such as a listing."""

        def get() -> bytes:
            with self._client.stream("GET", url) as response:
                response.raise_for_status()
                body = bytearray()
                for chunk in response.iter_bytes():
                    body += chunk
                    _check_size(len(body), MAX_PAGE, url)
                return bytes(body)

        return with_retries(get, url)

    def file(self, name: str, url: str, checksum: Checksum | None) -> Path:
        """Add a file, which is fetched only if no copy here has the checksum. A fixed address needs none."""
        for copy in (self._out / name, self._stage / name):
            if copy.is_file() and (checksum is None or checksum.matches(copy)):
                self.files[name] = copy
                return copy
        with_retries(lambda: self._transfer(url, self.place(name), checksum), url)
        self.fetched += 1
        return self.files[name]

    def keep(self, name: str) -> None:
        """Carry over one of the `earlier` files as it is."""
        self.files[name] = self._out / name

    def place(self, name: str) -> Path:
        """Add a file, and give the free path that it must be written to."""
        path = self.files[name] = self._stage / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)  # after a kill it may be a hard link into the output
        return path

    def _transfer(self, url: str, target: Path, checksum: Checksum | None) -> None:
        part = target.with_name(f"{target.name}.part")
        start = part.stat().st_size if part.exists() else 0
        headers = {"Accept-Encoding": "identity", **({"Range": f"bytes={start}-"} if start else {})}
        with self._client.stream("GET", url, headers=headers) as response:
            if not (start and response.status_code == 416):  # 416: nothing is left to fetch
                response.raise_for_status()
                with part.open("ab" if response.status_code == 206 else "wb") as stream:
                    # Raw, because some servers declare a .gz file as an encoding to be undone.
                    for chunk in response.iter_raw():
                        stream.write(chunk)
                        _check_size(stream.tell(), MAX_FILE, url)
        if checksum and not checksum.matches(part):
            part.unlink()
            raise PassingFault("the file does not match its owner's checksum")
        part.replace(target)


@contextmanager
def download_into(out: StrPath, names: str) -> Iterator[Download]:
    """If the block succeeds, the files that it added become the folder `out`. `names` matches this source's files."""
    headers = {"User-Agent": f"sciread/{__version__}"}
    with claim(out) as work, httpx2.Client(headers=headers, follow_redirects=True, timeout=60) as client:
        download = Download(client, Path(out).resolve(), work / "downloads")
        if foreign := [name for name in download.earlier if not re.fullmatch(names, name)]:
            raise SciReadError(f"{out} holds {foreign[0]}, which is no part of this download; choose another folder")
        try:
            yield download
            with whole_folder(out) as draft:
                for name, source in download.files.items():
                    _link(source, draft / name)
        except OSError as error:  # such as a full disk, whose error names no file
            raise SciReadError(f"{out}: {error.strerror or error}; put that right and run again to go on") from error
        # The rest stays: a run with a smaller limit must not lose what an interrupted one had fetched.
        for name in download.files:
            (work / "downloads" / name).unlink(missing_ok=True)
    logger.info("%s holds %d files; %d were fetched in this run", out, len(download.files), download.fetched)


def _check_size(size: int, limit: int, url: str) -> None:
    if size > limit:
        raise SciReadError(f"{url}: the answer is larger than the limit of {limit / MB:g} MB")


def _link(source: Path, target: Path) -> None:
    """Link the file if possible, since a copy of all of PubMed would double the room that it takes."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(source, target)
    except OSError:  # a file system without links
        shutil.copy2(source, target)
