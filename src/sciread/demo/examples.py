"""The demo's one-click examples."""

import json
from pathlib import Path

import yaml

from sciread.corpora.browsing import Dataset
from sciread.corpora.dataset import read_rows
from sciread.records import MOVES
from sciread.runtime.project import SAMPLE
from sciread.text.sentences import split_sentences

PAPER = SAMPLE / "paper.md"
EXPORT = SAMPLE / "pubmed.xml"
_TEXTS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
ABSTRACTS: dict[str, str] = _TEXTS["abstracts"]
QUESTIONS: dict[str, list[str]] = _TEXTS["questions"]  # for each perspective


def write_baseline(dataset: Dataset, split: str, config: str | None, folder: Path) -> Path:
    """A baseline's predictions: a fifth of the sentences for each move, or the abstract's first sentence."""
    rows = read_rows(dataset.source, split, config)
    if dataset.info.kind == "rcmr":
        file = folder / "equal-fifths.jsonl"
        predictions = [{"pmid": row["pmid"], "prediction": _equal_shares(len(row["sentences"]))} for row in rows]
    else:
        file = folder / "first-sentence.jsonl"
        predictions = [
            {"question_id": row["question_id"], "prediction": "".join(split_sentences(row["abstract"])[:1])}
            for row in rows
        ]
    file.write_text("".join(f"{json.dumps(prediction)}\n" for prediction in predictions), encoding="utf-8")
    return file


def _equal_shares(sentences: int) -> list[str]:
    return [MOVES[int((place + 0.5) * len(MOVES) / sentences)] for place in range(sentences)]
