"""Finding and opening users' files, gzipped or not. Bytes become text here and nowhere else."""

import codecs
import glob
import gzip
import hashlib
import io
import logging
import lzma
import os
import re
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, AnyStr, BinaryIO, TextIO, cast

from isal import isal_zlib
from xopen import xopen

from sciread.errors import InputError

StrPath = str | os.PathLike[str]
MB = 1_000_000
MAX_LINE = 50 * MB
IsalError = cast(type[Exception], isal_zlib.error)  # its stub declares an instance
_BLOCK, _SAMPLE = 1 << 13, 1 << 18
_WINDOWS = "cp1252"
# UTF-16 without a byte-order mark is valid UTF-8, with a null beside each letter.
_UNMARKED = re.compile(rb"[^\0\xfe\xff]?\0[^\0]\0", re.S)
# Windows-1252 decodes nearly anything, but no Western text holds a byte-order mark, UTF-8's accents and punctuation
# (as in "Ã¼"), or a whole word of another script (as in "Ïðèâåò").
_NOT_WESTERN = re.compile(
    rb"\xef\xbb\xbf|\xff\xfe|\xfe\xff|[\xc2\xc3\xce][\x80-\xbf]|\xe2[\x80-\x89][\x80-\xbf]"
    rb"|(?:[\xc0-\xff][\xa1-\xff]){3}"
)
_ASCII = bytes(range(128))

log = logging.getLogger(__name__)


class ChoiceError(InputError):
    """A file that can be read once the setting `option`, such as "column", is given. `choices` are its known values."""

    def __init__(
        self, source: StrPath, cause: str, place: str | None = None, option: str = "column", choices: Iterable[str] = ()
    ) -> None:
        super().__init__(source, cause, place)
        self.option, self.choices = option, tuple(filter(None, choices))


def suffix_of(path: StrPath) -> str:
    """Return the ending in lower case, without any ".gz": ".xml" for "A.XML.gz"."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def find_files(inputs: Iterable[StrPath], suffixes: Collection[str] | None) -> list[Path]:
    """Return the files that these files, folders and globs name, each once.

    Only a folder's files need one of `suffixes`; with None, any that is not hidden will do.
    """
    found: dict[Path, Path] = {}
    for given in inputs:
        path = Path(given).expanduser()
        matches = [path] if path.exists() else sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
        if not matches:
            raise InputError(given, "no such file or folder")
        for match in matches:
            for file in _folder_files(match, suffixes) if match.is_dir() else [match]:
                found.setdefault(file.resolve(), file)
    return list(found.values())


def _folder_files(folder: Path, suffixes: Collection[str] | None) -> list[Path]:
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if (suffixes is None or suffix_of(path) in suffixes)
        and path.is_file()
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    ]
    if not files:
        kinds = f"{' or '.join(sorted(suffixes))} " if suffixes else ""
        raise InputError(folder, f"the folder has no {kinds}file")
    return files


@contextmanager
def open_bytes(path: StrPath) -> Iterator[BinaryIO]:
    """Open a file for reading bytes, which are decompressed if need be."""
    try:
        stream = xopen(Path(path), "rb", threads=0)
    except OSError as error:
        raise InputError(path, error.strerror or str(error)) from error
    with stream:
        try:
            yield stream
        except (EOFError, gzip.BadGzipFile, IsalError, zlib.error, lzma.LZMAError) as error:
            raise InputError(path, f"the compressed file is truncated or damaged ({error})") from error


@contextmanager
def open_text(path: StrPath, encoding: str | None = None, newline: str | None = None) -> Iterator[TextIO]:
    """Open a file for reading text, as `text_stream` decodes it. It is decompressed if need be."""
    with open_bytes(path) as stream:
        yield text_stream(stream, path, encoding, newline)


def decode(data: bytes, source: StrPath, encoding: str | None = None) -> str:
    """Return the text of bytes in memory, as `text_stream` decodes them. Line endings stay as they are."""
    return text_stream(io.BytesIO(data), source, encoding, newline="").read()


def text_stream(stream: BinaryIO, source: StrPath, encoding: str | None = None, newline: str | None = None) -> TextIO:
    """Return the text of a buffered stream, which is read once and left open. Messages call it `source`.

    UTF-8 and UTF-16 with a byte-order mark are always read as such. Anything else is in `encoding`, or else in
    Windows-1252. Text that does not fit raises a `ChoiceError`.
    """
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, UnicodeError):
        raise ChoiceError(source, f"{encoding!r:.40} is not a text encoding", option="encoding") from None
    return io.TextIOWrapper(io.BufferedReader(_AsUtf8(stream, source, encoding)), "utf-8-sig", newline=newline)


class _AsUtf8(io.RawIOBase):
    """A stream recoded block by block. The first block that is more than ASCII settles its encoding, however late."""

    def __init__(self, stream: BinaryIO, source: StrPath, named: str | None) -> None:
        self._stream, self._source, self._ready = stream, source, io.BytesIO()
        self._named = named if named and not codecs.lookup(named).name.startswith("utf-8") else None
        self._encoding, self._decoder = "", codecs.getincrementaldecoder("ascii")()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not (size := self._ready.readinto(buffer)):
            try:
                self._ready = io.BytesIO(self._next_text().encode())
            except UnicodeError as error:
                cause = f"this is not UTF-8, UTF-16 or {self._named or 'Windows-1252'} text; save it as UTF-8"
                raise ChoiceError(self._source, cause, option="encoding") from error
            size = self._ready.readinto(buffer)
        return size

    def _next_text(self) -> str:
        block, wanted = self._stream.read(_BLOCK), _BLOCK
        if self._encoding in ("", _WINDOWS) and (not block.isascii() or _UNMARKED.match(block)):
            block, wanted = self._sample(block), _SAMPLE
            if not self._encoding:
                self._encoding = _encoding_of(block, self._named)
                self._decoder = codecs.getincrementaldecoder(self._encoding)()
        text = self._decoder.decode(block, final=len(block) < wanted)
        if self._encoding == _WINDOWS != self._named:
            # Databases garble the odd name themselves, so a few such bytes among many prove nothing.
            if 4 * sum(map(len, _NOT_WESTERN.findall(block))) > len(block.translate(None, _ASCII)):
                raise UnicodeError("not Windows-1252")
            _say_once(str(self._source))
        return text

    def _sample(self, start: bytes) -> bytes:
        """Enough to judge by, up to the end of a character."""
        block = bytearray(start + self._stream.read(_SAMPLE - len(start)))
        while block[-1] > 127 and len(block) < 2 * _SAMPLE and (more := self._stream.read(4)):
            block += more
        return bytes(block)


@lru_cache
def _say_once(source: str) -> None:
    log.info("%s is read as Windows-1252 text; if its accents or signs come out wrong, save it as UTF-8", source)


def _encoding_of(block: bytes, named: str | None) -> str:
    from charset_normalizer import from_bytes

    is_wide = b"\0" in "a".encode(named or _WINDOWS)
    if _UNMARKED.match(block):
        return named if named and is_wide else "utf_16"  # the latter refuses it, for want of the mark
    # Only Unicode is told by its bytes: offered a code page too, the library takes a short UTF-8 "≥65" for that.
    match = from_bytes(block, cp_isolation=["utf_8", "utf_16", "utf_32"], threshold=1.0).best()
    return match.encoding if match else named if named and not is_wide else _WINDOWS


def read_bytes(path: StrPath, limit: int) -> bytes:
    """Return a whole file of at most `limit` bytes, counted after decompression."""
    with open_bytes(path) as stream:
        return _within(stream.read(limit + 1), limit, path)


def read_text(path: StrPath, limit: int, encoding: str | None = None) -> str:
    """Return a whole text file of at most `limit` characters."""
    with open_text(path, encoding) as stream:
        return _within(stream.read(limit + 1), limit, path)


def read_lines(path: StrPath, limit: int = MAX_LINE, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """Yield each line's number and its text without the ending. A line may have at most `limit` characters."""
    with open_text(path, encoding) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(limit + 1), ""), 1):
            if len(line) > limit:
                raise InputError(path, f"the line is longer than the limit of {limit / MB:g} MB", f"line {number}")
            yield number, line.removesuffix("\n")


def _within(data: AnyStr, limit: int, path: StrPath) -> AnyStr:
    if len(data) > limit:
        raise InputError(path, f"the file is larger than the limit of {limit / MB:g} MB")
    return data


def file_hash(path: StrPath) -> str:
    """Return the SHA-256 of the file as stored."""
    with Path(path).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
