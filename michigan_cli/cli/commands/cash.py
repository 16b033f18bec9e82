"""What goes into the cash book: `paid`, `rename --everywhere`, and an `undo` or `redo` of either."""

from contextlib import suppress
from datetime import date
from functools import partial

from michigan_cli.cli.session import Session
from michigan_cli.club import paying, renaming
from michigan_cli.club.cash_book import note_to_redo, note_to_undo
from michigan_cli.club.club import StoredClub
from michigan_cli.game.dates import read_date
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.money import read_amount
from michigan_cli.game.names import read_name
from michigan_cli.game.payments import Payment
from michigan_cli.game.text import listed, read_whole
from michigan_cli.night.night import Night
from michigan_cli.notation.vocabulary import Line
from michigan_cli.notation.words import Words, unquoted
from michigan_cli.reports.data import payments_data, status_data
from michigan_cli.wording import money
from michigan_cli.wording.voice import Said

_RENAME = Words(("rename", "bob", "Robert", "--everywhere"))
_LISTED = "as listed"


def run_in_cash_book(session: Session, line: Line) -> bool:
    """False for an `undo` or `redo` that is about the night after all."""
    session.check_not_practice()
    if line.command.name == "rename":
        _rename_everywhere(session, line)
        return True
    night = session.night_if_any(line.option("night"))
    if line.command.name != "paid":
        return _undo_or_redo(session, line, night)
    if (number := line.option("undo")) is None:
        _pay(session, line, night)
    elif line.words or line.options.keys() & {"date", "advance"}:
        raise Misuse(
            "--undo takes a payment's number, and nothing else.",
            "Type it alone.",
            Words(("paid", "--undo", "1")),
        )
    else:
        _mark(session, line, night, read_whole(number, "A payment's number", 1), stands=False)
    return True


def _pay(session: Session, line: Line, night: Night | None) -> None:
    day = None if (typed := line.option("date")) is None else read_date(typed, date.today())
    payer, payee, amount = _asked(session, line, night)
    wish = paying.Paying(
        payer,
        payee,
        amount,
        day,
        "advance" in line.options,
        night.path if night else None,
        "night" in line.options,
    )
    try:
        with session.storing():
            receipt = paying.pay(wish, session.waiting)
    except paying.Unclear as unclear:
        numbers = [str(number) for number in range(1, len(unclear.amounts) + 1)]
        choices = listed(
            (f"{n} for {amount}" for n, amount in zip(numbers, unclear.amounts, strict=True)), "or"
        )
        chosen = session.choose(unclear, f"{unclear.cause} Which was paid? Type {choices}:", numbers)
        with session.storing():
            receipt = paying.pay(wish._replace(amount=unclear.amounts[int(chosen) - 1]), session.waiting)
    _answer(session, line, night, list(money.receipt(receipt)), payments=payments_data(receipt.due or ()))


def _asked(session: Session, line: Line, night: Night | None) -> tuple[str, str, str]:
    """An amount may be two words, like 2 zł."""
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


def _mark(session: Session, line: Line, night: Night | None, which: int | str, stands: bool) -> None:
    with session.storing():
        receipt = paying.mark_payment(which, stands, night.path if night else None, session.waiting)
    said = list(money.receipt(receipt, " is back" if stands else " is taken back"))
    more = {"payments": payments_data(receipt.due or ())} if line.command.name == "paid" else {}
    _answer(session, line, night, said, **more)


def _undo_or_redo(session: Session, line: Line, night: Night | None) -> bool:
    stands = line.command.name == "redo"
    find, named = note_to_redo if stands else note_to_undo, "night" in line.options
    note = find(night.read().journal, named) if night else find(None, named)
    if isinstance(note, Payment):
        _mark(session, line, night, note.id, stands)
    elif note:
        with session.storing():
            done = renaming.mark_renaming(note, stands, session.waiting)
        _answer(session, line, night, [money.renamed(done)])
    return note is not None


def _answer(session: Session, line: Line, night: Night | None, said: list[Said], **data: object) -> None:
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
    with session.storing():
        done = renaming.rename_everywhere(old, new, session.waiting)
    session.answer(
        [money.renamed(done)], {"nights": done.nights, "repayments": done.payments}, "json" in line.options
    )
