"""`help`, `--help`, and what bare `michigan` shows."""

from collections.abc import Sequence

import typer
from typer.core import TyperArgument, TyperGroup

from michigan_cli.cli.drawing.canvas import Canvas, draw_terms
from michigan_cli.cli.parameters import PROGRAM
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Refusal
from michigan_cli.night.night import Night
from michigan_cli.notation.vocabulary import CARDS, CLUB, ENDING, FILES, MISTAKES, SCORE, SEATS, TABLE, WIDOW
from michigan_cli.notation.words import Words

_TOPICS = (SCORE, WIDOW, TABLE, SEATS, MISTAKES, ENDING, FILES, CLUB, CARDS)
_UNWRAPPED = 10_000  # columns


def topics(program: TyperGroup) -> dict[str, list[str]]:
    """The commands' names under each heading."""
    names: dict[str, list[str]] = {topic: [] for topic in _TOPICS}
    for name, command in program.commands.items():
        if isinstance(topic := getattr(command, "rich_help_panel", None), str):
            names.setdefault(topic, []).append(name)
    return names


def full_help(program: TyperGroup, name: str | None, canvas: Canvas) -> str:
    """The help of one command or of the program, set by Typer's formatter."""
    command = program.commands[name] if name else program
    width = _UNWRAPPED if canvas.in_sentences else min(canvas.width, 80)
    context = typer.Context(command, terminal_width=width, **program.context_settings)
    page = context.make_formatter()

    def write_terms(heading: str, rows: Sequence[tuple[str, str]]) -> None:
        with page.section(heading):
            if canvas.in_sentences:
                for term, meaning in rows:
                    page.write_text(f"{term}: {meaning}")
            else:
                page.write_dl(rows)

    arguments = [each.metavar or "" for each in command.params if isinstance(each, TyperArgument)]
    page.write_usage(f"{PROGRAM} {name or 'COMMAND'}", " ".join([*arguments, "[OPTIONS]"]))
    command.format_help_text(context, page)
    if not name:
        for topic, names in topics(program).items():
            write_terms(
                topic, [(one, program.commands[one].get_short_help_str(200).rstrip(".")) for one in names]
            )
    write_terms(
        "Options", [row for each in command.get_params(context) if (row := each.get_help_record(context))]
    )
    command.format_epilog(context, page)
    return page.getvalue().rstrip()


def draw_everyday(canvas: Canvas) -> None:
    canvas.write(f"Usage: {PROGRAM} COMMAND", "bold")
    for heading, commands in _ORDINARY.items():
        title = canvas.as_title(heading)
        canvas.write(f"\n{title}" if canvas.width >= 80 or canvas.in_sentences else title, "dim")
        # A meaning that wrapped would push the first lines off the screen.
        draw_terms(canvas, commands, indent=2, least=26)


_ORDINARY = {
    "An ordinary night": {
        "new Alice Bob Carol": "Start it, names clockwise",
        "claim qd alice": "Alice won the Q♦'s pot",
        "auction bob 5": "Bob buys the widow for 5",
        "settle 2 0 3": "End a hand: the cards left",
        "status": "The pots and the scores",
        "join Dan": "Seat someone. Also: leave",
        "end": "Finish: who pays whom",
        "report": "Standings and payments",
    },
    "A mistake": {"undo": "Take back the last command", "fix": "Put any hand right"},
    "Easier still": {"table": "One prompt, with the board", "room": "Everyone uses a phone"},
    "More": {
        "rules": "Ask about the game",
        "help settle": "Explain one command",
        "--help": "List every command",
    },
}
_EVERYDAY = {
    "michigan new Alice Bob Carol": "Start a night. Names run clockwise.",
    "michigan claim qd alice": "Alice played the Q♦, and takes its pot.",
    "michigan settle 2 0 3": "End a hand with everyone's cards left.",
    "michigan report": "See the standings and who pays whom.",
}


def run_welcome(session: Session) -> None:
    night = _current_night(session)
    if night and night.next_is_due():
        _tell_the_week(session, night)
    elif night:
        session.run(["status"])
    else:
        session.out.say("Keep score for the card game Michigan, played with real cards.", "bold", indent=0)
        session.out.write("")
        draw_terms(session.out, _EVERYDAY, indent=2)
        session.out.write("")
        session.say("For a mistake, there are undo and fix.")
        session.say("To keep the whole night at one prompt.", suggestion=Words(("table",)))
    session.say("See more commands.", suggestion=Words(("help",)))


def _current_night(session: Session) -> Night | None:
    try:
        (night := session.night(None)).read()
    except Refusal:
        return None
    return night


def _tell_the_week(session: Session, night: Night) -> None:
    from michigan_cli.club.opening import opening_after
    from michigan_cli.wording.opening import the_week

    session.tell(the_week(opening_after(night.path)))
