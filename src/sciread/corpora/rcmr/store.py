"""Finished scans in the cache, so that a build goes on where it stopped and reads only the files that changed."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path

from sciread.corpora.rcmr.scan import Scan, ScanSettings
from sciread.errors import SciReadError
from sciread.runtime.cache import Cache
from sciread.runtime.keys import code_key, key_of, stamp_key
from sciread.text.sentences import describe_segmenter


def scan_keys(files: Iterable[Path], settings: ScanSettings) -> list[str]:
    """Return a key for each file that changes with the file, the settings and the code that scans it."""
    how = key_of(code_key(Scan.__module__), settings, describe_segmenter(settings.segmenter))
    return [key_of(how, stamp_key(file)) for file in files]


@dataclass(frozen=True)
class StoredScan:
    """One file's `Scan`. Each field is an entry of its own, so that the small ones can be read without the rows."""

    cache: Cache
    key: str

    @property
    def cache_keys(self) -> dict[str, str]:
        return {part.name: f"{self.key}.{part.name}" for part in fields(Scan)}

    def save(self, scan: Scan) -> None:
        for part, entry in self.cache_keys.items():
            self.cache.put(entry, getattr(scan, part))

    def is_finished(self) -> bool:
        return all(self.cache.get(entry) is not None for entry in self.cache_keys.values())

    def read(self, part: str) -> bytes:
        if (value := self.cache.get(self.cache_keys[part])) is None:
            raise SciReadError(f"{self.cache.root} was changed during the build; run it again")
        return value
