"""A count of the real chips, compared with the entries: what differs, why it might, and the way on."""

from collections.abc import Mapping
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.effects import Account
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.ledger.audit import Explanation, explanations
from michigan_cli.ledger.checks import check_may_count, differences, uncounted
from michigan_cli.ledger.state import State
from michigan_cli.ledger.transfers import antes_at
from michigan_cli.night.night import Night

Figures = dict[PlayerId | Pot, int]


def to_count(night: Night) -> Figures:
    """What should lie on the table: the people's stacks, if the night keeps them, and the pots."""
    state = night.read().state
    check_may_count(state, stacks=False)
    stacks = state.real_stacks()
    people = state.roster.people(state.table.seats) if state.new.chips is not None else []
    figures: Figures = {seat: stacks[seat] for seat in people}
    figures.update({} if state.end else state.pots().items())
    return figures


def _antes_of(state: State) -> Mapping[Account, int]:
    """What the coming hand's antes do to each stack and pot."""
    return {} if state.end else antes_at(state.table).totals


def as_they_lie(night: Night) -> Figures:
    """As `to_count`, but with the antes where a misdeal or an undo has left them on the table."""
    ledger = night.read()
    down = _antes_of(ledger.state) if ledger.antes_are_down() else {}
    return {account: chips + down.get(account, 0) for account, chips in to_count(night).items()}


def before_the_antes(night: Night, count: r.AcceptCount) -> r.AcceptCount:
    """A count of what lies there, less the antes, if they are known to be down or are all that differs."""
    ledger, expected = night.read(), to_count(night)
    down, counted = _antes_of(ledger.state), Figures([*count.stacks, *count.pots])
    if counted.keys() != expected.keys():
        raise Refusal("That count is of other players or pots.", "Count again.")
    only_antes = all(chips == expected[one] + down.get(one, 0) for one, chips in counted.items())
    if not (only_antes or ledger.antes_are_down()):
        return count
    pots = tuple((pot, chips - down.get(pot, 0)) for pot, chips in count.pots)
    for pot, chips in pots:
        if chips < 0:
            raise Refusal(
                f"{pot.label} has less than this hand's ante.", "Put the antes on, and count again."
            )
    return r.AcceptCount(tuple((seat, chips - down.get(seat, 0)) for seat, chips in count.stacks), pots)


class Comparison(NamedTuple):
    request: r.AcceptCount  # that accepts it
    counted: list[PlayerId | Pot]
    off: Figures  # counted, less what it should be
    guesses: list[Explanation]
    obstacle: Refusal | None  # to accepting the count
    is_whole: bool  # every stack was counted
    has_stacks: bool

    @property
    def surplus(self) -> int:
        """The chips too many, where the count cannot stand for that reason."""
        return sum(self.off.values()) if self.obstacle and self.is_whole else 0

    @property
    def way_on(self) -> r.Request | None:
        """The one request that carries on from these figures, if there is one."""
        if not self.obstacle:
            return self.request
        mend = self.refusal().suggestion
        if not isinstance(mend, r.Enter):
            return None
        return r.Several((mend, self.request)) if self.surplus else mend

    def refusal(self) -> Refusal:
        cause, start = "No likely slip explains the difference.", "If the count is right"
        if self.guesses:
            cause, start = "The count differs from what was entered.", "If no guess is right"
        if not self.obstacle:
            return Refusal(cause, f"{start}, carry on from it.", self.request)
        if self.is_whole:
            return Refusal(f"{cause} {self.obstacle.cause}", self.obstacle.hint, self.obstacle.suggestion)
        if not (self.guesses or sum(self.off.values())):
            stacks = tuple((who, chips) for who, chips in self.off.items() if not isinstance(who, Pot))
            pots = tuple((pot, chips) for pot, chips in self.off.items() if isinstance(pot, Pot))
            return Refusal(cause, f"{start}, enter the difference.", r.enter(e.Adjust(stacks, pots=pots)))
        if not self.has_stacks:
            return Refusal(cause, f"{start}, say who gains or loses the difference.", r.Begin(e.Adjust))
        return Refusal(cause, f"{start}, count every stack and pot.", r.Begin(e.Count))


def compare(night: Night, count: r.AcceptCount, guessing: bool = True) -> Comparison:
    ledger, obstacle = night.read(), None
    compared, is_whole = differences(ledger.state, count), not uncounted(ledger.state, count)
    off = {account: chips for account, chips in compared.items() if chips}
    guesses = explanations(ledger, count) if off and guessing else []
    try:
        if off:
            night.try_out(count)
    except Refusal as refusal:
        obstacle = refusal
    return Comparison(
        count, list(compared), off, guesses, obstacle, is_whole, ledger.state.new.chips is not None
    )
