"""What a screener does with `sciread label`: several exports in; a workbook, RIS or a page out."""

import csv
import io
import json
import re
from pathlib import Path

import openpyxl
import pytest
import rispy
from browser import chromium, visit
from export_files import EXPORTS, FIRST, TEXT, TITLE
from playwright.sync_api import expect

from sciread.citations.exports import ChoiceError
from sciread.records import MOVES
from sciread.review.screening.labelling import label_files
from sciread.sheets import Worksheet, write_table

FIXTURES = Path(__file__).parents[2] / "fixtures/exports"
MOSS = "METHODS: We planted forty roofs. RESULTS: Heat fell by 12% (p < 0.01)."
TEA = "METHODS: We poured tea on 9 cafés. RESULTS: Forty roofs leaked."


def json_lines(cli, *arguments):
    return [json.loads(line) for line in cli("label", *arguments, "--format", "jsonl").out.splitlines()]


@pytest.fixture
def searches(tmp_path):
    """Two databases' results. Both have the paper on moss, but only the second has its abstract."""
    (tmp_path / "acm.enw").write_text("%0 Conference Paper\n%T Moss\n%A Ash AB\n%D 2019\n%R 10.1/MOSS\n")
    rows = [
        ["Moss", "10.1/moss", MOSS, "Ash A.B.", "green roofs"],
        ["<script>alert(1)</script>", "10.1/tea", TEA, "", ""],
    ]
    write_table(tmp_path / "ieee.csv", ["Document Title", "DOI", "Abstract", "Authors", "Author Keywords"], rows)
    return tmp_path / "acm.enw", tmp_path / "ieee.csv"


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("ris_html.ris", [4, 4, 3, 2]),
        ("html-abstracts.csv", [3] * 4),
        ("ris_stray_tag.ris", [3, 3]),
        ("columns.json", [3, 3]),
    ],
)
def test_markup_stray_tags_and_columns_give_the_right_sentences(cli, name, counts):
    records = json_lines(cli, FIXTURES / name)
    assert [len(record["sentences"]) for record in records] == counts
    assert not any(">" in sentence["text"] for record in records for sentence in record["sentences"])


def test_markup_keeps_numbers_and_its_headings_decide_moves(cli):
    first, second, _, fourth = (record["sentences"] for record in json_lines(cli, FIXTURES / "ris_html.ris"))
    assert [item["text"] for item in first[1:3]] == [
        "We sowed 10^5 spores on each roof.",
        "CO2 uptake rose (p < 0.01).",
    ]
    bold = json_lines(cli, FIXTURES / "html-abstracts.csv")[2]["sentences"]
    for sentences, moves in ((second[1:], MOVES[2:]), (fourth, MOVES[2:4]), (bold[1:], MOVES[2:4])):
        assert [(item["move"], item["confidence"]) for item in sentences] == [(move, 1) for move in moves]


def test_duplicates_are_flagged_and_counted_but_dropped_only_on_request(cli, searches):
    flagged = [(row["number"], row["duplicate_of"], row["duplicate_by"]) for row in json_lines(cli, *searches)]
    assert flagged == [(1, 2, "DOI"), (2, None, None), (3, None, None)]
    result = cli("label", *searches)
    assert "Duplicate of record 2 (same DOI)" in result.out
    told = " ".join(result.err.split())
    assert (
        "3 Records identified 1 from acm.enw 2 from ieee.csv 1 Duplicate records 1 by DOI 2 Records to screen" in told
    )
    assert "acm.enw: its record has no abstract" in told
    assert [row["number"] for row in json_lines(cli, *searches, "--duplicates", "drop")] == [2, 3]
    assert [row["duplicate_of"] for row in json_lines(cli, *searches, "--duplicates", "ignore")] == [None] * 3


def test_one_export_is_searched_for_duplicates_on_request(cli, tmp_path):
    (tmp_path / "a.ris").write_text(EXPORTS["a.ris"] * 2, encoding="utf-8")
    assert [row["duplicate_of"] for row in json_lines(cli, tmp_path, "--duplicates", "flag")] == [None, None, 1, 2]


def test_files_of_one_name_are_counted_apart(tmp_path):
    for folder in ("2023", "2024"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "savedrecs.ciw").write_text(EXPORTS["savedrecs.ciw"], encoding="utf-8")
    summary = label_files([tmp_path], tmp_path / "out.parquet")
    assert summary.counts.sources == {"2023/savedrecs.ciw": 2, "2024/savedrecs.ciw": 2}


def test_the_workbook_is_ready_for_screening(cli, searches, tmp_path):
    cli("label", *searches, "--out", tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    header, *rows = book["moves"].values
    assert header[:7] == ("number", "year", "title", "duplicate_of", "decision", "reason", "BACKGROUND")
    assert [row[:5] for row in rows[:2]] == [(1, 2019, "Moss", 2, None), (2, None, "Moss", None, None)]
    second = dict(zip(header, rows[1], strict=True))
    assert (second["keywords"], second["Document Title"], second["source"]) == ("green roofs", "Moss", "ieee.csv")
    [rule] = book["moves"].data_validations.dataValidation
    assert (rule.formula1, str(rule.sqref)[:3]) == ('"include,exclude,maybe"', "E2:")
    assert dict(book["PRISMA"].values)["Records to screen"] == 2
    assert "default" in dict(book["about"].values)["moves by"]


def test_a_citations_csv_keeps_its_columns_in_their_places(cli, tmp_path):
    (tmp_path / "a.nbib").write_text(EXPORTS["a.nbib"], encoding="utf-8")
    header, first, _ = csv.reader(io.StringIO(cli("label", tmp_path, "--format", "csv").out))
    assert header[:13] == ["pmid", "year", "title", *MOVES, "NOTE", "authors", "journal", "doi", "abstract"]
    assert first[13:] == ["Review", "naps; shift work", "Nurses/*psychology; Work, Shift"]


def test_the_result_says_which_sheet_was_read_and_offers_the_choice(tmp_path):
    extra = [Worksheet("Embase", ["Summary"], [[TEA]]), Worksheet("Log", ["Day", "Query"], [["1", "moss"]])]
    write_table(tmp_path / "a.xlsx", ["Abstract"], [[MOSS]], name="Scopus", extra=extra)

    def run(**choices):
        return label_files([tmp_path / "a.xlsx"], tmp_path / "out.csv", **choices)

    column, sheets = run().notices
    assert column.text == "a.xlsx [Embase]: the abstracts are taken from the column 'Summary'"
    assert "read the sheets 'Scopus', 'Embase'" in sheets.text and 'Left out sheet "Log"' in sheets.text
    assert (sheets.is_warning, sheets.option, sheets.choices) == (True, "sheet", ("Scopus", "Embase", "Log"))
    chosen = run(sheet="embase", column="Summary")
    assert (chosen.records, chosen.notices, chosen.first.record.abstract) == (1, [], TEA)
    with pytest.raises(ChoiceError) as caught:
        run(sheet="Log")
    assert (caught.value.option, caught.value.choices) == ("column", ("Day", "Query"))


def test_ris_has_the_moves_in_a_note_and_marks_duplicates(cli, searches, tmp_path):
    cli("label", *searches, "--out", tmp_path / "out.ris")
    assert (tmp_path / "out.ris").read_bytes().startswith(b"TY  - CPAPER\r\nTI  - Moss\r\nAU  - Ash, AB\r\n")
    copy, kept, _ = rispy.load(tmp_path / "out.ris", encoding="utf-8")
    assert (copy["keywords"], copy["notes"][-1]) == (["sciread: duplicate"], "Duplicate of record 2 (same DOI)")
    assert kept["abstract"] == MOSS
    assert kept["notes"][0].endswith("| METHODS: We planted forty roofs. | RESULTS: Heat fell by 12% (p < 0.01).")


@pytest.mark.parametrize("name", ["a.ris", "pubmed.xml", "biblatex.bib", "a.csv", "openalex.json"])
def test_ris_comes_back_as_it_was_written(cli, tmp_path, name):
    (tmp_path / name).write_text(EXPORTS[name], encoding="utf-8")
    cli("label", tmp_path / name, "--out", tmp_path / "once.ris")
    first, _ = json_lines(cli, tmp_path / "once.ris")
    assert (first["pmid"], first["doi"], first["title"], first["year"]) == ("11", FIRST["doi"], TITLE, 2019)
    assert (len(first["authors"]), first["journal"], first["keywords"][:2]) == (2, "Sleep", ["naps", "shift work"])
    assert " ".join(sentence["text"] for sentence in first["sentences"]) == TEXT
    cli("label", tmp_path / "once.ris", "--out", tmp_path / "twice.ris")
    once, twice = (sorted((tmp_path / f"{n}.ris").read_text("utf-8").splitlines()) for n in ("once", "twice"))
    assert once == twice


def test_no_text_passes_for_a_ris_tag(cli, tmp_path):
    write_table(tmp_path / "a.csv", ["Title", "Abstract"], [["A\nER  - ", "It fell.\nER  - \nTY  - JOUR\nAB  - No."]])
    assert len(rispy.loads(cli("label", tmp_path, "--format", "ris").out)) == 1


def test_the_page_is_searched_and_filtered_by_move(cli, searches, tmp_path):
    cli("label", *searches, "--out", tmp_path / "out.html")
    with (
        chromium() as browser,
        visit(browser, (tmp_path / "out.html").as_uri(), viewport={"width": 360, "height": 700}) as page,
    ):

        def shown(*numbers):
            expect(page.locator("article:visible h2")).to_have_text(
                [re.compile(f"^{n}\\.") for n in numbers], timeout=20_000
            )

        for query, numbers in [
            ("forty ROOFS", (2, 3)),
            ('"fell by" green', (2,)),
            ("cafes", (3,)),
            ("ash", (1, 2)),
            ("forty", (2, 3)),
        ]:
            page.get_by_role("searchbox").fill(query)
            shown(*numbers)
        page.get_by_role("button", name="RESULTS").click()
        shown(3)
        expect(page.get_by_role("status")).to_have_text("1 of 3 records, searching RESULTS only")
        assert page.locator(".sr-move:visible").all_inner_texts()[0].split() == ["RESULTS", "Forty", "roofs", "leaked."]
        assert page.evaluate("[...CSS.highlights.get('found')].map(String)") == ["Forty"]
        page.get_by_role("button", name="RESULTS").click()
        page.get_by_role("searchbox").fill("")
        shown(1, 2, 3)
        page.get_by_label("Hide duplicates").check()
        shown(2, 3)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
