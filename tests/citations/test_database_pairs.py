"""Model-written pairs of records, each spelt as its database exports it."""

import pytest

from sciread.citations.duplicates import find_duplicates
from sciread.citations.exports import ReadOptions, file_export

TITLE = "Nap rooms and medication errors in night nurses: a randomised trial"
OPENING = (
    "Night nurses sleep badly, and tired nurses make medication errors. Planned naps restore alertness in pilots and "
    "drivers, but hospitals rarely offer a quiet room, and the effect of such rooms on patient safety is unknown. "
    "The NAPS programme therefore gave nurses on forty wards either a nap room or their usual break for one winter."
)
ABSTRACT = f"{OPENING} Errors fell by 12%."
OTHER = f"{OPENING} Sick leave did not change."
FORMS = {
    "pubmed": "PMID- {pmid}\nTI  - {title}.\nFAU - {author}\nAB  - {abstract}\nDP  - {year} Mar\nTA  - {journal}\n"
    "VI  - {volume}\nIP  - {issue}\nPG  - {pages}\nPT  - {kind}\nLID - {doi} [doi]\n",
    "scopus": "TY  - JOUR\nAU  - {author}\nTI  - {title}\nPY  - {year}\nT2  - {journal}\nVL  - {volume}\n"
    "IS  - {issue}\n"
    "SP  - {first}\nEP  - {last}\nDO  - {doi}\nAB  - {abstract}\nC2  - {pmid}\nM3  - {kind}\nDB  - Scopus\nER  -\n",
    "embase": "TY  - JOUR\nM3  - {kind}\nY1  - {year}\nVL  - {volume}\nIS  - {issue}\nSP  - {first}\nEP  - {last}\n"
    "JF  - {journal}\nT1  - {title}\nA1  - {author}\nN2  - {abstract}\nDB  - Embase\nC5  - {pmid}\n"
    "DO  - {doi}\nER  -\n",
    "cochrane": "TY  -  JOUR\nAN  -  CN-01\nAU  -  {author}\nTI  -  {title}\nJA  -  {journal}\nPY  -  {year}\n"
    "VL  -  {volume}\nIS  -  {issue}\nSP  -  {pages}\nC3  -  PUBMED {pmid}\nM3  -  {kind}\nDO  -  {doi}\n"
    "AB  -  {abstract}\nER  -\n",
    "wos": "FN Clarivate\nVR 1.0\nPT J\nAU {author}\nTI {title}\nSO {journal}\nDT {kind}\nAB {abstract}\nPY {year}\n"
    "VL {volume}\nIS {issue}\nBP {first}\nEP {last}\nDI {doi}\nPM {pmid}\nER\n",
}
SPELLINGS = {
    "pubmed": {"author": "Müller-Ash, Anna", "journal": "Int J Nurs Stud", "pages": "266-72", "pmid": "31"},
    "scopus": {"author": "Müller-Ash A.", "abstract": f"Background: {ABSTRACT} © 2019 Elsevier Ltd"},
    "embase": {"author": "Muller-Ash, A.", "title": TITLE.replace("a randomised", "A randomized")},
    "cochrane": {"author": "Muller‐Ash, A", "pages": "266‐272", "kind": "Journal article"},
    "wos": {"author": "Mueller-Ash, A", "journal": "INTERNATIONAL JOURNAL OF NURSING STUDIES", "title": TITLE.upper()},
}
PAPER = {"title": TITLE, "abstract": ABSTRACT, "year": "2019", "volume": "93", "issue": "2", "pages": "266-272"}
PAPER |= {"journal": "International Journal of Nursing Studies", "kind": "Article", "doi": "10.1/naps", "pmid": ""}
NO_IDS = {"doi": "", "pmid": ""}
NOWHERE = NO_IDS | {"volume": "", "issue": "", "pages": ""}
TALK = {"doi": "10.1/supplement", "pmid": "", "issue": "Suppl 2", "pages": "A12", "kind": "Conference proceeding"}
REGISTERED = NOWHERE | {"journal": "", "kind": "Trial registry record"}


@pytest.fixture
def counted(tmp_path):
    def read(database, changes):
        fields = PAPER | SPELLINGS[database] | changes
        first, _, last = fields["pages"].partition("-")
        (path := tmp_path / "export.txt").write_text(FORMS[database].format(**fields, first=first, last=last), "utf-8")
        return file_export(path, database, ReadOptions()).records()

    def count(first, first_changes, second, second_changes):
        records = [*read(first, first_changes), *read(second, second_changes)]
        [unique] = {find_duplicates(pair)[1].unique for pair in (records, records[::-1])}
        return unique

    return count


COPIES = {
    "as it is": {},
    "without identifiers": NO_IDS,
    "without an abstract": NO_IDS | {"abstract": ""},
    "in press": NOWHERE | {"year": "2018", "doi": "10.1/NAPS", "kind": "Article in Press"},
    "an article number": {"pages": "103412", "abstract": ""},
    "a group as author": {"author": "NAPS Investigators"},
    "a garbled name": {"author": "M�ller-Ash, A"},
    "without its subtitle": {"title": TITLE.partition(":")[0]},
    "a footnote's mark": {"title": f"{TITLE}*"},
    "the database's own abstract": NOWHERE
    | {"doi": "10.1/naps", "abstract": "INTERVENTION: " + "abcdefghijkl".replace("", " ward")},
    "a journal's other name": NO_IDS | {"journal": "IJNS (Oxford, England)"},
}


@pytest.mark.parametrize("database", FORMS)
@pytest.mark.parametrize("case", COPIES)
def test_copies_are_one_record(counted, database, case):
    assert counted("pubmed", {}, database, COPIES[case]) == 1


LATER = NO_IDS | {"issue": "6", "pages": "901", "abstract": ""}
REPORTS = {
    "parts": ({"title": f"{TITLE}. Part I"}, NO_IDS | {"title": f"{TITLE}. Part II", "pages": "272-280"}),
    "lettered parts": (TALK | {"title": f"{TITLE}. Part A"}, TALK | {"title": f"{TITLE}. Part B", "abstract": OTHER}),
    "a follow-up": ({}, NOWHERE | {"title": f"{TITLE} - long-term follow-up", "abstract": OTHER}),
    "an erratum": ({}, LATER | {"title": f"Corrigendum to “{TITLE}” [Int. J. Nurs. Stud. 93 (2019) 266-272]"}),
    "an erratum of the same name": ({}, NOWHERE | {"kind": "Erratum", "abstract": ""}),
    "a reply": ({}, NOWHERE | {"title": f"{TITLE} - Authors' reply", "abstract": ""}),
    "a reply of the same name": ({}, LATER | {"kind": "Letter"}),
    "a reply in press": ({}, NOWHERE | {"kind": "Letter", "abstract": ""}),
    "letters on one page": (
        LATER | {"doi": "10.1/c", "author": "Wang, Y"},
        LATER | {"doi": "10.1/c", "author": "Wang, L"},
    ),
    "its conference abstract": ({}, TALK | {"doi": ""}),
    "its conference abstract, unplaced": ({}, NOWHERE | {"kind": "Conference proceeding", "journal": ""}),
    "companion abstracts": (TALK, TALK | {"title": f"{TITLE} - subgroup analysis", "abstract": OTHER, "pages": "A13"}),
    "companion abstracts, untyped": (
        TALK | {"kind": "Article"},
        TALK | {"kind": "Article", "title": TITLE.replace("night", "non-night"), "abstract": OTHER},
    ),
    "abstracts with a figure": (TALK | {"pages": "12"}, TALK | {"title": f"{TITLE} in men", "pages": "12-14"}),
    "its thesis": ({}, NOWHERE | {"kind": "Dissertation", "journal": ""}),
    "twin registrations": (REGISTERED | {"author": "NCT01234567,"}, REGISTERED | {"author": "NCT01234568,"}),
    "a review's update": ({"doi": "10.1002/CD01.pub2"}, {"doi": "10.1002/CD01.pub3", "pmid": ""}),
}


@pytest.mark.parametrize("database", ["scopus", "embase", "cochrane", "wos"])
@pytest.mark.parametrize("case", REPORTS)
def test_other_reports_are_kept(counted, database, case):
    assert counted("cochrane", REPORTS[case][0], database, REPORTS[case][1]) == 2
