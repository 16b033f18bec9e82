"""A night and a season as a short message for a family's chat.

A chat wraps lines itself, in a font of its own, so nothing here is padded or wrapped. Places are 1st and 2nd,
since a chat may take "1." for a list and renumber a tie.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import date

from michigan_cli.club.club import Club
from michigan_cli.club.debts import Due
from michigan_cli.club.records import own_records
from michigan_cli.club.season import Season
from michigan_cli.game.dates import day_in_words
from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import GLUE, counted, listed, one_line, ordinal, set_apart, signed, some_names
from michigan_cli.game.winners import winners_to_name
from michigan_cli.reports import story
from michigan_cli.reports.season import SeasonReport, caveats, not_ended, total_of
from michigan_cli.reports.summary import Summary
from michigan_cli.wording import money
from michigan_cli.wording.opening import NOT_ALL_KNOWN, game_name
from michigan_cli.wording.records import broken_in_full, club_line, own_lines

_DATED = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")  # the name that a night has by default


def _message(*paragraphs: Iterable[str]) -> str:
    """The message's text, from its paragraphs' lines. Empty ones are left out."""
    texts = ("\n".join(filter(None, lines)) for lines in paragraphs)
    return set_apart("\n\n".join(filter(None, texts)).replace(GLUE, " ")) + "\n"


def _pays(due: Due) -> str:
    """A payment's line, in money alone where it has any: the chips are back in their box."""
    return money.pays(due._replace(chips=None) if due.money else due)


def night_message(summary: Summary) -> str:
    name = "" if _DATED.match(summary.night) else f" ({summary.night})"
    day, game = day_in_words(date.fromisoformat(summary.date)), game_name(summary.rules, {})
    title = f"{game}, {day}{name}: {counted(len(summary.hands), 'hand')}"
    if not any(player.hands or player.final for player in summary.players):
        return _message([title, one_line([story.NO_HAND_YET, story.left_out(summary)])])
    cash = summary.cash
    payments = [*map(_pays, cash.due)] or [money.nothing_due(cash)]
    beside_the_list = [
        "That is if the night ended now." if cash.due and not summary.is_over else "",
        money.paid_in_short(cash),
        *(said.text for said in money.beyond_the_list(cash)),
    ]
    return _message(
        [title, one_line([_who_won(summary), story.left_out(summary)])],
        _night_standings(summary),
        [broken_in_full(summary.broken) or story.a_high_point(summary)],
        [*payments, one_line(beside_the_list)] if summary.has_money else [],
    )


def _who_won(summary: Summary) -> str:
    scores = {player.name: player.final for player in summary.standings}
    winners, result = winners_to_name(scores, {player.name: player.payout for player in summary.standings})
    if not winners:
        return "Everyone is even."
    verb = "won" if summary.is_over else "lead" if winners[1:] else "leads"
    return f"{listed(winners)} {verb}, with {signed(result)}."


def _night_standings(summary: Summary) -> Iterator[str]:
    """The people, by what they pay or collect. Only someone who plays alone is shown among computers."""
    if not summary.has_money:
        yield from (f"{ordinal(one.rank)} {one.name}: {signed(one.final)}" for one in summary.standings)
        return
    people, value = [one for one in summary.standings if not one.computer], summary.chip_value
    for person in sorted(people, key=lambda one: -one.payout):
        rank = 1 + sum(other.payout > person.payout for other in people)
        worth = f" ({value.shown(person.payout)})" if value else ""
        yield f"{ordinal(rank)} {person.name}: {signed(person.payout)}{worth}"
    if any(person.payout != person.final for person in people):
        yield "That includes their shares of the computers' score."


def season_message(report: SeasonReport, club: Club) -> str:
    season, footnotes = report.season, one_line(_footnotes(report))
    if not season.standings:
        return _message([one_line([report.no_hands, footnotes])])
    if player := report.player:
        place = f"{ordinal(player.rank)} of {len(season.standings)}"
        opening = [f"{player.name}'s season: {report.subtitle}"]
        opening.append(f"{player.name} is {place}, with {total_of(season, player)}.")
        middle = [list(map(str, own_lines(own_records(season, player))))]
    else:
        opening = [f"The season: {report.subtitle}", _who_leads(season)]
        standings = [
            f"{ordinal(one.rank)} {one.name}: {total_of(season, one)} in {counted(one.nights, 'night')}"
            for one in season.standings
        ]
        # The newest is the one that the chat has not heard of yet.
        newest = max(report.records, key=lambda record: record.holders[0].outing.place, default=None)
        middle = [standings, [str(club_line(newest)) if newest else ""]]
    payments, beside_the_list = _clubs_list(report, club)
    return _message(opening, *middle, [*payments, one_line([*beside_the_list, footnotes])])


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
        return [one_line(one.text for one in said) if is_known else NOT_ALL_KNOWN], []
    currencies = [one.money and one.money.currency_key for one in due]
    in_the_first = [one for one, currency in zip(due, currencies, strict=True) if currency == currencies[0]]
    others = [_pays(one) for one in due if one not in in_the_first]
    return list(map(_pays, in_the_first)), [
        f"Also, {listed(others)}." if others else "",
        "These debts are over all nights." if report.dates else "",
        *(said.text for said in money.owed_in_nights_left_out(club, only)),
        "" if is_known else NOT_ALL_KNOWN,
    ]
