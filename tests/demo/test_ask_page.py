"""The Ask tab in headless Chromium, with a reader that has no model."""

import re

from browser import MARKUP, choose, field, press, upload, visit
from playwright.sync_api import expect

TAB = "ask"
CRACKS = "In how many slowly cooled tiles have cracks appeared?"


def open_paper(page, file):
    upload(page, "paper-file", file)
    expect(page.locator("#paper-brief")).to_contain_text(f"From {file.name}")


def ask(page, question):
    field(page, "Question").fill(question)
    press(page, "Ask")
    expect(page.locator("#answer .sr-asked").first).to_have_text(question)
    return page.locator("#answer .sr-reply").first


def test_an_answer_has_its_marked_passage_its_page_and_its_sources(page, kiln_pdf):
    upload(page, "paper-file", kiln_pdf)
    expect(page.locator("#paper-brief h3")).to_have_text("Slow Cooling of Clay Tiles")
    expect(page.locator("#paper-brief .sr-name")).to_have_text(["Purpose", "Method", "Findings", "Value"])
    reply = ask(page, CRACKS)
    expect(reply.locator("figcaption").first).to_have_text("Results · page 2")
    expect(reply.locator("mark").first).to_contain_text("Cracks appeared in 4%")
    expect(reply.locator(".sr-badge")).to_have_text("Confidence 90%")
    expect(reply).to_contain_text("From kiln.pdf, by the default model, asked as beginner")
    reply.get_by_text("Show page 2").click()
    expect(reply.locator("img")).to_have_js_property("naturalWidth", 1100)


def test_doubts_refusals_tables_choices_and_free_writing_are_shown_as_such(page, glaze_paper):
    open_paper(page, glaze_paper)
    expect(ask(page, "Was it fired?").locator(".sr-badge")).to_have_text("Unsure · 20%")
    refusal = ask(page, "Who paid?")
    expect(refusal.locator(".sr-said, h4")).to_have_text(["No answer was found in the paper.", "Nearest passages"])
    expect(refusal.locator("blockquote")).to_have_count(1)
    expect(refusal.locator("mark")).to_have_count(0)
    table = ask(page, "How many broken pieces had copper?").locator("table").first
    expect(table.locator("tr:has(mark) td")).to_have_text(["Copper", "17"])
    page.get_by_text("1 table", exact=True).click()
    page.locator("#paper-brief").get_by_text("Table 1").first.click()
    expect(page.locator("#paper-brief td")).to_have_text(["Cobalt", "3", "Copper", "17"])

    page.get_by_role("radio", name="Expert").check()
    choose(page, "Model", "reader-t5")
    field(page, "Choices, if any").fill("thin; thick")
    reply = ask(page, "In which glaze have cracks appeared?")
    expect(reply.locator(".sr-said")).to_have_text("thick")
    expect(reply.locator(".sr-warning")).to_contain_text(["reader-t5 is a smoke test", "reader-t5 writes freely"])
    expect(reply).to_contain_text("by reader-t5, asked as expert")
    expect(ask(page, "How many tiles were glazed?").locator(".sr-said")).to_have_text("We glazed 80 tiles.")
    choose(page, "Model", "fast")
    press(page, "How were the data analysed?")
    expect(page.locator("#answer .sr-reply").first).to_contain_text(
        re.compile("analysed.*by the fast model", re.DOTALL)
    )


def test_a_second_paper_takes_over_at_once_from_a_slow_first_and_its_answers(page, held, kiln_pdf, glaze_paper):
    brief = page.locator("#paper-brief")
    with held("sciread.demo.tabs.ask.open_paper", lambda source: source.name == "kiln.pdf"):
        upload(page, "paper-file", kiln_pdf)
        expect(brief.get_by_role("status")).to_contain_text("Reading kiln.pdf")
        press(page, "What are the main findings?")
        expect(page.locator("#answer [role=status]")).to_contain_text("main findings")
        upload(page, "paper-file", glaze_paper)
        expect(brief.locator("h3")).to_have_text("Copper Glazes")
    expect(ask(page, CRACKS).locator(".sr-said")).to_have_text("Cracks appeared in the thick glaze.")
    expect(page.locator("#answer :is(article, [role=status])")).to_have_count(1)


def test_a_mistake_a_reload_or_a_dropped_connection_loses_nothing(page, glaze_paper, tmp_path):
    open_paper(page, glaze_paper)
    ask(page, CRACKS)
    (tmp_path / "login.pdf").write_text("<html>Please sign in</html>")
    upload(page, "paper-file", tmp_path / "login.pdf")
    expect(page.get_by_role("alert")).to_contain_text("login.pdf: this is a web page")
    expect(page.locator("#answer")).to_have_text("Open a paper first.")
    press(page, "glaze.md")
    field(page, "Question").fill("Was it fired?")
    page.reload()
    expect(page.locator("#answer .sr-asked")).to_have_text([CRACKS])
    page.context.set_offline(True)
    press(page, "Ask")
    expect(page.get_by_text("Connection to the server was lost")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#answer .sr-asked")).to_have_text(["Was it fired?", CRACKS])


def test_a_papers_warnings_are_shown_and_a_lost_one_is_not_swapped_for_the_sample(page, tmp_path, forget):
    (tmp_path / "short.md").write_text("# Tiles\n\n## Abstract\n\nWe fired 600 tiles.\n")
    open_paper(page, tmp_path / "short.md")
    expect(page.locator("#paper-brief .sr-warning")).to_contain_text("no body text")
    forget()
    press(page, "What are the main findings?")
    expect(page.get_by_role("alert")).to_have_text("short.md is no longer on the server, and must be chosen again")
    open_paper(page, tmp_path / "short.md")
    expect(page.locator("#answer .sr-reply")).to_contain_text("From short.md")


def test_pasted_text_answers_at_once_in_its_own_browser_tab_and_markup_stays_text(page, browser, demo):
    text = f"Glazes\n\nResults\n\nThe secret glaze {MARKUP} turned green in 9% of the firings."
    expect(page.locator("#paper-brief")).to_contain_text("From the sample paper")
    field(page, "Or paste its text").fill(text)
    reply = ask(page, f"What did {MARKUP} do?")
    expect(reply.locator("blockquote").first).to_contain_text(f"secret glaze {MARKUP}")
    expect(page.locator("#made")).to_have_count(0)
    with visit(browser, demo.local_url, TAB) as stranger:
        ask(stranger, f"What did {MARKUP} do?")
        assert "secret" not in stranger.content()
    with page.context.expect_page() as opening:  # a tab that starts as a copy of this one
        page.evaluate("void window.open(location.href)")
    press(other := opening.value, "the sample paper")
    expect(ask(other, "What colour has the glaze turned?")).to_contain_text("From the sample paper")
    expect(ask(page, "Which glaze?")).to_contain_text("From the pasted text")
