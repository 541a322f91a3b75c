"""The corpora's inputs, from their owners."""

import logging
import re
import shutil
import tarfile
from pathlib import PurePosixPath

from huggingface_hub import HfApi, hf_hub_url
from huggingface_hub.hf_api import RepoFile

from sciread.citations.label_map import read_label_map
from sciread.corpora.downloads.files import Download, download_into
from sciread.errors import SciReadError
from sciread.runtime.checksums import Checksum
from sciread.runtime.inputs import StrPath
from sciread.runtime.progress import track
from sciread.runtime.retry import with_retries

logger = logging.getLogger(__name__)

PUBMED_URL = "https://ftp.ncbi.nlm.nih.gov/pubmed"
LABEL_MAP = "Structured-Abstracts-Labels-102615.txt"
_LABEL_MAP_HOME = "https://lhncbc.nlm.nih.gov/ii/areas/structured-abstracts/downloads"
# The second address is a web archive's copy of the first, which has moved before.
LABEL_MAP_URLS = (_LABEL_MAP_HOME, f"https://wayback.archive-it.org/7867/20241213200411/{_LABEL_MAP_HOME}")
_PUBMED_FILE = r"pubmed\d\dn\d{4}\.xml\.gz"

SCIMRC_REPOSITORY = "DataHammer/scimrc"
_SCIMRC_FILE = r"smrc_(train|dev|test)\.jsonl"

QASPER_URL = "https://qasper-dataset.s3.us-west-2.amazonaws.com"
QASPER_ARCHIVES = {
    "qasper-train-dev-v0.3.tgz": "a28fdf966db827bcee3d873107d6b6669864fb7ca8fbf73a192f5e39191bdb5a",
    "qasper-test-and-evaluator-v0.3.tgz": "72a52a41193e2838b8074f80ac074b94f956b84886c36a61c58a7df4171bdd72",
}
_QASPER_FILE = r"qasper-(train|dev|test)-v0\.3\.json"


def download_pubmed(
    out: StrPath, limit: int | None = None, updates: bool = True, base_url: str | None = None, newest: bool = False
) -> None:
    """Fetch NLM's baseline and update files into `out`/xml, and its label map into `out`.

    `limit` takes that many files from the start of the list, which has the oldest papers, or with `newest`
    from its end.
    """
    base = (base_url or PUBMED_URL).rstrip("/")
    with download_into(out, rf"xml/{_PUBMED_FILE}|{LABEL_MAP}") as download:
        urls = _listing(download, f"{base}/baseline/")
        if not urls:
            raise SciReadError(f"{base}/baseline/ lists no PubMed file")
        if updates and (newest or limit is None or limit > len(urls)):
            urls |= _listing(download, f"{base}/updatefiles/")
        # A smaller limit than last time loses nothing.
        for name in download.earlier:
            download.keep(name)
        _check_one_baseline([*urls, *(name for name in download.earlier if name != LABEL_MAP)], out)
        chosen = sorted(urls, reverse=newest)[:limit]
        if not newest and len(chosen) < len(urls):
            logger.info("Taking PubMed's oldest files, which have few structured abstracts; try the newest instead")
        for name in track(chosen, "Downloading PubMed"):
            download.file(name, urls[name], _published_md5(download, urls[name]))
        if LABEL_MAP not in download.files:
            _add_label_map(download, (base,) if base_url else LABEL_MAP_URLS)


def download_scimrc(out: StrPath, base_url: str | None = None) -> None:
    """Fetch the authors' release, from their repository on the Hub."""
    api = HfApi(endpoint=base_url and base_url.rstrip("/"), token=False)
    with download_into(out, _SCIMRC_FILE) as download:
        tree = with_retries(
            lambda: list(api.list_repo_tree(SCIMRC_REPOSITORY, repo_type="dataset", recursive=True)), SCIMRC_REPOSITORY
        )
        files = {PurePosixPath(entry.path).name: entry for entry in tree if isinstance(entry, RepoFile)}
        names = [name for name in files if re.fullmatch(_SCIMRC_FILE, name)]
        if not names:
            raise SciReadError(f"{SCIMRC_REPOSITORY} has no smrc_train.jsonl, smrc_dev.jsonl or smrc_test.jsonl")
        for name in track(names, "Downloading SciMRC"):
            url = hf_hub_url(SCIMRC_REPOSITORY, files[name].path, repo_type="dataset", endpoint=api.endpoint)
            download.file(name, url, Checksum.of_hub_file(files[name]))


def download_qasper(out: StrPath, base_url: str | None = None) -> None:
    """Fetch QASPER 0.3: its three splits, and the archives that they came in."""
    base = (base_url or QASPER_URL).rstrip("/")
    with download_into(out, rf"archives/qasper-.*\.tgz|{_QASPER_FILE}") as download:
        for archive_name, sha256 in track(QASPER_ARCHIVES.items(), "Downloading QASPER"):
            path = download.file(f"archives/{archive_name}", f"{base}/{archive_name}", Checksum("sha256", sha256))
            with tarfile.open(path) as archive:
                for member in archive:
                    name = PurePosixPath(member.name).name
                    if re.fullmatch(_QASPER_FILE, name) and (content := archive.extractfile(member)):
                        with download.place(name).open("wb") as stream:
                            shutil.copyfileobj(content, stream)


def _listing(download: Download, url: str) -> dict[str, str]:
    page = download.page(url).decode("latin-1")
    return {f"xml/{name}": url + name for name in re.findall(_PUBMED_FILE, page)}


def _check_one_baseline(names: list[str], out: StrPath) -> None:
    """Refuse files of two years, which would repeat every record, since NLM starts again from file 1 each year."""
    years = sorted({name.removeprefix("xml/pubmed")[:2] for name in names})
    if len(years) > 1:
        raise SciReadError(f"{out} would mix NLM's baselines of 20{years[0]} and 20{years[-1]}; choose a new folder")


def _published_md5(download: Download, url: str) -> Checksum:
    found = re.search(rb"\b[0-9a-fA-F]{32}\b", download.page(f"{url}.md5"))
    if not found:
        raise SciReadError(f"{url}.md5 holds no MD5 checksum")
    return Checksum("md5", found[0].decode())


def _add_label_map(download: Download, homes: tuple[str, ...]) -> None:
    """NLM publishes no checksum for it, so it is checked by being read. Most builds can do without it."""
    for home in homes:
        try:
            content = download.page(f"{home}/{LABEL_MAP}")
            download.place(LABEL_MAP).write_bytes(content)
            read_label_map(download.files[LABEL_MAP])
            return
        except SciReadError as error:
            download.files.pop(LABEL_MAP, None)
            logger.warning("%s", error)
    logger.warning("Going on without NLM's label map, which only the extended selection needs")
