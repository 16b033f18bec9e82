"""A night as the phones see it: all that any screen shows, at one moment, with no card in the wrong place."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from michigan_cli.game import effects as fx
from michigan_cli.game import entries as e
from michigan_cli.game.cards import Cards
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.table import Table
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.results import finals, payouts
from michigan_cli.ledger.undoing import records_to_take_back
from michigan_cli.night.fixing import Figure, hand_form
from michigan_cli.night.news import Done
from michigan_cli.night.outcome import coming_hand
from michigan_cli.night.players import is_present, is_unplayed, speaks_for
from michigan_cli.night.seen import Seen
from michigan_cli.night.views import HandView, SeatView, hand_view, seat_view

PATIENCE_SECONDS = 20  # that the table waits for a phone, before the others are offered the way on
HISTORY = 60  # requests


class OwnSight(NamedTuple):
    """All that differs from one player to the next, and so the only place for a hidden card."""

    view: SeatView
    speaks_for: list[PlayerId]
    last_tap: Done | None  # if it can be taken back
    overdue: list[PlayerId]  # other phones that the table has waited for too long
    so_far: Cards = 0  # of a hand that is a card or two short or over


class LastHand(NamedTuple):
    """The hand last settled."""

    view: HandView
    card: fx.HandCard
    figures: list[Figure]  # that a tap may still put right
    mark: int  # greater for a later hand, and the same after a correction
    settled_at: int  # the moment, or 0 if that is long ago
    is_recounted: bool  # so that what it says to pay may differ from what was paid
    scores: dict[PlayerId, dict[fx.Kind, int]]  # what each won and paid in it


class Sight(NamedTuple):
    """The night at one moment, as every screen needs it. Nothing in it changes afterwards."""

    seen: Seen
    deal: str
    roster: Roster
    table: Table
    people: list[PlayerId]
    present: set[PlayerId]  # at the table, or waiting for the next hand
    phones: set[PlayerId]
    coming: list[fx.Effect]
    hand: HandView
    last: LastHand | None
    marks: set[int]  # of the settled hands that the news speaks of
    news: tuple[Done, ...]
    standing: set[int]  # those of its entries that count
    withdrawn: set[int]  # those that were taken back or thrown in, and not just put right
    finals: dict[PlayerId, tuple[int, int]]  # once it has ended: without the computers' share, and with it
    shares: dict[PlayerId, int]  # of the pots left, once it has ended
    antes_are_down: bool  # though the hand has not opened
    unplayed: bool
    own: dict[PlayerId | None, OwnSight]  # None is anyone who watches


def sight_of(ledger: Ledger, news: Sequence[Done], phones: Collection[PlayerId], now: int) -> Sight:
    state, watching = ledger.state, seat_view(ledger)
    own: dict[PlayerId | None, OwnSight] = {None: OwnSight(watching, [], None, [])}
    so_far = state.hands_so_far()
    awaited = watching.phase.waits_for
    silent = [seat for seat in awaited if seat in phones] if now >= patience_ends(ledger) else []
    for player in phones:
        view = seat_view(ledger, player) if watching.phase.by_cards else watching._replace(viewer=player)
        last_tap = _last_tap(ledger, news, player)
        overdue = silent if player in state.table.seats and player not in awaited else []
        own[player] = OwnSight(
            view, speaks_for(state, player, phones), last_tap, overdue, so_far.get(player, 0)
        )
    people = state.roster.people(dict.fromkeys([*state.players(), *state.roster.names]))
    scores, shared = (finals(state), payouts(state)) if state.end else ({}, {})
    leftover = state.leftover_shares() if state.end else {}
    antes_in = not state.hand.open and ledger.antes_are_down()
    first_hand = min(done.hand for done in news)
    return Sight(
        seen=watching.seen,
        deal=ledger.deal_id(state.hand.number),
        roster=state.roster,
        table=state.table,
        people=people,
        present={person for person in people if is_present(state, person)},
        phones=set(phones),
        coming=[] if state.end else list(coming_hand(state, antes_in)),
        hand=hand_view(state, state.hand),
        last=_last_hand(ledger, news) if state.settled else None,
        marks={ledger.mark_after(hand) for hand in range(first_hand, state.hand.number)},
        news=tuple(news),
        standing={item.number for done in news for item in done.items if ledger.journal.stands(item.number)},
        withdrawn=_withdrawn(ledger, news),
        finals={who: (scores[who], shared[who]) for who in sorted(scores, key=lambda who: -scores[who])},
        shares={seat: leftover[seat] for seat in state.table.seats} if state.end else {},
        antes_are_down=antes_in,
        unplayed=is_unplayed(ledger),
        own=own,
    )


def _withdrawn(ledger: Ledger, news: Sequence[Done]) -> set[int]:
    journal, items = ledger.journal, [item for done in news for item in done.items]
    misdeals = (item.number for item in items if item.kind is e.Misdeal and journal.stands(item.number))
    thrown_in = {number for misdeal in misdeals for number in journal.record(misdeal).strikes}
    return thrown_in | journal.undone.intersection(item.number for item in items)


def patience_ends(ledger: Ledger) -> int:
    """The moment when the table will have waited too long. A fine or the like does not move the hand on."""
    steps = reversed(ledger.journal.steps)
    moved = (
        step for step in steps if not (isinstance(step, e.Record) and isinstance(step.entry, e.ChipEntry))
    )
    return next(moved).at + PATIENCE_SECONDS * 10**6


def history_of(ledger: Ledger, news: Sequence[Done]) -> list[tuple[Done, int, bool]]:
    """The requests, the newest first.

    Each comes with the number that its hand has now, and whether a player can take it back.
    """
    return [
        (done, ledger.hand_of(ledger.journal.record(done.items[0].number)), _may_take_back(ledger, done))
        for done in reversed(news[-HISTORY:])
    ]


def _may_take_back(ledger: Ledger, done: Done) -> bool:
    if done.how not in ("entered", "corrected") or done.by_stand_in:
        return False
    try:
        records_to_take_back(ledger, done.items[0].number)
    except Refusal:
        return False
    return True


def _last_tap(ledger: Ledger, news: Sequence[Done], player: PlayerId) -> Done | None:
    """A player's own last request that stands, while its hand is being played or has just been settled."""
    hand = ledger.state.hand
    for done in reversed(news):
        if done.hand < hand.number - (not hand.open):
            break
        if done.by == player and ledger.journal.stands(done.items[0].number):
            return done if _may_take_back(ledger, done) else None
    return None


def _last_hand(ledger: Ledger, news: Sequence[Done]) -> LastHand:
    state, hand = ledger.state, ledger.state.settled[-1]
    transfers = state.transfers_of(hand)
    for event, posting in zip(reversed(state.events), reversed(state.balances.postings), strict=True):
        if event.before.hand < hand.number:
            break
        if event.before.hand == hand.number and not event.closed:
            transfers = [*transfers, *(one for one in posting.transfers if one.kind == "fine")]
    scores: defaultdict[fx.Account, Counter[fx.Kind]] = defaultdict(Counter)
    for kind, payer, payee, chips in transfers:
        scores[payer][kind] -= chips
        scores[payee][kind] += chips
    form, mark = hand_form(ledger, hand.number), ledger.mark_after(hand.number)
    return LastHand(
        hand_view(state, hand),
        form.card,
        [] if hand.skipped else [one for one in form.figures if one.what in ("pot", "left")],
        mark,
        next((done.at for done in reversed(news) if closing_mark(done) == mark), 0),
        hand.records[-1].correction and not hand.skipped,
        {seat: dict(scores[seat]) for seat in hand.table.seats},
    )


def closing_mark(done: Done) -> int | None:
    """The mark of the hand that a request settled, if it settled one."""
    closings = (item.number for item in done.items if item.kind in (e.Settle, e.Skip))
    return next(closings, None) if done.how == "entered" else None
