"""The entry commands. They hand their words to `notation`, which reads night files and the prompt too."""

from collections.abc import Callable, Iterable
from inspect import Parameter, Signature
from typing import Annotated

import typer

from michigan_cli.cli.parameters import argument, command, option, session_of, switch
from michigan_cli.notation.vocabulary import COMMANDS, JSON, NIGHT, Command, Option, parse_line

ENTRIES = {name: entry._replace(options=(*entry.options, NIGHT, JSON)) for name, entry in COMMANDS.items()}
_UNTOUCHED = {"allow_extra_args": True, "ignore_unknown_options": True, "allow_interspersed_args": False}


def entry_commands(entries: Iterable[Command], described: bool) -> typer.Typer:
    """For help and completion they are `described`: Typer is told of the options that `notation` reads."""
    app = typer.Typer()
    for entry in entries:
        settings = {"ignore_unknown_options": True} if described else _UNTOUCHED
        register = command(
            app, entry.name, entry.topic, *entry.examples, help=entry.help, context_settings=settings
        )
        register(_description(entry) if described else _run)
    return app


def _run(context: typer.Context) -> None:
    from michigan_cli.cli.commands.entering import run_entry

    run_entry(session_of(context), parse_line(ENTRIES[context.command.name or ""], context.args))


def _description(entry: Command) -> Callable[..., None]:
    def description() -> None:
        """Never called: only its signature is read."""

    words = _parameter("words", Annotated[list[str] | None, argument(entry.usage)], None)
    parameters = [*([words] if entry.usage else []), *map(_option, entry.options)]
    description.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    vars(description)["__signature__"] = Signature(parameters)
    return description


def _option(known: Option) -> Parameter:
    name = known.name.replace("-", "_")
    if known.value:
        return _parameter(name, Annotated[str | None, option(known.name, known.value, known.help)], None)
    return _parameter(name, Annotated[bool, switch(known.name, known.help)], False)


def _parameter(name: str, annotation: object, default: object) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
