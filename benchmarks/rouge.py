"""Rouge-L against rouge_score, on long answers: each QASPER question's evidence against its paper's abstract."""

import os
import sys
import timeit
from pathlib import Path

from rouge_score.rouge_scorer import RougeScorer

from sciread.corpora.scimrc.questions import load_questions
from sciread.scoring.rouge import rouge_l_scores
from sciread.scoring.tables import markdown_table


def main() -> None:
    questions = load_questions(Path(os.environ["SCIREAD_DATA"], "qasper"), "validation").questions
    pairs = [(q.paper.abstract, " ".join(ref.evidence)) for q in questions for ref in q.references if ref.evidence]
    pairs = pairs[:100] if "--quick" in sys.argv else pairs
    predictions, references = zip(*pairs, strict=True)
    scorer, started = RougeScorer(["rougeL"]), timeit.default_timer()
    expected = [scorer.score(reference, prediction)["rougeL"].fmeasure for prediction, reference in pairs]
    peer = timeit.default_timer() - started
    ours = min(timeit.repeat(lambda: rouge_l_scores(predictions, references), number=1, repeat=3))
    gap = max(abs(a - b) for a, b in zip(rouge_l_scores(predictions, references), expected, strict=True))
    rows = [
        [f"Rouge-L of {len(pairs):,} long answers", f"{ours:.3f} s", f"{peer / ours:.0f}x rouge_score", "30x"],
        ["largest difference from rouge_score", f"{gap:.1e}", None, "1e-9"],
    ]
    print(markdown_table(["measure", "figure", "peer ratio", "target"], rows))


if __name__ == "__main__":
    main()
