"""Two screeners' sheets as one, with both decisions beside each record to screen."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from sciread.citations.duplicates import find_duplicates
from sciread.errors import SciReadError
from sciread.review.screening.decisions import DECISIONS, Entries, decision_counts, decision_in
from sciread.review.screening.screened import FLAGS, SHEET, find_again, headings_of, our_columns, read_screened
from sciread.review.screening.sheet import column_for, prisma_sheets
from sciread.runtime.inputs import StrPath
from sciread.scoring.agreement import Agreement, agreement
from sciread.sheets import Column, Value, Worksheet, cell_text, write_table
from sciread.sheets.columns import with_own

_RESOLUTION = Column("resolution", 11, edit=True, choices=tuple(DECISIONS), note="Settle a conflict here.")


class TwoScreeners:
    """The first's rows, followed by those that only the second has. A decision on a copy counts for its record."""

    def __init__(self, first: Path, second: Path, names: Sequence[str]) -> None:
        (self._header, rows), (header, others) = read_screened(first), read_screened(second)
        for path, headings in ((first, self._header), (second, header)):
            if "decision" not in our_columns(headings, ()).values():
                raise SciReadError(f"{path} has no column 'decision'; give that name to the one with the decisions")
        self._rows, self._names = list(rows), names
        if not (found := find_again([row.record for row in others], [row.record for row in rows], second)):
            raise SciReadError("the two sheets have no record in common")
        for index, other in enumerate(others):
            if index in found:
                row = rows[found[index]]
                differing = {
                    n for n, value in other.cells.items() if cell_text(row.cells.get(n, value)) != cell_text(value)
                }
                more = {f"{name} ({names[1]})" if name in differing else name: v for name, v in other.cells.items()}
                self._rows[found[index]] = replace(row, cells=more | self._rows[found[index]].cells)
            else:  # its number and its flags are those of another search
                found[index] = len(self._rows)
                self._rows.append(replace(other, ours={n: value for n, value in other.ours.items() if n not in FLAGS}))
        copies, _ = find_duplicates(row.record for row in self._rows)
        self._total = len(self._rows) - len(copies)
        self._said: defaultdict[int, list[tuple[int, dict[str, str]]]] = defaultdict(list)
        for side, placed in enumerate([enumerate(rows), ((found[index], row) for index, row in enumerate(others))]):
            for index, row in placed:
                said = {"decision": decision_in(row.decided), "reason": cell_text(row.ours.get("reason"))}
                self._said[copies[index + 1].of - 1 if index + 1 in copies else index].append((side, said))

    def _of(self, index: int, name: str = "decision") -> list[str]:
        """Return each screener's decision on a record, or their reason."""
        texts = ([said[name] for by, said in self._said.get(index, []) if by == side] for side in (0, 1))
        return [" / ".join(dict.fromkeys(filter(None, each))) for each in texts]

    def agreement(self) -> Agreement:
        """Return the agreement on the records that both have decided."""
        return agreement([(one, other) for one, other in map(self._of, self._said) if one and other])

    def checks(self) -> Counter[int]:
        """Count the records by the number of screeners who have decided on them."""
        return Counter(sum(map(bool, self._of(index))) for index in self._said)

    def _entries(self, index: int) -> Entries:
        decisions, reasons = self._of(index), self._of(index, "reason")
        agreed = {said["decision"] for _, said in self._said.get(index, [])} - {""}
        entries: Entries = {"decision": None, "reason": None, "conflict": " or ".join(filter(None, decisions)) + "?"}
        if len(agreed) < 2:
            entries = {"decision": "".join(agreed), "reason": "; ".join(dict.fromkeys(filter(None, reasons)))}
        for name, decision, reason in zip(self._names, decisions, reasons, strict=True):
            entries |= {f"decision of {name}": decision, f"reason of {name}": reason}
        return entries

    def write(self, out: StrPath, extra: Sequence[Worksheet]) -> None:
        """Write a sheet that `label` and `reconcile` read like any other, and for which a resolution is a decision."""
        ours = our_columns(self._header, ())
        names = [ours.get(at, name) for at, name in enumerate(headings_of(self._header, len(self._header)))]
        columns = {name: replace(column_for(name), name=h) for name, h in zip(names, self._header, strict=True)}
        added = {name: column_for(name) for name in ("decision", "reason", "conflict")} | {"resolution": _RESOLUTION}
        added |= {key: column_for(key) for name in self._names for key in (f"decision of {name}", f"reason of {name}")}
        before = names[: names.index("decision")] if "decision" in names else names
        columns = {name: columns[name] for name in before} | added | columns
        columns.pop("included", None)
        own = list(dict.fromkeys(name for row in self._rows for name in row.cells if name not in columns))

        def lines() -> Iterator[list[Value]]:
            for index, row in enumerate(self._rows):
                yield [*map((row.cells | row.ours | dict.fromkeys(added) | self._entries(index)).get, [*columns, *own])]

        decided = decision_counts(map(self._entries, self._said), self._total)
        others = [*extra, *prisma_sheets([("Records to screen", self._total), *decided])]
        write_table(out, with_own(list(columns.values()), own), lines(), name=SHEET, extra=others)
