"""Which of a paper's names stand for the arms that a reviewer asks about."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from sciread.readers.outcomes.trial import Trial
from sciread.readers.outcomes.wording import terms

CONTROL = re.compile(
    r"(?i)\b(?:control\w?|ctrl?|placebo|sham|usual|standard|conventional|routine|untreated|vehicle|wait\w*|saline|"
    r"no(?= [a-z])|non|without|comparison|comparator|(?-i:CG|CON|TAU|UC|PBO|PLA?))\b"
)
_TREATED = re.compile(r"(?i)\b(?:interventions?|experiment\w*|treat(?:ment|ed)|active|study|test|case|(?-i:[IE]G))\b")
# A name in a list, as in "groups A and B".
_LISTED = (
    r"(?P<listed>(?:(?<=roups )|(?<=roup )|(?<=\b[A-DI1-4], )|(?<=[ I][A-DI1-4] and ))"
    r"(?:[A-D1-4]|I{1,3}|IV)\b(?![.,]\d| ?[±%]))"
)
_DESCRIPTION_STARTS = re.compile(r"[.;] |\) ?,? (?:or|and) |\), |\b[Gg]roup \w{1,3}\b|\bgroup\)")
_DESCRIPTION_ENDS = re.compile(
    r"[.;] |\b[Gg]roup [A-Z\d]|\S+ (?:group|arm)\b|\w+ = ?[a-z]|\b(?:while|whereas|than|compared)\b"
)
_ROLES, _NO_NAMES = ("placebo", "control", "controls", "intervention"), terms("no alone only e")
_REACH, _MENTIONS = 130, 14
# The measures of `Arms.fit`, and how much each tells of a name's arm.
FIT = ("arm named", "name explained", "arm described", "role", "initial")
_WEIGHTS = np.array([1.0, 1.0, 1.2, 0.7, 0.3])
# Where an arm is named, with the asked arm's index, or with another arm's name.
Mention = tuple[int, int, int | str]


class Arms:
    """The `asked` arms, in the reviewer's words, against one paper's names for its arms."""

    def __init__(self, trial: Trial, *asked: str) -> None:
        self.trial, self._asked = trial, asked
        self._shared = frozenset.intersection(*map(terms, asked)) if len(asked) > 1 else frozenset()
        self._called = terms(" ".join(trial.names))
        self.fit, self.side = cache(self._fit), cache(self._side)
        names = (rf"(?i:\b{re.escape(name)}\b)" for name in sorted(trial.names, key=len, reverse=True))
        self._mention = re.compile("|".join([*names, _LISTED, r"[^\W_][\w.-]*(?<![.-])"]))
        # Of a long description, only the words by which the paper names things stand for the arm.
        spelt = map(trial.wording.spelt, asked)
        self._words = [one if len(one - self._shared) < 5 else one & trial.naming for one in spelt]

    def _fit(self, name: str) -> np.ndarray:
        """For each asked arm: how much of it the name has, the reverse, its description, its role and its initial."""
        share, bare = self.trial.wording.share, re.sub(r"\(.*?\)", "", name)
        polarity = 2 if CONTROL.search(name) else -2 if _TREATED.search(bare) else 0
        controls = [bool(CONTROL.search(re.split(r"\+| plus | and | with ", asked)[0])) for asked in self._asked]
        descriptions, rows = list(self._descriptions(bare)), []
        initial = "".join(re.findall(r"^(?i:group )?([A-Z])[A-Z]?(?: group)?$", bare.strip())).lower()
        for side, asked in enumerate(self._asked):
            shared = self._shared if terms(asked) - self._shared else frozenset()
            described = sum(sorted(share(asked, one, shared) for one in descriptions)[-2:]) / 2
            wants_control = controls[side] if len(set(controls)) == len(controls) else side == 1
            # Asked for by its role alone, the treated arm is any that the paper names and that is no control.
            is_any = not terms(_TREATED.sub("", asked)) and terms(bare) & self.trial.naming
            role = (wants_control - 0.5) * (polarity or -2 * bool(is_any)) * (1 if any(controls) else 0.6)
            starts = any(term[0] == initial for term in terms(asked) - shared)
            explained = max(share(bare, asked), share(name, asked), 0.6 * _is_shortened(bare, asked))
            rows.append([share(asked, name), explained, described / (1 + (shared != self._shared)), role, starts])
        return np.array(rows, float)

    def scores(self, name: str) -> np.ndarray:
        """Return how well the name fits each asked arm."""
        return self.fit(name) @ _WEIGHTS

    def _side(self, name: str) -> int | None:
        """Return the asked arm that the name stands for, if it is clear."""
        scores = self.scores(name)
        side = int(scores.argmax())
        rivals = [self.scores(other)[side] for other in self.trial.names if terms(other) != terms(name)]
        is_clear = len(scores) == 1 or abs(scores[0] - scores[1]) > 0.15
        return side if is_clear and scores[side] > max(0.35, 0.4 * max(rivals, default=0)) else None

    def _descriptions(self, name: str) -> Iterator[str]:
        """Return what the text says where it explains a name, as in "kelp (group A)" or "group B received agar"."""
        core = re.sub(r"(?i)\s*\b(?:group|arm)\b\s*", " ", name).strip()
        texts = [one.text for one in self.trial.prose if core in one.text or core.lower() in one.text]
        if not texts or len(core) > 30 or not terms(core):
            return
        core = re.escape(core)
        mention = rf"(?<![\w-])(?:(?i:group[ -]{core}|{core} (?:group|arm))|{core}(?= ?[=:()])|(?<=\(){core})(?![\w-])"
        found = [at for text in texts for at in re.finditer(mention, text)]
        defined = [at for at in found[_MENTIONS:] if at.string.startswith((" =", ":"), at.end())]
        for at in found[:_MENTIONS] + defined[:2]:
            before = at.string[max(at.start() - _REACH, 0) : at.start()]
            if re.search(r"[(\[](?:the )?$", before):
                yield _DESCRIPTION_STARTS.split(before)[-1]
            else:
                yield _DESCRIPTION_ENDS.split(at.string[at.end() : at.end() + _REACH])[0]

    def mentions(self, text: str, start: int, end: int, without: frozenset[str] = frozenset()) -> list[Mention]:
        """Return where arms are named, by words other than those `without`."""
        found: list[Mention] = []
        for at in self._mention.finditer(text, start, end):
            is_listed = at["listed"] and "roup" in text[max(at.start() - 20, 0) : at.start()]
            if (side := self._named(f"group {at[0]}" if is_listed else at[0], without)) is not None:
                is_continued = found and found[-1][2] == side and at.start() - found[-1][1] < 12
                found.append((found.pop()[0] if is_continued else at.start(), at.end(), side))
        return found

    def _named(self, word: str, without: frozenset[str]) -> int | str | None:
        if " " in word:
            return word.casefold() if self.side(word) is None else self.side(word)
        if word[0].isdigit() or len(word) == 1 or not terms(word) - without - _NO_NAMES:
            return None
        head = terms(word.split("-")[0]) - self._shared
        if sides := [side for side, own in enumerate(self._words) if terms(word) <= own or head & own]:
            return sides[0] if len(sides) == 1 else None
        is_name = word.isupper() or word.casefold() in _ROLES or terms(word) <= self._called
        return self.side(word) if is_name and self.fit(word)[:, [1, 3]].max() >= 0.5 else None


def _is_shortened(name: str, asked: str) -> bool:
    """Whether the name has a short form of a long word, as "Dex" and "DXM" are of "dexamethasone"."""
    forms = [*re.findall(r"\b[A-Z][a-z]{2,3}\b", name), *map("[a-z]*".join, re.findall(r"\b[A-Z]{3,4}\b", name))]
    return any(re.search(rf"(?i)\b(?=[a-z]{{7}}){form}", asked) for form in forms)
