"""One way to load, save and upload, whatever the model."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Self

from sciread.models.folder import CARD_FILE, protect_other_outputs, task_in
from sciread.runtime.inputs import StrPath
from sciread.runtime.outputs import whole_folder, written_files
from sciread.runtime.scratch import scratch_folder


class Pretrained(ABC):
    """A model that reads and writes its own files gets `save_pretrained` and `push_to_hub` from this class."""

    @classmethod
    @abstractmethod
    def from_pretrained(cls, name: StrPath) -> Self:
        """The model in a folder or a Hub repository."""

    @abstractmethod
    def _write_files(self, folder: Path) -> None:
        """Put the model's files into an empty folder."""

    def save_pretrained(self, folder: StrPath) -> None:
        """Write a folder that `from_pretrained` loads. It must be new or empty, or hold a model of the same task."""
        with whole_folder(folder) as draft:
            self._write_files(draft)
            protect_other_outputs(folder, task_in(draft))

    def push_to_hub(self, repo_id: str, *, private: bool = True) -> str:
        """Upload the model and its card to "NAMESPACE/NAME" on the Hugging Face Hub, and give its address."""
        from sciread.runtime.uploads.upload import check_access

        check_access(repo_id)
        with scratch_folder() as work:
            self.save_pretrained(work / "model")
            return push_folder(work / "model", repo_id, private)


def push_folder(folder: Path, repo_id: str, private: bool = True) -> str:
    """Upload the files that sciread wrote into a model's folder, and give the repository's address."""
    from sciread.models.card import card_to_push
    from sciread.runtime.uploads.repository import Repository
    from sciread.runtime.uploads.upload import upload

    files = {name: folder / name for name in written_files(folder) if name != CARD_FILE}
    repository = Repository(repo_id, "model", files, card_to_push(folder))
    return upload([repository], public=not private, overwrite=True)[0]
