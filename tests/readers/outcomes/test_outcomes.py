import json
import random

import pytest

from sciread import Paper, SciReadError, Section, Table
from sciread.evaluation.evaluate import evaluate_model
from sciread.readers.outcomes.questions import arm_answer
from sciread.readers.outcomes.reading import read_outcome
from sciread.readers.outcomes.records import OutcomeQuery
from sciread.readers.places import marked_cells

ARMS = "Outcome | Yoga (n = 30) | Usual care (n = 28) | P"
PAIN = {"n1": 30, "mean1": 3.1, "sd1": 1.2, "n2": 28, "mean2": 4.5, "sd2": 1.4}
FALLS = {"events1": 6, "n1": 30, "events2": 14, "n2": 28}


def trial(*rows, text="", notes=(), header=1, caption="Table 2: Outcomes", **table):
    cells = [[cell.strip() for cell in row.split("|")] for row in rows]
    tables = [Table(caption, cells, header, list(notes), **table)] if rows else []
    return Paper("A trial in back trouble", "", [Section("Results", [text])], tables=tables)


def ask(paper, outcome="pain", kind="continuous", intervention="yoga", comparator="usual care"):
    return read_outcome(paper, OutcomeQuery(outcome, intervention, comparator, kind))


@pytest.mark.parametrize(
    "paper",
    [
        trial(ARMS, "Sleep, mean (SD) | 7.0 (1.0) | 6.0 (1.1) | 0.2", "Pain, mean (SD) | 3.1 (1.2) | 4.5 (1.4) | 0.01"),
        trial(ARMS, "Pain | 3·1^a ± 1·2 | 4·5 ± 1·4* | 0·01", notes=["Values are mean ± SD."]),
        trial(ARMS, "Pain | 3,1 (SD 1,2) | 4,5 (SD 1,4) | 0,01"),
        trial(ARMS, "Pain | | |", "Baseline | 6.0 ± 1.1 | 6.1 ± 1.0 |", "Week 12 | 3.1 ± 1.2 | 4.5 ± 1.4 |"),
        trial(" | Control | Exercise", "n | 28 | 30", "Pain (mean ± SD) | 4.5 ± 1.4 | 3.1 ± 1.2"),
        trial(" | Yoga | Yoga | Yoga | Usual care | Usual care | Usual care", " | N | Mean | SD | N | Mean | SD",
              "Pain | 30 | 3.1 | 1.2 | 28 | 4.5 | 1.4", header=2),
        trial("Group | n | Pain, mean ± SD | Sleep, mean ± SD", "Usual care | 28 | 4.5 ± 1.4 | 6.0 ± 1.1",
              "Yoga | 30 | 3.1 ± 1.2 | 7.0 ± 1.0"),
        trial(" | Group A | Group B | Group C", "Pain, mean (SD) | 4.5 (1.4) | 3.9 (1.0) | 3.1 (1.2)",
              text="Group A (n = 28) had usual care. Group B (n = 31) had massage. Group C (n = 30) had yoga."),
        trial(ARMS, "Pain, mean (SD; range) | 3.1 (1.2; 1–5) | 4.5 (1.4; 2–7) |"),
        trial(ARMS, "Pain | | |", "Mean | 3.1 | 4.5 |", "SE | 0.2 | 0.3 |", "SD | 1.2 | 1.4 |", "Median | 3 | 4 |"),
        trial(" | Yoga | Usual care", "Pain | M = 3.1, SD = 1.2 | M = 4.5, SD = 1.4",
              text="The yoga and usual care groups included 30 and 28 patients, respectively."),
        trial(ARMS, "Pain | 3.1+1.2 | 4.5 + 1.4 |"),
        trial(ARMS, "Pre-specified outcomes | | |", "Pain | 3.1 ± 1.2 | 4.5 ± 1.4 |", row_levels=[0, 0, 1]),
        trial(" | Yoga (n = 33) | Usual care (n = 33)", "Pain, mean (SD) [n] | 3.1 (1.2) [30] | 4.5 (1.4) [28]"),
        trial(" | Yoga | Usual care", "Pain | n = 30 | n = 28", "Week 4 | 3.1 ± 1.2 | 4.5 ± 1.4",
              "Sleep | n = 20 | n = 21", "Week 4 | 7.0 ± 1.0 | 6.0 ± 1.1"),
        trial(" | Yoga | Usual care", "Pain | 3.1 ± 1.2 | 4.5 ± 1.4",
              text="30 older patients underwent yoga, and 28 older patients who had usual care were the controls."),
        trial(text="We randomised them to yoga (n = 30) or usual care (n = 28). Scores were lower in the yoga group "
              "(7.0 ± 1.0 for sleep and 3.1 ± 1.2 for pain) than with usual care (6.0 ± 1.1 for sleep and 4.5 ± 1.4 "
              "for pain)."),
        trial(text="We randomised them to yoga (n = 30) or usual care (n = 28). Mean pain was 4.5 (SD 1.4) with usual "
              "care and 3.1 (SD 1.2) with yoga."),
        trial(text="We randomised them to yoga (n = 30) or usual care (n = 28). Pain was lower with yoga than with "
              "usual care (3.1 ± 1.2 vs 4.5 ± 1.4, P = 0.01)."),
    ],
)  # fmt: skip
def test_means_are_read_from_any_layout_each_with_its_own_evidence(paper):
    answer = ask(paper)
    assert answer.values == PAIN
    for value in answer.details.values():
        evidence = value.evidence
        assert float(evidence.highlight.replace("·", ".").replace(",", ".")) == value.number
        assert evidence.text.startswith(evidence.highlight, evidence.start)
        assert list(marked_cells(evidence)) == ([] if value.column is None else [value.column])


@pytest.mark.parametrize(
    "paper",
    [
        trial(ARMS, "Falls, n (%) | 6 (20.0) | 14 (50.0) | 0.02"),
        trial(ARMS, "Falls, % (n) | 20 (6) | 50 (14) | 0.02"),
        trial(ARMS, "Falls | 6 | 14 | 0.02", notes=["Other values are mean ± SD."]),
        trial(ARMS, "Falls | | |", "No | 24 (80%) | 14 (50%) |", "Yes | 6 (20%) | 14 (50%) |"),
        trial(" | Yoga (n = 30), mean | Usual care (n = 28), mean", "Falls | 6 (20.0) | 14 (50.0)"),
        trial(" | Yoga (n = 33) | Usual care (n = 33)", "Falls | 6/30 (20%) | 14/28 (50%)"),
        trial(ARMS, "Falls (yes/no) | 6/24 | 14/14 |"),
        trial(ARMS, "Falls (no/yes) | 24/6 | 14/14 |"),
        trial(ARMS, "Falls | 6/20% | 14/50% |"),
        trial(" | Yoga | Usual care", "Falls | 6 (20) | 14 (50)", "Total | 30 (100) | 28 (100)"),
        trial(" | Yoga | Yoga | Usual care | Usual care", " | n | N | n | N", "Falls | 6 | 30 | 14 | 28", header=2),
        trial(" | Yoga | Usual care", "Falls | 6 | 14", text="We randomised 58 (30 yoga, 28 usual care)."),
        trial(" | Yoga | Usual care", "Falls | 6 | 14", text="We randomised 58 (yoga, 30; usual care, 28)."),
        trial(text="Falls occurred in six of 30 patients in the yoga group and 14 of 28 in the usual care group."),
    ],
)
def test_counts_are_read_in_any_form(paper):
    assert ask(paper, "falls", "binary").values == FALLS


@pytest.mark.parametrize(
    ("paper", "empty", "reason"),
    [
        (trial(ARMS, "Pain | 3.1 ± 0.2 | 4.5 ± 0.3 |", notes=["Data are mean ± SEM."]), "sd", "standard error"),
        (trial(ARMS, "Pain | 3.1 ± 0.2 | 4.5 ± 0.3 |", text="Data are given as mean ± SE."), "sd", "standard error"),
        (trial(ARMS, "Pain^b | 3.1 (0.2) | 4.5 (0.3) |", notes=["^a Mean (SD). ^b Mean (SE)."]), "sd", "error"),
        (trial(ARMS, "Pain, mean (95% CI) | 3.1 (2.7 to 3.5) | 4.5 (4.0 to 5.0) |"), "sd", "interval"),
        (trial(ARMS, "Pain, median (IQR) | 3.1 (1.2) | 4.5 (1.4) |"), "mean sd", "median"),
        (trial(ARMS, "Pain, n (%) | 6 (20.0) | 14 (50.0) |"), "n mean sd", "no result"),
        (trial(ARMS, "Pain | 3.1 ± 1.2 | 4.5 ± 1.4 |", caption="Table 1: Baseline values"), "mean sd", "baseline"),
        (trial(ARMS, "Sleep | 3.1 ± 1.2 | 4.5 ± 1.4 |"), "n mean sd", "no result"),
        (Paper(), "n mean sd", "no result"),
    ],
)  # fmt: skip
def test_what_is_no_mean_or_sd_is_left_empty_with_the_reason(paper, empty, reason):
    answer = ask(paper)
    assert {name[:-1] for name, value in answer.values.items() if value is None} == set(empty.split())
    assert reason in answer.details["sd1"].reason
    assert answer.is_unsure


@pytest.mark.parametrize(
    ("cell", "empty", "reason"),
    [("6 (30%)", "n1", "6 of 30 is not the 30%"), ("36", "events1", "more than"), ("20%", "events1", "percentage")],
)
def test_a_count_that_fails_its_check_is_left_empty(cell, empty, reason):
    answer = ask(trial(ARMS, f"Falls | {cell} | 14 (50%) |"), "falls", "binary")
    assert [name for name, value in answer.values.items() if value is None] == [empty]
    assert reason in answer.details[empty].reason


def test_the_asked_time_and_arms_are_taken_and_named():
    rows = ["Pain, mean (SD) | | |", "6 weeks | −3.1 (1.2) | 4.5 (1.4) |", "12 weeks | 2.0 (1.0) | 4.0 (1.5) |"]
    answer = ask(trial(ARMS, *rows), "pain at 6 weeks", intervention="usual care", comparator="yoga")
    assert (answer.values["mean1"], answer.values["mean2"], answer.arms) == (4.5, -3.1, ("Usual care", "Yoga"))
    assert "6 weeks" in answer.measure
    assert ask(trial(ARMS, *rows)).values["mean1"] == 2.0


def test_an_arm_with_something_added_is_the_intervention():
    paper = trial(" | Rest (n = 28) | Rest/kelp (n = 30)", "Falls, n (%) | 14 (50) | 6 (20)")
    assert ask(paper, "falls", "binary", "active treatment", "placebo or control").values == FALLS


@pytest.mark.parametrize(
    ("header", "intervention"),
    [
        (" | Placebo (n = 28) | Kelp, mg (n = 30)", "active treatment"),
        (" | Placebo (n = 28) | DXM (n = 30) | OND (n = 31)", "dexamethasone"),
        (" | Placebo (n = 28) | AS (n = 30) | CQ (n = 31)", "artesunate (AS)"),
        (" | Placebo (n = 28) | Kelp+P (n = 30) | Agar (n = 31)", "kelp"),
        (" | Placebo (n = 28) | 10 (n = 30) | 20 (n = 31)", "kelp 10 mg"),
    ],
)
def test_an_arm_is_found_by_its_role_its_short_form_or_its_dose(header, intervention):
    paper = trial(header, "Falls | 14 | 6" + " | 9" * (header.count("|") - 2))
    assert ask(paper, "falls", "binary", intervention, "placebo or control").values == FALLS


def test_a_table_in_doubt_makes_the_record_and_a_plain_answer_unsure():
    rows, question = (ARMS, "Pain, mean (SD) | 3.1 (1.2) | 4.5 (1.4) |"), "What was the mean pain with usual care?"
    sure, doubted = trial(*rows), trial(*rows, warnings=["a sign may be lost"])
    assert not ask(sure).is_unsure
    assert ask(doubted).is_unsure
    assert "a sign may be lost" in ask(doubted).doubts[0]
    assert (arm_answer(sure, question).text, arm_answer(sure, question).is_unsure) == ("4.5", False)
    assert arm_answer(doubted, question).is_unsure


def test_a_plain_question_is_answered_only_if_it_asks_for_an_arms_number():
    paper = trial(ARMS, "Falls, n (%) | 6 (20.0) | 14 (50.0) |")
    assert arm_answer(paper, "How many patients in the yoga group had falls?").text == "6"
    assert arm_answer(paper, "How many patients were enrolled in the trial?") is None
    assert arm_answer(paper, "Who taught the yoga?") is None


@pytest.mark.parametrize("change", [{"kind": "count"}, {"outcome": " "}, {"comparator": "Yoga"}])
def test_a_bad_request_is_refused(change):
    with pytest.raises(SciReadError):
        ask(Paper(), **change)


def test_any_table_gives_only_numbers_that_it_prints():
    cells = [
        "",
        "n",
        "Pain",
        "Yoga",
        "Usual care (n = 9)",
        "SD",
        "%",
        "0",
        "7",
        "1,200",
        "3/0",
        "4 (50)",
        "1.5 ± 2",
        "(2)",
    ]
    shuffler = random.Random(0)
    for _ in range(150):
        rows = [" | ".join(shuffler.choices(cells, k=shuffler.randint(1, 5))) for _ in range(shuffler.randint(1, 5))]
        paper = trial(" | Yoga | Usual care", *rows, header=shuffler.randint(0, 2), caption="Table 1: Pain")
        for value in ask(paper, kind=shuffler.choice(["binary", "continuous"])).details.values():
            assert (
                value.reason or value.evidence.highlight in value.evidence.table.rows[value.evidence.row][value.column]
            )


def test_evaluate_scores_whole_records_and_keeps_other_files(tmp_path):
    table = f"| {ARMS} |\n|---|---|---|---|\n| Pain, mean (SD) | 3.1 (1.2) | 4.5 (1.4) | 0.01 |\n"
    (tmp_path / "a.md").write_text(f"# A trial\n\n## Results\n\nYoga helped.\n\n{table}")
    record = {"paper": "a.md", "outcome": "pain", "intervention": "yoga", "comparator": "usual care"}
    records = [record | {"kind": "continuous", "values": PAIN | change} for change in ({"n1": 30.0}, {"sd2": 1.5})]
    file, out = tmp_path / "arms.jsonl", tmp_path / "out.jsonl"
    file.write_text("\n".join(map(json.dumps, records)))
    for _ in range(2):
        shown = evaluate_model("fast", file, out=out).markdown()
    assert "2 outcomes on" in shown
    assert "Always answering" not in shown
    assert [json.loads(line)["score"] for line in out.read_text().splitlines()] == [1, 0]
    out.write_text('{"notes": "mine"}')
    with pytest.raises(SciReadError, match="other than predictions"):
        evaluate_model("fast", file, out=out)
    file.write_text(json.dumps(record | {"kind": "binary", "values": PAIN}))
    with pytest.raises(SciReadError, match=r"line 1.*events1"):
        evaluate_model("fast", file)
