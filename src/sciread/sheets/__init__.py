"""Spreadsheets as people really save them (CSV, TSV, xlsx and old xls), read and written a row at a time."""

# ruff: noqa: F401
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
