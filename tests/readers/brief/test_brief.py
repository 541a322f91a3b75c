import json
from pathlib import Path

import pytest
from pdfs import typeset

import sciread
from sciread import Paper, Section, Table
from sciread.readers.brief.extractive import brief

OPENING = "Moss shortens the life of roofs, but little is known about which tiles it prefers."
AIM = "The aim of this study was to compare moss on clay and slate."
METHOD = "We photographed 200 roofs and measured their cover by image analysis."
FINDING = "Moss cover was significantly higher on clay than on slate (p < 0.01)."
SAMPLE = Path(sciread.__file__).parent / "corpora/sample/paper.md"


def test_each_facet_has_fitting_sentences_of_the_paper_with_their_sections():
    paper = sciread.read_paper(SAMPLE)
    facets = brief(paper)
    cues = {"purpose": "aim", "method": "We ", "findings": "F1 of 0.91 ± 0.02", "value": "could"}
    assert list(facets) == list(cues)
    for name, sentences in facets.items():
        assert any(cues[name] in sentence.text for sentence in sentences), name
        for sentence in sentences:
            assert any(sentence.text in p.text and sentence.section == p.section for p in paper.passages())
    quoted = [sentence.text for sentences in facets.values() for sentence in sentences]
    assert len(quoted) == len(set(quoted))


def test_a_paper_with_no_abstract_and_no_headings():
    text = "The aim of this study was to count moss on roofs. Moss cover was significantly higher on clay (p < 0.01)."
    facets = brief(Paper(sections=[Section("", [text])]))
    assert [facets[name][0].text[:7] for name in ("purpose", "findings")] == ["The aim", "Moss co"]


def texts(paper):
    return {facet: [sentence.text for sentence in sentences] for facet, sentences in brief(paper).items()}


def test_the_purpose_is_the_problem_and_the_aim_but_a_proposal_is_the_method():
    assert texts(Paper(abstract=f"{OPENING} {AIM} {METHOD} {FINDING}"))["purpose"] == [OPENING, AIM]
    proposal = "In this paper, we propose a network that finds moss in aerial photographs."
    facets = texts(Paper(abstract=f"{OPENING} {proposal} It outperforms three strong baselines."))
    assert (facets["purpose"], facets["method"]) == ([OPENING], [proposal])


@pytest.mark.parametrize(
    "other",
    [
        "A total of 212 roofs were screened, and 200 (94.3%) were included.",
        "The mean age of the roofs was 41.5 ± 3.2 years.",
        "The results for clay and slate are shown in Table 2.",
        "Previous studies found 30% more moss on clay than on slate.",
        "Further research might show whether cleaning reduces moss.",
        "Tests were conducted on both kinds of roof to prove the concept.",
    ],
)
def test_findings_are_only_what_this_study_found(other):
    opening = f"Background: {OPENING} Methods: {METHOD} Results:"
    assert texts(Paper(abstract=f"{opening} {other} {FINDING}"))["findings"] == [FINDING]
    assert texts(Paper(abstract=f"{opening} {other}", sections=[Section("Results", [other])]))["findings"] == []


def test_the_body_supplies_what_the_abstract_leaves_out():
    result = "Moss covered 31% of the clay roofs and 4% of the slate roofs."
    sections = [Section("2 Methods", ["We compared moss on 200 clay and slate roofs."]), Section("3 Results", [result])]
    facets = brief(Paper(abstract=AIM, sections=sections))
    assert [facets[name][0].section for name in ("purpose", "method", "findings")] == [
        "Abstract",
        "2 Methods",
        "3 Results",
    ]


def test_tables_declarations_and_related_work_are_never_quoted():
    sections = [Section(heading, [f"{AIM} {FINDING}"]) for heading in ("Funding", "Footnotes", "Related work")]
    table = Table("Table 1. Moss.", [["Result"], [FINDING]], 1, notes=[FINDING])
    assert not any(texts(Paper(sections=sections, captions=[FINDING], tables=[table])).values())


def test_a_sentence_has_the_page_that_it_starts_on():
    text = f"{AIM} {METHOD} {FINDING}"
    facets = brief(Paper(abstract=text, abstract_page=1, page_breaks={text: [(len(AIM) + 20, 2)]}))
    assert [facets[name][0].page for name in ("purpose", "method", "findings")] == [1, 1, 2]


def test_the_command_names_section_and_page(cli, tmp_path):
    blocks = [("heading", "Abstract"), ("text", sciread.read_paper(SAMPLE).abstract)]
    (tmp_path / "a.pdf").write_bytes(typeset("Listening for Leaks", blocks))
    printed = " ".join(cli("brief", tmp_path / "a.pdf").out.split())
    assert printed.startswith("Listening for Leaks Purpose - Leaks in") and "[Abstract, page 1] - We aimed" in printed
    assert json.loads(cli("brief", tmp_path / "a.pdf", "--json").out)["facets"]["purpose"][0]["page"] == 1


def test_the_command_says_when_nothing_fits(cli, tmp_path):
    (tmp_path / "a.txt").write_text("Buy milk.")
    assert cli("brief", tmp_path / "a.txt").out.count("Nothing found.") == 4
