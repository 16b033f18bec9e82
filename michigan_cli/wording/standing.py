"""One-line answers to questions about how things stand: who is winning, whose deal it is, what Joe owes."""

from typing import TYPE_CHECKING

from michigan_cli.game.effects import HandCard
from michigan_cli.game.requests import Query, Show
from michigan_cli.game.text import counted, listed, pairs, signed
from michigan_cli.game.winners import leaders, winners_to_name
from michigan_cli.night.views import PlayerView, SeatView
from michigan_cli.wording.fixing import widow_text
from michigan_cli.wording.voice import Said, Voice, pot_name

if TYPE_CHECKING:
    from michigan_cli.club.debts import NightList


def answer(query: Query, view: SeatView, card: HandCard | None) -> Said:
    """The answer to a question about how things stand.

    `card` is the hand that is asked about. A night that ended with no hand has none.
    """
    own = None if query.player is None else view.row(query.player)
    match query.about:
        case "winning" | "losing":
            text = _at_one_end(view, query.about == "winning")
        case "scores":
            best_first = sorted(view.players, key=lambda row: -row.score)
            text = f"Scores: {Voice(view.cast).scores({row.player: row.score for row in best_first})}."
        case "score" | "stack" if own:
            text = _of_one_player(own, query.about == "stack")
        case "hand":
            text = (
                f"The night ended after {counted(view.settled, 'hand')}."
                if view.ended
                else f"This is hand {view.hand}."
            )
        case "pots":
            text = _pots(query, view)
        case _:
            text = _of_a_hand(query, view, card) if card else "No hand was played."
    return Said(text, "instruction")


def _at_one_end(view: SeatView, top: bool) -> str:
    scores = {row.name: row.score for row in view.players}
    names = leaders(scores if top else {name: -score for name, score in scores.items()})
    score = max(scores.values()) if top else min(scores.values())
    if view.ended and top:
        names, score = winners_to_name(scores, {row.name: row.payout for row in view.players})
    if not names:
        return f"Everyone is level, at {signed(score)}."
    if view.ended:
        return f"{listed(names)} {'won' if top else 'came last'}, with {signed(score)}."
    verb = "are" if names[1:] else "is"
    return f"{listed(names)} {verb} {'winning' if top else 'last'}, with {signed(score)}."


def _of_one_player(own: PlayerView, stack_first: bool) -> str:
    score = f"is {abs(own.score)} {'up' if own.score > 0 else 'down'}" if own.score else "is even"
    if own.stack is None:
        return f"{own.name} {score}." + (" No stacks are kept tonight." if stack_first else "")
    stack = f"should have {counted(own.stack, 'chip')}"
    return f"{own.name} {stack}, and {score}." if stack_first else f"{own.name} {score}, and {stack}."


def _pots(query: Query, view: SeatView) -> str:
    asked = (one for one in view.pots if one.pot in query.pots or not query.pots)
    title = "Left at the end" if view.ended else "Pots" if view.open else "Pots with the ante"
    return f"{title}: {pairs((one.pot.label, one.chips) for one in asked)}."


def _of_a_hand(query: Query, view: SeatView, card: HandCard) -> str:
    voice, is_over = Voice(view.cast), card.stage in ("settled", "skipped")
    if query.about == "dealer" and view.ended:
        return f"The night is over. {voice.name(card.dealer)} dealt hand {card.hand}."
    if query.about == "dealer":
        following = card.seats[(card.seats.index(card.dealer) + 1) % len(card.seats)]
        after = "" if is_over or view.deferred else f", and then {voice.name(following)}"
        return f"{voice.name(card.dealer)} {'dealt' if is_over else 'deals'} hand {card.hand}{after}."
    if query.about == "widow":
        return f"The widow of hand {card.hand}: {widow_text(card.widow, voice)}."
    if query.about == "out":
        out = voice.names(who for who, left in card.left.items() if not left)
        return (
            f"{out or 'Nobody'} went out in hand {card.hand}."
            if is_over
            else f"Hand {card.hand} is not settled yet."
        )
    nobody = "nobody took" if is_over else "nobody has taken"
    won = (
        f"{voice.names(winners)} took {pot_name(pot)}"
        if (winners := card.winners.get(pot))
        else f"{nobody} {pot_name(pot)}"
        for pot in query.pots
    )
    return f"In hand {card.hand} {listed(won)}."


def owing(query: Query, view: SeatView, cash: "NightList", is_over: bool) -> Said:
    """Tonight's payments, of one person or of all. In mid-night they are those of stopping now."""
    from michigan_cli.wording import money

    name = None if query.player is None else view.roster.name(query.player)
    is_settled = is_over or name in cash.leavers
    due = money.involving(name, cash.of_leavers if is_settled and not is_over else cash.due)
    text = f"{listed(map(money.pays, due))}." if due else money.nothing_due(cash, name)
    if not is_settled:
        text = f"If the night ended now: {text}"
    elif due:
        text = f"Still due: {text}"
    beyond = next(money.beyond_the_list(cash, name, due), None)
    return (
        Said(f"{text} {beyond.text}", "instruction", Show("owes", name))
        if beyond
        else Said(text, "instruction")
    )
