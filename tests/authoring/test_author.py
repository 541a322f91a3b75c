import csv
import json
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest
from hand_edits import editing, read_rows

import sciread
from sciread.authoring.openreview import read_forums
from sciread.corpora.scimrc.categories import CATEGORIES
from sciread.corpora.scimrc.questions import read_questions
from sciread.corpora.scimrc.reference_questions import REFERENCE_QUESTIONS

SAMPLE = Path(sciread.__file__).parent / "corpora/sample/paper.md"
PAPER = sciread.read_paper(SAMPLE)
BASELINES = "a fixed loudness threshold, a support vector machine, and a random forest"
FILLED = [
    ("Which baselines?", BASELINES, "Baseline", "extractive", f"We compared PipeEar with three baselines: {BASELINES}"),
    ("Was it tested in winter?", "no", "Limitations", "yes_no", "We did not test the detector in winter"),
    (
        "=1+1, or how long is training?",
        "=20 min; α",
        "Complexity",
        "generative",
        "Training took 20 minutes on a laptop.",
    ),
    ("Who paid?", "", "Publication Details", "unanswerable", ""),
]
ROWS = [
    dict(zip(("question", "answer", "category", "answer_type", "evidence"), row, strict=True))
    | {"paper": "paper", "accept": "yes", "perspective": "beginner", "made_by": "model"}
    for row in FILLED
]
SPLIT, COST = "How did you split the data?", "What does one sensor cost?"
ON_SPLIT = "We split the data by hydrant, so that no hydrant appears in both training and testing."
ON_COST = "One sensor would cost forty euros; ask Ada Example (ada@example.org) or ~Bo_Sample1."


def notes(version):
    def note(key, parent, signature, **content):
        content = {name: {"value": value} for name, value in content.items()} if version == 2 else content
        return {"id": key, "forum": "f1", "replyto": parent, "signatures": [signature], "content": content}

    authors = {"authors": ["Ada Example", "Bo Sample"], "authorids": ["ada@example.org", "~Bo_Sample1"]}
    signed = "Venue/Paper1/Authors" if version == 2 else "~Ada_Example1"
    return [
        note("f1", None, signed, title=PAPER.title.upper(), **authors),
        note("r1", "f1", "Venue/Paper1/AnonReviewer1", review=f"1. {SPLIT}\n2. {COST}", rating="6: Good, is it not?"),
        note("a1", "r1", signed, comment=f"> {SPLIT}\n\n{ON_SPLIT}"),
        note("a2", "a1", signed, comment=f"> {COST}\n\n{ON_COST}"),
        note("c1", "r1", "~Cy_Passerby1", comment="I guess that they split the data at random."),
    ]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(rows, name="sheet.csv", above="", **options):
    with Path(name).open("w", encoding="utf-8", newline="") as stream:
        stream.write(above)
        csv.writer(stream, **options).writerows([rows[0], *(row.values() for row in rows)])
    return name


def load(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


@pytest.fixture
def imported(cli):
    def run(*arguments, papers=SAMPLE):
        result = cli("author", "import", *arguments, "--papers", papers, "--out", "out.jsonl")
        assert result.code == 0, result.err
        return {question.text: question for question in read_questions("out.jsonl")}

    return run


@pytest.fixture
def expert(cli):
    def run(export, *options):
        Path("forum.json").write_text(json.dumps(export))
        return cli("author", "expert", "forum.json", "--out", "sheet.csv", *options)

    return run


def test_a_workbook_is_imported_as_it_is_shown_and_formulas_without_results_are_named(imported, cli):
    def save_answers(*cells):
        book = openpyxl.Workbook()
        book.active.append(list(ROWS[2]))
        for number, (value, code) in enumerate(cells, 2):
            book.active.append(list((ROWS[2] | {"question": f"Question {number}?", "answer": value}).values()))
            book.active.cell(number, 2).number_format = code
        book.save("sheet.xlsx")

    save_answers((0.91, "0%"), (12400, "#,##0"), (0.5, "0.00"))
    assert sorted(question.answers[0] for question in imported("sheet.xlsx").values()) == ["0.50", "12,400", "91%"]
    save_answers(("=1+1", "0"), ("=A1", "0"))
    message = cli("author", "import", "sheet.xlsx", "--papers", SAMPLE, "--out", "out.jsonl").err
    assert "row 2: the formula '=1+1' in the column 'answer' has no result" in message and "row 3:" in message


def test_evidence_from_a_table_stays_in_the_paper_of_the_dataset(imported, cli):
    table = "Table 1: Yields.\n\n| Crop | Dry | Wet |\n|---|---|---|\n| Oats | 2.5 | 4.0 |\n| Rye | 3.1 | 3.3 |\n"
    Path("paper.md").write_text(f"# Crops\n\n## Results\n\nRye does well when it is dry.\n\n{table}")
    row = ROWS[0] | {"question": "How much rye?", "answer": "3.1", "evidence": "Rye\t3.1  3.3"}
    [question] = imported(save([row]), papers="paper.md").values()
    assert question.references[0].evidence == ["Rye | Dry: 3.1 | Wet: 3.3"]
    assert "Rye | Dry: 3.1 | Wet: 3.3" in question.paper.sections[-1].paragraphs
    assert "not in the paper" not in cli("build", "scimrc", "out.jsonl", "--out", "dataset").err
    assert "license_name: terms-of-each-source" in Path("dataset/README.md").read_text()


def test_the_beginners_sheet_has_every_category_and_the_paper(cli):
    assert cli("author", "beginner", SAMPLE, "--out", "sheet.xlsx").code == 0
    book = openpyxl.load_workbook("sheet.xlsx")
    columns = {name: cells for name, *cells in zip(*book["Questions"].values, strict=True)}
    assert columns["category"] == list(CATEGORIES) and set(columns["made_by"]) == {"model"}
    assert set(columns["question"]) == set(REFERENCE_QUESTIONS.values())
    assert [text for *_, text in book["Paper"].values][2:] == [passage.text for passage in PAPER.passages()]


def test_a_students_sheet_is_imported_once_its_brief_is_not_marked_wrong(cli, imported):
    cli("author", "student", SAMPLE, "--out", "sheet.csv")
    rows = load("sheet.csv")
    assert [row["facet"] for row in rows if row["brief"]] == ["purpose", "method", "findings", "value"]
    rows[0] |= {"answer": "Leaks", "answer_type": "generative", "evidence": rows[0]["brief"], "accept": "yes"}
    rows[0]["brief_ok"] = "no"
    assert "marked wrong" in cli("author", "import", save(rows), "--papers", SAMPLE, "--out", "out.jsonl").err
    rows[0]["brief_ok"] = "yes"
    [question] = imported(save(rows)).values()
    assert (question.perspective, question.category, question.provenance) == ("student", "Motivation", "person")


@pytest.mark.parametrize("name", ["sheet.xlsx", "sheet.csv"])
def test_a_sheet_gains_papers_and_keeps_every_row_that_it_had(cli, name):
    cli("author", "beginner", SAMPLE, "--out", name)
    with editing(Path(name)) as rows:
        rows[:2] = [ROWS[0] | {"asked by": "me"}, rows[0] | {"question": "Why leaks?"}, {"question": "And why now?"}]
    before = [{key: text for key, text in row.items() if text} for row in read_rows(Path(name))]
    Path("moss.md").write_text("# Moss\n\nWe counted moss.")
    assert cli("author", "beginner", "moss.md", SAMPLE, "--out", name).code == 0
    after = [{key: text for key, text in row.items() if text} for row in read_rows(Path(name))]
    assert (after[: len(before)], {row["paper"] for row in after[len(before) :]}) == (before, {"moss"})
    Path("moss.md").write_text("# Bees\n\nWe counted bees.")
    assert "a paper with another title" in cli("author", "beginner", "moss.md", "--out", name).err
    assert "for the perspective 'beginner'" in cli("author", "student", SAMPLE, "--out", name).err


def test_an_existing_sheet_is_replaced_only_on_request(cli):
    Path("sheet.csv").write_text("work")
    assert "--overwrite" in cli("author", "beginner", SAMPLE, "--out", "sheet.csv").err
    assert Path("sheet.csv").read_text() == "work"
    assert cli("author", "beginner", SAMPLE, "--out", "sheet.csv", "--overwrite").code == 0


@pytest.mark.parametrize(
    "export",
    [notes(1), {"notes": notes(2)[::-1]}, notes(2)[0] | {"details": {"replies": notes(2)[1:]}}],
    ids=["API v1", "API v2", "replies among the details"],
)
def test_the_experts_sheet_has_pairs_and_evidence_but_no_names(expert, export):
    assert expert(export, "--papers", SAMPLE).code == 0
    split, cost = load("sheet.csv")
    assert (split["question"], split["answer"], split["answer_type"]) == (SPLIT, ON_SPLIT, "extractive")
    assert split["evidence"] == PAPER.sections[1].paragraphs[0]
    assert (cost["question"], cost["answer_type"], cost["evidence"]) == (COST, "unanswerable", "")
    assert cost["answer"].startswith("One sensor would cost forty euros; ask [removed]")
    assert not any(name in Path("sheet.csv").read_text("utf-8") for name in ("Ada", "@", "Sample", "Passerby"))


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        ([], "there is no note"),
        ({"title": "Moss"}, "a note needs an `id`"),
        ([notes(1)[1] | {"content": "text"}], "must be an object"),
        ([notes(1)[1] | {"content": {"review": "why " * 60_000}}], "limit of 200,000 characters"),
        (notes(1)[:2], "no reviewer's question has a reply"),
        ([*notes(1)[:2], notes(1)[2] | {"ddate": 1}], "no reviewer's question has a reply"),
    ],
)
def test_an_unusable_export_gets_its_cause(expert, export, cause):
    result = expert(export)
    assert result.code and cause in result.err and not Path("sheet.csv").exists()


def test_a_forum_without_its_paper_is_named_and_can_be_matched_by_id(expert):
    assert "'f1'; name it with --paper-ids" in expert(notes(2)[1:], "--papers", SAMPLE).err
    Path("ids.json").write_text('{"f1": "paper"}')
    expert(notes(2)[1:], "--papers", SAMPLE, "--paper-ids", "ids.json", "--overwrite")
    assert {row["paper"] for row in load("sheet.csv")} == {"paper"}


def test_proposals_stay_model_made_until_accepted_and_the_card_counts_both(cli, expert, imported):
    expert(notes(2), "--papers", SAMPLE)
    assert "--unreviewed" in cli("author", "import", "sheet.csv", "--papers", SAMPLE, "--out", "out.jsonl").err
    rows = load("sheet.csv")
    rows[0]["accept"] = "yes"
    assert list(imported(save(rows))) == [SPLIT]
    questions = imported("sheet.csv", "--unreviewed")
    assert {text: question.provenance for text, question in questions.items()} == {SPLIT: "person", COST: "model"}
    assert cli("build", "scimrc", "out.jsonl", "--out", "dataset").code == 0
    assert "1 were written or accepted by a person, and 1 are model-made" in Path("dataset/README.md").read_text(
        "utf-8"
    )


def test_each_answer_type_is_imported_with_its_paragraph_and_words(imported):
    rejected = ROWS[0] | {"question": "Why?", "accept": "no", "category": "never checked"}
    added = ROWS[1] | {"question": "In frost?", "paper": "", "accept": "", "perspective": "", "made_by": ""}
    questions = imported(save([*ROWS, rejected, added]))
    assert len(questions) == 5 and {question.provenance for question in questions.values()} == {"person"}
    references = [questions[row["question"]].references[0] for row in ROWS]
    assert [reference.text for reference in references] == [BASELINES, "No", "=20 min; α", "Unanswerable"]
    assert [reference.answer_type for reference in references] == [row["answer_type"] for row in ROWS]
    assert (references[0].evidence, references[0].highlights) == (PAPER.sections[3].paragraphs, [ROWS[0]["evidence"]])


def test_evidence_copied_from_a_pdf_is_found_and_two_rows_give_two_references(imported):
    copied = ROWS[0] | {
        "paper": "Paper",
        "evidence": "a ﬁxed loudness thresh-\nold,  a support vector machine",
        "answer": "A fixed",
    }
    [question] = imported(save([ROWS[0], copied])).values()
    assert question.references[0].highlights == ["a fixed loudness threshold, a support vector machine"]
    assert question.answers == ["A fixed", BASELINES]


def test_every_faulty_row_of_every_sheet_is_reported_at_once(cli):
    faults = {
        "one of the 28": {"category": "Gossip"},
        "'Training took 2' is not in the paper": {"evidence": "Training took 2", "answer_type": "generative"},
        "'a linear model' is not in the evidence": {"answer": "a linear model"},
        "must be yes or no, not 'maybe'": {"answer_type": "yes_no", "answer": "maybe"},
        "'other' is not among --papers": {"paper": "other"},
        "accept must be yes, no or empty": {"accept": "later"},
        "an unanswerable question has evidence": {"answer_type": "unanswerable"},
        "the answer is empty; also, the evidence is empty": {"answer": "", "evidence": ""},
        "has the category Baseline in a.csv, row 2": {"category": "Methods", "answer": "random forest"},
    }
    sheets = save(ROWS[:1] + [ROWS[0] | change for change in faults.values()], "a.csv"), save([{"x": 1}], "b.csv")
    result = cli("author", "import", *sheets, "--papers", SAMPLE, "--out", "out.jsonl")
    lines = result.err.splitlines()[1:]
    for number, cause in enumerate(faults, 3):
        assert any(f"a.csv, row {number}: " in line and cause in line for line in lines), cause
    assert result.code and len(lines) == len(faults) + 1 and not Path("out.jsonl").exists()


def test_a_reordered_and_retyped_sheet_gives_the_same_file(imported):
    shutil.copy(SAMPLE, "2101.00010.md")
    imported(save([row | {"paper": "2101.00010"} for row in ROWS]), papers="2101.00010.md")
    clean = Path("out.jsonl").read_bytes()
    retyped = [
        row | {"paper": "2101,0001", "accept": "TRUE", "category": f"{CATEGORIES.index(row['category']) + 1}.0"}
        for row in ROWS
    ]
    retyped[0]["question"] = "Which\xa0baselines?"
    retyped[1] |= {"answer": "FALSE", "answer_type": "Yes/No"}
    rows = [{name.title().replace("_", " "): row[name] for name in reversed(row)} for row in reversed(retyped)]
    rows.insert(2, dict.fromkeys(rows[0], ""))
    imported(save(rows, above="Our questions\n\n", delimiter=";"), papers="2101.00010.md")
    assert Path("out.jsonl").read_bytes() == clean


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice (soffice)")
def test_a_sheet_of_format_1_opens_also_when_resaved_by_libreoffice(imported, tmp_path):
    sheet = Path(__file__).parents[1] / "fixtures/format1/collection.xlsx"
    clean = imported(save(ROWS))
    assert imported(sheet) == clean
    office = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless", "--convert-to"]
    for ending, options in {"xlsx": "", "csv": ":Text - txt - csv (StarCalc):59,34,76"}.items():
        subprocess.run([*office, ending + options, sheet], check=True, capture_output=True)
        assert imported(f"collection.{ending}") == clean


def test_a_sheet_of_a_later_format_is_refused(cli):
    result = cli("author", "import", save([ROWS[0] | {"format_version": 2}]), "--papers", SAMPLE, "--out", "a.jsonl")
    assert "needs a newer sciread" in result.err


def test_real_forums_give_verbatim_pairs_and_no_addresses(cli, real_data):
    folder = real_data / "reviews/openreview_v1"
    assert cli("author", "expert", folder, "--out", "sheet.xlsx").code == 0
    forums = {forum.id: forum for forum in read_forums(folder.iterdir())}
    rows = list(openpyxl.load_workbook("sheet.xlsx").active.values)[1:]
    assert len(forums) == 27 and len(rows) > 100
    for key, question, answer, *others in rows:
        forum, cells = forums[key], " ".join(map(str, [question, answer, *others]))
        replies = [reply for exchange in forum.exchanges for reply in exchange.replies] + forum.general_replies
        assert any(question.partition("[removed]")[0] in exchange.text for exchange in forum.exchanges)
        assert any(answer.partition("[removed]")[0] in reply for reply in replies)
        assert forum.identities and not any(name in cells for name in forum.identities)
