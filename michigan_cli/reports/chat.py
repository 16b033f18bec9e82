"""A night and a season as a short message for a family's chat.

A chat wraps lines itself, in a font of its own, so nothing here is padded or wrapped. Places are 1st and 2nd,
since a chat may take "1." for a list and renumber a tie.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date

from michigan_cli.club.club import Club
from michigan_cli.club.debts import Due
from michigan_cli.club.records import own_records
from michigan_cli.club.results import won_by
from michigan_cli.club.season import Season
from michigan_cli.game.dates import day_in_words
from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import GLUE, counted, listed, ordinal, set_apart, signed, some_names
from michigan_cli.reports import story
from michigan_cli.reports.season import SeasonReport, caveats, not_ended, total_of
from michigan_cli.reports.summary import Summary
from michigan_cli.wording import money
from michigan_cli.wording.answers import leaders
from michigan_cli.wording.opening import NOT_ALL_KNOWN
from michigan_cli.wording.records import broken_line, club_line, own_lines


def _message(*paragraphs: Iterable[str]) -> str:
    """Empty lines and paragraphs are left out."""
    texts = ("\n".join(filter(None, lines)) for lines in paragraphs)
    return set_apart("\n\n".join(filter(None, texts)).replace(GLUE, " ")) + "\n"


def _one_line(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))


def _pays(due: Due) -> str:
    """In money alone, since the chips are back in their box."""
    return money.pays(due._replace(chips=None) if due.money else due)


def night_message(summary: Summary) -> str:
    name = "" if summary.night.startswith(summary.date) else f" ({summary.night})"
    day = day_in_words(date.fromisoformat(summary.date))
    title = f"Michigan, {day}{name}: {counted(len(summary.hands), 'hand')}"
    if not any(player.hands or player.final for player in summary.players):
        return _message([title, _one_line([story.NO_HAND_YET, story.left_out(summary)])])
    cash = summary.cash
    payments = [*map(_pays, cash.due)] or [money.nothing_due(cash)]
    beside_the_list = [
        "That is if the night ended now." if cash.due and not summary.is_over else "",
        money.paid_in_short(cash),
        *(said.text for said in money.beyond_the_list(cash)),
    ]
    return _message(
        [title, _one_line([*_who_won(summary), story.left_out(summary)])],
        [*_night_standings(summary), story.computers_note(summary)],
        [broken_line(summary.broken) or story.a_high_point(summary)],
        [*payments, _one_line(beside_the_list)] if summary.has_money else [],
    )


def _who_won(summary: Summary) -> Iterator[str]:
    """Where a computer has the top score, the season still gives the night to a person."""
    standings = summary.standings
    top = leaders({player.name: player.final for player in standings})
    people = won_by({player.name: player.payout for player in standings if not player.computer})

    def won(names: Sequence[str]) -> str:
        return f"{listed(names)} {'won' if summary.is_over else 'lead' if names[1:] else 'leads'}"

    if not top:
        yield "Everyone is even."
    elif not people or people == top:
        yield f"{won(top)}, with {signed(standings[0].final)}."
    else:
        yield f"Top score: {listed(top)}, with {signed(standings[0].final)}. Of the people, {won(people)}."


def _night_standings(summary: Summary) -> Iterator[str]:
    value = summary.chip_value if summary.has_money else None
    for player in summary.standings:
        after = " (computer)" if player.computer else f" ({value.shown(player.payout)})" if value else ""
        yield f"{ordinal(player.rank)} {player.name}: {signed(player.final)}{after}"


def season_message(report: SeasonReport, club: Club) -> str:
    season, footnotes = report.season, _one_line(_footnotes(report))
    if not season.standings:
        return _message([_one_line([f"No hand has been played{report.dates}.", footnotes])])
    if player := report.player:
        place = f"{ordinal(player.rank)} of {len(season.standings)}"
        opening = [f"Michigan, {player.name}'s season: {report.subtitle}"]
        opening.append(f"{player.name} is {place}, with {total_of(season, player)}.")
        middle = [list(map(str, own_lines(own_records(season, player))))]
    else:
        opening = [f"Michigan, the season: {report.subtitle}", _who_leads(season)]
        standings = [
            f"{ordinal(one.rank)} {one.name}: {total_of(season, one)} in {counted(one.nights, 'night')}"
            for one in season.standings
        ]
        # The newest is the one that the chat has not heard of yet.
        newest = max(report.records, key=lambda record: record.holders[0].outing.place, default=None)
        middle = [standings, [str(club_line(newest)) if newest else ""]]
    payments, beside_the_list = _clubs_list(report, club)
    return _message(opening, *middle, [*payments, _one_line([*beside_the_list, footnotes])])


def _footnotes(report: SeasonReport) -> Iterator[str]:
    yield from caveats(report)
    if report.season.by_money and (apart := [night.name for night in report.season.apart]):
        yield f"Kept apart from the money: {some_names(apart)}."
    yield not_ended(report.season)


def _who_leads(season: Season) -> str:
    top = [one for one in season.standings if one.rank == 1]
    if len(top) == len(season.standings):
        return "Everyone is even."
    names = listed(one.name for one in top)
    return f"{names} {'lead' if top[1:] else 'leads'}, with {total_of(season, top[0])}."


def _clubs_list(report: SeasonReport, club: Club) -> tuple[list[str], list[str]]:
    """A line for each payment in the first currency, and the sentences that say the rest."""
    only = report.player.name if report.player else None
    try:
        due = money.involving(only, club.due())
        is_known = not club.why_unknown([only] if only else club.debts.names())
    except Refusal:
        return [NOT_ALL_KNOWN], []
    if not due:
        said = money.none_on_the_clubs_list(club, only)
        return [_one_line(one.text for one in said) if is_known else NOT_ALL_KNOWN], []
    currencies = [one.money and one.money.currency_key for one in due]
    in_the_first = [one for one, currency in zip(due, currencies, strict=True) if currency == currencies[0]]
    others = [_pays(one) for one in due if one not in in_the_first]
    return list(map(_pays, in_the_first)), [
        f"Also, {listed(others)}." if others else "",
        "These debts are over all nights." if report.dates else "",
        *(said.text for said in money.owed_in_nights_left_out(club, only)),
        "" if is_known else NOT_ALL_KNOWN,
    ]
