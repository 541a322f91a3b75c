import csv
import json
import random
import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest
from hand_edits import editing
from hand_edits import read_rows as sheet_rows
from sklearn.metrics import cohen_kappa_score, confusion_matrix

from sciread.corpora.dataset import INFO_FILE, read_info, read_rows
from sciread.corpora.rcmr.build import build_rcmr
from sciread.corpora.rcmr.move_corpus import load_moves
from sciread.corpora.rcmr.rct_text import read_rct_text, write_rct_text
from sciread.records import MOVES, LabelledAbstract
from sciread.runtime.outputs import whole_folder
from sciread.runtime.project import SAMPLE
from sciread.sheets import read_table

SENTENCES = [
    "Poor sleep is a common problem among nurses.",
    "The aim of this study was to test a nap room.",
    "=40 nurses were randomly assigned; two groups, “blinded”.",
    "Errors fell significantly, by 12% (p < 0.01).",
    "These findings suggest that naps may be useful.",
]


@pytest.fixture
def corpus(tmp_path):
    abstracts = [LabelledAbstract(f"{number:03d}", SENTENCES, list(MOVES)) for number in range(30)]
    write_rct_text(abstracts, tmp_path / "corpus.txt")
    return tmp_path / "corpus.txt"


@pytest.fixture
def sample(cli, tmp_path):
    def draw(source, *options):
        assert cli("audit", "sample", source, "--out", tmp_path / "blank.csv", "--overwrite", *options).code == 0
        with (tmp_path / "blank.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return draw


@pytest.fixture
def save(tmp_path):
    def write(name, rows, edits=None, above="", **dialect):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            file.write(above)
            writer = csv.DictWriter(file, list(rows[0]), **dialect)
            writer.writeheader()
            writer.writerows(row | {"code": (edits or {}).get(index, row["code"])} for index, row in enumerate(rows))
        return tmp_path / name

    return write


def scores(cli, *arguments):
    result = cli("audit", "score", *arguments, "--json")
    assert result.code == 0, result.err
    return json.loads(result.out)


def test_the_sample_is_seeded_and_holds_whole_abstracts(sample, corpus):
    rows = sample(corpus, "--size", 4)
    assert [(row["position"], row["code"]) for row in rows] == [(code, code) for code in "12345"] * 4
    assert sample(corpus, "--size", 4) == rows == sample(corpus, "--size", 9)[:20]
    assert sample(corpus, "--size", 4, "--seed", 1) != rows
    assert len(sample(corpus)) == 150


@pytest.mark.parametrize("name", ["audit.xlsx", "audit.csv"])
def test_a_larger_sample_keeps_the_codes_and_another_is_refused(cli, corpus, tmp_path, name):
    cli("audit", "sample", corpus, "--size", 2, "--out", out := tmp_path / name)
    with editing(out) as rows:
        rows[0] |= {"code": 2, "note": "an aim"}
        rows[1]["code"] = ""
        rows.reverse()
    edited = out.read_bytes()
    assert "not in the new sample" in cli("audit", "sample", corpus, "--size", 2, "--seed", 1, "--out", out).err
    assert cli("audit", "sample", corpus, "--size", 3, "--out", out).code == 0
    rows = sheet_rows(out)
    assert (len(rows), [(row["code"], row["note"]) for row in rows[:3]]) == (15, [("2", "an aim"), ("", ""), ("3", "")])
    assert [path.read_bytes() for path in tmp_path.glob("*backup*")] == [edited]


def test_a_corrected_corpus_replaces_only_an_earlier_one(cli, corpus, sample, save, tmp_path_factory):
    sheet, outs = save("mine.csv", sample(corpus, "--size", 2), {0: 2}), tmp_path_factory.mktemp("outs")
    with whole_folder(outs / "dataset") as draft:
        (draft / INFO_FILE).write_text("{}")
    runs = (cli("audit", "score", sheet, "--corpus", corpus, "--out", outs / name) for name in ("a", "a", "dataset"))
    assert [result.code for result in runs] == [0, 0, 1]
    assert (outs / "dataset" / INFO_FILE).exists()


def test_a_sheet_is_not_overwritten_unasked(cli, corpus, tmp_path):
    (tmp_path / "done.csv").write_text("a week of work")
    assert "--overwrite" in cli("audit", "sample", corpus, "--out", tmp_path / "done.csv").err
    assert (tmp_path / "done.csv").read_text() == "a week of work"


def test_scores_are_scikit_learns(cli, sample, save, corpus):
    rows, rng = sample(corpus), random.Random(0)
    given = [int(row["code"]) for row in rows]
    first, second = ([code if rng.random() < 0.8 else rng.randint(1, 5) for code in given] for _ in range(2))
    sheets = save("a.csv", rows, dict(enumerate(first))), save("b.csv", rows[:100], dict(enumerate(second)))
    found = scores(cli, *sheets)
    compared = [(given, first), (given[:100], second[:100]), (first[:100], second[:100])]
    for result, pair in zip([*found["reviewers"], *found["pairs"]], compared, strict=True):
        assert result["kappa"] == pytest.approx(cohen_kappa_score(*pair), abs=1e-12)
        assert result["confusion_matrix"] == confusion_matrix(*pair).tolist()
    assert f"{100 * cohen_kappa_score(first[:100], second[:100]):.2f}" in cli("audit", "score", *sheets).out


def test_wrong_sentences_are_counted_by_move_and_abstract(cli, sample, save, corpus):
    rows = sample(corpus, "--size", 3)
    [found] = scores(cli, save("a.csv", rows, {0: 2, 1: 1, 5: 2, 14: ""}))["reviewers"]
    assert (found["sentences"], found["unchecked"], found["abstracts"]) == (14, 1, 3)
    assert found["per_move"]["BACKGROUND"] == {"sentences": 3, "wrong": 2, "in_abstracts": 2}
    assert found["wrong_per_abstract"] == {rows[0]["pmid"]: 2, rows[5]["pmid"]: 1}


def test_however_a_sheet_comes_back_the_result_is_the_same(cli, sample, save, corpus):
    rows = sample(corpus, "--size", 4)
    clean = cli("audit", "score", save("a.csv", rows, {0: 3, 1: 3, 7: 4, 8: 3, 9: 1}))
    for index, code in {0: "3.0", 1: " method", 7: "Results", 8: "3 = Methods", 9: "1,0"}.items():
        rows[index]["code"] = code
    rows = [{name.upper(): text for name, text in reversed(row.items())} for row in reversed(rows)]
    rows = [row | {"code": row.pop("CODE"), "PMID": row["PMID"] + ".0"} for row in rows]
    rows = [{name: text for name, text in row.items() if name != "CODE"} for row in rows]
    rows.insert(3, dict.fromkeys(rows[0], ""))
    assert cli("audit", "score", save("a.csv", rows, above="Audit, first round\n\n", delimiter=";")) == clean


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice (soffice)")
def test_a_sheet_resaved_by_libreoffice_gives_scikit_learns_kappa(cli, corpus, tmp_path):
    cli("audit", "sample", corpus, "--out", tmp_path / "edited.xlsx")
    book, rng = openpyxl.load_workbook(tmp_path / "edited.xlsx"), random.Random(1)
    cells = book["audit"]["E"][1:]
    given = [cell.value for cell in cells]
    for cell in rng.sample(cells, 25):
        cell.value = rng.randint(1, 5)
    book.save(tmp_path / "edited.xlsx")
    expected = cohen_kappa_score(given, [cell.value for cell in cells])
    assert expected < 0.9
    office = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    for ending, options in {"xlsx": "", "csv": ":Text - txt - csv (StarCalc):59,34,76"}.items():
        convert = ["--convert-to", ending + options, "--outdir", tmp_path / "saved", tmp_path / "edited.xlsx"]
        subprocess.run([*office, *convert], check=True, capture_output=True)
        saved = tmp_path / "saved" / f"edited.{ending}"
        assert scores(cli, saved)["reviewers"][0]["kappa"] == pytest.approx(expected, abs=1e-12)
        assert [row["sentence"] for row in read_table(saved, ["sentence"])] == SENTENCES * 30
    [rule] = openpyxl.load_workbook(tmp_path / "saved/edited.xlsx")["audit"].data_validations.dataValidation
    assert (rule.type, rule.formula1, str(rule.sqref)[:3]) == ("list", '"1,2,3,4,5"', "E2:")


def test_a_corrected_corpus_of_format_1_keeps_its_corrections_in_the_next_audit(cli, tmp_path):
    old, sheet, out = Path(__file__).parents[1] / "fixtures/format1/corrected", tmp_path / "a.csv", tmp_path / "again"
    assert cli("audit", "sample", old / "test.txt", "--out", sheet).code == 0
    assert "1 person-made" in cli("audit", "score", sheet, "--corpus", old / "test.txt", "--out", out).err
    assert "999000009,1,BACKGROUND,OBJECTIVE,person" in (out / "corrections.csv").read_text(encoding="utf-8")


def test_a_sheet_of_format_1_still_opens(cli):
    [found] = scores(cli, Path(__file__).parents[1] / "fixtures/format1/audit.xlsx")["reviewers"]
    assert (found["sentences"], found["wrong_per_abstract"], found["kappa"]) == (5, {"1": 1}, pytest.approx(0.75))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"code": "6"}, "row 3: code is '6', not a number from 1 to 5 or a move's name (1 more faulty: row 5)"),
        ({"code": "2.5"}, "row 3: code is '2.5'"),
        ({"code": "=1+2"}, "row 3: code is '=1+2'"),
        ({"code": "3 Results"}, "row 3: code is '3 Results'"),
        ({"corpus_code": "5"}, "row 3: corpus_code or corpus_move was changed"),
        ({"position": "1"}, "row 3: the same sentence has another code in row 2"),
        ({"pmid": ""}, "row 3: the row has lost its pmid"),
        ({"format_version": "2"}, "format version 2 needs a newer sciread"),
    ],
)
def test_a_faulty_row_is_named(cli, sample, save, corpus, change, message):
    rows = sample(corpus, "--size", 1)
    result = cli("audit", "score", save("a.csv", [row | change if i in (1, 3) else row for i, row in enumerate(rows)]))
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert message in result.err


def test_other_labels_get_further_codes_and_repeated_ids_stay_apart(cli, sample, save, tmp_path):
    write_rct_text([LabelledAbstract("0", SENTENCES[:2], ["OTHER", "METHODS"])] * 2, tmp_path / "other.txt")
    rows = sample(tmp_path / "other.txt")
    assert {(row["pmid"], row["code"]) for row in rows} == {("0", "6"), ("0", "3"), ("0#2", "6"), ("0#2", "3")}
    [found] = scores(cli, save("a.csv", rows, {1: "other"}))["reviewers"]
    assert found["confusion_matrix"][2] == [0, 0, 1, 0, 0, 1]


def test_a_majority_corrects_the_corpus(cli, sample, save, corpus, tmp_path):
    rows = sample(corpus, "--size", 1)
    sheets = save("a.csv", rows, {0: 2, 1: 1, 2: 4}), save("b.csv", rows, {0: 2, 2: ""})
    result = cli("audit", "score", *sheets, "--corpus", corpus, "--out", tmp_path / "fixed")
    assert "2 person-made and 0 model-made labels, 1 disputed" in result.err
    pairs = zip(read_rct_text(corpus), read_rct_text(tmp_path / "fixed/corpus.txt"), strict=True)
    [(old, new)] = [(old, new) for old, new in pairs if old != new]
    assert (int(new.id), new.sentences) == (int(rows[0]["pmid"]), old.sentences)
    assert new.labels == ["OBJECTIVE", "OBJECTIVE", "RESULTS", "RESULTS", "CONCLUSIONS"]


@pytest.mark.parametrize(
    ("change", "message"), [({"pmid": "99"}, "no abstract 99"), ({"sentence": "Other words."}, "another sentence")]
)
def test_a_sheet_of_another_corpus_corrects_nothing(cli, sample, save, corpus, tmp_path, change, message):
    sheet = save("a.csv", [row | change for row in sample(corpus, "--size", 1)])
    assert message in cli("audit", "score", sheet, "--corpus", corpus, "--out", tmp_path / "fixed").err
    assert not (tmp_path / "fixed").exists()


def test_a_models_label_stays_model_made_until_a_person_accepts_it(cli, sample, save, tmp_path):
    def correct(sheet, source, out, *options):
        assert cli("audit", "score", sheet, "--corpus", source, "--out", tmp_path / out, *options).code == 0
        card = (tmp_path / out / "README.md").read_text().splitlines()
        return [int(line.split("|")[2]) for line in card if line.startswith(("| Person-made", "| Model-made"))]

    wrong = ["BACKGROUND", "OBJECTIVE", "METHODS", "BACKGROUND", "CONCLUSIONS"]
    corpus = tmp_path / "train.txt"
    write_rct_text([LabelledAbstract(name, SENTENCES, wrong) for name in "abc"], corpus)
    rows = sample(corpus, "--model", "default", "--confidence", 0.7)
    assert [(row["position"], row["code"], row["model_move"]) for row in rows[:3]] == [("4", "1", "RESULTS")] * 3
    assert len(rows) == 15 and SENTENCES[4] in rows[0]["context"]
    sheet = save("a.csv", rows, {0: 4})
    assert correct(sheet, corpus, "reviewed") == [1, 0]
    assert correct(sheet, corpus, "proposed", "--take-proposals") == [1, 2]
    again = [row for row in sample(tmp_path / "proposed") if row["pmid"] == rows[1]["pmid"]]
    assert correct(save("b.csv", again), tmp_path / "proposed", "accepted") == [2, 1]


def test_a_built_dataset_is_corrected_in_every_config(cli, sample, save, tmp_path):
    source, out = tmp_path / "rcmr", tmp_path / "fixed"
    before = build_rcmr([SAMPLE / "pubmed.xml"], source)
    rows = sample(source, "--config", "rcmr_rct")
    pmid = load_moves(source, "train", "rcmr_rct").abstracts[0].id
    index = next(index for index, row in enumerate(rows) if row["pmid"] == pmid)
    assert cli("audit", "score", save("jo.csv", rows, {index: 5}), "--corpus", source, "--out", out).code == 0
    assert (read_info(out).configs, read_info(out).synthetic) == (before.configs, True)
    for config in before.configs:
        pairs = zip(read_rows(source, "train", config), read_rows(out, "train", config), strict=True)
        [new] = [new for old, new in pairs if old != new]
        assert (new["pmid"], new.get("label") or new["labels"][0]) == (pmid, 4)
    card = (out / "README.md").read_text()
    assert all(part in card for part in ("Person-made", "Synthetic sample", "## Sources and terms", "license: other"))
    assert "jo and" not in card
    for holder in out, tmp_path:
        assert "would replace" in cli("audit", "score", tmp_path / "jo.csv", "--corpus", out, "--out", holder).err


def test_the_samples_text_is_still_marked_synthetic_once_corrected(cli, sample, save, tmp_path):
    write_rct_text([LabelledAbstract("999000001", SENTENCES, list(MOVES))], source := tmp_path / "a.txt")
    cli("audit", "score", save("jo.csv", sample(source)), "--corpus", source, "--out", tmp_path / "fixed")
    assert "Synthetic sample" in (tmp_path / "fixed/README.md").read_text()


def test_diagnosis_sets_corpora_side_by_side(cli, corpus, tmp_path):
    sentences = ["We gave @ + / -", "@ mg to each of the nurses .", "ClinicalTrials.gov Identifier : NCT@ ."]
    faulty = LabelledAbstract("1", sentences, ["METHODS", "METHODS", "BACKGROUND"])
    write_rct_text([faulty], tmp_path / "faulty.txt")
    clean, found = json.loads(cli("audit", "diagnose", corpus, tmp_path / "faulty.txt", "--json").out)
    groups = ("abstracts_without", "abstracts_that", "notices", "fragments")
    assert not any(count for group in groups for count in clean[group].values())
    assert set(found["abstracts_that"].values()) == {1}
    assert list(found["abstracts_without"].values()) == [0, 1, 0, 1, 1, 1]
    assert (found["notices"]["labelled BACKGROUND"], found["fragments"]["any of these"]) == (1, 1)
    assert "2 (66.67%)" in cli("audit", "diagnose", tmp_path / "faulty.txt", "--out", tmp_path / "faults.csv").out
    listed = [(row["position"], row["fault"]) for row in read_table(tmp_path / "faults.csv", ["position", "fault"])]
    assert {("3", "registration"), ("3", "out of order")} < set(listed)
