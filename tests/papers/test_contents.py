"""What a paper keeps besides its paragraphs, and that no markup changes a number."""

import json
import random
import re

import pytest
from lxml import etree
from wordcount import headings, places

from sciread import Section, read_paper
from sciread.papers.files import paper_from_text
from sciread.papers.outline import Outline, Placed
from sciread.text.markup import flatten
from sciread.text.sentences import split_sentences

TEXT = "We counted the moss on forty roofs."
FUNDED = "This work was paid for by the Roof Trust."


@pytest.fixture
def jats(tmp_path):
    def read(body=f"<p>{TEXT}</p>", meta="", rest=""):
        front = f"<front><article-meta>{meta}</article-meta></front>"
        (tmp_path / "a.xml").write_text(f"<article>{front}<body>{body}</body>{rest}</article>")
        return read_paper(tmp_path / "a.xml")

    return read


def contents(paper):
    return [(passage.section, passage.text) for passage in paper.passages() if not passage.is_peripheral]


@pytest.mark.parametrize(
    ("meta", "back"),
    [
        (f"<funding-group><funding-statement>{FUNDED}</funding-statement></funding-group>", ""),
        (
            f"<author-notes><fn fn-type='supported-by'><p>{FUNDED}</p></fn><fn><p>Now at Kew.</p></fn></author-notes>",
            "",
        ),
        (f"<custom-meta><meta-name>Funding</meta-name><meta-value>{FUNDED}</meta-value></custom-meta>", ""),
        ("", f"<fn-group><fn><p><bold>Funding.</bold> {FUNDED}</p></fn></fn-group>"),
        ("", f"<fn-group><title>Funding</title><fn><label>1</label><p>{FUNDED}</p></fn></fn-group>"),
        ("", f"<ref-list><ref>A work.</ref></ref-list><notes notes-type='funding-information'><p>{FUNDED}</p></notes>"),
        (f"<funding-statement>{FUNDED}</funding-statement>", f"<sec><title>Funding</title><p>{FUNDED}</p></sec>"),
    ],
    ids=range(7),
)
def test_a_declaration_is_kept_once_wherever_it_stands(jats, meta, back):
    assert contents(jats(meta=meta, rest=f"<back>{back}</back>")) == [("", TEXT), ("Funding", FUNDED)]


def test_a_funder_is_named_with_its_grant_and_not_its_id(jats):
    source = "<institution-id>10.1/5</institution-id><institution>Roof Trust</institution>"
    award = f"<award-group><funding-source>{source}</funding-source><award-id>R7</award-id></award-group>"
    assert contents(jats(meta=award))[-1] == ("Funding", "Roof Trust (R7)")


@pytest.mark.parametrize("ending", [f"Funding: {FUNDED}", f"Funding {FUNDED}", f"Funding\n\n{FUNDED}"])
@pytest.mark.parametrize("mark", ["", "## "])
def test_a_declaration_after_the_references(mark, ending):
    sentence = "Funding Councils decide such things in most years."
    paper = paper_from_text(f"{mark}Discussion\n\n{sentence}\n\n{mark}References\n\n1. A cited work.\n\n{ending}")
    assert contents(paper) == [("Discussion", sentence), ("Funding", FUNDED)]


def test_boxes_footnotes_lists_and_formulas(jats):
    box = "<boxed-text><label>Box 1</label><caption><title>Rules</title></caption><p>Flat roofs.</p></boxed-text>"
    paper = jats(
        "<sec><title>Methods</title><p>Two steps follow.<fn><p>Or three.</p></fn>"
        "<boxed-text><sec><title>Washing</title>"
        "<p>With rain.</p></sec></boxed-text></p><list><list-item><label>1</label><p>2 roofs</p></list-item></list>"
        "<disp-formula><tex-math>r=4c</tex-math></disp-formula><preformat>One.\n\nTwo\nlines.</preformat></sec>",
        rest=f"<floats-group>{box}</floats-group>",
    )
    assert paper.sections == [
        Section("Methods", ["Two steps follow.", "1 2 roofs", "r=4c", "One.", "Two lines."]),
        Section("Box > Washing", ["With rain."]),
        Section("Box 1: Rules", ["Flat roofs."]),
        Section("Footnotes", ["Or three."]),
    ]


def test_footnotes_formulas_and_declarations_in_other_formats(tmp_path):
    formula = {"text": "EQUATION", "eq_spans": [{"start": 0, "end": 8, "raw_str": "c=a/2 (3)"}]}
    parse = {
        "body_text": [formula, {"section": "Funding", "text": FUNDED}],
        "ref_entries": {"FOOTREF0": {"text": "No."}},
    }
    files = {
        "a.json": json.dumps(parse),
        "a.md": f"```math\nc=a/2 (3)\n```\n\n[^1]: No.\n\n# Funding\n\n{FUNDED}",
        "a.xml": "<TEI><text><body><div><formula>c=a/2<label>3</label></formula></div>"
        "<note place='foot'>No.</note></body>"
        f"<back><div type='funding'><div><p>{FUNDED}</p></div></div></back></text></TEI>",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
        assert contents(read_paper(tmp_path / name)) == [("", "c=a/2 (3)"), ("Funding", FUNDED), ("Footnotes", "No.")]


@pytest.mark.parametrize("real", ["<abstract>", "<abstract abstract-type='structured'>"])
@pytest.mark.parametrize("picture", [" abstract-type='graphical'>", "><title>Graphical abstract</title>"])
def test_a_graphical_abstract_does_not_displace_the_real_one(jats, picture, real):
    paper = jats(
        meta=f"<abstract{picture}<p>Green!</p></abstract>{real}<sec><title>Aim</title><p>Moss.</p></sec></abstract>"
    )
    assert paper.abstract == "Aim: Moss."


@pytest.mark.parametrize(
    ("opening", "heading"),
    [
        ("<bold>Flat roofs</bold> ", "Methods > Flat roofs"),
        ("<italic>Flat roofs</italic>. ", "Methods > Flat roofs"),
        ("2.2. Protocol. ", "Methods > Protocol"),
        ("Conclusions ", "Methods > Conclusions"),
    ],
)
def test_a_run_in_heading_is_a_heading(jats, opening, heading):
    assert contents(jats(f"<sec><title>Methods</title><p>{opening}{TEXT}</p></sec>")) == [(heading, TEXT)]


@pytest.mark.parametrize(
    "text", ["<italic>Bryum</italic> Hedw. grows here.", "<bold>Moss</bold> grows here.", "Design Expert was used."]
)
def test_other_words_in_bold_or_italics_stay_in_their_sentence(jats, text):
    assert contents(jats(f"<p>{text}</p>")) == [("", re.sub("<.*?>", "", text))]


def test_the_authors_addresses_are_kept_apart_from_the_study_and_from_the_editors(jats):
    author = (
        "<contrib><name><surname>Vane</surname></name><aff><institution>Kew</institution><country>Peru</country></aff>"
    )
    paper = jats(meta=f"<contrib-group>{author}</contrib><aff id='e'>Oslo</aff></contrib-group>"
        "<contrib-group><contrib contrib-type='editor'><xref rid='e'/></contrib></contrib-group>")  # fmt: skip
    assert [(passage.section, passage.text) for passage in paper.passages() if passage.is_peripheral] == [
        ("Affiliations", "Kew, Peru"),
        ("Front matter", "Vane Oslo"),
    ]


TAGS = """sec title label p bold list list-item fig caption table-wrap table-wrap-foot fn fn-group boxed-text ack notes
app aff contrib-group abstract kwd ref-list ref sub-article strike disp-quote def-list def-item author-notes media
funding-statement award-group funding-source custom-meta meta-name supplementary-material unheard-of"""


def test_every_word_of_any_jats_is_in_one_place(jats):
    def tree(rng, words, depth):
        if depth == 0 or rng.random() < 0.25:
            words.append(f"W{len(words)}x")
            return f" {words[-1]} "
        tag = rng.choice(TAGS.split())
        return f"<{tag}>{''.join(tree(rng, words, depth - 1) for _ in range(rng.randint(1, 3)))}</{tag}>"

    for seed in range(300):
        rng, words = random.Random(seed), []
        paper = jats(f"<p>{TEXT}</p>{tree(rng, words, 4)}", tree(rng, words, 3), f"<back>{tree(rng, words, 3)}</back>")
        placed = re.findall(r"W\d+x", " ".join([*places(paper), *set(headings(paper))]))
        assert sorted(placed) == sorted(words), seed


def cite(text):
    return f"<xref ref-type='bibr'>{text}</xref>"


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (f"pH 6.5{cite(7)} here", "pH 6.5 [7] here"),
        (f"pH 6.5<sup>{cite(7)},{cite(9)}</sup>", "pH 6.5 [7,9]"),
        (f"pH 6.5{cite('<sup>7</sup>')}{cite('<sup>9</sup>')}", "pH 6.5 [7,9]"),
        (f"pH 6.5 [{cite(7)}–{cite(9)}] (Roe, {cite(2020)})", "pH 6.5 [7–9] (Roe, 2020)"),
        ("40<xref ref-type='fn'>2</xref> roofs", "40^2 roofs"),
        ("12<break/>34 <ext-link xlink:href='x'>roofs</ext-link>", "12 34 roofs"),
        ("by<disp-formula><label>4</label><mml:math><mml:mn>2</mml:mn></mml:math></disp-formula>each", "by 2 (4) each"),
        ("(<italic>n</italic>=3) <italic>in</italic>side", "(n=3) inside"),
        ("(\n <italic>n</italic>\n = 10\n <sup>5</sup>\n )", "(n = 10^5)"),
    ],
)
def test_inline_markup_changes_no_number(jats, markup, text):
    assert contents(jats(f"<p>{markup}</p>")) == [("", text)]


def test_a_citation_does_not_join_two_sentences(jats):
    [(_, text)] = contents(jats(f"<p>Moss cools roofs.{cite(3)} It also holds rain.</p>"))
    assert split_sentences(text) == ["Moss cools roofs.[3]", "It also holds rain."]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<mroot><mn>27</mn><mn>3</mn></mroot>", "∛(27)"),
        ("<mroot><mn>32</mn><mn>5</mn></mroot>", "(32)^(1/5)"),
        ("<mfenced><mn>2</mn><mn>5</mn></mfenced>", "(2,5)"),
        ("<mfenced open='[' separators=';'><mn>2</mn><mn>5</mn></mfenced>", "[2;5)"),
        ("<mn>2</mn><mrow><mfrac><mn>1</mn><mn>2</mn></mfrac></mrow>", "2 1/2"),
        ("<mfrac linethickness='0'><mn>5</mn><mn>2</mn></mfrac>", "5 choose 2"),
        ("<munderover><mo>∑</mo><mn>1</mn><mn>9</mn></munderover><mn>2</mn>", "∑_1^9 2"),
        ("<mmultiscripts><mi>C</mi><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts>", "6^14C"),
        ("<msup><mn>2</mn><mrow><mi>n</mi><mo>+</mo><mn>1</mn></mrow></msup>", "2^(n+1)"),
        ("<mn>2</mn><mo>&#x2062;</mo><mn>3</mn><mo>&#x2062;</mo><mi>x</mi>", "2×3x"),
    ],
)
def test_mathml_changes_no_number(markup, text):
    assert flatten(etree.fromstring(f"<p><math>{markup}</math></p>")) == text


@pytest.mark.parametrize(
    "text",
    [
        "a 2*2*2 design",
        "Time*Group*Sex",
        "r = 0.4**, s = 0.2**",
        "HLA-B*57 and HLA-A*02",
        "a <b and c> d",
        "2020. We did",
    ],
)
def test_markdown_takes_no_sign_for_markup(text):
    assert contents(paper_from_text(f"# Moss\n\n{text} (*n*=3, **5**)")) == [("", f"{text} (n=3, 5)")]


def test_embedded_images_do_not_count_as_text(tmp_path):
    image = "data:image/png;base64," + "A" * 3_000_000
    (tmp_path / "a.md").write_text(f"![Moss on clay]({image})\n\n{TEXT} ![][one]\n\n[one]: <{image}>")
    assert contents(read_paper(tmp_path / "a.md")) == [("", TEXT), ("Caption", "Moss on clay")]


def test_page_breaks_follow_the_words_through_tidying_and_labels():
    outline = Outline()
    outline.heading("Abstract")
    outline.paragraph(Placed("One.", 1))
    outline.paragraph(Placed("ﬁve  six seven", 2, [(9, 3)]))
    outline.heading("Methods")
    outline.paragraph(Placed("Funding: eight nine", 4, [(15, 5)]))
    pages = {
        word: passage.evidence(passage.text.index(word)).page
        for passage in outline.finish().passages()
        for word in passage.text.split()
    }
    assert pages == {"One.": 1, "five": 2, "six": 2, "seven": 3, "eight": 4, "nine": 5}
