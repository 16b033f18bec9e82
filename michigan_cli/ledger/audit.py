"""From real stacks that disagree with the books, the single slips that would explain it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import combinations, islice
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.cards import Card, code, label
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.text import counted
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.checks import no_stacks
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.words import shell_quote
from michigan_cli.notation.writing import entry_line

SUGGESTED = 3
# How likely each kind of slip is, relative to the others. These are judgements, not measurements.
MISSED_CLAIM, WRONG_CLAIMER, WRONG_COUNT, MISSED_SALE = 10.0, 6.0, 5.0, 4.0
WRONG_SALE, SWAPPED_COUNTS, FALSE_CLAIM, WRONG_POT = 2.0, 0.5, 1.0, 0.001
# A difference of more than one chip is this much less likely, for each further chip, as a count or a price.
FALL_OFF = 0.7

Effect = list[tuple[PlayerId | None, int]]


class Slip(NamedTuple):
    likelihood: float
    hand: int
    text: str
    effect: Effect  # on the stacks, were it put right; None stands for a pot still lying
    fix: e.Entry | None  # entered with --hand
    strike: int | None = None  # a record to undo first


class Explanation(NamedTuple):
    text: str
    commands: list[str]


def differences(books: Books, counts: Mapping[PlayerId, int]) -> dict[PlayerId, int]:
    """Counted less the books, zeros included."""
    if books.new.chips is None:
        raise no_stacks()
    if books.hand.open:
        raise Refusal(
            f"Hand {books.hand.number} is open: stacks are counted between hands, before the ante.",
            "Finish it first: michigan settle",
        )
    stacks, shares = books.stacks(), books.leftover_shares() if books.end else {}
    return {player: chips - stacks[player] - shares.get(player, 0) for player, chips in counts.items()}


def explanations(ledger: Ledger, counts: Mapping[PlayerId, int]) -> list[Explanation]:
    """Each slip's effect is worked out by arithmetic; the likeliest are then proved by a real replay."""
    books = ledger.books
    search = _Search(books, differences(books, counts))
    fitting = [slip for slip in search.slips() if search.fits(slip.effect)]
    # Among equals the later hand comes first: an older slip would more likely have been noticed.
    fitting.sort(key=lambda slip: (-slip.likelihood, -slip.hand))
    proved = (slip for slip in fitting[:40] if _makes_stacks_agree(ledger, slip, counts))
    return [Explanation(slip.text, _commands(books, slip)) for slip in islice(proved, SUGGESTED)]


def _makes_stacks_agree(ledger: Ledger, slip: Slip, counts: Mapping[PlayerId, int]) -> bool:
    trial = Ledger(ledger.journal.steps)
    try:
        if slip.strike:
            trial.undo(slip.strike)
        if slip.fix:
            trial.add([slip.fix], slip.hand, correction=True)
    except Refusal:
        return False
    return not any(differences(trial.books, counts).values())


def _commands(books: Books, slip: Slip) -> list[str]:
    commands = [f"undo {slip.strike}"] if slip.strike else []
    if slip.fix:
        commands.append(f"{entry_line(slip.fix, books.roster.name, shell_quote, code)} --hand {slip.hand}")
    return commands


class _Search:
    def __init__(self, books: Books, difference: dict[PlayerId, int]) -> None:
        self.books, self.difference, self.name = books, difference, books.roster.name
        # Who next took each pot after the hand being searched: they gain what is not taken before.
        self.next_taker: dict[Card, PlayerId] = dict(books.end.awards) if books.end else {}

    def fits(self, effect: Effect) -> bool:
        total: Counter[PlayerId | None] = Counter()
        for player, chips in effect:
            total[player] += chips
        if self.books.end and total[None]:
            # The pots were split, so every stack is off by a share, give or take an odd chip.
            shares = self.books.leftover_shares()
            share = total[None] / len(shares)
            return all(abs(total[p] + share * (p in shares) - off) < 1 for p, off in self.difference.items())
        return all(total[player] == off for player, off in self.difference.items())

    def slips(self) -> Iterator[Slip]:
        for hand in reversed(self.books.settled):
            if not hand.by_cards:
                yield from self._claim_slips(hand)
                yield from self._count_slips(hand)
                yield from self._sale_slips(hand)
            self.next_taker.update(hand.claims)

    def _gain(self, gainer: PlayerId, loser: PlayerId) -> int:
        """What one must have had from the other, as far as either was counted."""
        return self.difference[gainer] if gainer in self.difference else -self.difference.get(loser, 0)

    def _claim_slips(self, hand: Hand) -> Iterator[Slip]:
        pots, where = hand.pots_with_ante(), f"in hand {hand.number}"
        numbers = {r.entry.card: r.number for r in hand.records if isinstance(r.entry, e.Claim)}

        def taking(card: Card, player: PlayerId, sign: int = 1) -> Effect:
            return [(player, sign * pots[card]), (self.next_taker.get(card), -sign * pots[card])]

        for card, pot in pots.items():
            typed = hand.claims.get(card)
            for player in hand.table.seats:
                took, fix = f"{self.name(player)} took {label(card)} ({pot}) {where}", e.Claim(card, player)
                if typed is None:
                    # The fewer cards a seat had left, the likelier that it played this one.
                    played = max(hand.size(player) - hand.left.get(player, 0), 0) / hand.size(player)
                    text = f"{took}, and it was not typed."
                    yield Slip(
                        MISSED_CLAIM * (0.5 + played / 2), hand.number, text, taking(card, player), fix
                    )
                elif player != typed:
                    text = f"{took}, not {self.name(typed)}."
                    yield Slip(WRONG_CLAIMER, hand.number, text, [(player, pot), (typed, -pot)], fix)
            if typed is None:
                continue
            back, not_that = taking(card, typed, -1), f"{label(card)} {where}."
            text = f"{self.name(typed)} did not take {not_that}"
            yield Slip(FALSE_CLAIM, hand.number, text, back, None, numbers[card])
            for other in pots.keys() - hand.claims.keys():
                text, fix = f"{self.name(typed)} took {label(other)}, not {not_that}", e.Claim(other, typed)
                yield Slip(WRONG_POT, hand.number, text, back + taking(other, typed), fix, numbers[card])

    def _count_slips(self, hand: Hand) -> Iterator[Slip]:
        out, price, where = hand.out, hand.table.rules.per_card, f"in hand {hand.number}"
        if out is None or not price:
            return

        def recount(likelihood: float, text: str, changed: dict[PlayerId, int]) -> Slip:
            counts = {seat: hand.left.get(seat, 0) for seat in hand.table.seats} | changed
            winner = min(counts, key=counts.__getitem__)
            effect: Effect = [
                (seat, price * (hand.left.get(seat, 0) - left)) for seat, left in changed.items()
            ]
            effect += [(winner, price * sum(counts.values())), (out, -price * sum(hand.left.values()))]
            fix = e.Settle(winner, tuple(item for item in counts.items() if item[1]))
            return Slip(likelihood, hand.number, text, effect, fix)

        for player, typed in hand.left.items():
            more = self._gain(out, player) // price
            if more and 1 <= typed + more <= hand.size(player) - hand.boodles_won(player) + 1:
                text = f"{self.name(player)} had {counted(typed + more, 'card')} left {where}, not {typed}."
                yield recount(WRONG_COUNT * FALL_OFF ** (abs(more) - 1), text, {player: typed + more})
        for one, other in combinations(hand.table.seats, 2):
            swapped = {one: hand.left.get(other, 0), other: hand.left.get(one, 0)}
            if self._gain(one, other):
                text = f"The counts of {self.name(one)} and {self.name(other)} were swapped {where}."
                yield recount(SWAPPED_COUNTS, text, swapped)

    def _sale_slips(self, hand: Hand) -> Iterator[Slip]:
        dealer, typed = hand.table.dealer, hand.widow
        if hand.table.rules.widow == "dead" or isinstance(typed, e.Swap):
            return
        for buyer in hand.table.seats:
            bought, chips = (
                f"{self.name(buyer)} bought the widow of hand {hand.number}",
                self._gain(dealer, buyer),
            )
            effect: Effect = [(dealer, chips), (buyer, -chips)]
            odds = FALL_OFF ** max(abs(chips) - 3, 0)
            if buyer == dealer:
                continue
            if not isinstance(typed, e.Sale):
                if chips > 0:
                    text = f"{bought} for {chips}, and it was not typed."
                    yield Slip(MISSED_SALE * odds, hand.number, text, effect, e.Sale(buyer, chips))
            elif buyer != typed.player:
                text, effect = f"{bought}, not {self.name(typed.player)}.", [(buyer, -typed.chips)]
                effect.append((typed.player, typed.chips))
                yield Slip(WRONG_SALE, hand.number, text, effect, e.Sale(buyer, typed.chips))
            elif (price := typed.chips + chips) > 0:
                text = f"{bought} for {price}, not {typed.chips}."
                yield Slip(WRONG_SALE * odds, hand.number, text, effect, e.Sale(buyer, price))
            elif price == 0:
                yield Slip(
                    WRONG_SALE / 2,
                    hand.number,
                    f"Nobody bought the widow of hand {hand.number}.",
                    effect,
                    e.Keep(),
                )
