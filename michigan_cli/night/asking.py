"""What a front end needs to ask for an entry bit by bit: its hand, and a check for each answer."""

from dataclasses import replace
from datetime import date

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.cards import Cards
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY, POKER, Pot
from michigan_cli.ledger.auction import bidding_in
from michigan_cli.ledger.hand_checks import (
    check_bet,
    check_cards_fit,
    check_seated,
    check_stake,
    check_staked,
    who_is_out,
)
from michigan_cli.ledger.turns import out_of_turn
from michigan_cli.night.entering import computers_bid
from michigan_cli.night.night import Night
from michigan_cli.notation.read_request import hand_named, read_request, scene_for
from michigan_cli.notation.vocabulary import Line


def request_of(night: Night, line: Line, stake: e.Stake | None = None) -> r.Request:
    """The request for a line.

    Free stakes that were asked for first go in with the line's entries, or not at all.
    """
    request = read_request(line, night.read(), date.today())
    if stake and isinstance(request, r.Enter | r.Fix):
        return replace(request, entries=(stake, *request.entries))
    return request


class HandInQuestion:
    """The hand that a line's entries go into. The checks refuse early what the whole line would be."""

    def __init__(self, night: Night, line: Line) -> None:
        ledger = night.read()
        self.scene, self._state = scene_for(line, ledger, date.today()), ledger.state
        named = None if line.command.name == "skip" else hand_named(line)
        self._hand = hand = ledger.state.hand_numbered(named or ledger.state.hand.number)
        self.number, self.skipped, self.by_cards = hand.number, hand.skipped, hand.by_cards
        self.stakes_missing, self.is_correction = hand.stakes_missing, named is not None
        self.table, self.roster, self.rules = hand.table, self.scene.roster, hand.table.rules

    @property
    def computers_bid(self) -> bool:
        return not self.is_correction and computers_bid(self._state)

    def bidders(self) -> list[PlayerId]:
        """The people who may still name a limit for the widow."""
        bidding = bidding_in(self._hand, self.roster)
        return [*bidding.still_in, *self.roster.people([] if bidding.leader is None else [bidding.leader])]

    def pots_lying(self, claims: list[e.Claim]) -> list[Pot]:
        """The pots that could still be claimed, after these."""
        won = {KITTY, *self._hand.claims, *(pot for claim in claims for pot in self._hand.pots_of(claim))}
        return [pot for pot in self.rules.pots if pot not in won]

    def check_seated(self, player: PlayerId) -> None:
        check_seated([player], self.scene.table, self.roster)

    def check_claimable(self, pot: Pot) -> None:
        if pot == KITTY:
            raise Refusal("The kitty is never claimed.", "It goes to whoever is out, when you settle.")

    def check_cards_left(self, player: PlayerId, left: int, out: PlayerId) -> None:
        """Refuses a count that the player cannot have, once another is out."""
        who_is_out({out: 0, player: left}, self.roster, "Type 1 or more.")
        check_cards_fit(self._hand, self.roster, player, left)

    def check_takes_stakes(self) -> None:
        if not (self.stakes_missing or (self.is_correction and self.rules.free_stake)):
            check_stake(self._hand, self.roster, e.Stake(()))

    def check_takes_bets(self) -> None:
        if POKER not in self.rules.pots:
            check_bet(self._hand, self.roster, e.Bet(()))

    def check_has_real_cards(self, player: PlayerId) -> None:
        self.check_seated(player)
        if self.roster.is_computer(player) or self.table.program_deals:
            raise Refusal(
                f"The program deals {self.roster.name(player)}'s cards.",
                "Type only the hands of people with real cards.",
            )

    def clashes(self, player: PlayerId, cards: Cards) -> bool:
        """Whether that whole hand has a card that another person has typed."""
        hand = self._hand
        others = sum(hand.cards[who] for who in self.roster.people(hand.cards) if who != player)
        return cards.bit_count() == hand.size(player) and bool(cards & (others | hand.put_down))

    def whole_hand(self, player: PlayerId) -> Cards:
        """A player's hand as it was typed, for that person's eyes alone."""
        typed = self._hand.cards | self._state.hands_so_far()
        if self.roster.is_computer(player) or player not in typed:
            name = self.roster.name(player)
            raise Refusal(f"No cards of {name} are there to read back.", "Type the hand, and then the ?")
        return typed[player]

    def not_staked(self) -> Refusal:
        """The refusal for when nobody gives the stakes that are missing."""
        try:
            check_staked(self._hand)
        except Refusal as refusal:
            if self.skipped:
                refusal.suggestion = r.Begin(e.Stake, hand=self.number)
            return refusal
        raise AssertionError("no stakes are missing")

    def out_of_turn(self) -> Refusal:
        return out_of_turn(self._hand, self.roster)


def put_right(cards: Cards, fix: r.FixCards) -> Cards:
    """The cards with the mistyped ones changed, for a hand that is not in yet."""
    if fix.wrong & ~cards or fix.right & cards & ~fix.wrong:
        cause = "The mistyped card must be in the hand as typed, and the right one not yet."
        raise Refusal(cause, "To have the hand read back in private, type ?")
    return cards & ~fix.wrong | fix.right
