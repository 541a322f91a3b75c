"""One colour a move, everywhere: Okabe and Ito's palette, which colour-blind readers can tell apart."""

import zlib

from sciread.records import MOVES
from sciread.text.labels import label_name
from sciread.text.move_notes import NOTE

# Black text is legible on each of them. Colour is never the only sign: the move's name goes with it.
MOVE_COLOURS = dict(zip(MOVES, ("#56B4E9", "#E69F00", "#009E73", "#F0E442", "#CC79A7"), strict=True))
_NOTE_COLOUR = "#DDDDDD"
_OTHER_COLOURS = ("#BBBBBB", "#EE8866", "#99DDFF", "#BBCC33", "#FFAABB", "#44BB99", "#EEDD88")


def move_colour(move: str) -> str:
    """The colour as "#RRGGBB". A label of another corpus, too, always gets the same one."""
    if move == NOTE:
        return _NOTE_COLOUR
    return MOVE_COLOURS.get(label_name(move)) or _OTHER_COLOURS[zlib.crc32(move.encode()) % len(_OTHER_COLOURS)]
