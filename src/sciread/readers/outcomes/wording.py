"""A paper's own words for things, so that a reviewer's words can meet them."""

import re
from collections import Counter
from functools import lru_cache
from math import log

from sciread.readers.ranking.abbreviations import spelt_out
from sciread.readers.ranking.bm25 import STOP_WORDS, stem

_WORD = re.compile(r"\d+(?:\.\d+)?|\b[Oo]n-|[^\W\d_]+")
_SILENT = re.compile(r"(?i:intent\w*.to.treat)|(?<!roup )\b[Nn]\b|(?<=\d),(?=\d{3})|\b[Nn]o(?:\.| of\b| ?(?=[(\[]%))")
_SHORT = r"(?=[\w-]{0,10}[A-Z])[^\W_][\w-]{1,11}"
_DEFINED_BEFORE = re.compile(rf"[(\[]({_SHORT})(?: group| arm)?[)\],;]")
_DEFINED_AFTER = re.compile(r"\b((?=\w+[A-Z])[\w-]{2,11})(?= ?[:=,–(]? ?([^,;.=:()]{4,70}))")
# Words that trials use for one thing. The first of each line stands for the others.
_SAME = """1 one first I|2 two second II|3 three third III|4 four IV|5 five|6 six|8 eight|12 twelve
|no non not without none absent|week wk wks|month mo|hour h hr hrs|minute min|year yr|death mortality died die dead
|time duration length|surgery operation operative surgical operating|adverse side|event effect reaction
|total overall any all cumulative|stay hospitalization hospitalisation|change delta δ ∆|success successful
|response responder|recurrence relapse|cure cured healing healed|withdrawal discontinuation dropout"""
_FIRST = {stem(word): stem(line.split()[0]) for line in _SAME.split("|") for word in line.split()}
_EMPTY = """mean average median sd se sem score level rate number incidence value group arm patient participant
subject percentage proportion frequency receive received given per concentration occurrence table
outcome data ci yes present primary secondary analysis variable parameter measure endpoint itt"""
_EMPTY_TERMS = frozenset(map(stem, _EMPTY.split()))


@lru_cache(maxsize=20_000)
def terms(text: str) -> frozenset[str]:
    """Return the stems that tell one arm or outcome from another. "24h" meets "24 hours", and "Group A" keeps its A."""
    words = _WORD.findall(_SILENT.sub("", re.sub(r"DL-?C\b", "DL cholesterol", text)))
    # In capitals, "A" and "AS" are names.
    is_shouted = text.isupper() and len(words) > 3
    words = [one for one in words if (one.isupper() and not is_shouted) or one.casefold() not in STOP_WORDS]
    stems = (word if word in ("I", "II", "III", "IV") else stem(word.casefold()) for word in words)
    return frozenset(_FIRST.get(one, one) for one in stems) - _EMPTY_TERMS


class Wording:
    """The abbreviations that a paper defines in its text and notes, and how rare each word is in it."""

    def __init__(self, texts: list[str], notes: list[str]) -> None:
        self._long: dict[str, frozenset[str]] = {}
        for text in texts:
            for found in _DEFINED_BEFORE.finditer(text):
                self._define(found[1], text[max(found.start() - 120, 0) : found.start()])
        for note in notes:
            for found in _DEFINED_AFTER.finditer(note):
                self._define(found[1], found[2])
        self._counts, self._size = Counter(term for text in texts for term in terms(text)), len(texts)
        self._spelt: dict[str, frozenset[str]] = {}

    def _define(self, short: str, beside: str) -> None:
        if long := terms(spelt_out(short, beside)):
            self._long.setdefault(short.removesuffix("s"), long)

    def spelt(self, text: str) -> frozenset[str]:
        """Return the text's terms, with those of its abbreviations spelt out."""
        if text not in self._spelt:
            shorts = {*re.findall(_SHORT, text), *re.findall(r"\w+", text)}
            self._spelt[text] = terms(text).union(*(self._long.get(one.removesuffix("s"), ()) for one in shorts))
        return self._spelt[text]

    def share(self, text: str, other: str, without: frozenset[str] = frozenset()) -> float:
        """Return the share of the text's terms, by rarity, that the other has in either spelling."""
        held = self.spelt(other)
        for short in re.findall(_SHORT, text):
            long = self._long.get(short.removesuffix("s"), frozenset())
            is_nearly = len(long - held) == 1 < len(long & held) and self.spelt(other) <= long
            if (long and long <= held) or is_nearly or _initials_in(short, other):
                held |= terms(short)
        held = held.union(*(terms(_initials_in(short, text)) for short in re.findall(r"\b[A-Z]{2,6}\b", other)))
        weights = {term: self._rarity(term) for term in terms(text) - without}
        return sum(weight for term, weight in weights.items() if term in held) / max(sum(weights.values()), 1e-9)

    def _rarity(self, term: str) -> float:
        """A word that the paper never uses is the reviewer's own, and tells little."""
        return 1 + log((self._size + 1) / self._counts[term]) / 2 if self._counts[term] else 1.5


@lru_cache(maxsize=20_000)
def _initials_in(short: str, text: str) -> str:
    """Return the words of the text that start with the abbreviation's letters, one each."""
    if not (short.isalpha() and short.isupper()):
        return ""
    found = re.search(r"\b" + r"[a-z]+[ -](?:(?:of|and|in|to) )?".join(short) + "[a-z]+", text, re.IGNORECASE)
    return found[0] if found else ""
