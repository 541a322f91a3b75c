"""Reads a request as one line of JSON and then a PDF from standard input, and prints the reply as JSON."""

import gc
import json
import sys
from collections.abc import Iterator
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sciread.papers.pdf.page import Page
from sciread.papers.pdf.worker.characters import CharacterReader
from sciread.papers.pdf.worker.drawings import read_drawings
from sciread.papers.pdf.worker.objects import hidden_text, page_objects
from sciread.papers.pdf.worker.pages import read_page


class Refusal(Exception):
    """The file cannot be read, for a reason that the user is told."""


def _open(data: bytes, max_pages: int) -> pdfium.PdfDocument:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refusal("the PDF is encrypted; open it with its password and save a copy without one") from error
        is_empty = error.err_code == raw.FPDF_ERR_SUCCESS
        raise Refusal("the PDF is empty: it has no pages" if is_empty else "the PDF is damaged or cut short") from error
    if len(document) > max_pages:
        raise Refusal(f"the PDF has {len(document):,} pages, more than the limit of {max_pages}")
    return document


def _load(document: pdfium.PdfDocument, number: int, max_characters: int) -> tuple[pdfium.PdfPage, Any]:
    if not 1 <= number <= len(document):
        raise Refusal(f"the PDF has no page {number}")
    try:
        page = document[number - 1]
        page.set_rotation(0)  # the text itself shows which way up it is read
        text = page.get_textpage()
    except pdfium.PdfiumError as error:
        raise Refusal(f"the PDF is damaged at page {number}") from error
    _check_length(text.count_chars(), max_characters)
    return page, text


def _check_length(characters: int, limit: int) -> None:
    if characters > limit:
        raise Refusal(f"the PDF holds more text than the limit of {limit:,} characters")


def _pages(document: pdfium.PdfDocument, max_characters: int) -> Iterator[Page]:
    reader, total = CharacterReader(), 0
    for number in range(1, len(document) + 1):
        page, text = _load(document, number, max_characters)
        total += text.count_chars()
        _check_length(total, max_characters)
        objects = page_objects(page)
        characters = reader.read(page, text, hidden_text(objects))
        yield from read_page(number, page.get_bbox(), characters, read_drawings(objects))
        page.close()


def _run(job: str, options: dict[str, Any], limits: dict[str, int]) -> object:
    document = _open(sys.stdin.buffer.read(), limits["pages"])
    if job == "read":
        return list(_pages(document, limits["characters"]))
    from sciread.papers.pdf.worker.marking import draw_marked

    page, text = _load(document, options.pop("page"), limits["characters"])
    return draw_marked(page, CharacterReader().read(page, text, hidden_text(page_objects(page))), **options)


def _set_limits(seconds: int, memory: int) -> None:
    if sys.platform == "win32":
        return
    import resource

    wanted = {resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0}
    if sys.platform == "linux":
        wanted[resource.RLIMIT_AS] = memory
    for kind, limit in wanted.items():
        soft, hard = resource.getrlimit(kind)
        resource.setrlimit(kind, (limit if soft == resource.RLIM_INFINITY else min(limit, soft), hard))


def main() -> None:
    gc.set_threshold(100_000)  # a page makes thousands of small tuples, and hardly any cycles
    request = json.loads(sys.stdin.buffer.readline())
    _set_limits(request["limits"]["seconds"], request["limits"]["memory"])
    try:
        reply = {"result": _run(**request)}
    except Refusal as refusal:
        reply = {"refusal": str(refusal)}
    sys.stdout.write("\n" + json.dumps(reply))


if __name__ == "__main__":
    main()
