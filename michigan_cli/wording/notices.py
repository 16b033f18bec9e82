"""What a phone is told of the night's news: its notices, its player's errands, and the history.

A screen shows the play by itself. Everything else is a notice, in the words of the terminal's answers. A chip
or a card that its own player must move is an errand, which stays until they say that it is done.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from michigan_cli.game import effects as fx
from michigan_cli.game import entries as e
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY
from michigan_cli.night.news import Done, Mention, Phoned, chips_to_move, who_is_told, who_must_act
from michigan_cli.night.phones import Sight, closing_mark
from michigan_cli.wording.answers import all_said
from michigan_cli.wording.voice import Said, Voice

HOST = "the host"
_UNLESS_RIGHT = "Unless the real chips are right already"
# A screen shows these in its own way. Every other effect is announced, so a new one needs no change here.
_ON_THE_SCREEN = (
    *(fx.HandOpened, fx.PotWon, fx.SetInReach, fx.HandSettled, fx.CardsIn, fx.CardsDealt, fx.WidowTaken),
    *(fx.RunPlayed, fx.ToDeal, fx.HandComing, fx.ShortOfAnte, fx.Standings, fx.DealsEven, fx.NightEnded),
    *(fx.PokerUnclaimed, fx.CardsOff),
)
_TAPPED_IN_PLAY = e.Stake | e.Bet | e.WidowEntry | e.Offer | e.Bid | e.Left
# A screen has no commands to quote, and no room for the whole of a hand that was put right.
_FOR_A_TERMINAL = (fx.Corrected, fx.HandCard, fx.CardsOff, fx.CardsDealt, fx.PokerUnclaimed)
_SAY_WHAT_CHANGED = (fx.PotShared, fx.HandDropped, fx.HandPutIn)


class Notice(NamedTuple):
    """What a screen says of one request: a piece of news, or an errand."""

    at: int
    hand: int
    lines: list[Said]
    credit: str = ""
    result: int = 0  # the mark of the result that an errand is from
    joining: int | None = None  # the entry that seated a newcomer, while it is the night's last


class Onlooker(NamedTuple):
    """Who looks at a screen. The board has no player."""

    player: PlayerId | None
    speaks_for: list[PlayerId]
    heard: int  # the moment of the last notice that they have seen
    errands_done: int  # and of the last errand that they have done
    moved_on: int  # the mark of the last result that they have left
    result: int | None  # the mark of the one that they have before them


class Telling:
    """The news of one sight, in one screen's voice."""

    def __init__(self, sight: Sight, voice: Voice, phones: Sequence[Phoned]) -> None:
        self.sight, self.voice, self._phones = sight, voice, phones

    # Notices and errands, the oldest first

    def notices(self, reader: Onlooker) -> list[Notice]:
        """The news that the reader has not seen. It lapses after a whole hand."""
        lately = (done for done in self.sight.news if done.hand >= self.sight.hand.number - 1)
        return [notice for done in lately if done.at > reader.heard and (notice := self.notice(done, reader))]

    def errands(self, reader: Onlooker) -> list[Notice]:
        unsettled = (
            done
            for done in self.sight.news
            if done.at > reader.errands_done or (closing_mark(done) or 0) > reader.moved_on
        )
        found = (self._errand(done, reader) for done in unsettled)
        return [errand for errand in found if errand]

    def notice(self, done: Done, reader: Onlooker) -> Notice | None:
        """The news of one request, without what the reader's own errand says."""
        effects = [effect for effect in done.outcome.effects if _is_news(effect, done, reader)]
        others = [effect for effect in effects if not self._is_errand(effect, done, reader)]
        is_an_errand = len(others) < len(effects)
        if is_an_errand:
            others = [effect for effect in others if not isinstance(effect, fx.StacksNow)]
        if not others:
            return None
        what_changed = () if is_an_errand else self._what_changed(done)
        said = (one for one in all_said(others, self._voice(done)) if one.role not in ("standing", "tip"))
        if not (lines := [*what_changed, *said]):
            return None
        if done.how == "entered" and done.outcome.hand is not None and not done.outcome.after_the_end:
            lines[0] = lines[0]._replace(text=f"Hand {done.outcome.hand}: {lines[0].text}")
        joins = (item.number for item in done.items if item.kind is e.Join and done.how == "entered")
        joining = next(joins, None) if done is self.sight.news[-1] and done.by != reader.player else None
        return Notice(done.at, done.hand, lines, self._whose_doing(done), joining=joining)

    def _errand(self, done: Done, reader: Onlooker) -> Notice | None:
        effects = [effect for effect in done.outcome.effects if self._is_errand(effect, done, reader)]
        if done.at <= reader.errands_done:  # a result is done with only once it has been left
            effects = list(filter(_ends_a_hand, effects))
        if not effects:
            return None
        lines = [
            *self._what_changed(done),
            *self._instructions(effects, done),
            *self._provisos(effects, done),
        ]
        if done.how == "entered":
            lines.insert(
                0, Said("At the end:" if done.items[-1].kind is e.End else f"Hand {done.items[0].hand}:")
            )
        is_news = any(_is_news(effect, done, reader) for effect in done.outcome.effects)
        result = closing_mark(done) if any(map(_ends_a_hand, effects)) else None
        return Notice(done.at, done.hand, lines, self._whose_doing(done) if is_news else "", result or 0)

    def _instructions(self, effects: list[fx.Effect], done: Done) -> Iterator[Said]:
        voice = self._voice(done)
        if done.how == "entered" and done.items[0].kind in (e.Penalty, e.Fine):
            moves = [move for effect in effects for move in chips_to_move(effect, voice.cast)]
            yield Said(f"As a fine, {voice.moves(moves)}.", "instruction")
            return
        for effect in effects:
            said = all_said([effect], voice)
            if isinstance(effect, fx.ResultsChanged) and not effect.called:
                yield Said(f"{_UNLESS_RIGHT}: {voice.moves(effect.moves)}.", "instruction")
            elif isinstance(effect, fx.ThrownIn | fx.SatDown | fx.PotShared):  # which also say why
                yield from said
            else:
                yield from (one for one in said if one.role == "instruction")

    def _provisos(self, effects: list[fx.Effect], done: Done) -> Iterator[Said]:
        """When not to follow an errand: people move chips without tapping Done, and entries are undone."""
        if any(map(_ends_a_hand, effects)):
            yield Said("If that is done already, move nothing.")
        if done.how == "entered" and done.items[0].number in self.sight.withdrawn:
            yield Said("That no longer stands: if it is not done yet, leave it.", "warning")
        for effect in effects:
            is_undone = isinstance(effect, fx.ResultsChanged) and effect.called and done.how == "taken back"
            if is_undone or isinstance(effect, fx.ThrownIn):
                yield Said("Put back only what was really moved.")

    def _voice(self, done: Done) -> Voice:
        """The voice for a request: with the rules of that moment, and the names of this."""
        cast = done.outcome.cast
        return Voice(cast._replace(names={**cast.names, **self.voice.cast.names}), self.voice.you)

    def _whose_doing(self, done: Done) -> str:
        """The credit. A hand's end has none, since whoever counted last did not cause what waited for it."""
        is_a_result = done.how == "entered" and done.items[-1].kind is e.Settle
        is_part_of_the_start = done.how == "entered" and done.items[0].kind is e.Carry
        return "" if is_a_result or is_part_of_the_start or done.by_stand_in else f"By {self.by(done.by)}."

    def _is_errand(self, effect: fx.Effect, done: Done, reader: Onlooker) -> bool:
        """Whether this reader must move something for it, and no screen has told them so."""
        if reader.player is None or done.after_a_count:
            return False
        if _ends_a_hand(effect):
            mark = closing_mark(done) or 0
            if mark <= reader.moved_on or mark == reader.result or mark not in self.sight.marks:
                return False
        elif isinstance(effect, fx.PotWon) and done.by == reader.player and done.items[0].kind is e.Claim:
            return False  # they have just tapped that pot
        actors = who_must_act(effect, done.outcome.cast)
        return any(who_is_told(actor, done, self._phones) == reader.player for actor in actors)

    def _what_changed(self, done: Done) -> Iterator[Said]:
        if done.how == "entered" or any(isinstance(one, _SAY_WHAT_CHANGED) for one in done.outcome.effects):
            return
        hand, sentences = done.items[0].hand, [self.headline(done), *self.by_the_program(done)]
        start = f"Hand {hand} corrected" if done.how == "corrected" else f"Hand {hand}, {done.how}"
        yield Said(f"{start}: {'. '.join(sentences)}.", "headline")
        yield from (Said(f"Taken out: {item.sentence}.") for item in done.gone)

    # The history

    def headline(self, done: Done) -> str:
        """What was asked for, without the program's answers to it."""
        own = [item for item in done.items if not item.automatic]
        if own and own[0].kind is e.Drop:  # the others only moved with it
            own = own[:1]
        if done.by_stand_in:
            own = list(done.items[:1])
        if not own:
            dealt = any(item.kind is e.Holds for item in done.items)
            return "The cards are dealt" if dealt else "The program goes on"
        return ". ".join(map(self._sentence, own))

    def by_the_program(self, done: Done) -> list[str]:
        """The program's answers to a request, but for its deals, which the table may not know."""
        after_the_headline = done.items[1:] if done.by_stand_in else done.items
        answers = (item for item in after_the_headline if item.automatic)
        return [self._sentence(item) for item in answers if item.kind is not e.Holds]

    def _sentence(self, item: Mention) -> str:
        return (
            f"{item.sentence} {item.card}"
            if item.card and item.number in self.sight.standing
            else item.sentence
        )

    def chips_moved(self, done: Done) -> str:
        if done.after_a_count:
            return ""
        cast, voice, said = done.outcome.cast, self._voice(done), list[str]()
        for effect in done.outcome.effects:
            if moves := chips_to_move(effect, cast):
                is_in_doubt = isinstance(effect, fx.ResultsChanged) and not effect.called
                start = f"{_UNLESS_RIGHT}: " if is_in_doubt else ""
                said.append(f"{start}{voice.moves(moves, first=not start)}.")
        return " ".join(said)

    def counts(self, done: Done) -> bool:
        return done.how != "taken back" and done.items[0].number in self.sight.standing

    def credit(self, done: Done) -> str:
        if done.by_stand_in:
            return "by a computer"
        if done.how == "entered" and done.items[0].kind in (e.New, e.Carry):
            return "" if done.by is None else f"begun by {self.by(done.by)}"
        return f"{done.how} by {self.by(done.by)}"

    def by(self, player: PlayerId | None) -> str:
        return HOST if player is None else self.voice.cast.names.get(player, "a guest")


def _ends_a_hand(effect: fx.Effect) -> bool:
    return isinstance(effect, fx.HandSettled) or (isinstance(effect, fx.PotWon) and effect.pot == KITTY)


def _is_news(effect: fx.Effect, done: Done, reader: Onlooker) -> bool:
    if isinstance(effect, fx.StackBelowZero):
        return effect.player in reader.speaks_for
    is_a_mend = any(isinstance(one, fx.CardsIn) and one.again for one in done.outcome.effects)
    if is_a_mend or done.how != "entered":  # the real cards and chips must follow
        return not isinstance(effect, _FOR_A_TERMINAL)
    is_play = isinstance(effect, fx.Entered) and isinstance(effect.entry, _TAPPED_IN_PLAY)
    return not (is_play or isinstance(effect, _ON_THE_SCREEN))
