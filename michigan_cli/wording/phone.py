"""The sentences that only a screen has. The viewer is "you", and what an answer says comes from `answers`."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from michigan_cli.engine.winning import Win
from michigan_cli.game import effects as fx
from michigan_cli.game import entries as e
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.payments import Payment
from michigan_cli.game.pots import KITTY, POKER, Pot
from michigan_cli.game.requests import Begin, Fix, Show, StartNight, UseNight
from michigan_cli.game.text import counted, listed, pairs, printable
from michigan_cli.night.phones import Done, LastHand, Sight
from michigan_cli.night.views import HandView, Happening, PlayerView, SeatView
from michigan_cli.wording.answers import all_said, answer, ante_text, computers_share, waiting
from michigan_cli.wording.money import payment_made
from michigan_cli.wording.voice import Said, Voice, pot_name

HOST = "the host"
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
# A screen shows these in its own way. Every other effect is announced, so a new one needs no change here.
_ON_THE_SCREEN = (
    *(fx.HandOpened, fx.PotWon, fx.SetInReach, fx.HandSettled, fx.CardsIn, fx.CardsDealt, fx.WidowTaken),
    *(fx.RunPlayed, fx.ToDeal, fx.HandComing, fx.ShortOfAnte, fx.Standings, fx.DealsEven, fx.NightEnded),
    *(fx.PokerUnclaimed, fx.CardsOff),
)
_TAPPED_IN_PLAY = e.Stake | e.Bet | e.WidowEntry | e.Offer | e.Bid | e.Left


# Notices


def _news_in(outcome: fx.Outcome) -> list[fx.Effect]:
    mends = (
        isinstance(one, fx.Corrected) or (isinstance(one, fx.CardsIn) and one.again)
        for one in outcome.effects
    )
    if any(mends):
        # Runs may be played again, and the real cards must follow.
        return [
            one
            for one in outcome.effects
            if not isinstance(one, fx.CardsOff | fx.CardsDealt | fx.PokerUnclaimed)
        ]
    return [
        one
        for one in outcome.effects
        if not isinstance(one, _ON_THE_SCREEN)
        and not (isinstance(one, fx.Entered) and isinstance(one.entry, _TAPPED_IN_PLAY))
    ]


def is_news(outcome: fx.Outcome) -> bool:
    return bool(_news_in(outcome))


def notice_in_words(done: Done, viewer: PlayerId | None, speaks_for: Iterable[PlayerId]) -> list[Said]:
    """A stack that runs out is for whoever holds it."""
    own = set(speaks_for)
    effects = [
        one for one in _news_in(done.outcome) if not isinstance(one, fx.StackBelowZero) or one.player in own
    ]
    said = answer(done.outcome._replace(effects=effects), viewer, as_you=True)
    return [one for one in said if one.role not in ("standing", "tip")]


def trial_in_words(outcome: fx.Outcome | None, viewer: PlayerId) -> list[str]:
    """What saving a form would do."""
    if outcome is None:
        return []
    changes = [one for one in outcome.effects if not isinstance(one, fx.HandCard)]
    return [said.text for said in all_said(changes, Voice(outcome.cast, viewer))]


def refusal_in_words(refusal: Refusal) -> list[str]:
    """A hint that leads to a command is of no use on a phone."""
    match refusal.suggestion:
        case None | Begin(kind=e.Holds | e.Lead | e.Stake) if not any(map(_is_typed, refusal.hint.split())):
            hint = refusal.hint
        case None | StartNight() | UseNight() | Show("status" | "report" | "owes") | Fix(is_empty=True):
            hint = "Look again, and change what is wrong."
        case Show("rules"):
            hint = "The rules are under More."
        case _:
            hint = "To put something right, tap More."
    return [refusal.cause, hint]


def _is_typed(word: str) -> bool:
    return word.startswith("--") or "=" in word


def sat_down(name: str, let_in_by: str | None = None) -> str:
    if let_in_by:
        return f"A phone has taken {name}'s seat, let in by {let_in_by}."
    return f"{name} has sat down."


def turned_away(name: str, by: str) -> str:
    return f"A phone that asked for {name}'s seat was turned away by {by}."


def freed(name: str, by: str | None) -> str:
    return f"{name}'s seat was freed by {by or 'the phone that had it'}."


def stood_in(name: str, by: str) -> str:
    return f"A computer plays out {name}'s cards, as {by} asked."


def asked_of_the_host(name: str, number: int) -> str:
    return printable(
        f"A phone that shows {number} asks for {name}'s seat. "
        f'A player can let it in, or you can: michigan room --free "{name}"'
    )


def payment_noted(payment: Payment, by: str, stands: bool) -> str:
    return f"{payment_made(payment)}: {'recorded' if stands else 'taken back'} by {by}."


def night_begun(by: str) -> str:
    return f"{by} has begun a new night."


def night_taken_back(by: str) -> str:
    return f"{by} has taken the new night back."


# Names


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
        """A television cannot be scrolled, so only its scores have the longest names whole."""
        names = (
            {who: short(who, cast.names, LONGEST_WORD) for who in cast.names} if self._board else cast.names
        )
        return cast._replace(names=names)

    def called(self, name: str) -> str:
        player = self.sight.roster.called(name)
        return name if player is None else self.voice.cast.names[player]

    def notice(self, done: Done, speaks_for: Iterable[PlayerId]) -> list[Said]:
        outcome = done.outcome._replace(cast=self._fitted(done.outcome.cast))
        said = notice_in_words(done._replace(outcome=outcome), self.me, speaks_for)
        return [one for place, one in enumerate(said) if not (self._board and place and one.role == "news")]

    def tag(self, player: PlayerId) -> str:
        return "You" if player == self.me else short(player, self.view.cast.names, 6)

    def moves(self, hand: HandView) -> list[str]:
        """The newest first. Pots that one player takes in a row, as with a set, are added up."""
        voice, said = self.voice, list[str]()
        for taker, group in groupby(hand.during, lambda move: move[1] if isinstance(move[0], Pot) else None):
            moves = list(group)
            if taker is None or not moves[1:]:
                said += [voice.moves([move], first=True) for move in moves]
            else:
                pots = listed(voice.name(source) for source, _, _ in moves)
                said.append(f"{voice.does(taker, 'take')} {sum(move[2] for move in moves)} from {pots}")
        return said[::-1]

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
        """All of them, since one phone may keep the night for the whole table."""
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

    def cards_off(self) -> str:
        if self.me is None or not (extra := self.view.phase.cards_off.get(self.me)):
            return ""
        return f"Your hand is kept, and is {counted(abs(extra), 'card')} {'over' if extra > 0 else 'short'}."

    def may_bet(self) -> bool:
        return self.view.phase.may.bet and not any(one.winners for one in self.view.pots if one.pot == POKER)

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
            case "bids":
                return "Your bid." if mine else f"Waiting for {who} to bid or pass."
            case "counts":
                return f"Waiting for {who} to count." if 0 < len(phase.seats) < len(self.view.seats) else ""
        return " ".join(said.text for said in waiting(phase, self.voice))

    def between_hands(self) -> bool:
        """On the board, what to pay for the last hand stays while the next one's cards are tapped in."""
        typing = self.view.phase.what == "holds" and not (self.view.widow or self.sight.hand.during)
        return typing or not self.view.open

    def computers_share(self) -> Iterator[str]:
        cast = self.view.cast
        people = {who: both for who, both in self.sight.finals.items() if who not in cast.computers}
        return computers_share({self.voice.name(who): both for who, both in people.items()})

    def by(self, player: PlayerId | None) -> str:
        return HOST if player is None else self.view.cast.names.get(player, "a guest")

    def credit(self, happening: Happening) -> str:
        if happening.undone or happening.redone:
            return f"{'taken' if happening.undone else 'brought'} back by {self.by(happening.by)}"
        return "by the program" if happening.automatic else f"entered by {self.by(happening.by)}"
