"""Sentences from one night to the next: last time, the rows of the opening, and what a new night leaves."""

from collections.abc import Iterator, Mapping
from datetime import date

from michigan_cli.club.last_time import LastTime
from michigan_cli.club.listed import ListedLine
from michigan_cli.club.opening import GameField, Opening
from michigan_cli.club.results import NightResult
from michigan_cli.game import entries as e
from michigan_cli.game.dates import day_in_words
from michigan_cli.game.money import Money
from michigan_cli.game.requests import Joining, Show, StartNight, UseNight
from michigan_cli.game.rules import PRESETS, Rules
from michigan_cli.game.text import counted, glued, listed, signed
from michigan_cli.wording.answers import stacks_and_worth
from michigan_cli.wording.money import NOTHING_DUE, pays
from michigan_cli.wording.voice import Said

WHO, GAME, POTS, OWED = "Who is here", "Game", "Pots left", "Still owed"
SOMEONE_NEW = "someone new"
AS_LAST_TIME = "as last time"
NOT_ALL_KNOWN = "What is owed is not all known just now."
FIELDS: dict[GameField, str] = {
    "game": "Game",
    "chips": "Chips each",
    "value": "A chip is worth",
    "computers": "Computers",
    "deal": "No pack: the program deals",
}


def last_time_was(last: LastTime) -> str:
    """Last time, 5 March: Ann won, +18. A night that has a name of its own is named too."""
    night = last.night
    day = glued(day_in_words(date.fromisoformat(night.date)))
    name = "" if night.name.startswith(night.date) else f" ({night.name})"
    return f"Last time, {day}{name}: {_result(last)}."


def _result(last: LastTime) -> str:
    if not (last.night.hands or last.night.was_played):
        return "no hand was played"
    best = max(last.scores.values())
    winners = [name for name, score in last.scores.items() if score == best]
    if len(winners) == len(last.scores):
        return "everyone was even"
    verb = "won" if last.night.is_over else "led"
    return f"{listed(winners)} {verb}, {signed(best)}"


def how_it_was_left(night: NightResult) -> str:
    """Of a night that nobody ended. Empty for any other."""
    if night.ended or not night.was_played:
        return ""
    if night.lapsed:
        return f"It was left open, and counts as it stood after {counted(night.hands, 'hand')}."
    return "It has not ended, and stays out of the debts."


def heading(opening: Opening) -> list[str]:
    return list(filter(None, [last_time_was(opening.last), how_it_was_left(opening.last.night)]))


def game_name(rules: Rules, saved: Mapping[str, Rules]) -> str:
    """Rules that nobody has named go by the game that they are nearest to."""
    if own := next((name for name, one in saved.items() if one == rules and one not in PRESETS.values()), ""):
        return own
    settings = rules.settings().items()
    nearest = max(PRESETS, key=lambda name: len(settings & PRESETS[name].settings().items()))
    return game_title(nearest) + ("" if PRESETS[nearest] == rules else " with house rules")


def game_title(preset: str) -> str:
    return preset.replace("-", " ").title() if preset in PRESETS else preset


def games_offered(opening: Opening) -> list[tuple[str, str]]:
    """Each one's name to choose it by, and its title."""
    last = game_name(opening.last.game.rules, opening.saved_games)
    return [(name, game_title(name) if name else last) for name in opening.games]


def game_in_words(opening: Opening) -> str:
    """as last time: Tripoley, 50 chips at $0.10, 1 computer"""
    game = opening.game
    parts = [game_name(game.rules, opening.saved_games), _stakes(game.chips, game.chip_value)]
    if game.computers:
        parts.append(counted(len(game.computers), "computer"))
    if game.program_deals:
        parts.append("the program deals")
    text = ", ".join(map(glued, parts))
    return f"{AS_LAST_TIME}: {text}" if game == opening.last.game else text


def _stakes(chips: int | None, value: Money | None) -> str:
    if chips is None:
        return f"{value.shown(1)} a chip" if value else "scores only"
    return counted(chips, "chip") + (f" at {value.shown(1)}" if value else "")


def field_value(opening: Opening, field: GameField) -> str:
    game = opening.game
    values: dict[GameField, str] = {
        "game": game_name(game.rules, opening.saved_games),
        "chips": "none" if game.chips is None else str(game.chips),
        "value": game.chip_value.shown(1) if game.chip_value else "none",
        "computers": str(len(game.computers)),
        "deal": yes_or_no(game.program_deals),
    }
    return values[field]


def yes_or_no(is_so: bool) -> str:
    return "yes" if is_so else "no"


def pots_question(last: LastTime) -> str:
    return f"{counted(last.chips_left, 'chip')}. Play on for them?"


def debt(line: ListedLine) -> str:
    return f"{line.payer} pays {line.payee} {glued(line.amount)}"


def all_debts(opening: Opening) -> str:
    return f"All {len(opening.debts)} payments"


def play_on_in(night: str) -> str:
    return f"Play on in {night} instead"


def in_sentences(opening: Opening) -> Iterator[str]:
    """The whole of it, for a screen on which nothing can be changed."""
    yield f"{WHO}: {listed(opening.people)}."
    yield f"{GAME}: {game_in_words(opening)}."
    if opening.may_carry:
        yield f"{POTS}: {pots_question(opening.last)} {yes_or_no(opening.carries).capitalize()}."
    if opening.debts:
        yield f"{OWED}: {listed(map(debt, opening.debts))}."


def said_back(new: e.New) -> str:
    """What a form would begin, so that a name that was split or a value that was misread shows."""
    seats = new.people + new.computers
    return " ".join([f"{len(seats)} play: {listed(seats)}.", *stacks_and_worth(new)])


def may_be_known(name: str, known: str) -> str:
    return f"{name} is new here. Is that {known}, who has played before?"


# In the answers of commands


def goes_on_from(last: LastTime, tonight: e.Names) -> Iterator[Said]:
    """Which night `--again` or `--carry` meant, and who of it was not seated unasked."""
    yield Said(f"Last time was {last.night.name}: {_result(last)}.")
    for name in (name for name in last.left_early if name not in tonight):
        yield Said(f"{name} had left early, and has no seat yet. To give one.", suggestion=Joining(name))


def left_behind(night: NightResult) -> Said:
    """Of the night whose place a new one has taken, if nobody had ended it."""
    if night.lapsed:
        hands = counted(night.hands, "hand")
        return Said(f"The night {night.name} was left open, and counts as it stood after {hands}.")
    text = f"The night {night.name} has not ended. It is kept, and stays out of the debts. To return to it."
    return Said(text, "warning" if night.hands or night.in_a_hand else "news", UseNight(night.name))


def end_it_first(night: NightResult) -> str:
    thrown_in = f" Its open hand {night.hands + 1} would be thrown in." if night.in_a_hand else ""
    return (
        f"The night {night.name} has {counted(night.hands, 'hand')}, and has not ended.{thrown_in} "
        "End it first, so that it counts? Type no if it was only a trial."
    )


def pots_went_on(later: NightResult) -> Said:
    return Said(f"{later.name} has played on for the pots left, and keeps what was put up for them.")


def the_week(opening: Opening) -> Iterator[Said]:
    """For bare `michigan`, once the night is over."""
    first, *more = heading(opening)
    yield Said(first, "headline")
    yield from map(Said, more)
    yield from (Said(f"{OWED}: {debt(line)}", "instruction") for line in opening.debts)
    yield from (Said(f"{OWED}: {pays(due)}", "instruction") for due in opening.owed_in_chips)
    if opening.debts_in_doubt:
        yield Said(NOT_ALL_KNOWN, suggestion=Show("owes"))
    elif not (opening.debts or opening.owed_in_chips):
        yield Said(NOTHING_DUE)
    yield Said("To begin the next night.", "instruction", StartNight(again=True))
