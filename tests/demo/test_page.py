"""The Moves, Explore and Score tabs, and what all tabs share, in headless Chromium."""

import csv
import json
import re

import openpyxl
from browser import PHONE, download, field, fits, open_tab, press, upload, visit
from playwright.sync_api import expect

from sciread.corpora.dataset import read_rows
from sciread.demo.visitors import MAX_ABSTRACT, MAX_UPLOAD
from sciread.records import MOVES

TILES = "METHODS: We fired 600 tiles. RESULTS: Few cracked."


def write_csv(path, rows, encoding="utf-8"):
    with path.open("w", newline="", encoding=encoding) as stream:
        csv.writer(stream).writerows(rows)
    return path


def test_an_abstract_is_coloured_as_it_is_typed_and_names_its_model(page):
    result = page.locator("#moves-result")
    expect(result).to_contain_text("Labelled by the packaged model")
    press(page, "With headings")
    expect(result).to_contain_text("inhalers")
    expect(result.locator(".sr-name")).to_have_text(list(MOVES))
    field(page, "Abstract").fill(
        "METHODS: We saw ${6*7} {{value}} in <i>40</i> adults. TRIAL REGISTRATION: NCT01234567."
    )
    expect(result).to_contain_text("We saw ${6*7} {{value}} in 40 adults.")
    expect(result.locator(".sr-name")).to_have_text(["METHODS", "NOTE"])
    field(page, "Model").select_option("moves-tiny")
    expect(result).to_contain_text("Labelled by moves-tiny")
    expect(result.locator(".sr-warning")).to_contain_text("smoke test")
    field(page, "Abstract").fill("We fired 600 tiles.")
    page.reload()  # before the text has been sent
    expect(field(page, "Abstract")).to_have_value("We fired 600 tiles.")
    expect(result).to_contain_text("We fired 600 tiles.")
    expect(result).to_contain_text("Labelled by moves-tiny")
    field(page, "Abstract").fill("x" * (MAX_ABSTRACT + 1))
    expect(result.get_by_role("alert")).to_have_text("The abstract has 20,001 characters; the limit here is 20,000")


def test_of_two_quick_choices_the_later_wins_and_no_old_download_stays(page, held, tmp_path):
    result = page.locator("#export-result")
    upload(page, "export-file", write_csv(tmp_path / "mine.csv", [["Title", "Abstract"], ["Tiles", TILES]]))
    expect(result.get_by_role("link")).to_have_text("Download mine-moves-default.xlsx")
    with held("sciread.demo.tabs.moves.label_exports", lambda _, files, out, *rest: out.suffix == ".csv"):
        page.get_by_role("radio", name="CSV").check()
        expect(result.get_by_role("status")).to_contain_text("Labelling mine.csv with the packaged model")
        expect(result.get_by_role("link")).to_have_count(0)
        page.get_by_role("radio", name="RIS").check()
        expect(result.get_by_role("link")).to_have_text("Download mine-moves-default.ris")
    field(page, "Model").select_option("moves-tiny")
    page.reload()
    expect(result).to_contain_text("Labelled by moves-tiny")
    ris = download(page, "mine-moves-moves-tiny.ris", tmp_path).read_text(encoding="utf-8-sig")
    assert ris.startswith("TY  - ")
    assert "moves-tiny" in ris


def test_the_page_offers_the_encoding_the_column_and_the_sheet(page, tmp_path):
    result = page.locator("#export-result")
    upload(page, "export-file", write_csv(tmp_path / "mine.csv", [["Title", "Précis"], ["Café", TILES]], "cp1252"))
    expect(result.get_by_role("alert")).to_contain_text(re.compile("^mine.csv.*“Encoding”$"))
    field(page, "Encoding").select_option("cp1252")
    expect(result.get_by_role("alert")).to_contain_text(re.compile("^mine.csv.*“Abstract column”$"))
    field(page, "Abstract column").select_option("Précis")
    page.get_by_role("radio", name="CSV").check()
    (row,) = csv.DictReader(download(page, "default.csv", tmp_path).read_text(encoding="utf-8-sig").splitlines())
    row = {name.upper(): value for name, value in row.items()}
    assert (row["TITLE"], row["METHODS"], row["RESULTS"]) == ("Café", "We fired 600 tiles.", "Few cracked.")

    book = openpyxl.Workbook()
    for name, rows in {
        "Scopus": [["Title", "Abstract"], ["Tiles", TILES]],
        "Embase": [["Title", "Abstract"], ["Bricks", TILES]],
        "Jottings": [["Who", "When"], ["me", "May"]],
    }.items():
        list(map(book.create_sheet(name).append, rows))
    book.save(tmp_path / "book.xlsx")
    upload(page, "export-file", tmp_path / "book.xlsx")
    expect(result.locator(".sr-warning")).to_contain_text("Jottings")
    field(page, "Worksheet").select_option("Embase")
    expect(result.locator(".sr-part h3")).to_have_text("Bricks")


def test_duplicates_across_exports_are_counted(page, tmp_path):
    rows = [["Title", "DOI", "Abstract"], ["Tiles", "10.1000/1", TILES], ["Bricks", "10.1000/2", TILES]]
    upload(page, "export-file", write_csv(tmp_path / "a&<i>.csv", rows))
    upload(page, "export-more", write_csv(tmp_path / "b.csv", rows[:2]))
    expect(page.locator("#export-result h3").first).to_have_text("a&<i>.csv, b.csv")
    expect(page.locator("#export-result dd")).to_have_text(["3", "0", "1", "2"])
    (tmp_path / "huge.csv").write_bytes(bytes(MAX_UPLOAD + 1))
    upload(page, "export-more", tmp_path / "huge.csv")
    expect(page.get_by_role("alert")).to_have_text("huge.csv: the file is larger than the limit of 25 MB")
    press(page, "Remove b.csv")
    expect(page.locator("#export-result dd")).to_have_text(["2", "0", "0", "2"])


def test_explore_keeps_its_place_and_offers_only_filters_that_match(page, catalog):
    open_tab(page, "Explore")
    count, titles = page.locator("#explore-count"), page.locator("#explore-rows h3")
    abstracts = list(read_rows(catalog.dataset("RCMR").source, "train"))
    press(page, "Next →")
    expect(titles).to_have_text([row["title"] for row in abstracts[5:10]])
    expect(page.locator("#explore-overview")).to_contain_text("moves-tiny is a smoke test")
    assert page.locator("#explore-overview img").first.evaluate("image => image.naturalWidth") > 100

    page.get_by_role("radio", name="SciMRC").check()
    field(page, "Perspective").select_option("expert")
    rows = [row for row in read_rows(catalog.dataset("SciMRC").source, "train") if row["perspective"] == "expert"]
    expect(page.locator("#explore-rows code")).to_have_text([row["question_id"] for row in rows[:5]])
    offered = field(page, "Category").evaluate("select => [...select.options].map(option => option.value)")
    assert sorted(offered) == sorted({"", *(row["category"] for row in rows)})
    page.get_by_role("radio", name="QASPER").check()
    expect(titles).to_have_text(["Which dye?"])
    expect(page.locator("#explore-filters label")).to_have_text(["Split", "Answer type"])
    expect(field(page, "Split").locator("option")).to_have_text(["train"])

    page.get_by_role("radio", name="RCMR").check()
    open_tab(page, "Score")
    open_tab(page, "Explore")
    page.reload()
    expect(count).to_have_text(f"Abstracts 6 to 10 of {len(abstracts)}")
    field(page, "Move").select_option("RESULTS")
    expect(page.locator("#explore-rows .sr-name")).to_have_text(["RESULTS"] * 5)


def test_scores_follow_the_file_and_the_dataset_and_show_their_warnings(page, catalog, tmp_path):
    open_tab(page, "Score")
    result = page.locator("#score-result")
    press(page, "Try a baseline's predictions")
    expect(result).to_contain_text("weighted F1")
    page.get_by_role("radio", name="SciMRC").check()
    expect(result).to_contain_text(re.compile(r"first-sentence.jsonl\s+SciMRC"))
    field(page, "Split").select_option("train")
    expect(result.get_by_role("alert")).to_contain_text("ids")
    assert not re.search("--|/", result.inner_text())
    field(page, "Split").select_option("")

    questions = list(read_rows(catalog.dataset("SciMRC").source, "test"))
    rows = [[row["question_id"], row["answers"][0], "No idea"] for row in questions]
    file = write_csv(tmp_path / "__mine__.csv", [["question_id", "answer", "mine"], *rows, ["stray", "a", "b"]])
    upload(page, "predictions", file)
    expect(result.get_by_role("alert")).to_contain_text("“Column of predictions”")
    field(page, "Column of predictions").select_option("mine")
    expect(result.locator("h3")).to_have_text("__mine__.csv")
    expect(result.locator(".sr-warning")).to_contain_text("stray")
    expect(result).not_to_contain_text("100.00")


def test_every_tab_fits_a_phone_in_dark_mode_and_the_paired_test_is_whole(browser, demo, catalog, tmp_path):
    rows = read_rows(catalog.dataset("RCMR").source, "test")
    other = tmp_path / "a_second_system_with_a_rather_long_name_2024.json"
    other.write_text(json.dumps([{"pmid": row["pmid"], "prediction": row["labels"]} for row in rows]))
    with visit(browser, demo.local_url, color_scheme="dark", **PHONE) as phone:
        shown = {"Moves": ".sr-move p", "Ask a paper": ".sr-card h3", "Explore": ".sr-row h3", "Score": ".sr-hint"}
        for tab, text in shown.items():
            open_tab(phone, tab)
            colour = phone.locator(f"{text}:visible").first.evaluate("node => getComputedStyle(node).color")
            assert min(json.loads(f"[{colour[4:-1]}]")) > 180, tab
            assert fits(phone), tab
        press(phone, "Try a baseline's predictions")
        upload(phone, "against", other)
        expect(phone.locator("#score-result h3")).to_have_text(f"equal-fifths.jsonl against {other.name}")
        for width in (360, 700, 900, 1280):
            phone.set_viewport_size({"width": width, "height": 700})
            assert phone.locator(".sr-tables").evaluate("card => card.scrollWidth <= card.clientWidth"), width
