"""Papers in Word's .docx, which mammoth turns into HTML once what it would drop has been rewritten as plain runs."""

import io
import zipfile
from itertools import islice

import mammoth
from lxml import etree
from mammoth.docx.dingbats import dingbats

from sciread.errors import InputError
from sciread.papers.outline import Outline
from sciread.papers.table_markup import parse_html
from sciread.papers.web_page import read_markup
from sciread.records import Paper
from sciread.runtime.inputs import MB, StrPath
from sciread.text.markup import PARSER_OPTIONS, name_of

MAX_UNPACKED = 20 * MB  # of XML; pictures are never unpacked
_STYLES = "p[style-name='Title'] => h1:fresh\np[style-name='Bibliography'] => ol.references > li:fresh"
# What goes before each part of a formula. Its text follows in brackets.
_FORMULA = {"num": "", "den": "/", "sup": "^", "sub": "_", "d": "", "rad": "√"}


def parse_word(data: bytes, source: StrPath) -> Paper:
    """The text as it stands with all tracked changes accepted."""
    outline, rewritten = Outline(), io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(rewritten, "w") as copy:
            parts = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
            if sum(part.file_size for part in parts) > MAX_UNPACKED:
                raise InputError(source, f"the text unpacks to more than the limit of {MAX_UNPACKED // MB} MB")
            for part in parts:
                root = etree.fromstring(archive.open(part).read(part.file_size), etree.XMLParser(**PARSER_OPTIONS))
                _rewrite(root, outline)
                copy.writestr(part.filename, etree.tostring(root))
        pictures = mammoth.images.img_element(lambda _: {"alt": ""})
        markup = mammoth.convert_to_html(rewritten, style_map=_STYLES, convert_image=pictures).value
    except InputError:
        raise
    except Exception as error:  # zipfile and mammoth raise errors of every kind
        is_old = data.startswith(b"\xd0\xcf\x11\xe0")
        cause = "has a password or is in Word's old format" if is_old else "is damaged, or is not a Word document"
        raise InputError(source, f"the file {cause}; open it and save a plain .docx") from error
    return read_markup(parse_html(markup), outline)


def _rewrite(root: etree._Element, outline: Outline) -> None:
    space = f"{{{etree.QName(root).namespace}}}"

    def run(text: str) -> etree._Element:
        etree.SubElement(made := etree.Element(f"{space}r"), f"{space}t").text = text
        return made

    if name_of(root) in ("hdr", "ftr", "comments"):
        outline.leave_out(_text(root), "review" if name_of(root) == "comments" else "running head")
    hidden = [
        mark
        for mark in root.iter(f"{space}dstrike", f"{space}vanish")
        if mark.get(f"{space}val", "1") in ("1", "true", "on")
    ]
    runs = [part for mark in hidden for part in islice(mark.iterancestors(), 1, 2) if name_of(part) == "r"]
    for part in [*root.iter(f"{space}del", f"{space}moveFrom"), *runs]:
        outline.leave_out(_text(part), "struck out")
        del part[:]
    for text in root.iterfind(f".//{space}rFonts[@{space}ascii='Symbol']/../../{space}t"):  # where "m" shows as "μ"
        text.text = "".join(chr(dingbats.get(("Symbol", ord(sign) % 0xF000), ord(sign))) for sign in text.text or "")
    for formula in root.findall(".//{*}oMath"):
        formula[:] = [run(_formula(formula))]
    for wrapper in list(root.iter("{*}oMath", "{*}oMathPara", f"{space}fldSimple", f"{space}dir", f"{space}bdo")):
        wrapper.tag = f"{space}ins"
    for skipped in root.findall(f".//{space}trPr/{space}gridBefore"):  # a row that starts in a later column
        next(skipped.iterancestors(f"{space}tr")).insert(0, cell := etree.Element(f"{space}tc"))
        skipped.tag = f"{space}gridSpan"
        etree.SubElement(cell, f"{space}tcPr").append(skipped)
    for indent in root.findall(f".//{space}tc/{space}p/{space}pPr/{space}ind"):  # shows a row's group
        sizes = (indent.get(space + side, "") for side in ("left", "start", "firstLine"))
        steps = sum(int(size) for size in sizes if size.isdecimal())
        next(indent.iterancestors()).addnext(run("\u2003" * min(steps // 100, 20)))
    etree.strip_elements(root, f"{space}bookmarkStart")  # between rows, they make mammoth misplace merged cells


def _text(part: etree._Element) -> str:
    return "".join(" " if name_of(each) == "p" else each.text or "" for each in part.iter("{*}p", "{*}t", "{*}delText"))


def _formula(part: etree._Element) -> str:
    if name_of(part) in ("t", "chr"):
        return part.text or "".join(map(str, part.attrib.values()))
    text = "".join(map(_formula, part))
    is_bare = text.isalnum() and name_of(part) != "d"
    sign = _FORMULA.get(name_of(part))
    return text if sign is None or not text else sign + (text if is_bare else f"({text})")
