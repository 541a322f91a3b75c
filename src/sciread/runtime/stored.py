"""The one check of the format versions of what sciread stored, and the JSON files that carry them."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from sciread.errors import InputError
from sciread.runtime.inputs import StrPath

T = TypeVar("T")


def check_format(found: object, version: int, source: StrPath, place: str | None = None) -> int:
    """Return the stored version `found`, a number or a cell's text, unless it is newer than `version`.

    Every older version is accepted, and the caller migrates it.
    """
    text = re.sub(r"[.,]0+$", "", str(found).strip())
    if not text.isdecimal() or len(text) > 9 or int(text) < 1:
        raise InputError(source, f"the format version {text!r:.20} is not one that sciread writes", place)
    if int(text) > version:
        raise InputError(source, f"format version {text} needs a newer sciread; this one reads {version}", place)
    return int(text)


def read_stored(path: Path, kind: Callable[..., T], version: int, upgrade: Callable[[Any], Any] = dict) -> T:
    """Return `kind(**upgrade(fields))` for a JSON file whose `format_version` is at most `version`."""
    try:
        fields = json.loads(path.read_text(encoding="utf-8"))
        check_format(fields["format_version"], version, path)
        return kind(**upgrade(fields))
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise InputError(path, f"the file is damaged, or sciread did not write it ({error})") from error
