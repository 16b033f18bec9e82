"""Totals across nights, for people only."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from michigan_cli.game.money import ChipValue
from michigan_cli.game.text import fold
from michigan_cli.ledger.club.currencies import Currencies
from michigan_cli.ledger.club.results import NightResult, Share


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
    """Of nights that count, oldest first."""

    def __init__(self, nights: Sequence[NightResult]) -> None:
        self.nights = [night for night in nights if night.was_played]
        values = [night.chip_value for night in self.nights if night.chip_value]
        self.currencies = Currencies(values)
        # The currency of most nights comes first, and is the season's own. A tie goes to the later.
        self.currency_keys = [key for key, _ in Counter(map(self.currencies.key, values[::-1])).most_common()]
        self.currency = self.currency_keys[0] if values else None
        self.apart = [night for night in self.nights if values and not self.in_currency(night)]
        amounts = [value.amount for value in values if self.currencies.key(value) == self.currency]
        # Where every chip was worth the same, chips and money agree. A few nights with money do not
        # decide a season that is mostly without.
        differ = len(set(amounts)) > 1 or len(self.currency_keys) > 1
        self.by_money = differ or 0 < len(self.apart) <= len(amounts)
        self.standings = self._standings()

    def in_currency(self, night: NightResult) -> bool:
        return night.chip_value is not None and self.currencies.key(night.chip_value) == self.currency

    def money(self, standing: Standing, key: str | None = None) -> ChipValue | None:
        """In that currency, or else in the season's own. None if they never played for it."""
        key = self.currency if key is None else key
        return self.currencies.money(key, standing.money[key]) if key in standing.money else None

    def won(self, outing: Outing) -> ChipValue | None:
        value = outing.night.chip_value
        return value and self.currencies.money(self.currencies.key(value), value.amount * outing.share.payout)

    def score(self, outing: Outing) -> Decimal:
        """What a night adds to the figure that the season is ranked by."""
        value, chips = outing.night.chip_value, Decimal(outing.share.payout)
        if not self.by_money:
            return chips
        return value.amount * chips if value and self.in_currency(outing.night) else Decimal(0)

    def _standings(self) -> list[Standing]:
        people: dict[str, Standing] = {}
        for place, night in enumerate(self.nights):
            key = self.currencies.key(night.chip_value) if night.chip_value else ""
            for share in night.shares:
                if not share.took_part:
                    continue
                if (standing := people.get(fold(share.name))) is None:
                    standing = people[fold(share.name)] = Standing(share.name)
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
