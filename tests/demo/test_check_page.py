"""The checking screen in headless Chromium, with a reader that has no model."""

import csv
import re
from dataclasses import replace
from pathlib import Path

from browser import MARKUP, PHONE, choose, download, field, fits, press, upload, visit
from playwright.sync_api import expect
from quoting_reader import QuotingReader

from sciread import Reader
from sciread.review.extraction import Review, extract_rows, load_form, make_form, open_review, write_review
from sciread.review.extraction.layout import PAGE_ATTRIBUTE

TAB = "check"
# On the glaze paper the reader is sure of the first, unsure of the second, and refuses the third.
QUESTIONS = ["How many broken pieces had copper?", "Where are the cracks?", "Who paid?"]
READ = "sciread.review.checking.table.read_paper"


def fill(page, *papers, questions=QUESTIONS):
    upload(page, "check-files", *papers)
    choose(page, "Questions", "Only my questions")
    field(page, "Your own questions").fill("\n".join(questions))
    expect(page.locator("#check-status")).to_contain_text("to fill, which will take under a minute")
    press(page, "Fill the table")


def filled(page, cells):
    expect(page.locator("#check-bar")).to_contain_text(f"of {cells} cell")
    expect(page.locator(".sr-progress")).to_have_count(0)


def statuses(page):
    return page.locator("#check-table td").evaluate_all("cells => cells.map(cell => cell.dataset.status)")


def unfold(page):
    expect(field(page, "Your own questions")).to_be_hidden()
    page.get_by_role("button", name="Papers and questions").click()


def saved_table(path, papers, questions, change=lambda cells: cells):
    form = make_form(questions)
    rows = list(extract_rows(papers, form, Reader(QuotingReader())))
    for row in rows:
        row.cells = dict(zip(row.cells, change(list(row.cells.values())), strict=True))
    write_review(path, Review(form, rows))
    return path


def test_the_table_fills_as_answers_come_and_a_reload_interrupts_nothing(page, held, glaze_paper, kiln_pdf, tmp_path):
    (tmp_path / "login.pdf").write_text("<html>Please sign in</html>")
    (tmp_path / "again.md").write_text(glaze_paper.read_text() + "\n")
    with held(READ, lambda path: path.name == "kiln.pdf"):
        fill(page, glaze_paper, kiln_pdf, tmp_path / "login.pdf", tmp_path / "again.md")
        expect(page.locator("#cell-0-0")).to_have_text("17")
        page.reload()
        expect(page.locator("#check-status")).to_contain_text("Reading kiln.pdf. 9 cells to go, under a minute")
        expect(page.locator("#cell-1-1")).to_have_text("…")
    filled(page, 9)
    expect(page.locator("#check-table")).to_contain_text("Same paper as glaze.md")
    assert statuses(page)[:3] + statuses(page)[6:9] == ["answered", "unsure", "not reported", *["unread"] * 3]

    page.locator("#cell-0-0").click()
    expect(page.locator("#check-text table mark")).to_have_text("17")
    page.locator("#cell-1-1").click()
    expect(page.locator("#check-text mark")).to_contain_text("Cracks appeared in 4%")
    expect(page.get_by_alt_text("Page 2 of the PDF")).to_have_js_property("naturalWidth", 1100)
    page.keyboard.press("[")
    expect(page.locator("#check-text")).to_contain_text("We aimed to find out")
    expect(page.get_by_alt_text("Page 1 of the PDF")).to_be_visible()
    page.keyboard.press("ArrowDown")
    expect(page.locator("#check-cell").get_by_role("alert")).to_contain_text("this is a web page")
    field(page, "Correction").fill("by hand")
    press(page, "Correct")
    expect(page.locator("#cell-2-1")).to_have_text("by hand")


def test_no_key_is_lost_on_a_slow_line_and_no_correction_by_moving_on(page, glaze_paper, tmp_path):
    fill(page, glaze_paper, questions=["Were they glazed?", "Were they fired?", "Any cracks?", "Was it thick?"])
    filled(page, 4)
    line = page.context.new_cdp_session(page)
    line.send("Network.enable")
    speeds = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    line.send("Network.emulateNetworkConditions", {"latency": 400, **speeds})
    page.locator("h1").click()
    page.keyboard.type(f"nanrn1nc{MARKUP}!")  # faster than the page can draw
    for key in ("Backspace", "Enter", "a", "r", "u", "ArrowLeft", "c", *"half", "Escape", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator("#cell-0-1")).to_have_attribute("aria-current", "true")
    expect(page.locator("#cell-0-3")).to_have_text(MARKUP)
    expect(page.locator("#check-bar")).to_contain_text("1 unsent correction")
    expect(field(page, "Correction")).to_have_value("")
    line.detach()
    page.keyboard.press("ArrowRight")
    expect(field(page, "Correction")).to_have_value("half")
    field(page, "Correction").fill("half of it")
    page.reload()
    expect(field(page, "Correction")).to_have_value("half of it")

    expect(page.get_by_role("button", name="No unchecked cell is left")).to_be_disabled()
    (row,) = open_review(download(page, "Excel", tmp_path)).rows
    accepted, rejected, taken, typed = row.cells.values()
    assert (accepted.verdict, rejected.verdict, typed.correction, typed.support) == ("accepted", "rejected", MARKUP, [])
    assert (taken.correction, taken.support) == (taken.alternatives[0].text, taken.alternatives[0].evidence)
    assert (row.source, accepted.model.split()[0]) == ("glaze.md", "default")
    page.keyboard.press("u")
    expect(page.locator("#check-next")).to_contain_text("1 left")
    expect(page.locator("#made")).to_have_count(0)


def test_an_answer_is_found_by_search_by_selecting_words_and_in_a_table(page, glaze_paper, kiln_pdf, tmp_path):
    fill(page, kiln_pdf, glaze_paper)
    filled(page, 6)
    cell, said = page.locator("#check-cell"), page.locator("#check-cell .sr-said")
    page.locator("#cell-0-0").click()
    page.keyboard.type("/slowly COOLED\n")
    expect(page.locator("#check-text [role=status]")).to_have_text("1 hit for “slowly COOLED”")
    page.keyboard.type("1")
    expect(said).to_contain_text("Cracks appeared in 4%")
    page.keyboard.press("ArrowRight")
    page.keyboard.type("cin the moon\n")
    expect(cell.locator(".sr-warning")).to_contain_text("not found in the paper, so the correction has no quote")
    page.keyboard.type("cElectric kiln\n")
    expect(page.locator("#check-text mark")).to_have_text("electric kiln")

    page.locator("#cell-1-2").click()
    page.locator("#check-text").get_by_text("We glazed 80 tiles").dblclick(position={"x": 45, "y": 10})
    page.get_by_role("button", name="Make the selected words the answer").click()
    expect(said).to_have_text("glazed")
    page.locator("#cell-1-0").click()
    expect(said).to_have_text("17")
    page.locator("#check-text").get_by_role("cell", name="3", exact=True).click()
    expect(page.locator("#check-quote")).to_be_visible()
    page.keyboard.press("s")
    expect(said).to_have_text("3")
    kiln, glaze = (list(row.cells.values()) for row in open_review(download(page, "CSV", tmp_path)).rows)
    quotes = [(one.support[0].highlight[:13], one.support[0].page) for one in (*kiln[:2], glaze[0], glaze[2])]
    assert quotes == [("Cracks appear", 2), ("electric kiln", 1), ("3", None), ("glazed", None)]
    assert glaze[0].support[0].table.rows[glaze[0].support[0].row][0] == "Cobalt"


def test_a_saved_table_keeps_the_chosen_papers_and_says_which_it_needs(page, glaze_paper, kiln_pdf, tmp_path):
    status = page.locator("#check-status")
    upload(page, "check-files", glaze_paper)
    expect(page.locator("#check-table")).to_contain_text("glaze.md")
    upload(page, "check-open", saved_table(tmp_path / "mine.xlsx", [kiln_pdf], QUESTIONS[1:2]))
    expect(page.locator("#check-bar h3")).to_have_text("mine.xlsx")
    expect(page.locator("#check-table tbody th")).to_contain_text(["kiln.pdf", "glaze.md"])
    expect(page.locator("#check-text mark").first).to_contain_text("Cracks appeared in 4%")
    page.keyboard.press("a")
    unfold(page)
    field(page, "Your own questions").fill("Which kiln was electric?")
    expect(status).to_contain_text("To add: Which kiln was electric?")
    press(page, "Update the table")
    filled(page, 3)
    expect(status.locator(".sr-warning")).to_contain_text("fill their empty cells, choose")
    expect(status.locator(".sr-warning")).to_contain_text("kiln.pdf")

    (tmp_path / "renamed.pdf").write_bytes(kiln_pdf.read_bytes())
    with page.expect_file_chooser() as chooser:
        press(page, "Choose the papers")
    chooser.value.set_files([kiln_pdf, tmp_path / "renamed.pdf", glaze_paper])
    expect(status.get_by_role("alert")).to_contain_text("renamed.pdf is the same file as")
    expect(page.get_by_alt_text("Page 2 of the PDF")).to_have_js_property("naturalWidth", 1100)
    press(page, "Update the table")
    filled(page, 4)

    page.once("dialog", lambda dialog: dialog.accept())
    upload(page, "check-open", kiln_pdf)
    expect(status.get_by_role("alert")).to_contain_text("kiln.pdf: a table's name must end in")
    kiln, _ = open_review(download(page, "JSON Lines", tmp_path)).rows
    assert kiln.cells[QUESTIONS[1]].verdict == "accepted"


def test_new_questions_or_a_new_model_never_overwrite_a_verdict(page, glaze_paper, tmp_path):
    fill(page, glaze_paper)
    filled(page, 3)
    page.locator("#cell-0-1").click()
    page.keyboard.press("a")
    unfold(page)
    choose(page, "Questions", "The study form")
    field(page, "Your own questions").fill(QUESTIONS[0])
    choose(page, "Model", "reader-t5")
    press(page, "Update the table")
    names = [column.name for column in load_form("study").fields]
    filled(page, len(names) + 2)
    expect(page.locator("#check-status")).to_contain_text("reader-t5 writes freely")
    cells = open_review(download(page, "CSV", tmp_path)).rows[0].cells
    assert set(cells) == {*names, *QUESTIONS[:2]}
    assert [cells[name].model.split()[0] for name in QUESTIONS[:2]] == ["reader-t5", "default"]
    assert cells[QUESTIONS[1]].verdict == "accepted"

    page.set_viewport_size({"width": 1280, "height": 720})
    page.locator("#cell-0-0").click()
    expect(page.locator("#check-text")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#cell-0-6")).to_be_in_viewport(ratio=0.99)  # seven columns beside the paper's name
    page.locator("#check-table td button").last.click()
    for part in ("[aria-current]", ".sr-other >> nth=-1"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_verdicts_outlive_the_server_and_each_browser_tab_has_its_own_cell(page, glaze_paper, forget, tmp_path):
    fill(page, glaze_paper)
    filled(page, 3)
    page.locator("#cell-0-1").click()
    page.keyboard.type("c=in the rim\n")
    expect(page.locator("#cell-0-1")).to_have_text("=in the rim")
    expect(page.locator("#check-screen")).to_have_attribute("data-kept", "current")
    page.locator("#cell-0-0").click()
    expect(page.locator("#check-cell .sr-said")).to_have_text("17")
    forget()
    assert open_review(download(page, "CSV", tmp_path)).rows[0].cells[QUESTIONS[1]].correction == "=in the rim"
    expect(page.locator("#check-status")).to_contain_text("restored from the copy")
    other = page.context.new_page()
    other.goto(page.url)
    other.locator("#cell-0-2").click()
    expect(other.locator("#check-cell .sr-said")).to_have_text("not reported")
    page.keyboard.press("a")
    expect(page.locator("#check-bar")).to_contain_text("2 of 3")
    assert statuses(page) == ["accepted", "corrected", "not reported"]


def test_the_first_releases_copy_opens_and_a_long_table_is_shown_in_parts(page, forget):
    saved = next(Path(__file__).parents[1].glob("fixtures/format2/**/*.html"))
    copy = re.search(f'<tr {PAGE_ATTRIBUTE}="[^"]*"', saved.read_text(encoding="utf-8"))[0] + ">\n"
    expect(page.locator("#check-table")).to_contain_text("Choose papers and questions")
    page.evaluate(
        """(copy) => new Promise((done) => {
            const opening = indexedDB.open("sciread");
            opening.onsuccess = () => {
                const writing = opening.result.transaction("tables", "readwrite");
                writing.objectStore("tables").put(new TextEncoder().encode(copy).buffer, "table");
                writing.oncomplete = () => done();
            };
        })""",
        copy * 27,
    )
    forget()
    page.reload()
    page.locator("#cell-24-0").click()
    page.keyboard.press("ArrowDown")
    expect(page.locator("#check-table thead")).to_contain_text("Papers 26 to 27")
    expect(page.locator("#cell-25-0")).to_have_text(
        open_review(saved).rows[0].shown(open_review(saved).form.fields[0].name)
    )


def test_filling_stops_and_goes_on_and_the_table_is_not_discarded_unasked(page, held, glaze_paper, kiln_pdf):
    with held(READ, lambda path: path.name == "kiln.pdf"):
        fill(page, glaze_paper, kiln_pdf)
        expect(page.locator("#check-status")).to_contain_text("Reading kiln.pdf")
        press(page, "Stop")
        expect(page.locator("#check-status")).to_contain_text("3 cells to fill")
    press(page, "Update the table")
    filled(page, 6)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Remove glaze.md").click()
    filled(page, 3)
    unfold(page)
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        press(page, "Start a new table")
    assert "Only what you have downloaded" in asked.value.message
    page.reload()
    expect(page.locator("#check-table tbody th")).to_contain_text(["kiln.pdf"])


def test_working_down_a_column_shows_what_the_verdicts_changed(page, monkeypatch, glaze_paper, kiln_pdf):
    def taught(self, paper, queries):
        """With an example, it looks for that example's words."""
        return [self._answer(paper, replace(q, text=q.examples[0][1]) if q.examples else q) for q in queries]

    monkeypatch.setattr(QuotingReader, "ask_all", taught)
    fill(page, glaze_paper, kiln_pdf, questions=["What went wrong?", "Who paid?"])
    filled(page, 4)
    page.locator("#cell-0-0").click()
    page.keyboard.type("dcCracks appeared\n")
    expect(page.locator("#check-taught")).to_contain_text("marked ↻: 1 answer")
    page.keyboard.press("n")
    expect(page.locator("td[data-changed] [aria-current]")).to_contain_text("Cracks appeared in 4%")
    expect(page.locator("#check-cell")).to_contain_text("taught by 1 paper")
    expect(page.locator("#check-cell")).to_contain_text("Its earlier answer was: not reported")


def test_two_reviewers_conflicts_are_settled(page, glaze_paper, tmp_path):
    def second(cells):
        return [cells[0].correct("3"), cells[1].accept(), cells[2].correct("the potters")]

    first = saved_table(tmp_path / "first.csv", [glaze_paper], QUESTIONS, lambda cells: [c.accept() for c in cells])
    upload(page, "check-open", first)
    filled(page, 3)
    upload(page, "check-second", saved_table(tmp_path / "second.xlsx", [glaze_paper], QUESTIONS, second))
    expect(page.locator("#check-bar")).to_contain_text("agreed on 1 of 3 values")
    expect(page.locator(".sr-other summary b")).to_contain_text(["17", "3"])
    page.keyboard.type("1n2")
    expect(page.locator("#check-bar")).to_contain_text("0 conflicts open")
    (row,) = open_review(download(page, "Excel", tmp_path)).rows
    assert [cell.value for cell in row.cells.values()] == ["17", "Cracks appeared in the thick glaze.", "the potters"]


def test_an_outcome_of_ones_own_form_is_checked_on_a_phone(browser, demo, tmp_path):
    (tmp_path / "form.yaml").write_text(
        f"- {{name: cracks, question: {QUESTIONS[1]!r}}}\n"
        "- {name: pain, outcome: pain, intervention: yoga, comparator: usual care, kind: continuous}\n"
    )
    (tmp_path / "yoga.md").write_text(
        "# Yoga for Potters\n\n## Results\n\nCracks were heard in the joints.\n\nTable 1. Outcomes, mean (SD)\n\n"
        "| Outcome | Yoga (n = 30) | Usual care (n = 28) |\n|---|---|---|\n"
        "| Pain | 3.1 (1.2) | 4.5 (1.4) |\n| Stiffness | 2.2 (0.9) | 2.6 (0.7) |\n"
    )
    with visit(browser, demo.local_url, TAB, **PHONE) as phone:
        upload(phone, "check-files", tmp_path / "yoga.md")
        upload(phone, "check-form", tmp_path / "form.yaml")
        expect(field(phone, "Questions")).to_have_value("My form, or the opened table's")
        press(phone, "Fill the table")
        filled(phone, 2)
        expect(phone.locator("#check-table thead th")).to_have_text(["Paper", "cracks", "pain"])
        phone.locator("#check-next").tap()
        expect(phone.locator("#check-cell .sr-said")).to_be_in_viewport()
        phone.get_by_role("button", name="Accept").tap()
        expect(phone.locator("#check-cell .sr-badge").first).to_have_text("Accepted")

        phone.locator("#cell-0-1").tap()
        expect(phone.locator("#check-text mark")).to_have_text(["30", "28", "3.1", "1.2", "4.5", "1.4"])
        field(phone, "sd2").tap()
        phone.locator("#check-text").get_by_text("0.7", exact=True).tap()
        expect(phone.locator("mark[data-label=sd2]")).to_have_text("0.7")
        assert fits(phone)
        lines = download(phone, "For analysis", tmp_path).read_text(encoding="utf-8-sig").splitlines()
    (row,) = csv.DictReader(lines)
    assert [row[name] for name in ("n1i", "m1i", "sd2i")] == ["30", "3.1", "0.7"]
