import io
from pathlib import Path

import matplotlib
from fontTools.ttLib import TTFont as FontFile
from pdfs import draw
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from sciread import read_paper

FONTS = Path(matplotlib.get_data_path()) / "fonts/ttf"
LIES = {"5": "=", "2": "−", ",": "<", "6": "±", "3": "×", "$": "≥", "m": "μ", "7": "Ж"}


def register_fonts():
    """The symbol font gives each sign the code of another character, in every table that a PDF has for it."""
    font, data = FontFile(FONTS / "DejaVuSerif.ttf"), io.BytesIO()
    glyphs = font.getBestCmap()
    lies = {ord(claim): glyphs[ord(sign)] for claim, sign in LIES.items()}
    for table in font["cmap"].tables:
        table.cmap = lies
    font.save(data)
    data.seek(0)
    pdfmetrics.registerFont(TTFont("signs", data))


def read(tmp_path, markup):
    def page(canvas):
        paragraph = Paragraph(markup, ParagraphStyle("text", fontName="Times-Roman"))
        paragraph.wrapOn(canvas, 450, 500)
        paragraph.drawOn(canvas, 60, 600)

    (tmp_path / "paper.pdf").write_bytes(draw(page))
    return read_paper(tmp_path / "paper.pdf")


def test_a_symbol_fonts_signs_are_recovered_or_marked_and_never_read_as_digits(tmp_path):
    register_fonts()
    text = "Among these roofs (n=30) the change was −1.4±0.2 (p<0.05) with 2×4 plots of ≥9 μg, and Ж8 elsewhere."
    markup = text.translate({ord(sign): f"<font name=signs>{claim}</font>" for claim, sign in LIES.items()})
    paper = read(tmp_path, markup)
    assert [passage.text for passage in paper.passages()] == [text.replace("Ж", "\ufffd")]
    assert paper.warnings == ["signs that the PDF's fonts do not identify are shown as \ufffd, on pages: 1"]


def test_honest_digits_in_a_font_of_their_own_italics_and_raised_text_are_unchanged(tmp_path):
    paper = read(
        tmp_path,
        "Among these roofs <font name=Courier-Bold>(0123456789)</font> the moss <i>Bryum</i>, as in (<i>loc</i>.), had "
        "10<super>5</super> shoots and CO<sub>2</sub> of 0.3<super>a</super> in <i>half</i> shade.",
    )
    assert [passage.text for passage in paper.passages()] == [
        "Among these roofs (0123456789) the moss Bryum, as in (loc.), had 10^5 shoots and CO2 of 0.3^a in half shade."
    ]


def test_a_real_paper_with_a_symbol_font(real_data):
    text = " ".join(passage.text for passage in read_paper(real_data / "documents/pdf/pone.0115884.pdf").passages())
    assert "(n=30)" in text and "(−1.43346" in text
