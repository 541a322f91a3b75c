"""The main job: raw files in, one bundle of datasets, metrics, models and a Space out."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from sciread.corpora.dataset import read_info
from sciread.corpora.rcmr.build import build_rcmr
from sciread.corpora.rcmr.sources import find_sources
from sciread.corpora.scimrc.build import build_scimrc
from sciread.corpora.scimrc.scimrc_release import SUFFIXES as SCIMRC_SUFFIXES
from sciread.hub.bundle.config import TASK_DATASETS, ScimrcSettings, load_release_config
from sciread.hub.bundle.losses import previous_manifest, replaces_sample
from sciread.hub.bundle.manifest import MANIFEST, Manifest, library_versions, write_manifest
from sciread.hub.bundle.metrics import METRICS, write_metric
from sciread.hub.bundle.packaged import PACKAGED
from sciread.hub.bundle.readme import write_bundle_readme
from sciread.hub.bundle.space import write_demo_space
from sciread.hub.bundle.steps import Steps
from sciread.hub.train import check_config, train_model
from sciread.models.report import load_report, scoring_key
from sciread.runtime.inputs import StrPath, file_hash, find_files
from sciread.runtime.keys import code_key, content_key, key_of
from sciread.runtime.outputs import claim, protect_inputs, protect_other_kinds, whole_folder
from sciread.runtime.progress import track
from sciread.runtime.project import SAMPLE, project_path


def release(
    out: StrPath,
    pubmed: Sequence[StrPath] = (),
    scimrc: Sequence[StrPath] = (),
    config: StrPath | None = None,
    *,
    workers: int = 1,
    skip_bad: bool = False,
    perspectives_from: str | None = None,
    overwrite: bool = False,
) -> Manifest:
    """Build, train, evaluate and write up. With no inputs, the built-in synthetic sample is used.

    A bundle in `out` keeps its datasets' splits. Without `overwrite`, none of its datasets or models may be lost.
    """
    settings, models = load_release_config(config)
    if perspectives_from:
        settings.scimrc = ScimrcSettings.parse(settings.scimrc.model_dump() | {"perspectives_from": perspectives_from})
    if not pubmed and not scimrc:
        pubmed, scimrc = [SAMPLE / "pubmed.xml"], sorted(SAMPLE.glob("smrc_*.jsonl"))
    files = {"rcmr": find_sources(pubmed) if pubmed else [], "scimrc": find_files(scimrc, SCIMRC_SUFFIXES)}
    builders = {
        "rcmr": partial(build_rcmr, **settings.rcmr.model_dump(), workers=workers, skip_bad=skip_bad),
        "scimrc": partial(build_scimrc, **settings.scimrc.arguments()),
    }
    label_map = Path(settings.rcmr.label_map) if settings.rcmr.label_map else None
    described: dict[str, Any] = {
        "rcmr": settings.rcmr.model_dump() | {"label_map": label_map and file_hash(label_map), "skip_bad": skip_bad},
        "scimrc": settings.scimrc.arguments(),
    }
    models = {name: values for name, values in models.items() if files[TASK_DATASETS[values["task"]]]}
    configs = {name: check_config(own | {"dataset": ""}, f"the settings of {name}") for name, own in models.items()}
    protect_inputs(files["rcmr"] + files["scimrc"], out)
    protect_other_kinds(out, MANIFEST, "bundle")
    bundle = Path(out).resolve()
    with claim(out) as work:
        inputs = {name: _describe_inputs(name, found) for name, found in files.items() if found}
        facts: dict[str, Any] = {
            "config": Path(config).name if config else None,
            "inputs": [entry for own in inputs.values() for entry in own],
            "settings": {name: described[name] for name in inputs}
            | {"packaged": settings.packaged.model_dump(), "models": models},
        }
        previous = previous_manifest(Path(out), planned := Manifest(**facts), overwrite)
        steps, datasets = Steps(bundle, work, previous), {}
        for name, own in inputs.items():
            splits = None if replaces_sample(previous, planned) else bundle / "datasets" / name
            build = partial(builders[name], files[name], previous=splits)
            datasets[name] = steps.run(f"datasets/{name}", key_of(_builder_key(), own, described[name]), build)
        for name, model in PACKAGED.items():
            scored_on = datasets.get(TASK_DATASETS[model.task])
            most = settings.packaged.abstracts if model.task == "moves" else settings.packaged.questions
            key = key_of(_code_key(), content_key(model.source), most, scored_on and _rows_key(scored_on))
            report = load_report(steps.run(f"models/{name}", key, partial(model.write, scored_on, most)))
            if report and report.details.get("retry"):
                steps.redo_next_time(f"models/{name}")
        for name, values in models.items():
            dataset = datasets[TASK_DATASETS[values["task"]]]
            key = key_of(_code_key(), configs[name].sources_key(), values, _rows_key(dataset))
            steps.run(f"models/{name}", key, partial(train_model, values | {"dataset": str(dataset)}))
        with whole_folder(bundle) as draft:
            steps.copy_into(draft)
            for name in METRICS:
                write_metric(name, draft / "metrics" / name)
            write_demo_space(draft / "spaces" / "demo")
            write_bundle_readme(draft)
            synthetic = any(read_info(folder).synthetic for folder in datasets.values())
            manifest = write_manifest(draft, **facts, synthetic=synthetic, steps=steps.keys)
        steps.clear()
    return manifest


def _describe_inputs(corpus: str, files: list[Path]) -> list[dict[str, str]]:
    return [{"corpus": corpus, "name": file.name, "sha256": file_hash(file)} for file in track(files, "Hashing inputs")]


def _builder_key() -> str:
    """Changes with the code that builds datasets, which an install from git can change without a new version."""
    cards = content_key(*sorted(project_path("datasets").glob("*/card.md")))
    return key_of(library_versions(), code_key("sciread.corpora"), cards)


def _code_key() -> str:
    """Changes with any code that a model's folder depends on. Training has a narrower key, for the weights alone."""
    return key_of(_builder_key(), scoring_key(), code_key("sciread.hub.bundle.packaged"))


def _rows_key(dataset: Path) -> str:
    """Changes with the rows, and not with the card, so that a rebuild that keeps them trains nothing."""
    info = read_info(dataset)
    return key_of(info.name, info.synthetic, [file_hash(path) for path in sorted(dataset.glob("data/*/*.parquet"))])
