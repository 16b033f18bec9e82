"""Guesses at the one or two slips that would explain a count of real chips which differs from the entries."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from itertools import combinations, islice
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.effects import Mistake
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY, Pot
from michigan_cli.game.requests import AcceptCount, Fix
from michigan_cli.ledger.checks import Differences, differences
from michigan_cli.ledger.hand import Hand, Winners
from michigan_cli.ledger.hand_checks import cards_claimed
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.state import State

# How likely each kind of slip is, relative to the others. These are judgements, not measurements.
MISSED_CLAIM, WRONG_CLAIMER, WRONG_COUNT, MISSED_SALE, MISSED_SHARE = 10.0, 6.0, 5.0, 4.0, 4.0
WRONG_SALE, SWAPPED_COUNTS, FALSE_CLAIM, WRONG_POT = 2.0, 0.5, 1.0, 0.001
# A set or a run is won far less often than one card.
RARE_POT = 0.3
# A difference of more than one chip is this much less likely, for each further chip, as a count or a price.
FALL_OFF = 0.7

Difference = list[tuple[PlayerId | Pot, int]]


class Slip(NamedTuple):
    likelihood: float
    mistake: Mistake
    change: Difference  # were it put right
    fix: Fix
    missed: e.Claim | None = None  # a claim that was not typed


class HandSlips:
    """The slips that could have been made in one hand.

    `later` has who next took each pot: they gain what is not taken here.
    """

    def __init__(self, state: State, hand: Hand, later: Winners) -> None:
        self.hand, self.later = hand, later
        self.pots = state.pots_with_ante(hand)

    def all(self, amounts: Sequence[int]) -> Iterator[Slip]:
        """Every such slip. `amounts` are the numbers of chips by which a count or a price is tried as off."""
        yield from self._claims()
        yield from self._counts(amounts)
        yield from self._sales(amounts)

    def _slip(
        self, likelihood: float, mistake: Mistake, change: Difference, right: e.Claim | e.WidowEntry
    ) -> Slip:
        hand = self.hand.number
        fix = Fix(hand, (right,)) if isinstance(right, e.Claim) else Fix(hand, widow=right)
        return Slip(likelihood, mistake, change, fix)

    def _taking(self, pot: Pot, players: Sequence[PlayerId], sign: int = 1) -> Difference:
        share = sign * (self.pots[pot] // len(players))
        next_takers: Sequence[PlayerId | Pot] = self.later.get(pot) or [pot]
        lost = -share * len(players) // len(next_takers)
        return [*((player, share) for player in players), *((taker, lost) for taker in next_takers)]

    def _retaking(self, claim: e.Claim, undone: Iterable[Pot] = ()) -> Difference:
        claims, pots = self.hand.claims, self.hand.pots_of(claim)
        back = (self._taking(pot, claims[pot], -1) for pot in {*pots, *undone} if pot in claims)
        return [
            part for change in (*back, *(self._taking(pot, claim.players) for pot in pots)) for part in change
        ]

    def _claims(self) -> Iterator[Slip]:
        hand = self.hand
        for pot in (pot for pot in self.pots if pot != KITTY):
            typed = hand.claims.get(pot, ())
            for player in (seat for seat in hand.table.seats if seat not in typed):
                took, fix = (
                    Mistake("claimer", hand.number, (player,), typed, (pot,), self.pots[pot]),
                    e.Claim(pot, (player,)),
                )
                if not typed:
                    # The fewer cards a player had left, the likelier that they played this one.
                    played = max(hand.size(player) - hand.left.get(player, 0), 0) / hand.size(player)
                    odds = (
                        MISSED_CLAIM * (0.5 + played / 2) * (1 if pot.kind in ("card", "poker") else RARE_POT)
                    )
                    yield self._slip(odds, took._replace(what="no claim"), self._retaking(fix), fix)._replace(
                        missed=fix
                    )
                    continue
                yield self._slip(WRONG_CLAIMER, took, self._retaking(fix), fix)
                if hand.table.rules.may_share(pot):
                    shared = e.Claim(pot, (*typed, player))
                    yield self._slip(
                        MISSED_SHARE, took._replace(what="share"), self._retaking(shared), shared
                    )
        for record in hand.records:
            if isinstance(record.entry, e.Claim):
                yield from self._false_claim(record.entry)

    def _false_claim(self, claim: e.Claim) -> Iterator[Slip]:
        hand = self.hand
        back = [part for pot in hand.pots_of(claim) for part in self._taking(pot, claim.players, -1)]
        nobody = [e.Claim(pot, ()) for pot in hand.pots_of(claim)]
        yield Slip(
            FALSE_CLAIM,
            Mistake("no pot", hand.number, claim.players, pots=(claim.pot,)),
            back,
            Fix(hand.number, tuple(nobody)),
        )
        for other in (pot for pot in self.pots if pot not in hand.claims and pot != KITTY):
            fix, mistake = (
                e.Claim(other, claim.players),
                Mistake("pot", hand.number, claim.players, pots=(other, claim.pot)),
            )
            yield Slip(
                WRONG_POT,
                mistake,
                self._retaking(fix, hand.pots_of(claim)),
                Fix(hand.number, (*(one for one in nobody if one.pot not in hand.pots_of(fix)), fix)),
            )

    def _counts(self, amounts: Sequence[int]) -> Iterator[Slip]:
        hand, price, out = self.hand, self.hand.table.rules.per_card, self.hand.out
        if out is None:
            return
        if not price:
            for other in (seat for seat in hand.table.seats if seat != out and KITTY in self.pots):
                yield Slip(
                    WRONG_CLAIMER,
                    Mistake("out", hand.number, (other,), (out,)),
                    self._kitty(other),
                    Fix(hand.number, left=((other, 0),)),
                )
            return
        for player, typed in hand.left.items():
            played = cards_claimed(hand, player) if hand.table.rules.won_by == "playing" else 0
            for more in {chips // price for chips in amounts} | {-1, 1}:
                if more and 1 <= typed + more <= hand.size(player) - played + 1:
                    mistake = Mistake(
                        "count", hand.number, (player,), figure=typed + more, typed_figure=typed
                    )
                    yield self._recount(
                        WRONG_COUNT * FALL_OFF ** (abs(more) - 1), mistake, {player: typed + more}
                    )
        for one, other in combinations(hand.table.seats, 2):
            swapped = {one: hand.left.get(other, 0), other: hand.left.get(one, 0)}
            if swapped[one] != swapped[other]:
                yield self._recount(SWAPPED_COUNTS, Mistake("swapped", hand.number, (one, other)), swapped)

    def _kitty(self, winner: PlayerId) -> Difference:
        chips, out = self.pots.get(KITTY, 0), self.hand.out
        return [] if out is None else [(winner, chips), (out, -chips)]

    def _recount(self, likelihood: float, mistake: Mistake, changed: dict[PlayerId, int]) -> Slip:
        hand, price = self.hand, self.hand.table.rules.per_card
        assert hand.out is not None
        counts = {seat: hand.left.get(seat, 0) for seat in hand.table.seats} | changed
        winner = min(counts, key=counts.__getitem__)
        change: Difference = [
            (seat, price * (hand.left.get(seat, 0) - left)) for seat, left in changed.items()
        ]
        change += [(winner, price * sum(counts.values())), (hand.out, -price * sum(hand.left.values()))]
        return Slip(
            likelihood, mistake, change + self._kitty(winner), Fix(hand.number, left=tuple(changed.items()))
        )

    def _sales(self, amounts: Sequence[int]) -> Iterator[Slip]:
        hand, table, typed = self.hand, self.hand.table, self.hand.widow
        if table.rules.widow == "dead" or isinstance(typed, e.Swap):
            return
        seller: PlayerId | Pot = table.widow_owner
        if table.rules.widow_price == "kitty":
            seller = KITTY if hand.out is None else hand.out
        for buyer in (seat for seat in table.seats if seat != table.widow_owner):
            if isinstance(typed, e.Sale) and buyer != typed.player:
                change: Difference = [(buyer, -typed.chips), (typed.player, typed.chips)]
                yield self._slip(
                    WRONG_SALE,
                    Mistake("buyer", hand.number, (buyer,), (typed.player,)),
                    change,
                    e.Sale(buyer, typed.chips),
                )
                continue
            was = typed.chips if isinstance(typed, e.Sale) else 0
            for more in (chips for chips in {*amounts, -was} if chips and was + chips >= 0):
                change, odds = [(seller, more), (buyer, -more)], FALL_OFF ** max(abs(more) - 3, 0)
                bought = Mistake(
                    "price" if was else "no sale", hand.number, (buyer,), figure=was + more, typed_figure=was
                )
                if was + more:
                    yield self._slip(
                        (WRONG_SALE if was else MISSED_SALE) * odds, bought, change, e.Sale(buyer, was + more)
                    )
                else:
                    yield self._slip(WRONG_SALE / 2, Mistake("unsold", hand.number), change, e.Keep())


def total(change: Difference) -> Counter[PlayerId | Pot]:
    summed: Counter[PlayerId | Pot] = Counter()
    for account, chips in change:
        summed[account] += chips
    return summed


SUGGESTED = 3
_MOST_PROVED = 40
# Two slips are looked for among this many of the latest hands, and each is off by at most this much.
_PAIR_HANDS, _PAIR_CHIPS = 25, 6
# A second slip makes a guess this much less likely than the product of the two.
_TWO_AT_ONCE = 50.0

Guess = tuple[Slip, ...]


class Explanation(NamedTuple):
    mistakes: tuple[Mistake, ...]  # they are a guess, and must be shown as one
    requests: tuple[Fix, ...]


def explanations(ledger: Ledger, count: AcceptCount) -> list[Explanation]:
    """The likeliest reasons why a count is off.

    Each slip's change is worked out by arithmetic; the likeliest guesses are then proved by a replay.
    """
    search = _Search(ledger.state, differences(ledger.state, count))
    # Among equals the later hand comes first: an older slip would more likely have been noticed.
    guesses = nlargest(_MOST_PROVED, search.singles(), key=_rank)
    guesses += nlargest(_MOST_PROVED, search.pairs(), key=_rank)
    trial = Ledger(ledger.journal.steps) if guesses else ledger
    proved = (guess for guess in sorted(guesses, key=_rank, reverse=True) if _agrees(trial, guess, count))
    return [
        Explanation(tuple(slip.mistake for slip in guess), _fixes(guess))
        for guess in islice(proved, SUGGESTED)
    ]


def _rank(guess: Guess) -> tuple[float, int]:
    likelihood = guess[0].likelihood * (guess[1].likelihood / _TWO_AT_ONCE if guess[1:] else 1)
    return likelihood, sum(slip.mistake.hand for slip in guess)


def _fixes(guess: Guess) -> tuple[Fix, ...]:
    return tuple(slip.fix for slip in guess)


def _agrees(trial: Ledger, guess: Guess, count: AcceptCount) -> bool:
    steps, made = len(trial.journal.steps), set[int]()
    try:
        for fix in _fixes(guess):
            change = trial.carry_out(fix)
            # Two slips are two, and not one fix that replaces the other.
            if made & {record.number for record in change.struck}:
                return False
            made |= {record.number for record in change.added}
        return not any(differences(trial.state, count).values())
    except Refusal:
        return False
    finally:
        trial.forget_after(steps)


def _hands_in_doubt(state: State) -> list[Hand]:
    """The hands since the last accepted count. A skipped hand among them could explain anything."""
    counts = (
        event.before.hand for event in reversed(state.events) if isinstance(event.record.entry, e.Count)
    )
    hands = state.settled[next(counts, 1) - 1 :]
    return [] if any(hand.skipped for hand in hands) else hands


class _Search:
    def __init__(self, state: State, off: Differences) -> None:
        self.state, self.off = state, off
        self.hands: list[HandSlips] = []  # the latest first
        later: Winners = {pot: (player,) for pot, player in state.end.awards} if state.end else {}
        for hand in reversed(_hands_in_doubt(state)):
            if not hand.by_cards:
                self.hands.append(HandSlips(state, hand, later))
            later = later | hand.winners()

    def singles(self) -> Iterator[Guess]:
        amounts = sorted({sign * chips for chips in self.off.values() for sign in (1, -1)})
        return ((slip,) for hand in self.hands for slip in hand.all(amounts) if self._fits(slip.change))

    def _fits(self, change: Difference) -> bool:
        summed = total(change)
        on_pots = sum(chips for account, chips in summed.items() if isinstance(account, Pot))
        if self.state.end and on_pots:
            # The pots were split, so every stack is off by a share, give or take an odd chip.
            seats = self.state.table.seats
            share = on_pots / len(seats)
            return all(abs(summed[who] + share * (who in seats) - off) < 1 for who, off in self.off.items())
        return all(summed[account] == off for account, off in self.off.items())

    def pairs(self) -> Iterator[Guess]:
        amounts = range(-_PAIR_CHIPS, _PAIR_CHIPS + 1)
        by_change: defaultdict[tuple[int, ...], list[Slip]] = defaultdict(list)
        missed: defaultdict[Pot, list[Slip]] = defaultdict(list)
        for slip in (slip for hand in self.hands[:_PAIR_HANDS] for slip in hand.all(amounts)):
            summed = total(slip.change)
            seen = tuple(summed[account] for account in self.off)
            rest = tuple(off - part for off, part in zip(self.off.values(), seen, strict=True))
            if any(seen) and any(rest):
                yield from ((slip, later) for later in by_change.get(rest, ()))
                by_change[seen].append(slip)
            if slip.missed and self.off.get(slip.missed.players[0], 1):
                yield from self._missed_twice(slip, missed[slip.missed.pot])
                missed[slip.missed.pot].append(slip)

    def _missed_twice(self, slip: Slip, later_ones: list[Slip]) -> Iterator[Guess]:
        """The guesses in which one pot was missed twice.

        Two claims of one pot do not add up: the first takes chips that the second would have had.
        """
        assert slip.missed is not None
        winner, chips = slip.change[0]
        for later in later_ones:
            assert later.missed is not None
            if later.mistake.hand > slip.mistake.hand and self._fits(
                [*later.change, (winner, chips), (later.missed.players[0], -chips)]
            ):
                yield slip, later._replace(mistake=later.mistake._replace(figure=later.change[0][1] - chips))
