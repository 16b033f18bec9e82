"""The questions of a bare `settle`: who went out, each count, and any pot not yet typed."""

from collections.abc import Callable, Iterable
from functools import partial

from michigan_cli.cli.session import Session
from michigan_cli.game.entries import Claim
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import POKER, pot_noun
from michigan_cli.game.text import fold, listed, read_whole
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.hand_checks import check_cards_fit, check_seated
from michigan_cli.notation.read_hand import is_claim, read_claims, riding_claims, with_out_named
from michigan_cli.notation.scene import Scene
from michigan_cli.notation.vocabulary import Line, items
from michigan_cli.notation.words import split_line

_NOBODY = ("none", "nobody")
_NONE = (*_NOBODY, "no", "n")


def lacks_counts(typed: Line, hand: Hand, scene: Scene) -> bool:
    line = with_out_named(typed, scene.roster)
    has_counts = not all(is_claim(item, scene.roster) for item in items(line.words, scene.roster))
    out_is_enough = "out" in line.options and not hand.table.rules.per_card
    return not (has_counts or hand.by_cards or "no-winner" in line.options or out_is_enough)


def ask_counts(
    session: Session, typed: Line, hand: Hand, scene: Scene, try_out: Callable[[Line], None]
) -> Line:
    line, roster, rules = with_out_named(typed, scene.roster), scene.roster, hand.table.rules
    named_out = line.option("out")
    riding_claims(line, scene)  # a bad one is refused before any question
    if named_out is None:
        out = session.ask(line, f"Hand {hand.number}: who went out?", partial(_read_out, scene))
    else:
        out = _read_out(scene, named_out)
    line = line.plus(no_winner="") if out is None else line.plus(out=roster.name(out))
    for seat in hand.table.seats if rules.per_card and out is not None else ():
        if seat != out:
            left = session.ask(
                line, f"Cards left for {roster.name(seat)}?", partial(_read_count, hand, scene, seat)
            )
            line = line.plus([f"{roster.name(seat)}={left}"])
    # A correction leaves the hand's claims as they are, but a skipped hand has none yet.
    return (
        line
        if "hand" in line.options and not hand.skipped
        else _ask_pots(session, line, hand, scene, try_out)
    )


def _ask_pots(
    session: Session, line: Line, hand: Hand, scene: Scene, try_out: Callable[[Line], None]
) -> Line:
    rules = hand.table.rules
    won = {*hand.claims, *(pot for claim in riding_claims(line, scene) for pot in hand.pots_of(claim))}

    def with_claims(read: Callable[[str], Iterable[Claim]], text: str) -> Line:
        if fold(text) in _NONE and scene.roster.exactly(text) is None:
            return line
        name = scene.roster.name
        longer = line.plus(f"{claim.pot.key}={name(who)}" for claim in read(text) for who in claim.players)
        try_out(longer)
        return longer

    if lying := [pot.label for pot in rules.card_pots if pot not in won]:
        verb = "played" if rules.won_by == "playing" else "held"
        noun = "card" if pot_noun(rules.card_pots) == "boodle" else "pot"
        question = f"Was {listed(lying, 'or')} {verb}? Type the {noun} and who."
        line = session.ask(line, question, partial(with_claims, partial(_read_claims, scene)), "none")
    if POKER in rules.pots and POKER not in won | {claim.pot for claim in riding_claims(line, scene)}:
        line = session.ask(
            line, "Who won the poker pot?", partial(with_claims, partial(_read_poker, scene)), "none"
        )
    return line


def _read_out(scene: Scene, text: str) -> PlayerId | None:
    may_be_nobody = scene.table.rules.blocked == "no-winner" and scene.roster.exactly(text) is None
    if may_be_nobody and fold(text) in _NOBODY:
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


def _read_claims(scene: Scene, text: str) -> list[Claim]:
    words = split_line(text)
    if len(words) < 2 and "=" not in text:
        example = f"{scene.table.rules.card_pots[0].code} {fold(scene.roster.name(scene.table.seats[0]))}"
        raise Refusal("That needs a pot and a name.", f"Type it like {example}, or press Enter for none.")
    return read_claims(words, scene)


def _read_poker(scene: Scene, text: str) -> list[Claim]:
    """Several names share it."""
    names = [text] if scene.players(text) else [word for word in split_line(text) if word != "and"]
    return [Claim(POKER, tuple(map(scene.player, names)))]
