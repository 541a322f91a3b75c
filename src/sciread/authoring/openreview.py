"""OpenReview's notes, as API v1 and v2 export them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from sciread.errors import InputError
from sciread.runtime.inputs import MB, StrPath
from sciread.runtime.json_records import as_list, read_json_values

SUFFIXES = (".json", ".jsonl")
MAX_NOTE = 200_000
MAX_FILE = 500 * MB
# Forms differ between venues, so every field of a note is text to read, unless it is one of these.
_NO_PROSE = re.compile(
    r"title|rating|confidence|assessment|recommendation$|code_of|flag_|^authorids$|^authors$|mail|name"
)
_REVIEWER = re.compile(r"reviewer|area_?chair|action_?editor", re.I)
_REVIEW = re.compile(r"/(official_?|public_?)?review$|/question$", re.I)


@dataclass(frozen=True)
class Exchange:
    """What a reviewer wrote in one note, and the authors' notes in reply, oldest first."""

    note_id: str
    text: str
    replies: list[str]


@dataclass
class Forum:
    """`general_replies` are addressed to all reviewers. `identities` are the names and addresses in the metadata."""

    id: str
    title: str = ""
    abstract: str = ""
    exchanges: list[Exchange] = field(default_factory=list)
    general_replies: list[str] = field(default_factory=list)
    identities: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class _Note:
    id: str
    forum: str
    parent: str
    created: float
    signatures: list[str]
    invitations: list[str]
    content: dict[str, Any]
    account: list[str]

    @property
    def text(self) -> str:
        fields = (text for name, text in self.content.items() if isinstance(text, str) and not _NO_PROSE.search(name))
        return "\n\n".join(text for text in fields if len(text.split()) > 2 or "?" in text or len(self.content) < 3)


def read_forums(paths: Iterable[StrPath]) -> list[Forum]:
    """Return the forums of all the files together, since reviews and replies are often exported apart."""
    notes: defaultdict[str, dict[str, _Note]] = defaultdict(dict)
    titles: dict[str, str] = {}
    for path in paths:
        count = 0
        for place, value in read_json_values(path, MAX_FILE):
            if isinstance(value, dict) and isinstance(value.get("title"), str):
                titles[str(value.get("forum"))] = value["title"]
            for record in _records(value):
                try:
                    note = _note(record)
                except ValueError as error:
                    raise InputError(path, str(error), place) from None
                count += 1
                if not record.get("ddate"):  # the date of its deletion
                    notes[note.forum][note.id] = note
        if not count:
            raise InputError(path, "not an OpenReview export: there is no note in it")
    return [_forum(key, notes[key], titles.get(key, "")) for key in sorted(notes)]


def _records(value: Any) -> Iterator[Any]:
    """Yield the notes, which stand alone, in a list, under `notes`, or among the `details` of their submission."""
    pending = [value]
    while pending:
        item = pending.pop()
        if isinstance(item, list):
            pending += item
        elif isinstance(item, dict) and "notes" in item:
            pending.append(item["notes"] or [])
        else:
            yield item
            if isinstance(details := item.get("details"), dict):
                pending += [details.get("replies") or [], details.get("directReplies") or []]


def _note(record: Any) -> _Note:
    if not isinstance(record, dict) or not (record.get("id") and record.get("forum")):
        raise ValueError("not an OpenReview export: a note needs an `id` and a `forum`")
    content = record.get("content") or {}
    if not isinstance(content, dict):
        raise ValueError(f"the `content` of note {record['id']!r} must be an object")
    created = record.get("tcdate") or record.get("cdate")
    note = _Note(
        str(record["id"]),
        str(record["forum"]),
        str(record.get("replyto") or ""),
        created if isinstance(created, int | float) else 0,
        _strings(record.get("signatures")),
        _strings(record.get("invitations") or record.get("invitation")),
        {name.lower(): value.get("value") if isinstance(value, dict) else value for name, value in content.items()},
        [name for name in _strings(record.get("tauthor")) + _strings(record.get("writers")) if re.search("[~@]", name)],
    )
    if len(note.text) > MAX_NOTE:
        raise ValueError(f"note {note.id!r} is longer than the limit of {MAX_NOTE:,} characters")
    return note


def _strings(value: Any) -> list[str]:
    return [item for item in as_list(value) if isinstance(item, str)]


def _forum(key: str, notes: dict[str, _Note], title: str) -> Forum:
    submission = notes.get(key)
    about = submission.content if submission else {}
    forum = Forum(key, str(about.get("title") or title).strip(), str(about.get("abstract") or ""))
    authors = _strings(about.get("authors")) + _strings(about.get("authorids"))
    authors += [name for name in (submission.signatures if submission else []) if name.startswith("~")]
    signed = [name for note in notes.values() for name in note.signatures + note.account if re.search("[~@]", name)]
    forum.identities = {name for name in map(_plain_name, authors + signed) if " " in name or "@" in name}
    known = {_plain_name(name).casefold() for name in authors}
    # Older venues let authors sign with their own profiles.
    by_authors = {
        note.id
        for note in notes.values()
        if any(name.endswith("/Authors") or _plain_name(name).casefold() in known for name in note.signatures)
    } - {key}
    ordered = sorted(notes.values(), key=lambda note: (note.created, note.id))
    replies: defaultdict[str, list[str]] = defaultdict(list)
    answered: dict[str, str] = {}
    for note in ordered:
        if note.id in by_authors:  # a long reply goes on in a reply to itself
            answered[note.id] = answered.get(note.parent, note.parent)
            replies[answered[note.id]].append(note.text)
    forum.general_replies = replies[key]
    forum.exchanges = [
        Exchange(note.id, note.text, replies[note.id])
        for note in ordered
        if note.id != key and note.id not in by_authors and _is_reviewers(note)
    ]
    return forum


def _is_reviewers(note: _Note) -> bool:
    signed = any(_REVIEWER.search(name.rpartition("/")[2]) for name in note.signatures)
    return signed or any(map(_REVIEW.search, note.invitations))


def _plain_name(name: str) -> str:
    """Return "Ada Example" for the profile "~Ada_Example1"."""
    return name[1:].rstrip("0123456789").replace("_", " ") if name.startswith("~") else name.strip("*† ")
