"""One answer from two readers, and a confidence from how far they agree."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from sciread.readers.fast.candidates import Candidates
from sciread.readers.fast.outputs import ALTERNATIVES, PARTS, Quote, distinct, logit
from sciread.readers.paired.agreement import Features, FirstOpinion, Option, expected_f1
from sciread.readers.paired.lists import listed_sentences
from sciread.readers.paired.opinion import Opinion
from sciread.readers.paired.quotes import joint_candidates
from sciread.records import UNANSWERABLE, Answer

# Below this chance that the paper is silent, a doubtful answer serves better than "not reported".
_LEAST_REFUSAL = 0.45
# The least expected F1 of a further item of a list, as a share of the first one's.
_LEAST_IN_A_LIST = 0.35
_OWN = ("small", "yes", "yes, though denied")


@dataclass(frozen=True)
class Settings:
    """The large model, and what was fitted on held-out papers.

    `quotes` and `verdicts` weigh the features by which an answer is chosen. `confidence` has a logistic model for each
    form of refusal, and for each form of answer where the paper has one. `agreement` has those for a second reader
    that gives no probabilities. An answer is unsure below its form's `sure_from`. A passage is shown as further
    evidence from a probability of `evidence_from`.
    """

    large: str = "google/flan-t5-large"
    evidence_from: float = 0.6
    sure_from: Features = field(default_factory=dict)
    quotes: Features = field(default_factory=dict)
    verdicts: Features = field(default_factory=dict)
    confidence: dict[str, Features] = field(default_factory=dict)
    agreement: dict[str, Features] = field(default_factory=dict)


@dataclass(frozen=True)
class Opinions:
    first: FirstOpinion
    second: Opinion

    @cached_property
    def candidates(self) -> Candidates:
        """The quotes, or else the verdicts, which stand nowhere and overlap with none but themselves."""
        if not (verdicts := self.second.verdicts):
            return joint_candidates(self.first.reading, self.first.query, self.first.quotes, self.second)
        own, total = list(map(self.first.on_verdict, verdicts)), sum(verdicts.values()) + 1e-9
        features = {name: np.array([one[name] for one in own], float) for name in _OWN}
        features["large"] = np.log(np.array(list(verdicts.values())) / total + 1e-3)
        taught = guide.choice_scores(list(verdicts)) if (guide := self.first.reading.guide) else 0.0
        return Candidates([Quote(0, 0, 0, text, 0.0) for text in verdicts], features, np.eye(len(verdicts)), taught)

    def answer(self, settings: Settings) -> Answer:
        """Return the option that is likeliest to be right, with the next ones as its alternatives."""
        *found, refusal = self.options(settings)
        silent = self.first.reading.silence(refusal.chance(settings.confidence))
        chances = [(1 - silent) * one.chance(settings.confidence) for one in found]
        given = [one.rated(chance, settings.sure_from) for one, chance in zip(found, chances, strict=True)]
        if given and silent <= max(chances[0], _LEAST_REFUSAL):
            return replace(given[0], alternatives=given[1:])
        text = given[0].text if self.first.query.choices else UNANSWERABLE
        return replace(refusal.rated(silent, settings.sure_from), text=text, alternatives=given[:ALTERNATIVES])

    def options(self, settings: Settings) -> list[Option]:
        """Return the answers that could be given, the best first, and last of all the refusal."""
        first, second = self.first, self.second
        said = sum(second.verdicts.values()) + sum(quote.probability for quote in second.quotes)
        large = {"large's refusal": logit((second.refusal + 0.01) / (second.refusal + said + 0.02)) / 2}
        ranked = self.candidates.ranked(settings.verdicts if second.verdicts else settings.quotes)
        if second.verdicts:
            evidence = first.reading.evidence([], settings.evidence_from)
            features = [first.on_verdict(one.text) | {"chance": logit(one.probability)} for one in ranked]
            given = [
                Option("verdict", Answer(one.text, True, evidence), own)
                for one, own in zip(ranked, features, strict=True)
            ]
        else:
            given = [self._quoted(one, ranked, settings) for one in distinct(ranked)[: 1 + ALTERNATIVES]]
        doubts = {name: one.features.get(name, 0) for one in given[:1] for name in ("others' work", "wrong type")}
        nothing = Answer(UNANSWERABLE, False, first.reading.evidence([], 0))
        refusal = Option("no verdict" if second.verdicts else "no quote", nothing, first.on_refusal() | doubts)
        return [replace(one, features=one.features | large) for one in (*given[: 1 + ALTERNATIVES], refusal)]

    def _quoted(self, lead: Quote, ranked: list[Quote], settings: Settings) -> Option:
        reading, query, parts = self.first.reading, self.first.query, [lead]
        least = settings.evidence_from if lead is ranked[0] else 1
        if query.kind == "list" and lead is ranked[0]:
            further = [
                one for one in distinct(ranked)[1:PARTS] if one.expected_f1 > _LEAST_IN_A_LIST * lead.expected_f1
            ]
            parts += sorted(further, key=lambda part: (part.passage, part.start))
        if query.kind != "number":
            sentences = reading.in_sentences(parts, least) if query.perspective == "expert" else parts
            parts = listed_sentences(reading.document, lead, query) or sentences
        # A widened answer is right if any quote within it is.
        within = sum(one.probability for one in ranked if parts != [lead] and any(map(one.touches, parts)))
        own = {
            "chance": logit(max(lead.expected_f1, 0.9 * within)),
            "large's F1": 3 * expected_f1(lead, self.second.quotes),
        }
        nearby = sum(one.probability for one in self.second.quotes if one.touches(reading.widened(lead)))
        own["large's doubt"] = float(np.exp(-20 * nearby))
        answer = Answer("; ".join(part.text for part in parts), True, reading.evidence(parts, least))
        return Option("quote", answer, self.first.on_quote(lead) | own)
