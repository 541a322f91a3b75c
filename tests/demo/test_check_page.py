"""The checking screen in headless Chromium, with a reader that has no model."""

from browser import MARKUP, PHONE, download, field, fits, press, upload, visit
from playwright.sync_api import expect
from quoting_reader import QuotingReader

from sciread import Reader
from sciread.review.extraction import load_form, open_review

TAB = "check"
# On the glaze paper the reader is sure of the first, unsure of the second, and refuses the third.
QUESTIONS = ["How many broken pieces had copper?", "Where are the cracks?", "Who paid?"]


def fill(page, *papers, questions=QUESTIONS):
    upload(page, "check-files", *papers)
    field(page, "Questions").select_option("typed")
    field(page, "Your own questions").fill("\n".join(questions))
    press(page, "Fill the table")


def filled(page, cells):
    expect(page.locator("#check-bar")).to_contain_text(f"of {cells} cells checked")


def statuses(page):
    return page.locator("#check-table td").evaluate_all("cells => cells.map(cell => cell.dataset.status)")


def test_the_table_fills_paper_by_paper_and_a_reload_interrupts_nothing(page, held, glaze_paper, kiln_pdf, tmp_path):
    (tmp_path / "login.pdf").write_text("<html>Please sign in</html>")
    (tmp_path / "again.md").write_bytes(glaze_paper.read_bytes())
    with held("sciread.demo.tabs.check.read_row", lambda path, *_: path.name == "kiln.pdf"):
        fill(page, glaze_paper, kiln_pdf, tmp_path / "login.pdf", tmp_path / "again.md")
        expect(page.locator("#cell-0-0")).to_have_text("17")
        page.reload()
        expect(page.locator("#check-actions")).to_contain_text("Reading kiln.pdf. 3 papers to go")
        expect(page.locator("#cell-1-1")).to_have_text("…")
    expect(page.locator("#cell-3-0")).to_have_text("17")
    expect(page.locator("#check-table")).to_contain_text("Same paper as glaze.md")
    assert statuses(page)[:3] + statuses(page)[6:9] == ["answered", "unsure", "not reported", *["unread"] * 3]

    detail = page.locator("#check-cell")
    page.locator("#cell-0-0").click()
    expect(detail.locator("table").first.locator("mark")).to_have_text("17")
    page.locator("#cell-1-1").click()
    expect(detail.locator("mark").first).to_contain_text("Cracks appeared in 4%")
    expect(detail.get_by_alt_text("Page 2 of the PDF")).to_have_js_property("naturalWidth", 1100)
    page.keyboard.press("ArrowDown")
    expect(detail.get_by_role("alert")).to_contain_text("this is a web page")
    field(page, "Correction").fill("by hand")
    press(page, "Correct")
    expect(page.locator("#cell-2-1")).to_have_text("by hand")


def test_cells_are_checked_from_the_keyboard_and_downloaded_with_their_verdicts(page, glaze_paper, tmp_path):
    fill(page, glaze_paper, questions=["Were they glazed?", "Were they fired?", "Any cracks?", "Was it thick?"])
    filled(page, 4)
    page.locator("h1").click()
    page.keyboard.type(f"nanrn1nc{MARKUP}")  # faster than the page can draw
    expect(field(page, "Correction")).to_have_value(MARKUP)
    page.reload()
    expect(field(page, "Correction")).to_have_value(MARKUP)
    field(page, "Correction").press("Enter")
    expect(page.get_by_role("button", name="No unsure cell is left")).to_be_disabled()
    expect(page.locator("#cell-0-3")).to_have_text(MARKUP)
    (row,) = open_review(download(page, "Excel", tmp_path)).rows
    accepted, rejected, taken, typed = row.cells.values()
    assert (accepted.verdict, rejected.verdict, typed.correction) == ("accepted", "rejected", MARKUP)
    assert (taken.correction, row.source) == (taken.alternatives[0].text, "glaze.md")
    assert accepted.model.startswith("default")
    page.keyboard.press("u")
    expect(page.locator("#check-next")).to_contain_text("1 left")


def test_a_table_from_the_command_is_opened_and_gets_its_pages_from_the_pdf(page, cli, monkeypatch, kiln_pdf, tmp_path):
    monkeypatch.setattr("sciread.readers.registry.ReaderSource.load", lambda _: QuotingReader())
    assert cli("extract", kiln_pdf, "--question", QUESTIONS[1], "--out", tmp_path / "mine.xlsx").code == 0
    upload(page, "check-open", tmp_path / "mine.xlsx")
    expect(page.locator("#check-bar h3")).to_have_text("mine.xlsx")
    expect(page.locator("#check-bar")).to_contain_text(Reader.from_pretrained().label)
    expect(page.locator("#check-cell mark").first).to_contain_text("Cracks appeared in 4%")
    upload(page, "check-attach", kiln_pdf)
    expect(page.get_by_alt_text("Page 2 of the PDF")).to_have_js_property("naturalWidth", 1100)
    page.keyboard.press("a")
    expect(page.locator("#check-bar")).to_contain_text("1 of 1 cell checked")

    page.get_by_text("Papers and questions", exact=True).click()
    page.once("dialog", lambda dialog: dialog.accept())
    upload(page, "check-open", kiln_pdf)
    expect(page.get_by_role("alert")).to_contain_text("kiln.pdf: a table's name must end in")
    (row,) = open_review(download(page, "JSON Lines", tmp_path)).rows
    assert row.cells[QUESTIONS[1]].verdict == "accepted"


def test_new_questions_or_a_new_model_never_overwrite_a_verdict(page, glaze_paper, tmp_path):
    fill(page, glaze_paper)
    filled(page, 3)
    page.locator("#cell-0-1").click()
    page.keyboard.press("a")
    page.get_by_text("Papers and questions", exact=True).click()
    field(page, "Questions").select_option("study")
    field(page, "Your own questions").fill(QUESTIONS[0])
    field(page, "Model").select_option("reader-t5")
    press(page, "Update the table")
    names = [column.name for column in load_form("study").fields]
    filled(page, len(names) + 2)
    expect(page.locator("#check-actions")).to_contain_text("reader-t5 writes freely")
    cells = open_review(download(page, "CSV", tmp_path)).rows[0].cells
    assert set(cells) == {*names, *QUESTIONS[:2]}
    assert [cells[name].model.split()[0] for name in QUESTIONS[:2]] == ["reader-t5", "default"]
    assert cells[QUESTIONS[1]].verdict == "accepted"


def test_verdicts_outlive_the_server_and_the_window(page, glaze_paper, forget):
    fill(page, glaze_paper)
    filled(page, 3)
    page.locator("#cell-0-1").click()
    field(page, "Correction").fill("=in the rim")
    press(page, "Correct")
    expect(page.locator("#cell-0-1")).to_have_text("=in the rim")
    expect(page.locator("#tab-check")).to_have_attribute("data-kept", "current")
    page.locator("#cell-0-0").click()
    expect(page.locator("#check-cell .sr-said")).to_have_text("17")
    forget()
    page.keyboard.press("a")
    expect(page.locator("#check-actions")).to_contain_text("restored from the copy")
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#cell-0-1")).to_have_text("=in the rim")
    assert statuses(other) == ["accepted", "corrected", "not reported"]


def test_a_form_of_ones_own_is_checked_on_a_phone(browser, demo, glaze_paper, tmp_path):
    (tmp_path / "form.csv").write_text(f"name,question\nbroken,{QUESTIONS[0]}\ncracks,{QUESTIONS[1]}\n")
    with visit(browser, demo.local_url, TAB, **PHONE) as phone:
        upload(phone, "check-files", glaze_paper)
        upload(phone, "check-form", tmp_path / "form.csv")
        press(phone, "Fill the table")
        filled(phone, 2)
        expect(phone.locator("#check-table thead th")).to_have_text(["Paper", "broken", "cracks"])
        phone.locator("#check-next").tap()
        expect(phone.locator("#check-cell mark").first).to_be_in_viewport()
        phone.get_by_role("button", name="Accept").tap()
        expect(phone.locator("#check-cell .sr-badge").first).to_have_text("Accepted")
        assert fits(phone)


def test_filling_stops_and_goes_on_and_the_table_is_not_discarded_unasked(page, held, glaze_paper, kiln_pdf):
    with held("sciread.demo.tabs.check.read_row", lambda path, *_: path.name == "kiln.pdf"):
        fill(page, glaze_paper, kiln_pdf)
        filled(page, 3)
        press(page, "Stop")
        expect(page.locator("#check-actions")).to_contain_text("1 paper with empty cells")
    press(page, "Fill the empty cells")
    filled(page, 6)
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Remove glaze.md").click()
    filled(page, 3)
    page.get_by_text("Papers and questions", exact=True).click()
    press(page, "Start a new table")  # Playwright answers the question with no
    page.reload()
    expect(page.locator("#check-table tbody th")).to_contain_text(["kiln.pdf"])
