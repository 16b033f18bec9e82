"""What the club needs to know of a night: who played, and what each won."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise
from sys import intern
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.effects import Account
from michigan_cli.game.ids import digest, moment_of
from michigan_cli.game.limits import LONGEST_PAUSE, MAX_NAME
from michigan_cli.game.money import Money
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.game.text import fold, spelling
from michigan_cli.ledger.journal import Journal
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.results import payouts
from michigan_cli.ledger.state import State

_NUMBER = re.compile("[0-9]+")
_OF_THE_BOOK = e.Paid, e.Rename  # entries that the cash book has a say in


class NameChange(NamedTuple):
    """A seat's change of name."""

    old: str
    at: int
    alone: bool  # it put right who sat in this one night, and says nothing of that person's other nights


class PotTaken(NamedTuple):
    """What one person had from one pot in one hand."""

    chips: int = 0
    pot: str = ""  # its label
    hand: int = 0


NO_POT = PotTaken()


class WidowFigures(NamedTuple):
    """What the widow has brought one person."""

    taken: int = 0  # in so many hands, bought or swapped for
    paid: int = 0
    made: int = 0  # in those hands: pots and others' cards left, less their own
    sold: int = 0  # what others paid them for it

    @property
    def net(self) -> int:
        return self.made + self.sold - self.paid


class Share(NamedTuple):
    """One person's night."""

    name: str
    hands: int
    payout: int
    chair: str  # from the name that they sat down with, so that it outlasts a rename and an export
    seated: bool
    named_at: int  # the moment when they got this name; 0 if the night began with it
    outs: int
    best_pot: PotTaken
    widow: WidowFigures
    changes: tuple[NameChange, ...]

    @property
    def took_part(self) -> bool:
        return bool(self.hands or self.payout)

    @property
    def former(self) -> list[str]:
        return [change.old for change in self.changes]

    def name_at(self, moment: int) -> str:
        return next((change.old for change in self.changes if change.at > moment), self.name)


class PaidLine(NamedTuple):
    """A payment that stands among a night's own entries."""

    number: int
    id: str  # empty unless an export gave it one
    date: str
    payer: str  # a chair, or the name of someone who has none
    payee: str
    chips: int
    stands: bool
    marked_at: int  # the moment when it was last taken back or brought back
    money: Money | None


class Reached(NamedTuple):
    """The sign that a renaming in every night has come to this one."""

    renaming: str  # its id
    stands: bool
    at: int  # the moment when that was last so decided here


class NightResult(NamedTuple):
    """A night as the club sees it: who played, and what each won."""

    name: str
    date: str
    ended: bool
    hands: int
    steps: int
    likeness: str  # of a night from an earlier release: the same for the same date, people and play
    begun: int  # the moment as of which its first names hold
    in_a_hand: bool  # one is open
    carried_from: str | None  # the id of the night whose pots it began with, if any; empty if not known
    players: tuple[str, ...]  # computers too
    reached: tuple[Reached, ...]
    shares: tuple[Share, ...]
    paid: tuple[PaidLine, ...]
    chip_value: Money | None
    origin: e.Origin  # without its past, which is long and seldom needed
    stray: bool = False  # its file was copied or renamed by hand
    lapsed: bool = False  # nobody ended it, and it is over by itself; only a club knows that

    @property
    def id(self) -> str:
        return self.origin.id

    @property
    def is_over(self) -> bool:
        return self.ended or self.lapsed

    @property
    def currency_key(self) -> str | None:
        """The currency of its chip value. None for a night that is counted in chips."""
        return self.chip_value and self.chip_value.currency_key

    @property
    def was_played(self) -> bool:
        return any(share.took_part for share in self.shares)

    @property
    def payouts(self) -> dict[str, int]:
        return {share.name: share.payout for share in self.shares}

    @property
    def was_contested(self) -> bool:
        """Whether more than one person took part."""
        return sum(share.took_part for share in self.shares) > 1

    def share_in(self, chair: str) -> Share | None:
        return next((share for share in self.shares if share.chair == chair), None)


def in_order(night: NightResult) -> tuple[str, int, str]:
    """The key that sorts nights as played. Where no time was kept, friday-2 comes before friday-10."""
    by_name = _NUMBER.sub(lambda number: number[0].zfill(MAX_NAME), night.name.casefold())
    return night.date, moment_of(night.id), by_name


def progress(night: NightResult) -> tuple[object, ...]:
    """How far along a copy is. Of two that hold the same, the greater counts."""
    so_far = night.ended, night.hands, bool(night.chip_value), sum(line.stands for line in night.paid)
    return night.origin.version, *so_far, not night.origin.anonymous, night.steps, not night.stray


def chairs_of(ledger: Ledger) -> dict[PlayerId, str]:
    first = dict(enumerate(ledger.journal.new.people))
    for event in ledger.state.events:
        if isinstance(join := event.record.entry, e.Join):
            first.setdefault(join.player, join.name)
    chairs, seen = {}, Counter[str]()
    for player, name in first.items():
        seen[key := spelling(name)] += 1
        chairs[PlayerId(player)] = key if seen[key] == 1 else f"{key}={seen[key]}"
    return {player: chairs[player] for player in ledger.state.roster.people(chairs)}


def result_of(ledger: Ledger) -> NightResult:
    state, journal, chairs = ledger.state, ledger.journal, chairs_of(ledger)
    name, owed, origin = state.roster.name, payouts(state), journal.origin()
    hands = Counter(chain.from_iterable(hand.table.seats for hand in state.settled if not hand.skipped))
    named_at, changes = _namings(state)
    outs = Counter(hand.out for hand in state.settled)
    pots, widows = _pots_and_widows(state)
    shares = tuple(
        Share(
            intern(name(player)),  # the same few fill years of nights
            hands[player],
            owed.get(player, 0),
            intern(chairs[player]),
            player in state.table.seats,
            named_at.get(player, 0),
            outs[player],
            pots.get(player, NO_POT),
            widows.get(player, WidowFigures()),
            changes.get(player, ()),
        )
        for player in state.roster.people(owed | chairs)
    )
    of_the_book = [record for record in journal.records if isinstance(record.entry, _OF_THE_BOOK)]
    marked = _last_marked(journal) if of_the_book else {}
    reached = {
        one.token: Reached(one.token, journal.stands(one.number), marked.get(one.number, one.at))
        for one in of_the_book
        if one.renames_everywhere
    }
    before_play = (event.record.entry for event in state.events_of(1))
    return NightResult(
        name=state.new.name,
        date=state.new.date,
        ended=state.end is not None,
        hands=len(state.settled),
        steps=len(journal.steps),
        likeness="" if moment_of(origin.id) else _likeness(state, shares),
        begun=journal.new.origin.version.touched or journal.records[0].at,
        in_a_hand=state.hand.open,
        carried_from=next((entry.night for entry in before_play if isinstance(entry, e.Carry)), None),
        players=tuple(intern(name(player)) for player in state.players()),
        reached=tuple(reached.values()),
        shares=shares,
        paid=tuple(_paid_lines(ledger, of_the_book, chairs, marked)),
        chip_value=state.new.chip_value,
        origin=origin._replace(past=(), had_ended=origin.had_ended or _had_lapsed(journal)),
    )


def _pots_and_widows(state: State) -> tuple[dict[Account, PotTaken], dict[Account, WidowFigures]]:
    """Each player's biggest pot, in the first hand to bring so much, and what the widow brought them."""
    most, made, paid, sold = (defaultdict[Account, int](int) for _ in range(4))
    best: dict[Account, tuple[Pot, int]] = {}
    taken = Counter[Account](hand.taker for hand in state.settled)
    for event, posting in state.posted():
        if (hand := event.closed) is None:
            continue
        taker = hand.taker
        for kind, payer, payee, chips in reversed(posting.transfers):
            if kind == "ante":
                break  # only antes are left, and they are most of a hand's transfers
            if kind == "pot" and chips > most[payee] and isinstance(payer, Pot):
                most[payee], best[payee] = chips, (payer, hand.number)
            if taker is None:
                continue
            if kind == "widow":
                paid[payer] += chips
                sold[payee] += chips
            elif payee == taker and kind in ("pot", "cards"):
                made[taker] += chips
            elif payer == taker and kind == "cards":
                made[taker] -= chips
    pots = {who: PotTaken(most[who], intern(pot.label), number) for who, (pot, number) in best.items()}
    return pots, {who: WidowFigures(taken[who], paid[who], made[who], sold[who]) for who in state.players()}


def _had_lapsed(journal: Journal) -> bool:
    """Whether there was too long a pause between one play and the next."""
    plays = [*(step.at for step in journal.plays(timed=True)), journal.new.origin.played]
    return any(later - earlier > LONGEST_PAUSE for later, earlier in pairwise(filter(None, plays)))


def _namings(state: State) -> tuple[dict[PlayerId, int], dict[PlayerId, tuple[NameChange, ...]]]:
    """When each newcomer and each renamed player got their name, and the names that they had before."""
    named_at: dict[PlayerId, int] = {}
    changes: dict[PlayerId, tuple[NameChange, ...]] = {}
    for record, before, *_ in state.events:
        entry = record.entry
        if isinstance(entry, e.Rename):
            everywhere = record.renames_everywhere
            at = moment_of(record.token) if everywhere else record.at
            change = NameChange(entry.old, at, not (everywhere or entry.moves_payments))
            named_at[entry.player], changes[entry.player] = at, (*changes.get(entry.player, ()), change)
        elif isinstance(entry, e.Join) and entry.player not in before.roster.names:
            named_at[entry.player] = record.at
    return named_at, changes


def _last_marked(journal: Journal) -> dict[int, int]:
    """For each record that was ever taken back, the moment when it was last taken back or brought back."""
    return {
        record.number: step.at
        for step, records in journal.steps_with_records()
        if not isinstance(step, e.Record)
        for record in records
    }


def _paid_lines(
    ledger: Ledger, records: list[e.Record], chairs: dict[PlayerId, str], marked: dict[int, int]
) -> Iterator[PaidLine]:
    for number, paid, *_ in records:
        if not isinstance(paid, e.Paid):
            continue
        payer, payee = (who if isinstance(who, str) else chairs.get(who) for who in (paid.payer, paid.payee))
        if payer and payee:
            date, stands = paid.date or ledger.state.new.date, ledger.journal.stands(number)
            marked_at = marked.get(number, 0)
            yield PaidLine(number, paid.id, date, payer, payee, paid.chips, stands, marked_at, paid.money)


def _likeness(state: State, shares: tuple[Share, ...]) -> str:
    """A digest that copies of one night share.

    By name, since an export of the night gives its players other ids. The payouts stand for the rules.
    """
    names = {player: fold(name) for player, name in state.roster.names.items()}
    play = [
        (
            [(names[seat], hand.left.get(seat, 0)) for seat in hand.table.seats],
            [who is not None and names[who] for who in (hand.table.dealer, hand.out, hand.taker)],
            sorted((pot.code, names[who]) for pot, winners in hand.winners().items() for who in winners),
            hand.widow.chips if isinstance(hand.widow, e.Sale) else 0,
        )
        for hand in state.settled
    ]
    return digest(state.new.date, sorted((fold(s.name), s.hands, s.payout) for s in shares), play)
