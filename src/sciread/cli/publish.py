"""`sciread publish`."""

import sys
from pathlib import Path
from typing import Annotated

import typer


def command(
    bundle: Annotated[Path, typer.Argument(metavar="DIR", help="A bundle that `sciread release` wrote.")],
    namespace: Annotated[str, typer.Option(metavar="NAME", help="Your user name or organisation on the Hub.")],
    public: Annotated[bool, typer.Option("--public", help="Make the repositories public.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list them; needs no token or network.")] = False,
    tag: Annotated[str | None, typer.Option(help="The version tag. By default it is made from the content.")] = None,
    spaces: Annotated[
        bool, typer.Option(help="Run Gradio Spaces. Without, no demo, and the metrics are static.")
    ] = True,
    smoke_tests: Annotated[bool, typer.Option("--smoke-tests", help="Publish even the smoke-test models.")] = False,
    allow_synthetic: Annotated[bool, typer.Option("--allow-synthetic", help="Publish even the sample.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace others' files of the same name.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Go public without being asked at the terminal.")] = False,
) -> None:
    """Upload each folder of a bundle to the Hugging Face Hub, as a repository of its own."""
    from sciread.hub.publish import SYNTHETIC, plan_release

    def confirm() -> bool:
        return yes or not sys.stdin.isatty() or typer.confirm("Publish under these terms?", err=True)

    release = plan_release(bundle, namespace, tag, spaces, smoke_tests)
    for name, reason in release.left_out.items():
        print(f"Leaving out {name}, a smoke test; --smoke-tests publishes it. {reason}", file=sys.stderr)
    if dry_run:
        print(*release.describe(public), sep="\n")
        if public:
            release.state_terms()
        if release.synthetic and not allow_synthetic:
            print(f"A real run would stop: {SYNTHETIC}", file=sys.stderr)
    else:
        urls = release.publish(public=public, allow_synthetic=allow_synthetic, overwrite=overwrite, confirm=confirm)
        print(*urls, sep="\n")
