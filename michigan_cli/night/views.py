"""The table as one seat sees it, as data for any front end. It holds no card that the seat may not know."""

from itertools import islice
from typing import NamedTuple

from michigan_cli.engine.play import Run, Win
from michigan_cli.game import entries as e
from michigan_cli.game.cards import PACK, Cards
from michigan_cli.game.money import ChipValue
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.game.rules import Rules
from michigan_cli.ledger import secrecy
from michigan_cli.ledger.booking import antes
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.describe import in_words
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.questions import Question, next_question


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


class SeatView(NamedTuple):
    night: str
    hand: int
    open: bool
    ended: bool
    rules: Rules
    chip_value: ChipValue | None
    program_deals: bool
    dealer: PlayerId
    seats: tuple[PlayerId, ...]  # a `Seat` in a run or a win is a place in this
    players: list[PlayerView]
    pots: list[PotView]
    question: Question
    widow_size: int
    widow: e.WidowEntry | None
    runs: list[Run]
    wins: list[Win]
    known_dead: Cards  # shown by the stops
    allowed: Cards  # the suits that the rules let the next lead be in
    viewer: PlayerId | None
    cards: Cards  # the viewer's own
    legal: Cards


class Happening(NamedTuple):
    number: int
    hand: int
    words: str
    by: PlayerId | None  # None for the host
    automatic: bool
    undone: bool  # this is its taking back


def seat_view(ledger: Ledger, viewer: PlayerId | None = None) -> SeatView:
    """With no viewer, what anyone in the room can see."""
    books, hand, table = ledger.books, ledger.books.hand, ledger.books.table
    play, winners = hand.play if hand.shown_by else None, hand.winners()
    return SeatView(
        night=books.new.name,
        hand=hand.number,
        open=hand.open,
        ended=books.end is not None,
        rules=table.rules,
        chip_value=books.new.chip_value,
        program_deals=books.new.program_deals,
        dealer=table.dealer,
        seats=table.seats,
        players=_players(books),
        pots=[PotView(pot, chips, winners.get(pot, ())) for pot, chips in books.pots_lying().items()],
        question=next_question(ledger),
        widow_size=table.widow_size,
        widow=hand.widow,
        runs=list(play.runs) if play else [],
        wins=hand.wins,
        known_dead=play.shown_dead if play else 0,
        allowed=play.allowed if play else PACK,
        viewer=viewer,
        cards=secrecy.own_cards(books, viewer),
        legal=secrecy.legal_leads(books, viewer),
    )


def _players(books: Books) -> list[PlayerView]:
    hand, seats, nets, stacks = books.hand, books.table.seats, books.nets(), books.real_stacks()
    cards = dict(zip(seats, hand.play.cards_left() if hand.play else map(hand.size, seats), strict=True))
    due = antes(books.table)
    return [
        PlayerView(
            player,
            books.roster.name(player),
            books.roster.is_computer(player),
            player in seats,
            nets[player],
            None if books.new.chips is None else stacks[player],
            sum(ante.chips for ante in due if ante.payer == player),
            cards.get(player, 0),
            hand.counts.get(player),
        )
        for player in books.players()
    ]


def happenings(ledger: Ledger, most: int = 20) -> list[Happening]:
    """Who entered or took back what, the newest first."""
    found: list[Happening] = []
    for step in islice(reversed(ledger.journal.steps), most):
        if isinstance(step, e.Redo):
            continue
        undone = isinstance(step, e.Undo)
        for record in (
            map(ledger.journal.record, reversed(step.numbers)) if isinstance(step, e.Undo) else [step]
        ):
            words = in_words(record.entry, ledger.books.roster.name)
            found.append(
                Happening(record.number, ledger.hand_of(record), words, step.by, record.automatic, undone)
            )
    return found[:most]
