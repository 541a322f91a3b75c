"""Folders that may be on this machine or on the Hub."""

import logging
import re
from pathlib import Path

from sciread.errors import InputError
from sciread.runtime.inputs import StrPath, suffix_of

log = logging.getLogger(__name__)

# The commit of every model that the project names, so that a change by its owner changes none of our results.
PINNED_MODELS = {
    "cross-encoder/ms-marco-MiniLM-L12-v2": "7b0235231ca2674cb8ca8f022859a6eba2b1c968",
    "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    "cross-encoder/nli-MiniLM2-L6-H768": "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    "deepset/tinyroberta-squad2": "12b287c9df677e28b07f0a023850dba68c997dbf",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "google-t5/t5-base": "a9723ea7f1b39c1eae772870f3b547bf6ef7e6c1",
    "google-t5/t5-small": "df1b051c49625cf57a3d0d8d3863ed4d13564fe4",
    "google/flan-t5-base": "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    "google/flan-t5-large": "0613663d0d48ea86ba8cb3d7a44f0f65dc596a2a",
    "google/flan-t5-small": "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab",
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": "31b70e2e869a7173562077fd711b654946d38674",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "12fd25f77366fa6b3b4b768ec3050bf629380bac",
    "intfloat/e5-small-v2": "ffb93f3bd4047442299a41ebb6fa998a38507c52",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}
# The gigabytes of the models that the packaged readers fetch.
_SIZES = {
    "google/flan-t5-large": 3.1,
    "deepset/tinyroberta-squad2": 0.3,
    "cross-encoder/nli-MiniLM2-L6-H768": 0.3,
    "cross-encoder/ms-marco-MiniLM-L6-v2": 0.1,
    "sentence-transformers/all-MiniLM-L6-v2": 0.1,
}
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_FILE_ENDINGS = {".json", ".jsonl", ".txt", ".csv", ".tsv", ".xlsx", ".xml", ".parquet"}


def is_hub_id(source: StrPath) -> bool:
    """Tell whether this reads as "namespace/name", and is neither a path that exists nor a data file's name."""
    path = Path(source)
    return bool(_HUB_ID.fullmatch(str(source))) and not path.exists() and suffix_of(path) not in _FILE_ENDINGS


def revision_of(model: StrPath) -> str | None:
    """Return the pinned commit to pass as `revision=`, or None for a folder or a model that we do not pin."""
    return PINNED_MODELS.get(str(model)) if is_hub_id(model) else None


def local_folder(source: StrPath, repo_type: str, patterns: list[str] | None = None) -> Path:
    """Return the folder itself, or download the Hub repository's files that match `patterns`, at any pinned commit."""
    path = Path(source).expanduser()
    if path.is_dir():
        return path
    if not is_hub_id(source):
        raise InputError(source, f"this is a file; name a {repo_type}'s folder" if path.exists() else "no such folder")
    import httpx2
    from huggingface_hub import snapshot_download, try_to_load_from_cache
    from huggingface_hub.errors import GatedRepoError, HfHubHTTPError, HFValidationError

    revision = revision_of(source) if repo_type == "model" else None
    size = _SIZES.get(str(source)) if "model.safetensors" in (patterns or ()) else None
    if size and not try_to_load_from_cache(str(source), "model.safetensors", revision=revision):
        lighter = ' The reader "fast" does without it.' * (size > 1)
        log.warning("Downloading %s (%s GB) into the Hugging Face cache; this happens once.%s", source, size, lighter)
    try:
        return Path(snapshot_download(str(source), repo_type=repo_type, revision=revision, allow_patterns=patterns))
    except GatedRepoError as error:
        raise InputError(source, f"this {repo_type} is gated: accept its terms on the Hub, and log in") from error
    except (OSError, ValueError, RuntimeError, httpx2.HTTPError) as error:  # Xet's faults are RuntimeErrors
        status = error.response.status_code if isinstance(error, HfHubHTTPError) else None
        if status in (401, 404) or isinstance(error, HFValidationError):  # 401: the Hub's 404 to a guest
            cause = f"no such folder, and no such {repo_type} on the Hub (for a private one, run `hf auth login`)"
            raise InputError(source, cause) from error
        reason = str(error.__cause__ or error).strip().partition("\n")[0] or type(error).__name__
        raise InputError(source, f"no such folder, and it could not be fetched from the Hub ({reason})") from error
