"""Who sits where, who deals, and under which rules."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from michigan_cli.game.entries import Dealer, Join, Leave, Reseat, SetRules, TableEntry
from michigan_cli.game.names import PlayerId, Seat
from michigan_cli.game.rules import Rules


def deal_sizes(seats: int, rules: Rules) -> tuple[int, tuple[int, ...]]:
    """Cards in the widow, and in each hand from the dealer's left round to the dealer."""
    share, extra = divmod(rules.pack.bit_count(), seats + 1)
    piles = tuple(share + (pile < extra) for pile in range(seats + 1))
    return (piles[0], piles[1:]) if rules.widow_dealt == "first" else (piles[-1], piles[:-1])


def largest_hand(seats: int, rules: Rules) -> int:
    return -(-rules.pack.bit_count() // (seats + 1))


@dataclass(frozen=True)
class Table:
    rules: Rules
    chairs: tuple[PlayerId, ...]  # clockwise; someone who leaves keeps their chair
    seats: tuple[PlayerId, ...]  # the chairs that are occupied
    last_dealer: PlayerId | None = None
    named_dealer: PlayerId | None = None
    program_deals: bool = False

    def left_of(self, chair: PlayerId | None) -> list[PlayerId]:
        """The seated players clockwise, starting to the left of that chair."""
        start = 0 if chair is None else self.chairs.index(chair) + 1
        return [player for player in self.chairs[start:] + self.chairs[:start] if player in self.seats]

    def seat_of(self, player: PlayerId) -> Seat:
        return Seat(self.seats.index(player))

    @cached_property
    def dealer(self) -> PlayerId:
        if self.named_dealer is not None and self.named_dealer in self.seats:
            return self.named_dealer
        return self.left_of(self.named_dealer if self.last_dealer is None else self.last_dealer)[0]

    @property
    def widow_owner(self) -> PlayerId:
        """Who may swap it or sell it."""
        return self.seats[self.rules.owner_seat(self.seat_of(self.dealer), len(self.seats))]

    @property
    def bidders(self) -> list[PlayerId]:
        """Who may buy the widow, clockwise from its owner."""
        return self.left_of(self.widow_owner)[:-1]

    @property
    def largest_hand(self) -> int:
        return largest_hand(len(self.seats), self.rules)

    @property
    def widow_size(self) -> int:
        return deal_sizes(len(self.seats), self.rules)[0]

    @cached_property
    def dealt(self) -> dict[PlayerId, int]:
        """Cards dealt to each seat, from the dealer's left."""
        sizes = deal_sizes(len(self.seats), self.rules)[1]
        return dict(zip(self.left_of(self.dealer), sizes, strict=True))

    def next_hand(self) -> "Table":
        return _after_a_deal(self.rules, self.chairs, self.seats, self.dealer, self.program_deals)

    def after(self, entry: TableEntry, hand_open: bool = False) -> "Table":
        match entry:
            case Join():
                joined = self._with(entry.player, entry.after)
                # The deal goes on from where the last dealer sat, not from their new chair.
                moved = entry.player == self.last_dealer and entry.after is not None
                return (
                    replace(joined, named_dealer=self.dealer)
                    if hand_open or entry.now or (moved and not entry.moves_deal)
                    else joined
                )
            case Leave():
                return replace(self, seats=tuple(seat for seat in self.seats if seat != entry.player))
            case Reseat():
                return replace(self._with(entry.player, entry.after), named_dealer=self.dealer)
            case Dealer():
                return replace(self, named_dealer=entry.player)
            case SetRules():
                return replace(self, rules=self.rules.changed(entry.settings))

    def _with(self, player: PlayerId, after: PlayerId | None) -> "Table":
        chairs = list(self.chairs)
        if after is not None:
            chairs = [chair for chair in chairs if chair != player]
            chairs.insert(chairs.index(after) + 1, player)
        elif player not in chairs:
            chairs.append(player)
        seats = tuple(chair for chair in chairs if chair == player or chair in self.seats)
        return replace(self, chairs=tuple(chairs), seats=seats)


@lru_cache(maxsize=64)  # the deal goes round, so the same few tables come back with their dealers worked out
def _after_a_deal(
    rules: Rules,
    chairs: tuple[PlayerId, ...],
    seats: tuple[PlayerId, ...],
    dealer: PlayerId,
    program_deals: bool,
) -> Table:
    return Table(rules, chairs, seats, dealer, None, program_deals)
