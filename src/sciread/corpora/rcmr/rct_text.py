"""The text format of PubMed 200k RCT and RCMR: `###PMID`, lines of `LABEL<tab>sentence`, then a blank line."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from sciread.errors import InputError
from sciread.records import MOVES, LabelledAbstract
from sciread.runtime.inputs import MB, StrPath, read_lines
from sciread.runtime.outputs import whole_file
from sciread.text.numbers import mask_numbers

MAX_ABSTRACT = MB
# The built-in sample's made-up PMIDs: the one sign of it that this format keeps.
SAMPLE_PMID = "^999000[0-9]{3}$"
_LONGEST_LABEL = 60
# The RCMR paper says "a space" in one place and "a tab" in another.
_SPACED = re.compile(rf"({'|'.join(MOVES)}) +(.+)")


def read_rct_text(path: StrPath) -> Iterator[LabelledAbstract]:
    """Yield the abstracts, with labels as the file spells them. One with no `###` line gets the id `NAME:LINE`."""
    abstract, named, size = LabelledAbstract("", [], []), False, 0
    for number, line in read_lines(path, MAX_ABSTRACT):
        line = line.strip()
        # Under a `###` line only the next one ends an abstract, so a stray blank line splits nothing.
        if line.startswith("###") or not (line or named):
            if abstract.sentences:
                yield abstract
            abstract, named, size = LabelledAbstract(line[3:].strip(), [], []), bool(line), 0
        elif line:
            label, sentence = _labelled(line, path, number)
            abstract.id = abstract.id or f"{Path(path).name}:{number}"
            abstract.labels.append(label)
            abstract.sentences.append(sentence)
        size += len(line) + 1
        if size > MAX_ABSTRACT:
            raise InputError(path, f"an abstract is longer than the limit of {MAX_ABSTRACT // MB} MB", f"line {number}")
    if abstract.sentences:
        yield abstract


def _labelled(line: str, path: StrPath, number: int) -> tuple[str, str]:
    label, tab, sentence = line.partition("\t")
    if not tab and (spaced := _SPACED.fullmatch(line)):
        return spaced[1], spaced[2]
    if not tab or len(label) > _LONGEST_LABEL:
        raise InputError(path, "expected ###PMID, or a label, a tab and a sentence", f"line {number}")
    if "\t" in sentence.strip():
        raise InputError(path, "there is a third column; a line holds a label, a tab and a sentence", f"line {number}")
    if label.startswith('"') or (sentence.startswith('"') and sentence.endswith('"') and '""' in sentence):
        raise InputError(path, "a spreadsheet put quotes around this line's cells; save it unquoted", f"line {number}")
    return label.strip(), sentence.strip()


def write_rct_text(abstracts: Iterable[LabelledAbstract], path: StrPath, mask: bool = False) -> None:
    """Write the abstracts; with `mask`, their numbers become "@"."""
    with whole_file(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as stream:
        for abstract in abstracts:
            stream.write(f"###{abstract.id}\n")
            for label, sentence in zip(abstract.labels, abstract.sentences, strict=True):
                line = " ".join(sentence.split())
                stream.write(f"{label}\t{mask_numbers(line) if mask else line}\n")
            stream.write("\n")
