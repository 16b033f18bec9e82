"""The commands about many nights: `nights`, `use`, `delete`, `restore`, `season` and `owes`."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from typing import Annotated, Any

import typer

from michigan_cli.cli.drawing.canvas import Column
from michigan_cli.cli.drawing.season import date_column, draw_season
from michigan_cli.cli.formats import Wanted
from michigan_cli.cli.parameters import (
    AsJson,
    Format,
    Output,
    Semicolon,
    argument,
    command,
    joined,
    option,
    session_of,
    switch,
)
from michigan_cli.cli.session import Session
from michigan_cli.club import bin, starting
from michigan_cli.club.club import StoredClub, caught_up_club
from michigan_cli.club.copies import Copy
from michigan_cli.club.debts import Due
from michigan_cli.club.people import find_person, find_together
from michigan_cli.club.results import NightResult, in_order
from michigan_cli.club.twins import overpaid_among
from michigan_cli.game.dates import read_date
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.money import signed_money
from michigan_cli.game.requests import MoveNight, Show, StartNight, UseNight
from michigan_cli.game.text import choose, counted, echo, glued, listed, printable
from michigan_cli.notation.vocabulary import CLUB, FILES
from michigan_cli.notation.words import Words
from michigan_cli.reports.data import owes_data
from michigan_cli.reports.season import SeasonReport, season_data, season_report
from michigan_cli.store.shelf import Shelf, find_deleted
from michigan_cli.wording import copies, money
from michigan_cli.wording.table import now_current
from michigan_cli.wording.voice import Said

app = typer.Typer()
Row = dict[str, Any]
_STATES = {
    "current": "current",
    "ended": "ended",
    "left_open": "left open",
    "due": "money due",
    "copy_of": "copy",
    "undecided": "copies differ",
}
_MOST_ALIKE = 5


def _readable(session: Session, consequence: str = "is left out") -> StoredClub:
    club = caught_up_club(session.waiting)
    for path, refusal in club.unreadable.items():
        session.warn(f"{printable(path.stem)} {consequence}. {refusal.cause}")
    return club


@command(app, "nights", FILES, "", "--deleted")
def nights(
    context: typer.Context,
    deleted: Annotated[bool, switch("deleted", "List the nights in the bin instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the stored nights, and mark those that were left open or have money still due."""
    session = session_of(context)
    rows = _deleted_rows(session) if deleted else _stored_rows(session)
    if as_json:
        session.print_json(rows)
    elif rows:
        _draw_nights(session, rows)
    elif deleted:
        session.say("There is no deleted night to list.")
    else:
        session.say("There is no night to list. Start one.", "", StartNight())


def _row(night: NightResult, current: bool = False, due: bool = False, copy: Copy | None = None) -> Row:
    facts = {key: getattr(night, key) for key in ("name", "date", "hands", "players", "ended")}
    facts |= {"left_open": night.lapsed, "current": current, "due": due, "copy_of": copy and copy.of.name}
    return facts | {"undecided": True} if copy and copy.undecided else facts


def _stored_rows(session: Session) -> list[Row]:
    club, current = _readable(session), Shelf.of_nights().current()
    others = {copy.night.name: copy for copy in club.copies}
    if club.book_trouble:
        session.warn(f"Money that is due is not marked. {club.book_trouble.cause}")
    due = set() if club.book_trouble or club.unreadable else club.debts.nights_due()
    club.results.keep()
    found = sorted(club.files.items(), key=lambda item: in_order(item[1]))
    return [_row(night, path == current, night.name in due, others.get(night.name)) for path, night in found]


def _deleted_rows(session: Session) -> list[Row]:
    found, unreadable = bin.deleted_results()
    if unreadable:
        session.warn(f"Also in the bin, and unreadable: {listed(unreadable)}.")
    return list(map(_row, found.values()))


def _draw_nights(session: Session, rows: list[Row]) -> None:
    differing = {row["copy_of"] for row in rows if row.get("undecided")}
    marks = [dict(row) for row in rows]
    for row in marks:
        if row.get("undecided") or row["name"] in differing:
            row.update(undecided=True, copy_of=None, due=False)
        # Money is due only once a night is over, so that need not be said twice.
        row["ended"] = row["ended"] and not row["due"]
    states = [", ".join(word for key, word in _STATES.items() if row.get(key)) for row in marks]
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


@command(app, "use", FILES, "friday")
def use(
    context: typer.Context,
    words: Annotated[list[str] | None, argument("NAME")] = None,
    as_json: AsJson = False,
) -> None:
    """Make a night the current one."""
    session, shelf, name = session_of(context), Shelf.of_nights(), joined(words)
    if name is None and not shelf.paths():
        shelf.find(None)
    path = shelf.find(name) if name else session.ask(Words(("use", "NAME")), "Which night?", shelf.find)
    with session.storing(Show("nights")):
        starting.use(path, session.waiting)
    session.follow(path)
    session.reply(session.night(None), [now_current(session.night(None).view())], as_json)


@command(app, "season", CLUB, "", "--since 2026-01-01", "--player alice", "--format chat", "-o season.html")
def season(
    context: typer.Context,
    since: Annotated[str | None, option("since", "DATE", "Only nights on or after this date.")] = None,
    until: Annotated[str | None, option("until", "DATE", "Only nights on or before this date.")] = None,
    player: Annotated[str | None, option("player", "NAME", "One person's records and nights.")] = None,
    form: Format = None,
    semicolon: Semicolon = False,
    output: Output = None,
    as_json: AsJson = False,
) -> None:
    """Add up each person's scores across nights, and show the records."""
    session, wanted = session_of(context), Wanted.of(form, output, semicolon, as_json)
    since = None if since is None else read_date(since, date.today())
    until = None if until is None else read_date(until, date.today(), not_before=since or "")
    if since and until and since > until:
        raise Misuse("--since is later than --until.", "Give the earlier date to --since.")
    club = _readable(session)
    report = season_report(club, since, until, player)
    what = f"the season of {counted(len(report.season.nights), 'night')}"
    draw, render = partial(draw_season, report=report), partial(_rendered, report, club, semicolon)
    club.results.keep()
    wanted.deliver(session, what, draw, partial(season_data, report), render)
    if not as_json and (wanted.output is not None or wanted.form == "text"):
        session.tell(_season_notes(report, club))


def _season_notes(report: SeasonReport, club: StoredClub) -> Iterator[Said]:
    given_up = [one for one in report.season.nights if not (one.is_over or club.lapses.may_lapse(one))]
    if given_up:
        latest = given_up[-1].name
        yield Said(f"If {latest} was only a trial.", suggestion=MoveNight("delete", latest))
    if alike := report.season.look_alikes()[:_MOST_ALIKE]:
        yield Said("")
    for one, other in alike:
        yield Said(
            f"If {one} and {other} are one person.", suggestion=Words(("rename", one, other, "--everywhere"))
        )
    yield from copies.spare_copies(report.copies)
    if any(copy.undecided for copy in report.copies):
        yield Said("To choose between the copies.", suggestion=Show("owes"))


def _rendered(report: SeasonReport, club: StoredClub, semicolon: bool, form: str) -> str:
    from michigan_cli.reports.chat import season_message
    from michigan_cli.reports.sheet import render_season_sheet

    if form == "chat":
        return season_message(report, club)
    if form == "csv":
        return render_season_sheet(report, semicolon)
    from michigan_cli.reports.page import render_season_page

    return render_season_page(report)


@command(app, "owes", CLUB, "", "--player alice", "--together alice+bob")
def owes(
    context: typer.Context,
    player: Annotated[
        str | None, option("player", "NAME", "Explain one balance, and number its payments.")
    ] = None,
    together: Annotated[
        list[str] | None, option("together", "NAME+NAME", "These people settle as one. Repeatable.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say who still owes whom, across nights. It counts the nights that are over and have a chip value."""
    session = session_of(context)
    club = _readable(session, "cannot be read, and could change any payment")
    if session.keyboard.on_terminal and not as_json and _ask_between_copies(session, club):
        club = StoredClub()
    names = club.debts.names()
    player = None if player is None else find_person(player, names, "in any night")
    due = club.due(find_together(together or [], names))
    club.results.keep()
    if as_json:
        session.print_json(owes_data(club, due, player))
    elif club.unreadable:
        session.say(
            "Nothing is listed until every night can be read. Put a copy of its file back, or delete it."
        )
    else:
        _tell_debts(session, club, money.involving(player, due), player)


def _ask_between_copies(session: Session, club: StoredClub) -> bool:
    """Returns whether any was chosen. A night with more than two copies is asked about once each time."""
    chosen = False
    for copy in {copy.of.id: copy for copy in club.undecided}.values():
        session.tell(copies.both_copies(copy))
        question = "Which is right? The other goes to the bin. Type 1 or 2:"
        answer = session.choose(club.to_decide(copy.of), question, ("1", "2", "later"), "later")
        if answer != "later":
            one, other = copies.in_order_shown(copy)
            _delete(session, other.name if answer == "1" else one.name, None, as_json=False)
            chosen = True
    return chosen


def _tell_debts(session: Session, club: StoredClub, due: list[Due], player: str | None) -> None:
    is_known = not club.why_unknown([player] if player else club.debts.names())
    if player is not None and is_known:
        _explain(session, club, player)
    session.tell(Said(money.pays(one), "instruction") for one in due)
    if is_known and not due:
        session.tell(money.none_on_the_clubs_list(club, player))
    else:
        session.tell(money.owed_in_nights_left_out(club, player))
    for why in ("not ended", "no chip value"):
        if left_out := [night.name for night in club.debts.left_out if money.why_left_out(night) == why]:
            session.say(f"Left out, {why}: {listed(map(glued, left_out))}.", "dim")
    session.tell(money.counted_once(club.book.payment(twin.of)) for twin in club.fresh_twins)
    session.tell(money.overpaid(overpaid_among(club.debts, club.books)))
    session.tell(copies.spare_copies(club.copies))
    for night in club.missing:
        session.tell(copies.missing_night(night, club.book.numbers))
    for copy in club.undecided:
        session.tell([*copies.both_copies(copy), *copies.ways_to_choose(copy)])
    if club.undecided:
        session.say("Until you choose, no payment that depends on it is listed.")


def _explain(session: Session, club: StoredClub, player: str) -> None:
    explained, numbers = (
        list(filter(None, (one.explain(player) for one in club.debts.purses.values()))),
        club.book.numbers,
    )
    for lines in explained:
        texts = [f"#{numbers[one.payment.id]} " if one.payment else "" for one in lines]
        texts = [number + money.balance_line(line) for number, line in zip(texts, lines, strict=True)]
        columns = [
            *date_column(texts, [line.date for line in lines]),
            Column("Money", [signed_money(line.change) for line in lines]),
            Column("Balance", [signed_money(line.balance) for line in lines], bold=True, coloured=True),
        ]
        session.out.grid(Column("Night", texts), columns)
        session.say("")
    for one in club.debts.apart:
        if player in (one.payer.name, one.payee.name):
            night = club.by_id[one.night].name
            session.say(
                f"#{numbers[one.id]} {night}: {money.payment_made(one)}. It counts only in that night."
            )
    session.say(money.balance_sentence(player, club.debts.balances_of(player)), "bold underline")


@command(app, "delete", CLUB, "friday", "friday --payments keep")
def delete(
    context: typer.Context,
    words: Annotated[list[str] | None, argument("NIGHT")] = None,
    payments: Annotated[
        str | None, option("payments", "keep|drop", "Its payments are owed back, or go to the bin with it.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Move a night to the bin. Nothing is destroyed."""
    session, shelf = session_of(context), Shelf.of_nights()
    keeps = (
        None if payments is None else choose(payments, ("keep", "drop"), "a value of --payments") == "keep"
    )

    def on_the_shelf(text: str) -> str:
        if shelf.named(text) is None and find_deleted(text):
            raise Refusal(
                f"{echo(text)} is in the bin already.", "To bring it back.", MoveNight("restore", text)
            )
        path = shelf.find(text)
        if path == (session.pinned and session.pinned.path) and not StoredClub().has_copies(path):
            raise Refusal(
                f"This table is open on {echo(text)}.", "Use another night or leave the table first."
            )
        return text

    typed = joined(words)
    name = (
        on_the_shelf(typed)
        if typed
        else session.ask(Words(("delete", "friday")), "Delete which night?", on_the_shelf)
    )
    _delete(session, name, keeps, as_json)


def _delete(session: Session, name: str, keeps: bool | None, as_json: bool) -> None:
    try:
        with session.storing(Show("nights")):
            moved = bin.delete(name, keeps, session.waiting)
    except bin.HasPayments as refusal:
        question = (
            f"{refusal.cause} Type keep if that money is now owed back, or drop to forget it with the night:"
        )
        keeps = session.choose(refusal, question, ("keep", "drop")) == "keep"
        with session.storing(Show("nights")):
            moved = bin.delete(name, keeps, session.waiting)
    what = (
        f"That copy of {moved.name}"
        if moved.other_copy and moved.other_copy.name == moved.name
        else moved.name
    )
    said = [Said(f"{what} is in the bin. To bring it back.", suggestion=MoveNight("restore", moved.name))]
    if moved.payments:
        text = "What was paid for it is now owed back. To see." if keeps else "Its payments went with it."
        said.append(Said(text, suggestion=Show("owes") if keeps else None))
    if other := moved.other_copy:
        said.append(Said(f"The night still counts, as {other.name}, with {copies.described(other, other)}."))
        if session.has_lost_its_night:
            session.follow(moved.path)
    if moved.current:
        said.append(Said("No night is current now. To see the others.", suggestion=Show("nights")))
    session.answer(said, {"night": moved.name}, as_json)


@command(app, "restore", CLUB, "friday")
def restore(
    context: typer.Context,
    words: Annotated[list[str] | None, argument("NIGHT")] = None,
    as_json: AsJson = False,
) -> None:
    """Bring a night back from the bin, with its payments."""
    session = session_of(context)
    name = joined(words) or session.ask(Words(("restore", "friday")), "Restore which night?", str)
    try:
        with session.storing(Show("nights")):
            moved = bin.restore(name, session.waiting)
    except bin.NotInTheBin as refusal:
        raise Refusal(refusal.cause, refusal.hint, Words(("nights", "--deleted"))) from None
    more = f" The name {moved.wanted} was taken." if moved.wanted else ""
    more += " What had taken its place is in the bin." if moved.other_copy else ""
    if moved.current:
        session.follow(moved.path)
        said = Said(f"{moved.name} is back, and is the current night.{more}")
    else:
        said = Said(f"{moved.name} is back.{more} To make it current.", suggestion=UseNight(moved.name))
    session.answer([said], {"night": moved.name}, as_json)
