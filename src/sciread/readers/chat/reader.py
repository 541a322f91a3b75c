"""Answering with a chat model: our ranker chooses what it reads, and its quote is looked up in the paper."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from sciread.readers.chat.model import CONTEXT, MIN_CONTEXT, ChatModel, PromptTooLong, Reply
from sciread.readers.chat.prompts import passage_text, prompt_for, read_claim
from sciread.readers.chat.quotes import supported_answer
from sciread.records import UNANSWERABLE, Answer, Evidence, Paper, Passage, Query

log = logging.getLogger(__name__)

# Models that think aloud need far more room than a quote does, and get it once a reply is cut off.
_REPLY, _LONG_REPLY = 256, 4096
_TEMPLATE = 64  # tokens that a chat template may add
_NEAREST, _LONGEST_CLAIM = 3, 500


class Ranks(Protocol):
    def rank(self, paper: Paper, question: str) -> list[Evidence]: ...


class ChatReader:
    def __init__(self, model: ChatModel, context_tokens: int | None = None, ranker: Ranks | None = None) -> None:
        if ranker is None:
            from sciread.readers.ranking.evidence import EvidenceRanker

            ranker = EvidenceRanker()
        self._model, self._ranker = model, ranker
        self._context = min(context_tokens or CONTEXT, model.max_tokens or context_tokens or CONTEXT)

    def ask_all(self, paper: Paper, queries: Sequence[Query]) -> list[Answer]:
        return [self._ask(paper, query) for query in queries]

    def _ask(self, paper: Paper, query: Query) -> Answer:
        ranked = self._ranker.rank(paper, query.text)
        refusal = Answer(UNANSWERABLE, False, ranked[:_NEAREST])
        if not ranked:
            return refusal
        read, reply = self._converse(paper, query, ranked)
        claim = read_claim(reply.text)
        if claim is None:
            fault = "cut off" if reply.is_cut_off else "not in the form asked for" if reply.text.strip() else "empty"
            return replace(refusal, unsupported=_clipped(f"(the reply was {fault}) {reply.text}"))
        if not claim.answer:
            return refusal
        answer = supported_answer(claim.answer, claim.quotes, read, query)
        return answer or replace(refusal, unsupported=_clipped(claim.answer))

    def _converse(self, paper: Paper, query: Query, ranked: list[Evidence]) -> tuple[list[Passage], Reply]:
        """Return the passages that the model read, best first, and its reply."""
        while True:
            read = self._fitting(paper, query, ranked)
            prompt = prompt_for(query, [passage for _, passage in sorted(read.items())])
            try:
                reply = self._model.reply(prompt, _REPLY)
                break
            except PromptTooLong:
                if self._context <= MIN_CONTEXT:
                    raise
                self._context = max(MIN_CONTEXT, self._context * 2 // 3)
                log.warning("The model's context is too small for the prompt; trying %d tokens", self._context)
        if reply.is_cut_off and read_claim(reply.text) is None:
            # Servers send thoughts apart or in tags. Any other long reply may be a loop, which room only prolongs.
            room = _LONG_REPLY if "<think>" in reply.text or len(reply.text) < _REPLY else 2 * _REPLY
            try:
                reply = self._model.reply(prompt, room)
            except PromptTooLong:
                log.debug("There is no room for a longer reply")
        return list(read.values()), reply

    def _fitting(self, paper: Paper, query: Query, ranked: list[Evidence]) -> dict[int, Passage]:
        """Return the best passages that fit the context, by their place in the paper. Only the best is ever cut."""
        passages = [Passage(paper.title, "Title"), *paper.passages()]
        places = {(passage.text, passage.section): place for place, passage in enumerate(passages)}
        count = self._model.count_tokens
        room = self._context - _REPLY - _TEMPLATE - count(prompt_for(query, []))
        if room <= 0:
            raise PromptTooLong(f"the question leaves no room for the paper in a context of {self._context} tokens")
        chosen: dict[int, Passage] = {}
        for evidence in ranked:
            place = places.get((evidence.text, evidence.section))
            if place is None or place in chosen:
                continue
            passage = passages[place]
            size = count(passage_text(passage)) + 2
            if size <= room:
                chosen[place], room = passage, room - size
            elif not chosen:
                return {
                    place: replace(passage, text=passage.text[: len(passage.text) * room // size].rpartition(" ")[0])
                }
            else:
                break
        return chosen


def _clipped(text: str) -> str:
    line = " ".join(text.encode(errors="replace").decode().split())
    return line if len(line) <= _LONGEST_CLAIM else f"{line[:_LONGEST_CLAIM]}…"
