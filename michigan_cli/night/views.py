"""The table as one seat sees it, as data for any front end. It holds no card that the seat may not know."""

from typing import NamedTuple

from michigan_cli.engine.play import Run
from michigan_cli.engine.winning import Win
from michigan_cli.game import entries as e
from michigan_cli.game.cards import Cards, label
from michigan_cli.game.describe import in_words
from michigan_cli.game.effects import Cast, Effect, Move, RunPlayed
from michigan_cli.game.money import Money
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.pots import KITTY, Pot
from michigan_cli.game.rules import Rules
from michigan_cli.ledger import secrecy
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.results import finals, payouts
from michigan_cli.ledger.state import State
from michigan_cli.ledger.transfers import antes
from michigan_cli.night.outcome import coming_hand, run_played
from michigan_cli.night.phase import Phase, phase_of
from michigan_cli.night.seen import Seen, seen_in


class PotView(NamedTuple):
    pot: Pot
    chips: int  # lying on it, with this hand's ante
    winners: tuple[PlayerId, ...]  # in this hand


class PlayerView(NamedTuple):
    player: PlayerId
    name: str
    computer: bool
    seated: bool
    net: int  # with this hand's ante only once the hand is open
    stack: int | None
    ante: int
    cards: int  # held now as far as the program knows, or else dealt
    said_left: int | None
    size: int  # of their whole hand
    has_cards: bool  # the program knows that hand
    score: int  # as `status` shows it: the final score once the night has ended
    payout: int  # the same, with any share of the computers' final score


class SeatView(NamedTuple):
    night: str
    seen: Seen
    hand: int
    open: bool
    ended: bool
    rules: Rules
    chip_value: Money | None
    program_deals: bool
    dealer: PlayerId
    seats: tuple[PlayerId, ...]  # a `Seat` in a run or a win is a place in this
    players: list[PlayerView]
    pots: list[PotView]
    phase: Phase
    cast: Cast
    coming: list[Effect]  # what to ante and deal, while the hand has not opened
    widow_size: int
    widow: e.WidowEntry | None
    runs: list[Run]
    called: list[RunPlayed]  # the same runs, by player
    wins: list[Win]
    known_dead: Cards  # shown by the stops

    viewer: PlayerId | None
    cards: Cards  # the viewer's own
    legal: Cards
    played: Cards  # by the viewer, in this hand
    date: str
    owner: PlayerId  # of the widow
    roster: Roster
    by_cards: bool  # some of this hand's cards are known
    stakes_missing: int
    widow_undecided: bool
    deals: dict[str, int]  # how often each player at the table has dealt
    deferred: list[e.Entry]  # changes that wait for this hand to end

    def row(self, player: PlayerId) -> PlayerView:
        return next(row for row in self.players if row.player == player)

    @property
    def settled(self) -> int:
        return self.hand - 1


class Happening(NamedTuple):
    """An entry that was made, taken back or brought back."""

    hand: int
    words: str  # a phrase
    automatic: bool
    undone: bool  # this is its taking back
    stands: bool
    kind: type[e.Entry]


class HandView(NamedTuple):
    """What the whole table has seen of a hand, open or settled."""

    number: int
    seats: tuple[PlayerId, ...]
    by_cards: bool
    skipped: bool
    taker: PlayerId | None
    out: PlayerId | None
    left: dict[PlayerId, int]
    opening: tuple[Win, ...]  # won before the first lead
    runs: list[Run]
    closing: tuple[Win, ...]  # won on the cards left
    during: list[Move]  # but for the antes
    at_the_end: list[Move]  # to the seat that is out


def seat_view(ledger: Ledger, viewer: PlayerId | None = None) -> SeatView:
    """The night as one seat sees it. With no viewer, what anyone in the room can see."""
    state, hand, table = ledger.state, ledger.state.hand, ledger.state.table
    play, winners = hand.play if hand.shown_by else None, hand.winners()
    return SeatView(
        night=state.new.name,
        seen=seen_in(ledger),
        hand=hand.number,
        open=hand.open,
        ended=state.end is not None,
        rules=table.rules,
        chip_value=state.new.chip_value,
        program_deals=state.new.program_deals,
        dealer=table.dealer,
        seats=table.seats,
        players=_players(state),
        pots=[PotView(pot, chips, winners.get(pot, ())) for pot, chips in state.pots_lying().items()],
        phase=phase_of(ledger),
        cast=state.cast,
        coming=[] if hand.open or state.end else list(coming_hand(state, ledger.antes_are_down())),
        widow_size=hand.spare_size,
        widow=hand.widow,
        runs=list(play.runs) if play else [],
        called=[run_played(hand, number) for number in range(len(play.runs))] if play else [],
        wins=hand.wins,
        known_dead=play.shown_dead if play else 0,
        viewer=viewer,
        cards=secrecy.own_cards(state, viewer),
        legal=secrecy.legal_leads(state, viewer),
        played=sum(card for player, card in hand.plays if player == viewer),
        date=state.new.date,
        owner=table.widow_owner,
        roster=state.roster,
        by_cards=hand.by_cards,
        stakes_missing=hand.stakes_missing,
        widow_undecided=hand.widow_undecided,
        deals=state.deals(),
        deferred=[record.entry for record in state.deferred],
    )


def _players(state: State) -> list[PlayerView]:
    hand, seats, nets, stacks = state.hand, state.table.seats, state.nets(), state.real_stacks()
    cards = dict(zip(seats, hand.play.cards_left() if hand.play else map(hand.size, seats), strict=True))
    due = antes(state.table)
    scores, owed = (finals(state), payouts(state)) if state.end else (nets, nets)
    return [
        PlayerView(
            player,
            state.roster.name(player),
            state.roster.is_computer(player),
            player in seats,
            nets[player],
            None if state.new.chips is None else stacks[player],
            sum(ante.chips for ante in due if ante.payer == player),
            cards.get(player, 0),
            hand.counts.get(player),
            hand.size(player) if player in seats else 0,
            player in hand.cards,
            scores[player],
            owed[player],
        )
        for player in state.players()
    ]


def hand_view(state: State, hand: Hand) -> HandView:
    play = hand.play if hand.shown_by else None
    transfers = [transfer for transfer in state.transfers_of(hand) if transfer.kind != "ante"]
    last = [transfer for transfer in transfers if transfer.kind == "cards" or transfer.payer == KITTY]
    return HandView(
        number=hand.number,
        seats=hand.table.seats,
        by_cards=hand.by_cards,
        skipped=hand.skipped,
        taker=hand.taker,
        out=hand.out,
        left=dict(hand.left),
        opening=play.opening if play else (),
        runs=list(play.runs) if play else [],
        closing=play.closing if play else (),
        during=state.cast.moves([transfer for transfer in transfers if transfer not in last]),
        at_the_end=state.cast.moves(last),
    )


def last_happening(ledger: Ledger) -> Happening:
    journal = ledger.journal
    step, records = journal.steps[-1], journal.about(len(journal.steps) - 1)
    # What a person took back says more than the program's steps that went with it.
    record = min(reversed(records), key=lambda record: record.automatic)
    return Happening(
        hand=ledger.hand_of(record),
        words=_in_public_words(ledger, record),
        automatic=record.automatic,
        undone=isinstance(step, e.Undo),
        stands=journal.stands(record.number),
        kind=type(record.entry),
    )


def _in_public_words(ledger: Ledger, record: e.Record) -> str:
    entry = record.entry
    words = in_words(entry, ledger.state.roster.name)
    if isinstance(entry, e.Lead) and not secrecy.is_private(ledger, record):
        return f"{words} {label(entry.card)}"
    return words


def every_name(ledger: Ledger) -> tuple[str, dict[PlayerId, str]]:
    """The night's name and its players', also of those whose joining was taken back."""
    return ledger.state.new.name, ledger.names()
