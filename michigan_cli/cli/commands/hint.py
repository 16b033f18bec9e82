"""`hint`"""

import sys
from datetime import date

from michigan_cli.cli.drawing.advice import draw_hint
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.hints import advise, seats_with_a_choice
from michigan_cli.notation.scene import scene_of
from michigan_cli.notation.words import Words


def run_hint(session: Session, name: str | None, night: str | None, as_json: bool) -> None:
    ledger = session.night(night).read()
    state, player = ledger.state, _whose(session, name, ledger)
    options, name = advise(state, player), state.roster.name(player)
    keyboard, is_own = session.keyboard, player == session.viewer and night is None
    if as_json:
        session.print_json({"options": [option._asdict() for option in options]})
    elif is_own or player not in state.hand.cards or not (keyboard.on_terminal and sys.stdout.isatty()):
        draw_hint(session.out, name, options)
    else:
        with keyboard.private_screen(), keyboard.unseen():
            if keyboard.read(f"Everyone but {name}, look away. Then press Enter.") is not None:
                draw_hint(session.err, name, options)
                keyboard.read("Press Enter to wipe this.")
        session.say(f"{name} has had a hint.")


def _whose(session: Session, name: str | None, ledger: Ledger) -> PlayerId:
    scene = scene_of(ledger, date.today())

    def player(text: str) -> PlayerId:
        if len(found := scene.players(text)) != 1 and ledger.state.hand.by_cards:
            # The word could be cards, so it is not repeated.
            people = scene.roster.listed(scene.roster.people(scene.table.seats), "or")
            raise Refusal("That does not name one player.", f"Type {people}.")
        return found[0] if len(found) == 1 else scene.player(text)

    if name:
        return player(name)
    first, *others = map(scene.roster.name, seats_with_a_choice(ledger.state))
    return (
        session.ask(Words(("hint", first), True), "A hint for whom?", player, first)
        if others
        else player(first)
    )
