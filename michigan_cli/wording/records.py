"""Sentences about records: the club's, one person's, and those that a night has broken."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from michigan_cli.club.records import ClubRecord, Feat, OwnRecords, RecordKind
from michigan_cli.game.money import Money, signed_money, signed_worth, worth
from michigan_cli.game.text import counted, glued, listed, some_names

CLUB_RECORDS, OWN_RECORDS = "Club records", "Records"
_TITLES: dict[RecordKind, str] = {
    "best_night": "Best night",
    "biggest_pot": "Biggest pot",
    "longest_streak": "Longest run of wins",
    "most_outs": "Most outs in a night",
}
_MOST_NAMED = 3


class RecordLine(NamedTuple):
    """A line of a list of records. A page sets its title apart."""

    title: str
    text: str

    def __str__(self) -> str:
        return f"{self.title}: {self.text}."


def _figure(kind: RecordKind, feat: Feat) -> str:
    night, share = feat.outing.night, feat.outing.share
    match kind:
        case "best_night":
            return glued(signed_worth(feat.figure, night.chip_value))
        case "biggest_pot":
            return f"{glued(worth(feat.figure, night.chip_value))} from {share.best_pot.pot}"
        case "longest_streak":
            return glued(counted(feat.figure, "night")) + " in a row" * (feat.figure > 1)
        case "most_outs":
            return glued(counted(feat.figure, "out"))


def _day(feat: Feat) -> str:
    night = feat.outing.night
    return night.date if night.is_over else f"{night.date} (not ended)"


def _setters(record: ClubRecord) -> list[str]:
    """Several people may set one in the same night."""
    return [feat.name for feat in record.holders if feat.outing.night is record.holders[0].outing.night]


def _held(record: ClubRecord) -> str:
    """Dan, 3 nights in a row"""
    setters, first = _setters(record), record.holders[0]
    if setters[1:] and record.kind == "biggest_pot":  # which need not be from the same card
        return f"{listed(setters)}, {glued(worth(first.figure, first.outing.night.chip_value))}"
    return f"{listed(setters)}, {_figure(record.kind, first)}"


def club_line(record: ClubRecord) -> RecordLine:
    later = [feat.name for feat in record.holders[len(_setters(record)) :]]
    equalled = f", and equalled by {some_names(later, _MOST_NAMED)}" if later else ""
    return RecordLine(_TITLES[record.kind], f"{_held(record)}, since {_day(record.holders[0])}{equalled}")


def broken_line(records: Sequence[ClubRecord]) -> str:
    """All that a night has broken, in one line. Empty for none."""
    match records:
        case []:
            return ""
        case [record]:
            return f"New club record, {_TITLES[record.kind].lower()}: {_held(record)}."
    by_holder: dict[str, list[str]] = {}
    for record in records:
        by_holder.setdefault(listed(_setters(record)), []).append(_TITLES[record.kind].lower())
    parts = (f"{names} has the {listed(titles)}" for names, titles in by_holder.items())
    return f"New club records: {'; '.join(parts)}."


def own_lines(own: OwnRecords) -> Iterator[RecordLine]:
    if not own.nights:
        yield RecordLine("Nights won", "none, since a night alone against computers does not count")
        return
    yield RecordLine("Nights won", f"{own.nights_won} of {own.nights}")
    if run := own.longest_streak:
        when = f"{'up to' if run.figure > 1 else 'on'} {_day(run)}"
        yield RecordLine(_TITLES["longest_streak"], f"{_figure('longest_streak', run)}, {when}")
    worst = own.worst_night if own.worst_night != own.best_night else None
    for title, night in ((_TITLES["best_night"], own.best_night), ("Worst night", worst)):
        if night:
            yield RecordLine(title, f"{_figure('best_night', night)}, on {_day(night)}")
    if pot := own.biggest_pot:
        yield RecordLine(_TITLES["biggest_pot"], f"{_figure('biggest_pot', pot)}, on {_day(pot)}")
    if own.hands:
        how_often = f"{own.outs:,} of {counted(own.hands, 'hand')} ({own.outs / own.hands:.0%})"
        yield RecordLine("Went out", f"in {how_often}")
    yield RecordLine("The widow", _widow(own))


def _widow(own: OwnRecords) -> str:
    def shown(amount: Money | int) -> str:
        return glued(counted(amount, "chip") if isinstance(amount, int) else amount.shown())

    widow, amounts = own.widow, own.widow_money or own.widow
    parts = []
    if widow.taken:
        price = f" for {shown(amounts.paid)}" if widow.paid else ""
        parts.append(f"Took it in {counted(widow.taken, 'hand')}{price}, and won {shown(amounts.won)} there")
    if widow.sold:
        parts.append(f"Sold it for {shown(amounts.sold)}")
    if not parts:
        return "never taken or sold"
    net = signed_money(amounts.net) if isinstance(amounts.net, Money) else signed_worth(amounts.net, None)
    return ". ".join([f"{glued(net)} in all", *parts])
