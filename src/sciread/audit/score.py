"""What the reviewers found: the RCMR paper's Tables 3 and 9 to 11."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Any

from sciread.audit.sheet import ReviewSheet
from sciread.records import MOVES
from sciread.scoring.agreement import agreement
from sciread.scoring.moves import confusion, ordered_labels
from sciread.scoring.tables import markdown_table, markdown_text, percent

_WORST_SHOWN = 10


def score_reviews(reviews: Sequence[ReviewSheet]) -> dict[str, Any]:
    """Score each review against the corpus, and each pair on the sentences that both checked, from 0 to 1."""
    named = (verdict.corpus_move for review in reviews for verdict in review.verdicts.values())
    labels = ordered_labels([*MOVES, *named])
    return {
        "labels": labels,
        "reviewers": [_against_corpus(review, labels) for review in reviews],
        "pairs": [_between(first, second, labels) for first, second in combinations(reviews, 2)],
    }


def _agreement(rows: list[str], columns: list[str], labels: list[str]) -> dict[str, Any]:
    found = agreement(list(zip(rows, columns, strict=True)))
    return {
        "sentences": len(rows),
        "agreement": found.share,
        "kappa": found.kappa,
        "confusion_matrix": confusion(columns, rows, labels).tolist(),
    }


def _against_corpus(review: ReviewSheet, labels: list[str]) -> dict[str, Any]:
    checked = [(name, v.corpus_move, v.move) for (name, _), v in review.verdicts.items() if v.move is not None]
    wrong = [(name, given) for name, given, move in checked if given != move]
    sentences, wrong_sentences = Counter(given for _, given, _ in checked), Counter(given for _, given in wrong)
    abstracts = Counter(given for _, given in set(wrong))
    return {
        "name": review.name,
        **_agreement([given for _, given, _ in checked], [move for _, _, move in checked], labels),
        "unchecked": len(review.verdicts) - len(checked),
        "abstracts": len({name for name, _, _ in checked}),
        "per_move": {
            label: {"sentences": sentences[label], "wrong": wrong_sentences[label], "in_abstracts": abstracts[label]}
            for label in labels
        },
        "wrong_per_abstract": dict(Counter(name for name, _ in wrong).most_common()),
    }


def _between(first: ReviewSheet, second: ReviewSheet, labels: list[str]) -> dict[str, Any]:
    shared = (
        (verdict.move, second.verdicts[key].move) for key, verdict in first.verdicts.items() if key in second.verdicts
    )
    both = [(one, other) for one, other in shared if one and other]
    return {"names": [first.name, second.name], **_agreement([a for a, _ in both], [b for _, b in both], labels)}


def agreement_table(scores: dict[str, Any]) -> str:
    compared = [(f"{each['name']} and the corpus", each) for each in scores["reviewers"]]
    compared += [(" and ".join(pair["names"]), pair) for pair in scores["pairs"]]
    rows = [[name, each["sentences"], percent(each["agreement"]), percent(each["kappa"])] for name, each in compared]
    return markdown_table(["Between", "Sentences", "Agreement, %", "Cohen's kappa, %"], rows)


def scores_markdown(scores: dict[str, Any]) -> str:
    parts, labels = ["## Agreement", agreement_table(scores)], scores["labels"]
    for each in scores["reviewers"]:
        parts += [f"## {markdown_text(each['name'])} and the corpus", *_wrong_sentences(each)]
        parts.append(_matrix(each, labels, "corpus", each["name"]))
    for pair in scores["pairs"]:
        if pair["sentences"]:
            parts += [f"## {markdown_text(' and '.join(pair['names']))}", _matrix(pair, labels, *pair["names"])]
    return "\n\n".join(parts)


def _wrong_sentences(each: dict[str, Any]) -> list[str]:
    def share(part: int, whole: int) -> str:
        return percent(part / whole if whole else None)

    worst = each["wrong_per_abstract"]
    counts = [(label, n["sentences"], n["wrong"], n["in_abstracts"]) for label, n in each["per_move"].items()]
    counts.append(("all", each["sentences"], sum(worst.values()), len(worst)))
    header = ["Corpus label", "Sentences", "Wrong", "%", "Abstracts with one", f"% of {each['abstracts']:,}"]
    rows = [[name, n, wrong, share(wrong, n), held, share(held, each["abstracts"])] for name, n, wrong, held in counts]
    parts = [markdown_table(header, rows)]
    if worst:
        named = ", ".join(f"{markdown_text(name)} ({count})" for name, count in list(worst.items())[:_WORST_SHOWN])
        parts.append(f"Abstracts with the most wrong sentences: {named}.")
    if each["unchecked"]:
        parts.append(f"Rows left out because their code is empty: {each['unchecked']:,}.")
    return parts


def _matrix(each: dict[str, Any], labels: list[str], rows: str, columns: str) -> str:
    lines = [[label, *counts] for label, counts in zip(labels, each["confusion_matrix"], strict=True)]
    return markdown_table([f"{rows} ↓, {columns} →", *labels], lines)
