"""The wording by which authors in any science mark a gap, an aim, a procedure, a finding or an implication."""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_STUDY = r"(?:paper|study|work|article|review|report|research|trial|letter|analysis|investigation)"
OWN_STUDY = _any_of(rf"\b(?:we|our|herein|here|(?:this|the present|the current) (?:[\w-]+ )?{_STUDY})\b")
GAP = _any_of(
    r"\b(?:however|but|yet|although|while|despite|unfortunately|little|few|rarely|remains?|still|not|no|cannot|only)\b",
    r"\b(?:lack|limit|fail|suffer|ignor|neglect|overlook|challeng|difficult|hinder|scarc|poor|costly|expensive|requir)",
    r"\b(?:un(?:known|clear|certain|explored|able|resolved)|in(?:sufficient|adequate|consistent|conclusive)|controvers)",
    r"\b(?:existing|previous|current|traditional|conventional)\b",
)
AIM = _any_of(
    r"\b(?:aim(?:s|ed)?|goals?|purposes?|objectives?)\b.{0,40}\b(?:to|at)\b",
    rf"\b(?:this|the present|the current) (?:[\w-]+ )?{_STUDY}\b|\bhere(?:in)? ?,? we\b|\bhypothesi[sz]ed\b",
    r"\bwe (?:\w+ )?(?:propose|present|introduce|describe|report|investigate|examine|explore|study|address|ask|sought)",
)
# "We propose X" states the aim only loosely. What it does state is the method.
PROPOSAL = _any_of(
    rf"\b(?:we|{_STUDY}) (?:\w+ )?(?:propos|present|introduc|develop|design|describ|devis|buil"
    r"|construct|generat|synthesi[sz]|fabricat|extend|appl|us)"
    r"(?:e|es|ed|s|d|t|y|ies|ied)?\b(?! that\b| (?:\w+ ){0,3}(?:cases?|study|results?|findings|review|survey)\b)",
    r"\b(?:is|are|was|were) (?:\w+ly )?(?:proposed|developed|introduced|constructed|synthesi[sz]ed|fabricated)\b",
)
PROCEDURE = _any_of(
    r"\bwe (?:\w+ )?(?:us|train|appl|buil|collect|recruit|measur|compar|randomi|analy|conduct|perform|develop|search)",
    r"\b(?:was|were) (?:\w+ly )?(?:used|random|assigned|allocated|recruited|collected|measured|analy|conduct|search)",
    r"\b(?:consists? of|based on|randomi[sz]ed|using)\b",
)
# A finding says how something came out: by a verb of showing, by a comparison or change, or by a statistic.
SHOWN = _any_of(
    r"\b(?<!to )(?:show(?:s|ed|ing)?|f(?:ind|ound)|reveal(?:s|ed)?|(?:demonstrat|indicat|prov)e[sd]?)\b",
    r"\b(?:(?:we|was|were) (?:\w+ )?(?:observed?|identified|detected|obtain(?:ed)?)|shown to)\b",
    r"\b(?:confirm|exhibit|yield)(?:s|ed)?\b",
)
COMPARED = _any_of(
    r"\b(?<!to )(?:outperform|achiev|surpass|improv|increas|decreas|reduc)",
    r"\b(?:correlat|significant|superior|inferior|differ(?!ent))",
    r"\b(?:than|higher|lower|better|worse|greater|fewer|best|highest|lowest|comparable|rose|fell|led to)\b",
    r"\b(?:associated with|resulted in|(?:was|were) similar|no (?:\w+ )?(?:effect|evidence|change))\b",
)
STATISTIC = _any_of(r"\d ?%|\bp ?[<=>≤]|\bCI\b|±|\d-fold|\d\.\d")
HEDGE = _any_of(r"\b(?:may|might|could|should|would|will|must|potential(?:ly)?|promising)\b")
ACTIVITY = _any_of(
    r"\b(?:is|are|was|were|we) (?:\w+ )?(?:conduct|perform|appl[yi]|evaluat|test|compar|analy[sz]|carr[yi])"
)
MAIN = _any_of(r"\b(?:primary|main|overall)\b")
# These are often filed under the results: who took part, what was done, and where to look.
NO_FINDING = _any_of(
    r"\b(?:were|was) (?:\w+ly )?(?:enrolled|included|recruited|randomi[sz]ed|screened|eligible|excluded|analy[sz]ed)\b",
    r"\b(?:met|meeting|fulfilled) (?:the|our|all) (?:\w+ )?criteria|\bcompleted the (?:study|trial)|\bat baseline\b",
    r"\b(?:mean|median|average) (?:\w+ )?(?:age|follow-up)\b|\bbaseline characteristics|\bresponse rate was",
    r"\b(?:are|is) (?:\w+ )?(?:shown|presented|reported|summari[sz]ed|listed|given|available) (?:in|at|below)\b",
    r"^(?:table|fig(?:ure|\.)?) ?\w+ (?:shows|presents|lists|summari|gives|reports)(?! that)|\bshow how to\b",
    r"\b(?:future (?:work|research|stud)|further (?:work|research|stud)|we (?:will|plan|hope|expect|intend))",
    r"\b(?:previous(?:ly)?|earlier|prior|other) (?:stud(?:y|ies)|work|research|reports?)\b",
    r"\b(?:is|are) the first\b|\bto (?:the best of )?our knowledge|\bha(?:s|ve) been (?:shown|reported)",
)
IMPLICATION = _any_of(
    r"\b(?:suggest|conclu|contribut|implication|highlight|underscor|underlin|provid|offer|enabl|pave|recommend)",
    r"\b(?:may|might|could|should|can be|the first|opens?|helps?|promising|potential|useful|effective|insights?)\b",
)
# Offers of code, and plans for later work, say nothing of what this paper is worth.
NO_VALUE = _any_of(
    r"https?:|www\.|\b(?:code|data|software)\b.{0,60}\b(?:available|released?)\b",
    r"\b(?:in (?:the )?future|future work|we (?:\w+ )?(?:will|plan|intend|would like)|limitations?)\b",
)
# Out of its paragraph, such a sentence leaves the reader asking "which?".
LEANS_ON_CONTEXT = _any_of(
    r"^(?:(?:however|but|yet|thus|also) ?,? )?"
    rf"(?:this(?! (?:\w+ )?{_STUDY})|these(?! results| findings| data)|it|they|such)\b"
)
POINTS_AWAY = re.compile(r"\b(?:Table|Fig(?:ure)?|Section|Eq|Appendix)\b|et al|[A-Z]{3}REF|\[ ?\d[\d,– -]*\]")
