"""RCMR as a `datasets` builder, for use straight from PubMed's files.

    builder = RCMR(config_name="rcmr_rct", data_files=["pubmed25n0001.xml.gz"], selection="strict")
    builder.download_and_prepare()
    abstracts = builder.as_dataset()

`sciread build rcmr` writes the same rows as Parquet, which is what the Hub serves.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import datasets

from sciread.corpora.dataset import hub_features, read_rows
from sciread.corpora.rcmr.build import build_rcmr, scan_settings
from sciread.corpora.rcmr.sources import find_sources
from sciread.corpora.rcmr.store import scan_keys
from sciread.corpora.rcmr.tables import CONFIGS
from sciread.runtime.keys import code_key, key_of
from sciread.runtime.scratch import scratch_folder


@dataclass
class RCMRConfig(datasets.BuilderConfig):
    selection: str = "strict"
    segmenter: str = "default"
    label_map: str | None = None
    held_out: float | None = None
    workers: int = 1

    def create_config_id(self, *args: Any, **kwargs: Any) -> str:
        """Key the cache as a build keys its scans, so that changed files never serve old rows."""
        files = self.files()
        settings = scan_settings(files, self.selection, self.segmenter, self.label_map)
        return f"{self.name}-{key_of(scan_keys(files, settings), self.held_out, code_key('sciread.corpora.rcmr'))}"

    def files(self) -> list[Path]:
        return find_sources(file for files in (self.data_files or {}).values() for file in files)


class RCMR(datasets.GeneratorBasedBuilder):
    BUILDER_CONFIG_CLASS = RCMRConfig
    BUILDER_CONFIGS = tuple(RCMRConfig(name) for name in CONFIGS)
    DEFAULT_CONFIG_NAME = "rcmr"

    def download_and_prepare(self, *args: Any, **kwargs: Any) -> None:
        with scratch_folder() as scratch:
            self._folder = scratch / "rcmr"
            super().download_and_prepare(*args, **kwargs)

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(features=datasets.Features.from_dict(hub_features(CONFIGS[self.config.name])))

    def _split_generators(self, dl_manager: Any) -> list[datasets.SplitGenerator]:
        names = ("selection", "segmenter", "label_map", "held_out", "workers")
        options = {name: getattr(self.config, name) for name in names}
        configs = build_rcmr(self.config.files(), self._folder, **options).configs
        if self.config.name not in configs:
            raise ValueError(f"these files give {self.config.name} no rows")
        return [datasets.SplitGenerator(split, {"split": split}) for split in configs[self.config.name]]

    def _generate_examples(self, split: str) -> Iterator[tuple[int, dict[str, Any]]]:
        yield from enumerate(read_rows(self._folder, split, self.config.name))
