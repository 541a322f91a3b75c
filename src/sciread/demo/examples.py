"""The demo's one-click examples. Their texts are model-written, and describe no real study."""

import json
from pathlib import Path

from sciread.corpora.dataset import read_rows
from sciread.demo.catalog import Dataset
from sciread.demo.uploads import HeldFile
from sciread.records import MOVES
from sciread.runtime.project import SAMPLE
from sciread.text.sentences import split_sentences

PAPER = SAMPLE / "paper.md"
EXPORT = SAMPLE / "pubmed.xml"
ABSTRACTS = {
    "A clinical trial": (
        "Poor sleep is common on hospital wards and is thought to slow recovery after surgery. We aimed to determine "
        "whether amber night lighting improves sleep after hip replacement. In this randomised trial, 248 adults at "
        "three hospitals were assigned to rooms with amber or standard white night lights. The primary outcome was "
        "total sleep time, measured by wrist actigraphy over four nights. Patients in amber rooms slept 41 minutes "
        "longer per night (95% CI 22 to 60; p < 0.001). Delirium occurred in 6% vs. 11% of patients, and falls did "
        "not differ between the groups. These findings suggest that amber lighting is a cheap and safe way to protect "
        "sleep in hospital."
    ),
    "A field study": (
        "Wild bees are declining in many cities, yet little is known about the value of small green spaces. Here we "
        "examine whether planted tram tracks can support bee communities. We surveyed 36 track sections over two "
        "summers using pan traps and timed walks. We recorded 84 species, including 9 that are regionally threatened. "
        "Richness was 2.3 times higher on sections sown with native flowers than on mown grass. Our results indicate "
        "that transport corridors could link isolated urban habitats."
    ),
    "With headings": (
        "BACKGROUND: Many children with asthma use their inhalers incorrectly. AIM: To test whether a two-minute video "
        "improves technique. DESIGN: We enrolled 130 children from eight pharmacies. Technique was scored by blinded "
        "nurses after six weeks. FINDINGS: Correct use rose from 38% to 71% with the video, and to 44% with a leaflet. "
        "INTERPRETATION: A short video at the counter may be enough to correct most errors."
    ),
}
# Questions that a paper of any science can answer, for each perspective.
QUESTIONS = {
    "beginner": (
        "What is the aim of this study?",
        "What are the main findings?",
        "What do the authors conclude?",
        "What are the limitations?",
    ),
    "student": (
        "What is the aim of this study?",
        "What methods were used?",
        "What was measured?",
        "How large was the sample?",
    ),
    "expert": (
        "What are the main findings?",
        "How were the data analysed?",
        "What are the limitations?",
        "Who funded the study?",
    ),
}


def write_predictions(dataset: Dataset, scratch: Path) -> HeldFile:
    """A baseline's predictions on the last split: a fifth of the sentences a move, or the abstract's first sentence."""
    rows = read_rows(dataset.source, list(dataset.splits)[-1])
    if dataset.info.kind == "rcmr":
        file = HeldFile(scratch, "equal-fifths.jsonl")
        predictions = [{"pmid": row["pmid"], "prediction": _equal_shares(len(row["sentences"]))} for row in rows]
    else:
        file = HeldFile(scratch, "first-sentence.jsonl")
        predictions = [
            {"question_id": row["question_id"], "prediction": "".join(split_sentences(row["abstract"])[:1])}
            for row in rows
        ]
    file.path.write_text("".join(f"{json.dumps(prediction)}\n" for prediction in predictions), encoding="utf-8")
    return file


def _equal_shares(sentences: int) -> list[str]:
    return [MOVES[int((place + 0.5) * len(MOVES) / sentences)] for place in range(sentences)]
