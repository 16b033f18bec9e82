"""What a club needs to know of a night, and which nights are copies of each other."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from michigan_cli.game.limits import MAX_NAME
from michigan_cli.game.money import ChipValue

_NUMBER = re.compile("[0-9]+")


class Share(NamedTuple):
    """One person's night."""

    name: str
    hands: int
    payout: int

    @property
    def took_part(self) -> bool:
        return bool(self.hands or self.payout)


class NightResult(NamedTuple):
    name: str
    date: str
    ended: bool
    hands: int
    chip_value: ChipValue | None
    players: tuple[str, ...]  # computers too
    shares: tuple[Share, ...]
    paid: tuple[tuple[str, str, int], ...]  # payer, payee and chips, in the order made
    origin: str
    likeness: str  # the same for nights with the same date, people and play
    stray: bool = False  # its file was copied or renamed by hand

    @property
    def was_played(self) -> bool:
        return any(share.took_part for share in self.shares)


class Copy(NamedTuple):
    night: NightResult
    of: NightResult

    @property
    def has_more(self) -> bool:
        """It has a payment or a chip value that the night which counts does not."""
        other_value = self.night.chip_value not in (None, self.of.chip_value)
        return other_value or bool(Counter(self.night.paid) - Counter(self.of.paid))


def may_be_one(night: NightResult, other: NightResult) -> bool:
    """Two nights that were each begun at a table are two nights, however alike."""
    return night.origin == other.origin or not (night.origin and other.origin)


def are_copies(night: NightResult, other: NightResult) -> bool:
    return night.likeness == other.likeness and may_be_one(night, other)


def without_copies(nights: Iterable[NightResult]) -> tuple[list[NightResult], list[Copy]]:
    """The nights that count, oldest first, and the others. Of copies, the furthest along counts."""
    alike: defaultdict[str, list[NightResult]] = defaultdict(list)
    copies = []
    for night in sorted(nights, key=furthest_first):
        kept = alike[night.likeness]
        place = next((place for place, other in enumerate(kept) if may_be_one(night, other)), None)
        if place is None:
            kept.append(night)
        else:
            # An imported night stands in for one night begun at a table, not for every such night.
            kept[place] = kept[place]._replace(origin=kept[place].origin or night.origin)
            copies.append(Copy(night, kept[place]))
    counted = sorted((night for kept in alike.values() for night in kept), key=in_order)
    return counted, sorted(copies, key=lambda copy: in_order(copy.night))


def in_order(night: NightResult) -> tuple[str, str]:
    """By date, then by name: friday comes before friday-2, and that before friday-10."""
    return night.date, _NUMBER.sub(lambda number: number[0].zfill(MAX_NAME), night.name.casefold())


def furthest_first(night: NightResult) -> tuple[object, ...]:
    progress = not night.ended, not night.chip_value, -len(night.paid)
    return *progress, not night.origin, night.stray, in_order(night)
