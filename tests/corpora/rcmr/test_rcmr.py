"""What `sciread build rcmr` writes."""

import datasets
import pytest
from builders import builder_class
from huggingface_hub import DatasetCard
from matplotlib.image import imread
from pubmed_files import (
    RCT,
    article,
    book,
    built_rows,
    deletion,
    section,
    sections,
    snapshot,
    write_pubmed,
    write_updates,
)

from sciread.corpora.dataset import read_info
from sciread.corpora.rcmr.build import build_rcmr
from sciread.records import MOVES
from sciread.runtime.project import SAMPLE


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    build_rcmr(write_updates(folder), folder / "out", text=True)
    return folder / "out"


def test_the_funnel_accounts_for_every_record(tmp_path):
    empty = sections("BOMR", 0) + section(" ", "CONCLUSIONS")
    rejected = [article(20 + n, letters) for n, letters in enumerate(["", "-", "BUMRC", "OMRC", "BOMMRC", "OBMRC"])]
    first = [*map(article, range(1, 6)), article(6, version=2, title="Second"), article(7, "-")]
    later = [article(2, title="Revised"), article(3, "-"), article(5, title="Back"), article(6), article(7)]
    files = [
        write_pubmed(tmp_path / "a" / "n3.xml", *later),
        write_pubmed(tmp_path / "b" / "n2.xml", deletion(4, 5, 404)),
        write_pubmed(tmp_path / "c" / "n1.xml", *first, *rejected, book(30), article(31, body=empty)),
    ]
    facts = build_rcmr(files, tmp_path / "out").facts
    titles = {row["pmid"]: row["title"] for row in built_rows(tmp_path / "out")}
    assert titles == {"1": "A title.", "2": "Revised", "5": "Back", "6": "Second", "7": "A title."}
    once = ("book", "no_abstract", "no_category", "missing_move", "section_count", "order", "empty_section")
    assert facts["funnel"] == {"deleted": 2, "superseded": 4, "unstructured": 2, "kept": 5} | dict.fromkeys(once, 1)
    assert (facts["records"], facts["deletion_notices"]) == (20, 3)
    card = " ".join((tmp_path / "out" / "README.md").read_text().split())
    assert "| deleted by a later notice | 2 | 18 |" in card
    assert "Left out because they have no rows: `rcmr_rct`, `rcmr_rct_sentences`, validation of `rcmr`" in card


def test_deleting_one_version_leaves_the_others(tmp_path):
    records = [article(pmid, version=version, title=f"v{version}") for pmid in (1, 2, 3) for version in (1, 2)]
    notice = '<DeleteCitation><PMID Version="1">1</PMID><PMID Version="2">2</PMID><PMID>3</PMID></DeleteCitation>'
    build_rcmr([write_pubmed(tmp_path / "a.xml", *records, notice)], tmp_path / "out")
    assert {row["pmid"]: row["title"] for row in built_rows(tmp_path / "out")} == {"1": "v2", "2": "v1"}


def test_the_four_configs_agree(built):
    abstracts = built_rows(built)
    assert read_info(built).configs["rcmr"] == {"train": 47, "validation": 5, "test": 7}
    assert built_rows(built, "rcmr_rct") == [row for row in abstracts if row["is_rct"]] != []
    assert all(row["labels"] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4] for row in abstracts)
    for config in ("rcmr", "rcmr_rct"):
        assert built_rows(built, f"{config}_sentences") == [
            {"pmid": row["pmid"], "position": n, "total": 10, "text": text, "label": n // 2, "split": row["split"]}
            for row in built_rows(built, config)
            for n, text in enumerate(row["sentences"])
        ]


def test_the_card_and_plots(built):
    card = DatasetCard.load(built / "README.md")
    assert [config["config_name"] for config in card.data.configs] == list(read_info(built).configs)
    text = " ".join(card.text.split())
    assert "| rcmr | all | 59 | 590 | 118 | 118 | 118 | 118 | 118 |" in text
    assert "National Library of Medicine" in text
    assert "10.1162/dint_a_00214" in text
    assert "Synthetic" not in text
    for name in ("sentences_per_abstract", "tokens_per_sentence", "sentences_per_move"):
        assert f"(plots/{name}.png)" in text
        assert imread(built / "plots" / f"{name}.png").std() > 0.1


def test_the_samples_card_says_synthetic_and_its_splits_never_move(tmp_path, cli):
    assert cli("build", "rcmr", SAMPLE / "pubmed.xml", "--out", tmp_path / "out", "--mask-numbers").code == 0
    assert cli("build", "rcmr", tmp_path / "out/text/rcmr/dev.txt", "--out", tmp_path / "again").code == 0
    assert all("Synthetic sample" in (tmp_path / name / "README.md").read_text() for name in ("out", "again"))
    tested = [row["pmid"] for row in built_rows(tmp_path / "out") if row["split"] == "test"]
    assert tested == ["999000007", "999000015", "999000028"]


def test_output_is_the_same_for_any_number_of_workers(built, tmp_path):
    build_rcmr([built.parent / "*.xml.gz"], tmp_path / "out", text=True, workers=2)
    assert snapshot(tmp_path / "out") == snapshot(built)


def test_the_text_format_goes_out_and_in_again(built, tmp_path, cli):
    assert cli("build", "rcmr", built / "text", "--out", tmp_path / "out", "--mask-numbers").code == 0
    before, after = (
        {row["pmid"]: (row["sentences"], row["labels"], row["is_rct"], row["split"]) for row in built_rows(folder)}
        for folder in (built, tmp_path / "out")
    )
    assert after == before
    assert "\nBACKGROUND\tPart @ is about topic @ and more.\n" in (tmp_path / "out/text/rcmr/dev.txt").read_text()


def test_a_text_file_beside_xml_is_left_out_aloud(tmp_path, cli):
    write_pubmed(tmp_path / "in" / "a.xml", article(1))
    write_pubmed(tmp_path / "in" / "b.txt", article(2))
    assert "left out: b.txt" in cli("build", "rcmr", tmp_path / "in", "--out", tmp_path / "out").err
    assert [row["pmid"] for row in built_rows(tmp_path / "out")] == ["1"]


def test_a_build_never_replaces_its_own_input(built, cli):
    before = snapshot(built)
    assert "would replace this input" in cli("build", "rcmr", built / "text", "--out", built).err
    assert snapshot(built) == before


def test_a_copy_under_another_pmid_shares_its_split(tmp_path):
    copies = [article(pmid + 100, body=sections("BOMRC", pmid).replace("It ends", "IT  ends")) for pmid in range(30)]
    build_rcmr([write_pubmed(tmp_path / "a.xml", *map(article, range(30)), *copies)], tmp_path / "out")
    splits = {int(row["pmid"]): row["split"] for row in built_rows(tmp_path / "out")}
    assert all(splits[pmid] == splits[pmid + 100] for pmid in range(30))
    assert len(set(splits.values())) == 3


def test_extended_uses_the_map_beside_the_input(tmp_path, cli):
    body = sections("B", 1) + section("Our aim", label="Aim") + sections("MMRC", 1)
    source = write_pubmed(tmp_path / "a.xml", article(1, body=body + section("NCT1", "BACKGROUND", "REGISTRATION")))
    command = ("build", "rcmr", source, "--out", tmp_path / "out", "--selection", "extended")
    assert "needs a label map" in cli(*command).err
    (tmp_path / "Structured-Abstracts-Labels-1.txt").write_text("AIM|OBJECTIVE|N|1\n")
    assert cli(*command).code == 0
    assert built_rows(tmp_path / "out")[0]["labels"] == [0, 0, 1, 2, 2, 2, 2, 3, 3, 4, 4]


def test_the_paper_segmenter_never_merges_across_sections(tmp_path):
    body = "".join(section("too short. So is this.", move) for move in MOVES)
    build_rcmr([write_pubmed(tmp_path / "a.xml", article(1, body=body))], tmp_path / "out", segmenter="paper")
    assert built_rows(tmp_path / "out")[0]["sentences"] == ["too short. So is this."] * 5
    assert "ScispaCy" in (tmp_path / "out" / "README.md").read_text()


def test_no_qualifying_abstract_is_explained(tmp_path, cli):
    result = cli("build", "rcmr", write_pubmed(tmp_path / "a.xml", article(1, "-")), "--out", tmp_path / "out")
    assert result.code == 1
    assert "no abstract passes the strict selection (records read: 1; an abstract of one section: 1)" in result.err
    assert not (tmp_path / "out").exists()


def test_neither_the_folder_nor_the_builder_serves_old_rows(tmp_path):
    source, out, cache = tmp_path / "a.xml", tmp_path / "out", str(tmp_path / "cache")
    for title in ("First", "Other"):
        write_pubmed(source, article(1, "OBMRC", title=title, kinds=RCT))
        build_rcmr([source], out, selection="pubmed380k")
        ((split, loaded),) = datasets.load_dataset(str(out), "rcmr_rct", cache_dir=cache).items()
        builder = builder_class("rcmr", "RCMR")(
            config_name="rcmr_rct", data_files=[str(source)], selection="pubmed380k", cache_dir=cache
        )
        builder.download_and_prepare()
        assert loaded[0]["title"] == title
        assert loaded.features["labels"].feature.names == list(MOVES)
        assert builder.as_dataset()[split].to_list() == loaded.to_list()


def test_real_pubmed(real_data, tmp_path):
    info = build_rcmr([real_data / "pubmed" / "xml"], tmp_path / "out")
    assert info.configs["rcmr"] == {"train": 613, "validation": 62, "test": 68}
    assert sum(info.configs["rcmr_rct"].values()) == 6
    assert info.facts["records"] == sum(info.facts["funnel"].values()) == 23_148
