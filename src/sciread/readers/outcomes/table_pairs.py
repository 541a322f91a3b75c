"""Two cells of a row or column that might be the two arms' values for an outcome."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import log1p

from sciread.readers.outcomes.arms import FIT, Arms
from sciread.readers.outcomes.printed import Pair, Result
from sciread.readers.outcomes.timing import CHANGE, TIME, is_baseline, times_in, timing_features, untimed
from sciread.readers.outcomes.wording import Wording, terms

_NO_ARM = re.compile(r"(?i)\b(?:total|overall|all|both|difference|effect|vs|versus|between)\b")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|,[^,]{0,12}$")
_SUBSET = re.compile(r"(?i)per.protocol|\bPP\b|subgroup|adjusted|completers|\b(?:fe)?males?\b")
_DESCRIPTIVE = re.compile(
    r"(?i)(?:patient|subject|participant)s?\W* charact|characteristics of (?:\w+ ){0,3}(?:pat|subj|partic|popul)"
    r"|(?:^|\n)(?:mean |maternal )?(?:age|sex|gender)\b(?! at [db])"
)
_LEADING, _FURTHEST = 80, 12


def table_pairs(arms: Arms, outcome: str) -> Iterator[Pair]:
    """Return the pairs in the rows and columns that have most of the outcome's words."""
    share = cache(arms.trial.wording.share)
    results = [one for table in arms.trial.tables for one in table]
    results.sort(key=lambda one: -sum(share(outcome, label) for label in one.labels) - share(outcome, one.caption) / 2)
    leading = set(map(id, results[:_LEADING]))
    for table in filter(None, arms.trial.tables):
        pairs = list(_in_table(table, leading, arms, outcome))
        # A cell's name depends on the cell that it is paired with, so its best name counts.
        fits = [defaultdict[int, float](float), defaultdict[int, float](float)]
        for pair in pairs:
            for side, one in enumerate(pair.results):
                fits[side][id(one)] = max(fits[side][id(one)], arms.scores(pair.arms[side])[side])
        best = [max(own.values(), default=0) for own in fits]
        for pair in pairs:
            pair.features["outdone"] = sum(fits[at][id(one)] < best[at] - 0.08 for at, one in enumerate(pair.results))
            yield pair


def _in_table(results: list[Result], leading: set[int], arms: Arms, outcome: str) -> Iterator[Pair]:
    caption, latest = results[0].caption, {(_series(one), name): one.labels for one in results for name in one.labels}
    # The heading of the first column often names what the rows measure.
    table = results[0].passage.table
    corner = " ".join(cell for row in table.rows[: table.header_rows] for cell in row[:1]) if table else ""
    measured = cache(lambda labels: _measure(labels, caption, corner, arms.trial.wording, outcome))
    is_descriptive = _DESCRIPTIVE.search("\n".join([caption, *(name for one in results for name in one.labels[:1])]))
    for one, other in _neighbours(results, leading):
        own = [[label for label in a.labels if label not in b.labels] for a, b in ((one, other), (other, one))]
        names, shared = (", ".join(own[0]), ", ".join(own[1])), tuple(x for x in one.labels if x in other.labels)
        if not all(names):
            continue
        (first, first_swapped), (second_swapped, second) = map(arms.fit, names)
        said, weaker = ", ".join(shared), min(first[:4].max(), second[:4].max())
        if one.column == other.column and weaker <= 0:
            continue
        features = measured(shared) | {
            "beside age": bool(is_descriptive) and not is_baseline(outcome) and not TIME.search(said),
            "earlier": latest[_series(one), own[0][-1]] != one.labels and not times_in(outcome) & times_in(said),
            "along rows": one.column == other.column,
            "in order": (one.passage.row, one.column) < (other.passage.row, other.column),
            "crossed": min(map(len, own)) - 1,
            "no arm": sum(bool(_NO_ARM.search(name) or not terms(untimed(name))) for name in names),
            "weaker arm": weaker,
            "add-on": (terms(names[0]) > terms(names[1])) - (terms(names[0]) < terms(names[1])),
            "called arms": all("group" in name.casefold() or terms(name) & arms.trial.naming for name in names),
            **dict(zip(FIT, first + second, strict=True)),
            **dict(zip((f"{name}, swapped" for name in FIT), first_swapped + second_swapped, strict=True)),
        }
        features["baseline"] = features["baseline"] or (any(map(is_baseline, names)) and not is_baseline(outcome))
        yield Pair((one, other), names, said or caption, features)


def _neighbours(results: list[Result], leading: set[int]) -> Iterator[tuple[Result, Result]]:
    lines = defaultdict(list)
    for result in results:
        lines["row", result.passage.row].append(result)
        lines["column", result.column].append(result)
    for line in lines.values():
        for at, one in enumerate(line):
            if id(one) in leading:
                yield from ((one, other) for other in line[max(at - _FURTHEST, 0) : at + _FURTHEST])


def _measure(labels: tuple[str, ...], caption: str, corner: str, wording: Wording, outcome: str) -> dict[str, float]:
    """How well the headings that both arms share name the outcome and its time."""
    said, title = ", ".join(labels), re.sub(r"^\W*\w+\W+[\dIVX]+\b", "", caption)
    named = [bare for label in labels if terms(bare := untimed(_ASIDE.sub("", label)))]
    # Headings above the one that names the outcome only group it. Those below it narrow it.
    best = max(range(len(named)), key=lambda at: wording.share(outcome, named[at]), default=0)
    explained = [wording.share(name, outcome) for name in named[best:]] or [wording.share(title, outcome)]
    unasked = (len(terms(name) - {"total"}) * (1 - one) for name, one in zip(named[best:], explained, strict=False))
    is_timed = TIME.search(said) or CHANGE.search(said)
    at_baseline = any(map(is_baseline, labels)) or (not is_timed and is_baseline(title[:110]))
    is_change = CHANGE.search(said) or (not is_timed and CHANGE.search(title[:30]))
    return timing_features(said, outcome, at_baseline, bool(is_change)) | {
        "in headings": wording.share(outcome, said),
        "covered": wording.share(outcome, f"{said}, {corner}, {title}"),
        "best heading": max(explained),
        "worst heading": min(explained),
        "unasked words": log1p(sum(unasked)),
        "grouped": sum(not wording.share(name, outcome) for name in named[:best]),
        "negated": "no" in terms(said) - terms(outcome),
        "timed": bool(TIME.search(said)) and not at_baseline,
        "total": "total" in terms(said),
        "subset": bool(_SUBSET.search(said)) and not _SUBSET.search(outcome),
    }


def _series(result: Result) -> tuple[str, ...]:
    """Return the headings that a value shares with those of other times."""
    return tuple(name for name in map(untimed, result.labels) if terms(name))
