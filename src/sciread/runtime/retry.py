"""Trying a request again when the fault is the kind that passes."""

import json
import logging
from collections.abc import Callable
from time import sleep
from typing import Any, TypeVar

import httpx2
from huggingface_hub.utils import parse_ratelimit_headers
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from sciread.errors import SciReadError

logger = logging.getLogger(__name__)
T = TypeVar("T")

TRIES = 7
# The Hub counts requests in five-minute windows; a longer wait means a daily quota.
LONGEST_WAIT = 330


class PassingFault(Exception):
    """A fault that another try may mend, such as a transfer that arrived damaged."""

    def __init__(self, cause: str, seconds: int = 0) -> None:
        super().__init__(cause)
        self.seconds = seconds  # how long the server asks us to wait


class Refused(SciReadError):
    """The server answered, and asking again would not change its answer."""

    def __init__(self, what: str, status: int, reason: str) -> None:
        super().__init__(f"{what}: the server answered {status} ({reason})")
        self.status = status


def with_retries(action: Callable[[], T], what: str) -> T:
    """Run `action`, with back-off after 429, 5xx and broken connections. Messages never quote a request."""

    def attempt() -> T:
        try:
            return action()
        except Exception as error:
            cause, asked = _diagnose(error, what)
        if asked > LONGEST_WAIT:
            raise SciReadError(f"{what}: {cause}; run the same command in {asked // 60 + 1} minutes to go on")
        raise PassingFault(cause, asked)

    def fault(state: RetryCallState) -> Any:
        return state.outcome and state.outcome.exception()

    retrying = Retrying(
        retry=retry_if_exception_type(PassingFault),
        stop=stop_after_attempt(TRIES),
        wait=lambda state: max(wait_exponential()(state), fault(state).seconds),
        before_sleep=lambda state: logger.warning(
            "%s: %s; trying again in %d s", what, fault(state), state.upcoming_sleep
        ),
        sleep=sleep,
        reraise=True,
    )
    try:
        return retrying(attempt)
    except PassingFault as last:
        raise SciReadError(f"{what}: {last}, {TRIES} times; run the same command later to go on") from None


def _diagnose(error: Exception, what: str) -> tuple[str, int]:
    """Return the cause of a passing fault and the seconds that the server asks for. Any other fault is raised."""
    link: BaseException | None = error
    while link is not None:  # the Hub client wraps a failed upload in a RuntimeError
        response = getattr(link, "response", None)
        if isinstance(response, httpx2.Response):
            return _diagnose_response(response, getattr(link, "server_message", None), what)
        if isinstance(link, httpx2.UnsupportedProtocol | httpx2.InvalidURL):
            raise SciReadError(f"{what}: the address must start with https:// or http:// and name a host") from None
        if isinstance(link, httpx2.RequestError):
            return f"the connection failed ({type(link).__name__})", 0
        if isinstance(link, json.JSONDecodeError):  # the Hub client meets a gateway's error page this way
            return "the server's answer was not JSON", 0
        if isinstance(link, PassingFault):
            return str(link), 0
        link = link.__cause__
    raise error


def _diagnose_response(response: httpx2.Response, message: str | None, what: str) -> tuple[str, int]:
    status = response.status_code
    if status not in (408, 412, 429) and status < 500:  # 412: someone else committed first
        reason = " ".join((message or response.reason_phrase).split())
        if token := response.request.headers.get("Authorization", "").removeprefix("Bearer "):
            reason = reason.replace(token, "***")
        raise Refused(what, status, "".join(filter(str.isprintable, reason))[:300]) from None
    limit, after = parse_ratelimit_headers(response.headers), response.headers.get("Retry-After", "")
    asked = limit.reset_in_seconds if limit and limit.remaining == 0 else int(after) if after.isdecimal() else 0
    return f"the server answered {status} ({response.reason_phrase})", asked
