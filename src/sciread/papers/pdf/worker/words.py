"""From characters to words, with accents on their letters and exponents marked."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from sciread.papers.pdf.page import Word
from sciread.papers.pdf.worker.characters import GUESSED, STRUCK, TYPED, Character

# TeX draws an accent and its letter as two characters.
_ACCENTS = dict(
    zip("´¨ˆ˜¯˘˙˚˝ˇ¸`", "\u0301\u0308\u0302\u0303\u0304\u0306\u0307\u030a\u030b\u030c\u0327\u0300", strict=True)
) | {"′": "\u0301", "€": "\u0308", "^": "\u0302"}  # as some publishers' fonts call them
_SPACED_LETTERS = 6
_ORDINALS = ("st", "nd", "rd", "th")
_NOTE_MARKS = re.compile(r"[a-np-z](,[a-z])*")  # a raised "o" stands in for a degree sign
_FORMULA_LETTERS = re.compile("[\U0001d400-\U0001d7ff]")


def make_words(characters: list[Character]) -> list[Word]:
    words: list[Word] = []
    for group in _without_letter_spacing(list(_split_words(_place_accents(_lift_drop_capitals(characters))))):
        word = _word(group, words[-1] if words else None)
        if text := word.text.replace(STRUCK, ""):
            words.append(word._replace(text=text))
        elif words and words[-1].baseline == word.baseline:
            words[-1] = words[-1]._replace(right=word.right)
    return words


def _lift_drop_capitals(characters: list[Character]) -> list[Character]:
    """A paragraph's first letter may be several lines tall. It belongs to the first of them."""
    for index, (capital, following) in enumerate(pairwise(characters)):
        size = following.style.size
        if capital.style.size > 1.9 * size and capital.text.isupper() and following.text.isalpha():
            rise, gap = capital.baseline - following.baseline, following.start - capital.end
            if 0.8 * size < rise < capital.style.size and abs(gap) < size:
                characters[index] = capital._replace(
                    end=following.start, baseline=following.baseline, style=following.style
                )
                characters[index + 1] = following._replace(after_space=0)
    return characters


def _place_accents(characters: list[Character]) -> list[Character]:
    for index, accent in enumerate(characters):
        if accent.text not in _ACCENTS:
            continue
        middle = (accent.start + accent.end) / 2
        for near in range(max(index - 100, 0), min(index + 100, len(characters))):
            letter = characters[near]
            under = (
                letter.start < middle < letter.end and abs(letter.baseline - accent.baseline) < accent.style.size / 2
            )
            if (
                under
                and letter.text.isalpha()
                and letter.text not in _ACCENTS
                and (accent.text != "′" or letter.text.lower() in "aeiıouy")
            ):
                text = unicodedata.normalize("NFC", letter.text.replace("ı", "i") + _ACCENTS[accent.text])
                spaced = accent.after_space if near == index + 1 else letter.after_space
                characters[near], characters[index] = (
                    letter._replace(text=text, after_space=spaced),
                    accent._replace(text=""),
                )
                break
    return [character for character in characters if character.text]


def _split_words(characters: list[Character]) -> Iterator[list[Character]]:
    spaces = Counter(character.after_space for character in characters)
    types_spaces = spaces[TYPED] > 2 * spaces[GUESSED]
    word = characters[:1]
    for last, character in pairwise(characters):
        touches = character.baseline == last.baseline and -0.4 < character.start - last.end < 0.4  # as most letters do
        if (character.after_space or not touches) and (
            _is_break(last, character, types_spaces) or (not types_spaces and _is_tight_space(word, character))
        ):
            yield word
            word = []
        word.append(character)
    if word:
        yield word


def _is_break(last: Character, character: Character, types_spaces: bool) -> bool:
    size = max(last.style.size, character.style.size)
    gap, rise = (character.start - last.end) / size, abs(character.baseline - last.baseline) / size
    if rise > 0.7 or not -1.5 < gap < 0.5:
        return True
    if rise > 0.1:  # pdfium reports a line break around raised and lowered text, so there only the gap counts
        return gap > 0.15
    if not character.after_space:
        return (
            gap > (0.1 if (last.text + character.text).isalpha() else 0.2) and last.style.font != character.style.font
        )
    if (
        character.after_space == GUESSED
        and types_spaces
        and last.text.isupper()
        and character.text.isupper()
        and gap < 0.21
    ):
        return False  # capitals that are spaced out
    # A space with no width only allows a break, as in a long address. An "f" overhangs the space after it.
    return abs(gap) > 0.04 or last.text == "f" or last.style != character.style


def _is_tight_space(word: list[Character], character: Character) -> bool:
    """In a tightly justified line, a space may be narrower than pdfium looks for."""
    last, size = word[-1], character.style.size
    if character.start - last.end < 0.11 * size or len(word) < 2 or last.baseline != character.baseline:
        return False
    return last.text.islower() and character.text.isalpha() and last.start - word[-2].end < 0.03 * size


def _without_letter_spacing(groups: list[list[Character]]) -> Iterator[list[Character]]:
    """Makes one word of "A B S T R A C T"."""
    for is_letter, run in groupby(groups, lambda group: len(group) == 1 and group[0].text.isalpha()):
        singles = list(run)
        if not is_letter or len(singles) < _SPACED_LETTERS:
            yield from singles
            continue
        gaps = [(second[0].start - first[0].end) / first[0].style.size for first, second in pairwise(singles)]
        usual = median(gaps)
        ends = [index for index, gap in enumerate(gaps, 1) if not (0 < gap < usual + 0.15 < 0.65)]
        for start, end in pairwise([0, *ends, len(singles)]):
            yield [group[0] for group in singles[start:end]]


def _word(characters: list[Character], before: Word | None) -> Word:
    first, last = characters[0], characters[-1]
    main = max(characters, key=lambda character: character.style.size)
    size, baseline = main.style.size, main.baseline
    if (  # a raised or lowered word belongs to the line of the word before it
        before
        and size < 0.85 * before.size
        and -0.2 < (first.start - before.right) / before.size < 0.45
        and 0.1 < abs(baseline - before.baseline) / before.size < 0.6
    ):
        size, baseline = before.size, before.baseline
    if all(character.baseline == baseline for character in characters):
        text = "".join([character.text for character in characters])
    else:
        text = _with_scripts(characters, size, baseline)
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")  # some letters come as two halves
        text = _FORMULA_LETTERS.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    return Word(
        text, round(first.start, 1), round(last.end, 1), round(baseline, 1), size, main.style.font, first.number
    )


def _with_scripts(characters: list[Character], size: float, baseline: float) -> str:
    """Numbers never run together: an exponent gets a caret, and a lowered digit after a digit an underscore."""
    runs: list[tuple[int, str]] = []
    for character in characters:
        rise = (baseline - character.baseline) / size
        level = 1 if rise > 0.2 else -1 if rise < -0.1 and character.style.size < size else 0
        if runs and runs[-1][0] == level:
            runs[-1] = (level, runs[-1][1] + character.text)
        else:
            runs.append((level, character.text))
    text = ""
    for level, part in runs:
        after_digit = text[-1:].isdigit()
        is_exponent = any(map(str.isdigit, part)) or (after_digit and part.isalpha() and part not in _ORDINALS)
        if level > 0 and (is_exponent or _NOTE_MARKS.fullmatch(part)):
            text += "^"
        elif after_digit and part[0].isdigit():
            text += "_" if level else " "
        elif text.startswith("^") and len(runs) == 2 and text[1:].isalpha():  # a footnote's mark, and its first word
            text += " "
        text += part
    return text
