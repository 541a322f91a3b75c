import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sciread.citations.exports import ReadOptions, file_export
from sciread.citations.label_map import read_label_map
from sciread.moves.heading_words import NOTE, heading_moves
from sciread.moves.headings import split_headings, strip_headings

BODIES = ["Bees sleep.", "We watched 40 hives.", "Most slept at night."]


@pytest.mark.parametrize(
    "style",
    ["{}: ", "{}:", "{} : ", "{}. ", "{} - ", "{}—", "{}\n", "\n\n{}\n\n", "**{}:** ", "<b>{}</b> ", "[{}] ", "{} "],
)
@pytest.mark.parametrize("case", [str.upper, str.capitalize])
def test_headings_are_found_in_each_style(style, case):
    names = [case(name) for name in ("background", "materials and methods", "results")]
    text = " ".join(style.format(name) + body for name, body in zip(names, BODIES, strict=True))
    assert split_headings(text) == list(zip(names, BODIES, strict=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bees sleep. CONCLUSION: So do we.", [None, "CONCLUSION"]),
        ("Abstract Background: Bees sleep. Results: All did.", ["Abstract Background", "Results"]),
        ("METHODS: Hives of 40 bees RESULTS: All slept.", ["METHODS", "RESULTS"]),
        ("STUDY DESIGN: A case report.- OBJECTIVE: To see.", ["STUDY DESIGN", "OBJECTIVE"]),
        ("AIM: To see. FORMULATION: We read. RESULTS: We saw.", ["AIM", "FORMULATION", "RESULTS"]),
        ("AIM: To see. RESULTS: We saw. VALIDATION AND EVIDENCE: None.", ["AIM", "RESULTS", "VALIDATION AND EVIDENCE"]),
        ("AIM: To see. RESULTS: Two trials agree. HONEYBEE: NCT0; BUMBLEBEE: NCT1.", ["AIM", "RESULTS"]),
        ("METHODS: Setting: a meadow. RESULTS: We saw.", ["Setting", "RESULTS"]),
        ("PARTICIPANTS: Patients. SETTING: A ward.", ["PARTICIPANTS", "SETTING"]),
    ],
)
def test_irregular_headings(text, expected):
    assert [name for name, _ in split_headings(text)] == expected


@pytest.mark.parametrize(
    "text",
    [
        "Results were good. Methods differed. Conclusions follow.",
        "We asked twice. Patient Health Questionnaire scores fell.",
        "There are two aims. Aim 1 was met. Aim 2 was not.",
        "Risk rose (OR: 2.1; CI: 1.1 to 3). AIDS: it was rare.",
        "We compared two groups. Patients: those with a diagnosis.",
        "We made a tool. HONEYBEE: A counter of bees.",
    ],
)
def test_prose_is_left_alone(text):
    assert split_headings(text) == [(None, text)]


@given(st.lists(st.sampled_from(["METHODS", "Results", "Aim", "bees", "A", "7", ": ", ". ", " ", "\n", "**", "-"])))
def test_nothing_but_headings_is_taken_out(pieces):
    text, at = "".join(pieces), 0
    for _, body in [*split_headings(text), (None, "")]:
        start = text.index(body, at) if body else len(text)
        assert not re.search("bees|7", text[at:start])
        at = start + len(body)


def test_given_sentences_stay_one_for_one():
    sentences = ["METHODS:", "We watched.", "RESULTS: All slept."]
    assert strip_headings(sentences) == [("METHODS", "METHODS:"), (None, "We watched."), ("RESULTS", "All slept.")]


@pytest.mark.parametrize(
    ("heading", "moves"),
    [
        ("Aim(s) of the study", {"OBJECTIVE"}),
        ("METHODS AND RESULTS", {"METHODS", "RESULTS"}),
        ("Conclusions and Relevance", {"CONCLUSIONS"}),
        ("Main outcomes and measures", {"METHODS"}),
        ("VARIABLES AND EXPOSURES OF INTEREST", {"METHODS"}),
        ("WIDER IMPLICATIONS OF THE FINDINGS", {"CONCLUSIONS"}),
        ("Importance", {"BACKGROUND", "CONCLUSIONS"}),
        ("Conflicts of interest", {NOTE}),
        ("Summary", set()),
        ("Bees", None),
    ],
)
def test_what_a_heading_allows(heading, moves):
    assert heading_moves(heading) == moves


def test_headings_seldom_rule_out_the_move_that_nlm_gives(real_data):
    verdicts = Counter()
    for heading, move in read_label_map(real_data / "pubmed/Structured-Abstracts-Labels-102615.txt").items():
        if (moves := heading_moves(heading)) and NOTE not in moves:
            verdicts[move in moves] += 1
    assert verdicts[True] > 2000
    assert verdicts[False] < 0.05 * verdicts[True]


def test_no_heading_is_left_in_a_real_export(real_data):
    export = file_export(real_data / "pubmed/exports/pubmed-format.txt.gz", "export", ReadOptions())
    bodies = [body for record in export.records() for _, body in split_headings(record.abstract)]
    assert len(bodies) > 1500
    assert [body for body in bodies if re.search(r"(?:^|[.-] )[A-Z][A-Z ,/]{5,}: ", body)] == []
