"""`owes` and `repay`"""

from collections.abc import Sequence

from michigan_cli.cli.commands.stored_nights import copy_doubts, readable_nights
from michigan_cli.cli.drawing.canvas import Column
from michigan_cli.cli.drawing.season import date_column
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Doubt, Misuse, Refusal
from michigan_cli.game.money import looks_like_money, money_doubt, read_money
from michigan_cli.game.requests import Show
from michigan_cli.game.text import glued, listed
from michigan_cli.ledger.club.debts import Debts, Payment
from michigan_cli.ledger.club.repaying import find_debtor, find_party, find_together
from michigan_cli.ledger.club.results import without_copies
from michigan_cli.night.club.debts import Repaid, debts_of, repay, take_back
from michigan_cli.notation.words import Words
from michigan_cli.reports import owes
from michigan_cli.reports.season import signed_money

_REPAY = Words(("repay", "ann", "ben", "2.50"))
_UNDO = Words(("repay", "--undo"))
_NO_DEBTS = "Nobody owes anything: no ended night has a chip value."


def run_owes(session: Session, typed_player: str | None, together: list[str], as_json: bool) -> None:
    stored = readable_nights(session)
    debts, copies = debts_of(stored), without_copies(stored.nights.values())[1]
    player = None if typed_player is None else find_debtor(debts, typed_player)
    payments = debts.payments(find_together(debts, together))
    stored.keep()
    if as_json:
        session.print_json(owes.owes_data(debts, payments, copies, player))
    else:
        _tell(session, debts, payments, player)
    for doubt in copy_doubts(copies):
        session.warn(doubt)


def _tell(session: Session, debts: Debts, payments: Sequence[Payment], player: str | None) -> None:
    if player is not None:
        _explain(session, debts, player)
        payments = owes.payments_of(player, payments)
    for sentence in _sentences(payments) if debts.accounts else [_NO_DEBTS]:
        session.say(sentence, "bold" if payments else "")
    for why in ("not ended", "no chip value"):
        if names := [night.name for night in debts.left_out if owes.why_left_out(night) == why]:
            session.say(f"Left out, {why}: {listed(map(glued, names))}.", "dim")


def _sentences(payments: Sequence[Payment]) -> list[str]:
    return [owes.payment_sentence(payment) for payment in payments] or ["No payment is due."]


def _explain(session: Session, debts: Debts, player: str) -> None:
    explained = debts.explain(player)
    for items in explained:
        texts = [owes.item_text(item) for item in items]
        columns = [
            *date_column(texts, [item.date for item in items]),
            Column("Money", [signed_money(item.change) for item in items]),
            Column("Balance", [signed_money(item.balance) for item in items], bold=True, coloured=True),
        ]
        session.out.grid(Column("Night", texts), columns)
        session.say("")
    session.say(owes.balance_sentence(player, [items[-1] for items in explained]), "bold underline")


def run_repay(session: Session, words: list[str], undo: bool, as_json: bool) -> None:
    if undo and words:
        raise Misuse("--undo takes back the last repayment, and needs no words.", "Type it alone.", _UNDO)
    if undo:
        with session.storing():
            repaid = take_back(session.waiting)
        _answer(session, repaid, "Taken back: {} repaid {} {}.", [], as_json)
        return
    payer, payee, amount = _asked(session, words)
    with session.storing():
        repaid = repay(payer, payee, read_money(amount), session.waiting)
    doubts = [f"{text} To take it back." for text in (money_doubt(amount), repaid.doubt) if text]
    _answer(session, repaid, "{} repaid {} {}.", doubts, as_json)


def _asked(session: Session, words: list[str]) -> tuple[str, str, str]:
    """An amount may be two words, like 2 zł."""
    if len(words) > 3 and not looks_like_money(" ".join(words[2:])):
        raise Misuse("repay takes two names and an amount.", "Put a name with a space in quotes.", _REPAY)
    debts = debts_of(readable_nights(session))
    if not debts.accounts:
        raise Refusal(_NO_DEBTS, "See which nights there are.", Show("nights"))

    def party(text: str) -> str:
        return "+".join(find_party(debts, text))

    def money(text: str) -> str:
        read_money(text)
        return text

    payer = party(words[0]) if words else session.ask(_REPAY, "Who paid?", party)
    payee = party(words[1]) if words[1:] else session.ask(_REPAY, "To whom?", party)
    return payer, payee, " ".join(words[2:]) or session.ask(_REPAY, "How much?", money)


def _answer(session: Session, repaid: Repaid, form: str, doubts: list[str], as_json: bool) -> None:
    one, payments = repaid.repayment, repaid.debts.payments()
    said = form.format(one.payer, one.payee, glued(repaid.shown.shown()))
    if as_json:
        session.print_json({"payments": owes.payments_data(payments), "said": [said]})
    else:
        session.say(said, "bold")
        if payments:
            session.say("Still due:", "dim")
        for sentence in _sentences(payments):
            session.say(sentence)
    for doubt in doubts:
        session.warn(Doubt(doubt, _UNDO))
