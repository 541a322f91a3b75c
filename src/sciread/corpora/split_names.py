"""The split that a file's name stands for."""

import re
from pathlib import Path

from sciread.errors import InputError

_WORDS = {
    **dict.fromkeys(("train", "training", "trainset"), "train"),
    **dict.fromkeys(("dev", "val", "valid", "validation", "devset"), "validation"),
    **dict.fromkeys(("test", "testing", "testset"), "test"),
}


def split_of_file(path: Path) -> str | None:
    """Return the split that a name such as "smrc_dev.jsonl" gives, or None for one such as "latest.json"."""
    splits = {_WORDS[word] for word in re.findall("[a-z]+", path.name.lower()) if word in _WORDS}
    if len(splits) > 1:
        raise InputError(path, f"the name says both {' and '.join(sorted(splits))}; rename the file")
    return next(iter(splits), None)
