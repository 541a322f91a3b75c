"""Rouge-L, overall and by group. The metric's Hub folder carries a copy, so this imports nothing of sciread."""

import re
import unicodedata
import warnings
from collections.abc import Callable, Sequence
from math import fsum
from numbers import Real
from typing import Any

from rapidfuzz.distance import LCSseq

_ALPHANUMERIC = b"abcdefghijklmnopqrstuvwxyz0123456789"
_KEEP = bytes(byte if byte in _ALPHANUMERIC else ord(" ") for byte in range(256))
# Chinese, Japanese, Thai, Lao, Myanmar and Khmer are written without spaces: there, a character is a token.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\U00020000-\U000323af]")
_OTHER_LETTER = re.compile(r"[^\W\d_a-zA-Z]")


def _default_tokens(text: str) -> Sequence[bytes]:
    return text.lower().encode("ascii", "replace").translate(_KEEP).split()


def _unicode_tokens(text: str) -> Sequence[str]:
    text = unicodedata.normalize("NFKC", text).casefold()
    breaks = {ord(character): " " for character in set(text) if unicodedata.category(character)[0] not in "LMN"}
    return _UNSPACED.sub(r" \g<0> ", text.translate(breaks)).split()


TOKENIZERS: dict[str, Callable[[str], Sequence[Any]]] = {"default": _default_tokens, "unicode": _unicode_tokens}


def rouge_l_scores(
    predictions: Sequence[str],
    references: Sequence[str | Sequence[str]],
    beta: float = 1.0,
    tokenizer: str = "default",
    warn: bool = True,
) -> list[float]:
    """Each prediction's F against the best of its references. The default tokens are `rouge_score`'s, unstemmed."""
    check_settings(beta, tokenizer)
    tokens, weight, scores = TOKENIZERS[tokenizer], beta**2, []
    for prediction, given in zip(predictions, references, strict=True):
        predicted, best = tokens(prediction), 0.0
        for gold in map(tokens, [given] if isinstance(given, str) else given):
            if common := LCSseq.similarity(predicted, gold):
                best = max(best, (1 + weight) * common / (len(predicted) + weight * len(gold)))
        scores.append(best)
    if warn and (cause := unread_letters(predictions, references, tokenizer)):
        warnings.warn(f'{cause}; use tokenizer="unicode"', stacklevel=2)
    return scores


def unread_letters(predictions: Sequence[str], references: Sequence[str | Sequence[str]], tokenizer: str) -> str | None:
    """A warning if the tokenizer drops most of some answers, or None."""
    rows = zip(predictions, references, strict=True) if tokenizer == "default" else ()
    count = sum(
        any(map(_is_mostly_unread, [own, *([given] if isinstance(given, str) else given)])) for own, given in rows
    )
    cause = "answers are largely in letters other than a to z, which the default tokenizer drops"
    return f"{count} of {len(predictions)} {cause}" if count else None


def perspective_rouge_l(
    predictions: Sequence[str],
    references: Sequence[str | Sequence[str]],
    perspectives: Sequence[str | None] | None = None,
    answer_types: Sequence[str | None] | None = None,
    beta: float = 1.0,
    tokenizer: str = "default",
) -> dict[str, Any]:
    """Mean Rouge-L and the count of answers, overall and for each perspective and answer type."""
    scores = rouge_l_scores(predictions, references, beta, tokenizer)
    if not scores:
        raise ValueError("there are no predictions to score")
    result: dict[str, Any] = {"rouge_l": fsum(scores) / len(scores), "count": len(scores)}
    for groups in filter(None, (perspectives, answer_types)):
        for group in sorted(set(filter(None, groups))):
            if f"rouge_l_{group}" in result:
                raise ValueError(f"{group!r} is both a perspective and an answer type")
            members = [score for score, own in zip(scores, groups, strict=True) if own == group]
            result |= {f"rouge_l_{group}": fsum(members) / len(members), f"count_{group}": len(members)}
    return result | {"signature": signature(beta, tokenizer)}


def check_settings(beta: float, tokenizer: str) -> None:
    if not isinstance(tokenizer, str) or tokenizer not in TOKENIZERS:
        raise ValueError(f"tokenizer must be one of {', '.join(TOKENIZERS)}, not {tokenizer!r}")
    if not isinstance(beta, Real) or not 0 < beta < 1e6:
        raise ValueError(f"beta must be a positive number, not {beta!r}")


def signature(beta: float, tokenizer: str) -> str:
    """The settings that two scores must share to be comparable."""
    return f"rougeL|beta:{beta:g}|tok:{tokenizer}|stem:no|refs:best|version:1"


def _is_mostly_unread(text: str) -> bool:
    """A Greek letter in an English sentence is no cause for a warning; a sentence in Greek is."""
    return not text.isascii() and 3 * len(_OTHER_LETTER.findall(text)) > sum(map(len, _default_tokens(text)))
