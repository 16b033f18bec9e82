"""The slips that a typist may have made in a hand, and what putting each right would do to the chips."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY, POKER, Pot
from michigan_cli.game.requests import Request, Strike, enter
from michigan_cli.game.text import counted
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.claim_checks import cards_claimed
from michigan_cli.ledger.hand import Hand, Winners

# How likely each kind of slip is, relative to the others. These are judgements, not measurements.
MISSED_CLAIM, WRONG_CLAIMER, WRONG_COUNT, MISSED_SALE, MISSED_SHARE = 10.0, 6.0, 5.0, 4.0, 4.0
WRONG_SALE, SWAPPED_COUNTS, FALSE_CLAIM, WRONG_POT = 2.0, 0.5, 1.0, 0.001
# A set or a run is won far less often than one card.
RARE_POT = 0.3
# A difference of more than one chip is this much less likely, for each further chip, as a count or a price.
FALL_OFF = 0.7

Effect = list[tuple[PlayerId | Pot, int]]


class Slip(NamedTuple):
    likelihood: float
    hand: int
    text: str
    effect: Effect  # were it put right
    fixes: tuple[Request, ...]
    missed: e.Claim | None = None  # a claim that was not typed


class HandSlips:
    """`later` has who next took each pot: they gain what is not taken here."""

    def __init__(self, books: Books, hand: Hand, later: Winners) -> None:
        self.hand, self.later, self.name = hand, later, books.roster.name
        self.pots, self.where = books.pots_with_ante(hand), f"in hand {hand.number}"

    def all(self, amounts: Sequence[int]) -> Iterator[Slip]:
        """`amounts` are the numbers of chips by which a count or a price is tried as off."""
        yield from self._claims()
        yield from self._counts(amounts)
        yield from self._sales(amounts)

    def _slip(self, likelihood: float, text: str, effect: Effect, fix: e.Entry) -> Slip:
        return Slip(likelihood, self.hand.number, text, effect, (enter(fix, self.hand.number),))

    def _taking(self, pot: Pot, players: Sequence[PlayerId], sign: int = 1) -> Effect:
        share = sign * (self.pots[pot] // len(players))
        next_takers: Sequence[PlayerId | Pot] = self.later.get(pot) or [pot]
        lost = -share * len(players) // len(next_takers)
        return [*((player, share) for player in players), *((taker, lost) for taker in next_takers)]

    def _retaking(self, claim: e.Claim, undone: Iterable[Pot] = ()) -> Effect:
        claims, pots = self.hand.claims, self.hand.pots_of(claim)
        back = (self._taking(pot, claims[pot], -1) for pot in {*pots, *undone} if pot in claims)
        return [
            part for effect in (*back, *(self._taking(pot, claim.players) for pot in pots)) for part in effect
        ]

    def _claims(self) -> Iterator[Slip]:
        hand, name = self.hand, self.name
        for pot in (pot for pot in self.pots if pot != KITTY):
            typed = hand.claims.get(pot, ())
            for player in (seat for seat in hand.table.seats if seat not in typed):
                took, fix = (
                    f"{name(player)} took {pot.label} ({self.pots[pot]}) {self.where}",
                    e.Claim(pot, (player,)),
                )
                if not typed:
                    # The fewer cards a seat had left, the likelier that it played this one.
                    played = max(hand.size(player) - hand.left.get(player, 0), 0) / hand.size(player)
                    odds = (
                        MISSED_CLAIM * (0.5 + played / 2) * (1 if pot.kind in ("card", "poker") else RARE_POT)
                    )
                    slip = self._slip(odds, f"{took}, and it was not typed.", self._retaking(fix), fix)
                    yield slip._replace(missed=fix)
                    continue
                others = " or ".join(map(name, typed))
                yield self._slip(WRONG_CLAIMER, f"{took}, not {others}.", self._retaking(fix), fix)
                if pot == POKER or (pot.ranks and hand.table.rules.won_by == "holding"):
                    shared, text = (
                        e.Claim(pot, (*typed, player)),
                        f"{name(player)} shared {pot.label} {self.where}.",
                    )
                    yield self._slip(MISSED_SHARE, text, self._retaking(shared), shared)
        for record in hand.records:
            if isinstance(record.entry, e.Claim):
                yield from self._false_claim(record.number, record.entry)

    def _false_claim(self, number: int, claim: e.Claim) -> Iterator[Slip]:
        hand, who, not_that = (
            self.hand,
            " and ".join(map(self.name, claim.players)),
            f"{claim.pot.label} {self.where}.",
        )
        back = [part for pot in hand.pots_of(claim) for part in self._taking(pot, claim.players, -1)]
        yield Slip(FALSE_CLAIM, hand.number, f"{who} did not take {not_that}", back, (Strike(number),))
        for other in (pot for pot in self.pots if pot not in hand.claims and pot != KITTY):
            fix = e.Claim(other, claim.players)
            effect, fixes = (
                self._retaking(fix, hand.pots_of(claim)),
                (Strike(number), enter(fix, hand.number)),
            )
            yield Slip(WRONG_POT, hand.number, f"{who} took {other.label}, not {not_that}", effect, fixes)

    def _counts(self, amounts: Sequence[int]) -> Iterator[Slip]:
        hand, name, price, out = self.hand, self.name, self.hand.table.rules.per_card, self.hand.out
        if out is None:
            return
        if not price:
            for other in (seat for seat in hand.table.seats if seat != out and KITTY in self.pots):
                text, effect = f"{name(other)} went out {self.where}, not {name(out)}.", self._kitty(other)
                yield self._slip(WRONG_CLAIMER, text, effect, e.Settle(other))
            return
        for player, typed in hand.left.items():
            played = cards_claimed(hand, player) if hand.table.rules.won_by == "playing" else 0
            for more in {chips // price for chips in amounts} | {-1, 1}:
                if more and 1 <= typed + more <= hand.size(player) - played + 1:
                    text = (
                        f"{name(player)} had {counted(typed + more, 'card')} left {self.where}, not {typed}."
                    )
                    yield self._recount(
                        WRONG_COUNT * FALL_OFF ** (abs(more) - 1), text, {player: typed + more}
                    )
        for one, other in combinations(hand.table.seats, 2):
            swapped = {one: hand.left.get(other, 0), other: hand.left.get(one, 0)}
            if swapped[one] != swapped[other]:
                text = f"The counts of {name(one)} and {name(other)} were swapped {self.where}."
                yield self._recount(SWAPPED_COUNTS, text, swapped)

    def _kitty(self, winner: PlayerId) -> Effect:
        chips, out = self.pots.get(KITTY, 0), self.hand.out
        return [] if out is None else [(winner, chips), (out, -chips)]

    def _recount(self, likelihood: float, text: str, changed: dict[PlayerId, int]) -> Slip:
        hand, price = self.hand, self.hand.table.rules.per_card
        assert hand.out is not None
        counts = {seat: hand.left.get(seat, 0) for seat in hand.table.seats} | changed
        winner = min(counts, key=counts.__getitem__)
        effect: Effect = [(seat, price * (hand.left.get(seat, 0) - left)) for seat, left in changed.items()]
        effect += [(winner, price * sum(counts.values())), (hand.out, -price * sum(hand.left.values()))]
        fix = e.Settle(winner, tuple(item for item in counts.items() if item[1]))
        return self._slip(likelihood, text, effect + self._kitty(winner), fix)

    def _sales(self, amounts: Sequence[int]) -> Iterator[Slip]:
        hand, table, typed = self.hand, self.hand.table, self.hand.widow
        if table.rules.widow == "dead" or isinstance(typed, e.Swap):
            return
        seller: PlayerId | Pot = table.dealer
        if table.rules.widow_price == "kitty":
            seller = KITTY if hand.out is None else hand.out
        for buyer in (seat for seat in table.seats if seat != table.dealer):
            bought = f"{self.name(buyer)} bought the widow of hand {hand.number}"
            if isinstance(typed, e.Sale) and buyer != typed.player:
                effect: Effect = [(buyer, -typed.chips), (typed.player, typed.chips)]
                yield self._slip(
                    WRONG_SALE,
                    f"{bought}, not {self.name(typed.player)}.",
                    effect,
                    e.Sale(buyer, typed.chips),
                )
                continue
            was = typed.chips if isinstance(typed, e.Sale) else 0
            for more in (chips for chips in {*amounts, -was} if chips and was + chips >= 0):
                effect, odds, price = (
                    [(seller, more), (buyer, -more)],
                    FALL_OFF ** max(abs(more) - 3, 0),
                    was + more,
                )
                if not was:
                    text = f"{bought} for {price}, and it was not typed."
                    yield self._slip(MISSED_SALE * odds, text, effect, e.Sale(buyer, price))
                elif price:
                    yield self._slip(
                        WRONG_SALE * odds, f"{bought} for {price}, not {was}.", effect, e.Sale(buyer, price)
                    )
                else:
                    yield self._slip(
                        WRONG_SALE / 2, f"Nobody bought the widow of hand {hand.number}.", effect, e.Keep()
                    )


def total(effect: Effect) -> Counter[PlayerId | Pot]:
    summed: Counter[PlayerId | Pot] = Counter()
    for account, chips in effect:
        summed[account] += chips
    return summed
