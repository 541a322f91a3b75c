"""The files in which people keep abstracts: exports of search results, tables and plain text."""

# ruff: noqa: F401
from sciread.citations.exports.fields import DETAILS, IDENTIFIERS
from sciread.citations.exports.inline_markup import without_markup
from sciread.citations.exports.kinds import EXPORT_SUFFIXES, READABLE
from sciread.citations.exports.notices import Notice
from sciread.citations.exports.pipes import stream_export
from sciread.citations.exports.record import Content, Record
from sciread.citations.exports.sources import Export, ReadOptions, file_export
from sciread.runtime.inputs import ChoiceError
