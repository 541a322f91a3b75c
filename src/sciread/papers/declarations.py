"""What papers print besides the study: declarations of funding, interests and the like, addresses, and the imprint."""

import re

from sciread.records import AFFILIATIONS, FRONT_MATTER

_TOPIC = (
    r"fund(?:ing|ers?)(?:/support| support| sources?)?|sources? of (?:funding|support|financial support)"
    r"|role of the (?:funding sources?|funders?(?:/sponsors?)?|sponsors?)|(?:financial|grant|funding/) ?support"
    r"|sponsorship|(?:potential )?(?:competing|conflicting|conflicts? of|duality of) (?:financial )?interests?"
    r"|(?:declarations?|disclosures?) of interests?|(?:financial |authors?['’s]* )?disclosures?|declarations?"
    r"|ethics|(?:research )?ethic(?:s|al) (?:committee )?(?:approvals?|considerations?|clearance|standards|statements?)"
    r"|compliance with ethic(?:s|al) (?:standards|guidelines)|(?:institutional review board|irb)(?: approval)?"
    r"|(?:informed|patient) consent(?: for publication)?|consent (?:to participate|to publish|for publication)"
    r"|(?:clinical )?(?:trials?|study|protocol|systematic review|prospero) regist(?:rations?|ry)(?: numbers?)?"
    r"|pre-?registration"
    r"|(?:data|code|software)(?: and (?:code|materials?|software))? (?:availability|accessibility|sharing)"
    r"|availability of (?:supporting )?(?:data|code)(?: and (?:materials?|code))?|open research|open practices"
    r"|acknowledge?ments?|(?:credit )?author(?:s|ship)?['’]?s? contributions?|contributors(?:hip)?"
    r"|transparency|patient and public involvement|provenance and peer review|additional contributions"
)
_HEADING = (
    rf"(?:(?:authors?['’s]* )?(?:declaration|disclosure|statement)s? (?:of|on) )?(?:{_TOPIC})"
    rf"(?:(?:,| and| &|/) ?(?:{_TOPIC}|consent))*"
    r"(?: (?:statements?|information|disclosures?|declarations?|details|section))?"
)
_DECLARATION = re.compile(_HEADING, re.I)
_RUN_IN = re.compile(rf"((?i:{_HEADING}))( ?[:.—–] ?| )(?=\S)")
# Without a colon, "Funding This work" is a heading and its text, but "Funding Councils decide" is a sentence.
_OPENS_STATEMENT = re.compile(
    r"(?:Th(?:e|is|ese|ere)|We|Our|All|An?|No(?:ne|t)?|Open|Written|Data|Supported|Funded|Funding|Financial)\b"
)
# Some journals run all their declarations together in one paragraph.
NEXT_DECLARATION = re.compile(rf"(?<=\. )(?=[A-Z])(?=(?i:{_HEADING}): )")
ADDRESSES = re.compile(r"(?i)(authors?['’s]* (and )?)?affiliations?|authors?['’s]* (details|addresses)")
IMPRINT = re.compile(
    r"(?i)\W{0,3}(ccs concepts|acm reference format|copyright\b|permission to make digital|arxiv:\d|issn\b|doi\b"
    r"|(received|accepted|published|revised|submitted)( online| for publication| at \S+)?( on)?:? (\d|\w+ \d)"
    r"|corresponding authors?\b|e-?mail:|citation(:|$)|(\w+ )?editors?:|(edited|reviewed) by(:|$)|(how )?to cite this"
    r"|cite this|publisher['’]s note|open access( this|$)|reprints( and perm|:)|(for )?correspondence( and| to|:|$)"
    r"|(author )?orcid|licen[cs]e:|(this (article |work )?is (an? )?(open.access|licensed|distributed under)))|©"
)
_INSTITUTION = re.compile(
    r"\b(Depart|Universi|Institut|School|Laborator|Hospital|Cent(er|re)\b|Faculty|College|Division|Clinic|Academy)"
    r"|^\^?\w{1,2}(?<![A-Z]) ?[A-Z][^@\d]+, [A-Z][^\W\d]+\.?( \^?\d|$)"
)
# What a note with no heading says shows what it declares.
_WORDINGS = {
    "Competing interests": re.compile(
        r"(?i)(competing|conflicts? of) (financial )?interest|(nothing|none) to disclose|honorari|consult\w+ fees"
    ),
    "Funding": re.compile(
        r"(?i)\b(funded|supported( in part)?|sponsored) by\b|\b(funding|grants?|financial support)\b"
    ),
    "Trial registration": re.compile(r"NCT\d{8}|ISRCTN ?\d{8}|(?i:trial regist)"),
    "Data availability": re.compile(r"(?i)\bdata\b.{0,60}\bavailable (up)?on (\w+ )?request"),
    "Acknowledgements": re.compile(r"^(We|The authors) (would like to )?thank"),
}


def is_declaration(heading: str) -> bool:
    """Whether these words head a declaration, as "Competing interests" and "Data availability statement" do."""
    return heading[:1].isupper() and bool(_DECLARATION.fullmatch(heading.rstrip(":. ")))


def split_declaration(text: str) -> tuple[str, str] | None:
    """The heading and the statement of a paragraph such as "Funding: None.", or None for any other paragraph."""
    match = _RUN_IN.match(text)
    if not match or not text[0].isupper() or is_declaration(text):
        return None
    statement = text[match.end() :]
    return (match[1], statement) if match[2] != " " or _OPENS_STATEMENT.match(statement) else None


def lower_share(text: str) -> float:
    """The share of the words that are in lower case: high in sentences, low in names, addresses and references."""
    words = text.split()
    return sum(word.islower() and word[0] != "^" for word in words) / (len(words) or 1)


def is_affiliation(text: str) -> bool:
    """Whether this reads as an author's address."""
    return bool(_INSTITUTION.search(text[:400])) and lower_share(text) < 0.42


def heading_by_wording(text: str) -> str:
    """The heading for a note that has none, or "" if its words do not show one."""
    if IMPRINT.match(text):
        return AFFILIATIONS if "orrespond" in text[:20] and is_affiliation(text) else FRONT_MATTER
    declared = next((heading for heading, wording in _WORDINGS.items() if wording.search(text)), "")
    return declared or (AFFILIATIONS if is_affiliation(text) else "")
