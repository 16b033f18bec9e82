"""Corrections: a hand as one card, and the drafts that change some of it and leave the rest.

`fix`, `late` and `--hand` are each a `Fix`. One with figures stores what differs, where it would have been
typed, behind a `Fixed` record. One with whole entries stores just those, even if they say nothing new.
It cannot be turned into figures: a night file's later `undo` counts on the records that each line makes.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from types import UnionType
from typing import Literal

from michigan_cli.game import entries as e
from michigan_cli.game.effects import HandCard
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY, Pot
from michigan_cli.game.requests import Begin, Enter, Fix, Show, put_in
from michigan_cli.ledger.auction import all_at_once
from michigan_cli.ledger.checks import check_not_ended
from michigan_cli.ledger.drafts import (
    Draft,
    dealer_entries,
    draft_skip_before,
    hand_of_night,
    hand_to_correct,
    likes_of,
    numbers,
    sets_last,
)
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.hand_checks import check_seated, who_is_out
from michigan_cli.ledger.replayed import Replayed
from michigan_cli.ledger.state import State
from michigan_cli.ledger.undoing import last_command

_REMOVABLE = (
    e.Handover | e.Fine | e.Rebuy | e.Adjust | e.Count | e.Carry | e.Join | e.Leave | e.Reseat | e.SetRules
)


class NothingToFix(Refusal):
    """The hand says all that already."""


class NothingSettled(Refusal):
    """There is no hand yet for a late claim."""


def hand_card(night: Replayed, number: int) -> HandCard:
    state = night.state
    hand = hand_of_night(state, number)
    rules, won = hand.table.rules, hand.winners()
    stakes = Counter[Pot]()
    for stake in hand.stakes:
        stakes.update(dict(stake.pots))
    left = hand.left | ({} if hand.out is None else {hand.out: 0})
    # What was entered after the last hand of an ended night belongs with that hand.
    after = state.events_of(number + 1) if state.end and number == len(state.settled) else []
    beside = (event.record for event in (*state.events_of(number), *after))

    return HandCard(
        hand=number,
        stage=_stage(state, hand),
        by_cards=hand.by_cards,
        rules=rules,
        seats=hand.table.seats,
        dealer=hand.table.dealer,
        widow=hand.widow or e.Keep(),
        stakes={pot: stakes[pot] for pot in rules.card_pots} if rules.free_stake else {},
        bets={seat: chips for seat, chips in hand.bet_totals.items() if chips},
        winners={pot: won.get(pot, ()) for pot in rules.pots},
        chips=state.pots_with_ante(hand),
        left={seat: left[seat] for seat in hand.table.seats if seat in left},
        others={record.number: record.entry for record in beside if isinstance(record.entry, _REMOVABLE)},
    )


def _stage(state: State, hand: Hand) -> Literal["skipped", "settled", "open", "coming"]:
    if hand.skipped:
        return "skipped"
    if hand is not state.hand:
        return "settled"
    return "open" if hand.open else "coming"


# Lines that are a `Fix` once the night is known


def late_claims(night: Replayed, claims: Sequence[e.Claim]) -> Fix:
    """The fix that gives these claims to the hand just settled. With none, those just entered move there."""
    state, last = night.state, len(night.state.settled)
    if not last:
        check_not_ended(state)
        raise NothingSettled("No hand has been settled yet.", "Claim it for this hand.", Begin(e.Claim))
    if claims:
        return Fix(last, entries=tuple(claims))
    moved = last_command(night.journal)
    are_claims_here = (isinstance(one.entry, e.Claim) and one in state.hand.records for one in moved)
    if not (moved and all(are_claims_here)):
        cause = f"The last entry is no claim in hand {state.hand.number}, so none can move back."
        raise Refusal(cause, "Name the pot and the player.", Begin(e.Claim, hand=last))
    return Fix(last, entries=tuple(one.entry for one in moved), moved=numbers(moved))


def auction_in(state: State, number: int, bids: e.Amounts) -> Fix:
    """The fix that gives that hand's widow to the highest of these bids."""
    with aimed_at(state, number):
        hand = hand_to_correct(state, number)
        check_seated(dict(bids), hand.table, state.roster)
        return put_in(all_at_once(hand, state.roster, dict(bids), firm=True), number)


# From a `Fix` to its drafts


@contextmanager
def aimed_at(state: State, hand: int) -> Iterator[None]:
    """Keeps a refused correction of a settled hand from suggesting an entry for the hand being played."""
    is_settled = hand <= len(state.settled)
    try:
        yield
    except Refusal as refusal:
        raise (_for_settled(hand, refusal) if is_settled else refusal) from None


def _for_settled(hand: int, refusal: Refusal) -> Refusal:
    match refusal.suggestion:
        case Enter(entries=(e.SetRules(),)):
            return Refusal(
                refusal.cause, "A settled hand keeps its rules. Move chips instead.", Begin(e.Adjust)
            )
        case Enter(entries=(entry,)) if isinstance(entry, e.HandEntry):
            return Refusal(refusal.cause, refusal.hint, put_in(entry, hand))
        case Fix(claims=(_, *_)) as fix:
            return Refusal(refusal.cause, "If that is wrong, correct the claim.", fix)
        case Begin(kind=kind, hand=None) as begin if issubclass(kind, e.HandEntry):
            return Refusal(refusal.cause, refusal.hint, replace(begin, hand=hand))
    return refusal


def draft_fix(night: Replayed, number: int, fix: Fix) -> list[Draft]:
    if fix.entries == (e.Skip(),):
        return [draft_skip_before(night, number)]
    fix = replace(fix, entries=tuple(sets_last(fix.entries)))
    only_removes = fix == Fix(fix.hand, remove=fix.remove)
    hand = hand_of_night(night.state, number) if only_removes else hand_to_correct(night.state, number)
    drafter = _Drafter(night, hand, fix)
    for entry in fix.remove:
        if entry not in drafter.card.others:
            cause = f"Entry {entry} is not one that can be taken out of hand {number}."
            raise Refusal(cause, "See the entries and their numbers.", Show("history"))
    if hand.skipped:
        _check_fills_it_in(hand, fix)
    return drafter.whole_entries() if fix.entries else drafter.figures()


def _check_fills_it_in(skipped: Hand, fix: Fix) -> None:
    """Refuses play in a skipped hand before its counts, and counts before its free stakes."""
    play = [entry for entry in fix.entries if not isinstance(entry, e.Stake | e.Dealer)]
    has_counts = fix.left or any(isinstance(entry, e.Settle) for entry in play)
    if (play or fix.claims or fix.widow or fix.bets) and not has_counts:
        cause = f"Hand {skipped.number} was skipped, and has no counts yet."
        hint = "Settle it first." if play else "Give the cards left too, or settle it first."
        raise Refusal(cause, hint, Begin(e.Settle, hand=skipped.number))
    has_stakes = any(isinstance(entry, e.Stake) for entry in fix.entries)
    if play and skipped.stakes_missing and not has_stakes:
        cause = f"Hand {skipped.number} was skipped, and has no free stakes yet."
        raise Refusal(cause, "Give the stakes first.", Begin(e.Stake, hand=skipped.number))


def _before(later: Sequence[e.Record], entry: e.Entry) -> Draft:
    """A draft that goes before the first of these, or with none at the end of the open hand."""
    return Draft(entry, place=later[0].number, before=True) if later else Draft(entry)


def _instead_of(old: Sequence[e.Record], later: Sequence[e.Record], entry: e.Entry) -> Draft:
    """A draft that takes the place of the old records, or with none goes before the later ones."""
    if not old:
        return _before(later, entry)
    return Draft(entry, numbers(old), old[-1].number, waits=old[-1].waits)


def _bets_put_right(hand: Hand, named: e.Amounts) -> e.Bet:
    """All the hand's bets as one entry, where the seats that are not named keep theirs."""
    wanted = hand.bet_totals | dict(named)
    return e.Bet(tuple((seat, chips) for seat, chips in wanted.items() if chips))


class _Drafter:
    """The drafts of one fix. The methods named for a figure yield its drafts if it differs from the card."""

    def __init__(self, night: Replayed, hand: Hand, fix: Fix) -> None:
        self.night, self.hand, self.fix = night, hand, fix
        self.removed = list(fix.remove)

    @cached_property
    def card(self) -> HandCard:
        return hand_card(self.night, self.hand.number)

    def whole_entries(self) -> list[Draft]:
        """A draft for each entry, in the place of its like, or else just before the hand's closing."""
        hand, closing, found = self.hand, self._of(e.Closing), list[Draft]()
        moved = {self.night.journal.record(number).entry: (number,) for number in self.fix.moved}
        for entry in self.fix.entries:
            if isinstance(entry, e.Bet):
                entry = _bets_put_right(hand, entry.amounts)
            struck = {number for draft in found for number in draft.strikes}
            old = [like for like in self._likes(entry) if like.number not in struck]
            # Free stakes come before every claim.
            later = hand.records if closing and isinstance(entry, e.Stake) else closing
            draft = _instead_of(old, later, entry)
            # A claim that moves takes its own first record with it, so that it can be undone alone.
            found.append(draft._replace(strikes=draft.strikes + moved.get(entry, ())))
        return found

    def figures(self) -> list[Draft]:
        """A `Fixed` that strikes what only goes, then a draft for each figure that differs."""
        found = [*self.dealer(), *self.stakes(), *self.widow(), *self.bets(), *self.claims(), *self.counts()]
        if not (found or self.removed):
            number = self.hand.number
            raise NothingToFix(f"Hand {number} says that already.", "See it as it stands.", Fix(number))
        return [_before(self.hand.records, e.Fixed())._replace(strikes=tuple(self.removed)), *found]

    def _of(self, kind: type[e.Entry] | UnionType) -> list[e.Record]:
        return [record for record in self.hand.records if isinstance(record.entry, kind)]

    def _likes(self, entry: e.Entry) -> list[e.Record]:
        if isinstance(entry, e.Dealer):
            return dealer_entries(self.night, self.hand.number)
        return likes_of(self.night.state, self.hand, entry)

    def dealer(self) -> Iterator[Draft]:
        hand, others, dealer = self.hand, self.card.others, self.fix.dealer
        if dealer is None or dealer == self.card.dealer:
            return
        named = self._likes(e.Dealer(dealer))
        self.removed += numbers(named)
        first_dealer = self.night.state.new.dealer if hand.number == 1 else None
        in_turn = replace(hand.table, named_dealer=first_dealer).dealer
        reseated = any(isinstance(entry, e.Join | e.Reseat) for entry in others.values())
        if named and dealer == in_turn and not reseated:
            return
        # Before every entry that depends on who deals, but not before the dealer has sat down.
        joins = [number for number, one in others.items() if isinstance(one, e.Join) and one.player == dealer]
        later = [record for record in hand.records if record.place > max(joins, default=0)]
        yield _before(later or self._of(e.Closing), e.Dealer(dealer))

    def stakes(self) -> Iterator[Draft]:
        totals = {**self.card.stakes, **dict(self.fix.stakes)}
        if totals != self.card.stakes:
            stake = e.Stake(tuple((pot, chips) for pot, chips in totals.items() if chips))
            yield _instead_of(self._of(e.Stake), self.hand.records, stake)

    def widow(self) -> Iterator[Draft]:
        widow = self.fix.widow
        if widow is None or widow == self.card.widow:
            return
        if isinstance(widow, e.Keep):
            self.removed += numbers(self._likes(widow))
        else:
            yield _instead_of(self._likes(widow), self._of(e.Bet | e.Claim | e.Left | e.Closing), widow)

    def bets(self) -> Iterator[Draft]:
        check_seated(dict(self.fix.bets), self.hand.table, self.night.state.roster)
        bet = _bets_put_right(self.hand, self.fix.bets)
        if dict(bet.amounts) == self.card.bets:
            return
        if bet.amounts:
            yield _instead_of(self._likes(bet), self._of(e.Claim | e.Left | e.Closing), bet)
        else:
            self.removed += numbers(self._likes(bet))

    def claims(self) -> Iterator[Draft]:
        wanted, hand = self._winners_wanted(), self.hand
        typed = {record.entry: record for record in hand.records if isinstance(record.entry, e.Claim)}
        wrong = {
            claim.pot: record
            for claim, record in typed.items()
            if set(wanted[claim.pot]) != set(claim.players)
        }
        won = {pot for claim in typed if claim.pot not in wrong for pot in hand.pots_of(claim)}
        for pot in sorted(wanted, key=lambda pot: pot.kind != "set"):
            if wanted[pot] and pot not in won:
                won.update(hand.pots_of(claim := e.Claim(pot, wanted[pot])))
                yield _instead_of([wrong.pop(pot)] if pot in wrong else [], self._of(e.Closing), claim)
        self.removed += numbers(list(wrong.values()))

    def _winners_wanted(self) -> dict[Pot, tuple[PlayerId, ...]]:
        named = {claim.pot: claim.players for claim in self.fix.claims}
        if KITTY in named:
            raise Refusal("The kitty goes to whoever is out.", "Say who that was, with NAME=0.")
        wanted = {pot: players for pot, players in self.card.winners.items() if pot != KITTY}
        for claim in self.fix.claims:
            wanted.update(dict.fromkeys(self.hand.pots_of(claim) if claim.players else (), claim.players))
        wanted.update(named)
        for pot, players in wanted.items():
            if players and any(
                wanted[single] != players for single in self.hand.pots_of(e.Claim(pot, players))
            ):
                raise Refusal(
                    f"{self.night.state.roster.listed(players)} has {pot.label}, "
                    "and a set and its cards go to one player.",
                    f"If nobody had the set, add {pot.code}=none.",
                    untyped="If nobody had the set, change that too, in Fix a hand.",
                )
        return wanted

    def counts(self) -> Iterator[Draft]:
        hand, roster, named = self.hand, self.night.state.roster, dict(self.fix.left)
        if not named:
            return
        if self.card.stage in ("open", "coming"):
            raise Refusal(
                f"Hand {hand.number} is not settled, so it has no counts.", "Settle it.", Begin(e.Settle)
            )
        check_seated(named, hand.table, roster)
        was = dict(self.card.left)
        if 0 in named.values() and not hand.table.rules.per_card:
            was = hand.left  # cards cost nothing, so whoever was out before needs no count
        counts = was | named
        out = who_is_out({seat: counts[seat] for seat in hand.table.seats if seat in counts}, roster)
        if out is None and hand.table.rules.blocked != "no-winner":
            cause = f"Then nobody would be out in hand {hand.number}."
            raise Refusal(cause, "Say who was too, with NAME=0.", untyped="Say who was, too.")
        if counts != self.card.left:
            left = tuple((seat, counts[seat]) for seat in hand.table.seats if counts.get(seat))
            settle = e.Settle(out, left)
            yield _instead_of(self._likes(settle), (), settle)
