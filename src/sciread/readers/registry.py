"""The kinds of reader, and which one a name stands for. A kind's code is imported only to load it."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Protocol, Self

from sciread.errors import InputError, SciReadError
from sciread.models.folder import ModelFolder
from sciread.readers.chat import local
from sciread.readers.chat.endpoint import ServerModel
from sciread.readers.chat.model import MIN_CONTEXT
from sciread.records import Answer, Paper, Query
from sciread.runtime.inputs import MB, StrPath
from sciread.runtime.keys import code_key, content_key, key_of, stamp_key
from sciread.runtime.repositories import is_hub_id, local_folder

# Each kind has a folder of its name, whose module `reader` has a function `load_reader` for a stored reader's folder.
STORED_KINDS = ("paired", "fast", "generative", "seq2seq")
PACKAGED = {name: Path(__file__).parent / kind / "packaged" for name, kind in (("default", "paired"), ("fast", "fast"))}
DEFAULT_VARIABLE = "SCIREAD_READER"
# Larger weights are known by their files' sizes and times, since hashing them would slow every run.
_HASHED = 200 * MB


class Answers(Protocol):
    def ask_all(self, paper: Paper, queries: Sequence[Query]) -> list[Answer]: ...


@dataclass(frozen=True)
class ReaderSource:
    """Where a reader comes from: a folder, or a server. `kind` is "chat" or one of STORED_KINDS."""

    name: str
    kind: str = "fast"
    folder: Path | None = None
    server: ServerModel | None = None
    context_tokens: int | None = None

    @classmethod
    def find(cls, name: StrPath | None = None, endpoint: str | None = None, context_tokens: int | None = None) -> Self:
        """Tell the kind of a reader from its files, after downloading them if it is on the Hub."""
        given = None if name is None or name == "default" else name
        if context_tokens is not None and context_tokens < MIN_CONTEXT:
            raise SciReadError(f"a context of {context_tokens} tokens is too small; the least is {MIN_CONTEXT}")
        if endpoint is not None:
            server = ServerModel(endpoint, None if given is None else str(given))
            return cls(f"{server.name} at {server.address}", "chat", None, server, context_tokens)
        given = (os.environ.get(DEFAULT_VARIABLE) or "default") if given is None else given
        packaged = PACKAGED.get(given) if isinstance(given, str) else None
        if not packaged and local.is_chat_model(local_folder(given, "model", local.TELLING_FILES)):
            return cls(str(given), "chat", local_folder(given, "model", local.FILES), None, context_tokens)
        stored = ModelFolder.open(packaged or given, "reading")
        if stored.kind not in STORED_KINDS:
            raise InputError(given, f"a reader of the kind {stored.kind!r} needs a newer sciread")
        if context_tokens is not None:
            raise SciReadError("only a chat model's context can be set")
        return cls(str(given), stored.kind, stored.path)

    @cached_property
    def key(self) -> str:
        """A hash of the weights, the settings and the code. A server's weights are known only by their name."""
        weights = self.name if self.folder is None else self._weights_key(self.folder)
        code = code_key("sciread.readers.reader", f"sciread.readers.{self.kind}.reader")
        return key_of(weights, content_key(*PACKAGED.values()), code, self.context_tokens)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.key[:8]})"

    @property
    def writes_freely(self) -> bool:
        return self.kind in ("generative", "seq2seq")

    def _weights_key(self, folder: Path) -> str:
        if is_hub_id(self.name):
            return folder.name  # the commit
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        return content_key(folder) if size <= _HASHED else stamp_key(folder)

    def load(self) -> Answers:
        module = import_module(f"sciread.readers.{self.kind}.reader")
        if self.kind == "chat":
            return module.ChatReader(self.server or local.LocalModel(self._files()), self.context_tokens)
        return module.load_reader(self._files())

    def copy_into(self, draft: Path) -> None:
        if self.kind != "chat":
            ModelFolder.open(self._files(), "reading").copy_into(draft)
            if self.kind == "paired" and not (draft / "fast").exists():
                ModelFolder.open(PACKAGED["fast"], "reading").copy_into(draft / "fast")
            return
        for file in (file for pattern in local.FILES for file in self._files().glob(pattern)):
            shutil.copyfile(file, draft / file.name)

    def _files(self) -> Path:
        if self.folder is None:
            raise SciReadError(f"{self.name} has no files on this machine")
        return self.folder
