import json

import datasets
import pytest
from builders import builder_class
from question_files import asked, paper, write_lines

from sciread.corpora.dataset import read_info, read_rows
from sciread.corpora.scimrc.build import build_scimrc
from sciread.corpora.scimrc.questions import load_questions, question_splits, read_questions
from sciread.records import PERSPECTIVES, SPLITS
from sciread.runtime.project import SAMPLE


def test_the_sample_keeps_its_splits_and_is_marked(bundle):
    folder = bundle / "datasets" / "scimrc"
    assert load_questions(folder, "validation").questions == read_questions(SAMPLE / "smrc_dev.jsonl")
    assert {row["perspective"] for row in read_rows(folder, "train", "expert")} == {"expert"}
    card = (folder / "README.md").read_text()
    assert "**Synthetic.**" in card
    assert "plots/categories.png" in card


def test_made_splits_go_by_paper_and_a_twin_shares_one(tmp_path):
    papers = [paper(f"p{n}", asked(f"{n}a"), asked(f"{n}b", code=1)) for n in range(20)]
    twins = [record | {"id": f"twin of {record['id']}", "qas": [asked(record["id"])]} for record in papers]
    info = build_scimrc([write_lines(tmp_path / "latest.jsonl", papers + twins)], tmp_path / "out")
    homes = {(row["abstract"], split) for split in SPLITS for row in read_rows(tmp_path / "out", split)}
    assert len(homes) == 20
    assert "student" not in info.configs
    assert "license: other\nlicense_name: scimrc-release-terms\n" in (tmp_path / "out" / "README.md").read_text()


def test_perspectives_from_experience(tmp_path, cli):
    def question(years):
        answer = {"extractive_spans": ["red"], "evidence": []}
        return {"question": "Which?", "question_id": str(years), "nlp_background": years, "answers": [answer]}

    source = write_lines(tmp_path / "a.json", [paper("p", *map(question, ["zero", "Two", "five", "infinity", None]))])
    command = ("build", "scimrc", source, "--out", tmp_path / "out", "--perspectives-from", "experience")
    assert "QASPER's official test split may be in train" in cli(*command).err
    found = load_questions(tmp_path / "out", *question_splits(tmp_path / "out"))
    assert [question.perspective for question in found.questions] == ["beginner", "beginner", "student", "expert", None]
    card = (tmp_path / "out" / "README.md").read_text()
    assert all(text in card for text in ("QASPER by experience, and not SciMRC", found.notice, "license: cc-by-4.0"))
    assert list(build_scimrc([source], tmp_path / "out").configs) == ["all"]
    write_lines(source, [paper("p", question("ten"))])
    assert "question 1: unknown nlp_background 'ten'" in cli(*command).err


def test_faults_are_reported_and_nothing_is_lost(tmp_path, cli):
    train = paper(
        "p",
        asked("same"),
        asked("clash", "Which vat?"),
        asked("clash", "Which mix?"),
        asked("open") | {"answers": []},
        asked("lost", evidenceAnnotate="Nowhere.") | {"questionType": "<b>poetry</b>"},
        asked("caption", evidenceAnnotate="Figure 1:  The vat."),
    )
    write_lines(tmp_path / "smrc_train.jsonl", [train])
    write_lines(tmp_path / "smrc_test.jsonl", [paper("p", asked("same"))])
    out = tmp_path / "out" / "scimrc"
    result = cli("build", "scimrc", tmp_path / "*.jsonl", "--out", out, "--perspective-codes", "3=student")
    assert "student: 6 (the paper's Table 1 has 1,800)" in result.err
    assert [row["question_id"] for row in read_rows(out, "train")] == ["clash", "clash#2", "open", "lost", "caption"]
    faults = [json.loads(line) for line in (out / "faults.jsonl").read_text().splitlines()]
    assert {(fault["fault"], fault["question_id"]) for fault in faults} == {
        ("repeated question", "same"),
        ("duplicate id", "clash"),
        ("missing answer", "open"),
        ("evidence not in the paper", "lost"),
        ("unknown category", "lost"),
        ("paper in several splits", ""),
    }


def test_a_rebuild_serves_new_rows_and_a_bad_file_leaves_the_old(tmp_path, cli):
    source, out, cache = tmp_path / "train.jsonl", tmp_path / "scimrc", str(tmp_path / "cache")
    for text in ("First?", "Other?"):
        build_scimrc([write_lines(source, [paper("p", asked(text=text))])], out)
        builder = builder_class("scimrc", "SciMRC")(config_name="beginner", data_files=[str(source)], cache_dir=cache)
        builder.download_and_prepare()
        rows = datasets.load_dataset(str(out), cache_dir=cache)["train"].to_list()
        assert [row["question"] for row in rows] == [text]
        assert builder.as_dataset()["train"].to_list() == rows
    source.write_text('{"id": "p", "full')
    result = cli("build", "scimrc", source, "--out", out)
    assert (result.code, len(result.err.splitlines())) == (1, 1)
    assert next(read_rows(out, "train"))["question"] == "Other?"


def test_the_builder_takes_splits_from_names_only(tmp_path):
    with pytest.raises(ValueError, match="splits come from the files' names"):
        builder_class("scimrc", "SciMRC")(data_files={"test": str(SAMPLE / "smrc_dev.jsonl")}, cache_dir=str(tmp_path))


def test_real_qasper(real_data, tmp_path):
    build_scimrc([real_data / "qasper"], tmp_path / "out")
    info = read_info(tmp_path / "out")
    assert (info.name, info.configs) == ("QASPER", {"all": {"train": 2593, "validation": 1005}})


def test_real_qasper_by_experience(real_data, tmp_path):
    info = build_scimrc([real_data / "qasper_experience"], tmp_path / "out", perspectives_from="experience")
    assert [sum(info.configs[name].values()) for name in PERSPECTIVES] == [215, 366, 186]
    assert all(tuple(splits) == SPLITS for splits in info.configs.values())


@pytest.mark.parametrize("codes", ["1=novice", "expert"])
def test_bad_perspective_codes(tmp_path, cli, codes):
    result = cli("build", "scimrc", SAMPLE, "--out", tmp_path / "out", "--perspective-codes", codes)
    assert "cannot read the perspective codes" in result.err
