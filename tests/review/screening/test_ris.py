"""Our RIS as Zotero's translator and ASReview 3 read it."""

import io
import re

import pytest
import rispy

from sciread.citations.duplicates import Counts, Duplicate
from sciread.citations.exports import ReadOptions, stream_export
from sciread.citations.exports.record import CITATION_COLUMNS, citation_record
from sciread.records import LabelledSentence
from sciread.review.screening.result import Labelled, Run
from sciread.review.screening.ris import write_ris

OVID = "TY  - JOUR\nT1  - Naps\nA1  - Ash AB\nPY  - 2019/03//\nN2  - It fell.\nN1  - ASReview_relevant\nER  - \n"


def record(**fields):
    return citation_record("a", CITATION_COLUMNS, "It fell.", {"title": "Naps", **fields})


def from_ris(text):
    with stream_export(io.BytesIO(text.encode()), "a.ris", ReadOptions()) as export:
        return next(export.records())


def written(record, sentences=(), counts=None, **given):
    stream = io.StringIO()
    write_ris([Labelled(2, record, list(sentences), **given)], Run(["RESULTS"], [], counts=counts), stream)
    return stream.getvalue()


def entry(*arguments, **given):
    return rispy.loads(written(*arguments, **given))[0]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Ash AB", "Ash, AB"),
        ("VAN DER BERG J.", "VAN DER BERG, J."),
        ("Ash AB Jr", "Ash, AB, Jr"),
        ("Wai Kit Ng", "Ng, Wai Kit"),
        ("Ann B. de Wit", "de Wit, Ann B."),
        ("Éva Őri", "Őri, Éva"),
        ("Ash, Ann", "Ash, Ann"),
        ("Night Nurses Study Group", "Night Nurses Study Group"),
        ("World Health Organization", "World Health Organization"),
        ("Plato", "Plato"),
    ],
)
def test_only_a_body_has_a_name_without_a_comma(name, expected):
    assert entry(record(authors=[name]))["authors"] == [expected]


def test_what_zotero_drops_is_also_in_a_note():
    found = entry(record(pmid="7", url="https://example.org/naps", publication_types="Journal Article; Review"))
    assert found["urls"] == ["https://pubmed.ncbi.nlm.nih.gov/7/", "https://example.org/naps"]
    assert found["notes"] == [
        "Kept by sciread | Publication type: Journal Article; Review | Links: https://example.org/naps"
    ]


def test_no_text_of_a_note_passes_for_html():
    [note] = entry(record(), [LabelledSentence("It fell (p <0.05) in those >65.", "RESULTS", 1.0)])["notes"]
    assert note.endswith("It fell (p &lt;0.05) in those &gt;65.") and not re.search("<[^>]+>", note)


def test_older_tags_get_the_names_and_the_year_that_asreview_needs():
    found = entry(from_ris(OVID))
    assert [found[name] for name in ("title", "abstract", "year", "date")] == ["Naps", "It fell.", "2019", "2019/03//"]
    assert found["first_authors"] == ["Ash, AB"] and "year" not in entry(record(year="in press"))


@pytest.mark.parametrize(
    ("entries", "notes"),
    [
        ({}, ["ASReview_relevant"]),
        (
            {"decision": "exclude", "reason": "Mice"},
            ["ASReview_irrelevant", "Screening decision: exclude | Reason: Mice"],
        ),
        ({"decision": "maybe"}, ["Screening decision: maybe"]),
    ],
)
def test_a_decision_replaces_the_files_own_and_outlives_labelling_again(entries, notes):
    once = written(from_ris(OVID), entries=entries)
    assert rispy.loads(once)[0]["notes"] == entry(from_ris(once))["notes"] == notes


def test_a_possible_copy_is_marked_until_it_is_none():
    once = written(record(), counts=Counts(comparable=2), possible_copy=Duplicate(1, "similar title"))
    [found] = rispy.loads(once)
    assert found["keywords"] == ["sciread: possible copy"] and "record 1 (similar title)" in found["notes"][-1]
    assert entry(from_ris(once)).keys().isdisjoint({"keywords", "notes"})
