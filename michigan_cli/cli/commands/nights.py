"""`nights` and `use`"""

from typing import Any

from michigan_cli.cli.commands.stored_nights import readable_nights
from michigan_cli.cli.drawing.canvas import Column
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Refusal
from michigan_cli.game.requests import StartNight
from michigan_cli.game.text import listed
from michigan_cli.ledger.club.results import NightResult, in_order, without_copies
from michigan_cli.night.club.debts import debts_of
from michigan_cli.night.club.results import deleted_results
from michigan_cli.night.stored import use
from michigan_cli.notation.words import Words
from michigan_cli.store.shelf import Shelf

Row = dict[str, Any]

_STATES = {"current": "current", "ended": "ended", "due": "money due", "copy_of": "copy"}


def run_nights(session: Session, deleted: bool, as_json: bool) -> None:
    rows = _deleted(session) if deleted else _stored(session)
    if as_json:
        session.print_json(rows)
    elif rows:
        _draw(session, rows)
    elif deleted:
        session.say("There is no deleted night to list.")
    else:
        session.say("There is no night to list. Start one.", "", StartNight())


def _row(night: NightResult, current: bool = False, due: bool = False, copy_of: str | None = None) -> Row:
    facts = {key: getattr(night, key) for key in ("name", "date", "hands", "players", "ended")}
    return facts | {"current": current, "due": due, "copy_of": copy_of}


def _stored(session: Session) -> list[Row]:
    stored, current = readable_nights(session), Shelf.of_nights().current()
    copies = {copy.night.name: copy.of.name for copy in without_copies(stored.nights.values())[1]}
    try:
        due = debts_of(stored).nights_due()
    except Refusal as refusal:
        session.warn(f"Money that is due is not marked. {refusal.cause}")
        due = set()
    stored.keep()
    nights = sorted(stored.nights.items(), key=lambda item: in_order(item[1]))
    return [_row(night, path == current, night.name in due, copies.get(night.name)) for path, night in nights]


def _deleted(session: Session) -> list[Row]:
    nights, unreadable = deleted_results()
    if unreadable:
        session.warn(f"Also in the bin, and unreadable: {listed(unreadable)}.")
    return list(map(_row, nights))


def _draw(session: Session, rows: list[Row]) -> None:
    # Only an ended night has money due, so that need not be said twice.
    marks = ({**row, "ended": row["ended"] and not row["due"]} for row in rows)
    states = [", ".join(word for key, word in _STATES.items() if row[key]) for row in marks]
    # Where every night is named after its date, the column adds nothing.
    dated = all(row["date"] in row["name"] for row in rows)
    session.out.grid(
        Column("Night", [row["name"] for row in rows]),
        [
            Column("Date", [row["date"] for row in rows], left=True, optional=dated),
            Column("Hands", [str(row["hands"]) for row in rows], optional=True),
            Column("Players", [str(len(row["players"])) for row in rows], optional=True),
            Column("", states, left=True, bold=True),
        ],
    )


def run_use(session: Session, name: str | None, as_json: bool) -> None:
    from michigan_cli.cli.replying import reply
    from michigan_cli.reports.answers.coming import where_it_stands

    shelf = Shelf.of_nights()
    if name is None and not shelf.paths():
        shelf.find(None)
    path = shelf.find(name) if name else session.ask(Words(("use", "NAME")), "Which night?", shelf.find)
    with session.storing():
        ledger = use(shelf, path, session.waiting)
    session.follow(path)
    reply(session, ledger.books, [where_it_stands(ledger.books)], [], as_json)
