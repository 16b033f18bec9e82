"""The tables of the night's page and the season's, each with the width that it needs.

Where a screen is narrower than that, counted in the reader's own text size, the page shows a row as a few
labelled lines. So no column is ever hidden.
"""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from michigan_cli.game.money import signed_money
from michigan_cli.game.text import listed, pairs, signed
from michigan_cli.reports import story
from michigan_cli.reports.season import SeasonReport, running_totals
from michigan_cli.reports.summary import HandResult, PlayerSummary, Summary

# In ems, for a face as wide as DejaVu Sans Bold.
_LETTER, _TITLE_LETTER, _PADDING = 0.72, 0.54, 0.6

# A name heads its row, and a result is coloured by its sign.
ColumnKind = Literal["rank", "name", "words", "figure", "result"]


class PageCell(NamedTuple):
    text: str
    note: str = ""  # in small print


class PageColumn(NamedTuple):
    title: str
    kind: ColumnKind
    cells: list[PageCell]

    @property
    def width(self) -> float:
        """Its least width, in ems, with no word or figure broken."""
        texts = [text for cell in self.cells for text in cell]
        if self.kind in ("name", "words"):
            texts = [word for text in texts for word in text.split()]
        longest, title = max(map(len, texts), default=0), max(map(len, self.title.split()))
        return round(max(longest * _LETTER, title * _TITLE_LETTER) + _PADDING, 1)


PageTable = Sequence[PageColumn]


def _column(title: str, kind: ColumnKind, values: Iterable[object]) -> PageColumn:
    cells = [value if isinstance(value, PageCell) else PageCell(str(value)) for value in values]
    return PageColumn(title, kind, cells)


def _names(players: Iterable[PlayerSummary]) -> PageColumn:
    return _column("Player", "name", (one.name for one in players))


def night_standings(summary: Summary) -> PageTable:
    players, value = summary.standings, summary.chip_value
    columns = [
        _column("#", "rank", (one.rank for one in players)),
        _column("Player", "name", (PageCell(one.name, "" if one.seated else "left") for one in players)),
        _column("Final score", "result", (signed(one.final) for one in players)),
    ]
    if summary.has_computers:
        columns.append(_column("With computers", "figure", (signed(one.payout) for one in players)))
    if value:
        columns.append(_column("Money", "figure", (value.shown(one.payout) for one in players)))
    return columns


def night_sources(summary: Summary) -> PageTable:
    players = summary.standings
    columns = [
        _column(story.SOURCE_TITLES[source], "figure", [signed(one.sources[source]) for one in players])
        for source in story.used_sources(summary)
    ]
    columns.append(_column("Score", "result", (signed(one.net) for one in players)))
    if summary.leftover:
        columns.append(_column("Share of pots left", "figure", (signed(one.share) for one in players)))
    return [_names(players), *columns]


def night_jar(summary: Summary) -> PageTable:
    people, value = [one for one in summary.standings if not one.computer], summary.chip_value
    figures: dict[str, list[int | Decimal]] = {
        "Bought": [one.bought for one in people],
        "Gets back": [one.gets_back for one in people],
    }
    columns = [
        _column(
            title, "figure", [PageCell(str(chips), value.shown(chips) if value else "") for chips in each]
        )
        for title, each in figures.items()
    ]
    return [_names(people), *columns]


def night_hands(summary: Summary) -> PageTable:
    hands = summary.hands
    return [
        _column("#", "rank", (hand.number for hand in hands)),
        _column("Dealer", "words", (hand.dealer for hand in hands)),
        _column("Out", "words", (hand.out or ("" if hand.skipped else "nobody") for hand in hands)),
        _column("Pots and cards left", "words", map(_what_happened, hands)),
    ]


def _what_happened(hand: HandResult) -> PageCell:
    return PageCell(
        ", ".join(story.hand_events(hand)), f"Left: {pairs(hand.left.items())}" if hand.left else ""
    )


def season_standings(report: SeasonReport) -> PageTable:
    season, standings = report.season, report.standings
    won = (signed_money(season.money(one)) for one in standings)
    return [
        _column("#", "rank", (one.rank for one in standings)),
        _column("Player", "name", (one.name for one in standings)),
        *([_column("Money", "result" if season.by_money else "figure", won)] if season.currency_keys else []),
        _column(
            "Chips", "figure" if season.by_money else "result", (signed(one.payout) for one in standings)
        ),
        _column("Nights", "figure", (one.nights for one in standings)),
        _column("Hands", "figure", (one.hands for one in standings)),
    ]


def season_nights(report: SeasonReport) -> PageTable:
    """The table of the one player's nights, or else of all."""
    season, player = report.season, report.player
    places = [outing.place for outing in player.outings] if player else range(len(season.nights))
    nights = [season.nights[place] for place in places]
    named = (PageCell(night.name, "" if night.date in night.name else night.date) for night in nights)
    columns = [_column("#", "rank", (place + 1 for place in places)), _column("Night", "name", named)]
    if player:
        columns.append(_column("Chips", "figure", (signed(one.share.payout) for one in player.outings)))
        if season.currency_keys:
            won = (signed_money(season.won(one)) for one in player.outings)
            columns.append(_column("Money", "figure", won))
        return [*columns, _column("Total", "result", running_totals(season, player))]
    columns.append(_column("Won by", "words", map(listed, season.winners)))
    columns.append(_column("Hands", "figure", (night.hands for night in nights)))
    if season.currency_keys:
        values = (night.chip_value.shown() if night.chip_value else "" for night in nights)
        columns.append(_column("A chip", "figure", values))
    return columns
