"""The default segmenter: sentencex, with repairs for scientific text.

sentencex proposes the cuts. At each full stop a repair may overrule it, either way; where none applies, it stands.
"""

import re
from bisect import bisect
from itertools import accumulate, pairwise

import sentencex


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NEVER_LAST = _words("vs Vs e.g E.g eg i.e I.e ie cf Cf viz approx Approx appr incl excl Dr Drs Prof Mr Mrs St Mt")
_BEFORE_NUMBER = _words("no nos nr fig figs ref refs eq eqs eqn tab sec sect vol pp ca ver ch art max min av avg")
_MAY_BE_LAST = _words(
    "al etc resp sp spp ssp subsp var cv pv bv nov gen syn aff conc chem soln dept equiv temp wt mol ext inj "
    "Inc Ltd Co Corp Jr Sr Linn Lam Hook Benth Thunb Willd Maxim"
)
_UNITS = _words("s sec min h hr hrs d wk wks mo mos y yr yrs g l m cm mm ft in pH")
_NOT_SHORTENED = _UNITS | _words("May ill no art")  # sentencex takes these for abbreviations
_FUNCTION_WORDS = _words(
    "a an the and or but nor of in on at to by for from with without as than that which is are was were has have had "
    "per via after before between during"
)
# Salmonella's serovars look like the start of a sentence.
_SEROVARS = _words("Typhimurium Typhi Paratyphi Enteritidis")
_OPENERS = _words(
    "A An The This That These Those There Their Its It We Our They In On At To By For From With Of As After Among "
    "Although However Moreover Furthermore Thus Therefore Here When While Whereas Both All No None Most Each Such "
    "Using Despite During Because Since If One Two Three Finally Overall Further Data Results Patients Participants"
)

# Each of these patterns starts with one fixed character, which the regex engine finds several times as fast as a set.
_STOP = re.compile(r"""\.[)\]"'”’]{0,3}(?:\^\d[\d,–-]{0,30}|(?:\[\d[\d,– -]{0,30}\]){1,9})? ++(?=\S)""")
_ROUND = re.compile(r"\((?:[^()]++|\([^()]*+\))*+\)")
_SQUARE = re.compile(r"\[[^\[\]]*+\]")
_PARAGRAPH = re.compile(r"\n[^\S\n]*+\n\s*+")

# Most stops follow a whole word or a long bracket, and need no closer look.
_PLAIN_END = re.compile(
    r"(?:(?<=[a-z]{5}\. )(?<!pprox\. )(?<!subsp\. )(?<!equiv\. )|(?<=[^(]{5}\)\. ))[A-Z]|(?<=[a-z]{3}s\. )[A-Z]"
)
_OTHER_END = re.compile(r"""(?:(?<=[!?] )|(?<=[!?][ )"'”’] ))(?![a-z])|(?<=[。！？।؟])|(?<=[a-z]{3}\.)[A-Z][a-z]+ """)
_BLANK = re.compile(r"[^\S ]|[\ud800-\udfff]")  # sentencex refuses lone surrogates
_LIST_MARK = re.compile(r"\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-h]|[ivx]{1,4}|[IVX]{1,4})\)?")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]")
_GENUS, _SPECIES = re.compile(r"(?<![^\W_])[A-Z]$"), re.compile("[a-z]{4}")
_WORD = re.compile(r"[^\W\d]{2}")
_LONGEST_ASIDE = 300
_WINDOW = 48
_SLICE = 8000  # sentencex takes quadratic time on long runs of marks or quotes


def describe() -> str:
    from importlib.metadata import version

    return f"sentencex {version('sentencex')} with sciread's repairs"


def find_cuts(text: str) -> list[int]:
    """Return where each sentence but the first starts. A blank line always ends a sentence; a line break does not."""
    if text.isprintable():
        return _paragraph_cuts(text)
    edges = [0, *(match.end() for match in _PARAGRAPH.finditer(text)), len(text)]
    cuts = []
    for start, end in pairwise(edges):
        cuts += [start, *(start + cut for cut in _paragraph_cuts(_BLANK.sub(" ", text[start:end])))]
    return cuts[1:]


def _paragraph_cuts(text: str) -> list[int]:
    proposed: set[int] = set()
    for start in range(0, len(text), _SLICE):
        pieces = sentencex.segment("en", text[start : start + _SLICE])
        proposed.update(accumulate(map(len, pieces[:-1]), initial=start))
    proposed.discard(0)
    stops = {match.end(): match.start() for match in _STOP.finditer(text)}
    candidates = sorted(proposed.union(stops))
    for aside in _ROUND.finditer(text), _SQUARE.finditer(text):
        for match in aside:
            # A bracket that is never closed, or closed far away, holds nothing together.
            if " " in match[0] and len(match[0]) <= _LONGEST_ASIDE:
                del candidates[bisect(candidates, match.start()) : bisect(candidates, match.end() - 1)]
    cuts = [0]
    for cut in candidates:
        verdict: bool | None
        if cut not in stops:
            verdict = cut < len(text) and bool(_OTHER_END.match(text, cut))
        else:
            verdict = bool(_PLAIN_END.match(text, cut)) or _repair(text, cuts[-1], stops[cut], cut)
        if verdict or (verdict is None and cut in proposed):
            cuts.append(cut)
    # A fragment with no word in it, such as "12-14.", belongs to the sentence before, or else to the first.
    return [cut for cut, end in pairwise([*cuts, len(text)]) if _WORD.search(text, cut, end)][1:]


def _repair(text: str, start: int, stop: int, cut: int) -> bool | None:
    """Tell whether the sentence from `start` ends with the full stop at `stop`; None leaves it to sentencex."""
    *earlier, last = text[max(start, stop - _WINDOW) : stop].split() or [""]
    before = earlier[-1] if earlier else ""
    word = last.lstrip("([\"'“‘")
    following = text[cut : cut + _WINDOW].partition(" ")[0]
    first = following.strip("([\"'“‘,:;")
    opens = first in _OPENERS

    if word in _NEVER_LAST or word.endswith(("+/-", "+/−", "±")) or following.startswith(("+/", "±", *",;:=)]")):
        return False
    if _LIST_MARK.fullmatch(last) and (not before or (before.endswith((":", ";")) and "." not in last)):
        return False
    if _LIST_MARK.fullmatch(following.removesuffix(".")) and following.endswith((")", ".")) and len(word) > 3:
        return True
    if word in _MAY_BE_LAST or _DOTTED.fullmatch(word):
        return opens
    if first[:1].isdigit() and word.lower() in _BEFORE_NUMBER and not before[-1:].isdigit():
        return False
    if first[:1].islower():
        return _before_lower_case(word, first)
    if len(word) == 1 and word.isupper():  # "hepatitis B." ends a sentence; "by J. Smith" is an initial
        if first in _SEROVARS or following[0] == "(":
            return False
        is_named = (
            before[-1:].isalnum() and before not in _FUNCTION_WORDS and (len(before) == 1 or not before.istitle())
        )
        return opens or is_named or (before.istitle() and first.endswith(("s", "ed", "ing", "tion")))
    if following[0] in "([" and not first[:1].isupper():
        return None
    is_whole = word in _NOT_SHORTENED or len(word) > 4 or not word.isalpha() or word.isupper()
    return True if opens or is_whole else None


def _before_lower_case(word: str, first: str) -> bool:
    """Tell whether a sentence ends before a word in lower case: it does before "p53", but not in "anti-E. coli"."""
    if _GENUS.search(word) and _SPECIES.match(first):
        return False
    if any(letter.isupper() or letter.isdigit() for letter in first):
        return True
    is_name = "-" in first or not first.isascii()
    is_whole_word = len(word) > (2 if is_name else 5) and not word.istitle() and word not in _UNITS
    return is_whole_word and first not in _FUNCTION_WORDS
