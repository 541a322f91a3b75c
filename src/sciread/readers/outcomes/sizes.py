"""An arm's size, where it does not stand with the arm's result."""

import re
from collections import defaultdict
from collections.abc import Iterator

from sciread.readers.outcomes.arms import Arms
from sciread.readers.outcomes.printed import COUNT, PEOPLE, STATED_SIZE, Result, value_at
from sciread.readers.outcomes.records import OutcomeValue
from sciread.readers.outcomes.trial import Sentence
from sciread.readers.outcomes.wording import terms

_BEFORE_ARM = re.compile(
    rf"(?<![\w./±-])(?P<n>{COUNT})(?:(?: (?!of|and|in|to)[a-z-]+){{0,2}} {PEOPLE})?(?: \([\d.]+%\))?(?: who| were)?"
    r"(?: (?:randomly )?[a-z]+ed)? (?:in|into|to|received|underwent|for|had|given|treated with) "
    r"(?:the |an? |receive )?(?:[\w-]+ )?$"
)
_AFTER_ARM = re.compile(
    rf"\)?(?: ?[(:,] ?| (?:had|included|contained|consist\w+ of|compris\w+|with|of) )(?P<n>{COUNT}) {PEOPLE}"
)
_EACH = re.compile(
    rf"(?<![\w./±-])(?:(?P<all>(?:groups|arms) of|[Ee]ach (?:group|arm) (?:\w+ ){{1,2}}?) ?)?(?P<n>{COUNT})(?(all)\b|"
    r"(?: \w+)?,?(?: were \w+)? ?(?:each\b(?! [a-z])|(?:in|for|to) each(?: \w+)?\W|(?:per |/ ?)(?:group|arm)))"
)
_BEFORE_NAME = re.compile(r"\([nN] ?= ?(?P<n>\d+)[;,] (?:the )?$")
# As in "(30 kelp, 28 agar)", "(kelp, 30; agar, 28)" and "30 and 28 patients, respectively".
_LISTED_BEFORE, _LISTED_AFTER = re.compile(r"(?:\(|[,;] )(?P<n>\d+) $"), re.compile(r"[,:] (?P<n>\d+)(?=[;)])")
_IN_TURN = re.compile(rf"(?<![\d,] )\b(?P<first>\d+) and (?P<second>\d+) {PEOPLE}(?=.*respectively)")
_ENROLLED = re.compile(r"(?i)random|assign|allocat|divid|enrol|analy[sz]|complet|includ|underwent|received")
_ONLY_SIZES = re.compile(r"There were \w+ \w+ in .*group\W*$")
_OTHER_COUNT = re.compile(r"(?i)power|sample size|requir|needed|detect|calculat|withdr[ae]w|lost to|dropp")


def sizes_of(arms: Arms, side: int, name: str, result: Result) -> list[OutcomeValue]:
    """Return the sizes that the tables and the text give an arm, the best supported first."""
    votes, values = defaultdict[float, float](float), dict[float, OutcomeValue]()
    notes = table.notes if (table := result.passage.table) else []
    for weight, size in (*_in_tables(arms, side, name, result), *_in_text(arms, side)):
        if size.number and size.number > 2 and size.evidence:
            votes[size.number] += weight * (5 if size.evidence.text in (result.caption, *notes) else 1)
            values.setdefault(size.number, size)
    return [values[number] for number in sorted(votes, key=lambda number: -votes[number])]


def _in_tables(arms: Arms, side: int, name: str, result: Result) -> Iterator[tuple[float, OutcomeValue]]:
    for results in arms.trial.tables:
        sized = [one for one in results if "n" in one.numbers and not one.is_fraction]
        same = [one for one in sized if name and terms(name) in map(terms, one.labels)]
        # The text may shorten a heading, as "low" does "Low dose".
        longer = [one for one in sized if terms(name) and one.labels and terms(name) < terms(one.labels[-1])]
        longer = longer if len({one.labels[-1] for one in longer}) == 1 else []
        if own := same or [one for one in sized if one.labels and arms.side(one.labels[-1]) == side] or longer:
            echoes = [one for one in own if abs(one.lead) == abs(result.lead) and result.column is None]
            yield 9 if echoes else 2 if same else 1, (echoes or own)[0].numbers["n"]


def _in_text(arms: Arms, side: int) -> Iterator[tuple[float, OutcomeValue]]:
    notes = [Sentence(one, 0, len(one.text), []) for one in arms.trial.prose if one.table]
    for sentence in (*arms.trial.sentences, *notes):
        passage, text = sentence.passage, sentence.passage.text
        is_enrolled = _ENROLLED.search(sentence.text) or _ONLY_SIZES.match(sentence.text)
        is_sized = is_enrolled or STATED_SIZE.search(sentence.text) or _AFTER_ARM.search(sentence.text)
        if not is_sized or _OTHER_COUNT.search(sentence.text):
            continue
        if each := _EACH.search(text, sentence.start, sentence.end):
            yield 0.9, value_at(passage, each, "n")
        mentions = arms.mentions(text, sentence.start, sentence.end)
        order = list(dict.fromkeys(own for *_, own in mentions))
        if len(order) == 2 and side in order and (both := _IN_TURN.search(text, sentence.start, sentence.end)):
            yield 0.8, value_at(passage, both, ("first", "second")[order.index(side)])
        limits = [*(start for start, *_ in mentions[1:]), sentence.end]
        for (start, end, own), limit in zip(mentions, limits, strict=False):
            after = STATED_SIZE.search(text, end, min(end + (70 if is_enrolled else 25), limit))
            reach = (text, max(start - 70, sentence.start), start)
            before = _BEFORE_ARM.search(*reach) if is_enrolled else None
            if "random" in sentence.text:
                before = before or _LISTED_AFTER.match(text, end) or _LISTED_BEFORE.search(*reach)
            if own == side and (found := _BEFORE_NAME.search(*reach) or after or _AFTER_ARM.match(text, end) or before):
                yield 1 if is_enrolled else 0.6, value_at(passage, found, "n")
