"""RCMR's four configs as Parquet, and the counts for its card. One row group is in memory at a time."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json
import pyarrow.parquet as pq

from sciread.corpora.dataset import Features, arrow_schema, read_rows, split_files, write_tables
from sciread.corpora.rcmr.rct_text import SAMPLE_PMID, write_rct_text
from sciread.records import MOVES, LabelledAbstract

_ABSTRACT: Features = {
    "pmid": "string",
    "title": "string",
    "year": "int32",
    "is_rct": "bool",
    "sentences": ["string"],
    "labels": [MOVES],
}
_SENTENCE: Features = {"pmid": "string", "position": "int32", "total": "int32", "text": "string", "label": MOVES}
CONFIGS = {"rcmr": _ABSTRACT, "rcmr_rct": _ABSTRACT, "rcmr_sentences": _SENTENCE, "rcmr_rct_sentences": _SENTENCE}
CORPORA = ("rcmr", "rcmr_rct")
_GROUP = 2000


@dataclass
class Counts:
    """The sizes of one split of one corpus. Tokens are runs of characters between spaces."""

    abstracts: int = 0
    synthetic: bool = False
    moves: Counter[int] = field(default_factory=Counter)
    abstract_lengths: Counter[int] = field(default_factory=Counter)
    sentence_lengths: Counter[int] = field(default_factory=Counter)

    def add(self, abstracts: pa.Table) -> None:
        self.abstracts += len(abstracts)
        self.synthetic |= pc.any(pc.match_substring_regex(abstracts["pmid"], SAMPLE_PMID), min_count=0).as_py()
        self.moves += _tally(pc.list_flatten(abstracts["labels"]))
        self.abstract_lengths += _tally(pc.list_value_length(abstracts["labels"]))
        spaces = _tally(pc.count_substring(pc.list_flatten(abstracts["sentences"]), " "))
        self.sentence_lengths.update({count + 1: sentences for count, sentences in spaces.items()})


def _tally(values: pa.ChunkedArray) -> Counter[int]:
    return Counter({pair["values"]: pair["counts"] for pair in pc.value_counts(values).to_pylist()})


def write_configs(folder: Path, split: str, rows: Iterable[bytes]) -> dict[str, Counts]:
    """Write one split of every config from the abstracts' lines of JSON, and count each of the `CORPORA`."""
    remaining = iter(rows)
    groups = iter(lambda: b"\n".join(islice(remaining, _GROUP)), b"")
    write_tables(folder, "rcmr", split, map(_parse, groups))
    write_tables(folder, "rcmr_rct", split, (part.filter(part["is_rct"]) for part in _read(folder, "rcmr", split)))
    counts = {corpus: Counts() for corpus in CORPORA}
    for corpus in CORPORA:
        parts = _read(folder, corpus, split)
        write_tables(folder, f"{corpus}_sentences", split, _sentence_tables(parts, counts[corpus]))
    return counts


def _parse(lines: bytes) -> pa.Table:
    schema = arrow_schema(_ABSTRACT)
    reading = pyarrow.json.ReadOptions(use_threads=False, block_size=len(lines) + 1)
    table = pyarrow.json.read_json(io.BytesIO(lines), reading, pyarrow.json.ParseOptions(explicit_schema=schema))
    return table.replace_schema_metadata(schema.metadata)


def _read(folder: Path, config: str, split: str) -> Iterator[pa.Table]:
    for path in split_files(folder, config, split):
        with pq.ParquetFile(path) as file:
            for group in range(file.num_row_groups):
                yield file.read_row_group(group, use_threads=False).cast(arrow_schema(_ABSTRACT))


def _sentence_tables(parts: Iterable[pa.Table], counts: Counts) -> Iterator[pa.Table]:
    for part in parts:
        counts.add(part)
        # All in Arrow: handing it a NumPy array or a number makes it import pandas, which is slow.
        texts, labels = pc.list_flatten(part["sentences"]), pc.list_flatten(part["labels"])
        totals, owners = pc.list_value_length(part["labels"]), pc.list_parent_indices(part["labels"])
        ones = pc.is_valid(owners).cast(pa.int32())
        starts = pc.subtract(pc.cumulative_sum(totals), totals).take(owners)
        positions = pc.subtract(pc.subtract(pc.cumulative_sum(ones), ones), starts)
        columns = [part["pmid"].take(owners), positions, totals.take(owners), texts, labels]
        yield pa.Table.from_arrays(columns, schema=arrow_schema(_SENTENCE))


def write_text(folder: Path, corpus: str, split: str, mask: bool) -> None:
    """Copy a split of the finished dataset in `folder` into the paper's text format, under the paper's file names."""
    abstracts = (
        LabelledAbstract(row["pmid"], row["sentences"], [MOVES[label] for label in row["labels"]])
        for row in read_rows(folder, split, corpus)
    )
    write_rct_text(abstracts, folder / "text" / corpus / f"{'dev' if split == 'validation' else split}.txt", mask)
