"""Filled collection sheets back into questions, with every fault reported at once."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from sciread.authoring.library import Library
from sciread.authoring.rows import RowReader, truth
from sciread.authoring.sheet import FORMAT_VERSION
from sciread.errors import InputError, SciReadError
from sciread.records import Question
from sciread.runtime.inputs import StrPath, find_files
from sciread.runtime.stored import check_format
from sciread.sheets import TABLE_SUFFIXES, Row, read_sheets

_REQUIRED = {
    "paper": ["paper id"],
    **{name: [] for name in ("question", "answer", "category", "answer_type", "evidence", "accept", "perspective")},
}
_OPTIONAL = ("made_by", "brief_ok", "title", "format_version")


@dataclass
class Collection:
    """`left_out` counts the rows that were "rejected", "not reviewed" or "not filled in"."""

    questions: list[Question] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)


def import_sheets(
    sheets: Iterable[StrPath], library: Library, unreviewed: bool = False, encoding: str | None = None
) -> Collection:
    """Import the rows that people accepted or added and, with `unreviewed`, the proposals that nobody has judged."""
    run = _Import(RowReader(library), unreviewed)
    for path in find_files(sheets, TABLE_SUFFIXES):
        run.add_file(path, encoding)
    questions = [run.merged(key) for key in sorted(run.versions)]
    if run.faults:
        heading = [f"nothing was written; put these right ({len(run.faults)}):"] if run.faults[1:] else []
        raise SciReadError("\n  ".join([*heading, *map(str, run.faults)]))
    if not questions and run.left_out["not reviewed"]:
        raise SciReadError("no row is accepted; set accept to yes, or take the rows as model-made with --unreviewed")
    if not questions:
        raise SciReadError("no row is filled in and accepted, so there is nothing to import")
    return Collection(questions, +run.left_out)


@dataclass
class _Import:
    reader: RowReader
    unreviewed: bool
    versions: dict[str, list[tuple[Question, Row]]] = field(default_factory=dict)
    faults: list[InputError] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)

    def add_file(self, path: Path, encoding: str | None) -> None:
        try:
            for _, body in read_sheets(path, _REQUIRED, _OPTIONAL, encoding=encoding):
                rows = list(body)
                for row in rows:
                    check_format(row["format_version"] or 1, FORMAT_VERSION, path, row.place)
                paper = _only_value(row["paper"] for row in rows)
                perspective = _only_value(row["perspective"].lower() for row in rows)
                for row in rows:
                    try:
                        self._add_row(row, row["paper"] or paper, row["perspective"].lower() or perspective)
                    except InputError as error:
                        self.faults.append(error)
        except InputError as error:
            self.faults.append(error)

    def _add_row(self, row: Row, paper: str, perspective: str) -> None:
        faults = []
        try:
            accepted = truth(row, "accept")
        except InputError:
            raise
        except ValueError as error:
            accepted, faults = True, [str(error)]
        # Without the column that marks proposals, only `accept` can vouch for a row.
        by_person = accepted or ("made_by" in row.sheet.columns and row["made_by"].lower() in ("", "person"))
        if accepted is False:
            self.left_out["rejected"] += 1
        elif not accepted and not (row["answer"] or row["answer_type"] or row["evidence"]):
            self.left_out["not filled in"] += bool(row["question"])
        elif not (by_person or self.unreviewed):
            self.left_out["not reviewed"] += 1
        elif isinstance(result := self.reader.read(row, paper, perspective), list):
            faults += result
        else:
            result.provenance = "person" if by_person else "model"
            self.versions.setdefault(result.id, []).append((result, row))
        if faults:
            self.faults.append(row.error("; also, ".join(faults)))

    def merged(self, key: str) -> Question:
        """Join the rows of one question into one with several references. A person's rows replace a model's."""
        versions = self.versions[key]
        versions = [version for version in versions if version[0].provenance == "person"] or versions
        versions.sort(key=lambda version: repr((version[0].references, version[0].text)))
        first, first_row = versions[0]
        for other, row in versions[1:]:
            if other.category != first.category:
                where = f"{first_row.sheet.source}, {first_row.place}"
                self.faults.append(row.error(f"the same question has the category {first.category} in {where}"))
            elif other.references[0] not in first.references:
                first.references.append(other.references[0])
        return first


def _only_value(cells: Iterable[str]) -> str:
    """Return the one value that all filled cells have, which a row that a person added may then leave out."""
    values = set(cells) - {""}
    return values.pop() if len(values) == 1 else ""
