"""Accuracy on yes/no questions. The metric's Hub folder carries a copy, so this imports nothing of sciread."""

import re
import warnings
from collections.abc import Sequence
from typing import Any

_WORD = re.compile(r"(yes|no)(?![\w-])")


def stated_answer(text: str) -> str | None:
    """The text's first word, if that is "yes" or "no"."""
    word = _WORD.match(text.strip().lower())
    return word[1] if word else None


def _lenient_answer(text: str) -> str:
    return "yes" if text.strip().lower().startswith("yes") else "no"


def yes_no_scores(predictions: Sequence[str], references: Sequence[Sequence[str]], strict: bool = False) -> list[float]:
    """1 for each prediction that agrees with one of its references, else 0. Only `strict` demands the word."""
    read, scores = stated_answer if strict else _lenient_answer, []
    for prediction, answers in zip(predictions, references, strict=True):
        # Beside a plain "Yes", a reference that is a free answer must not count as a "no".
        stated = [answer for answer in answers if stated_answer(answer)]
        scores.append(float(read(prediction) in {_lenient_answer(answer) for answer in stated or answers}))
    return scores


def yes_no_accuracy(
    predictions: Sequence[str],
    references: Sequence[Sequence[str]],
    perspectives: Sequence[str | None] | None = None,
    answer_types: Sequence[str | None] | None = None,
) -> dict[str, Any]:
    """The paper's accuracy and the strict one, overall and for each perspective, without questions of other types."""
    lenient, strict = (yes_no_scores(predictions, references, strict) for strict in (False, True))
    if not lenient:
        raise ValueError("there are no predictions to score")
    polar = [index for index, kind in enumerate(answer_types or [None] * len(lenient)) if not kind or "yes" in kind]
    if not polar:
        raise ValueError('none of the answer_types is "yes_no"')
    if free := sum(not any(map(stated_answer, references[index])) for index in polar):
        cause = 'references start with neither "yes" nor "no", and count as "no"'
        warnings.warn(f"{free} of {len(polar)} {cause}; pass yes/no questions only", stacklevel=2)
    groups = {"": polar}
    if perspectives is not None:
        for name in sorted({name for index in polar if (name := perspectives[index])}):
            groups[f"_{name}"] = [index for index in polar if perspectives[index] == name]
    result: dict[str, Any] = {}
    for suffix, members in groups.items():
        result[f"accuracy{suffix}"] = sum(lenient[index] for index in members) / len(members)
        result[f"strict_accuracy{suffix}"] = sum(strict[index] for index in members) / len(members)
        result[f"count{suffix}"] = len(members)
    return result
