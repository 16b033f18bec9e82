"""`status` and `history`"""

from itertools import groupby

from michigan_cli.cli.answers.chips import ante_text, pots_text
from michigan_cli.cli.answers.coming import real_deal, waiting_for
from michigan_cli.cli.answers.hands import run_text
from michigan_cli.cli.session import Session
from michigan_cli.game.cards import label
from michigan_cli.game.text import counted, signed
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.history import HistoryItem, describer, history
from michigan_cli.notation.lines import Line
from michigan_cli.notation.read_entries import exactly
from michigan_cli.reports.canvas import Column, pairs, wrap
from michigan_cli.reports.data import status_data
from michigan_cli.reports.story import evenness


def run_status(session: Session, line: Line) -> None:
    exactly(line, 0)
    ledger = session.ledger(line)
    books, hand = ledger.books, ledger.books.hand
    if "json" in line.options:
        return session.print_json(status_data(books))
    if books.end:
        session.say(f"{books.new.name} has ended, after {counted(len(books.settled), 'hand')}.", "bold")
        _draw_seats(session, books)
        return session.say("For the final results and who pays whom, type: michigan report")
    dealer = books.roster.name(books.table.dealer)
    session.say(f"{books.new.name}, hand {hand.number}{' (open)' * hand.open}: {dealer} deals.", "bold")
    session.say(ante_text(books))
    if not hand.open and any(hand.carried.values()):
        session.say(f"Pots carried over: {pots_text(hand.carried)}.")
    session.say(f"Pots with the ante: {pots_text(hand.pots_lying())}.")
    if hand.claims:
        taken = pairs((label(card), books.roster.name(player)) for card, player in hand.claims.items())
        session.say(f"Taken in this hand: {taken}.")
    _draw_seats(session, books)
    widow = "" if hand.taker is None else f", taken by {books.roster.name(hand.taker)}"
    session.say(f"The widow has {books.table.widow_size} cards{widow}. {evenness(books.deals())}")
    if books.has_computers and not hand.open and not books.new.program_deals:
        session.say(real_deal(books))
    for record in books.deferred:
        session.say(f"After this hand: {describer(ledger.journal, books)(record)}")
    show_plays(session, books)
    return session.tell(() if session.at_table else waiting_for(books))


def show_plays(session: Session, books: Books) -> None:
    for number, run in enumerate(books.hand.play.runs if books.hand.play else (), 1):
        session.say(f"Run {number}: {run_text(books, books.hand, run)}")


def _draw_seats(session: Session, books: Books) -> None:
    hand, players, nets, stacks = books.hand, books.players(), books.nets(), books.stacks()
    seated = books.table.seats
    columns = [Column("Score", [signed(nets[player]) for player in players], bold=True)]
    if books.new.chips is not None:
        columns.append(Column("Stack", [str(stacks[player]) for player in players]))
    if not books.end:
        cards = dict(
            zip(seated, hand.play.cards_left() if hand.play else map(hand.size, seated), strict=True)
        )
        columns.append(Column("Cards", [str(cards.get(player, "")) for player in players]))
    names = [books.roster.name(player) + " (away)" * (player not in seated) for player in players]
    session.out.grid(Column("Player", names), columns)


def run_history(session: Session, line: Line) -> None:
    exactly(line, 0)
    ledger = session.ledger(line)
    listing = history(ledger.journal, ledger.books)
    if "json" in line.options:
        keys = ("number", "hand", "text", "struck")
        return session.print_json([{key: getattr(item, key) for key in keys} for item in listing])
    canvas, digits = session.out, len(str(len(listing))) + 2
    for hand, entries in groupby(sorted(listing, key=lambda item: item.hand), key=lambda item: item.hand):
        canvas.write(f"Hand {hand}", "bold")
        for item in entries:
            text = canvas.plain(f"{item.number:>{digits}}  {item.text}{_mark(item)}")
            canvas.write("\n".join(wrap(text, canvas.width, digits + 4)), "dim" if item.struck else "")
    return None


def _mark(item: HistoryItem) -> str:
    marks = ["correction"] * item.correction
    if item.struck:
        marks.append(f"struck by {item.struck_by}" if item.struck_by else "struck")
    return f" [{', '.join(marks)}]" if marks else ""
