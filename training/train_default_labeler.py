"""Retrain the move labeller that comes with the package."""

import shutil
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from light_labeler.card import describe
from light_labeler.eight_moves import read_raamove, split_samd
from light_labeler.examples import from_citation, from_csabstruct, from_labelled, from_paper
from sciread.citations.pubmed import read_citations
from sciread.cli import run_script
from sciread.corpora.facets import load_faceted
from sciread.corpora.rcmr.build import build_rcmr
from sciread.corpora.rcmr.move_corpus import load_moves, move_splits
from sciread.corpora.rcmr.sources import find_sources
from sciread.corpora.scimrc.questions import read_papers
from sciread.errors import InputError
from sciread.models.card import write_model_card
from sciread.models.folder import protect_other_outputs, write_seen
from sciread.moves.light.model import PACKAGED
from sciread.records import LabelledAbstract
from sciread.runtime.outputs import whole_folder, written_files
from sciread.text.sentences import split_sentences


def command(
    pubmed: Annotated[list[str], typer.Argument(help="PubMed XML: files, folders or globs. All is held in memory.")],
    csabstruct: Annotated[Path, typer.Option(help="CSAbstruct's folder. Only its train split is learnt from.")],
    held_out: Annotated[list[Path] | None, typer.Option(help="A move corpus to keep out, such as BioRC800.")] = None,
    out: Annotated[Path | None, typer.Option(help="The model's folder. By default, the package's own.")] = None,
    samd: Annotated[Path | None, typer.Option(help="SAMD's folder. Every tenth abstract is held out.")] = None,
    qasper: Annotated[Path | None, typer.Option(help="QASPER's train file, as text without labels.")] = None,
    raamove: Annotated[Path | None, typer.Option(help="RAAMove's folder, to keep its abstracts out.")] = None,
    aclsum: Annotated[Path | None, typer.Option(help="ACLSum's folder, to keep its papers out.")] = None,
) -> None:
    """Train the light model, calibrate it, and save it with its card."""
    from light_labeler import recipe
    from light_labeler.network import Hyperparameters

    if out:
        protect_other_outputs(out, "moves")
    files = find_sources(pubmed)
    samd_train, samd_validation = split_samd(samd) if samd else ([], [])
    others = {
        "CSAbstruct's dev and test splits": list(_splits(csabstruct, but="train")),
        "a tenth of SAMD": samd_validation,
        "RAAMove": read_raamove(raamove) if raamove else [],
        "ACLSum": list(_aclsum(aclsum)) if aclsum else [],
        **{load_moves(corpus, move_splits(corpus)[0]).name: list(_splits(corpus)) for corpus in held_out or ()},
    }
    with TemporaryDirectory() as work:
        build_rcmr(files, rcmr := Path(work, "rcmr"))
        if "validation" not in move_splits(rcmr):
            raise InputError(pubmed[0], "there are too few strict abstracts to hold some out")
        others["RCMR's validation and test splits"] = list(_splits(rcmr, but="train"))
        latest = {citation.pmid: citation for file in files for citation in read_citations(file)}
        candidates = chain(
            (from_labelled(abstract, "strict") for abstract in load_moves(rcmr, "train").abstracts),
            (from_labelled(abstract, "samd") for abstract in samd_train),
            map(from_csabstruct, load_moves(csabstruct, "train").abstracts),
            filter(None, map(from_citation, latest.values())),
            *map(from_paper, read_papers(qasper).values() if qasper else ()),
        )
        examples = recipe.gather(candidates, chain(*others.values()))
        validation = [*load_moves(rcmr, "validation").abstracts, *samd_validation[::3]]
        model = recipe.train(examples, validation, Hyperparameters())
        counts = Counter(example.source for example in examples)
        kept_out = [name for name, abstracts in others.items() if abstracts]
        with whole_folder(folder := out or Path(work, "model")) as draft:
            model.save_pretrained(draft)
            write_model_card(draft, describe(counts, [file.name for file in files], kept_out))
            write_seen(draft, (item.id for item in chain(examples, validation) if item.id[:1].isdigit()))
        if out is None:
            for name in written_files(folder):
                shutil.copy(folder / name, PACKAGED)


def _splits(corpus: Path, but: str = "") -> Iterator[LabelledAbstract]:
    for split in move_splits(corpus):
        if split != but:
            yield from load_moves(corpus, split).abstracts


def _aclsum(folder: Path) -> Iterator[LabelledAbstract]:
    """The brief is scored on these papers, and some of them are in SAMD or QASPER."""
    for item in chain(*load_faceted(folder).values()):
        sentences = [sentence for passage in item.paper.passages() for sentence in split_sentences(passage.text)]
        yield LabelledAbstract("", sentences, [])


if __name__ == "__main__":
    run_script(command)
