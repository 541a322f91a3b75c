import pytest

from sciread import Paper, Table
from sciread.readers.fast.edges import numbers_in, whole_quote
from sciread.readers.ranking.pieces import Document, passages_of


def quoted(paper, part, number=0):
    document = Document(passages_of(paper))
    text = document.passages[number].text
    start, end = whole_quote(document, number, text.index(part), text.index(part) + len(part))
    return text[start:end]


@pytest.mark.parametrize(
    ("text", "pointed", "whole"),
    [
        ("It fell to 4.25 overall.", "4", "4.25"),
        ("It fell to −2.5 overall.", "2.5", "−2.5"),
        ("We saw 12,400 birds.", "400", "12,400"),
        ("We saw 12 400 birds.", "12", "12 400"),
        ("It held (p < .05) there.", "05", "< .05"),
        ("They got 120 μL of it.", "120", "120 μL"),
        ("The dose was 2 mg/kg/day in all.", "2", "2 mg/kg/day"),
        ("We spread 180 kg ha^-1 of it.", "180", "180 kg ha^-1"),
        ("It lasted 13.3 ± 1.7 days.", "13.3", "13.3 ± 1.7 days"),
        ("It rose by 12% in all.", "12", "12%"),
        ("It held 3 × 10^5 cells.", "3", "3 × 10^5"),
        ("They were aged 18–65 years.", "65", "18–65 years"),
        ("It cost $1.2 million in all.", "1.2", "$1.2 million"),
        ("We had 30 men and 4 more.", "30", "30"),
        ("We had 30 mice and 4 more.", "30", "30"),
        ("The trial was not randomised.", "randomised", "not randomised"),
        ("A non-randomised trial.", "randomised trial", "non-randomised trial"),
        ("A double-blind trial.", "blind", "double-blind"),
        ("We used SPSS (version 23) for it.", "SPSS (version", "SPSS (version 23)"),
        ("We used a model (BERT), and more.", "(BERT)", "BERT"),
        ("We used kelp, and more.", "kelp,", "kelp"),
    ],
)
def test_a_quote_cuts_no_word_number_unit_or_negation(text, pointed, whole):
    assert quoted(Paper(abstract=text), pointed) == whole


@pytest.mark.parametrize(("pointed", "whole"), [("4.1", "4.1 (0.3)"), ("Ratio", "1: 2"), ("Yield", "Yield")])
def test_a_cell_is_quoted_whole_and_without_its_heading(pointed, whole):
    table = Table("Table 1", [["", "Kelp: wet", "Ratio"], ["Yield", "4.1 (0.3)", "1: 2"]], 1)
    assert quoted(Paper(tables=[table]), pointed) == whole


@pytest.mark.parametrize(
    ("text", "numbers", "counts"),
    [
        ("2.51 ± 0.83 in 1,204 women", ["2.51", "1,204"], ["1,204"]),
        (
            "One hundred and twenty-six of them (45%)",
            ["One hundred and twenty-six", "45%"],
            ["One hundred and twenty-six"],
        ),
        ("IL-6 fell by −0.3 mg/L in H1N1", ["−0.3 mg/L"], []),
        ("aged 18–65 years (n = 40), of 1.2 million", ["18–65 years", "40", "1.2 million"], ["40", "1.2 million"]),
        ("someone often, for six weeks", ["six weeks"], []),
    ],
)
def test_numbers_and_counts(text, numbers, counts):
    assert [text[start:end] for start, end in numbers_in(text)] == numbers
    assert [text[start:end] for start, end in numbers_in(text, counts=True)] == counts
