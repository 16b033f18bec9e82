"""From real stacks that disagree with the books, guesses at the one or two slips that would explain it."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.pots import Pot
from michigan_cli.game.requests import AcceptCount, Request
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.counting import Differences, differences
from michigan_cli.ledger.hand import Hand, Winners
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.slips import Effect, HandSlips, Slip, total

SUGGESTED = 3
_MOST_PROVED = 40
# Two slips are looked for among this many of the latest hands, and each is off by at most this much.
_PAIR_HANDS, _PAIR_CHIPS = 25, 6
# A second slip makes a guess this much less likely than the product of the two.
_TWO_AT_ONCE = 50.0

Guess = tuple[Slip, ...]


class Explanation(NamedTuple):
    text: str  # what would have happened; it is a guess, and must be shown as one
    requests: tuple[Request, ...]


def explanations(ledger: Ledger, count: AcceptCount) -> list[Explanation]:
    """Each slip's effect is worked out by arithmetic; the likeliest guesses are then proved by a replay."""
    search = _Search(ledger.books, differences(ledger.books, count))
    # Among equals the later hand comes first: an older slip would more likely have been noticed.
    guesses = nlargest(_MOST_PROVED, search.singles(), key=_rank)
    guesses += nlargest(_MOST_PROVED, search.pairs(), key=_rank)
    trial = Ledger(ledger.journal.steps) if guesses else ledger
    proved = (guess for guess in sorted(guesses, key=_rank, reverse=True) if _agrees(trial, guess, count))
    return [
        Explanation(" And: ".join(slip.text for slip in guess), _fixes(guess))
        for guess in islice(proved, SUGGESTED)
    ]


def _rank(guess: Guess) -> tuple[float, int]:
    likelihood = guess[0].likelihood * (guess[1].likelihood / _TWO_AT_ONCE if guess[1:] else 1)
    return likelihood, sum(slip.hand for slip in guess)


def _fixes(guess: Guess) -> tuple[Request, ...]:
    return tuple(fix for slip in guess for fix in slip.fixes)


def _agrees(trial: Ledger, guess: Guess, count: AcceptCount) -> bool:
    steps, made = len(trial.journal.steps), set[int]()
    try:
        for fix in _fixes(guess):
            change = trial.carry_out(fix)
            # Two slips are two, and not one fix that replaces the other.
            if made & {record.number for record in change.struck}:
                return False
            made |= {record.number for record in change.added}
        return not any(differences(trial.books, count).values())
    except Refusal:
        return False
    finally:
        trial.forget_after(steps)


def _hands_in_doubt(books: Books) -> list[Hand]:
    """Those since the last accepted count. A skipped hand among them could explain anything."""
    counts = (
        event.before.hand for event in reversed(books.events) if isinstance(event.record.entry, e.Count)
    )
    hands = books.settled[next(counts, 1) - 1 :]
    return [] if any(hand.skipped for hand in hands) else hands


class _Search:
    def __init__(self, books: Books, off: Differences) -> None:
        self.books, self.off = books, off
        self.hands: list[HandSlips] = []  # the latest first
        later: Winners = {pot: (player,) for pot, player in books.end.awards} if books.end else {}
        for hand in reversed(_hands_in_doubt(books)):
            if not hand.by_cards:
                self.hands.append(HandSlips(books, hand, later))
            later = later | hand.winners()

    def singles(self) -> Iterator[Guess]:
        amounts = sorted({sign * chips for chips in self.off.values() for sign in (1, -1)})
        return ((slip,) for hand in self.hands for slip in hand.all(amounts) if self._fits(slip.effect))

    def _fits(self, effect: Effect) -> bool:
        summed = total(effect)
        on_pots = sum(chips for account, chips in summed.items() if isinstance(account, Pot))
        if self.books.end and on_pots:
            # The pots were split, so every stack is off by a share, give or take an odd chip.
            seats = self.books.table.seats
            share = on_pots / len(seats)
            return all(abs(summed[who] + share * (who in seats) - off) < 1 for who, off in self.off.items())
        return all(summed[account] == off for account, off in self.off.items())

    def pairs(self) -> Iterator[Guess]:
        amounts = range(-_PAIR_CHIPS, _PAIR_CHIPS + 1)
        by_effect: defaultdict[tuple[int, ...], list[Slip]] = defaultdict(list)
        missed: defaultdict[Pot, list[Slip]] = defaultdict(list)
        for slip in (slip for hand in self.hands[:_PAIR_HANDS] for slip in hand.all(amounts)):
            summed = total(slip.effect)
            seen = tuple(summed[account] for account in self.off)
            rest = tuple(off - part for off, part in zip(self.off.values(), seen, strict=True))
            if any(seen) and any(rest):
                yield from ((slip, later) for later in by_effect.get(rest, ()))
                by_effect[seen].append(slip)
            if slip.missed and self.off.get(slip.missed.players[0], 1):
                yield from self._missed_twice(slip, missed[slip.missed.pot])
                missed[slip.missed.pot].append(slip)

    def _missed_twice(self, slip: Slip, later_ones: list[Slip]) -> Iterator[Guess]:
        """Two claims of one pot do not add up: the first takes chips that the second would have had."""
        assert slip.missed is not None
        winner, chips = slip.effect[0]
        for later in later_ones:
            assert later.missed is not None
            if later.hand > slip.hand and self._fits(
                [*later.effect, (winner, chips), (later.missed.players[0], -chips)]
            ):
                pot = f"({later.effect[0][1]})"
                yield slip, later._replace(text=later.text.replace(pot, f"({later.effect[0][1] - chips})", 1))
