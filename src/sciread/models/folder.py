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

from sciread.errors import InputError, SciReadError
from sciread.models.upgrades import EARLIER_LAYOUTS, upgrade_settings
from sciread.runtime.inputs import StrPath
from sciread.runtime.outputs import MARKER
from sciread.runtime.repositories import local_folder
from sciread.runtime.stored import check_format

T = TypeVar("T")

CONFIG_FILE, WEIGHTS_FILE = "config.json", "model.safetensors"
REPORT_FILE, CARD_FILE, SEEN_FILE = "sciread_run.json", "README.md", "seen.txt"
# Neither pickles nor code are fetched or copied.
_FILES = ["*.json", "*.safetensors", "*.model", "*.txt", "*.md"]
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
        path = local_folder(name, "model", [CONFIG_FILE, *EARLIER_LAYOUTS])
        if not (entry := _entry(path)):
            cause = "sciread did not write its" if (path / CONFIG_FILE).exists() else "it has no"
            raise InputError(name, f"not a {_NAMES[task]}: {cause} {CONFIG_FILE}")
        if (found := entry.pop("task", None)) != task:
            raise InputError(name, f"not a {_NAMES[task]}: it was trained for the task {found!r}")
        path = local_folder(name, "model", _FILES)
        return cls(path, str(name), task, entry.pop("kind"), path / entry.pop("weights"), entry)

    def settings(self, make: Callable[..., T], version: int) -> T:
        """`make(**settings)`, provided that they were stored in a format no newer than `version`."""
        check_format(self._stored.get("format_version"), version, self.name)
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


def task_in(folder: Path) -> str | None:
    """The task of the model in a folder, or None if it has no model. One of other makers can only be a chat reader."""
    return _entry(folder).get("task", "reading" if (folder / CONFIG_FILE).is_file() else None)


def protect_other_outputs(out: StrPath, task: str | None) -> None:
    """Refuse a folder in which sciread wrote anything but a model for this task."""
    if (Path(out) / MARKER).is_file() and task_in(Path(out)) != task:
        raise SciReadError(f"{out} holds something other than a {_NAMES[str(task)]}; choose another folder")


def config_entry(task: str, kind: str, version: int, settings: Mapping[str, Any]) -> dict[str, Any]:
    """What goes under "sciread" in config.json. A model of transformers keeps it as `config.sciread`."""
    return {"format_version": version, "task": task, "kind": kind, **settings}


def write_config(folder: Path, task: str, kind: str, version: int, settings: Mapping[str, Any]) -> None:
    """Write the config.json of a model that transformers does not save."""
    config = {"sciread": config_entry(task, kind, version, settings)}
    (folder / CONFIG_FILE).write_text(json.dumps(config, indent=2) + "\n", encoding="utf-8")


def write_seen(folder: Path, ids: Iterable[str]) -> None:
    """List what a model learnt from, so that a release can leave it out of the model's scores."""
    (folder / SEEN_FILE).write_text("".join(f"{name}\n" for name in sorted(set(ids))), encoding="utf-8")


def _entry(path: Path) -> dict[str, Any]:
    """A model's task, kind, file of weights and settings, in today's format."""
    if isinstance(entry := _mapping(path / CONFIG_FILE).get("sciread"), dict):
        return upgrade_settings(entry) | {"weights": WEIGHTS_FILE}
    earlier = (_mapping(path / file) | layout for file, layout in EARLIER_LAYOUTS.items() if (path / file).is_file())
    return upgrade_settings(entry) if (entry := next(earlier, None)) else {}


def _mapping(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(file.read_text(encoding="utf-8"))) if file.is_file() else {}
    except (ValueError, TypeError) as error:
        raise InputError(file, f"the file is damaged, or sciread did not write it ({error})") from error
