import json
import subprocess
import sys
from pathlib import Path

import datasets
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sciread import MoveLabeler
from sciread.errors import InputError
from sciread.models.folder import CARD_FILE, CONFIG_FILE, WEIGHTS_FILE
from sciread.moves.light.model import PACKAGED
from sciread.records import MOVES, AbstractSection, Citation

FORMAT1 = Path(__file__).parents[1] / "fixtures/format1"
SENTENCES = [
    "Poor sleep is common among night nurses, but little is known about its causes.",
    "The aim of this study was to assess whether dim light improves their sleep.",
    "We randomly assigned 120 nurses to dim or bright wards, and measured sleep by actigraphy.",
    "Mean sleep was 41 minutes longer in the dim group than in the bright group (p = 0.003).",
    "These findings suggest that dim light may help nurses to sleep.",
]


@pytest.fixture(scope="module")
def labeler():
    return MoveLabeler.from_pretrained()


def config(**settings):
    return json.dumps({"sciread": {"task": "moves", "kind": "light", **settings}})


def moves_of(labeler, abstract, **options):
    return [sentence.move for sentence in labeler.label([abstract], **options)[0]]


def test_a_text_and_its_sentences_get_the_five_moves(labeler):
    from_text, from_list = labeler.label([" ".join(SENTENCES), SENTENCES])
    assert [(sentence.text, sentence.move) for sentence in from_text] == list(zip(SENTENCES, MOVES, strict=True))
    assert [sentence.move for sentence in from_list] == list(MOVES)
    assert all(0.5 < sentence.confidence <= 1 for sentence in from_text)


@pytest.mark.parametrize("order", [[2, 3], [1, 2, 3], [0, 3, 4], [1, 0, 2, 3, 4], [1, 2, 3, 2, 3, 4]])
def test_moves_may_be_missing_or_out_of_order(labeler, order):
    assert moves_of(labeler, [SENTENCES[index] for index in order]) == [MOVES[index] for index in order]


def test_headings_overrule_the_wording_and_leave_the_text(labeler):
    text = f"METHODS: {SENTENCES[3]} RESULTS: {SENTENCES[2]}"
    labelled = labeler.label([text])[0]
    assert [(s.text, s.move, s.confidence) for s in labelled] == [
        (SENTENCES[3], "METHODS", 1),
        (SENTENCES[2], "RESULTS", 1),
    ]
    assert labeler.label([text], headings=False)[0][0].text.startswith("METHODS: ")


def test_the_model_chooses_under_a_joint_heading_whatever_nlm_calls_it(labeler):
    sections = (
        AbstractSection(SENTENCES[1], "UNHEARD OF", "BACKGROUND"),
        AbstractSection(" ".join(SENTENCES[2:4]), "METHODS AND RESULTS", "RESULTS"),
    )
    assert moves_of(labeler, Citation("1", "", sections)) == ["BACKGROUND", "METHODS", "RESULTS"]


@pytest.mark.parametrize("opening", ["BACKGROUND: Nurses work at night.", "Keywords: sleep, nurses."])
def test_a_lone_opening_heading_does_not_claim_the_whole_abstract(labeler, opening):
    assert moves_of(labeler, " ".join([opening, *SENTENCES])) == ["BACKGROUND", *MOVES]


@pytest.mark.parametrize(
    "note",
    [
        "TRIAL REGISTRATION: NCT00000000.",
        "This article is protected by copyright. All rights reserved.",
        "(C) 2019 Bee Press Ltd. Published by Hive Books. All rights reserved.",
        "Trial registration: ISRCTN00000000. Registered on 2 May 2020. Retrospectively registered.",
        "FUNDING: The Bee Trust. The funders had no role in the study. The authors declare no competing interests.",
        "The trial was prospectively registered as NCT00000000.",
    ],
)
def test_closing_notes_are_kept_with_no_confidence_and_change_nothing(labeler, note):
    plain, noted = labeler.label([SENTENCES, " ".join([*SENTENCES, note])])
    assert [s.confidence for s in noted[:5]] == pytest.approx([s.confidence for s in plain], abs=1e-5)
    assert {(s.move, s.confidence) for s in noted[5:]} == {("BACKGROUND", 0)}


@pytest.mark.parametrize(
    "note",
    [
        ["Trial Registration: NCT00000000."],
        ["TRIAL REGISTRATION: ClinicalTrials.gov, NCT00000000.", "Registered on 2 May 2020."],
        ["Funding: The Bee Trust paid for it."],
        ["Keywords: sleep; nurses."],
        ["Level of evidence: II."],
        ["Trial registration: NCT00000000"],
    ],
)
@pytest.mark.parametrize("place", [0, 2, 3, 4])
@pytest.mark.parametrize("form", [list, " ".join])
def test_the_study_goes_on_after_a_note(labeler, note, place, form):
    labelled = labeler.label([form([*SENTENCES[:place], *note, *SENTENCES[place:]])])[0]
    assert [(s.text, s.move) for s in labelled if not s.is_note] == list(zip(SENTENCES, MOVES, strict=True))
    assert sum(s.is_note for s in labelled) == len(note)


def test_a_note_inside_a_section_or_below_a_heading_of_its_own(labeler):
    sections = [
        AbstractSection(f"We searched six databases. PROSPERO: CRD00000000000. {SENTENCES[2]}", "METHODS"),
        AbstractSection(SENTENCES[3], "RESULTS"),
    ]
    assert [s.is_note or s.move for s in labeler.label([sections])[0]] == ["METHODS", True, "METHODS", "RESULTS"]
    listed = labeler.label([["Keywords:", "sleep, nurses", SENTENCES[0]]])[0]
    assert [s.is_note for s in listed] == [True, True, False]


def test_a_very_long_abstract_loses_no_sentence(labeler):
    sentences = [*SENTENCES[:2], *SENTENCES[2:4] * 1000, "It " + "rose and " * 5000 + "fell.", SENTENCES[4]]
    labelled = labeler.label([" ".join(sentences)])[0]
    assert [sentence.text for sentence in labelled] == sentences
    assert [sentence.move for sentence in labelled[1000:1002]] == ["METHODS", "RESULTS"]


@given(st.lists(st.lists(st.sampled_from([*SENTENCES, "", "FUNDING: None."]) | st.text(), max_size=6), max_size=5))
def test_each_sentence_gets_one_item_whatever_else_is_in_the_batch(labeler, abstracts):
    for abstract, together in zip(abstracts, labeler.label(abstracts), strict=True):
        alone = labeler.label([abstract])[0]
        assert len(together) == len(abstract)
        assert [s.confidence for s in together] == pytest.approx([s.confidence for s in alone], abs=1e-4)


def test_empty_abstracts_keep_their_place_across_batches(labeler):
    assert [len(row) for row in labeler.label(iter(["", SENTENCES[0], " \n"] * 100))] == [0, 1, 0] * 100


@pytest.mark.parametrize(
    ("abstracts", "message"),
    [
        ("One text.", r"label\(\[abstract\]\)"),
        ({"1": "One text."}.items(), "its values"),
        (["Fine.", None], r"\[1\] is NoneType"),
        ([["A.", np.nan]], "float"),
    ],
)
def test_wrong_types_are_named(labeler, abstracts, message):
    with pytest.raises(TypeError, match=message):
        labeler.label(abstracts)


TABLE = {"title": ["Dim light"], "abstract": [" ".join(SENTENCES)]}


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame(TABLE),
        pd.DataFrame(TABLE)[["abstract"]].to_numpy(),
        pd.DataFrame(TABLE).itertuples(index=False),
        pd.DataFrame(TABLE).to_dict("records"),
        pa.table(TABLE),
        datasets.Dataset.from_dict(TABLE),
    ],
    ids=lambda table: type(table).__name__,
)
def test_a_table_is_refused_and_its_column_is_asked_for(labeler, table):
    with pytest.raises(TypeError, match="give the column"):
        labeler.label(table)


def test_a_tables_column_and_an_array_of_sentences_are_labelled(labeler):
    for abstracts in (
        pd.DataFrame(TABLE)["abstract"],
        datasets.Dataset.from_dict(TABLE)["abstract"],
        np.array([SENTENCES]),
    ):
        assert [sentence.move for sentence in labeler.label(abstracts)[0]] == list(MOVES)


def test_a_labeller_stored_by_the_first_release_gives_the_same_labels_and_can_be_saved_again(tmp_path):
    expected = json.loads((FORMAT1 / "labeller_labels.json").read_text())
    MoveLabeler.from_pretrained(FORMAT1 / "labeller").save_pretrained(tmp_path / "again")
    for folder in (FORMAT1 / "labeller", tmp_path / "again"):
        labelled = MoveLabeler.from_pretrained(folder).label([expected["text"]])[0]
        assert [[s.move, pytest.approx(s.confidence, abs=1e-4)] for s in labelled] == expected["labels"]


def test_saving_and_loading_keeps_the_predictions_and_the_card(labeler, tmp_path):
    labeler.save_pretrained(tmp_path / "model")
    assert MoveLabeler.from_pretrained(tmp_path / "model").label([SENTENCES]) == labeler.label([SENTENCES])
    assert "PubMed" in (tmp_path / "model" / CARD_FILE).read_text()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (WEIGHTS_FILE, "cut short", "damaged"),
        (CONFIG_FILE, config(format_version=1, labels=["A"], temperature=1), "do not match"),
        (CONFIG_FILE, config(format_version=99), "version"),
    ],
)
def test_a_damaged_model_is_refused(labeler, tmp_path, name, content, message):
    labeler.save_pretrained(tmp_path / "model")
    (tmp_path / "model" / name).write_text(content)
    with pytest.raises(InputError, match=message):
        MoveLabeler.from_pretrained(tmp_path / "model")


def test_a_pushed_labeller_loads_by_its_id(labeler, hub):
    assert labeler.push_to_hub("ns/moves").endswith("ns/moves")
    assert MoveLabeler.from_pretrained("ns/moves").label([SENTENCES]) == labeler.label([SENTENCES])


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a move model"):
        MoveLabeler.from_pretrained(tmp_path)


def test_the_packaged_model_is_small_and_needs_no_torch_or_hub():
    assert sum(file.stat().st_size for file in PACKAGED.iterdir()) <= 5_000_000
    code = "import sys, sciread; sciread.MoveLabeler.from_pretrained().label(['We saw.']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"torch", "sklearn", "huggingface_hub"}.isdisjoint(loaded)
