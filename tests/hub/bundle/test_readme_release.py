"""The README's release, line by line, against a mirror whose first PubMed files are as old as NLM's."""

import gzip
import hashlib
import io
import json
import re
import shlex
import tarfile

import pytest
from loopback import Loopback
from pubmed_files import article, document
from question_files import paper
from tiny_release import data_only_config

from sciread.corpora.dataset import read_info
from sciread.corpora.downloads import owners
from sciread.runtime.project import project_path

# The default models take minutes to train, and have tests of their own.
QUICK = "models: {}"


def nlm_files():
    files = {}
    for number, folder in enumerate(["baseline"] * 3 + ["updatefiles"] * 2, 1):
        letters, name = "-" if folder == "baseline" else "BOMRC", f"pubmed26n{number:04d}.xml.gz"
        content = gzip.compress(document(*(article(100 * number + n, letters) for n in range(10))).encode())
        files[f"/{folder}/"] = files.get(f"/{folder}/", b"") + f'<a href="{name}">'.encode()
        files |= {f"/{folder}/{name}": content, f"/{folder}/{name}.md5": hashlib.md5(content).hexdigest().encode()}
    return files


def qasper_archive():
    packed = io.BytesIO()
    answer = {"unanswerable": False, "extractive_spans": ["red"], "evidence": ["We mixed it. The dye was red."]}
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for split in ("train", "dev", "test"):
            question = {"question": "Which dye?", "question_id": split, "answers": [{"answer": answer}]}
            content = json.dumps({split: paper(split, question)}).encode()
            member = tarfile.TarInfo(f"qasper-{split}-v0.3.json")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@pytest.fixture
def owners_on_loopback(monkeypatch):
    qasper = qasper_archive()
    with Loopback(nlm_files() | {"/qasper.tgz": qasper}) as server:
        monkeypatch.setattr(owners, "PUBMED_URL", server.url)
        monkeypatch.setattr(owners, "LABEL_MAP_URLS", (server.url,))
        monkeypatch.setattr(owners, "QASPER_URL", server.url)
        monkeypatch.setattr(owners, "QASPER_ARCHIVES", {"qasper.tgz": hashlib.sha256(qasper).hexdigest()})
        yield


@pytest.mark.usefixtures("owners_on_loopback", "hub")
def test_the_readmes_release_runs_as_printed(cli, tmp_path, monkeypatch):
    block = re.search(r"^sciread download pubmed.*?(?=^```)", project_path("README.md").read_text(), re.M | re.S)[0]
    lines = [shlex.split(line, comments=True)[1:] for line in block.splitlines()]
    assert [line[0] for line in lines] == ["download", "download", "release", "publish"]
    monkeypatch.chdir(tmp_path)
    (tmp_path / "quick.yaml").write_text(QUICK)
    monkeypatch.setattr("sciread.hub.bundle.config.DEFAULT_CONFIG", tmp_path / "quick.yaml")
    for line in lines:
        result = cli(*line)
        assert result.code == 0, result.err
    sizes = [sum(read_info(f"bundle/datasets/{n}").configs[c].values()) for n, c in [("rcmr",) * 2, ("scimrc", "all")]]
    assert sizes == [20, 3]
    assert "YOUR_NAME/rcmr" in result.out


def test_the_real_files_give_the_readmes_counts(real_data, cli, tmp_path):
    inputs = ("--pubmed", real_data / "pubmed/xml", "--scimrc", real_data / "qasper")
    result = cli("release", *inputs, "--out", tmp_path / "bundle", "--config", data_only_config(tmp_path))
    assert result.code == 0, result.err
    configs = {
        name: own for path in tmp_path.glob("bundle/datasets/*") for name, own in read_info(path).configs.items()
    }
    assert [sum(configs[name].values()) for name in ("rcmr", "rcmr_rct", "all")] == [743, 6, 3598]
