"""What earlier versions stored of models and bundles, brought up to date as it is read. No file is rewritten."""

from typing import Any

Fields = dict[str, Any]

# Two kinds of model had no config.json. For each one's settings file: its task, its kind and its weights.
EARLIER_LAYOUTS = {
    "labeler.json": {"task": "moves", "kind": "light", "weights": "labeler.safetensors"},
    "sciread_reader.json": {"task": "reading", "kind": "generative", "weights": "weights.safetensors"},
}
_DEFAULT_BACKBONES = {None, "sentence-transformers/all-MiniLM-L6-v2", "google/flan-t5-small"}


def upgrade_settings(entry: Fields) -> Fields:
    """The "sciread" entry of a model's config.json. In format 1 the task told the kind."""
    return {"kind": "neural" if entry.get("task") == "moves" else "seq2seq"} | entry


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
