"""The real fast reader beside a large model whose replies the test dictates, and a few answers from the real one."""

import numpy as np
import pytest

from sciread import Paper, Query, Reader, Section, Table
from sciread.readers.paired.reader import PairedReader, load_fast, load_settings

METHODS = (
    "We followed 48 giant pandas in Sichuan for two years. Their mean age was 2.51 ± 0.83 years. "
    "We measured weight, sleep, cortisol (in faeces) and bamboo intake."
)
RESULTS = "The level of δ-tocopherol was 4.1 ± 0.3 mg. Sleep did not differ between the seasons."
LIMITS = [
    "Some limitations must be acknowledged. First, the sample was small. Second, all sites were in one valley.",
    "Finally, the winters were unusually mild.",
    "Pandas deserve more study.",
]
PAPER = Paper(
    "Sleep and diet of wild giant pandas",
    sections=[
        Section("Introduction", ["Smith et al. (2010) studied the bottlenose dolphin in Florida."]),
        Section("Methods", [METHODS]),
        Section("Results", [RESULTS]),
        Section("Discussion", LIMITS),
    ],
)


class Dictated:
    def __init__(self, replies):
        self.replies = replies

    def count_tokens(self, text):
        return len(text.split())

    def write(self, prompt):
        return [(text.removesuffix("…"), chance, text.endswith("…")) for text, chance in self.replies.items()]

    def choose(self, prompt, options):
        return np.array([self.replies.get(option, 0.0) for option in [*options[:-1], "unanswerable"]])


@pytest.fixture(scope="module")
def ask():
    fast, settings = load_fast(), load_settings()

    def ask(question, replies, paper=PAPER, **options):
        reader = Reader(PairedReader(fast, Dictated(replies), settings))
        return reader.ask_all(paper, [Query(question, **options)])[0]

    return ask


def test_agreement_is_sure_and_disagreement_is_not(ask):
    agreed, disputed = (ask("For how long were they followed?", {reply: 0.8}) for reply in ("two years", "winters"))
    assert (agreed.text, agreed.is_unsure) == ("two years", False)
    assert disputed.is_unsure


def test_signs_that_the_model_lost_come_back_from_the_paper(ask):
    assert ask("What was the level of tocopherol?", {"4.1 0.3 mg": 0.9}).text == "4.1 ± 0.3 mg"
    assert ask("The level of which substance was 4.1 mg?", {"-tocopherol": 0.9}).text == "δ-tocopherol"


def test_words_that_are_not_in_the_paper_are_never_given(ask):
    answer = ask("Where did the study take place?", {"in Yunnan province": 0.9})
    assert "Yunnan" not in "".join(one.text for one in (answer, *answer.alternatives))


def test_a_refusal_does_not_hide_what_the_other_reader_is_sure_of(ask):
    assert ask("How many pandas were followed?", {"unanswerable": 0.8, "48": 0.1}).text == "48"
    assert not ask("Who funded the study?", {"unanswerable": 0.9}).answerable


def test_what_the_large_model_does_not_back_is_unsure(ask):
    answer = ask("What dose of caffeine was given?", {"unanswerable": 0.9})
    assert answer.is_unsure or not answer.answerable


@pytest.mark.parametrize("reply", ["Some limitations must be acknowledged", "the sample was small"])
@pytest.mark.parametrize("perspective", [None, "expert"])
def test_a_lead_in_or_one_item_gives_the_whole_list(ask, reply, perspective):
    answer = ask("What are the limitations?", {reply: 0.7}, perspective=perspective)
    assert answer.text == f"{LIMITS[0].partition('. ')[2]}; {LIMITS[1]}"
    assert answer.cited[:2] == LIMITS[:2]


def test_a_list_that_starts_in_its_lead_in_is_whole_and_a_count_is_no_list(ask):
    text = "The weaknesses of this study include its small size. Moreover, the winters were mild."
    paper = Paper("Pandas", sections=[Section("Methods", ["We used three sites. First, Wolong. Second, Foping."])])
    paper.sections.append(Section("Discussion", [text]))
    assert ask("What are the weaknesses?", {"its small size": 0.8}, paper).text == text
    assert ask("How many sites were used?", {"three sites": 0.8}, paper).text in ("three", "three sites")


def test_a_list_within_a_sentence_is_whole(ask):
    whole = "weight, sleep, cortisol (in faeces) and bamboo intake"
    assert ask("Which variables were measured?", {"weight": 0.7}).text == whole


def test_a_cited_studys_fact_is_not_this_ones_unless_it_is_asked_for(ask):
    own = ask("Which animal was studied?", {"bottlenose dolphin": 0.5, "giant pandas": 0.3})
    cited = ask("Which animal did Smith study in Florida?", {"bottlenose dolphin": 0.8})
    assert (own.text.endswith("giant pandas"), cited.text.endswith("bottlenose dolphin")) == (True, True)


@pytest.mark.parametrize("kind", [None, "number"])
def test_a_count_is_a_whole_number(ask, kind):
    assert ask("How many animals took part?", {"2.51 0.83": 0.8, "48 giant pandas": 0.05}, kind=kind).text[:2] == "48"


def test_the_kind_number_gives_one_number(ask):
    assert ask("What was the mean age?", {"2.51 0.83 years": 0.9}, kind="number").text == "2.51"


def test_a_verdict_is_the_large_models_and_rests_on_the_deciding_sentence(ask):
    answer = ask("Did sleep differ between the seasons?", {"no": 0.95, "yes": 0.03})
    assert (answer.text, answer.is_unsure) == ("No", False)
    assert answer.evidence[0].highlight == "Sleep did not differ between the seasons."
    assert ask("Did sleep differ between the seasons?", {"no": 0.5, "yes": 0.45}).is_unsure
    assert not ask("Was the trial registered?", {"unanswerable": 0.8, "no": 0.15}).answerable


def test_an_answer_from_a_table_in_doubt_is_unsure(ask):
    for warnings in ([], ["its columns could not be told apart"]):
        table = Table("Table 1. Pandas", [["Site", "Mean weight"], ["Wolong", "92 kg"]], 1, warnings=warnings)
        answer = ask("What was the mean weight at Wolong?", {"92 kg": 0.9}, Paper("Pandas", tables=[table]))
        assert (answer.text, answer.is_unsure) == ("92 kg", bool(warnings))


def test_the_real_large_model_understands_everyday_words(monkeypatch):
    monkeypatch.delenv("SCIREAD_READER")
    paper = Paper(
        "Ginger for seasickness in cadets",
        "We gave 80 naval cadets either ginger or a lactose pill on their first voyage. Ginger reduced vomiting.",
    )
    asked = {
        "What did those who got no ginger take instead?": "lactose pill",
        "Was the study done in mice?": "No",
        "Were the subjects people?": "Yes",
        "Was the study funded by a company?": "Unanswerable",
        Query("Where were the subjects?", choices=("in hospital", "at sea", "at school")): "at sea",
    }
    answers = Reader.from_pretrained().ask_all(paper, list(asked))
    assert [answer.text.removeprefix("a ") for answer in answers] == list(asked.values())
