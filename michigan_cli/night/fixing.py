"""The form for putting a hand right: its figures, what each may become, and the request that saves them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, TypeVar

from michigan_cli.game import entries as e
from michigan_cli.game.effects import HandCard, Outcome
from michigan_cli.game.errors import Suggestion
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY, POKER, Pot
from michigan_cli.game.requests import Begin, Fix, enter, put_in
from michigan_cli.game.table import largest_hand
from michigan_cli.ledger.fixing import hand_card
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.night import Night
from michigan_cli.night.seen import Seen, seen_in

Key = TypeVar("Key")
FigureValue = PlayerId | tuple[PlayerId, ...] | e.WidowEntry | int | bool | None
FormValues = Mapping[str, int | Sequence[int]]  # by each figure's key: a number, a choice's place, or sharers


class Figure(NamedTuple):
    """One row of the form. `about` is the pot, the player, or the number of the other entry."""

    what: Literal["dealer", "widow", "price", "stake", "bet", "pot", "left", "other"]
    about: Pot | int | None
    value: FigureValue  # for "other", whether the entry stays in
    was: FigureValue
    choices: tuple[FigureValue, ...] = ()  # none for a number of chips
    shared: bool = False  # several players may have won it, so any set of the single choices is a value too

    @property
    def key(self) -> str:
        about = self.about.code if isinstance(self.about, Pot) else self.about
        return self.what if about is None else f"{self.what}:{about}"


class WayOut(NamedTuple):
    """What else may have gone wrong. The front end asks for what a `Begin` lacks."""

    what: Literal["never happened", "missing before", "missing after", "stacks"]
    request: Suggestion


class HandForm(NamedTuple):
    card: HandCard  # as it is stored
    fix: Fix  # the changes so far, and the request that saves them
    hands: int  # how many there are to step through
    has_stacks: bool
    seen: Seen  # the night that the card is from

    @property
    def figures(self) -> list[Figure]:
        """The form's rows. Of a hand played card by card, only the other entries can be changed."""
        card, fix = self.card, self.fix
        others = [Figure("other", n, n not in fix.remove, True, (True, False)) for n in card.others]
        return others if card.by_cards else [*self._before_play(), *self._of_play(), *others]

    @property
    def owner(self) -> PlayerId:
        """The widow's owner, by the dealer that the form has now."""
        seats, dealer = self.card.seats, self.card.dealer if self.fix.dealer is None else self.fix.dealer
        return seats[self.card.rules.owner_seat(seats.index(dealer), len(seats))]

    def _before_play(self) -> Iterator[Figure]:
        card, fix = self.card, self.fix
        yield Figure(
            "dealer", None, card.dealer if fix.dealer is None else fix.dealer, card.dealer, card.seats
        )
        for pot, chips in card.stakes.items():
            yield Figure("stake", pot, dict(fix.stakes).get(pot, chips), chips)
        if card.rules.widow == "auction":
            widow, was = fix.widow or card.widow, card.widow
            price = widow.chips if isinstance(widow, e.Sale) else was.chips if isinstance(was, e.Sale) else 1
            yield Figure(
                "widow", None, widow, was, (e.Keep(), e.Swap(), *(e.Sale(seat, price) for seat in card.seats))
            )
            if isinstance(widow, e.Sale):
                yield Figure("price", None, price, was.chips if isinstance(was, e.Sale) else None)
        bettors = card.seats if POKER in card.rules.pots else ()
        for seat in bettors:
            yield Figure(
                "bet", seat, dict(fix.bets).get(seat, card.bets.get(seat, 0)), card.bets.get(seat, 0)
            )

    def _of_play(self) -> Iterator[Figure]:
        card, named = self.card, {claim.pot: claim.players for claim in self.fix.claims}
        for pot, winners in card.winners.items():
            if pot != KITTY:
                yield Figure(
                    "pot",
                    pot,
                    named.get(pot, winners),
                    winners,
                    ((), *((seat,) for seat in card.seats)),
                    card.rules.may_share(pot),
                )
        counts = tuple(range(largest_hand(len(card.seats), card.rules) + 1))
        if card.stage not in ("settled", "skipped"):
            return
        for seat in card.seats:
            yield Figure(
                "left", seat, dict(self.fix.left).get(seat, card.left.get(seat)), card.left.get(seat), counts
            )

    def changed(self, figure: Figure, value: FigureValue) -> "HandForm":
        """The form with one figure changed.

        Nothing is checked until it is tried or saved, since changes may be possible only together.
        """
        fix, about, is_back = self.fix, figure.about, value == figure.was

        match figure.what, about, value:
            case "dealer", _, int(player):
                fix = replace(fix, dealer=None if is_back else PlayerId(player))
            case "widow", _, e.Keep() | e.Swap() | e.Sale() as widow:
                fix = replace(fix, widow=None if is_back else widow)
            case "price", _, int(chips) if isinstance(sale := fix.widow or self.card.widow, e.Sale):
                sold = e.Sale(sale.player, max(chips, 1))
                fix = replace(fix, widow=None if sold == self.card.widow else sold)
            case "stake", Pot() as pot, _:
                fix = replace(fix, stakes=_with_number(fix.stakes, pot, None if is_back else value))
            case "bet", int(player), _:
                fix = replace(fix, bets=_with_number(fix.bets, PlayerId(player), None if is_back else value))
            case "left", int(player), _:
                fix = replace(fix, left=_with_number(fix.left, PlayerId(player), None if is_back else value))
            case "pot", Pot() as pot, tuple(winners):
                claims = [claim for claim in fix.claims if claim.pot != pot]
                fix = replace(fix, claims=tuple(claims if is_back else [*claims, e.Claim(pot, winners)]))
            case "other", int(number), _:
                fix = replace(
                    fix, remove=tuple(sorted({*fix.remove, number} - ({number} if value else set())))
                )
        return self._replace(fix=fix)

    @property
    def ways_out(self) -> list[WayOut]:
        hand, stage = self.card.hand, self.card.stage
        is_over = stage in ("settled", "skipped")
        ways = [WayOut("missing before", put_in(e.Skip(), hand))]
        if stage != "coming":
            ways.insert(0, WayOut("never happened", enter(e.Drop(hand) if is_over else e.Misdeal())))
        if is_over:
            ways.append(WayOut("missing after", put_in(e.Skip(), hand + 1)))
        return [*ways, WayOut("stacks", Begin(e.Count if self.has_stacks else e.Adjust))]

    @property
    def uncounted(self) -> list[PlayerId]:
        """Whose cards left a skipped hand still needs, once its filling in has begun."""
        fix, card, counts = self.fix, self.card, dict(self.fix.left)
        if card.stage != "skipped" or not (fix.claims or fix.widow or fix.bets or counts):
            return []
        if 0 in counts.values() and not card.rules.per_card:
            return []
        return [seat for seat in card.seats if seat not in counts]

    def filled_in(self, values: FormValues) -> "HandForm":
        form = self
        # A price is a figure only once the widow is sold.
        for key, value in sorted(values.items(), key=lambda item: item[0] == "price"):
            figure = next((one for one in form.figures if one.key == key), None)
            if figure is None:
                continue
            if not isinstance(value, int):
                form = form.changed(figure, tuple(map(PlayerId, value))) if figure.shared else form
            elif value < len(figure.choices) or not figure.choices:
                form = form.changed(figure, figure.choices[value] if figure.choices else value)
        return form

    def tried(self, night: Night) -> Outcome | None:
        """What saving would do, with the new scores in its `ResultsChanged`. It refuses as saving would."""
        return None if self.fix.is_empty else night.try_out(self.fix)


def hand_form(ledger: Ledger, number: int | None = None) -> HandForm:
    """The form for a hand: by default the open one, or else the last settled."""
    state = ledger.state
    hands = max(len(state.settled) + state.hand.open, 1)
    card = hand_card(ledger, hands if number is None else number)
    return HandForm(card, Fix(card.hand), max(hands, card.hand), state.new.chips is not None, seen_in(ledger))


def _with_number(
    pairs: tuple[tuple[Key, int], ...], key: Key, value: FigureValue
) -> tuple[tuple[Key, int], ...]:
    others = [pair for pair in pairs if pair[0] != key]
    return tuple([*others, (key, value)] if isinstance(value, int) else others)
