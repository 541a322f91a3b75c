"""A paper's brief in SciMRC's four facets, quoted from its own sentences."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from sciread.moves.labeler import MoveLabeler
from sciread.readers.brief import fitness
from sciread.readers.brief.candidates import Candidate, candidates
from sciread.records import Paper

FACETS = ("purpose", "method", "findings", "value")
# Two sentences say the same when they share this much of the shorter one's words.
_REPEATED = 0.6


@dataclass(frozen=True, slots=True)
class BriefSentence:
    """A sentence of the paper, with its place."""

    text: str
    section: str
    page: int | None = None

    @property
    def place(self) -> str:
        return ", ".join(filter(None, [self.section, f"page {self.page}" if self.page else ""])) or "Body"


def brief(paper: Paper, labeler: MoveLabeler | None = None) -> dict[str, list[BriefSentence]]:
    """Up to two sentences for each of purpose, method, findings and value; none where nothing fits."""
    sentences = list(candidates(paper, labeler or MoveLabeler.from_pretrained()))
    proposes = any(map(fitness.is_proposal, sentences))
    # In a paper that proposes something, the proposal is the method, and the problem can stand alone as the purpose.
    aims = [s for s in sentences if not proposes or (s.in_abstract and not fitness.is_proposal(s))]
    seconds = [s for s in sentences if s.in_abstract] or sentences
    chosen: dict[Candidate, str] = {}

    def fill(facet: str, fit: Callable[[Candidate], float], pool: list[Candidate], most: int) -> None:
        if list(chosen.values()).count(facet) < most:
            new = [s for s in pool if fit(s) and not any(_repeats(s, *other, facet) for other in chosen.items())]
            if new:
                chosen[max(new, key=lambda s: fit(s) + fitness.merit(s))] = facet

    fill("purpose", fitness.aim, aims, 1)
    fill("purpose", fitness.problem, seconds if chosen else sentences, 2)
    fill("purpose", fitness.aim, sentences, 1)
    for most, pool in ((1, sentences), (2, seconds)):
        for facet, fit in (("findings", fitness.finding), ("method", fitness.method), ("value", fitness.value)):
            fill(facet, fit, pool, most)
    return {facet: [_quoted(sentence) for sentence in sentences if chosen.get(sentence) == facet] for facet in FACETS}


def brief_writer(model: str | None = None) -> Callable[[Paper], dict[str, list[BriefSentence]]]:
    """`brief`, or the trained `model`, whose sentences have "model-written" in place of a section."""
    if model is None:
        return partial(brief, labeler=MoveLabeler.from_pretrained())
    from sciread.readers.brief.abstractive import BriefModel

    writer = BriefModel.from_pretrained(model)
    return lambda paper: {
        facet: [BriefSentence(text, "model-written")] if text else [] for facet, text in writer.brief(paper).items()
    }


def _quoted(sentence: Candidate) -> BriefSentence:
    return BriefSentence(sentence.text, sentence.passage.section, sentence.passage.evidence(sentence.start).page)


def _repeats(sentence: Candidate, earlier: Candidate, its_facet: str, facet: str) -> bool:
    """A finding may well use the words of the aim, so across facets only nearly the same sentence is a repeat."""
    sizes = len(sentence.words), len(earlier.words)
    return len(sentence.words & earlier.words) >= _REPEATED * (min(sizes) if facet == its_facet else 1.3 * max(sizes))
