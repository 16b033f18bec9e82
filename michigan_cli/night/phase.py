"""The phase: which hand the table is in, what is awaited from whom, and which requests make sense now."""

from typing import Literal, NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.cards import PACK, Cards
from michigan_cli.game.errors import Refusal, Suggestion
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import POKER, Pot
from michigan_cli.game.requests import Begin, Show
from michigan_cli.ledger.auction import Bidding, bidding_in
from michigan_cli.ledger.hand_checks import check_hand_entry
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.state import State
from michigan_cli.ledger.turns import Stage, current_turn, program_is_due, way_on, yet_to_stake
from michigan_cli.night.computers import automatic_entries

# "counts" is a hand played with real cards alone: claims and bids may come until its cards left are known.
# "deal" and "program" wait for an `Advance`: to deal, or to move a computer.
Awaited = Stage | Literal["counts", "deal", "program", "over"]


class Choices(NamedTuple):
    """What could be entered now. The ledger's own checks decide."""

    claims: list[Pot]
    shared: list[Pot]  # of those, the ones that several players may win together
    reclaims: list[Pot]  # those that were claimed, and whose winners may be put right
    stakers: list[PlayerId]  # whose free stakes a person may give, or give again
    widow: bool  # it may be kept, swapped or sold
    bet: bool
    most_left: int  # the highest count of cards left; 0 where it is enough to know who is out
    advance: bool  # the program has a step to take
    close_sale: bool  # the widow's owner may end the bidding
    misdeal: bool  # or else the hand may be skipped
    end: bool  # the night; `players.ending` throws an open hand in first
    rebuy: bool
    count_chips: bool
    mend: list[PlayerId]  # whose real cards are in, and may be put right
    stand_in: list[PlayerId]  # whose cards a computer could play out


class Phase(NamedTuple):
    hand: int
    dealer: PlayerId
    owner: PlayerId  # of the widow
    what: Awaited
    seats: list[PlayerId]  # who has yet to answer
    waits_for: list[PlayerId]  # of those, the people without whom the table cannot go on now
    id: str  # the same for as long as an answer means the same, whoever else has answered meanwhile
    by_cards: bool  # hands are hidden at this table, or are about to be typed
    bidding: Bidding | None  # while the widow is up for rising bids
    suits: Cards  # that the rules let the next lead be in
    lowest: bool  # it must be the lowest card in all those suits
    cards_off: dict[PlayerId, int]  # of hands that were typed over, or below 0 short
    way_on: Suggestion
    may: Choices


def phase_of(ledger: Ledger) -> Phase:
    state, hand = ledger.state, ledger.state.hand
    (what, seats, moment), turn = _awaited(ledger), current_turn(state)
    usual = Show("report") if state.end else Begin(e.Stake if what == "stake" else e.Settle)
    bidding = bidding_in(hand, state.roster) if hand.offered and hand.widow is None else None
    play = hand.play if hand.shown_by else None
    return Phase(
        hand=hand.number,
        dealer=hand.table.dealer,
        owner=hand.table.widow_owner,
        what=what,
        seats=seats,
        waits_for=_waits_for(state, what, seats, bidding),
        id=moment,
        by_cards=turn is not None,
        bidding=bidding,
        suits=play.allowed if play else PACK,
        lowest=play.lowest if play else hand.table.rules.lead == "lowest",
        cards_off={who: cards.bit_count() - hand.size(who) for who, cards in state.hands_so_far().items()},
        way_on=way_on(turn, hand, state.roster)[1] if turn else usual,
        may=_choices(state, what),
    )


def moment_of_play(ledger: Ledger) -> str:
    """The phase's `id`."""
    return _awaited(ledger)[2]


def _awaited(ledger: Ledger) -> tuple[Awaited, list[PlayerId], str]:
    state, hand, roster = ledger.state, ledger.state.hand, ledger.state.roster
    deal = ledger.deal_id(hand.number)
    if state.end:
        return "over", [], f"{deal}.over"
    if (turn := current_turn(state)) is None:
        if hand.stakes_missing:
            return "stake", yet_to_stake(hand, roster), deal
        return "counts", [seat for seat in hand.table.seats if seat not in hand.counts], deal
    # Players answer stakes, hands and bids side by side, so those entries do not move the phase on.
    side_by_side = e.Stake | e.Bet | e.Bid | (e.Holds if turn.what == "holds" else e.Bid)
    last = max(
        (record.number for record in hand.records if not isinstance(record.entry, side_by_side)), default=0
    )
    moment = f"{deal}.{turn.what}.{last}"
    if program_is_due(turn, hand, roster) or (turn.what == "bids" and not hand.offered):
        return "program" if hand.by_cards else "deal", [], moment
    return turn.what, turn.seats, moment


def _waits_for(state: State, what: Awaited, seats: list[PlayerId], bidding: Bidding | None) -> list[PlayerId]:
    """The people whom the table waits for.

    Real cards are dealt and played at the table's own pace, so it waits only once someone has answered.
    """
    hand = state.hand
    if what == "counts" and not hand.counts:
        return bidding.still_in if bidding else []
    return state.roster.people(seats) if hand.open else []


def _choices(state: State, what: Awaited) -> Choices:
    hand, seats, rules = state.hand, state.table.seats, state.table.rules

    def possible(entry: e.HandEntry) -> bool:
        try:
            check_hand_entry(hand, state.roster, entry)
        except Refusal:
            return False
        return True

    with_cards = state.roster.people(hand.cards)
    pots = rules.pots if what == "counts" else ()
    claims = [pot for pot in pots if any(possible(e.Claim(pot, (seat,))) for seat in seats)]
    return Choices(
        claims=claims,
        shared=list(filter(rules.may_share, claims)),
        reclaims=[pot for pot in pots if pot in hand.claims],
        stakers=list(seats) if current_turn(state) is None else state.roster.people(seats),
        widow=what in ("counts", "widow") and possible(e.Swap()),
        bet=what in ("counts", "widow", "lead")
        and POKER not in hand.winners()
        and possible(e.Bet(((seats[0], 1),))),
        most_left=state.table.largest_hand if rules.per_card or rules.blocked == "no-winner" else 0,
        # After an undo, the counts can all be in with the hand still open.
        advance=what in ("deal", "program") or (what == "counts" and bool(automatic_entries(state))),
        close_sale=what == "counts" and hand.offered and hand.widow is None,
        misdeal=hand.open,
        end=what != "over",
        rebuy=state.new.chips is not None,
        count_chips=not (hand.open or state.new.program_deals),
        mend=[] if state.new.program_deals else with_cards,
        stand_in=[] if what == "settle" else with_cards,
    )
