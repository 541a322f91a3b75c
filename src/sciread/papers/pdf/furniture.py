"""What is printed on a page but is no part of the paper: running heads, page and line numbers, and watermarks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from sciread.papers.headings import CAPTION
from sciread.papers.outline import tidy
from sciread.papers.pdf.lines import Line
from sciread.papers.pdf.page import Page, Word

_MARGIN = 0.14  # of the page's height, at the top and at the bottom
_PAGE_NUMBER = re.compile(r"(page )?[-– ]*\d{1,5}[-– ]*( ?(of|/) ?\d+)?", re.I)
_NOT_LETTERS = re.compile(r"[\W\d]")
_MOST_LARGE_WORDS = 100


def without_stray_words(pages: list[Page]) -> list[Page]:
    """The pages without line numbers and watermarks, which would otherwise land inside sentences."""
    cleared = [page._replace(words=_without_watermark([word for word in page.words if _shows(word)])) for page in pages]
    plain = [word for page in cleared for word in page.words if _is_plain(word)]
    lefts, rights = sorted(word.left for word in plain), sorted(word.right for word in plain)
    text = (lefts[len(plain) // 100], rights[-1 - len(plain) // 100]) if plain else (0, 0)
    return [page._replace(words=_without_line_numbers(page, *text)) for page in cleared]


def _shows(word: Word) -> bool:
    return word.text.isalnum() or bool(tidy(word.text))


def _is_plain(word: Word) -> bool:
    return len(word.text) > 3 and word.text.isalpha()


def _without_watermark(words: list[Word]) -> list[Word]:
    """A watermark is in large type, and other words are printed across it."""
    usual = sorted(word.size for word in words)[len(words) // 2] if words else 0
    large = [word for word in words if word.size > 1.7 * usual and len(word.text) > 1][:_MOST_LARGE_WORDS]
    styles = {
        (word.size, word.font)
        for word in large
        if sum(box.holds(other.box) for box in [word.box] for other in words if other.size < word.size / 1.7) > 1
    }
    return [word for word in words if (word.size, word.font) not in styles] if styles else words


def _without_line_numbers(page: Page, text_left: float, text_right: float) -> list[Word]:
    """Manuscripts number every line, or every fifth or tenth, in a margin."""
    words = page.words
    plain = list(filter(_is_plain, words))
    left, right = min([text_left, *(word.left for word in plain)]), max([text_right, *(word.right for word in plain)])
    numbers = sorted((word for word in words if word.text.isdecimal() and len(word.text) < 6), key=_baseline)
    lines = len({round(word.baseline) for word in plain})
    for margin in ([word for word in numbers if word.right < left], [word for word in numbers if word.left > right]):
        steps = Counter(int(second.text) - int(first.text) for first, second in pairwise(margin))
        is_counted = steps[1] >= max(2, 0.6 * steps.total())
        is_sparse = max(steps[5], steps[10]) >= max(1, steps.total() - 2) and lines > 2 * len(margin)
        if (is_counted or is_sparse) and not _is_column(margin, page):
            gone = set(margin)
            words = [word for word in words if word not in gone]
    return words


def _is_column(numbers: list[Word], page: Page) -> bool:
    """A table that reaches into the margin has a heading or a rule right above its first number."""
    first = numbers[0].box
    above = first._replace(top=first.top - 3 * numbers[0].size, bottom=first.top)
    marks = [*page.rules, *(word.box for word in page.words if not word.text.isdecimal())]
    return any(mark.shared_width(above) > 0 and above.top < mark.bottom < above.bottom for mark in marks)


def _baseline(word: Word) -> float:
    return word.baseline


def _near_edge(line: Line, page: Page) -> bool:
    return not _MARGIN < line.baseline / page.height < 1 - _MARGIN and not CAPTION.match(line.text)


def running_heads(pieces: list[list[Line]], pages: list[Page]) -> set[Line]:
    """The lines that are surely furniture, even on a page that may start or end with a table's rows."""
    places: defaultdict[tuple[str, int], list[Line]] = defaultdict(list)
    for lines, page in zip(pieces, pages, strict=True):
        edge = [line for line in lines if _near_edge(line, page)]
        wide_gaps: Counter[int] = Counter()
        for line in edge:
            wide_gaps[round(line.baseline / 3)] += 1 + sum(gap > 1.5 for gap in line.gaps)
        outermost = min((line.baseline for line in lines), default=0), max((line.baseline for line in lines), default=0)
        for line in edge:
            key, is_outermost = _NOT_LETTERS.sub("", line.text), min(abs(line.baseline - y) for y in outermost) < 3
            if wide_gaps[round(line.baseline / 3)] <= 3 and (len(key) > 8 or is_outermost):
                places[key, round(line.baseline / 3)].append(line)
    often = max(2, len({page.number for page in pages}) / 5)
    return {line for lines in places.values() if len({line.page for line in lines}) >= often for line in lines}


def without_furniture(pieces: list[list[Line]], pages: list[Page], known: set[Line]) -> Iterator[list[Line]]:
    """Furniture stands apart near the page's edge, and is a page number or comes back on other pages."""
    edges = [
        {
            line: (_NOT_LETTERS.sub("", line.text), round(line.size), line.baseline < page.height / 2)
            for line in lines
            if _near_edge(line, page)
        }
        for lines, page in zip(pieces, pages, strict=True)
    ]
    repeats = Counter(key for edge in edges for key in set(edge.values()))
    for lines, edge in zip(pieces, edges, strict=True):
        suspects = {line for line, key in edge.items() if repeats[key] > 1 or _PAGE_NUMBER.fullmatch(line.text)}
        others = sorted({line.baseline for line in lines if line not in suspects})
        kept = [line for line in lines if line not in suspects or not (line in known or _stands_apart(line, others))]
        yield _without_inner_page_number(kept)


def _stands_apart(line: Line, others: list[float]) -> bool:
    is_within = bool(others) and others[0] < line.baseline < others[-1]
    return not (is_within and any(1 < abs(line.baseline - other) < 1.35 * line.size for other in others))


def _without_inner_page_number(lines: list[Line]) -> list[Line]:
    """A page with deep margins has its number far from the edge, but still alone above or below all the rest."""
    ordered = sorted(lines, key=lambda line: line.baseline)
    ends = [(ordered[0], ordered[1]), (ordered[-1], ordered[-2])] if len(lines) > 2 else []
    numbers = [
        line
        for line, neighbour in ends
        if _PAGE_NUMBER.fullmatch(line.text) and abs(line.baseline - neighbour.baseline) > 1.8 * line.size
    ]
    return [line for line in lines if line not in numbers]
