"""What each of a night's latest requests did, and whose real chips and cards must follow it.

All of it comes from the journal, by playing its last steps again. So it is the same whoever made the
request, and after a restart.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from michigan_cli.game import effects as fx
from michigan_cli.game import entries as e
from michigan_cli.game.cards import label
from michigan_cli.game.describe import in_full, recount_in_words
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.doubts import doubts_about, stack_doubts
from michigan_cli.ledger.journal import by_request, command_of, request_of_step
from michigan_cli.ledger.ledger import Ledger, change_of
from michigan_cli.ledger.position import position
from michigan_cli.night.outcome import joined, outcome_of

STEPS_KEPT = 400  # some twenty hands, where everyone taps
STAND_IN = "computer."  # in the token of a move that a computer made for a person; no tap's has a full stop
AFTER_A_COUNT = ".counted"  # in the token of a request that makes the entries agree with the real chips
Way = Literal["entered", "corrected", "taken back", "brought back"]


class Mention(NamedTuple):
    """An entry as the whole table may hear of it."""

    number: int
    hand: int
    kind: type[e.Entry]
    sentence: str
    automatic: bool
    card: str = ""  # that was led


class Done(NamedTuple):
    """A request that was carried out, from a phone or by the host."""

    step: int  # its first, in the journal
    at: int
    by: PlayerId | None
    how: Way
    items: tuple[Mention, ...]
    gone: tuple[Mention, ...]  # what a correction took out with no successor
    outcome: fx.Outcome
    hand: int  # that the table was in
    seats: tuple[PlayerId, ...]  # and who sat at it
    by_stand_in: bool = False
    after_a_count: bool = False  # so that no real chip moves for it


def mention_of(ledger: Ledger, record: e.Record, names: dict[PlayerId, str]) -> Mention:
    entry = record.entry
    return Mention(
        record.number,
        ledger.hand_of(record),
        type(entry),
        _recounted(ledger, record, names) or in_full(entry, names.__getitem__, first=True),
        record.automatic or STAND_IN in record.token,
        label(entry.card) if isinstance(entry, e.Lead) else "",
    )


def _recounted(ledger: Ledger, record: e.Record, names: dict[PlayerId, str]) -> str:
    """The counts that differ, in words, for a settle that has replaced another."""
    struck = (ledger.journal.record(number).entry for number in record.strikes)
    old = next((entry for entry in struck if isinstance(entry, e.Settle)), None)
    return (
        recount_in_words(old, record.entry, names.__getitem__)
        if old and isinstance(record.entry, e.Settle)
        else ""
    )


class News:
    """The news of one journal, as it grows.

    What it remembers is of steps that it has just found still there.
    """

    def __init__(self) -> None:
        self._steps: list[e.Step] = []
        self._ledger: Ledger | None = None  # of those steps
        self._done: list[Done] = []

    def of(self, ledger: Ledger) -> tuple[Done, ...]:
        """The latest requests, the oldest first."""
        steps = list(ledger.journal.steps)
        start, known = _start_of_request(steps, len(steps) - STEPS_KEPT), len(self._steps)
        own, self._ledger = self._ledger, None
        if own is None or known < start or steps[:known] != self._steps:
            own, known = Ledger(steps[:start]), start
            self._done = [_beginning(steps[0])]
        self._done += [_follow(own, request) for request in by_request(steps[known:])]
        self._done = [done for done in self._done if done.step >= start or start == 1]
        self._steps, self._ledger = steps, own
        return tuple(self._done)


def _start_of_request(steps: Sequence[e.Step], place: int) -> int:
    place = max(place, 1)
    while place > 1 and request_of_step(steps[place], place) == request_of_step(steps[place - 1], place - 1):
        place -= 1
    return place


def _beginning(step: e.Step) -> Done:
    ledger = Ledger([step])
    first = ledger.journal.record(1)
    item, outcome = mention_of(ledger, first, {}), fx.Outcome([], ledger.state.cast)
    return Done(0, first.at, first.by, "entered", (item,), (), outcome, 1, ledger.state.table.seats)


def _follow(ledger: Ledger, steps: list[e.Step]) -> Done:
    """Adds one request's steps to the ledger."""
    journal, first = ledger.journal, steps[0]
    place, hand, seats = len(journal.steps), ledger.state.hand.number, ledger.state.table.seats
    outcomes = [_follow_command(ledger, list(command)) for _, command in groupby(steps, command_of)]
    records = [record for at in range(place, len(journal.steps)) for record in journal.about(at)]
    fixes = [record for record in records if isinstance(record.entry, e.Fixed)]
    entered = [record for record in records if record not in fixes] or fixes
    gone = [journal.record(number) for fix in fixes for number in fix.strikes]
    names, outcome = ledger.names(), joined(outcomes)
    token = "" if isinstance(first, e.Redo) else first.token
    by_stand_in, after_a_count = STAND_IN in token, token.endswith(AFTER_A_COUNT)
    return Done(
        step=place,
        at=first.at,
        by=None if isinstance(first, e.Redo) or by_stand_in else first.by,
        how=_how(first),
        items=tuple(mention_of(ledger, one, names) for one in entered),
        gone=tuple(mention_of(ledger, one, names) for one in gone) if isinstance(first, e.Record) else (),
        outcome=_without_moves(outcome) if after_a_count else outcome,
        hand=hand,
        seats=seats,
        by_stand_in=by_stand_in,
        after_a_count=after_a_count,
    )


def _without_moves(outcome: fx.Outcome) -> fx.Outcome:
    """The outcome of a correction that the real chips agree with already."""
    effects = [
        one._replace(moves=[]) if isinstance(one, fx.ResultsChanged) else one for one in outcome.effects
    ]
    return outcome._replace(effects=effects)


def _how(step: e.Step) -> Way:
    if isinstance(step, e.Record):
        return "corrected" if step.correction else "entered"
    return "taken back" if isinstance(step, e.Undo) else "brought back"


def _follow_command(ledger: Ledger, steps: list[e.Step]) -> fx.Outcome:
    if not steps[0].at:  # it was read from a file, so no table is waiting to hear of it
        ledger.follow(steps)
        return fx.Outcome([], ledger.state.cast)
    journal = ledger.journal
    before, stacks = position(ledger), ledger.state.stacks()
    step_before, first_new = journal.steps[-1], journal.next_number
    change = change_of(ledger, ledger.follow(steps), first_new)
    if change.added:
        change.warnings += [
            *doubts_about(ledger, change.added, step_before),
            *stack_doubts(ledger.state, stacks),
        ]
    return outcome_of(ledger, change, before)


# Who must act


def chips_to_move(effect: fx.Effect, cast: fx.Cast) -> list[fx.Move]:
    """The real chips that must follow an effect. Antes, and people's stakes and bets, are down already."""
    moves: list[fx.Move] = []
    match effect:
        case fx.Entered(e.Adjust() | e.Count() | e.Bet()):
            pass
        case fx.Entered(e.Stake(), transfers):
            moves = [move for move in cast.moves(transfers) if move[0] == "bank"]
        case (
            fx.Entered() | fx.ChipsMoved() | fx.PotWon() | fx.HandSettled() | fx.SatDown() | fx.PutUpAfresh()
        ):
            moves = cast.moves(effect.transfers)
        case fx.ThrownIn() | fx.AntesPutRight() | fx.ResultsChanged() | fx.PotShared():
            moves = effect.moves
        case fx.NightEnded():
            moves = cast.moves(transfer for award in effect.awards for transfer in award.transfers)
            moves += effect.loans
    return moves if cast.real else []


def who_must_act(effect: fx.Effect, cast: fx.Cast) -> Iterator[PlayerId | None]:
    """Who moves an effect's chips: whoever gives them, or else takes them. None is anyone: for the bank's."""
    for source, target, _ in chips_to_move(effect, cast):
        yield next((pile for pile in (source, target) if isinstance(pile, int)), None)
    if not cast.real:
        return
    match effect:
        case fx.CardsPutRight(take_up, lay_down):
            yield from (player for player, _ in (*take_up, *lay_down))
        case fx.WidowTaken(player, True) if player not in cast.computers:
            yield player
        case fx.NightEnded(unplayed_hand) if unplayed_hand:
            yield from (player for player in effect.shares if player not in cast.computers)


class Phoned(NamedTuple):
    """A time in which a seat had a phone, and took the errands that came."""

    player: PlayerId
    since: int
    until: int | None = None  # of a phone that has gone: it left the errands after this one undone


def who_is_told(actor: PlayerId | None, done: Done, phones: Sequence[Phoned]) -> PlayerId | None:
    """The one player who gets an errand: the actor, or else whoever tapped, or the first at the table.

    It goes by who had a phone then, so that it neither comes twice nor gets lost when seats change. What a
    phone left undone goes to the next.
    """
    for player in (actor, done.by, *done.seats):
        for phone in phones:
            if phone.player == player and phone.since < done.at:
                if phone.until is None:
                    return player
                if done.at <= phone.until:
                    return None
    return None
