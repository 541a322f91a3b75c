"""Reading PubMed XML several times as fast, by parsing only the records whose headings are wanted.

Records are cut apart as bytes. Whatever that cannot settle goes to lxml: a record with a comment or CDATA alone, and
the whole file if it has another encoding, declares entities or is not laid out as a list of records.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import BinaryIO, NamedTuple

from lxml import etree
from stringzilla import find  # four times as fast as `bytes.find`

from sciread.citations.pubmed import MAX_RECORD, RECORDS, SETS, Entry, entries_of, read_entries, section_of
from sciread.errors import InputError
from sciread.records import AbstractSection
from sciread.runtime.inputs import StrPath, open_bytes
from sciread.text.markup import PARSER_OPTIONS

# An abstract's sections without their text.
Headings = tuple[AbstractSection, ...]

_CHUNK = 1 << 19
_PROLOG = re.compile(
    rb"""(?:\xef\xbb\xbf)?(?:<\?xml\s+version=["']1\.0["'](?:\s+encoding=["'](?i:utf-8)["'])?\s*\?>)?\s*"""
    rb"""(?:<!DOCTYPE\s[^\[>]*>\s*)?<(%b)>""" % "|".join(SETS).encode()
)
_START = re.compile(
    rb"[ \t\r\n]*+(?:<(PubmedArticle)>\s*+<MedlineCitation[^<>]*+>|<(MedlineCitation)\b[^<>]*+>)(?<!/>)"
    rb'\s*+<PMID Version="([0-9]{1,4})">([0-9]{1,12})</PMID>'
    rb"|[ \t\r\n]*+<(%b)[\s>]" % "|".join(RECORDS).encode()
)
_HEADING = re.compile(rb"""<AbstractText(?:\s(?:[^<>"']++|"[^<"]*+"|'[^<']*+')*+|/)?>""")
_BARE_SECTION = re.compile(rb"<Abstract>\s*+<AbstractText>")
_NEXT_SECTION = re.compile(rb"</AbstractText>\s*+<AbstractText")
# NLM puts <?pmcsd ?> into many records. An instruction without a "<" in it hides nothing.
_SPECIAL = re.compile(rb"<!|<\?(?![^<?]*+\?>)")
# Enough to hold `_START`, so that a failed match is never for lack of bytes.
_LOOKAHEAD = 4096
_LONGEST_TAGS = 4096  # bounds the caches, whose keys they are
_TAG_PARSER = etree.XMLParser(**PARSER_OPTIONS)


class Outline(NamedTuple):
    """An article that was not parsed, and the reason for which its headings were rejected."""

    pmid: str
    version: int
    reason: int


class _IrregularError(Exception):
    """Only a full parse can say what the rest of this file holds, or what is wrong with it."""


def skim_entries(path: StrPath, reject: Callable[[Headings], int | None]) -> Iterator[Entry | Outline]:
    """Do as `read_entries` does, but give only the `Outline` of most articles whose headings `reject` turns down.

    Faults inside such an article pass unnoticed; a truncated file and a damaged archive do not.
    """
    count = 0
    try:
        with open_bytes(path) as stream:
            for entry in _skim(stream, path, reject):
                yield entry
                count += 1
    except (_IrregularError, etree.XMLSyntaxError, InputError):
        yield from islice(read_entries(path), count, None)


def _skim(stream: BinaryIO, path: StrPath, reject: Callable[[Headings], int | None]) -> Iterator[Entry | Outline]:
    parser = etree.XMLParser(**PARSER_OPTIONS)

    @lru_cache(maxsize=4096)
    def reason_for(tags: tuple[bytes, ...]) -> int | None:
        return reject(tuple(map(_heading, tags)))

    for data, start, end, is_plain in _cut_records(stream):
        tags = _heading_tags(data, start.end(), end) if is_plain and start[4] else None
        reason = None if tags is None else reason_for(tags)
        if reason is None:
            yield from entries_of(etree.fromstring(data[start.start() : end], parser), path)
        else:
            yield Outline(start[4].decode(), int(start[3]), reason)


@lru_cache(maxsize=4096)
def _heading(tag: bytes) -> AbstractSection:
    element = tag if tag.endswith(b"/>") else tag + b"</AbstractText>"
    return section_of(etree.fromstring(element, _TAG_PARSER))


def _cut_records(stream: BinaryIO) -> Iterator[tuple[bytes, re.Match[bytes], int, bool]]:
    """Yield for each record the buffer, its start, its end, and whether nothing in it can hide a tag."""
    data = stream.read(_CHUNK)
    if not (prolog := _PROLOG.match(data)):
        raise _IrregularError
    root_end = b"</%b>" % prolog[1]
    etree.fromstring(prolog[0] + root_end, etree.XMLParser(**PARSER_OPTIONS))
    position = prolog.end()
    while True:
        special = _next_special(data, position)
        while start := _START.match(data, position):
            # Looking for the bare name also finds the next record's start if this one was never closed.
            name = (start[1] or start[2] or start[5]) + b">"
            end = find(data, name, start.end())
            if end < 0:
                break
            if data[end - 2 : end] != b"</":
                raise _IrregularError
            position = end + len(name)
            yield data, start, position, special >= position
            if special < position:
                special = _next_special(data, position)
        rest, chunk = data[position:], stream.read(_CHUNK)
        if not chunk and rest.strip(b" \t\r\n") == root_end:
            return
        if not chunk or len(rest) > (MAX_RECORD // 2 if start else _LOOKAHEAD):
            raise _IrregularError
        data, position = rest + chunk, 0


def _next_special(data: bytes, position: int) -> int:
    """Return the place of the next comment, CDATA or instruction that may hide a tag, or else the buffer's end."""
    nearest = len(data)
    for mark in b"!?":  # one rare byte is found ten times as fast as a pair that starts with "<"
        found = data.find(mark, position, nearest)
        while found >= 0 and not _SPECIAL.match(data, found - 1):
            found = data.find(mark, found + 1, nearest)
        nearest = nearest if found < 0 else found
    return nearest


def _heading_tags(data: bytes, start: int, end: int) -> tuple[bytes, ...] | None:
    """Return the start tags of the main abstract's sections, or None if it takes a parser to tell."""
    opening = find(data, b"<Abstract", start, end)
    if opening < 0:
        return ()
    closing = find(data, b"</Abstract>", opening, end)
    if closing < 0 or not data.startswith(b"<Abstract>", opening):
        return None
    if (bare := _BARE_SECTION.match(data, opening)) and find(data, b"<AbstractText", bare.end(), closing) < 0:
        return (b"<AbstractText>",)  # most abstracts
    tags = _HEADING.findall(data, opening, closing)
    are_siblings = len(tags) < 2 or len(_NEXT_SECTION.findall(data, opening, closing)) == len(tags) - 1
    return tuple(tags) if are_siblings and sum(map(len, tags)) < _LONGEST_TAGS else None
