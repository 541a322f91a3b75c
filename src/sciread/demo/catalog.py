"""The datasets and models that the demo offers. Visitors choose among these by name, and can reach no others."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

from huggingface_hub import SpaceCard

from sciread.corpora.browsing import Dataset
from sciread.corpora.dataset import read_info
from sciread.errors import SciReadError
from sciread.hub.bundle.manifest import MANIFEST, read_manifest
from sciread.models.report import REPORT_FILE, Report, load_report
from sciread.moves.labeler import MoveLabeler
from sciread.runtime.project import SAMPLE
from sciread.runtime.repositories import local_folder

if TYPE_CHECKING:
    from sciread.readers.reader import Reader

logger = logging.getLogger(__name__)
T = TypeVar("T")

DEFAULT, FAST = "default", "fast"


@dataclass(frozen=True)
class Model:
    """A model on offer. Those that come with sciread have no report."""

    name: str = DEFAULT
    source: str | None = None
    report: Report | None = None

    @property
    def title(self) -> str:
        return self.name if self.report else f"the {self.name} model"

    @property
    def choice(self) -> str:
        return f"{self.name} (smoke test)" if self.smoke_test else self.name

    @property
    def task(self) -> str | None:
        return self.report.config.get("task") if self.report else None

    @property
    def smoke_test(self) -> str | None:
        """Why the model is good only for testing the tools, if it is."""
        if self.report and self.report.synthetic and not self.is_packaged:
            return self.report.smoke_test or "It was trained on the built-in sample alone."
        return self.report.smoke_test if self.report else None

    @property
    def is_packaged(self) -> bool:
        """Whether this is the default, or a release's copy of it."""
        return self.report is None or self.report.library == "sciread"

    @property
    def writes_freely(self) -> bool:
        return self.task == "reading" and not self.is_packaged


@dataclass
class Catalog:
    """`unreadable` names the repositories that were listed but could not be opened."""

    datasets: dict[str, Dataset] = field(default_factory=dict)
    models: dict[str, Model] = field(default_factory=dict)
    unreadable: list[str] = field(default_factory=list)
    _loaded: dict[tuple[str, str], Any] = field(default_factory=dict)
    _locks: dict[tuple[str, str], Any] = field(default_factory=dict)

    @classmethod
    def of(cls, datasets: Iterable[str], models: Iterable[str] = ()) -> "Catalog":
        """From folders or Hub ids. One that cannot be read does not keep the rest of the demo from starting."""
        catalog = cls()
        for add, sources in ((catalog._add_dataset, datasets), (catalog._add_model, models)):
            for source in sources:
                try:
                    add(source)
                except SciReadError as error:
                    logger.warning("%s", error)
                    catalog.unreadable.append(Path(source).name)
        return catalog

    @classmethod
    def of_bundle(cls, bundle: Path) -> "Catalog":
        folders = sorted({Path(name).parts[:2] for name in read_manifest(bundle).files})
        datasets, models = (
            [str(bundle.resolve().joinpath(*parts)) for parts in folders if parts[0] == kind]
            for kind in ("datasets", "models")
        )
        return cls.of(datasets, models)

    @classmethod
    def of_space(cls, folder: Path) -> "Catalog":
        """The bundle around the Space's folder, or else the repositories that `publish` put on its card."""
        if (folder.parent.parent / MANIFEST).is_file():
            return cls.of_bundle(folder.parent.parent)
        card = SpaceCard.load(folder / "README.md").data
        return cls.of(card.datasets or [], card.models or [])

    def add_sample(self, folder: Path) -> None:
        """Build the sample's two datasets in `folder`, so that Explore and Score work without a release."""
        from sciread.corpora.rcmr.build import build_rcmr
        from sciread.corpora.scimrc.build import build_scimrc

        build_rcmr([SAMPLE / "pubmed.xml"], folder / "rcmr")
        build_scimrc(sorted(SAMPLE.glob("smrc_*.jsonl")), folder / "scimrc")
        for kind in ("rcmr", "scimrc"):
            self._add_dataset(str(folder / kind))

    def dataset(self, name: str) -> Dataset:
        return _chosen(self.datasets, name, "dataset")

    def offered(self, task: str) -> dict[str, Model]:
        """The models to choose from, for "moves" or "reading"."""
        own = {name: model for name, model in self.models.items() if model.task == task and not model.is_packaged}
        return {DEFAULT: Model(), **({FAST: Model(FAST, FAST)} if task == "reading" else {}), **own}

    def model(self, task: str, name: str) -> Model:
        return _chosen(self.offered(task), name or DEFAULT, "model")

    def labeler(self, name: str = DEFAULT) -> MoveLabeler:
        return self._load("moves", name, MoveLabeler.from_pretrained)

    def reader(self, name: str = DEFAULT) -> "Reader":
        from sciread.readers.reader import Reader

        return self._load("reading", name, Reader.from_pretrained)

    @contextmanager
    def turn(self, name: str) -> Iterator["Reader"]:
        """A reader, for one visitor at a time."""
        reader = self.reader(name)
        with self._locks.setdefault(("turn", name), Lock()):
            yield reader

    def is_loaded(self, task: str, name: str) -> bool:
        return (task, name) in self._loaded

    def _load(self, task: str, name: str, load: Callable[[str | None], T]) -> T:
        source = self.model(task, name).source
        with self._locks.setdefault((task, name), Lock()):
            if not self.is_loaded(task, name):
                self._loaded[task, name] = load(source)
        return self._loaded[task, name]

    def _add_dataset(self, source: str) -> None:
        info = read_info(source)
        self.datasets[info.name] = Dataset(source, info)

    def _add_model(self, source: str) -> None:
        if report := load_report(local_folder(source, "model", [REPORT_FILE])):
            self.models[Path(source).name] = Model(Path(source).name, source, report)


def _chosen(offered: Mapping[str, T], name: str, what: str) -> T:
    if name not in offered:
        raise SciReadError(f"choose a {what} from: {', '.join(offered) or 'none is loaded'}")
    return offered[name]
