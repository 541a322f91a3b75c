"""Which column of a file holds the predictions, and which the ids, positions, evidence and sentences."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sciread.records import MOVES
from sciread.runtime.inputs import ChoiceError, StrPath
from sciread.sheets import column_key

# In each list the first name that a file has counts.
IDS = ("question_id", "qid", "pmid", "abstract_id", "id")
_PREDICTED = (
    *("prediction", "predictions", "predicted_answer", "predicted_label", "predicted_labels", "predicted_move"),
    *("predicted", "pred", "preds", "y_pred", "model_output", "model_answer"),
)
# These may as well hold the dataset's own answers or labels.
_PLAIN = ("answer", "move", "moves", "label", "labels", "sentences")
_POSITIONS = (
    *("position", "sentence_id", "sentence_index", "sentence_idx", "sentence_number", "sentence_no"),
    *("sent_id", "sent_idx", "line_number"),
)
_TEXTS = ("text", "sentence", "sentence_text")
KNOWN = (*IDS, *_PREDICTED, *_PLAIN, *_POSITIONS)
_SAYS_PREDICTED = re.compile(r"predict(ed|ion)|(?<![a-z])preds?(?![a-z])", re.I)
_NO_PREDICTION = re.compile(
    r"gold|true|truth|target|expected|reference|^answers$|evidence|confidence|prob|score|logit|^total$|^year$|^number$"
    r"|^question$|^title$|^abstract$|^paper|^perspective$|^answertype$|^category$|^doi$|^source$|^$"
)


class ColumnChoiceError(ChoiceError):
    """It is not clear which column to read. The `option` is one of `score_predictions`."""


@dataclass(frozen=True, slots=True)
class Columns:
    """Columns by their names in the file.

    `moves` is for `sciread label`'s table, which has a column for each move and no `value`. `may_be_gold` says that
    the name of `value` does not mark it as predicted, and `rivals` are the columns that have no known use.
    `prefix` stands before the names of this file's settings.
    """

    ids: list[str]
    value: str | None
    position: str | None
    evidence: str | None
    text: str | None
    moves: dict[str, str]
    may_be_gold: bool
    rivals: list[str]
    prefix: str

    def question(self, path: StrPath, cause: str, setting: str = "column") -> ColumnChoiceError:
        """Return the error that asks for the "column" to score, or for that of the "position"."""
        names = [name for name in (setting == "column" and self.value, *self.rivals) if name]
        listed = f" ({', '.join(f'{name!r:.40}' for name in names[:12])})" if names else ""
        what = "predictions" if setting == "column" else "positions"
        cause = f"{cause}; name the column of the {what}{listed}"
        return ColumnChoiceError(path, cause, option=self.prefix + setting, choices=names)


def choose_columns(
    names: Sequence[str], path: StrPath, column: str | None, position: str | None, prefix: str
) -> Columns:
    keys = {name: column_key(name) for name in names}

    def found(*wanted: str) -> list[str]:
        return [name for key in map(column_key, wanted) for name in names if keys[name] == key]

    def first(*wanted: str) -> str | None:
        return next(iter(found(*wanted)), None)

    moves = {} if column else _move_columns(keys)
    used = {*found(*IDS, *_POSITIONS, *_TEXTS, position or "position"), *moves.values()}
    spare = [name for name in names if name not in used and not _NO_PREDICTION.search(keys[name])]
    likely = [name for name in spare if _SAYS_PREDICTED.search(name) and not moves]
    marked = found(column) if column else found(*_PREDICTED) or likely
    value = next(iter(marked), None if column or moves else first(*_PLAIN))
    # In a dataset's row with a prediction added, `evidence` is the gold evidence.
    evidence = first("predicted_evidence") or (None if found("answers", "references") else first("evidence"))
    columns = Columns(
        found(*IDS),
        value,
        first(position) if position else first(*_POSITIONS),
        evidence,
        first(*_TEXTS),
        {} if value else moves,
        may_be_gold=bool(value) and not marked,
        rivals=[name for name in spare if name != value],
        prefix=prefix,
    )
    if position and not columns.position:
        raise columns.question(path, f"no column is called {position!r}", "position")
    if value and len(twins := marked or found(value)) > 1:
        raise columns.question(path, f"both {twins[0]!r} and {twins[1]!r} could be the predictions")
    return columns


def _move_columns(keys: dict[str, str]) -> dict[str, str]:
    """`sciread label` puts "move_" or "move2_" before names that the table already had, so the last set is its own."""
    names = {key: name for name, key in keys.items()}
    prefixes = ["", "move", *(f"move{number}" for number in range(2, 10))]

    def last(moves: Sequence[str]) -> dict[str, str]:
        sets = [{move: names.get(prefix + move.lower(), "") for move in moves} for prefix in prefixes]
        return next((own for own in reversed(sets) if all(own.values())), {})

    return moves | last(["NOTE"]) if (moves := last(MOVES)) else {}
