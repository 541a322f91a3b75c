"""The default brief against the paper's first sentence, by Rouge-L on ACLSum's test papers.

`--tuning` scores the train and validation papers, on which the rules were chosen.
"""

import argparse
import os
from pathlib import Path

import numpy as np
from scipy.stats import bootstrap

from sciread.corpora.facets import load_faceted
from sciread.readers.brief.baselines import lead_summary, quoted_summary
from sciread.readers.brief.extractive import brief_writer
from sciread.scoring.rouge import rouge_l_scores
from sciread.scoring.tables import markdown_table, percent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    splits = load_faceted(Path(os.environ["SCIREAD_DATA"], "aclsum"))
    items = splits["train"] + splits["validation"] if parser.parse_args().tuning else splits["test"]
    briefs, rows = list(map(brief_writer(), (item.paper for item in items))), []
    for facet in items[0].summaries:
        gold = [item.summaries[facet] for item in items]
        ours = np.array(rouge_l_scores([quoted_summary(facets, facet) for facets in briefs], gold))
        lead = np.array(rouge_l_scores([lead_summary(item.paper, 1) for item in items], gold))
        low, high = bootstrap([ours - lead], np.mean, random_state=0).confidence_interval
        rows.append([facet, percent(ours.mean(), 1), percent(lead.mean(), 1), f"{100 * low:.1f} to {100 * high:.1f}"])
    print(f"{len(items)} papers")
    print(markdown_table(["facet", "default brief", "first sentence", "95% interval of the difference"], rows))


if __name__ == "__main__":
    main()
