"""Bringing one Hub repository up to date in one commit, without touching what others put there."""

import json
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, hf_hub_url
from huggingface_hub.errors import HFValidationError, RepositoryNotFoundError, RevisionNotFoundError
from huggingface_hub.hf_api import RepoFile
from huggingface_hub.repocard import RepoCard
from huggingface_hub.utils import build_hf_headers, get_session, hf_raise_for_status, validate_repo_id

from sciread.errors import SciReadError
from sciread.runtime.checksums import Checksum
from sciread.runtime.retry import PassingFault
from sciread.runtime.stored import check_format

logger = logging.getLogger(__name__)

CARD = "README.md"
FORMAT_VERSION = 1
# Until they are uploaded, cards use this for their own folder.
PLACEHOLDER = "path/to/this/folder"
# A comment at the end of the card lists what sciread uploaded, which is all that a later run may delete.
_LEDGER = re.compile(r"<!-- sciread-files (\{.*\}) -->")
_MODEL_ID = re.compile(r'^MODEL_ID = ".*"$', re.MULTILINE)


@dataclass
class Repository:
    """What a repository should hold: its `files`, and a `card`, in which its id is filled in."""

    id: str
    type: str  # "dataset", "model" or "space"
    files: Mapping[str, Path | bytes]
    card: str
    is_demo: bool = False

    def __post_init__(self) -> None:
        check_repository_id(self.id)
        # The card may have come from another repository.
        card = _MODEL_ID.sub(f'MODEL_ID = "{PLACEHOLDER}"', _LEDGER.sub("", self.card))
        self.card = card.replace(PLACEHOLDER, self.id)

    @property
    def contents(self) -> dict[str, Path | bytes]:
        ledger = json.dumps({"format_version": FORMAT_VERSION, "files": sorted(self.files)}).replace(">", r"\u003e")
        return {CARD: f"{self.card.rstrip()}\n\n<!-- sciread-files {ledger} -->\n".encode(), **self.files}

    def url(self, endpoint: str) -> str:
        return f"{endpoint}/{'' if self.type == 'model' else f'{self.type}s/'}{self.id}"


@dataclass
class Remote:
    """How a repository on the Hub, at one revision, differs from what it should hold."""

    commit: str | None
    private: bool
    changed: list[str]
    outdated: list[str]
    foreign: list[str]  # the files that someone else put there, unless they are just what ours would be

    @property
    def is_current(self) -> bool:
        return not self.changed and not self.outdated


def check_repository_id(repo_id: str) -> None:
    try:
        validate_repo_id(repo_id)
        valid = "/" in repo_id
    except HFValidationError:
        valid = False
    if not valid:
        raise SciReadError(f"{repo_id!r} is not a repository id: use NAMESPACE/NAME, of letters, digits, - _ and .")


def inspect(api: HfApi, repository: Repository, revision: str | None = None) -> Remote | None:
    """None if the repository or the revision does not exist."""
    try:
        info = api.repo_info(repository.id, repo_type=repository.type, revision=revision, timeout=60)
    except (RepositoryNotFoundError, RevisionNotFoundError):
        return None
    tree = api.list_repo_tree(repository.id, repo_type=repository.type, revision=info.sha, recursive=True)
    there = {entry.path: Checksum.of_hub_file(entry) for entry in tree if isinstance(entry, RepoFile)}
    ours = _uploaded_before(api, repository, info.sha) if CARD in there else set()
    contents = repository.contents
    changed = [name for name, content in contents.items() if name not in there or not there[name].matches(content)]
    # The Hub puts these files into a new repository, so they are nobody's.
    given = {".gitattributes", CARD} if repository.type == "space" else {".gitattributes"}
    claimed = there.keys() - ours - {".gitattributes"} if there.keys() - given else set()
    return Remote(
        commit=info.sha,
        private=bool(info.private),
        changed=changed,
        outdated=sorted((ours & there.keys()) - contents.keys()),
        foreign=sorted(name for name in claimed if name in changed or name not in contents),
    )


def commit(api: HfApi, repository: Repository, private: bool) -> str | None:
    """Create or update the repository, and give its commit. Safe to repeat after a fault at any point."""
    remote = inspect(api, repository)
    if remote is None:
        sdk = RepoCard(repository.card).data.get("sdk") if repository.type == "space" else None
        api.create_repo(repository.id, repo_type=repository.type, private=private, space_sdk=sdk, exist_ok=True)
        remote = inspect(api, repository)
    if remote is None:
        raise SciReadError(f"{repository.id}: the token cannot read this repository; use one with write access")
    if remote.is_current:
        logger.info("%s is up to date", repository.id)
        return remote.commit
    logger.info("%s: uploading %d files, removing %d", repository.id, len(remote.changed), len(remote.outdated))
    contents = repository.contents
    with _transfer_faults(repository):
        return api.create_commit(
            repository.id,
            [
                *(CommitOperationAdd(name, contents[name]) for name in remote.changed),
                *(CommitOperationDelete(name, is_folder=False) for name in remote.outdated),
            ],
            commit_message=f"Publish with sciread {version('sciread')}",
            repo_type=repository.type,
            parent_commit=remote.commit,
        ).oid


@contextmanager
def _transfer_faults(repository: Repository) -> Iterator[None]:
    """The client reports some faults of large files as built-in errors, with no HTTP answer behind them."""
    try:
        yield
    except (RuntimeError, ConnectionError, TimeoutError, ValueError) as error:
        if error.__cause__ or isinstance(error, json.JSONDecodeError):
            raise
        if isinstance(error, ValueError):  # such as a file that LFS refuses
            raise SciReadError(f"{repository.id}: {' '.join(str(error).split())[:300]}") from None
        # Xet's own words are left out, as they quote signed addresses.
        raise PassingFault("the transfer by Xet failed (HF_HUB_DISABLE_XET=1 turns Xet off)") from None


def _uploaded_before(api: HfApi, repository: Repository, revision: str | None) -> set[str]:
    url = hf_hub_url(repository.id, CARD, repo_type=repository.type, revision=revision, endpoint=api.endpoint)
    response = get_session().get(url, headers=build_hf_headers(token=api.token), timeout=60)
    hf_raise_for_status(response)
    try:
        ledger = json.loads(_LEDGER.findall(response.text)[-1])
        found, files = int(ledger["format_version"]), {CARD, *ledger.get("files", ())}
    except (LookupError, ValueError, TypeError):  # no list, or an edited one: nothing is known to be ours
        return set()
    check_format(found, FORMAT_VERSION, repository.id)
    return files
