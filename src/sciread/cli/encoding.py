"""The `--encoding` option."""

from typing import Annotated

import typer

_HELP = "Of text files that are not UTF-8, UTF-16 or Windows-1252: cp1250 or mac-roman, say."
Encoding = Annotated[str | None, typer.Option(help=_HELP, show_default=False)]
