"""What goes into the cash book: `paid`, and `rename --everywhere`."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from michigan_cli.cli.session import Session
from michigan_cli.club import paying, renaming
from michigan_cli.club.amounts import Unclear
from michigan_cli.club.club import StoredClub
from michigan_cli.club.paying import Receipt, Till
from michigan_cli.game.dates import read_date
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.money import read_amount
from michigan_cli.game.names import read_name
from michigan_cli.game.requests import Show
from michigan_cli.game.text import choose, listed, read_whole
from michigan_cli.night.night import Night
from michigan_cli.notation.vocabulary import Line
from michigan_cli.notation.words import Words, unquoted
from michigan_cli.reports.data import payments_data, status_data
from michigan_cli.wording import money
from michigan_cli.wording.voice import Said

_RENAME = Words(("rename", "bob", "Robert", "--everywhere"))
_LISTED, _NONE = "as listed", "none"


def run_in_cash_book(session: Session, line: Line) -> None:
    session.check_not_practice()
    if line.command.name == "rename":
        return _rename_everywhere(session, line)
    night = session.night_if_any(line.option("night"))
    if (typed := line.option("undo")) is not None:
        if line.words or line.options.keys() & {"date", "advance", "all"}:
            cause = "--undo takes a payment's number, and nothing else."
            raise Misuse(cause, "Type it alone.", Words(("paid", "--undo", "1")))
        number = read_whole(typed, "A payment's number", 1)
        return at_the_till(session, line, night, lambda till: till.take_back(number), " is taken back")
    day = None if (typed := line.option("date")) is None else read_date(typed, date.today())
    if line.words == ["all"]:
        raise Misuse(
            "paid needs who paid whom.", "For the whole list.", Words(("paid", "--all"), of_night=True)
        )
    if "all" not in line.options:
        return _pay(
            session, line, night, paying.Paying(*_asked(session, line, night), day, "advance" in line.options)
        )
    if line.words or "advance" in line.options:
        cause = "--all records the payments as they are listed, so it takes no names and no amount."
        raise Misuse(cause, "Type it alone.", Words(("paid", "--all"), of_night=True))
    return _pay_all(session, line, night, day)


def _pay(session: Session, line: Line, night: Night | None, wish: paying.Paying) -> None:
    try:
        at_the_till(session, line, night, lambda till: till.pay(wish))
    except Unclear as unclear:
        meant = wish._replace(amount=_which_amount(session, unclear))
        at_the_till(session, line, night, lambda till: till.pay(meant))


def _which_amount(session: Session, unclear: Unclear) -> str:
    if not session.keyboard.on_terminal:
        raise unclear
    by_number = {str(number): amount for number, amount in enumerate(unclear.choices, 1)}
    for number, amount in by_number.items():
        session.remark(f"{number}. {unclear.choices[amount]}")

    def read(text: str) -> str:
        """The amount chosen, by its number or as the amount itself."""
        spelled = (amount for amount in unclear.choices if text in (amount, amount.strip("$£€¥")))
        return by_number.get(text) or next(spelled, None) or choose(text, [*by_number, _NONE], "an answer")

    answer = session.ask(unclear, f"Which was paid? Type {listed(by_number, 'or')}:", read, _NONE)
    if answer == _NONE:
        raise Refusal("Nothing was recorded.", "Type it again, with the amount that was paid.")
    return answer


def _pay_all(session: Session, line: Line, night: Night | None, day: str | None) -> None:
    """Records a whole list. Straight after `end`, people may mean the night's, which they have just seen."""
    may_ask = "night" not in line.options and session.keyboard.on_terminal
    if night and may_ask and paying.lists_differ(night.path):
        name = night.view().night
        session.remark(
            f"The list of {name} differs from the club's, which has every night and which owes shows."
        )
        unanswered = Refusal("Nothing was recorded.", "Type it again, and choose a list.")
        question = "Which was paid? Type night or club:"
        if session.choose(unanswered, question, ("night", "club"), "club") == "night":
            line = line.plus(night=name)
    at_the_till(session, line, night, lambda till: till.pay_all(day))


def at_the_till(
    session: Session, line: Line, night: Night | None, write: Callable[[Till], Receipt], verb: str = ""
) -> None:
    """Writes to the cash book, and answers. If it is cut short, it says whether the payment is in."""
    till = Till(night.path if night else None, "night" in line.options, session.waiting)
    try:
        with session.storing(Show("owes")):
            receipt = write(till)
    except Refusal:
        raise
    except BaseException as stop:
        session.stored = till.went_in()
        if not isinstance(stop, KeyboardInterrupt):
            raise
        if not session.stored:
            state = "The payment is as it was" if verb else "The payment is not in"
            raise Refusal(
                f"Interrupted. {state}, and nothing was changed.", "Type the command again."
            ) from None
        return session.warn(f"Interrupted. The payment{verb or ' is in'}.")
    more = {"payments": payments_data(receipt.due)} if line.command.name == "paid" else {}
    return answer_beside(session, line, night, list(money.receipt(receipt, verb)), **more)


def _asked(session: Session, line: Line, night: Night | None) -> tuple[str, str, str]:
    """Payer, payee and amount, as typed or asked for. An amount may be two words, like 2 zł."""
    if line.words[1:]:
        return line.words[0], line.words[1], " ".join(line.words[2:])
    club = StoredClub()

    def party(text: str) -> str:
        return "+".join(
            paying.find_payer(club, unquoted(text), club.files.get(night.path) if night else None)
        )

    def amount(text: str) -> str:
        if text == _LISTED:
            return ""
        read_amount(text)
        return text

    ask = partial(session.ask, line)
    payer = party(line.words[0]) if line.words else ask(line.command.needs[0].question, party)
    return payer, ask(line.command.needs[1].question, party), ask("How much?", amount, _LISTED)


def answer_beside(
    session: Session, line: Line, night: Night | None, said: list[Said], **data: object
) -> None:
    """Answers a command that wrote outside the night. Its JSON has the night's status all the same."""
    if night and "json" in line.options:
        with suppress(Refusal):
            data = status_data(night.read().state) | data
    session.answer(said, data, "json" in line.options)


def _rename_everywhere(session: Session, line: Line) -> None:
    words = line.words
    if line.option("night") is not None:
        raise Misuse("--everywhere contradicts --night.", "Give one of them.")
    if words[2:]:
        raise Misuse("rename takes two names.", "Put a name with a space in quotes.", _RENAME)
    old = words[0] if words else session.ask(_RENAME, "Whose name changes?", str)
    new = words[1] if words[1:] else session.ask(_RENAME, "To what?", read_name)
    with session.storing(Words(("season",))):
        done = renaming.rename_everywhere(old, new, session.waiting)
    session.answer(
        [money.renamed(done)], {"nights": done.nights, "repayments": done.payments}, "json" in line.options
    )
