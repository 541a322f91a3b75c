"""The score of one answer against those that are right: by exact match, by its number, or by its words."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from statistics import fmean

from sciread.records import UNANSWERABLE
from sciread.scoring.qasper import answer_words, token_f1, words_f1

MEASURES = {
    "exact": "exact match",
    "number": "right number",
    "f1": "token F1",
    # As published test sets define them.
    "magnitude": "right number, signs aside",
    "squad": "SQuAD's token F1",
}
_NUMBER = re.compile(
    r"""(?P<sign>(?<![\w%)\]])[-+])?  # after a word or a number, a dash joins
    (?:(?P<grouped>[1-9]\d{0,2}(?:[,\u2009\u202f]\d{3}){1,9}(?!\d)(?:\.\d+)?)
      |(?:10\^(?P<power>[-+]?\d+))
      |(?P<digits>0,\d+|\d+,\d{1,2}(?![.,]?\d)|\d+(?:[.·]\d+)?|(?<![\w.)\]])\.\d+))  # a decimal comma too
    (?:(?:[eE]|\ ?[x×*·]\ ?10(?:\^|(?=-)))(?P<exponent>[-+]?\d+))?""",
    re.VERBOSE,
)
_MINUS = re.compile("−\\s?|[‐‑‒–]")
_RAISED = re.compile("[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_IN_A_NAME = re.compile(r"[^\W\d]-?$")
# Signs that SQuAD's removal of punctuation leaves alone.
_KEPT = str.maketrans("-.", "−·")


def choose_measures(answers: Sequence[Sequence[str]], choices: Sequence[Sequence[str]]) -> list[str]:
    """Each question's measure. One with choices gets "exact"; the rest get "number" if all ask for one, else "f1"."""
    free = [text for own, listed in zip(answers, choices, strict=True) if not listed for text in own]
    stated = [text for text in free if not is_refusal(text)]
    measure = "number" if stated and all(_NUMBER.fullmatch(_plain_signs(text)) for text in stated) else "f1"
    return ["exact" if listed else measure for listed in choices]


def score_answer(prediction: str, answers: Sequence[str], measure: str) -> float:
    """The best score, from 0 to 1, against any of `answers`. A refusal is the text "Unanswerable".

    By "number", an answer is right if the value is one of its first two numbers.
    """
    if measure == "f1":
        return max(words_f1(_words(prediction), _words(answer)) for answer in answers)
    if measure == "squad":
        return max(token_f1(prediction, answer) for answer in answers)
    if measure in ("number", "magnitude"):
        signed = measure == "number"
        if any(_numbers(answer, 1, signed) & _numbers(prediction, 2, signed) for answer in answers):
            return 1.0
    return float(_plain(prediction) in map(_plain, answers))


def best_constant(answers: Sequence[Sequence[str]], measures: Sequence[str]) -> tuple[str, float]:
    """The trivial baseline: of a refusal and the commonest answers, the one that scores most on every question."""
    common = [text for text, _ in Counter(text for own in answers for text in dict.fromkeys(own)).most_common(10)]
    scores = {
        text: fmean(score_answer(text, own, measure) for own, measure in zip(answers, measures, strict=True))
        for text in (UNANSWERABLE, *common)
    }
    return max(scores.items(), key=lambda pair: pair[1])


def is_refusal(text: str) -> bool:
    return _plain(text) == UNANSWERABLE.lower()


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split()).rstrip(".")


def _plain_signs(text: str) -> str:
    """Write every minus as "-" and raised digits after a "^"."""
    text = _RAISED.sub(
        lambda raised: "^" + unicodedata.normalize("NFKC", raised[0]), unicodedata.normalize("NFC", text)
    )
    return _MINUS.sub("-", text).replace("+/-", "±")


def _value(number: re.Match[str]) -> float:
    grouped, digits = re.sub(r"[^\d.]", "", number["grouped"] or ""), re.sub("[,·]", ".", number["digits"] or "1")
    return float(f"{number['sign'] or ''}{grouped or digits}e{number['exponent'] or number['power'] or 0}") + 0.0


def _numbers(text: str, count: int, signed: bool) -> set[float]:
    values = map(_value, islice(_NUMBER.finditer(_plain_signs(text)), count))
    return {value if signed else abs(value) for value in values}


def _words(text: str) -> Counter[str]:
    """SQuAD's words, except that a number is one word for its value. In a name such as IL-6 it stays joined."""

    def word(number: re.Match[str]) -> str:
        spelt = repr(_value(number)).translate(_KEPT)
        return spelt if _IN_A_NAME.search(number.string, max(number.start() - 2, 0), number.start()) else f" {spelt} "

    return answer_words(_NUMBER.sub(word, _plain_signs(text)))
