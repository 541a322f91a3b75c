import gzip
import socket

import pytest
from pubmed_files import RCT, article, book, deletion, document, section, write_pubmed

from sciread.citations.pubmed import Book, Deletion, read_citations, read_elements, read_entries
from sciread.errors import InputError
from sciread.records import AbstractSection, Citation

MATH = '<mml:math xmlns:mml="http://www.w3.org/1998/Math/MathML">{}</mml:math>'


@pytest.fixture
def read_one(tmp_path):
    def read(record, **options):
        (citation,) = read_citations(write_pubmed(tmp_path / "one.xml", record, **options))
        return citation

    return read


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("A <i>very <b>good</b></i> drug\n  (p &lt; 0.05).", "A very good drug (p < 0.05)."),
        ("10<sup>5</sup> cells, 10<sup>-3</sup> M, 10<sup>n</sup>", "10^5 cells, 10^-3 M, 10^n"),
        ("CD4<sup>+</sup> on the 2<sup>nd</sup> day", "CD4+ on the 2nd day"),
        ("H<sub>2</sub>O, log 2<sub>10</sub>, 10<sup>5</sup>3", "H2O, log 2_10, 10^5 3"),
        ("a<!-- note -->b <![CDATA[<c>]]> &#955;", "ab <c> λ"),
        ("<p>One.</p><p>Two.</p>", "One. Two."),
        (MATH.format("\n <mml:msup> <mml:mn>10</mml:mn> <mml:mn>5</mml:mn> </mml:msup>") + " Hz", "10^5 Hz"),
        (MATH.format("<mml:mfrac><mml:mn>1</mml:mn><mml:mn>2</mml:mn></mml:mfrac>"), "1/2"),
        (MATH.format("<mml:mi>x</mml:mi><mml:annotation>TeX</mml:annotation>"), "x"),
    ],
)
def test_markup_gives_all_the_text_in_order(read_one, markup, text):
    assert read_one(article(1, body=section(markup))).sections[0].text == text


def test_only_the_records_own_pmid_and_main_abstract_count(read_one):
    body = (
        section("Ours.", "METHODS", "Design")
        + section("Bare.", label="")
        + "<CopyrightInformation>©</CopyrightInformation>"
    )
    after = (
        f"<OtherAbstract>{section('Otro.')}</OtherAbstract>"
        '<CommentsCorrectionsList><CommentsCorrections><PMID Version="1">8</PMID></CommentsCorrections>'
        "</CommentsCorrectionsList>"
    )
    sections = (AbstractSection("Ours.", "Design", "METHODS"), AbstractSection("Bare."))
    assert read_one(article(7, body=body, after=after, version=2)) == Citation(
        "7", "A title.", sections, 2020, version=2
    )


@pytest.mark.parametrize(
    ("kinds", "is_rct"),
    [
        (RCT, True),
        ("<PublicationType>Randomized Controlled Trial</PublicationType>", True),
        ('<PublicationType UI="D000077522">Randomized Controlled Trial, Veterinary</PublicationType>', False),
    ],
)
def test_the_rct_rule(read_one, kinds, is_rct):
    mesh = (
        '<MeshHeadingList><DescriptorName UI="D016449">Randomized Controlled Trial</DescriptorName></MeshHeadingList>'
    )
    assert read_one(article(1, kinds=kinds, after=mesh)).is_rct is is_rct


def test_the_year_of_a_free_form_date(read_one):
    assert (
        read_one(article(1).replace("<Year>2020</Year>", "<MedlineDate>1998 Dec-1999 Jan</MedlineDate>")).year == 1998
    )


@pytest.mark.parametrize(("more", "doi"), [("", None), ('<ELocationID EIdType="doi">10.1/b</ELocationID>', "10.1/b")])
def test_a_doi_marked_as_wrong_is_never_kept(read_one, more, doi):
    wrong = '<ELocationID EIdType="doi" ValidYN="N">10.1/A</ELocationID>'
    ids = '<PubmedData><ArticleIdList><ArticleId IdType="doi">10.1/a</ArticleId></ArticleIdList></PubmedData>'
    record = article(1).replace("</Article>", f"{wrong}{more}</Article>").replace("</PubmedArticle>", ids)
    assert read_one(f"{record}</PubmedArticle>").doi == doi


def test_an_encoding_overrules_the_declared_one(tmp_path):
    (tmp_path / "a.xml").write_bytes(document(article(1, title="Café")).encode("cp1252"))
    found = read_elements(tmp_path / "a.xml", encoding="cp1252")
    assert [record.findtext(".//ArticleTitle") for record in found] == ["Café"]


def test_books_and_deletions_are_told_apart(tmp_path):
    first, *rest = read_entries(write_pubmed(tmp_path / "a.xml.gz", book(1), deletion(2, 3)))
    assert isinstance(first, Book)
    assert (first.title, rest) == ("A book", [Deletion("2", 1), Deletion("3", 1)])


def test_a_doctype_fetches_nothing(read_one):
    with socket.create_server(("127.0.0.1", 0)) as server:
        prolog = f'<!DOCTYPE PubmedArticleSet SYSTEM "http://127.0.0.1:{server.getsockname()[1]}/pubmed.dtd">'
        assert read_one(article(1), prolog=prolog).pmid == "1"
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize("doctype", ['[<!ENTITY e SYSTEM "{folder}/private.txt">]', 'SYSTEM "{folder}/own.dtd"'])
def test_no_external_entity_is_read(read_one, tmp_path, doctype):
    (tmp_path / "private.txt").write_text("private")
    (tmp_path / "own.dtd").write_text('<!ENTITY e "private">')
    prolog = f"<!DOCTYPE PubmedArticleSet {doctype.format(folder=tmp_path.as_uri())}>"
    with pytest.raises(InputError, match="Entity 'e' not defined"):
        read_one(article(1, title="&e;"), prolog=prolog)


def test_entities_cannot_multiply(read_one):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    with pytest.raises(InputError, match="amplification"):
        read_one(article(1, title="&e10;"), prolog=f'<!DOCTYPE PubmedArticleSet [<!ENTITY e0 "ha">{entities}]>')


WHOLE = document(article(1), article(2)).encode()


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (WHOLE[:-300], "line 4: the XML is truncated or malformed"),
        (WHOLE.replace(b"</PubmedArticleSet>", b""), "truncated or malformed"),
        (WHOLE.replace(b"A title", b"Q & A"), "line 3: the XML is truncated or malformed"),
        (WHOLE.replace(b"A title", b"\xe9"), "line 3"),
        (WHOLE.replace(b">2</PMID>", b">two</PMID>"), "line 4: the record's PMID"),
        (gzip.compress(WHOLE)[:-20], "compressed file is truncated"),
        (b"<html><body>Too many requests</body></html>", "its root is <html>"),
        (b"PMID- 1\nTI  - A title.\n", "not PubMed XML"),
        (document(article(1, title="<i>" * 300 + "</i>" * 300)).encode(), "256 levels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_faults_are_named(tmp_path, data, message):
    (tmp_path / "bad.xml").write_bytes(data)
    with pytest.raises(InputError, match=f"bad.xml.*{message}"):
        list(read_entries(tmp_path / "bad.xml"))
