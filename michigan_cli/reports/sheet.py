"""A night's report and the season as CSV, which a spreadsheet must read as text and figures."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from michigan_cli.ledger.transfers import SOURCES
from michigan_cli.reports.season import SeasonReport, caveats
from michigan_cli.reports.story import left_out, steps_of
from michigan_cli.reports.summary import PlayerSummary, Summary
from michigan_cli.wording.money import due_amount

# The starts of the months' names in English and its neighbours, since a spreadsheet reads its own language's.
_MONTH = "(?:jan|f[eé][bv]|m[aä]r|a[pbv]r|ma[yi]|ju[nil]|a[uog]|sep|o[ck]t|nov|d[eéi][cz]|ene)[^\\W\\d]*\\.?"
# What a spreadsheet would run as a formula, or turn into a number, a date, a time or a truth value.
_NOT_KEPT_AS_TEXT = re.compile(
    r"[=+\-@＝＋－＠]|[$€£(.]?\d[\d\s.,:/e%)$€£-]*(?:[ap]m?)?$|(?:true|false|wahr|falsch)$"
    rf"|(?:\d+[\s./-]*{_MONTH}|{_MONTH}[\s./-]*\d)[\d\s.,/-]*$",
    re.IGNORECASE,
)


def text_cell(cell: str) -> str:
    return "'" + cell if _NOT_KEPT_AS_TEXT.match(cell) else cell


def as_csv(header: Iterable[str], rows: Iterable[Iterable[object]], semicolon: bool = False) -> str:
    """With `semicolon` it suits a spreadsheet that writes decimals with a comma."""
    sheet, between = io.StringIO(), ";" if semicolon else ","
    # Without the byte-order mark Excel misreads accents.
    sheet.write("\ufeff" + between.join(header) + "\r\n")
    if semicolon:
        # As text, and so in quotes: LibreOffice splits at commas too.
        rows = (
            [f"{cell:f}".replace(".", ",") if isinstance(cell, Decimal) else cell for cell in row]
            for row in rows
        )
    # Text is always quoted: a spreadsheet that splits at ; too must not find a formula inside a name.
    csv.writer(sheet, delimiter=between, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return sheet.getvalue()


def render_sheet(summary: Summary, player: PlayerSummary | None = None, semicolon: bool = False) -> str:
    if player:
        header = ["hand", "what", "chips", "total"]
        rows: list[list[object]] = [
            [int(step.when) if step.when else "", text_cell(step.what), step.chips, step.total]
            for step in steps_of(summary, player)
        ]
    else:
        header = [
            "name",
            "rank",
            "net",
            "leftover_share",
            "final",
            "payout",
            "money",
            "hands",
            "deals",
            "outs",
        ]
        header += [*SOURCES, "bought", "gets_back", "pays"]
        rows = [_row(summary, result) for result in summary.players]
    night = summary.night if summary.night == summary.date else text_cell(summary.night)
    rows = [[*row, night, summary.date] for row in rows]
    return _with_caveat([*header, "night", "date"], rows, left_out(summary), semicolon)


def _with_caveat(header: Sequence[str], rows: list[list[object]], caveat: str, semicolon: bool) -> str:
    """A sheet that lacks something says so on each row, in a last column that it otherwise does not have."""
    if not caveat:
        return as_csv(header, rows, semicolon)
    cells = [[*row, text_cell(caveat)] for row in rows or [[""] * len(header)]]
    return as_csv([*header, "left_out"], cells, semicolon)


def _row(summary: Summary, result: PlayerSummary) -> list[object]:
    value, jar = summary.chip_value, summary.has_stacks and not result.computer
    pays = ", ".join(
        f"{due.chips or due_amount(due)} to {due.payee[0]}"
        for due in summary.cash.due
        if due.payer == (result.name,)
    )
    return [
        text_cell(result.name),
        *(result.rank, result.net, result.share, result.final, result.payout),
        Decimal(value.exact(result.payout)) if value else "",
        *(result.hands, result.deals, result.outs),
        *result.sources.values(),
        *((result.bought, result.gets_back) if jar else ("", "")),
        pays,
    ]


_HEADER = ("night", "date", "name", "hands", "payout", "chip_value", "money", "currency")


def render_season_sheet(report: SeasonReport, semicolon: bool = False) -> str:
    season, rows = report.season, list[list[object]]()
    outings = [(outing, standing.name) for standing in report.standings for outing in standing.outings]
    for outing, name in sorted(outings, key=lambda pair: (pair[0].place, -pair[0].share.payout)):
        night, share, value, won = outing.night, outing.share, outing.night.chip_value, season.won(outing)
        money = (
            [Decimal(value.exact()), Decimal(won.exact()), text_cell(won.currency)]
            if value and won
            else [""] * 3
        )
        title = night.name if night.name == night.date else text_cell(night.name)
        rows.append([title, night.date, text_cell(name), share.hands, share.payout, *money])
    return _with_caveat(_HEADER, rows, " ".join(caveats(report)), semicolon)
