"""A chat model that transformers runs on this machine, on a GPU if there is one."""

import json
import threading
from pathlib import Path
from typing import Any

from sciread.errors import InputError
from sciread.readers.chat.model import PromptTooLong, Reply
from sciread.readers.chat.prompts import read_claim

# Enough of a repository to tell whether it is a chat model.
TELLING_FILES = ["config.json", "tokenizer_config.json", "chat_template.*"]
# Neither pickles nor code are fetched or saved.
FILES = ["*.json", "*.safetensors", "*.model", "*.txt", "*.md", "*.jinja"]
_OPENING = '{"quote":'


def is_chat_model(folder: Path) -> bool:
    """Whether the folder has a model with a chat template that is not one of sciread's own."""
    try:
        config = json.loads((folder / "config.json").read_bytes())
        has_template = any(folder.glob("chat_template.*")) or json.loads(
            (folder / "tokenizer_config.json").read_bytes()
        ).get("chat_template")
        return bool(has_template) and "sciread" not in config
    except (OSError, ValueError, AttributeError, TypeError):
        return False


class LocalModel:
    def __init__(self, folder: Path) -> None:
        import torch
        from transformers import AutoModelForCausalLM, AutoTokenizer

        # Most processors have no fast arithmetic in half precision.
        placing = {"dtype": "auto", "device_map": "auto"} if torch.accelerator.is_available() else {"dtype": "float32"}
        try:
            self._tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
            self._model = AutoModelForCausalLM.from_pretrained(
                folder, use_safetensors=True, trust_remote_code=False, **placing
            )
        except Exception as error:  # transformers passes on whatever its loaders raise
            cause = str(error).strip().partition("\n")[0]
            raise InputError(folder, f"transformers cannot load this chat model ({cause:.300})") from error
        self.max_tokens: int | None = getattr(self._model.config.get_text_config(), "max_position_embeddings", None)
        self._lock = threading.Lock()

    def count_tokens(self, text: str) -> int:
        with self._lock:
            return len(self._tokenizer.encode(text, add_special_tokens=False))

    def reply(self, prompt: str, max_tokens: int) -> Reply:
        with self._lock:
            return self._reply(prompt, max_tokens)

    def _reply(self, prompt: str, max_tokens: int) -> Reply:
        chat = [{"role": "user", "content": prompt}]
        text = self._tokenizer.apply_chat_template(
            chat, add_generation_prompt=True, tokenize=False, enable_thinking=False
        )
        # Small models keep to the format far better when the reply is begun for them.
        inputs: Any = self._tokenizer(text + _OPENING, add_special_tokens=False, return_tensors="pt")
        length = inputs["input_ids"].shape[1]
        if self.max_tokens and length + max_tokens > self.max_tokens:
            raise PromptTooLong(f"the prompt does not fit the model's context of {self.max_tokens:,} tokens")

        def said(tokens: Any) -> str:
            return _OPENING + self._tokenizer.decode(tokens[0, length:], skip_special_tokens=True)

        tokens = self._model.generate(
            input_ids=inputs["input_ids"].to(self._model.device),
            attention_mask=inputs["attention_mask"].to(self._model.device),
            max_new_tokens=max_tokens,
            do_sample=False,
            repetition_penalty=1.0,  # a quote repeats the prompt
            stopping_criteria=[lambda tokens, *_, **__: read_claim(said(tokens)) is not None],
        )
        return Reply(said(tokens), tokens.shape[1] - length >= max_tokens)
