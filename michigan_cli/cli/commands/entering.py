"""The entry commands. Their words go to `notation`, which reads night files and the prompt too."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from inspect import Parameter, Signature
from pathlib import Path
from typing import Annotated

import typer

from michigan_cli.cli.answering import whole_answer
from michigan_cli.cli.parameters import argument, command, option, session_of, switch
from michigan_cli.cli.questions import Interview
from michigan_cli.cli.session import Session
from michigan_cli.game import entries as e
from michigan_cli.game.money import check_not_eaten
from michigan_cli.game.requests import Enter, Request
from michigan_cli.night.asking import request_of
from michigan_cli.night.night import LeftOver, Night
from michigan_cli.night.seen import Seen, check_still_so, seen_in
from michigan_cli.notation.read_setup import typed_facts
from michigan_cli.notation.vocabulary import COMMANDS, JSON, NIGHT, Command, Line, Option, parse_line
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording.voice import Said

ENTRIES = {name: entry._replace(options=(*entry.options, NIGHT, JSON)) for name, entry in COMMANDS.items()}
# These name people, who may be tonight's. Any other entry meets the same check when it is submitted.
_PLAY = ("claim", "settle", "stake", "bet", "auction", "join", "leave", "seat", "dealer")
_UNTOUCHED = {"allow_extra_args": True, "ignore_unknown_options": True, "allow_interspersed_args": False}


def entry_commands(entries: Iterable[Command], described: bool) -> typer.Typer:
    """The entry commands, for Typer.

    For help and completion they are `described`: Typer is told of the options that `notation` reads.
    """
    app = typer.Typer()
    for entry in entries:
        settings = {"ignore_unknown_options": True} if described else _UNTOUCHED
        register = command(
            app, entry.name, entry.topic, *entry.examples, help=entry.help, context_settings=settings
        )
        register(_description(entry) if described else _run)
    return app


def _run(context: typer.Context) -> None:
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


def run_entry(session: Session, line: Line) -> None:
    name = line.command.name
    if not session.at_table:
        facts = typed_facts(line).get("chip-value") if name == "set" else line.option("chip-value")
        check_not_eaten("".join(line.words[2:]) if name == "paid" else facts or "")
    if name == "new":
        from michigan_cli.cli.commands.new import run_new

        return run_new(session, line)
    if name == "paid" or "everywhere" in line.options:
        from michigan_cli.cli.commands.cash import run_in_cash_book

        return run_in_cash_book(session, line)
    if name in ("undo", "redo") and not line.words and session.viewer is None:
        return _undo_or_redo(session, line)
    night = session.night(line.option("night"))
    return _enter_line(session, line, night_to_play_in(session, line, night) if name in _PLAY else night)


def night_to_play_in(session: Session, line: Line, night: Night) -> Night:
    """The night that a line of play goes into. It is settled first, since the line may name newcomers."""
    try:
        if "hand" not in line.options:
            night.check_may_play_on()
    except LeftOver as refusal:
        return _night_instead(session, night, refusal, "json" in line.options)
    return night


def _undo_or_redo(session: Session, line: Line) -> None:
    """Takes back the last command or brings it back, wherever it wrote."""
    from michigan_cli.cli.commands.undoing import last_written, mark_outside_the_nights

    written = last_written(session, line)
    if written is None:
        _enter_line(session, line, session.night(line.option("night")))
    elif isinstance(written, Path):
        night = session.night_at(written)
        heading = Said(f"In the night {Shelf.of_nights().label(written, night.view().night)}:", "headline")
        enter(session, night, line, as_json="json" in line.options, heading=[heading])
    else:
        mark_outside_the_nights(session, line, written)


def _enter_line(session: Session, typed: Line, night: Night) -> None:
    asked, stake = seen_in(night.read()), None
    if typed.command.name == "fix":
        from michigan_cli.cli.commands.mistakes import ask_fix

        fix = ask_fix(session, typed, night)
        if isinstance(fix, Line) and fix.command.name != "fix":
            _enter_line(session, fix, night)
        elif isinstance(fix, Line):
            enter(session, night, fix, as_json="json" in typed.options)
        elif fix:
            enter(session, night, fix.request, fix.seen)
        return
    if typed.command.name != "count":
        interview = Interview(session, night, typed)
        line, stake = interview.whole(typed), interview.stake
    else:
        from michigan_cli.cli.commands.mistakes import run_count

        if (accepted := run_count(session, typed, night)) is None:
            return
        line = accepted
    line = with_known_name(session, line, night)
    enter(
        session, night, line, asked if stake or line != typed else None, stake, as_json="json" in line.options
    )


def with_known_name(session: Session, line: Line, night: Night) -> Line:
    """The `join` line, with the name that was meant.

    A newcomer whose name is close to a known one may be that person.
    """
    if line.command.name != "join" or not session.keyboard.on_terminal or "computer" in line.options:
        return line
    from michigan_cli.cli.commands.next_night import ask_if_known

    there = night.view().roster.names.values()
    return line._replace(words=[*ask_if_known(session, line.words[:1], there), *line.words[1:]])


def enter(
    session: Session,
    night: Night,
    what: Line | Request,
    asked: Seen | None = None,
    stake: e.Stake | None = None,
    guided: bool = False,
    as_json: bool = False,
    heading: Iterable[Said] = (),
) -> None:
    """Submits a line or a request to the night, and answers.

    `asked` is the night as it was when any questions were asked, without the lock.
    """
    try:
        with session.storing(), night.locked() as ledger:
            if asked and isinstance(what, Line):
                check_still_so(ledger, asked)  # or its words could be misread
            request = _in_currency(request_of(night, what, stake), night) if isinstance(what, Line) else what
            outcome = night.submit(request, asked, settle_itself=session.settles_itself)
    except LeftOver as refusal:
        if (tonight := _night_instead(session, night, refusal, as_json)) is night:
            enter(session, night, what, asked, stake, as_json=as_json)
        elif not guided:  # or else the new night has its own first question
            enter(session, tonight, what, None, stake, as_json=as_json)
    else:
        said = [*heading, *whole_answer(night, outcome, session.viewer)]
        session.reply(night, said, as_json)


def _night_instead(session: Session, night: Night, refusal: LeftOver, as_json: bool) -> Night:
    """The next night, or after all the one that was left over. A script is refused."""
    from michigan_cli.cli.commands.next_night import offer_next_night

    may_ask = session.keyboard.on_terminal and not as_json
    if may_ask and (chosen := offer_next_night(session, night)):
        return chosen
    raise refusal


def _in_currency(request: Request, night: Night) -> Request:
    facts = request.entries[0] if isinstance(request, Enter) else None
    if not (isinstance(request, Enter) and isinstance(facts, e.SetFacts)):
        return request
    from michigan_cli.club.starting import in_currency

    view = night.view()
    return replace(request, entries=(in_currency(facts, view.chip_value, view.date), *request.entries[1:]))
