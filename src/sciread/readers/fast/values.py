"""How well a number in a sentence or a cell fits a question: by its kind, and by the words that belong to it."""

import re

from sciread.readers.ranking.bm25 import terms

CONTROL = re.compile(
    r"\b(?:controls?|placebo|sham|usual|standard (?!dev|err)\w+|conventional|routine|untreated|vehicle|wait\w*"
    r"|(?:with|given) no|without|wild.?type)\b",
    re.I,
)
_OPENING = re.compile(r"\W{0,3}\d[\d,]*(\.\d+)?( ?%)?")
_SPREAD = re.compile(r"±|\+/[-−]|\bS[DE]")
_COUNTED = re.compile(r"\bhow many\b|\bnumber of\b", re.I)
_MEASURED = re.compile(
    r"\b(?:how many|number of) (?:\w+ )?(?:second|minute|hour|day|week|month|year|time|point|degree|per ?cent|\w*gram"
    r"|\w*met(?:er|re)|\w*lit(?:er|re)|[km]?[gml])s?\b",
    re.I,
)
_AVERAGED = re.compile(r"\b(?:mean|median|average)\b", re.I)
# Brackets with numbers in them qualify the value before them, and do not part it from its words.
_QUALIFIER = re.compile(r"^\s*[(\[][^()\[\]]*\d[^()\[\]]*[)\]]")
_OTHER_VALUE = re.compile(r"\d[\d,]*(?:\.\d+|\s?[%±])(?:\s?[(\[][^()\[\]]*[)\]])?")
_CLAUSE_END = re.compile(r"[,;]|\b(?:and|than|vs|versus|compared|whereas|while|but)\b")
_AGAINST = re.compile(r"\b(?:vs\.?|versus|compared (?:with|to)|against) ?$")
VALUE_FEATURES = ("count", "average", "own words", "own role", "second of a pair")


def asks_for_count(question: str) -> bool:
    """Whether it asks how many things there are. "How many hours?" asks for a measure, which need not be whole."""
    return bool(_COUNTED.search(question)) and not _AVERAGED.search(question) and not _MEASURED.search(question)


def value_features(before: str, quote: str, after: str, question: str, asked: set[str]) -> dict[str, float]:
    """Return the VALUE_FEATURES of a quote that opens with a number, given the rest of its sentence."""
    if not (number := _OPENING.match(quote)):
        return dict.fromkeys(VALUE_FEATURES, 0.0)
    is_whole, is_for_control = not any(number.groups()), bool(CONTROL.search(question))
    # In "3.1 days with kelp and 4.2 days without" a value's words follow it; in "kelp, 3.1; none, 4.2" they lead.
    following = _CLAUSE_END.split(_OTHER_VALUE.split(_QUALIFIER.sub("", after))[0])[0]
    leading = re.split(r";|\b(?:and|vs|versus)\b", _OTHER_VALUE.split(before)[-1])[-1][-40:]
    own = following if len(terms(following)) > 1 else f"{leading} {following}"
    is_second = bool(_AGAINST.search(before))
    is_paired = is_second or bool(re.match(r"\s*(?:vs|versus)\b", _QUALIFIER.sub("", after)))
    return {
        "count": bool(_COUNTED.search(question)) * (is_whole - 0.5),
        "average": bool(_AVERAGED.search(question)) * (bool(number[1]) + bool(_SPREAD.search(quote + after[:6])) - 1),
        "own words": len(asked.intersection(terms(own))) / (len(set(terms(own))) + 1),
        "own role": bool(CONTROL.search(own)) * (is_for_control - 0.5),
        "second of a pair": is_paired * (is_second - 0.5) * (2 * is_for_control - 1),
    }
