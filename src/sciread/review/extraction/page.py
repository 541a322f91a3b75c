"""A review as one HTML page that needs no other file and runs no script."""

from pathlib import Path
from typing import TextIO

from jinja2 import Environment, StrictUndefined

from sciread.readers.evidence_html import STYLE, passages_html
from sciread.review.extraction import wording
from sciread.review.extraction.layout import PAGE_ATTRIBUTE
from sciread.review.extraction.records import Review
from sciread.review.extraction.stored import pack


def write_page(review: Review, stream: TextIO) -> None:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    helpers = {"wording": wording, "passages_html": passages_html, "evidence_style": STYLE, "pack": pack}
    stream.writelines(template.generate(review=review, attribute=PAGE_ATTRIBUTE, **helpers))
