"""The rule book: each topic in a few sentences that are true of one table's rules, and a talk for a newcomer.

Where a house rule's own meaning says it, that sentence is used, so that each is written once.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.cards import RANK_WORDS, TWOS, Card, each, rank_of, ranked, spoken_name, unranked
from michigan_cli.game.errors import Suggestion
from michigan_cli.game.limits import MAX_SEATS, MIN_SEATS
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY, POKER, Pot, pot_noun
from michigan_cli.game.requests import Begin, enter
from michigan_cli.game.rules import Rules
from michigan_cli.game.table import Table
from michigan_cli.game.text import counted, listed, pairs
from michigan_cli.night.views import SeatView
from michigan_cli.wording.voice import Said, pot_name

Sentences = Iterator[str]


class Topic(NamedTuple):
    name: str
    title: str
    text: str  # two to five sentences
    settings: dict[str, str]  # the house rules that it rests on, where families differ
    command: Said | None  # how the host enters the outcome


def topics(rules: Rules, view: SeatView | None = None) -> dict[str, Topic]:
    """The rule book's topics, in reading order.

    With a view of a table by these rules, they name its players.
    """
    book, values = RuleBook(rules, view), rules.settings()
    return {
        name: Topic(
            name,
            title,
            " ".join(write(book)),
            {key: values[key] for key in keys.split() if key in book.means},
            _command(name, rules),
        )
        for name, (title, write, keys) in _TOPICS.items()
    }


def teach(rules: Rules, view: SeatView | None = None) -> list[str]:
    """Paragraphs to read aloud, in about a minute."""
    book = RuleBook(rules, view)
    return [" ".join(part) for part in (book.talk_before(), book.talk_play(), book.talk_winning())]


def on_the_mat(pot: Pot, rules: Rules) -> list[str]:
    """The lines under a pot's place: how it is won, and its ante."""
    verb = "Play" if rules.won_by == "playing" else "Hold"
    how = {
        "card": f"{verb} it to win.",
        "set": f"{verb} {'all three' if pot.cards[2:] else 'both'} to win.",
        "run": f"{verb} them in one suit.",
        "poker": "The best poker hand wins.",
        "kitty": "Go out to win.",
    }[pot.kind]
    usual, dealers = rules.ante_on(pot, False), rules.ante_on(pot, True)
    ante = f"Ante {usual}{f', dealer {dealers}' * (dealers != usual)}."
    return [how, ante] if usual or dealers else [how]


def _command(topic: str, rules: Rules) -> Said | None:
    commands: dict[str, tuple[object, str, Suggestion]] = {
        "ante": (rules.free_stake, "Enter the free stakes.", Begin(e.Stake)),
        "widow": (rules.widow == "auction", "Enter a sale.", Begin(e.Sale)),
        "blocked": (rules.pass_fine, "Enter the fine.", Begin(e.Penalty)),
        "pots": (rules.card_pots, "Enter a pot that is won.", Begin(e.Claim)),
        "poker": (POKER in rules.pots, "Enter the winner.", Begin(e.Claim, pot=POKER)),
        "out": (True, "Enter the end of a hand.", Begin(e.Settle)),
        "offences": (True, "Enter a fine.", Begin(e.Penalty)),
        "misdeal": (True, "Throw the hand in.", enter(e.Misdeal())),
        "seats": (True, "Seat a newcomer.", Begin(e.Join)),
        "ending": (True, "End the night.", enter(e.End())),
    }
    if topic not in commands or not commands[topic][0]:
        return None
    return Said(commands[topic][1], "tip", commands[topic][2])


def _spoken(card: Card) -> str:
    return f"the {spoken_name(card)}"


def chips_text(number: int) -> str:
    return counted(number, "chip")


class RuleBook:
    """The sentences that are true of one table. The rulings use some of them too."""

    def __init__(self, rules: Rules, view: SeatView | None) -> None:
        self.rules, self.means = rules, rules.meanings()
        self.view = view if view and not view.ended else None
        self.names = view.cast.names if view else {}
        self.table = Table(rules, view.seats, view.seats, None, view.dealer) if view and self.view else None
        self.noun = pot_noun(rules.pots)
        upward = sorted(each(rules.pack), key=lambda card: rank_of(Card(ranked(card, rules.ace))))
        self.bottom, self.top = (RANK_WORDS[rank_of(card)] for card in (upward[0], upward[-1]))

    def who(self, player: Callable[[Table], PlayerId], otherwise: str = "") -> str:
        return self.names[player(self.table)] if self.table else otherwise

    def _pots_of(self, kind: str) -> list[Pot]:
        return [pot for pot in self.rules.pots if pot.kind == kind]

    @property
    def other_suit(self) -> str:
        """What is led after a stop."""
        others = {"change-suit": "another suit", "change-colour": "the other colour", "any-suit": "any suit"}
        return others[self.rules.restart]

    @property
    def _prize_for_going_out(self) -> str:
        each_card = f"{chips_text(self.rules.per_card)} for each card that the others still hold"
        return listed([*["the kitty"] * (KITTY in self.rules.pots), *[each_card] * bool(self.rules.per_card)])

    # Sentences that a topic and a ruling share

    how_it_goes = (
        "Cards are played upward in one suit, each by whoever holds it, until someone has none left."
    )

    @property
    def choice_of_pots(self) -> str:
        if not self.rules.free_stake:
            return "The amounts are fixed: nobody chooses where their chips go."
        stake = chips_text(self.rules.free_stake)
        return f"Everyone also stakes {stake} on card pots of their choice, before seeing any cards."

    @property
    def card_to_lead(self) -> str:
        if self.rules.lead == "suit":
            return "your lowest card in a suit that you choose, even if another goes lower"
        return "the lowest card that you may lead, with a choice only between equal ranks"

    @property
    def ways_to_win(self) -> str:
        rules = self.rules
        verb = "playing" if rules.won_by == "playing" else "holding"
        ways = [
            (rules.card_pots, f"by {verb} the cards that the {self.noun}s show"),
            (POKER in rules.pots, "with the best poker hand"),
            (self._prize_for_going_out, "by being the first with no cards"),
        ]
        return f"You win them {listed(way for applies, way in ways if applies)}."

    @property
    def kitty_has_own_ante(self) -> bool:
        """Whether the kitty has an ante of its own, beside one on the other pots."""
        has_own = KITTY in self.rules.pots and self.rules.kitty_ante is not None
        return has_own and bool(self._on_pots(False) + self._on_pots(True))

    @property
    def ante_due(self) -> str:
        if not (self.table and self.view):
            return ""
        rules, dealer = self.rules, self.view.dealer
        due = (
            (
                self.names[seat],
                rules.free_stake + sum(rules.ante_on(pot, seat == dealer) for pot in rules.pots),
            )
            for seat in self.table.seats
        )
        return f"In hand {self.view.hand} that comes to {pairs(due)}."

    @property
    def piles(self) -> str:
        """The piles, as they are dealt at this table."""
        if not self.table:
            return ""
        sizes = [(self.names[seat], size) for seat, size in self.table.dealt.items()]
        return pairs([*sizes, ("widow", self.table.widow_size)])

    @property
    def after_a_misdeal(self) -> str:
        rules = self.rules
        back = [
            "pots already taken",
            *["the widow's price"] * (rules.widow == "auction"),
            *["bets"] * (POKER in rules.pots),
            *["the free stakes"] * bool(rules.free_stake),
        ]
        return f"The antes stay and nobody pays them twice, but {listed(back)} go back."

    @property
    def rule_of_first_lead(self) -> str:
        return self._first_lead(named=False)

    @property
    def after_a_stop(self) -> str:
        return f"After a stop, whoever played last leads {self.other_suit}."

    @property
    def order_of_play(self) -> str:
        high = self.rules.ace == "high"
        order = "2 up to 10, jack, queen, king, ace" if high else "ace, 2 up to 10, jack, queen, king"
        return f"The order is {order}, and no card is skipped."

    @property
    def end_of_a_run(self) -> str:
        ace = self.rules.ace
        return f"With aces {ace}, a run ends at the {self.top}, and never goes on to the {self.bottom}."

    @property
    def poker_is_won(self) -> str:
        if self.rules.poker == "before":
            return "Before the first lead, the best five cards in any one hand take the poker pot."
        return "At the end, the best five of the cards left take the poker pot: whoever is out has none."

    poker_hands = (
        "From the top: straight flush, four of a kind, full house, flush, straight, three of a kind, "
        "two pairs, a pair, high card."
    )
    poker_ties = "Suits are equal, an ace is high but may start a straight, and equal hands share the pot."

    @property
    def has_no_bets(self) -> bool:
        view = self.view
        return bool(view and view.phase.by_cards and view.cast.computers & set(view.seats))

    @property
    def poker_betting(self) -> str:
        if self.has_no_bets:
            return "With a computer seated there are no bets."
        return "Any bets go into the poker pot, and whoever folds gives up only the poker."

    # The topics

    def aim(self) -> Sentences:
        yield "Whoever has won the most chips at the end of the night wins."
        yield self.ways_to_win
        yield self.how_it_goes
        yield "You need one pack and some chips each, and a score may go below zero."

    def ante(self) -> Sentences:
        yield f"Before every deal, {self.antes()}."
        if self.kitty_has_own_ante:
            yield self.means["kitty-ante"]
        yield self.choice_of_pots
        yield "The ante is due every hand, also on a pot that still has chips on it."
        if self.ante_due:
            yield self.ante_due

    def _on_pots(self, dealer: bool) -> str:
        """What one player antes, but for a kitty with an ante of its own."""
        rules, by_chips = self.rules, dict[int, list[Pot]]()
        pots = [pot for pot in rules.pots if pot != KITTY or rules.kitty_ante is None]
        for pot in pots:
            by_chips.setdefault(rules.ante_on(pot, dealer), []).append(pot)
        if len(by_chips) == 1 and (chips := max(by_chips)):
            return (
                f"{chips_text(chips)} on each {self.noun}{' but the kitty' * (len(pots) < len(rules.pots))}"
            )
        parts = [
            f"{chips_text(chips)} on {'each of ' * (len(some) > 1)}{listed(map(pot_name, some))}"
            for chips, some in by_chips.items()
            if chips
        ]
        return ", and ".join(parts) if len(parts) < 3 else listed(parts)

    def antes(self) -> str:
        usual, dealers = self._on_pots(False), self._on_pots(True)
        if usual != dealers:
            short = isinstance(self.rules.ante, int) and isinstance(self.rules.dealer_ante, int) and usual
            dealers = str(self.rules.dealer_ante) if short and dealers else dealers
            return f"each player puts {usual or 'nothing in'}, but the dealer puts {dealers or 'nothing in'}"
        if usual:
            return f"everyone puts {usual}, the dealer too"
        if KITTY in self.rules.pots and self.rules.kitty_ante:
            return f"everyone puts {chips_text(self.rules.kitty_ante)} in the kitty, the dealer too"
        return "the pots get no fixed ante"

    def deal(self) -> Sentences:
        rules = self.rules
        if rules.without:
            yield self.means["without"]
        order = (
            "first to a spare hand, the widow, and then from the dealer's left round to the dealer"
            if rules.widow_dealt == "first"
            else "from the dealer's left round to the dealer, and last to a spare hand, the widow"
        )
        yield f"Deal all {rules.pack.bit_count()} cards singly, with no jokers: {order}."
        yield "Some hands may get one card more than others, and that is no misdeal."
        yield "The deal passes left after each hand."
        if self.table and self.view:
            yield f"{self.names[self.view.dealer]} deals hand {self.view.hand}: {self.piles}."

    def widow(self) -> Sentences:
        rules = self.rules
        yield "The widow is the spare hand, also called the dummy or the dead hand, and it lies face down."
        if rules.widow == "dead":
            yield "At this table nobody may take it, buy it or look at it."
            yield "Its cards are never played, which is what makes runs stop."
            return
        owner = f"The {rules.owner_noun}" + (
            f", now {who}," if (who := self.who(lambda t: t.widow_owner)) else ""
        )
        yield f"{owner} may swap hands with it unseen, or auction it, but never both, and cannot bid."
        anyone = "The highest bidder" + ", who may be the dealer," * (rules.widow_owner == "left")
        payee = "into the kitty" if rules.widow_price == "kitty" else f"the {rules.owner_noun}"
        yield f"{anyone} pays {payee} and swaps, with no look first and no swapping back."
        yield "Whichever hand is left over, the widow itself if nobody wants it, is dead and stays hidden."

    def lead(self) -> Sentences:
        rules, view = self.rules, self.view
        if view and view.phase.what == "lead":
            yield f"It is {self.names[view.phase.seats[0]]}'s lead now."
        yield self._first_lead()
        leads = "Any later lead" if rules.first_lead not in ("left", "dealer", "poker") else "A lead"
        yield f"{leads} is {self.card_to_lead}."
        yield self.after_a_stop
        yield f"The {self.bottom} is the lowest card."

    def _first_lead(self, named: bool = True) -> str:
        rule, left = self.rules.first_lead, "The player on the dealer's left"
        # Once play has begun, a name here would be taken for whose lead it is.
        begun = self.view and self.view.runs
        if who := "" if begun or not named else self.who(lambda table: table.left_of(table.dealer)[0]):
            left = f"{who}, on the dealer's left,"
        match rule:
            case "left":
                return f"{left} leads first."
            case "dealer":
                return f"The dealer{f', {self.who(lambda table: table.dealer)},' if who else ''} leads first."
            case "poker":
                return (
                    "The winner of the poker pot leads first; of several, the first from the dealer's left."
                )
            case "black":
                return f"{left} starts with their lowest black card; with none, the lead passes left."
        return f"Whoever holds the lowest {rule[:-1]} starts with it, or the dealer's left if nobody has one."

    def run(self) -> Sentences:
        yield "After a lead, whoever holds the next card up in the same suit plays it, wherever they sit."
        yield "You must play it if you have it, and you play several in a row if you hold them."
        yield "Say each card aloud, and lay it face up in front of you."
        yield self.order_of_play

    def stop(self) -> Sentences:
        rules = self.rules
        gone = "in the dead hand, out of the pack" if rules.without else "in the dead hand"
        yield f"A run stops when nobody has the next card, because it is {gone} or already played."
        yield self.end_of_a_run
        if rules.restart == "any-suit":
            yield "Whoever played last then leads again, in any suit, the same one too."
        else:
            yield f"Whoever played last then leads again, and must change to {self.other_suit}."
            yield "If they cannot, the lead passes left."

    def blocked(self) -> Sentences:
        rules = self.rules
        if rules.restart == "any-suit":
            yield "At this table you may lead any suit after a stop, the same one too."
            yield "So whoever played last can always lead, and a hand is never blocked."
            return
        yield f"If you have no card of {self.other_suit}, the lead passes left to the first who has one."
        if rules.pass_fine:
            yield f"Whoever passes it to another player puts {chips_text(rules.pass_fine)} in the kitty."
        else:
            yield "Passing the lead on costs nothing."
        if rules.blocked == "lead-on":
            yield "If nobody has one, whoever played last leads any suit, and the hand goes on."
        else:
            kitty = ", the kitty stays" * (KITTY in rules.pots)
            yield f"If nobody has one, the hand ends with no winner{kitty}, and nobody pays for cards."

    def pots(self) -> Sentences:
        rules, held = self.rules, self.rules.won_by == "holding"
        verb = "holds" if held else "plays"
        singles, sets, runs = ([pot.label for pot in self._pots_of(kind)] for kind in ("card", "set", "run"))
        if singles:
            yield f"Whoever {verb} {listed(singles, 'or')} takes all the chips on that card."
        if sets:
            too = ", on top of any on its single cards" * bool(singles)
            yield f"One player who {verb} all of {listed(sets, 'or')} takes that pot{too}."
        if runs:
            several = "several who hold it share" if held else "the first to finish takes it"
            yield f"The pot on {listed(runs, 'or')} needs one suit and one hand, and {several}."
        if not rules.card_pots:
            yield "No card wins a pot at this table."
        elif held:
            when = "the widow is decided" if rules.widow == "auction" else "the cards are dealt"
            yield f"Show the cards and take the chips as soon as {when}, and keep the cards to play."
        else:
            yield "Take the chips at once, even with your last card: a card still in your hand wins nothing."
        others = [
            *["the best poker hand takes the poker pot"] * (POKER in rules.pots),
            *["whoever goes out takes the kitty"] * (KITTY in rules.pots),
        ]
        if others:
            yield f"{', and '.join(others).capitalize()}."

    def poker(self) -> Sentences:
        if POKER not in self.rules.pots:
            yield "There is no poker at this table."
            yield "It belongs to the boxed games, such as Tripoley, Michigan Rummy and Rummoli."
            return
        yield from (self.poker_is_won, self.poker_hands, self.poker_ties, self.poker_betting)

    def out(self) -> Sentences:
        rules = self.rules
        yield "The hand ends as soon as someone plays their last card, even if another holds the next one."
        if rules.per_card:
            price = chips_text(rules.per_card)
            yield f"The others pay them {price} for each card still held, whatever its rank."
        else:
            yield self.means["per-card"]
        yield (
            "Whoever goes out takes the kitty." if KITTY in rules.pots else "There is no kitty at this table."
        )

    def carry(self) -> Sentences:
        yield f"Chips on a {self.noun} that nobody wins stay there, and nobody takes theirs back."
        yield "They wait for a later hand, with each new ante on top, so a pot can grow large."
        if POKER in self.rules.pots or (self._pots_of("run") and self.rules.won_by == "holding"):
            yield "The odd chips of a shared pot stay too."
        yield "What is left at the end is shared out, and the next night can put it back and play for it."

    def offences(self) -> Sentences:
        later = f", and any later {self.noun} of that hand" if self.rules.won_by == "playing" else ""
        lowest = "your lowest in its suit" if self.rules.lead == "suit" else "your lowest"
        yield f"Leading a card that is not {lowest} commonly costs 1 chip to each other player{later}."
        yield "Holding back a card that should have been played, even by mistake, is an offence too."
        yield "We know of no published price for that or for any other slip, so the table decides."
        yield "With real cards the program cannot see an offence, but a fine counts in the score."

    def misdeal(self) -> Sentences:
        yield "If the deal went wrong, such as a card seen or missing, throw the hand in."
        yield (
            f"The same player, {who}, deals again."
            if (who := self.who(lambda t: t.dealer))
            else "The same player deals again."
        )
        yield self.after_a_misdeal
        yield "Hands that differ by one card are no misdeal."

    def seats(self) -> Sentences:
        now = f", and {len(self.table.seats)} are playing now" if self.table else ""
        yield f"From {MIN_SEATS} to {MAX_SEATS} can play, counting any computers{now}."
        yield "Players may join, leave or change chairs between hands."
        yield "Someone who leaves or sits out keeps their score and their chair until they return."
        yield "With computers seated, a leaver takes their share of the computers' score so far."
        yield "The deal goes to the first player present on the last dealer's left."

    def ending(self) -> Sentences:
        yield "Stop after any hand that you like: it is fairest when everyone has dealt equally often."
        yield "The chips left on the pots are shared evenly, with odd ones from the last dealer's left."
        yield "The table may instead give a pot to one player, after a cut or a last deal face up."
        yield "The best final score wins, and for money, those who are down pay those who are up."

    def tips(self) -> Sentences:
        """Advice on play. The figures are those of docs/strategy.md."""
        rules = self.rules
        if rules.lead == "suit":
            yield "Lead your longest suit: in simulated Michigan for four, that gains about 0.7 chips a hand."
            own = f"can win a {self.noun}, or " * bool(rules.card_pots and rules.won_by == "playing")
            yield f"Better still is a suit in which you {own}should play the stop card and so lead again."
        else:
            yield "You choose a lead only between equal ranks, so there is little to gain in the play."
        if rules.widow == "auction":
            yield "Go for the widow when your hand can win no pot, and the pots are large."
            yield "In Michigan for four, computers that all know this pay about five chips for it."
        if POKER in rules.pots and rules.poker == "after":
            yield "Keep your pairs for the poker."
        else:
            yield "Luck decides a hand, and skill shows only over many."

    # The talk

    def talk_before(self) -> Sentences:
        rules = self.rules
        yield "We play for chips, and the most chips wins."
        yield f"Before each deal, {self.antes()}."
        if self.kitty_has_own_ante and rules.kitty_ante:
            yield f"Everyone puts {chips_text(rules.kitty_ante)} in the kitty."
        if rules.free_stake:
            yield f"You also put {chips_text(rules.free_stake)} on card pots of your choice."
        yield "All the cards are dealt, with one spare hand, the widow."
        if rules.widow == "auction":
            yield f"The {rules.owner_noun} may swap for it unseen, or sell it."
        else:
            yield "Nobody plays it."

    def talk_play(self) -> Sentences:
        rules = self.rules
        first = {
            "left": "The player on the dealer's left leads",
            "dealer": "The dealer leads",
            "poker": "Whoever wins at poker leads",
            "black": "The player on the dealer's left starts with their lowest black card",
        }.get(rules.first_lead, f"The lowest {rules.first_lead[:-1]} starts")
        lowest = "your lowest card in a suit that you pick" if rules.lead == "suit" else "your lowest card"
        yield f"{first}."
        yield f"A lead is {lowest}, and aces are {rules.ace}."
        lead, *after = map(_spoken, self._example_run())
        yield f"Say I lead {lead}."
        if after:
            then = "".join(f", then {card.partition(' of ')[0]}" for card in after[1:])
            yield f"Whoever has {after[0]} must play it{then}, and so on up."
        other = self.other_suit
        yield f"When nobody has the next card, the run stops, and whoever played last leads {other}."

    def _example_run(self) -> list[Card]:
        """Three low cards in a row, or as near to that as this pack allows."""
        ace, pack, runs = self.rules.ace, ranked(self.rules.pack, self.rules.ace), []
        for card in each(pack & ~(3 * TWOS)):
            length = next(length for length in range(4) if length == 3 or not card << length & pack)
            runs.append([Card(unranked(card << step, ace)) for step in range(length)])
        return max(runs, key=len)

    def talk_winning(self) -> Sentences:
        rules = self.rules
        verb = "Play" if rules.won_by == "playing" else "Just hold"
        singles = self._pots_of("card")
        if 0 < len(singles) <= 4 and len(singles) == len(rules.card_pots):
            cards = listed((_spoken(pot.cards[0]) for pot in singles), "or")
            yield f"{verb} {cards}, and you take the chips on it."
        elif rules.card_pots:
            yield f"{verb} all the cards that a pot shows, and you take its chips."
        if POKER in rules.pots:
            cards = "before play starts" if rules.poker == "before" else "in the cards left at the end"
            yield f"The best poker hand {cards} takes the poker pot."
        prize = self._prize_for_going_out
        yield f"The first with no cards ends the hand{f', and gets {prize}' if prize else ''}."
        yield "Chips that nobody wins stay for the next hand."


# Each topic's title, its sentences, and the house rules that it rests on.
_TOPICS: dict[str, tuple[str, Callable[[RuleBook], Sentences], str]] = {
    "aim": ("The aim", RuleBook.aim, ""),
    "ante": ("The ante", RuleBook.ante, "ante dealer-ante kitty-ante free-stake"),
    "deal": ("The deal", RuleBook.deal, "widow-dealt without"),
    "widow": ("The widow", RuleBook.widow, "widow widow-owner widow-price"),
    "lead": ("Leading", RuleBook.lead, "first-lead lead"),
    "run": ("A run", RuleBook.run, "ace"),
    "stop": ("A stop", RuleBook.stop, "restart ace"),
    "blocked": ("When you cannot lead", RuleBook.blocked, "restart blocked pass-fine"),
    "pots": ("Winning a pot", RuleBook.pots, "pots won-by"),
    "poker": ("Poker", RuleBook.poker, "poker"),
    "out": ("Going out", RuleBook.out, "per-card"),
    "carry": ("Pots that nobody wins", RuleBook.carry, ""),
    "offences": ("Offences", RuleBook.offences, ""),
    "misdeal": ("A misdeal", RuleBook.misdeal, ""),
    "seats": ("Players", RuleBook.seats, ""),
    "ending": ("Ending the night", RuleBook.ending, ""),
    "tips": ("Tips", RuleBook.tips, ""),
}
TOPIC_NAMES = tuple(_TOPICS)
