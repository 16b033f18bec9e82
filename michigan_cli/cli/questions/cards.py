"""The questions of a card-by-card hand: a private hand, a lead, and limits for the widow."""

from collections.abc import Callable
from functools import partial

from michigan_cli.cli.session import Session
from michigan_cli.game.amounts import read_whole
from michigan_cli.game.cards import read_hand, sorted_hand
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.text import counted
from michigan_cli.ledger.hand_checks import check_seated, out_of_turn
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.turns import current_turn
from michigan_cli.night.entering import computers_to_move, try_out
from michigan_cli.notation.lines import Line
from michigan_cli.notation.read_entries import read_holder

HOW_TO_TYPE = "Type each suit's ranks (2-9 t j q k a), then its letter (c d h s)."


def ask_hand(session: Session, line: Line, ledger: Ledger) -> Line:
    books, scene = ledger.books, ledger.scene()
    if line.words:
        player, cards = read_holder(line, scene)
        if cards:
            return line
    else:
        turn = current_turn(books)
        waited_for = books.roster.name(turn.seats[0]) if turn and turn.what == "holds" else None
        player, _ = session.ask(
            line, "Whose hand?", lambda text: read_holder(line.plus([text]), scene), waited_for
        )
    check_seated([player], books.table, books.roster)
    if books.roster.is_computer(player) or books.new.program_deals:
        raise Refusal(
            "The program deals that seat's cards.", "Type only the hands of people with real cards."
        )
    line = line._replace(words=[books.roster.name(player)])
    question = f"{line.words[0]}, your {counted(books.hand.size(player), 'card')}:"
    if not session.keyboard.on_terminal:
        return session.ask(line, question, partial(_tried, line, ledger))
    with session.keyboard.private_screen():
        session.remark(f"Everyone but {line.words[0]}, look away.", "bold")
        session.remark(HOW_TO_TYPE)
        return _confirmed(session, ledger, session.ask(line, question, partial(_tried, line, ledger)))


def read_back(session: Session, line: Line, ledger: Ledger) -> Line:
    """For `holds NAME CARDS` that was typed at a prompt, and is off the screen already."""
    if not session.keyboard.on_terminal:
        return line
    try_out(ledger, line)
    with session.keyboard.private_screen():
        return _confirmed(session, ledger, line)


def _confirmed(session: Session, ledger: Ledger, line: Line) -> Line:
    while True:
        name, cards = line.words
        session.remark(f"For {name} only:", "bold")
        for row in sorted_hand(read_hand(cards)):
            session.remark(f"  {row}")
        retyped = partial(_tried, line._replace(words=[name]), ledger)
        again = session.ask(line, "Enter if that is right, or type them again:", _unless_yes(retyped), "yes")
        if again is None:
            return line
        line = again


def _unless_yes(read: Callable[[str], Line]) -> Callable[[str], Line | None]:
    return lambda text: None if text.lower() in ("y", "yes") else read(text)


def _tried(line: Line, ledger: Ledger, text: str) -> Line:
    longer = line.plus([text])
    try_out(ledger, longer)
    return longer


def ask_lead(session: Session, line: Line, ledger: Ledger) -> Line:
    turn, roster = current_turn(ledger.books), ledger.books.roster
    if computers_to_move(ledger):
        return line
    if turn is None or turn.what != "lead":
        raise out_of_turn(turn, roster)
    return session.ask(line, f"{roster.name(turn.seats[0])} leads which suit?", partial(_tried, line, ledger))


def ask_limits(session: Session, line: Line, ledger: Ledger) -> Line:
    roster, table = ledger.books.roster, ledger.books.table
    bidders: list[PlayerId] = roster.people(table.left_of(table.dealer)[:-1])
    for name in map(roster.name, bidders):
        limit = session.ask(line, f"The most that {name} will pay?", partial(read_whole, what="A bid"), "0")
        line = line.plus([f"{name}={limit}"])
    return line
