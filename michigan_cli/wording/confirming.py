"""What a phone says before it does something large: what will go, and whose scores change."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.money import Money
from michigan_cli.game.text import counted, pairs, signed
from michigan_cli.night.foresight import Foresight
from michigan_cli.night.news import Mention
from michigan_cli.night.views import SeatView
from michigan_cli.wording.notices import HOST
from michigan_cli.wording.voice import Voice

_MOST_NAMED = 6


class Warned(NamedTuple):
    """A question that a yes answers."""

    title: str
    lines: list[str]
    yes: str


def before(found: Foresight, view: SeatView, voice: Voice) -> Warned:
    title, lines, yes = _about(found, view, voice)
    if found.for_others:
        verb = "have their own phones" if found.for_others[1:] else "has their own phone"
        lines = [*lines, f"{voice.names(found.for_others)} {verb} on."]
    return Warned(title, [*lines, *consequences(found, voice)], yes)


def _about(found: Foresight, view: SeatView, voice: Voice) -> Warned:
    request, entries = found.request, r.entries_in(found.request)
    throws_in = [f"Hand {view.hand} has begun, so it is thrown in."] if isinstance(request, r.Several) else []
    adding = [f"{sentence}." for sentence in found.adding]
    if isinstance(request, r.TakeBack):
        return Warned("Take this back?", [], "Take it back")
    if found.alike:
        item, by = found.alike
        already = f"{HOST.capitalize() if by is None else voice.name(by, True)} entered this already"
        return Warned("Is this another one?", [f"{already}: {item.sentence}."], "Yes, enter another")
    match entries[-1] if entries else None:
        case e.Misdeal():
            lines = ["The same player deals again. The antes stay down, and count again from the next entry."]
            return Warned(f"Throw hand {view.hand} in?", lines, "Call the misdeal")
        case e.Skip() if isinstance(request, r.Fix) and request.hand:
            has_later = request.hand < view.hand + view.open
            later = " Later hands move down one, and may get other dealers." if has_later else ""
            lines = [f"It passes the deal, and moves no chip until Fix a hand fills it in.{later}"]
            return Warned(f"Put a hand in as hand {request.hand}?", lines, "Put it in")
        case e.Skip():
            lines = ["For a hand that was played and not entered. The deal passes, and no chip is counted."]
            return Warned(f"Skip hand {view.hand}?", lines, "Skip it")
        case e.Drop(hand):
            has_later = hand < view.settled + view.open
            lines = ["Later hands move up one, and may get other dealers."] if has_later else []
            return Warned(f"Drop hand {hand}?", lines, "Drop it")
        case e.Leave(player):
            lines = [f"That holds once hand {view.hand} is settled."] * found.waits
            again = ["The others deal again, and tap in their new cards."] * bool(throws_in)
            yes = "Yes, I leave" if player == voice.you else f"Yes, {voice.does(player, 'leave')}"
            return Warned(f"{voice.does(player, 'leave')} the table?", [*throws_in, *again, *lines], yes)
        case e.End():
            lines = ["The pots that are left are split evenly, and each phone shows who pays whom."]
            return Warned("End the night?", [*throws_in, *lines], "End it for everyone")
        case e.Rename(_, old, name):
            lines = [f"{old}'s score and debts for this night are then {name}'s."]
            return Warned(f"{old} is called {name}?", lines, "Change the name")
        case e.SetFacts(chip_value=Money() as value):
            was = f"It was {view.chip_value.shown(1)}. " if view.chip_value else ""
            lines = [f"{was}It holds for the whole night, and so changes what everyone pays."]
            return Warned(f"A chip is worth {value.shown(1)}?", lines, "Change the value")
        case e.Holds():
            # Which of them would fall depends on hidden cards.
            won = pairs((one.pot.label, voice.names(one.winners)) for one in view.pots if one.winners)
            leads = counted(len(view.runs), "lead")
            lines = [f"The runs are played again. Of the {leads} so far, those that no longer fit go."]
            at_stake = [f"These pots may go back, which changes the winners' scores: {won}."] if won else []
            return Warned("Put your hand right?", [*lines, *at_stake], "Put it right")
        case e.Settle():
            left = pairs(
                (voice.name(row.player), row.cards) for row in view.players if row.seated and not row.computer
            )
            lines = [f"Cards left: {left}.", "Once it is settled, no card can be put right."]
            return Warned("Do everyone's real cards agree?", lines, "Yes, settle it")
    if isinstance(request, r.Fix) and request.hand:
        return Warned(f"Change hand {request.hand}?", adding, "Change it")
    return Warned("Answer for someone else?", adding, "Yes, enter it")


def consequences(found: Foresight, voice: Voice) -> Iterator[str]:
    if going := _named(found.going):
        yield f"This goes: {going}"
    if coming_back := _named(found.coming_back):
        yield f"This counts again: {coming_back}"
    if found.scores is not None:
        yield score_changes(found, voice)


def score_changes(found: Foresight, voice: Voice) -> str:
    changes = (found.scores or {}).items()
    scores = pairs((voice.name(who), f"{signed(was)} → {signed(now)}") for who, (was, now) in changes)
    return f"Scores: {scores}." if scores else "No score changes."


def _named(items: Sequence[Mention]) -> str:
    """The entries as sentences, without the program's deals, or counts that a settle repeats."""
    is_settled = (
        any(item.kind is e.Settle for item in items) and sum(item.kind is e.Left for item in items) > 1
    )
    sentences = [
        item.sentence
        for item in items
        if not (
            item.kind is e.Fixed
            or (item.kind is e.Holds and item.automatic)
            or (item.kind is e.Left and is_settled)
        )
    ]
    if len(sentences) > _MOST_NAMED + 1:
        sentences[_MOST_NAMED:] = [f"And {len(sentences) - _MOST_NAMED} more entries"]
    return " ".join(f"{sentence}." for sentence in sentences)


# What is no entry of the night


def before_freeing(name: str, is_own: bool) -> Warned:
    if is_own:
        lines = ["This phone gives up the seat, and you can tap another name."]
        return Warned(f"You are not {name}?", lines, "Give up the seat")
    lines = [f"{name}'s phone loses the seat, and the others tap for {name}. No score changes."]
    return Warned(f"Free {name}'s seat?", lines, "Free it")


def before_standing_in(name: str, is_live: bool) -> Warned:
    lines = [
        f"It chooses {name}'s leads in this hand, and neither swaps nor bids. {name} wins or pays for them.",
        f"Its leads cannot be taken back. It stops when {name} taps again.",
        *[f"{name} has their own phone on."] * is_live,
    ]
    return Warned(f"A computer plays on for {name}?", lines, "Let it play")


def before_paying(payer: str, payee: str, amount: str) -> Warned:
    lines = [f"{payer} or {payee} could tap this on their own phone. No score changes."]
    return Warned(f"Has {payer} paid {payee} {amount}?", lines, "Yes, it is paid")


def before_unpaying(payment: str) -> Warned:
    return Warned("Take this payment back?", [f"{payment}. It is then owed again."], "Take it back")


def before_playing_on(night: str, hand: int) -> Warned:
    lines = [f"No new night begins. Every phone goes back to hand {hand} of that one, with its scores."]
    return Warned(f"Play on in {night}?", lines, "Play on in it")


def before_going_back(night: str) -> Warned:
    lines = [f"The night {night} goes to the bin, and every phone returns to the one before. Payments stay."]
    return Warned("Take this new night back?", lines, "Take it back")


def before_taking_a_name(name: str, is_present: bool, is_own: bool) -> Warned:
    title = f"{name} is at the table already" if is_present else f"{name} has played tonight"
    lines = [f"That seat has {name}'s score. Another {name} needs another name, with an initial say."]
    return Warned(title, lines, f"I am that {name}" if is_own else f"It is that {name}")
