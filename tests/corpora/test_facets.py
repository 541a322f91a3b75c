import json

import pytest

from sciread.corpora.facets import load_faceted, read_faceted
from sciread.errors import InputError
from sciread.records import Section

FACETSUM = {
    "title": "Queues in Bakeries",
    "section_names": ["__NO_TITLE__", "1. Introduction"],
    "sections": [["A note."], ["Queues are long.", "", "We time them."]],
    "abstract_sections_names": [
        "PURPOSE",
        "Design/methodology/approach",
        "Findings",
        "Social impact",
        "Originality/value",
    ],
    "abstract_sections": [["To time", "queues."], ["A stopwatch."], ["They are long."], ["None."], ["A first."]],
}
ACLSUM = {
    "summary": {"challenge": "Parsers are slow.", "approach": "They cache.", "outcome": ""},
    "sentences": {"abstract": ["Parsing is slow .", "We cache ."], "conclusion": ["It helps ."]},
}


def write(path, *records):
    path.write_text("\ufeff" + "\r\n\r\n".join(map(json.dumps, records)), encoding="utf-8")
    return path


def test_both_formats_are_read(tmp_path):
    first, second = read_faceted(write(tmp_path / "train.jsonl", FACETSUM, ACLSUM))
    assert first.summaries == {
        "purpose": "To time queues.",
        "method": "A stopwatch.",
        "findings": "They are long.",
        "value": "A first.",
    }
    assert (first.corpus, first.paper.title, first.paper.abstract) == ("FacetSum", "Queues in Bakeries", "")
    assert first.paper.sections == [
        Section("", ["A note."]),
        Section("1. Introduction", ["Queues are long.", "We time them."]),
    ]
    assert second.summaries == {"challenge": "Parsers are slow.", "approach": "They cache."}
    assert (second.corpus, second.paper.abstract) == ("ACLSum", "Parsing is slow . We cache .")
    assert second.paper.sections == [Section("Conclusion", ["It helps ."])]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ([1], "expected FacetSum's"),
        ({"full_text": []}, "expected FacetSum's"),
        (FACETSUM | {"section_names": ["One"]}, "lists of the same length"),
        (FACETSUM | {"sections": [[1], [2]]}, "`sections` must be a list of texts"),
        (ACLSUM | {"summary": "One text."}, "`summary` must map"),
    ],
)
def test_a_faulty_record_is_named_by_its_line(tmp_path, record, cause):
    with pytest.raises(InputError, match=f"line 3: .*{cause}"):
        list(read_faceted(write(tmp_path / "train.jsonl", ACLSUM, record)))


def test_papers_without_text_or_summaries_are_counted_and_left_out(tmp_path, caplog):
    gaps = [
        {"sections": [[], None]},
        {"sections": None, "section_names": None},
        {"abstract_sections_names": list("abcde")},
    ]
    file = write(tmp_path / "train.jsonl", ACLSUM, *(FACETSUM | gap for gap in gaps))
    assert [item.corpus for item in read_faceted(file)] == ["ACLSum"]
    assert "3, the first on line 3" in caplog.text


def test_splits_come_from_file_names(tmp_path):
    write(tmp_path / "val.jsonl", ACLSUM)
    with pytest.raises(InputError, match="no training paper"):
        load_faceted(tmp_path)
    write(tmp_path / "Train.jsonl", ACLSUM, ACLSUM)
    assert {split: len(papers) for split, papers in load_faceted(tmp_path).items()} == {"train": 2, "validation": 1}


def test_real_aclsum(real_data):
    splits = load_faceted(real_data / "aclsum")
    assert {split: len(papers) for split, papers in splits.items()} == {"train": 100, "validation": 50, "test": 100}
    assert {tuple(item.summaries) for item in splits["test"]} == {("challenge", "approach", "outcome")}
