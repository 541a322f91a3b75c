"""A chat model behind a server that speaks OpenAI's chat completions protocol."""

import json
import os
import re
from typing import Any
from urllib.parse import urlsplit

from sciread.errors import SciReadError
from sciread.readers.chat.model import NoReply, PromptTooLong, Reply
from sciread.readers.chat.prompts import REPLY_SCHEMA

KEY_VARIABLE, TIMEOUT_VARIABLE = "SCIREAD_API_KEY", "SCIREAD_TIMEOUT"
_TIMEOUT = 300.0
# Ollama and vLLM hold a model to a schema only in the first form, and older llama.cpp only in the second.
_FORMATS = [
    {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": REPLY_SCHEMA}},
    {"type": "json_object", "schema": REPLY_SCHEMA},
    {"type": "json_object"},
]
# A server's tokenizer is unknown. Scientific English takes about four characters a token, and numbers far fewer.
_CHARACTERS_A_TOKEN = 3
_TOO_LONG = re.compile(
    r"context[ _](?:length|size|window)|too (?:long|many tokens)|maximum.{0,30}(?:tokens|model length)|must be <=", re.I
)


class ServerModel:
    """`name` is the model's name on the server. Without one, the server must offer a single model."""

    max_tokens = None

    def __init__(self, url: str, name: str | None = None) -> None:
        import httpx2

        self._url, self.address = _checked(url)
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise SciReadError(f"{KEY_VARIABLE} holds characters that no key has")
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        self._client = httpx2.Client(headers=headers, timeout=_timeout())
        self._limit_name = "max_tokens"
        # Not every server takes these. One that names an option in its refusal is asked again with the next value.
        self._options: dict[str, list[Any]] = {"temperature": [0], "response_format": _FORMATS}
        self.name = name or self._only_model()

    def count_tokens(self, text: str) -> int:
        return len(text.encode(errors="replace")) // _CHARACTERS_A_TOKEN + 1

    def reply(self, prompt: str, max_tokens: int) -> Reply:
        from sciread.runtime.retry import Refused, with_retries

        status: list[int] = []
        while True:
            try:
                return with_retries(lambda: self._request(prompt, max_tokens, status), self.address)
            except Refused as refusal:
                if refusal.status in (401, 403):
                    raise SciReadError(f"{refusal}; put the server's key in {KEY_VARIABLE}") from None
                if refusal.status not in (400, 422):
                    raise
                if not self._give_way(str(refusal)):
                    raise NoReply(str(refusal)) from None
            except SciReadError as error:
                # A server that is down or busy answers 502 or more, or not at all.
                if status == [500] and not isinstance(error, NoReply):
                    raise NoReply(str(error)) from None
                raise

    def _give_way(self, refusal: str) -> bool:
        """Change the option that the server named, and return whether there was one."""
        if self._limit_name == "max_tokens" and "max_completion_tokens" in refusal:
            self._limit_name = "max_completion_tokens"
            return True
        words = re.sub("(?i)json|schema", "response_format", refusal)
        named = [name for name, values in self._options.items() if values and name in words]
        self._options = {name: values[name in named :] for name, values in self._options.items()}
        return bool(named)

    def _request(self, prompt: str, max_tokens: int, status: list[int]) -> Reply:
        """Leave the server's status in `status`, or nothing if it gave none."""
        import httpx2

        from sciread.runtime.retry import PassingFault

        body = {"model": self.name, "messages": [{"role": "user", "content": prompt}], self._limit_name: max_tokens}
        body |= {name: values[0] for name, values in self._options.items() if values}
        status.clear()
        response = self._client.post(self._url, content=json.dumps(body), headers={"Content-Type": "application/json"})
        status.append(response.status_code)
        try:
            choice = response.raise_for_status().json()["choices"][0]
            content, ending = choice["message"].get("content"), choice.get("finish_reason")
        except httpx2.HTTPStatusError as error:
            error.server_message = reason = _reason(response)  # type: ignore[attr-defined]
            if "insufficient_quota" in response.text:  # a 429 that waiting does not mend
                raise SciReadError(f"{self.address}: the account's quota is used up") from None
            if status == [413] or (status != [429] and _TOO_LONG.search(reason)):
                raise PromptTooLong(f"{self.address}: the prompt is too long for the model") from None
            raise
        except (ValueError, TypeError, LookupError, AttributeError):
            raise PassingFault("the server's answer was not a chat completion") from None
        return Reply(content if isinstance(content, str) and ending != "content_filter" else "", ending == "length")

    def _only_model(self) -> str:
        import httpx2

        parts = urlsplit(self._url)
        url = parts._replace(path=parts.path.removesuffix("/chat/completions") + "/models").geturl()
        try:
            names = [str(model["id"]) for model in self._client.get(url, timeout=10).json()["data"]]
        except (httpx2.HTTPError, ValueError, TypeError, KeyError):
            names = []  # a server with one model need not list it, and the first question will show any real fault
        if len(names) > 1:
            raise SciReadError(f"{self.address} has several models; name one as the model: {', '.join(names[:20])}")
        return names[0] if names else "default"


def _checked(url: str) -> tuple[str, str]:
    """Return the address to post to, and the address to show and record, which has no password or query."""
    try:
        parts = urlsplit(url.strip())
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise SciReadError("the endpoint must start with http:// or https:// and name a host: http://localhost:8080/v1")
    base = parts.path.rstrip("/").removesuffix("/chat/completions")
    # Some servers' base ends otherwise than in /v1, as /v1beta/openai does.
    base += "" if re.search(r"/v\d", base) or parts.path.rstrip("/").endswith("/chat/completions") else "/v1"
    shown = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{base}"
    return parts._replace(path=f"{base}/chat/completions").geturl(), shown


def _timeout() -> float:
    given = os.environ.get(TIMEOUT_VARIABLE, "").strip()
    if given and not (re.fullmatch(r"\d{1,6}(?:\.\d+)?", given) and float(given) > 0):
        raise SciReadError(f"{TIMEOUT_VARIABLE} must be a number of seconds, not {given!r}")
    return float(given or _TIMEOUT)


def _reason(response: Any) -> str:
    """Return the message in an error's body, which servers put in different places."""
    try:
        body = response.json()
        error = body.get("error") or body.get("detail") or body.get("message")
    except (ValueError, AttributeError):
        return ""
    return str(error.get("message") or error) if isinstance(error, dict) else str(error or "")
