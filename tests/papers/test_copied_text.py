"""Text as a PDF viewer copies it: wrapped, with a masthead, running heads and the cells of tables."""

import textwrap

import pytest

from sciread.papers.files import paper_from_text

TITLE = "Moss holds water against the\ntiles of forty roofs"
AUTHORS = "Ada K. Vane1\n, Ben Oru2\n1 Department of Botany, Wet University"
PROSE = "Moss holds water against the tiles of forty roofs, and in a hard winter that water freezes and cracks them. "


def copied(top, numbers=("1 ", "2 ", "2.1 ", "3 ")):
    names = [
        number + name for number, name in zip(numbers, ("Introduction", "Methods", "Sites", "Results"), strict=True)
    ]
    cells = "Method\nClay\n3 Slate Roofs\n12 14\nSummary\n4.5\n5.5\n6.5\n7.5"
    page = [
        textwrap.fill(PROSE.replace("Moss", name) * 9 + "So it goes.", 60).replace("\n", f"\nRoof Letters | {n}\n", 1)
        for n, name in enumerate(["Moss", "Lichen", "Fern", "Liverwort", "Grass"])
    ]
    parts = ["Abstract", page[0], names[0], page[1], *names[1:3], page[2], names[3], page[3], cells, page[4]]
    return paper_from_text("\n".join([top, *parts]))


@pytest.mark.parametrize(
    ("top", "title"),
    [
        (f"{TITLE}\n{AUTHORS}", TITLE),
        (f"1\nRoof Letters (2020) 13:74 | https://doi.org/10.1/x\nRESEARCH ARTICLE\n{TITLE}\n{AUTHORS}", TITLE),
        (f"Tiles\n{TITLE}\n{AUTHORS}\n# The Authors 2020", TITLE),
        (f"Citation: Vane A (2020) Moss holds\nwater. Roof Letters 13.\nOriginal Paper\n{TITLE}\n{AUTHORS}", TITLE),
        (f"Journal of Roofs\n\nhttps://doi.org/10.1/x\n{AUTHORS}", ""),
        ("Open Access\nThis article is free to read, and\nto copy.", ""),
    ],
    ids=range(6),
)
def test_the_title_is_right_or_empty(top, title):
    assert copied(top).title == title.replace("\n", " ")


@pytest.mark.parametrize("numbers", [("1 ", "2 ", "2.1 ", "3 "), ("",) * 4])
def test_cells_are_not_headings_and_running_heads_are_not_text(numbers):
    paper = copied(f"{TITLE}\n{AUTHORS}", numbers)
    assert [section.heading for section in paper.sections] == [
        "Introduction",
        "Methods > Sites",
        "Results",
        "Front matter",
        "Affiliations",
    ]
    assert paper.abstract == PROSE * 9 + "So it goes."
    assert "copied from a PDF" in paper.warnings[0]


def test_a_structured_abstract_stays_one():
    parts = ["Abstract", "Background", PROSE, "Results", PROSE, "Keywords: moss", "Background", PROSE]
    paper = paper_from_text("\n".join(["Moss on roofs", *parts]))
    assert paper.abstract == f"Background: {PROSE}Results: {PROSE}".strip()
    assert [section.heading for section in paper.sections] == ["Background", "Keywords"]
