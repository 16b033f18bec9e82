"""Which of a player's requests are too large for one blind tap, and what such a one would do.

A request is large if it takes back or changes more than its own line, acts for someone who could tap it
themselves, or is just like what another has entered. It is then tried and forgotten, and the player is
shown the result before anything is stored.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.describe import in_full
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.position import position
from michigan_cli.ledger.secrecy import has_secrets
from michigan_cli.ledger.state import State
from michigan_cli.night.entering import carry_out
from michigan_cli.night.news import Mention, mention_of
from michigan_cli.night.players import acts_for

_ALWAYS_LARGE = e.Misdeal | e.Skip | e.Drop | e.Leave | e.End | e.Rename | e.SetFacts
# In a hand with hidden cards, trying one of these would tell what only entering it may.
_SHOWS_MORE = e.Stake | e.Bet | e.Keep | e.Swap | e.Offer | e.Bid | e.Holds | e.Lead | e.Settle


class Foresight(NamedTuple):
    """What a request would do."""

    request: r.Request
    adding: list[str]  # its entries, each as a sentence
    going: list[Mention]  # entries that would cease to count
    coming_back: list[Mention]
    scores: dict[PlayerId, tuple[int, int]] | None  # that would change, from and to; None if that is hidden
    waits: bool = False  # for the end of the hand
    for_others: tuple[PlayerId, ...] = ()  # who have a live phone of their own
    alike: tuple[Mention, PlayerId | None] | None = None  # what another has entered already, and who
    other_bets: Mapping[PlayerId, int] = {}  # those of its bets that `alike` does not have

    @property
    def facts(self) -> object:
        """All that a player agrees to. Who is looking at their phone is no part of that."""
        changes = [(player, now - was) for player, (was, now) in (self.scores or {}).items()]
        numbers = [[item.number for item in items] for items in (self.going, self.coming_back)]
        return self.request, numbers, changes, self.alike and self.alike[0].number, self.waits


def if_large(
    ledger: Ledger, request: r.Request, player: PlayerId, live: Collection[PlayerId]
) -> Foresight | None:
    """What a large request would do, or None for one that may go in at once. It refuses as that would."""
    state = ledger.state
    for_others = tuple(seat for seat in acts_for(state, request, player) if seat in live)
    alike = _entered_by_another(state, request, player)
    is_large = bool(for_others or alike) or _is_always_large(request) or _replaces(state, request, player)
    own = _concerns(state, request)
    if not is_large and own is None:
        return None
    found = foresee(ledger, request)._replace(for_others=for_others)
    if alike:
        mention = mention_of(ledger, alike, ledger.names())
        return found._replace(alike=(mention, alike.by), other_bets=_bets_beyond(alike.entry, request))
    changes_other_scores = any(who not in (own or ()) for who in found.scores or ())
    return found if is_large or changes_other_scores else None


def _bets_beyond(entered: e.Entry, request: r.Request) -> dict[PlayerId, int]:
    """The request's bets, less those that the entry has already."""
    told = entered.amounts if isinstance(entered, e.Bet) else ()
    bets = (bet for one in r.entries_in(request) if isinstance(one, e.Bet) for bet in one.amounts)
    return dict(bet for bet in bets if bet not in told)


def _is_always_large(request: r.Request) -> bool:
    if isinstance(request, r.Fix):
        another_went_out = any(not cards for _, cards in request.left)
        if request.claims or another_went_out:
            return True
    return isinstance(request, r.TakeBack) or r.has_entry(request, _ALWAYS_LARGE)


def _replaces(state: State, request: r.Request, player: PlayerId) -> bool:
    """Whether it replaces what another said for a third person, or cards that play rests on."""
    hand = state.hand
    for entry in r.entries_in(request):
        if isinstance(entry, e.Holds):
            return entry.player in hand.cards and bool(hand.plays or hand.wins)
        if isinstance(entry, e.Left | e.Stake) and entry.player != player:
            by_others = (record.entry for record in hand.records if record.by != player)
            said = (
                one for one in by_others if isinstance(one, e.Left | e.Stake) and type(one) is type(entry)
            )
            return any(one.player == entry.player for one in said)
    return False


def _concerns(state: State, request: r.Request) -> set[PlayerId] | None:
    """Whose scores a correction may change as part of its own line. None if it is no correction."""
    match request:
        case r.Fix(entries=(e.Claim(_, winners),)):
            return set(winners)
        case r.Fix(int(number), left=left):
            out = state.hand_numbered(number).out
            return {*dict(left), *([] if out is None else [out])}
    return None


def _entered_by_another(state: State, request: r.Request, player: PlayerId) -> e.Record | None:
    """The last entry just like this one, in this hand or beside the one before, if another made it."""
    hands = range(max(state.hand.number - 1, 1), state.hand.number + 1)
    beside = [event.record for hand in hands for event in state.events_of(hand)]
    entries = r.entries_in(request)
    for record in reversed([*beside, *state.hand.records]):
        if any(_is_the_same_event(entry, record.entry) for entry in entries) and record.by != player:
            return record
    return None


def _is_the_same_event(entry: e.Entry, other: e.Entry) -> bool:
    match entry, other:
        case e.Bet(amounts), e.Bet(others):
            return not set(amounts).isdisjoint(others)
        case e.Handover(), e.Handover():
            return (entry.payer, entry.payee, entry.chips) == (other.payer, other.payee, other.chips)
        case e.Fine(), e.Fine():
            return (entry.player, entry.pot, entry.chips) == (other.player, other.pot, other.chips)
        case e.Adjust(), e.Adjust():
            return set(entry.changes) == set(other.changes)
    return isinstance(entry, e.Rebuy) and entry == other


def foresee(ledger: Ledger, request: r.Request) -> Foresight:
    """What it would do. It is tried, and may be refused, unless that could tell of hidden cards."""
    journal, names, is_secret = ledger.journal, ledger.names(), has_secrets(ledger.state)
    entries, is_play = r.entries_in(request), not isinstance(request, r.Fix)
    if is_secret and is_play and r.has_entry(request, _SHOWS_MORE):
        return Foresight(request, [in_full(one, names.__getitem__, True) for one in entries], [], [], None)
    steps, was = len(journal.steps), position(ledger).scores
    stood, first_new = {record.number for record in journal.latest_first()}, journal.next_number
    try:
        for part in r.parts_of(request):
            if is_secret:
                ledger.carry_out(part)  # without the computers' answers
            else:
                carry_out(ledger, part)
        stands = {record.number for record in journal.latest_first() if record.number < first_new}
        added = [one for one in journal.records[first_new - 1 :] if not isinstance(one.entry, e.Fixed)]
        with_newcomers = ledger.names()
        adding = [mention_of(ledger, record, with_newcomers).sentence for record in added]
        now, waits = position(ledger).scores, any(record.waits for record in added)
    finally:
        ledger.forget_after(steps)

    def items(numbers: set[int]) -> list[Mention]:
        return [mention_of(ledger, journal.record(number), names) for number in sorted(numbers)]

    scores = {who: (was.get(who, 0), now.get(who, 0)) for who in was | now}
    changed = {who: both for who, both in scores.items() if both[0] != both[1]}
    return Foresight(request, adding, items(stood - stands), items(stands - stood), changed, waits)
