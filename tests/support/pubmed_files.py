"""PubMed XML written for the tests."""

import gzip

from sciread.corpora.dataset import read_info, read_rows
from sciread.records import MOVES
from sciread.runtime.outputs import folder_contents

CATEGORIES = dict(zip("BOMRC", MOVES, strict=True)) | {"U": "UNASSIGNED"}
PROLOG = '<?xml version="1.0" encoding="utf-8"?>\n'
RCT = '<PublicationType UI="D016449">Randomized Controlled Trial</PublicationType>'


def section(text, category=None, label=None):
    attributes = (("Label", category if label is None else label), ("NlmCategory", category))
    written = "".join(f' {name}="{value}"' for name, value in attributes if value is not None)
    return f"<AbstractText{written}>{text}</AbstractText>"


def sections(letters, topic):
    """One section of two sentences for each letter of `CATEGORIES`; "-" has no heading."""
    return "".join(
        section(f"Part {place} is about topic {topic} and more. It ends here.", CATEGORIES.get(letter))
        for place, letter in enumerate(letters)
    )


def article(pmid, letters="BOMRC", *, body=None, topic=None, version=1, kinds="", title="A title.", after=""):
    body = sections(letters, topic or pmid) if body is None else body
    return (
        f'<PubmedArticle><MedlineCitation Status="MEDLINE"><PMID Version="{version}">{pmid}</PMID><Article>'
        "<Journal><JournalIssue><PubDate><Year>2020</Year></PubDate></JournalIssue></Journal>"
        f"<ArticleTitle>{title}</ArticleTitle>{body and f'<Abstract>{body}</Abstract>'}"
        f"<PublicationTypeList>{kinds}</PublicationTypeList></Article>{after}</MedlineCitation></PubmedArticle>"
    )


def book(pmid):
    return (
        f'<PubmedBookArticle><BookDocument><PMID Version="1">{pmid}</PMID><Book><BookTitle>A book</BookTitle></Book>'
        f"<Abstract>{sections('BOMRC', pmid)}</Abstract></BookDocument></PubmedBookArticle>"
    )


def deletion(*pmids):
    return "<DeleteCitation>" + "".join(f'<PMID Version="1">{pmid}</PMID>' for pmid in pmids) + "</DeleteCitation>"


def document(*records, prolog=PROLOG):
    return prolog + "\n".join(["<PubmedArticleSet>", *records, "</PubmedArticleSet>\n"])


def write_pubmed(path, *records, prolog=PROLOG):
    data = document(*records, prolog=prolog).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(data) if path.suffix == ".gz" else data)
    return path


def write_updates(folder, files=3, size=20):
    """Files of strict abstracts. Each revises one record of the file before it and deletes another."""
    return [
        write_pubmed(
            folder / f"pubmed{number:02d}.xml.gz",
            *(article(100 * number + pmid, kinds=RCT * (pmid % 3 == 0)) for pmid in range(size)),
            article(100 * number - 100, topic=f"revised{number}"),
            deletion(100 * number - 99),
        )
        for number in range(1, files + 1)
    ]


def built_rows(folder, config="rcmr"):
    """Every row of a built config, with its split."""
    splits = read_info(folder).configs.get(config, ())
    return [row | {"split": split} for split in splits for row in read_rows(folder, split, config)]


def snapshot(folder):
    return {name: (folder / name).read_bytes() for name in folder_contents(folder)}
