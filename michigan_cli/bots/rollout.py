"""Playing out one possible deal, for what one seat makes from it.

A pot that stays on the table counts as an even share of it.
"""

from collections.abc import Iterable, Sequence

from michigan_cli.bots.steady import knowing, steady_policy
from michigan_cli.engine.leading import NOBODY, Policy, first_lead, leading_under, play_on
from michigan_cli.engine.poker import poker_winners
from michigan_cli.engine.winning import first_to_play, holders
from michigan_cli.game.cards import PACK, Cards
from michigan_cli.game.pots import KITTY, POKER
from michigan_cli.game.rules import Rules


class Rollout:
    """Hands are whole, played cards included.

    Every seat leads as `steady`, but one that leaves the widow alone is taken to lead at random too.
    """

    def __init__(self, rules: Rules, pots: Sequence[int], keen: Sequence[float], me: int) -> None:
        seats = len(keen)
        self.rules, self.seats, self.me = rules, seats, me
        self.leading = leading_under(rules)
        lying = dict(zip(rules.pots, pots, strict=True))
        self.card_pots = [(pot.ways, chips) for pot, chips in lying.items() if chips and pot.is_card_pot]
        to_play = [(pot, chips) for pot, chips in lying.items() if chips and rules.won_by == "playing"]
        self.singles = [(pot.mask, chips) for pot, chips in to_play if pot.kind == "card"]
        self.combined = [(pot.ways, chips) for pot, chips in to_play if pot.kind in ("set", "run")]
        self.poker, self.kitty = lying.get(POKER, 0), lying.get(KITTY, 0)
        self.luck = 0
        steady = steady_policy(rules, pots, seats, False)
        self.informed = steady_policy(rules, pots, seats, True)
        self.policies = [
            steady if its > 0.5 or seat == me else self._at_random for seat, its in enumerate(keen)
        ]

    def _policies(self, hands: Sequence[Cards], taker: int | None) -> list[Policy]:
        """The seat that took the widow knows the dead hand."""
        if taker is None:
            return self.policies
        policies = self.policies[:]
        policies[taker] = knowing(PACK - sum(hands), self.informed)
        return policies

    def _at_random(self, hand: Cards, legal: Cards, closed: Cards) -> Cards:
        # The same for the same hand and luck, so that choices differ by less noise.
        skip = (hand + self.luck) % 1021 % legal.bit_count()
        while skip:
            legal &= legal - 1
            skip -= 1
        return legal & -legal

    def from_deal(
        self, hands: Sequence[Cards], dealer: int, taker: int | None, luck: int, to_kitty: int = 0
    ) -> float:
        """From the moment that the widow is decided."""
        rules, total = self.rules, 0.0
        best: Sequence[int] = ()
        if rules.poker == "before" and (self.poker or rules.first_lead == "poker"):
            best = poker_winners(hands)
            total += self.poker / len(best) if self.me in best else 0
        if rules.won_by == "holding":
            for ways, chips in self.card_pots:
                if not (held := holders(ways, hands)):
                    total += chips / self.seats
                elif self.me in held:
                    total += chips / len(held)
        seat, legal, dead = first_lead(hands, dealer, rules, best)
        self.luck, policies = luck, self._policies(hands, taker)
        lead = policies[seat](hands[seat], legal, dead)
        return total + self._play(hands, policies, sum(hands), dead, lead, to_kitty)

    def from_leads(
        self,
        hands: Sequence[Cards],
        taker: int | None,
        played: Cards,
        dead: Cards,
        leads: Iterable[Cards],
        luck: int,
        own: Policy | None = None,
    ) -> list[float]:
        """From each of these leads. `dead` has the cards that the whole table knows to be so.

        `own` makes this seat's later leads.
        """
        self.luck, policies, live = luck, self._policies(hands, taker), sum(hands) & ~played
        if own:
            policies = [*policies[: self.me], own, *policies[self.me + 1 :]]
        return [self._play(hands, policies, live, played | dead, lead, 0) for lead in leads]

    def _play(
        self,
        hands: Sequence[Cards],
        policies: list[Policy],
        live: Cards,
        closed: Cards,
        lead: Cards,
        to_kitty: int,
    ) -> float:
        rules, me = self.rules, self.me
        leads: list[Cards] = []
        passed: list[int] = []
        left, out, _ = play_on(hands, live, lead, self.leading, policies, closed, leads, passed)
        total, kitty = 0.0, self.kitty + to_kitty
        if passed:
            total -= rules.pass_fine * passed.count(me)
            kitty += rules.pass_fine * len(passed)
        if out == me:
            total += kitty + rules.per_card * left.bit_count()
        elif out == NOBODY:
            total += kitty / self.seats
        else:
            total -= rules.per_card * (hands[me] & left).bit_count()
        played = live ^ left
        for card, chips in self.singles:
            if not card & played:
                total += chips / self.seats
            elif card & hands[me]:
                total += chips
        for ways, chips in self.combined:
            winner = first_to_play(ways, hands, left, leads)
            total += chips / self.seats if winner == NOBODY else chips if winner == me else 0
        if self.poker and rules.poker == "after" and out != me:
            best = poker_winners([hand & left for hand in hands])
            total += self.poker / len(best) if me in best else 0
        return total
