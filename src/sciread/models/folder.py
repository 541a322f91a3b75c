"""The one layout of a model's folder, whether the model is packaged or trained.

config.json        its "sciread" entry has the format's version, the task, the kind of model and its settings
model.safetensors  the weights; a kind may add further files, but never a pickle
sciread_run.json   the `Report` of how the model was made and what it scored
README.md          the card, which is written from that report
seen.txt           packaged models only: the ids of the abstracts or papers that they learnt from, one a line
"""

import json
import shutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

from sciread.errors import InputError
from sciread.runtime.inputs import StrPath
from sciread.runtime.repositories import local_folder
from sciread.runtime.stored import check_format

T = TypeVar("T")

CONFIG_FILE, WEIGHTS_FILE = "config.json", "model.safetensors"
REPORT_FILE, CARD_FILE, SEEN_FILE = "sciread_run.json", "README.md", "seen.txt"
# Neither pickles nor code are fetched or copied.
_FILES = ["*.json", "*.safetensors", "*.model", "*.txt", "*.md"]
# Two kinds once had files of their own. For each settings file: the task, the kind and the weights.
_EARLIER = {
    "labeler.json": ("moves", "light", "labeler.safetensors"),
    "sciread_reader.json": ("reading", "generative", "weights.safetensors"),
}
_NAMES = {"moves": "move model", "reading": "reader", "brief": "brief model"}


@dataclass(frozen=True)
class ModelFolder:
    """A model's files on this machine. `name` is what the user called it, and `kind` says which code runs it."""

    path: Path
    name: str
    task: str
    kind: str
    weights: Path
    _stored: dict[str, Any]

    @classmethod
    def open(cls, name: StrPath, task: str) -> Self:
        """The model in a folder or a Hub repository. Nothing large is fetched until it is known to do the `task`."""
        found = cls._read(local_folder(name, "model", [CONFIG_FILE, *_EARLIER]), str(name), task)
        if found.task != task:
            raise InputError(name, f"not a {_NAMES[task]}: it was trained for the task {found.task!r}")
        return cls._read(local_folder(name, "model", _FILES), str(name), task)

    @classmethod
    def _read(cls, path: Path, name: str, wanted: str) -> Self:
        if isinstance(stored := _mapping(path / CONFIG_FILE).get("sciread"), dict):
            task = str(stored.pop("task", None))
            kind = stored.pop("kind", "neural" if task == "moves" else "seq2seq")
            return cls(path, name, task, kind, path / WEIGHTS_FILE, stored)
        for file, (task, kind, weights) in _EARLIER.items():
            if (path / file).is_file():
                return cls(path, name, task, kind, path / weights, _mapping(path / file))
        cause = (
            f"sciread did not write its {CONFIG_FILE}" if (path / CONFIG_FILE).exists() else f"it has no {CONFIG_FILE}"
        )
        raise InputError(name, f"not a {_NAMES[wanted]}: {cause}")

    @property
    def version(self) -> object:
        """The version of its kind's format in which the model was stored."""
        return self._stored.get("format_version")

    def settings(self, make: Callable[..., T], version: int) -> T:
        """`make(**settings)`, provided that they were stored in a format no newer than `version`."""
        check_format(self.version, version, self.name)
        try:
            return make(**{name: value for name, value in self._stored.items() if name != "format_version"})
        except (ValueError, TypeError, KeyError) as error:
            raise InputError(self.name, f"the model's settings are damaged ({error})") from error

    def seen(self) -> set[str] | None:
        """The ids of the abstracts or papers that the model learnt from, or None if it does not list them."""
        file = self.path / SEEN_FILE
        return set(file.read_text(encoding="utf-8").splitlines()) if file.is_file() else None

    def copy_into(self, draft: Path) -> None:
        """Copy the model's files, with its report and its card."""
        for name in (file.relative_to(self.path) for pattern in _FILES for file in self.path.rglob(pattern)):
            if not any(part.startswith(".") for part in name.parts):
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self.path / name, draft / name)


def config_entry(task: str, kind: str, version: int, settings: Mapping[str, Any]) -> dict[str, Any]:
    """What goes under "sciread" in config.json. A model of transformers keeps it as `config.sciread`."""
    return {"format_version": version, "task": task, "kind": kind, **settings}


def write_config(folder: Path, task: str, kind: str, version: int, settings: Mapping[str, Any]) -> None:
    """Write the config.json of a model that transformers does not save."""
    config = {"sciread": config_entry(task, kind, version, settings)}
    (folder / CONFIG_FILE).write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")


def write_seen(folder: Path, ids: Iterable[str]) -> None:
    """List what a model learnt from, so that a release can tell how much of its test data the model has seen."""
    (folder / SEEN_FILE).write_text("".join(f"{name}\n" for name in sorted(set(ids))), encoding="utf-8")


def _mapping(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_text(encoding="utf-8"))) if file.is_file() else {}
    except (ValueError, TypeError) as error:
        raise InputError(file, f"the file is damaged, or sciread did not write it ({error})") from error
