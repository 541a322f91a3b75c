"""What the large model reads: the title and the ranker's best pieces in the paper's order, and then the question."""

from collections.abc import Callable, Sequence

from sciread.readers.ranking.pieces import Document, Piece
from sciread.readers.ranking.ranker import Ranking
from sciread.records import Query

# The model knows both from its instruction tuning. Among options, it seldom chooses the first.
REFUSAL, _CANNOT_TELL = "unanswerable", "it is not possible to tell"
_LEAST_ROOM = 25


def best_pieces(ranking: Ranking, count_tokens: Callable[[str], int], room: int) -> list[Piece]:
    """Return as many pieces as fit. The title is always read, since it says what this study is about."""
    document, taken = ranking.document, list[Piece]()
    title = [0] * document.has_title
    for place, number in enumerate(dict.fromkeys([*title, *ranking.order[: len(ranking.scores)]])):
        piece = document.pieces[number]
        is_headed = any(piece.heading == other.heading for other in taken)
        size = count_tokens(document.text(piece) if is_headed else document.headed(piece))
        if size <= room or place <= len(title):
            taken.append(piece)
            room -= size
        if room < _LEAST_ROOM:
            break
    return sorted(taken, key=lambda piece: (piece.passage, piece.start))


def text_of(document: Document, pieces: Sequence[Piece]) -> str:
    before = [None, *(piece.heading for piece in pieces)]
    return "\n".join(
        document.text(piece) if piece.heading == heading else document.headed(piece)
        for piece, heading in zip(pieces, before, strict=False)
    )


def open_prompt(text: str, question: str) -> str:
    return f'{text}\n\nAnswer this question from the text above, or say "{REFUSAL}": {question}'


def closed_prompt(text: str, query: Query) -> tuple[str, list[str]]:
    """Return the prompt for a question with choices, or for yes or no, and its options. The last is the refusal."""
    options, asked = [*(query.choices or ("yes", "no")), _CANNOT_TELL], query.text[:1].lower() + query.text[1:]
    return f"{text}\n\nBased on the above text, {asked}\n\nOPTIONS:\n- " + "\n- ".join(options), options
