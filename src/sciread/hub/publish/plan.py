"""From a bundle's folders to repositories, with cards that link to each other. Needs no network."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from huggingface_hub import constants
from huggingface_hub.repocard import RepoCard

from sciread._version import __version__
from sciread.corpora.dataset import read_info
from sciread.errors import SciReadError
from sciread.hub.bundle.manifest import verify_bundle
from sciread.hub.publish.static import as_static_space
from sciread.models.card import model_metadata, repository_name
from sciread.models.report import Report, load_report
from sciread.runtime.keys import key_of
from sciread.runtime.uploads.repository import CARD, Repository, repository_from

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
    """`terms` has the sources' terms under each dataset's name, from its card; `left_out` says why of smoke tests."""

    repositories: list[Repository]
    tag: str
    synthetic: bool
    terms: dict[str, str]
    left_out: dict[str, str]


@dataclass
class _Part:
    folder: Path
    role: str
    corpus: str  # a dataset's name
    repository: Repository
    report: Report | None


def plan_release(
    bundle: Path, namespace: str, tag: str | None = None, spaces: bool = True, smoke_tests: bool = False
) -> Release:
    """Verify the bundle, and describe what publishing it would upload.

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
    found = [
        _part(bundle / kind / name, files, namespace)
        for wanted in _KINDS
        for (kind, name), files in folders.items()
        if kind == wanted and (spaces or kind != "spaces")
    ]
    terms = {part.corpus: _terms(part) for part in found if part.role == "dataset"}
    for part in found:
        part.repository.card = _linked_card(part, found)
        if part.role == "metric" and not spaces:
            part.repository = as_static_space(part.repository)
    # A tag made from the content never has to move.
    content = key_of(manifest.files, [part.repository.card for part in found])[:8]
    return Release(
        [part.repository for part in found], tag or f"v{__version__}-{content}", manifest.synthetic, terms, left_out
    )


def _part(folder: Path, files: dict[str, Path], namespace: str) -> _Part:
    repo_type, role = _KINDS[folder.parent.name]
    name, corpus, report = folder.name, "", None
    if role == "dataset":
        corpus = read_info(folder).name
        name = repository_name(corpus)
    elif role == "model":
        report = load_report(folder)
    elif role == "demo":
        name = f"sciread-{name}"
    repository = repository_from(folder, files, f"{namespace}/{name}", repo_type)
    repository.is_demo = role == "demo"
    return _Part(folder, role, corpus, repository, report)


def _terms(part: _Part) -> str:
    found = _TERMS.search(part.repository.card)
    return found[1].strip() if found else f"See {part.folder / CARD}."


def _linked_card(part: _Part, parts: list[_Part]) -> str:
    card = RepoCard(part.repository.card)
    datasets = [other for other in parts if other.role == "dataset"]
    if part.role == "demo":  # the Space reads these two lists to find its data
        card.data["datasets"] = [other.repository.id for other in datasets]
        card.data["models"] = [other.repository.id for other in parts if other.role == "model"]
    elif part.report and part.report.dataset:
        for dataset in datasets:
            if dataset.folder.name == _DATASETS.get(part.report.task):
                card.data.__dict__.update(model_metadata(part.report, dataset.repository.id))
    links = [
        f"- [{other.repository.id}]({other.repository.url(constants.ENDPOINT)}) ({other.role})\n"
        for other in parts
        if other is not part
    ]
    if links:
        card.text = f"{card.text.rstrip()}\n\n## In the same release\n\n{''.join(links)}"
    return card.content
