"""A plain question on one arm's mean or count, answered as half of an outcome."""

import re
from collections import Counter
from collections.abc import Iterator

from sciread.readers.outcomes.arms import CONTROL, Arms
from sciread.readers.outcomes.pairs import pairs_for, ranked
from sciread.readers.outcomes.printed import Result
from sciread.readers.outcomes.reading import LEAST_CHANCE, UNSURE
from sciread.readers.outcomes.trial import Trial
from sciread.readers.outcomes.wording import terms
from sciread.records import Answer, Paper

_ASKED = re.compile(
    r"(?is)\W*(?:(?P<count>how many|(?:what \w+ )?the number of)|what \w+ the (?=mean|average))(.*?)\W*"
)
# The second kind of word is as often within an outcome's name.
_ARM_FOLLOWS = (
    re.compile(r" (?:with|given|receiving|who received|assigned to) "),
    re.compile(r" (?:in|for|among|under|on) "),
)
_ARM_LEADS = re.compile(r" (?:had|were|was|experienced|developed|achieved|reported|reached) ")
_MOST_READINGS = 3


def arm_answer(paper: Paper, question: str) -> Answer | None:
    """Return the number that a question such as "What was the mean pain score with yoga?" asks for, or None."""
    asked = _ASKED.fullmatch(question)
    readings = [one for one in _readings(asked[2]) if all(map(terms, one))] if asked else []
    if not asked or not readings:
        return None
    trial, (name, kind) = Trial(paper), ("events", "binary") if asked["count"] else ("mean", "continuous")
    answers = []
    for outcome, arm in readings[:_MOST_READINGS]:
        alone = Arms(trial, arm)
        role = "intervention" if CONTROL.search(arm) else "control"
        other = next((one for one in trial.names if alone.side(one) is None), role)
        chances, results = Counter[float](), dict[float, Result]()
        for chance, pair in ranked(pairs_for(Arms(trial, arm, other), outcome, kind)):
            if name in (result := pair.results[0]).numbers and not pair.features["baseline"]:
                chances[result.lead] += chance  # type: ignore[assignment]
                results.setdefault(result.lead, result)
        answers += [_answer(results[lead], name, chance) for lead, chance in chances.most_common(1)]
    likely = (answer for answer in answers if (answer.confidence or 0) > LEAST_CHANCE)
    return max(likely, key=lambda answer: answer.confidence or 0, default=None)


def _readings(text: str) -> Iterator[tuple[str, str]]:
    """Return each way to part the words into an outcome and an arm."""
    yield from ((text[at.end() :], text[: at.start()]) for at in _ARM_LEADS.finditer(text))
    places = list(_ARM_FOLLOWS[0].finditer(text)) or reversed(list(_ARM_FOLLOWS[1].finditer(text)))
    yield from ((text[: at.start()], text[at.end() :]) for at in places)


def _answer(result: Result, name: str, chance: float) -> Answer:
    evidence, table = result.numbers[name].evidence, result.passage.table
    assert evidence is not None
    trust = UNSURE if table and table.warnings else 0.9
    return Answer(evidence.highlight, True, [evidence], round(chance * trust, 4))
