"""The fast reader's speed and memory: ten questions to each of some papers, with each paper's encoding counted.

With --against-fp32 it also counts the answers that int8 changes.
"""

import argparse
import os
import resource
import time
from pathlib import Path

from sciread import Query, read_paper
from sciread.readers.fast.reader import FastReader
from sciread.readers.fast.weights import Weights
from sciread.review.extraction import load_form
from sciread.scoring.tables import markdown_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--papers", type=int, default=5)
    parser.add_argument("--against-fp32", action="store_true")
    options = parser.parse_args()
    files = sorted(Path(os.environ["SCIREAD_DATA"], "documents", "pairs").glob("*.xml"))[: options.papers]
    papers, queries = list(map(read_paper, files)), [field.query for field in load_form("study").fields][:10]
    weights = Weights.packaged()
    reader = FastReader.of(weights)
    reader.ask_all(read_paper(files[0]), [Query("Is it warm?")])
    reader, started = FastReader.of(weights), time.perf_counter()
    for paper in papers:
        reader.ranker.index(paper)
    encoding = time.perf_counter() - started
    reader, started = FastReader.of(weights), time.perf_counter()
    answers = [answer.text for paper in papers for answer in reader.ask_all(paper, queries)]
    rows = [
        ["seconds a question, with the encoding", f"{(time.perf_counter() - started) / len(answers):.2f}"],
        ["seconds to encode a paper", f"{encoding / len(papers):.2f}"],
        ["peak memory, GB", f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.2f}"],
    ]
    if options.against_fp32:
        from sciread.readers.networks.with_torch import TorchNetwork

        plain = FastReader.of(weights, lambda adapted: TorchNetwork.merged(adapted, "cpu"))
        others = [answer.text for paper in papers for answer in plain.ask_all(paper, queries)]
        rows.append(["answers that are the same in fp32", f"{sum(map(str.__eq__, answers, others))} of {len(answers)}"])
    print(markdown_table([f"{len(papers)} papers, {len(answers)} questions", "figure"], rows))


if __name__ == "__main__":
    main()
