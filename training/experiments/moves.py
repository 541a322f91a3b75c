"""The RCMR paper's experiments. A finished run is never repeated, so they resume, and share what is the same."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from experiments.move_tables import Result, write_results
from sciread.corpora.rcmr.move_corpus import load_moves
from sciread.errors import InputError, SciReadError
from sciread.models.config import load_config
from sciread.models.run import is_writer, run_key
from sciread.moves.training.config import MovesConfig
from sciread.moves.training.data import MoveData, fingerprints, load_data, without
from sciread.moves.training.run import fit

log = logging.getLogger(__name__)
_SAMPLE_SIZE = 15_000


@dataclass(frozen=True)
class Setup:
    """`dataset` gives the validation and test sets; `runs` holds the models, and `out` the tables."""

    dataset: str
    unstructured: str | None
    runs: Path
    out: Path
    small: bool = False
    changes: Sequence[str] = ()


def exp1(setup: Setup) -> Path | None:
    """The paper's four models on RCMR, and our encoder beside them."""
    configs = [_built_in(name, setup) for name in ("bilstm", "hsln", "bert", "msmbert", "encoder")]
    return compare_models("exp1", configs, setup, "Exp1: the models on RCMR")


def exp2(setup: Setup, other: str) -> Path | None:
    """RCMR against a corpus selected as PubMed 380k was."""
    return _compare_corpora("exp2", "Exp2: RCMR against 380k-style selection", setup, other, "380k-style", "rcmr")


def exp3(setup: Setup, other: str, rct_rule: bool = True) -> Path | None:
    """RCMR_RCT against a corpus selected as PubMed 200k RCT was or, with too few trials, both without the RCT rule."""
    title = "Exp3: RCMR_RCT against 200k-style selection"
    if not rct_rule:
        title = "Exp3 without the RCT rule: RCMR against 200k-style selection"
    return _compare_corpora("exp3", title, setup, other, "200k-style", "rcmr_rct" if rct_rule else "rcmr")


def compare_models(name: str, configs: Sequence[str], setup: Setup, title: str | None = None) -> Path | None:
    """Train each config on the dataset, and write their table. Of several processes, only the first gets its path."""
    results = []
    for config in [_config(source, setup) for source in configs]:
        results.append(_run(config, _data(config), setup))
    return _write(name, title or name, results, setup)


def _compare_corpora(name: str, title: str, setup: Setup, other: str, corpus: str, subset: str) -> Path | None:
    others = load_moves(other, "train", subset)
    results = []
    for architecture in ("bert", "msmbert"):
        config = _config(_built_in(architecture, setup), setup, {"dataset_config": subset})
        data = _data(config)
        # The other corpus has its own splits, so its training set may hold our test abstracts.
        theirs = without(others.abstracts, data.held_out)
        if not (size := min(_SAMPLE_SIZE, len(data.train), len(theirs))):
            raise InputError(other, f"all its training abstracts are held out of {data.name}")
        results.append(_run(config, replace(data, train=data.train[:size]), setup))
        their_data = replace(data, name=corpus, synthetic=data.synthetic or others.synthetic, train=theirs[:size])
        results.append(_run(config, their_data, setup))
    shared = size - len(without(theirs[:size], fingerprints(load_moves(setup.dataset, "train", subset).abstracts)))
    note = f"Of the {size:,} {corpus} training abstracts, {shared:,} are in {data.name}'s training split too."
    return _write(name, title, results, setup, note)


def _built_in(architecture: str, setup: Setup) -> str:
    return f"moves-{architecture}-small" if setup.small else f"moves-{architecture}"


def _config(source: str, setup: Setup, own: Mapping[str, Any] | None = None) -> MovesConfig:
    data = {"dataset": setup.dataset, "unstructured": setup.unstructured}
    return MovesConfig.parse(load_config(source, setup.changes) | data | dict(own or {}), source)


def _data(config: MovesConfig) -> MoveData:
    data = load_data(config)
    if not data.test:
        raise SciReadError(f"{data.name} has no test split to compare models on")
    return data


def _run(config: MovesConfig, data: MoveData, setup: Setup) -> Result | None:
    config = config.model_copy(update={"dataset_config": None})  # the data is already loaded, and is in the key
    folder = setup.runs / f"{config.architecture}-{run_key(config, data.digest())}"
    if is_writer():
        log.info("%s on %d abstracts of %s, in %s", config.architecture, len(data.train), data.name, folder)
    report = fit(config, data, folder)
    return Result(report, data.test) if report else None


def _write(name: str, title: str, results: Sequence[Result | None], setup: Setup, note: str = "") -> Path | None:
    if not is_writer():
        return None
    return write_results(setup.out / f"moves-{name}", title, [result for result in results if result], note)
