"""The headings under which papers declare their funding, interests, ethics, registration, data and thanks."""

import re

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
)
_HEADING = (
    rf"(?:(?:declaration|disclosure|statement)s? (?:of|on) )?(?:{_TOPIC})(?:(?:,| and| &|/) ?(?:{_TOPIC}|consent))*"
    r"(?: (?:statements?|information|disclosures?|declarations?|details|section))?"
)
_DECLARATION = re.compile(_HEADING, re.I)
_RUN_IN = re.compile(rf"((?i:{_HEADING}))( ?[:.—–] ?| )(?=\S)")
# Without a colon, "Funding This work" is a heading and its text, but "Funding Councils decide" is a sentence.
_OPENS_STATEMENT = re.compile(
    r"(?:Th(?:e|is|ese|ere)|We|Our|All|An?|No(?:ne|t)?|Open|Written|Data|Supported|Funded|Funding|Financial)\b"
)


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
