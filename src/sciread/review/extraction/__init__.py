"""Data extraction: the same questions put to many papers, in a table that reviewers check."""

# ruff: noqa: F401
from sciread.review.extraction.answering import extract_rows
from sciread.review.extraction.cells import VERDICTS, Cell
from sciread.review.extraction.forms import FORMS, load_form, make_form
from sciread.review.extraction.layout import REVIEW_SUFFIXES
from sciread.review.extraction.opening import open_review
from sciread.review.extraction.records import Field, Form, Review, Row
from sciread.review.extraction.values import NOT_REPORTED
from sciread.review.extraction.writing import write_review
