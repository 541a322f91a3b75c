"""Short level lines among the characters: those that strike words out, and those that stand for a minus sign."""

from collections import defaultdict

from sciread.papers.pdf.page import Box
from sciread.papers.pdf.worker.characters import STRUCK, Character


def with_dashes(characters: list[Character], rules: list[Box]) -> tuple[list[Character], list[str]]:
    """The characters with drawn minus signs added and without those that are struck out, and the struck texts."""
    levels: defaultdict[int, list[int]] = defaultdict(list)
    for index, character in enumerate(characters):
        levels[round(character.baseline)].append(index)
    own, struck = dict[int, list[Character]](), []
    for rule in (rule for rule in rules if not rule.height):
        near = sorted(index for y in range(round(rule.top) - 7, round(rule.top) + 9) for index in levels.get(y, ()))
        under = [at for at in near if rule.left < (characters[at].start + characters[at].end) / 2 < rule.right]
        crossed = [at for at in under if _is_level(characters[at], rule) and at not in own]
        if crossed:
            first, last = characters[crossed[0]], characters[crossed[-1]]
            # A grid's line runs on past the words that it crosses, and the bar of a drawn letter stops short.
            ends = ((first.start - rule.left) / first.style.size, (rule.right - last.end) / last.style.size)
            if -0.12 < min(ends) <= max(ends) < 0.45 and any(characters[at].text.isalnum() for at in crossed):
                struck.append("".join(" " * bool(characters[at].after_space) + characters[at].text for at in crossed))
                for at in crossed:  # the places stay filled, so that no gap opens in the line
                    own[at] = [characters[at]._replace(text=STRUCK)]
        for at in () if under else near:
            digit, size = characters[at], characters[at].style.size
            is_next = -0.1 < (digit.start - rule.right) / size < 0.3 and 0.2 < rule.width / size < 1.05
            if is_next and digit.text in "0123456789." and _is_level(digit, rule):
                own[at] = [digit._replace(text="-", start=rule.left, end=digit.start), digit._replace(after_space=0)]
    return [part for at, character in enumerate(characters) for part in own.get(at, (character,))], struck


def _is_level(character: Character, rule: Box) -> bool:
    return 0.15 < (character.baseline - rule.top) / character.style.size < 0.45
