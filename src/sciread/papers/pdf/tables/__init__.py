"""Tables in a PDF.

`captions` finds where to look, and `regions` how far each table reaches. `grid` reads a region's cells, with the help
of `columns`, `cells` and `spans`. `parts` joins the regions of a table that runs over several pages.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from sciread.papers.pdf.lines import Line
from sciread.papers.pdf.page import Page, Word
from sciread.papers.pdf.tables.captions import Caption, find_captions
from sciread.papers.pdf.tables.grid import read_grid
from sciread.papers.pdf.tables.notes import notes_under_caption
from sciread.papers.pdf.tables.parts import FoundTable, Join, Part, assemble, belongs, onward
from sciread.papers.pdf.tables.regions import DOWN, UP, Region, beside, grow, ruled_regions
from sciread.papers.pdf.tables.sheet import Body, Sheet
from sciread.records import Table

_MENTIONS_TABLE = re.compile(r"(?i)(\w+ ){0,2}e?t ?a ?b")
_SPACED_LABEL = re.compile(r"(?i)^(t) ?(a) ?(b) ?(l) ?(e) ?(?=\d|[A-Z]\d|[IVX]+\b)")
_SAYS_CONTINUED = re.compile(r"(?i)\bcont(inued|inuation|['’]?d|\.|\b)")


@dataclass
class _Draft:
    caption: Caption
    sheet: Sheet
    parts: list[Part] = field(default_factory=list)
    way: int = DOWN


def find_tables(
    pages: list[Page], lines: list[list[Line]], furniture: set[Line], join: Join
) -> tuple[list[FoundTable], list[set[Word]]]:
    """The tables, and for each page the words that belong to them."""
    body = Body.measure(lines)
    sheets = [Sheet(page, own, furniture, body) for page, own in zip(pages, lines, strict=True)]
    finder = _Finder(sheets, join)
    drafts = finder.captioned([sheet for sheet, own in zip(sheets, lines, strict=True) if _mentions_table(own)])
    found = [table for draft in drafts for table in _finish(draft, join)] + list(finder.uncaptioned())
    return sorted(found, key=lambda each: each.table.page or 0), [sheet.taken for sheet in sheets]


def _mentions_table(lines: list[Line]) -> bool:
    return any(_MENTIONS_TABLE.match(line.text) or " table " in line.text.lower() for line in lines)


class _Finder:
    def __init__(self, sheets: list[Sheet], join: Join) -> None:
        self._sheets, self._join = sheets, join
        self._captions: dict[Sheet, list[Caption]] = {}

    def captioned(self, sheets: list[Sheet]) -> list[_Draft]:
        anchors = [(caption, sheet) for sheet in sheets for caption in self._captions_on(sheet) if caption.label]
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
            under = notes_under_caption(draft.caption, draft.sheet) if draft.parts and draft.way == UP else []
            if under:
                draft.parts[-1].region.notes += under
            draft.sheet.taken.update(word for line in draft.caption.lines + under for word in line.words)
        return _merged(drafts)

    def uncaptioned(self) -> Iterator[FoundTable]:
        for sheet in self._sheets:
            for region in ruled_regions(sheet, self._captions_on):
                draft = _Draft(Caption("", []), sheet)
                self._add(draft, self._read(region))
                while self._continue(draft):
                    pass
                yield from assemble("", draft.parts, self._join)

    def _captions_on(self, sheet: Sheet) -> list[Caption]:
        if sheet not in self._captions:
            self._captions[sheet] = find_captions(sheet)
        return self._captions[sheet]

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
            if region := grow(start, draft.way, sheet, self._captions_on(sheet)):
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
    box, size = draft.caption.box, draft.caption.lines[0].size
    return any(
        picture.shared_width(box) > 0 and picture.shared_height(box) > -5 * size and picture.width > 10 * size
        for picture in draft.sheet.page.pictures
    )


def _merged(drafts: list[_Draft]) -> list[_Draft]:
    """A caption that repeats an earlier one opens the same table's next part."""
    merged: list[_Draft] = []
    for draft in drafts:
        caption = draft.caption
        earlier = next((other for other in merged[:-4:-1] if other.caption.label == caption.label), None)
        if earlier and (
            caption.is_bare or caption.text == earlier.caption.text or _SAYS_CONTINUED.search(caption.text)
        ):
            earlier.parts += draft.parts
        else:
            merged.append(draft)
    # A list of the tables, as manuscripts have, names each once more.
    read = {draft.caption.label for draft in merged if draft.parts}
    return [draft for draft in merged if draft.parts or draft.caption.label not in read]


def _finish(draft: _Draft, join: Join) -> Iterator[FoundTable]:
    title = draft.parts[0].region.title if draft.parts else []
    caption = _SPACED_LABEL.sub(r"\1\2\3\4\5 ", join(line.text for line in [*draft.caption.lines, *title]))
    if draft.parts:
        return assemble(caption, draft.parts, join)
    trouble = "is only a picture, so its cells are not read" if _is_picture(draft) else "could not be read"
    return iter([FoundTable(Table(caption, page=draft.sheet.page.number), trouble)])
