"""Finding given words among a page's characters, and drawing the page with them marked."""

import base64
import io
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageDraw
from rapidfuzz.distance import Postfix, Prefix

from sciread.papers.pdf.worker.characters import Character

_MARKER = (255, 226, 70)
_MOST_PIXELS = 4000  # on a side
_ENOUGH_LETTERS = 12  # of words that go on in another column or on the next page
_MOST_MATCHES = 200


def draw_marked(
    page: pdfium.PdfPage,
    characters: list[Character],
    width: int,
    before: str = "",
    words: str = "",
    after: str = "",
    cells: Sequence[str] = (),
    chosen: Sequence[int] = (),
) -> str:
    """The page as a PNG in base 64. Give `words` and the text around them, or a row's `cells` and the `chosen`."""
    letters = _Letters(characters)
    marked = letters.in_row(cells, chosen) if cells else letters.in_text(before, words, after)
    directions = Counter(character.style.turns or 0 for character in marked or characters)
    turns = max(range(4), key=directions.__getitem__)
    across, down = page.get_size()[:: -1 if turns % 2 else 1]
    scale = min(max(width, 1) / across, _MOST_PIXELS / max(across, down))
    picture = page.render(scale, rotation=90 * turns).to_pil().convert("RGB")
    ink = Image.new("RGB", picture.size, "white")
    for box in _strokes(marked):
        ImageDraw.Draw(ink).rectangle([side * scale for side in box], _MARKER)
    data = io.BytesIO()
    ImageChops.multiply(picture, ink).save(data, "PNG", compress_level=3)
    return base64.b64encode(data.getvalue()).decode()


def _key(text: str) -> str:
    """Without what the reading adds or takes away: spaces, hyphens, accents, and the marks of raised text."""
    return re.sub(r"[\s^_\-\u02c6-\u036f´¨¯`]", "", unicodedata.normalize("NFKD", text.replace("ı", "i")))


class _Letters:
    def __init__(self, characters: list[Character]) -> None:
        keys = [_key(character.text) for character in characters]
        self._text = "".join(keys)
        self._owners = [character for character, key in zip(characters, keys, strict=True) for _ in key]

    def _places(self, key: str) -> list[int]:
        return [found.start() for found in re.finditer(re.escape(key), self._text)][:_MOST_MATCHES] if key else []

    def _agreement(self, before: str, start: int, end: int, after: str) -> int:
        earlier, later = self._text[max(start - len(before), 0) : start], self._text[end : end + len(after)]
        return Postfix.similarity(before, earlier) + Prefix.similarity(after, later)

    def in_text(self, before: str, words: str, after: str) -> list[Character]:
        """The words, in as many stretches as columns and footnotes cut them into."""
        before, rest, after = _key(before), _key(words), _key(after)
        marked: list[Character] = []
        while rest:
            length = len(rest)
            while length and rest[:length] not in self._text:
                length -= 1
            if length < min(len(rest), _ENOUGH_LETTERS):
                length = 1
            elif length == len(rest) and marked and length < _ENOUGH_LETTERS:
                break
            else:
                following = rest[length:] + after
                start = max(
                    self._places(rest[:length]), key=lambda at: self._agreement(before, at, at + length, following)
                )
                marked += self._owners[start : start + length]
            before, rest = before + rest[:length], rest[length:]
        return marked

    def in_row(self, cells: Sequence[str], chosen: Sequence[int]) -> list[Character]:
        """Of the places with a cell's text, the one that has the row's other cells around it."""
        keys = [_key(cell) for cell in cells]
        places = {key: self._places(key) for key in keys}
        marked = []
        for column in chosen:
            key, before, after = keys[column], "".join(keys[:column]), "".join(keys[column + 1 :])

            def fit(at: int, key: str = key, before: str = before, after: str = after) -> tuple[int, int]:
                own = self._owners[at]
                level = sum(
                    any(abs(self._owners[other].baseline - own.baseline) < 0.7 * own.style.size for other in others)
                    for others in places.values()
                )
                return level + self._agreement(before, at, at + len(key), after), own.after_space

            if places[key]:
                start = max(places[key], key=fit)
                marked += self._owners[start : start + len(key)]
        return marked


def _strokes(marked: list[Character]) -> Iterator[tuple[float, float, float, float]]:
    for character, following in zip(marked, [*marked[1:], None], strict=False):
        size = character.style.size
        is_joined = (
            following
            and math.hypot(following.start - character.end, following.baseline - character.baseline) < 1.2 * size
        )
        end = max(character.end, following.start) if following and is_joined else character.end
        yield character.start - 0.5, character.baseline - 0.85 * size, end + 0.5, character.baseline + 0.3 * size
