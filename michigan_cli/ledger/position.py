"""Where the real chips lie, and the moves that turn one such position into another."""

from collections import Counter
from typing import Literal, NamedTuple

from michigan_cli.game.cards import Card
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.ledger.booking import Account, Transfer, antes, nets_after, pots_after
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.ledger import Change, Ledger
from michigan_cli.ledger.payments import fewest_payments

Pile = PlayerId | Pot | Literal["bank", "box"]
Move = tuple[Pile, Pile, int]


class Position(NamedTuple):
    """The table at one moment. Antes count once they are down, whether or not the hand is open."""

    hand: int
    open: bool
    dealer: PlayerId
    seats: tuple[PlayerId, ...]
    names: dict[PlayerId, str]
    nets: dict[PlayerId, int]
    stacks: dict[PlayerId, int]
    bought: dict[PlayerId, int]
    pots: dict[Pot, int]
    plays: list[tuple[PlayerId, Card]]
    transfers: list[Transfer]  # of the open hand
    antes_to_come: tuple[Transfer, ...]
    antes_down: bool
    ended: bool

    def with_antes(self) -> "Position":
        due = self.antes_to_come
        return self._replace(
            nets=nets_after(self.nets, due),
            stacks=nets_after(self.stacks, due),
            pots=pots_after(self.pots, due),
            transfers=[*due, *self.transfers],
            antes_to_come=(),
            antes_down=True,
        )


class Outcome(NamedTuple):
    """What a request did. The ledger is the night's own, so read it before the next request."""

    ledger: Ledger
    change: Change
    before: Position
    repeated: bool = False  # the request had been carried out already, and this was its outcome then


def position(ledger: Ledger) -> Position:
    books, hand = ledger.books, ledger.books.hand
    now = Position(
        hand.number,
        hand.open,
        hand.table.dealer,
        hand.table.seats,
        books.roster.names,
        books.nets(),
        books.real_stacks(),
        {player: books.accounts.bought[player] for player in books.roster.names},
        books.pots(),
        hand.plays,
        books.transfers_of(hand),
        () if hand.open or books.end else antes(hand.table),
        False,
        books.end is not None,
    )
    return now.with_antes() if ledger.antes_are_down() else now


def pile_of(books: Books, account: Account) -> Pile:
    """The computers' real chips are one pile."""
    if account is None:
        return "box"
    in_bank = isinstance(account, int) and books.roster.is_computer(account) and not books.new.program_deals
    return "bank" if in_bank else account


def moves_between(books: Books, before: Position, after: Position) -> list[Move]:
    """Within one hand each move is reversed on its own. Over several, they are the fewest that will do."""
    change: Counter[Pile] = Counter()
    for side, sign in ((before, -1), (after, 1)):
        for pot, chips in side.pots.items():
            change[pot] += 0 if side.ended else sign * chips
        for player, chips in side.stacks.items():
            change[pile_of(books, player)] += sign * chips
        change["box"] -= sign * sum(side.bought.values())
    moves, rest = _one_by_one(books, before, after), Counter(change)
    for source, target, chips in moves:
        rest[source] += chips
        rest[target] -= chips
    return fewest_payments(change) if any(rest.values()) else moves


def _one_by_one(books: Books, before: Position, after: Position) -> list[Move]:
    was, now = (
        {(one, other): chips for one, other, chips in moves_of(books, side.transfers)}
        for side in (before, after)
    )
    back = [(other, one, was[one, other] - now.get((one, other), 0)) for one, other in reversed(was)]
    onward = [(one, other, now[one, other] - was.get((one, other), 0)) for one, other in now]
    # Chips go on the pots before any come off them.
    return sorted(
        (move for move in (*back, *onward) if move[2] > 0), key=lambda move: isinstance(move[0], Pot)
    )


def moves_of(books: Books, transfers: list[Transfer]) -> list[Move]:
    """One for each pair of piles, in order, without those that leave the chips where they are."""
    total: Counter[tuple[Pile, Pile]] = Counter()
    for _, payer, payee, chips in transfers:
        total[pile_of(books, payer), pile_of(books, payee)] += chips
    return [
        (source, target, chips) for (source, target), chips in total.items() if chips and source != target
    ]
