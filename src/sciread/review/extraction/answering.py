"""`sciread.extract`: a row of answers for each paper."""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

from sciread.errors import InputError, SciReadError
from sciread.papers.files import PAPER_SUFFIXES, read_paper
from sciread.readers.chat.model import NoReply
from sciread.readers.reader import Reader
from sciread.records import Paper
from sciread.review.extraction.cells import Cell
from sciread.review.extraction.duplicates import Duplicates, sketch_of
from sciread.review.extraction.forms import load_form, make_form
from sciread.review.extraction.records import Field, Form, Row
from sciread.review.extraction.teaching import Example
from sciread.runtime.inputs import StrPath, file_hash, find_files, suffix_of
from sciread.runtime.keys import code_key, key_of

log = logging.getLogger(__name__)

Examples = Mapping[str, Sequence[Example]]  # by the column's name
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")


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
    `Answer`; an outcome's has its numbers in `values`. A file that cannot be read gives a row with an `error`.
    """
    columns = make_form(questions, None if form is None else load_form(form))
    papers = find_papers([paths] if isinstance(paths, str | os.PathLike) else paths, [form] if form else [])
    reader = model if isinstance(model, Reader) else Reader.from_pretrained(model, endpoint=endpoint)
    return extract_rows(papers, columns, reader)


def extract_rows(papers: Iterable[StrPath], form: Form, reader: Reader) -> Iterator[Row]:
    """Yield a row for each paper."""
    return map(Duplicates().flag, (read_row(path, form.fields, reader) for path in papers))


def find_papers(inputs: Iterable[StrPath], but: Iterable[StrPath] = ()) -> list[Path]:
    """Return each file once, of whatever kind. One that is no paper, or is missing, is left for its row to report."""
    found: dict[Path, Path] = {}
    for given in inputs:
        is_named = suffix_of(given) in PAPER_SUFFIXES and not set("*?[") & set(str(given))
        is_missing = is_named and not Path(given).expanduser().exists()
        for path in [Path(given)] if is_missing else find_files([given], None):
            if path.resolve() in found:
                log.info("%s is given twice, and gets one row", path)
            if path == Path(given) or not _is_clutter(path):
                found.setdefault(path.resolve(), path)
    if found and not any(path.exists() for path in found):
        raise InputError(next(iter(found.values())), "no such file or folder")
    others = {Path(path).expanduser().resolve() for path in but}
    return [path for resolved, path in found.items() if resolved not in others]


def _is_clutter(path: Path) -> bool:
    """Whether the system put the file there, or a browser did, as a part of the saved page beside its folder."""
    pages = (str(folder).removesuffix("_files") for folder in path.parents if folder.name.endswith("_files"))
    is_part = any(Path(page + ending).is_file() for page in pages for ending in (".html", ".htm"))
    return is_part or path.name.lower() in _SYSTEM_FILES


def source_of(path: StrPath) -> str:
    return str(path).encode(errors="replace").decode()  # a file's name need not be valid text


def cell_key(sha256: str, field: Field, reader_key: str, examples: Examples) -> str:
    """Return the key that a cell has if it is up to date."""
    return key_of(sha256, field.asked, reader_key, code_key("sciread.papers.files"), _others(examples, field, sha256))


def _others(examples: Examples, field: Field, sha256: str) -> list[Example]:
    return [example for example in examples.get(field.name, ()) if example[0] != sha256]


def row_of(paper: Paper, source: str, sha256: str) -> Row:
    """Return a paper's row, with no cells yet."""
    return Row(source, paper.title, warnings=list(paper.warnings), sha256=sha256, sketch=sketch_of(paper))


def answer(
    paper: Paper,
    sha256: str,
    fields: Sequence[Field],
    reader: Reader,
    examples: Examples | None = None,
    paper_of: Callable[[str], Paper] | None = None,
) -> dict[str, Cell]:
    """Return the paper's cells for these columns. `paper_of` gives the paper of each of the `examples` by its hash."""
    examples = examples if examples and paper_of else {}
    questions = {field: _others(examples, field, sha256) for field in fields if not field.outcome}
    queries = [
        replace(field.query, examples=tuple((paper_of(other), text) for other, text in taught) if paper_of else ())
        for field, taught in questions.items()
    ]
    answers = dict(zip(questions, reader.ask_all(paper, queries), strict=True))
    return {
        field.name: Cell.of(
            reader.ask_outcome(paper, **asdict(field.outcome)) if field.outcome else answers[field],
            reader.label,
            cell_key(sha256, field, reader.key, examples),
            len(questions.get(field, ())),
        )
        for field in fields
    }


def read_row(
    path: StrPath,
    fields: Sequence[Field],
    reader: Reader,
    examples: Examples | None = None,
    paper_of: Callable[[str], Paper] | None = None,
) -> Row:
    """Answer the fields from one file. A fault of the paper is the row's error; one of the reader is raised."""
    row = Row(source_of(path))
    try:
        row.sha256 = file_hash(path)
        paper = read_paper(path)
    except Exception as error:  # whatever a damaged file does to a parser must not end a long run
        return replace(row, error=describe(error))
    row = row_of(paper, row.source, row.sha256)
    try:
        return replace(row, cells=answer(paper, row.sha256, fields, reader, examples, paper_of))
    except NoReply as error:
        return replace(row, error=describe(error))
    except (SciReadError, MemoryError):  # a server that is down would fail every other paper too
        raise
    except Exception as error:
        return replace(row, error=describe(error))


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
