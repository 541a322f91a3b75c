"""The title of a paper in plain text. It is left empty unless what stands around it shows that it is one."""

import re
from collections.abc import Sequence

from sciread.papers.headings import ABSTRACT, CAPTION, is_abstract, is_usual_heading, split_number

_SEARCHED_LINES, _MOST_LINES, _LONGEST = 80, 6, 300
_LONG_TEXT = 100  # lines
_KIND = re.compile(
    r"(?:(?:original|research|review|regular|brief|short|clinical|case|study|full(?: length)?|systematic|technical"
    r"|scientific|special|invited|rapid|open|access|article|paper|report|communication|investigation|protocol|letter|manuscript"
    r"|note|editorial|commentary|perspective|methodology|contribution)s?\W*)+",
    re.I,
)
_MASTHEAD = re.compile(
    r"https?:|www\.|\.com\b|\bdoi\b|©|@|\barxiv\b|\bissn\b|\b(?:vol|pp)\.|\bvolume \d|\bpages? \d|\d of \d|"
    r"\(\d{4}\) ?\d|\d{4}[;,] ?\d|\d\(\d+\):|\d:\d{2}"
    r"|^(?:the )?(?:\w+ ){0,2}(?:journal|proceedings|annals|transactions) (?:of|on)\b"
    r"|^(?:published|received|accepted|submitted|citation|cite this|copyright|contents lists|available|downloaded"
    r"|under review|preprint|check for|to cite|author manuscript|journal homepage)\b|\bpublic access\b"
    r"|\d, (?:19|20)\d\d\b|\boriginal (?:article|manuscript|paper|research)\b"
    r"|^running (?:head|title)|^title page|\bcorrespondence:|^[\W\d]*$",
    re.I,
)
_AFFILIATION = re.compile(r"(?i)universi|department|institut|school of|faculty|college|laborator|hospital|@")
_MARKS = re.compile(r"[\d*∗†‡§¶#]+|\b(?:MD|PhD|MSc|MPH)\b")
_PARTICLES = frozenset({"de", "van", "von", "der", "den", "da", "di", "del", "la", "le", "dos", "al", "bin"})


def find_title(lines: Sequence[str], is_wrapped: bool) -> range:
    """The numbers of the title's lines: those just above the authors, or a first paragraph that stands alone."""
    filled = [number for number, line in enumerate(lines[: _SEARCHED_LINES * 2]) if line][:_SEARCHED_LINES]
    words = set(re.findall(r"\b[a-z]{3,}\b", " ".join(line for line in lines[:2000] if "@" not in line)))
    after_names = False  # a side column may come first, but otherwise the title precedes all names
    for place, number in enumerate(filled):
        if ABSTRACT.match(lines[number]) or _is_heading(lines[number]):
            break
        following = [lines[later] for later in filled[place + 1 : place + 3]]
        if place and _names_authors(lines[number], following, words) and (title := _above(lines, filled[:place])):
            is_labelled = title.start > 0 and _KIND.fullmatch(lines[title.start - 1])
            is_long = len(lines) > _LONG_TEXT
            if (is_labelled or not after_names) and (not is_long or _recurs(lines, title)):
                return title
        after_names = after_names or (place > 0 and _names_authors(lines[number], following, words))
    return _standing_alone(lines, filled, is_wrapped)


def _recurs(lines: Sequence[str], title: range) -> bool:
    """A paper uses most words of its title again, which is not so of a masthead."""
    text = " ".join(lines[title.stop : title.stop + 2000]).lower()
    stems = [word[:5] for word in re.findall(r"[a-z]{4,}", " ".join(lines[title.start : title.stop]).lower())]
    return 4 * sum(f" {stem}" in text for stem in stems) >= 3 * len(stems)


def _is_heading(line: str) -> bool:
    return is_usual_heading(line) or is_abstract(line)


def _is_furniture(line: str) -> bool:
    return bool(_KIND.fullmatch(line) or _MASTHEAD.search(line))


def _names_authors(line: str, following: Sequence[str], words: set[str]) -> bool:
    """Names are capitalised, and unlike a title's words are not found elsewhere in lower case."""
    names = [name.split() for name in re.split(r"[,;&·|]|\band\b", _MARKS.sub(" ", line)) if len(name.strip()) > 1]
    parts = [part for name in names for part in name if part not in _PARTICLES]
    if not parts or not all(part[0].isupper() for part in parts) or not all(len(name) <= 5 for name in names):
        return False
    if len(names[0]) < 2 or 3 * sum(part.lower() in words for part in parts) > len(parts) or _AFFILIATION.search(line):
        return False
    has_sign = re.search(r"\b[A-Z]\. |[a-z] ?[\d*∗†‡§,]+$|[a-z][\d*∗†‡§]", line) or sum(len(n) > 1 for n in names) > 2
    return bool(has_sign or any(map(_AFFILIATION.search, following[:1])))


def _above(lines: Sequence[str], filled: Sequence[int]) -> range:
    """The lines from the masthead down to the authors, if they are few."""
    end = start = filled[-1] + 1
    while start > filled[0] and lines[start - 1] and not _is_furniture(lines[start - 1]):
        start -= 1
    # A line far shorter than the next was not wrapped: it names the journal or the section.
    while end - start > 1 and len(lines[start]) < 0.5 * len(lines[start + 1]) and lines[start][-1] not in ":?":
        start += 1
    text = " ".join(lines[start:end])
    is_title = end - start <= _MOST_LINES and len(text.split()) > 1 and _may_be_title(text)
    return (
        range(start, end) if is_title and not any(_AFFILIATION.match(line) for line in lines[start:end]) else range(0)
    )


def _standing_alone(lines: Sequence[str], filled: Sequence[int], is_wrapped: bool) -> range:
    """As people type a paper: the title, and then an empty line, a heading or the text."""
    if len(filled) < 2:
        return range(0)
    start = end = filled[0]
    while end < len(lines) and lines[end] and not (_is_heading(lines[end]) or ABSTRACT.match(lines[end])):
        end += 1
        if not is_wrapped:
            break
    following = next((lines[number] for number in filled if number >= end), "")
    block = lines[start:end]
    if not following or not 0 < len(block) <= 3 or any(map(_is_furniture, [*block, following])):
        return range(0)
    text = " ".join(block)
    is_heading = split_number(text)[0] is not None and len(text.split()) <= 12
    return range(start, end) if _may_be_title(text) and not is_heading else range(0)


def _may_be_title(text: str) -> bool:
    is_sentence = text[-1] in ".,;" or re.search(r"[a-z]{3}\. [A-Z].*[a-z]{3}\. [A-Z]", text)
    return len(text) < _LONGEST and not (is_sentence or text.split()[0].islower() or CAPTION.match(text))
