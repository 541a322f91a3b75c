"""Papers in HTML: saved pages, and what Word files and Markdown are turned into."""

import re
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree

from sciread.papers.blocks import TABLE_NOTES, Block, make_paper
from sciread.papers.declarations import is_declaration
from sciread.papers.headings import CAPTION, is_usual_heading, split_number
from sciread.papers.inline import BOLD, ITALIC, rewrite_inline, run_in_of, spaced, take
from sciread.papers.outline import Outline, Reason, tidy
from sciread.papers.table_markup import parse_html, raise_marks, read_table
from sciread.papers.text_title import find_title
from sciread.records import OTHER_TEXT, Paper, Table
from sciread.text.markup import flatten, replace_with_text

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_GROUPS = ("body", "main", "article", "section", "header", "footer", "aside", "figure", "figcaption", "details", "div")
_BLOCKS = (*_HEADINGS, *_GROUPS, "p", "li", "ul", "ol", "dl", "dd", "dt", "table", "tr", "td", "pre", "blockquote")
_MENU = re.compile(
    r"(?i)\b(nav|navbar|navigation|menu|button|select|dialog|banner|contentinfo|breadcrumbs?|cookies?|share|social"
    r"|advert\w*|ads|toolbar|sidebar|tooltip|related|recommend\w*|metrics|sr.only|visually.?hidden|skip)\b"
)
_REFERENCES = re.compile(r"(?i)\b(ref.list|bibliography|references)\b")
_ASIDES = {
    TABLE_NOTES: re.compile(r"(?i)\b(table|tw)\b.{0,10}\b(foot\w*|notes?|legend)\b"),
    "Footnotes": re.compile(r"(?i)\b(doc.)?(foot|end)note\b"),
    OTHER_TEXT: re.compile(r"^pre\b"),
}
# A heading that is only a line in other type ranks below the marked ones, so that the next of those ends its section.
_USUAL_LEVEL = 7


def parse_web_page(markup: str) -> Paper:
    """The article on a saved page. What stands around it is left out as a menu."""
    root = parse_html(markup)
    named = root.find(".//meta[@name='citation_title']")
    outline = Outline("" if named is None else named.get("content", ""))
    etree.strip_elements(root, "head", "script", "style", "template", "noscript", "svg", with_tail=False)
    size = _prose(root)
    title = max(root.iter("h1"), key=lambda heading: len(flatten(heading)), default=root)  # another names the site
    holders = (part for part in title.iterancestors() if part.tag in ("main", "article") or part.get("role") == "main")
    article = next((part for part in holders if _prose(part) > 0.6 * size), root)
    if article is not root:
        replace_with_text(article, " ")
        outline.leave_out(spaced(root), "menu")
    for part in list(article.iterdescendants()):
        is_frame = article is root and part.tag in ("header", "footer") and not _is_within(part, "figure", "section")
        # A citation may be set as a button, and a wrapper's class may mention the menu that stands beside it.
        is_inline = _is_within(part, "p", "table") and not re.search("tooltip|hidden|sr.only", _names(part))
        is_menu = (is_frame or _MENU.search(_names(part)) or _is_link(part)) and not is_inline
        if is_menu and _prose(part) <= 0.3 * size and title not in part.iter("h1") and part.find(".//table") is None:
            _leave_out(part, "menu", outline)
    return read_markup(article, outline)


def read_markup(root: etree._Element, outline: Outline) -> Paper:
    """The paper in a tree of HTML that holds nothing else. `outline` may have its title."""
    for part in list(root.iter("s", "del", "strike")):
        _leave_out(part, "struck out", outline, "")
    for part in list(root.iter("ol", "ul")):
        if _REFERENCES.search(_names(part)):
            _leave_out(part, "reference", outline)
    for link in list(root.iterfind(".//a[@href]")):
        _mark_link(link, outline)
    for image in list(root.iter("img")):
        if 0 < len(sign := image.get("alt", "")) < 3:  # some publishers set "±" as a picture
            replace_with_text(image, sign)
    rewrite_inline(root)
    blocks = list(_blocks(root))
    texts = [block.text if isinstance(block, Block) and not block.is_caption else "" for block in blocks[:80]]
    levels = [block.level if isinstance(block, Block) else 0 for block in blocks[:80]]
    first = next((at for at, level in enumerate(levels) if 0 < level < _USUAL_LEVEL), None)
    if outline.paper.title:
        places = [at for at, text in enumerate(texts) if text.lower() == outline.paper.title.lower()][:1]
    elif first is None or _is_section(texts[first]) or any(map(_is_section, texts[:first])):
        places = list(find_title(texts, is_wrapped=False))[-1:]
    else:
        places = [first]
    for place in places:
        outline.paper.title = texts[place]
        del blocks[place]
    return make_paper(outline, blocks, "is a picture or is missing from the file, so only its caption is read")


def _is_section(text: str) -> bool:
    return bool(is_usual_heading(text) or is_declaration(text) or split_number(text)[0] or CAPTION.match(text))


def _names(element: etree._Element) -> str:
    """Its tag, role and classes. An id may be a section's title, such as "related-work", so only an item's counts."""
    names = [element.get(name, "") for name in ("role", "class", "id")[: 2 + (element.tag == "li")]]
    return " ".join([str(element.tag), *names]).replace("_", " ")


def _is_within(element: etree._Element, *tags: str) -> bool:
    return next(element.iterancestors(*tags), None) is not None


def _prose(element: etree._Element) -> int:
    """How much text there is in long runs, which menus do not have."""
    return sum(len(text) for text in element.itertext() if len(text.strip()) > 60)


def _is_link(element: etree._Element) -> bool:
    """Whether this is nothing but links, other than an address that is spelt out."""
    links = "".join(map(flatten, element.findall("a[@href]") if element.tag in ("li", "div", "p") else []))
    return bool(links) and links.replace(" ", "") == re.sub(r"[\s|]", "", flatten(element)) and "://" not in links


def _leave_out(element: etree._Element, reason: Reason, outline: Outline, gap: str = " ") -> None:
    outline.leave_out(spaced(element), reason)
    take(element)
    replace_with_text(element, gap)


def _mark_link(link: etree._Element, outline: Outline) -> None:
    """Links to footnotes and to cited works become what they are in JATS, so that neither joins a number."""
    target, text = link.get("href", "").partition("#")[2], flatten(link)
    if text in ("↑", "↩", "↩︎"):
        replace_with_text(link, "")
    elif target and re.fullmatch(r"\[?\d{1,3}\]?", text) and not re.match(r"(?i)_|fig|tab|sec|eq|[ft]\d", target):
        is_note = re.match(r"(?i)(foot|end)note|fn", target)
        if is_note or text.isdigit():
            link.tag, link.text = "xref", take(link).strip("[]")
            link.set("ref-type", "fn" if is_note else "bibr")


def _blocks(parent: etree._Element) -> Iterator[Block | Table]:
    """The runs of text between a parent's blocks are paragraphs too."""
    run = etree.Element("p")
    run.text = parent.text
    for child in list(parent):
        if next(child.iter(*_BLOCKS), None) is None:
            run.append(child)
        else:
            yield from (*_paragraph(run), *_block(child))
            run = etree.Element("p")
            run.text = child.tail
    yield from _paragraph(run)


def _block(element: etree._Element) -> Iterator[Block | Table]:
    names, has_table = _names(element), element.find(".//table") is not None
    # Old pages and newsletters are laid out in a table.
    is_layout = (has_table and len(element.findall("*/tr")) < 3) or element.find(".//h2") is not None
    if element.tag == "table" and not is_layout:
        yield replace(read_table(element), caption=flatten(element.find("caption")))
    elif element.tag in _HEADINGS:
        yield from [Block(text, int(element.tag[1]))] if (text := tidy(flatten(element))) else []
    elif element.tag == "figcaption" and not has_table:
        yield Block(flatten(element), is_caption=True)
    elif not has_table and (aside := next((name for name, words in _ASIDES.items() if words.search(names)), "")):
        yield from (block._replace(aside=aside) for block in _blocks(element) if isinstance(block, Block))
    else:
        yield from _blocks(element)


def _paragraph(run: etree._Element) -> Iterator[Block]:
    if len(run) and run[0].tag == "sup" and not (run.text or "").strip():  # a note's mark
        raise_marks(run)
    if not (text := tidy(flatten(run))):
        return
    is_phrase = len(text) < 150 and not text.endswith((".", ",")) and not CAPTION.match(text) and text[0].isalnum()
    bold, italic = ("".join(map(flatten, run.iter(*tags))).replace(" ", "") for tags in (BOLD, ITALIC))
    if is_usual_heading(text) or is_declaration(text):
        yield Block(text, _USUAL_LEVEL + (split_number(text)[0] or 1) - 1)
    elif is_phrase and text.replace(" ", "") in (bold, italic):
        yield Block(text, _USUAL_LEVEL - 1 + (split_number(text)[0] or (2 if bold else 3)))
    else:
        yield Block(text, run_in=run_in_of(run, text))
