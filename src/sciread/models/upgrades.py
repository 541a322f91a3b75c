"""What earlier versions stored of models and bundles, brought up to date as it is read. No file is rewritten."""

from contextlib import suppress
from typing import Any

Fields = dict[str, Any]

# Two kinds of model had no config.json. For each one's settings file: its task, its kind and its weights.
EARLIER_LAYOUTS = {
    "labeler.json": {"task": "moves", "kind": "light", "weights": "labeler.safetensors"},
    "sciread_reader.json": {"task": "reading", "kind": "generative", "weights": "weights.safetensors"},
}
_FAST_SIZES = {"quote": 16, "choice": 7, "yes or no": 7, "refusal": 9}
_DEFAULT_BACKBONES = {None, "sentence-transformers/all-MiniLM-L6-v2", "google/flan-t5-small"}


def upgrade_settings(entry: Fields) -> Fields:
    """The "sciread" entry of a model's config.json. In format 1 the task told the kind."""
    entry = {"kind": "neural" if entry.get("task") == "moves" else "seq2seq"} | entry
    return _upgrade_fast_reader(entry) if entry["kind"] == "extractive" else entry


def _upgrade_fast_reader(entry: Fields) -> Fields:
    """Format 3 renamed the kind and "traits". Format 1 had weights for the first features of each model only."""

    def padded(model: list[float], size: int) -> list[float]:
        return [*model[:-1], *[0.0] * (size - len(model)), *model[-1:]]

    entry = {"features" if name == "traits" else name: value for name, value in entry.items()} | {"kind": "fast"}
    with suppress(KeyError, TypeError, AttributeError):  # what is damaged is reported when the settings are read
        entry["yes"] = padded(entry["yes"], 4)
        entry["confidence"] = {form: padded(model, _FAST_SIZES[form]) for form, model in entry["confidence"].items()}
    return entry


def upgrade_manifest(fields: Fields) -> Fields:
    """A bundle's manifest. Before format 3 it did not name its config, and questions brought their own perspectives."""
    if fields["format_version"] >= 3:
        return fields
    settings = fields.get("settings", {})
    if "scimrc" in settings:
        settings["scimrc"]["perspectives_from"] = None
    backbones = {model.get("backbone") for model in settings.get("models", {}).values()}
    is_default = backbones <= _DEFAULT_BACKBONES and settings.get("rcmr", {}).get("selection", "strict") == "strict"
    return fields | {"config": None if is_default else "a config of its own"}
