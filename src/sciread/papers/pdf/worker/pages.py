"""Putting a page together, once for each direction in which its text runs."""

import math
from collections import defaultdict
from collections.abc import Iterator

from sciread.papers.pdf.page import Box, Page, Word
from sciread.papers.pdf.worker.characters import Character, upright
from sciread.papers.pdf.worker.dashes import with_dashes
from sciread.papers.pdf.worker.drawings import Drawings
from sciread.papers.pdf.worker.objects import Rectangle
from sciread.papers.pdf.worker.words import make_words

_FEW_CHARACTERS = 30


def read_page(number: int, bounds: Rectangle, characters: list[Character], drawings: Drawings) -> Iterator[Page]:
    """The direction with the most text comes first."""
    directions: defaultdict[int | None, list[Character]] = defaultdict(list)
    for character in characters:
        directions[character.style.turns].append(character)
    ranked = sorted(range(4), key=lambda turns: -len(directions[turns]))
    for turns in (turns for turns in ranked if directions[turns] or turns == ranked[0]):
        whole = turned_box(bounds, turns, bounds)
        others = [character for character in characters if character.style.turns != turns]
        drawn = drawings if len(directions[turns]) >= _FEW_CHARACTERS or turns == ranked[0] else Drawings()
        rules, pictures, graphics = (
            [turned_box(box, turns, bounds) for box in own] for own in (drawn.rules, drawn.pictures, drawn.graphics)
        )
        shades = [(turned_box(shade, turns, bounds), colour) for shade, colour in drawn.shades]
        kept, struck = with_dashes(directions[turns], rules)
        leaning = list(_leaning(others, turns, bounds)) if len(others) < len(directions[turns]) else []
        yield Page(
            number,
            whole.width,
            whole.height,
            make_words(kept),
            turns,
            rules,
            shades,
            pictures,
            graphics,
            leaning,
            struck,
        )
    if directions[None]:
        yield Page(number, whole.width, whole.height, list(_leaning(directions[None], 0, bounds)), None)


def turned_box(rectangle: Rectangle, turns: int, bounds: Rectangle) -> Box:
    (x, y), (x2, y2) = upright(*rectangle[:2], turns, bounds), upright(*rectangle[2:], turns, bounds)
    (left, right), (top, bottom) = (x, x2) if x < x2 else (x2, x), (y, y2) if y < y2 else (y2, y)
    return Box(round(left, 1), round(top, 1), round(right, 1), round(bottom, 1))


def _on_page(along: float, across: float, turns: int | None, bounds: Rectangle) -> tuple[float, float]:
    """The inverse of `upright`."""
    left, bottom, right, top = bounds
    if turns == 1:
        return left + across, bottom + along
    if turns == 3:
        return right - across, top - along
    return (right - along, bottom + across) if turns == 2 else (left + along, top - across)


def _leaning(characters: list[Character], turns: int, bounds: Rectangle) -> Iterator[Word]:
    """Each phrase in another direction, as one narrow word that stands at the phrase's foot."""
    phrases: list[list[Character]] = []
    for character in characters:
        last = phrases[-1][-1] if phrases else None
        if (
            last
            and math.hypot(character.start - last.start, character.baseline - last.baseline) < 1.5 * last.style.size
        ):
            phrases[-1].append(character)
        else:
            phrases.append([character])
    for phrase in phrases:
        style = phrase[0].style
        ends = [_on_page(end.start, end.baseline, style.turns, bounds) for end in (phrase[0], phrase[-1])]
        foot = max((turned_box((*end, *end), turns, bounds) for end in ends), key=lambda box: box.bottom)
        middle = foot.left + {1: -0.3, 3: 0.3}.get(((style.turns or turns) - turns) % 4, 0) * style.size
        text = "".join(" " * bool(character.after_space) + character.text for character in phrase).strip()
        sides = middle - 0.3 * style.size, middle + 0.3 * style.size
        yield Word(text, *sides, foot.bottom, style.size, style.font, phrase[0].number)
