"""The night at one moment, as every screen needs it. Nothing in it changes afterwards."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from michigan_cli.club.club import list_of
from michigan_cli.club.debts import Due
from michigan_cli.game.describe import in_words
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger import results
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.phase import Choices
from michigan_cli.night.phones import last_tap, speaks_for
from michigan_cli.night.views import HandView, Happening, SeatView, hand_view, happenings, seat_view

HISTORY = 60


class LastTap(NamedTuple):
    number: int
    words: str


class Own(NamedTuple):
    """All that differs from one phone to the next, and so the only place for a hidden card."""

    view: SeatView
    speaks_for: list[PlayerId]
    last_tap: LastTap | None


class Ending(NamedTuple):
    finals: dict[PlayerId, int]
    dues: list[tuple[PlayerId | None, PlayerId | None, Due]]  # with the payer and the payee
    other_debts: bool


class Public(NamedTuple):
    names: dict[PlayerId, str]
    people: list[PlayerId]
    phones: set[PlayerId]
    choices: Choices
    hand: HandView
    last_hand: HandView | None
    history: list[Happening]
    ending: Ending | None


class Snapshot(NamedTuple):
    public: Public
    seats: dict[str, PlayerId]  # by phone
    own: dict[PlayerId | None, Own]  # None is anyone who watches


def take_snapshot(ledger: Ledger, path: Path, seats: Mapping[str, PlayerId]) -> Snapshot:
    state, watching = ledger.state, seat_view(ledger)
    people = state.roster.people(dict.fromkeys([*state.players(), *state.roster.names]))
    # The host may have struck a newcomer's joining.
    seats = {phone: player for phone, player in seats.items() if player in people}
    phones = set(seats.values())
    public = Public(
        names=dict(state.roster.names),
        people=people,
        phones=phones,
        choices=watching.phase.may,
        hand=hand_view(state, state.hand),
        last_hand=hand_view(state, state.settled[-1]) if state.settled else None,
        history=happenings(ledger, HISTORY),
        ending=_ending(ledger, path) if state.end else None,
    )
    own: dict[PlayerId | None, Own] = {None: Own(watching, [], None)}
    for player in phones:
        own[player] = Own(
            seat_view(ledger, player), speaks_for(state, player, phones), _last_tap(ledger, player)
        )
    return Snapshot(public, seats, own)


def _last_tap(ledger: Ledger, player: PlayerId) -> LastTap | None:
    with suppress(Refusal):
        records = last_tap(ledger, player)
        said = next((record for record in records if not record.automatic), records[0])
        return LastTap(records[0].number, in_words(said.entry, ledger.state.roster.name))
    return None


def _ending(ledger: Ledger, path: Path) -> Ending:
    cash, called = list_of(ledger, path), ledger.state.roster.called
    dues = [(called(due.payer[0]), called(due.payee[0]), due) for due in cash.due]
    return Ending(results.finals(ledger.state), dues, cash.other_debts)
