"""Sentences from one night to the next: last time, the rows of the opening, and what a new night leaves."""

from collections.abc import Iterator, Mapping
from datetime import date

from michigan_cli.club.last_time import LastTime
from michigan_cli.club.listed import ListedLine
from michigan_cli.club.opening import GameField, Opening
from michigan_cli.club.results import NightResult
from michigan_cli.club.starting import Begun
from michigan_cli.game import entries as e
from michigan_cli.game.dates import day_in_words
from michigan_cli.game.money import Money
from michigan_cli.game.requests import EndNight, Joining, MoveNight, Show, StartNight, UseNight
from michigan_cli.game.rules import PRESETS, Rules
from michigan_cli.game.text import counted, glued, listed, signed
from michigan_cli.game.winners import winners_to_name
from michigan_cli.wording.answers import stacks_and_worth
from michigan_cli.wording.money import NOTHING_DUE, pays
from michigan_cli.wording.voice import Said

WHO, GAME, POTS, OWED = "Who is here", "Game", "Pots left", "Still owed"
SOMEONE_NEW = "someone new"
AS_LAST_TIME = "as last time"
CHOSEN_ELSEWHERE = "Meanwhile that was decided on a phone, or at another terminal."
NOT_ENTERED = "Someone else has gone on. Your own ticks and changes were not entered."
NOT_ALL_KNOWN = "What is owed is not all known just now."
FIELDS: dict[GameField, str] = {
    "game": "Game",
    "chips": "Chips each",
    "value": "A chip is worth",
    "computers": "Computers",
    "deal": "The program deals, with no pack",
}


def last_time_was(last: LastTime) -> str:
    """The opening's first line: "Last time, 5 March: Ann won, +18." It gives any name of the night's own."""
    night = last.night
    day = glued(day_in_words(date.fromisoformat(night.date)))
    name = "" if night.name.startswith(night.date) else f" ({night.name})"
    return f"Last time, {day}{name}: {_result(last)}."


def _result(last: LastTime) -> str:
    if not (last.night.hands or last.night.was_played):
        return "no hand was played"
    winners, result = winners_to_name(last.scores, last.night.payouts)
    if not winners:
        return "everyone was even"
    verb = "won" if last.night.is_over else "led"
    return f"{listed(winners)} {verb}, {signed(result)}"


def how_it_was_left(night: NightResult) -> str:
    """Whether a night that nobody ended counts, as a sentence. Empty for any other night."""
    if night.ended or not night.was_played:
        return ""
    if night.lapsed:
        return f"It {_counts_as_it_stood(night)}"
    return "It has not ended, and stays out of the debts."


def _counts_as_it_stood(night: NightResult) -> str:
    unsettled = f" Hand {night.hands + 1} was not settled, and is left out." if night.in_a_hand else ""
    return f"was left open, and counts as it stood after {counted(night.hands, 'hand')}.{unsettled}"


def heading(opening: Opening) -> list[str]:
    return list(filter(None, [last_time_was(opening.last), how_it_was_left(opening.last.night)]))


def game_name(rules: Rules, saved: Mapping[str, Rules]) -> str:
    """What these rules are called. If nobody has named them, they go by the game that is nearest."""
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
    """The game in one line: "as last time: Tripoley, 50 chips at $0.10, 1 computer"."""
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
    return "Both payments" if len(opening.debts) == 2 else f"All {len(opening.debts)} payments"


def play_on_in(night: str) -> str:
    return f"Play on in {night} instead"


def in_sentences(opening: Opening) -> Iterator[str]:
    """The whole opening, for a screen on which nothing can be changed."""
    yield f"{WHO}: {listed(opening.people)}."
    yield f"{GAME}{' ' if opening.game == opening.last.game else ': '}{game_in_words(opening)}."
    if opening.may_carry:
        yield f"{POTS}: {pots_question(opening.last)} {yes_or_no(opening.carries).capitalize()}."
    if opening.debts:
        yield f"{OWED}: {listed(map(debt, opening.debts))}."


def said_back(new: e.New) -> str:
    """What the first night's form would begin, so that a split name or a misread value shows."""
    seats = new.people + new.computers
    return " ".join([f"{len(seats)} play: {listed(seats)}.", *stacks_and_worth(new)])


def in_short(opening: Opening) -> str:
    """The summary beside a phone's button that begins the night. Rows about money may be out of sight."""
    new = opening.newcomers
    parts = [f"{len(opening.people)} here" + (f", with {listed(new)}." if new else ".")]
    if opening.game != opening.last.game:
        parts.append(f"{game_in_words(opening)}.")
    if opening.may_carry:
        chips = counted(opening.last.chips_left, "chip")
        parts.append(f"Playing on for {chips}." if opening.carries else f"Not playing on for {chips}.")
    if opening.debts:
        parts.append(f"Old debts paid: {glued(f'{len(opening.paid)} of {len(opening.debts)}')}.")
    return " ".join(parts)


def may_be_known(name: str, known: str) -> str:
    return f"{name} is new here. Is that {known}, who has played before?"


# In the answers of commands


def _goes_on_from(last: LastTime) -> Said:
    return Said(f"Last time was {last.night.name}: {_result(last)}.")


def as_chosen(opening: Opening) -> Iterator[Said]:
    """What follows once the opening has begun a night. It names the absent, in case of a stray key."""
    yield _goes_on_from(opening.last)
    if away := [name for name in opening.last.company if name not in opening.people]:
        yield Said(f"Not here tonight: {listed(away)}.")


def as_typed(last: LastTime, has_names: bool, carries: bool) -> Iterator[Said]:
    """What follows once a line has begun one: which night it meant, and what the opening would offer."""
    yield _goes_on_from(last)
    if not has_names:
        for name in last.left_early:
            yield Said(f"{name} had left early, and has no seat yet. To give one.", suggestion=Joining(name))
    if last.is_usually_carried and not carries:
        text = f"Its {counted(last.chips_left, 'chip')} left are not played for. To begin with them instead."
        yield Said(text, suggestion=StartNight(carry=True))


def left_behind(begun: Begun) -> Iterator[Said]:
    """What becomes of the nights that nobody had ended, now that a new one has begun."""
    for night in (night for night in begun.left_open if night.lapsed):
        yield Said(f"The night {night.name} {_counts_as_it_stood(night)}")
    if not (given_up := [night for night in begun.left_open if not night.lapsed]):
        return
    *others, last = given_up
    if not begun.is_noted:
        text = f"The night {last.name} has not ended. If it was a trial, the cash book cannot note that now."
        yield Said(f"{text} To keep it out of the debts.", "warning", MoveNight("delete", last.name))
        return
    if others:
        yield Said(f"Not ended, and so left out of the debts: {listed(night.name for night in others)}.")
    text = f"The night {last.name} has not ended. It is kept, and stays out of the debts. To return to it."
    yield Said(text, "warning" if last.hands or last.in_a_hand else "news", UseNight(last.name))


def end_it_first(night: NightResult) -> str:
    thrown_in = f" Its open hand {night.hands + 1} would be thrown in." if night.in_a_hand else ""
    return (
        f"The night {night.name} has {counted(night.hands, 'hand')}, and has not ended.{thrown_in} "
        "End it first, so that it counts? Type no if it was only a trial."
    )


def pots_went_on(later: NightResult) -> Said:
    return Said(f"{later.name} has played on for the pots left, and keeps what was put up for them.")


def the_week(opening: Opening) -> Iterator[Said]:
    """What bare `michigan` says once the night is over: last time, the debts, and how to go on."""
    night = opening.last.night
    first, *more = heading(opening)
    yield Said(first, "headline")
    yield from map(Said, more)
    if night.was_played and not night.is_over:
        yield Said("If it was no trial, end it.", suggestion=EndNight(night.name))
    yield from (Said(f"{OWED}: {debt(line)}", "instruction") for line in opening.debts)
    yield from (Said(f"{OWED}: {pays(due)}", "instruction") for due in opening.owed_in_chips)
    if opening.debts_in_doubt:
        yield Said(NOT_ALL_KNOWN, suggestion=Show("owes"))
    elif night.is_over and not (opening.debts or opening.owed_in_chips):
        yield Said(NOTHING_DUE)
    yield Said("To begin the next night.", "instruction", StartNight(again=True))
