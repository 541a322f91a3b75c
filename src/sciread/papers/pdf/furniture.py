"""What is printed on a page but is no part of the paper: running heads, page and line numbers, and watermarks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

from sciread.papers.headings import CAPTION, is_table_caption
from sciread.papers.outline import Outline, Placed, tidy
from sciread.papers.pdf.lines import Body, Line
from sciread.papers.pdf.page import Page, Word
from sciread.records import OTHER_TEXT

_MARGIN = 0.14  # of the page's height, at the top and at the bottom
_PAGE_NUMBER = re.compile(r"(page )?[-– ]*\d{1,5}[-– ]*( ?(of|/) ?\d+)?", re.I)
CONTINUED = re.compile(r"(?i)\W*cont(inued|['’]?d|\.)\W*((on|from|over)\b[\w ]{0,25}\W*)?")
_NOT_LETTERS = re.compile(r"[\W\d]")
_MOST_LARGE_WORDS = 100


def without_stray_words(pages: list[Page], outline: Outline) -> list[Page]:
    """The pages without line numbers and watermarks, which would otherwise land inside sentences."""
    watermarks = {(word.text, word.size, word.font) for page in pages for word in _watermark(page.words)}
    plain = [word for page in pages if page.turns == pages[0].turns for word in page.words if _is_plain(word)]
    lefts, rights = sorted(word.left for word in plain), sorted(word.right for word in plain)
    text = (lefts[len(plain) // 100], rights[-1 - len(plain) // 100]) if plain else (0, 0)
    cleared = []
    for page in pages:
        marks = [word for word in page.words if (word.text, word.size, word.font) in watermarks]
        page = page._replace(
            words=[word for word in page.words if (word.text.isalnum() or tidy(word.text)) and word not in marks]
        )
        numbers = dict.fromkeys(_line_numbers(page, *text))
        outline.leave_out(" ".join(word.text for word in marks), "watermark", page.number)
        outline.leave_out(" ".join(word.text for word in numbers), "margin number", page.number)
        for struck in page.struck:
            outline.leave_out(struck, "struck out", page.number)
        cleared.append(page._replace(words=[word for word in page.words if word not in numbers]))
    return cleared


def add_turned_text(page: Page, lines: list[Line], body: Body, outline: Outline) -> None:
    """Text that runs in another direction than its page is a watermark or labels a figure, or else is kept."""
    captions = zip(outline.paper.captions, outline.paper.caption_pages, strict=True)
    has_figure = any(number == page.number and not is_table_caption(text) for text, number in captions)
    placed = Placed(" ".join(line.text for line in lines), page.number)
    if page.turns is None and all(line.size > 1.7 * body.size for line in lines):
        outline.leave_out(placed.text, "watermark", page.number)
    elif CAPTION.match(placed.text):
        outline.caption(placed)
    elif has_figure and all(len(line.text) < 70 for line in lines):
        outline.leave_out(placed.text, "figure", page.number)
    else:
        outline.note(placed, OTHER_TEXT)


def _is_plain(word: Word) -> bool:
    return len(word.text) > 3 and word.text.isalpha()


def _watermark(words: list[Word]) -> list[Word]:
    """A watermark is in large type, and other words are printed across it."""
    usual = sorted(word.size for word in words)[len(words) // 2] if words else 0
    large = [word for word in words if word.size > 1.7 * usual and len(word.text) > 1][:_MOST_LARGE_WORDS]
    styles = {
        (word.size, word.font)
        for word in large
        if sum(box.holds(other.box) for box in [word.box] for other in words if other.size < word.size / 1.7) > 1
    }
    return [word for word in large if (word.size, word.font) in styles]


def _line_numbers(page: Page, text_left: float, text_right: float) -> Iterator[Word]:
    """Manuscripts number every line, or every fifth or tenth, in a margin."""
    words = page.words
    plain = list(filter(_is_plain, words))
    left, right = min([text_left, *(word.left for word in plain)]), max([text_right, *(word.right for word in plain)])
    numbers = sorted(
        (word for word in words if word.text.isdecimal() and len(word.text) < 6), key=attrgetter("baseline")
    )
    lines = len({round(word.baseline) for word in plain})
    for margin in ([word for word in numbers if word.right < left], [word for word in numbers if word.left > right]):
        steps = Counter(int(second.text) - int(first.text) for first, second in pairwise(margin))
        is_counted = steps[1] >= max(2, 0.6 * steps.total())
        is_sparse = max(steps[5], steps[10]) >= max(1, steps.total() - 2) and lines > 2 * len(margin)
        if (is_counted or is_sparse) and not _is_column(margin, page):
            yield from margin


def _is_column(numbers: list[Word], page: Page) -> bool:
    """A table that reaches into the margin has a heading or a rule right above its first number."""
    first = numbers[0].box
    above = first._replace(top=first.top - 3 * numbers[0].size, bottom=first.top)
    marks = [*page.rules, *(word.box for word in page.words if not word.text.isdecimal())]
    return any(mark.shared_width(above) > 0 and above.top < mark.bottom < above.bottom for mark in marks)


def running_heads(pieces: list[list[Line]], pages: list[Page]) -> set[Line]:
    """Page numbers, marks such as "(Continued)", and lines that come back in one place near the pages' edge."""
    places: defaultdict[tuple[str, int], list[Line]] = defaultdict(list)
    found, outermost = set[Line](), set[Line]()
    for lines, page in zip(pieces, pages, strict=True):
        found.update(line for line in lines if CONTINUED.fullmatch(line.text) and line.text[0] != "c")
        ordered = sorted(lines, key=attrgetter("baseline"))
        outermost.update(line for end in ordered[:1] + ordered[-1:] for line in lines if _are_near(line, end, 0.4))
        cells = Counter(round(line.baseline / 3) for line in lines for gap in [2, *line.gaps] if gap > 1.5)
        for line in lines:
            key, level = _NOT_LETTERS.sub("", line.text), round(line.baseline / 3)
            is_near_edge = not _MARGIN < line.baseline / page.height < 1 - _MARGIN and not CAPTION.match(line.text)
            is_cell = cells[level] > 3 and not (len(key) > 25 and re.search(r"https?:|\bdoi\b|©", line.text))
            if is_near_edge and not is_cell and (len(key) > 5 or line in outermost):
                places[key, level].append(line)
            if _PAGE_NUMBER.fullmatch(line.text) and line in outermost:  # a page may have deep margins
                near = [
                    other for other in lines if _are_near(line, other, 1.8) and other.box.shared_width(line.box) > 0
                ]
                found.update([line] if len(near) < 2 and cells[level] <= 1 + is_near_edge + (key != "") else [])
    often = max(2, len({page.number for page in pages}) / 5)
    for lines in places.values():
        if len({line.page for line in lines}) >= (2 if outermost.issuperset(lines) else often):
            found.update(lines)
    return found


def _are_near(line: Line, other: Line, ems: float) -> bool:
    return abs(line.baseline - other.baseline) < ems * line.size
