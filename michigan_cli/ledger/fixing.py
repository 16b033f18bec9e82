"""A hand as one card, and the drafts that change some figures on that card and leave the rest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import UnionType

from michigan_cli.game import entries as e
from michigan_cli.game.effects import HandCard
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY, Pot
from michigan_cli.game.requests import Begin, Fix, Show
from michigan_cli.ledger.drafts import (
    Draft,
    bets_put_right,
    dealer_entries,
    hand_numbered,
    hand_to_correct,
    numbers,
)
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.hand_checks import check_seated, who_is_out
from michigan_cli.ledger.replayed import Replayed

_REMOVABLE = (
    e.Handover | e.Fine | e.Rebuy | e.Adjust | e.Count | e.Carry | e.Join | e.Leave | e.Reseat | e.SetRules
)


class NothingToFix(Refusal):
    pass


def hand_card(night: Replayed, number: int) -> HandCard:
    state = night.state
    hand = hand_numbered(state, number, state.hand.number - bool(state.end))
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
        stage="skipped"
        if hand.skipped
        else "settled"
        if hand is not state.hand
        else "open"
        if hand.open
        else "coming",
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


def draft_fix(night: Replayed, number: int, fix: Fix) -> list[Draft]:
    card = hand_card(night, number)
    only_removes = fix == Fix(fix.hand, remove=fix.remove)
    hand = night.state.hand_numbered(number) if only_removes else hand_to_correct(night.state, number)
    for entry in set(fix.remove) - card.others.keys():
        cause = f"Entry {entry} is not one that can be taken out of hand {number}."
        raise Refusal(cause, "See the entries and their numbers.", Show("history"))
    if hand.skipped and not fix.left and (fix.claims or fix.widow or fix.bets):
        cause = f"Hand {number} was skipped, and has no counts yet."
        raise Refusal(cause, "Give the cards left too, or settle it first.", Begin(e.Settle, hand=number))
    drafter = _Drafter(night, hand, card, fix)
    found = [
        *drafter.dealer(),
        *drafter.stakes(),
        *drafter.widow(),
        *drafter.bets(),
        *drafter.claims(),
        *drafter.counts(),
    ]
    if not (found or drafter.removed):
        raise NothingToFix(f"Hand {number} says that already.", "See it as it stands.", Fix(number))
    return [drafter.before(hand.records, e.Fixed())._replace(strikes=tuple(drafter.removed)), *found]


class _Drafter:
    def __init__(self, night: Replayed, hand: Hand, card: HandCard, fix: Fix) -> None:
        self.night, self.hand, self.card, self.fix = night, hand, card, fix
        self.removed = list(fix.remove)

    def _of(self, kind: type[e.Entry] | UnionType) -> list[e.Record]:
        return [record for record in self.hand.records if isinstance(record.entry, kind)]

    def before(self, later: Sequence[e.Record], entry: e.Entry) -> Draft:
        """Before the first of these, or with none at the end of the open hand."""
        return Draft(entry, place=later[0].number, before=True) if later else Draft(entry)

    def _instead(
        self, old: Sequence[e.Record], later: Sequence[e.Record], entry: e.Entry | None
    ) -> Iterator[Draft]:
        """It goes where it would have been typed, so that the night is as if it had been typed right."""
        if entry is None:
            self.removed += numbers(old)
        else:
            yield Draft(entry, numbers(old), old[-1].number) if old else self.before(later, entry)

    def dealer(self) -> Iterator[Draft]:
        hand, state, dealer = self.hand, self.night.state, self.fix.dealer
        if dealer is None or dealer == self.card.dealer:
            return
        named = dealer_entries(self.night, hand.number)
        self.removed += numbers(named)
        in_turn = replace(hand.table, named_dealer=None if hand.number > 1 else state.new.dealer).dealer
        reseated = any(isinstance(entry, e.Join | e.Reseat) for entry in self.card.others.values())
        if not (named and dealer == in_turn) or reseated:
            # Before every entry that depends on who deals, but not before the dealer has sat down.
            sat = max(
                (
                    n
                    for n, one in self.card.others.items()
                    if isinstance(one, e.Join) and one.player == dealer
                ),
                default=0,
            )
            yield self.before(
                [one for one in hand.records if one.place > sat] or hand.records[-1:], e.Dealer(dealer)
            )

    def stakes(self) -> Iterator[Draft]:
        totals = {**self.card.stakes, **dict(self.fix.stakes)}
        if totals != self.card.stakes:
            stake = e.Stake(tuple((pot, chips) for pot, chips in totals.items() if chips))
            yield from self._instead(self._of(e.Stake), self.hand.records, stake)

    def widow(self) -> Iterator[Draft]:
        if self.fix.widow not in (None, self.card.widow):
            old, later = (
                self._of(e.WidowEntry | e.Offer | e.Bid),
                self._of(e.Bet | e.Claim | e.Left | e.Closing),
            )
            yield from self._instead(
                old, later, None if isinstance(self.fix.widow, e.Keep) else self.fix.widow
            )

    def bets(self) -> Iterator[Draft]:
        check_seated(dict(self.fix.bets), self.hand.table, self.night.state.roster)
        bet = bets_put_right(self.hand, self.fix.bets)
        if dict(bet.amounts) != self.card.bets:
            later = self._of(e.Claim | e.Left | e.Closing)
            yield from self._instead(self._of(e.Bet), later, bet if bet.amounts else None)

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
                yield from self._instead([wrong.pop(pot)] if pot in wrong else [], self._of(e.Closing), claim)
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
            yield from self._instead(self._of(e.Left | e.Closing), (), e.Settle(out, left))
