"""`sciread.extract`: a row of answers for each paper."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from sciread.errors import InputError, SciReadError
from sciread.papers.files import PAPER_SUFFIXES, read_paper
from sciread.readers.reader import Reader
from sciread.review.extraction.duplicates import Duplicates, sketch_of
from sciread.review.extraction.forms import load_form, make_form
from sciread.review.extraction.records import Cell, Field, Form, Row
from sciread.runtime.inputs import StrPath, file_hash, find_files, suffix_of
from sciread.runtime.keys import code_key, key_of

log = logging.getLogger(__name__)


def extract(
    paths: StrPath | Iterable[StrPath],
    questions: Sequence[str] | Mapping[str, str] = (),
    model: StrPath | Reader | None = None,
    *,
    form: StrPath | None = None,
    endpoint: str | None = None,
) -> Iterator[Row]:
    """Put the same questions to each paper in these files, folders and globs, and yield a row a paper.

    `questions` is a list, or a dict of column name to question. `form` is "study", "trial" or a form's file, and
    its columns come first. A row has `source`, `title`, `error` and `cells`, which maps each column's name to an
    `Answer`. A file that cannot be read gives a row with an `error` and no cells.
    """
    columns = make_form(questions, None if form is None else load_form(form))
    papers = find_papers([paths] if isinstance(paths, str | os.PathLike) else paths)
    reader = model if isinstance(model, Reader) else Reader.from_pretrained(model, endpoint=endpoint)
    return extract_rows(papers, columns, reader)


def extract_rows(papers: Iterable[StrPath | tuple[str, StrPath]], form: Form, reader: Reader) -> Iterator[Row]:
    """Yield a row for each paper, which is a path, or the name to show and a path."""
    duplicates = Duplicates()
    for paper in papers:
        source, path = paper if isinstance(paper, tuple) else (source_of(paper), paper)
        row = read_row(path, form.fields, reader)
        row.source = source
        yield duplicates.flag(row)


def find_papers(inputs: Iterable[StrPath]) -> list[Path]:
    """Return each file once. One missing paper among others is left for its row to report."""
    found: dict[Path, Path] = {}
    for given in inputs:
        is_missing = (
            suffix_of(given) in PAPER_SUFFIXES
            and not set("*?[") & set(str(given))
            and not Path(given).expanduser().exists()
        )
        for path in [Path(given)] if is_missing else find_files([given], PAPER_SUFFIXES):
            if path.resolve() in found:
                log.info("%s is given twice, and gets one row", path)
            found.setdefault(path.resolve(), path)
    if found and not any(path.exists() for path in found):
        raise InputError(next(iter(found.values())), "no such file or folder")
    return list(found.values())


def source_of(path: StrPath) -> str:
    return str(path).encode(errors="replace").decode()  # a file's name need not be valid text


def cell_key(sha256: str, field: Field, reader_key: str) -> str:
    return key_of(sha256, field.query, reader_key, code_key("sciread.papers"))


def read_row(path: StrPath, fields: Sequence[Field], reader: Reader) -> Row:
    """Answer the fields from one paper. A fault of the paper is the row's error; one of the reader is raised."""
    row = Row(source_of(path))
    try:
        row.sha256 = file_hash(path)
        paper = read_paper(path)
    except Exception as error:  # whatever a damaged file does to a parser must not end a long run
        row.error = describe(error)
        return row
    row.title, row.warnings, row.sketch = paper.title, list(paper.warnings), sketch_of(paper)
    try:
        answers = reader.ask_all(paper, [field.query for field in fields])
    except (SciReadError, MemoryError):  # a server that is down would fail every other paper too
        raise
    except Exception as error:
        row.error = describe(error)
        return row
    for field, answer in zip(fields, answers, strict=True):
        row.cells[field.name] = Cell.of(answer, reader.label, cell_key(row.sha256, field, reader.key))
    return row


def describe(error: Exception) -> str:
    """Return the cause in one line, without the file's name, which the row has already."""
    if isinstance(error, InputError):
        cause = f"{error.place}: {error.cause}" if error.place else error.cause
    elif isinstance(error, OSError) and error.strerror:
        cause = error.strerror
    else:
        cause = (
            str(error) if isinstance(error, SciReadError) else f"sciread failed on it ({type(error).__name__}: {error})"
        )
    return " ".join(source_of(cause).split())[:500]
