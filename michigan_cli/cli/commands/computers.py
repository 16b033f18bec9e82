"""The commands that need the computer players: `hint`, `review`, `play` and `simulate`."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import count
from typing import Annotated

import typer

from michigan_cli.bots.advice import Advice
from michigan_cli.bots.simulation import Setup, Sums, Tally
from michigan_cli.cli.drawing.board import hand_text
from michigan_cli.cli.drawing.canvas import STYLES, Canvas, Column
from michigan_cli.cli.parameters import (
    AsJson,
    NightName,
    Preset,
    Seed,
    Settings,
    argument,
    command,
    joined,
    option,
    session_of,
    whole,
)
from michigan_cli.cli.session import Session
from michigan_cli.cli.table.loop import check_not_sitting, sit
from michigan_cli.game.cards import Cards, code, each
from michigan_cli.game.effects import PotWon, RunPlayed
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS, MAX_SEATS, MIN_SEATS
from michigan_cli.game.names import PlayerId, Roster, read_level, read_name
from michigan_cli.game.pots import pot_noun
from michigan_cli.game.rules import Rules
from michigan_cli.game.text import counted, glued, read_whole
from michigan_cli.night import practice
from michigan_cli.night.hints import Choice, Review, advise, seats_with_a_choice
from michigan_cli.night.hints import review as review_of
from michigan_cli.night.night import Night
from michigan_cli.night.simulating import simulate as simulated
from michigan_cli.night.stored import short_seed, tonight
from michigan_cli.night.views import SeatView
from michigan_cli.notation.read_setup import read_options, read_rules
from michigan_cli.notation.vocabulary import CARDS, COMMANDS, LEVEL, Line
from michigan_cli.notation.words import Quoted, Words
from michigan_cli.reports.data import simulation_data
from michigan_cli.store.saved_rules import saved_rules
from michigan_cli.store.user_files import user_path, writing
from michigan_cli.wording import table as words
from michigan_cli.wording.answers import pot_won, run_called
from michigan_cli.wording.voice import Said, Voice

MOST_HANDS = 1_000_000_000
MOST_JOBS = 256

app = typer.Typer()


@command(app, "hint", CARDS, "alice", "")
def hint(
    context: typer.Context,
    name: Annotated[list[str] | None, argument("[NAME]")] = None,
    night: NightName = None,
    as_json: AsJson = False,
) -> None:
    """Show what each choice is worth to a player. It uses only what that player can know, and shows it in
    private."""
    session = session_of(context)
    found, keyboard = session.night(night), session.keyboard
    view = found.view()
    player = _whose(session, joined(name), found, view)
    options, own = advise(found.read().state, player), view.row(player)

    def draw(canvas: Canvas) -> None:
        canvas.say(words.hint_heading(own.name), "bold")
        _draw_options(canvas, options)

    is_private = own.has_cards and not (player == session.viewer and night is None)
    if as_json:
        session.print_json({"options": [option._asdict() for option in options]})
    elif not (is_private and keyboard.on_terminal and sys.stdout.isatty()):
        draw(session.out)
    else:
        with keyboard.private_screen():
            if session.pause(f"Everyone but {own.name}, look away. Then press Enter."):
                draw(session.err)
                keyboard.read("Press Enter to wipe this.")
        session.say(f"{own.name} has had a hint.")


def _whose(session: Session, name: str | None, night: Night, view: SeatView) -> PlayerId:
    def player(text: str) -> PlayerId:
        if len(view.roster.fitting(text, view.seats)) != 1 and view.by_cards:
            # The word could be cards, so it is not repeated.
            people = view.roster.listed(view.roster.people(view.seats), "or")
            raise Refusal("That does not name one player.", f"Type {people}.")
        return view.roster.find(text, view.seats)

    if name:
        return player(name)
    first, *others = map(view.roster.name, seats_with_a_choice(night.read().state))
    return (
        session.ask(Words(("hint", first), True), "A hint for whom?", player, first)
        if others
        else player(first)
    )


@command(app, "review", CARDS, "", "1")
def review(
    context: typer.Context,
    hand: Annotated[int | None, argument("[HAND]", parser=whole("A hand's number", 1, MAX_CHIPS))] = None,
    night: NightName = None,
    as_json: AsJson = False,
) -> None:
    """Go over a settled hand with all cards face up. For each choice that a person made, it shows what hint
    would have said then. By default it is the last hand that was played card by card."""
    session = session_of(context)
    stored = session.night(night)
    found, view = review_of(stored.read(), hand), stored.view()
    if as_json:
        session.print_json(_review_data(view.roster, found))
    else:
        session.page(
            partial(_draw_review, review=found, story=practice.as_it_went(stored.read(), found), view=view)
        )


def _draw_review(
    canvas: Canvas, review: Review, story: Sequence[Choice | RunPlayed | PotWon], view: SeatView
) -> None:
    def draw_choice(choice: Choice) -> None:
        canvas.say(words.choice_made(choice, roster), "bold")
        _draw_options(canvas, choice.options, choice.made, margin=4)

    roster, voice, runs = view.roster, Voice(view.cast), count(1)
    canvas.say(words.review_heading(review, roster), "bold")
    if first := practice.mattered_most(review):
        canvas.say(words.mattered(first, practice.given_up(first)))
        draw_choice(first)
    for said in words.review_verdict(review, is_marked=not canvas.in_sentences):
        canvas.say(said.text, STYLES[said.role])
    canvas.write("")
    piles = [
        *((roster.name(seat), cards) for seat, cards in review.dealt.items()),
        ("The widow", review.widow),
    ]
    widest = min(max(len(holder) for holder, _ in piles), _WIDEST_LABEL) + 2
    for holder, cards in piles:
        canvas.say(glued(f"{holder}: ".ljust(widest)) + hand_text(cards, view.rules), indent=widest)
    canvas.say(words.widow_taken(review, roster))
    canvas.write("")
    for step in story:
        if isinstance(step, Choice):
            draw_choice(step)
        elif isinstance(step, RunPlayed):
            canvas.say(run_called(step, voice, f"Run {next(runs)}: ").text, "dim")
        else:
            canvas.say(pot_won(step, voice))


@command(app, "play", CARDS, "--seats 4 --seed 7", "")
def play(
    context: typer.Context,
    name: Annotated[list[str] | None, argument("[NAME]")] = None,
    seats: Annotated[
        int | None,
        option(
            "seats",
            "N",
            f"3 to {MAX_SEATS} seats, yours included. By default 4.",
            parser=whole("--seats", 3, MAX_SEATS),
        ),
    ] = None,
    seed: Seed = None,
    rules: Preset = None,
    settings: Settings = None,
    level: Annotated[str | None, option(LEVEL.name, LEVEL.value, LEVEL.help)] = None,
) -> None:
    """Practise against computers, with no cards. The program deals. Bare, it resumes the last game. The game
    is never the current night, and is not in the season."""
    check_not_sitting(session := session_of(context))
    given = {"seed": seed, "rules": rules, "level": None if level is None else read_level(level)}
    options = {key: [str(value)] for key, value in given.items() if value is not None}
    options |= {"set": settings} if settings else {}
    path = None if name or options or seats is not None else practice.game_to_resume()
    if path is None:
        line = Line(COMMANDS["new"], [], options).plus(computers=str((seats or 4) - 1))
        read_options(line, tonight(), saved_rules)  # a bad option is refused before the question
        person = joined(name) or practice.remembered_name()
        if person is None and session.keyboard.on_terminal:
            person = session.ask(Words(("play", "Alice")), "What is your name?", read_name)
        path = practice.new_game(line.plus([Quoted(person or practice.NO_NAME)]), session.waiting)
    night = session.open(path)
    night.by_name, night.upgrade, night.check_pots = True, None, None
    view = night.view()
    welcome = [
        words.practice_begins(view, practice.level_of(night), seed),
        Said("Type hint for advice, undo to go back, quit to stop."),
    ]
    sit(session, night, welcome, viewer=view.roster.people(view.seats)[0])
    session.tell(
        [*words.practice_so_far(practice.all_practice()), Said("To go on later, type: michigan play")]
    )


@command(
    app,
    "simulate",
    CARDS,
    "--bots steady,random,random --hands 2000 --seed 1",
    "--rules tripoley --hands 100",
)
def simulate(
    context: typer.Context,
    seats: Annotated[
        int | None,
        option(
            "seats",
            "N",
            f"{MIN_SEATS} to {MAX_SEATS}. By default one for each level named, or 4.",
            parser=whole("The number of seats", MIN_SEATS, MAX_SEATS),
        ),
    ] = None,
    hands: Annotated[
        int, option("hands", "N", "How many hands. By default 1000.", parser=whole("--hands", 1, MOST_HANDS))
    ] = 1000,
    bots: Annotated[
        str, option("bots", "LEVEL,...", "A level for each seat, or one for all. By default steady.")
    ] = "steady",
    seed: Seed = None,
    rules: Preset = None,
    settings: Settings = None,
    jobs: Annotated[
        int | None,
        option(
            "jobs",
            "N",
            "How many processes. By default one for each core.",
            parser=whole("--jobs", 1, MOST_JOBS),
        ),
    ] = None,
    trace: Annotated[
        str | None, option("trace", "FILE", "Write each hand to this file as a line of JSON.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Play computers against each other. It shows what each level, position and pot is worth under a set of
    house rules. The figures are the same for any --jobs."""
    session = session_of(context)
    setup = _read_setup(seats, hands, bots, seed, rules, settings or [])._replace(trace=trace is not None)
    total: Tally | None = None
    with ExitStack() as stack:
        output = None if trace is None else stack.enter_context(writing(user_path(trace)))
        advance = stack.enter_context(_progress(session, setup.hands))
        for tally, lines in stack.enter_context(closing(simulated(setup, jobs or _cores()))):
            total = total.merged(tally) if total else tally
            advance(tally.hands)
            if output:
                output.file.write(lines)
    assert total is not None
    if as_json:
        session.print_json(simulation_data(setup, total))
    else:
        draw_simulation(session.out, setup, total)
    session.kept_as(trace or "", output.kept if output else None)


def _codes(cards: Cards) -> list[str]:
    return [code(card) for card in each(cards)]


def _review_data(roster: Roster, found: Review) -> dict[str, object]:
    name = roster.name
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


def _read_setup(
    seats: int | None, hands: int, bots: str, seed: int | None, preset: str | None, settings: Sequence[str]
) -> Setup:
    levels = tuple(map(read_level, bots.split(",")))
    if seats is None:
        seats = read_whole(str(len(levels)), "The number of seats", MIN_SEATS, MAX_SEATS) if levels[1:] else 4
    if len(levels) not in (1, seats):
        raise Refusal(
            f"--bots names {counted(len(levels), 'level')} for {seats} seats.",
            "Name one level for all, or one for each seat.",
        )
    rules = read_rules(preset, settings, saved=saved_rules)
    return Setup(
        rules, levels if levels[1:] else levels * seats, hands, short_seed() if seed is None else seed
    )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _progress(session: Session, hands: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty() or session.err.in_sentences:
        yield lambda done: None
        return
    from rich.progress import Progress

    # No refreshing thread: worker processes are forked while the bar is up.
    with Progress(console=session.err.console, transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Playing", total=hands)
        yield lambda done: bar.update(task, advance=done, refresh=True)


_WIDEST_LABEL = 14


def _draw_options(canvas: Canvas, options: Sequence[Advice], made: str = "", margin: int = 2) -> None:
    moves = [words.move_name(option.move) for option in options]
    values = [f"{option.value:+.1f}" for option in options]
    for move, value, advice in zip(moves, values, options, strict=True):
        if canvas.in_sentences:
            chosen = ", chosen" if advice.move == made else ""
            canvas.say(f"{move}{chosen}: {value}. {advice.reason}")
            continue
        mark = ("▶ " if advice.move == made else "").rjust(margin)
        start = f"{mark}{move:<{max(map(len, moves))}}  {value:>{max(map(len, values))}}  "
        canvas.say(start + advice.reason, "bold" if advice.move == made else "", len(start))


def _chips_a_hand(sums: list[Sums]) -> list[Column]:
    estimates = [each.estimate() for each in sums]
    return [
        Column("Chips", [f"{mean:+.2f}" for mean, _ in estimates], bold=True),
        Column("Error", [f"{error:.2f}" for _, error in estimates]),
    ]


def draw_simulation(canvas: Canvas, setup: Setup, tally: Tally) -> None:
    seats, hands, rules = len(setup.levels), tally.hands, setup.rules
    changed = [
        f"{key}={value}" for key, value in rules.settings().items() if value != Rules().settings()[key]
    ]
    title = (
        f"{counted(hands, 'hand')}, {seats} seats, seed {setup.seed}, {' '.join(changed) or 'default rules'}"
    )
    canvas.say(title, "bold")
    canvas.say("Chips are the score a hand. Error is their standard error.", "dim")
    canvas.heading("What each level wins")
    names = [f"{seat} {level}" for seat, level in enumerate(setup.levels)]
    canvas.grid(Column("Seat", names), _chips_a_hand(tally.seats))
    canvas.heading("What each position is worth")
    places = ["dealer's left", *(f"{step} after the dealer" for step in range(2, seats)), "dealer"]
    canvas.grid(Column("Position", places), _chips_a_hand(tally.positions))
    noun = pot_noun(rules.pots)
    canvas.heading(f"The {noun}s")
    canvas.grid(
        Column(noun.title(), [pot.label for pot in rules.pots]),
        [
            Column("Won", [f"{won.values / hands:.1%}" for won in tally.pots_won]),
            Column("Mean pot won", [f"{won.estimate().mean:.1f}" for won in tally.pots_won]),
            Column("Largest", list(map(str, tally.largest_pots))),
        ],
    )
    if rules.widow == "auction":
        sold, price = tally.prices.values, tally.prices.estimate().mean
        canvas.heading("The widow")
        selling = f"sold in {sold / hands:.1%}" + (f", for {price:.1f} on average" if sold else "")
        canvas.say(f"Swapped in {tally.swaps / hands:.1%} of hands, and {selling}.", indent=0)
    if rules.blocked == "no-winner":
        canvas.write("")
        canvas.say(f"Blocked, with no winner: {tally.no_winner / hands:.1%} of hands.")
