import gzip
import io
import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from export_files import (
    BIBLATEX,
    CROSSREF,
    ENDNOTE,
    EXPORTS,
    FIRST,
    NBIB,
    PUBMED_XML,
    RIS,
    SECOND,
    SEMANTIC_SCHOLAR,
    TEXT,
    WEB_OF_SCIENCE,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from sciread.citations.exports import ChoiceError, ReadOptions, file_export, stream_export, without_markup
from sciread.citations.exports.fields import split_authors
from sciread.citations.exports.latex import latex_text
from sciread.citations.exports.several import Chosen, checked_records, open_exports
from sciread.errors import InputError
from sciread.sheets import write_table

FIXTURES = Path(__file__).parents[1] / "fixtures/exports"
BOTH = [(FIRST, TEXT), (SECOND, "")]


def summary(export):
    return [
        (
            {key: value for key, value in record.identifiers.items() if key != "id"},
            " ".join(record.text("abstract").split()),
        )
        for record in export.records()
    ]


def records(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return list(file_export(tmp_path / name, name, ReadOptions()).records())


def read(path, **options):
    return summary(file_export(path, path.name, ReadOptions(**options)))


def piped(data, **options):
    with stream_export(io.BytesIO(data), "standard input", ReadOptions(**options)) as export:
        return summary(export)


@pytest.mark.parametrize("name", EXPORTS)
def test_every_format_gives_the_same_records_however_it_arrives(tmp_path, name):
    windows = EXPORTS[name].replace("\n", "\r\n").encode("utf-8-sig")
    for saved, data in {
        name: EXPORTS[name].encode(),
        "export.TXT": windows,
        f"{name}.gz": gzip.compress(windows),
    }.items():
        (tmp_path / saved).write_bytes(data)
        assert read(tmp_path / saved) == BOTH
        assert piped(data) == BOTH


@pytest.mark.parametrize("name", EXPORTS)
def test_every_format_keeps_what_a_screener_reads(tmp_path, name):
    first = records(tmp_path, name, EXPORTS[name])[0]
    assert [re.sub("[,.]", "", author) for author in first.details["authors"]] == ["Ash A", "Birch B"]
    assert (first.text("journal"), first.text("publication_types")) == ("Sleep", "Review")
    assert first.text("keywords") == ("" if name == "semantic_scholar.json" else "naps; shift work")
    has_mesh = name in ("a.nbib", "pubmed.xml", "openalex.json", "europe_pmc.json")
    assert first.text("mesh").replace("*", "") == "Nurses/psychology; Work, Shift" * has_mesh


@pytest.mark.parametrize("name", EXPORTS)
@pytest.mark.parametrize(
    ("saved", "named"),
    [("cp1252", None), ("utf-16", None), ("utf-8", "cp1252"), ("utf-8-sig", "cp1252"), ("mac-roman", "mac-roman")],
)
def test_every_format_is_read_however_it_was_saved(tmp_path, name, saved, named):
    (tmp_path / name).write_text(EXPORTS[name].replace("% Encoding: UTF-8", "% é"), encoding=saved)
    assert read(tmp_path / name, encoding=named) == BOTH
    assert piped((tmp_path / name).read_bytes(), encoding=named) == BOTH


@pytest.mark.parametrize("name", EXPORTS)
def test_every_format_asks_for_an_encoding_that_it_cannot_tell(tmp_path, name):
    (tmp_path / name).write_text(EXPORTS[name], encoding="utf-16-le")
    with pytest.raises(ChoiceError, match="save it as UTF-8") as caught:
        read(tmp_path / name)
    assert caught.value.option == "encoding"
    assert read(tmp_path / name, encoding="utf-16-le") == BOTH


def test_xml_that_declares_an_unknown_encoding_is_named(tmp_path):
    (tmp_path / "a.xml").write_text(PUBMED_XML.replace('"1.0"', '"1.0" encoding="moss"'), encoding="utf-8")
    with pytest.raises(InputError, match=r"a\.xml: 'moss' is not a text encoding"):
        read(tmp_path / "a.xml")


def test_xml_is_read_in_the_encoding_that_it_declares(tmp_path):
    (tmp_path / "a.xml").write_text(PUBMED_XML.replace('"1.0"', '"1.0" encoding="ISO-8859-1"'), encoding="latin-1")
    assert read(tmp_path / "a.xml") == BOTH


def test_an_old_workbook_is_read_also_from_a_pipe():
    assert read(FIXTURES / "savedrecs.xls") == piped((FIXTURES / "savedrecs.xls").read_bytes()) == BOTH


def test_medlines_other_abstract_stands_in_for_a_missing_one(tmp_path):
    others = "OAB - Las siestas ayudaron.\nOABL- spa\nOAB - PIP: Naps\n      helped.\nOABL- eng\n"
    assert records(tmp_path, "a.nbib", f"PMID- 1\n{others}")[0].abstract == "Naps helped."
    other = '</Article><OtherAbstract Language="eng"><AbstractText>Naps helped.</AbstractText></OtherAbstract>'
    first, second = records(tmp_path, "a.xml", PUBMED_XML.replace("</Article>", other))
    assert (first.text("abstract"), second.abstract) == (TEXT, "Naps helped.")


@pytest.mark.parametrize(
    ("tags", "pmid"),
    [
        ("DB  - Ovid MEDLINE(R)\nID  - 7", "7"),
        ("DB  - Embase\nID  - 6\nAN  - 8\nPM  - 7 [https://www.ncbi.nlm.nih.gov/pubmed/?term=7]", "7"),
        ("DB  - Scopus\nC2  - 7", "7"),
        ("C3  - PUBMED 7,EMBASE 8", "7"),
        ("DP  - NLM\nID  - 7", ""),
        ("DB  - PubMed Central\nAN  - 7", ""),
        ("N1  - Comment in: PMID: 7", ""),
    ],
)
def test_only_a_pmid_is_taken_for_one_in_ris(tmp_path, tags, pmid):
    assert records(tmp_path, "a.ris", f"TY  - JOUR\n{tags}\nER  - \n")[0].text("pmid") == pmid


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Ash, A., Birch, B.-C., Elm, D.", 3),
        ("Ash A., Birch B.C.", 2),
        ("Ash A, Birch BC.", 2),
        ("Al Ash, Bo Birch, Di Elm", 3),
        ("Al Ash and Bo Birch", 2),
        ("van der Ash, Anna Maria", 1),
        ("Ash, A., Jr.", 1),
        ("National Institute for Health and Care Excellence", 1),
    ],
)
def test_authors_are_told_apart(text, count):
    assert len(split_authors(text)) == count


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("<p>One</p><P class='x'>Two<br/>Three", "One\n\nTwo\n\nThree"),
        ("10<sup>5</sup> and CO<sub>2</sub>, CO<inf>2</inf> (p &lt; 0.01)", "10^5 and CO2, CO2 (p < 0.01)"),
        ("<i>a</i> (p < 0.01), 10<SUP>-3</SUP> & x<y", "a (p < 0.01), 10^-3 & x<y"),
        ("&lt;p&gt;R&amp;amp;D, p &amp;lt; 0.01&lt;/p&gt;", "R&D, p < 0.01"),
        ("<jats:sec><jats:title>Aim.</jats:title><jats:p>To see.</jats:p></jats:sec>", "Aim:\n\nTo see."),
        ('<AbstractText Label="AIM">To see.</AbstractText>', "AIM:\n\nTo see."),
        ("<mml:math><mml:msup><mml:mn>2</mml:mn><mml:mn>8</mml:mn></mml:msup></mml:math> ways", "2^8 ways"),
        ("<b>Aim</b>To see. <b>Results.</b> We saw.", "Aim: To see. Results: We saw."),
        pytest.param("<sup>1" * 300 + "</sup> end", "1 " * 300 + "end", id="unclosed"),
        ("<ul><li>One</li><li>Two</li></ul><!-- no -->", "One\n\nTwo"),
    ],
)
def test_markup_is_taken_out(marked, plain):
    assert without_markup(marked) == plain


@pytest.mark.parametrize(
    "text",
    ["p<0.01 and n>5", "if a<b and c>d", "age <p and BMI >30", "slip on <a> and <111>", "List<String>", "R&notes; Q&A"],
)
def test_what_only_looks_like_markup_stays(text):
    assert without_markup(text) == text


PIECES = ["<p>", "</p>", "<sup>", "</sup>", "<h4>", "</h4>", "<math>", "</math>", "<", ">", "&", "&lt;", "a", "\0", " "]


@given(st.lists(st.sampled_from(PIECES)))
def test_no_word_is_lost_to_broken_markup(parts):
    plain = without_markup("".join(f"{part} w{number}w " for number, part in enumerate(parts)))
    assert re.findall(r"w(\d+)w", plain) == list(map(str, range(len(parts))))


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"M{\"u}ller, Fran\c{c}ois, \v Sen, D\'{\i}az, Gro\ss e", "Müller, François, Šen, Díaz, Große"),
        (r"p {\textless} 0.01, \textgreater{}5\%, \textbar", "p < 0.01, >5%, |"),
        ("50% of ~30 paid $5 to $10 & more", "50% of ~30 paid $5 to $10 & more"),
        (r"$10^{5}$, 10\textsuperscript{-3}, CO$_2$, $\alpha \leq \frac{1}{n+1}$", "10^5, 10^-3, CO2, α ≤ 1/(n+1)"),
        (r"{[}1{]} ``so'' 1--2 \textit{E.~coli} \unknown{x}", r"[1] “so” 1–2 E. coli \unknown x"),
        (r"{\textless}p{\textgreater}One{\textless}/p{\textgreater}", "One"),
    ],
)
def test_latex_becomes_text(latex, plain):
    assert without_markup(latex_text(latex)) == plain


def test_endnotes_raised_text_keeps_its_meaning(tmp_path):
    styles = '<style face="normal">We sowed 10</style><style face="superscript">5</style><style> spores.</style>'
    xml = f"<xml><records><record><abstract>{styles}</abstract></record></records></xml>"
    assert records(tmp_path, "a.xml", xml)[0].abstract == "We sowed 10^5 spores."


@pytest.mark.parametrize(
    "layout",
    [
        {"title": ["A", "B"], "abstract": ["One.", "Two."], "source": "mine"},
        {"title": {"0": "A", "1": "B"}, "abstract": {"0": "One.", "1": "Two."}},
        {"x": {"title": "A", "abstract": "One."}, "y": {"title": "B", "abstract": "Two."}},
        {"columns": ["title", "abstract"], "index": [0, 1], "data": [["A", "One."], ["B", "Two."]]},
        [
            {"data": [{"citingPaper": {"title": "A", "abstract": "One."}}]},
            {"data": [{"title": "B", "abstract": "Two."}]},
        ],
    ],
)
def test_json_gives_its_records_however_they_are_laid_out(layout):
    assert piped(json.dumps(layout).encode()) == [({"title": "A"}, "One."), ({"title": "B"}, "Two.")]


def test_a_list_of_sentences_is_one_abstract(tmp_path):
    one = {"title": "A", "abstract": ["One.", "Two."], "labels": ["x", "y"], "references": [{"title": "B"}]}
    assert [record.abstract for record in records(tmp_path, "a.json", json.dumps(one))] == [["One.", "Two."]]


def test_a_users_own_sentences_count_beside_a_databases_keys(tmp_path):
    mine = [{"paperId": "a", "Abstract": ["One.", "Two."]}]
    assert records(tmp_path, "a.json", json.dumps(mine))[0].abstract == ["One.", "Two."]


def test_erics_nbib_is_read_without_pmids():
    eric = "OWN - ERIC\nTI  - Naps\nAB  - They help.\nOID - EJ1\nAID - https://doi.org/10.1/a\n\n"
    assert piped(eric.encode() * 2) == [({"doi": "10.1/a", "title": "Naps"}, "They help.")] * 2


def test_a_databases_other_keys_are_kept_and_a_single_work_is_read(tmp_path):
    first, _ = records(tmp_path, "a.json", json.dumps(SEMANTIC_SCHOLAR))
    assert dict(zip(first.columns, first.values, strict=True))["paperId"] == first.text("id") == "a1"
    assert piped(json.dumps(CROSSREF | {"message": CROSSREF["message"]["items"][0]}).encode()) == BOTH[:1]


@pytest.mark.parametrize(
    ("header", "taken", "is_told"),
    [
        ("Summary,Abstract (English)", "Abstract (English)", True),
        ("Abstract (German),Summary,Abstract_EN", "Abstract_EN", True),
        ("has_abstract,Abstract URL,dc.description.abstract", "dc.description.abstract", True),
        ("Title,Text", "Text", True),
        ("Abstract screening notes,ABSTRACT", "ABSTRACT", False),
    ],
)
def test_the_likeliest_column_is_taken_and_named(tmp_path, header, taken, is_told):
    (tmp_path / "a.csv").write_text(f"{header}\n{header.lower()}\n")
    export = file_export(tmp_path / "a.csv", "a.csv", ReadOptions())
    assert [record.abstract for record in export.records()] == [taken.lower()]
    assert [f"from the column {taken!r}" in notice.text for notice in export.notices] == [True] * is_told


def test_a_workbook_may_be_piped(tmp_path):
    write_table(tmp_path / "a.xlsx", ["Key", "Abstract"], [["k", TEXT]])
    assert piped((tmp_path / "a.xlsx").read_bytes()) == [({}, TEXT)]


def test_web_of_science_saves_utf_16_with_tabs(tmp_path):
    (tmp_path / "savedrecs.txt").write_text(f"PT\tTI\tAB\tPY\nJ\tNaps\t{TEXT}\t2019\t\n", encoding="utf-16")
    assert read(tmp_path / "savedrecs.txt") == [({"title": "Naps", "year": "2019"}, TEXT)]


@pytest.mark.parametrize("text", ["In summary, text, images and sound were used.", "Summary, in short\nIt worked."])
def test_prose_is_not_taken_for_a_table(text):
    assert piped(text.encode()) == [({}, " ".join(text.split()))]


@pytest.mark.parametrize(("unit", "count"), [("line", 3), ("paragraph", 2), ("file", 1)])
def test_plain_text_has_an_abstract_per_unit(unit, count):
    assert len(piped(b"One.\nTwo.\n\n\nThree.", one_per=unit)) == count


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", " \n", "no text"),
        ("a.ris", RIS.removesuffix("ER  -\n"), "line 24: the last record has no ER line"),
        ("a.ris", RIS.replace("TY  - JOUR\nTI", "TI"), "line 24: a record must start with"),
        ("a.ris", "Some text.", "not a RIS file"),
        ("a.nbib", "Some text.", "not a PubMed text export"),
        ("a.nbib", NBIB + "stray words", "line 25: expected a tag"),
        ("a.csv", "id,words\n1,a", "there are 'id', 'words'$"),
        ("a.jsonl", '{"words": "a"}', "there are 'words'$"),
        ("a.jsonl", '{"abstract": "a"}\n{"abstract": 3}', "line 2: 'abstract' must be a text"),
        ("a.jsonl", "", "no record"),
        ("a.jsonl", '{"abstract_inverted_index": "Naps"}', "must map each word"),
        ("a.jsonl", '"a"', "line 1: expected an object"),
        ("a.json", '{"abstract": ["Naps help. We asked.", "Tea helps. We drank."]}', "may be a column of abstracts"),
        ("a.json", '{"title": ["A", "B", "C"], "abstract": ["One.", "Two."]}', "columns, but these differ in length"),
        ("a.bib", BIBLATEX.replace("narrow.}", "narrow."), "line 4: this entry's braces"),
        ("a.bib", BIBLATEX[:-5], "line 17: this entry's braces"),
        ("a.bib", BIBLATEX.replace("{shifts}.},", "{shifts}.}"), "line 4: this entry's braces"),
        ("a.bib", BIBLATEX.replace("{shifts}.},", "shifts}.},"), "line 4: this entry's braces"),
        ("a.bib", "Some text.", "not BibTeX"),
        ("a.ciw", WEB_OF_SCIENCE.replace("WOS:0001\nER", "WOS:0001"), "line 3: this record has no ER"),
        ("a.ciw", WEB_OF_SCIENCE.replace("PT J\nTI", "TI"), "line 20: a record must start with a PT"),
        ("a.enw", ENDNOTE.replace("\n%0 Journal Article", ""), "line 1: this record has two titles"),
        ("a.txt", "<1>\nUI  - 11\nTI  - Naps", "Ovid's own tagged text"),
        ("a.csv", "Abstract,abstract\nOne.,Two.", "2 columns are called 'Abstract'"),
        ("a.txt", "1. A journal. 2020.\n\nA title.\n\nPMID: 11", 'save it in the "PubMed" format'),
        ("a.pdf", "%PDF-1.7", ".pdf files are not read"),
        ("a.dat", "Some text.", "is not known"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_export_is_named_with_its_cause(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message) as caught:
        read(tmp_path / name)
    assert caught.value.source == str(tmp_path / name)


def test_a_fault_in_a_pipe_does_not_name_the_temporary_file():
    with pytest.raises(InputError, match=r"^standard input, line 2"):
        piped(b'{"abstract": "a"}\n{')


def test_a_pipe_in_another_encoding_is_refused():
    with pytest.raises(InputError, match=r"^standard input: this is not UTF-8"):
        piped("Медсестры спят.".encode("cp1251"))


@pytest.mark.parametrize("start", [b"PMID- 1\nAB  - ", b"TY  - JOUR\nAB  - ", b"@article{a,", b""])
def test_an_endless_record_is_refused(tmp_path, start):
    (tmp_path / "a.txt.gz").write_bytes(gzip.compress(start + (b"      " + b"word " * 200 + b"\n") * 11_000, 1))
    with pytest.raises(InputError, match="larger than the limit of 10 MB"):
        read(tmp_path / "a.txt.gz")


@settings(max_examples=200)
@given(st.sampled_from(list(EXPORTS.values())), st.data())
def test_a_damaged_export_is_read_or_refused_clearly(text, data):
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, min(start + 40, len(text))))
    damaged = text[:start] + data.draw(st.text('\n -"{}@%\\,\x00ERTY', max_size=6)) + text[end:]
    try:
        assert len(piped(damaged.encode())) <= damaged.count("\n") + 1
    except InputError as error:
        assert error.source == "standard input"


# Each file's records, and how many of them have an abstract, a DOI, a title and a year.
REAL = {
    "acm_endnote.enw": (723, 0, 664, 723, 723),
    "cochrane.csv": (3, 3, 3, 3, 3),
    "cochrane.ris": (3, 3, 3, 3, 3),
    "embase.csv": (10, 8, 10, 10, 10),
    "endnote.xml": (10, 10, 9, 10, 10),
    "ieee.csv": (10, 10, 10, 10, 10),
    "openalex.csv": (8, 5, 8, 8, 8),
    "rayyan.csv": (10, 8, 10, 10, 10),
    "scopus.bib": (97, 97, 53, 97, 97),
    "scopus.csv": (8, 8, 8, 8, 8),
    "scopus.ris": (10, 10, 10, 10, 10),
    "semantic_scholar.json": (42, 42, 42, 42, 42),
    "wos.ris": (10, 7, 10, 10, 10),
    "wos_tab_utf8.txt": (50, 49, 47, 50, 50),
    "wos_tagged.txt": (50, 49, 47, 50, 50),
    "zotero.bib": (1000, 776, 718, 1000, 997),
    "zotero.csv": (10, 8, 10, 10, 10),
    "zotero_csl.json": (42, 31, 10, 40, 18),
}


@pytest.mark.parametrize("name", REAL)
def test_every_real_export_is_read_with_its_counts(real_data, name):
    found = list(file_export(real_data / "exports" / name, name, ReadOptions()).records())
    having = (sum(bool(record.text(field)) for record in found) for field in ("abstract", "doi", "title", "year"))
    assert (len(found), *having) == REAL[name]
    for record in found:
        assert re.fullmatch(r"(10\.\d+/\S+)? (\d{4})? \d*", " ".join(map(record.text, ("doi", "year", "pmid"))))
        assert not re.search(r"[\\{}]|</|&\w+;", record.text("title") + record.text("abstract"))


@pytest.mark.parametrize(
    "names", [("wos_tab_utf8.txt", "wos_tagged.txt"), ("cochrane.csv", "cochrane.ris"), ("rayyan.csv", "zotero.csv")]
)
def test_one_search_in_two_formats_gives_the_same_records(real_data, names):
    def fields(name):
        found = file_export(real_data / "exports" / name, name, ReadOptions()).records()
        return sorted(
            [record.text(field).split() for field in ("title", "year", "doi", "authors", "abstract")]
            for record in found
        )

    assert fields(names[0]) == fields(names[1])


def test_a_files_own_choices_hold_for_it_alone(tmp_path):
    (tmp_path / "a.csv").write_text("Title,Précis\nNaps,Dvořák slept.\n", encoding="cp1250")
    (tmp_path / "b.csv").write_text("Title,Summary\nTea,Hélène drank.\n", encoding="cp1252")
    with ExitStack() as stack:
        sources = [Chosen(tmp_path / "a.csv", column="Précis", encoding="cp1250"), tmp_path / "b.csv"]
        exports = open_exports(sources, ReadOptions(), stack)
        assert [record.abstract for record in checked_records(exports, None)] == ["Dvořák slept.", "Hélène drank."]
    assert [(notice.source, notice.option) for notice in exports[1].notices] == [("b.csv", "column")]


def test_a_pmid_with_an_exponent_counts_only_with_all_its_digits(tmp_path):
    (tmp_path / "a.csv").write_text("PMID,Abstract\n3.1000001E+07,A.\n3.10E+07,B.\n", encoding="utf-8")
    assert [identifiers["pmid"] for identifiers, _ in read(tmp_path / "a.csv")] == ["31000001", "3.10E+07"]
