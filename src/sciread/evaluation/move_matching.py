"""Lining predicted moves up with an abstract's sentences, by their positions or by their text."""

import html
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from rapidfuzz.distance import Prefix

from sciread.errors import InputError
from sciread.evaluation.matching import by_id, doubt_gold, named, refuse_repeats
from sciread.evaluation.predictions import Prediction, PredictionFile
from sciread.records import MOVES, LabelledAbstract
from sciread.runtime.json_records import as_list
from sciread.text.labels import label_name

# Each label adds a row and a column to every abstract's confusion matrix.
_MOST_STRANGE_LABELS = 20
_LONGEST_LABEL = 40
_NO_LETTER = re.compile(r"</?\w{1,8}/?>|[\W\d_]")
_NUMBERED = re.compile(r"(?:.*[^\d.-])?(\d{1,18})(?:\.0+)?|.+-(\d{1,18})")


def match_labels(file: PredictionFile, abstracts: Sequence[LabelledAbstract], warnings: list[str]) -> list[list[str]]:
    """Return the file's labels for each abstract, and add to `warnings` what may make their scores mislead."""
    ids, sizes = [abstract.id for abstract in abstracts], {abstract.id: len(abstract.labels) for abstract in abstracts}
    known = {label for abstract in abstracts for labels in abstract.gold or [abstract.labels] for label in labels}
    groups = [rows for name, rows in file.by_id().items() if name in sizes]
    refuse_repeats(file, [twins for rows in groups if (twins := _repeat(file, rows, sizes[rows[0].id], known))])
    _check_positions(file, groups, sizes)
    found = by_id(file, ids, ids, warnings)
    _refuse_rivals(file, known)
    matcher = _Matcher(file, known)
    rows = [matcher.labels(abstract, found[abstract.id]) for abstract in abstracts]
    # `sciread label` writes `sentences`, and may well get a small set all right.
    if rows == [abstract.labels for abstract in abstracts] and file.columns.value != "sentences":
        doubt_gold(file, "the dataset's own label for every sentence", warnings)
    strange = sorted({label for row in rows for label in row} - known)
    if len(strange) > _MOST_STRANGE_LABELS:
        cause = f"{len(strange):,} different labels are not the dataset's, such as {strange[0]!r}"
        raise InputError(file.path, f"{cause}; give only the name of the move")
    if strange:
        warnings.append(f"{file.path}: the dataset has no label {named(map(repr, strange))}; it counts as wrong")
    if matcher.unordered:
        warnings.append(f"{file.path}: there is no position column, so each abstract's rows are taken in their order")
    if matcher.resplit:
        cause = f"{len(matcher.resplit):,} abstracts have other sentences than the dataset's ({named(matcher.resplit)})"
        warnings.append(f"{file.path}: {cause}; each sentence is scored by the move of most of its text")
    return rows


def _repeat(file: PredictionFile, rows: list[Prediction], size: int, known: Collection[str]) -> list[Prediction]:
    """Return two of an abstract's records that label the same sentence, or none."""
    whole = [row for row in rows if row.move_texts or len(_split(row.value, known)) == size]
    if len(whole) > 1:
        return whole
    if all(row.position is None for row in rows):
        return [rows[0], rows[size]] if len(rows) >= 2 * size and len(rows) % size == 0 else []
    placed: dict[int, Prediction] = {}
    for row in rows:
        if (position := _number(row.position)) is None:
            cause = f"each sentence of {row.id} needs its own whole-number position, not {row.position or ''!r:.40}"
            raise InputError(file.path, cause, row.place)
        if placed.setdefault(position, row) is not row:
            return [placed[position], row]
    return []


def _check_positions(file: PredictionFile, groups: list[list[Prediction]], sizes: Mapping[str, int]) -> None:
    """Positions count from one number in every abstract, or run on through the file. A stray one would shift labels."""
    numbered = [
        {number: row for row in rows if (number := _number(row.position)) is not None}
        for rows in groups
        if len(rows) > 1 and not all(row.text for row in rows)  # sentences are matched by their text, if they have it
    ]
    starts = Counter(sorted(min(rows) for rows in numbered if rows))
    runs_on = len({number for rows in numbered for number in rows}) == sum(map(len, numbered))
    for rows in filter(None, numbered):
        first = min(rows) if runs_on else starts.most_common(1)[0][0]
        for number, row in rows.items():
            if not first <= number < first + max(sizes[row.id], len(rows)):
                cause = f"{row.id} has {sizes[row.id]} sentences, counted from {first}, and so no position {number}"
                raise InputError(file.path, cause, row.place)


def _refuse_rivals(file: PredictionFile, known: Collection[str]) -> None:
    """Beside a column such as `label`, a second column of moves may be the one that is meant."""
    for rival in file.columns.rivals if file.columns.may_be_gold else ():
        values = {str(own) for given in file.predictions for own in _split(given.fields.get(rival), known)}
        if len(values) > 1 and all(label_name(value) in known or _numbered_move(value) for value in values):
            raise file.columns.question(file.path, f"both {file.columns.value!r} and {rival!r} hold moves")


class _Matcher:
    """`unordered` and `resplit` say afterwards what had to be assumed."""

    def __init__(self, file: PredictionFile, known: Collection[str]) -> None:
        self._file, self._known = file, known
        self.unordered, self.resplit = False, list[str]()

    def labels(self, abstract: LabelledAbstract, rows: list[Prediction]) -> list[str]:
        size = len(abstract.labels)
        if rows[0].move_texts:
            return self._by_text(abstract, rows[0].move_texts.items(), rows[0])
        rows = sorted(rows, key=lambda row: _number(row.position) or 0)
        values = [(row, value) for row in rows for value in _split(row.value, self._known)]
        labels = [self._label(row, value) for row, value in values]
        texts = [own.get("text") if isinstance(own, dict) else row.text for row, own in values]
        has_texts = len(values) in (len(rows), sum(isinstance(own, dict) for _, own in values))
        if has_texts and all(isinstance(text, str) for text in texts):
            if len(labels) != size or not all(map(_agree, texts, abstract.sentences)):
                return self._by_text(abstract, zip(labels, map(str, texts), strict=True), rows[0])
        elif len(labels) == size and len(rows) > 1 and rows[0].position is None:
            self._check_order(rows)
        if len(labels) != size:
            cause = f"{abstract.id} has {len(labels)} labels for {size} sentences"
            raise InputError(self._file.path, f"{cause}; label the dataset's own sentences", rows[0].place)
        return labels

    def _check_order(self, rows: list[Prediction]) -> None:
        """Rows without a position are taken in their order, unless a column numbers them otherwise."""
        self.unordered = True
        for rival in self._file.columns.rivals:
            numbers = [number for row in rows if (number := _number(row.fields.get(rival))) is not None]
            in_a_run = len(set(numbers)) == len(rows) and max(numbers) - min(numbers) + 1 == len(rows)
            if in_a_run and numbers != sorted(numbers):
                cause = f"the rows of {rows[0].id} have no position, and are not in the order of {rival!r}"
                raise self._file.columns.question(self._file.path, cause, "position")

    def _by_text(self, abstract: LabelledAbstract, pieces: Iterable[tuple[str, str]], row: Prediction) -> list[str]:
        left: dict[str, str] = {}
        for move, text in pieces:
            left[move] = left.get(move, "") + _letters(text)
        labels: list[str] = []
        for sentence, letters in zip(abstract.sentences, map(_letters, abstract.sentences), strict=True):
            # A sentence that starts what is left of a move is surer than one that occurs somewhere in it.
            order = sorted(left, key=lambda move: (not left[move].startswith(letters), [move] != labels[-1:]))
            if not (move := next((move for move in order if letters in left[move]), "")):
                move = _most_of(letters, left)
                self.resplit += [abstract.id] * (self.resplit[-1:] != [abstract.id])
            if not move:
                cause = f"no prediction for {abstract.id} has the sentence {sentence[:60]!r}"
                raise InputError(self._file.path, f"{cause}; label the dataset's own sentences", row.place)
            left[move] = left[move].replace(letters, "", 1)
            labels.append(move)
        return labels

    def _label(self, given: Prediction, value: Any) -> str:
        value = value.get("move", value.get("label")) if isinstance(value, dict) else value
        text = "" if value is None else str(value).strip()
        if move := _numbered_move(text):
            return move
        if re.fullmatch(r"-?[\d.]+", text):
            cause = f"{text:.40} is no move: numbers run from 0 (BACKGROUND) to 4 (CONCLUSIONS)"
            raise InputError(self._file.path, cause, given.place)
        if not 0 < len(text) <= _LONGEST_LABEL:
            raise InputError(self._file.path, f"expected the name of a move, not {text[:40]!r}", given.place)
        return label_name(text)


def _split(value: Any, known: Collection[str]) -> list[Any]:
    """A cell may list moves as Python or NumPy print them, or with commas, semicolons, bars or spaces between."""
    if not isinstance(value, str) or label_name(value) in known:
        return as_list(value)
    labels: list[str] = []
    for part in re.split(r"""[,;|\n]|['"]\s+['"]""", value.strip().strip("[]()")):
        words = part.strip(" '\"\r").split()
        apart = all(label_name(word) in (*known, *MOVES) or _numbered_move(word) for word in words)
        labels += words if apart else [" ".join(words)]
    return labels or [value]


def _numbered_move(text: str) -> str | None:
    return {str(number): move for number, move in enumerate(MOVES)}.get(text.removesuffix(".0"))


def _number(value: Any) -> int | None:
    """A position, also as the end of a name such as "s3" or "10459028_3"."""
    match = _NUMBERED.fullmatch(str(value).strip()[-60:])
    return int(match[1] or match[2]) if match else None


def _letters(text: str) -> str:
    """Corpora mask numbers, keep markup and put spaces around punctuation, so only letters are compared."""
    return _NO_LETTER.sub("", html.unescape(text).casefold())


def _agree(given: Any, sentence: str) -> bool:
    """Whether this is the sentence, perhaps cut short or without its heading."""
    return _letters(given) in _letters(sentence)


def _most_of(letters: str, texts: Mapping[str, str]) -> str:
    """The move that has the longest start or end of a sentence, if that is a third of it, or else nothing."""

    def longest(text: str) -> int:
        return max(
            Prefix.similarity(own, whole[at:]) if (at := whole.find(own[: len(own) // 3])) >= 0 else 0
            for own, whole in ((letters, text), (letters[::-1], text[::-1]))
        )

    best = max(texts, key=lambda move: longest(texts[move]))
    return best if longest(texts[best]) else ""
