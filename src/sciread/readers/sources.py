"""Finding out which reader a name stands for, without loading it."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, Protocol, Self

from sciread.errors import SciReadError
from sciread.models.folder import ModelFolder
from sciread.readers.chat import local
from sciread.readers.chat.endpoint import ServerModel
from sciread.readers.chat.reader import MIN_CONTEXT, ChatReader
from sciread.records import Answer, Paper, Query
from sciread.runtime.inputs import MB, StrPath
from sciread.runtime.keys import code_key, content_key, key_of, stamp_key
from sciread.runtime.repositories import is_hub_id, local_folder

# Larger weights are known by their files' sizes and times, since hashing them would slow every run.
_HASHED = 200 * MB


class Answers(Protocol):
    def ask_all(self, paper: Paper, queries: Sequence[Query]) -> list[Answer]: ...


@dataclass(frozen=True)
class ReaderSource:
    """Where a reader comes from: a folder, or a server."""

    name: str
    kind: Literal["default", "seq2seq", "chat"] = "default"
    folder: Path | None = None
    server: ServerModel | None = None
    context_tokens: int | None = None

    @classmethod
    def find(cls, name: StrPath | None = None, endpoint: str | None = None, context_tokens: int | None = None) -> Self:
        """Tell the kind of a reader from its files, after downloading them if it is on the Hub."""
        given = None if name is None or name == "default" else str(name)
        if context_tokens is not None and context_tokens < MIN_CONTEXT:
            raise SciReadError(f"a context of {context_tokens} tokens is too small; the least is {MIN_CONTEXT}")
        if endpoint is not None:
            server = ServerModel(endpoint, given)
            return cls(f"{server.name} at {server.address}", "chat", None, server, context_tokens)
        if given is not None and local.is_chat_model(local_folder(given, "model", local.SIGNS)):
            return cls(given, "chat", local_folder(given, "model", local.FILES), None, context_tokens)
        from sciread.readers.fast.loading import PACKAGED, is_default_reader

        folder = PACKAGED if given is None else ModelFolder.open(given, "reading").path
        if context_tokens is not None:
            raise SciReadError("only a chat model's context can be set")
        return cls(given or "default", "default" if is_default_reader(folder) else "seq2seq", folder)

    @cached_property
    def key(self) -> str:
        """A hash of the weights, the settings and the code. A server's weights are known only by their name."""
        weights = [self.name if self.folder is None else self._weights_key(self.folder)]
        if self.kind != "default":  # these choose their passages with the default reader's ranker
            from sciread.readers.fast.loading import PACKAGED

            weights.append(content_key(PACKAGED))
        return key_of(weights, code_key(__name__), self.context_tokens)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.key[:8]})"

    def _weights_key(self, folder: Path) -> str:
        if is_hub_id(self.name):
            return folder.name  # the commit
        size = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
        return content_key(folder) if size <= _HASHED else stamp_key(folder)

    def load(self) -> Answers:
        if self.server is not None:
            return ChatReader(self.server, self.context_tokens)
        if self.kind == "chat":
            return ChatReader(local.LocalModel(self._files()), self.context_tokens)
        if self.kind == "seq2seq":
            from sciread.readers.seq2seq.reader import load_reader

            return load_reader(self._files())
        from sciread.readers.fast.loading import load_default_reader

        return load_default_reader(self._files())

    def copy_into(self, draft: Path) -> None:
        if self.kind != "chat":
            ModelFolder.open(self._files(), "reading").copy_into(draft)
            return
        for file in (file for pattern in local.FILES for file in self._files().glob(pattern)):
            shutil.copyfile(file, draft / file.name)

    def _files(self) -> Path:
        if self.folder is None:
            raise SciReadError(f"{self.name} has no files on this machine")
        return self.folder
