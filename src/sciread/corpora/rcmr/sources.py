"""The files that RCMR is built from: PubMed XML, or a corpus in the paper's text format."""

import logging
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from sciread.citations.label_map import read_label_map
from sciread.corpora.rcmr.rct_text import read_rct_text
from sciread.errors import InputError, SciReadError
from sciread.records import AbstractSection, Citation
from sciread.runtime.inputs import StrPath, find_files, open_text, suffix_of
from sciread.text.labels import label_name

log = logging.getLogger(__name__)

_LABEL_MAP = "Structured-Abstracts-Labels*.txt"


def find_sources(inputs: Iterable[StrPath]) -> list[Path]:
    """List the files by name, which is the order of NLM's updates. A folder's text counts only if it has no XML."""
    files: list[Path] = []
    for given in inputs:
        found = [file for file in find_files([given], {".xml", ".txt"}) if file.suffix != ".md5"]
        xml = [file for file in found if suffix_of(file) == ".xml"]
        if xml and (others := [file for file in found if suffix_of(file) != ".xml"]):
            log.info("Reading only the XML of %s; left out: %s (%d in all)", given, others[0].name, len(others))
        files += xml or found
    if not files:
        raise SciReadError("name at least one PubMed file or folder")
    return sorted(find_files(files, ()), key=lambda file: (file.name, file.resolve().parts))


def find_label_map(given: StrPath | None, files: list[Path]) -> dict[str, str]:
    """Return the map that was named, or else the one beside the input or a folder above it."""
    if given is None:
        folders = dict.fromkeys(folder for file in files for folder in file.absolute().parents[:2])
        given = next((path for folder in folders for path in sorted(folder.glob(_LABEL_MAP), reverse=True)), None)
        if given is None:
            raise SciReadError("the extended selection needs a label map: `sciread download pubmed` fetches NLM's map")
        log.info("Using the label map %s", given)
    return read_label_map(given)


def is_text_corpus(path: Path) -> bool:
    """Tell whether the file is in the paper's text format. Browsers give efetch's XML the ending .txt too."""
    if suffix_of(path) != ".txt":
        return False
    with open_text(path) as stream:
        return not stream.read(100).lstrip().startswith("<")


def read_text_corpus(path: Path) -> Iterator[Citation]:
    """Yield each abstract with one section for each run of a label, its sentences on lines of their own.

    The format has no publication types: abstracts are RCTs if the name of the file or its folder says "rct".
    """
    is_rct = "rct" in re.findall("[a-z]+", f"{path.absolute().parent.name} {path.name}".lower())
    abstract = None
    for abstract in read_rct_text(path):
        if not re.fullmatch("[0-9]{1,12}", abstract.id):
            raise InputError(path, "each abstract must start with ### and its PMID", f"abstract {abstract.id[:60]!r}")
        runs = groupby(zip(abstract.labels, abstract.sentences, strict=True), lambda pair: label_name(pair[0]))
        sections = (AbstractSection("\n".join(text for _, text in run), None, move) for move, run in runs)
        yield Citation(abstract.id, "", tuple(sections), is_rct=is_rct)
    if abstract is None:
        raise InputError(path, "the file holds no abstract")
