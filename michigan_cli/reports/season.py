"""The season as plain data and sentences. Each format only draws this."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate
from typing import Any, NamedTuple

from michigan_cli.club.club import StoredClub
from michigan_cli.club.copies import Copy
from michigan_cli.club.people import find_person
from michigan_cli.club.records import AMOUNTS, RECORD_KINDS, ClubRecord, Feat, club_records, own_records
from michigan_cli.club.results import NightResult
from michigan_cli.club.season import Outing, Season, Standing
from michigan_cli.game.money import Money, signed_money, signed_worth
from michigan_cli.game.text import counted, printable, signed, some_names
from michigan_cli.wording.records import (
    CLUB_RECORDS,
    OWN_RECORDS,
    RecordLine,
    club_line,
    not_compared,
    own_lines,
)

MOST_CHARTED = 16


class SeasonReport(NamedTuple):
    season: Season
    copies: list[Copy]
    since: str | None
    until: str | None
    player: Standing | None
    lacking: Sequence[tuple[str, str]] = ()  # nights that are not in it, and why

    @property
    def standings(self) -> list[Standing]:
        """The standings that are shown."""
        return [self.player] if self.player else self.season.standings

    @property
    def records(self) -> list[ClubRecord]:
        return club_records(self.season)

    @property
    def dates(self) -> str:
        """The dates as asked for, to follow a word."""
        return (f" since {self.since}" if self.since else "") + (f" until {self.until}" if self.until else "")

    @property
    def no_hands(self) -> str:
        """What is said in place of standings, where there are none."""
        return f"No hand has been played{self.dates}."

    @property
    def subtitle(self) -> str:
        nights = [outing.night for outing in self.player.outings] if self.player else self.season.nights
        days = dict.fromkeys(night.date for night in nights[:1] + nights[-1:])
        return ", ".join(filter(None, [counted(len(nights), "night"), " to ".join(days)]))


def season_report(
    club: StoredClub, since: str | None = None, until: str | None = None, player: str | None = None
) -> SeasonReport:
    """The report of the nights between these dates. `player` is a name as it was typed."""

    def is_in(night: NightResult) -> bool:
        return (since or "0") <= night.date <= (until or "9999-99")

    found = Season(list(filter(is_in, club.nights)), club.people)
    by_name = {one.name: one for one in found.standings}
    standing = None if player is None else by_name[find_person(player, by_name, "in the season")]
    second_files = [copy for copy in club.copies if is_in(copy.of) or (copy.undecided and is_in(copy.night))]
    lacking = [(printable(path.stem), "cannot be read") for path in club.unreadable]
    lacking += [(night.name, "is missing") for night in ([] if club.book_trouble else club.missing)]
    return SeasonReport(found, second_files, since, until, standing, lacking)


def records_shown(report: SeasonReport) -> tuple[str, list[RecordLine]]:
    """A heading and its lines: the one player's records, or else the club's."""
    if report.player:
        return OWN_RECORDS, list(own_lines(own_records(report.season, report.player)))
    season = report.season
    left_out = not_compared(season.apart if season.by_money else [])
    return CLUB_RECORDS, [*map(club_line, report.records), *left_out]


class Footnote(NamedTuple):
    text: str
    totals: Sequence[tuple[str, str]] = ()  # names, and their money in a currency that is kept apart


class Tracks(NamedTuple):
    """Running totals from before the first night, in whole chips or in the smallest coin that is needed."""

    standings: list[Standing]
    values: list[list[int]]
    unit: Money | None
    note: str  # on who is left out

    def label(self, value: int) -> str:
        return (
            signed_money(self.unit._replace(amount=self.unit.amount * value)) if self.unit else signed(value)
        )


def tracks_of(report: SeasonReport) -> Tracks:
    """The tracks of the one player, or else of those who came most, in the order of the standings."""
    season = report.season
    ranked = [one for one in season.standings if season.money(one) or not season.by_money]
    regulars = {one.name for one in sorted(ranked, key=lambda one: -one.nights)[:MOST_CHARTED]}
    standings = [report.player] if report.player else [one for one in ranked if one.name in regulars]
    some = not report.player and len(standings) < len(ranked)
    unit = None
    if season.by_money and season.currency is not None:
        places = max(n.chip_value.places for n in season.nights if n.chip_value and season.in_currency(n))
        unit = season.signs[season.currency].of(Decimal(1).scaleb(-places))
    values = []
    for standing in standings:
        changes = [0] * (len(season.nights) + 1)
        for outing in standing.outings:
            changes[outing.place + 1] = int(season.score(outing) / (unit.amount if unit else 1))
        values.append(list(accumulate(changes)))
    return Tracks(
        standings, values, unit, f"The chart has the {len(standings)} who came most." if some else ""
    )


def total_of(season: Season, standing: Standing) -> str:
    """A person's result, first in what the season is ranked by."""
    won = season.money(standing)
    if season.by_money and won:
        return signed_money(won)
    return signed_worth(standing.payout, None) + (f" ({won.shown()})" if won and not season.apart else "")


def running_totals(season: Season, standing: Standing) -> list[str]:
    """The total after each of a person's nights, in what the season is ranked by."""
    totals = accumulate(map(season.score, standing.outings))
    if season.by_money and season.currency is not None:
        return [signed_money(season.signs[season.currency].of(total)) for total in totals]
    return [signed(int(total)) for total in totals]


def caveats(report: SeasonReport) -> Iterator[str]:
    """What the season lacks. Every format says so, since it could change the winner."""
    for name, why in report.lacking:
        yield f"Left out, since it {why}: {name}."
    for copy in (copy for copy in report.copies if copy.undecided):
        meanwhile = f"{copy.of.name} counts and {copy.night.name} is left out"
        yield f"Two copies of a night differ. Until one is chosen, {meanwhile}."


def notes(report: SeasonReport) -> Iterator[Footnote]:
    """The footnotes, which say what the ranking and the money rest on."""
    season = report.season
    yield from map(Footnote, caveats(report))
    if season.by_money:
        yield Footnote("Ranked by money, since chips were not worth the same every night.")
    elif season.apart:
        yield Footnote("Ranked by chips, since most nights have no chip value.")
    if names := [night.name for night in season.apart if not night.chip_value]:
        yield Footnote(f"Kept apart from the money, with no chip value: {some_names(names)}.")
    for key in season.currency_keys[1:]:
        yield _other_currency(report, key)
    if going := not_ended(season):
        yield Footnote(going)


def not_ended(season: Season) -> str:
    going = [night.name for night in season.nights if not night.is_over]
    return f"Not ended, and counted so far: {some_names(going)}." if going else ""


def _other_currency(report: SeasonReport, key: str) -> Footnote:
    season = report.season
    sign = season.signs[key].currency
    names = [one.name for one in season.apart if one.chip_value and one.chip_value.currency_key == key]
    players = sorted((one for one in report.standings if key in one.money), key=lambda one: -one.money[key])
    why = f"in {sign}" if sign else "with no currency sign"
    return Footnote(
        f"Kept apart from the money, {why}: {some_names(names)}.",
        [(one.name, signed_money(season.money(one, key))) for one in players],
    )


def why_apart(night: NightResult) -> str:
    return "another currency" if night.chip_value else "no chip value"


def season_data(report: SeasonReport) -> dict[str, Any]:
    season = report.season
    sign = None if season.currency is None else season.signs[season.currency].currency
    data: dict[str, Any] = {
        "players": [_standing_data(season, one) for one in season.standings],
        "nights": len(season.nights),
        "currency": sign,
        "ranked_by": "money" if season.by_money else "chips",
        "apart": [{"night": night.name, "why": why_apart(night)} for night in season.apart],
        "copies": [
            {"night": copy.night.name, "of": copy.of.name} for copy in report.copies if not copy.undecided
        ],
        "alike": [list(pair) for pair in season.look_alikes()],
        "records": dict.fromkeys(RECORD_KINDS) | {one.kind: _record_data(one) for one in report.records},
    }
    undecided = [(copy.night.name, "undecided") for copy in report.copies if copy.undecided]
    if left_out := [*report.lacking, *undecided]:
        data["left_out"] = [{"night": name, "why": why} for name, why in left_out]
    if player := report.player:
        nights = [outing_data(season, one) for one in player.outings]
        data["player"] = {"name": player.name, "nights": nights, "records": _own_data(season, player)}
    return data


def _record_data(record: ClubRecord) -> dict[str, Any]:
    first = record.holders[0]
    return {
        "holders": [feat.name for feat in record.holders],
        "night": first.outing.night.name,
        "since": first.outing.night.date,
        **(_amount_data(first) if record.kind in AMOUNTS else {"count": first.figure}),
    }


def _amount_data(feat: Feat) -> dict[str, Any]:
    value = feat.outing.night.chip_value
    return {
        "chips": feat.figure,
        "money": value and value.exact(feat.figure),
        "currency": value and value.currency,
    }


def _pot_data(pot: Feat) -> dict[str, Any]:
    return {"night": pot.outing.night.name, "hand": pot.outing.share.best_pot.hand, **_amount_data(pot)}


def _own_data(season: Season, player: Standing) -> dict[str, Any]:
    own = own_records(season, player)
    best, worst, pot = own.best_night, own.worst_night, own.biggest_pot
    return {
        "nights_won": own.nights_won,
        "longest_streak": own.longest_streak.figure if own.longest_streak else 0,
        "best_night": best and best.outing.night.name,
        "worst_night": worst and worst.outing.night.name,
        "biggest_pot": pot and _pot_data(pot),
        "hands": own.hands,
        "outs": own.outs,
        "widow": own.widow._asdict() | {"money": own.widow_money and own.widow_money.net.exact()},
    }


def _standing_data(season: Season, one: Standing) -> dict[str, Any]:
    money = season.money(one)
    figures = {key: getattr(one, key) for key in ("name", "nights", "hands", "payout")}
    return figures | {"money": money and money.exact(), "rank": one.rank}


def outing_data(season: Season, outing: Outing) -> dict[str, Any]:
    won, night, share = season.won(outing), outing.night, outing.share
    return {
        "night": night.name,
        "date": night.date,
        "hands": share.hands,
        "payout": share.payout,
        "money": won and won.exact(),
        "currency": won and won.currency,
    }
