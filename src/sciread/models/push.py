"""Uploading one model folder to the Hugging Face Hub."""

import logging
from pathlib import Path

from huggingface_hub.repocard import RepoCard

from sciread.errors import InputError
from sciread.runtime.inputs import StrPath
from sciread.runtime.outputs import MARKER, written_files
from sciread.runtime.uploads.repository import check_repository_id, connect, repository_from, upload
from sciread.runtime.uploads.steps import ask_hub, check_upload, make_public

logger = logging.getLogger(__name__)

MODEL_TERMS = "A public model is subject to the terms of its training data and of its base model."


def check_push(repo_id: str) -> None:
    """Fail now, not after hours of training, for a malformed id or a missing token."""
    check_repository_id(repo_id)
    connect()


def push_model(folder: StrPath, repo_id: str, private: bool = True) -> str:
    """Upload the files that sciread wrote into `folder`, and give the repository's address."""
    folder = Path(folder)
    if not (folder / MARKER).is_file():
        raise InputError(folder, "not a model folder that sciread wrote")
    repository = repository_from(folder, {name: folder / name for name in written_files(folder)}, repo_id, "model")
    repository.card = _without_unknown_dataset(repository.card)
    api = connect()
    hidden = check_upload(api, repository, None, public=not private, overwrite=True)
    if not private:
        logger.warning(MODEL_TERMS)
    ask_hub(upload, api, repository, private)
    if hidden and not private:
        ask_hub(make_public, api, repository)
    return repository.url(api.endpoint)


def _without_unknown_dataset(text: str) -> str:
    """The Hub takes the dataset in `model-index` for one of its own. The scores stay in the card's table."""
    card = RepoCard(text)
    index = card.data.get("model-index") or []
    if all("/" in result["dataset"]["type"] for model in index for result in model["results"]):
        return text
    card.data.pop("model-index")
    return card.content
