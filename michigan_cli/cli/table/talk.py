"""A line at the prompt that is no command: a short form, table talk, or a question."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from michigan_cli.cli.commands.entering import ENTRIES, enter, run_entry
from michigan_cli.cli.questions import Interview
from michigan_cli.cli.session import Answer, Session
from michigan_cli.cli.table.hiding import table_commands
from michigan_cli.game.errors import Refusal
from michigan_cli.game.money import amount_text
from michigan_cli.game.requests import Pay, Query, Several, Single, parts_of
from michigan_cli.night.asking import request_of
from michigan_cli.night.seen import Seen, check_still_so, seen_in
from michigan_cli.notation.meant import Occasion
from michigan_cli.notation.short_forms import near_miss, reads_as_command, short_form
from michigan_cli.notation.table_talk import Talk, plain_words_as_names
from michigan_cli.notation.vocabulary import COMMANDS, Line, parse_line
from michigan_cli.notation.words import Quoted, split_line, without_program

if TYPE_CHECKING:
    from michigan_cli.club.debts import NightList

# After `new`, any other word could be the first name of a new night.
_NO_NAMES = ("player", "person", "hand", "round", "deal", "dealer", "game", "night", "rule", "ante")
# These cannot share a request: one writes to the cash book, and the other takes the next free chair.
_ONE_BY_ONE = ("paid", "join")


def take_line(session: Session, typed: str) -> None:
    """A short form comes first, then talk, then the rule book. Anything else is refused."""
    if not (words := without_program(split_line(typed))):
        return
    if session.pinned is None and typed.endswith("?") and _answers(session, typed, None):
        return
    ledger, line, refusal = session.night(None).read(), None, None
    try:
        line = short_form(words, ledger, date.today())
    except Refusal as failure:
        refusal = failure
    if line and not plain_words_as_names(words, ledger):
        run_entry(session, line)
        return
    talk = _heard(session, typed)
    if _takes(session, talk):
        return
    if line and not talk.is_barred:
        run_entry(session, line)
        return
    if not talk.is_barred and (
        known := refusal or near_miss(words, ledger, date.today(), table_commands(session))
    ):
        raise known
    if not talk.is_question or talk.offers() or not _answers(session, typed, talk):
        raise talk.not_understood()


def take_beside_cards(session: Session, typed: str, seen: Seen, takes_short_forms: bool) -> bool:
    """In a hand played card by card, where any other line answers its question. Returns whether it took it."""
    line, ledger = None, session.night(None).read()
    with suppress(Refusal):
        words = without_program(split_line(typed))
        if takes_short_forms and words and not plain_words_as_names(words, ledger):
            line = short_form(words, ledger, date.today())
    if line:
        run_entry(session, line)
    if line or not typed.split()[1:]:
        return bool(line)
    talk = _heard(session, typed)
    if talk.is_entry:
        check_still_so(ledger, seen)
    return _takes(session, talk) or (talk.is_question and _answers(session, typed, talk))


def takes_as_talk(session: Session, command: str, typed: str) -> bool:
    """For a sentence that starts with a command's name, like `seat bob after dad`, but is not that command."""
    words = without_program(split_line(typed))[1:]
    if command not in (*COMMANDS, "delete") or not words or any(word.startswith("-") for word in words):
        return False
    if command == "new":
        if words[0] not in _NO_NAMES or isinstance(words[0], Quoted):
            return False
    elif command != "delete" and reads_as_command(command, words, session.night(None).read(), date.today()):
        return False
    talk = _heard(session, typed)
    if talk.is_entry:
        _enter(session, talk)
    elif command == "new":
        raise talk.not_understood()
    return talk.is_entry


def _heard(session: Session, typed: str) -> Talk:
    night = session.night(None)

    def due() -> list[Pay]:
        cash = _tonights_list(session)
        lines = cash.due if night.next_is_due() else cash.of_leavers
        return [Pay(one.payer[0], one.payee[0], amount_text(one.amount)) for one in lines]

    return Talk(typed, Occasion(night.read(), date.today(), night.next_is_due(), due))


def _tonights_list(session: Session) -> "NightList":
    from michigan_cli.club.club import list_of

    session.check_not_practice()
    return list_of(session.night(None).read(), session.night(None).path)


def _takes(session: Session, talk: Talk) -> bool:
    if query := talk.query:
        _answer(session, query)
    elif talk.is_entry:
        _enter(session, talk)
    return bool(query) or talk.is_entry


def _enter(session: Session, talk: Talk) -> None:
    night = session.night(None)
    seen, unanswered = seen_in(night.read()), Refusal("The input ended at a question.", "Say it in full.")

    def ask(question: str, read: Callable[[str], Answer]) -> Answer:
        return session.ask(unanswered, question, read)

    commands = talk.commands(ask)
    check_still_so(night.read(), seen)  # a phone may have settled the hand meanwhile
    lines = [parse_line(ENTRIES[name], words) for name, *words in map(split_line, commands)]
    for command in commands:
        session.out.write(f"In short: {command}", "dim")
    if lines[1:] and not any(line.command.name in _ONE_BY_ONE for line in lines):
        _enter_together(session, lines, seen)
    else:
        for line in lines:
            run_entry(session, line)


def _enter_together(session: Session, lines: list[Line], seen: Seen) -> None:
    """All of them or none, and one `undo`."""
    night = session.night(None)
    night.check_may_play_on()
    has_stakes = any(line.command.name == "stake" for line in lines)
    requests: list[Single] = []
    for line in lines:
        interview = Interview(session, night, line)
        whole = line if has_stakes else interview.whole(line)
        requests += parts_of(request_of(night, whole, interview.stake))
    enter(session, night, Several(tuple(requests)), seen)


def _answer(session: Session, query: Query) -> None:
    from michigan_cli.night.fixing import hand_form
    from michigan_cli.wording import standing

    night = session.night(None)
    view = night.view()
    if query.about in ("owes", "debts"):
        return session.tell([standing.owing(query, view, _tonights_list(session), night.next_is_due())])
    hand = min(query.hand, view.settled) if view.ended else query.hand
    return session.tell([standing.answer(query, view, hand_form(night.read(), hand).card if hand else None)])


def _answers(session: Session, typed: str, talk: Talk | None) -> bool:
    """A question that no phrasing fits, by the rule book's index. Returns whether that had anything on it."""
    from michigan_cli.cli.commands.rules import in_force_at, look_up_in, tell_what_was_found

    in_force = in_force_at(session)
    found = look_up_in(in_force, typed)
    if talk and found.standing and (query := talk.query_about(found.standing)):
        _answer(session, query)
        return True
    if found.topics:
        tell_what_was_found(session, typed, found, in_force)
    return bool(found.topics)
