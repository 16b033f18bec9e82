"""`review`"""

from michigan_cli.cli.drawing.advice import draw_review
from michigan_cli.cli.session import Session
from michigan_cli.game.cards import Cards, code, each
from michigan_cli.ledger.state import State
from michigan_cli.night.hints import Review, review


def run_review(session: Session, hand: int | None, night: str | None, as_json: bool) -> None:
    ledger = session.night(night).read()
    found = review(ledger, hand)
    if as_json:
        session.print_json(_review_data(ledger.state, found))
    else:
        draw_review(session.out, ledger.state, found)


def _codes(cards: Cards) -> list[str]:
    return [code(card) for card in each(cards)]


def _review_data(state: State, found: Review) -> dict[str, object]:
    name = state.roster.name
    seats = [name(player) for player in found.dealt]
    return {
        "hand": found.hand,
        "dealer": name(found.dealer),
        "dealt": {name(player): _codes(cards) for player, cards in found.dealt.items()},
        "widow": _codes(found.widow),
        "taken_by": None if found.taker is None else name(found.taker),
        "out": None if found.out is None else name(found.out),
        "plays": [
            {"run": number, "seat": seats[seat], "card": code(card)}
            for number, run in enumerate(found.runs, 1)
            for seat, card in run.plays
        ],
        "wins": [
            {"pot": win.pot.key, "seats": [seats[seat] for seat in win.seats], "cards": _codes(win.cards)}
            for win in found.wins
        ],
        "choices": [
            {
                "seat": name(choice.player),
                "for": choice.what,
                "run": choice.run or None,
                "made": choice.made,
                "options": [option._asdict() for option in choice.options],
            }
            for choice in found.choices
        ],
    }
