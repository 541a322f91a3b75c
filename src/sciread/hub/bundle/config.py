"""What a release builds and trains."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt, StringConstraints

from sciread.corpora.scimrc.scimrc_release import PERSPECTIVE_CODES
from sciread.errors import InputError
from sciread.hub.bundle.packaged import PACKAGED
from sciread.models.config import Settings, load_config, set_value
from sciread.runtime.inputs import StrPath
from sciread.runtime.project import project_path

DEFAULT_CONFIG = project_path("training", "configs", "release.yaml")
# The bundle's dataset that each task trains on.
TASK_DATASETS = {"moves": "rcmr", "reading": "scimrc"}
# A model's name becomes a folder's and a repository's.
_Name = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+([._-][a-z0-9]+)*$", max_length=80)]


class RcmrSettings(Settings):
    selection: str = "strict"
    segmenter: str = "default"
    label_map: str | None = None
    held_out: float | None = None


class ScimrcSettings(Settings):
    seed: int | None = None
    perspectives_from: Literal["experience"] | None = None
    perspective_codes: dict[int | str, Literal["beginner", "student", "expert"]] | None = None

    def arguments(self) -> dict[str, Any]:
        codes = {str(code).lower(): name for code, name in (self.perspective_codes or {}).items()}
        return self.model_dump() | {"perspective_codes": codes or PERSPECTIVE_CODES}


class PackagedSettings(Settings):
    """How many held-out rows the packaged models are scored on. With 0 a model is carried without scores."""

    abstracts: NonNegativeInt = 5000
    questions: NonNegativeInt = 100


class ModelSettings(Settings):
    config: str
    changes: dict[str, Any] = Field({}, alias="set")


class ReleaseConfig(Settings):
    """Without `models`, a release trains the default ones."""

    rcmr: RcmrSettings = RcmrSettings()
    scimrc: ScimrcSettings = ScimrcSettings()
    packaged: PackagedSettings = PackagedSettings()
    models: dict[_Name, str | ModelSettings] | None = None


def load_release_config(source: StrPath | None) -> tuple[ReleaseConfig, dict[str, dict[str, Any]]]:
    """The release's settings, and each model's training config. Paths count from the config's own folder."""
    source = source or DEFAULT_CONFIG
    config = ReleaseConfig.parse(load_config(source), source)
    if config.rcmr.label_map:
        config.rcmr.label_map = _beside(source, config.rcmr.label_map)
    if config.models is None:
        return config, load_release_config(None)[1]
    models = {}
    for name, given in config.models.items():
        if name in PACKAGED:
            raise InputError(source, f"{name}: every release has a packaged model of this name; choose another")
        model = ModelSettings.parse({"config": given}) if isinstance(given, str) else given
        values = models[name] = load_config(_beside(source, model.config))
        for setting, value in model.changes.items():
            set_value(values, setting, value)
        if str(values.get("task")) not in TASK_DATASETS:
            raise InputError(source, f"{name}: a release trains the tasks {' and '.join(TASK_DATASETS)} only")
        values.pop("dataset", None)
    return config, models


def _beside(config: StrPath, name: str) -> str:
    path = Path(config).parent / name
    return str(path) if path.is_file() else name
