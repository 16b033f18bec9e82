"""Practice against the computers: the games, the record over all of them, and a hand gone over."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from michigan_cli.game.effects import PotWon, RunPlayed
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import Level
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.hints import Choice, Review
from michigan_cli.night.night import Night
from michigan_cli.night.outcome import pot_won, run_played
from michigan_cli.night.stored import OnWait, add_night, each_night, load, tonight
from michigan_cli.notation.read_setup import read_new
from michigan_cli.notation.vocabulary import Line
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.shelf import Shelf

NO_NAME = "Player"


def game_to_resume() -> Path | None:
    path = Shelf.of_practice().current()
    return None if path is None or load(path).state.end else path


def remembered_name() -> str | None:
    """The name of the last game's person."""
    try:
        state = load(Shelf.of_practice().find(None)).state
    except Refusal:
        return None
    name = state.roster.name(state.roster.people(state.table.chairs)[0])
    return None if name == NO_NAME else name


def new_game(line: Line, on_wait: OnWait) -> Path:
    new = read_new(line, replace(tonight(), name="practice", program_deals=True), saved_rules)
    return add_night(Shelf.of_practice(), Ledger.start(new).journal.steps, on_wait).path


def level_of(night: Night) -> Level:
    return night.read().state.new.level


class Showing(NamedTuple):
    """How the person has done against one level."""

    hands: int = 0
    score: int = 0
    computers: float = 0  # the mean of their scores


def all_practice() -> dict[Level, Showing]:
    """How each level has done, over the settled hands of every game that can be read."""
    found: dict[Level, Showing] = {}
    for _, game in each_night(Shelf.of_practice()):
        if isinstance(game, Refusal) or not game.state.settled:
            continue
        state, scores = game.state, game.state.closed_nets()
        theirs, so_far = state.roster.computers(scores), found.get(state.new.level, Showing())
        found[state.new.level] = Showing(
            so_far.hands + len(state.settled),
            so_far.score + scores[state.roster.people(scores)[0]],
            so_far.computers + sum(scores[computer] for computer in theirs) / max(len(theirs), 1),
        )
    return found


def as_it_went(ledger: Ledger, review: Review) -> list[Choice | RunPlayed | PotWon]:
    state, hand = ledger.state, ledger.state.hand_numbered(review.hand)
    assert hand.play is not None
    story: list[Choice | RunPlayed | PotWon] = [choice for choice in review.choices if not choice.run]
    story += (pot_won(state, hand, win) for win in hand.play.opening)
    for number, run in enumerate(review.runs):
        story += (choice for choice in review.choices if choice.run == number + 1)
        story += [run_played(hand, number), *(pot_won(state, hand, win) for win in run.wins)]
    return [*story, *(pot_won(state, hand, win) for win in hand.play.closing)]


def given_up(choice: Choice) -> float:
    """The chips that the best option would have been worth more. A bid that hint did not weigh has none."""
    best = choice.options[0]
    return best.value - next((one for one in choice.options if one.move == choice.made), best).value


def mattered_most(review: Review) -> Choice | None:
    """The costliest choice, or where all were the best, the one with most at stake."""

    def weight(choice: Choice) -> tuple[float, float]:
        return round(given_up(choice), 1), choice.options[0].value - choice.options[-1].value

    return max(review.choices, key=weight, default=None)
