"""Keys that change whenever a result might: with its settings, its input files, its weights or its code."""

import ast
import hashlib
import json
import re
import sys
import time
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from sciread.runtime.inputs import StrPath, file_hash
from sciread.runtime.project import PACKAGE
from sciread.runtime.repositories import local_folder, revision_of

# Parsing these statements alone is many times faster than parsing whole files.
_IMPORT = re.compile(
    r"^ *(import [\w.]+(?: as \w+)?(?= *(?:#|$))|from [\w.]+ import (?:\([^)]*\)|[\w, ]+))", re.MULTILINE
)
# Libraries that are installed under another name than they are imported by.
_DISTRIBUTIONS = {"markdown_it": "markdown-it-py", "PIL": "pillow", "sklearn": "scikit-learn", "yaml": "PyYAML"}


def key_of(*parts: object) -> str:
    """Return a short, stable hash of JSON values, dataclasses, sets, bytes and arrays.

    Any other value counts as its `repr`. A path therefore counts as its name: pass `content_key(path)` instead.
    """
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=_plain).encode()).hexdigest()[:16]


def _plain(value: Any) -> object:
    if is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, set | frozenset):
        return sorted(map(key_of, value))
    if hasattr(value, "tobytes"):  # the repr of a large array leaves its middle out
        return [value.shape, str(getattr(value, "dtype", "")), hashlib.sha256(value.tobytes()).hexdigest()]
    return repr(value)


def content_key(*paths: StrPath) -> str:
    """Return a key for the bytes of these files, and of the files in these folders, wherever they lie."""
    return key_of([{name: file_hash(file) for name, file in _files(Path(path)).items()} for path in paths])


def stamp_key(*paths: StrPath) -> str:
    """Return a key for files too large to hash on every run, from their places, sizes and times of change.

    Unlike the time of modification, the time of change cannot be set back. A pipe gets a new key every time.
    """
    stamps = []
    for file in (file for path in paths for file in _files(Path(path)).values()):
        status = file.stat()
        changed = status.st_ctime_ns if file.is_file() else time.time_ns()
        stamps.append((str(file.resolve()), status.st_size, status.st_mtime_ns, changed))
    return key_of(stamps)


def model_key(model: StrPath) -> str:
    """Return a key for the weights in a folder or a Hub repository. Only an unpinned repository asks the Hub."""
    if (folder := Path(model).expanduser()).is_dir():
        return stamp_key(folder)
    return key_of(str(model), revision_of(model) or local_folder(model, "model", ["config.json"]).name)


@cache
def code_key(*modules: str) -> str:
    """Return a key for sciread's modules or packages and for all that they import, without importing any of it.

    Our own code counts by its source, which an install from git can change without a new version. A library
    counts by its version.
    """
    waiting = [file for name in modules for file in sorted(_path(name).rglob("*.py")) or [_source(name)]]
    files: set[Path] = set()
    libraries: set[str] = set()
    while waiting:
        if (file := waiting.pop()) in files:
            continue
        files.add(file)
        for name in _imports(file):
            if (top := name.partition(".")[0]) != "sciread":
                libraries.add(top)
            elif name != top and (source := _source(name)).is_file():
                waiting.append(source)
    versions = {name: _version(name) for name in libraries - sys.stdlib_module_names}
    return key_of(content_key(*sorted(files)), versions)


def _path(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")[1:])


def _source(module: str) -> Path:
    return path / "__init__.py" if (path := _path(module)).is_dir() else path.with_suffix(".py")


def _imports(file: Path) -> Iterator[str]:
    """Yield every name that a file imports, inside functions too. Some are modules, and some are names in them."""
    for statement in _IMPORT.findall(file.read_text(encoding="utf-8")):
        [node] = ast.parse(statement).body
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = file.relative_to(PACKAGE.parent).parts[: -node.level] if node.level else ()
            yield (module := ".".join(filter(None, (*package, node.module))))
            yield from (f"{module}.{alias.name}" for alias in node.names)


@cache
def _version(library: str) -> str | None:
    """The version of the distribution that is imported under this name, or None for an extra that is missing."""
    return next((found.version for found in metadata.distributions(name=_DISTRIBUTIONS.get(library, library))), None)


def _files(path: Path) -> dict[str, Path]:
    """Map a folder's visible files to their relative names; a single file has no name."""
    if not path.is_dir():
        return {"": path}
    named = {file.relative_to(path).as_posix(): file for file in sorted(path.rglob("*")) if file.is_file()}
    return {name: file for name, file in named.items() if "/." not in f"/{name}" and "__pycache__" not in name}
