"""`help`"""

from textwrap import dedent, fill

import typer
from typer.core import TyperArgument, TyperGroup

from michigan_cli.cli.parameters import PROGRAM
from michigan_cli.notation.vocabulary import CARDS, CLUB, ENDING, FILES, MISTAKES, SCORE, SEATS, TABLE, WIDOW

_TOPICS = (SCORE, WIDOW, TABLE, SEATS, MISTAKES, ENDING, FILES, CLUB, CARDS)
_FIRST_NIGHT = ("new Alice Bob Carol", "claim qd alice", "settle 2 0 3", "report", "help settle")


def topics(program: TyperGroup) -> dict[str, list[str]]:
    """The commands' names under each heading."""
    names: dict[str, list[str]] = {topic: [] for topic in _TOPICS}
    for name, command in program.commands.items():
        if isinstance(topic := getattr(command, "rich_help_panel", None), str):
            names.setdefault(topic, []).append(name)
    return names


def help_text(program: TyperGroup, name: str | None, width: int) -> str:
    width = min(width, 80)
    context = typer.Context(program, info_name=PROGRAM, terminal_width=width, **program.context_settings)
    if name:
        command = program.commands[name]
        # Typer would put brackets of its own round arguments that have theirs already.
        arguments = (each.metavar or "" for each in command.params if isinstance(each, TyperArgument))
        usage = " ".join(["Usage:", PROGRAM, name, *arguments, "[OPTIONS]"])
        explanation = typer.Context(command, context, name).get_help().partition("\n\n")[2]
        body, heading, examples = explanation.partition("  Examples:")
        return f"{fill(usage, width, subsequent_indent=' ' * 7)}\n\n{body}{dedent(heading + examples)}"
    # Typer's plain help has all the commands in one list, which is too long to find anything in.
    usage, heading, options = context.get_help().partition("\nCommands:")[0].partition("Options:")
    parts = [usage.rstrip()]
    for topic, names in topics(program).items():
        rows = (f"  {name:<9} {_first_sentence(program.commands[name].help or '')}" for name in names)
        parts.append(
            "\n".join([f"{topic}:", *(fill(row, width, subsequent_indent=" " * 12) for row in rows)])
        )
    parts.append(heading + options.rstrip())
    parts.append("\n".join(["Examples:", *(f"  {PROGRAM} {example}" for example in _FIRST_NIGHT)]))
    return "\n\n".join(parts)


def _first_sentence(text: str) -> str:
    return " ".join(text.split()).partition(". ")[0].removesuffix(".")
