"""Registration, funding and copyright notes, which belong to no move and are never shown under one."""

from collections.abc import Iterable
from dataclasses import replace

from sciread.records import LabelledSentence

NOTE = "NOTE"


def name_notes(sentences: Iterable[LabelledSentence]) -> list[LabelledSentence]:
    """The sentences, with NOTE as the move of each note."""
    return [replace(sentence, move=NOTE) if sentence.is_note else sentence for sentence in sentences]
