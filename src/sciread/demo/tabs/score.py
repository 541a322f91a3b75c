"""Score: the papers' tables for a visitor's predictions."""

from functools import partial

from sciread.demo.catalog import Dataset
from sciread.demo.examples import write_predictions
from sciread.demo.jobs import Job, drop
from sciread.demo.tabs.tab import Sent, Site, Tab
from sciread.demo.uploads import HeldFile
from sciread.errors import SciReadError
from sciread.evaluation.prediction_columns import ColumnChoiceError
from sciread.evaluation.score import score_predictions
from sciread.evaluation.scores import Scores

_OPTIONS = {
    "split": "Split",
    "config": "Subset",
    "column": "Column of predictions",
    "position": "Column of positions",
    "tokenizer": "Rouge's tokenizer",
}


class ScoreTab(Tab):
    """`_files` has the "predictions", and those to compare them "against"."""

    NAME, TITLE, CONTROLS = "score", "Score", _OPTIONS

    _dataset: Dataset | None = None
    _job: Job[Scores] | None = None
    _example: HeldFile | None = None

    def __init__(self, site: Site, expired: bool = False) -> None:
        super().__init__(site, expired)
        self._files: dict[str, HeldFile] = {}
        self._options: dict[str, str] = {}
        self._columns: list[str] = []  # those that could hold the predictions, if that is in doubt

    def start(self, sent: Sent) -> None:
        self.do_score(sent)

    def resume(self, sent: Sent) -> None:
        if self._dataset != self.catalog.dataset(sent["dataset"]):
            self.do_dataset(sent)

    def do_predictions(self, sent: Sent) -> None:
        self._files["predictions"] = sent.file()
        sent["column"] = sent["position"] = ""  # they named columns of the file before
        self._columns = []
        self.do_score(sent)

    def do_against(self, sent: Sent) -> None:
        self._files["against"] = sent.file()
        self.do_score(sent)

    def do_remove(self, sent: Sent) -> None:
        self._files.pop(sent["file"], None)
        self.do_score(sent)

    def do_example(self, sent: Sent) -> None:
        self._example = write_predictions(self.catalog.dataset(sent["dataset"]), self.site.scratch)
        self._files = {"predictions": self._example}
        self._columns = []
        self.do_score(Sent({"dataset": sent["dataset"]}))

    def do_dataset(self, sent: Sent) -> None:
        """The baseline's file is made again, since it fits one dataset only."""
        is_example = list(self._files.values()) == [self._example]
        (self.do_example if is_example else self.do_score)(sent)

    def do_score(self, sent: Sent) -> None:
        drop(self._job)
        self._job = None
        self._dataset = dataset = self.catalog.dataset(sent["dataset"])
        self._options = {name: sent[name].strip() for name in _OPTIONS}
        for name, offered in (("split", dataset.splits), ("config", dataset.info.configs)):
            if self._options[name] not in offered:
                self._options[name] = ""
        if "predictions" in self._files:
            work = partial(_score, dataset, dict(self._files), self._options, self._columns)
            self._job = Job(self.site.lanes.files, work)

    def get_file(self, sent: Sent) -> HeldFile:
        if sent["file"] not in self._files:
            raise SciReadError("this file has been removed")
        return self._files[sent["file"]]

    def jobs(self) -> list[Job | None]:
        return [self._job]

    def panels(self) -> dict[str, str]:
        return {
            "score-files": self.render("files", self._files),
            "score-options": self.render("options", self._dataset, self._options, self._columns),
            "score-result": self.render("result", self._dataset, self._files, self._job),
        }


def _score(dataset: Dataset, files: dict[str, HeldFile], options: dict[str, str], columns: list[str]) -> Scores:
    given: dict = {name: value for name, value in options.items() if value}
    against = files["against"].path if "against" in files else None
    try:
        return score_predictions(files["predictions"].path, dataset.source, against=against, **given)
    except ColumnChoiceError as error:
        columns[:] = error.columns
        raise
