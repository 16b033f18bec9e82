"""Records: each person's own, and the club's. None is stored, so they follow every correction.

Ann wins 40 chips at 0.05 in one night, and 10 at 1.00 in the next. Her best night is the second, since
amounts are compared as the season is ranked. A night that the season keeps apart from the money counts toward
wins and outs, but sets no record in an amount.
"""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple, get_args

from michigan_cli.club.club import Club
from michigan_cli.club.purse import entered_at
from michigan_cli.club.results import NightResult, WidowFigures, in_order
from michigan_cli.club.season import Outing, Season, Standing
from michigan_cli.game.money import Money

RecordKind = Literal["best_night", "biggest_pot", "longest_streak", "most_outs"]

RECORD_KINDS: tuple[RecordKind, ...] = get_args(RecordKind)
AMOUNTS: tuple[RecordKind, ...] = ("best_night", "biggest_pot")  # the others are counts
NIGHTS_FOR_A_NEW_RECORD = 3  # tonight included; with fewer, nearly every night would break one


class Feat(NamedTuple):
    """What one person reached in one night."""

    name: str
    outing: Outing
    figure: int  # chips, nights in a row, or outs
    worth: Decimal | int  # what it is compared by


class ClubRecord(NamedTuple):
    """The best of one kind."""

    kind: RecordKind
    holders: list[Feat]  # whoever set it, and then each other person who has equalled it


class WidowMoney(NamedTuple):
    """The amounts of `WidowFigures`, over nights whose chips were not worth the same."""

    paid: Money
    made: Money
    sold: Money

    @property
    def net(self) -> Money:
        return self.made.of(self.made.amount + self.sold.amount - self.paid.amount)


class OwnRecords(NamedTuple):
    """One person's records."""

    nights: int
    nights_won: int
    longest_streak: Feat | None
    best_night: Feat | None
    worst_night: Feat | None
    biggest_pot: Feat | None
    hands: int
    outs: int
    widow: WidowFigures  # in chips
    widow_money: WidowMoney | None  # where the season is ranked by money, and all of it is in that
    not_compared: list[NightResult]  # for the amounts


def _contested(season: Season, standing: Standing) -> list[Outing]:
    """The nights that count for a person's records. One alone against computers is practice."""
    return [outing for outing in standing.outings if outing.place in season.contested]


def _is_a_win(season: Season, outing: Outing) -> bool:
    return outing.share.name in season.winners[outing.place]


def _feats(kind: RecordKind, season: Season, standing: Standing) -> Iterator[Feat]:
    """A person's feats of one kind: one for each night that can be compared. An absence breaks no run."""
    run = 0
    for outing in _contested(season, standing):
        share = outing.share
        if kind == "longest_streak":
            run = run + 1 if _is_a_win(season, outing) else 0
            yield Feat(standing.name, outing, run, run)
        elif kind == "most_outs":
            yield Feat(standing.name, outing, share.outs, share.outs)
        else:
            chips = share.payout if kind == "best_night" else share.best_pot.chips
            if (worth := season.worth(outing.night, chips)) is not None:
                yield Feat(standing.name, outing, chips, worth)


def _best(feats: Iterable[Feat]) -> list[Feat]:
    """Those that share the highest worth above zero, oldest first."""
    best: list[Feat] = []
    for feat in feats:
        if feat.worth > (best[0].worth if best else 0):
            best = [feat]
        elif best and feat.worth == best[0].worth:
            best.append(feat)
    return sorted(best, key=lambda feat: feat.outing.place)


def _everyones(kind: RecordKind, season: Season) -> Iterator[Feat]:
    return (feat for standing in season.standings for feat in _feats(kind, season, standing))


def club_records(season: Season) -> list[ClubRecord]:
    """The records that anyone has set. One win is no run, and one out nothing to boast of."""
    records = []
    for kind in RECORD_KINDS:
        first_by_name: dict[str, Feat] = {}
        for feat in _best(_everyones(kind, season)):
            first_by_name.setdefault(feat.name, feat)
        holders = list(first_by_name.values())
        if holders and (kind in AMOUNTS or holders[0].figure > 1):
            records.append(ClubRecord(kind, holders))
    return records


def broken_in(club: Club, file: NightResult) -> list[ClubRecord]:
    """The records that a night broke, once it is over. None while any night is in doubt.

    It has beaten the nights before it, and any that were entered before it: it may have been typed in late.
    """
    night = club.by_id[file.id]
    if not night.is_over or club.lacks_a_night:
        return []
    so_far = [
        one for one in club.nights if in_order(one) <= in_order(night) or entered_at(one) < entered_at(night)
    ]
    season = Season(so_far, club.people)
    return [record for record in club_records(season) if _is_new(record, night, season)]


def _is_new(record: ClubRecord, night: NightResult, season: Season) -> bool:
    """Whether that night set the record, by beating one that stood, with enough nights before it."""
    first = record.holders[0]
    if first.outing.night is not night:
        return False
    others = [feat for feat in _everyones(record.kind, season) if feat.outing.night is not night]
    nights_before = {feat.outing.place for feat in others if feat.outing.place < first.outing.place}
    old_record = max((feat.worth for feat in others), default=0)
    return len(nights_before) + 1 >= NIGHTS_FOR_A_NEW_RECORD and first.worth > old_record > 0


def own_records(season: Season, standing: Standing) -> OwnRecords:
    outings = _contested(season, standing)
    scale, scaled = _scale_for(season, standing)
    nights = list(_feats("best_night", scale, scaled))
    runs = _best(_feats("longest_streak", season, standing))
    pots = _best(_feats("biggest_pot", scale, scaled))
    return OwnRecords(
        nights=len(outings),
        nights_won=sum(_is_a_win(season, outing) for outing in outings),
        longest_streak=runs[0] if runs else None,
        best_night=max(nights, key=lambda feat: feat.worth, default=None),
        worst_night=min(nights, key=lambda feat: feat.worth, default=None),
        biggest_pot=pots[0] if pots else None,
        hands=sum(outing.share.hands for outing in outings),
        outs=sum(outing.share.outs for outing in outings),
        widow=WidowFigures(*map(sum, zip(*(outing.share.widow for outing in outings), strict=True))),
        widow_money=_widow_money(scale, outings),
        not_compared=[one.night for one in outings if scale.worth(one.night, 1) is None],
    )


def _scale_for(season: Season, standing: Standing) -> tuple[Season, Standing]:
    """The season, or for someone whose nights it all keeps apart, a season of those nights alone."""
    nights = [outing.night for outing in _contested(season, standing)]
    if not nights or any(season.worth(night, 1) for night in nights):
        return season, standing
    own = Season(nights, season.people)
    return own, next(one for one in own.standings if one.name == standing.name)


def _widow_money(season: Season, outings: Sequence[Outing]) -> WidowMoney | None:
    if not season.by_money or season.currency is None:
        return None
    paid = made = sold = Decimal(0)
    for _, night, share in (outing for outing in outings if any(outing.share.widow)):
        if (chip := season.worth(night, 1)) is None:
            return None
        paid += chip * share.widow.paid
        made += chip * share.widow.made
        sold += chip * share.widow.sold
    return WidowMoney(*map(season.signs[season.currency].of, (paid, made, sold)))
