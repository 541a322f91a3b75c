"""Two values in a sentence that might be the two arms' values for an outcome."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, permutations

from sciread.readers.outcomes.arms import Arms, Mention
from sciread.readers.outcomes.printed import Pair, Result
from sciread.readers.outcomes.timing import CHANGE, is_baseline, timing_features
from sciread.readers.outcomes.trial import Sentence
from sciread.readers.outcomes.wording import terms
from sciread.readers.ranking.pieces import Span

# The words around a value from the start of the study, with a null in the value's place.
_FROM = re.compile(
    r"\bfrom (?:\D*\0[^,;]{0,30}\bto $|\0)|\0(?: (?!compared)\S+)? to $"
    r"|\0[^,;]{0,15}\b(?:at baseline|before treatment)|baseline\W{0,4}\0"
)
_LINK_AFTER = re.compile(
    r"(?:(?!\b(?:and|vs|than|versus|compared)\b)[^,;]){0,25}\b(?:in|with|for|after|among|on|receiving) (?:[\w-]+ ){0,3}"
)
_LINK_BEFORE = re.compile(r"(?: group| arm)?\)?(?: ?[(:=] ?|, | was | )(?:mean |M ?= ?)?")
_VERSUS = re.compile(r"[^,;]{0,40}\b(?:vs?|versus|compared|than)\b.{0,40}")
# Words that belong to the value before them, as in "4 min for numbness and".
_TRAILING = re.compile(r"^\W*(?:\S+ )?for [^,;()]{1,40}(?:,| and) $")
_LEADING = 12


def sentence_pairs(arms: Arms, outcome: str) -> Iterator[Pair]:
    """Return the pairs in the sentences that have most of the outcome's words."""
    sentences = [one for one in arms.trial.sentences if len(one.results) > 1]
    for sentence in sorted(sentences, key=lambda one: -arms.trial.wording.share(outcome, one.text))[:_LEADING]:
        alike = defaultdict(list)
        for result in sentence.results:
            alike[frozenset({"events"} & result.numbers.keys() or result.numbers.keys() - {"n"})].append(result)
        for results in alike.values():
            yield from _among(results, sentence, arms, outcome)


def _among(results: list[Result], sentence: Sentence, arms: Arms, outcome: str) -> Iterator[Pair]:
    text, share = sentence.passage.text, arms.trial.wording.share
    mentions = arms.mentions(text, sentence.start, sentence.end, terms(outcome))
    order = list(dict.fromkeys(side for *_, side in mentions))
    names = [next((text[start:end] for start, end, own in mentions if own == side), "") for side in (0, 1)]
    edges = [sentence.start, *(edge for one in results for edge in one.span), sentence.end]
    gaps = list(zip(edges[::2], edges[1::2], strict=True))
    words = [text[start:end] for start, end in gaps]
    ties = [_tied(text, before, after, mentions) for before, after in pairwise(gaps)]
    for at in range(1, len(ties)):  # as in "kelp (3 for pain and 4 for sleep)"
        if ties[at] is None and _TRAILING.match(words[at]) and not arms.mentions(text, *gaps[at], terms(outcome)):
            ties[at] = ties[at - 1]
    starts = [bool(_FROM.search(f"{before[-40:]}\0{after}")) for before, after in pairwise(words)]
    for a, b in permutations(range(len(results)), 2):
        first, last = sorted((a, b))
        lead = _TRAILING.sub("", words[first]) if first else words[0]
        own = f"{lead} {words[first + 1][:40]}"
        # Where the arms are not named at their values, they are listed in the values' order.
        listed = len(order) if {0, 1} <= set(order) and None in (ties[a], ties[b]) else 0
        places = [at - sum(starts[:at]) for at in (a, b)]
        turns = [divmod(place, listed or 1) for place in places]
        is_tied = (ties[a], ties[b]) == (0, 1)
        is_change = bool(CHANGE.search(lead)) and not any(starts) and "signific" not in lead
        features = timing_features(own, outcome, starts[a] or starts[b] or is_baseline(lead), is_change) | {
            "in text": 1.0,
            "covered": share(outcome, sentence.text),
            "before": share(outcome, text[sentence.start : gaps[first][1]]),
            "just before": share(outcome, own),
            "just after": min(share(outcome, words[at + 1][:30]) for at in (a, b)),
            "tied": sum((ties[at] == side) - (ties[at] not in (side, None)) for side, at in enumerate((a, b))),
            "named in turn": bool(listed) and turns == [(turns[0][0], order.index(side)) for side in (0, 1)],
            "named in order": ((a < b) == (order.index(0) < order.index(1))) - 0.5 if listed else 0.0,
            "one named": ((order[0] == 0) == (a < b)) - 0.5 if order in ([0], [1]) else 0.0,
            "arms named": len({0, 1} & set(order)),
            "apart": abs(places[0] - places[1]) - 1 if listed < 3 and not is_tied else 0,
            "versus": is_tied or bool(_VERSUS.fullmatch(text[gaps[first + 1][0] : gaps[last][1]])),
        }
        yield Pair((results[a], results[b]), (names[0], names[1]), lead.strip(" ,;:()")[-120:], features)


def _tied(text: str, before: Span, after: Span, mentions: list[Mention]) -> int | str | None:
    """Return the arm that is named right at the value between two gaps: "kelp: 3.1", or "3.1 days with kelp"."""
    leading, following = ([one for one in mentions if start <= one[0] < end] for start, end in (before, after))
    if len({side for *_, side in leading}) == 1 and _LINK_BEFORE.fullmatch(text, leading[-1][1], before[1]):
        return leading[-1][2]
    is_linked = following and _LINK_AFTER.fullmatch(text, after[0], following[0][0])
    return following[0][2] if is_linked and "respectively" not in text[after[0] : after[1] + 15] else None
