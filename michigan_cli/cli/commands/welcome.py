"""Bare `michigan`: the board in mid-night, or else the four everyday commands."""

from michigan_cli.cli.commands.status import run_status
from michigan_cli.cli.session import Session
from michigan_cli.cli.terms import draw_terms
from michigan_cli.game.errors import Refusal
from michigan_cli.notation.words import Words

_EVERYDAY = {
    "michigan new Alice Bob Carol": "Start a night. Names run clockwise.",
    "michigan claim qd alice": "Alice played the Q♦, and takes its pot.",
    "michigan settle 2 0 3": "End a hand with each seat's cards left.",
    "michigan report": "See the standings and who pays whom.",
}


def run_welcome(session: Session) -> None:
    if _is_mid_night(session):
        run_status(session, night=None, as_json=False)
    else:
        session.out.say("Keep score for the card game Michigan, played with real cards.", "bold", indent=0)
        session.out.write("")
        draw_terms(session.out, _EVERYDAY, indent=2)
        session.out.write("")
        session.say("Or keep the whole night at one prompt.", suggestion=Words(("table",)))
    session.say("See every command.", suggestion=Words(("help",)))


def _is_mid_night(session: Session) -> bool:
    try:
        return not session.night(None).read().state.end
    except Refusal:
        return False
