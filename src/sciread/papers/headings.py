"""What the words of a heading, a caption or a label say that it is."""

import re

from sciread.papers.declarations import is_declaration

RUN_IN_LEVEL = 10  # below every heading that has a line to itself
_NUMBER = re.compile(
    r"(\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+)\.? (?:\| )?(?=[^\Wa-z]|\w+[A-Z])|([IVX]{1,5}|[A-Z])\. "
)
ABSTRACT = re.compile(r"(?:ABSTRACT|Abstract)(?: ?[:.—–-]+ ?| (?=[A-Z]))(?=.)|(?:SUMMARY|Summary): ")
KEYWORDS = re.compile(r"(?:Key ?[Ww]ords|KEY ?WORDS|Index Terms)(?: ?[:.—–-]+ ?| (?=\w)(?!such|were|are|and|in )|$)")
APPENDIX = re.compile(r"(?i:appendi|supplement)|[A-H](\.\d+)*\.? [A-Z]")
_CLOSING = re.compile(r"(?i)(results and )?discussion|conclu\w+( .*)?|summary|acknowledge?ments?")
_THANKS = re.compile(r"(?i)acknowl|author|contrib|compet|conflict")
BOX_TITLE = re.compile(
    r"(?i)(box|panel|textbox)\b|key (points|messages|findings|questions)|research in context|highlights|significance"
    r"|nomenclature|abbreviations|what (is|was|this|does|are|we)\b|strengths and limitations"
    r"|(article|author|lay|simple|plain.language) summary"
)
# A lone "Reference" is as often a table's cell, and taking it for the heading would drop the text after it.
_REFERENCES = re.compile(
    r"references( cited| and notes)?|references? list|bibliography|(literature|works) cited|notes and references", re.I
)
_USUAL = re.compile(
    r"abstract|summary|introduction|background|related works?|(materials? and |patients and )?methods?|methodology"
    r"|experiments?|results( and discussion)?|discussion|conclusions?( and future work)?|limitations"
    r"|acknowledge?ments?|appendix( [A-Z])?|appendices|supplementary materials?|supporting information",
    re.I,
)
_PART = (
    r"(?:study |main |primary )?(?:importance|context|background|introduction|rationale|objectives?|aims?|purpose"
    r"|design|setting|participants|patients|interventions?|outcomes?(?: measures?)?|measures|materials?|methods?"
    r"|results|findings|discussion|limitations|conclusions?|interpretation|relevance)"
)
ABSTRACT_PART = re.compile(rf"{_PART}(?:(?:,? and|,| &|/) ?{_PART})*", re.I)
# With no mark after the heading, the next word must be one that opens sentences: "Design Expert was used" has none.
_RUN_IN = re.compile(
    rf"(?=[A-Z])((?i:{ABSTRACT_PART.pattern}))(?:[:.] (?=[A-Z\d])| (?=(?:Th(?:e|is|ese|ere)|We|Our|All|An?|In|To|Of) ))"
    r"|(\d{1,2}(?:\.\d{1,2})+\.? [A-Z][a-z]{2}[^.:]{0,60})[.:] (?=[A-Z])"
)
# "Table 2 shows" opens a paragraph; "Table 2: ", "Fig. 2 The", "S1 Table." and "TABLE II" open captions.
LABEL = re.compile(
    r"(?i:(?:(?:supplement\w*|suppl?\.|extended data|appendix|online|web|additional)(?: \w{1,2}—| )|e-?)?"
    r"(?:(?P<table>t ?a ?b ?l ?[ea]u?|tabel{1,2}[ae]|tab\.|exhibit)|fig(?:ure|\.)?|scheme))"
    r"(?: ?(?:[A-Za-z]{0,2}[.-]?\d+(?:\.\d+)?[a-dA-D]?|[IVX]+| [A-H](?=[.:]))\b|(?=\. [A-Z][\w-]* \w+ ))"
    r"|S\d+ (?:(?P<supplement>Table)|Fig(?:ure)?)\b"
)
CAPTION = re.compile(rf"(?=[A-Z]|e-?[TF])(?:{LABEL.pattern})(?: ?[:.|—–](?!\d)| (?=[A-Z(])|$)")
# A numbered entry that opens with an author's name and initials, and has a year.
CITATION = re.compile(
    r"(?:\[\d+\]|\d+\.?) ?(?:(?:[A-Z]\.[ -]?){1,3} [A-Z]\w+,|(?:\w+ )?[A-Z][\w'’-]+,? [A-Z][A-Z. -]{0,5}[.,:;&])"
    r".{10,600}?\b(?:19|20)\d\d\b"
)


def split_number(heading: str) -> tuple[int | None, str]:
    """The depth that a heading's number gives it, if it has one, and its words: (2, "Data") for "3.1 Data"."""
    match = _NUMBER.match(heading)
    if not match:
        return None, heading
    arabic, letters = match.groups()
    depth = arabic.count(".") + 1 if arabic else 1 if letters[0] in "IVX" else 2
    return depth, heading[match.end() :]


def run_in_heading(text: str) -> str:
    """The heading that a paragraph opens with, where its words alone show it: "Conclusions The masks had …"."""
    return (match[1] or match[2]) if (match := _RUN_IN.match(text)) else ""


def may_run_in(lead: str, rest: str, is_bold: bool) -> bool:
    """Whether words that open a paragraph in other type than the `rest` are its heading."""
    name = split_number(lead)[1]
    if (
        not (name[:1].isupper() and 2 < len(name) < 120 and rest.strip(":.—– "))
        or LABEL.match(lead)
        or lead.count("(") != lead.count(")")
    ):
        return False
    is_named = is_declaration(name) or ABSTRACT_PART.fullmatch(name) or is_usual_heading(name)
    starts = rest.lstrip(":.—– ")[0]
    if lead[-1] in ":.?—" or rest[0] in ":.—":
        return bool(is_named or not starts.islower()) and not re.search(r"\b[A-Z]\.$|et al\.$", lead)
    return not starts.islower() if is_named else starts.isupper() and lead[-1] != "," and (is_bold or name != lead)


def is_usual_heading(text: str) -> bool:
    """Whether these words head a main section in most papers."""
    name = split_number(text)[1].rstrip(":. ")
    return name[:1].isupper() and bool(_USUAL.fullmatch(name) or _REFERENCES.fullmatch(name))


def is_abstract(heading: str) -> bool:
    """Whether this is the word "Abstract", perhaps spaced out."""
    return heading.replace(" ", "").lower().rstrip(":.") in ("abstract", "structuredabstract")


def is_references(heading: str) -> bool:
    """Whether these words head a list of references."""
    return bool(_REFERENCES.fullmatch(split_number(heading)[1].rstrip(":. ")))


def closes_paper(section: str, declaration: str) -> bool:
    """Whether a declaration under this section's heading is one of those at the paper's end."""
    return bool(_CLOSING.fullmatch(section) or (_THANKS.match(declaration) and not is_declaration(section)))


def is_table_caption(text: str) -> bool:
    """Whether this paragraph opens with a table's label."""
    return bool((label := CAPTION.match(text)) and (label["table"] or label["supplement"]))
