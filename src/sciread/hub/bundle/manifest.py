"""A bundle's manifest: what it was made from, and the hash of each file."""

import json
from dataclasses import asdict, dataclass, field
from importlib import metadata
from pathlib import Path, PurePosixPath
from typing import Any

from sciread._version import __version__
from sciread.errors import InputError
from sciread.models.report import load_report
from sciread.models.upgrades import upgrade_manifest
from sciread.runtime.inputs import StrPath, file_hash
from sciread.runtime.outputs import folder_contents
from sciread.runtime.stored import read_stored

MANIFEST = "manifest.json"
FORMAT_VERSION = 3
_LIBRARIES = ("datasets", "evaluate", "huggingface_hub", "lxml", "pyarrow", "sentencex", "torch", "transformers")


def library_versions() -> dict[str, str]:
    return {name: metadata.version(name) for name in _LIBRARIES}


@dataclass
class Manifest:
    """`inputs` lists each raw file's corpus, name and hash; `steps` the key of the step that made each folder.

    `config` names the release's config, unless that was the default. `smoke_tests` says why, for each model that is
    good only for testing the tools.
    """

    format_version: int = FORMAT_VERSION
    sciread_version: str = __version__
    synthetic: bool = False
    config: str | None = None
    inputs: list[dict[str, str]] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    libraries: dict[str, str] = field(default_factory=library_versions)
    steps: dict[str, str] = field(default_factory=dict)
    smoke_tests: dict[str, str] = field(default_factory=dict)
    files: dict[str, str] = field(default_factory=dict)

    def folders(self, kind: str) -> list[str]:
        """The names of the bundle's "datasets" or "models"."""
        return sorted({name.split("/")[1] for name in self.files if name.startswith(f"{kind}/")})


def write_manifest(folder: Path, **fields: Any) -> Manifest:
    """Describe all that `folder` holds now."""
    files = {name: file_hash(folder / name) for name in folder_contents(folder) if name != MANIFEST}
    reports = {f"models/{model.name}": load_report(model) for model in sorted(folder.glob("models/*"))}
    marks = {name: report.smoke_test for name, report in reports.items() if report and report.smoke_test}
    manifest = Manifest(**fields, smoke_tests=marks, files=files)
    (folder / MANIFEST).write_text(json.dumps(asdict(manifest), indent=2) + "\n", encoding="utf-8")
    return manifest


def read_manifest(bundle: StrPath) -> Manifest:
    path = Path(bundle) / MANIFEST
    if not path.is_file():
        raise InputError(bundle, f"not a bundle: it has no {MANIFEST}; make one with `sciread release`")
    manifest = read_stored(path, Manifest, FORMAT_VERSION, upgrade_manifest)
    if not isinstance(manifest.files, dict) or not manifest.files:
        raise InputError(path, "it lists no files")
    return manifest


def verify_bundle(bundle: StrPath) -> Manifest:
    """The manifest, if every file that it lists is inside the bundle and unchanged."""
    manifest, root = read_manifest(bundle), Path(bundle).resolve()
    faults = [f"{name} {fault}" for name, digest in manifest.files.items() if (fault := _fault(root, name, digest))]
    if faults:
        more = f", and {len(faults) - 3} more differ" if len(faults) > 3 else ""
        raise InputError(
            bundle, f"does not match {MANIFEST}: {', '.join(faults[:3])}{more}; run `sciread release` again"
        )
    return manifest


def _fault(root: Path, name: str, digest: str) -> str | None:
    path = root / name
    if ".." in PurePosixPath(name).parts or not path.resolve().is_relative_to(root):
        return "is outside the bundle"
    if not path.is_file():
        return "is missing"
    return None if file_hash(path) == digest else "has changed"
