"""What a reader of exports tells its user, in a form that suits both a terminal and a page."""

from collections.abc import Sequence
from dataclasses import dataclass

_MOST_NAMES = 20


@dataclass(frozen=True, slots=True)
class Notice:
    """Something to know about the export `source`. `option` is the setting that changes it, with its `choices`."""

    text: str
    is_warning: bool = False
    option: str | None = None
    choices: tuple[str, ...] = ()
    source: str = ""


def listed(names: Sequence[str]) -> str:
    """The first of the names, quoted, for a message."""
    return ", ".join(f"{name!r:.40}" for name in names[:_MOST_NAMES]) + (", ..." if len(names) > _MOST_NAMES else "")
