"""How far two people agree on the same things."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple


class Agreement(NamedTuple):
    """Of `compared` things, two people `agreed` on so many. `share` and Cohen's `kappa` are None where undefined."""

    compared: int
    agreed: int
    share: float | None
    kappa: float | None


def agreement(pairs: Sequence[tuple[Hashable, Hashable]]) -> Agreement:
    """Return the agreement on things that each have the first person's category and the second's."""
    total, agreed = len(pairs), sum(first == second for first, second in pairs)
    firsts, seconds = Counter(first for first, _ in pairs), Counter(second for _, second in pairs)
    by_chance = sum(count * seconds[category] for category, count in firsts.items())
    kappa = (agreed * total - by_chance) / (total**2 - by_chance) if by_chance < total**2 else None
    return Agreement(total, agreed, agreed / total if total else None, kappa)
