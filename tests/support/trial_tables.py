"""Extracted tables of made-up trials, with two questions and two outcomes, that no reader had to fill in."""

from sciread import Answer, Table
from sciread.readers.locating import cell_evidence
from sciread.readers.outcomes.records import OutcomeAnswer, OutcomeQuery, OutcomeValue
from sciread.records import Passage
from sciread.review.extraction import Cell, Field, Form, Review, Row

COUNTRY, SIZE = Field("country", "Where?"), Field("size", "How many?", kind="number")
PAIN = Field("pain", "pain", outcome=OutcomeQuery("pain", "yoga", "usual care", "continuous"))
FALLS = Field("falls", "falls", outcome=OutcomeQuery("falls", "yoga", "usual care", "binary"))
COUNTRIES = ("Norway", "Chile", "Kenya", "Nepal", "Ghana", "Japan")


def quoted(text, page=2, **more):
    passage = Passage(f"We found {text} on page {page}.", "Results", page)
    return Answer(text, True, [passage.evidence(9, 9 + len(text))], 0.9, **more)


def trial(number):
    """Return the row of a trial whose numbers all follow from its own."""
    n1, n2, mean1, mean2 = 30 + number, 28 + number, 3.5 + number, 4.25 + number
    rows = [["", f"Yoga (n = {n1})", f"Usual care (n = {n2})"], ["Pain", f"{mean1} (1.2)", f"{mean2} (1.4)"]]
    table = Table("Table 2. Outcomes", [*rows, ["Falls", str(number + 1), str(number + 4)]], 1, page=5)

    def outcome(**values):
        details = {name: OutcomeValue(n, cell_evidence(table, row, int(name[-1]))) for name, (n, row) in values.items()}
        return Cell.of(OutcomeAnswer(details, ("Yoga", "Usual care"), "Pain", 0.8))

    cells = {
        "country": Cell.of(quoted(COUNTRIES[number], alternatives=[quoted(f"Peru {number}", page=7)])),
        "size": Cell.of(quoted(str(n1 + n2))),
        "pain": outcome(n1=(n1, 0), mean1=(mean1, 1), sd1=(1.2, 1), n2=(n2, 0), mean2=(mean2, 1), sd2=(1.4, 1)),
        "falls": outcome(events1=(number + 1, 2), n1=(n1, 0), events2=(number + 4, 2), n2=(n2, 0)),
    }
    return Row(f"{number}.pdf", f"Yoga in {COUNTRIES[number]}", cells=cells, sha256=f"{number:064}")


def trials(count=3, fields=(COUNTRY, SIZE, PAIN, FALLS), accepted=False):
    rows = [trial(number) for number in range(count)]
    for row in rows:
        row.cells = {field.name: row.cell(field).accept() if accepted else row.cell(field) for field in fields}
    return Review(Form("trials.yaml", tuple(fields)), rows, "fast (12345678)")
