"""SciMRC or QASPER files as a `datasets` builder, for use straight from the raw files.

    builder = SciMRC(config_name="expert", data_files=["smrc_train.jsonl", "smrc_dev.jsonl"])
    builder.download_and_prepare()
    questions = builder.as_dataset()

`sciread build scimrc` writes the same rows as Parquet, which is what the Hub serves.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import datasets

from sciread.corpora.dataset import hub_features
from sciread.corpora.scimrc.question_rows import FEATURES, to_row
from sciread.corpora.scimrc.sources import CONFIGS, PaperSplitter, read_corpus
from sciread.records import SPLITS, Question
from sciread.runtime.keys import code_key, content_key, key_of


@dataclass
class SciMRCConfig(datasets.BuilderConfig):
    perspectives_from: str | None = None

    def create_config_id(self, *args: Any, **kwargs: Any) -> str:
        """Key the cache on the files' content and on our code, so that a change to either never serves old rows."""
        code = code_key("sciread.corpora.scimrc")
        return f"{self.name}-{key_of(code, self.perspectives_from, self.files(), content_key(*self.files()))}"

    def files(self) -> list[str]:
        if not self.data_files:
            raise ValueError("pass the files of SciMRC or QASPER as data_files")
        if list(self.data_files) != ["train"]:  # the key that `datasets` gives a plain list
            raise ValueError("pass data_files as a list: splits come from the files' names, such as smrc_dev.jsonl")
        return list(self.data_files["train"])


class SciMRC(datasets.GeneratorBasedBuilder):
    BUILDER_CONFIG_CLASS = SciMRCConfig
    BUILDER_CONFIGS = tuple(SciMRCConfig(name) for name in CONFIGS)
    DEFAULT_CONFIG_NAME = "all"

    def _info(self) -> datasets.DatasetInfo:
        return datasets.DatasetInfo(features=datasets.Features.from_dict(hub_features(FEATURES)))

    def _split_generators(self, dl_manager: Any) -> list[datasets.SplitGenerator]:
        corpus = read_corpus(self.config.files(), PaperSplitter(), perspectives_from=self.config.perspectives_from)
        splits = {split: corpus.questions(self.config.name, split) for split in SPLITS}
        return [datasets.SplitGenerator(split, {"questions": tuple(found)}) for split, found in splits.items() if found]

    def _generate_examples(self, questions: tuple[Question, ...]) -> Iterator[tuple[str, dict[str, Any]]]:
        for question in questions:
            yield question.id, to_row(question)
