"""The points of a replay at which chips are booked, and to which it can be wound back."""

from collections.abc import Mapping
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.names import Roster
from michigan_cli.game.pots import Pot
from michigan_cli.game.table import Table
from michigan_cli.ledger.hand import Hand


class Moment(NamedTuple):
    """The night at one point, but for its hands' entries and its chips. No part of it changes afterwards."""

    new: e.New
    roster: Roster
    hand: int
    table: Table
    misdeals: int
    late: Mapping[Pot, int]
    deferred: tuple[e.Record, ...]
    end: e.End | None
    pot_adjusted_in: int


class Event(NamedTuple):
    """A hand's closing, or any entry that is no part of a hand."""

    record: e.Record
    before: Moment
    closed: Hand | None = None
