"""`sciread.Reader`: answers to questions on a paper, with their evidence."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

from sciread.models.pretrained import Pretrained
from sciread.readers.outcomes.questions import arm_answer
from sciread.readers.outcomes.reading import read_outcome
from sciread.readers.outcomes.records import OutcomeAnswer, OutcomeQuery
from sciread.readers.queries import as_choices, check_query, held_to_query
from sciread.readers.registry import Answers, ReaderSource
from sciread.records import Answer, Paper, Query
from sciread.runtime.inputs import StrPath

_LEAST_FOR_AN_ARM = 0.25


class Reader(Pretrained):
    """Answers questions on papers. Load it once and ask often: it remembers the last papers that it indexed."""

    def __init__(self, model: Answers, folder: Path | ReaderSource | None = None) -> None:
        self._model = model
        self._source = folder if isinstance(folder, ReaderSource) else ReaderSource(type(model).__name__, folder=folder)

    @classmethod
    def from_pretrained(
        cls, name: StrPath | None = None, *, endpoint: str | None = None, context_tokens: int | None = None
    ) -> Self:
        """Load the default reader, the small one ("fast"), or a reader or chat model from a folder or the Hub.

        No name, or "default", stands for the reader that $SCIREAD_READER names, if it is set.
        With `endpoint`, the address of an OpenAI-compatible server, `name` is the model's name on that server, and
        passages of the papers are sent there. `context_tokens` is how much a chat model may read and write at once.
        """
        source = ReaderSource.find(name, endpoint, context_tokens)
        return cls(source.load(), source)

    @property
    def name(self) -> str:
        return self._source.name

    @property
    def key(self) -> str:
        """A hash that changes whenever the reader's weights, settings or code do."""
        return self._source.key

    @property
    def label(self) -> str:
        """The name and the start of the key, as a table records them."""
        return self._source.label

    @property
    def writes_freely(self) -> bool:
        """Whether an answer may hold words that are not in the paper."""
        return self._source.writes_freely

    def ask(
        self,
        paper: Paper,
        question: str,
        perspective: str | None = None,
        *,
        choices: Sequence[str] | None = None,
        examples: Sequence[tuple[Paper, str | None]] = (),
    ) -> Answer:
        """Return the answer and the passages behind it. With `choices`, the answer's text is one of them.

        If the paper does not answer, `answerable` is false and `evidence` has the nearest passages instead.
        `perspective` is "beginner", "student" or "expert". Each of `examples` is another paper with the right words in
        it, or with None where it does not report them.
        """
        return self.ask_all(paper, [Query(question, perspective, as_choices(choices), examples=tuple(examples))])[0]

    def ask_all(self, paper: Paper, queries: Sequence[Query | str]) -> list[Answer]:
        """Return the answers to several questions on one paper, which is faster than asking them one by one."""
        _check_paper(paper)
        if isinstance(queries, str):
            raise TypeError("ask_all takes a list of questions; for one question, use ask")
        asked = [query if isinstance(query, Query) else Query(query) for query in queries]
        for query in asked:
            check_query(query)
        known = [self._arm_answer(paper, query) for query in asked]
        rest = [query for query, answer in zip(asked, known, strict=True) if answer is None]
        answers = iter(self._model.ask_all(paper, rest) if rest else [])
        return [held_to_query(answer or next(answers), query) for answer, query in zip(known, asked, strict=True)]

    def _arm_answer(self, paper: Paper, query: Query) -> Answer | None:
        """One arm's mean or count is looked up by a table's structure, which our own readers do not see."""
        if self._source.kind not in ("paired", "fast") or query.choices or query.examples or query.kind == "yes_no":
            return None
        answer = arm_answer(paper, query.text)
        return answer if answer and (answer.confidence or 0) >= _LEAST_FOR_AN_ARM else None

    def ask_outcome(
        self, paper: Paper, *, outcome: str, intervention: str, comparator: str, kind: str
    ) -> OutcomeAnswer:
        """Return both arms' numbers for an outcome, each with its evidence. `kind` is "continuous" or "binary"."""
        _check_paper(paper)
        return read_outcome(paper, OutcomeQuery(outcome, intervention, comparator, kind))

    def _write_files(self, folder: Path) -> None:
        self._source.copy_into(folder)


def _check_paper(paper: Paper) -> None:
    if not isinstance(paper, Paper):
        raise TypeError(f"ask takes a Paper, not {type(paper).__name__}: make one with sciread.read_paper(path)")
