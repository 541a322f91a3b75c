import pytest
from huggingface_hub import ModelCard

from sciread.hub.bundle.packaged import PACKAGED
from sciread.models.card import model_card
from sciread.models.report import Report, load_report

MINILM = "sentence-transformers/all-MiniLM-L6-v2"


def card(dataset, **facts):
    return ModelCard(model_card(Report("M", "", "", "text-classification", dataset, scores={"f1": 0.5}, **facts)))


@pytest.mark.parametrize(
    ("dataset", "facts", "licence", "words"),
    [
        ("RCMR", {}, "cc-by-4.0", "National Library of Medicine"),
        ("RCMR (extended selection)", {"base_model": MINILM}, "cc-by-4.0", "**non-commercial**"),
        ("QASPER by experience", {"base_model": "google/flan-t5-small"}, "cc-by-4.0", "tasks made from QASPER"),
        ("QASPER and SciMRC", {}, "other", "SciMRC, keeps its owners' terms"),
        ("RCMR", {"base_model": "lab/model"}, "other", "lab/model keeps its owners' terms"),
        ("RCMR", {"config": {"backbone": "my-folder"}}, "other", "my-folder keeps its owners' terms"),
    ],
)
def test_a_card_grants_a_licence_only_if_it_knows_every_source(dataset, facts, licence, words):
    found = card(dataset, **facts)
    assert (found.data.license, bool(found.data.license_name)) == (licence, licence == "other")
    assert words in found.text.partition("## Terms")[2]


def test_the_index_has_only_real_data_under_its_own_id():
    assert card("QASPER").data.eval_results[0].dataset_type == "allenai/qasper"
    assert card("QASPER", synthetic=True).data.eval_results is None
    split_anew = card("QASPER", details={"notice": "Its test papers are in train here."})
    assert "allenai/qasper" not in split_anew.content
    assert "Its test papers are in train here." in split_anew.text


@pytest.mark.parametrize("name", PACKAGED)
def test_a_packaged_models_card_is_up_to_date(name):
    folder = PACKAGED[name].source
    assert (folder / "README.md").read_text(encoding="utf-8") == model_card(load_report(folder))
    assert ModelCard.load(folder / "README.md").data.license == "cc-by-4.0"
