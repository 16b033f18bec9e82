"""`season`"""

from collections.abc import Iterable
from datetime import date
from functools import partial

from michigan_cli.cli.commands.stored_nights import copy_doubts, readable_nights
from michigan_cli.cli.drawing.season import draw_season
from michigan_cli.cli.formats import as_json_text, as_text, chosen_format
from michigan_cli.cli.session import Session
from michigan_cli.game.dates import read_date
from michigan_cli.game.errors import Doubt, Misuse
from michigan_cli.game.text import counted, printable
from michigan_cli.ledger.club.names import find_person, look_alikes
from michigan_cli.ledger.club.results import NightResult, without_copies
from michigan_cli.ledger.club.season import Season
from michigan_cli.notation.words import Words
from michigan_cli.reports.season import MOST_NAMED, SeasonReport, season_data


def run_season(
    session: Session,
    since: str | None,
    until: str | None,
    player: str | None,
    typed_form: str | None,
    semicolon: bool,
    output: str | None,
    as_json: bool,
) -> None:
    output = None if output == "-" else output
    form = chosen_format(typed_form, output, semicolon, as_json)
    days = _days(since, until)
    stored, warnings = readable_nights(session), []
    report = _report(stored.nights.values(), *days, player)
    if output is not None:
        from michigan_cli.night.outputs import write_file

        warnings = write_file(output, _rendered(form, report, semicolon))
    stored.keep()
    if as_json or (form == "json" and output is None):
        session.print_json(season_data(report))
    elif output is not None:
        session.say(
            f"Wrote the season of {counted(len(report.season.nights), 'night')} to {printable(output)}."
        )
        _point_out_names(session, report)
    elif form == "text":
        draw_season(session.out, report)
        _point_out_names(session, report)
    else:
        session.print_file(_rendered(form, report, semicolon))
    for doubt in (*copy_doubts(report.copies), *map(Doubt, warnings)):
        session.warn(doubt)


def _days(first: str | None, last: str | None) -> tuple[str | None, str | None]:
    since = None if first is None else read_date(first, date.today())
    until = None if last is None else read_date(last, date.today(), not_before=since or "")
    if since and until and since > until:
        raise Misuse("--since is later than --until.", "Give the earlier date to --since.")
    return since, until


def _report(
    stored: Iterable[NightResult], since: str | None, until: str | None, player: str | None
) -> SeasonReport:
    nights, copies = without_copies(
        one for one in stored if (since or "0") <= one.date <= (until or "9999-99")
    )
    season = Season(nights)
    by_name = {one.name: one for one in season.standings}
    standing = None if player is None else by_name[find_person(player, by_name, "in the season")]
    return SeasonReport(season, copies, since, until, standing)


def _point_out_names(session: Session, report: SeasonReport) -> None:
    alike = look_alikes(report.season.standings)[:MOST_NAMED]
    if alike:
        session.say("")
    for one, other in alike:
        session.say(
            f"If {one} and {other} are one person.", "", Words(("rename", one, other, "--everywhere"))
        )


def _rendered(form: str, report: SeasonReport, semicolon: bool) -> str:
    if form == "html":
        from michigan_cli.reports.season_page import render_season_page

        return render_season_page(report)
    if form == "csv":
        from michigan_cli.reports.season_sheet import render_season_sheet

        return render_season_sheet(report, semicolon)
    return (
        as_json_text(season_data(report)) if form == "json" else as_text(partial(draw_season, report=report))
    )
