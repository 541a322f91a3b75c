"""A wheel of the sciread that is running. An installed package has no source tree, so no build tool could make it."""

import base64
import csv
import hashlib
import io
import tomllib
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sciread.runtime.project import PACKAGE, project_path

_TAG = "py3-none-any"
_WHEEL = f"Wheel-Version: 1.0\nGenerator: sciread\nRoot-Is-Purelib: true\nTag: {_TAG}\n"


def write_wheel(folder: Path) -> Path:
    """The same package always gives the same bytes, so that an unchanged Space is not uploaded again."""
    installed = metadata.distribution("sciread")
    name = f"sciread-{installed.version}"
    files = _package_files() | {
        f"{name}.dist-info/METADATA": (installed.read_text("METADATA") or "").encode(),
        f"{name}.dist-info/entry_points.txt": (installed.read_text("entry_points.txt") or "").encode(),
        f"{name}.dist-info/WHEEL": _WHEEL.encode(),
    }
    licences = (file for file in installed.files or [] if file.parts[:2] == (f"{name}.dist-info", "licenses"))
    files |= {file.as_posix(): file.read_binary() for file in licences}
    record, listing = f"{name}.dist-info/RECORD", io.StringIO()
    rows = [(path, _digest(content), len(content)) for path, content in files.items()]
    csv.writer(listing, lineterminator="\n").writerows([*rows, (record, "", "")])
    with ZipFile(wheel := folder / f"{name}-{_TAG}.whl", "w") as archive:
        for path, content in (files | {record: listing.getvalue().encode()}).items():
            entry = ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            # Weights hardly shrink, and would take most of the time.
            archive.writestr(entry, content, None if path.endswith(".safetensors") else ZIP_DEFLATED)
    return wheel


def _package_files() -> dict[str, bytes]:
    """In a checkout, the project's top-level folders are added where pyproject.toml puts them."""
    folders = {PACKAGE.name: PACKAGE}
    if (checkout := project_path("pyproject.toml")).is_file():
        wheel = tomllib.loads(checkout.read_text(encoding="utf-8"))["tool"]["hatch"]["build"]["targets"]["wheel"]
        folders |= {target: project_path(source) for source, target in wheel["force-include"].items()}
    files = {
        f"{target}/{file.relative_to(source).as_posix()}": file
        for target, source in folders.items()
        for file in source.rglob("*")
        if file.is_file() and file.suffix != ".lock"
    }
    return {path: files[path].read_bytes() for path in sorted(files) if "/." not in path and "__pycache__" not in path}


def _digest(content: bytes) -> str:
    return "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
