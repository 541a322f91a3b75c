"""Files of predictions, as JSON, JSON Lines, a spreadsheet, Parquet or the PubMed RCT text format."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sciread.corpora.rcmr.rct_text import read_rct_text
from sciread.errors import InputError
from sciread.evaluation.prediction_columns import IDS, KNOWN, Columns, choose_columns
from sciread.runtime.inputs import MB, StrPath, read_lines, suffix_of
from sciread.runtime.json_records import read_json_values
from sciread.sheets import TABLE_SUFFIXES, MissingColumnsError, Row, cell_text, column_key, read_sheets
from sciread.sheets.cells import FailedFormula

SUFFIXES = (".jsonl", ".json", *TABLE_SUFFIXES, ".parquet", ".txt")
MAX_FILE = 200 * MB
Records = list[tuple[str | None, dict[str, Any]]]


@dataclass(frozen=True, slots=True)
class Prediction:
    """An answer, a sentence's label, or an abstract's labels, with all the `fields` of its record.

    A row of `sciread label`'s table has no `value`, but in `move_texts` the sentences of each move.
    """

    place: str | None
    id: str
    value: Any
    position: Any = None
    evidence: Any = None
    text: Any = None
    move_texts: Mapping[str, str] | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class PredictionFile:
    path: StrPath
    columns: Columns
    predictions: list[Prediction]

    def by_id(self) -> dict[str, list[Prediction]]:
        found: dict[str, list[Prediction]] = {}
        for prediction in self.predictions:
            found.setdefault(prediction.id, []).append(prediction)
        return found


def read_predictions(
    path: StrPath, column: str | None = None, position: str | None = None, prefix: str = ""
) -> PredictionFile:
    """Read a file in which `column` has the predictions and `position` the sentences' order, if they are named.

    Messages put `prefix` before the names of those two settings.
    """
    suffix = suffix_of(path)
    if suffix == ".txt":
        parts = _text(path, column)
    elif suffix in (*TABLE_SUFFIXES, ".xlsm", ".ods"):
        parts = _sheets(path, column)
    else:
        parts = [_parquet(path) if suffix == ".parquet" else _json(path)]
    # Each worksheet has its own columns, and one without predictions is left out.
    chosen = [(choose_columns(_names(part), path, column, position, prefix), part) for part in parts if part]
    if not chosen:
        raise InputError(path, "the file holds no prediction")
    filled = [(columns, part) for columns, part in chosen if columns.value or columns.moves]
    if not filled:
        cause = f"no column is called {column!r}" if column else "expected an id and a `prediction`"
        raise chosen[0][0].question(path, cause)
    predictions = [_prediction(path, columns, *record) for columns, part in filled for record in part]
    return PredictionFile(path, filled[0][0], predictions)


def _names(records: Records) -> list[str]:
    return list(dict.fromkeys(name for _, fields in records for name in fields))


def _prediction(path: StrPath, columns: Columns, place: str | None, fields: dict[str, Any]) -> Prediction:
    """One column counts for the whole file, so that a record without its prediction is not scored on its gold."""
    given = next((fields[name] for name in columns.ids if fields.get(name) not in (None, "")), None)
    if given is None or (columns.value and columns.value not in fields):
        raise InputError(path, f"expected an id (`question_id` or `pmid`) and a `{columns.value or 'move'}`", place)
    values = [fields.get(name or "") for name in (columns.value, columns.position, columns.evidence, columns.text)]
    if failed := [own for own in (given, *values[:2]) if isinstance(own, FailedFormula)]:
        raise InputError(path, f"the formula {failed[0]:.60} has no result; open and save the workbook", place)
    value, position, evidence, text = (None if own != own or own == "" else own for own in values)  # NaN is no value
    if suffix_of(path) in (*TABLE_SUFFIXES, ".xlsm", ".txt"):  # a cell cannot tell one paragraph from several
        evidence = None
    moves = {move: cell_text(fields.get(name)) for move, name in columns.moves.items()} or None
    given = int(given) if isinstance(given, float) and given.is_integer() else given
    return Prediction(place, str(given).strip(), value, position, evidence, text, moves, fields)


def _text(path: StrPath, column: str | None) -> list[Records]:
    """Read the PubMed RCT text format, or the tab-separated table that Excel gives the same ending."""
    if not next((line for _, line in read_lines(path) if line.strip()), "").startswith("###"):
        with suppress(MissingColumnsError):
            return _sheets(path, column)
    return [[(None, {"id": abstract.id, "prediction": abstract.labels}) for abstract in read_rct_text(path)]]


def _sheets(path: StrPath, column: str | None) -> list[Records]:
    others = [name for name in (*KNOWN, column) if name and name != "id"]
    return [[(row.place, _row_fields(row)) for row in rows] for _, rows in read_sheets(path, {"id": IDS}, others)]


def _row_fields(row: Row) -> dict[str, Any]:
    ids = {at: name for name, at in row.sheet.columns.items() if name in IDS}
    fields: dict[str, Any] = {}
    for at, (name, value) in enumerate(zip(row.sheet.header, row.values, strict=False)):
        while name in fields:  # a repeated name stays a rival of the first
            name += " "
        text = row.identifier(ids[at]) if at in ids else cell_text(value).strip()
        if isinstance(value, FailedFormula):  # it matters only in a column that is scored
            text = value
        fields[name] = value if isinstance(value, bool) else text
    return fields


def _parquet(path: StrPath) -> Records:
    try:
        table = pq.ParquetFile(path)
        if sum(table.metadata.row_group(i).total_byte_size for i in range(table.num_row_groups)) > MAX_FILE:
            raise InputError(path, f"the file is larger than the limit of {MAX_FILE // MB} MB")
        return [(f"row {number}", record) for number, record in enumerate(table.read().to_pylist(), 1)]
    except pa.ArrowException as error:
        raise InputError(path, f"not a readable Parquet file: {error}") from error


def _json(path: StrPath) -> Records:
    """Records may spell a field in several ways, and its first spelling then stands for all."""
    spellings: dict[str, str] = {}
    records: Records = []
    for place, record in _json_records(read_json_values(path, MAX_FILE)):
        if not isinstance(record, dict):
            raise InputError(path, "expected an id (`question_id` or `pmid`) and a `prediction`", place)
        records.append((place, {spellings.setdefault(column_key(name), name): own for name, own in record.items()}))
    return records


def _json_records(values: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    field_names = set(map(column_key, KNOWN))
    for place, value in values:
        if isinstance(value, list):
            yield from ((f"item {number}", record) for number, record in enumerate(value, 1))
        elif isinstance(value, dict) and field_names.isdisjoint(map(column_key, value)):
            for key, own in value.items():  # one object, from ids to predictions
                yield key, {**own, "id": key} if isinstance(own, dict) else {"id": key, "prediction": own}
        else:
            yield place, value
