"""Training configs: YAML files, or the names of those in training/configs."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

from sciread.errors import InputError, SciReadError
from sciread.runtime.inputs import MB, StrPath, read_text
from sciread.runtime.keys import model_key
from sciread.runtime.project import project_path
from sciread.runtime.repositories import is_hub_id


class Settings(BaseModel):
    """A config in which a mistyped name is an error."""

    model_config = ConfigDict(extra="forbid", protected_namespaces=())

    @classmethod
    def parse(cls, values: Mapping[str, Any], source: StrPath = "config") -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            faults = [f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()]
            raise InputError(source, "; ".join(faults).replace("Extra inputs are not permitted", "unknown")) from None


class TrainingConfig(Settings):
    """What every task's config has. `trainer` holds transformers' TrainingArguments."""

    task: str
    dataset: str
    dataset_config: str | None = None
    backbone: str | None = None
    seed: int = 0
    trainer: dict[str, Any] = {}

    @property
    def base_model(self) -> str | None:
        """The Hub id of the weights that training starts from, if they have one."""
        return None if self._backbone_is_local else self.backbone

    def sources_key(self) -> object:
        """Changes with the files and the code that these settings only name."""
        known = self.backbone and (self._backbone_is_local or is_hub_id(self.backbone))
        return model_key(str(self.backbone)) if known else None

    def published(self) -> dict[str, Any]:
        """The settings for a card, which names local files but does not say where they lie."""
        values = self.model_dump(mode="json", exclude_none=True)
        return values | {"backbone": Path(str(self.backbone)).resolve().name} if self._backbone_is_local else values

    @property
    def _backbone_is_local(self) -> bool:
        return bool(self.backbone) and Path(str(self.backbone)).is_dir()


def load_config(source: StrPath, overrides: Iterable[str] = ()) -> dict[str, Any]:
    """A config's values, after overrides such as "trainer.max_steps=10"."""
    path = Path(source)
    if not path.is_file():
        folder = project_path("training", "configs")
        path = folder / f"{path.name.removesuffix('.yaml')}.yaml"
        if not path.is_file() or Path(source).parent not in (Path(), Path("training/configs")):
            names = ", ".join(sorted(file.stem for file in folder.glob("*.yaml")))
            raise InputError(source, f"no such config file; the built-in ones are {names}")
    values = _parse_yaml(read_text(path, MB), source)
    if not isinstance(values, dict):
        raise InputError(source, "a config is a YAML mapping of names to values")
    for override in overrides:
        name, equals, value = override.partition("=")
        if not equals:
            raise SciReadError(f"cannot apply {override!r}; write NAME=VALUE, such as trainer.max_steps=10")
        set_value(values, name, _parse_yaml(value, override))
    return values


def set_value(values: dict[str, Any], name: str, value: Any) -> None:
    """Set a value by a dotted name such as "trainer.max_steps"."""
    *parents, last = name.strip().split(".")
    for parent in parents:
        if not isinstance(values.setdefault(parent, {}), dict):
            raise SciReadError(f"cannot set {name}, as {parent} is not a group of settings")
        values = values[parent]
    values[last] = value


class _Loader(yaml.SafeLoader):
    """Reads 3e-5 as a number, as YAML 1.2 does."""


_Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"^[-+]?[\d.]+[eE][-+]?\d+$"), list("-+0123456789"))


def _parse_yaml(text: str, source: StrPath) -> Any:
    try:
        return yaml.load(text, _Loader)
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(source, f"not valid YAML: {error}") from None
