import pytest

from sciread.audit.faults import SHORT, find_faults
from sciread.records import LabelledAbstract


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("This trial was prospectively registered.", [(0, "registration")]),
        ("ISRCTN@ .", [(0, "registration")]),
        ("Nurses were registered at one of two hospitals.", []),
        ("We searched Embase and ClinicalTrials.gov.", []),
        ("This work was partly supported by a foundation.", [(0, "funding")]),
        ("Funded by a charity.", [(0, "funding")]),
        ("The hypothesis was supported by the data.", []),
        ("The ethics committee agreed.", [(0, "ethics")]),
        ("Their age was 40 +/-|3 years.", [(0, "ends at +/- or an abbreviation")]),
        ("It took approx .|@ days .", [(0, "ends at +/- or an abbreviation")]),
        ("It killed E.|coli at once.", [(1, "starts mid-sentence")]),
        ("It binds DNA.|p53 does too.|mRNA rose.|120 patients came.", []),
        ("It fell (12% vs|13%) in all.", [(1, "cut inside brackets")]),
        ("1) We asked.|2) We listened.", []),
        ("We asked.|4.", [(1, "no word")]),
    ],
)
def test_faults_are_found_and_sound_sentences_left_alone(text, expected):
    sentences = text.split("|")
    abstract = LabelledAbstract("1", sentences, ["METHODS"] * len(sentences))
    assert [fault for fault in find_faults(abstract) if fault[1] != SHORT] == expected


def test_order_is_judged_on_the_five_moves_only():
    labels = ["OBJECTIVE", "OTHER", "RESULTS", "OTHER", "METHODS", "RESULTS"]
    abstract = LabelledAbstract("1", ["A sentence that is long enough to pass."] * 6, labels)
    assert list(find_faults(abstract)) == [(4, "out of order")]
