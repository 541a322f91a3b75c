"""Labelled abstracts as Parquet, a row a record."""

import json
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from sciread.citations.exports import DETAILS
from sciread.review.screening.result import Labelled, Run

_SENTENCE = pa.struct({"text": pa.string(), "move": pa.string(), "confidence": pa.float64()})
_SCHEMA = pa.schema(
    {
        "number": pa.int64(),
        **dict.fromkeys(("source", "id", "pmid", "doi", "title"), pa.string()),
        "year": pa.int32(),
        "sentences": pa.list_(_SENTENCE),
        "fields": pa.string(),  # JSON, since `datasets` cannot open a map column
        **{name: pa.string() if name == "journal" else pa.list_(pa.string()) for name in DETAILS},
        "duplicate_of": pa.int64(),
        "duplicate_by": pa.string(),
        "possible_copy_of": pa.int64(),
        **dict.fromkeys(("possible_copy_by", "decision", "reason", "model"), pa.string()),
    }
)
# The writer keeps every row group's description until the end, so groups must not be small.
_BATCH, _BATCHES_IN_GROUP = 500, 10


def write_parquet(results: Iterable[Labelled], run: Run, path: Path) -> None:
    rows = (result.as_dict(run.model) for result in results)
    flat = (row | {"fields": json.dumps(row["fields"], ensure_ascii=False)} for row in rows)
    batches = (pa.RecordBatch.from_pylist(part, _SCHEMA) for part in iter(lambda: list(islice(flat, _BATCH)), []))
    with pq.ParquetWriter(path, _SCHEMA, compression="zstd") as writer:
        while group := list(islice(batches, _BATCHES_IN_GROUP)):
            writer.write_table(pa.Table.from_batches(group))
