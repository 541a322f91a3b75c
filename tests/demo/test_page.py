"""The Moves, Explore and Score tabs, and what all tabs share, in headless Chromium."""

import csv
import json
import re

import openpyxl
from browser import PHONE, choose, download, field, fits, open_tab, press, upload, visit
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
    expect(result).to_contain_text("Labelled by the default model")
    press(page, "With headings")
    expect(result).to_contain_text("inhalers")
    expect(result.locator(".sr-name")).to_have_text(list(MOVES))
    field(page, "Abstract").fill(
        "METHODS: We saw ${6*7} {{value}} in <i>40</i> adults. TRIAL REGISTRATION: NCT01234567."
    )
    expect(result).to_contain_text("We saw ${6*7} {{value}} in 40 adults.")
    expect(result.locator(".sr-name")).to_have_text(["METHODS", "NOTE"])
    choose(page, "Model", "moves-tiny")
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
        expect(result.get_by_role("status")).to_contain_text("Labelling mine.csv with the default model")
        expect(result.get_by_role("link")).to_have_count(0)
        page.get_by_role("radio", name="RIS").check()
        expect(result.get_by_role("link")).to_have_text("Download mine-moves-default.ris")
    choose(page, "Model", "moves-tiny")
    page.reload()
    expect(result).to_contain_text("Labelled by moves-tiny")
    ris = download(page, "mine-moves-moves-tiny.ris", tmp_path).read_text(encoding="utf-8-sig")
    assert ris.startswith("TY  - ")
    assert "moves-tiny" in ris


def test_each_export_has_its_own_encoding_column_and_sheet(page, tmp_path):
    result = page.locator("#export-result")
    ours = write_csv(tmp_path / "a.csv", [["Title", "Précis"], ["Café", TILES]], "cp1252")
    theirs = write_csv(tmp_path / "b.csv", [["Title", "Gist"], ["タイルの研究、", "RESULTS: None broke."]], "shift_jis")
    upload(page, "export-file", ours, theirs)
    expect(result.get_by_role("alert")).to_contain_text(re.compile("^b.csv.*“Encoding”$"))
    field(page, "Encoding of b.csv").fill("shift_jis")
    page.keyboard.press("Enter")
    expect(result.get_by_role("alert")).to_contain_text(re.compile("^a.csv.*“Abstract column”$"))
    field(page, "Abstract column of a.csv").select_option("Précis")
    field(page, "Abstract column of b.csv").select_option("Gist")
    page.get_by_role("radio", name="CSV").check()
    lines = download(page, "default.csv", tmp_path).read_text(encoding="utf-8-sig").splitlines()
    rows = [{name.upper(): value for name, value in row.items()} for row in csv.DictReader(lines)]
    assert [(row["TITLE"], row["RESULTS"]) for row in rows] == [
        ("Café", "Few cracked."),
        ("タイルの研究、", "None broke."),
    ]
    expect(field(page, "Abstract column of a.csv")).to_have_value("Précis")
    page.locator("#export-file").get_by_label("Clear").click()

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
    field(page, "Worksheet of book.xlsx").select_option("Embase")
    expect(result.locator(".sr-part h3")).to_have_text("Bricks")


def test_duplicates_across_exports_are_counted_and_a_lost_file_is_asked_for(page, tmp_path, forget):
    result = page.locator("#export-result")
    rows = [["Title", "DOI", "Abstract"], ["Tiles", "10.1000/1", TILES], ["Bricks", "10.1000/2", TILES]]
    upload(page, "export-file", write_csv(tmp_path / "a__b__.csv", rows))
    expect(result.locator("dd")).to_have_text(["2", "0", "0", "2"])
    upload(page, "export-file", write_csv(tmp_path / "b.csv", rows[:2]))
    expect(result.locator("h3").first).to_have_text("a__b__.csv, b.csv")
    expect(result.locator("dd")).to_have_text(["3", "0", "1", "2"])
    (tmp_path / "huge.csv").write_bytes(bytes(MAX_UPLOAD + 1))
    upload(page, "export-file", tmp_path / "huge.csv")
    expect(page.get_by_role("alert")).to_contain_text("huge.csv")
    page.get_by_label("Remove this file").last.click()
    expect(result.locator("dd")).to_have_text(["2", "0", "0", "2"])
    forget()
    result.get_by_role("link").click()
    expect(result.get_by_role("alert")).to_have_text("a__b__.csv is no longer on the server, and must be chosen again")


def test_explore_keeps_its_place_and_offers_only_filters_that_match(page, catalog):
    open_tab(page, "Explore")
    count, titles = page.locator("#explore-count"), page.locator("#explore-rows h3")
    abstracts = list(read_rows(catalog.dataset("RCMR").source, "train"))
    press(page, "Next →")
    expect(titles).to_have_text([row["title"] for row in abstracts[5:10]])
    expect(page.locator("#explore-overview")).to_contain_text("moves-tiny is a smoke test")
    expect(page.locator("#explore-overview [scope=row]")).to_have_text(["weighted F1", "Rouge-L, yes/no questions"])
    assert page.locator("#explore-overview img").first.evaluate("image => image.naturalWidth") > 100

    page.get_by_role("radio", name="SciMRC").check()
    choose(page, "Perspective", "Expert")
    rows = [row for row in read_rows(catalog.dataset("SciMRC").source, "train") if row["perspective"] == "expert"]
    expect(page.locator("#explore-rows code")).to_have_text([row["question_id"] for row in rows[:5]])
    field(page, "Category").click()
    expect(page.get_by_role("option")).to_have_count(len({"", *(row["category"] for row in rows)}))
    page.get_by_role("option", name="Any").click()
    page.get_by_role("radio", name="QASPER").check()
    expect(titles).to_have_text(["Which dye?"])
    expect(page.locator("#explore-filters").get_by_role("combobox")).to_have_count(2)
    field(page, "Split").click()
    expect(page.get_by_role("option")).to_contain_text(["train"])
    page.get_by_role("option").click()

    page.get_by_role("radio", name="RCMR").check()
    open_tab(page, "Score")
    open_tab(page, "Explore")
    page.reload()
    expect(count).to_have_text(f"Abstracts 6 to 10 of {len(abstracts)}")
    choose(page, "Move", "Results")
    expect(page.locator("#explore-rows .sr-name")).to_have_text(["RESULTS"] * 5)


def test_scores_follow_the_dataset_and_each_files_own_column(page, catalog, tmp_path):
    open_tab(page, "Score")
    result, baseline = page.locator("#score-result"), field(page, "Score a trivial baseline too")
    baseline.check()
    expect(result).to_contain_text("weighted F1")
    page.get_by_role("radio", name="SciMRC").check()
    expect(result).to_contain_text(re.compile(r"first-sentence.jsonl\s+SciMRC"))
    assert "prediction" in json.loads(download(page, "first-sentence.jsonl", tmp_path).read_text().splitlines()[0])
    baseline.uncheck()

    questions = list(read_rows(catalog.dataset("SciMRC").source, "validation"))
    rows = [[row["question_id"], row["answers"][0], "No idea"] for row in questions]
    upload(
        page, "predictions", write_csv(tmp_path / "__mine__.csv", [["question_id", "a", "b"], *rows, ["stray", "", ""]])
    )
    expect(result.get_by_role("alert")).to_contain_text("“Column of predictions”")
    choose(page, "Column of predictions", "b")
    expect(result.locator(".sr-warning")).to_contain_text("stray")
    expect(result).not_to_contain_text("100.00")
    baseline.check()  # beside the visitor's file, and on its split
    expect(result).to_contain_text(re.compile(r"__mine__.csv against first-sentence.jsonl\s+.*validation"))
    choose(page, "Split", "train")
    expect(result.get_by_role("alert")).to_contain_text("ids")
    assert not re.search("--|/", result.inner_text())
    choose(page, "Split", "validation")

    upload(page, "against", write_csv(tmp_path / "theirs.csv", [["question_id", "x", "y"], *rows]))
    expect(result.get_by_role("alert")).to_contain_text(re.compile("^theirs.csv.*“Its column of predictions”"))
    choose(page, "Its column of predictions", "x")
    expect(result.locator("h3")).to_have_text("__mine__.csv against theirs.csv")
    page.reload()
    expect(result).to_contain_text("100.00")
    expect(field(page, "Split")).to_have_value("validation")


def test_every_tab_fits_a_phone_in_dark_mode_and_the_paired_test_is_whole(browser, demo, catalog, tmp_path):
    rows = read_rows(catalog.dataset("RCMR").source, "test")
    other = tmp_path / "a_second_system_with_a_rather_long_name_2024.json"
    other.write_text(json.dumps([{"pmid": row["pmid"], "prediction": row["labels"]} for row in rows]))
    with visit(browser, demo.local_url, color_scheme="dark", **PHONE) as phone:
        expect(phone.locator(".sr-move").first).to_be_in_viewport()
        shown = {"Moves": ".sr-move p", "Ask a paper": ".sr-card h3", "Explore": ".sr-row h3", "Score": ".sr-hint"}
        for tab, text in shown.items():
            open_tab(phone, tab)
            colour = phone.locator(f"{text}:visible").first.evaluate("node => getComputedStyle(node).color")
            assert min(json.loads(f"[{colour[4:-1]}]")) > 180, tab
            assert fits(phone), tab
        upload(phone, "predictions", other)
        field(phone, "Score a trivial baseline too").check()
        expect(phone.locator("#score-result h3")).to_have_text(f"{other.name} against equal-fifths.jsonl")
        expect(phone.locator("#score-result h3")).to_be_in_viewport()
        open_tab(phone, "Explore")
        (plot := phone.locator("#explore-overview img").first).tap()
        expect(plot).to_have_js_property("width", 1000)
        assert fits(phone)
        open_tab(phone, "Score")
        for width in (360, 700, 900, 1280):
            phone.set_viewport_size({"width": width, "height": 700})
            assert phone.locator(".sr-tables").evaluate("card => card.scrollWidth <= card.clientWidth"), width
