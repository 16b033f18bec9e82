"""Rulings: for each thing that tables argue about, the verdict under one table's rules, and why.

A ruling is its verdict and at most two more sentences, of which the last may say what to type.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal, Suggestion
from michigan_cli.game.limits import MAX_SEATS, MIN_SEATS
from michigan_cli.game.pots import KITTY, POKER
from michigan_cli.game.requests import Begin, Fix, Show, enter
from michigan_cli.game.rules import HOUSE_RULES, Rules, check_rules
from michigan_cli.game.table import deal_sizes
from michigan_cli.game.text import listed
from michigan_cli.night.views import SeatView
from michigan_cli.wording.rule_book import RuleBook, chips_text
from michigan_cli.wording.voice import Said

NOT_SURE = "No ruling is sure to fit that. The nearest:"


class Ruling(NamedTuple):
    """The answer to one matter, under one table's rules."""

    topic: str
    question: str  # as the program understood it
    verdict: str
    why: list[str]  # one sentence or two, the more needed first
    way: Said | None  # what the host types
    settings: dict[str, str]  # the house rules that it rests on

    def told(self, way: Said | None) -> list[Said]:
        return [Said(" ".join([self.verdict, *self.why[: 1 if way else 2]])), *([way] if way else [])]


class Matter(NamedTuple):
    """A thing that tables argue about."""

    topic: str  # of the rule book
    question: str
    keys: str = ""  # of the house rules that decide it, the main one first


class _Verdict(NamedTuple):
    verdict: str
    why: str = ""
    way: Said | None = None
    more: str = ""  # a second sentence of why


def ruling(name: str, rules: Rules, view: SeatView | None = None) -> Ruling:
    """The ruling on one matter.

    With a view of a table that plays by these rules, it has that table's names and figures.
    """
    judge, (topic, question, keys) = _Judge(rules, view), QUESTIONS[name]
    decide: Callable[[], _Verdict] = getattr(judge, f"on_{name.replace('-', '_')}")
    is_moot = rules.widow == "dead" and topic == "widow" and name != "widow-what"
    verdict, why, way, more = judge.no_widow() if is_moot else decide()
    deciding, values = ["widow"] if is_moot else keys.split(), rules.settings()
    settings = {key: values[key] for key in deciding if key in judge.means}
    reasons = list(filter(None, (why, more)))
    return Ruling(topic, question, verdict, reasons, way if judge.view else None, settings)


def how_to_change(found: Ruling, rules: Rules) -> Said:
    """The way to change a ruling, with another value of its main house rule as an example."""
    if not found.settings:
        return _type("No house rule changes this, though others can be changed.", Show("rules"))
    key, value = next(iter(found.settings.items()))
    others = [choice for choice in HOUSE_RULES[key].choices if choice != value]
    if value.isdigit():
        others.append(str(int(value) + 1))
    for other in others:
        with suppress(Refusal):
            check_rules(rules.changed([(key, other)]))
            change = enter(e.SetRules(((key, other),)))
            return _type(f"The house rule is {key}={value}, which the host can change.", change)
    return _type(f"The house rule is {key}={value}, and is explained with the others.", Show("rules"))


def _type(text: str, suggestion: Suggestion) -> Said:
    return Said(text, "tip", suggestion)


def _silent(choice: str) -> str:
    return f"Published rules are silent, so {choice}."


_FINE = _type("To enter a fine.", Begin(e.Penalty))
_SALE = _type("To enter a sale.", Begin(e.Sale))
_MISDEAL = _type("To throw the hand in.", enter(e.Misdeal()))
_END = _type("To end the night.", enter(e.End()))


class _Judge(RuleBook):
    """The rulings for one table. Each ruling is a method: `on_ace_high` for ace-high."""

    @property
    def _owner(self) -> str:
        """The owner of the widow."""
        return self.who(lambda table: table.widow_owner, f"The {self.rules.owner_noun}")

    @property
    def _is_held(self) -> bool:
        return self.rules.won_by == "holding"

    def _no_poker(self) -> _Verdict:
        verdict, why = self.poker()
        return _Verdict(verdict, why)

    def _no_card_pots(self) -> _Verdict:
        return _Verdict("No card wins a pot at this table.")

    # The aim, the ante and the deal

    def on_who_wins(self) -> _Verdict:
        return _Verdict("Whoever has won the most chips at the end of the night.", self.ways_to_win)

    def on_how_to_play(self) -> _Verdict:
        return _Verdict(
            self.how_it_goes,
            "The aim is to win the most chips.",
            more=self.ways_to_win,
        )

    def on_ante_amount(self) -> _Verdict:
        rules, antes = self.rules, self.antes()
        has_kitty_ante = self.kitty_has_own_ante and rules.kitty_ante
        kitty = f", and everyone puts {rules.kitty_ante} in the kitty" if has_kitty_ante else ""
        return _Verdict(f"{antes[0].upper()}{antes[1:]}{kitty}.", self.choice_of_pots, more=self.ante_due)

    def on_ante_again(self) -> _Verdict:
        rules = self.rules
        if all(rules.ante_on(pot, False) + rules.ante_on(pot, True) for pot in rules.pots):
            return _Verdict(
                "Yes.", f"The ante is due before every deal, on top of what lies on a {self.noun}."
            )
        return _Verdict("Yes, the same as in any hand.", f"Whatever lies on the pots, {self.antes()}.")

    def on_ante_forgotten(self) -> _Verdict:
        why = "The program has counted every ante already, so there is nothing to enter."
        return _Verdict(
            "They put it in now.", _silent("there is no fine unless the table sets one"), more=why
        )

    def on_who_deals(self) -> _Verdict:
        rule = "Anyone may deal first, and then the deal moves left after each hand."
        if not (self.table and self.view):
            return _Verdict(rule)
        following = self.who(lambda table: table.left_of(table.dealer)[0])
        then = "" if self.view.deferred else f", and then {following}"
        return _Verdict(f"{self.names[self.view.dealer]} deals hand {self.view.hand}{then}.", rule)

    def on_cards_each(self) -> _Verdict:
        size = self.rules.pack.bit_count()
        why = f"All {size} cards are dealt, to the players and to one spare hand, the widow."
        if self.table:
            return _Verdict(f"{self.piles}.", why)
        sizes = ((seats, deal_sizes(seats, self.rules)[1]) for seats in range(3, 7))
        each = (f"{' or '.join(map(str, sorted(set(hands))))} each for {seats}" for seats, hands in sizes)
        return _Verdict(f"It depends on how many play: {listed(each)}.", why)

    def on_uneven_hands(self) -> _Verdict:
        if self.table and len(set(self.table.dealt.values())) == 1:
            size = max(self.table.dealt.values())
            return _Verdict(
                f"No, not with {len(self.table.seats)} players.",
                f"Everyone gets {size} and the widow {self.table.widow_size}, so only its taker can differ.",
            )
        figures = f"In this hand it is {self.piles}." if self.table else ""
        return _Verdict(
            "Yes, and it is no misdeal.",
            "All the cards are dealt, and they seldom go round evenly.",
            more=figures,
        )

    def on_jokers(self) -> _Verdict:
        size = self.rules.pack.bit_count()
        if self.rules.without:
            return _Verdict(f"{size} cards, with no jokers.", self.means["without"])
        second = "The cards that mark the pots come from a second pack, or a mat."
        return _Verdict(
            f"All {size}, with no jokers and nothing wild.", second if self.rules.card_pots else ""
        )

    def on_bad_deal(self) -> _Verdict:
        who = self.who(lambda table: table.dealer, "The same player")
        return _Verdict(f"{who} deals again.", self.after_a_misdeal, _MISDEAL)

    def on_misdeal_ante(self) -> _Verdict:
        return _Verdict("No.", self.after_a_misdeal, _MISDEAL)

    # The widow

    def no_widow(self) -> _Verdict:
        return _Verdict(
            "Nobody may take the widow at this table.", "It lies face down, unseen, and is never played."
        )

    def on_widow_what(self) -> _Verdict:
        what = "It is the spare hand, or dummy, and stays face down while all look at their own."
        if self.rules.widow == "dead":
            return _Verdict(
                "Nobody may have it at this table.", what, more="Its cards are never played, so runs stop."
            )
        verdict = f"{self._owner} may swap for it unseen, sell it to the highest bidder, or leave it."
        return _Verdict(verdict, what, _SALE)

    def on_widow_look(self) -> _Verdict:
        return _Verdict(
            "No.", "The widow is taken unseen, and a dead hand stays hidden until the hand is over."
        )

    def on_widow_back(self) -> _Verdict:
        return _Verdict("No.", "Whoever takes the widow plays it, and the hand that they gave up is dead.")

    def on_widow_both(self) -> _Verdict:
        return _Verdict("No.", f"{self._owner} may swap for the widow or sell it, never both.")

    def on_widow_owner_bids(self) -> _Verdict:
        if self.rules.widow_owner == "left":
            return _Verdict(
                "Yes.",
                "At this table the widow is sold by the dealer's left, and only the seller cannot bid.",
            )
        return _Verdict(
            "No.", f"{self._owner} is the seller, and may swap for the widow for nothing instead."
        )

    def on_widow_who_bids(self) -> _Verdict:
        seller = self.who(lambda table: table.widow_owner, f"the {self.rules.owner_noun}")
        why = "The highest bidder pays, and swaps hands with it unseen."
        return _Verdict(f"Anyone but {seller}, who is the seller.", why, _SALE)

    def on_widow_price(self) -> _Verdict:
        if self.rules.widow_price == "kitty":
            return _Verdict("The kitty.", "The buyer puts the whole price there.", _SALE)
        return _Verdict(
            f"{self._owner}.", f"The buyer pays the {self.rules.owner_noun}, and no pot gets any.", _SALE
        )

    def on_widow_tie(self) -> _Verdict:
        return _Verdict("The first bid stands.", _silent("here the other must go higher"))

    def on_widow_no_bid(self) -> _Verdict:
        return _Verdict(
            "The widow stays dead.", "Nobody has to bid, and everyone plays the hand that they were dealt."
        )

    def on_widow_old_hand(self) -> _Verdict:
        return _Verdict(
            "It is dead, and stays hidden.",
            "It lies face down in the widow's place, and none of it is played.",
        )

    # The play

    def on_first_lead(self) -> _Verdict:
        rules, view, table = self.rules, self.view, self.table
        rule = self.rule_of_first_lead
        if view and view.phase.what == "lead":
            return _Verdict(
                f"It is {self.names[view.phase.seats[0]]}'s lead.",
                rule if not view.runs else self.after_a_stop,
            )
        if not (view and table) or view.runs:
            return _Verdict(rule)
        order, poker = table.left_of(table.dealer), [one.winners for one in view.pots if one.pot == POKER]
        leaders = {
            "left": order,
            "dealer": [table.dealer],
            "poker": [one for one in order if poker and one in poker[0]],
        }
        if leader := leaders.get(rules.first_lead):
            return _Verdict(f"{self.names[leader[0]]}.", rule)
        return _Verdict(
            rule, f"{self.names[order[0]]} is on the dealer's left." * (rules.first_lead != "poker")
        )

    def on_lead_which(self) -> _Verdict:
        first = self.rule_of_first_lead * (self.rules.first_lead not in ("left", "dealer", "poker"))
        return _Verdict(f"{self.card_to_lead.capitalize()}.", first, more=self.after_a_stop)

    def on_must_play(self) -> _Verdict:
        return _Verdict("Yes, it must.", "Whoever holds the next card up plays it, and may not hold it back.")

    def on_in_a_row(self) -> _Verdict:
        return _Verdict(
            "Yes.", "There are no turns in a run: whoever holds the next card plays it, wherever they sit."
        )

    def on_next_card(self) -> _Verdict:
        return _Verdict("The next one up in the same suit, and no other.", self.order_of_play)

    def on_ace_high(self) -> _Verdict:
        verdict = (
            "High, and nothing follows it." if self.rules.ace == "high" else "Low, and the two follows it."
        )
        return _Verdict(verdict, self.end_of_a_run, more=self.after_a_stop)

    def on_who_restarts(self) -> _Verdict:
        why = "The run stops there, since the next card is dead or already played, or there is none."
        return _Verdict(f"Whoever played last leads {self.other_suit}.", why)

    def on_same_suit(self) -> _Verdict:
        if self.rules.restart == "any-suit":
            return _Verdict("Yes.", self.after_a_stop)
        unless = "Only if nobody can change may it be the same." * (self.rules.blocked == "lead-on")
        return _Verdict("No.", self.after_a_stop, more=unless)

    def on_no_other_suit(self) -> _Verdict:
        if self.rules.restart == "any-suit":
            return _Verdict("They lead that suit again.", self.after_a_stop)
        why = f"It goes to the first player who has a card of {self.other_suit}."
        if self.rules.pass_fine:
            fine = f"The lead passes left, and costs {chips_text(self.rules.pass_fine)} to the kitty."
            return _Verdict(fine, why, _FINE)
        return _Verdict("The lead passes left, at no cost.", why)

    def on_all_stuck(self) -> _Verdict:
        if self.rules.restart == "any-suit" or self.rules.blocked == "lead-on":
            return _Verdict("Whoever played last leads any suit.", "At this table the hand always goes on.")
        kitty = ", and the kitty stays" * (KITTY in self.rules.pots)
        way = _type("To end it.", enter(e.Settle()))
        return _Verdict("The hand ends with no winner.", f"Nobody pays for cards{kitty}.", way)

    # The pots

    def on_pot_win(self) -> _Verdict:
        rules = self.rules
        if not rules.card_pots:
            return self._no_card_pots()
        cards = listed((pot.label for pot in rules.card_pots), "or")
        way = _type("To enter it.", Begin(e.Claim))
        if any(pot.kind != "card" for pot in rules.card_pots):
            why = "A set or a run must all be one player's, and a run in one suit."
        else:
            why = "That very card takes all the chips on it, and one player may win several."
        if self._is_held:
            return _Verdict(f"By holding {cards} before the first lead.", why, way)
        return _Verdict(f"By playing {cards}: holding is not enough.", why, way)

    def on_pot_last_card(self) -> _Verdict:
        if not self.rules.card_pots:
            return self._no_card_pots()
        if self._is_held:
            return _Verdict(
                "Yes.", "Holding the card won the pot before the first lead, whenever it is played."
            )
        return _Verdict(
            "Yes.", "They take the pot, and go out as well.", _type("Before you settle.", Begin(e.Claim))
        )

    def on_pot_still_held(self) -> _Verdict:
        if not self.rules.card_pots:
            return self._no_card_pots()
        if self._is_held:
            why = "Holding the card wins the pot, and it need not be played."
            return _Verdict("Yes.", why, _type("If it was not entered, put the hand right.", Fix()))
        return _Verdict("No.", "Only a card that is played wins, so the chips stay for the next hand.")

    def on_pot_in_widow(self) -> _Verdict:
        if not self.rules.card_pots:
            return self._no_card_pots()
        return _Verdict(
            "Nobody.", "A card in the dead hand wins nothing, so the chips stay for the next hand."
        )

    def on_pot_forgotten(self) -> _Verdict:
        why = _silent("the program lets them have the chips, even hands later, if the table agrees")
        return _Verdict("The table decides.", why, _type("To give them the pot.", Fix()))

    def on_pot_shared(self) -> _Verdict:
        rules = self.rules
        runs = [pot for pot in rules.pots if pot.ranks]
        first, shared = "", ["equal poker hands"] if POKER in rules.pots else []
        if runs and self._is_held:
            shared.append("a run that several hold")
        elif runs:
            first = f"The pot on {listed(pot.label for pot in runs)} goes to whoever finishes it first."
        if not shared:
            return _Verdict(
                "No pot is shared at this table.", first or "Only one player can have a pot's card."
            )
        way = _type("Name them all.", Begin(e.Claim, pot=next(filter(rules.may_share, rules.pots))))
        return _Verdict(f"They share it evenly, for {listed(shared, 'or')}, and odd chips stay.", first, way)

    def on_kitty(self) -> _Verdict:
        if KITTY not in self.rules.pots:
            return _Verdict(
                "There is no kitty at this table.", "The spare hand, which some call that, is the widow."
            )
        return _Verdict(
            "Whoever goes out.",
            "It is never claimed.",
            _type("They get it when you end the hand.", Begin(e.Settle)),
        )

    def on_poker_best(self) -> _Verdict:
        if POKER not in self.rules.pots:
            return self._no_poker()
        return _Verdict(self.poker_hands, self.poker_is_won, more=self.poker_ties)

    def on_poker_bets(self) -> _Verdict:
        if POKER not in self.rules.pots:
            return self._no_poker()
        if self.has_no_bets:
            return _Verdict("No.", self.poker_betting)
        return _Verdict(
            "Yes, if the table likes.", self.poker_betting, _type("To enter the bets.", Begin(e.Bet))
        )

    def on_pot_unclaimed(self) -> _Verdict:
        return _Verdict(
            "They stay for the next hand.", "Nobody takes theirs back, and the next ante goes on top."
        )

    # The end of a hand, and offences

    def on_out_when(self) -> _Verdict:
        why = "Nobody plays after that, even if they hold the next card."
        return _Verdict(
            "The moment someone plays their last card.", why, _type("To end it.", Begin(e.Settle))
        )

    def on_out_pay(self) -> _Verdict:
        kitty = "Whoever goes out takes the kitty." * (KITTY in self.rules.pots)
        if not self.rules.per_card:
            return _Verdict("Nothing.", self.means["per-card"], more=kitty)
        verdict = f"{chips_text(self.rules.per_card)} for each card still held, whatever its rank."
        return _Verdict(verdict, "Each pays whoever went out.", more=kitty)

    def on_wrong_lead(self) -> _Verdict:
        pots_are_played_for = self.rules.card_pots and not self._is_held
        later = f", and any later {self.noun} of that hand" if pots_are_played_for else ""
        why = f"A lead must be the lowest {'of its suit' if self.rules.lead == 'suit' else 'card allowed'}."
        return _Verdict(f"Commonly 1 chip to each other player{later}.", why, _FINE)

    def on_held_back(self) -> _Verdict:
        why = "The card had to be played, but published rules are silent on the price."
        return _Verdict("The table decides the fine.", why, _FINE)

    def on_wrong_card(self) -> _Verdict:
        return _Verdict(
            "The table decides.", _silent("take the card back if you can, and agree on any fine"), _FINE
        )

    # The seats, and the end of the night

    def on_no_chips(self) -> _Verdict:
        why = _silent("here they take more from the box or borrow some, and a score may go below zero")
        has_stacks = self.view and any(row.stack is not None for row in self.view.players)
        return _Verdict("Yes.", why, _type("To take more.", Begin(e.Rebuy)) if has_stacks else None)

    def on_join_when(self) -> _Verdict:
        if self.table and len(self.table.seats) == MAX_SEATS:
            return _Verdict("Not until someone leaves.", f"The table is full, at {MAX_SEATS}.")
        return _Verdict(
            "Yes, between hands.",
            "They take any chair, and ante like everyone.",
            _type("To seat them.", Begin(e.Join)),
        )

    def on_join_pays(self) -> _Verdict:
        return _Verdict("No, only the ante.", _silent("here a newcomer plays for all that is on the pots"))

    def on_leave_when(self) -> _Verdict:
        if self.table and len(self.table.seats) == MIN_SEATS:
            why = f"It takes {MIN_SEATS} to play, so the night ends unless someone joins first."
            return _Verdict("Yes, between hands.", why, _type("To end it.", enter(e.End())))
        why = "They keep their score and their chair, and may come back."
        return _Verdict("Yes, between hands.", why, _type("To enter it.", Begin(e.Leave)))

    def on_leaver_share(self) -> _Verdict:
        return _Verdict("No.", _silent("here the pots stay for those who play on"))

    def on_how_many(self) -> _Verdict:
        now = f", and {len(self.table.seats)} are playing now" if self.table else ""
        return _Verdict(f"{MIN_SEATS} to {MAX_SEATS}.", f"Computers count as players{now}.")

    def on_when_to_stop(self) -> _Verdict:
        deals = self.view.deals if self.view else {}
        behind = [name for name, dealt in deals.items() if dealt < max(deals.values())]
        now = ", as they have now" if deals else ""
        if behind:
            now = f", and {listed(behind)} {'have' if behind[1:] else 'has'} dealt less"
        why = f"It is fairest when all have dealt equally often{now}."
        return _Verdict("After any hand that you like.", why, _END)

    def on_pots_left(self) -> _Verdict:
        why = _silent("the table may instead give a pot to one player, or play on for them next time")
        return _Verdict("They are shared evenly.", why, _END)

    def on_tips(self) -> _Verdict:
        first, second, *others = self.tips()
        return _Verdict(first, second, more="".join(others[:1]))


# By each ruling's id. Ways to ask for it go in questions.txt.
QUESTIONS: dict[str, Matter] = {
    "who-wins": Matter("aim", "How does one win?"),
    "how-to-play": Matter("aim", "How is it played?"),
    "ante-amount": Matter("ante", "What goes in before a deal?", "ante dealer-ante kitty-ante free-stake"),
    "ante-again": Matter("ante", "Does a pot that still has chips get an ante?", "ante dealer-ante"),
    "ante-forgotten": Matter("ante", "What if someone forgot to ante?"),
    "who-deals": Matter("deal", "Who deals?"),
    "cards-each": Matter("deal", "How many cards does each get?", "widow-dealt without"),
    "uneven-hands": Matter("deal", "Is it right that someone has one card more?"),
    "jokers": Matter("deal", "Which cards are in the pack?", "without"),
    "bad-deal": Matter("misdeal", "What if a card was seen, dropped or missing in the deal?"),
    "misdeal-ante": Matter("misdeal", "Do we ante again after a misdeal?"),
    "widow-what": Matter("widow", "What is the widow, and who may have it?", "widow widow-owner"),
    "widow-look": Matter("widow", "May one look at the widow first?"),
    "widow-back": Matter("widow", "May one swap back after taking the widow?"),
    "widow-both": Matter("widow", "May one swap for the widow and also sell?"),
    "widow-owner-bids": Matter("widow", "May the dealer bid for the widow?", "widow-owner"),
    "widow-who-bids": Matter("widow", "Who may bid for the widow?", "widow-owner"),
    "widow-price": Matter("widow", "Who gets the widow's price?", "widow-price widow-owner"),
    "widow-tie": Matter("widow", "What if two bid the same for the widow?"),
    "widow-no-bid": Matter("widow", "What if nobody bids for the widow?"),
    "widow-old-hand": Matter("widow", "What becomes of the hand that was given up for the widow?"),
    "first-lead": Matter("lead", "Who leads first?", "first-lead"),
    "lead-which": Matter("lead", "Which card may be led?", "lead"),
    "must-play": Matter("run", "Must the next card be played?"),
    "in-a-row": Matter("run", "May one play several cards in a row, or out of seat order?"),
    "next-card": Matter("run", "Which card goes on the one just played?", "ace"),
    "ace-high": Matter("stop", "Is the ace high or low, and what follows it?", "ace"),
    "who-restarts": Matter("stop", "What if nobody has the next card?", "restart"),
    "same-suit": Matter("stop", "May the same suit be led again after a stop?", "restart"),
    "no-other-suit": Matter(
        "blocked", "What if the leader has only the suit that stopped?", "restart pass-fine"
    ),
    "all-stuck": Matter("blocked", "What if nobody can change the suit?", "blocked"),
    "pot-win": Matter("pots", "Which cards pay, and how is a pot won?", "pots won-by"),
    "pot-last-card": Matter("pots", "Does someone's last card win its pot?", "won-by"),
    "pot-still-held": Matter(
        "pots", "Does a card win its pot if it is still held when someone goes out?", "won-by"
    ),
    "pot-in-widow": Matter("pots", "Who wins a pot whose card is in the dead hand?"),
    "pot-forgotten": Matter("pots", "What if someone won a pot and forgot to take the chips?"),
    "pot-shared": Matter("pots", "What if two have the same run, or equal poker hands?", "won-by"),
    "kitty": Matter("pots", "Who wins the kitty?", "pots"),
    "poker-best": Matter("poker", "What beats what at poker, and with which cards?", "poker"),
    "poker-bets": Matter("poker", "May one bet on the poker?"),
    "pot-unclaimed": Matter("carry", "What becomes of the chips on a pot that nobody won?"),
    "out-when": Matter("out", "When is a hand over?"),
    "out-pay": Matter("out", "What do the others pay when someone goes out?", "per-card"),
    "wrong-lead": Matter("offences", "What does it cost if a lead was not the lowest?"),
    "held-back": Matter("offences", "What if someone had the next card and did not play it?"),
    "wrong-card": Matter("offences", "What if someone played a wrong card, or led out of turn?"),
    "no-chips": Matter("seats", "May someone play on who has run out of chips?"),
    "join-when": Matter("seats", "May someone join, and when?"),
    "join-pays": Matter("seats", "Must a newcomer match what is on the pots?"),
    "leave-when": Matter("seats", "May someone leave, or sit out?"),
    "leaver-share": Matter("seats", "Does someone who leaves get a share of the pots?"),
    "how-many": Matter("seats", "How many can play?"),
    "when-to-stop": Matter("ending", "When does the night end?"),
    "pots-left": Matter("ending", "What becomes of the pots at the end of the night?"),
    "tips": Matter("tips", "How does one play well?"),
}
