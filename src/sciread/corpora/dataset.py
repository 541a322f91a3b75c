"""A built dataset: Parquet files under data/<config>/, and a JSON file that describes them."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from sciread.errors import InputError, SciReadError
from sciread.runtime.inputs import MB, StrPath
from sciread.runtime.outputs import protect_other_kinds
from sciread.runtime.repositories import local_folder
from sciread.runtime.stored import read_stored

FORMAT_VERSION = 1
INFO_FILE = "sciread_dataset.json"
SHARD_BYTES = 500 * MB

# A column is a type name ("string", "int32", "bool"), a tuple of class names, a [column] or a {name: column}.
Features = Mapping[str, Any]


@dataclass
class DatasetInfo:
    """`configs` gives the rows in each split of each config, the default config first."""

    kind: str  # "rcmr" or "scimrc"
    name: str  # "RCMR", "SciMRC" or "QASPER"
    synthetic: bool
    configs: dict[str, dict[str, int]]
    facts: dict[str, Any] = field(default_factory=dict)
    format_version: int = FORMAT_VERSION

    def __post_init__(self) -> None:
        filled = {name: {split: n for split, n in splits.items() if n} for name, splits in self.configs.items()}
        self.configs = {name: splits for name, splits in filled.items() if splits}

    def save(self, folder: Path) -> None:
        (folder / INFO_FILE).write_text(json.dumps(asdict(self), indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def is_dataset(path: StrPath) -> bool:
    return (Path(path) / INFO_FILE).is_file()


def read_info(source: StrPath) -> DatasetInfo:
    """Return the description of a built dataset, in a folder or on the Hub."""
    folder = local_folder(source, "dataset", [INFO_FILE])
    if not is_dataset(folder):
        raise InputError(source, f"not a dataset that sciread built: it has no {INFO_FILE}")
    return read_stored(folder / INFO_FILE, DatasetInfo, FORMAT_VERSION)


def protect_other_datasets(out: StrPath, kind: str) -> None:
    """Refuse a folder that holds anything but an earlier build of this `kind` of dataset."""
    protect_other_kinds(out, INFO_FILE, "dataset")
    if is_dataset(out) and ((info := read_info(out)).kind != kind or "corrections" in info.facts):
        raise SciReadError(f"{out} holds another dataset ({info.name}); delete it, or choose another folder")


def split_files(folder: Path, config: str, split: str) -> list[Path]:
    return sorted((folder / "data" / config).glob(f"{split}-*.parquet"))


def read_rows(
    source: StrPath, split: str, config: str | None = None, columns: list[str] | None = None
) -> Iterator[dict[str, Any]]:
    """Yield the rows of one split, of the default config unless one is named. Class labels are numbers."""
    configs = read_info(source).configs
    config = config or next(iter(configs))
    if config not in configs:
        raise InputError(source, f"no config {config!r}; it has {', '.join(configs)}")
    if split not in configs[config]:
        raise InputError(source, f"no split {split!r} in {config}; it has {', '.join(configs[config])}")
    files = split_files(local_folder(source, "dataset", [f"data/{config}/{split}-*"]), config, split)
    try:
        tables = [pq.ParquetFile(file) for file in files]
        if sum(table.metadata.num_rows for table in tables) != configs[config][split]:
            raise InputError(source, f"Parquet files of {config}/{split} are missing or changed; build it again")
        for table in tables:
            for batch in table.iter_batches(batch_size=256, columns=columns):
                yield from batch.to_pylist()
    except pa.ArrowException as error:
        raise InputError(source, f"a Parquet file of {config}/{split} is damaged: {error}") from error


def write_split(
    folder: Path, config: str, split: str, rows: Iterable[Mapping[str, Any]], features: Features, group: int = 2000
) -> int:
    """Write rows as Parquet, `group` at a time, and return their number. No rows, no file."""
    layout, remaining = arrow_schema(features), iter(rows)
    groups = iter(lambda: list(islice(remaining, group)), [])
    return write_tables(folder, config, split, (pa.Table.from_pylist(part, layout) for part in groups))


def write_tables(folder: Path, config: str, split: str, tables: Iterable[pa.Table]) -> int:
    """Write tables that already have the `arrow_schema`, each as a row group, and return their number of rows."""
    remaining, count = (table for table in tables if len(table)), 0
    for shard, first in enumerate(remaining):
        path = folder / "data" / config / f"{split}-{shard:05d}.parquet"
        path.parent.mkdir(parents=True, exist_ok=True)
        with pq.ParquetWriter(path, first.schema, compression="zstd") as writer:
            size = 0
            for table in chain([first], remaining):
                writer.write_table(table)
                count, size = count + len(table), size + table.nbytes
                if size >= SHARD_BYTES:
                    break
    return count


def arrow_schema(features: Features) -> pa.Schema:
    """Return the Arrow schema, with the metadata from which `datasets` restores class names."""
    metadata = {"huggingface": json.dumps({"info": {"features": hub_features(features)}})}
    return pa.schema(list(_arrow_type(features)), metadata=metadata)


def hub_features(column: Any) -> Any:
    """Describe the columns as `datasets.Features.from_dict` wants them, without the slow import of `datasets`."""
    if isinstance(column, str):
        return {"dtype": column, "_type": "Value"}
    if isinstance(column, tuple):
        return {"names": list(column), "_type": "ClassLabel"}
    if isinstance(column, list):
        return {"feature": hub_features(column[0]), "_type": "List"}
    return {name: hub_features(inner) for name, inner in column.items()}


def _arrow_type(column: Any) -> pa.DataType:
    if isinstance(column, str):
        return pa.type_for_alias(column)
    if isinstance(column, tuple):
        return pa.int64()
    if isinstance(column, list):
        return pa.list_(_arrow_type(column[0]))
    return pa.struct({name: _arrow_type(inner) for name, inner in column.items()})
