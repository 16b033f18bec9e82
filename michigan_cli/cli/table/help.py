"""`help` at the table: the lines that this night's hands need, then every command."""

from michigan_cli.cli.session import Session
from michigan_cli.cli.table.guide import Ask
from michigan_cli.game.pots import KITTY, POKER
from michigan_cli.game.rules import Rules
from michigan_cli.game.text import glued
from michigan_cli.ledger.state import State

_NOT_HERE = ("table", "play")
_UNDO = ("undo", "Takes back the last line. redo brings it back")
_END = ("end", "Closes the night, and says who pays whom")
_CHOOSING = (
    ("hint", "What each choice is worth, from what you can know"),
    ("review", "The last hand face up, beside what hint would have said"),
    ("status", "The runs of this hand so far"),
    _UNDO,
)
_REAL_CARDS = (
    ("holds lee ?", "Reads Lee's hand back, in private"),
    ("holds lee WRONG=RIGHT", "Puts one of Lee's cards right"),
    ("misdeal", "Throws in this hand, to deal it again"),
    _END,
)


def _scoring(rules: Rules) -> list[tuple[str, str]]:
    lines = []
    if rules.free_stake:
        lines.append(("3 1 0 1", "First the free stakes: the chips newly on each card"))
    if pot := next((pot for pot in rules.pots if pot != KITTY), None):
        lines.append((f"{pot.code} ann", f"Ann takes {pot.label}. A name's first letters will do"))
    if POKER in rules.pots:
        lines.append(("bet ann=2 di=2", "Poker bets. Then poker ann, or poker ann di for a tie"))
    if rules.widow == "auction":
        lines.append(("w ann 5", "Ann buys the widow for 5. If the dealer takes it: swap"))
    if rules.per_card:
        lines.append(("2 0 3 1", "The cards left, in seat order, end the hand. So does 2031"))
    else:
        lines.append(("settle ann", "Ann is out, which ends the hand"))
    return [
        *lines,
        _UNDO,
        ("late POT ann", "A claim that belongs to the hand just settled"),
        ("skip", "A hand went by and nobody typed it"),
        ("count", "Checks the real chips, and can carry on from them"),
        _END,
    ]


def show_help(session: Session, state: State | None, ask: Ask | None) -> None:
    if ask:
        lines = [*_CHOOSING, *(_REAL_CARDS if session.viewer is None else ())]
    else:
        lines = _scoring(state.table.rules if state else Rules())
    widest = max(len(example) for example, _ in lines) + 2
    for example, meaning in lines:
        session.out.say(glued(example.ljust(widest)) + meaning, indent=widest)
    session.say(f"Commands: {', '.join(name for name in session.commands() if name not in _NOT_HERE)}")
    session.say("help settle explains one. Tab completes, Up brings back a line, quit stops.")
    if ask and ask.help and session.out.tape is None:
        session.say(ask.help, "bold")
