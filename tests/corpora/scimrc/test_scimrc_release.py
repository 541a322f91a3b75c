import gzip
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from question_files import asked, paper, write_lines

from sciread.corpora.scimrc.categories import CATEGORIES, category_name, release_name
from sciread.corpora.scimrc.questions import read_questions
from sciread.corpora.scimrc.scimrc_release import write_release
from sciread.errors import InputError
from sciread.records import Reference
from sciread.runtime.project import SAMPLE


def test_every_layout_gives_the_same_questions(tmp_path):
    papers = [paper("p1"), paper("p2")]
    expected = read_questions(write_lines(tmp_path / "lines.jsonl", papers))
    assert (expected[0].perspective, expected[0].category) == ("beginner", "Methods")
    assert expected[0].paper.captions == ["Figure 1: The vat."]
    keyed = {own["id"]: {name: value for name, value in own.items() if name != "id"} for own in papers}
    for name, text in {
        "keyed.json": json.dumps(keyed, indent=2),
        "list.json": json.dumps(papers).replace('"paragraphs"', '"paragraph"'),
        "windows.jsonl": "\ufeff" + "\r\n\r\n".join(map(json.dumps, papers)).replace(": 3,", ': "3",'),
    }.items():
        (tmp_path / name).write_bytes(text.encode())
        assert read_questions(tmp_path / name) == expected


@pytest.mark.parametrize("also", [{}, {"extractive_spans": [], "yes_no": None}], ids=["alone", "with QASPER's fields"])
def test_unanswerable_comes_first_and_retrieved_evidence_is_not_gold(tmp_path, also):
    entry = asked(unanswerable=True, free_form_answer="We will try.", evidenceAnnotate="", evidence=["found"], **also)
    [question] = read_questions(write_lines(tmp_path / "a.jsonl", [paper("p", entry)]))
    assert question.references == [Reference("We will try.", "unanswerable")]


def test_qasper_answers(tmp_path):
    blank = {"unanswerable": False, "extractive_spans": [], "yes_no": None, "free_form_answer": "", "evidence": ["e"]}
    kinds = [{"extractive_spans": ["a", "b"]}, {"yes_no": False}, {"yes_no": True}, {"unanswerable": True}]
    entry = {"question": "Is it?", "question_id": "x", "answers": [{"answer": blank | kind} for kind in kinds]}
    [question] = read_questions(write_lines(tmp_path / "a.json", [paper("p", entry)]))
    assert question.answers == ["a, b", "No", "Yes", "Unanswerable"]
    assert (question.answer_type, question.perspective, question.references[0].evidence) == ("yes_no", None, ["e"])


def test_writing_and_reading_again_changes_nothing(tmp_path):
    questions = read_questions(SAMPLE / "smrc_train.jsonl")
    write_release(questions, tmp_path / "again.jsonl.gz")
    assert read_questions(tmp_path / "again.jsonl.gz") == questions


def test_categories():
    assert len(CATEGORIES) == 28
    assert [category_name(release_name(name)) for name in CATEGORIES] == list(CATEGORIES)
    assert category_name("先前工作不足") == category_name("17") == category_name(17.0) == CATEGORIES[16]
    assert category_name("poetry") is None


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no paper"),
        (b"<PubmedArticleSet/>", "line 1: not valid JSON"),
        (json.dumps(paper()).encode() + b'\n{"id": ', "line 2: not valid JSON"),
        (b'{"name": "x"}', "not SciMRC or QASPER"),
        (b'{"a": {"full_text": []}, "a": {"full_text": []}}', "'a' is given twice"),
        (b"[" * 100_000, "nested too deeply"),
        (b"\xff\xfe{", "not UTF-8"),
        (json.dumps(paper("p", asked(text="\ud83d"))).encode(), "half a character"),
        (gzip.compress(json.dumps(paper()).encode())[:-30], "truncated"),
        (json.dumps(paper("p", asked(code=7))).encode(), "paper p, question 1: unknown annotateType '7'"),
        (json.dumps(paper("p", asked(answerType="essay"))).encode(), "unknown answerType"),
        (json.dumps(paper("p", asked(free_form_answer="a" * 100_001))).encode(), "limit of 100,000"),
    ],
    ids=range(12),
)
def test_bad_files(tmp_path, content, message):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_questions(tmp_path / "bad.json")


def _places(value):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, child in children:
        yield value, key
        yield from _places(child)


junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["answer", "caption"]), inner),
    max_leaves=4,
)


@given(st.data(), junk)
def test_any_wrong_field_is_read_or_refused_cleanly(tmp_path_factory, data, value):
    record = paper()
    holder, key = data.draw(st.sampled_from(list(_places(record))))
    holder[key] = value
    with suppress(InputError):
        questions = read_questions(write_lines(tmp_path_factory.getbasetemp() / "fuzzed.jsonl", [record]))
        assert all(isinstance(answer, str) for question in questions for answer in question.answers)
