"""Model-written papers, each in a layout that is easy to misread."""

from functools import cache
from pathlib import Path

import pytest

from sciread import read_paper

TITLE = "A rest room for night nurses"


@cache
def read(name):
    return read_paper(next((Path(__file__).parents[1] / "fixtures/papers").glob(f"{name}.*")))


def text(name):
    return " ".join(passage.text for passage in read(name).passages())


def left_out(name, reason):
    return [part.text for part in read(name).left_out if part.reason == reason]


def test_an_abstract_has_all_its_parts_and_nothing_from_the_margin():
    parts = read("abstract_parts").abstract
    assert parts.startswith("IMPORTANCE: Tired nurses") and parts.endswith("lowered the rate of errors.")
    assert parts.count(": ") == 5
    assert read("abstract_margin").abstract.startswith("Purpose: Shift work is common")
    assert "2021" not in read("abstract_margin").abstract and "March 3, 2021" in text("abstract_margin")
    assert read("manuscript_title").abstract.startswith("Background: Tired nurses")


def test_small_print_is_kept_under_the_heading_that_its_words_call_for():
    sections = {section.heading: " ".join(section.paragraphs) for section in read("small_print").sections}
    assert "research grants from Couchco" in sections["Competing interests"]
    assert "Example University, Exampleton" in sections["Affiliations"]


@pytest.mark.parametrize("name", ["cover", "pale_title", "manuscript_title", "word_html"])
def test_the_title(name):
    assert read(name).title.startswith(TITLE)


@pytest.mark.parametrize(
    ("name", "column", "cells"),
    [
        ("continued_rows", 3, ["Errors", *map(str, range(101, 146))]),
        ("continued_rows", 2, ["Remark", *["moved"] * 3, *[""] * 42]),
        ("supplement_label", 2, ["Rate", "31", "38", "44", "36"]),
        ("group_p", 3, ["P value", "", ".002", ".002", "", ".30", ".30", ".30", "", ".05", ".05"]),
        ("drawn_minus", 1, ["Change", "-0.42", "0.90", "-1.35"]),
        ("note_as_rows", -1, ["Last score, mean (SD)", "25.2 (11.9)", "27.7 (10.5)", "30.5 (9.8)"]),
        ("wrapped_labels", 1, ["Treated", "12", "3", "-1.2"]),
    ],
)
def test_a_tables_column(name, column, cells):
    (table,) = read(name).tables
    assert ([row[column] for row in table.rows], table.warnings) == (cells, [])


def test_a_tables_headings_names_and_notes():
    assert read("span_uneven").tables[0].rows[0][1:] == ["Drug A", "Drug A", "Drug B", "Drug B", "Drug C"]
    assert read("wrapped_labels").tables[0].rows[2][0] == "Nights spent in hospital after the first visit"
    assert "Adjusted for age, grade" in read("side_notes").tables[0].notes[1]
    assert read("note_as_rows").tables[0].notes[0].startswith("The periods differed")
    assert read("supplement_label").tables[0].name == "S1 Table"


def test_stacked_rows_and_a_picture_in_jats():
    assert read("broken_rows").tables[0].rows[2:] == [["Male", "12", "14"], ["Female", "28", "26"]]
    (table,) = read("picture_cell").tables
    assert (table.rows[1], len(table.warnings)) == (["Blinded", "[picture]", "No"], 1)


def test_struck_words_references_and_a_figures_key_are_left_out_with_their_reason():
    assert "In all, 240 nurses" in text("struck") and "was lower" in text("struck")
    assert left_out("struck", "struck out") == ["212", "not"]
    assert "Alder" not in text("bare_references") and text("bare_references").count("A quiet room") == 9
    assert left_out("bare_references", "reference")[0].count("Alder") == 8
    assert "Results > Sleep on the ward" in [section.heading for section in read("figure_label").sections]
    assert left_out("figure_label", "figure")[0].endswith("Night shifts")


def test_a_ligature_does_not_split_its_word():
    assert "significant, and the final figures confirm it" in text("split_ligature")
