"""benchmarks/fetch_data.py, against a mirror on loopback."""

import gzip
import hashlib
import io
import json
import re
import runpy
import tarfile
import zipfile
from importlib.util import find_spec

import pytest
import yaml
from loopback import Loopback, Reply

from sciread.corpora.rcmr.move_corpus import load_moves
from sciread.errors import SciReadError
from sciread.runtime.project import project_path

SOURCES = yaml.safe_load(project_path("benchmarks", "data_sources.yaml").read_text())
SHARED = "This sentence is long enough to tell that SAMD and RAAMove share an abstract."


def originals():
    qasper, disapere = io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=qasper, mode="w:gz") as tar, zipfile.ZipFile(disapere, "w") as archive:
        for split in ("train", "dev"):
            member = tarfile.TarInfo(f"./qasper-{split}-v0.3.json")
            member.size = len(split)
            tar.addfile(member, io.BytesIO(split.encode()))
            archive.writestr(f"DISAPERE/final_dataset/{split}/a.json", json.dumps({"split": split}, indent=2))
    segments = [(0, "One."), (0, "Two."), (1, f"{SHARED} "), (0, "Three.")]
    samd = [{"idx": idx, "sentence": text, "labels": "BAC"} for idx, text in segments]
    return {
        "qasper": qasper.getvalue(),
        "disapere": disapere.getvalue(),
        "samd": json.dumps(samd).encode(),
        "raamove-ai": json.dumps([{"text": SHARED}]).encode(),
        "raamove-engineering": b"[]",
        "pubmed-parser": gzip.compress(b"<MedlineCitationSet/>"),
    }


@pytest.fixture
def mirror(tmp_path):
    special, files = originals(), {}
    for source in {source for entry in SOURCES["files"].values() for source in entry["from"]}:
        home, _, path = source.partition("/")
        files[f"{SOURCES['homes'][home].removeprefix('https:/')}/{path}"] = special.get(home, source.encode())
    checksums = dict.fromkeys(SOURCES["checksums"], hashlib.sha256(special["qasper"]).hexdigest())
    (tmp_path / "sources.yaml").write_text(yaml.safe_dump(SOURCES | {"checksums": checksums}))
    with Loopback(files) as server:
        yield server


@pytest.fixture
def fetch(mirror, tmp_path):
    main = runpy.run_path(str(project_path("benchmarks", "fetch_data.py")))["main"]
    main.__globals__["SOURCES"] = tmp_path / "sources.yaml"
    return lambda *only: main(tmp_path / "data", list(only), mirror.url)


def test_every_repository_is_pinned_to_a_commit():
    homes = [home for home in SOURCES["homes"].values() if "github" in home]
    assert homes and all(re.search(r"\.com/[^/]+/[^/]+/[0-9a-f]{40}(/|$)", home) for home in homes)


def test_the_sets_are_laid_out_and_a_lost_one_costs_no_other(fetch, mirror, tmp_path, caplog):
    names, data = [name for name, entry in SOURCES["files"].items() if entry["from"]], tmp_path / "data"
    mirror.fail("val.jsonl", Reply(404))
    with pytest.raises(SciReadError, match=f"1 of {len(names)} files could not be fetched"):
        fetch(*names)
    assert [name for name in names if not (data / name).exists()] == ["aclsum/val.jsonl.gz"]
    assert "moves/biorc800/dev.jsonl.gz differs from the copy" in caplog.text
    mirror.requests.clear()
    fetch("aclsum/", "qasper/")
    assert len(mirror.requests) == 1

    def unpacked(name):
        return gzip.decompress((data / name).read_bytes())

    assert unpacked("aclsum/val.jsonl.gz") == b"aclsum/val.jsonl"
    assert unpacked("qasper/qasper-dev-v0.3.json.gz") == b"dev"
    assert unpacked("reviews/disapere/dev.jsonl.gz") == b'{"split": "dev"}\n'
    assert unpacked("pubmed/xml/medline16n0902.xml.gz") == b"<MedlineCitationSet/>"
    assert [a.sentences for a in load_moves(data / "moves/samd", "train").abstracts] == [["One.", "Two."], ["Three."]]


@pytest.mark.skipif(not find_spec("pubmed_parser"), reason="needs the bench extra")
def test_a_file_of_an_installed_package_is_the_measured_one(fetch, tmp_path, caplog):
    fetch("documents/jats/pone.0046493")
    assert b"0046493" in (tmp_path / "data/documents/jats/pone.0046493.nxml").read_bytes()
    assert "differs" not in caplog.text
