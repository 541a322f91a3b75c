import pytest
from hypothesis import given
from hypothesis import strategies as st

from sciread.readers.restore import restore

SOURCE = "Yield was 4.1 ± 0.3 kg (p < 0.05). We stained α-actin and TNF-α for 20 μs, with β = 2 and $x_{i}^{2}$ fixed."


@pytest.mark.parametrize(
    ("written", "restored"),
    [
        ("p  0.05", "p < 0.05"),
        ("p <unk> 0.05", "p < 0.05"),
        ("<unk> 0.05", "< 0.05"),
        ("4.1 <unk> 0.3 kg", "4.1 ± 0.3 kg"),
        ("<unk>-actin and TNF-<unk>", "α-actin and TNF-α"),
        ("20 <unk>s", "20 μs"),
        ("= 2", "β = 2"),
        ("$x_<unk>i<unk>2<unk>$", "$x_{i}^{2}$"),
        ("4.1 0.3 kg, roughly, for 20 s", "4.1 ± 0.3 kg, roughly, for 20 μs"),
        ("4.1", "4.1"),
        ("nothing <unk> like it", "nothing like it"),
        ("", ""),
    ],
)
def test_quotes_get_the_papers_characters_back(written, restored):
    assert restore(written, SOURCE) == restored


TEXT = st.text("ab1. ,-=<±α{}\n", max_size=30)


@given(TEXT, TEXT)
def test_restoring_never_changes_the_letters_and_digits_that_the_model_wrote(answer, source):
    def kept(text):
        return [character for character in text if character in "ab1"]

    assert kept(restore(answer, source)) == kept(answer)
