"""`nights`, `use` and `season`"""

from collections.abc import Iterator
from pathlib import Path

from michigan_cli.cli.commands.entering import reply
from michigan_cli.cli.said import Said
from michigan_cli.cli.session import Session
from michigan_cli.game.amounts import ChipValue, read_date
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.text import counted, signed
from michigan_cli.ledger.books import Books
from michigan_cli.night.stored import each_night, use
from michigan_cli.notation.lines import Line
from michigan_cli.notation.read_entries import exactly
from michigan_cli.reports.canvas import Column
from michigan_cli.reports.data import Json
from michigan_cli.reports.season import Season
from michigan_cli.store.shelf import Shelf


def _readable_nights(session: Session, shelf: Shelf) -> Iterator[tuple[Path, Books]]:
    for path, night in each_night(shelf):
        if isinstance(night, Refusal):
            session.warn(f"{path.stem} is left out. {night.cause}")
        else:
            yield path, night.books


def run_nights(session: Session, line: Line) -> None:
    exactly(line, 0)
    shelf = Shelf.of_nights()
    current = shelf.current()
    nights: list[Json] = [
        {
            "name": books.new.name,
            "date": books.new.date,
            "hands": len(books.settled),
            "players": list(map(books.roster.name, books.players())),
            "ended": books.end is not None,
            "current": path == current,
        }
        for path, books in _readable_nights(session, shelf)
    ]
    nights.sort(key=lambda night: night["date"])
    if "json" in line.options:
        return session.print_json(nights)
    if not nights:
        return session.say("There is no night to list. Start one: michigan new Alice Bob Carol")
    states = [", ".join(key for key in ("current", "ended") if night[key]) for night in nights]
    return session.out.grid(
        Column("Night", [night["name"] for night in nights]),
        [
            Column("Date", [night["date"] for night in nights], left=True),
            Column("Hands", [str(night["hands"]) for night in nights]),
            Column("Players", [str(len(night["players"])) for night in nights], optional=True),
            Column("", states, left=True, bold=True),
        ],
    )


def run_use(session: Session, line: Line) -> None:
    shelf = Shelf.of_nights()
    if not line.words and not shelf.paths():
        shelf.find(None)
    path = shelf.find(" ".join(line.words)) if line.words else session.ask(line, "Which night?", shelf.find)
    with session.storing():
        ledger = use(shelf, path)
    session.follow(ledger)
    reply(session, line, ledger.books, [where_it_stands(ledger.books)], [])


def where_it_stands(books: Books) -> Said:
    dealer = books.roster.name(books.table.dealer)
    state = "It has ended." if books.end else f"Hand {books.hand.number}: {dealer} deals."
    return Said(f"The current night is {books.new.name}. {state}")


def run_season(session: Session, line: Line) -> None:
    exactly(line, 0)
    since, until = (
        None if (date := line.option(key)) is None else read_date(date) for key in ("since", "until")
    )
    if since and until and since > until:
        raise Misuse("--since is later than --until.", "Give the earlier date to --since.")
    season = Season()
    for _, books in _readable_nights(session, Shelf.of_nights()):
        if (since or "0") <= books.new.date <= (until or "9999-99"):
            season.add(books)
    standings = season.standings()
    if "json" in line.options:
        keys = ("name", "nights", "hands", "payout")
        return session.print_json(
            {"players": [{key: getattr(one, key) for key in keys} for one in standings]}
        )
    dates = (f" since {since}" if since else "") + (f" until {until}" if until else "")
    if not standings:
        return session.say(f"No hand has been played{dates}.")
    session.say(f"Season{dates}: {counted(season.nights, 'night')}", "bold")
    columns = [Column("Chips", [signed(one.payout) for one in standings], bold=True)]
    if (currency := season.currency) is not None:
        money = [ChipValue(abs(one.money), currency).shown(-1 if one.money < 0 else 1) for one in standings]
        columns.append(Column("Money", money))
    columns.append(Column("Nights", [str(one.nights) for one in standings]))
    columns.append(Column("Hands", [str(one.hands) for one in standings], optional=True))
    return session.out.grid(Column("Player", [one.name for one in standings]), columns)
