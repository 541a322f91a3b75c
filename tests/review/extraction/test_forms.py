"""Forms as people write them."""

import pytest
from openpyxl import Workbook

from sciread import InputError, SciReadError
from sciread.readers.outcomes.records import OutcomeQuery
from sciread.review.extraction import Field, load_form, make_form

FIELDS = (
    Field("size", "How many?", kind="number"),
    Field("blinded", "Was it blinded?", ("yes", "no", "1,000 times")),
    Field("Why?", "Why?"),
)
LIST = """
- name: size
  question: How many?
  kind: Number
- Column: blinded
  Question: Was it blinded?
  choices: [yes, no, "1,000 times"]
- Why?
"""
MAPPING = """
title: My form
columns:
  size: {question: "How many?", type: a number, choices: null}
  blinded:
    question: >
      Was it
      blinded?
    choices: yes; no; 1,000 times
  Why?: Why?
"""


def test_the_packaged_forms_have_their_columns():
    study = "aim, design, population, sample size, intervention, comparator, main outcome, main result, limitations"
    study += ", funding, competing interests"
    trial = f"{study}, registration, sequence generation, allocation concealment, blinding, missing data"
    assert [", ".join(field.name for field in load_form(name).fields) for name in ("study", "Trial")] == [study, trial]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("form.yaml", LIST),
        ("form.YML", "\ufeff" + MAPPING.replace("\n", "\r\n")),
        (
            "form.csv",
            "name,question,choices,kind\nsize,How many?,,number\n"
            'blinded,Was it blinded?,"yes, no, 1,000 times",\n,Why?',
        ),
        (
            "form.csv",
            "My form\n\nTYPE;Question;Column;Options;notes\nnumeric;How many?;size;;x\n"
            ";Was it blinded?;blinded;yes|no|1,000 times\n;;;\n;Why?",
        ),
    ],
)
def test_each_way_of_writing_a_form_gives_the_same(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8", newline="")
    assert load_form(tmp_path / name).fields == FIELDS


def test_a_workbook_is_a_form(tmp_path):
    book = Workbook()
    for row in [["name", "question", "kind", "choices"], [2020, "Was it blinded?", "Yes/No", "yes\nno"]]:
        book.active.append(row)
    book.save(tmp_path / "form.xlsx")
    assert load_form(tmp_path / "form.xlsx").fields == (Field("2020", "Was it blinded?", kind="yes_no"),)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("f.yaml", "", "has no question"),
        ("f.yaml", "just words", "a list of columns"),
        ("f.yaml", "aim: Why?\nAim: What for?", "line 2: two columns are called 'Aim'"),
        ("f.yaml", "- name: aim", "line 1: the question is empty"),
        ("f.yaml", "- question: Why?\n  chioces: [a, b]", "line 2: .* but no 'chioces'"),
        ("f.yaml", "- question: Why?\n  question: How?", "line 2: the question is given twice"),
        ("f.yaml", "- question: Why?\n  kind: date", "not 'date'"),
        ("f.yaml", "- question: Why?\n  choices: [a, A]", "given twice"),
        ("f.yaml", "- question: Why?\n  choices: [a, b]\n  kind: list", "either choices or a kind"),
        ("f.yaml", "aim: Note: why?", "line 1: this is not YAML"),
        ("f.yaml", "- " * 2000, "this is not YAML"),
        ("f.yaml", "- &a {question: Why, choices: [*a]}", "text is expected"),
        ("f.yaml", "".join(f"- Why {number}?\n" for number in range(201)), "limit of 200"),
        ("f.csv", "name,question,choices\nsex,Which sex?,male/female", "row 2: 'male/female' is the only choice"),
        ("f.csv", "name,text\naim,Why?", "no column is called 'question'"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_form_is_refused_with_its_place(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=cause):
        load_form(tmp_path / name)


def test_questions_are_their_own_names_unless_they_have_one():
    assert make_form(["Why? ", "Why? "]).fields == (Field("Why? ", "Why? "),)
    assert make_form("Why?") == make_form({"Why?": "Why?"})
    with pytest.raises(SciReadError, match="two columns"):
        make_form({"aim": "Why?"}, load_form("study"))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "form.yaml",
            "- name: pain\n  outcome: Schmerz ± 3\n  intervention: yoga\n  comparator: rest\n  kind: Continuous",
        ),
        ("form.csv", "Name;Outcome;Intervention;Comparator;Kind\r\npain;Schmerz ± 3;yoga;rest;continuous\r\n"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_column_may_name_an_outcome_however_the_form_was_saved(tmp_path, name, text, encoding):
    (tmp_path / name).write_text(text, encoding=encoding)
    [field] = load_form(tmp_path / name).fields
    assert (field.name, field.outcome) == ("pain", OutcomeQuery("Schmerz ± 3", "yoga", "rest", "continuous"))


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ("comparator: rest", "kind must be continuous or binary"),
        ("kind: binary", "the comparator is empty"),
        ("comparator: rest, kind: binary, question: Why", "either a question or an outcome"),
    ],
)
def test_an_outcome_that_lacks_a_part_is_refused(tmp_path, parts, cause):
    (tmp_path / "form.yaml").write_text(f"- {{outcome: falls, intervention: yoga, {parts}}}")
    with pytest.raises(InputError, match=f"line 1: .*{cause}"):
        load_form(tmp_path / "form.yaml")
