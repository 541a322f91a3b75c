import json
import shutil
from dataclasses import replace

import pytest

from sciread import MoveLabeler
from sciread.corpora.rcmr.move_corpus import load_moves
from sciread.errors import InputError
from sciread.hub.bundle.packaged import PACKAGED
from sciread.hub.bundle.release import release
from sciread.models.folder import write_seen
from sciread.models.report import load_report
from sciread.runtime.project import SAMPLE


@pytest.mark.parametrize("shared", [0, 1, 3])
def test_the_cards_scores_leave_out_what_the_model_was_trained_on(bundle, tmp_path, cli, shared):
    rcmr, labeler = bundle / "datasets/rcmr", PACKAGED["sciread-labeler"]
    source, test = shutil.copytree(labeler.source, tmp_path / "source"), load_moves(rcmr, "test").abstracts
    write_seen(source, ["elsewhere", *(abstract.id for abstract in test[:shared])])
    replace(labeler, source=source).write(rcmr, 100, tmp_path / "out")
    report, card = load_report(tmp_path / "out"), (tmp_path / "out" / "README.md").read_text()
    assert (f"{shared} of the split's 3 abstracts" if shared else "none of the split's") in card
    result = cli("evaluate", tmp_path / "out", rcmr, "--unseen", "--json")
    if unseen := test[shared:]:
        measure = json.loads(result.out)["measures"]["weighted_f1"]
        assert measure["scores"] == [pytest.approx(report.scores["weighted_f1"])]
        assert measure["count"] == sum(len(abstract.sentences) for abstract in unseen)
        assert f"({len(unseen)} unseen abstracts)" in card
    else:
        assert (report.scores, result.code) == ({}, 1)
    text = ["We tested whether naps aid recall. Recall rose by 12%."]
    assert MoveLabeler.from_pretrained(tmp_path / "out").label(text) == MoveLabeler.from_pretrained().label(text)


def test_a_reader_that_cannot_be_downloaded_is_carried_and_scored_on_the_next_run(tmp_path, monkeypatch):
    def make():
        manifest = release(tmp_path / "bundle", scimrc=sorted(SAMPLE.glob("smrc_*.jsonl")), config="release-data")
        return load_report(tmp_path / "bundle/models/sciread-reader"), "models/sciread-reader" in manifest.steps

    def offline(name):
        raise InputError("base/model", "it could not be fetched from the Hub")

    with monkeypatch.context() as patch:
        patch.setattr("sciread.Reader.from_pretrained", offline)
        report, kept = make()
    assert (report.scores, kept) == ({}, False)
    report, kept = make()
    assert (report.tested_on, kept) == ("the test split (a seeded sample of 3 of its 12 unseen questions)", True)
    assert report.scores.keys() == report.baseline_scores.keys() >= {"rouge_l", "answer_f1"}
