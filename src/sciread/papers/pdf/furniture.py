"""What is printed on a page but is no part of the paper: running heads, page and line numbers, and watermarks."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from sciread.papers.headings import CAPTION, is_table_caption
from sciread.papers.outline import Outline, Placed, Reason, tidy
from sciread.papers.pdf.lines import Body, Line
from sciread.papers.pdf.page import Page, Word
from sciread.records import OTHER_TEXT

_MARGIN = 0.14  # of the page's height, at the top and at the bottom
_PAGE_NUMBER = re.compile(r"(page )?[-– ]*\d{1,5}[-– ]*( ?(of|/) ?\d+)?", re.I)
CONTINUED = re.compile(r"(?i)\W*cont(inued|['’]?d)?\b\W*((on|from|over)\b[\w ]{0,25}\W*)?")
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
        page = page._replace(words=[word for word in page.words if _shows(word) and word not in marks])
        numbers = dict.fromkeys(_line_numbers(page, *text))
        outline.leave_out(" ".join(word.text for word in marks), "watermark", page.number)
        outline.leave_out(" ".join(word.text for word in numbers), "margin number", page.number)
        for struck in page.struck:
            outline.leave_out(struck, "struck out", page.number)
        cleared.append(page._replace(words=[word for word in page.words if word not in numbers]))
    return cleared


def add_turned_text(page: Page, lines: list[Line], heads: set[Line], body: Body, outline: Outline) -> None:
    """Text that runs in another direction than its page stamps the margin or labels a figure, or else is kept."""
    captions = zip(outline.paper.captions, outline.paper.caption_pages, strict=True)
    has_figure = any(number == page.number and not is_table_caption(text) for text, number in captions)

    def reason(line: Line) -> Reason | None:
        if page.turns is None and line.size > 1.7 * body.size:
            return "watermark"
        return "running head" if line in heads else "figure" if has_figure and len(line.text) < 70 else None

    for cause, own in groupby(lines, reason):
        text = " ".join(line.text for line in own)
        if cause:
            outline.leave_out(text, cause, page.number)
        else:
            outline.caption(Placed(text, page.number)) if CAPTION.match(text) else outline.note(
                Placed(text, page.number), OTHER_TEXT
            )


def _shows(word: Word) -> bool:
    return word.text.isalnum() or bool(tidy(word.text))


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
    numbers = sorted((word for word in words if word.text.isdecimal() and len(word.text) < 6), key=_baseline)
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
    marks = {
        line
        for lines in pieces
        for line in lines
        if CONTINUED.fullmatch(line.text) and line.text[0] != "c" and len(line.text) > 5
    }
    return marks.union(*(lines for lines in places.values() if len({line.page for line in lines}) >= often))


def without_furniture(
    pieces: list[list[Line]], pages: list[Page], known: set[Line], outline: Outline
) -> Iterator[list[Line]]:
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
        kept = [line for line in lines if not (line in known or (line in suspects and _stands_apart(line, others)))]
        kept = _without_inner_page_number(kept)
        for line in sorted({*lines} - {*kept}, key=lambda line: line.words[0].order):
            outline.leave_out(line.text, "margin number" if line.text.isdigit() else "running head", line.page)
        yield kept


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
