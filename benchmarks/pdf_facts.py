"""The share of known facts that `read_paper` gets right in the 17 PDFs of documents/publishers.

The facts in pdf_facts.json are model-labelled, from pictures of the pages alone. The papers' text is not ours to
copy, so each phrase is stored as its number of words and a hash.

title        The title, word for word.
abstract     The first and last words of one part of the abstract are in the abstract.
declaration  The first and last words of a declaration are under a declaration's heading.
kept         The same for a declaration that the page gives no heading: they are in a passage.
affiliation  The first and last addresses are under the heading "Affiliations".
cell         A table has the value, in a row with the right names and a column with the right heading.

SET_ASIDE is random.Random(22).sample of five names. --set-aside scores those, and only those. The rules
were changed after their first run, so they are no longer held out.
"""

import argparse
import hashlib
import json
import logging
import os
import re
from collections import defaultdict
from pathlib import Path

from sciread import Paper, read_paper
from sciread.papers.declarations import is_declaration
from sciread.scoring.tables import markdown_table

FACTS = json.loads(Path(__file__).with_suffix(".json").read_text())
SET_ASIDE = ("jama.2020", "gfaa294", "s42466", "pmed.1003873", "elife.59907")


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", text.lower())


def phrase_key(phrase: list[str]) -> str:
    return f"{len(phrase)}:{hashlib.sha256(' '.join(phrase).encode()).hexdigest()[:8]}"


def value_key(cell: str) -> str:
    return phrase_key([re.sub(r"\s", "", cell).replace("–", "-").replace("−", "-")])


def has(text: str, keys: list[str]) -> bool:
    own = words(text)
    sizes = [int(key.partition(":")[0]) for key in keys]
    return set(keys) <= {phrase_key(own[start : start + size]) for size in set(sizes) for start in range(len(own))}


def has_cell(paper: Paper, names: list[str], headings: list[str], value: str) -> bool:
    return any(
        has(passage.text, names) and has(" ".join(row[column] for row in table.rows[: table.header_rows]), headings)
        for table in paper.tables
        for passage in table.passages()
        if passage.row is not None
        for column, cell in enumerate(table.rows[passage.row])
        if value_key(cell) == value
    )


def holds(paper: Paper, kind: str, *keys: list[str]) -> bool:
    if kind == "title":
        return [phrase_key(words(paper.title))] == keys[0]
    if kind == "cell":
        return has_cell(paper, keys[0], keys[1], keys[2][0])
    is_place = {
        "abstract": lambda heading: heading == "Abstract",
        "declaration": lambda heading: any(map(is_declaration, heading.split(" > "))),
        "kept": lambda heading: True,
        "affiliation": lambda heading: heading == "Affiliations",
    }[kind]
    # A label inside a declaration, such as "Supervision:", may have become a heading.
    sections = [(part.heading, " ".join(part.paragraphs)) for part in paper.sections] + [("Abstract", paper.abstract)]
    return has(" ".join(f"{heading} {text}" for heading, text in sections if is_place(heading)), keys[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--set-aside", action="store_true")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    results = defaultdict(list)
    for name, facts in FACTS.items():
        if any(part in name for part in SET_ASIDE) == options.set_aside:
            paper = read_paper(Path(os.environ["SCIREAD_DATA"]) / "documents/publishers" / f"{name}.pdf")
            for fact in facts:
                results[fact[0]].append(holds(paper, *fact))
    results["all"] = [result for own in results.values() for result in own]
    rows = [[kind, sum(own), len(own), f"{100 * sum(own) / len(own):.1f}"] for kind, own in results.items()]
    print(markdown_table(["facts", "right", "of", "%"], rows))


if __name__ == "__main__":
    main()
