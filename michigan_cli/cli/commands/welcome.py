"""Bare `michigan`: the board in mid-night, or else the four everyday commands."""

from contextlib import suppress

from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Refusal
from michigan_cli.notation.words import Words

_EVERYDAY = (
    ("new Alice Bob Carol", "Start a night. Names run clockwise."),
    ("claim qd alice", "Alice played the Q♦, and takes its pot."),
    ("settle 2 0 3", "End a hand with each seat's cards left."),
    ("report", "See the standings and who pays whom."),
)
_MORE = (("table", "Keep the whole night at one prompt."), ("help", "List every command."))


def run_welcome(session: Session) -> None:
    with suppress(Refusal):
        ledger = session.night(None).read()
        if not ledger.books.end:
            from michigan_cli.cli.drawing.board import draw_status

            draw_status(session.out, ledger)
            session.say("See every command.", "dim", Words(("help",)))
            return
    out = session.out
    out.say("Keep score for the card game Michigan, played with real cards.", "bold", indent=0)
    column = len("  michigan ") + max(len(words) for words, _ in _EVERYDAY) + 2
    side_by_side = column + max(len(meaning) for _, meaning in _EVERYDAY) <= out.width
    for commands in (_EVERYDAY, _MORE):
        out.write("")
        for words, meaning in commands:
            out.write(
                f"  michigan {words}".ljust(column if side_by_side else 0),
                "bold",
                "" if side_by_side else "\n",
            )
            out.say(meaning if side_by_side else f"    {meaning}", indent=4)
