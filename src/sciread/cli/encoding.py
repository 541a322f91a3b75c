"""The `--encoding` option."""

from typing import Annotated

import typer


def _checked(name: str | None) -> str | None:
    try:
        "".encode(name or "utf-8")
    except (LookupError, UnicodeError):
        raise typer.BadParameter(f"{name!r} is not a text encoding; try cp1250 or mac-roman") from None
    return name


_HELP = "Of text files that are not UTF-8, UTF-16 or Windows-1252: cp1250 or mac-roman, say."
Encoding = Annotated[str | None, typer.Option(callback=_checked, help=_HELP, show_default=False)]
