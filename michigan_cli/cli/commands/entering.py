"""Every entry command: ask for what it lacks, then read it and submit it under the lock."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date

from michigan_cli.cli.questions.missing import ask_missing
from michigan_cli.cli.questions.stakes import with_stakes
from michigan_cli.cli.replying import reply
from michigan_cli.cli.session import Session
from michigan_cli.game import entries as e
from michigan_cli.game.effects import Outcome
from michigan_cli.game.errors import Refusal
from michigan_cli.game.money import check_not_eaten
from michigan_cli.game.requests import Enter, Request
from michigan_cli.night.night import LeftOver, Night, check_still_asked
from michigan_cli.night.phase import phase_of
from michigan_cli.notation.read_request import read_request
from michigan_cli.notation.read_setup import typed_facts
from michigan_cli.notation.vocabulary import Line
from michigan_cli.store.cash_book import has_cash_book
from michigan_cli.wording.answers import answer
from michigan_cli.wording.voice import Said


def run_entry(session: Session, line: Line) -> None:
    name = line.command.name
    if not session.at_table:
        facts = typed_facts(line).get("chip-value") if name == "set" else line.option("chip-value")
        check_not_eaten("".join(line.words[2:]) if name == "paid" else facts or "")
    if name == "new":
        from michigan_cli.cli.commands.new import run_new

        return run_new(session, line)
    is_bare_undo = name in ("undo", "redo") and not line.words and has_cash_book() and session.viewer is None
    if name == "paid" or "everywhere" in line.options or is_bare_undo:
        from michigan_cli.cli.commands.cash import run_in_cash_book

        if run_in_cash_book(session, line):
            return None
    return _enter_line(session, line, session.night(line.option("night")))


def _enter_line(session: Session, typed: Line, night: Night) -> None:
    question = phase_of(night.read()).id
    if typed.command.name != "count":
        line, stake = ask_missing(session, typed, night)
    else:
        from michigan_cli.cli.commands.count import run_count

        if (accepted := run_count(session, typed, night)) is None:
            return
        line, stake = accepted, None
    if line.command.name == "join" and session.keyboard.on_terminal and "computer" not in line.options:
        from michigan_cli.cli.questions.new import ask_if_known

        there = night.read().state.roster.names.values()
        line = line._replace(words=[*ask_if_known(session, line.words[:1], there), *line.words[1:]])

    def submit(into: Night) -> Outcome:
        with session.storing(), into.locked() as ledger:
            # The answers were given without the lock, and another terminal may have moved the night on.
            check_still_asked(ledger, question if (stake or line != typed) and into is night else None)
            request = _in_currency(with_stakes(stake, read_request(line, ledger, date.today())), into)
            return into.submit(request, settle_itself=session.settles_itself)

    _tell(session, *_tonight(session, night, submit), "json" in line.options)


def enter(session: Session, night: Night, request: Request, answers: str | None = None) -> None:
    """`answers` is the id of the question that was asked, if one was."""
    try:
        with session.storing():
            outcome = night.submit(request, answers, settle_itself=session.settles_itself)
    except LeftOver as refusal:
        # A new night has its own first question.
        if ask_which_night(session, night, refusal) is night:
            enter(session, night, request, answers)
    else:
        _tell(session, night, outcome, as_json=False)


def _tonight(session: Session, night: Night, submit: Callable[[Night], Outcome]) -> tuple[Night, Outcome]:
    try:
        return night, submit(night)
    except LeftOver as refusal:
        night = ask_which_night(session, night, refusal)
    return night, submit(night)


def ask_which_night(session: Session, night: Night, refusal: LeftOver) -> Night:
    """A new one with the same table, or after all the one that was left over."""
    new = night.read().state.new
    question = f"The night {new.name}, of {new.date}, was left open. Begin a new night with the same table?"
    if session.choose(refusal, question, ("yes", "no"), "yes") == "no":
        night.by_name = True
        return night
    from michigan_cli.cli.commands.new import begin_again

    return begin_again(session, night)


def _in_currency(request: Request, night: Night) -> Request:
    """A chip value with no sign stays in the night's currency. Its first one takes the club's."""
    facts = request.entries[0] if isinstance(request, Enter) else None
    if not (isinstance(request, Enter) and isinstance(facts, e.SetFacts) and facts.chip_value):
        return request
    from michigan_cli.club.club import StoredClub

    new = night.read().state.new
    value = facts.chip_value.or_in(new.chip_value or StoredClub().currency_on(facts.date or new.date))
    return replace(request, entries=(replace(facts, chip_value=value), *request.entries[1:]))


def _tell(session: Session, night: Night, outcome: Outcome, as_json: bool) -> None:
    reply(session, night, [*answer(outcome, session.viewer), *_money(night, outcome)], as_json)


def _money(night: Night, outcome: Outcome) -> Iterator[Said]:
    if not outcome.may_change_debts:
        return  # and a plain hand need not load the club
    from michigan_cli.club.club import list_after
    from michigan_cli.wording import money

    try:
        cash = list_after(outcome, night.read(), night.path)
    except Refusal as refusal:
        yield Said(f"Who pays whom is not known. {refusal.cause} {refusal.hint}")
    else:
        yield from money.after(outcome, cash) if cash else ()
