"""The text that each network reads."""

from collections.abc import Sequence

from sciread.readers.generative.index import Search

CANDIDATE_CHARACTERS = 650
CONTEXT_CHARACTERS = 1300
FIRST_EXCERPT_CHARACTERS = 900
_LEAST_EXCERPT = 200


def candidate_text(search: Search, number: int) -> str:
    """What the cross-encoder reads of a passage: its innermost heading, and the part nearest to the question."""
    heading = search.index.passages[number].section.replace(":::", ">").rpartition(">")[2].strip()[:80]
    excerpt = search.excerpt(number, CANDIDATE_CHARACTERS)
    return f"{heading}. {excerpt}" if heading else excerpt


def excerpts(search: Search, numbers: Sequence[int]) -> dict[int, str]:
    """As much of these passages, in this order, as the generator's context holds."""
    chosen: dict[int, str] = {}
    room = CONTEXT_CHARACTERS
    for number in numbers:
        limit = FIRST_EXCERPT_CHARACTERS if not chosen and len(numbers) > 1 else room
        excerpt = search.excerpt(number, limit)
        if room >= _LEAST_EXCERPT and len(excerpt) <= room + _LEAST_EXCERPT:
            chosen[number] = excerpt
            room -= len(excerpt)
    return chosen


def open_prompt(question: str, context: Sequence[str]) -> str:
    return f"Read this and answer the question: {question}\n\n" + "\n".join(context)


def polar_prompt(question: str, context: Sequence[str]) -> str:
    """With the question last, flan-t5 heeds a "not" in the text far better."""
    asked = question[:1].lower() + question[1:]
    return "\n".join(context) + f"\n\nBased on the above text, {asked}\n\nOPTIONS:\n- no\n- yes"
