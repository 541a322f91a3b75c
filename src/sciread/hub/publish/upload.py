"""Uploading a bundle to the Hugging Face Hub."""

import logging
from collections.abc import Callable, Iterator

from rich.filesize import decimal

from sciread.errors import SciReadError
from sciread.hub.publish.plan import Release
from sciread.models.push import MODEL_TERMS
from sciread.runtime.checksums import size_of
from sciread.runtime.uploads.repository import connect, upload
from sciread.runtime.uploads.steps import add_tag, ask_hub, check_upload, make_public

logger = logging.getLogger(__name__)

SYNTHETIC = "this bundle was made from the synthetic sample; pass --allow-synthetic to publish it all the same"
_HISTORY = "These private repositories go public with all their earlier commits"


def describe(release: Release, public: bool) -> Iterator[str]:
    """The lines of a dry run: every repository and file, with sizes."""
    total = 0
    for repository in release.repositories:
        sizes = {name: size_of(content) for name, content in repository.contents.items()}
        total += sum(sizes.values())
        yield f"{repository.type} {repository.id}: {len(sizes)} files, {decimal(sum(sizes.values()))}"
        yield from (f"{decimal(size):>12}  {name}" for name, size in sizes.items())
    visibility = "public" if public else "private"
    yield f"{len(release.repositories)} {visibility} repositories, {decimal(total)}, tag {release.tag}"


def state_terms(release: Release) -> None:
    logger.warning("Making this release public redistributes its sources, whose terms are:")
    for name, terms in release.terms.items():
        logger.warning("\n%s\n%s", name, terms)
    logger.warning("\n%s", MODEL_TERMS)


def publish(
    release: Release,
    *,
    public: bool = False,
    allow_synthetic: bool = False,
    overwrite: bool = False,
    confirm: Callable[[], bool] = lambda: True,
) -> list[str]:
    """Upload and tag every repository, and give their addresses. `confirm` is asked after the terms are stated."""
    if release.synthetic and not allow_synthetic:
        raise SciReadError(SYNTHETIC)
    api = connect()
    # Every reason to stop is looked for before anything changes.
    hidden = [r for r in release.repositories if check_upload(api, r, release.tag, public, overwrite)]
    if public:
        state_terms(release)
        if hidden:
            logger.warning("%s: %s", _HISTORY, ", ".join(repository.id for repository in hidden))
        if not confirm():
            raise SciReadError("nothing was published")
    commits = [ask_hub(upload, api, repository, not public) for repository in release.repositories]
    # Tags come last, so that a tag anywhere means that the whole release is there.
    for repository, commit in zip(release.repositories, commits, strict=True):
        ask_hub(add_tag, api, repository, release.tag, commit)
    for repository in hidden if public else []:
        ask_hub(make_public, api, repository)
    logger.info("Published %d repositories under the tag %s", len(commits), release.tag)
    return [repository.url(api.endpoint) for repository in release.repositories]
