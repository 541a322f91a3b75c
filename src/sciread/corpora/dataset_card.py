"""The card of a built dataset, from its template in datasets/<kind>/card.md."""

from pathlib import Path
from typing import Any

from sciread.corpora.dataset import DatasetInfo, split_files
from sciread.models.card import write_card
from sciread.runtime.inputs import file_hash
from sciread.runtime.keys import key_of
from sciread.runtime.project import project_path

_SIZES = ("n<1K", "1K<n<10K", "10K<n<100K", "100K<n<1M", "1M<n<10M", "10M<n<100M", "100M<n<1B")


def write_dataset_card(
    folder: Path, info: DatasetInfo, metadata: dict[str, Any] | None = None, template: str = "card.md", **values: Any
) -> None:
    """Write README.md. The template gets `info`, `values`, `table(header, rows)` and the `text` filter."""
    rows = sum(next(iter(info.configs.values())).values())
    header: dict[str, Any] = {
        "pretty_name": info.name + (" (synthetic sample)" if info.synthetic else ""),
        "language": ["en"],
        "size_categories": [_SIZES[max(len(str(rows)) - 3, 0)]],
        **(metadata or {}),
    }
    header["tags"] = [*header.get("tags", []), "sciread", *(["synthetic"] if info.synthetic else [])]
    header["configs"] = [_config(folder, name, list(splits)) for name, splits in info.configs.items()]
    header["configs"][0]["default"] = True
    source = project_path("datasets", info.kind, template).read_text(encoding="utf-8")
    write_card(folder, header, source, info=info, **values)


def _config(folder: Path, name: str, splits: list[str]) -> dict[str, Any]:
    # `load_dataset` keys its cache on the config, not on the files: without this hash a rebuild serves old rows.
    content = key_of({split: [file_hash(file) for file in split_files(folder, name, split)] for split in splits})
    return {
        "config_name": name,
        "description": f"content {content}",
        "data_files": [{"split": split, "path": f"data/{name}/{split}-*.parquet"} for split in splits],
    }
