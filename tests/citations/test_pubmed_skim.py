"""Skimming must give what a plain lxml parse of the whole file gives."""

import random
from dataclasses import replace

import pytest
from lxml import etree
from pubmed_files import PROLOG, RCT, article, book, deletion, document, section, sections

from sciread.citations import pubmed, pubmed_skim
from sciread.citations.pubmed import entries_of, read_entries
from sciread.citations.pubmed_skim import Outline, skim_entries
from sciread.errors import InputError
from sciread.records import Citation
from sciread.runtime.inputs import open_bytes
from sciread.text.markup import PARSER_OPTIONS

RECORDS = [
    article(1, kinds=RCT, title="Café?"),
    article(2, "-"),
    article(3, ""),
    book(4),
    article(5, "BMRC", version=2),
    article(6, "", after=f"<OtherAbstract>{sections('BOMRC', 6)}</OtherAbstract>"),
    article(7, body=sections("BOMR", 7) + section("10<sup>5</sup> &lt; x", "CONCLUSIONS", "A > B &amp; C")),
    article(8, body=sections("BOMR", 8) + '<AbstractText NlmCategory="CONCLUSIONS"/>'),
    article(9, "BO", after=f"<OtherAbstract>{sections('MRC', 9)}</OtherAbstract>"),
    deletion(2, 70),
    article(10),
]
PLAIN = document(*RECORDS)
FAKE = "</Abstract></PubmedArticle>" + article(99)
# These are cut apart as bytes.
SKIMMED = {
    "plain": PLAIN,
    "indented": PLAIN.replace("><", ">\n    <"),
    "windows": PLAIN.replace("><", ">\r\n<"),
    "one line": PLAIN.replace("\n", ""),
    "byte-order mark": "\ufeff" + PLAIN,
    "doctype": document(*RECORDS, prolog=PROLOG + '<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//EN" "pubmed.dtd">\n'),
    "no declaration": document(*RECORDS, prolog=""),
    "single quotes": PLAIN.replace('"METHODS"', "'METHODS'"),
    "character reference": PLAIN.replace('"METHODS"', '"&#77;ETHODS"'),
    "dated version": PLAIN.replace(" Status=", ' VersionDate="2020/09/07" Status='),
    "spaces in tags": PLAIN.replace(" NlmCategory=", "\n NlmCategory = "),
    "section in a comment": PLAIN.replace("<Abstract>", f"<Abstract><!--{section('x', 'RESULTS')}-->", 1),
    "section in CDATA": PLAIN.replace("It ends", f"<![CDATA[{section('x', 'RESULTS')}]]>", 1),
    "section in an instruction": PLAIN.replace("It ends", f"<?note {section('x', 'RESULTS')}?>", 1),
    "harmless instruction": PLAIN.replace("</Article>", "<?pmcsd ?></Article>"),
    "old root": PLAIN.replace("<PubmedArticle>", "")
    .replace("</PubmedArticle>", "")
    .replace("PubmedArticleSet", "MedlineCitationSet"),
}
OTHERS = {
    "record in a comment": document(*RECORDS[:3], f"<!--{article(99)}-->", *RECORDS[3:]),
    "end tags in a comment": PLAIN.replace("Part 0 is about topic 5", f"<!--{FAKE}-->"),
    "end tags in CDATA": PLAIN.replace("Part 0 is about topic 5", f"<![CDATA[{FAKE}]]>"),
    "spaces in end tags": PLAIN.replace("</PubmedArticle>", "</PubmedArticle >").replace("</Abstract>", "</Abstract >"),
    "section in a section": PLAIN.replace("It ends", section("x", "RESULTS"), 1),
    "no version": PLAIN.replace(' Version="1"', ""),
    "entity": document(*RECORDS, prolog='<!DOCTYPE PubmedArticleSet [<!ENTITY m "METHODS">]>').replace(
        'y="METHODS', 'y="&m;'
    ),
    "comment at the end": PLAIN + "<!-- saved -->",
}
FILES = {name: text.encode() for name, text in (SKIMMED | OTHERS).items()} | {
    name: PLAIN.replace("utf-8", name).encode(name) for name in ("utf-16", "iso-8859-1", "windows-1252")
}


def unless_five(headings):
    """Any other headings are rejected, for a reason that tells them apart."""
    return None if len(headings) == 5 else hash(tuple(replace(part, text="") for part in headings))


def plain_parse(path):
    with open_bytes(path) as stream:
        root = etree.parse(stream, etree.XMLParser(**PARSER_OPTIONS)).getroot()
    records = root if root.tag in pubmed.SETS else [root]
    return [entry for record in records for entry in entries_of(record, path)]


def outlined(entries):
    """What matters of each entry: all of a wanted one, the outline of any other."""
    return [
        Outline(entry.pmid, entry.version, unless_five(entry.sections))
        if isinstance(entry, Citation) and len(entry.sections) != 5
        else entry
        for entry in entries
    ]


@pytest.mark.parametrize("name", FILES)
def test_skimming_equals_a_plain_parse(tmp_path, monkeypatch, name):
    path = tmp_path / "a.xml"
    path.write_bytes(FILES[name])
    expected = plain_parse(path)
    assert len(expected) == 12
    assert list(read_entries(path)) == expected
    for chunk in (*range(200, 1400, 97), 1 << 19):
        monkeypatch.setattr(pubmed_skim, "_CHUNK", chunk)
        entries = list(skim_entries(path, unless_five))
        assert outlined(entries) == outlined(expected)
        assert name not in SKIMMED or sum(isinstance(entry, Outline) for entry in entries) == 4


def test_no_truncation_passes(tmp_path):
    path = tmp_path / "a.xml"
    for end in [*range(0, len(PLAIN), 101), len(PLAIN) - len("</PubmedArticleSet>")]:
        path.write_bytes(FILES["plain"][:end])
        with pytest.raises(InputError):
            list(skim_entries(path, unless_five))


def mutate(data, generator):
    pieces = [
        b"<",
        b">",
        b"/",
        b'"',
        b"&",
        b" ",
        b"\0",
        b"\xff",
        b"<!--",
        b"-->",
        b"<b/>",
        b"<?a?>",
        b"<![CDATA[]]>",
        b"",
    ]
    for _ in range(generator.randint(1, 2)):
        start, other = (data.find(b"<", generator.randrange(len(data) - 20)) for _ in range(2))
        if generator.random() < 0.5:
            start += generator.randrange(30)
            data = data[:start] + generator.choice(pieces) + data[start + generator.randrange(2) :]
        else:
            data = data[:start] + data[other : data.find(b">", other) + 1] + data[start:]
    return data


def check_mutant(path, seed):
    """A damaged file is refused with a message; one that is still XML reads the same both ways."""
    path.write_bytes(mutate(FILES["plain"], random.Random(seed)))
    results = []
    for entries in read_entries(path), skim_entries(path, unless_five):
        try:
            results.append(outlined(entries))
        except InputError:
            results.append(None)
    assert results[0] in (None, results[1]), seed


def test_mutated_files(tmp_path):
    for seed in range(200):
        check_mutant(tmp_path / "a.xml", seed)


def test_real_files(real_data):
    for path in [*(real_data / "pubmed" / "edge").iterdir(), real_data / "pubmed" / "xml" / "search-results.xml.gz"]:
        assert outlined(skim_entries(path, unless_five)) == outlined(plain_parse(path))
