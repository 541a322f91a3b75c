"""Checking what is asked of a reader, and holding its answer to what was asked."""

import re
from collections.abc import Iterable
from dataclasses import replace

from sciread.errors import SciReadError
from sciread.records import PERSPECTIVES, UNSURE_BELOW, VALUE_KINDS, Answer, Paper, Query

MAX_QUESTION, MAX_CHOICE, MAX_CHOICES = 1000, 200, 50
JUST_UNSURE = round(UNSURE_BELOW - 0.01, 2)


def as_choices(choices: Iterable[str] | None) -> tuple[str, ...]:
    if isinstance(choices, str | bytes):
        raise TypeError(f"choices must be a list of texts, such as [{choices!r}, ...], and not one text")
    return () if choices is None else tuple(choices)


def check_query(query: Query) -> None:
    """Raise a `SciReadError` for what a user can type wrongly, and a `TypeError` for what only a program can."""
    _check_text(query.text, "the question", MAX_QUESTION)
    if not any(character.isalnum() for character in query.text):
        raise SciReadError("the question is empty")
    if query.perspective not in (None, *PERSPECTIVES):
        raise SciReadError(f"the perspective must be one of {', '.join(PERSPECTIVES)}, not {query.perspective!r}")
    if query.kind not in (None, *VALUE_KINDS):
        raise SciReadError(f"the kind must be one of {', '.join(VALUE_KINDS)}, not {query.kind!r}")
    if len(as_choices(query.choices)) > MAX_CHOICES:
        raise SciReadError(f"there are more choices than the limit of {MAX_CHOICES}")
    for example in query.examples:
        match example:
            case (Paper(), str() | None):
                pass
            case _:
                raise TypeError("an example must be a pair of a Paper and its answer, which is text or None")
    seen = set()
    for choice in query.choices:
        _check_text(choice, "a choice", MAX_CHOICE)
        if _plain(choice) in seen:
            raise SciReadError(f"the choice {choice!r} is given twice")
        seen.add(_plain(choice))


def _check_text(text: str, what: str, limit: int) -> None:
    if not isinstance(text, str):
        raise TypeError(f"{what} must be text, not {type(text).__name__}")
    if not text.strip():
        raise SciReadError(f"{what} is empty")
    if len(text) > limit:
        raise SciReadError(f"{what} is longer than the limit of {limit:,} characters")
    if any("\ud800" <= character <= "\udfff" for character in text):  # how Python passes on undecodable arguments
        raise SciReadError(f"{what} is not valid UTF-8")


def named_choice(text: str, choices: Iterable[str]) -> str | None:
    """Return the choice that the text is, apart from letter case, spacing and a full stop."""
    return next((choice for choice in choices if _plain(choice) == _plain(text)), None)


def held_to_query(answer: Answer, query: Query) -> Answer:
    """Give a choice or one number where that was asked for. What rests on a table that is in doubt is unsure."""
    if answer.answerable and any(
        one.table and one.table.warnings for one in answer.evidence[: answer.text.count("; ") + 1]
    ):
        answer = replace(answer, confidence=min(answer.confidence or 0.0, JUST_UNSURE))
    if query.kind == "number" and answer.answerable and not query.choices:
        from sciread.readers.fast.edges import numbers_in
        from sciread.readers.fast.values import asks_for_count

        if spans := numbers_in(answer.text, asks_for_count(query.text)) or numbers_in(answer.text):
            answer = replace(answer, text=answer.text[slice(*spans[0])])
    return _held_to_choices(answer, query)


def _held_to_choices(answer: Answer, query: Query) -> Answer:
    """Replace words that a reader wrote freely by the choice most like them. A mere likeness has confidence 0."""
    if not query.choices or not answer.answerable or answer.text in query.choices:
        return answer
    if choice := named_choice(answer.text, query.choices):
        return replace(answer, text=choice)
    from rapidfuzz import fuzz

    nearest = max(query.choices, key=lambda choice: fuzz.token_set_ratio(_plain(choice), _plain(answer.text)))
    return replace(answer, text=nearest, confidence=0.0, alternatives=[])


def _plain(text: str) -> str:
    return re.sub(r"(?<=\w)\.$", "", " ".join(text.casefold().split()))
