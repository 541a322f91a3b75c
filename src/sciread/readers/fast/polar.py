"""Questions that yes or no can answer, and the entailment model that tells one from the other."""

import re
from functools import cached_property

import numpy as np

from sciread.readers.networks.adapted import HEAD, Adapted, Network, open_network
from sciread.readers.ranking.ranker import pair_inputs
from sciread.records import Query

RELATIONS = ("entailment", "contradiction", "neutral")
_AUXILIARY = r"(?:(?:do|does|did|is|are|was|were|has|have|had|could|would|should)(?:n['’]t)?|can(?:['’]t|not)?|will)\b"
# The verb opens the question, or follows an opening phrase: "In Table 2, are the gains significant?"
POLAR = re.compile(rf"\W*(?:(?:(?!\b(?:what|which|who|whom|whose|where|why|how)\b).)*?[,.:;] )??{_AUXILIARY}", re.I)
_REQUEST = re.compile(
    r"\b(?:can|could|would|will) (?:you|(?:I|we|they|someone|the authors?) (?:\w+ly |please |further )?"
    r"(?:explain|describe|clarify|elaborate|comment|specify|list|tell|summari[sz]e|discuss|detail|state|say|name|give"
    r"|provide|justify|define|report))\b",
    re.I,
)
_NEGATION = re.compile(
    r"\b(?:no|not|none|neither|nor|never|cannot|(?:non-?|in)significant\w*|fail(?:ed|s)? to|unchanged|unaffected"
    r"|similar|comparable)\b|n['’]t\b",
    re.I,
)


def is_polar(question: str) -> bool:
    """Whether yes or no can answer it. "Can the authors explain...?" only looks so."""
    return bool(POLAR.match(question)) and not _REQUEST.search(question)


def takes_yes_or_no(query: Query) -> bool:
    return not query.choices and (query.kind == "yes_no" or (not query.kind and is_polar(query.text)))


def claim_of(question: str) -> str:
    """Return what Yes would affirm: "Didn't they use kelp?" gives "they use kelp." It need not be grammatical."""
    opening = POLAR.match(question)
    return f"{question[opening.end() if opening else 0 :].strip(' ?.')}."


def is_negated(sentence: str, question: str) -> bool:
    """Whether just one of the sentence and the question's claim denies something, or finds no difference."""
    return bool(_NEGATION.search(sentence)) != bool(_NEGATION.search(claim_of(question)))


class Judge:
    """It is loaded by the first question that needs it. Its head has a second layer, "head.out", after a tanh."""

    def __init__(self, adapted: Adapted) -> None:
        self._adapted = adapted

    @cached_property
    def _network(self) -> Network:
        return open_network(self._adapted)

    def __call__(self, sentence: str, question: str) -> np.ndarray:
        """Return a logit for each of the RELATIONS in which the sentence may stand to the question's claim."""
        (states,) = self._network.run(pair_inputs(self._network.tokenizer, sentence, [claim_of(question)]))
        weight, bias = (self._adapted.tensors[f"{HEAD}.out.{name}"] for name in ("weight", "bias"))
        return weight @ np.tanh(states[0]) + bias
