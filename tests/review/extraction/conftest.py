import pytest
from word_reader import WordReader

from sciread.readers.registry import ReaderSource
from sciread.review.extraction import run


@pytest.fixture
def reader(monkeypatch):
    words = WordReader()
    monkeypatch.setattr(ReaderSource, "load", lambda _: words)
    run._load.cache_clear()
    yield words
    run._load.cache_clear()
