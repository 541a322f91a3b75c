"""Records in JSON or JSON Lines, from a database or of the user's own."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

from sciread.citations.exports.columns import abstract_columns, column_notices, field_positions, row_fields
from sciread.citations.exports.fields import Fields, details_in, identifiers_in
from sciread.citations.exports.inline_markup import without_markup
from sciread.citations.exports.json_databases import INVERTED_INDEX, MARKERS, Paper, database_fields, inverted_abstract
from sciread.citations.exports.json_layouts import json_objects
from sciread.citations.exports.notices import Notice, listed
from sciread.citations.exports.record import CITATION_COLUMNS, Content, Record, citation_record, real_abstract
from sciread.errors import InputError
from sciread.runtime.inputs import MB, ChoiceError
from sciread.runtime.json_records import as_list, read_json_lines, read_json_values
from sciread.sheets import Value, cell_text

# Writers leave a missing abstract's key out, so the first record may not show it.
_SEARCHED_RECORDS = 200
# Unlike JSON Lines, a JSON list is read whole.
MAX_LIST = 100 * MB


@dataclass(slots=True)
class OwnJson:
    """The records in `path`, which results call `source`. `column` is the abstracts' key, if the user chose one."""

    path: Path
    source: str
    column: str | None
    encoding: str | None
    is_lines: bool
    keys: tuple[str, ...] = ()  # of the first records
    database: bool = False

    def __post_init__(self) -> None:
        first = islice(self._objects(), _SEARCHED_RECORDS)
        self.keys = tuple(dict.fromkeys(key for _, record in first for key in record))
        if not self.keys:
            raise InputError(self.path, "there is no record in it")
        self.database = not MARKERS.isdisjoint(self.keys)

    def headers(self) -> Iterator[tuple[str, ...]]:
        """The columns of every record, since any of them may bring a new one."""
        for _, record in self._objects():
            yield _with_citation(tuple(record)) if self.database else tuple(record)

    def records(self, notices: list[Notice]) -> Iterator[Record]:
        key = self._abstract_key(notices)
        for place, item in self._objects():
            columns = tuple(item)
            at = _position(columns, key)
            abstract = "" if at is None else self._abstract(item[columns[at]], columns[at], place)
            if self.database:
                fields: Fields = {**_usual_fields(item, at), **database_fields(item)}
                abstract = abstract or inverted_abstract(item, self.path, place)
                record = citation_record(self.source, CITATION_COLUMNS, abstract, fields)
                record.columns = _with_citation(columns)
                record.values += tuple(_cell(item[name]) for name in record.columns[len(CITATION_COLUMNS) :])
                yield record
            else:
                fields, values = _usual_fields(item, at), tuple(map(_cell, item.values()))
                yield Record(self.source, abstract, identifiers_in(fields), columns, values, at, details_in(fields))

    def _objects(self) -> Iterator[tuple[str, Paper]]:
        by_line = ((f"line {number}", value) for number, value in read_json_lines(self.path, self.encoding))
        for place, value in by_line if self.is_lines else read_json_values(self.path, MAX_LIST, self.encoding):
            yield from json_objects(value, self.path, place, self.column, self.is_lines)

    def _abstract_key(self, notices: list[Notice]) -> str:
        if not (likely := abstract_columns(self.keys, self.column)):
            if self.database and not self.column:
                return "abstractText" if "authorString" in self.keys else "abstract"  # the first records may have none
            cause = f"no key is called {self.column or 'abstract'!r}; there are {listed(self.keys)}"
            raise ChoiceError(self.path, cause, None, "column", self.keys)
        notices += [] if self.column else column_notices(self.source, self.keys, likely, "key")
        return self.keys[likely[0]]

    def _abstract(self, value: Any, key: str, place: str) -> Content:
        if value is None or value != value:  # pandas writes a missing text as NaN
            return ""
        if not all(isinstance(text, str) for text in as_list(value)):
            raise InputError(self.path, f"{key!r} must be a text, a list of sentences or null", place)
        return list(map(without_markup, value)) if isinstance(value, list) else real_abstract(value)


@lru_cache(maxsize=256)
def _position(keys: tuple[str, ...], key: str) -> int | None:
    return next(iter(abstract_columns(keys, key)), None)


@lru_cache(maxsize=256)
def _with_citation(keys: tuple[str, ...]) -> tuple[str, ...]:
    """A citation's columns, and then the database's other keys."""
    return (*CITATION_COLUMNS, *(key for key in keys if key.lower() not in (*CITATION_COLUMNS, INVERTED_INDEX)))


def _usual_fields(item: Paper, abstract_at: int | None) -> Fields:
    return row_fields(field_positions(tuple(item), abstract_at), partial(_plain, list(item.values())))


def _plain(values: list[Any], position: int) -> str | list[str]:
    """The value as a text or a list of texts. Of an object, such as an author, only a "name" is understood."""
    value = values[position]
    named = (item.get("name") if isinstance(item, dict) else item for item in as_list(value))
    texts = [cell_text(item) for item in named if isinstance(item, str | int | float)]
    return texts if isinstance(value, list) else "".join(texts)


def _cell(value: Any) -> Value:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
