"""The sentences on a screen, as plain text. The viewer is "you"."""

from collections.abc import Iterable, Mapping

from michigan_cli.engine.winning import Win
from michigan_cli.game import entries as e
from michigan_cli.game.effects import CardsPutRight, ChipsMoved, Move, Outcome, Pile, ResultsChanged
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY, Pot, pot_noun
from michigan_cli.game.requests import Begin, Show
from michigan_cli.game.text import counted, listed, pairs
from michigan_cli.night.phones import ASK_THE_HOST
from michigan_cli.night.views import HandView, Happening, PlayerView, SeatView
from michigan_cli.room.snapshot import Public
from michigan_cli.wording.answers import answer
from michigan_cli.wording.voice import Role

BOARD_NAME = 14  # letters; a television cannot be scrolled


def answer_to(outcome: Outcome, viewer: PlayerId) -> list[str]:
    """The screen shows what a tap did. Only one that undoes something needs words: how the chips go back."""
    if any(isinstance(one, ResultsChanged | CardsPutRight | ChipsMoved) for one in outcome.effects):
        roles: tuple[Role, ...] = ("headline", "instruction", "warning")
    else:
        roles = ("warning",)
    return [said.text for said in answer(outcome, viewer, as_you=True) if said.role in roles]


def refusal_in_words(refusal: Refusal) -> list[str]:
    """A hint that leads to a correction is of use only to the host."""
    match refusal.suggestion:
        case None | Show() | Begin(kind=e.Holds | e.Lead | e.Stake):
            return [refusal.cause, refusal.hint]
    return [refusal.cause, ASK_THE_HOST]


def spoken_pot(pot: Pot) -> str:
    """For a screen reader."""
    return pot.key.replace("-", " of ").replace("+", " and ") if pot.cards else pot.label


def short(player: PlayerId, names: Mapping[PlayerId, str], most: int) -> str:
    """For a tight place, unless someone else could then be meant."""
    own = _shortened(names[player], most)
    others = (name for other, name in names.items() if other != player)
    return names[player] if any(_shortened(name, most) == own for name in others) else own


def _shortened(name: str, most: int) -> str:
    """Cutting off the end would lose what tells Computer 1 from Computer 2."""
    if len(name) <= most:
        return name
    first, *others = (
        word if len(word) <= BOARD_NAME else f"{word[: BOARD_NAME - 4]}…" for word in name.split()
    )
    if not others:
        return first
    if (last := others[-1]).isdigit():
        return f"{first[:4]} {last}"
    return f"{first} {last[0]}" if last[0].isalpha() else first


class Wording:
    def __init__(self, view: SeatView, public: Public, board: bool) -> None:
        self.view, self.public, self.me, self._board = view, public, view.viewer, board
        self.players: dict[PlayerId, PlayerView] = {player.player: player for player in view.players}
        self.bank = [seat for seat in view.seats if self.players[seat].computer and not view.program_deals]

    def name(self, pile: Pile, first: bool = True) -> str:
        """`first` in its sentence. A name is never given a capital."""
        if isinstance(pile, Pot):
            return pile.label if pile.is_card_pot else f"the {pile.kind}{' pot' * (pile.kind == 'poker')}"
        if isinstance(pile, int) and pile != self.me:
            return self._whole_or_short(pile)
        word = "you" if pile == self.me else f"the {pile}"
        return word.capitalize() if first else word

    def _whole_or_short(self, player: PlayerId) -> str:
        return short(player, self.public.names, BOARD_NAME) if self._board else self.public.names[player]

    def tag(self, player: PlayerId, most: int = 6) -> str:
        return "You" if player == self.me else short(player, self.public.names, most)

    def names(self, players: Iterable[PlayerId], first: bool = True) -> str:
        return listed(self.name(player, first and not place) for place, player in enumerate(players))

    def does(self, pile: Pile, verb: str) -> str:
        """You pay; Bob pays"""
        return f"{self.name(pile)} {verb}{'' if pile == self.me else 's'}"

    def move(self, move: Move) -> str:
        source, target, chips = move
        if isinstance(source, Pot):
            return f"{self.does(target, 'take')} {chips} from {self.name(source, False)}"
        if isinstance(target, Pot):
            return f"{self.does(source, 'put')} {chips} on {self.name(target, False)}"
        return f"{self.does(source, 'pay')} {counted(chips, 'chip')} to {self.name(target, False)}"

    def win(self, hand: HandView, win: Win) -> str:
        winners = [hand.seats[seat] for seat in win.seats]
        chips = sum(chips for source, _, chips in hand.during if source == win.pot)
        who = f"{self.names(winners)} share" if winners[1:] else self.does(winners[0], "take")
        return f"{who} {chips} from {self.name(win.pot, False)}"

    def own_result(self, hand: HandView) -> str:
        """What the viewer does with their chips when the hand ends."""
        if paid := [move for move in hand.at_the_end if move[0] == self.me]:
            return self.move(paid[0])
        if taken := sum(chips for _, target, chips in hand.at_the_end if target == self.me):
            return f"You take {counted(taken, 'chip')}"
        return "You pay nothing" if self.me in hand.seats and not hand.skipped else self.ending_of(hand)

    def payments(self, hand: HandView) -> str:
        """All of them, since one phone may keep the night for the whole table."""
        paying = [
            (self.name(source, False), chips) for source, _, chips in hand.at_the_end if source != KITTY
        ]
        said = [f"To pay: {pairs(paying)}."] if paying else []
        return " ".join([*said, *(f"{self.move(move)}." for move in hand.at_the_end if move[0] == KITTY)])

    def ending_of(self, hand: HandView) -> str:
        if hand.skipped:
            return f"Hand {hand.number} was skipped"
        return f"{'Nobody' if hand.out is None else self.name(hand.out)} went out in hand {hand.number}"

    def antes(self) -> str:
        view = self.view
        said = [self.does(view.dealer, "deal")]
        if self.me is not None and self.me in view.seats:
            said.append(f"You ante {self._ante([self.me])}")
        else:
            other = next(seat for seat in view.seats if seat != view.dealer)
            usual, dealers = self.players[other].ante, self.players[view.dealer].ante
            said.append(f"Ante {usual}" + (f", dealer {dealers}" if dealers != usual else ""))
        if self.bank:
            said.append(f"The bank antes {self._ante(self.bank)}")
        return ". ".join(said) + "."

    def _ante(self, seats: list[PlayerId]) -> str:
        rules, dealer = self.view.rules, self.view.dealer
        due = {pot: sum(rules.ante_on(pot, seat == dealer) for seat in seats) for pot in rules.pots}
        amounts = set(due.values())
        if len(amounts) == 1 and len(due) > 1 and any(amounts):
            return f"{amounts.pop()} on each {pot_noun(rules.pots)}"
        parts = (f"{chips} on {self.name(pot, False)}" for pot, chips in due.items() if chips)
        return listed(parts) or "nothing"

    def what_to_deal(self) -> str:
        view = self.view
        place = view.seats.index(view.dealer) + 1
        order = view.seats[place:] + view.seats[:place]
        bank = self.bank if view.phase.what != "counts" else []
        piles = [(self._whole_or_short(seat), self.players[seat].cards) for seat in order if seat not in bank]
        rest = " Put the rest away unseen." if bank else ""
        return f"Deal {pairs([*piles, ('widow', view.widow_size)])}.{rest}"

    def widow(self) -> str:
        view, bidding = self.view, self.view.phase.bidding
        if bidding and bidding.leader is not None:
            return f"{self.does(bidding.leader, 'bid')} {bidding.high} for the widow"
        if bidding:
            return "The widow is up for sale"
        match view.widow:
            case e.Sale(player, chips):
                return f"{self.name(player)} bought the widow for {chips}"
            case e.Swap():
                return f"{self.name(view.dealer)} took the widow"
            case e.Keep():
                return "Nobody took the widow"
        return f"The widow has {view.widow_size} cards"

    def waiting(self) -> str:
        question = self.view.phase
        everyone = len(question.seats) == len(self.view.seats)
        who = "everyone" if everyone else self.names(question.seats, first=False)
        away = [seat for seat in question.seats if seat not in self.public.phones]
        at_the_keyboard = f" With no phone, {self.names(away)} must ask the host." if away else ""
        mine = question.seats == [self.me]
        match question.what:
            case "deal" if self.me is None:
                return "Any seated phone can deal."
            case "stake":
                return f"Waiting for {who} to stake."
            case "holds":
                return f"Waiting for {who} to tap in a hand.{at_the_keyboard}"
            case "widow":
                return (
                    "The widow is yours to decide." if mine else f"Waiting for {who} to decide on the widow."
                )
            case "bids":
                return "Your bid." if mine else f"Waiting for {who} to bid or pass."
            case "lead":
                return "Your lead." if mine else f"{who} leads.{at_the_keyboard}"
            case "settle":
                return "The hand is over."
            case "counts" if question.seats and not everyone:
                return f"Waiting for {who} to count."
        return ""

    def between_hands(self) -> bool:
        """What to pay for the last hand stays in view while the next one's cards are tapped in."""
        typing = self.view.phase.what == "holds" and not (self.view.widow or self.public.hand.during)
        return typing or not self.view.open

    def history(self) -> list[Happening]:
        """Without the program's dealing, which says nothing."""
        return [each for each in self.public.history if not (each.automatic and each.kind is e.Holds)]

    def sentence(self, words: str) -> str:
        starts_with_a_name = words.startswith(tuple(self.public.names.values()))
        return words if starts_with_a_name else words[:1].upper() + words[1:]

    def credit(self, happening: Happening) -> str:
        who = "the host" if happening.by is None else self.public.names.get(happening.by, "a guest")
        if happening.undone or happening.redone:
            return f"{'taken' if happening.undone else 'brought'} back by {who}"
        return "by the program" if happening.automatic else f"entered by {who}"
