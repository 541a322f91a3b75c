import gzip
import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sciread import Paper, Section, read_paper
from sciread.errors import InputError
from sciread.papers.files import MAX_STRUCTURED, MAX_TEXT, paper_from_text

TITLE, ABSTRACT = "Moss on Roofs", "We counted the moss on forty roofs in one wet town, and found most of it on clay."
OPENING = "Moss holds water against the tiles, and in a hard winter that water freezes and cracks them from within."
SITES = "We chose roofs with a pitch α of 30 ± 5 degrees, and each held up to 10^5 shoots of moss (p < 0.05)."
CAPTION = "Figure 1: Moss against pitch."
SECTIONS = [Section("Introduction", [OPENING]), Section("Methods > Sites", [SITES])]
EXPECTED = Paper(TITLE, ABSTRACT, SECTIONS, [CAPTION], "moss")
MARKED_UP = SITES.replace("<", "&lt;").replace("10^5", "10<sup>5</sup>")

JATS = f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE article SYSTEM "absent.dtd">
<article><front><article-meta><title-group><article-title>Moss on <italic>Roofs</italic></article-title></title-group>
<abstract><p>{ABSTRACT}</p></abstract></article-meta></front>
<body><sec><title>1. Introduction</title><p>{OPENING}</p></sec>
<sec><title>Methods</title><sec><title>Sites</title><p>{MARKED_UP.replace("α", "&alpha;")}
<fig><label>Figure 1</label><caption><p>Moss against pitch.</p></caption></fig></p>
</sec></sec></body>
<back><ref-list><ref><p>A cited work.</p></ref></ref-list></back>
<sub-article><body><p>A review.</p></body></sub-article></article>"""
TEI = f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>{TITLE}</title></titleStmt>
</fileDesc><profileDesc><abstract><div><p>{ABSTRACT}</p></div></abstract></profileDesc></teiHeader><text><body>
<div><head n="1">Introduction</head><p><s>{OPENING[:10]}</s><s>{OPENING[11:]}</s></p></div>
<div><head n="2">Methods</head></div><div><head n="2.1">Sites</head><p>{SITES.replace("<", "&lt;")}</p></div>
<figure><head>Figure 1:</head><figDesc>Moss against pitch.</figDesc></figure></body>
<back><div><listBibl><head>A cited work</head></listBibl></div></back></text></TEI>"""
PARSE = {
    "abstract": [{"text": ABSTRACT}],
    "body_text": [{"section": "Introduction", "text": OPENING}, {"section": "Methods ::: Sites", "text": SITES}],
    "ref_entries": {"FIGREF0": {"text": CAPTION}},
}
MARKDOWN = f"""# {TITLE}\n\n## Abstract\n\n{ABSTRACT}\n\n## 1. Introduction\n\n**Moss**{OPENING[4:]}\n\n## Methods
\n### Sites\n\n{MARKED_UP}\n\n![{CAPTION}](moss.png)
\n## References\n\n1. A cited work.\n"""
LINES = [TITLE, "Abstract", ABSTRACT, "1 Introduction", OPENING, "2 Methods", "2.1 Sites", SITES, CAPTION]
LINES += ["References", "1. A cited work."]
FILES = {
    "JATS": ("moss.nxml", JATS),
    "JATS from efetch": ("moss.xml", f"<pmc-articleset>{JATS[JATS.index('<article>') :]}</pmc-articleset>"),
    "TEI": ("moss.grobid.tei.xml", TEI),
    "doc2json": ("moss.json", json.dumps({"title": TITLE, "pdf_parse": PARSE}, indent=1)),
    "S2ORC 2020": ("moss.json", json.dumps({"metadata": {"title": TITLE}, **PARSE})),
    "Markdown": ("moss.md", MARKDOWN),
    "Markdown with front matter": ("moss.md", f"---\ntitle: {TITLE}\n---\n{MARKDOWN.partition(chr(10))[2]}"),
    "Markdown from a web page": ("moss.md", MARKDOWN.replace(" ", "\xa0")),
    "Markdown saved as text": ("moss.txt", MARKDOWN),
    "text": ("moss.txt", "\n\n".join(LINES)),
    "text, a paragraph a line": ("moss.txt", "\n".join(LINES)),
    "wrapped text": ("moss.txt", "\n\n".join(textwrap.fill(line, 60) for line in LINES)),
}


@pytest.fixture
def read(tmp_path):
    def run(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_paper(tmp_path / name)

    return run


@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_paper_also_from_windows_and_gzipped(read, kind):
    name, text = FILES[kind]
    assert read(name, text) == EXPECTED
    assert read(name.upper().replace("MOSS", "moss"), "\ufeff" + text.replace("\n", "\r\n")) == EXPECTED
    assert read(name, text.encode("utf-16")) == EXPECTED
    assert read(f"{name}.gz", gzip.compress(text.encode())) == EXPECTED


def test_semantic_scholars_spans(read):
    parts = {"title": TITLE, "abstract": ABSTRACT, "sectionheader": "Introduction", "paragraph": OPENING}
    text = "\n".join(parts.values())
    spans = {kind: json.dumps([{"start": text.index(p), "end": text.index(p) + len(p)}]) for kind, p in parts.items()}
    paper = read("moss.json", json.dumps({"content": {"text": text, "annotations": spans | {"figurecaption": None}}}))
    assert paper == Paper(TITLE, ABSTRACT, SECTIONS[:1], id="moss")


def test_lowered_numbers_do_not_run_together_in_markdown_or_xml(read):
    text = "We wrote 10<sub>2</sub> and log<sub>2</sub>8."
    for paper in read("a.md", text), read("a.xml", f"<article><body><p>{text}</p></body></article>"):
        assert paper.sections == [Section("", ["We wrote 10_2 and log2 8."])]


def test_markdown_keeps_formulas_and_the_authors_angle_brackets():
    text = "We set $a_i * b_i * c_i$ for each <unk> token."
    assert paper_from_text(f"# {TITLE}\n\n{text}").sections == [Section("", [text])]


@pytest.mark.parametrize(
    ("start", "heading"),
    [
        (f"# {TITLE}\n\n**Abstract**\n\n{ABSTRACT}\n\n## Sites\n\n", "Sites"),
        (f"# {TITLE}\n\n**References**\n\nA cited work.\n\n## Sites\n\n", "Sites"),
        (f"# {TITLE}\n\n# References\n\nA cited work.\n\n## Sites\n\n", "Sites"),
        (f"# {TITLE}\n\n## Sites\n\n<table>\n<tr><td>Clay</td></tr>\n</table>\n\n", "Sites"),
        (f"{TITLE}\nAbstract\nMethods\nReferences\nAbstract\n{ABSTRACT}\nMethods\n", "Methods"),
        (f"{TITLE}\n\nReferences\n\n1. A cited work.\n\nMethods\n\n", "Methods"),
        (f"{TITLE}\n\nReferences\n\nA cited work.\n\nA.1 Further Sites\n\n", "Further Sites"),
        (f"{TITLE}\n\nMethods\n\nReference\n\n1.0\n\n# of roofs\n\n", "Methods"),
    ],
    ids=range(8),
)
def test_a_section_is_not_lost_to_the_abstract_the_references_or_a_table(start, heading):
    paper = paper_from_text(start + SITES)
    [section] = paper.sections
    assert (paper.title, section.heading, section.paragraphs[-1]) == (TITLE, heading, SITES)
    assert not any(left_out in text for text in section.paragraphs for left_out in ("cited", "Clay", "table"))


def test_an_external_entity_is_not_read(read, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    doctype = f'<!DOCTYPE article [<!ENTITY e SYSTEM "{tmp_path / "private.txt"}">]>'
    with pytest.raises(InputError, match="Entity 'e' not defined"):
        read("moss.xml", f"{doctype}<article><body><p>Text &e;</p></body></article>")


REFUSED = [
    ("a.md", "# Only a title", "the paper is empty"),
    ("a.txt", "", "the paper is empty"),
    ("a.txt", "Moss".encode("utf-16-le"), "save it as UTF-8"),
    ("a.png", b"\x89PNG", "not supported; a paper ends in .pdf"),
    ("a.doc", b"\xd0\xcf\x11\xe0", "save it as .docx or PDF"),
    ("a.xml", JATS[:400], "malformed or cut short"),
    ("a.xml", "<PubmedArticleSet/>", "neither JATS nor TEI"),
    ("a.xml", "<set><article/><article/></set>", "holds 2 articles"),
    ("a.xml", "<article>" + "<sec>" * 5000, "malformed"),
    ("a.json", "{}\n{}", "several records"),
    ("a.json", '{"title": "Moss"}', "no body_text"),
    ("a.json", '{"body_text": [{"text": []}]}', "body_text.0.text"),
    ("a.txt.gz", gzip.compress(b" " * (MAX_TEXT + 1)), "limit of 2 MB"),
    ("a.xml.gz", gzip.compress(b" " * (MAX_STRUCTURED + 1), 1), "limit of 20 MB"),
]


@pytest.mark.parametrize(("name", "content", "cause"), REFUSED, ids=[cause for *_, cause in REFUSED])
def test_an_unusable_file_gets_its_cause(read, name, content, cause):
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(name, content)


PIECES = ["# ", "## ", "\n", "\n\n", " ", "Abstract", "References", "1. ", "A. ", "Table 1:", "word", "Word.", "-", "$"]
PIECES += ["---\n", "![a b](", ")", "<sup>", "|", "\xad", "\x01", "\x1c", ":"]
PIECES += ["\t", "*", "<table><td>", "</table>", "|-|-|\n", "Funding: ", "[^1]: ", "Keywords", "Ada K. Vane1"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_tidy_passages_or_a_message(text):
    try:
        passages = list(paper_from_text(text).passages())
    except InputError as error:
        assert "empty" in error.cause
    else:
        assert passages and all(passage.text.isprintable() for passage in passages)


def test_real_documents_have_an_abstract_and_a_body(real_data):
    paths = [path for kind in ("jats", "tei", "s2orc") for path in (real_data / "documents" / kind).iterdir()]
    assert len(paths) == 9
    for paper in map(read_paper, paths):
        assert paper.abstract and len(list(paper.passages())) > 10, paper.id
