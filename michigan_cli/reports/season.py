"""The season as plain data and sentences. Each format only draws this."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate
from typing import Any, NamedTuple

from michigan_cli.club.copies import Copy
from michigan_cli.club.results import NightResult
from michigan_cli.club.season import Outing, Season, Standing
from michigan_cli.game.money import Money
from michigan_cli.game.text import counted, listed, signed, some_names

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
        """Those that are shown."""
        return [self.player] if self.player else self.season.standings

    @property
    def dates(self) -> str:
        """As asked for, to follow a word."""
        return (f" since {self.since}" if self.since else "") + (f" until {self.until}" if self.until else "")

    @property
    def subtitle(self) -> str:
        nights = [outing.night for outing in self.player.outings] if self.player else self.season.nights
        days = dict.fromkeys(night.date for night in nights[:1] + nights[-1:])
        return ", ".join(filter(None, [counted(len(nights), "night"), " to ".join(days)]))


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


def signed_money(money: Money | None) -> str:
    if money is None:
        return ""
    shown = money._replace(amount=money.amount.normalize()).shown()
    return f"+{shown}" if money.amount > 0 else shown


def tracks_of(report: SeasonReport) -> Tracks:
    """Of the one player, or else of those who came most, in the order of the standings."""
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


def running_totals(season: Season, standing: Standing) -> list[str]:
    """After each of a person's nights, in what the season is ranked by."""
    totals = accumulate(map(season.score, standing.outings))
    if season.by_money and season.currency is not None:
        return [signed_money(season.signs[season.currency].of(total)) for total in totals]
    return [signed(int(total)) for total in totals]


def winners(night: NightResult) -> str:
    best = max(share.payout for share in night.shares)
    return listed(share.name for share in night.shares if share.payout == best > 0)


def caveats(report: SeasonReport) -> Iterator[str]:
    """What the season lacks. Every format says so, since it could change the winner."""
    for name, why in report.lacking:
        yield f"Left out, since it {why}: {name}."
    for copy in (copy for copy in report.copies if copy.undecided):
        meanwhile = f"{copy.of.name} counts and {copy.night.name} is left out"
        yield f"Two copies of a night differ. Until one is chosen, {meanwhile}."


def notes(report: SeasonReport) -> Iterator[Footnote]:
    """On what the ranking and the money rest."""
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
    if going := [night.name for night in season.nights if not night.is_over]:
        yield Footnote(f"Not ended, and counted so far: {some_names(going)}.")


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
    }
    undecided = [(copy.night.name, "undecided") for copy in report.copies if copy.undecided]
    if left_out := [*report.lacking, *undecided]:
        data["left_out"] = [{"night": name, "why": why} for name, why in left_out]
    if player := report.player:
        data["player"] = {"name": player.name, "nights": [outing_data(season, one) for one in player.outings]}
    return data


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
