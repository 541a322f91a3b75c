"""When a value was measured: at baseline, at a later time, or as a change between the two."""

import re

from sciread.readers.outcomes.wording import terms

_BASELINE = re.compile(
    r"(?i)\b(?:base-?line|basal|initial\b|entry|pre\b(?!-[a-z]| ?(?:term|eclam|post))"
    r"|pre.?(?:test|op|treat|interv|train|exerc|suppl|dos|surg|proced|random|stud|trial|therap|in[fj])"
    r"|before(?:\W*$| \(|(?= (?:the )?(?:treat|interv|surg|train|therap)))|demographic|screening(?= \(|$)"
    r"|(?:week|day|month|time|wk)s? ?0\b(?!\.)|(?<![.\d–-])0 (?:week|day|month)|^0$|[TWDM]0\b)"
)
_LATER = re.compile(r"(?i)and.*(?:outcome|result|\boperat|surg|procedur|intra|peri)")
CHANGE = re.compile(r"(?i)\b(?:chang|diff|improve|reduc|increase|decrease|gain|delta)|[Δ∆]|(?:from|vs\.?|to) base")
TIME = re.compile(
    r"(?i)\b(?:post\w*|after|end(?:point)?|final|follow.?up|EoT|(?-i:[TWDMV]\d+)|^\d+$"
    r"|(?:week|wk|day|month|year|visit|hour)s? ?\d+|(?:\d+(?:st|nd|rd|th)?|one|two|three|four|six|eight|twelve)"
    r"[ -]?(?:w|w(?:ee)?k|day|mo(?:nth)?|year|h(?:ou)?r?|min)s?)\b"
)


def is_baseline(text: str) -> bool:
    """Whether the words speak of the start of the study, and of no later time."""
    rest = _BASELINE.sub("", text)
    return rest != text and not (CHANGE.search(text) or TIME.search(rest) or _LATER.search(text))


def untimed(text: str) -> str:
    """Return the text without its words for a time."""
    return TIME.sub("", _BASELINE.sub("", text))


def times_in(text: str) -> set[str]:
    """Return the numbers of the time points that the text names."""
    return {term for term in terms(" ".join(TIME.findall(text))) if term[0].isdigit()}


def timing_features(said: str, outcome: str, at_baseline: bool, is_change: bool) -> dict[str, float]:
    """Return how the time of a value, of which `said` speaks, differs from the time that is asked for."""
    return {
        "baseline": at_baseline and not is_baseline(outcome),
        "not baseline": is_baseline(outcome) and not at_baseline,
        "change": is_change and not CHANGE.search(outcome),
        "not change": bool(CHANGE.search(outcome)) and not is_change,
        "other time": bool(times_in(outcome) and times_in(said) and not times_in(outcome) & terms(said)),
    }
