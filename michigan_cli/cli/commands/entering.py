"""Every entry command: ask for what it lacks, then read it and submit it under the lock."""

from datetime import date

from michigan_cli.cli.questions.missing import ask_missing
from michigan_cli.cli.questions.stakes import with_stakes
from michigan_cli.cli.replying import reply
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Doubt
from michigan_cli.game.money import money_doubt
from michigan_cli.game.requests import Request, Strike
from michigan_cli.ledger.position import Outcome
from michigan_cli.night.night import Night, check_still_asked
from michigan_cli.night.questions import next_question
from michigan_cli.notation.lines import Line
from michigan_cli.notation.read_request import read_request
from michigan_cli.notation.read_set import typed_facts
from michigan_cli.reports.answers.outcome import answer


def run_entry(session: Session, line: Line) -> None:
    if line.command.name == "new":
        from michigan_cli.cli.commands.new import run_new

        run_new(session, line)
    elif "everywhere" in line.options:
        from michigan_cli.cli.commands.renaming import rename_everywhere

        rename_everywhere(session, line)
    else:
        _enter_line(session, line, session.night(line.option("night")))


def _enter_line(session: Session, typed: Line, night: Night) -> None:
    question = next_question(night.read()).id
    if typed.command.name != "count":
        line, stake = ask_missing(session, typed, night)
    else:
        from michigan_cli.cli.commands.count import run_count

        if (accepted := run_count(session, typed, night)) is None:
            return
        line, stake = accepted, None
    with session.storing(), night.locked() as ledger:
        # The answers were given without the lock, and another terminal may have moved the night on.
        check_still_asked(ledger, question if stake or line != typed else None)
        request = with_stakes(stake, read_request(line, ledger, date.today()))
        outcome = night.submit(request, settle_itself=session.settles_itself)
    _tell(session, outcome, "json" in line.options)
    if not session.at_table and (doubt := _eaten_dollars(line, outcome)):
        session.warn(doubt)


def _eaten_dollars(line: Line, outcome: Outcome) -> Doubt | str | None:
    if line.command.name == "set":
        return money_doubt(typed_facts(line).get("chip-value", ""))
    if line.command.name == "paid" and (doubt := money_doubt(line.words[-1])):
        return Doubt(f"{doubt} First take it back.", Strike(outcome.change.added[0].number))
    return None


def enter(session: Session, night: Night, request: Request, answers: str | None = None) -> Outcome:
    """`answers` is the id of the question that was asked, if one was."""
    with session.storing():
        outcome = night.submit(request, answers, settle_itself=session.settles_itself)
    _tell(session, outcome, as_json=False)
    return outcome


def _tell(session: Session, outcome: Outcome, as_json: bool) -> None:
    reply(session, outcome.ledger.books, answer(outcome, session.viewer), outcome.change.warnings, as_json)
