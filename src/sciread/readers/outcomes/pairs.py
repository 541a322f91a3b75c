"""The choice among the pairs of results, in tables and sentences alike, by a log-linear model of their features."""

import json
from collections import defaultdict
from functools import cache
from pathlib import Path

from sciread.readers.outcomes.arms import Arms
from sciread.readers.outcomes.printed import Pair, Result
from sciread.readers.outcomes.sentence_pairs import sentence_pairs
from sciread.readers.outcomes.table_pairs import table_pairs
from sciread.scoring.calibration import softmax

WEIGHTS = Path(__file__).with_name("weights.json")
# For each kind of outcome: the numbers that it needs, and those of which a result must have one to be considered.
_NEEDED = {"continuous": {"mean", "sd"}, "binary": {"events"}}
_NEAR = {"continuous": {"mean", "median"}, "binary": {"events", "percent"}}


def pairs_for(arms: Arms, outcome: str, kind: str) -> list[Pair]:
    """Return the pairs that might be the outcome's, each with all its features."""
    pairs = [*table_pairs(arms, outcome), *sentence_pairs(arms, outcome)]
    pairs = [pair for pair in pairs if all(_NEAR[kind] & one.numbers.keys() for one in pair.results)]
    echoes = [(pair, _leads(pair)) for pair in pairs if "in text" in pair.features]
    for pair in pairs:
        first, second = (one.numbers.keys() for one in pair.results)
        leads = _leads(pair)
        said = [one for one, own in echoes if own == leads and one.results[0].passage is not pair.results[0].passage]
        features = pair.features
        features["few words"] = max(0.5 - features["covered"], 0.0)
        features["complete"] = _NEEDED[kind] <= first & second
        features["lone number"] = not (first | second) & {"sd", "se", "interval", "percent"}
        features["unlike"] = first & _NEEDED[kind] != second & _NEEDED[kind]
        features["sized"] = "n" in first & second
        features["echoed"] = max((one.features["covered"] for one in said), default=0.0) * (len(leads) > 1)
    return pairs


def ranked(pairs: list[Pair]) -> list[tuple[float, Pair]]:
    """Return each different pair of numbers with its chance, the best first. The rest is the chance that none fits."""
    weights, same = _weights(), defaultdict(list)
    scores = [sum(weights[name] * value for name, value in pair.features.items()) for pair in pairs]
    chances = softmax([*scores, weights["none"]]).tolist()
    for chance, pair in sorted(zip(chances, pairs, strict=False), key=lambda one: -one[0]):
        same[tuple(map(_gist, pair.results))].append((chance, pair))
    choices = []
    for places in same.values():
        # Where the text and a table both give the numbers, the fuller place is quoted.
        likely = (pair for chance, pair in places if chance >= places[0][0] / 50)
        fullest = max(likely, key=lambda pair: (pair.features["complete"], pair.features["sized"]))
        choices.append((sum(chance for chance, _ in places), fullest))
    return sorted(choices, key=lambda one: -one[0])


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_bytes()))


def _leads(pair: Pair) -> set[float]:
    return {abs(one.lead) for one in pair.results}


def _gist(result: Result) -> float:
    """Return the number by which a result is known again in another place: a sentence may have only its percentage."""
    percent = None if "sd" in result.numbers else result.numbers.get("percent")
    return abs(round(percent.number or 0, 1) if percent else result.lead)
