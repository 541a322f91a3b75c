"""From a bundle's folders to repositories, with cards that link to each other."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from huggingface_hub import constants
from huggingface_hub.repocard import RepoCard
from rich.filesize import decimal

from sciread._version import __version__
from sciread.corpora.dataset import read_info
from sciread.errors import InputError, SciReadError
from sciread.hub.bundle.manifest import verify_bundle
from sciread.hub.static_space import as_static_space
from sciread.models.card import model_card, repository_name
from sciread.models.report import load_report
from sciread.runtime.checksums import size_of
from sciread.runtime.keys import key_of
from sciread.runtime.uploads.repository import CARD, Repository
from sciread.runtime.uploads.upload import upload

logger = logging.getLogger(__name__)

SYNTHETIC = "this bundle was made from the synthetic sample; pass --allow-synthetic to publish it all the same"
# The bundle's folders in the order of upload, so that the demo starts when all that it reads is there.
_KINDS = {
    "datasets": ("dataset", "dataset"),
    "models": ("model", "model"),
    "metrics": ("space", "metric"),
    "spaces": ("space", "demo"),
}
_DATASETS = {"text-classification": "rcmr", "question-answering": "scimrc"}
_TERMS = re.compile(r"^##+ [^\n]*terms[^\n]*\n(.*?)(?=^## |\Z)", re.I | re.M | re.S)


@dataclass
class Release:
    """`terms` has the sources' terms of each dataset and model, from its card; `left_out` says why of smoke tests."""

    repositories: list[Repository]
    tag: str
    synthetic: bool
    terms: dict[str, str]
    left_out: dict[str, str]

    def describe(self, public: bool) -> Iterator[str]:
        """The lines of a dry run: every repository and file, with sizes."""
        total = 0
        for repository in self.repositories:
            sizes = {name: size_of(content) for name, content in repository.contents.items()}
            total += sum(sizes.values())
            yield f"{repository.type} {repository.id}: {len(sizes)} files, {decimal(sum(sizes.values()))}"
            yield from (f"{decimal(size):>12}  {name}" for name, size in sizes.items())
        visibility = "public" if public else "private"
        yield f"{len(self.repositories)} {visibility} repositories, {decimal(total)}, tag {self.tag}"

    def state_terms(self) -> None:
        """Log the terms, once for all the repositories that share them."""
        logger.warning("Making this release public redistributes its sources, whose terms are:")
        for terms in dict.fromkeys(self.terms.values()):
            logger.warning("\n%s\n%s", ", ".join(name for name, own in self.terms.items() if own == terms), terms)

    def publish(
        self,
        *,
        public: bool = False,
        allow_synthetic: bool = False,
        overwrite: bool = False,
        confirm: Callable[[], bool] = lambda: True,
    ) -> list[str]:
        """Upload and tag every repository, and give their addresses. `confirm` is asked after the terms are stated."""
        if self.synthetic and not allow_synthetic:
            raise SciReadError(SYNTHETIC)
        if public:
            self.state_terms()
        return upload(self.repositories, tag=self.tag, public=public, overwrite=overwrite, confirm=confirm)


@dataclass
class _Part:
    folder: Path
    role: str
    repository: Repository


def plan_release(
    bundle: Path, namespace: str, tag: str | None = None, spaces: bool = True, smoke_tests: bool = False
) -> Release:
    """Verify the bundle, and describe what publishing it would upload. This needs no network.

    Without `spaces` there is no demo, and the metrics are static Spaces.
    """
    if tag and not re.fullmatch(r"(?!main$)\w+([.-]\w+)*", tag, re.ASCII):
        raise SciReadError(f"{tag!r} cannot be a tag; use a name such as v1.0")
    manifest = verify_bundle(bundle)
    left_out = {} if smoke_tests else manifest.smoke_tests
    folders: dict[tuple[str, str], dict[str, Path]] = defaultdict(dict)
    for listed in sorted(manifest.files):
        parts = PurePosixPath(listed).parts
        if len(parts) > 2 and parts[0] in _KINDS and "/".join(parts[:2]) not in left_out:
            folders[parts[0], parts[1]]["/".join(parts[2:])] = bundle / listed
    found: list[_Part] = []
    for wanted in _KINDS:
        for (kind, name), files in folders.items():
            if kind == wanted and (spaces or kind != "spaces"):
                found.append(_part(bundle / kind / name, files, namespace, found))
    terms = {part.repository.id: _terms(part) for part in found if part.role in ("dataset", "model")}
    for part in found:
        part.repository.card = _linked_card(part, found)
        if part.role == "metric" and not spaces:
            part.repository = as_static_space(part.repository)
    # A tag made from the content never has to move.
    content = key_of(manifest.files, [part.repository.card for part in found])[:8]
    return Release(
        [part.repository for part in found], tag or f"v{__version__}-{content}", manifest.synthetic, terms, left_out
    )


def _part(folder: Path, files: dict[str, Path], namespace: str, earlier: list[_Part]) -> _Part:
    if CARD not in files:
        raise InputError(folder, f"it has no {CARD} that sciread wrote")
    repo_type, role = _KINDS[folder.parent.name]
    name, card = folder.name, files.pop(CARD).read_text(encoding="utf-8")
    if role == "dataset":
        name = repository_name(read_info(folder).name)
    elif role == "demo":
        name = f"sciread-{name}"
    elif role == "model" and (report := load_report(folder)):
        # Written anew, so that it names the published dataset, and has today's terms even in an old bundle.
        datasets = {part.folder.name: part.repository.id for part in earlier if part.role == "dataset"}
        card = model_card(report, datasets.get(_DATASETS.get(report.task, "")) if report.dataset else None)
    return _Part(folder, role, Repository(f"{namespace}/{name}", repo_type, files, card, is_demo=role == "demo"))


def _terms(part: _Part) -> str:
    found = _TERMS.search(part.repository.card)
    return found[1].strip() if found else f"See {part.folder / CARD}."


def _linked_card(part: _Part, parts: list[_Part]) -> str:
    card = RepoCard(part.repository.card)
    if part.role == "demo":  # the Space reads these two lists to find its data
        card.data["datasets"] = [other.repository.id for other in parts if other.role == "dataset"]
        card.data["models"] = [other.repository.id for other in parts if other.role == "model"]
    links = [
        f"- [{other.repository.id}]({other.repository.url(constants.ENDPOINT)}) ({other.role})\n"
        for other in parts
        if other is not part
    ]
    if links:
        card.text = f"{card.text.rstrip()}\n\n## In the same release\n\n{''.join(links)}"
    return card.content
