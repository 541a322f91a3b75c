"""All the examples, from a folder of public data. No paper of any dev or test file is used."""

import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from fast_reader.examples import comparisons as compared
from fast_reader.examples import labelled, topics
from fast_reader.examples.example import Example, Study
from fast_reader.examples.tables import table_examples
from sciread.citations.pubmed import read_citations
from sciread.corpora.scimrc.questions import load_questions
from sciread.papers.files import read_paper
from sciread.readers.fast.polar import is_polar
from sciread.readers.ranking.bm25 import terms
from sciread.readers.ranking.pieces import Document, passages_of
from sciread.records import UNANSWERABLE, Citation, Paper, Question
from sciread.runtime.inputs import find_files, read_lines
from sciread.runtime.progress import track

# Questions that people labelled are few, so each is taught this many times.
_REPEATS = 3
_RARE_HEADINGS = re.compile(
    r"design|participants|subjects|setting|outcome|intervention|limitation|funding|hypothesis", re.I
)
_REQUESTS = (
    "Can the authors explain {}?",
    "Could you tell me {}?",
    "Can you say {}?",
    "Please state {}.",
    "I would like to know {}.",
)
_FRAMES = ("In this study, {}?", "According to the paper, {}?", "{}", "{}?")
# The sets ask these in one wording only.
_OTHER_WORDINGS = {
    "What was the allocation ratio?": [
        "In what ratio were participants randomised?",
        "How were participants split between the arms?",
        "Randomisation ratio",
    ],
    "What sample size was planned?": [
        "How many participants did the power calculation require?",
        "What was the target sample size?",
        "How many people did they intend to recruit?",
    ],
    "How was the random sequence generated?": [
        "What method produced the randomisation list?",
        "How were the random allocations made?",
        "Method of random sequence generation",
    ],
    "By which factors was randomisation stratified?": [
        "What were the stratification variables?",
        "Which strata were used in the randomization?",
        "Stratification factors",
    ],
    "Who was blinded?": [
        "Who was masked to the treatment?",
        "Which people did not know the allocation?",
        "Who was kept unaware of group assignment?",
    ],
    "How were missing data handled?": [
        "What was done about missing values?",
        "How did the analysis deal with incomplete outcome data?",
        "Handling of missing data",
    ],
    "What is the trial's registration number?": [
        "Under what identifier is the trial registered?",
        "What is the registry ID?",
        "Registration number",
    ],
}


def collect(data: Path, seed: int = 0) -> list[Study]:
    """Return the papers that have examples. `data` has qasper/, reading/ and pubmed/xml/."""
    random = Random(seed)
    kept_out = {
        row["paper"] for file in (data / "reading").glob("*.jsonl") if "train" not in file.name for row in _rows(file)
    }
    studies = [
        *_from_qasper(data / "qasper", random),
        *_from_sets(data / "reading", {_name(Path(paper)) for paper in kept_out}, random),
        *_from_pubmed(data / "pubmed" / "xml", {_name(Path(paper)) for paper in kept_out}, random),
    ]
    _add_borrowed(studies, random)
    for study in studies:
        study.examples = [_reworded(example, random) for example in study.examples]
    return [Study(study.id, study.document, study.examples) for study in studies if study.examples]


def is_held_out(study: Study) -> bool:
    """Whether the paper trains no network, and serves to fit the linear models and the confidence.

    That is an eighth of the papers, and all with people's questions on numbers, which are too few to share out.
    """
    return zlib.crc32(study.id.encode()) % 8 == 0 or any(example.source == "numbers" for example in study.examples)


def _from_qasper(folder: Path, random: Random) -> Iterator[Study]:
    by_paper: dict[str, list[Question]] = defaultdict(list)
    for question in load_questions(folder, "train").questions:
        by_paper[question.paper.id].append(question)
    for name, questions in track(by_paper.items(), "QASPER", len(by_paper)):
        study = Study(name, Document(passages_of(questions[0].paper)))
        study.examples += [
            example for question in questions for example in labelled.qasper_examples(study, question)
        ] * (_REPEATS + 1)
        yield _with_topics(study, random, 0.12)


def _from_sets(folder: Path, kept_out: set[str], random: Random) -> Iterator[Study]:
    by_paper: dict[str, list[tuple[str, Any]]] = defaultdict(list)
    for file in sorted(folder.glob("*-train.jsonl")):
        for row in _rows(file):
            by_paper[row["paper"]].append((file.name.removesuffix("-train.jsonl"), row))
    for path, rows in track(by_paper.items(), "Other sciences", len(by_paper)):
        if (name := _name(Path(path))) in kept_out:
            continue
        study = Study(name, Document(passages_of(read_paper(folder / path))))
        study.parts = topics.run_in_parts(study)
        given = [example for source, row in rows if (example := labelled.set_example(study, source, row, random))]
        comparisons = list(filter(None, map(compared.comparison_in, given)))
        for example in given:
            others = _OTHER_WORDINGS.get(example.question, [example.question] * (0 if example.choices else _REPEATS))
            study.examples += [example, *(replace(example, question=wording) for wording in others)]
        for comparison in comparisons * (_REPEATS + 1):
            study.examples.append(compared.comparison_example(study, comparison, "effects reworded", random))
        study.examples += compared.arm_examples(study, comparisons, random)
        study.examples += table_examples(study, comparisons * 2, random, most=18)
        yield _with_statements(_with_topics(study, random, 0.45), random)


def _from_pubmed(folder: Path, kept_out: set[str], random: Random) -> Iterator[Study]:
    citations = {
        citation.pmid: citation for file in find_files([folder], [".xml"]) for citation in read_citations(file)
    }
    for citation in track(citations.values(), "PubMed", len(citations)):
        name, text = f"pmid-{citation.pmid}", " ".join(section.text for section in citation.sections)
        is_telling = name in topics.model_labels() or any(
            _RARE_HEADINGS.search(part.label or "") for part in citation.sections
        )
        if (
            name not in kept_out
            and len(text) > 400
            and (is_telling or re.search(r" than | compared |signific|, respectively", text))
        ):
            study = _with_statements(_without_headings(name, citation), random)
            yield _with_topics(study, random, 0.25 if is_telling else 0.012)


def _without_headings(name: str, citation: Citation) -> Study:
    study = Study(name, Document(passages_of(Paper(citation.title, " ".join(part.text for part in citation.sections)))))
    start, number = 0, len(study.document.passages) - 1
    for part in citation.sections:
        study.parts.append((part.label or "", (number, start, start + len(part.text))))
        start += len(part.text) + 1
    return study


def _with_topics(study: Study, random: Random, share: float) -> Study:
    study.examples += [*topics.labelled_examples(study, random, _REPEATS), *topics.found_examples(study, random, share)]
    return study


def _with_statements(study: Study, random: Random) -> Study:
    for comparison in list(compared.stated_comparisons(study))[:4] * 2:
        study.examples.append(compared.comparison_example(study, comparison, "sentences", random))
    study.examples += list(compared.stated_values(study, random))[:6]
    return study


def _add_borrowed(studies: list[Study], random: Random) -> None:
    """Add questions from other papers, which these do not answer, and choices whose wrong ones are others' answers."""
    specific = [
        one for study in studies for one in study.examples if one.source in ("qasper", "covid", "tables", "effects")
    ]
    short: dict[str, list[str]] = defaultdict(list)
    for example in (one for study in studies for one in study.examples if one.parts and len(one.answers[0]) < 60):
        short[example.question].append(example.answers[0])
    for study in studies:
        known = {term for passage in study.document.passages for term in terms(passage.text)}
        for example in list(study.examples):
            wrong = (
                [text for text in set(short.get(example.question, ())[:300]) if not set(terms(text)) <= known]
                if random.random() < 0.06
                else []
            )
            if len(wrong) > 5 and (example.absent or (example.parts and len(example.answers[0]) < 60)):
                right = None if example.absent else example.answers[0]
                study.examples.append(
                    topics.as_choice(example, right, random.sample(sorted(wrong), random.randint(1, 5)), random)
                )
        for example in random.sample(specific, min(len(specific), 4 if study.is_whole else 0)):
            asked = {term for term in terms(example.question) if term.isalpha()}
            if len(asked - known) >= max(3, 0.45 * len(asked)):
                study.examples.append(
                    Example("borrowed", example.question, [UNANSWERABLE], choices=example.choices, absent=True)
                )


def _reworded(example: Example, random: Random) -> Example:
    """Return the example, sometimes with its question put as people also put it."""
    question, chance = example.question, random.random()
    bare = question[:1].lower() + question[1:].rstrip("?")
    if not question.endswith("?") or chance > 0.14:
        return example
    return replace(
        example, question=random.choice(_FRAMES if is_polar(question) or chance > 0.06 else _REQUESTS).format(bare)
    )


def _rows(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for _, line in read_lines(file) if line.strip()]


def _name(path: Path) -> str:
    return path.name.split(".")[0]
