"""A reader's speed and memory: ten questions to each of some papers, with each paper's encoding counted."""

import argparse
import os
import resource
import time
from pathlib import Path

from sciread import Paper, Reader, read_paper
from sciread.review.extraction import load_form
from sciread.scoring.tables import markdown_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="default", help="Run it twice if this reader has not been converted yet.")
    parser.add_argument("--papers", type=int, default=2)
    options = parser.parse_args()
    files = sorted(Path(os.environ["SCIREAD_DATA"], "documents", "pairs").glob("*.xml"))[: options.papers]
    papers, queries = list(map(read_paper, files)), [field.query for field in load_form("study").fields][:10]
    reader = Reader.from_pretrained(options.model)
    reader.ask(Paper(abstract="The room was warm."), "Is it warm?")
    started, used = time.perf_counter(), time.process_time()
    count = sum(len(reader.ask_all(paper, queries)) for paper in papers)
    rows = [
        ["seconds a question, with the encoding", f"{(time.perf_counter() - started) / count:.2f}"],
        ["processor seconds a question", f"{(time.process_time() - used) / count:.2f}"],
        ["peak memory, GB", f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.2f}"],
    ]
    print(markdown_table([f"{reader.name}: {len(papers)} papers, {count} questions", "figure"], rows))


if __name__ == "__main__":
    main()
