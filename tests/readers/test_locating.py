from sciread import Paper, Section, Table
from sciread.readers.locating import cell_evidence, locate
from sciread.readers.places import marked_cells

PAPER = Paper(
    "Naps", "", [Section("Methods", ["Of 1,200 nurses, 2.5 slept.", "In all 200 Night–shift nurses."], [1, 2])]
)


def test_typed_words_are_found_whole_whatever_their_case_and_dashes():
    found = [locate(PAPER, text) for text in ("200", "night-shift  NURSES", "5", "urse")]
    assert [each and (each.highlight, each.page) for each in found] == [
        ("200", 2),
        ("Night–shift nurses", 2),
        None,
        None,
    ]
    assert [locate(PAPER, "nurses", near).page for near in ([], [found[0]])] == [1, 2]


def test_each_cell_of_a_table_is_marked_in_its_own_column():
    table = Table("Table 1", [["", "A (n = 5)", "B (n = 5)"], ["Falls", "5", "5"]], 1, page=3)
    for row, column in [(0, 1), (0, 2), (1, 0), (1, 1), (1, 2)]:
        evidence = cell_evidence(table, row, column)
        assert (evidence.highlight, [*marked_cells(evidence)], evidence.page) == (table.rows[row][column], [column], 3)
