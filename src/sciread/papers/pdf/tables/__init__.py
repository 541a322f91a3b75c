"""Tables in a PDF.

`captions` and the shape of rows show where to look, and `regions` how far each table reaches. `grid` reads a region's
cells, with the help of `columns`, `cells` and `spans`. `parts` joins the regions of a table over several pages.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from sciread.papers.outline import Outline
from sciread.papers.pdf.lines import Body, Line
from sciread.papers.pdf.page import Page
from sciread.papers.pdf.tables.captions import Caption, caption_over, find_captions
from sciread.papers.pdf.tables.grid import read_grid
from sciread.papers.pdf.tables.notes import notes_beside
from sciread.papers.pdf.tables.parts import Join, Part, assemble, belongs, onward
from sciread.papers.pdf.tables.regions import DOWN, UP, Region, beside, grow, uncaptioned_regions
from sciread.papers.pdf.tables.sheet import Sheet
from sciread.records import Table

_SPACED_LABEL = re.compile(r"(?i)^(t) ?(a) ?(b) ?(l) ?(e) ?(?=\d|[A-Z]\d|[IVX]+\b)")
_SAYS_CONTINUED = re.compile(r"(?i)\bcont(inued|inuation|['’]?d|\.|\b)")


@dataclass
class _Draft:
    caption: Caption
    sheet: Sheet
    parts: list[Part] = field(default_factory=list)
    way: int = DOWN


def take_tables(
    pages: list[Page], lines: list[list[Line]], furniture: set[Line], body: Body, join: Join, outline: Outline
) -> list[set[int]]:
    """Add the tables to the outline, and return for each page the `order` of the words that went into them."""
    sheets = [Sheet(page, own, furniture, body) for page, own in zip(pages, lines, strict=True)]
    finder = _Finder(sheets, join)
    drafts = _merged(finder.captioned(), outline) + finder.uncaptioned()
    for draft in sorted(drafts, key=lambda draft: draft.sheet.page.number):
        for region, _ in draft.parts:
            region.notes += notes_beside(region.frame, region.sheet)
            region.sheet.taken.update(region.words)
        title = [line for region, _ in draft.parts[:1] for line in region.title]
        caption = _SPACED_LABEL.sub(r"\1\2\3\4\5 ", join(line.text for line in draft.caption.lines + title))
        cause = "is only a picture, so its cells are not read" if _is_picture(draft) else "could not be read"
        for table in assemble(draft.parts, join, outline) or [Table(page=draft.sheet.page.number)]:
            table.caption = caption
            outline.table(table, cause)
    taken: defaultdict[int, set[int]] = defaultdict(set)
    for sheet in sheets:  # a leaning heading is also several words of the page in its own direction
        for word in sheet.taken:
            taken[sheet.page.number].update(
                range(word.order, word.order + (len(word.text) if word in sheet.page.leaning else 1))
            )
    return [taken[page.number] for page in pages]


class _Finder:
    def __init__(self, sheets: list[Sheet], join: Join) -> None:
        self._sheets, self._join = sheets, join
        self._captions = {sheet: find_captions(sheet) for sheet in sheets}

    def captioned(self) -> list[_Draft]:
        anchors = [(caption, sheet) for sheet, own in self._captions.items() for caption in own if caption.label]
        choices = self._choices(anchors)
        # A caption between two tables belongs to the one on the side that the paper's other captions take.
        votes = Counter(next(iter(regions)) for regions in choices if len(regions) == 1)
        ways = (UP, DOWN) if votes[UP] > votes[DOWN] else (DOWN, UP)
        drafts = [_Draft(caption, sheet, way=ways[0]) for caption, sheet in anchors]
        for way in ways:
            for draft, regions in zip(drafts, choices, strict=True):
                if way in regions and not draft.parts and draft.sheet.taken.isdisjoint(regions[way].words):
                    draft.way = way
                    self._add(draft, self._read(regions[way]))
            for draft in drafts:
                while draft.way == way and (draft.parts or _is_surely_caption(draft)) and self._continue(draft):
                    pass
        drafts = [draft for draft in drafts if draft.parts or _is_surely_caption(draft)]
        for draft in drafts:
            draft.sheet.taken.update(draft.caption.words)
        return drafts

    def uncaptioned(self) -> list[_Draft]:
        drafts = []
        for sheet in self._sheets:
            for region in uncaptioned_regions(sheet, self._captions[sheet]):
                drafts.append(draft := _Draft(caption_over(region.frame, sheet), sheet))
                sheet.taken.update(draft.caption.words)
                self._add(draft, self._read(region))
                while self._continue(draft):
                    pass
        return drafts

    def _choices(self, anchors: list[tuple[Caption, Sheet]]) -> list[dict[int, Region]]:
        """For each caption, the tables below and above it. One with rules is preferred to one without."""
        below = [
            beside(caption, sheet, self._captions[sheet]) or grow(caption.box, DOWN, sheet, self._captions[sheet])
            for caption, sheet in anchors
        ]
        is_settled = all(region and region.is_ruled for region in below)
        choices = []
        for (caption, sheet), region in zip(anchors, below, strict=True):
            above = None if is_settled else grow(caption.box, UP, sheet, self._captions[sheet])
            found = {way: each for way, each in ((DOWN, region), (UP, above)) if each}
            is_bare_below = region and above and above.is_ruled and not region.is_ruled
            choices.append({UP: found[UP]} if is_bare_below else found)
        return choices

    def _read(self, region: Region) -> Part:
        return Part(region, read_grid(region, self._join))

    def _add(self, draft: _Draft, part: Part) -> None:
        draft.parts.insert(len(draft.parts) if draft.way == DOWN else 0, part)
        part.region.sheet.taken.update(part.region.words)

    def _continue(self, draft: _Draft) -> bool:
        """Look for a part with no caption: after what ends its column, or before what opens it."""
        last = draft.parts[-1 if draft.way == DOWN else 0].region if draft.parts else None
        box, here = (last.frame, last.sheet) if last else (draft.caption.box, draft.sheet)
        for sheet, start in onward(box, draft.way, here, self._sheets):
            if region := grow(start, draft.way, sheet, self._captions[sheet]):
                part = self._read(region)
                if not draft.parts or belongs(part, draft.parts[0]):
                    self._add(draft, part)
                    return True
        return False


def _is_surely_caption(draft: _Draft) -> bool:
    """With no table beside it, "Table 2." in the type of the running text may be the end of a sentence."""
    first = draft.caption.lines[0]
    is_set_off = first.words[0].bold or first.size != draft.sheet.body.size or ":" in first.text[:12]
    return is_set_off or _is_picture(draft) or bool(_SAYS_CONTINUED.search(first.text))


def _is_picture(draft: _Draft) -> bool:
    if draft.parts:
        return False
    box, size = draft.caption.box, draft.caption.lines[0].size
    return any(
        picture.shared_width(box) > 0 and picture.shared_height(box) > -5 * size and picture.width > 10 * size
        for picture in draft.sheet.page.pictures
    )


def _merged(drafts: list[_Draft], outline: Outline) -> list[_Draft]:
    """A caption that repeats an earlier one opens the same table's next part."""
    merged: list[_Draft] = []
    read = {draft.caption.label for draft in drafts if draft.parts}
    for draft in drafts:
        caption = draft.caption
        earlier = next((other for other in merged[:-4:-1] if other.caption.label == caption.label), None)
        if earlier and (
            caption.is_bare or caption.text == earlier.caption.text or _SAYS_CONTINUED.search(caption.text)
        ):
            earlier.parts += draft.parts
        elif draft.parts or caption.label not in read:  # a list of the tables, as manuscripts have, names each again
            merged.append(draft)
            continue
        outline.leave_out(caption.text, "repeated", draft.sheet.page.number)
    return merged
