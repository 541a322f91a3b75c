"""What the chat reader needs from a model, wherever it runs."""

from dataclasses import dataclass
from typing import Protocol

from sciread.errors import SciReadError

CONTEXT, MIN_CONTEXT = 4096, 768


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    is_cut_off: bool = False


class NoReply(SciReadError):
    """The model is there, but gives no whole reply on this paper. Other papers may well get one."""


class PromptTooLong(NoReply):
    """The prompt and the reply do not fit the model's context."""


class ChatModel(Protocol):
    @property
    def max_tokens(self) -> int | None:
        """The size of the model's context, if it is known."""

    def count_tokens(self, text: str) -> int: ...

    def reply(self, prompt: str, max_tokens: int) -> Reply: ...
