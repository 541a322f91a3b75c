import pytest

from sciread.citations.exports.plain import read_plain
from sciread.moves.paragraphs import continues

SECTIONS = "Background: It is so.|Objective: To see.|Methods: We looked.|Results: We saw.|Conclusions: It is."


@pytest.mark.parametrize(
    "abstracts",
    [
        ["One abstract.", "Results of another were good.", "Patients were a third."],
        [SECTIONS, SECTIONS, "An unstructured one."],
        [SECTIONS + "|Trial registration: NCT0.|Keywords: sleep", "AIM: To see. RESULTS: We saw."],
        ["Abstract|Background|It is so.|Methods|We looked.|Results|We saw.", "Abstract|Another."],
        ["## Purpose\nTo see.|**Methods:** We looked.", "Purpose: To see again."],
        ["An opening with no heading.|Methods: We looked.|Results: We saw."],
        ["Importance: Great.|Objective: To see.|Results: We saw.", "Importance: Small.|Objective: To hear."],
        ["An unstructured one.", "BACKGROUND: It is so. RESULTS: We saw.", "OBJECTIVE: To see. RESULTS: We saw."],
    ],
)
def test_sections_stay_with_their_abstract(abstracts):
    expected = [abstract.replace("|", "\n\n") for abstract in abstracts]
    lines = enumerate("\n\n".join(expected).split("\n"), 1)
    assert [record.abstract for record in read_plain(lines, "pasted", "paragraph", continues)] == expected
