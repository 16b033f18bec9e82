"""What the club needs to know of a night. A stored one is replayed only when its bytes are new."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from michigan_cli import __version__
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import digest, moment_of
from michigan_cli.game.limits import MAX_NAME
from michigan_cli.game.money import Money
from michigan_cli.game.names import PlayerId
from michigan_cli.game.text import fold, spelling
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.results import payouts
from michigan_cli.ledger.state import State
from michigan_cli.night.stored import ledger_of
from michigan_cli.store.cache import key_of, read_cache, write_cache
from michigan_cli.store.database import NightDatabase
from michigan_cli.store.disk import read_if_there
from michigan_cli.store.documents import money_document, stored_money
from michigan_cli.store.shelf import Shelf

_NUMBER = re.compile("[0-9]+")


class Share(NamedTuple):
    """One person's night."""

    name: str
    hands: int
    payout: int
    chair: str  # from the name that they sat down with, so that it outlasts a rename and an export
    seated: bool
    former: tuple[str, ...]  # names

    @property
    def took_part(self) -> bool:
        return bool(self.hands or self.payout)


class PaidLine(NamedTuple):
    """A payment that stands among a night's own entries."""

    number: int
    id: str  # empty unless an export gave it one
    date: str
    payer: str  # a chair
    payee: str
    chips: int
    stands: bool
    marked_at: int  # the moment when it was last taken back or brought back
    money: Money | None


class NightResult(NamedTuple):
    name: str
    date: str
    ended: bool
    hands: int
    steps: int
    likeness: str  # of a night from an earlier release: the same for the same date, people and play
    players: tuple[str, ...]  # computers too
    shares: tuple[Share, ...]
    paid: tuple[PaidLine, ...]
    chip_value: Money | None
    origin: e.Origin
    stray: bool = False  # its file was copied or renamed by hand

    @property
    def id(self) -> str:
        return self.origin.id

    @property
    def was_played(self) -> bool:
        return any(share.took_part for share in self.shares)

    def share_in(self, chair: str) -> Share | None:
        return next((share for share in self.shares if share.chair == chair), None)


def in_order(night: NightResult) -> tuple[str, int, str]:
    """As played. Where an earlier release kept no time, friday-2 comes before friday-10."""
    by_name = _NUMBER.sub(lambda number: number[0].zfill(MAX_NAME), night.name.casefold())
    return night.date, moment_of(night.id), by_name


def progress(night: NightResult) -> tuple[object, ...]:
    """Of two copies of a night, the greater counts."""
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
    state, chairs, origin = ledger.state, chairs_of(ledger), ledger.journal.origin()
    name, owed = state.roster.name, payouts(state)
    hands = Counter(seat for hand in state.settled if not hand.skipped for seat in hand.table.seats)
    renames = [event.record.entry for event in state.events if isinstance(event.record.entry, e.Rename)]
    shares = tuple(
        Share(
            name(player),
            hands[player],
            owed.get(player, 0),
            chairs[player],
            player in state.table.seats,
            tuple(rename.old for rename in renames if rename.player == player),
        )
        for player in state.roster.people(owed | chairs)
    )
    return NightResult(
        name=state.new.name,
        date=state.new.date,
        ended=state.end is not None,
        hands=len(state.settled),
        steps=len(ledger.journal.steps),
        likeness="" if moment_of(origin.id) else _likeness(state, shares),
        players=tuple(map(name, state.players())),
        shares=shares,
        paid=tuple(_paid_lines(ledger, chairs)),
        chip_value=state.new.chip_value,
        origin=origin,
    )


def _paid_lines(ledger: Ledger, chairs: dict[PlayerId, str]) -> Iterator[PaidLine]:
    journal = ledger.journal
    marked = {
        record.number: step.at
        for step, records in journal.steps_with_records()
        if not isinstance(step, e.Record)
        for record in records
    }
    for number, paid, *_ in journal.records:
        if isinstance(paid, e.Paid) and paid.payer in chairs and paid.payee in chairs:
            date, people = paid.date or ledger.state.new.date, (chairs[paid.payer], chairs[paid.payee])
            stands = journal.stands(number), marked.get(number, 0)
            yield PaidLine(number, paid.id, date, *people, paid.chips, *stands, paid.money)


def _likeness(state: State, shares: tuple[Share, ...]) -> str:
    """By name, since an export of the night gives its players other ids. The payouts stand for the rules."""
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


_CACHE_VERSION = f"{__version__} {NightResult._fields} {Share._fields} {PaidLine._fields} {e.Origin._fields}"


class StoredResults:
    """Each night goes by the name that finds its file."""

    def __init__(self) -> None:
        self.nights: dict[Path, NightResult] = {}
        self.unreadable: dict[Path, Refusal] = {}
        self._cached, self._rows = read_cache(_CACHE_VERSION), dict[str, Any]()
        shelf = Shelf.of_nights()
        for path in shelf.paths():
            try:
                night = self._result_in(path)
            except Refusal as refusal:
                self.unreadable[path] = refusal
                continue
            label = shelf.label(path, night.name)
            self.nights[path] = night if label == night.name else night._replace(name=label, stray=True)

    def _result_in(self, path: Path) -> NightResult:
        key = key_of(read_if_there(path) or b"")
        if key in self._cached:
            self._rows[key] = self._cached[key]
            return _from_row(self._rows[key])
        database = NightDatabase(path)
        night = result_of(ledger_of(database))
        self.remember(database.contents, night)
        return night

    def remember(self, contents: bytes, night: NightResult) -> None:
        value = night.chip_value and money_document(night.chip_value)
        paid = [(*line[:-1], line.money and money_document(line.money)) for line in night.paid]
        self._rows[key_of(contents)] = [*night[:8], paid, value, night.origin]

    def keep(self) -> None:
        """For the next reader. Call it last, since a command that refuses changes no file."""
        if self._rows.keys() != self._cached.keys():
            write_cache(_CACHE_VERSION, self._rows)


def _from_row(row: list[Any]) -> NightResult:
    *facts, players, shares, paid, value, (own_id, version, *origin) = row
    return NightResult._make(
        (
            *facts,
            tuple(players),
            tuple(Share._make((*share[:-1], tuple(share[-1]))) for share in shares),
            tuple(PaidLine._make((*line[:-1], line[-1] and stored_money(line[-1]))) for line in paid),
            value and stored_money(value),
            e.Origin(own_id, e.Version(*version), *origin),
            False,
        )
    )
