"""JSON and JSON Lines, with errors that name the line."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from sciread.errors import InputError
from sciread.runtime.inputs import MB, StrPath, read_lines, read_text

MAX_DOCUMENT = 500 * MB


def read_json_lines(path: StrPath, encoding: str | None = None) -> Iterator[tuple[int, Any]]:
    """Yield the number and the value of each line that is not blank."""
    for number, line in read_lines(path, encoding=encoding):
        if line.strip():
            yield number, _decode(line, 0, path, number, whole=True)[0]


def read_json_values(
    path: StrPath, limit: int = MAX_DOCUMENT, encoding: str | None = None
) -> Iterator[tuple[str, Any]]:
    """Yield the place and the value of each JSON document in the file, whether it holds one or one a line."""
    text = read_text(path, limit, encoding)
    line, counted, end = 1, 0, 0
    while found := _VISIBLE.search(text, end):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        value, end = _decode(text, found.start(), path, 1)
        yield f"line {line}", value


def as_list(value: Any) -> list[Any]:
    """Return a list as it is, and anything else as a list of one."""
    return value if isinstance(value, list) else [value]


def items_in(record: dict[str, Any], name: str, kind: type) -> list[Any]:
    """Return a field as a list of texts or objects, without nulls. Any other item raises ValueError."""
    items = [item for item in as_list(record.get(name)) if item is not None]
    if not all(isinstance(item, kind) for item in items):
        raise ValueError(f"`{name}` must be a list of {'objects' if kind is dict else 'texts'}")
    return items


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values = dict(pairs)
    if len(values) < len(pairs):  # JSON would silently keep the last
        raise ValueError(f"the key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r} is given twice")
    return values


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys)
_VISIBLE = re.compile(r"\S")
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def _decode(text: str, start: int, path: StrPath, first_line: int, whole: bool = False) -> tuple[Any, int]:
    try:
        value, end = (_DECODER.decode(text), len(text)) if whole else _DECODER.raw_decode(text, start)
        if _SURROGATE.search(text, start, end):
            json.dumps(value, ensure_ascii=False).encode()
        return value, end
    except json.JSONDecodeError as error:
        cause = f"not valid JSON, or cut short ({error.msg.removesuffix(' at')} at column {error.colno})"
        raise InputError(path, cause, f"line {first_line + error.lineno - 1}") from None
    except UnicodeError:
        cause = r"a \u escape stands for half a character"
    except RecursionError:
        cause = "the JSON is nested too deeply"
    except ValueError as error:
        cause = str(error)
    line = first_line + text.count("\n", 0, start)
    raise InputError(path, cause, f"line {line}")
