"""Moves: colour one abstract, or label whole exports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from sciread.citations.exports import READABLE, ChoiceError, without_markup
from sciread.demo import examples
from sciread.demo.catalog import Catalog, Model
from sciread.demo.jobs import Job, drop
from sciread.demo.tabs.tab import Sent, Tab
from sciread.demo.uploads import HeldFile
from sciread.demo.visitors import MAX_ABSTRACT, MAX_EXPORTS, MAX_RECORDS, checked_text
from sciread.errors import InputError, SciReadError
from sciread.records import LabelledSentence
from sciread.review.screening.labelling import Summary, label_files

_READING = {"sheet": "Worksheet", "column": "Abstract column", "encoding": "Encoding"}
_ENCODINGS = ("cp1252", "cp1250", "cp1251", "mac_roman", "utf-16", "gb18030", "big5", "shift_jis", "euc_kr")


def label_abstract(catalog: Catalog, text: str, model: str) -> list[LabelledSentence]:
    return catalog.labeler(model).label([without_markup(checked_text(text, "abstract", MAX_ABSTRACT))])[0]


def label_exports(
    catalog: Catalog, files: Sequence[Path], out: Path, model: str, options: Mapping[str, str]
) -> Summary:
    """`options` are those of `label_files`; an empty one is left at its default."""
    given: dict[str, Any] = {name: value for name, value in options.items() if value and value.strip()}
    summary = label_files(files, out, catalog.labeler(model), model_name=model, limit=MAX_RECORDS, **given)
    if not summary.records:
        raise InputError(files[0], f"no record was found in it; an export is {READABLE}")
    return summary


@dataclass
class _Exports:
    """The files that are labelled together, and the sheets and columns that reading them has turned up."""

    files: list[HeldFile]
    offered: dict[str, dict[str, None]] = field(default_factory=lambda: {name: {} for name in _READING})

    def label(self, catalog: Catalog, out: HeldFile, model: str, options: Mapping[str, str]) -> Summary:
        try:
            summary = label_exports(catalog, [file.path for file in self.files], out.path, model, options)
        except ChoiceError as error:
            self._offer(error.option, error.choices)
            raise SciReadError(f"{error.problem}; choose under “{_READING[error.option]}”") from error
        for notice in summary.notices:
            if notice.option:
                self._offer(notice.option, notice.choices)
        return summary

    def _offer(self, option: str, choices: Sequence[str]) -> None:
        self.offered[option] = self.offered[option] | dict.fromkeys(choices)


@dataclass(frozen=True)
class _Table:
    """A run over the exports, with all that it was made from."""

    exports: _Exports
    model: Model
    options: dict[str, str]
    out: HeldFile
    job: Job[Summary]


class MovesTab(Tab):
    NAME, TITLE, CONTROLS = "moves", "Moves", _READING
    FORMATS: ClassVar = {"xlsx": "Excel", "csv": "CSV", "ris": "RIS", "jsonl": "JSON Lines", "html": "Web page"}

    _abstract: Job[list[LabelledSentence]] | None = None
    _model = Model()
    _table: _Table | None = None

    def start(self, sent: Sent) -> None:
        self.do_abstract(sent)

    def resume(self, sent: Sent) -> None:
        self.do_abstract(sent)
        if self._table and (self._table.model, self._table.out.path.suffix) != (self._model, f".{sent['format']}"):
            self.do_options(sent)

    def do_abstract(self, sent: Sent) -> None:
        model = self.catalog.model("moves", sent["model"])
        drop(self._abstract)
        self._abstract, self._model = None, model
        if sent["abstract"].strip():
            work = partial(label_abstract, self.catalog, sent["abstract"], model.name)
            self._abstract = Job(self.site.lanes.quick, work)

    def do_model(self, sent: Sent) -> None:
        self.do_abstract(sent)
        self.do_options(sent)

    def do_exports(self, sent: Sent) -> None:
        self._label(_Exports(sent.files or [HeldFile.copy(self.site.scratch, examples.EXPORT)]), sent, ())

    def do_add(self, sent: Sent) -> None:
        files = list(self._table.exports.files) if self._table else []
        for file in sent.files:
            file.join(files)
        self._label(_Exports(files), sent, _READING)

    def do_remove(self, sent: Sent) -> None:
        files = self._table.exports.files if self._table else []
        self._label(_Exports([file for file in files if file.name != sent["file"]]), sent, ())

    def do_options(self, sent: Sent) -> None:
        if self._table:
            self._label(self._table.exports, sent, _READING)

    def get_table(self, sent: Sent) -> HeldFile:
        if not self._table or not self._table.job.result or sent["name"] != self._table.out.name:
            raise SciReadError("this table has been replaced by a newer one")
        return self._table.out

    def jobs(self) -> list[Job | None]:
        return [self._abstract, self._table.job if self._table else None]

    def panels(self) -> dict[str, str]:
        return {
            "moves-result": self.render("abstract", self._abstract, self._model),
            "export-options": self.render("options", self._table, _ENCODINGS),
            "export-result": self.render("table", self._table),
        }

    def _label(self, exports: _Exports, sent: Sent, kept: Sequence[str] | Mapping[str, str]) -> None:
        """`kept` names the reading options that still hold; those chosen for other files do not."""
        if len(exports.files) > MAX_EXPORTS:
            raise SciReadError(f"the limit here is {MAX_EXPORTS} exports at a time")
        model, earlier, self._table = self.catalog.model("moves", sent["model"]), self._table, None
        drop(earlier.job if earlier else None)
        if exports.files:
            options = {name: sent[name] if name in kept else "" for name in _READING} | {"duplicates": "flag"}
            first, *others = (Path(file.name).stem for file in exports.files)
            name = f"{first}-and-{len(others)}-more" if others else first
            ending = sent["format"] if sent["format"] in self.FORMATS else "xlsx"
            out = HeldFile(self.site.scratch, f"{name}-moves-{model.name}.{ending}")
            job = Job(self.site.lanes.files, partial(exports.label, self.catalog, out, model.name, options))
            self._table = _Table(exports, model, options, out, job)
