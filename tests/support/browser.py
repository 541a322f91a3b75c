"""Headless Chromium that can reach one address and no other."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import Error, expect, sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
_HOW = "install Chromium (apt-get install chromium, or playwright install chromium), or set SCIREAD_CHROMIUM to it"
_PATIENCE = 60_000  # generous, for a busy machine
# HTML, Markdown and two template languages, which must all show as they were typed.
MARKUP = "<b id=made>bold</b> **stars** ${6*7} {{value}}"
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
expect.set_options(timeout=_PATIENCE)


@contextmanager
def chromium():
    executable = os.environ.get("SCIREAD_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=executable, args=_QUIET)
        except Error as error:
            pytest.fail(f"No browser started: {_HOW}\n{error}", pytrace=False)
        yield browser
        browser.close()


@contextmanager
def visit(browser, url, tab="", **options):
    """A new visitor's page. A script's or the server's error, or a request for any other address, fails the test."""
    faults = []
    context = browser.new_context(**{"viewport": {"width": 1280, "height": 900}, **options})
    context.set_default_timeout(_PATIENCE)
    elsewhere = re.compile(f"^(?!{re.escape(url)})")
    context.route(elsewhere, lambda route: (faults.append(route.request.url), route.abort()))
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("response", lambda response: response.status >= 500 and faults.append(response.url))
    page.goto(f"{url}#{tab}")
    yield page
    context.close()
    assert faults == []


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def field(page, label):
    return page.get_by_label(label, exact=True).locator("visible=true")


def choose(page, label, option):
    """Choose from one of Gradio's lists."""
    field(page, label).click()
    page.get_by_role("option", name=option).click()


def upload(page, name, *files):
    """Into a drop zone, or through an upload button, whose input stands before it."""
    page.locator(f"#{name} input[type=file], input[type=file]:has(+ #{name})").set_input_files(files)


def download(page, name, folder):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).or_(page.get_by_role("button", name=name, exact=True)).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def fits(page):
    """Whether the page needs no sideways scrolling."""
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
