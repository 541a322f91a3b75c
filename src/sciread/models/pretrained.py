"""One way to load, save and upload, whatever the model."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Self

from sciread.models.folder import CARD_FILE
from sciread.runtime.inputs import StrPath
from sciread.runtime.outputs import whole_folder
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
        """Write a folder that `from_pretrained` loads. It must be new, empty, or written by sciread."""
        with whole_folder(folder) as draft:
            self._write_files(draft)

    def push_to_hub(self, repo_id: str, *, private: bool = True) -> str:
        """Upload the model and its card to "NAMESPACE/NAME" on the Hugging Face Hub, and give its address."""
        from sciread.models.card import write_bare_card
        from sciread.models.push import check_push, push_model

        check_push(repo_id)
        with scratch_folder() as work:
            with whole_folder(folder := work / "model") as draft:
                self._write_files(draft)
                if not (draft / CARD_FILE).is_file():
                    write_bare_card(draft, type(self).__name__)
            return push_model(folder, repo_id, private)
