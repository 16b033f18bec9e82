"""Totals across nights, for people only."""

from dataclasses import dataclass, field
from decimal import Decimal

from michigan_cli.game.text import fold
from michigan_cli.ledger.books import Books
from michigan_cli.reports.summary import payouts


@dataclass
class Standing:
    name: str
    first_night: str
    nights: int = 0
    hands: int = 0
    payout: int = 0
    money: Decimal = Decimal(0)


@dataclass
class Season:
    nights: int = 0
    currencies: set[str | None] = field(default_factory=set)  # None for a night with no chip value
    _people: dict[str, Standing] = field(default_factory=dict)

    def add(self, books: Books) -> None:
        owed, new = payouts(books), books.new
        if not books.settled and not any(owed.values()):
            return
        self.nights += 1
        self.currencies.add(new.chip_value.currency if new.chip_value else None)
        for player in books.roster.people(owed):
            name = books.roster.name(player)
            standing = self._people.setdefault(fold(name), Standing(name, new.date))
            if new.date < standing.first_night:
                standing.name, standing.first_night = name, new.date
            standing.nights += 1
            standing.hands += sum(player in hand.table.seats for hand in books.settled)
            standing.payout += owed[player]
            standing.money += new.chip_value.amount * owed[player] if new.chip_value else 0

    @property
    def currency(self) -> str | None:
        """Money adds up only if every night had a chip value, and no two currency signs differ."""
        signs = self.currencies - {""}
        return None if len(signs) > 1 else next(iter(signs), "")

    def standings(self) -> list[Standing]:
        return sorted(self._people.values(), key=lambda standing: (-standing.payout, fold(standing.name)))
