"""Examples on how two groups differed in an outcome, from labelled effects and from sentences that say so plainly."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

from fast_reader.examples.example import Example, Place, Study
from fast_reader.examples.topics import examples_on, model_labels, topics
from sciread.readers.fast.edges import whole_quote

VALUE_WORDINGS = (
    "What was the mean {o} with {a}?",
    "What was the {o} in the {a} group?",
    "What was the average {o} for {a}?",
    "What {o} did the {a} arm have?",
    "How high was {o} among those who got {a}?",
    "Report the {o} for {a}.",
    "What value of {o} was found with {a}?",
    "With {a}, what was the {o}?",
    "{o} in {a}",
)
_WORDINGS = (
    "How was {o} with {t}, compared with {c}?",
    "Compared with {c}, what did {t} do to {o}?",
    "What was the effect of {t} on {o}, versus {c}?",
    "How did {o} in the {t} group compare with the {c} group?",
    "Relative to {c}, how did {t} change {o}?",
    "{t} vs {c}: what happened to {o}?",
    "Was {o} higher or lower with {t} than with {c}?",
)
# Each has the words for lower, the same and higher, in that order.
_CHOICES = (
    ("significantly lower", "no significant difference", "significantly higher"),
    ("significantly decreased", "no significant difference", "significantly increased"),
    ("decreased", "no change", "increased"),
    ("lower", "about the same", "higher"),
    ("reduced", "no effect", "raised"),
    ("it went down", "it did not differ", "it went up"),
    ("less", "similar", "more"),
)
_POLAR = {
    "Did {t} increase {o} compared with {c}?": {1},
    "Was {o} higher with {t} than with {c}?": {1},
    "Did {t} reduce {o} relative to {c}?": {-1},
    "Was {o} significantly lower with {t} than with {c}?": {-1},
    "Did {o} differ between {t} and {c}?": {1, -1},
    "Did {t} have an effect on {o}?": {1, -1},
    "Was {o} similar for {t} and {c}?": {0},
}
_ASKED = re.compile(r"How was (?P<o>.+?) with (?P<t>.+), compared with (?P<c>.+)\?")
_UP, _DOWN = (
    "higher|greater|longer|larger|increased|elevated|more frequent",
    "lower|shorter|smaller|less|decreased|reduced|fewer",
)
_NAME, _ASIDE = r"[\w][\w/+'-]*(?: [\w/+'-]+){0,5}?", r"(?: \((?P<{}>[^()]*)\))?"
_OUTCOME = r"^(?:\w+: |However, |Moreover, |In addition, )?(?:the )?(?P<o>[^,;:]{3,90}?)"
_T, _C = (
    rf"(?:the )?(?P<t>{_NAME})(?: group| arm)?",
    rf"(?:the )?(?P<c>{_NAME})(?: groups?| arms?)?(?= ?[(,.;\[]| at | after )",
)
_THAN = r"(?:than|(?:as |when )?compared (?:with|to)|versus|vs\.?)(?: (?:that |those )?(?:in|with|for|of|among))?"
_WAY = rf"(?:(?P<up>{_UP})|(?P<down>{_DOWN}))"
_V = r"[−-]?\d[\d.,]*(?: ?± ?[\d.]+)? ?(?:%|[a-zμµ/]{1,7}(?= ))?"
_STATED = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"{_OUTCOME} (?:was|were) (?:statistically )?significantly {_WAY}"
        rf" (?:in|with|for|among|after) {_T}{_ASIDE.format('x')} {_THAN} {_C}",
        rf"^(?:\w+: )?{_T} (?:had|showed|reported|exhibited) (?:an? )?significantly {_WAY}"
        rf" (?P<o>[^,;:()]{{3,70}}?){_ASIDE.format('x')} {_THAN} {_C}",
        rf"^(?:\w+: )?compared (?:with|to) {_C}, {_T} (?:had |showed )?significantly {_WAY}"
        rf" (?P<o>[^,;:()]{{3,70}}?)(?= ?[(,.;])",
        rf"\bno (?:statistically )?significant differences? (?:was |were )?(?:found |observed )?in"
        rf" (?:the )?(?P<o>[^;:()]{{3,80}}?) between {_T} and {_C}",
        rf"{_OUTCOME} (?:did not differ(?: significantly)?|(?:was|were)"
        rf" (?:similar|comparable|not significantly different)) (?:between|in) {_T} and {_C}",
    )
]
_VALUES = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"{_OUTCOME} (?:was|were) (?P<tv>{_V})(?: \([^()]*\))? (?:in|for|with) {_T},? (?:and|{_THAN})"
        rf" (?P<cv>{_V})(?: \([^()]*\))? (?:in|for|with) {_C}",
        rf"{_OUTCOME} (?:was|were) (?:\w+ ){{1,3}}(?:in|with|for) {_T} {_THAN} {_C} \((?P<tv>{_V})"
        rf" (?:vs\.?|versus) (?P<cv>{_V})",
        rf"{_OUTCOME} (?:was|were) (?:\w+ ){{1,3}}(?:in|with|for) {_T} \((?P<tv>{_V})\) {_THAN} {_C} \((?P<cv>{_V})",
        rf"{_OUTCOME} (?:was|were) (?P<tv>{_V}) and (?P<cv>{_V}) (?:in|for|with) {_T} and {_C}, respectively",
        rf"{_OUTCOME} (?:in|for|of) {_T} and {_C} (?:was|were) (?P<tv>{_V}) and (?P<cv>{_V})",
    )
]


@dataclass(frozen=True)
class Comparison:
    """`direction` is 1 if the outcome was higher with the treatment, -1 if it was lower, and 0 if it did not differ."""

    outcome: str
    treatment: str
    comparator: str
    direction: int
    evidence: list[Place] = field(default_factory=list)

    def reversed(self) -> "Comparison":
        return replace(self, treatment=self.comparator, comparator=self.treatment, direction=-self.direction)


def comparison_in(example: Example) -> Comparison | None:
    """Return what a labelled question on an effect is about, so that it can be asked in other ways."""
    if (asked := _ASKED.fullmatch(example.question)) and example.verdict in _CHOICES[0]:
        return Comparison(asked["o"], asked["t"], asked["c"], _CHOICES[0].index(example.verdict) - 1, example.evidence)
    return None


def stated_comparisons(study: Study) -> Iterator[Comparison]:
    for place, text in study.sentences:
        if re.search("signific|differ|similar|comparable", text) and (found := _first(_STATED, text)):
            direction = bool(found.groupdict().get("up")) - bool(found.groupdict().get("down"))
            outcome = re.sub(r" (?:was|were) \w+$| [\d.]+ ?±.*", "", found["o"])
            yield Comparison(outcome, found["t"], found["c"], direction, [place])


def stated_values(study: Study, random: Random) -> Iterator[Example]:
    """Return questions on each group's value, from sentences that give two."""
    for (number, start, end), text in study.sentences:
        if re.search(r"\d.* (?:and|vs|versus|than|compared).*\d", text) and (found := _first(_VALUES, text)):
            for side in "tc":
                value = (
                    number,
                    *whole_quote(
                        study.document, number, start + found.start(f"{side}v"), start + found.start(f"{side}v") + 1
                    ),
                )
                outcome = re.sub(r"^(?:mean|median|average) ", "", found["o"], flags=re.I)
                question = random.choice(VALUE_WORDINGS).format(o=outcome, a=found[side])
                places = (
                    [value, *study.find(study.text(value), study.whole_passages())]
                    if len(study.text(value)) > 4
                    else [value]
                )
                yield Example("sentences", question, [study.text(value)], [places], [(number, start, end)])


def comparison_example(study: Study, comparison: Comparison, source: str, random: Random) -> Example:
    """Return one of the many ways to ask about the comparison."""
    comparison = comparison.reversed() if random.random() < 0.4 else comparison
    names = {"o": comparison.outcome, "t": comparison.treatment, "c": comparison.comparator}
    form, sentences = (
        random.random(),
        [place for place in comparison.evidence if study.document.passages[place[0]].row is None],
    )
    if form < 0.15:
        wording = random.choice(list(_POLAR))
        verdict = "Yes" if comparison.direction in _POLAR[wording] else "No"
        return Example(source, wording.format(**names), [verdict], [], comparison.evidence, verdict)
    question = random.choice(_WORDINGS).format(**names)
    if form < 0.25 and sentences:
        return Example(source, question, list(map(study.text, sentences)), [sentences], comparison.evidence)
    choices = random.choice(_CHOICES)
    verdict = choices[comparison.direction + 1]
    return Example(source, question, [verdict], [], comparison.evidence, verdict, tuple(random.sample(choices, 3)))


def arm_examples(study: Study, comparisons: list[Comparison], random: Random) -> Iterator[Example]:
    """Return questions on a trial's two arms, where the labellers' names for them stand in the abstract."""
    opening = study.whole_passages("Title") + study.whole_passages("Abstract")
    arms = {
        "intervention": {one.treatment for one in comparisons},
        "comparator": {one.comparator for one in comparisons},
    }
    for topic, names in arms.items():
        places = [place for name in sorted(names) if len(name) < 120 for place in study.find(name, opening)]
        is_vague = all(
            re.fullmatch(r"(?:the )?(?:control|intervention|group \w+)(?: group)?s?", name, re.I) for name in names
        )
        if places and not is_vague and not arms["intervention"] & arms["comparator"] and study.id not in model_labels():
            for _ in range(2):
                yield from examples_on(study, topics()[topic], places, "arms", random)


def _first(patterns: list[re.Pattern[str]], text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.search(text) for pattern in patterns)), None) if len(text) < 400 else None
