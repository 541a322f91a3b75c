"""The corpus with an audit's corrections, and a card that counts people's labels and a model's apart."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from huggingface_hub import DatasetCard

from sciread.audit.corpus import read_corpus
from sciread.audit.corrections import (
    CORRECTIONS_FILE,
    MODEL,
    PERSON,
    Corrector,
    read_corrections,
    write_corrections,
)
from sciread.audit.score import agreement_table, score_reviews
from sciread.audit.sheet import ReviewSheet
from sciread.corpora.dataset import is_dataset, read_info
from sciread.corpora.dataset_card import write_dataset_card
from sciread.corpora.rcmr.rct_text import SAMPLE_PMID, write_rct_text
from sciread.corpora.rcmr.tables import CONFIGS, write_configs
from sciread.records import MOVES, LabelledAbstract
from sciread.runtime.inputs import StrPath
from sciread.runtime.outputs import MARKER, protect_inputs, protect_other_kinds, whole_folder
from sciread.runtime.repositories import local_folder
from sciread.scoring.tables import markdown_table, markdown_text

_TERMS = "## Sources and terms"
_Splits = Iterator[tuple[str, list[LabelledAbstract]]]


@dataclass(frozen=True, slots=True)
class Corrected:
    """Numbers of sentences. The first two count every audit so far."""

    person_made: int
    model_made: int
    disputed: int


def write_corrected_corpus(
    source: StrPath, reviews: Sequence[ReviewSheet], out: StrPath, take_proposals: bool = False
) -> Corrected:
    """Write the folder `out`: a dataset if `source` is a built one, else files in the paper's text format."""
    path = Path(source).expanduser()
    home = path.parent if path.is_file() else local_folder(source, "dataset", ["*.json", "*.md", CORRECTIONS_FILE])
    protect_inputs([home], out)
    protect_other_kinds(out, CORRECTIONS_FILE, "corrected corpus")
    was_corrected = not path.is_file() or (home / MARKER).exists()
    corrector = Corrector(reviews, read_corrections(home) if was_corrected else {}, take_proposals)
    splits = _corrected_splits(source, corrector)
    with whole_folder(out) as draft:
        if not path.is_file() and is_dataset(home):
            _write_dataset(home, splits, draft, corrector, reviews)
        else:
            _write_text_files(path, splits, draft, corrector, reviews)
        write_corrections(draft, corrector.corrections)
    return _counts(corrector)


def _corrected_splits(source: StrPath, corrector: Corrector) -> _Splits:
    for split, corpus, ids in read_corpus(source):
        yield split, [corrector.correct(*pair) for pair in zip(ids, corpus.abstracts, strict=True)]
    corrector.finish()


def _counts(corrector: Corrector) -> Corrected:
    return Corrected(corrector.count(PERSON), corrector.count(MODEL), corrector.disputed)


def _write_dataset(
    home: Path, splits: _Splits, folder: Path, corrector: Corrector, reviews: Sequence[ReviewSheet]
) -> None:
    counts = {split: write_configs(folder, split, map(_row, abstracts)) for split, abstracts in splits}
    source, corrected = read_info(home), _counts(corrector)
    moves = {
        config: {
            split: {move: parts[config].moves[i] for i, move in enumerate(MOVES)} for split, parts in counts.items()
        }
        for config in CONFIGS
        if not config.endswith("_sentences")
    }
    name = source.name.removesuffix(", corrected") + ", corrected"
    info = replace(source, name=name, facts=source.facts | {"moves": moves, "corrections": asdict(corrected)})
    info.save(folder)
    sizes = [
        [config, split, abstracts, *moves[config][split].values()]
        for config in moves
        for split, abstracts in info.configs.get(config, {}).items()
    ]
    sentences = sum(sum(per_move.values()) for per_move in moves["rcmr"].values())
    # The source's licence, terms and citation go with its abstracts.
    card = DatasetCard((home / "README.md").read_text(encoding="utf-8"))
    metadata = {key: value for key, value in card.data.to_dict().items() if key.startswith(("license", "task_"))}
    write_dataset_card(
        folder,
        info,
        metadata,
        template="corrected_card.md",
        moves=MOVES,
        sizes=sizes,
        corrections=_corrections_section(corrected, sentences, reviews),
        terms="".join(card.text.partition(_TERMS)[1:]).strip(),
    )


def _row(abstract: LabelledAbstract) -> bytes:
    row = {"pmid": abstract.id, "title": abstract.title, "year": abstract.year, "is_rct": abstract.is_rct}
    return json.dumps(
        row | {"sentences": abstract.sentences, "labels": list(map(MOVES.index, abstract.labels))}
    ).encode()


def _write_text_files(
    path: Path, splits: _Splits, folder: Path, corrector: Corrector, reviews: Sequence[ReviewSheet]
) -> None:
    sentences, synthetic = 0, False
    for split, abstracts in splits:
        stem = Path(path.name.removesuffix(".gz")).stem if path.is_file() else split.replace("validation", "dev")
        write_rct_text(abstracts, folder / f"{stem}.txt")
        sentences += sum(len(abstract.sentences) for abstract in abstracts)
        synthetic |= any(re.match(SAMPLE_PMID, abstract.id) for abstract in abstracts)
    name = markdown_text(path.resolve().name)
    parts = [
        f"# {name}, corrected",
        *["> **Synthetic sample.** These are model-written abstracts of studies that never took place."] * synthetic,
        f"{name} after an audit with sciread, in the PubMed RCT text format. Its makers' terms and credit still apply.",
        _corrections_section(_counts(corrector), sentences, reviews),
    ]
    (folder / "README.md").write_text("\n\n".join(parts) + "\n", encoding="utf-8")


def _corrections_section(corrected: Corrected, sentences: int, reviews: Sequence[ReviewSheet]) -> str:
    origins = [
        ["Person-made: chosen or accepted by a reviewer", corrected.person_made],
        ["Model-made: proposed by a model, and accepted by no person", corrected.model_made],
        ["Unchanged from the source", sentences - corrected.person_made - corrected.model_made],
    ]
    # Sheets are often named after their reviewers, and a card is public.
    anonymous = [replace(review, name=f"sheet {number}") for number, review in enumerate(reviews, 1)]
    parts = [
        "## Corrections",
        markdown_table(["Label", "Sentences"], origins),
        f"`{CORRECTIONS_FILE}` lists each changed label with its maker; positions count from 1. A label was changed "
        "where more than half of those who checked it chose the same other move. Sentences on which they had no "
        f"majority, and which keep their label: {corrected.disputed:,}. Only a sample was on the sheets:",
        agreement_table(score_reviews(anonymous)),
        "Sheets start out with the corpus's codes, so a row that nobody read counts as agreement.",
    ]
    return "\n\n".join(parts)
