"""What the room asks back, when a tap is large or could mean two things. Nothing is changed by asking.

Each answer is a tap of its own. A yes is the same tap again, with a digest of what it was told.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from michigan_cli.game import requests as r
from michigan_cli.game.ids import digest
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot
from michigan_cli.night.counting import Comparison
from michigan_cli.night.foresight import Foresight
from michigan_cli.night.views import SeatView
from michigan_cli.room.taps import Tap, claim_sheet
from michigan_cli.wording import phone as wording
from michigan_cli.wording.confirming import Warned
from michigan_cli.wording.opening import may_be_known
from michigan_cli.wording.table import guesses
from michigan_cli.wording.voice import Voice


class Button(NamedTuple):
    label: str
    tap: Mapping[str, object] = {}
    sheet: str = ""  # that it opens, if it is no tap


class AskFirst(Exception):
    """Raised to give a tap a question in place of an answer."""

    def __init__(
        self, title: str, lines: Sequence[str], buttons: Sequence[Button], keypad: bool = False
    ) -> None:
        super().__init__(title)
        self.title, self.lines, self.buttons, self.keypad = title, lines, buttons, keypad


def make_sure(tap: Tap, warned: Warned, *facts: object, or_else: Sequence[Button] = ()) -> None:
    """Asks, unless this tap is the yes to a question about the same facts."""
    if tap.sure != (sure := digest(*facts)):
        changed = _if_asked_before(tap)
        yes = Button(warned.yes, {**tap.sent, "sure": sure})
        raise AskFirst(warned.title, [*changed, *warned.lines], [yes, *or_else])


def enter_only_the_rest(found: Foresight, voice: Voice) -> list[Button]:
    """The button that enters a bet for several without the part that another has entered, if it has one."""
    if not found.other_bets:
        return []
    return [
        Button(wording.only_the_rest(found.other_bets, voice), {"do": "bet", "amounts": found.other_bets})
    ]


def _if_asked_before(tap: Tap) -> list[str]:
    return [wording.CHANGED_MEANWHILE] if tap.sure else []


def is_the_known_one(tap: Tap, name: str, known: str) -> bool:
    """Whether a new name is meant for a known person's. The tap gathers the answers, one name at a time."""
    answers = tap.sent.get("known")
    answers = answers if isinstance(answers, dict) else {}
    if name in answers:
        return bool(answers[name] == known)
    buttons = [
        Button(label, {**tap.sent, "known": {**answers, name: meant}})
        for label, meant in ((f"Yes, it is {known}", known), (f"No, {name} is someone new", name))
    ]
    raise AskFirst(may_be_known(name, known), [], buttons)


def which_hand(view: SeatView, me: PlayerId, pot: Pot, hand: int, mark: int, at_once: bool) -> AskFirst:
    """For a pot that was tapped on a result, once the table has gone on. `at_once` claims it for oneself."""
    phase = view.phase

    def claim(label: str, number: int, directly: bool) -> Button:
        if directly:
            return Button(label, {"do": "claim", "hand": number, "pot": pot.code, "seats": [me]})
        return Button(label, sheet=claim_sheet(number, pot))

    stakes_one = phase.what == "stake" and me in phase.seats and view.rules.free_stake == 1
    if stakes_one and pot in view.rules.card_pots:
        stake = {"do": "stake", "seat": me, "amounts": {pot.code: 1}}
        onward = Button(wording.stake_in_hand(view.hand), stake)
    elif pot in phase.may.claims and me in view.seats:
        onward = claim(wording.claim_in_hand(view.hand, is_over=False), view.hand, at_once)
    else:
        onward = Button(wording.on_to_hand(view.hand), {"do": "move-on", "number": mark})
    late = claim(wording.claim_in_hand(hand, is_over=True), hand, at_once)
    return AskFirst(wording.in_which_hand(pot), [], [onward, late])


def how_many_left(
    tap: Tap, counts: Mapping[PlayerId, int], who: PlayerId, most: int, voice: Voice
) -> AskFirst:
    """The question for the count of someone who did not go out after all."""
    keys = [Button(str(cards), _recount(tap, {**counts, who: cards})) for cards in range(1, most + 1)]
    return AskFirst(wording.cards_left_question(who, voice), [], keys, keypad=True)


def who_went_out(
    tap: Tap, counts: Mapping[PlayerId, int], seats: Sequence[PlayerId], voice: Voice
) -> AskFirst:
    others = [seat for seat in seats if seat not in counts]
    buttons = [Button(voice.cast.names[seat], _recount(tap, {**counts, seat: 0})) for seat in others]
    return AskFirst(wording.WHO_WENT_OUT, [], buttons)


def _recount(tap: Tap, counts: Mapping[PlayerId, int]) -> dict[str, object]:
    return {"do": "recount", "hand": tap.sent["hand"], "amounts": counts}


def chosen_after_counting(tap: Tap, found: Comparison, view: SeatView, voice: Voice) -> r.Request:
    """The guess or the way on that this tap picks. Until it picks one, they are offered."""
    ways: list[tuple[str, r.Request]] = [
        (text, r.Several(guess.requests))
        for text, guess in zip(guesses(found, view), found.guesses, strict=True)
    ]
    if found.off and (way_on := found.way_on):
        ways.append((wording.carry_on(way_on, voice), way_on))
    for _, request in ways:
        if tap.sure == digest(request):
            return request
    buttons = [Button(label, {**tap.sent, "sure": digest(request)}) for label, request in ways]
    if found.off:
        figures = tap.sent.get("stacks", {}) | tap.sent.get("pots", {})
        buttons.append(Button(wording.COUNT_AGAIN, sheet=f"count?{urlencode(figures)}"))
    title, *lines = wording.count_in_words(found, voice)
    raise AskFirst(title, [*_if_asked_before(tap), *lines], buttons)
