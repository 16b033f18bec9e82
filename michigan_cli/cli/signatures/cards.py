"""The commands that need the computer players."""

from typing import Annotated

import typer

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
from michigan_cli.game.limits import MAX_CHIPS, MAX_SEATS, MIN_SEATS
from michigan_cli.game.names import read_level
from michigan_cli.notation.vocabulary import CARDS, LEVEL

MOST_HANDS = 1_000_000_000
MOST_JOBS = 256

app = typer.Typer()


@command(app, "hint", CARDS, "alice", "")
def hint(
    context: typer.Context,
    words: Annotated[list[str] | None, argument("[NAME]")] = None,
    night: NightName = None,
    as_json: AsJson = False,
) -> None:
    """Show what each choice is worth to a seat. It uses only what that seat can know, and shows it in
    private."""
    from michigan_cli.cli.commands.hint import run_hint

    run_hint(session_of(context), joined(words), night, as_json)


@command(app, "review", CARDS, "", "1")
def review(
    context: typer.Context,
    hand: Annotated[int | None, argument("[HAND]", parser=whole("A hand's number", 1, MAX_CHIPS))] = None,
    night: NightName = None,
    as_json: AsJson = False,
) -> None:
    """Go over a settled hand with all cards face up. For each choice that a person made, it shows what hint
    would have said then. By default it is the last hand that was played card by card."""
    from michigan_cli.cli.commands.review import run_review

    run_review(session_of(context), hand, night, as_json)


@command(app, "play", CARDS, "--seats 4 --seed 7", "")
def play(
    context: typer.Context,
    words: Annotated[list[str] | None, argument("[NAME]")] = None,
    seats: Annotated[
        int | None,
        option(
            "seats", "N", "3 to 8 seats, yours included. By default 4.", parser=whole("--seats", 3, MAX_SEATS)
        ),
    ] = None,
    seed: Seed = None,
    rules: Preset = None,
    settings: Settings = None,
    level: Annotated[str | None, option(LEVEL.name, LEVEL.value, LEVEL.help)] = None,
) -> None:
    """Practise against computers, with no cards. The program deals. Bare, it resumes the last game. The game
    is never the current night, and is not in the season."""
    from michigan_cli.cli.commands.play import run_play

    chosen = None if level is None else read_level(level)
    run_play(session_of(context), joined(words), seats, seed, rules, settings or [], chosen)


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
            "2 to 8. By default one for each level named, or 4.",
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
    house rules. The result is the same for any --jobs."""
    from michigan_cli.cli.commands.simulate import read_setup, run_simulate

    setup = read_setup(seats, hands, bots, seed, rules, settings or [])
    run_simulate(session_of(context), setup, jobs, trace, as_json)
