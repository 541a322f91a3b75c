"""Examples on what readers ask of any paper, from headings, from patterns, and from a model's labels on abstracts."""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import yaml

from fast_reader.examples.example import Example, Place, Study
from sciread.records import UNANSWERABLE

_OTHERS_WORK = re.compile(r"introduction|background|discussion|related|conclusion|literature|limitation", re.I)
_OPENING = re.compile(r"abstract|introduction|background", re.I)
_RUN_IN = re.compile(r"(?:^|(?<=[.)\d] ))([A-Z][A-Za-z/&() ]{2,45}): (?=\S)")
_COUNT = re.compile(
    r"\d[\d,]*(?: \d{3})?|(?:(?:one|two|three|four|five|six|seven|eight|nine"
    r"|ten|eleven|twelve|\w+teen|\w+ty|hundred|and)\b[ ‐-]?)+",
    re.I,
)
_SILENCE = ("not reported", "unclear", "not stated", "no information")


@dataclass(frozen=True)
class Topic:
    """One entry of topics.yaml, which describes the fields."""

    name: str
    ask: list[str] = field(default_factory=list)
    count: list[str] = field(default_factory=list)
    find: str = "(?!)"
    heading: str = "(?!)"
    announces: str = "(?!)"
    within: str = "any"
    headings_within: str = "any"
    mention: str = ""
    weight: float = 1
    polar: list[dict[str, Any]] = field(default_factory=list)
    kinds: list[dict[str, Any]] = field(default_factory=list)


@cache
def topics() -> dict[str, Topic]:
    entries = yaml.safe_load(Path(__file__).with_name("topics.yaml").read_text(encoding="utf-8"))
    return {name: Topic(name, **entry) for name, entry in entries.items()}


@cache
def model_labels() -> dict[str, dict[str, Any]]:
    """For each abstract, a topic's answer as its length and CRC-32 without white space, or None if there is none.

    The abstracts are their publishers', so none of their text is kept here.
    """
    lines = Path(__file__).with_name("model_labels.jsonl").read_text(encoding="utf-8").splitlines()
    return {row.pop("paper"): row for row in map(json.loads, lines)}


def labelled_examples(study: Study, random: Random, repeats: int) -> Iterator[Example]:
    """Return examples from the model's labels on this paper's abstract, each in `repeats` wordings."""
    for name, label in model_labels().get(study.id, {}).items():
        places = _with_checksum(study, *label) if label else []
        if places and name not in ("size", "treated", "controls"):
            places += study.find(study.text(places[0]), study.whole_passages())[:6]
        if places or not label:
            for _ in range(repeats):
                yield from examples_on(study, topics()[name], places, "model labels", random)


def found_examples(study: Study, random: Random, share: float) -> Iterator[Example]:
    """Return examples from headings and patterns. Each topic is taken up with the chance `share` times its weight."""
    for topic in topics().values():
        if topic.name in model_labels().get(study.id, {}) or random.random() > share * topic.weight:
            continue
        places = _under_headings(study, topic) if study.parts or not topic.mention else []
        places += _matches(study, topic)
        places = places or _under_headings(study, topic)
        if places and topic.count:  # the body repeats the abstract's count
            places = study.find(study.text(places[0]), study.whole_passages())[:6]
        mentions = [
            at
            for at, text in study.sentences
            if topic.mention and re.search(topic.mention, f"{study.section(at)} {text}", re.I)
        ]
        if places:
            yield from examples_on(study, topic, places, "patterns", random)
        if (
            topic.mention
            and (not mentions or (places and len(mentions) < 12))
            and random.random() < (0.3 if study.is_whole else 0.04)
        ):
            # Without its mentions, a paper that answers becomes one that does not.
            for example in examples_on(study, topic, [], "patterns", random):
                yield replace(example, hidden=mentions + places)


def examples_on(study: Study, topic: Topic, places: list[Place], source: str, random: Random) -> Iterator[Example]:
    """Return the topic's question, and sometimes its yes or no and multiple-choice forms, answered at `places`."""
    question = random.choice(topic.ask + topic.count)
    if question in topic.count:  # the question has named what is counted
        places = [_count_in(study, place) for place in places]
    answers = [study.text(place) for place in places] or [UNANSWERABLE]
    evidence = [study.sentence_of(place) for place in places]
    yield Example(source, question, answers, [places] if places else [], evidence, absent=not places)
    if topic.polar and random.random() < 0.4:
        polar = random.choice(topic.polar)
        said = study.text(evidence[0]) if places and topic.name != "design" else answers[0]
        verdicts = [word.title() for word in polar if word in ("yes", "no") and re.search(polar[word], said, re.I)]
        verdict = next(iter(verdicts), None) if places else polar.get("silent")
        if verdict or not places:
            wording = random.choice(polar["ask"])
            yield Example(source, wording, [verdict or UNANSWERABLE], [], evidence, verdict, absent=not verdict)
    kind = next((kind for kind in topic.kinds if places and re.search(kind["pattern"], answers[0], re.I)), None)
    if kind and random.random() < 0.6:
        others = random.sample(
            [other for other in topic.kinds if other is not kind], random.randint(1, min(5, len(topic.kinds) - 1))
        )
        names = [random.choice(one["names"]) for one in (kind, *others)]
        yield as_choice(Example(source, question, [], evidence=evidence), names[0], names[1:], random)


def as_choice(example: Example, right: str | None, wrong: list[str], random: Random) -> Example:
    """Return the example with choices. Where the paper is silent, `right` is None and a choice may say so."""
    silence = [random.choice(_SILENCE)] if random.random() < (0.3 if right else 0.6) else []
    verdict = right or next(iter(silence), None)
    choices = list(dict.fromkeys([*([right] if right else []), *wrong, *silence]))
    random.shuffle(choices)
    answers = [verdict or UNANSWERABLE]
    return replace(example, answers=answers, parts=[], verdict=verdict, choices=tuple(choices), absent=not verdict)


def run_in_parts(study: Study) -> list[tuple[str, Place]]:
    """Return the parts of an abstract that has its headings in its text."""
    parts = []
    for number, _, end in study.whole_passages("Abstract"):
        found = list(_RUN_IN.finditer(study.document.passages[number].text))
        ends = [*(one.start() - 1 for one in found[1:]), end]
        parts += [(one[1], (number, one.end(), stop)) for one, stop in zip(found, ends, strict=False)]
    return parts


def _matches(study: Study, topic: Topic) -> list[Place]:
    places, pattern = [], re.compile(topic.find, re.I)
    for index, ((number, start, end), text) in enumerate(study.sentences):
        if not _counts(study.section((number, start, end)), topic.within) or not (found := pattern.search(text)):
            continue
        if found.groupdict().get("a"):
            places.append((number, start + found.start("a"), start + found.start("a") + len(found["a"].rstrip(" ,"))))
        elif not re.search(topic.announces, text, re.I):
            places.append((number, start + (label.end() if (label := _RUN_IN.match(text)) else 0), end))
        elif index + 1 < len(study.sentences):  # "Our study has several limitations." is no answer, but the next is
            places.append(study.sentences[index + 1][0])
    return places[:4]


def _under_headings(study: Study, topic: Topic) -> list[Place]:
    """Return the first sentence that says something under each heading of the topic."""
    parts = list(study.parts)
    if topic.headings_within == "any" and topic.within != "abstract":
        first: dict[str, Place] = {}
        for place in study.whole_passages():
            first.setdefault(study.section(place), place)
        parts += [(section.rpartition(" > ")[2], place) for section, place in first.items()]
    places = []
    for heading, (number, start, end) in parts:
        if re.search(topic.heading, heading.strip(" .:0123456789"), re.I):
            inside = [
                (number, max(a, start), min(b, end))
                for a, b in study.document.sentences[number]
                if a < end and start < b
            ]
            places += [place for place in inside if not re.search(topic.announces, study.text(place), re.I)][:1]
    return places


def _counts(section: str, within: str) -> bool:
    outermost = re.split(" > | ::: ", section)[0]
    return {
        "any": outermost != "Title",
        "abstract": outermost == "Abstract",
        "opening": bool(_OPENING.search(outermost)),
        "own": outermost not in ("Title", "Text") and not _OTHERS_WORK.search(outermost),
    }[within]


def _count_in(study: Study, place: Place) -> Place:
    """Narrow "120 patients" to "120", unless the place holds several numbers."""
    text = study.text(place)
    if (found := _COUNT.match(text)) and not re.search(r"\b\d", text[found.end() :]):
        return place[0], place[1], place[1] + len(found[0].rstrip(" ,-"))
    return place


def _with_checksum(study: Study, length: int, checksum: int) -> list[Place]:
    places = []
    for number, _, _ in study.whole_passages("Abstract"):
        text = study.document.passages[number].text
        kept = [at for at, character in enumerate(text) if not character.isspace()]
        squeezed = "".join(text.split())
        for first in range(len(kept) - length + 1):
            start, end = kept[first], kept[first + length - 1] + 1
            is_whole = not text[max(start - 1, 0) : start].isalnum() and not re.match(r"\w|\.\d", text[end : end + 2])
            if is_whole and zlib.crc32(squeezed[first : first + length].encode()) == checksum:
                places.append((number, start, end))
    return places
