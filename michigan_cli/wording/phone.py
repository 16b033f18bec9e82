"""The sentences that only a screen has. The viewer is "you", and what an answer says comes from `answers`."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from michigan_cli.engine.winning import Win
from michigan_cli.game import effects as fx
from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.errors import Refusal, Stale
from michigan_cli.game.names import PlayerId
from michigan_cli.game.payments import Payment
from michigan_cli.game.pots import KITTY, POKER, Pot
from michigan_cli.game.text import counted, listed, pairs, printable, signed
from michigan_cli.game.winners import winners_to_name
from michigan_cli.night.counting import Comparison
from michigan_cli.night.news import Done
from michigan_cli.night.phones import LastHand, Sight
from michigan_cli.night.views import HandView, PlayerView, SeatView
from michigan_cli.wording.answers import (
    all_said,
    ante_text,
    computers_share,
    pots_left,
    stacks_and_worth,
    waiting,
)
from michigan_cli.wording.money import payment_made
from michigan_cli.wording.voice import Voice, pot_name

LONGEST_WORD = 14  # letters of a name that is cut short
KINDS: dict[fx.Kind, str] = {
    "ante": "Ante",
    "stake": "Free stakes",
    "widow": "The widow",
    "bet": "Bets",
    "pot": "Pots won",
    "cards": "Cards left",
    "fine": "Fines",
}


# Answers to a tap


def refusal_in_words(refusal: Refusal) -> tuple[str, ...]:
    """A refusal as a phone says it.

    A hint that leads to a command is of no use on a phone, so the button that does the same is named.
    """
    if isinstance(refusal, Stale):
        return (refusal.cause,)
    match refusal.suggestion:
        case _ if refusal.untyped:
            hint = refusal.untyped
        case None | r.Begin(kind=e.Holds | e.Lead | e.Stake, hand=None):
            hint = refusal.hint
        case r.Show("rules") | r.Enter(entries=(e.SetRules() | e.SetFacts(),)):
            hint = "Only the host can change that."
        case r.Strike() | r.Show("history"):
            hint = "If an entry is wrong, take it back in History."
        case r.Fix(is_empty=False) | r.Begin(hand=int()):
            hint = "If that is wrong, change it in Fix a hand."
        case _:
            hint = ""
    return (refusal.cause, hint) if hint else (refusal.cause,)


CHANGED_MEANWHILE = "Something has changed since you were asked. As it is now:"
WHO_WENT_OUT = "Then who went out?"
COUNT_AGAIN = "Change a figure"


def cards_left_question(player: PlayerId, voice: Voice) -> str:
    return f"Then how many cards had {voice.name(player)} left?"


def in_which_hand(pot: Pot) -> str:
    name = pot_name(pot)
    return f"{name[0].upper()}{name[1:]}: for which hand?"


def claim_in_hand(hand: int, is_over: bool) -> str:
    return f"It was won in hand {hand}, which is over" if is_over else f"It is won now, in hand {hand}"


def stake_in_hand(hand: int) -> str:
    return f"I stake on it for hand {hand}"


def only_the_rest(bets: Mapping[PlayerId, int], voice: Voice) -> str:
    return f"No, enter only {pairs((voice.cast.names[seat], chips) for seat, chips in bets.items())}"


def on_to_hand(hand: int) -> str:
    return f"On to hand {hand}"


def count_in_words(found: Comparison, voice: Voice) -> list[str]:
    """A title, and the lines below it."""
    if not found.off:
        return ["The count is right", "Every figure is what it should be."]
    off = pairs((voice.name(account), signed(chips)) for account, chips in found.off.items())
    lines = ["The count differs", f"Counted, less what it should be: {off}."]
    if found.guesses:
        lines.append("Ask the table, then tap what happened. The likeliest guess comes first.")
    elif found.surplus:
        wrong = f"{counted(abs(found.surplus), 'chip')} too {'many' if found.surplus > 0 else 'few'}"
        lines.append(f"That is {wrong} in all. Look again, under the table too.")
    else:
        lines.append("No likely slip explains it.")
    return lines


def carry_on(request: r.Request, voice: Voice) -> str:
    """The way on from a count that no guess explains. The scores change by the differences."""
    for entry in r.entries_in(request):
        if isinstance(entry, e.Rebuy):
            chips, name = counted(abs(entry.chips), "chip"), voice.name(entry.player, True)
            return f"{name} {'lost' if entry.chips < 0 else 'found'} {chips}: carry on from this count"
    return "Carry on from this count, and change the scores by that"


# Phones and their seats


def sat_down(name: str, let_in_by: str | None = None) -> str:
    if let_in_by:
        return f"A phone has taken {name}'s seat, let in by {let_in_by}."
    return f"{name} has sat down."


def turned_away(name: str, by: str) -> str:
    return f"A phone that asked for {name}'s seat was turned away by {by}."


def not_let_in(name: str, by: str) -> str:
    return f"This phone was not let into {name}'s seat: {by} said no."


def seat_taken(name: str) -> str:
    return f"Another phone has {name}'s seat now."


def freed(name: str, by: str | None) -> str:
    return f"{name}'s seat was freed by {by or 'the phone that had it'}."


def stood_in(name: str, by: str) -> str:
    return f"A computer plays out {name}'s cards, as {by} asked."


def how_to_let_in(name: str, at_table: bool) -> str:
    return f'{"" if at_table else "michigan "}room --free "{name}"'


def asked_of_the_host(name: str, number: int, at_table: bool) -> str:
    asks = f"A phone that shows {number} asks for {name}'s seat."
    return printable(f"{asks} A player can let it in, or you can: {how_to_let_in(name, at_table)}")


def payment_noted(payment: Payment, by: str, stands: bool) -> str:
    return f"{payment_made(payment)}: {'recorded' if stands else 'taken back'} by {by}."


A_PHONE = "A phone"  # that has no seat


def night_begun(by: str, new: e.New) -> str:
    return " ".join([f"{by} has begun a new night.", *stacks_and_worth(new)])


def night_taken_back(by: str) -> str:
    return f"{by} has taken the new night back."


# Names


def spoken_pot(pot: Pot) -> str:
    """A pot's name for a screen reader."""
    return pot.key.replace("-", " of ").replace("+", " and ") if pot.cards else pot.label


def short(player: PlayerId, names: Mapping[PlayerId, str], most: int) -> str:
    """A player's name for a tight place, unless someone else could then be meant."""
    own = _shortened(names[player], most)
    others = (name for other, name in names.items() if other != player)
    return names[player] if any(_shortened(name, most) == own for name in others) else own


def _shortened(name: str, most: int) -> str:
    """A name cut down. Cutting off the end would lose what tells Computer 1 from Computer 2."""
    if len(name) <= most:
        return name
    first, *others = (
        word if len(word) <= LONGEST_WORD else f"{word[: LONGEST_WORD - 4]}…" for word in name.split()
    )
    if not others:
        return first
    if (last := others[-1]).isdigit():
        return f"{first[:4]} {last}"
    return f"{first} {last[0]}" if last[0].isalpha() else first


class ScreenWords:
    """What one screen says of the table as it stands."""

    def __init__(self, view: SeatView, sight: Sight, board: bool) -> None:
        self.view, self.sight, self.me, self._board = view, sight, view.viewer, board
        self.voice = Voice(self._fitted(view.cast), view.viewer)
        self.players: dict[PlayerId, PlayerView] = {player.player: player for player in view.players}

    def _fitted(self, cast: fx.Cast) -> fx.Cast:
        """The cast with names that fit the screen.

        A television cannot be scrolled, so only its scores have the longest names whole.
        """
        names = (
            {who: short(who, cast.names, LONGEST_WORD) for who in cast.names} if self._board else cast.names
        )
        return cast._replace(names=names)

    def called(self, name: str) -> str:
        player = self.sight.roster.called(name)
        return name if player is None else self.voice.cast.names[player]

    def has_long_words(self) -> bool:
        """Whether a name at the table needs more than a narrow place to stay in whole words."""
        names = (self.view.cast.names[seat] for seat in self.view.seats)
        return any(len(name) > 12 and max(map(len, name.split())) > 8 for name in names)

    def tag(self, player: PlayerId) -> str:
        return "You" if player == self.me else short(player, self.view.cast.names, 6)

    def moves(self, hand: HandView, last_tap: Done | None) -> list[str]:
        """The hand's moves, the newest first. A pot that this phone has just claimed comes before all."""
        own = self._just_claimed(hand, last_tap)
        shared = {one.pot: one.winners for one in self.view.pots if one.winners[1:]}
        others = [move for move in hand.during if move not in own]
        said = self._added_up([move for move in others if move[0] not in shared], is_past=True)
        for pot in dict.fromkeys(move[0] for move in others if move[0] in shared):
            assert isinstance(pot, Pot)
            said.append(f"{self.voice.names(shared[pot], True)} share {pot_name(pot)}")
        return [*([". ".join(self._added_up(own))] if own else []), *reversed(said)]

    def _just_claimed(self, hand: HandView, last_tap: Done | None) -> list[fx.Move]:
        if not (last_tap and last_tap.hand == hand.number and last_tap.items[0].kind is e.Claim):
            return []
        won = (one for one in last_tap.outcome.effects if isinstance(one, fx.PotWon))
        pile = self.view.cast.pile
        return [(one.pot, pile(share.payee), share.chips) for one in won for share in one.transfers]

    def _added_up(self, moves: list[fx.Move], is_past: bool = False) -> list[str]:
        """The moves in sentences. Pots that one player takes in a row, as with a set, are one.

        The viewer was told once to move their own, so those that are past must not read as an order.
        """
        voice, said = self.voice, list[str]()
        for taker, group in groupby(moves, lambda move: move[1] if isinstance(move[0], Pot) else None):
            same = list(group)
            if taker is not None and (same[1:] or (is_past and taker == self.me)):
                who = "You took" if is_past and taker == self.me else voice.does(taker, "take")
                pots = listed(voice.name(source) for source, _, _ in same)
                said.append(f"{who} {sum(move[2] for move in same)} from {pots}")
                continue
            for source, target, chips in same:
                if is_past and source == self.me:
                    said.append(f"You paid {chips} to {voice.name(target)}")
                else:
                    said.append(voice.moves([(source, target, chips)], first=True))
        return said

    def win(self, hand: HandView, win: Win) -> str:
        winners, voice = [hand.seats[seat] for seat in win.seats], self.voice
        chips = sum(chips for source, _, chips in hand.during if source == win.pot)
        who = f"{voice.names(winners, True)} share" if winners[1:] else voice.does(winners[0], "take")
        return f"{who} {chips} from {pot_name(win.pot)}"

    def to_move(self, hand: HandView) -> str:
        """What the viewer does with their chips when the hand ends."""
        for source, target, chips in hand.at_the_end:
            if source == self.me:
                return f"You pay {counted(chips, 'chip')} to {self.voice.name(target)}"
        if taken := sum(chips for _, target, chips in hand.at_the_end if target == self.me):
            return f"You take {counted(taken, 'chip')}"
        return "You pay nothing" if self.me in hand.seats and not hand.skipped else self.ending_of(hand)

    def ending_of(self, hand: HandView) -> str:
        if hand.skipped:
            return f"Hand {hand.number} was skipped"
        who = "Nobody" if hand.out is None else self.voice.name(hand.out, True)
        return f"{who} went out in hand {hand.number}"

    def payments(self, hand: HandView) -> str:
        """All of a hand's payments, since one phone may keep the night for the whole table."""
        voice = self.voice
        paying = [(voice.name(source), chips) for source, _, chips in hand.at_the_end if source != KITTY]
        said = [f"To pay: {pairs(paying)}."] if paying else []
        kitty = (f"{voice.moves([move], first=True)}." for move in hand.at_the_end if move[0] == KITTY)
        return " ".join([*said, *kitty])

    def won_and_paid(self, last: LastHand) -> list[tuple[str, int]]:
        own = last.scores.get(self.me, {}) if self.me is not None else {}
        kinds = dict.fromkeys([*KINDS, *own])
        return [(KINDS.get(kind, kind.title()), own[kind]) for kind in kinds if own.get(kind)]

    def poker_unclaimed(self, last: LastHand) -> str:
        if last.card.winners.get(POKER) != () or not last.figures:
            return ""
        return all_said([fx.PokerUnclaimed(last.view.number)], self.voice)[0].text

    def antes(self) -> str:
        coming = next(one for one in self.sight.coming if isinstance(one, fx.HandComing))
        return f"{self.voice.does(coming.dealer, 'deal')}. {ante_text(coming, self.voice)}"

    def counts(self) -> dict[PlayerId, int]:
        return {who: one.said_left for who, one in self.players.items() if one.said_left is not None}

    def bids(self, bidders: list[PlayerId]) -> dict[PlayerId, str]:
        """The bids of those who have no bid to make just now."""
        bidding = self.view.phase.bidding
        assert bidding is not None
        return {
            seat: f"bids {bidding.high}" if seat == bidding.leader else "has passed"
            for seat in bidders
            if seat not in bidding.still_in
        }

    def cards_off(self) -> str:
        if self.me is None or not (extra := self.view.phase.cards_off.get(self.me)):
            return ""
        return f"Your hand is kept, and is {counted(abs(extra), 'card')} {'over' if extra > 0 else 'short'}."

    def is_short(self) -> bool:
        short_of = [one.player for one in self.sight.coming if isinstance(one, fx.ShortOfAnte)]
        return not self.view.open and self.me in short_of

    def what_to_deal(self) -> str:
        view, table = self.view, self.sight.table
        if view.phase.what != "counts" and (
            to_deal := [x for x in self.sight.coming if isinstance(x, fx.ToDeal)]
        ):
            return all_said(to_deal, self.voice)[0].text
        piles = [(self.voice.name(seat), size) for seat, size in table.dealt.items()]
        return f"Deal {pairs([*piles, ('widow', table.widow_size)])}."

    def widow(self) -> str:
        view, voice, bidding = self.view, self.voice, self.view.phase.bidding
        if bidding and bidding.leader is not None:
            return f"{voice.does(bidding.leader, 'bid')} {bidding.high} for the widow"
        if bidding:
            return "The widow is up for sale"
        if (taker := self.sight.hand.taker) is not None:
            how = (
                f"bought the widow for {view.widow.chips}"
                if isinstance(view.widow, e.Sale)
                else "took the widow"
            )
            return f"{voice.name(taker, True)} {how}"
        return "Nobody took the widow" if view.widow else f"The widow has {view.widow_size} cards"

    def waiting(self) -> str:
        phase = self.view.phase
        who, mine = self.voice.names(phase.seats), phase.seats == [self.me]
        match phase.what:
            case "deal":
                return "Any seated phone can deal." if self.me is None else ""
            case "widow":
                return (
                    "The widow is yours to decide." if mine else f"Waiting for {who} to decide on the widow."
                )
            case "stake" if self.me in phase.seats:
                return "Your stake."
            case "settle" if self.me in phase.may.mend:
                left = self.view.cards.bit_count()
                check = f"these {left} cards" if left > 1 else "this card" if left else "no card"
                return f"The hand is over. Check that you have {check} left."
            case "bids":
                return "Your bid." if mine else f"Waiting for {who} to bid or pass."
            case "counts":
                return f"Waiting for {who} to count." if 0 < len(phase.seats) < len(self.view.seats) else ""
        return " ".join(said.text for said in waiting(phase, self.voice))

    def between_hands(self) -> bool:
        """Whether the screen is between hands.

        On the board, what to pay for the last hand stays while the next one's cards are tapped in.
        """
        typing = self.view.phase.what == "holds" and not (self.view.widow or self.sight.hand.during)
        return typing or not self.view.open

    def next_hand(self) -> str:
        """The line about the next hand, on the last hand's result."""
        if self.me in self.view.phase.waits_for:
            return f"The table is waiting for you in hand {self.view.hand}."
        return f"Hand {self.view.hand} has begun." if self.view.open else ""

    def who_won(self) -> str:
        scores = {who: score for who, (score, _) in self.sight.finals.items()}
        payouts = {who: payout for who, (_, payout) in self.sight.finals.items()}
        winners, result = winners_to_name(scores, payouts)
        if not winners:
            return "Everyone is even"
        who = f"{self.voice.names(winners, True)} win" if winners[1:] else self.voice.does(winners[0], "win")
        return f"{who}, with {signed(result)}"

    def how_it_was_shared(self) -> Iterator[str]:
        name, sight = self.voice.name, self.sight
        pots = {one.pot: one.chips for one in self.view.pots}
        if any(pots.values()):
            yield "With each player's share of the pots left."
        if not self._board:
            yield from pots_left(pots, {name(seat): chips for seat, chips in sight.shares.items()})
        people = {
            name(who): both for who, both in sight.finals.items() if who not in self.view.cast.computers
        }
        yield from computers_share(people) if self.view.cast.has_money else ()
