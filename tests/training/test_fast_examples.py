"""Training questions must point at the right characters, and never come from a paper that is reported on."""

import json
import zlib
from random import Random

import pytest

from fast_reader.examples import comparisons, labelled, tables, topics
from fast_reader.examples.collection import collect
from fast_reader.examples.example import Study
from sciread import Paper, Section, Table
from sciread.corpora.scimrc.scimrc_release import write_release
from sciread.readers.ranking.pieces import Document, passages_of
from sciread.records import Question, Reference
from sciread.runtime.project import SAMPLE

ABSTRACT = "A total of 60 nurses with insomnia took part. A total of 48 adults were randomised. Errors were significantly lower in the nap group than in the control group (2.1 vs 3.4)."  # noqa: E501
LIMITS = "Our study has several limitations. The ward was small."
TABLE = Table("Table 1", [["", "Nap (n = 24)", "Control (n = 24)"], ["Sleep, h", "6.5 ± 1.0", "5.9 ± 1.1"]], 1)
SECTIONS = [Section("Discussion", [LIMITS]), Section("Thanks", ["This work was funded by the Night Fund."])]


@pytest.fixture
def study():
    return Study("naps", Document(passages_of(Paper("Naps", ABSTRACT, SECTIONS, tables=[TABLE]))))


def quoted(study, example):
    return [study.text(part[0]) for part in example.parts]


@pytest.mark.parametrize(
    ("topic", "answers"),
    [("size", {"48", "48 adults"}), ("funding", {"the Night Fund"}), ("limitations", {"The ward was small."})],
)
def test_patterns_find_the_answer_and_not_its_announcement(study, topic, answers):
    wordings = topics.topics()[topic].ask + topics.topics()[topic].count
    found = [one for one in topics.found_examples(study, Random(0), 1) if one.question in wordings and one.parts]
    assert quoted(study, found[0])[0] in answers


def test_a_models_label_is_found_by_its_checksum(study, monkeypatch):
    labels = {"naps": {"population": [len("nurseswithinsomnia"), zlib.crc32(b"nurseswithinsomnia")], "setting": None}}
    monkeypatch.setattr(topics, "model_labels", lambda: labels)
    population, *_, setting = topics.labelled_examples(study, Random(0), 1)
    assert (quoted(study, population), setting.absent) == (["nurses with insomnia"], True)


def test_a_comparison_turns_with_its_groups(study):
    [found] = comparisons.stated_comparisons(study)
    assert (found.outcome, found.treatment, found.comparator, found.direction) == ("Errors", "nap", "control", -1)
    assert found.reversed().direction == 1
    values = {example.answers[0]: example.question for example in comparisons.stated_values(study, Random(0))}
    assert "nap" in values["2.1"]
    assert "control" in values["3.4"]


def test_a_cell_is_asked_for_by_its_row_and_its_column(study):
    examples = {quoted(study, one)[0]: one.question.lower() for one in tables.table_examples(study, [], Random(0), 9)}
    assert all(word in examples["6.5 ± 1.0"] for word in ("nap", "sleep"))
    assert "control" in examples["5.9 ± 1.1"]


@pytest.mark.parametrize(
    ("reference", "parts"),
    [
        (Reference("60 nurses, insomnia", "extractive", [ABSTRACT]), ["60 nurses with insomnia"]),
        (Reference("60 nurses, control group", "extractive", [ABSTRACT]), ["60 nurses", "control group"]),
        (Reference("nurses who had insomnia", "generative", [ABSTRACT]), ["nurses with insomnia"]),
        (Reference("it is hard to say", "generative", [ABSTRACT]), []),
    ],
)
def test_a_reference_is_tied_to_the_papers_words(study, reference, parts):
    [example] = labelled.qasper_examples(study, Question("1", Paper(), "Who?", [reference]))
    assert quoted(study, example) == parts


def test_no_paper_of_a_dev_file_is_taught(tmp_path):
    for folder in ("qasper", "reading/papers", "pubmed/xml"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "pubmed/xml/sample.xml").write_bytes((SAMPLE / "pubmed.xml").read_bytes())
    question = Question(
        "1", Paper("Naps", ABSTRACT, id="q"), "Who?", [Reference("60 nurses", "extractive", [ABSTRACT])]
    )
    write_release([question], tmp_path / "qasper/train.jsonl")
    for file, names in {"a-train.jsonl": ["taught", "shared"], "b-dev.jsonl": ["shared"]}.items():
        rows = [{"paper": f"papers/{name}.md", "question": "How many nurses?", "answers": ["60"]} for name in names]
        (tmp_path / "reading" / file).write_text("\n".join(map(json.dumps, rows)))
        for name in names:
            (tmp_path / f"reading/papers/{name}.md").write_text(f"# Naps\n\n## Abstract\n\n{ABSTRACT}\n")
    assert {study.id for study in collect(tmp_path) if not study.id.startswith("pmid")} == {"q", "taught"}
