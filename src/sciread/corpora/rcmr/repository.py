"""RCMR's repository: the Parquet files, the text copies, the plots and the card."""

from collections import Counter
from pathlib import Path
from typing import Any

from sciread.corpora.dataset import DatasetInfo
from sciread.corpora.dataset_card import write_dataset_card
from sciread.corpora.plots import plot_bars, plot_histogram
from sciread.corpora.rcmr.assembly import Assembly, assemble
from sciread.corpora.rcmr.funnel import REASONS, Fate
from sciread.corpora.rcmr.scan import ScanSettings
from sciread.corpora.rcmr.selection import SELECTIONS
from sciread.corpora.rcmr.sources import is_text_corpus
from sciread.corpora.rcmr.store import StoredScan
from sciread.corpora.rcmr.tables import CONFIGS, CORPORA, write_text
from sciread.corpora.splits import Splitter
from sciread.errors import InputError, SciReadError
from sciread.records import MOVES, SPLITS
from sciread.text.move_colours import move_colour
from sciread.text.sentences import describe_segmenter

_METADATA = {
    "license": "other",
    "license_name": "nlm-terms",
    "license_link": "https://www.nlm.nih.gov/databases/download/terms_and_conditions.html",
    "task_categories": ["text-classification"],
    "tags": ["pubmed", "move-recognition", "sequential-sentence-classification"],
}


def write_repository(
    folder: Path,
    scans: dict[Path, StoredScan],
    skipped: dict[Path, InputError],
    settings: ScanSettings,
    splitter: Splitter,
    text: bool,
    mask: bool,
) -> DatasetInfo:
    """Fill `folder` from the saved scan of each input file."""
    assembly, selection = assemble(list(scans.values()), folder, splitter), settings.selection.name
    if not assembly.fates[Fate.KEPT]:
        raise SciReadError(_nothing_kept(assembly, list(scans), selection))
    facts = {
        "selection": selection,
        "segmenter": settings.segmenter,
        "segmenter_details": describe_segmenter(settings.segmenter),
        "held_out": splitter.test,
        "files": [file.name for file in scans],
        "text_files": sum(map(is_text_corpus, scans)),
        "skipped_files": [str(InputError(file.name, fault.cause, fault.place)) for file, fault in skipped.items()],
        "records": assembly.records,
        "deletion_notices": assembly.fates[Fate.NOTICE],
        "funnel": {fate.name.lower(): assembly.fates[fate] for fate in (*REASONS, Fate.KEPT)},
        "moves": {
            corpus: {split: {move: part.moves[i] for i, move in enumerate(MOVES)} for split, part in parts.items()}
            for corpus, parts in assembly.counts.items()
        },
    }
    name = "RCMR" if selection == "strict" else f"RCMR ({selection} selection)"
    synthetic = any(part.synthetic for part in assembly.counts["rcmr"].values())
    info = DatasetInfo("rcmr", name, synthetic, assembly.configs, facts)
    info.save(folder)
    for corpus in CORPORA if text else ():
        for split in info.configs.get(corpus, ()):
            write_text(folder, corpus, split, mask)
    _draw(folder / "plots", assembly)
    values = _card_values(assembly, info)
    write_dataset_card(folder, info, _METADATA, rule=SELECTIONS[selection], has_text=text, masked=mask, **values)
    return info


def _nothing_kept(assembly: Assembly, files: list[Path], selection: str) -> str:
    source = files[0] if len(files) == 1 else f"{len(files)} files"
    counts = "".join(
        f"; {reason}: {assembly.fates[fate]:,}" for fate, reason in REASONS.items() if assembly.fates[fate]
    )
    return f"{source}: no abstract passes the {selection} selection (records read: {assembly.records:,}{counts})"


def _draw(folder: Path, assembly: Assembly) -> None:
    """Draw the paper's Figures 4 to 6."""
    parts = assembly.counts["rcmr"].values()
    abstracts: Counter[int] = sum((part.abstract_lengths for part in parts), Counter())
    sentences: Counter[int] = sum((part.sentence_lengths for part in parts), Counter())
    folder.mkdir()
    plot_histogram(abstracts, "Sentences per abstract", "Abstracts", folder / "sentences_per_abstract.png")
    plot_histogram(sentences, "Tokens per sentence", "Sentences", folder / "tokens_per_sentence.png")
    moves = {move: sum(part.moves[index] for part in parts) for index, move in enumerate(MOVES)}
    bars = {move.title(): [(n, move_colour(move), f"{n:,} ({n / sentences.total():.1%})")] for move, n in moves.items()}
    plot_bars("Sentences per move", bars, folder / "sentences_per_move.png")


def _card_values(assembly: Assembly, info: DatasetInfo) -> dict[str, Any]:
    left = assembly.records
    funnel: list[list[object]] = [["records read", None, left]]
    for fate, reason in REASONS.items():
        left -= assembly.fates[fate]
        funnel.append([reason, assembly.fates[fate], left])
    trials = sum(info.configs.get("rcmr_rct", {}).values())
    funnel.append(["RCT rule, for rcmr_rct only: not a randomized controlled trial", left - trials, trials])

    sizes: list[list[object]] = []
    for corpus, parts in assembly.counts.items():
        rows = {
            split: [part.abstracts, part.moves.total(), *(part.moves[index] for index in range(len(MOVES)))]
            for split, part in parts.items()
            if part.abstracts
        }
        if rows:
            rows["all"] = [sum(column) for column in zip(*rows.values(), strict=True)]
        sizes += [[corpus, split, *row] for split, row in rows.items()]

    empty = [f"`{config}`" for config in CONFIGS if config not in info.configs]
    empty += [f"{split} of `{config}`" for config, has in info.configs.items() for split in SPLITS if split not in has]
    return {"funnel": funnel, "sizes": sizes, "empty": empty, "moves": MOVES, "facts": info.facts}
