"""The one way up to the Hub, for a release or a single model: check, commit, tag, and go public."""

import logging
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from huggingface_hub import HfApi, get_token

from sciread._version import __version__
from sciread.errors import SciReadError
from sciread.runtime.retry import Refused, with_retries
from sciread.runtime.uploads.repository import Repository, check_repository_id, commit, inspect

logger = logging.getLogger(__name__)
T = TypeVar("T")

_HISTORY = "These private repositories go public with all their earlier commits"
_ADVICE = {
    401: "the token is invalid or has expired: run `hf auth login`, or correct HF_TOKEN, which comes first",
    402: "the Hub asks for a paid plan; if that is for Gradio Spaces, --no-spaces publishes all but the demo",
    403: "check the namespace's spelling, and that the token has write access to it",
}


def upload(
    repositories: Sequence[Repository],
    *,
    tag: str | None = None,
    public: bool = False,
    overwrite: bool = False,
    confirm: Callable[[], bool] = lambda: True,
) -> list[str]:
    """Bring the repositories up to date, and give their addresses. `confirm` is asked before any goes public."""
    api = _connect()
    # Every reason to stop is looked for before anything changes.
    hidden = [own for own in repositories if _check(api, own, tag, public, overwrite) and public]
    if hidden:
        logger.warning("%s: %s", _HISTORY, ", ".join(repository.id for repository in hidden))
    if public and not confirm():
        raise SciReadError("nothing was published")
    revisions = [_ask_hub(commit, api, repository, not public) for repository in repositories]
    if tag:  # tags come last, so that a tag anywhere means that the whole release is there
        for repository, revision in zip(repositories, revisions, strict=True):
            _ask_hub(_add_tag, api, repository, tag, revision)
        logger.info("Published %d repositories under the tag %s", len(repositories), tag)
    for repository in hidden:
        _ask_hub(_make_public, api, repository)
    return [repository.url(api.endpoint) for repository in repositories]


def check_access(repo_id: str) -> None:
    """Fail now, not after hours of training, for a malformed id or a missing token."""
    check_repository_id(repo_id)
    _connect()


def _connect() -> HfApi:
    """A client with the user's own token, which stays in memory."""
    token = get_token()
    if not token:
        raise SciReadError("no Hugging Face token: run `hf auth login`, or set HF_TOKEN to a token with write access")
    if not re.fullmatch(r"[!-~]+", token):
        raise SciReadError("the Hugging Face token holds spaces or other stray characters; copy it again")
    return HfApi(token=token, library_name="sciread", library_version=__version__)


def _check(api: HfApi, repository: Repository, tag: str | None, public: bool, overwrite: bool) -> bool:
    """Refuse an upload that the user would regret, and tell whether the repository exists and is private."""
    remote = _ask_hub(inspect, api, repository)
    if remote is None:
        return False
    if not (remote.private or public or remote.is_current):
        raise SciReadError(f"{repository.id} is public already, and so would this be; pass --public, or private=False")
    if remote.foreign and remote.private and public:  # even a replaced file stays in the history
        raise SciReadError(
            f"{repository.id} is private and has a {remote.foreign[0]} that sciread did not upload; "
            "if that may be public too, change the repository's visibility on the Hub first"
        )
    if (replaced := [name for name in remote.foreign if name in remote.changed]) and not overwrite:
        raise SciReadError(
            f"{repository.id} has a {replaced[0]} that sciread did not upload; pass --overwrite to replace it"
        )
    tagged = _ask_hub(inspect, api, repository, tag) if tag else None
    if tagged and not tagged.is_current:
        raise SciReadError(f"{repository.id} has the tag {tag} on other content; choose a new --tag")
    return remote.private


def _add_tag(api: HfApi, repository: Repository, tag: str, revision: str | None) -> None:
    if all(known.name != tag for known in api.list_repo_refs(repository.id, repo_type=repository.type).tags):
        api.create_tag(repository.id, tag=tag, revision=revision, repo_type=repository.type, exist_ok=True)


def _make_public(api: HfApi, repository: Repository) -> None:
    if repository.is_demo:  # it looks for its data when it starts, and could not read them while they were private
        try:
            _ask_hub(_restart, api, repository)
        except SciReadError as error:
            logger.warning("%s. Restart the Space in its settings, so that it finds the public data.", error)
    api.update_repo_settings(repository.id, private=False, repo_type=repository.type)


def _restart(api: HfApi, repository: Repository) -> None:
    api.restart_space(repository.id)


def _ask_hub(step: Callable[..., T], api: HfApi, repository: Repository, *arguments: object) -> T:
    """Run a step against the Hub, with retries, and with advice if it is refused."""
    try:
        return with_retries(partial(step, api, repository, *arguments), repository.id)
    except Refused as error:
        if error.status in _ADVICE:
            raise SciReadError(f"{error}; {_ADVICE[error.status]}") from None
        raise
