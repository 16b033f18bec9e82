"""`nights`, `use` and `season`"""

from datetime import date
from pathlib import Path

from michigan_cli.cli.drawing.canvas import Column
from michigan_cli.cli.replying import reply
from michigan_cli.cli.session import Session
from michigan_cli.game.dates import read_date
from michigan_cli.game.errors import Misuse
from michigan_cli.game.requests import StartNight
from michigan_cli.game.text import counted, signed
from michigan_cli.ledger.club.results import NightResult
from michigan_cli.ledger.club.season import Season
from michigan_cli.night.club.results import stored_results
from michigan_cli.night.stored import use
from michigan_cli.notation.words import Words
from michigan_cli.reports.answers.coming import where_it_stands
from michigan_cli.store.shelf import Shelf


def _readable_nights(session: Session) -> list[tuple[Path, NightResult]]:
    stored = stored_results()
    for path, refusal in stored.unreadable.items():
        session.warn(f"{path.stem} is left out. {refusal.cause}")
    return sorted(stored.nights.items(), key=lambda item: item[1].date)


def run_nights(session: Session, as_json: bool) -> None:
    current, nights = Shelf.of_nights().current(), _readable_nights(session)
    if as_json:
        keys = ("name", "date", "hands", "players", "ended")
        session.print_json(
            [
                {key: getattr(night, key) for key in keys} | {"current": path == current}
                for path, night in nights
            ]
        )
        return
    if not nights:
        session.say("There is no night to list. Start one.", "", StartNight())
        return
    states = [
        ", ".join(word for word, holds in (("current", path == current), ("ended", night.ended)) if holds)
        for path, night in nights
    ]
    session.out.grid(
        Column("Night", [night.name for _, night in nights]),
        [
            Column("Date", [night.date for _, night in nights], left=True),
            Column("Hands", [str(night.hands) for _, night in nights]),
            Column("Players", [str(len(night.players)) for _, night in nights], optional=True),
            Column("", states, left=True, bold=True),
        ],
    )


def run_use(session: Session, name: str | None, as_json: bool) -> None:
    shelf = Shelf.of_nights()
    if name is None and not shelf.paths():
        shelf.find(None)
    path = shelf.find(name) if name else session.ask(Words(("use", "NAME")), "Which night?", shelf.find)
    with session.storing():
        ledger = use(shelf, path, session.waiting)
    session.follow(path)
    reply(session, ledger.books, [where_it_stands(ledger.books)], [], as_json)


def run_season(session: Session, typed_since: str | None, typed_until: str | None, as_json: bool) -> None:
    since, until = (
        None if day is None else read_date(day, date.today()) for day in (typed_since, typed_until)
    )
    if since and until and since > until:
        raise Misuse("--since is later than --until.", "Give the earlier date to --since.")
    nights = (night for _, night in _readable_nights(session))
    season = Season([night for night in nights if (since or "0") <= night.date <= (until or "9999-99")])
    standings = season.standings
    if as_json:
        keys = ("name", "nights", "hands", "payout")
        session.print_json({"players": [{key: getattr(one, key) for key in keys} for one in standings]})
        return
    dates = (f" since {since}" if since else "") + (f" until {until}" if until else "")
    if not standings:
        session.say(f"No hand has been played{dates}.")
        return
    session.say(f"Season{dates}: {counted(len(season.nights), 'night')}", "bold")
    columns = [Column("Chips", [signed(one.payout) for one in standings], bold=True)]
    if season.currency is not None:
        columns.append(
            Column("Money", [won.shown() if (won := season.money(one)) else "" for one in standings])
        )
    columns.append(Column("Nights", [str(one.nights) for one in standings]))
    columns.append(Column("Hands", [str(one.hands) for one in standings], optional=True))
    session.out.grid(Column("Player", [one.name for one in standings]), columns)
