import json

import pytest
from tiny_readers import COLOURS, tiny_config

from sciread.errors import SciReadError
from sciread.models.config import load_config
from sciread.readers.brief.abstractive import BriefModel, brief_input
from sciread.readers.brief.baselines import lead_summary
from sciread.readers.brief.training import BriefConfig, train
from sciread.readers.seq2seq.reader import load_reader
from sciread.records import Paper, Section


def test_a_brief_model_learns_from_facetsums_format_and_never_reads_the_abstract(tmp_path):
    records = [
        {
            "section_names": ["Conclusion"],
            "sections": [[f"the dye was {colour}"]],
            "abstract_sections_names": ["Purpose", "Findings"],
            "abstract_sections": [["ask us"], [colour]],
        }
        for colour in COLOURS
    ]
    (data := tmp_path / "data").mkdir()
    for split in ("train", "test"):
        (data / f"{split}.jsonl").write_text("\n".join(map(json.dumps, records)))
    values = tiny_config(tmp_path, data, steps=80, task="brief", trainer={"per_device_train_batch_size": 6})
    report = train(values, tmp_path / "out")
    assert (report.dataset, report.task) == ("FacetSum", "summarization")
    expected = {"rouge_l_purpose": 1, "lead_rouge_l_purpose": 0, "rouge_l_findings": 1, "lead_rouge_l_findings": 0.4}
    assert {name: report.scores[name] for name in expected} == pytest.approx(expected)
    assert report.scores["extractive_rouge_l_purpose"] == 0
    assert report.baseline_scores == {"rouge_l": pytest.approx(0.2)}
    assert train(values, tmp_path / "out") == report

    BriefModel.from_pretrained(tmp_path / "out").save_pretrained(tmp_path / "copy")
    briefer = BriefModel.from_pretrained(tmp_path / "copy")
    paper = Paper(abstract="the dye was red", sections=[Section("Conclusion", ["the dye was blue"])])
    assert briefer.brief(paper) == {"purpose": "ask us", "findings": "blue"}
    paper.sections[:0] = [Section("1 Introduction", ["a", "b"]), Section("Methods", ["c"]), Section("Funding", ["d"])]
    read = brief_input(briefer.model.tokenizer, briefer.model.input_format, paper, "purpose").passages
    assert [passage.text for passage in read] == ["the dye was blue", "a", "b", "c"]
    with pytest.raises(SciReadError, match="no text"):
        briefer.brief(Paper())
    with pytest.raises(SciReadError, match="trained for the task 'brief'"):
        load_reader(tmp_path / "out")


def test_the_lead_baseline_crosses_paragraphs():
    paper = Paper(abstract="Dyes fade.", sections=[Section("Introduction", ["Light is the cause. We test it."])])
    assert lead_summary(paper, 2) == "Dyes fade. Light is the cause."


@pytest.mark.parametrize("name", ["brief-t5", "brief-t5-small"])
def test_the_shipped_configs_are_valid(name):
    assert BriefConfig.parse(load_config(name)).base_model.startswith("google/flan-t5")
