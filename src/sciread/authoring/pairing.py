"""Pairing a reviewer's questions with the parts of the authors' reply that answer them.

A reply stays on a topic for a while, changes topic where its layout says so, and tends to follow the review's order.
So each of its sentences is given one of the review's topics, or none, by the best path through the whole reply.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from sciread.authoring.remarks import Remark, split_remarks
from sciread.authoring.topics import Topic, split_topics
from sciread.readers.ranking.bm25 import BM25, terms, words

# Gains and costs are in units of a sentence's cosine with a topic.
_QUOTATION, _TITLE, _SAME_NUMBER, _ASKED, _NO_TOPIC = 2.0, 2.0, 0.2, 0.02, 0.04
_CHANGE_IN_LINE, _CHANGE_AT_LINE, _CHANGE_AT_PARAGRAPH, _CHANGE_AFTER_TITLE = 0.5, 0.25, 0.12, 2.0
_BACKWARDS = 0.1
# A shorter exchange is padded, or every word that its two sides share would look common.
_FEWEST_SENTENCES = 12
_MOST_TOPICS, _MOST_SENTENCES = 1000, 3000

_TURN = re.compile(
    r"\W*(regarding|concerning|as (for|to)|with (regard|respect)|on the (question|point|issue)|re\b)", re.I
)
_ASIDE = re.compile(
    r"\W*(dear|hi|hello|best|sincerely|regards|kind regards|references?)\b\W*(\S+\s*){0,4}$|\[\d+\]:? +[A-Z]"
    r"|\W*(we (\w+ ){0,4}|many |again,? )?(thanks?|appreciate)\b(?!.*\b(but|however|indeed|because)\b).{0,130}$"
    r"|.{0,25}\b(let us know|hope (that )?(this|these|we|our) .{0,40}(address|answer|clarif))",
    re.I,
)


@dataclass(frozen=True)
class Pair:
    """`question` and `answer` are verbatim; `context` is the reviewer's whole remark."""

    question: str
    answer: str
    context: str


@dataclass(frozen=True)
class _Stretch:
    """The part of a reply that is on one topic."""

    topic: int
    answer: str
    score: float
    quotes: bool


def pair_questions(review: str, replies: Sequence[str], general_replies: Sequence[str] = ()) -> list[Pair]:
    """Return the questions that got an answer. A reply to all reviewers counts only where it quotes the question."""
    topics = split_topics(review)[:_MOST_TOPICS]
    if not any(topic.question for topic in topics):
        return []
    stretches = [stretch for reply in replies for stretch in _stretches(topics, reply)]
    stretches += [stretch for reply in general_replies for stretch in _stretches(topics, reply) if stretch.quotes]
    answers = {stretch.topic: stretch.answer for stretch in sorted(stretches, key=lambda stretch: stretch.score)}
    pairs: list[Pair] = []
    for _, group in groupby(range(len(topics)), lambda index: topics[index].line):
        line = list(group)
        context = review[topics[line[0]].remarks[0].start : topics[line[-1]].remarks[-1].end]
        for (start, end), answer in _share_answers([(topics[index], answers.get(index)) for index in line]):
            pairs.append(Pair(review[start:end], answer, context))
    return pairs


def _share_answers(line: list[tuple[Topic, str | None]]) -> Iterator[tuple[tuple[int, int], str]]:
    """Join the questions that were asked one after another and got one answer."""
    runs: list[tuple[int, int, str | None]] = []
    for topic, answer in line:
        if (span := topic.question) is None:
            continue
        if runs and span[0] == topic.remarks[0].start and not (answer and runs[-1][2]):
            runs[-1] = (runs[-1][0], span[1], answer or runs[-1][2])
        else:
            runs.append((*span, answer))
    return (((start, end), answer) for start, end, answer in runs if answer)


def _stretches(topics: list[Topic], reply: str) -> Iterator[_Stretch]:
    remarks = split_remarks(reply)[:_MOST_SENTENCES]
    if not remarks:
        return
    if sum(len(remark.text) for remark in remarks if remark.in_quotation) > 0.6 * len(reply):
        remarks = [replace(remark, in_quotation=False) for remark in remarks]  # here ">" marks the answers
    copied = _copied_shares(topics, remarks)
    is_copy = copied.sum(axis=1) >= 0.7
    titles = np.array([_is_title(remarks, index) for index in range(len(remarks))]) | is_copy
    asides = np.array([bool(_ASIDE.match(remark.text)) for remark in remarks]) & ~is_copy
    gains = _cosines(topics, remarks) * np.where(titles, _TITLE, 1)[:, None] + _QUOTATION * copied * is_copy[:, None]
    gains += _ASKED * np.array([topic.question is not None for topic in topics])
    gains[asides] = 0
    gains += _SAME_NUMBER * np.array([[bool(r.number) and r.number == t.number for t in topics] for r in remarks])
    path = _best_path(gains, [_cost_of_change(remarks, titles, index) for index in range(len(remarks))])
    for topic, group in groupby(range(len(remarks)), path.__getitem__):
        indexes = list(group)
        if topic < len(topics) and (kept := _answer_part(indexes, remarks, titles, asides)):
            answer = reply[remarks[kept[0]].start : remarks[kept[-1]].end]
            yield _Stretch(topic, answer, float(gains[indexes, topic].sum()), bool(copied[indexes, topic].max() > 0.6))


def _is_title(remarks: list[Remark], index: int) -> bool:
    """Tell whether the sentence only restates or names the reviewer's point."""
    remark = remarks[index]
    if remark.in_quotation or (re.fullmatch(r"[\"“].*[\"”]\W{0,9}", remark.text, re.S) and remark.gap):
        return True
    if remark.opens_answer or index + 1 == len(remarks):
        return False
    following = remarks[index + 1]
    if remark.in_title:
        return True
    if re.search(r"\?\W{0,9}$", remark.text):
        return bool(remark.gap or following.gap or following.opens_answer)
    alone = remark.gap and following.gap and len(remark.text.split()) <= 14
    if remark.gap and remark.opens_point and following.opens_answer:
        return True
    return bool(
        alone and (remark.opens_point or remark.gap > 1) and not re.search(r"[.!]$|\b[Ww]e\b|^Yes|^No\b", remark.text)
    )


def _copied_shares(topics: list[Topic], remarks: list[Remark]) -> NDArray[np.float64]:
    """Return for each sentence the share of its three-word runs that it takes from each topic."""

    def runs(text: str) -> set[tuple[str, ...]]:
        tokens = words(text)
        return set(zip(tokens, tokens[1:], tokens[2:], strict=False))

    sources, shares = [runs(topic.text) for topic in topics], np.zeros((len(remarks), len(topics)))
    for index, remark in enumerate(remarks):
        own = runs(remark.text)
        shared = [own & source for source in sources]
        if any(shared):  # words that two topics have in common must not count twice
            total = len(set().union(*shared)) / max(len(own), 1 if "?" in remark.text else 3)
            shares[index] = np.array(list(map(len, shared))) * total / sum(map(len, shared))
    return shares


def _cosines(topics: list[Topic], remarks: list[Remark]) -> NDArray[np.float64]:
    documents = [terms(topic.text) for topic in topics] + [terms(remark.text) for remark in remarks]
    index = BM25(documents + [[]] * (_FEWEST_SENTENCES - len(documents)))
    products, norms = np.zeros((len(remarks), len(topics))), np.full(len(documents), index.idf("") ** 2)
    for term in sorted(set().union(*documents)):
        holders, weight = np.array(index.holders(term)), index.idf(term) ** 2
        norms[holders] += weight
        products[np.ix_(holders[holders >= len(topics)] - len(topics), holders[holders < len(topics)])] += weight
    return products / np.sqrt(np.outer(norms[len(topics) :], norms[: len(topics)]))


def _cost_of_change(remarks: list[Remark], titles: NDArray[np.bool_], index: int) -> float:
    remark = remarks[index]
    if titles[index]:
        return _CHANGE_AT_LINE if index and titles[index - 1] else 0
    if index and titles[index - 1]:
        return _CHANGE_AFTER_TITLE
    if remark.opens_point or remark.opens_answer or _TURN.match(remark.text):
        return 0 if remark.gap > 1 else _CHANGE_AT_PARAGRAPH
    return (_CHANGE_IN_LINE, _CHANGE_AT_LINE, _CHANGE_AT_PARAGRAPH)[min(remark.gap, 2)]


def _best_path(gains: NDArray[np.float64], costs: list[float]) -> list[int]:
    """Viterbi. The state after the last topic stands for no topic."""
    gains = np.column_stack([gains, np.full(len(gains), _NO_TOPIC)])
    states = np.arange(gains.shape[1])
    changes = states[:, None] != states
    backwards = _BACKWARDS * (states[:, None] > states)
    backwards[-1, :] = backwards[:, -1] = _BACKWARDS / 2
    backwards[-1, -1] = 0
    best, pointers = gains[0], []
    for gain, cost in zip(gains[1:], costs[1:], strict=True):
        options = best[:, None] - cost * changes - backwards
        pointers.append(options.argmax(axis=0))
        best = options.max(axis=0) + gain
    path = [int(best.argmax())]
    for pointer in reversed(pointers):
        path.append(int(pointer[path[-1]]))
    return path[::-1]


def _answer_part(
    indexes: list[int], remarks: list[Remark], titles: NDArray[np.bool_], asides: NDArray[np.bool_]
) -> list[int]:
    """Return the longest run with no quotation or title in it, without the greetings and references at its ends."""
    runs = []
    for is_title, group in groupby(indexes, lambda index: bool(titles[index])):
        run = list(group)
        marked = [index for index in run if remarks[index].opens_answer]
        if marked and marked[0] > run[0] and remarks[marked[0] - 1].line == remarks[run[0] - 1].line:
            run = run[run.index(marked[0]) :]  # the rest of the title's line restates the question too
        if not is_title and (said := [index for index in run if not asides[index]]):
            runs.append(list(range(said[0], said[-1] + 1)))
    return max(runs, key=len, default=[])
