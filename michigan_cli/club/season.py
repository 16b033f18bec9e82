"""Totals across nights, for people only."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from michigan_cli.club.people import People, look_alikes
from michigan_cli.club.results import NightResult, Share
from michigan_cli.game.money import Money
from michigan_cli.game.text import fold
from michigan_cli.game.winners import won_by


class Outing(NamedTuple):
    """One person at one night."""

    place: int  # of the night in the season, from 0
    night: NightResult
    share: Share


@dataclass
class Standing:
    name: str
    outings: list[Outing] = field(default_factory=list)
    hands: int = 0
    payout: int = 0
    money: dict[str, Decimal] = field(default_factory=dict)  # by currency
    rank: int = 0

    @property
    def nights(self) -> int:
        return len(self.outings)


class Season:
    """The standings over some nights that count, which are given oldest first."""

    def __init__(self, nights: Sequence[NightResult], people: People) -> None:
        self.nights = [night for night in nights if night.was_played]
        valued = (night.chip_value for night in self.nights if night.chip_value)
        self.signs = {value.currency_key: value for value in valued}  # each as it was last typed
        # Nobody wins anything alone against computers, so such a night has no say in the ranking.
        self.contested = {place: night for place, night in enumerate(self.nights) if night.was_contested}
        deciding = list(self.contested.values()) or self.nights
        values = [night.chip_value for night in deciding if night.chip_value]
        # The currency of most nights comes first, and is the season's own. A tie goes to the later.
        self.currency_keys = [
            key for key, _ in Counter(value.currency_key for value in values[::-1]).most_common()
        ]
        self.currency = self.currency_keys[0] if values else None
        self.apart = [night for night in deciding if values and not self.in_currency(night)]
        amounts = [value.amount for value in values if value.currency_key == self.currency]
        # Where every chip was worth the same, chips and money agree. A few nights with money do not
        # decide a season that is mostly without.
        differ = len(set(amounts)) > 1 or len(self.currency_keys) > 1
        self.by_money = differ or 0 < len(self.apart) <= len(amounts)
        self.people = people
        self.standings = self._standings()
        # Of each night, by the names that they had in it.
        self.winners = [won_by(night.payouts) for night in self.nights]

    def in_currency(self, night: NightResult) -> bool:
        return night.chip_value is not None and night.chip_value.currency_key == self.currency

    def money(self, standing: Standing, key: str | None = None) -> Money | None:
        """A person's result in that currency, or else in the season's own.

        None if they never played for it.
        """
        key = self.currency if key is None else key
        return self.signs[key].of(standing.money[key]) if key in standing.money else None

    def won(self, outing: Outing) -> Money | None:
        value = outing.night.chip_value
        return value and self.signs[value.currency_key].of(value.amount * outing.share.payout)

    def worth(self, night: NightResult, chips: int) -> Decimal | None:
        """What chips of that night count for in the ranking. None for a night kept apart from the money."""
        if not self.by_money:
            return Decimal(chips)
        return night.chip_value.amount * chips if night.chip_value and self.in_currency(night) else None

    def score(self, outing: Outing) -> Decimal:
        """What a night adds to the figure that the season is ranked by."""
        return self.worth(outing.night, outing.share.payout) or Decimal(0)

    def look_alikes(self) -> list[tuple[str, str]]:
        return look_alikes({one.name: [outing.place for outing in one.outings] for one in self.standings})

    def _standings(self) -> list[Standing]:
        people: dict[str, Standing] = {}
        for place, night in enumerate(self.nights):
            key = night.chip_value.currency_key if night.chip_value else ""
            for share in night.shares:
                if not share.took_part:
                    continue
                if (standing := people.get(person := self.people.person(share.name))) is None:
                    standing = people[person] = Standing(person)
                standing.outings.append(Outing(place, night, share))
                standing.hands += share.hands
                standing.payout += share.payout
                if night.chip_value:
                    standing.money[key] = standing.money.get(key, 0) + night.chip_value.amount * share.payout

        def total(standing: Standing) -> Decimal | int:
            return standing.money.get(self.currency or "", 0) if self.by_money else standing.payout

        standings = sorted(people.values(), key=lambda one: (-total(one), -one.payout, fold(one.name)))
        ranks: dict[Decimal | int, int] = {}
        for place, standing in enumerate(standings, 1):
            standing.rank = ranks.setdefault(total(standing), place)
        return standings
