"""`hint`"""

import sys

from michigan_cli.bots.advice import Advice
from michigan_cli.cli.session import Session
from michigan_cli.game.cards import BY_CODE, label
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.hints import advise, seats_with_a_choice
from michigan_cli.notation.lines import Line
from michigan_cli.reports.canvas import Canvas


def run_hint(session: Session, line: Line) -> None:
    ledger = session.ledger(line)
    books, player = ledger.books, _whose(session, line, ledger)
    options, name = advise(books, player), books.roster.name(player)
    if "json" in line.options:
        session.print_json({"options": [option._asdict() for option in options]})
    elif books.new.program_deals or not (session.keyboard.on_terminal and sys.stdout.isatty()):
        _draw(session.out, name, options)
    else:
        with session.keyboard.private_screen():
            if session.keyboard.read(f"Everyone but {name}, look away. Then press Enter.") is not None:
                _draw(session.err, name, options)
                session.keyboard.read("Press Enter to wipe this.")
        session.say(f"{name} has had a hint.")


def _whose(session: Session, line: Line, ledger: Ledger) -> int:
    scene = ledger.scene()
    if line.words:
        return scene.player(" ".join(line.words))
    first, *others = seats_with_a_choice(ledger.books)
    return session.ask(line, "A hint for whom?", scene.player, scene.roster.name(first)) if others else first


def _draw(canvas: Canvas, name: str, options: list[Advice]) -> None:
    canvas.say(f"Chips that {name} can expect from here, best first:", "bold")
    moves = [f"lead {label(BY_CODE[move])}" if move in BY_CODE else move for move, *_ in options]
    values = [f"{option.value:+.1f}" for option in options]
    for move, value, option in zip(moves, values, options, strict=True):
        start = f"  {move:<{max(map(len, moves))}}  {value:>{max(map(len, values))}}  "
        canvas.say(start + option.reason, indent=len(start))
