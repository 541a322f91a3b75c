"""A chat model as the second reader. Its quote is looked up in the paper, and held against the fast reader's."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from sciread.readers.chat.model import CONTEXT, MIN_CONTEXT, ChatModel, NoReply, PromptTooLong, Reply
from sciread.readers.chat.prompts import passage_text, prompt_for, read_claim
from sciread.readers.chat.quotes import supported_answer
from sciread.readers.fast.reader import no_text
from sciread.readers.paired.reader import first_opinions, load_fast, load_settings
from sciread.readers.ranking.evidence import ranked_passages
from sciread.records import UNANSWERABLE, Answer, Evidence, Paper, Passage, Query

log = logging.getLogger(__name__)

# Models that think aloud need far more room than a quote does, and get it once a reply is cut off.
_REPLY, _LONG_REPLY = 256, 4096
_TEMPLATE = 64  # tokens that a chat template may add
_NEAREST, _LONGEST_CLAIM = 3, 500


class ChatReader:
    def __init__(self, model: ChatModel, context_tokens: int | None = None) -> None:
        self._model, self._fast, self._settings = model, load_fast(), load_settings()
        self._context = min(context_tokens or CONTEXT, model.max_tokens or context_tokens or CONTEXT)

    def ask_all(self, paper: Paper, queries: Sequence[Query]) -> list[Answer]:
        answers = []
        for first in first_opinions(self._fast, paper, queries):
            answer = self._ask(paper, first.query, ranked_passages(first.reading.ranking))
            option = first.on_answer(answer)
            rated = option.rated(option.chance(self._settings.agreement), self._settings.sure_from)
            answers.append(rated if answer.unsupported is None else answer)
        return answers or list(map(no_text, queries))

    def _ask(self, paper: Paper, query: Query, ranked: list[Evidence]) -> Answer:
        refusal = Answer(UNANSWERABLE, False, ranked[:_NEAREST])
        if not ranked:
            return refusal
        read, reply = self._converse(paper, query, ranked)
        if not _is_whole(reply) or not reply.text.strip():
            raise NoReply(f"the model's reply to {query.text!r:.80} was {'cut off' if reply.is_cut_off else 'empty'}")
        if (claim := read_claim(reply.text)) is None:
            return replace(refusal, unsupported=_clipped(f"(the reply was not in the form asked for) {reply.text}"))
        if not claim.answer:
            return refusal
        answer = supported_answer(claim.answer, claim.quotes, read, query)
        return answer or replace(refusal, unsupported=_clipped(claim.answer))

    def _converse(self, paper: Paper, query: Query, ranked: list[Evidence]) -> tuple[list[Passage], Reply]:
        """Return the passages that the model read, best first, and its reply."""
        while True:
            try:
                read, reply = self._reply(paper, query, ranked, self._context - _REPLY, _REPLY)
                break
            except PromptTooLong:
                if self._context <= MIN_CONTEXT:
                    raise
                self._context = max(MIN_CONTEXT, self._context * 2 // 3)
                log.warning("The model's context is too small for the prompt; trying %d tokens", self._context)
        # Some servers refuse a request whose prompt and reply could pass their limit. There the two share the room.
        for reading, writing in ((self._context - _REPLY, _LONG_REPLY), (self._context // 2, self._context // 2)):
            if not _is_whole(reply):
                with suppress(PromptTooLong):
                    return self._reply(paper, query, ranked, reading, writing)
        return read, reply

    def _reply(
        self, paper: Paper, query: Query, ranked: list[Evidence], reading: int, writing: int
    ) -> tuple[list[Passage], Reply]:
        read = self._fitting(paper, query, ranked, reading)
        prompt = prompt_for(query, [passage for _, passage in sorted(read.items())])
        return list(read.values()), self._model.reply(prompt, writing)

    def _fitting(self, paper: Paper, query: Query, ranked: list[Evidence], tokens: int) -> dict[int, Passage]:
        """Return the best passages that fit the context, by their place in the paper. Only the best is ever cut."""
        passages = [Passage(paper.title, "Title"), *paper.passages()]
        places = {(passage.text, passage.section): place for place, passage in enumerate(passages)}
        count = self._model.count_tokens
        room = tokens - _TEMPLATE - count(prompt_for(query, []))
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


def _is_whole(reply: Reply) -> bool:
    """A reply that was cut off may be thoughts, with no opening tag, in which the model only tried an answer out."""
    return not reply.is_cut_off or (reply.text.lstrip().startswith("{") and read_claim(reply.text) is not None)


def _clipped(text: str) -> str:
    line = " ".join(text.encode(errors="replace").decode().split())
    return line if len(line) <= _LONGEST_CLAIM else f"{line[:_LONGEST_CLAIM]}…"
