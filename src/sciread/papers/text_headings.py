"""Which lines of a plain text are headings. A short line alone is none: it may be a cell, a name or an axis label."""

import re
from collections.abc import Sequence

from sciread.papers.declarations import is_declaration
from sciread.papers.headings import ABSTRACT, APPENDIX, CAPTION, KEYWORDS, is_references, is_usual_heading, split_number

ENDS_SENTENCE = re.compile(r"[.?!:][\"'”’)\]]*$")
_HAS_PARTS = re.compile(r"(?i)method|result|discussion|experiment")
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_LONG_PARAGRAPH = 200
_MOST_NUMBERED = 500


def is_prose(line: str) -> bool:
    words = line.split()
    return len(words) >= 5 and 2 * sum(word[0].islower() and len(word) > 1 for word in words) >= len(words) - 1


def find_headings(lines: Sequence[str], is_wrapped: bool) -> dict[int, int]:
    """The number of each heading's line, and its level."""
    filled = [number for number, line in enumerate(lines) if line]
    texts = [lines[number] for number in filled]
    numbered = _numbered(texts)
    found: dict[int, int] = {}
    main = ""
    for place, line in enumerate(texts[:-1]):
        is_named = is_usual_heading(line) or is_declaration(line) or line.replace(" ", "") == "ABSTRACT"
        if is_references(main) and not (is_named or APPENDIX.match(line)):
            continue
        if place in numbered or (is_named and _heads_text(texts, place)):
            found[place] = split_number(line)[0] or 1
            main = main if (split_number(line)[0] or 1) > 1 and not is_references(main) else line
        elif _is_phrase(line) and (is_references(main) or not is_wrapped or (main and not numbered)):
            is_apart = not place or place - 1 in found or bool(ENDS_SENTENCE.search(texts[place - 1]))
            below = texts[place + 1 : place + 4]
            if not is_wrapped and is_apart and _is_phrase(below[0]) and len(below) > 1:  # above its first subheading
                below = below[1:] if len(below[1]) > _LONG_PARAGRAPH and place - 1 not in found else below
            is_apart = is_apart or is_references(main) or (not is_wrapped and len(below[0]) > _LONG_PARAGRAPH)
            if is_apart and _heads_paragraph(line, below, is_wrapped):
                is_part = _HAS_PARTS.search(main) and not _HAS_PARTS.match(line)
                found[place] = split_number(line)[0] or (2 if is_part else 1)
                main = main if found[place] > 1 and not is_references(main) else line
    return {filled[place]: level for place, level in found.items()}


def _is_phrase(line: str) -> bool:
    name = split_number(line)[1]
    words = [] if KEYWORDS.match(line) else name.split()
    if (
        not 0 < len(words) <= 14
        or re.search(r"[.,;:]$|[\w)]{3}\. |[=@|\t±<>]|\d\.\d|, \d{4}|https?:", name)
        or CAPTION.match(line)
    ):
        return False
    is_words = sum(not word[0].isalpha() and word[0] not in '(&“"' for word in words) <= len(words) // 4
    return is_words and name[0].isupper() and len(name) > 2 and name.count("(") == name.count(")")


def heading_end(lines: Sequence[str], number: int) -> int:
    """A long numbered heading may take a second line."""
    following = lines[number + 1] if number + 1 < len(lines) else ""
    is_wrapped = _number(lines[number]) and len(lines[number]) > 30 and following[:1].islower()
    return number + 2 if is_wrapped and not _runs_on(following) else number + 1


def _runs_on(line: str) -> bool:
    """Whether this line goes on with a sentence."""
    return (
        line.split()[0].islower() and line[0].isalpha() and (len(line.split()) > 7 or bool(re.search(r"[.,:]", line)))
    )


def _heads_text(texts: Sequence[str], place: int) -> bool:
    """Whether text follows soon. A named heading may stand above a subheading, or above a word such as "None."."""
    line, below = texts[place], texts[place + 1 : place + 5]
    if place and line.endswith(".") and not ENDS_SENTENCE.search(texts[place - 1]):  # "... in the Methods."
        return False
    return is_references(line) or any(map(is_prose, below)) or (is_declaration(line) and below[0].endswith("."))


def _heads_paragraph(line: str, below: Sequence[str], is_wrapped: bool) -> bool:
    if not is_wrapped:
        return (is_prose(below[0]) or below[0].endswith(".")) and not ABSTRACT.match(below[0])
    is_short = len(line) < 0.8 * len(below[0]) and not re.search(
        r"\. |, |\b(?:the|of|and|in|a|to|is|was|for|by|with|from|that|on|as)$", line
    )
    is_short = is_short and not (len(line.split()) > 6 and len(line) > 0.7 * max(map(len, below)))
    starts = below[0][0].isupper() and not (CAPTION.match(below[0]) or ABSTRACT.match(below[0]))
    return is_short and starts and any(map(is_prose, below[:2])) and len(below[0].split()) > 5


def _numbered(texts: Sequence[str]) -> set[int]:
    """The longest run of numbered phrases in which each number can follow the one before, as 2.3, 3, 3.1 do."""
    runs: list[tuple[tuple[int, ...], float, list[int]]] = []
    for place, line in enumerate(texts[:-1]):
        number = _number(line)
        if number and _is_phrase(line.rstrip(".:") if len(line.split()) < 6 else line) and len(runs) < _MOST_NUMBERED:
            below = texts[place + 1 : place + 4]
            is_list = any(len(_number(near)) == len(number) == 1 for near in (texts[place - 1], below[0]))
            if any(map(is_prose, below)) and not is_list and not _runs_on(below[0]):
                before = [run for run in runs if _can_follow(run[0], number)]
                _, score, places = max(before, key=lambda run: run[1], default=((), 0.0, []))
                runs.append((number, score + 1 + 2 * is_usual_heading(line), [*places, place]))
    _, score, places = max(runs, key=lambda run: run[1], default=((), 0.0, []))
    # Where the introduction has no number, numbered lines are footnotes or a list.
    is_named = score > len(places)
    return set(places) if is_named or (score > 1 and "introduction" not in map(str.lower, texts)) else set()


def _number(line: str) -> tuple[int, ...]:
    """(3, 1) for "3.1 Data", and (4,) for "IV. Data"."""
    depth, name = split_number(line)
    label = line[: len(line) - len(name)].strip(" .|")
    if label in _ROMAN:
        return (_ROMAN.index(label) + 1,)
    return tuple(map(int, label.split("."))) if depth and label[0].isdigit() else ()


def _can_follow(before: tuple[int, ...], number: tuple[int, ...]) -> bool:
    """One or two headings in between may have been missed."""
    steps = [after - earlier for earlier, after in zip((*before, 0, 0, 0), number, strict=False)]
    first = next((place for place, step in enumerate(steps) if step), None)
    return first is not None and 0 < steps[first] <= 3 and all(part <= 2 for part in number[first + 1 :])
