"""What a reader of exports tells or asks its user, in a form that suits both a terminal and a page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sciread.errors import InputError
from sciread.runtime.inputs import StrPath

_REMEDIES = {
    "column": "name the abstracts' {} with --column",
    "sheet": "name a sheet with --sheet",
    "encoding": "or name its encoding with --encoding, such as cp1250 or mac-roman",
}
_MOST_NAMES = 20


@dataclass(frozen=True, slots=True)
class Notice:
    """Something to know about the export `source`. `option` is the setting that changes it, with its `choices`."""

    text: str
    is_warning: bool = False
    option: str | None = None
    choices: tuple[str, ...] = ()
    source: str = ""

    def __str__(self) -> str:
        return f"{self.text}; to choose a {self.option}, use --{self.option}" if self.option else self.text


class ChoiceError(InputError):
    """A file that can be read once `option` ("column", "sheet" or "encoding") is set to one of `choices`."""

    def __init__(
        self, source: StrPath, cause: str, place: str | None = None, option: str = "column", choices: Iterable[str] = ()
    ) -> None:
        super().__init__(source, cause, place)
        self.option, self.choices = option, tuple(filter(None, choices))

    @property
    def problem(self) -> str:
        """The message without the command line's flag."""
        return super().__str__()

    def __str__(self) -> str:
        word = "key" if self.cause.startswith("no key") else "column"
        return f"{self.problem}; {_REMEDIES[self.option].format(word)}"


def listed(names: Sequence[str]) -> str:
    """The first of the names, quoted, for a message."""
    return ", ".join(f"{name!r:.40}" for name in names[:_MOST_NAMES]) + (", ..." if len(names) > _MOST_NAMES else "")
