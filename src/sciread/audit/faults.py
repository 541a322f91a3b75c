"""Spotting the faults of the RCMR paper's section 2.4 in an abstract, tokenised and masked or not."""

import re
from collections.abc import Iterator
from itertools import pairwise

from sciread.records import MOVES, LabelledAbstract

_NOTICES = {
    "registration": re.compile(
        r"clinical ?trials? ?\. ?gov|\b(?:nct|isrctn|actrn|crd|drks|umin|irct|ntr|kct|pactr) ?[\d@]"
        r"|\b(?:isrctn|eudract|prospero|chictr|anzctr|ctri)\b|\btrial registration\b"
        r"|\b(?:trials?|registration|registry) (?:number|identifier|id)\b"
        r"|\b(?:trial|study|protocol|review) (?:is|was|has been) (?:\w+ ){0,2}(?:pre-?)?registered\b"
        r"|\b(?:retrospectively|prospectively) registered(?: on\b|\W*$)"
    ),
    "funding": re.compile(
        r"^(?:funded|sponsored) by\b|^funding(?: sources?)? ?:|\bgrants? (?:number|no\b)"
        r"|\bno (?:\w+ )?funding (?:was|for)\b|\backnowledge (?:\w+ ){0,2}(?:support|funding)\b"
        r"|\b(?:this|the present|our) (?:study|work|research|trial|project|review) (?:is|was|has been) "
        r"(?:\w+ ){0,2}(?:funded|sponsored|supported)\b|\bfunding (?:for this \w+ )?was (?:provided|received)\b"
    ),
    "ethics": re.compile(
        r"\bethic(?:s|al) (?:approval|committee|review board)|\binstitutional review board\b"
        r"|\binformed consent was\b|\b(?:conflicts? of|competing) interests?\b"
    ),
}
# A review's list of the registries that it searched is a method.
_SEARCH = re.compile(r"\bsearch|\b(?:embase|medline|pubmed)\b")
# Far quicker than the patterns, and nearly every sentence fails it.
_NOTICE_WORDS = (
    *("regist", "trial", "nct", "isrctn", "actrn", "crd", "drks", "umin", "irct", "ntr", "kct", "pactr", "eudract"),
    *("prospero", "ctr", "fund", "sponsor", "grant", "support", "ethic", "board", "consent", "interest"),
)
_CUT_END = re.compile(r"(?:\+ ?/ ?[-−]|±|\b(?:approx|vs|e\.g|i\.e|cf|[Ff]igs?) ?\.)$")
# "p53", "mRNA" and "t-tests" may start a sentence.
_LOWER_START = re.compile(r"[a-z]{2,}(?:[ ,.;]|$)|[,;)\]]")
_SHORT = 30

NOTICE_KINDS = tuple(_NOTICES)
FRAGMENT_KINDS = ("ends at +/- or an abbreviation", "starts mid-sentence", "cut inside brackets", "no word")
SHORT = f"under {_SHORT} characters"
OUT_OF_ORDER = "out of order"


def find_faults(abstract: LabelledAbstract) -> Iterator[tuple[int, str]]:
    """Yield the index of each faulty sentence with the kind of its fault; a sentence may have several."""
    ranked = [(index, MOVES.index(label)) for index, label in enumerate(abstract.labels) if label in MOVES]
    yield from ((index, OUT_OF_ORDER) for (_, before), (index, rank) in pairwise(ranked) if rank < before)
    cut_end, mid_sentence, in_brackets, no_word = FRAGMENT_KINDS
    was_open = False
    for index, sentence in enumerate(abstract.sentences):
        lower = sentence.lower()
        if any(word in lower for word in _NOTICE_WORDS) and not _SEARCH.search(lower):
            yield from ((index, kind) for kind, pattern in _NOTICES.items() if pattern.search(lower))
        if _CUT_END.search(sentence[-12:]):
            yield index, cut_end
        # After a heading, authors do go on in lower case: "OBJECTIVE: to assess".
        if index and abstract.labels[index - 1] == abstract.labels[index] and _LOWER_START.match(sentence):
            yield index, mid_sentence
        depth = sum(map(sentence.count, ("(", "[", "-LSB-", "-LRB-"))) - sum(
            map(sentence.count, (")", "]", "-RSB-", "-RRB-"))
        )
        if was_open and depth < 0:
            yield index, in_brackets
        was_open = depth > 0
        if len(sentence) < _SHORT:
            yield index, SHORT
            if not re.search(r"[^\W\d_]{2}", sentence):
                yield index, no_word
