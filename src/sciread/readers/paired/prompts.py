"""What the large model reads: the title and the ranker's best pieces in the paper's order, and then the question."""

from collections.abc import Callable, Sequence

from sciread.readers.ranking.pieces import Document, Piece
from sciread.readers.ranking.ranker import Ranking

REFUSAL = "unanswerable"
_LEAST_ROOM = 25


def best_pieces(ranking: Ranking, count_tokens: Callable[[str], int], room: int) -> list[Piece]:
    """Return as many pieces as fit. The title is always read, since it says what this study is about."""
    document, taken = ranking.document, list[Piece]()
    title = [0] * (document.passages[0].section == "Title")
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
