"""The options that choose a reader, which `ask`, `extract` and `evaluate` share."""

from typing import Annotated

import typer

Model = Annotated[
    str,
    typer.Option(
        help='"fast" for the small reader alone; or a reader or chat model: a folder, a Hub id, or its name on the '
        "--endpoint server."
    ),
]
Endpoint = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="An OpenAI-compatible server, to which passages are sent. Its key is read from SCIREAD_API_KEY.",
    ),
]
ContextTokens = Annotated[
    int | None, typer.Option(help="The tokens that a chat model may read and write for one question; 4096 by default.")
]
