"""Abstracts in plain text."""

from collections.abc import Callable, Iterator

from sciread.citations.exports.record import Lines, Record, check_size, citation_record

COLUMNS = ("abstract",)
# Whether a paragraph (the second argument) belongs to the abstract so far (the first).
Continues = Callable[[list[str], str], bool]


def read_plain(lines: Lines, source: str, unit: str, continues: Continues) -> Iterator[Record]:
    """An abstract per `unit`: "line", "file", or "paragraph" with those that it `continues` into."""
    abstract: list[str] = []
    size = 0
    for number, paragraph in _paragraphs(lines, source, unit == "line"):
        if abstract and (unit == "line" or (unit == "paragraph" and not continues(abstract, paragraph))):
            yield citation_record(source, COLUMNS, "\n\n".join(abstract), {})
            abstract, size = [], 0
        abstract.append(paragraph)
        check_size(size := size + len(paragraph) + 8, source, f"line {number}")
    if abstract:
        yield citation_record(source, COLUMNS, "\n\n".join(abstract), {})


def _paragraphs(lines: Lines, source: str, single_lines: bool) -> Iterator[tuple[int, str]]:
    paragraph: list[str] = []
    number = size = 0
    for number, line in lines:
        check_size(size := size + len(line) + 8, source, f"line {number}")
        if text := line.strip():
            paragraph.append(text)
        if paragraph and (single_lines or not text):
            yield number, "\n".join(paragraph)
            paragraph, size = [], 0
    if paragraph:
        yield number, "\n".join(paragraph)
