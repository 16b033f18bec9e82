"""The one rule of play, shared by the table, the simulator and the bots' rollouts.

Hands never change during play. `live` is the set of cards that some seat still holds, so a seat's cards
are `hand & live`. These loops run millions of times, so a card and a seat are plain numbers here.
They take the next bit up for the next card, so with aces low the cards are `ranked` on the way in.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from michigan_cli.game.cards import (
    BLACK,
    PACK,
    RED,
    SUIT_WIDTH,
    SUIT_WORDS,
    SUITS,
    TWOS,
    Ace,
    Cards,
    ranked,
    unranked,
)
from michigan_cli.game.names import Seat
from michigan_cli.game.rules import Blocked, LeadRule, Restart, Rules

NOBODY = Seat(-1)
ABOVE_ACES = (PACK << 1) & ~PACK
SUIT_NAMED = dict(zip(SUIT_WORDS, SUITS, strict=True))

# A way of leading: one card, from the seat's cards, its legal leads, and those known to be played or dead.
Policy = Callable[[Cards, Cards, Cards], Cards]


class Leading(NamedTuple):
    """The house rules on leading, in the form that the loop reads."""

    allowed: tuple[Cards, ...]  # the suits that may be led next, by the bit length of the last lead
    lead_on: bool
    lowest: bool
    ace: Ace


def leading_under(rules: Rules) -> Leading:
    return _leading(rules.restart, rules.blocked, rules.lead, rules.ace)


@cache
def _leading(restart: Restart, blocked: Blocked, lead: LeadRule, ace: Ace) -> Leading:
    def after(suit: Cards) -> Cards:
        if restart == "change-colour":
            return BLACK if suit & RED else RED
        return PACK if restart == "any-suit" else PACK & ~suit

    by_length = (PACK, *(after(suit) for suit in SUITS for _ in range(SUIT_WIDTH)))
    return Leading(by_length, blocked == "lead-on", lead == "lowest", ace)


def _of_lowest_rank(cards: Cards) -> Cards:
    ranks = cards | cards >> 28
    ranks |= ranks >> 14
    return cards & (ranks & -ranks) * TWOS


def legal_leads(cards: Cards, lowest: bool = False, ace: Ace = "high") -> Cards:
    """The lowest of these cards in each suit, or with `lowest` only those of the lowest rank."""
    if ace == "low":
        return unranked(legal_leads(ranked(cards, ace), lowest), ace)
    # `x & -x` for all four suits at once: each borrows from the spare bit above its ace.
    return _of_lowest_rank(cards) if lowest else cards & (ABOVE_ACES - cards)


def ranks_below(card: Cards, ace: Ace) -> Cards:
    """The cards of lower rank than this one, in all four suits."""
    return unranked(((1 << (ranked(card, ace).bit_length() - 1) % SUIT_WIDTH) - 1) * TWOS, ace)


def first_lead(
    hands: Sequence[Cards], dealer: int, rules: Rules, poker_winners: Sequence[int] = ()
) -> tuple[int, Cards, Cards]:
    """Who leads first, their legal leads, and the cards that everyone then knows to be in no hand."""
    rule, seat, dead = rules.first_lead, (dealer + 1) % len(hands), rules.missing
    if rule == "left":
        pass
    elif rule == "dealer":
        seat = dealer
    elif rule == "poker":
        seat = min(poker_winners, key=lambda winner: (winner - dealer - 1) % len(hands), default=seat)
    elif rule == "black":
        if sum(hands) & BLACK:
            while not hands[seat] & BLACK:
                seat = (seat + 1) % len(hands)
            return seat, legal_leads(hands[seat] & BLACK, True, rules.ace), dead
        dead |= BLACK
    else:
        suit = SUIT_NAMED[rule]
        card = legal_leads(sum(hands) & suit, False, rules.ace)
        for holder, hand in enumerate(hands):
            if hand & card:
                return holder, card, dead | suit & ranks_below(card, rules.ace)
        dead |= suit
    return seat, legal_leads(hands[seat], rules.lead == "lowest", rules.ace), dead


def play_on(
    hands: Sequence[Cards],
    live: Cards,
    lead: Cards,
    leading: Leading,
    policies: Sequence[Policy],
    closed: Cards,
    leads: list[Cards],
    passed: list[int],
) -> tuple[Cards, int, Cards]:
    """Play from this lead, unchecked: one run, or with a policy for each seat the rest of the hand.

    Returns the cards still live, a seat, and that seat's legal leads. With no legal leads the hand is
    over, and the seat is the one that went out, or NOBODY. Each lead is noted in `leads`, and each seat
    that had to pass the lead on to another in `passed`.
    """
    allowed_after, lead_on, lowest, ace = leading
    if ace == "low":
        return _play_on_with_aces_low(hands, live, lead, leading, policies, closed, leads, passed)
    last_hand = 0
    while True:
        leads.append(lead)
        # Adding the lead carries up through the run, and lands on the first card that nobody holds.
        carried = live + lead
        rest = live & carried
        top = (carried ^ rest) >> 1
        for hand in hands:
            if not hand & rest:
                return _go_out(hands, live, rest)
            if hand & top:
                last_hand = hand
        closed |= carried ^ live
        live, seat = rest, hands.index(last_hand)
        held = last_hand & rest
        cards = held & allowed_after[lead.bit_length()]
        if not cards:
            if cards := rest & allowed_after[lead.bit_length()]:
                while not hands[seat] & cards:
                    passed.append(seat)
                    seat = (seat + 1) % len(hands)
                held = hands[seat] & rest
                cards &= held
            elif lead_on:
                cards = held
            else:
                return rest, NOBODY, 0
        lead = _of_lowest_rank(cards) if lowest else cards & (ABOVE_ACES - cards)
        if not policies:
            return rest, seat, lead
        if lead.bit_count() > 1:
            lead = policies[seat](held, lead, closed)


def _go_out(hands: Sequence[Cards], live: Cards, rest: Cards) -> tuple[Cards, int, Cards]:
    """Plays a run that ends at the first card that is a seat's last."""
    first, out = live, 0
    for hand in hands:
        if not hand & rest and hand & live < first:
            first, out = hand & live, hand
    return rest | live >> first.bit_length() << first.bit_length(), hands.index(out), 0


def _play_on_with_aces_low(
    hands: Sequence[Cards],
    live: Cards,
    lead: Cards,
    leading: Leading,
    policies: Sequence[Policy],
    closed: Cards,
    leads: list[Cards],
    passed: list[int],
) -> tuple[Cards, int, Cards]:
    live, lead, closed, *hands = (ranked(cards, "low") for cards in (live, lead, closed, *hands))
    policies, led = [renumbered(policy, unranked, ranked) for policy in policies], list[Cards]()
    live, seat, legal = play_on(
        hands, live, lead, leading._replace(ace="high"), policies, closed, led, passed
    )
    leads += [unranked(card, "low") for card in led]
    return unranked(live, "low"), seat, unranked(legal, "low")


def renumbered(
    policy: Policy, there: Callable[[Cards, Ace], Cards], back: Callable[[Cards, Ace], Cards]
) -> Policy:
    """A policy for `ranked` cards as one for plain cards, or the other way about, where aces are low."""
    return lambda hand, legal, closed: back(
        policy(there(hand, "low"), there(legal, "low"), there(closed, "low")), "low"
    )
