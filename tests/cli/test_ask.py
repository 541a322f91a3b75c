"""`sciread ask` with the packaged reader, whose public models are downloaded by name."""

import json

import pytest
from pdfs import typeset

from sciread import Reader, read_paper
from sciread.readers.fast.weights import PACKAGED
from sciread.runtime.project import SAMPLE

PAPER = SAMPLE / "paper.md"


@pytest.fixture(scope="module")
def ask():
    reader, paper = Reader.from_pretrained(), read_paper(PAPER)
    return lambda question: reader.ask(paper, question)


@pytest.mark.parametrize(
    ("question", "part", "section"),
    [
        ("Which baselines do they compare with?", "support vector machine", "Baselines"),
        ("How many recordings does the dataset contain?", "12,400", "Data"),
        ("How long did one prediction take on the sensor?", "850 μs", "Results"),
        ("Do they use the Adam optimiser?", "Yes", "Model"),
        ("Did they test the detector in winter?", "No", "Discussion"),
    ],
)
def test_the_sample_paper_is_answered(ask, question, part, section):
    answer = ask(question)
    assert part in answer.text
    assert section in answer.evidence[0].section


def test_a_cell_comes_with_its_row_and_its_column(ask):
    answer = ask("How many false alarms did the support vector machine raise?")
    assert answer.text == "7.7"
    assert answer.evidence[0].text == "Support vector machine | F1: 0.74 | False alarms: 7.7"


def test_a_request_is_not_taken_for_a_yes_or_no_question(ask):
    assert "plastic" in ask("Can the authors explain which pipe material damps vibration?").text


def test_an_expert_gets_the_whole_sentence():
    reader, paper = Reader.from_pretrained(), read_paper(PAPER)
    short, whole = (reader.ask(paper, "How long did training take?", who).text for who in ("beginner", "expert"))
    assert short == "20 minutes"
    assert whole.startswith("Training took 20 minutes on a laptop.")


@pytest.mark.parametrize(("name", "floor"), [("pico", 0.35), ("numbers", 0.15)])
def test_accuracy_has_a_floor_on_real_papers(real_data, cli, name, floor):
    scores = json.loads(
        cli("evaluate", "default", real_data / f"reading/{name}-dev.jsonl", "--limit", 16, "--json").out
    )
    assert scores["measures"]["score"]["scores"][0] > floor


def test_an_answer_from_a_pdf_names_its_section_and_page(cli, tmp_path):
    filler = [("text", "Coastal farming has a long history, and much has been written about its customs. " * 8)] * 12
    fact = "We compared seaweed with two baselines: cattle manure and bone meal. Each was spread in early spring."
    blocks = [("heading", "1 Introduction"), *filler, ("heading", "2 Experiments"), ("text", fact)]
    (tmp_path / "trial.pdf").write_bytes(typeset("Seaweed as manure", blocks))
    answer, *lines = cli("ask", tmp_path / "trial.pdf", "Which baselines do they use?").out.splitlines()
    assert "cattle manure" in answer
    assert next(line for line in lines if line.startswith("Evidence")) == "Evidence: Experiments, page 2"
    assert fact in " ".join(map(str.strip, lines))


def test_a_question_on_something_else_is_refused_with_the_nearest_passages(cli):
    out = cli("ask", PAPER, "What dose of aspirin did the patients receive?").out
    assert out.startswith("The paper does not seem to answer this.\n")
    assert out.count("Nearest passage: ") == 3


def test_json_has_the_question_the_answer_and_the_evidence(cli):
    found = json.loads(cli("ask", PAPER, "Which optimiser is used?", "--json", "--perspective", "Expert").out)
    assert (found["question"], found["perspective"], found["answerable"]) == (
        "Which optimiser is used?",
        "expert",
        True,
    )
    assert "Adam" in found["text"]
    assert "α = 0.25" in found["evidence"][0]["highlight"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([PAPER, " ?"], "the question is empty"),
        ([PAPER, "Which caf\udce9?"], "not valid UTF-8"),
        ([PAPER, "why " * 300], "limit of 1,000 characters"),
        ([PAPER, "Why?", "--perspective", "child"], "beginner, student, expert"),
        ([PAPER, "Why?", "--choice", "a", "--choice", "A"], "given twice"),
        ([SAMPLE / "missing.pdf", "Why?"], "missing.pdf"),
        ([PAPER, "Why?", "--model", SAMPLE], "not a reader"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, cause):
    result = cli("ask", *arguments)
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert cause in result.err


def test_with_choices_the_answer_is_one_of_them(cli):
    out = cli("ask", PAPER, "Which optimiser is used?", "--choice", "SGD", "--choice", "Adam").out
    assert out.startswith("Adam\n")


def test_a_path_in_place_of_a_paper_is_explained():
    with pytest.raises(TypeError, match="read_paper"):
        Reader.from_pretrained().ask(PAPER, "Why?")


def test_the_packaged_weights_are_small_and_say_where_they_come_from():
    assert sum(path.stat().st_size for path in PACKAGED.rglob("*")) <= 20_000_000
    assert "| QASPER | Dasigi" in (PACKAGED / "README.md").read_text(encoding="utf-8")
