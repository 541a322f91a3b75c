"""`sciread train`."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from sciread.cli import run_script


def command(
    config: Annotated[str, typer.Argument(help="A YAML file, or a built-in one's name, such as moves-bert-small.")],
    out: Annotated[Path | None, typer.Option(help="The model's folder; by default runs/<config's name>.")] = None,
    dataset: Annotated[str | None, typer.Option(help="Train on this instead of the config's dataset.")] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a setting: trainer.max_steps=50.")
    ] = None,
    push_to_hub: Annotated[str | None, typer.Option(metavar="REPO", help="Upload the model and its card.")] = None,
    public: Annotated[bool, typer.Option("--public", help="Make the repository public.")] = False,
) -> Path | None:
    """Train a model from a config. Run it again to resume."""
    from sciread.hub.train import scores_table, train_model
    from sciread.models.config import load_config
    from sciread.models.pretrained import push_folder
    from sciread.runtime.uploads.upload import check_access

    values = load_config(config, settings or []) | ({"dataset": dataset} if dataset else {})
    out = out or Path("runs", Path(config).stem)
    if push_to_hub:
        check_access(push_to_hub)
    report = train_model(values, out)
    if report is None:  # another process of the same run reports and uploads
        return None
    print(f"{scores_table(report)}\n\nSaved in {out}")
    if push_to_hub:
        print(f"Uploaded to {push_folder(out, push_to_hub, private=not public)}")
    return out


def train_and_then(show: Callable[[Path], None]) -> None:
    """Run a script that takes the arguments of `sciread train`, and then hands the model's folder to `show`."""

    @wraps(command)
    def script(**arguments: Any) -> None:
        if folder := command(**arguments):
            show(folder)

    run_script(script)
