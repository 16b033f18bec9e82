"""Sentences about records: the club's, one person's, and those that a night has broken."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from michigan_cli.club.records import ClubRecord, Feat, OwnRecords, RecordKind
from michigan_cli.club.results import NightResult
from michigan_cli.game.money import Money, amount_shown, signed_money, signed_worth, worth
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
            return f"{glued(counted(feat.figure, 'night'))} in a row"
        case "most_outs":
            return glued(counted(feat.figure, "out"))


def _day(feat: Feat) -> str:
    """A feat's date and night: 2026-01-09 (friday)."""
    night = feat.outing.night
    notes = [] if night.date in night.name else [night.name]
    if not night.is_over:
        notes.append("not ended")
    return f"{night.date} ({', '.join(notes)})" if notes else night.date


def _setters(record: ClubRecord) -> list[str]:
    """Who set the record: one person, or several in the same night."""
    return [feat.name for feat in record.holders if feat.outing.night is record.holders[0].outing.night]


def _record_figure(record: ClubRecord) -> str:
    first = record.holders[0]
    if record.kind == "biggest_pot" and _setters(record)[1:]:  # which need not be from the same card
        return glued(worth(first.figure, first.outing.night.chip_value))
    return _figure(record.kind, first)


def club_line(record: ClubRecord) -> RecordLine:
    setters = _setters(record)
    text = f"{_record_figure(record)}, held by {listed(setters)} since {_day(record.holders[0])}"
    if later := [feat.name for feat in record.holders[len(setters) :]]:
        text += f", and equalled by {some_names(later, _MOST_NAMED)}"
    return RecordLine(_TITLES[record.kind], text)


def broken_in_full(records: Sequence[ClubRecord]) -> str:
    """All that a night has broken, with the figures. Empty for none."""
    parts = [
        f"{_TITLES[one.kind].lower()}: {listed(_setters(one))}, {_record_figure(one)}" for one in records
    ]
    return f"New club record{'s' if parts[1:] else ''}, {'; '.join(parts)}." if parts else ""


def broken_line(records: Sequence[ClubRecord]) -> str:
    """All that a night has broken, in one line of a screen. Several records go without their figures."""
    if not records[1:]:
        return broken_in_full(records)
    by_holder: dict[str, list[str]] = {}
    for record in records:
        by_holder.setdefault(listed(_setters(record)), []).append(_TITLES[record.kind].lower())
    parts = (f"{listed(titles)}, by {names}" for names, titles in by_holder.items())
    return f"New club records: {'; '.join(parts)}."


def not_compared(nights: Sequence[NightResult]) -> list[RecordLine]:
    """The last line of the records, if the amounts leave nights out."""
    names = some_names([night.name for night in nights])
    return (
        [RecordLine("Not compared", f"the amounts of {names}, kept apart from the money")] if nights else []
    )


def own_lines(own: OwnRecords) -> Iterator[RecordLine]:
    if not own.nights:
        yield RecordLine("Nights won", "none, since a night alone against computers does not count")
        return
    yield RecordLine("Nights won", f"{own.nights_won} of {own.nights}")
    if (run := own.longest_streak) and run.figure > 1:
        yield RecordLine(_TITLES["longest_streak"], f"{_figure('longest_streak', run)}, up to {_day(run)}")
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
    yield from not_compared(own.not_compared)


def _widow(own: OwnRecords) -> str:
    def change(amount: Money | int) -> str:
        return glued(signed_worth(amount, None) if isinstance(amount, int) else signed_money(amount))

    def price(amount: Money | int) -> str:
        return glued(amount_shown(amount))

    widow, amounts = own.widow, own.widow_money or own.widow
    parts = []
    if widow.taken:
        parts.append(f"{change(amounts.made)} in {counted(widow.taken, 'hand')} played with it")
    if widow.paid:
        parts.append(f"{price(amounts.paid)} paid for it")
    if widow.sold:
        parts.append(f"{price(amounts.sold)} from selling it")
    if not parts:
        return "never taken or sold"
    return f"{change(amounts.net)} in all, with {listed(parts)}" if parts[1:] else parts[0]
