"""A line of an answer, and the voice that it is said in: the host's, or one player's own."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from michigan_cli.game.effects import Cast, Move, Pile, Plays, Scores
from michigan_cli.game.errors import Suggestion
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY, POKER, Pot, pot_noun
from michigan_cli.game.text import glued, listed, pairs, signed

# An instruction is for someone to act on. A standing repeats what a board shows.
Role = Literal["headline", "news", "instruction", "standing", "tip", "warning"]


class Said(NamedTuple):
    """A line of an answer. Front ends choose and style it by its role, never by its text."""

    text: str
    role: Role = "news"
    suggestion: Suggestion | None = None  # the text reads well without it
    run: Plays = ()  # that it calls, for showing one card at a time
    between: tuple[str, ...] = ()  # the text before each of those cards, and after the last


def pot_name(pot: Pot) -> str:
    return {POKER: "the poker pot", KITTY: "the kitty"}.get(pot, pot.label)


def pots_text(pots: Mapping[Pot, int]) -> str:
    return pairs((pot.label, chips) for pot, chips in pots.items())


class Voice(NamedTuple):
    cast: Cast
    you: PlayerId | None = None

    def name(self, pile: Pile, first: bool = False) -> str:
        """A pile's name, which may come `first` in its sentence. A player's name is never given a capital."""
        if isinstance(pile, int) and pile != self.you:
            return self.cast.names[pile]
        word = pot_name(pile) if isinstance(pile, Pot) else "you" if pile == self.you else f"the {pile}"
        return word[0].upper() + word[1:] if first else word

    def names(self, players: Iterable[PlayerId], first: bool = False, last: str = "and") -> str:
        return listed((self.name(player, first and not place) for place, player in enumerate(players)), last)

    def does(self, pile: Pile, verb: str, first: bool = True) -> str:
        """A pile with its verb: "You pay", or "Bob pays"."""
        return f"{self.name(pile, first)} {verb}{'' if pile == self.you else 's'}"

    def figures(self, figures: Scores) -> str:
        return pairs((self.name(player), figure) for player, figure in figures.items())

    def scores(self, scores: Scores) -> str:
        return pairs((self.name(player), signed(score)) for player, score in scores.items())

    def moves(self, moves: Sequence[Move], first: bool = False) -> str:
        """Moves of chips, in words. The same chips on or off every pot are said once."""
        parts: list[str] = []
        every, each = set(self.cast.rules.pots), f"each {pot_noun(self.cast.rules.pots)}"

        def alike(move: Move) -> object:
            return *("pots" if isinstance(pile, Pot) else pile for pile in move[:2]), move[2]

        for _, group in groupby(moves, key=alike):
            same, starts = list(group), first and not parts
            source, target, chips = same[0]
            if same[1:] and {move[1] for move in same} == every and not isinstance(source, Pot):
                parts.append(f"{self.does(source, 'put', starts)} {chips} on {each}")
            elif same[1:] and {move[0] for move in same} == every and isinstance(target, int):
                parts.append(f"{self.does(target, 'take', starts)} {chips} from {each}")
            else:
                parts += [self._move(move, starts and not place) for place, move in enumerate(same)]
        return listed(map(glued, parts))

    def _move(self, move: Move, first: bool) -> str:
        source, target, chips = move
        if isinstance(target, int):
            if isinstance(source, int):
                return f"{self.does(source, 'hand', first)} {self.name(target)} {chips}"
            return f"{self.does(target, 'take', first)} {chips} from {self.name(source)}"
        if isinstance(source, Pot) or source == "box":
            return f"{'Move' if first else 'move'} {chips} from {self.name(source)} to {self.name(target)}"
        onto = isinstance(target, Pot) and target.is_card_pot
        return f"{self.does(source, 'put', first)} {chips} {'on' if onto else 'in'} {self.name(target)}"
