"""What a release would lose of the bundle that it replaces."""

from collections.abc import Iterator
from pathlib import Path

from sciread.errors import InputError, SciReadError
from sciread.hub.bundle.manifest import MANIFEST, Manifest, read_manifest
from sciread.runtime.inputs import file_hash
from sciread.runtime.project import SAMPLE

_NAMED = 4


def previous_manifest(bundle: Path, planned: Manifest, overwrite: bool) -> Manifest:
    """The manifest of the bundle that is there, or an empty one. Unless `overwrite`, nothing in it may be lost."""
    if not (bundle / MANIFEST).exists() and not any(bundle.glob("datasets/*")):
        return Manifest()
    try:
        previous = read_manifest(bundle)
        lost = [] if replaces_sample(previous, planned) else list(_losses(previous, planned))
    except InputError as error:
        previous, lost = Manifest(), [f"what it holds, which cannot be told ({error.cause})"]
    if lost and not overwrite:
        named = ", ".join(lost[:_NAMED]) + (f" and {len(lost) - _NAMED} more" if len(lost) > _NAMED else "")
        raise SciReadError(
            f"{bundle}: this release would lose {named}; "
            "give the same inputs and settings, choose another --out, or pass --overwrite"
        )
    return previous


def replaces_sample(old: Manifest, new: Manifest) -> bool:
    """Whether real data takes the place of the built-in sample, of which nothing is worth keeping."""
    return bool(old.inputs) and all(map(_is_sample, old.inputs)) and not all(map(_is_sample, new.inputs))


def _losses(old: Manifest, new: Manifest) -> Iterator[str]:
    # A file that was only renamed, or only revised, is still there.
    given = {entry["sha256"] for entry in new.inputs} | {entry["name"] for entry in new.inputs if not _is_sample(entry)}
    # A config that changes a setting is meant to. Leaving the config out is easily an oversight.
    forgotten = f" as made by {old.config}" if old.config and not new.config else ""
    for name in old.folders("datasets"):
        before, now = old.settings.get(name, {}), new.settings.get(name)
        own = (entry for entry in old.inputs if entry["corpus"] == name)
        gone = [entry["name"] for entry in own if given.isdisjoint({entry["name"], entry["sha256"]})]
        if now is None:
            yield f"datasets/{name}"
        elif gone:
            yield f"the rows of datasets/{name} from {gone[0]}{' and others' if gone[1:] else ''}"
        elif before.get("perspectives_from") and not now["perspectives_from"]:
            yield f"the perspectives of datasets/{name}"
        elif forgotten and before.get("selection") != now.get("selection"):
            yield f"datasets/{name}{forgotten}"
    for name, before in old.settings.get("models", {}).items():
        now = new.settings["models"].get(name)
        if now is None and (new.config or "random weights" not in old.smoke_tests.get(f"models/{name}", "")):
            yield f"models/{name}"
        elif forgotten and now not in (None, before):
            yield f"models/{name}{forgotten}"


def _is_sample(entry: dict[str, str]) -> bool:
    return (SAMPLE / entry["name"]).is_file() and file_hash(SAMPLE / entry["name"]) == entry["sha256"]
