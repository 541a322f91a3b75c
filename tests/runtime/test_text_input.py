import gzip
import io
import logging
import pickle
import random

import pytest

from sciread.runtime.inputs import ChoiceError, decode, read_lines, read_text, text_stream

SAVED = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]
TEXTS = ["é", "5 µg", "Müller, Zürich: „groß“ ± 3 °C – 5 €", "« thé\xa0»", "plain", "±±±±§§§¶¶ ½¾"]
FILLER = "a line of plain text\n" * 30_000


@pytest.mark.parametrize("encoding", SAVED)
@pytest.mark.parametrize("named", [None, "utf-8", "cp1252", "utf-16", "utf-16-le"])
def test_what_windows_saves_is_read_whatever_is_named(encoding, named):
    assert [decode(text.encode(encoding), "a", named) for text in TEXTS] == TEXTS


@pytest.mark.parametrize("encoding", SAVED)
def test_the_first_accent_may_come_late_in_a_gzipped_file(tmp_path, encoding):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(f"{FILLER}Müller\r\n".encode(encoding), 1))
    assert list(read_lines(tmp_path / "a.txt.gz"))[-1] == (30_001, "Müller")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_character_may_stand_across_two_blocks(encoding):
    letters = "é€" if encoding == "cp1252" else "é€😀"
    for shift in range(-4, 2):
        text = "é" * (shift > -3) + "a" * ((1 << 18) // (2 if encoding == "utf-16" else 1) + shift) + letters
        assert decode(text.encode(encoding), "a") == text


def test_any_utf8_is_read_as_utf8():
    rng = random.Random(1)
    for _ in range(200):
        top = rng.choice([0xFF, 0x3FF, 0xD7FF])
        text = "".join(chr(rng.randint(1, top)) for _ in range(rng.randint(1, 40)))
        assert decode(text.encode(), "a", rng.choice([None, "cp1251"])) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Dvořák", "cp1250"), ("Müller", "mac-roman"), ("看護師の睡眠", "shift-jis"), ("Müller", "utf-16-be")],
)
def test_a_named_encoding_holds_only_for_what_is_not_unicode(text, encoding):
    assert {decode(text.encode(saved), "a", encoding) for saved in (encoding, "utf-8", "utf-16")} == {text}


@pytest.mark.parametrize(
    "data",
    [
        "Müller".encode() + b" caf\xe9",
        b"caf\xe9" + FILLER.encode() + "Müller".encode(),
        "Müller".encode() + FILLER.encode() + b"caf\xe9",
        "Müller é".encode()[:-1],
        "Müller".encode("utf-16")[:-1],
        "Miller".encode("utf-16-le"),
        "Miller".encode("utf-16-be"),
        b"\xef\xbb\xbfcaf\xe9",
        b"\x81\x8d",
        "Медсестры спят".encode("cp1251"),
        "夜班护士的睡眠质量研究".encode("gbk"),
    ],
    ids=range(11),
)
def test_mixed_cut_or_unknown_text_is_refused(tmp_path, data):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(ChoiceError, match=r"a\.txt: this is not UTF-8.*save it as UTF-8") as caught:
        read_text(tmp_path / "a.txt", 10**7)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_a_stream_is_read_as_it_comes_and_left_open():
    stream = io.BytesIO(FILLER.encode() * 4)
    with text_stream(stream, "a") as text:
        assert text.readline() == "a line of plain text\n"
    assert stream.tell() < len(FILLER)


def test_a_guess_of_windows_1252_is_said_once(caplog):
    with caplog.at_level(logging.INFO):
        for source, encoding in [("guessed", None), ("guessed", None), ("named", "cp1252")]:
            decode(b"caf\xe9", source, encoding)
    assert [message.split(";")[0] for message in caplog.messages] == ["guessed is read as Windows-1252 text"]


def test_a_name_that_a_database_garbled_does_not_stop_a_windows_file():
    text = "Müller – 5 µg. " * 10 + "MÃ¼ller"
    assert decode(text.encode("cp1252"), "a") == text
