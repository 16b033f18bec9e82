"""What `hint` and `review` show."""

from collections.abc import Sequence

from michigan_cli.bots.advice import Advice
from michigan_cli.cli.drawing.canvas import Canvas
from michigan_cli.cli.drawing.cards import hand_text
from michigan_cli.engine.winning import Win
from michigan_cli.game.cards import BY_CODE, label
from michigan_cli.game.text import glued
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.state import State
from michigan_cli.night import outcome
from michigan_cli.night.hints import Choice, Review
from michigan_cli.night.outcome import run_played
from michigan_cli.wording.answers import pot_won, run_called
from michigan_cli.wording.voice import Voice

_WIDEST_LABEL = 14


def draw_hint(canvas: Canvas, name: str, options: Sequence[Advice]) -> None:
    canvas.say(f"Chips that {name} can expect from here, best first:", "bold")
    _draw_options(canvas, options)


def _move(move: str) -> str:
    return f"lead {label(BY_CODE[move])}" if move in BY_CODE else move


def _draw_options(canvas: Canvas, options: Sequence[Advice], made: str = "", margin: int = 2) -> None:
    moves = [_move(option.move) for option in options]
    values = [f"{option.value:+.1f}" for option in options]
    for move, value, option in zip(moves, values, options, strict=True):
        mark = ("▶ " if option.move == made else "").rjust(margin)
        start = f"{mark}{move:<{max(map(len, moves))}}  {value:>{max(map(len, values))}}  "
        canvas.say(start + option.reason, "bold" if option.move == made else "", len(start))


def draw_review(canvas: Canvas, state: State, review: Review) -> None:
    name, hand = state.roster.name, state.hand_numbered(review.hand)
    out = "nobody" if review.out is None else name(review.out)
    canvas.say(f"Hand {review.hand}: {name(review.dealer)} dealt, and {out} went out.", "bold")
    piles = [*((name(seat), cards) for seat, cards in review.dealt.items()), ("The widow", review.widow)]
    widest = min(max(len(holder) for holder, _ in piles), _WIDEST_LABEL) + 2
    for holder, cards in piles:
        canvas.say(glued(f"{holder}: ".ljust(widest)) + hand_text(cards), indent=widest)
    taker = "Nobody took" if review.taker is None else f"{name(review.taker)} put that hand down, and took"
    canvas.say(f"{taker} the widow.")
    canvas.write("")
    _draw_choices(canvas, state, [choice for choice in review.choices if not choice.run])
    assert hand.play is not None
    _draw_wins(canvas, state, hand, hand.play.opening)
    for number, run in enumerate(review.runs, 1):
        _draw_choices(canvas, state, [choice for choice in review.choices if choice.run == number])
        canvas.say(run_called(run_played(hand, number - 1), Voice(state.cast), f"Run {number}: ").text, "dim")
        _draw_wins(canvas, state, hand, run.wins)
    _draw_wins(canvas, state, hand, hand.play.closing)
    if review.choices:
        agreed = sum(choice.made == choice.options[0].move for choice in review.choices)
        canvas.write("")
        canvas.say(f"Choices that a hint would have made too: {agreed} of {len(review.choices)}.", "bold")
        canvas.say(
            "▶ marks the choice made. Figures are chips to expect, from what that seat knew then.", "dim"
        )
    else:
        canvas.say("No person had a choice to make.")


def _draw_wins(canvas: Canvas, state: State, hand: Hand, wins: Sequence[Win]) -> None:
    for win in wins:
        canvas.say(pot_won(outcome.pot_won(state, hand, win), Voice(state.cast)))


def _draw_choices(canvas: Canvas, state: State, choices: Sequence[Choice]) -> None:
    for choice in choices:
        best = choice.options[0].move
        verdict = (
            "as a hint would have said"
            if choice.made == best
            else f"but a hint would have said {_move(best)}"
        )
        canvas.say(f"{state.roster.name(choice.player)} chose {_move(choice.made)}, {verdict}:", "bold")
        _draw_options(canvas, choice.options, choice.made, margin=4)
