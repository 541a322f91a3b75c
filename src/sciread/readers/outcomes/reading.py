"""Choosing an outcome's pair of results, and checking it as one record."""

from collections.abc import Iterator
from dataclasses import replace

from sciread.readers.outcomes.arms import Arms
from sciread.readers.outcomes.pairs import pairs_for, ranked
from sciread.readers.outcomes.printed import Pair, Result, agrees
from sciread.readers.outcomes.records import VALUE_NAMES, OutcomeAnswer, OutcomeQuery, OutcomeValue
from sciread.readers.outcomes.sizes import sizes_of
from sciread.readers.outcomes.trial import Trial
from sciread.records import UNSURE_BELOW, Paper

# For each value, what a paper may have in its place.
_INSTEAD = {
    "mean": {"median": "a median"},
    "sd": {"median": "a median", "se": "a standard error", "interval": "an interval or the like", "mean": "no spread"},
    "events": {"percent": "only a percentage"},
}
_ELSEWHERE = "The arms' sizes are from elsewhere in the paper, and may differ for this outcome."
# Below this chance of being the right pair, no numbers serve better than these.
LEAST_CHANCE = 0.1
UNSURE = 0.9 * UNSURE_BELOW


def read_outcome(paper: Paper, query: OutcomeQuery) -> OutcomeAnswer:
    """Return both arms' numbers for the outcome, each with its evidence."""
    arms = Arms(Trial(paper), query.intervention, query.comparator)
    return record_of(ranked(pairs_for(arms, query.outcome, query.kind)), arms, query.kind)


def record_of(choices: list[tuple[float, Pair]], arms: Arms, kind: str) -> OutcomeAnswer:
    """Return the best pair as a record. A value that fails a check is left empty, with the reason."""
    if not choices or choices[0][0] < LEAST_CHANCE:
        missing = OutcomeValue(reason="no result for this outcome and these arms was found")
        return OutcomeAnswer(dict.fromkeys(VALUE_NAMES[kind], missing))
    confidence, pair = choices[0]
    details, doubts = dict[str, OutcomeValue](), dict(_doubts(choices, kind))
    for side, result in enumerate(pair.results):
        own = result.numbers.get("n")
        is_wanted = "events" in result.numbers if kind == "binary" else not own
        elsewhere = sizes_of(arms, side, pair.arms[side], result) if is_wanted else []
        values = _checked(result, [own, *elsewhere] if own else elsewhere, kind)
        if pair.features["baseline"]:
            values |= {name: _empty(values[name], "the paper gives a baseline") for name in values.keys() - {"n"}}
        if values["n"].number and values["n"] is not own and not (kind == "binary" and "percent" in result.numbers):
            doubts[_ELSEWHERE] = 0.85 if len(elsewhere) == 1 else 0.7
        details |= {f"{name}{side + 1}": value for name, value in values.items()}
    for factor in doubts.values():
        confidence *= factor
    if any(value.number is None for value in details.values()):
        confidence *= UNSURE
    details = {name: details[name] for name in VALUE_NAMES[kind]}
    return OutcomeAnswer(details, pair.arms, pair.measure, round(confidence, 4), tuple(doubts))


def _doubts(choices: list[tuple[float, Pair]], kind: str) -> Iterator[tuple[str, float]]:
    """Return what a person should check, each with the share of the confidence that it leaves."""
    chance, pair = choices[0]
    if table := pair.results[0].passage.table:
        yield from ((f"{table.name}: {warning}", UNSURE) for warning in table.warnings)
    first, second = (one.numbers.get("n") for one in pair.results)
    if first and first == second:
        yield "One size is given for both arms, and it may be their total.", UNSURE
    if pair.features.get("beside age") and not pair.features["baseline"]:
        yield "The table describes the participants, so this may be a baseline value.", 0.6
    for result in pair.results:
        if kind == "continuous" and result.assumed and "sd" in result.numbers:
            yield "The paper does not say that the spread is an SD.", 0.85 if result.assumed == "±" else UNSURE
    for numbers in (one.numbers for one in pair.results if one.is_fraction and "percent" in one.numbers):
        if not agrees(numbers["events"], numbers["n"], numbers["percent"]):
            yield "A count does not agree with the percentage beside it.", UNSURE
    if sum(chance for chance, _ in choices) < 0.5:
        yield "The paper may not report this outcome for these arms.", 1.0
    if len(choices) > 1 and choices[1][0] > chance / 3:
        other = choices[1][1]
        yield f"It might also be {other.measure!r}, for {other.arms[0]!r} against {other.arms[1]!r}.", 1.0


def _checked(result: Result, sizes: list[OutcomeValue], kind: str) -> dict[str, OutcomeValue]:
    numbers, names = result.numbers, ("mean", "sd") if kind == "continuous" else ("events",)
    values = {name: numbers.get(name) or _instead(name, numbers) for name in names}
    values["n"] = next(iter(sizes), OutcomeValue(reason="the arm's size was not found"))
    events, percent = numbers.get("events"), numbers.get("percent")
    if kind == "continuous" and events and percent and sizes and agrees(events, sizes[0], percent):
        if result.assumed or isinstance(percent.number, float):
            values |= dict.fromkeys(("mean", "sd"), _empty(events, "the paper gives a count with its percentage"))
    elif kind == "binary" and sizes and events:
        sizes = sizes[:1] if result.is_fraction else sizes
        if percent and (fitting := [size for size in sizes if agrees(events, size, percent)]):
            values["n"] = fitting[0]
        elif percent and not result.is_fraction:
            values["n"] = _empty(sizes[0], f"{events.number} of {sizes[0].number} is not the {percent.number}% given")
        elif (events.number or 0) > (sizes[0].number or 0) or not sizes[0].number:
            values["events"] = _empty(events, f"the paper gives {events.number}, which is more than the arm's size")
    return values


def _instead(name: str, numbers: dict[str, OutcomeValue]) -> OutcomeValue:
    other, what = next(one for one in _INSTEAD[name].items() if one[0] in numbers)
    return _empty(numbers[other], f"the paper gives {what}")


def _empty(value: OutcomeValue, reason: str) -> OutcomeValue:
    return replace(value, number=None, reason=reason)
