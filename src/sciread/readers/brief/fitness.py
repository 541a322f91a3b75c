"""How well a sentence fills each place in a brief. Each function gives 0 for a sentence of another kind.

The labeller learnt from abstracts, so in the body a sentence's section or wording must back its move up.
"""

from sciread.readers.brief import wording
from sciread.readers.brief.candidates import Candidate

# An introduction's later background is mostly other people's work.
_OPENING_SENTENCES = 12


def merit(sentence: Candidate) -> float:
    """What counts in every place. The abstract comes first, since it is the authors' own choice of what matters."""
    faults = bool(wording.POINTS_AWAY.search(sentence.text)) + bool(wording.LEANS_ON_CONTEXT.match(sentence.text))
    return 2 * sentence.in_abstract + sentence.on_title + sentence.on_subject - faults


def problem(sentence: Candidate) -> float:
    """Background that says what is unknown or unsolved."""
    opening = sentence.part in ("abstract", "introduction", "unheaded") and sentence.rank < _OPENING_SENTENCES
    if not opening or sentence.move != "BACKGROUND" or wording.OWN_STUDY.search(sentence.text):
        return 0
    return 1 + 0.6 * min(len(wording.GAP.findall(sentence.text)), 2)


def aim(sentence: Candidate) -> float:
    labelled, worded = sentence.move == "OBJECTIVE", bool(wording.AIM.search(sentence.text))
    if sentence.in_abstract:
        fits = labelled or (worded and sentence.move in ("BACKGROUND", "METHODS"))
    else:
        fits = labelled and worded and sentence.part in ("introduction", "conclusion", "unheaded")
    return fits * (labelled * (1 + sentence.confidence) + worded + 1 / (1 + sentence.rank))


def is_proposal(sentence: Candidate) -> bool:
    """Whether the abstract here announces something that the authors made."""
    announces = sentence.in_abstract and sentence.move in ("OBJECTIVE", "METHODS")
    return announces and bool(wording.PROPOSAL.search(sentence.text)) and bool(aim(sentence))


def method(sentence: Candidate) -> float:
    if is_proposal(sentence):
        return 2 + 1 / (1 + sentence.rank)
    worded = bool(wording.PROCEDURE.search(sentence.text))
    fits = sentence.part in ("abstract", "methods") or (worded and sentence.part not in ("results", "discussion"))
    return (fits and sentence.move == "METHODS") * (1 + 0.5 * worded + 1 / (1 + sentence.rank))


def finding(sentence: Candidate) -> float:
    """A statement of how something came out in this study."""
    text, result = sentence.text, sentence.move == "RESULTS"
    if not (result or sentence.move == "CONCLUSIONS") or wording.NO_FINDING.search(text):
        return 0
    features = sum(bool(words.search(text)) for words in (wording.SHOWN, wording.COMPARED, wording.STATISTIC))
    hedged = bool(wording.HEDGE.search(text))
    sure = result and sentence.confidence > 0.6 and not wording.ACTIVITY.search(text)
    if sentence.in_abstract:
        fits = features + sure > hedged
    else:
        own = sentence.part in ("results", "conclusion", "unheaded") or bool(wording.OWN_STUDY.search(text))
        fits = (
            features + (sure and sentence.part == "results") >= 2 and own and not hedged and sentence.part != "methods"
        )
    return fits * (1 + 0.4 * features + result + 0.5 * bool(wording.MAIN.search(text)))


def value(sentence: Candidate) -> float:
    """What the authors conclude from the study, or claim for it."""
    worded = bool(wording.IMPLICATION.search(sentence.text))
    fits = sentence.in_abstract or (worded and sentence.part in ("conclusion", "discussion", "unheaded"))
    if not fits or sentence.move != "CONCLUSIONS" or wording.NO_VALUE.search(sentence.text):
        return 0
    return 1 + worded + (sentence.part == "conclusion")
