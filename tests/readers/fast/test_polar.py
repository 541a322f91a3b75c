import pytest

from sciread import Paper, Reader, Section
from sciread.readers.fast.polar import claim_of, is_polar


@pytest.mark.parametrize(
    ("question", "polar"),
    [
        ("Do they use seaweed?", True),
        ("isn't the trial too short", True),
        ("In Table 2, are the gains significant?", True),
        ("Can seaweed replace manure?", True),
        ("Can you list the crops?", False),
        ("Can the authors explain why oats did not gain?", False),
        ("Could they briefly describe the soil?", False),
        ("Which crops, do they say, grew?", False),
        ("Doses used?", False),
    ],
)
def test_which_questions_may_take_yes_or_no(question, polar):
    assert is_polar(question) == polar


@pytest.mark.parametrize(
    ("question", "claim"),
    [("Do they use kelp?", "they use kelp."), ("In Table 2, isn't it higher", "it higher."), ("Blinded?", "Blinded.")],
)
def test_the_claim_is_what_yes_would_affirm(question, claim):
    assert claim_of(question) == claim


@pytest.fixture(scope="module")
def reader():
    return Reader.from_pretrained("fast")


@pytest.mark.parametrize(
    ("sentence", "question", "verdict"),
    [
        ("The authors declare no conflict of interest.", "Do the authors have a conflict of interest?", "No"),
        ("Yield did not differ significantly between the two soils.", "Did yield differ between the soils?", "No"),
        ("Yield was significantly higher on clay than on sand.", "Was yield higher on clay than on sand?", "Yes"),
        ("Kelp had no effect on the height of the oats.", "Did kelp affect the height of the oats?", "No"),
        ("The plots were not irrigated.", "Weren't the plots irrigated?", "No"),
        ("All plots were irrigated weekly.", "Weren't the plots irrigated?", "Yes"),
    ],
)
def test_a_plain_statement_decides_between_yes_and_no(reader, sentence, question, verdict):
    sections = [Section("Methods", ["We grew oats on 40 plots beside the sea."]), Section("Findings", [sentence])]
    answer = reader.ask(Paper("Seaweed as manure", sections=sections), question)
    assert (answer.text, answer.is_unsure) == (verdict, True)
