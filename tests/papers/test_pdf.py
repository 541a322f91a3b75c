import gzip
import random
import re
import sys
import zlib
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from pdfs import HEIGHT, WIDTH, draw, typeset
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader, simpleSplit
from wordcount import balance, headings, places

import sciread
from sciread import read_paper
from sciread.errors import InputError
from sciread.papers.files import MAX_PDF
from sciread.papers.pdf import process
from sciread.papers.pdf.document import extract_pages, read_pages
from sciread.papers.pdf.page import Box, Page, Word
from sciread.records import PLAIN_HEADINGS

SAMPLE = read_paper(Path(sciread.__file__).parent / "corpora/sample/paper.md")
TITLE = "Listening for Leaks in Water Mains"
PARAGRAPHS = [
    text.translate(str.maketrans({"α": "a", "γ": "g", "μ": "u"}))
    for part in SAMPLE.sections
    for text in part.paragraphs
]
BLOCKS = [
    ("text", "Department of Pipes, Example University"),
    ("heading", "Abstract"),
    ("text", SAMPLE.abstract),
    ("heading", "1 Introduction"),
    *(("text", text) for text in PARAGRAPHS[:2]),
    ("heading", "2 Methods"),
    ("heading", "2.1 Data"),
    *(("text", text) for text in PARAGRAPHS[2:5]),
    ("heading", "3 Results"),
    ("text", PARAGRAPHS[5]),
    ("text", "Detector\tF1\tAlarms\nThreshold\t0.55\t14.9\nForest\t0.78\t6.4"),
    ("text", SAMPLE.captions[0]),
    *(("text", text) for text in PARAGRAPHS[6:]),
    ("heading", "References"),
    ("text", "Example Institute. 2020. A long study of leaks in pipes that nobody has read. Invented Letters."),
]


@pytest.fixture
def read(tmp_path):
    def run(data, name="paper.pdf"):
        (tmp_path / name).write_bytes(data)
        return read_paper(tmp_path / name)

    return run


def sections(paper):
    return {section.heading: section.paragraphs for section in paper.sections if section.heading not in PLAIN_HEADINGS}


def paragraphs(paper):
    return [text for texts in sections(paper).values() for text in texts]


def scan(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (8, 8), 200)), 0, 0, WIDTH, HEIGHT)


@pytest.mark.parametrize(
    "layout",
    [{}, {"columns": 2}, {"columns": 2, "row_by_row": True}, {"numbered": True}, {"turned": True}],
    ids=["one column", "two columns", "drawn across the columns", "numbered lines", "turned"],
)
def test_every_layout_gives_the_paper_and_its_table_and_no_furniture_or_reference(read, layout):
    paper = read(typeset(TITLE, BLOCKS, depth=300, **layout))
    assert (paper.title, paper.abstract, paper.captions) == (TITLE, SAMPLE.abstract, SAMPLE.captions[:1])
    assert [*sections(paper)] == ["Introduction", "Methods > Data", "Results"]
    assert paragraphs(paper) == PARAGRAPHS
    assert (paper.sections[-1].heading, paper.sections[-1].paragraphs) == ("Affiliations", [BLOCKS[0][1]])
    assert {part.reason for part in paper.left_out} == {"running head", "margin number", "label", "reference"}
    assert [row[0] for table in paper.tables for row in table.rows] == ["Detector", "Threshold", "Forest"]


def test_evidence_names_the_page_of_its_highlighted_words(read):
    data = typeset(TITLE, BLOCKS, depth=100)
    pages = [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(data)]
    passages = [passage for passage in read(data).passages() if not passage.table]
    assert sum(bool(passage.page_breaks) for passage in passages) > 2
    for passage in passages:
        for word in re.finditer(r"\S+", passage.text):
            assert word[0] in pages[passage.evidence(*word.span()).page - 1]


def test_ligatures_and_broken_words_come_back_whole(read):
    lines = [
        "The ﬁrst ﬂoor of the low-cost house was measured by an experi-",
        "enced crew, who then compared it with that of another low-",
        "cost house in the same street, with pre- and post-war walls.",
    ]
    paper = read(typeset(TITLE, [("heading", "1 Introduction"), ("text", "\n".join(lines))]))
    assert paragraphs(paper) == [
        "The first floor of the low-cost house was measured by an experienced crew, who then compared it with that of "
        "another low-cost house in the same street, with pre- and post-war walls."
    ]


def test_a_footnote_does_not_cut_a_paragraph_and_an_appendix_is_kept(read):
    first, second = PARAGRAPHS[0].split(" with listening ")
    blocks = [("heading", "1 Introduction"), ("text", first), ("small", "1 The rods are made of ash wood.")]
    blocks += [("text", f"with listening {second}"), *BLOCKS[-2:], ("heading", "A Proofs"), ("text", PARAGRAPHS[1])]
    assert paragraphs(read(typeset(TITLE, blocks))) == [*PARAGRAPHS[:2], "1 The rods are made of ash wood."]


def column(canvas, x, y, width, text, font="plain", size=9):
    canvas.setFont(font, size)
    for line in simpleSplit(text, font, size, width):
        canvas.drawString(x, HEIGHT - y, line)
        y += 1.3 * size
    return y + size


def test_a_side_column_a_box_and_footnotes_stand_under_their_own_headings(read):
    def first(canvas):
        column(canvas, 190, 80, 350, TITLE, "bold", 15)
        y = column(canvas, 190, column(canvas, 190, 130, 350, "Abstract", "bold", 11), 350, SAMPLE.abstract)
        y = column(canvas, 190, y + 10, 350, "Introduction", "bold", 11)
        column(canvas, 190, column(canvas, 190, y, 350, PARAGRAPHS[0]), 350, PARAGRAPHS[1])
        y = column(canvas, 40, 200, 130, "Received: 3 May 2020", size=7)
        y = column(canvas, 40, y, 130, "Competing interests: The authors have none to declare.", size=7)
        column(canvas, 40, y, 130, "Funding: The Pipe Trust paid for the microphones and for", size=7)

    def second(canvas):
        column(canvas, 40, 130, 130, "two summers of listening.", size=7)
        y = column(canvas, 190, 130, 350, PARAGRAPHS[2])
        canvas.setFillGray(0.9)
        canvas.rect(185, HEIGHT - y - 170, 360, 160, stroke=0, fill=1)
        canvas.setFillGray(0)
        column(canvas, 190, column(canvas, 190, y + 25, 350, "Box 1: Earlier work", "bold"), 350, PARAGRAPHS[3], size=8)
        column(canvas, 190, y + 200, 350, PARAGRAPHS[4])
        column(canvas, 190, 740, 350, "1 The rods are made of ash wood.", size=7)

    assert sections(read(draw(first, second))) == {
        "Introduction": [*PARAGRAPHS[:3], PARAGRAPHS[4]],
        "Competing interests": ["The authors have none to declare."],
        "Funding": ["The Pipe Trust paid for the microphones and for two summers of listening."],
        "Box 1: Earlier work": [PARAGRAPHS[3]],
        "Footnotes": ["1 The rods are made of ash wood."],
    }


def test_declarations_after_the_references_are_kept(read):
    after = [
        ("small", "Acknowledgements"),
        ("small", "We thank the night crews."),
        ("small", "Trial registration: NCT01"),
    ]
    found = sections(read(typeset(TITLE, BLOCKS + after)))
    assert (found["Acknowledgements"], found["Trial registration"]) == (["We thank the night crews."], ["NCT01"])


def test_a_list_and_a_formula_are_kept(read):
    def page(canvas):
        y = column(canvas, 60, column(canvas, 60, 100, 450, "Methods", "bold", 11), 450, PARAGRAPHS[0])
        for item in ("- iron mains", "- plastic mains"):
            y = column(canvas, 60, y, 450, item)
        y = column(canvas, 60, y, 450, PARAGRAPHS[1].rstrip(".") + " with a gain of")
        for x, rise, text in [(250, 0, "g ="), (272, 7, "a + 1"), (281, -7, "2"), (490, 0, "(3)")]:
            canvas.drawString(x, HEIGHT - y - 6 + rise, text)
        canvas.line(271, HEIGHT - y - 3, 298, HEIGHT - y - 3)
        column(canvas, 60, y + 32, 450, "where a is the age of the main.")

    *_, first, second, last = paragraphs(read(draw(page)))
    assert (first, second) == ("- iron mains", "- plastic mains")
    assert last.endswith("with a gain of g = (a + 1)/2 (3) where a is the age of the main.")


@pytest.mark.parametrize("stray", ["every fifth line numbered", "pale watermark", "black watermark", "page number"])
def test_margin_numbers_and_watermarks_stay_out_of_sentences(read, stray):
    def page(canvas):
        y = column(canvas, 60, column(canvas, 60, 100, 200, "Methods", "bold", 11), 200, PARAGRAPHS[0])
        y = column(canvas, 60, y, 200, PARAGRAPHS[1])
        if "watermark" in stray:
            canvas.setFillGray(0.8 * ("pale" in stray))
            column(canvas, 70, 170, 500, "For Peer Review", size=30)
        elif "fifth" in stray:
            for number in (5, 10, 15):
                column(canvas, 35, 125.3 + 11.7 * (number - 1), 20, str(number), size=7)
        else:
            column(canvas, 60, y + 15, 20, "12")

    paper = read(draw(page))
    assert (paper.title in ("", "Methods"), paragraphs(paper)) == (True, PARAGRAPHS[:2])


def test_the_text_of_a_page_that_was_cropped_to_its_figure_is_not_read(read):
    def page(canvas):
        canvas.beginForm("figure", 50, 100, 500, 300)
        column(canvas, 60, 104, 450, "An earlier draft of the methods, for peer review. " * 20)
        canvas.endForm()
        column(canvas, 60, column(canvas, 60, 100, 450, "Methods", "bold", 11), 450, PARAGRAPHS[0])
        canvas.doForm("figure")

    assert paragraphs(read(draw(page))) == PARAGRAPHS[:1]


def test_invisible_queries_are_not_read_but_a_scans_ocr_is(read):
    def page(canvas, visible):
        column(canvas, 60, 100, 450, PARAGRAPHS[0] * visible)
        text = canvas.beginText(60, HEIGHT - 100)
        text.setTextRenderMode(3)
        text.textLine("Please check this sentence.")
        canvas.drawText(text)

    assert paragraphs(read(draw(lambda canvas: page(canvas, True)))) == PARAGRAPHS[:1]
    assert paragraphs(read(draw(lambda canvas: page(canvas, False)))) == ["Please check this sentence."]


def test_a_tall_first_letter_joins_its_word(read):
    def page(canvas):
        column(canvas, 60, 100, 450, "Methods", "bold", 11)
        column(canvas, 60, 136.7, 450, PARAGRAPHS[0][0], size=24)
        column(canvas, 85, 125, 425, PARAGRAPHS[0][1:])

    assert paragraphs(read(draw(page))) == PARAGRAPHS[:1]


def test_a_wide_table_makes_no_columns_of_a_page_that_has_none(read):
    table = "\n".join(f"Treated group {n}\t\t\t{n}.5 ± 0.{n} at 100 to 200" for n in range(5))
    blocks = [("heading", "1 Introduction"), ("text", PARAGRAPHS[0]), ("text", table)]
    blocks += [("heading", "Recordings from the hydrants"), ("text", PARAGRAPHS[2])]
    blocks += [("heading", "2 pH and rust"), ("text", PARAGRAPHS[1])]
    headings = [*sections(read(typeset(TITLE, blocks)))]
    assert headings == ["Introduction", "Recordings from the hydrants", "pH and rust"]


def test_a_download_with_no_ending_and_a_pdf_that_only_forbids_editing_are_read(read):
    paper = read(typeset(TITLE, BLOCKS, encrypt=StandardEncryption("", "owner", canModify=0)), "2101.00001v2")
    assert (paper.id, paragraphs(paper)) == ("2101.00001v2", PARAGRAPHS)


def test_a_scanned_page_among_others_is_named(read):
    text = [(750 - 14 * n, " ".join(PARAGRAPHS[0].split()[8 * n : 8 * n + 8])) for n in range(10)]
    paper = read(draw(lambda canvas: [canvas.drawString(60, y, line) for y, line in text], scan))
    assert paragraphs(paper) == PARAGRAPHS[:1]
    assert paper.warnings == ["left out pages that are pictures or scanned: 2"]


REFUSED = {
    "is scanned": lambda: draw(scan, lambda canvas: (scan(canvas), canvas.drawString(60, 30, "Library copy"))),
    "is encrypted": lambda: typeset(TITLE, BLOCKS, encrypt="secret"),
    "holds no text": lambda: draw(lambda canvas: canvas.rect(9, 9, 9, 9)),
    "the file is empty": lambda: b"",
    "damaged or cut short": lambda: typeset(TITLE, BLOCKS)[:3000],
    "a web page": lambda: b"<!DOCTYPE html><title>Sign in</title>",
    "501 pages, more than the limit of 500": lambda: draw(*[lambda canvas: None] * 501),
    "larger than the limit of 100 MB": lambda: gzip.compress(bytes(MAX_PDF // 100)) * 101,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_an_unusable_file_gets_its_cause(read, cause):
    with pytest.raises(InputError, match=rf"paper\.pdf.*{cause}"):
        read(REFUSED[cause](), "paper.pdf.gz" if "MB" in cause else "paper.pdf")


def test_too_much_text_is_refused(read, monkeypatch):
    monkeypatch.setattr(process, "MAX_CHARACTERS", 1000)
    with pytest.raises(InputError, match="more text than the limit of 1,000 characters"):
        read(typeset(TITLE, BLOCKS))


def test_a_small_pdf_that_unpacks_past_the_memory_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(process, "MAX_MEMORY", 200_000_000)
    packed = zlib.compress(zlib.compress(b" " * 150_000_000, 1))
    data = b"""%%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/Contents 4 0 R>> endobj
4 0 obj <</Filter[/FlateDecode/FlateDecode]/Length %d>> stream\n%s\nendstream endobj\ntrailer <</Root 1 0 R>>"""
    with pytest.raises(InputError, match=r"more memory than the limit of 0\.2 GB"):
        read(data % (len(packed), packed))


@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        ("raise ImportError('no pdfium here')", r"failed \(ImportError: no pdfium here\)"),
        ("import os; os.kill(os.getpid(), 9)", r"stopped from outside \(SIGKILL\)"),
    ],
)
def test_a_process_that_fails_for_another_reason_does_not_blame_the_file(read, tmp_path, monkeypatch, trouble, message):
    (tmp_path / "pypdfium2.py").write_text(trouble)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    with pytest.raises(InputError, match=message) as caught:
        read(typeset(TITLE, BLOCKS))
    assert "damaged" not in str(caught.value)


def test_the_time_limit_counts_work_and_not_waiting(read, tmp_path, monkeypatch):
    monkeypatch.setattr(process, "MAX_SECONDS", 2)
    (tmp_path / "sitecustomize.py").write_text("import time; time.sleep(2.5)")
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    assert read(typeset(TITLE, BLOCKS)).title == TITLE
    (tmp_path / "sitecustomize.py").write_text("import atexit; atexit.register(lambda: any(iter(int, 1)))")
    monkeypatch.setattr(process, "MAX_SECONDS", 1)
    with pytest.raises(InputError, match="limit of 1 seconds of processor time"):
        read(typeset(TITLE, BLOCKS))


def random_pages(rng):
    texts = ["Abstract", "References", "1", "2.1", "Table", "Table 1:", "(continued)", "Funding:", "the", "Word."]
    texts += ["x-", "•", "\x01", "\xad", "A.", "=", "²", "^a", "(3)"]
    pages = []
    for number in range(1, rng.randint(2, 4)):
        words, rules, x, y, size, font = [], [], 50, 50, 10, "Plain"
        for order in range(rng.randint(0, 70)):
            if rng.random() < 0.3:
                x, y = rng.choice([50, 50, 50, 300, -5]), y + rng.choice([0, 6, 12, 12, 12, 30, -40])
                size, font = rng.choice([0.1, 7, 10, 10, 10, 16]), rng.choice(["Plain", "Bold"])
                rules += [Box(50, y + 3, rng.choice([90, 400, 400]), y + 3), Box(82, y, 82, y + 40)][
                    : rng.randint(0, 2)
                ]
            text = "Table 1:" if order % 25 == 0 else rng.choice(texts)
            text = re.sub("(?<=the)|(?<=Word)", f"Q{number}Q{order}Q", text)  # so that each can be told from the rest
            words.append(Word(text, x, x + rng.choice([0, 30, 30]), y, size, font, order))
            x += rng.choice([33, 80, 80])
        pages.append(Page(number, 600, rng.choice([800, 800, 300, 1]), words, rules=rules))
    return pages


def test_words_and_rules_in_any_arrangement_each_end_in_one_place_with_their_page():
    tables = []
    for seed in range(250):
        pages = random_pages(random.Random(seed))
        paper = read_pages(pages)
        texts = [
            *places(replace(paper, tables=[])),
            *set(headings(paper)),
            *(str((t.rows, t.notes)) for t in paper.tables),
        ]
        placed = Counter(word for text in texts for word in set(re.findall(r"Q\d+Q\d+Q", text)))
        assert placed == Counter(re.findall(r"Q\d+Q\d+Q", str(pages))), seed
        assert all(1 <= passage.page <= len(pages) for passage in paper.passages()), seed
        tables += [table for table in paper.tables if table.rows]
    assert len(tables) > 20
    assert all(len(set(map(len, table.rows))) == 1 and len(table.row_pages) == len(table.rows) for table in tables)


def test_a_real_two_column_paper(real_data):
    paper = read_paper(real_data / "documents/pdf/1912.01214.pdf")
    baselines = next(passage for passage in paper.passages() if passage.section.endswith("Experimental Details"))
    assert (baselines.section, baselines.page) == ("Experiments > Setup > Experimental Details", 5)
    assert paper.abstract and len(paper.captions) == 8
    assert not any("In Proceedings of" in text for text in paragraphs(paper))


def test_every_letter_of_every_real_pdf_is_in_one_place(real_data):
    for path in sorted(real_data.glob("documents/*/*.pdf")):
        pages = extract_pages(path.read_bytes(), path)
        assert balance(pages, read_pages(pages)) == ({}, {}), path.name


def test_run_in_and_stacked_headings_are_headings(read):
    def page(canvas):
        y = column(canvas, 60, column(canvas, 60, 100, 450, "Methods", "bold") - 9, 450, "Study design", "bold") - 9
        y = column(canvas, 60, y, 450, PARAGRAPHS[0])
        y = column(canvas, 60, y, 450, f"2.2. Protocol. {PARAGRAPHS[1]}")
        column(canvas, 60, y, 450, "Conclusions", "bold")
        column(canvas, 128, y, 380, "Masks had no effect on the sound of the pipes.")

    assert sections(read(draw(page))) == {
        "Methods > Study design": PARAGRAPHS[:1],
        "Methods > Protocol": PARAGRAPHS[1:2],
        "Methods > Protocol > Conclusions": ["Masks had no effect on the sound of the pipes."],
    }
