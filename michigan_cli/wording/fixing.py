"""The words of a hand's card, and of the form that puts it right."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from michigan_cli.game import entries as e
from michigan_cli.game.describe import in_words
from michigan_cli.game.effects import HandCard
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.game.requests import Begin, Fix
from michigan_cli.game.text import glued, pairs
from michigan_cli.wording.voice import Said, Voice, pots_text

if TYPE_CHECKING:
    from michigan_cli.night.fixing import Figure, FigureValue

WAYS_OUT = {
    "never happened": "This hand never happened",
    "missing before": "A hand is missing before this one",
    "missing after": "A hand is missing after this one",
    "stacks": "The stacks are wrong, and nobody knows why",
}
HEADINGS = {
    "stake": "Free stakes",
    "bet": "Bets",
    "pot": "Pots",
    "left": "Cards left",
    "other": "Also entered",
}
_STAGES = {"coming": " (not begun)", "open": " (open)", "settled": "", "skipped": " (skipped)"}


def card_title(card: HandCard) -> str:
    return f"Hand {card.hand}{_STAGES[card.stage]}"


def card_lines(card: HandCard, voice: Voice) -> Iterator[Said]:
    verb = "dealt" if card.stage != "coming" else "to deal"
    yield Said(f"{card_title(card)}: {voice.name(card.dealer, True)} {verb}.", "headline")
    if any(card.stakes.values()):
        yield Said(f"{HEADINGS['stake']}: {pots_text(card.stakes)}.")
    if card.rules.widow == "auction":
        yield Said(f"Widow: {widow_text(card.widow, voice)}.")
    if card.bets:
        yield Said(f"{HEADINGS['bet']}: {voice.figures(card.bets)}.")
    won = (
        (pot.label, f"{voice.names(winners)} ({card.chips[pot]})" if winners else "nobody")
        for pot, winners in card.winners.items()
    )
    yield Said(f"{HEADINGS['pot']}: {pairs(won)}.")
    if card.left:
        counts = pairs((voice.name(who), left or "out") for who, left in card.left.items())
        yield Said(f"{HEADINGS['left']}: {counts}.")
    for number, entry in card.others.items():
        yield Said(f"Entry {number}: {in_words(entry, voice.cast.names.__getitem__)}.")


def how_to_fix(card: HandCard, voice: Voice) -> Iterator[Said]:
    """How to change a hand, below a card that is only shown."""
    if card.by_cards:
        yield Said("It was played card by card, so the program knows its figures.")
        if card.stage == "open":
            yield Said("For a mistyped card, give holds NAME WRONG=RIGHT. To go back a step, undo.")
        yield Said("To move chips all the same.", suggestion=Begin(e.Adjust))
        return
    pot = next((pot for pot in card.winners if pot.is_card_pot), None)
    example = (
        Fix(card.hand, (e.Claim(pot, (card.dealer,)),)) if pot else Fix(card.hand, dealer=card.seats[-1])
    )
    yield Said(
        "Say only what was wrong: POT=NAME, NAME=LEFT, dealer=NAME or widow=NAME:CHIPS. For example.",
        "tip",
        example,
    )


def still_to_count(seats: Sequence[PlayerId], card: HandCard, voice: Voice) -> str:
    """Whose counts are missing, for a skipped hand that is being filled in."""
    if not card.rules.per_card:
        return f"So far so good. Now say who went out, under {HEADINGS['left']}."
    return f"So far so good. Now give the cards left for {voice.names(seats)}."


def widow_text(widow: e.WidowEntry, voice: Voice, with_price: bool = True) -> str:
    if isinstance(widow, e.Sale):
        return glued(f"sold to {voice.name(widow.player)}" + f" for {widow.chips}" * with_price)
    return "swapped" if isinstance(widow, e.Swap) else "not taken"


def figure_label(figure: "Figure", card: HandCard, voice: Voice) -> str:
    """A figure's label, to stand under its kind's heading, if that has one."""
    if figure.what == "other" and isinstance(figure.about, int):
        return in_words(card.others[figure.about], voice.cast.names.__getitem__, first=True)
    if figure.about is None:
        return figure.what.title()
    return figure.about.label if isinstance(figure.about, Pot) else voice.name(PlayerId(figure.about), True)


def key_meaning(figure: "Figure", value: "FigureValue", owner: PlayerId, voice: Voice) -> str:
    """What a digit chooses in the terminal's form, where it names a person."""
    if isinstance(value, e.Swap | e.Sale):
        return voice.does(owner, "swap") if isinstance(value, e.Swap) else voice.does(value.player, "buy")
    return figure_value(figure, value, voice)


def figure_value(figure: "Figure", value: "FigureValue", voice: Voice) -> str:
    """A figure's text, for its own value, or any of its choices."""
    if isinstance(value, e.WidowEntry):
        return widow_text(value, voice, with_price=False)
    if isinstance(value, Sequence):
        return voice.names(value, True) or "nobody"
    if figure.what == "other":
        return "stays" if value else "taken out"
    if figure.what == "dealer" and value is not None:
        return voice.name(PlayerId(value), True)
    return "-" if value is None else "out" if figure.what == "left" and not value else str(value)
