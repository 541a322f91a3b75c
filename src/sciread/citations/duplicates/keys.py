"""What records are compared by: their fields, without the spellings in which databases differ."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from sciread.citations.exports import Record
from sciread.citations.exports.fields import is_group

_LANGUAGE = r"(?:article )?(?:in )?(?:\w+(?:ish|ese|ian|ean)|german|french|dutch|czech|greek|hebrew|slovak|arabic)"
# What databases add to a title: tags, news of a later notice, subject codes, and the title in its own language.
_ADDED = re.compile(
    rf"[\[(](?:review|letter|editorial|comment|(?:see )?comments?|(?:\w+ )?abstract|corrected|{_LANGUAGE}"
    r"|\d+ refs|author's transl)[\])](?=\W*$|\W*[\[(])|\[\d\d?\]\W*$|^retracted(?: article)?:"
    r"|[\[(](?:published )?(?:erratum|correction|retraction|retracted article|reprinted)(?: appears?)?(?: in|\.).*"
    r"|original \(non-english\) title.*| \d\d [a-z ,]{9,50} (?=0[1-9]\d\d |1[0-7]\d\d ).*"
    r"|(?<=\w\w)\W{1,3}\[(?![^\]]*\b(?:the|of|and|for|with|from|follow|results?|study|trial)\b)[^\[\]]{30,}\]\W*$",
    re.I,
)
_TRANSLATED = re.compile(rf"^\[.*\]\W*$|\[{_LANGUAGE}\]", re.I)
_NOTICE = re.compile(
    r"\b(?:errat(?:um|a)|corrigend(?:um|a)|retraction(?! of [a-z]+ [a-z])|expression of concern|reply\W*$)"
    r"|^\W*(?:(?:author |publisher )?correction(?:\W*$|:| to\b| for\b|;)|(?:reply|response|comment|re)(?::| to | on ))"
    r"|\(vol \w+, (?:pg )?\w+, \d{4}\)",
    re.I,
)
_NOTICE_TYPE = re.compile(r"erratum|correction|retraction", re.I)
_MINUS = re.compile(r"(?<=[\w(^])(?<![a-z]{4})-(?=[)/]|$| (?!and|or |to |vs|versus))|(?<![^\s(=])-(?=\d)")
_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+|[-+<>#]")
_SIGNS = {"−": "-", "–": "-", "‐": "-", "≤": "<", "⩽": "<", "≥": ">", "⩾": ">", "·": ".", "±": "+"}
_NUMBERS = "one two three four five six seven eight nine ten", "i ii iii iv 5 vi vii viii ix 10"
_SAME = {word: str(n) for words in _NUMBERS for n, word in enumerate(words.split(), 1)} | {"plus": "+", "vs": "versus"}
_BRITISH = re.compile(r"[ao](?=e)|(?<=o)u(?=r)|(?<=[iy])[sz]|(?<=l)l|(?<=t)(?:re|er)|(?<=gram)me")
_MONTH = re.compile(r"jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|\d[-/.]\d+[-/.]\d", re.I)
# What marks a report that may share its title and authors with the article, in its pages, types or journal.
_STAGES = {
    "meeting": re.compile(r"(?:conference|meeting) (?:abstract|proceeding\b)|^[SA]\d", re.I),
    "preprint": re.compile(r"rxiv|preprint|research square|ssrn", re.I),
    "thesis": re.compile(r"\b(?:thesis|dissertation)", re.I),
    "letter": re.compile(r"\bletter\b", re.I),
}
_OPENING = 600


class Key(NamedTuple):
    """A record's fields as they are compared. Whatever it lacks is empty or 0."""

    number: int
    doi: str
    pmid: str
    title: str  # `squashed`, and without what databases add
    words: str  # of the title
    is_translated: bool
    is_notice: bool
    stage: str  # one of `_STAGES`, unless it is an article
    authors: str  # a line each
    year: int
    journal: str
    volume: int
    issue: int
    page: int
    last_page: int
    opening: str


def key_of(number: int, record: Record) -> Key:
    """Return what the record of this number is compared by."""
    doi, pmid, written, year, journal, pages, kinds = map(
        record.text, ("doi", "pmid", "title", "year", "journal", "pages", "publication_types")
    )
    title, volume = _ADDED.sub("", written[:2000]), _number(record.text("volume"))
    page, last_page = _pages(pages)
    stage = next((name for name, mark in _STAGES.items() if mark.search(f"{pages} {kinds} {journal}")), "")
    in_press = not volume and page == 1  # its pages are counted from 1 until it has an issue
    return Key(
        number,
        ".".join(re.findall(r"\w+", unquote(doi).lower())) if re.match(r"10\.\S+/\S", doi) else "",
        pmid if pmid.isdecimal() and int(pmid[:12]) else "",
        squashed(words := words_of(title)),
        " ".join(words),
        bool(_TRANSLATED.search(written[:2000])),
        bool(_NOTICE.search(title) or _NOTICE_TYPE.search(kinds)),
        stage,
        "\n".join([name[:100] for name in record.details.get("authors", ())[:6] if not is_group(name)]),
        _number(year),
        journal[:200],
        0 if volume == _number(year) else volume,  # as some databases number a journal that has no volumes
        _number(record.text("issue")),
        *((0, 0) if in_press else (page, last_page)),
        record.text("abstract")[:_OPENING],
    )


def words_of(text: str) -> list[str]:
    """Return the words, numbers and signs in lower case, without accents, and with Greek letters spelt out."""
    if not text.isascii():
        text = re.sub("â€[^ -~]?|[™®©]", " ", text)  # the first is a quotation mark that some database garbled
        text = "".join(map(_plain_letter, unicodedata.normalize("NFKD", text)))
    text = re.sub(r"(?<=\d)[, ](?=\d{3}\b)|\((?:r|tm)\)|^\W*(?:the|an?) ", "", text.casefold().replace("&", " and "))
    text = _MINUS.sub("\0", text).replace("-", " ").replace("\0", "-")
    return [_SAME.get(word, word) for word in _WORD.findall(text)]


def squashed(words: list[str]) -> str:
    """Return the words as one, so that neither hyphens nor British spellings count. Numbers stay apart."""
    joined = "".join(f"{word} " if word[0].isdigit() else word for word in words)
    return _BRITISH.sub(lambda found: "*" * (found[0] in ("s", "z", "re", "er")), joined)


@lru_cache(maxsize=4096)
def _plain_letter(character: str) -> str:
    name = unicodedata.name(character, "")
    if name.startswith("GREEK") and " LETTER " in name:
        return name.split()[-1].replace("LAMDA", "LAMBDA")
    if stroked := re.fullmatch(r"LATIN \w+ LETTER (?:DOTLESS )?(\w)(?: WITH .*)?", name):
        return stroked[1]
    return "" if unicodedata.combining(character) else _SIGNS.get(character, character)


def _number(text: str) -> int:
    """The number that a volume, issue or year starts with. Cochrane files whole sentences as volumes."""
    found = re.match(r"(?:vol\w*\.? ?)?([0-9]{1,9})", text, re.I)
    return int(found[1]) if found else 0


def _pages(text: str) -> tuple[int, int]:
    """The first and last page, also of PubMed's "266-9". Pages that a spreadsheet took for a date are not known."""
    found = re.search(r"([0-9]{1,15})(?: ?[-‐–]+ ?[A-Za-z]?([0-9]{1,15}))?", text)
    if not found or _MONTH.search(text):
        return 0, 0
    first, last = found[1], found[2] or found[1]
    return int(first), max(int(first), int(first[: -len(last)] + last))
