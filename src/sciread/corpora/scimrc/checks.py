"""What is wrong in a set of questions: each fault is reported, and no question is lost."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from sciread.corpora.scimrc.categories import CATEGORIES
from sciread.records import Paper, Question
from sciread.scoring.qasper import FLOAT_MARK

SHARED_PAPER = "paper in several splits"
# Each fault, and what the build does about it.
FAULTS = {
    "repeated question": "kept once, in the held-out split if it is in several",
    "duplicate id": "kept, with #2, #3 and so on added to the id",
    "missing answer": "kept with no answers; not trained on or scored",
    "evidence not in the paper": "kept as it is",
    "unknown category": "kept as it is",
    SHARED_PAPER: "kept, since given splits are kept; sciread also scores the other papers apart",
}


@dataclass(frozen=True)
class Fault:
    fault: str
    split: str
    paper_id: str
    question_id: str
    detail: str = ""


def settle_ids(splits: Mapping[str, list[Question]]) -> list[Fault]:
    """Make ids unique in place, by dropping exact repeats and renaming the rest."""
    taken = {question.id for questions in splits.values() for question in questions}
    seen: dict[str, list[tuple[object, ...]]] = defaultdict(list)
    faults = []
    for split in reversed(list(splits)):  # held-out splits first, so that they keep their ids and their questions
        kept = []
        for question in splits[split]:
            content = (question.paper.id, question.text, question.perspective, question.references)
            earlier = seen[question.id]
            if earlier:
                fault = "repeated question" if content in earlier else "duplicate id"
                faults.append(Fault(fault, split, question.paper.id, question.id))
                if content in earlier:
                    continue
                question.id = next(name for n in count(len(earlier) + 1) if (name := f"{question.id}#{n}") not in taken)
                taken.add(question.id)
            earlier.append(content)
            kept.append(question)
        splits[split][:] = kept
    return faults


def find_faults(splits: Mapping[str, list[Question]]) -> Iterator[Fault]:
    texts: dict[int, str] = {}
    homes: dict[str, list[str]] = defaultdict(list)
    for split, questions in splits.items():
        for question in questions:
            paper, place = question.paper, (split, question.paper.id, question.id)
            if split not in homes[paper.id]:
                homes[paper.id].append(split)
                if len(homes[paper.id]) == 2:
                    yield Fault(SHARED_PAPER, split, paper.id, "", f"also in {homes[paper.id][0]}")
            if not question.references:
                yield Fault("missing answer", *place)
            if question.category and question.category not in CATEGORIES:
                yield Fault("unknown category", *place, question.category)
            if id(paper) not in texts:
                texts[id(paper)] = _whole_text(paper)
            for evidence in dict.fromkeys(text for reference in question.references for text in reference.evidence):
                if _squeeze(evidence.removeprefix(f"{FLOAT_MARK}:")) not in texts[id(paper)]:
                    yield Fault("evidence not in the paper", *place, evidence[:200])


def _whole_text(paper: Paper) -> str:
    headings = [section.heading for section in paper.sections]
    return _squeeze(" ".join([paper.title, *(passage.text for passage in paper.passages()), *headings]))


def _squeeze(text: str) -> str:
    return "".join(text.split())
