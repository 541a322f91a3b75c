"""The same questions put to many papers: forms, rows, and runs that can be stopped and continued."""

from sciread.review.extraction.forms import FORMS, load_form, make_form
from sciread.review.extraction.layout import REVIEW_SUFFIXES
from sciread.review.extraction.opening import open_review
from sciread.review.extraction.output import write_review
from sciread.review.extraction.records import VERDICTS, Cell, Field, Form, Review, Row
from sciread.review.extraction.rows import extract_rows

__all__ = [
    "FORMS",
    "REVIEW_SUFFIXES",
    "VERDICTS",
    "Cell",
    "Field",
    "Form",
    "Review",
    "Row",
    "extract_rows",
    "load_form",
    "make_form",
    "open_review",
    "write_review",
]
