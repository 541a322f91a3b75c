"""How well each cell of a table's row fits a question, by its column's heading and what the paper says of that."""

import re
from math import log1p

from sciread.readers.fast.values import CONTROL
from sciread.readers.ranking.bm25 import terms
from sciread.readers.ranking.pieces import Document

_OUTSET = re.compile(r"\b(?:base-?line|pre(?:\b|.?(?:test|op|treat|interv))|before|initial|[a-z]+ 0\b(?!\.)|T0)", re.I)
_CHANGE = re.compile(r"\b(?:change|differen|improve|reduc|increase|decrease|gain|loss)|[Δ∆]", re.I)
# Columns that qualify a value. One of them is the answer only if the question names it.
_STATISTICS = [
    re.compile(pattern, re.I)
    for pattern in (
        r"\bp\b|significan|\bsig\b",
        r"\bCI\b|interval",
        r"\b(?:SD|SEM?)\b|standard (?:dev|err)",
        r"\b(?-i:[OHR]R|[tFz])\b|ratio\b|effect size|χ|statistic",
        r"\b(?:total|overall|all)\b",
    )
]
_VALUE = re.compile(r"mean|median|%|±", re.I)
_LABEL = re.compile(r"[^,(\[^]+")
_AROUND, _MENTIONS = 110, 12
_ASIDE = re.compile(r"\([^()]*\)|\^\w+")
CELL_FEATURES = (
    "unasked in the row",
    "covered",
    "column",
    "best column",
    "row",
    "late column",
    "described",
    "role",
    "outset",
    "change",
    "statistic",
)


def cell_features(document: Document, passage: int, question: str, asked: set[str]) -> dict[int, dict[str, float]]:
    """Return the CELL_FEATURES of each cell after the row's heading, under the cell's start."""
    row, (first, *cells) = document.passages[passage], document.sentences[passage]
    name, caption = row.text[: first[1]], row.table.caption if row.table else ""
    headings = [row.text[start:end].rpartition(": ")[0] for start, end in cells]
    own = [set(terms(heading)) for heading in headings]
    common = set.intersection(*own) if len(own) > 1 else set()
    fits = [_agreement(one - common, asked) for one in own]
    described = _described(document, headings, asked - set(terms(name)))
    controls = [bool(CONTROL.search(heading)) for heading in headings]
    return {
        start: {
            "column": fit,
            "best column": 0 < fit == max(fits),
            "row": _agreement(set(terms(name)), asked),
            "unasked in the row": log1p(len(set(terms(_ASIDE.sub("", name))) - asked)),
            "covered": len(asked & {*terms(f"{name} {heading}")}) / max(len(asked), 1),
            "late column": end / len(row.text) if heading else 0,
            "described": share - max(described),
            "role": any(controls) and is_control != bool(CONTROL.search(question)),
            "outset": _is_outset(f"{name} {heading}", caption) != bool(_OUTSET.search(question)),
            "change": bool(_CHANGE.search(f"{name} {heading}")) != bool(_CHANGE.search(question)),
            "statistic": not _VALUE.search(heading.replace("95%", ""))
            and any(kind.search(heading) and not kind.search(question) for kind in _STATISTICS),
        }
        for (start, end), heading, fit, share, is_control in zip(
            cells, headings, fits, described, controls, strict=True
        )
    }


def _is_outset(headings: str, caption: str) -> bool:
    """Whether the value is from the start of the study, and not a change from then."""
    said = f"{headings} {caption[:45]}"
    return bool(_OUTSET.search(said)) and not _CHANGE.search(said)


def _described(document: Document, headings: list[str], asked: set[str]) -> list[float]:
    """For headings such as "Group B", return how much of the question stands where the text explains each."""
    labels = [lead[0].strip().casefold() if (lead := _LABEL.match(heading)) else "" for heading in headings]
    named = sorted({label for label in labels if len(label) > 1 and not any(one.search(label) for one in _STATISTICS)})
    if len(named) < 2:
        return [0.0] * len(labels)
    mention = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, reversed(named)))})(?!\w)")
    shares: dict[str, list[float]] = {label: [] for label in labels}
    for text in (passage.text.casefold() for passage in document.passages if passage.row is None):
        found = list(mention.finditer(text))
        for number, one in enumerate(found):
            before = text[found[number - 1].end() if number else 0 : one.start()][-_AROUND:]
            after = text[one.end() : found[number + 1].start() if number + 1 < len(found) else None][:_AROUND]
            said = before.rpartition(". ")[2] if before.endswith("(") else after.partition(". ")[0]
            shares[one[0]].append(len(asked.intersection(terms(said))) / max(len(asked), 1))
    return [sum(sorted(shares[label][:_MENTIONS])[-2:]) / 2 for label in labels]


def _agreement(heading: set[str], asked: set[str]) -> float:
    """The share of a heading's words that the question has. One word in one says less than three in three."""
    return len(heading & asked) / (len(heading) + 1)
