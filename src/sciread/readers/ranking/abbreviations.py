"""The abbreviations that a paper defines, so that a question meets its words in either spelling."""

import re
from collections.abc import Iterable

from sciread.readers.ranking.bm25 import terms

_BRACKETED = re.compile(r"(?<=\w) ?[(\[]((?=[\w/+-]*[A-Z])[^\W_][\w/+-]{1,11})(?: group| arm)?[)\],;]")
_MOST_OF_IT = 0.66


class Abbreviations:
    def __init__(self, texts: Iterable[str]) -> None:
        self._pairs: dict[frozenset[str], frozenset[str]] = {}
        for text in texts:
            for found in _BRACKETED.finditer(text):
                long = spelt_out(found[1], text[max(found.start() - 120, 0) : found.start()])
                if (short := frozenset(terms(found[1]))) and (full := frozenset(terms(long)) - short):
                    self._pairs.setdefault(short, full)

    def other_spellings(self, asked: Iterable[str]) -> list[str]:
        """Return the terms that abbreviate the asked ones, or spell them out."""
        given, others = set(asked), set[str]()
        for short, full in self._pairs.items():
            if short <= given:
                others |= full
            elif len(full & given) >= _MOST_OF_IT * len(full):
                others |= short
        return sorted(others - given)


def spelt_out(short: str, before: str) -> str:
    """Return the fewest words before the bracket that have its letters in order (Schwartz and Hearst, 2003)."""
    letters = [letter for letter in short.lower() if letter.isalpha()]
    before = " ".join(re.split(r"[.;:()] ", before)[-1].split()[-min(len(letters) + 5, 2 * len(letters)) :]).lower()
    place = len(before)
    for letter in reversed(letters[1:]):
        if (place := before.rfind(letter, 0, place)) < 0:
            return ""
    starts = [word.start() for word in re.finditer(rf"\b{re.escape(letters[0])}", before[:place])]
    return before[starts[-1] :] if starts else ""
