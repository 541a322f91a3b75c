"""Lining predictions up with their questions or abstracts by id. Nothing is matched by guessing."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from sciread.corpora.scimrc.scimrc_release import MAX_ANSWER
from sciread.errors import InputError
from sciread.evaluation.predictions import Prediction, PredictionFile
from sciread.evaluation.question_file import FiledQuestion
from sciread.records import Question
from sciread.runtime.json_records import as_list
from sciread.scoring.answer_tables import SystemAnswers

_MOST_NAMED = 20
# No reader gives the reference's very words this often.
_SUSPECT_SHARE = 0.9


def match_answers(
    file: PredictionFile, questions: Sequence[Question | FiledQuestion], warnings: list[str]
) -> SystemAnswers:
    """Return the file's answer to each question, and add to `warnings` what may make their scores mislead."""
    if file.columns.moves:
        raise InputError(file.path, "this is a table of moves, and the dataset has questions")
    needed = {question.id: question.answers for question in questions if question.answers}
    found = by_id(file, [question.id for question in questions], needed, warnings)
    refuse_repeats(file, [rows for rows in found.values() if len(rows) > 1])
    texts, evidence = {}, []
    for question in questions:
        [first] = found.get(question.id) or [Prediction(None, question.id, "")]
        texts[question.id] = _answer(file, first)
        evidence.append(_paragraphs(file, first))
    copied = sum(texts[name].strip() in map(str.strip, answers) for name, answers in needed.items())
    if needed and copied >= _SUSPECT_SHARE * len(needed):
        doubt_gold(file, f"the dataset's own answer for {copied:,} of {len(needed):,} questions", warnings)
    if empty := [name for name in needed if not texts[name].strip()]:
        warnings.append(f"{file.path}: {len(empty):,} predictions are empty, and are scored as such: {named(empty)}")
    has_evidence = any(given.evidence is not None for given in file.predictions)
    return SystemAnswers(list(texts.values()), evidence if has_evidence else None)


def by_id(
    file: PredictionFile, ids: Sequence[str], needed: Collection[str], warnings: list[str]
) -> dict[str, list[Prediction]]:
    """Return the predictions for each of the dataset's `ids` that has any. Those in `needed` must."""
    known, found = Counter(ids), file.by_id()
    if twice := [name for name, count in known.items() if count > 1]:
        raise InputError(file.path, f"cannot be matched, as the dataset repeats the ids {named(twice)}")
    extra = [name for name in found if name not in known]
    strays = f"{len(extra):,} ids are not in this split ({named(extra)})"
    if missing := [name for name in needed if name not in found]:
        cause = f"{len(missing):,} of the dataset's {len(needed):,} items have no prediction, such as {named(missing)}"
        raise InputError(file.path, cause + f", and {strays}" * bool(extra) + "; check the ids, split and config")
    if extra:
        warnings.append(f"{file.path}: {strays}, and are left out")
    return {name: rows for name, rows in found.items() if name in known}


def doubt_gold(file: PredictionFile, what: str, warnings: list[str]) -> None:
    """For predictions that equal the references. Among other columns, a plain name is likely a copy of the dataset."""
    columns = file.columns
    if columns.may_be_gold:
        cause = f"the column {columns.value!r} has {what}"
        if set(file.predictions[0].fields) - {*columns.ids, columns.value, columns.position}:
            raise columns.question(file.path, cause)
        warnings.append(f"{file.path}: {cause}; check that it holds predictions")


def refuse_repeats(file: PredictionFile, repeats: Sequence[Sequence[Prediction]]) -> None:
    """Name every id that is predicted twice. Each of `repeats` has the records that cover the same ground."""
    places = {rows[0].id: " and ".join(row.place for row in rows[:2] if row.place) for rows in repeats}
    if places:
        ids = named(f"{name} ({place})" if place else name for name, place in places.items())
        raise InputError(file.path, f"there is more than one prediction for {ids}")


def named(names: Iterable[str]) -> str:
    listed = list(names)
    more = f" and {len(listed) - _MOST_NAMED:,} more" if len(listed) > _MOST_NAMED else ""
    return ", ".join(f"{name:.100}" for name in listed[:_MOST_NAMED]) + more


def _answer(file: PredictionFile, given: Prediction) -> str:
    if isinstance(given.value, list | dict):
        raise InputError(file.path, "a prediction must be one text", given.place)
    text = ("Yes" if given.value else "No") if isinstance(given.value, bool) else given.value
    if len(text := "" if text is None else str(text)) > MAX_ANSWER:
        raise InputError(file.path, f"the answer is longer than the limit of {MAX_ANSWER:,} characters", given.place)
    return text


def _paragraphs(file: PredictionFile, given: Prediction) -> list[str]:
    texts = [item.get("text") if isinstance(item, dict) else item for item in as_list(given.evidence or [])]
    if not all(isinstance(text, str) for text in texts):
        raise InputError(file.path, "evidence must be a list of paragraphs", given.place)
    return [str(text) for text in texts]
