"""What the light model's card says about it."""

from collections.abc import Mapping, Sequence

from sciread.models.report import Report
from sciread.scoring.tables import markdown_table, markdown_text

_SUMMARY = """\
Gives each sentence of an English abstract one of five moves: BACKGROUND, OBJECTIVE, METHODS, RESULTS or CONCLUSIONS.
It sums vectors of word n-grams and reads the sums with a bidirectional GRU, on NumPy alone. It has no label for a
sentence that is no move. Its labelled examples come from biomedicine, computing and engineering, so it is less
reliable in other sciences. CSAbstruct has no conclusions, so sciread's figure on it counts a conclusion as a result,
and cannot be compared with published ones."""
_USAGE = """\
import sciread

labeler = sciread.MoveLabeler.from_pretrained(MODEL_ID)
for sentence in labeler.label(["Night nurses sleep badly. We gave forty a nap room. Errors fell by 12%."])[0]:
    print(sentence.move, sentence.text)"""
_TRAINING = """\
`training/train_default_labeler.py` made it from these examples. The PubMed records are those of {files}.

{table}

A first model, trained on the labels alone, gave every sentence a probability for each move. This one learnt from those
probabilities and from the labels.

Kept out of training, by PMID, by text and by any long sentence in common: {kept_out}. The confidence is calibrated on
held-out abstracts."""
_NLM = "PubMed's records are courtesy of the U.S. National Library of Medicine, under its terms and conditions."
# For each source: what it is, who labelled it, and its terms.
_SOURCES = {
    "strict": ("PubMed, RCMR's strict selection (train split)", "NLM's categories", _NLM),
    "five_moves": ("PubMed, other abstracts with headings for all five moves", "the authors' headings", _NLM),
    "structured": ("PubMed, other structured abstracts", "the headings, and rules on the opening's wording", _NLM),
    "unstructured": ("PubMed, unstructured abstracts", "model-labelled", _NLM),
    "samd": (
        "SAMD, without the abstracts that are in RAAMove",
        "labelled for SAMD, perhaps with a model's help; eight moves folded into five",
        "SAMD (Lin et al. 2023) is under CC BY 4.0.",
    ),
    "csabstruct": ("CSAbstruct (train split)", "crowd-labelled", "CSAbstruct (Cohan et al. 2019) is under Apache-2.0."),
    "qasper": (
        "QASPER (train split): abstracts, and pieces of introductions and conclusions",
        "model-labelled",
        "QASPER (Dasigi et al. 2021) is under CC BY 4.0.",
    ),
}


def describe(counts: Mapping[str, int], files: Sequence[str], kept_out: Sequence[str]) -> Report:
    """The report of a model that learnt from `counts` examples of each source."""
    used = {source: facts for source, facts in _SOURCES.items() if counts.get(source)}
    rows = [[name, f"{counts[source]:,}", labels] for source, (name, labels, _) in used.items()]
    terms = list(dict.fromkeys(terms for _, _, terms in used.values()))
    return Report(
        name="sciread's light move labeller",
        summary=_SUMMARY,
        usage=_USAGE,
        task="text-classification",
        library="sciread",
        training=_TRAINING.format(
            files=", ".join(map(markdown_text, files)),
            table=markdown_table(["trained on", "examples", "labels"], rows),
            kept_out=markdown_text("; ".join(kept_out)),
        ),
        terms="\n".join(f"- {line}" for line in terms) + "\n\nThe weights hold hashed n-grams, and no text.",
        config={"task": "moves"},
    )
