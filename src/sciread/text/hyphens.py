"""Joining wrapped lines, where a hyphen at the end either broke a word or belongs to it."""

import itertools
import re
from collections import Counter
from collections.abc import Iterable

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"-[ \t]*\n\s*\S+")
_LAST_WORD = re.compile(r"([\w-]{0,40}?)([^\W\d_]*)-$")
_ADDRESS = re.compile(r"https?:|www\.")
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.)\S*[/_=-]$|https?:$")
# A minus sign that lost its number. After another number, the dash is a range or a subtraction.
_SIGN = re.compile(r"(?:^|[^\d%)] |[(\[=])[-−]$")
_NUMBER = re.compile(r"\.?\d")
# Words that open or close hyphenated compounds, and are hardly ever a syllable of a longer word.
_FIRST_WORD = re.compile(
    "double|single|triple|half|self|well|long|short|high|low|large|small|cross|full|open|first|second|third|two|three"
    "|four|five|dose|age|follow|placebo|evidence"
)
_SECOND_WORD = re.compile(
    "based|related|specific|blind(ed)?|controlled|induced|associated|mediated|derived|driven|adjusted|matched|free|term"
    "|year|month|week|making|positive|negative"
)
_ENDING = re.compile(r".{0,3}|ness|ings|light.*|over|fold|itud.*|en(ed|ing)|coming.*|ages|ar[iy].*|being|fare|land.*")


class LineJoiner:
    """Decides each hyphen by how the same document spells the word elsewhere, or else by the two halves."""

    def __init__(self, document: str) -> None:
        self._spellings: Counter[str] = Counter()
        unbroken = " ".join(part.rpartition(" ")[0] for part in _BROKEN.split(document + " "))
        for word in _WORD.findall(unbroken.lower()):
            parts = word.split("-")
            self._spellings.update(parts + [f"{first}-{second}" for first, second in itertools.pairwise(parts)])

    def join(self, lines: Iterable[str]) -> str:
        return "".join(self.parts(list(filter(None, lines))))

    def parts(self, lines: list[str]) -> list[str]:
        """Each line as it stands in the joined text."""
        return [*itertools.starmap(self._ending, itertools.pairwise(lines)), *lines[-1:]]

    def _ending(self, line: str, following: str) -> str:
        """`line` as it stands before `following`: with a space added, as it is, or without its hyphen."""
        last = line.rpartition(" ")[2][-80:]
        if last.endswith("\xad"):
            return line[:-1]
        if _OPEN_ADDRESS.search(last) or (len(last) > 1 and last[-1] in "–—/") or following[0] == "—":
            return line
        first = following.partition(" ")[0]
        is_enclosed = last.startswith("(") and ")" not in last and first.rstrip(".,;").endswith(")")
        if _ADDRESS.search(last) and last[-1] not in ",;)" and ("/" in first or is_enclosed) and "://" not in first:
            return line
        if _SIGN.search(line[-12:]) and _NUMBER.match(following):
            return line
        if len(last) < 2 or not (broken := _LAST_WORD.search(last)):
            return line + " "
        head, word = broken[2].lower(), _WORD.match(following)
        if not head or not word:
            return line
        tail = word[0].partition("-")[0].lower()
        whole, hyphenated = self._spellings[head + tail], self._spellings[f"{head}-{tail}"]
        if whole or hyphenated:
            return line[:-1] if whole > hyphenated else line
        if tail in ("and", "or", "to"):  # "pre- and post-operative"
            return line + " "
        two_words = min(len(head), len(tail)) > 3 and self._spellings[head] and self._spellings[tail]
        if _SECOND_WORD.fullmatch(tail) or (_FIRST_WORD.fullmatch(head) and not _ENDING.fullmatch(tail)):
            return line
        new_word = following[0].isupper() and not (last.isupper() and word[0].isupper())
        return line if two_words or new_word or len(head) == 1 else line[:-1]
