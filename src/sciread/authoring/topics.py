"""A review cut into topics: the things that authors may answer, some of which are questions."""

import re
from dataclasses import dataclass
from itertools import groupby

from sciread.authoring.remarks import Remark, split_remarks

_ASKS = re.compile(r"\?[\W_]{0,9}$|\?\s+\(|^Please,? (clarify|explain|elaborate|comment|justify)")
_FOLLOWS_UP = re.compile(r"\W*(or|and|if (so|not|yes)|i\.e|e\.g|for (example|instance)|in other words|that is)\b", re.I)
_LEANS_BACK = re.compile(r"\b(this(?! (paper|work))|these|those|it|they|them|so|here|such|that\W*$)\b", re.I)


@dataclass
class Topic:
    """Sentences of one line of a review. `number` is the line's, as in "3." or "Q3"."""

    remarks: list[Remark]
    number: str | None

    @property
    def line(self) -> int:
        return self.remarks[0].line

    @property
    def text(self) -> str:
        return " ".join(remark.text for remark in self.remarks)

    @property
    def question(self) -> tuple[int, int] | None:
        """The span that asks. A question such as "Why is this so?" takes the sentence before it along."""
        asking = [index for index, remark in enumerate(self.remarks) if is_question(remark)]
        if not asking:
            return None
        first, words = asking[0], self.remarks[asking[0]].text
        if first and (len(words.split()) < 7 or _LEANS_BACK.search(words)):
            first -= 1
        return self.remarks[first].start, self.remarks[asking[-1]].end


def is_question(remark: Remark) -> bool:
    return bool(_ASKS.search(remark.text)) and not remark.in_quotation


def split_topics(review: str) -> list[Topic]:
    """Split a review into topics: one a line or, where a line has several questions, one for each with its lead-in."""
    topics = []
    for _, group in groupby(split_remarks(review), lambda remark: remark.line):
        line = list(group)
        parts: list[list[Remark]] = []
        lead: list[Remark] = []
        for remark in line:
            if not is_question(remark):
                lead.append(remark)
            elif parts and not lead and (len(remark.text.split()) < 6 or _FOLLOWS_UP.match(remark.text)):
                parts[-1].append(remark)
            else:
                parts.append([*lead, remark])
                lead = []
        parts = [*parts[:-1], (parts[-1] if parts else []) + lead]
        topics += [Topic(part, line[0].number) for part in parts]
    return topics
