"""The whole of a list, where a quote is only one of its items or only announces it."""

import re
from dataclasses import replace

from sciread.readers.fast.outputs import Quote
from sciread.readers.fast.values import asks_for_count
from sciread.readers.ranking.bm25 import terms
from sciread.readers.ranking.pieces import Document, is_row
from sciread.records import Query

_CLAUSE = r"(?:wh\w+|that|with|but|so|as|we|they|it|th(?:is|ese|ere)|i[ns]|w(?:as|ere))\b"
_ITEM = rf"(?!{_CLAUSE})(?:[^,;.()]|\.\d|\([^()]*\)){{1,70}}?"
_LAST = r"(?:[^,;.()]|\.\d|\([^()]*\)){1,90}?(?=[,;]|\.(?!\d)|$| (?:w(?:as|ere|ill|hich|ho)|is|are|ha(?:d|ve)) )"
_REST = re.compile(rf"(?: ?\([^()]*\))?(?:[,;] {_ITEM})+?[,;]? (?:and|or) (?!{_CLAUSE}){_LAST}")
_PLURAL = re.compile(
    r"\b(?:what|which)(?: \w+)? (?:are|were)\b|\b(?:what|which) (?:(?!(?:is|was|do|does|did|of)\b)\w+ ){0,3}?"
    r"(?!does)\w\w+[^\Wsiu]s\b|^\W*(?:list\b|\w+[^\Wsiu]s\W*$)",
    re.I,
)
_ORDINAL = re.compile(
    r"(?:the |an? )?(?:first|second|third|fourth|fifth|sixth)(?:ly)?\b|\(?(?:\d|[ivx]+|[a-h])[.)] |[•–-] ", re.I
)
_FURTHER = re.compile(
    r"(?:final(?:ly)?|last(?:ly)?|next|another|further(?:more)?|moreover|also|(?:in )?addition\w*)\b", re.I
)
_ANNOUNCES = re.compile(
    r"\b(?:several|some|few|number of|certain|following|two|three|four|five|not without|ha(?:s|ve|d)) "
    r"(?:\w+ ){0,2}?(\w{3,}[^\Wsiu]s)\b",
    re.I,
)
_INCLUDE = re.compile(r"\w{3,}s (?:(?:of|to|in) (?:th\w+|our) (?:\w+ ){1,2}include|such as)\b")
_LEAD_IN_WORDS, _MOST_SENTENCES, _MOST_PASSAGES = 13, 14, 8


def asks_for_several(query: Query) -> bool:
    return query.kind == "list" or (not query.kind and bool(_PLURAL.search(query.text)))


def rest_of_list(document: Document, quote: Quote) -> int:
    """Return where the list ends, if the quote is followed in its sentence by further items, and else its own end."""
    end = document.sentences_at(quote.passage, quote.start, quote.end)[1]
    found = _REST.match(document.passages[quote.passage].text[:end], quote.end)
    return found.end() if found else quote.end


def listed_sentences(document: Document, quote: Quote, query: Query) -> list[Quote]:
    """Return the sentences of the list that the quote announces or is an item of, one run of them for each passage.

    A question that one item answers better than the lead-in or the heading does is not asking for the list.
    """
    passages = document.passages
    first, asked = quote.passage, set(terms(query.text))
    while first and _ORDINAL.match(passages[first].text) and passages[first - 1].section == passages[first].section:
        first -= 1
    sentences = [
        Quote(number, start, end, passages[number].text[start:end], 0.0)
        for number in range(first, min(quote.passage + _MOST_PASSAGES, len(passages)))
        if passages[number].section == passages[quote.passage].section and not is_row(passages[number])
        for start, end in document.sentences[number]
    ]
    own = next((at for at, one in enumerate(sentences) if one.touches(quote)), None)
    if own is None or asks_for_count(query.text):
        return []
    several, heading = asks_for_several(query), set(terms(passages[quote.passage].section.rpartition(">")[2]))
    start = _opening(sentences, own, quote, asked, several)
    if start is None and several and heading and heading <= asked and _is_sentence(quote, sentences[own]):
        start = next(at for at, one in enumerate(sentences) if one.passage == quote.passage)
    runs: list[Quote] = []
    for one in sentences[start:][:_MOST_SENTENCES] if start is not None else ():
        if runs and runs[-1].passage == one.passage:
            runs[-1] = replace(runs[-1], end=one.end, text=passages[one.passage].text[runs[-1].start : one.end])
        elif not runs or _ORDINAL.match(one.text) or _FURTHER.match(one.text):
            runs.append(one)
        else:
            break
    return runs


def _opening(sentences: list[Quote], own: int, quote: Quote, asked: set[str], several: bool) -> int | None:
    """Return the number of the list's first sentence."""
    sentence, later = sentences[own], [one.text for one in sentences[own + 1 : own + 4] if one.passage == quote.passage]
    # "Its faults include A. Moreover, B." gives its first item in the lead-in itself.
    if several and _INCLUDE.search(sentence.text) and any(map(_FURTHER.match, later)):
        return own
    if re.search(r", .* (?:and|or) ", quote.text) and not _is_sentence(quote, sentence):
        return None  # the quote is a list itself
    for at in range(own, -1, -1):
        text, following = sentences[at].text, "".join(one.text for one in sentences[at + 1 : at + 2])
        announced = (
            _ANNOUNCES.search(text)
            if len(text.split()) <= _LEAD_IN_WORDS * (1 + several) and ": " not in text
            else None
        )
        is_asked = announced and set(terms(announced[1])) <= asked and not re.search(r"includ|such as|namely|\(", text)
        if following and (is_asked or text.endswith(":") or (announced and _ORDINAL.match(following))):
            if at == own:
                is_lead_in = _is_sentence(quote, sentence) or (several and announced and announced[1] in quote.text)
                return at + bool(announced) if is_lead_in else None
            is_item = is_asked or _ORDINAL.match(sentence.text) or _FURTHER.match(sentence.text)
            singled_out = len(asked.intersection(terms(sentence.text))) > len(asked.intersection(terms(text))) + 1
            return at + 1 if several and is_item and not singled_out else None
    return None


def _is_sentence(quote: Quote, sentence: Quote) -> bool:
    return 2 * len(quote.text) > len(sentence.text)
