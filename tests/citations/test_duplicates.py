import gzip
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from sciread.citations.duplicates import Duplicate, find_duplicates, search
from sciread.citations.duplicates.keys import key_of
from sciread.citations.exports import ReadOptions, file_export
from sciread.citations.exports.record import CITATION_COLUMNS, citation_record

TITLE = "Moss and α-lichen cool the café's roofs"
PAPER = {"title": TITLE, "year": "2019"}
MOSS, NAPS = (" ".join(f"{word}{letter}" for letter in "abcdefghijklmnopqrst") for word in ("mosses", "nurses"))


PLACED = PAPER | {"authors": "Ash, A.", "journal": "J Green Roofs", "volume": "3", "issue": "2", "pages": "266-9"}
IN_PRESS = PLACED | {"year": "2018", "volume": "", "issue": "", "pages": "1-4", "abstract": MOSS}
CASES = Path(__file__).parents[1] / "fixtures" / "duplicates"


def found_in(*papers):
    return find_duplicates(citation_record("a", CITATION_COLUMNS, paper.get("abstract", ""), paper) for paper in papers)


def duplicates(*papers):
    return found_in(*papers)[0]


@pytest.mark.parametrize("path", sorted(CASES.glob("*/*")), ids=lambda path: f"{path.parent.name}/{path.name}")
def test_exports_of_two_records(path):
    records = list(file_export(path, path.name, ReadOptions()).records())
    for pair in (records, records[::-1]):
        assert find_duplicates(pair)[1].unique == {"same": 1, "distinct": 2}[path.parent.name]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Tumour anaemia: a randomised multicentre programme", "TUMOR ANEMIA - A RANDOMIZED MULTI-CENTER PROGRAM"),
        ("The CD4<sup>+</sup> count in type II diabetes", "CD4(+) count in type 2 diabetes."),
        ("Ten years and 1,000 naps at ≥ 2·5 h", "10 years and 1000 naps at >=2.5 h"),
        ("Pre- and post-shift naps", "Pre and postshift naps"),
        ("HER2− tumours at −80 °C", "HER2- tumours at -80 C"),
        ("Couchco® plus tea vs. tea", "Couchco(R) + tea versus tea"),
        ("The “nap” trial", "The â€œnapâ€\x9d trial"),
        ("Naps", "[Naps (author's transl)]. [Review] [12 refs] [German]"),
        ("Naps", "Naps.[see comment][erratum appears in J Naps. 2004 Mar;3(2):9]"),
        ("Naps", "Naps [4]"),
        ("Naps", "Naps (Review)"),
        ("Naps", "RETRACTED: Naps (Retracted article. See vol. 3, pg. 9, 2020)"),
        ("Naps", "Naps ORIGINAL (NON-ENGLISH) TITLE Nickerchen"),
        ("Naps", "Naps 11 Medical and Health Sciences 1110 Nursing"),
    ],
)
def test_titles_that_databases_respell(first, second):
    assert (
        len({key_of(1, citation_record("a", CITATION_COLUMNS, "", {"title": one})).title for one in (first, second)})
        == 1
    )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("ER+ PR- tumours", "ER- PR+ tumours"),
        ("HER2- tumours", "HER2 tumours"),
        ("adults < 65", "adults > 65"),
        ("1.5 mg", "15 mg"),
        ("1-5 years", "15 years"),
        ("storage at -20", "storage at 20"),
        ("C++", "C#"),
        ("hepatitis A", "hepatitis E"),
        ("men", "women"),
        ("Iran", "Iraq"),
        ("hypertension", "hypotension"),
        ("the ward", "the ward: five-year follow-up"),
        ("the ward [part one]", "the ward [part two]"),
    ],
)
def test_a_sign_a_number_or_a_word_tells_reports_apart_though_all_else_agrees(first, second):
    alike = PLACED | {"doi": "10.1/supplement", "abstract": MOSS}
    assert duplicates(*(alike | {"title": f"Rest rooms and {title} at night"} for title in (first, second))) == {}


@pytest.mark.parametrize(
    "other",
    [
        {"journal": "The Journal of Green Roofs : official organ of the Roof Society", "volume": "", "pages": ""},
        {"journal": "JGR", "volume": "", "pages": ""},
        {"journal": "Gründach", "issue": "2 Pt 1", "pages": "0266-0269", "year": "2020"},
        {"authors": "van der Ash A; Elm D"},
        {"authors": "Elm, D.; Ash, A."},
        {"authors": "Roof Study Group"},
        {"pages": "09-Feb"},
        {"volume": "2019"},
        {"title": TITLE.replace("roofs", "rooffs")},
        {"title": f"{TITLE}: a field study", "pages": "266-+"},
        {"title": "[Cooling of a coffee house by plants]."},
    ],
)
def test_copies_as_other_databases_have_them(other):
    assert list(duplicates(PLACED, PLACED | other)) == list(duplicates(PLACED | other, PLACED)) == [2]


@pytest.mark.parametrize("other", [{"abstract": NAPS}, {"authors": "Anna, A."}])
def test_on_the_same_pages_a_database_may_have_its_own_abstract_or_mistake_a_name(other):
    assert list(duplicates(PLACED | {"abstract": MOSS}, PLACED | {"abstract": MOSS} | other)) == [2]


@pytest.mark.parametrize("shared", [{"doi": "10.1/a"}, {"abstract": MOSS}])
def test_a_paper_in_press_is_a_copy_of_the_printed_one(shared):
    assert list(duplicates(IN_PRESS | shared, PLACED | shared)) == [2]


@pytest.mark.parametrize(
    ("first", "second", "why"),
    [
        (PLACED | {"doi": "10.1/a"}, PLACED | {"doi": "10.1/b"}, "same title; other DOI"),
        (PLACED | {"doi": "10.1/a", "pmid": "7"}, PLACED | {"doi": "10.1/a", "pmid": "8"}, "same title; other PMID"),
        (PLACED, PLACED | {"authors": "Elm D"}, "same title; other authors"),
        (PLACED, PLACED | {"pages": "S44"}, "same title; other stage, pages"),
        (PLACED | {"pages": "1-9"}, PLACED | {"pages": "1-9", "title": f"{TITLE} in winter"}, "similar title"),
        (PAPER, PAPER | {"title": f"P-17 {TITLE}"}, "similar title"),
        (PAPER, PAPER | {"year": "2020"}, "same title; other year"),
        (PAPER, PAPER | {"title": TITLE.replace("roofs", "rooves")}, "similar title"),
        (PAPER | {"authors": "Ash A"}, {"title": TITLE.replace("Moss", "Mass"), "authors": "Ash A"}, "similar title"),
        (PAPER | {"doi": "10.1/a"}, {"doi": "doi:10.1/a", "title": "Moos kühlt Dächer", "year": "2020"}, "same DOI"),
        (PLACED, PLACED | {"title": "Moos kühlt Dächer"}, "same pages"),
        (PLACED, PLACED | {"title": f"Erratum: {TITLE}", "pages": "400"}, None),
        (PLACED, PLACED | {"authors": "Elm D", "pages": "400"}, None),
        (PLACED, PLACED | {"year": "2021", "journal": "Moss", "volume": "9", "pages": "400"}, None),
        (PAPER | {"title": f"{TITLE}, part I"}, PAPER | {"title": f"{TITLE}, part II"}, None),
    ],
)
def test_near_matches_are_flagged_and_left_to_screen(first, second, why):
    found, counts = found_in(first, second)
    assert (found, counts.unique) == ({}, 2)
    assert counts.possible == ({2: Duplicate(1, why)} if why else {})
    assert dict(counts.rows()).get("  of which possible copies") == (1 if why else None)


@pytest.mark.parametrize("title", ["Rest rooms for night nurses on ward {}", ""])
def test_a_supplement_with_one_doi_keeps_every_study_in_linear_time(monkeypatch, title):
    compared, are_copies = [], search.are_copies
    monkeypatch.setattr(search, "are_copies", lambda *given: compared.append(1) or are_copies(*given))
    shared = {"doi": "10.1/supplement", "year": "2019", "authors": "Ash A"}
    count = 5000 if title else 200
    studies = [shared | {"title": title.format(n), "abstract": f"We studied ward {n}. {MOSS}"} for n in range(count)]
    found, counts = found_in(*studies, studies[-1])
    assert (found, counts.possible) == ({count + 1: Duplicate(count, "DOI")}, {})
    assert len(compared) < 31 * count


def test_a_doi_alone_does_not_vouch_for_a_misspelt_title():
    alike = {"doi": "10.1/a", "authors": "Ash A", "abstract": MOSS}
    found, counts = found_in(*(alike | {"title": f"Night nurses in {land}"} for land in ("Gambia", "Zambia")))
    assert (found, counts.possible) == ({}, {2: Duplicate(1, "similar title")})


def test_a_bare_record_does_not_join_two_that_conflict():
    papers = [
        PAPER | {"volume": "3", "issue": "1"},
        PAPER | {"journal": "Moss", "issue": "1"},
        PAPER | {"journal": "Tea"},
    ]
    assert found_in(*papers)[1].unique == 2


@pytest.mark.parametrize(
    ("first", "second", "by"),
    [
        ({"doi": "10.1/Ab"}, {"doi": "https://doi.org/10.1%2Fab"}, "DOI"),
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


def test_two_copies_of_such_a_record_still_join_each_other():
    found = duplicates(PAPER, PAPER | {"doi": "10.1/preprint"}, PAPER | {"doi": "10.1/article"}, PAPER)
    assert found == {4: Duplicate(1, "title and year")}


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


def test_real_searches_have_no_false_match_and_few_missed(real_data):
    marked = matched = 0
    for path in sorted((real_data / "duplicates").glob("*.xml.gz")):
        root = etree.fromstring(gzip.decompress(path.read_bytes()))
        captions = ("".join(record.xpath("caption//text()")) for record in root.iter("record"))
        copies = {number for number, caption in enumerate(captions, 1) if caption == "Duplicate"}
        found, counts = find_duplicates(file_export(path, path.name, ReadOptions()).records())
        sure, near = ({*pairs, *(pair.of for pair in pairs.values())} for pairs in (found, counts.possible))
        assert sure <= copies <= sure | near
        marked, matched = marked + len(copies), matched + len(sure)
    assert marked == 395 and matched / marked >= 0.99
