import pytest

from sciread import Paper, Section, Table
from sciread.readers.fast.cells import cell_features
from sciread.readers.ranking.bm25 import terms
from sciread.readers.ranking.pieces import Document, passages_of

TEXT = "Plots were split into Group A (kelp meal) and Group B (bone meal). Others got compost (group C)."


def features(headings, question, name):
    table = Table("Table 1: Harvests.", [["", *headings], ["Yield", *map(str, range(len(headings)))]], 1)
    document = Document(passages_of(Paper(sections=[Section("Methods", [TEXT])], tables=[table])))
    cells = cell_features(document, len(document.passages) - 1, question, set(terms(question)))
    return [cell[name] for cell in cells.values()]


@pytest.mark.parametrize(("feed", "column"), [("kelp meal", 0), ("bone meal", 1), ("compost", 2)])
def test_a_lettered_group_is_known_by_what_the_text_says_of_it(feed, column):
    described = features(["Group A", "Group B (n = 4)", "Group C"], f"What was the yield with {feed}?", "described")
    assert [share == 0 for share in described] == [number == column for number in range(3)]


@pytest.mark.parametrize(
    ("name", "headings", "question", "amiss"),
    [
        ("role", ["Treated", "Control"], "What was the yield with placebo?", [True, False]),
        ("role", ["Treated", "Control"], "What was the yield with kelp?", [False, True]),
        ("outset", ["Baseline", "Week 6", "Change from baseline"], "What was the yield?", [True, False, False]),
        ("outset", ["Pre-test", "Post-test"], "What was the yield at baseline?", [False, True]),
        ("change", ["Week 6", "Change"], "By how much did the yield increase?", [True, False]),
        ("statistic", ["Mean (SD)", "95% CI", "P value"], "What was the yield?", [False, True, True]),
        ("statistic", ["Mean (SD)", "95% CI", "P value"], "What was the p-value?", [False, True, False]),
    ],
)
def test_a_column_that_the_question_did_not_ask_for_is_marked(name, headings, question, amiss):
    assert features(headings, question, name) == amiss
