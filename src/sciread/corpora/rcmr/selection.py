"""The Structure and Sequence rules, and the looser selections that are compared with them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from sciread.citations.label_map import heading_key
from sciread.corpora.rcmr.funnel import Fate
from sciread.errors import SciReadError
from sciread.records import MOVES, AbstractSection

SELECTIONS = {
    "strict": "exactly five sections, whose NLM categories are the five moves in order",
    "extended": "the five moves in order, after missing categories are filled from NLM's label map, neighbouring "
    "sections of one category are joined, and trailing registration or funding sections are dropped",
    "pubmed380k": "all five NLM categories, in any order, as in PubMed 380k",
    "pubmed200k": "3 to 9 sections that all have an NLM category; with the RCT rule, this is PubMed 200k RCT's choice",
}
_ADMINISTRATIVE = re.compile(
    r"REGIST|\bFUND(?:ING|ERS?|S)?\b|SPONSOR|FINANCIAL|\bGRANTS?\b|^SUPPORT$|CLINICAL ?TRIALS?\b.*(?:GOV|ID|NUMBER|NO)"
    r"|PROSPERO|ISRCTN|EUDRACT|\bNCT\b|^TRIAL (?:NUMBER|ID)"
)
Sections = Sequence[AbstractSection]


@dataclass(frozen=True)
class Selection:
    """One of the `SELECTIONS`; only "extended" uses the label map."""

    name: str = "strict"
    label_map: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.name not in SELECTIONS:
            raise SciReadError(f"there is no selection {self.name!r}; choose from {', '.join(SELECTIONS)}")

    def screen(self, sections: Sections) -> Fate:
        """Judge an abstract by its headings alone, without its text."""
        if len(sections) < 2:
            return Fate.UNSTRUCTURED if sections else Fate.NO_ABSTRACT
        moves = [section.category for section in self.usable(sections)]
        if not set(moves) <= set(MOVES):
            return Fate.NO_CATEGORY
        if self.name == "pubmed200k":
            return Fate.KEPT if 3 <= len(moves) <= 9 else Fate.SECTION_COUNT
        if len(set(moves)) < len(MOVES):
            return Fate.MISSING_MOVE
        if self.name == "pubmed380k":
            return Fate.KEPT
        if self.name == "strict" and len(moves) > len(MOVES):
            return Fate.SECTION_COUNT
        return Fate.KEPT if tuple(move for move, _ in groupby(moves)) == MOVES else Fate.ORDER

    def judge(self, sections: Sections) -> Fate:
        """Judge a whole abstract."""
        fate = self.screen(sections)
        if fate is Fate.KEPT and not all(section.text for section in self.usable(sections)):
            return Fate.EMPTY_SECTION
        return fate

    def usable(self, sections: Sections) -> Sections:
        """Return the sections that go into the corpus, each with its category."""
        if self.name != "extended":
            return sections
        return [
            section
            if section.category in MOVES
            else replace(section, category=self.label_map.get(heading_key(section.label or "")))
            for section in without_notices(sections)
        ]


def without_notices(sections: Sections) -> Sections:
    """Return the sections up to any trailing ones on registration or funding, which NLM files under BACKGROUND."""
    end = len(sections)
    while end and _is_notice(sections[end - 1]):
        end -= 1
    return sections[:end]


def _is_notice(section: AbstractSection) -> bool:
    return section.category != "CONCLUSIONS" and bool(_ADMINISTRATIVE.search(heading_key(section.label or "")))
