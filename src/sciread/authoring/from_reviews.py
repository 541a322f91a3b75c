"""The expert's sheet, which starts from reviewers' questions and the authors' replies."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence

from sciread.authoring.evidence import PaperEvidence
from sciread.authoring.library import Library
from sciread.authoring.openreview import Forum
from sciread.authoring.pairing import Pair, pair_questions
from sciread.authoring.sheet import Entry, write_sheet
from sciread.corpora.scimrc.reference_questions import guess_category
from sciread.errors import SciReadError
from sciread.readers.locating import Searchable
from sciread.records import Paper
from sciread.runtime.progress import track
from sciread.sheets.keeping import Handout

log = logging.getLogger(__name__)

REMOVED = "[removed]"


def write_expert_sheet(
    forums: Sequence[Forum], sheet: Handout, library: Library | None = None, paper_ids: Mapping[str, str] | None = None
) -> int:
    """Write a row for each question that the authors answered, and return the number of new rows."""
    entries: list[Entry] = []
    unmatched = []
    for forum in track(forums, "Pairing questions and answers", len(forums)):
        paper = _paper_of(forum, library, paper_ids or {}) if library else None
        if library and not paper:
            unmatched.append(forum.id)
        entries += _entries(forum, paper)
    if not entries:
        raise SciReadError(
            "no reviewer's question has a reply from the authors; export the whole forums, with comments"
        )
    if unmatched:
        log.warning("No paper, and so no evidence, for the forums %s; name it with --paper-ids", str(unmatched)[1:-1])
    return write_sheet(sheet, "expert", entries)


def _paper_of(forum: Forum, library: Library, paper_ids: Mapping[str, str]) -> Paper | None:
    if forum.id in paper_ids:
        return library.named(paper_ids[forum.id])
    return library.named(forum.id, forum.title) or library.like(forum.title, forum.abstract)


def _entries(forum: Forum, paper: Paper | None) -> Iterator[Entry]:
    names = (re.escape(name).replace(r"\ ", r"[\s_]+") for name in sorted(forum.identities, key=lambda n: (-len(n), n)))
    identity = re.compile(rf"(?<!\w)(?:{'|'.join(names) or '(?!)'})(?![^\W\d])", re.I)
    evidence = PaperEvidence(paper) if paper else None
    asked: set[str] = set()
    for exchange in forum.exchanges:
        for pair in pair_questions(exchange.text, exchange.replies, forum.general_replies):
            if pair.question in asked:  # a review may repeat its writer's earlier question
                continue
            asked.add(pair.question)
            texts = {"question": pair.question, "answer": pair.answer, "context": pair.context}
            yield {
                "paper": paper.id if paper else forum.id,
                "title": paper.title if paper else forum.title,
                "category": guess_category(pair.question),
                "place": f"note {exchange.note_id}",
                **{name: identity.sub(REMOVED, text) for name, text in texts.items()},
                **(_proposal(pair, evidence, identity) if evidence else {}),
            }


def _proposal(pair: Pair, evidence: PaperEvidence, identity: re.Pattern[str]) -> Entry:
    passages = [p.text for p in evidence.propose(pair.question, pair.answer) if not identity.search(p.text)]
    if not passages:
        return {"answer_type": "unanswerable"}
    is_extract = any(Searchable(text).find(pair.answer) for text in passages)
    return {"answer_type": "extractive" if is_extract else "generative", "evidence": "\n\n".join(passages)}
