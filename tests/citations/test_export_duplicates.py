import pytest
from hypothesis import given
from hypothesis import strategies as st

from sciread.citations.duplicates import Duplicate, find_duplicates
from sciread.citations.exports import ReadOptions, file_export
from sciread.citations.exports.record import CITATION_COLUMNS, citation_record

TITLE = "Moss and α-lichen cool the café's roofs"
PAPER = {"title": TITLE, "year": "2019"}
MOSS, NAPS = (" ".join(f"{word}{letter}" for letter in "abcdefghijklmnopqrst") for word in ("mosses", "nurses"))


def duplicates(*papers):
    records = (citation_record("a", CITATION_COLUMNS, paper.get("abstract", ""), paper) for paper in papers)
    return find_duplicates(records)[0]


@pytest.mark.parametrize(
    ("first", "second", "by"),
    [
        ({"doi": "10.1/Ab"}, {"doi": "https://doi.org/10.1%2Fab"}, "DOI"),
        (PAPER | {"doi": "10.1/a"}, {"doi": "doi:10.1/a", "title": "Moos kühlt Dächer", "year": "2020"}, "DOI"),
        ({"pmid": "7"}, PAPER | {"pmid": "PMID: 7"}, "PMID"),
        (PAPER | {"pmid": "7", "doi": "10.1/a"}, PAPER | {"pmid": "7", "doi": "10.1/mistyped"}, "PMID"),
        (
            PAPER,
            PAPER | {"title": "[MOSS & alpha lichen cool the <i>cafe’s</i> roofs].", "doi": "10.1/a"},
            "title and year",
        ),
        (PAPER, PAPER | {"title": f"{TITLE}; [Moos und Flechten kühlen die Dächer des Cafés]"}, "title and year"),
        (PAPER | {"authors": "Ng WK"}, PAPER | {"authors": "Wai Kit Ng"}, "title and year"),
        (
            PAPER | {"authors": "Moss Group", "abstract": MOSS},
            PAPER | {"authors": "Ash A", "abstract": MOSS},
            "title and year",
        ),
        (*[{"title": "Gout", "year": "2019", "authors": "Ash A"}] * 2, "title and year"),
        (*[{"title": "Reply", "year": "2019", "authors": "Ash A", "volume": "3", "pages": "9"}] * 2, "title and year"),
    ],
)
def test_copies_are_found(first, second, by):
    assert duplicates(first, second) == duplicates(second, first) == {2: Duplicate(1, by)}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (PAPER | {"doi": "10.1/preprint"}, PAPER | {"doi": "10.1/article"}),
        (PAPER | {"pmid": "7"}, PAPER | {"pmid": "8"}),
        (PAPER, PAPER | {"year": "2020"}),
        ({"title": TITLE}, {"title": TITLE}),
        (PAPER | {"title": f"{TITLE}, part I"}, PAPER | {"title": f"{TITLE}, part II"}),
        (PAPER, PAPER | {"publication_types": "Published Erratum"}),
        (PAPER, PAPER | {"title": f"{TITLE} [corrigendum to the article in the last issue]"}),
        (PAPER | {"doi": "10.1/a"}, PAPER | {"doi": "10.1/a", "title": f"Correction to: {TITLE}"}),
        (PAPER | {"authors": "Ash AB"}, PAPER | {"authors": "Birch AB"}),
        (PAPER | {"volume": "3"}, PAPER | {"volume": "55"}),
        (PAPER | {"pages": "9"}, PAPER | {"pages": "222"}),
        (PAPER | {"abstract": MOSS}, PAPER | {"abstract": NAPS}),
        (
            PAPER | {"doi": "10.1/supplement", "abstract": MOSS},
            {"doi": "10.1/supplement", "title": "Naps", "abstract": NAPS},
        ),
        (PAPER | {"doi": "10.1/book", "authors": "Ash A"}, {"doi": "10.1/book", "title": "Naps", "authors": "Elm D"}),
        ({"doi": "10.1/a", "pmid": "7"}, {"doi": "10.1/b", "pmid": "7"}),
        *(
            [{"title": title, "year": "2019", "authors": "Ash A"}] * 2
            for title in ("Editorial", "Reply to the letter to the editor", "[Not available]", "Chapter 2")
        ),
        [{"title": f"Correction to: {TITLE}", "year": "2019", "authors": "Ash A"}] * 2,
        [{"title": "Gout", "year": "2019"}] * 2,
        [{"doi": "not given", "pmid": "0"}] * 2,
    ],
)
def test_namesakes_are_not_merged(first, second):
    assert duplicates(first, second) == duplicates(second, first) == {}


def test_a_later_record_can_link_two_earlier_ones():
    assert duplicates({"doi": "10.1/a"}, {"pmid": "7"}, {"doi": "10.1/a", "pmid": "7"}) == {
        2: Duplicate(1, "PMID"),
        3: Duplicate(1, "DOI"),
    }


def test_a_record_that_could_be_either_of_two_joins_neither():
    assert duplicates(PAPER, PAPER | {"doi": "10.1/preprint"}, PAPER | {"doi": "10.1/article"}) == {}


def test_the_copy_with_an_abstract_is_the_one_kept():
    assert duplicates(PAPER, PAPER | {"abstract": MOSS}, PAPER | {"abstract": MOSS}) == dict.fromkeys(
        (1, 3), Duplicate(2, "title and year")
    )


@given(st.lists(st.tuples(st.integers(1, 4), st.sets(st.sampled_from(["doi", "pmid", "title"]))), max_size=12))
def test_a_copy_points_at_a_kept_record_of_its_own_paper(copies):
    def paper(number, known):
        fields = {"doi": f"10.1/{number}", "pmid": str(number), "title": f"{TITLE} {number}"}
        return {"year": "2019"} | {name: fields[name] for name in known}

    found = duplicates(*(paper(*copy) for copy in copies))
    kept = [copy for number, copy in enumerate(copies, 1) if number not in found]
    for number, duplicate in found.items():
        assert duplicate.of not in found and copies[duplicate.of - 1][0] == copies[number - 1][0]
    assert not any(a[0] == b[0] and a[1] & b[1] for at, a in enumerate(kept) for b in kept[:at])


def test_real_exports_of_one_search_are_matched(real_data):
    names = ("wos_tab_utf8.txt", "wos_tagged.txt", "embase.csv", "rayyan.csv", "zotero.csv", "acm_endnote.enw")
    exports = (file_export(real_data / "exports" / name, name, ReadOptions()) for name in names)
    _, counts = find_duplicates(record for export in exports for record in export.records())
    assert (counts.identified, counts.matched_by, counts.unique) == (853, {"DOI": 67, "title and year": 3}, 783)
