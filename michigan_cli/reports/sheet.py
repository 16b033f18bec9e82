"""The report as CSV: one table, with a row for each player."""

import csv
import io
import re
from collections.abc import Iterable
from decimal import Decimal

from michigan_cli.ledger.booking import SOURCES
from michigan_cli.reports.story import steps_of
from michigan_cli.reports.summary import Result, Summary

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_KEPT_AS_TEXT = re.compile(r"[=+\-@＝＋－＠]|[$€£(.]?\d[\d\s.,:/e%)-]*$|(true|false)$", re.IGNORECASE)


def _text(cell: str) -> str:
    return "'" + cell if _NOT_KEPT_AS_TEXT.match(cell) else cell


def _csv(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    sheet = io.StringIO()
    # Without the byte-order mark Excel misreads accents.
    sheet.write("\ufeff" + ",".join(header) + "\r\n")
    # Text is always quoted: a spreadsheet that splits at ; too must not find a formula inside a name.
    csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return sheet.getvalue()


def render_sheet(summary: Summary, player: Result | None = None) -> str:
    if player:
        steps = [
            (int(s.when) if s.when else "", _text(s.what), s.chips, s.total)
            for s in steps_of(summary, player)
        ]
        return _csv(("hand", "what", "chips", "total"), steps)
    header = ["name", "rank", "net", "leftover_share", "final", "payout", "money", "hands", "deals", "outs"]
    rows = [_row(summary, result) for result in summary.players]
    return _csv([*header, *SOURCES, "bought", "gets_back", "pays"], rows)


def _row(summary: Summary, result: Result) -> list[object]:
    value, jar = summary.chip_value, summary.has_stacks and not result.computer
    pays = ", ".join(
        f"{chips} to {payee}" for payer, payee, chips in summary.payments if payer == result.name
    )
    return [
        _text(result.name),
        *(result.rank, result.net, result.share, result.final, result.payout),
        Decimal(value.exact(result.payout)) if value else "",
        *(result.hands, result.deals, result.outs),
        *result.sources.values(),
        *((result.bought, result.gets_back) if jar else ("", "")),
        pays,
    ]
