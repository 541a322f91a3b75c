"""Examples from the questions that people labelled: QASPER, and the sets of questions on other sciences."""

import html
import re
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from fast_reader.examples.example import Example, Place, Study
from sciread.readers.fast.edges import whole_quote
from sciread.readers.ranking.bm25 import terms
from sciread.records import UNANSWERABLE, Question, Reference
from sciread.scoring.qasper import answer_words, words_f1

# Parts of an answer that stand this close are quoted together.
_GAP = 45
_LEAST_OVERLAP = 0.4


def qasper_examples(study: Study, question: Question) -> Iterator[Example]:
    """Return an example for each of the question's references."""
    numbers = {passage.text.strip(): number for number, passage in enumerate(study.document.passages)}
    for reference in question.references:
        found = [numbers[text.strip()] for text in reference.evidence if text.strip() in numbers]
        evidence = [(number, 0, len(study.document.passages[number].text)) for number in found]
        example = Example("qasper", question.text, question.answers, evidence=evidence)
        if reference.answer_type == "unanswerable":
            example.absent, example.evidence = True, []
        elif reference.answer_type == "yes_no":
            example.verdict = "Yes" if reference.text.lower().startswith("y") else "No"
        else:
            example.parts = _extracted(study, reference, evidence) or _nearest(study, reference.text, evidence)
        if example.evidence or not example.evidence_only:
            yield example


def set_example(study: Study, source: str, row: Mapping[str, Any], random: Random) -> Example | None:
    """Return the example of one row of a set, or None if its answer cannot be found in the paper."""
    example = Example(source, html.unescape(row["question"]), list(row["answers"]))
    if example.answers == [UNANSWERABLE]:
        example.absent = True
        return example
    everywhere, excerpts = study.whole_passages(), row.get("evidence") or []
    exact = [study.find(text, everywhere) for text in excerpts]
    example.evidence = sorted(
        {study.sentence_of(place) for places in exact if len(places) < 4 for place in places}
        | {
            place
            for text, places in zip(excerpts, exact, strict=True)
            if not places
            for place in study.resembling(text)
        }
    )
    if row.get("choices"):
        example.choices, example.verdict = tuple(random.sample(row["choices"], len(row["choices"]))), example.answers[0]
        return example if example.evidence else None
    for text in example.answers:
        places = study.find(text.lstrip("-"), example.evidence) or _in_context(study, text, example.question)
        if places and (places := [(at[0], *whole_quote(study.document, *at)) for at in places]) not in example.parts:
            example.parts.append(places)
    if all(len(part) == 1 for part in example.parts):
        example.parts = _joined(study, [part[0] for part in example.parts])
    example.evidence = [study.sentence_of(place) for place in example.places]
    return example if example.parts else None


def _in_context(study: Study, text: str, question: str) -> list[Place]:
    """Of the places that have this text, return those whose surroundings have most of the question's words."""
    asked, places = set(terms(question)), study.find(text.lstrip("-"), study.whole_passages())
    shared = [len(asked.intersection(terms(study.text(study.sentence_of(place))))) for place in places]
    return [place for place, count in zip(places, shared, strict=True) if count >= max(0.7 * max(shared), 1)][:4]


def _extracted(study: Study, reference: Reference, evidence: list[Place]) -> list[list[Place]]:
    if whole := study.find(reference.text, evidence):
        return [whole]
    if reference.answer_type != "extractive":
        return []
    places: list[Place] = []
    for text in reference.text.split(", "):
        if found := study.find(text, evidence):
            last = places[-1] if places else found[0]
            places.append(min(found, key=lambda place: (place[0] != last[0], abs(place[1] - last[2]))))
    return _joined(study, places)


def _joined(study: Study, places: list[Place]) -> list[list[Place]]:
    joined: list[Place] = []
    for place in sorted(places):
        if joined and place[0] == joined[-1][0] and place[1] - joined[-1][2] < _GAP:
            joined[-1] = (place[0], joined[-1][1], max(place[2], joined[-1][2]))
        else:
            joined.append(place)
    return [[place] for place in joined]


def _nearest(study: Study, text: str, evidence: list[Place]) -> list[list[Place]]:
    """Return the run of words in the evidence that is most like an answer in the labeller's own words."""
    wanted, best, found = answer_words(text), _LEAST_OVERLAP, []
    for number, _, _ in evidence:
        passage = study.document.passages[number].text
        hits = [word for word in re.finditer(r"\S+", passage) if answer_words(word[0]) & wanted]
        for index, first in enumerate(hits[:60]):
            for last in hits[index : index + 25]:
                if (overlap := words_f1(answer_words(passage[first.start() : last.end()]), wanted)) > best:
                    best, found = overlap, [[(number, first.start(), last.end())]]
    return found
