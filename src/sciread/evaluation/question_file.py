"""A user's own test set: JSON Lines of questions, each naming a paper's file and the answers that are right."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sciread.errors import InputError
from sciread.runtime.inputs import MB, StrPath, open_bytes, suffix_of
from sciread.runtime.json_records import read_json_values

MAX_FILE = 100 * MB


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


def is_question_file(path: StrPath) -> bool:
    """Whether this is JSON whose first record has a `paper` and a `question`, and no paper's text."""
    if not Path(path).is_file() or suffix_of(path) not in (".jsonl", ".json"):
        return False
    with open_bytes(path) as stream:
        start = stream.read(MB).lower()
    return b'"question"' in start and b'"paper"' in start and b'"qas"' not in start and b'"full_text"' not in start


def read_question_file(path: StrPath) -> list[FiledQuestion]:
    """The questions in their order. A paper's path is taken from the file's own folder, and is not opened."""
    questions: dict[str, FiledQuestion] = {}
    for line, value in read_json_values(path, MAX_FILE):
        for number, record in enumerate(value if isinstance(value, list) else [value], 1):
            try:
                question = _question(record, Path(path).parent, str(len(questions) + 1))
                if questions.setdefault(question.id, question) is not question:
                    raise ValueError(f"the id {question.id} is given twice")
            except ValueError as error:
                raise InputError(path, str(error), f"item {number}" if isinstance(value, list) else line) from None
    if not questions:
        raise InputError(path, "the file holds no question")
    return list(questions.values())


def _question(record: object, folder: Path, default_id: str) -> FiledQuestion:
    if not isinstance(record, dict):
        raise ValueError("expected an object with `paper`, `question` and `answers`")
    fields = {name.strip().lower(): value for name, value in record.items()}
    for name in ("paper", "question"):
        if not isinstance(fields.get(name), str) or not fields[name].strip():
            raise ValueError(f"`{name}` is missing, or is not text")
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
        given_id, paper, question, answers, choices, fields.get("in_table"), _texts(fields, "evidence")
    )


def _texts(fields: Mapping[str, Any], name: str) -> tuple[str, ...]:
    given = fields.get(name)
    values = given if isinstance(given, list) else [] if given is None else [given]
    if not all(isinstance(value, str | int | float) for value in values):
        raise ValueError(f"`{name}` must be a list of texts")
    texts = [("Yes" if value else "No") if isinstance(value, bool) else str(value).strip() for value in values]
    return tuple(filter(None, texts))
