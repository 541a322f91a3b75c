"""Finding the header row, by the names of the columns that the caller expects."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sciread.sheets.cells import NumberedCells, Value, cell_text

# Either names, or names that each have further spellings, the likeliest first.
Names = Sequence[str] | Mapping[str, Sequence[str]]
# The header is looked for among this many rows that are not blank.
SEARCHED_ROWS = 50
_LONGEST_NAME = 200


def column_key(name: str) -> str:
    """Return a column's name without letter case, spaces and punctuation, for comparing it with others."""
    folded = unicodedata.normalize("NFKC", name[:_LONGEST_NAME]).casefold()
    return "".join(filter(str.isalnum, folded)) or folded.strip()


def _spellings(names: Names) -> dict[str, list[str]]:
    others = names if isinstance(names, Mapping) else {}
    return {name: [column_key(spelling) for spelling in (name, *others.get(name, ()))] for name in names}


@dataclass(frozen=True, slots=True, order=True)
class Fit:
    """How well a row does as the header; greater is better."""

    complete: bool
    matched: int
    several_cells: bool  # a title can repeat a column's name, but stands alone
    earliness: int

    @property
    def index(self) -> int:
        return -self.earliness


class Expected:
    """The columns that a caller needs, and those it can use."""

    def __init__(self, required: Names, optional: Names = ()) -> None:
        self.required = list(required)
        self._spellings = _spellings(required) | _spellings(optional)

    def positions(self, cells: Sequence[Value]) -> dict[str, list[int]]:
        """Map each expected name that is among the cells to the positions of its likeliest spelling."""
        by_key: dict[str, list[int]] = {}
        for position, cell in enumerate(cells):
            by_key.setdefault(column_key(cell_text(cell)), []).append(position)
        found = {}
        for name, keys in self._spellings.items():
            if key := next((key for key in keys if key in by_key), None):
                found[name] = by_key[key]
        return found

    def best_fit(self, rows: Sequence[NumberedCells]) -> Fit | None:
        """Return the row that is most like the header, even if it lacks required columns."""
        fits, widest = [], 0
        for index, (_, cells) in enumerate(rows):
            found, filled = self.positions(cells), sum(bool(cell_text(cell).strip()) for cell in cells)
            # Data, too, can spell a name or two: "Abstract" as a record's type, "PubMed" as its source.
            if filled > widest or len(found) > 2:
                fits.append(Fit(all(name in found for name in self.required), len(found), filled > 1, -index))
            if found and filled > 2:  # fewer cells may be a title
                widest = max(widest, filled)
        return max(fits, default=None)

    def missing(self, cells: Sequence[Value]) -> list[str]:
        found = self.positions(cells)
        return [name for name in self.required if name not in found]
