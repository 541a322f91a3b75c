"""A user's own test set: JSON Lines of questions, each naming a paper's file and the answers that are right.

A line may ask for an outcome instead, and then its one right answer is all of its values.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sciread.errors import InputError, SciReadError
from sciread.readers.outcomes.records import VALUE_NAMES, OutcomeQuery
from sciread.runtime.inputs import MB, StrPath, open_text, suffix_of
from sciread.runtime.json_records import read_json_values

MAX_FILE = 100 * MB
_OUTCOME, _NUMBERS = ("outcome", "intervention", "comparator", "kind"), (int, float, type(None))


@dataclass(frozen=True, slots=True)
class FiledQuestion:
    """A question on the paper in the file `paper`. Any one of `answers` is right."""

    id: str
    paper: Path
    text: str
    answers: tuple[str, ...]
    choices: tuple[str, ...] = ()
    in_table: bool | None = None
    evidence: tuple[str, ...] = ()
    outcome: OutcomeQuery | None = None


def record_text(values: Mapping[str, float | None]) -> str:
    """Return an outcome's values as one text, which is the same whenever the numbers are."""
    return ", ".join(f"{name} {'empty' if value is None else f'{value + 0.0:.12g}'}" for name, value in values.items())


def is_question_file(path: StrPath) -> bool:
    """Whether this is JSON whose first record has a `paper` with a `question` or an outcome, and no paper's text."""
    if not Path(path).is_file() or suffix_of(path) not in (".jsonl", ".json"):
        return False
    with open_text(path) as stream:
        start = stream.read(MB).lower()
    asks = '"question"' in start or '"comparator"' in start
    return asks and '"paper"' in start and '"qas"' not in start and '"full_text"' not in start


def read_question_file(path: StrPath) -> list[FiledQuestion]:
    """The questions in their order. A paper's path is taken from the file's own folder, and is not opened."""
    questions: list[FiledQuestion] = []
    for line, value in read_json_values(path, MAX_FILE):
        for number, record in enumerate(value if isinstance(value, list) else [value], 1):
            try:
                questions.append(_question(record, Path(path).parent, str(len(questions) + 1)))
            except (ValueError, SciReadError) as error:
                raise InputError(path, str(error), f"item {number}" if isinstance(value, list) else line) from None
    if not questions:
        raise InputError(path, "the file holds no question")
    if repeated := [name for name, count in Counter(one.id for one in questions).items() if count > 1]:
        raise InputError(path, f"these ids are given twice: {', '.join(repeated[:10]):.300}")
    return questions


def _question(record: object, folder: Path, default_id: str) -> FiledQuestion:
    if not isinstance(record, dict):
        raise ValueError("expected an object with `paper`, `question` and `answers`")
    fields = {name.strip().lower(): value for name, value in record.items()}
    outcome, asked = None, ("question",) if "question" in fields or "outcome" not in fields else _OUTCOME
    for name in ("paper", *asked):
        if not isinstance(fields.get(name), str) or not fields[name].strip():
            raise ValueError(f"`{name}` is missing, or is not text")
    if asked == _OUTCOME:
        outcome = OutcomeQuery(*(fields[name].strip() for name in asked))
        fields |= {"question": outcome.outcome, "answers": record_text(_values(fields.get("values"), outcome.kind))}
    answers, choices = _texts(fields, "answers") or _texts(fields, "answer"), _texts(fields, "choices")
    if not answers:
        raise ValueError('`answers` is missing or empty; write ["Unanswerable"] if the paper does not say')
    allowed = {choice.casefold() for choice in (*choices, "Unanswerable")}
    if choices and (stray := [answer for answer in answers if answer.casefold() not in allowed]):
        raise ValueError(f"the answer {stray[0]!r:.60} is not one of the `choices`")
    if not isinstance(fields.get("in_table"), bool | None):
        raise ValueError("`in_table` must be true or false")
    given_id = next(iter(_texts(fields, "id")), default_id)
    paper, question = folder / fields["paper"].strip(), fields["question"].strip()
    return FiledQuestion(
        given_id, paper, question, answers, choices, fields.get("in_table"), _texts(fields, "evidence"), outcome
    )


def _values(given: object, kind: str) -> dict[str, float | None]:
    names = VALUE_NAMES[kind]
    values = given if isinstance(given, dict) else {}
    if values.keys() != set(names) or any(type(one) not in _NUMBERS for one in values.values()):
        raise ValueError(f"`values` must have a number, or null, for each of {', '.join(names)}")
    return {name: values[name] for name in names}


def _texts(fields: Mapping[str, Any], name: str) -> tuple[str, ...]:
    given = fields.get(name)
    values = given if isinstance(given, list) else [] if given is None else [given]
    if not all(isinstance(value, str | int | float) for value in values):
        raise ValueError(f"`{name}` must be a list of texts")
    texts = [("Yes" if value else "No") if isinstance(value, bool) else str(value).strip() for value in values]
    return tuple(filter(None, texts))
