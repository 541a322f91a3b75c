"""Fit how the default reader weighs its two readers, and its confidence: about half an hour on one core.

    python training/train_paired_reader.py $SCIREAD_DATA --out reader

Run it again after a stop, and it goes on from the last reply of the large model.
"""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from paired_reader.fitting import Case, fitted, save_reader
from paired_reader.questions import collect
from sciread.cli import run_script
from sciread.readers.networks.t5 import T5
from sciread.readers.paired.reader import PairedReader, load_fast, load_settings
from sciread.runtime.cache import Cache
from sciread.runtime.keys import key_of
from sciread.runtime.outputs import claim
from sciread.runtime.progress import track


def main(
    data: Annotated[Path, typer.Argument(help="A folder that has qasper/, reading/, documents/ and pubmed/.")],
    out: Annotated[Path, typer.Option(help="The reader's folder.")],
) -> None:
    settings, questions = load_settings(), list(collect(data))
    with claim(out) as work:
        large, kept = T5.open(settings.large), Cache(work / "replies")
        remembering = T5(large.tokenizer, lambda *asked: kept.json(key_of(asked), lambda: large.search(*asked)))
        reader = PairedReader(load_fast(), remembering, settings)
        cases = [Case(one, *reader.opinions(one.paper, [one.query])) for one in track(questions, "Reading")]
        save_reader(fitted(cases, settings), Counter(one.source for one in questions), out)


if __name__ == "__main__":
    run_script(main)
