"""Writing labelled abstracts: for a terminal, a browser, a spreadsheet or a program."""

from sciread.review.screening.output import FORMATS, output_format, write_labelled
from sciread.review.screening.result import Labelled, Run

__all__ = ["FORMATS", "Labelled", "Run", "output_format", "write_labelled"]
