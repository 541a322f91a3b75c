"""Papers with a summary for each facet: FacetSum's JSON Lines, and ACLSum's."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sciread.corpora.split_names import split_of_file
from sciread.errors import InputError
from sciread.records import Paper, Section
from sciread.runtime.inputs import StrPath, find_files
from sciread.runtime.json_records import items_in, read_json_lines

log = logging.getLogger(__name__)
# How the four headings of an Emerald abstract start. Others, such as "Practical implications", are no facet.
_FACETSUM_HEADINGS = {"purpose": "purpose", "design": "method", "findings": "findings", "originality": "value"}
_NO_HEADING = "__NO_TITLE__"


@dataclass(slots=True)
class FacetedPaper:
    """FacetSum's summaries are the abstract itself, so there `paper` has none."""

    paper: Paper
    summaries: dict[str, str]
    corpus: str


def load_faceted(source: StrPath) -> dict[str, list[FacetedPaper]]:
    """Return the papers of each split, as the files' names give it. A single file is all for training."""
    splits: dict[str, list[FacetedPaper]] = {}
    for file in find_files([source], (".jsonl", ".json")):
        if split := "train" if Path(source).is_file() else split_of_file(file):
            splits.setdefault(split, []).extend(read_faceted(file))
    if not splits.get("train"):
        raise InputError(
            source, "there is no training paper with a summary; name the files such as train.jsonl and test.jsonl"
        )
    return splits


def read_faceted(path: StrPath) -> Iterator[FacetedPaper]:
    """FacetSum was crawled, so papers that lack their text or their summaries are counted and left out."""
    empty = []
    for number, record in read_json_lines(path):
        try:
            found = _faceted(record)
        except ValueError as error:
            raise InputError(path, str(error), f"line {number}") from None
        if found.summaries and any(found.paper.passages()):
            yield found
        else:
            empty.append(number)
    if empty:
        cause = "with no text or no summary of a known facet"
        log.warning("%s: papers left out, %s: %d, the first on line %d", path, cause, len(empty), empty[0])


def _faceted(record: Any) -> FacetedPaper:
    fields = record.keys() if isinstance(record, dict) else set()
    if not ("abstract_sections" in fields or {"summary", "sentences"} <= fields):
        raise ValueError("expected FacetSum's `abstract_sections`, or ACLSum's `summary` and `sentences`")
    found = _facetsum(record) if "abstract_sections" in fields else _aclsum(record)
    found.paper.title, found.paper.id = str(record.get("title") or "").strip(), str(record.get("id") or "")
    found.summaries = {facet: text for facet, text in found.summaries.items() if text}
    return found


def _facetsum(record: dict[str, Any]) -> FacetedPaper:
    summaries = {
        facet: " ".join(texts)
        for start, facet in _FACETSUM_HEADINGS.items()
        for heading, texts in _paired(record, "abstract_sections_names", "abstract_sections")
        if heading.lower().startswith(start)
    }
    sections = [Section(heading, texts) for heading, texts in _paired(record, "section_names", "sections")]
    return FacetedPaper(Paper(sections=sections), summaries, "FacetSum")


def _aclsum(record: dict[str, Any]) -> FacetedPaper:
    parts = _joined(record, "sentences")
    abstract = parts.pop("abstract", "")
    sections = [Section(heading.capitalize(), [text]) for heading, text in parts.items()]
    return FacetedPaper(Paper(abstract=abstract, sections=sections), _joined(record, "summary"), "ACLSum")


def _paired(record: dict[str, Any], names: str, bodies: str) -> list[tuple[str, list[str]]]:
    headings, parts = record.get(names), record.get(bodies)
    if headings is None and parts is None and bodies in record:  # where the crawler found none
        return []
    if not (isinstance(headings, list) and isinstance(parts, list) and len(headings) == len(parts)):
        raise ValueError(f"`{names}` and `{bodies}` must be lists of the same length")
    return [
        (" ".join(_texts(heading, names)).replace(_NO_HEADING, ""), _texts(part, bodies))
        for heading, part in zip(headings, parts, strict=True)
    ]


def _joined(record: dict[str, Any], name: str) -> dict[str, str]:
    if not isinstance(record[name], dict):
        raise ValueError(f"`{name}` must map names to text")
    return {key.strip().lower(): " ".join(_texts(value, name)) for key, value in record[name].items()}


def _texts(value: Any, name: str) -> list[str]:
    return [text.strip() for text in items_in({name: value}, name, str) if text.strip()]
