"""Putting the paper's own characters back into what T5 quotes: its vocabulary has no "<", "±" or Greek letters."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import islice

UNKNOWN = "<unk>"
_MARK = "\ufffd"
_KEPT = frozenset(map(chr, range(33, 127))) - frozenset("<{}~^\\`")
_TOKEN = re.compile(r"[A-Za-z0-9]+(?:\.\d+)*|\S")
_REACH = 24
_OCCURRENCES = 50


def restore(answer: str, source: str) -> str:
    """The answer, with every run of words that it copies from `source` spelt as there.

    "p 0.05" becomes "p < 0.05". The answer may keep "<unk>" where characters were lost, which settles ties.
    """
    answer = answer.replace(UNKNOWN, _MARK)
    text, tokens = _Source(source), list(_TOKEN.finditer(answer))
    parts, copied_to, quoted_to, first = [], 0, 0, 0
    while first < len(tokens):
        start, stop = tokens[first].start(), first
        while stop < len(tokens) and text.holds(answer[start : tokens[stop].end()]):
            stop += 1
        piece = answer[start : tokens[stop - 1].end()] if stop > first else ""
        if any(character.isalnum() for character in _skeleton(piece)):
            left, quoted_to = text.locate(piece, quoted_to)
            quote = source[left:quoted_to]
            parts += [answer[copied_to:start], quote if _only_adds(quote, piece) else piece]
            copied_to, first = start + len(piece), stop
        else:
            first += 1
    return " ".join("".join([*parts, answer[copied_to:]]).replace(_MARK, "").split())


class _Source:
    """A text searched by its skeleton: the characters that are sure to survive the tokenizer."""

    def __init__(self, text: str) -> None:
        self.text, self.skeleton = text, _skeleton(text)
        self.places = [place for place, character in enumerate(text) for _ in _survivors(character)]

    def holds(self, piece: str) -> bool:
        return not _skeleton(piece) or any(self._occurrences(piece))

    def locate(self, piece: str, after: int) -> tuple[int, int]:
        """The span that the piece most likely came from. The next one in reading order wins a tie."""

        def doubt(span: tuple[int, int]) -> tuple[bool, bool]:
            return (self.text[span[0] : span[1]] == piece.replace(_MARK, "")) == (_MARK in piece), span[0] < after

        return min((self._widened(*span, piece) for span in islice(self._occurrences(piece), _OCCURRENCES)), key=doubt)

    def _occurrences(self, piece: str) -> Iterator[tuple[int, int]]:
        wanted = _skeleton(piece)
        found = -1
        while (found := self.skeleton.find(wanted, found + 1)) >= 0:
            start, end = self.places[found], self.places[found + len(wanted) - 1] + 1
            if not (self._splits_a_word(start) or self._splits_a_word(end)):
                yield start, end

    def _splits_a_word(self, place: int) -> bool:
        around = self.text[max(place - 1, 0) : place + 1]
        return len(around) == 2 and around.isascii() and around.isalnum()

    def _widened(self, start: int, end: int, piece: str) -> tuple[int, int]:
        """With the lost characters at its edges, as in "α-actin" and "< 0.05"."""
        before, after = self.text[max(start - _REACH, 0) : start][::-1], self.text[end : end + _REACH]
        left, right = _lost_run(before, piece), _lost_run(after, piece[::-1])
        unclosed = self.text.count("{", start - left, end + right) - self.text.count("}", start - left, end + right)
        closing = len(after[right:]) - len(after[right:].lstrip("}"))
        return start - left, end + right + max(min(unclosed, closing), 0)


def _lost_run(outward: str, inward: str) -> int:
    """How many characters beyond an edge belong to the piece. Both texts start at that edge."""
    edge = inward[: next(place for place, character in enumerate(inward) if _survivors(character))]
    # A symbol that stands apart is taken only if the model wrote something there, or if "= 0.1" would lack its subject.
    apart = outward[:1].isspace() and (bool(edge) or inward[0] in "=>")
    length = int(apart)
    for character in outward[length:]:
        wanted = character in edge or character == "\\" or unicodedata.category(character)[0] in "LSMN"
        if _survivors(character) or character.isspace() or not wanted:
            break
        length += 1
    return 0 if length == int(apart) else length


def _only_adds(quote: str, piece: str) -> bool:
    remaining = iter(unicodedata.normalize("NFKD", quote))
    written = unicodedata.normalize("NFKD", piece.replace(_MARK, ""))
    return all(character in remaining for character in written if not character.isspace())


def _skeleton(text: str) -> str:
    return "".join(map(_survivors, text))


@cache
def _survivors(character: str) -> str:
    return "".join(part for part in unicodedata.normalize("NFKC", character) if part in _KEPT)
