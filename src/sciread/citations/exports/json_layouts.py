"""Finding the records in JSON: in a list, in a database's reply, or spread over columns as pandas writes them."""

import re
from collections.abc import Iterator
from typing import Any

from sciread.citations.exports.columns import abstract_columns, field_positions
from sciread.citations.exports.fields import IDENTIFIERS
from sciread.errors import InputError
from sciread.runtime.inputs import StrPath

# Where Crossref, Europe PMC, OpenAlex, Semantic Scholar and others keep the records of a reply.
_WRAPPERS = (
    *("message", "items", "resultList", "result", "results", "data", "recommendedPapers", "citingPaper", "citedPaper"),
    *("records", "papers", "articles", "abstracts", "references", "works"),
)
_SENTENCE_END = re.compile(r"[a-z%)]{3}[.?!] [A-Z]")
_EXPECTED = 'expected an object such as {"abstract": "..."}'


def json_objects(value: Any, path: StrPath, place: str, column: str | None, is_line: bool) -> Iterator[tuple[str, Any]]:
    """The records in one JSON value, each with its place. `is_line` says that it is a line of JSON Lines."""
    while isinstance(value, dict) and (inner := _contents(value, path, place, column, is_line)) is not None:
        value = inner
    is_list = isinstance(value, list)
    for number, item in enumerate(value if is_list else [value], 1):
        where = f"{place}, item {number}" if is_list else place
        if is_list and item is None:  # Semantic Scholar's answer to an id that it does not know
            yield where, {}
        elif not isinstance(item, dict):
            raise InputError(path, _EXPECTED, where)
        elif is_list and (inner := _wrapped(item, column)) is not None:  # a list of replies
            yield from json_objects(inner, path, where, column, is_line)
        else:
            yield where, item


def _wrapped(value: dict[str, Any], column: str | None) -> Any:
    """What a reply wraps, or None if this is a record."""
    if not (names := [name for name in _WRAPPERS if isinstance(value.get(name), list | dict)]):
        return None
    keys = tuple(key for key in value if key not in names)
    if column in value or abstract_columns(keys, column) or {"title", "doi"} & field_positions(keys).keys():
        return None
    inner = value[names[0]]
    return inner if isinstance(inner, dict) or all(isinstance(item, dict | None) for item in inner) else None


def _contents(value: dict[str, Any], path: StrPath, place: str, column: str | None, is_line: bool) -> Any:
    """The records that the object holds, or None if it is a record itself."""
    names, rows = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    if (inner := _wrapped(value, column)) is not None:
        return inner
    keys = tuple(value)
    if not (likely := abstract_columns(keys, column)):
        nested = bool(value) and all(isinstance(item, dict) for item in value.values())
        by_id = nested and any(abstract_columns(tuple(item), column) for item in value.values())
        return [{"id": key} | item for key, item in value.items()] if by_id else None
    key = keys[likely[0]]
    if isinstance(value[key], dict) and all(isinstance(cells, dict) for cells in value.values()):
        rows = dict.fromkeys(row for cells in value.values() for row in cells)
        return [{name: cells.get(row) for name, cells in value.items()} for row in rows]
    return _columns(value, key, path, place, is_line) if isinstance(value[key], list) else None


def _columns(value: dict[str, Any], key: str, path: StrPath, place: str, is_line: bool) -> list[dict[str, Any]] | None:
    """The list under `key` is a column of abstracts if titles or ids come in lists too, and else one's sentences."""
    columns, count = list(value.values()), len(value[key])
    found = field_positions(tuple(value))
    identifiers = [columns[found[name][0]] for name in IDENTIFIERS if name in found]
    if not any(isinstance(cells, list) and (len(cells) > 1 or count == 1) for cells in identifiers):
        several = sum(not isinstance(text, str) or bool(_SENTENCE_END.search(text)) for text in value[key])
        if count > 1 and several > count / 2 and not (identifiers or is_line):
            cause = f"{key!r} may be a column of abstracts or the parts of one; write a list of objects, one a record"
            raise InputError(path, cause, place)
        return None
    if any(isinstance(cells, list) and len(cells) != count for cells in identifiers):
        raise InputError(path, "the records are laid out as columns, but these differ in length", place)
    return [
        {
            name: cells[row] if isinstance(cells, list) and len(cells) == count else cells
            for name, cells in value.items()
        }
        for row in range(count)
    ]
