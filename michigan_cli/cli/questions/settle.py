"""The questions of a bare `settle`: who went out, each count, and any boodle not yet typed."""

from functools import partial

from michigan_cli.cli.session import Session
from michigan_cli.game.amounts import read_whole
from michigan_cli.game.cards import label, long_name
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.text import fold, listed
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.hand_checks import check_cards_fit, check_seated
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.entering import try_out
from michigan_cli.notation.lines import Line, items
from michigan_cli.notation.read_entries import read_claim
from michigan_cli.notation.read_settle import is_claim, read_riding_claim
from michigan_cli.notation.scene import Scene
from michigan_cli.notation.words import split_line

_NOBODY = ("none", "nobody")
_NONE = (*_NOBODY, "no", "n")


def lacks_counts(line: Line) -> bool:
    return "no-winner" not in line.options and all(map(is_claim, items(line.words)))


def ask_counts(session: Session, line: Line, ledger: Ledger) -> Line:
    number = ledger.hand_of(line)
    hand, scene = ledger.books.hand_numbered(number), ledger.scene(number)
    named_out = line.option("out")
    if hand.by_cards or (named_out is not None and not hand.table.rules.per_card):
        return line
    claimed = [read_riding_claim(item, scene).card for item in items(line.words)]
    if named_out is None:
        out = session.ask(line, f"Hand {number}: who went out?", partial(_read_out, scene))
    else:
        out = _read_out(scene, named_out)
    if out is None:
        line = line.plus(no_winner="")
    else:
        line = line.plus(out=scene.roster.name(out))
        for seat in hand.table.seats if hand.table.rules.per_card else ():
            if seat != out:
                name = scene.roster.name(seat)
                left = session.ask(line, f"Cards left for {name}?", partial(_read_count, hand, scene, seat))
                line = line.plus([f"{name}={left}"])
    lying = [label(card) for card in hand.carried if card not in hand.claims and card not in claimed]
    if not lying or "hand" in line.options:
        return line
    question = f"Was {listed(lying, 'or')} played? Type the card and who."
    return session.ask(line, question, partial(_with_claims, line, ledger, scene), default="none")


def _read_out(scene: Scene, text: str) -> PlayerId | None:
    if (
        fold(text) in _NOBODY
        and scene.roster.exactly(text) is None
        and scene.table.rules.blocked == "no-winner"
    ):
        return None
    player = scene.player(text)
    check_seated([player], scene.table, scene.roster)
    return player


def _read_count(hand: Hand, scene: Scene, seat: PlayerId, text: str) -> int:
    left = read_whole(text, "A count of cards")
    if not left:
        raise Refusal("Only one seat goes out.", "Type 1 or more, or press Ctrl-C to start again.")
    check_cards_fit(hand, scene.roster, seat, left)
    return left


def _with_claims(line: Line, ledger: Ledger, scene: Scene, text: str) -> Line:
    if fold(text) in _NONE:
        return line
    words = split_line(text)
    if len(words) < 2 and "=" not in text:
        raise Refusal("That needs a card and a name.", "Type it like qd alice, or press Enter for none.")
    try:
        readings = [read_claim(line._replace(words=words), scene)]
    except Refusal:
        parts = [part for word in words for part in word.rstrip(",;").split("=") if part and part != "and"]
        if len(parts) < 4 or len(parts) % 2:
            raise
        readings = [
            read_claim(line._replace(words=parts[at : at + 2]), scene) for at in range(0, len(parts), 2)
        ]
    line = line.plus(f"{long_name(claim.card)}={scene.roster.name(claim.player)}" for claim in readings)
    try_out(ledger, line)
    return line
