"""An auction by rising bids. The computers' limits are fixed before it starts."""

from michigan_cli.engine.deal import sell
from michigan_cli.game import entries as e
from michigan_cli.game.amounts import read_whole
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.books import Books
from michigan_cli.night.computers import computer_limits

PASSES = ("", "0", "p", "pass", "n", "no")


class Bidding:
    def __init__(self, books: Books) -> None:
        table = books.table
        self.limits = computer_limits(books)
        self.people = books.roster.people(table.left_of(table.dealer)[:-1])  # still in, the next first
        self.leader: PlayerId | None = None
        self.high = 0
        self._computers_answer()

    @property
    def asked(self) -> PlayerId | None:
        """None once the auction is over."""
        return next((person for person in self.people if person != self.leader), None)

    @property
    def result(self) -> e.WidowEntry:
        return e.Keep() if self.leader is None else e.Sale(self.leader, self.high)

    def hear(self, text: str) -> None:
        person = self.asked
        assert person is not None
        bid = 0 if text.lower() in PASSES else read_whole(text, "A bid", self.high + 1)
        self.people.remove(person)
        if bid:
            self.people.append(person)
            self.leader, self.high = person, bid
            self._computers_answer()

    def _computers_answer(self) -> None:
        standing = [] if self.leader is None else [(self.leader, self.high)]
        sale = sell([*standing, *self.limits])
        if sale and sale[0] != self.leader:
            self.leader, self.high = sale
