"""The table F1 and processor time of other programs, on the three papers that pdf.py sets aside.

They need `pip install pdfplumber camelot-py timm`. The Table Transformer only recognises a table's structure, so it is
given the regions that sciread finds, and sciread's words fill its rows, columns and spanning cells.
"""

import os
import sys
from functools import cache
from pathlib import Path

import pypdfium2
from pdf import SET_ASIDE, Rows, share, table_score

from sciread import read_paper
from sciread.papers.pdf.document import extract_pages
from sciread.papers.pdf.furniture import running_heads
from sciread.papers.pdf.lines import Body, make_pieces
from sciread.papers.pdf.page import Box
from sciread.papers.pdf.tables import _Finder
from sciread.papers.pdf.tables.sheet import Sheet

MODEL = "microsoft/table-transformer-structure-recognition"
SCALE = 2  # pixels a point


@cache
def model():
    from transformers import TableTransformerForObjectDetection

    return TableTransformerForObjectDetection.from_pretrained(MODEL).eval()


def structure(picture, frame: Box) -> dict[str, list[Box]]:
    import numpy as np
    import torch

    picture = picture.resize([round(side * 800 / max(picture.size)) for side in picture.size])
    pixels = (np.asarray(picture) / 255 - (0.485, 0.456, 0.406)) / (0.229, 0.224, 0.225)
    with torch.inference_mode():
        found = model()(torch.tensor(pixels).permute(2, 0, 1)[None].float())
    boxes: dict[str, list[Box]] = {name: [] for name in model().config.id2label.values()}
    for scores, (x, y, width, height) in zip(found.logits[0].softmax(-1), found.pred_boxes[0].tolist(), strict=True):
        if scores[:-1].max() > 0.5:
            left, top = frame.left + (x - width / 2) * frame.width, frame.top + (y - height / 2) * frame.height
            box = Box(left, top, left + width * frame.width, top + height * frame.height)
            boxes[model().config.id2label[int(scores[:-1].argmax())]].append(box)
    return boxes


def table_transformer(path: Path) -> list[Rows]:
    pages = extract_pages(path.read_bytes(), path)
    pieces = list(map(make_pieces, pages))
    heads, body = running_heads(pieces, pages), Body.measure(pieces)
    drafts = _Finder([Sheet(*pair, heads, body) for pair in zip(pages, pieces, strict=True)], " ".join).captioned()
    tables = []
    for region in (part.region for draft in drafts for part in draft.parts):
        page, frame = pypdfium2.PdfDocument(path)[region.sheet.page.number - 1], region.frame.grown(15)
        page.set_rotation(0)
        picture = page.render(SCALE, rotation=90 * (region.sheet.page.turns or 0)).to_pil().convert("RGB")
        boxes = structure(picture.crop([SCALE * side for side in frame]), frame)
        rows, columns = sorted(boxes["table row"], key=lambda box: box.top), sorted(boxes["table column"])
        cells = [[""] * len(columns) for _ in rows]
        words = [word for row in region.rows for run in row for word in run.words]
        for word in words if rows and columns else ():
            place = next((box for box in boxes["table spanning cell"] if box.holds(word.box)), word.box)
            nearest = max(rows, key=word.box.shared_height)
            column = columns.index(max(columns, key=place.shared_width))
            for row, own in zip(rows, cells, strict=True):
                if row is nearest or place.shared_height(row) > row.height / 2 < place.height - word.box.height:
                    own[column] += word.text
        tables.append(cells)
    return tables


def with_pdfplumber(path: Path) -> list[Rows]:
    import pdfplumber

    return [table for page in pdfplumber.open(path).pages for table in page.extract_tables()]


def with_camelot(path: Path) -> list[Rows]:
    import camelot

    return [table.data for table in camelot.read_pdf(str(path), pages="all", flavor="stream")]


READERS = {
    "sciread": lambda path: [table.rows for table in read_paper(path).tables],
    "pdfplumber": with_pdfplumber,
    "camelot": with_camelot,
    "transformer": table_transformer,
}


def main() -> None:
    pdfs = [Path(os.environ["SCIREAD_DATA"]) / f"documents/pairs/{name}.pdf" for name in SET_ASIDE]
    for name in sys.argv[1:] or READERS:
        start = sum(os.times()[:4])
        score = share([table_score(READERS[name](pdf), pdf.with_suffix(".xml")) for pdf in pdfs])
        print(f"{name}: table F1 {score}, {(sum(os.times()[:4]) - start) / len(pdfs):.1f} processor seconds a paper")


if __name__ == "__main__":
    main()
