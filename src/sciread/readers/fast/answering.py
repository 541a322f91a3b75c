"""From a reading to an answer. Its text is only ever cut out of a passage, or is Yes, No or one of the choices."""

from dataclasses import dataclass, replace

import numpy as np

from sciread.readers.fast.candidates import Candidates, candidates_of
from sciread.readers.fast.outputs import ALTERNATIVES, PARTS, Quote, Reading, distinct, logit, sigmoid
from sciread.readers.fast.polar import takes_yes_or_no
from sciread.readers.fast.weights import Settings
from sciread.readers.fast.window import ABSENT, NO, QUOTE, SEVERAL, YES
from sciread.readers.queries import JUST_UNSURE
from sciread.readers.ranking.pieces import is_row
from sciread.records import UNANSWERABLE, Answer, Query
from sciread.scoring.calibration import softmax

FORMS = ("quote", "choice", "yes or no", "refusal")
# Below this chance that the paper is silent, a doubtful answer serves better than "not reported", unless
# it falls short of that chance by the margin.
_LEAST_REFUSAL, _MARGIN = 0.35, 0.15
# The least expected F1 of a further quote: in a list as a share of the first one's, and elsewhere in itself.
_LEAST_IN_A_LIST, _LEAST_FURTHER = 0.3, 0.25


@dataclass(frozen=True)
class Option:
    """An answer that could be given. `features` are what the confidence of its `form` is estimated from."""

    form: str
    answer: Answer
    features: list[float]


def answer(reading: Reading, query: Query, settings: Settings) -> Answer:
    """Return the option that is likeliest to be right, with the next ones as its alternatives."""
    found = options(reading, candidates_of(reading, query.text), query, settings)
    *given, refusal = (replace(option.answer, confidence=confidence(option, settings)) for option in found)
    refusal = replace(refusal, confidence=round(reading.silence(refusal.confidence or 0), 4))
    if not given:
        return refusal
    best, others = given[0], given[1 : 1 + ALTERNATIVES]
    sureness = best.confidence or 0
    if (refusal.confidence or 0) <= max(sureness, min(_LEAST_REFUSAL, sureness + _MARGIN)):
        return replace(best, alternatives=others)
    return replace(refusal, text=best.text if query.choices else UNANSWERABLE, alternatives=given[:ALTERNATIVES])


def confidence(option: Option, settings: Settings) -> float:
    chance = round(_predicted(settings.confidence[option.form], option.features), 4)
    return min(chance, JUST_UNSURE) if option.form == "yes or no" else chance  # it is little better than a guess


def options(reading: Reading, candidates: Candidates, query: Query, settings: Settings) -> list[Option]:
    """Return the answers that could be given, the best first, and last of all the refusal."""
    polar = takes_yes_or_no(query)
    logits = reading.outputs[0, [QUOTE, ABSENT, YES, NO]].astype(float)
    logits[[query.kind == "yes_no" and not query.choices, False, not polar, not polar]] = -np.inf
    quoted, absent, yes, no = softmax(logits)
    support = reading.sentences[0].probability if reading.sentences else 0.0
    common = [logit(absent), logit(support), float(reading.ranking.scores[0]) / 4]
    covered = [2 * share for share in reading.coverage(query.text)]
    quotes = candidates.ranked(settings.features, query.kind == "number")
    if query.choices:
        chances = reading.choice_probabilities() * (1 - absent)
        given = _verdicts("choice", reading, dict(zip(query.choices, chances, strict=True)), settings, common + covered)
    # "Did it rise or fall?" opens like a polar question, so there the network decides.
    elif polar and (" or " not in query.text or yes + no > quoted or not quotes):
        chance = _predicted(settings.yes, reading.features_of_yes(query.text))
        given = _verdicts("yes or no", reading, {"Yes": chance, "No": 1 - chance}, settings, common + covered)
    else:
        given = _quotations(reading, query, quotes, settings, [*common, logit(quoted)])
    nearest = reading.evidence([], 0)
    features = [
        *common,
        logit(quotes[0].expected_f1 if quotes else 0),
        float(polar),
        float(bool(query.choices)),
        *covered,
    ]
    return [*given, Option("refusal", Answer(UNANSWERABLE, False, nearest), features)]


def _verdicts(
    form: str, reading: Reading, chances: dict[str, float], settings: Settings, common: list[float]
) -> list[Option]:
    if reading.guide:
        taught = softmax(np.log(np.add(list(chances.values()), 1e-9)) + reading.guide.choice_scores(list(chances)))
        chances = dict(zip(chances, taught * sum(chances.values()), strict=True))
    evidence = reading.evidence([], settings.evidence_from)
    return [
        Option(form, Answer(text, True, evidence), [logit(chances[text]), *common])
        for text in sorted(chances, key=lambda text: -chances[text])
    ]


def _quotations(
    reading: Reading, query: Query, quotes: list[Quote], settings: Settings, common: list[float]
) -> list[Option]:
    if not (quotes := distinct(quotes)):
        return []
    several = float(sigmoid(reading.outputs[0, SEVERAL]))
    first = quotes[:1]
    if query.kind != "number":
        expected_f1 = first[0].expected_f1
        least = (
            _LEAST_IN_A_LIST * expected_f1
            if query.kind == "list"
            else max(settings.further_from * expected_f1, _LEAST_FURTHER)
        )
        first += [quote for quote in quotes[1:] if quote.expected_f1 > least][: PARTS - 1]
    made = []
    for parts in [first, *([quote] for quote in quotes if quote not in first)][: 1 + ALTERNATIVES]:
        lead = parts[0]
        tokens = reading.tokens_of(lead)
        features = [
            logit(lead.expected_f1),
            logit(lead.probability),
            logit(reading.support(lead)),
            float(reading.rank_shares[tokens].max(initial=-20)) / 4,
            float(np.log1p(lead.words.total())),
            float(is_row(reading.document.passages[lead.passage])),
            several,
            *common,
            *(2 * share for share in reading.coverage(query.text, lead)),
            float(lead.text.lstrip("-−<>≤≥~≈.")[:1].isdigit()),
            2 * max((other.expected_f1 for other in quotes if other is not lead), default=0.0),
        ]
        if query.perspective == "expert":
            parts = reading.in_sentences(parts, settings.evidence_from)
        parts = [lead, *sorted(parts[1:], key=lambda part: (part.passage, part.start))] if parts[0] is lead else parts
        evidence = reading.evidence(parts, settings.evidence_from if parts[0] is first[0] else 1)
        made.append(Option("quote", Answer("; ".join(part.text for part in parts), True, evidence), features))
    return made


def _predicted(model: list[float], features: list[float]) -> float:
    *weights, intercept = model
    return float(sigmoid(np.dot(weights, features) + intercept))
