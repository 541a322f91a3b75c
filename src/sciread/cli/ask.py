"""`sciread ask`: an answer from a paper, with its evidence."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from sciread.cli.reader_options import ContextTokens, Endpoint, Model

log = logging.getLogger(__name__)


def command(
    paper: Annotated[Path, typer.Argument(help="A PDF, JATS, GROBID TEI, S2ORC JSON, Markdown or text file.")],
    question: Annotated[str, typer.Argument(help="The question, in English and in quotes.")],
    choice: Annotated[
        list[str] | None, typer.Option(metavar="TEXT", help="One of the answers to choose from. Repeat it for each.")
    ] = None,
    perspective: Annotated[
        str | None, typer.Option(help="beginner or student for a short answer, expert for whole sentences.")
    ] = None,
    model: Model = "default",
    endpoint: Endpoint = None,
    context_tokens: ContextTokens = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Answer a question from a paper, and show the passage, section and page that the answer comes from."""
    import json
    from dataclasses import asdict

    from sciread.cli.answer_terminal import show_answer
    from sciread.papers.files import read_paper
    from sciread.readers.queries import check_query
    from sciread.readers.reader import Reader
    from sciread.records import Query

    query = Query(question, perspective and perspective.lower(), tuple(choice or ()))
    check_query(query)
    read = read_paper(paper)
    reader = Reader.from_pretrained(model, endpoint=endpoint, context_tokens=context_tokens)
    [answer] = reader.ask_all(read, [query])
    if as_json:
        asked = {"title": read.title, "question": question, "perspective": query.perspective}
        about = {"model": reader.label, "warnings": read.warnings}
        print(json.dumps(asked | asdict(answer) | about, ensure_ascii=False, indent=2, default=float))
        return
    show_answer(answer)
    if reader.writes_freely and answer.answerable:
        log.info("This reader writes its own words, which may not be the paper's: check them against the evidence.")
