"""The rule: copies agree on the title with its signs and numbers, and nothing known of them conflicts."""

import re
from functools import lru_cache

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA, LCSseq

from sciread.citations.duplicates.keys import Key, squashed, words_of

# For each field, True if two records agree on it, False if they conflict, and None if that is not known.
Fields = dict[str, bool | None]
# A title made of these alone is shared by many papers.
_GENERIC = frozenset(
    """a abstract abstracts acknowledgement acknowledgements acknowledgments an and announcement announcements annual
    answer article author authors available board book books brief calendar case chapter chief clinical comment
    commentary comments concerning conclusion conclusions conference congress contents correction corrections
    correspondence corrigendum cover department discussion editor editorial editors errata erratum error for foreword
    from front guest highlights image images in index information introduction invited issue letter letters literature
    matter meeting memoriam message month news no not note notes notice obituary of on oral overview poster posters
    preface presentations president proceedings publisher quiz re reader readers reply report reports research respond
    response retraction review reviewer reviewers reviews s session special summary table thank the this title to
    untitled update week you""".split()  # noqa: SIM905
)
_SMALL = frozenset("the of and for in on de d du des la le l et y e der die fur und van von al el da di jr".split())  # noqa: SIM905
# Cochrane gives a trial's registration number as its author.
_REGISTERED = re.compile(r"\A[A-Z/-]{3,}\d[\d/-]{5,}")
_HEADING = re.compile(r"^\W*(?:(?:abstract|summary|background|introduction|objective|purpose|aim|and)s?\W+)*", re.I)


def are_copies(a: Key, b: Key) -> bool:
    """Say whether two records are surely one report."""
    if a.title and b.title and a.title != b.title and not _respelt(a, b):
        return False
    same = _compare(a, b)
    if _conflicts(a, b, same):
        return False
    if not (a.title and b.title):
        return bool((same["DOI"] or same["PMID"]) and (same["abstract"] or not (a.opening and b.opening)))
    if a.title != b.title:  # only where no other paper could stand, and a supplement's abstracts share a DOI
        return bool(same["authors"] and (same["PMID"] or (_same_range(a, b) and "meeting" not in (a.stage, b.stage))))
    # The less a title tells, the more else must agree.
    telling = "".join(word for word in a.words.split() if word not in _GENERIC and word.isalpha())
    if not telling:
        placed = same["DOI"] or same["abstract"] or (same["volume"] and same["pages"])
        return bool(same["PMID"] or (same["authors"] and placed and False not in same.values()))
    needed = ["DOI", "PMID", "abstract", "pages"] + ["authors"] * (not a.is_notice)
    return any(map(same.get, needed)) or bool(same["year"] and len(telling) >= 20 and not a.is_notice)


def likeness(a: Key, b: Key, is_crowd: bool) -> str:
    """Say why two records may be one report, or nothing. `is_crowd` says that many titles share what they share."""
    is_close = a.title and fuzz.ratio(a.title, b.title, score_cutoff=88)
    is_alike = _is_part(a, b) or (is_close and (_marks(a.words) == _marks(b.words) or a.page == b.page > 1))
    is_named = not is_crowd and (_equal(a.doi, b.doi) or _equal(a.pmid, b.pmid))
    if not (is_alike or is_named or _same_range(a, b)):
        return ""
    same = _compare(a, b)
    against = [name for name in ("kind", "authors", "abstract") if same[name] is False]
    if is_alike and (is_named or same["pages"]):
        is_possible = len(against) < 2
    elif is_alike:
        is_telling = not _GENERIC.issuperset(a.words.split()) and (same["authors"] or len(a.title) > 25)
        is_possible = bool(is_telling and not against)
    else:
        is_placed = same["PMID"] or (same["pages"] is not False and (is_named or same["authors"]))
        is_possible = bool(is_placed and not against)
    shared = "same PMID" if same["PMID"] else "same DOI" if same["DOI"] else "same pages"
    title = "same title" if a.title == b.title else "similar title" if is_alike else shared
    if not is_possible or len(others := _conflicts(a, b, same)) > 3:
        return ""
    return f"{title}; other {', '.join(others)}" if others else title


def _compare(a: Key, b: Key) -> Fields:
    overlap = a.page != b.page and a.page <= b.last_page and b.page <= a.last_page
    return {
        "kind": a.is_notice == b.is_notice and None,
        "stage": a.stage == b.stage and None,
        "DOI": _equal(a.doi, b.doi),
        "PMID": _equal(a.pmid, b.pmid),
        "authors": _same_authors(a.authors, b.authors),
        "year": _equal(a.year, b.year),
        "journal": _same_journal(a.journal, b.journal),
        "volume": _equal(a.volume, b.volume),
        "issue": _equal(a.issue, b.issue),
        "pages": None if overlap else _equal(a.page, b.page),
        "abstract": _same_abstract(a.opening, b.opening),
    }


def _conflicts(a: Key, b: Key, same: Fields) -> list[str]:
    """The fields that differ, but for those in which databases differ about a paper that is known otherwise."""
    excused = set()
    if same["PMID"] and a.title == b.title != "":
        excused |= {"DOI", "authors", "abstract"}
    if same["PMID"] or same["DOI"]:  # one may have been indexed in press, or have its length for its pages
        excused |= {"stage", "year", "journal", "volume", "issue"}
        is_article = same["authors"] and not (a.stage or b.stage)
        excused |= {"pages"} if same["PMID"] or is_article else set()
        excused |= {"abstract"} if is_article and a.title == b.title else set()
    if same["DOI"] or _same_range(a, b):
        excused |= {"authors"} if same["abstract"] else set()
        excused |= {"abstract"} if same["authors"] and _same_range(a, b) and a.title == b.title else set()
    if same["volume"] and same["pages"]:
        excused |= {"stage", "journal", "issue"}
    in_press = bool(a.volume) != bool(b.volume) and same["journal"] and same["authors"] and same["abstract"]
    if abs(a.year - b.year) == 1 and (in_press or (same["volume"] and same["pages"])):
        excused.add("year")
    return [name for name, agrees in same.items() if agrees is False and name not in excused]


def _equal(a: object, b: object) -> bool | None:
    return a == b if a and b else None


def _same_range(a: Key, b: Key) -> bool:
    """Whether both start where a paper of three or more pages does. In many journals every paper has a page 1."""
    return a.volume == b.volume > 0 and a.page == b.page > 1 and max(a.last_page, b.last_page) - a.page > 1


def _respelt(a: Key, b: Key) -> bool:
    """Whether two titles have the same signs and numbers, and one is translated, misspelt or short of words."""
    if _marks(a.words) != _marks(b.words):
        return False
    first, second = set(a.words.split()), set(b.words.split())
    fewer, more = sorted((first - second, second - first), key=len)
    is_slip = (len(word) > 4 and any(OSA.distance(word, other) == 1 for other in more) for word in fewer)
    return a.is_translated or b.is_translated or all(is_slip)


def _is_part(a: Key, b: Key) -> bool:
    return min(len(a.title), len(b.title)) > 25 and (a.title in b.title or b.title in a.title)


@lru_cache(maxsize=256)
def _marks(words: str) -> list[str]:
    return [word for word in words.split() if not word.isalpha()]


def _same_authors(a: str, b: str) -> bool | None:
    """Whether the first authors have one name. Lists that only overlap, or differ by a slip, say nothing."""
    if (one := _REGISTERED.search(a)) and (other := _REGISTERED.search(b)):
        return one[0] == other[0]
    first, second = _people(a), _people(b)
    if not (first and second):
        return None
    (family, names, initials), (other_family, other_names, other_initials) = first[0], second[0]
    if family & other_family:
        return not (initials and other_initials and initials.isdisjoint(other_initials))
    if family & other_names or other_family & names:
        return True
    ours, theirs = ({name for person in people for name in person[0]} for people in (first, second))
    near = (name == other or (len(name) > 6 and OSA.distance(name, other) == 1) for name in ours for other in theirs)
    return None if any(near) else False


@lru_cache(maxsize=256)
def _people(authors: str) -> list[tuple[set[str], set[str], set[str]]]:
    """Each author's family names, all names and initials, so that "Müller, J.", "Mueller J" and "Jan Muller" meet."""

    def names(text: str) -> set[str]:
        words = re.sub(r"(?<=[aou])e", "", " ".join(words_of(text))).split()
        return {word for word in [*set(words) - _SMALL, "".join(words)] if len(word) > 1}

    people = []
    for name in authors.splitlines():
        family = re.sub(r",.*| (?:[A-Z][.-]*){1,3}$", "", name)
        family = family if family != name else name.rpartition(" ")[2]
        initials = {word[0] for word in words_of(re.sub("(?<=[A-Z])(?=[A-Z])", " ", name.replace(family, "")))}
        people.append((names(family), names(name) | names(family), initials))
    return [person for person in people if person[0]]


def _same_journal(a: str, b: str) -> bool | None:
    """Whether one name could be short for the other, word by word or as initials. A subtitle does not count."""
    first, second = ([w for w in words_of(re.split(r"\s[(\[=:]", name)[0]) if w not in _SMALL] for name in (a, b))
    if not (first and second):
        return None
    pairs = zip(first, second, strict=False)
    is_short = all(x[0] == y[0] and LCSseq.similarity(x, y) == min(len(x), len(y)) for x, y in pairs)
    return is_short or any(x[0] == "".join(word[0] for word in y) for x, y in ((first, second), (second, first)))


def _same_abstract(a: str, b: str) -> bool | None:
    """True if the abstracts open with the same text, and False if with mostly other words."""
    (first, ours), (second, theirs) = _opening(a), _opening(b)
    if first and second and (first.startswith(second) or second.startswith(first)):
        return True
    fewest = min(len(ours), len(theirs))
    return False if fewest >= 10 and len(ours & theirs) < fewest / 2 else None


@lru_cache(maxsize=256)
def _opening(text: str) -> tuple[str, set[str]]:
    words = words_of(_HEADING.sub("", text))
    return squashed(words)[:250], {word for word in words if len(word) > 4}
