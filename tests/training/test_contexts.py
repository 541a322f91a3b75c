import json
import runpy
from types import SimpleNamespace

from tiny_readers import COLOURS, dye_question, tiny_config, word_tokenizer, write_splits

from experiments.contexts import variants
from sciread.models.config import load_config
from sciread.readers.seq2seq.contexts import Contexts
from sciread.readers.seq2seq.model import InputFormat
from sciread.readers.seq2seq.reader import load_reader
from sciread.readers.seq2seq.training import ReaderConfig
from sciread.runtime.project import project_path


def test_a_long_reader_is_compared_with_its_own_backbone_on_the_same_steps():
    config = ReaderConfig.parse(load_config("reader-long"))
    found = variants(config)
    inputs = {name: (own.context, own.max_input_tokens, own.local_radius) for name, own in found.items()}
    assert inputs == {"lead": ("lead", 512, None), "evidence": ("evidence", 512, None), "long": ("lead", 8192, 127)}
    assert all((own.backbone, own.trainer) == (config.backbone, config.trainer) for own in found.values())


def test_new_ranker_weights_are_not_served_old_rankings(tmp_path):
    asked, found = dye_question("red", 2), []
    for key, step in (("old weights", 1), ("new weights", -1), ("new weights", 1)):
        contexts = Contexts(tmp_path)
        ranked = [passage.evidence() for passage in asked.paper.passages()][::step]
        contexts._ranker = SimpleNamespace(key=key, rank=lambda *_, ranked=ranked: ranked)
        [given] = contexts.model_inputs(word_tokenizer(), InputFormat("reading", 32, "evidence"), [asked])
        found.append(given.passages[0].section)
    assert found == ["Notes", "Results", "Results"]


def test_evidence_finds_the_answer_that_lead_cuts_off(tmp_path, capsys):
    def questions(filler):
        found = [dye_question(colour, filler) for colour in COLOURS]
        for question in found:
            question.text = "Which colour was the dye?"
        return found

    data = write_splits(tmp_path / "data", train=questions(40), dev=questions(50))
    config = tmp_path / "config.yaml"
    config.write_text(json.dumps(tiny_config(tmp_path, data, steps=60, max_input_tokens=16)))
    runpy.run_path(project_path("training", "compare_contexts.py"))["command"](config, str(data), tmp_path / "out")

    scores = json.loads((tmp_path / "out" / "results" / "contexts.json").read_text())["scores"]
    assert [round(found["answer_f1"], 2) for found in scores.values()] == [0.0, 0.33, 1.0]
    assert scores["lead"]["evidence_f1"] == 0 < scores["evidence"]["evidence_f1"]
    assert '| always "unanswerable" |' in capsys.readouterr().out

    asked = questions(70)[2]
    answer = load_reader(tmp_path / "out" / "runs" / "evidence").ask(asked.paper, asked.text)
    assert (answer.text, answer.evidence[0].section) == ("blue", "Results")
