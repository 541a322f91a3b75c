"""Spreadsheets as people really save them (CSV, TSV, xlsx and old xls), read and written a row at a time."""

from sciread.sheets.cells import Value, cell_text
from sciread.sheets.columns import Column, Marked, Worksheet
from sciread.sheets.header import column_key
from sciread.sheets.reader import (
    TABLE_SUFFIXES,
    MissingColumnsError,
    Row,
    Sheet,
    read_sheets,
    read_table,
    stream_sheets,
)
from sciread.sheets.writer import check_table_name, print_table, write_table

__all__ = [
    "TABLE_SUFFIXES",
    "Column",
    "Marked",
    "MissingColumnsError",
    "Row",
    "Sheet",
    "Value",
    "Worksheet",
    "cell_text",
    "check_table_name",
    "column_key",
    "print_table",
    "read_sheets",
    "read_table",
    "stream_sheets",
    "write_table",
]
