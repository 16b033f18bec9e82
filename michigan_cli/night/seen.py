"""The check that a request still means what it meant to whoever was looking.

Nobody holds the lock while a person reads a screen or a question. So a request comes with `Seen`: which
night that was, and how many steps it had. Under the lock, the facts that the request rests on are taken
from the night as it was then and as it is now. It goes in only if they are the same.

Ann and Bob both see that Di has not staked, and both tap her stake. A stake rests on the deal and on that
seat's stakes. Ann's goes in, and Bob's is refused, naming Ann's. Cy's own stake, from as old a screen,
rests on nothing that has changed, and goes in.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.describe import in_full
from michigan_cli.game.errors import Refusal, Stale
from michigan_cli.game.ids import digest
from michigan_cli.game.names import PlayerId
from michigan_cli.game.text import listed
from michigan_cli.ledger.auction import bidding_in
from michigan_cli.ledger.fixing import hand_card
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.journal import by_request
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.phase import moment_of_play
from michigan_cli.store.rooms import night_key

Facts = Callable[[Ledger], object]
_MOST_SEARCHED = 200  # steps, for the one that changed the facts


class Seen(NamedTuple):
    """A night as a screen or a question showed it."""

    night: str
    steps: int
    stamp: str  # tells those steps from the steps of a copy that has replaced the night


def seen_in(ledger: Ledger, steps: int | None = None) -> Seen:
    """The night as it is seen now, or as it was when it had that many steps."""
    journal = ledger.journal
    steps = len(journal.steps) if steps is None else steps
    stamp = digest(journal.steps[0].at, journal.steps[steps - 1].at)[:8]
    return Seen(night_key(journal.new), steps, stamp)


def moved_on(what_changed: str) -> Stale:
    """The refusal of an answer to a question that has passed. `what_changed` is a sentence, or empty."""
    cause = f"The table has moved on since that was asked, so nothing was entered. {what_changed}"
    return Stale(cause.strip(), "See where things stand.", r.Show("status"))


def check_same_night(ledger: Ledger, seen: Seen) -> None:
    now = seen_in(ledger, min(max(seen.steps, 1), len(ledger.journal.steps)))
    if seen.night != now.night:
        raise moved_on(f"The night is now {ledger.state.new.name}.")
    if seen != now:
        raise moved_on("Another copy has taken the night's place.")


def check_still_so(ledger: Ledger, seen: Seen, request: r.Request | None = None) -> None:
    """Refuses a request whose facts have changed. Words that are not read yet rest on the phase."""
    check_same_night(ledger, seen)
    since = ledger.journal.steps[seen.steps :]
    if not since:
        return

    def facts(night: Ledger) -> object:
        if request is None:
            return moment_of_play(night)
        return [_facts_of(part, night) for part in r.parts_of(request)]

    then = Ledger(ledger.journal.steps[: seen.steps])
    if facts(then) != facts(ledger):
        raise moved_on(_what_changed(then, since, facts))


def _what_changed(then: Ledger, since: list[e.Step], facts: Facts) -> str:
    """Plays the steps since into the night as it was, and names the last request that changed the facts."""
    if len(since) > _MOST_SEARCHED:
        return ""
    was, said = facts(then), ""
    for steps in by_request(since):
        changed = then.follow(steps)
        if (now := facts(then)) != was:
            was, said = now, _in_a_sentence(then, steps[0], changed)
    return said


def _in_a_sentence(ledger: Ledger, step: e.Step, changed: Iterable[int]) -> str:
    name = ledger.names().__getitem__
    records = [one for one in map(ledger.journal.record, changed) if not isinstance(one.entry, e.Fixed)]
    if isinstance(step, e.Record):
        records = [one for one in records if one.number >= step.number] or records
    own = [one for one in records if not one.automatic]
    what = listed(in_full(one.entry, name) for one in own[:2]) or "the program's moves"
    who = "the host" if isinstance(step, e.Redo) or step.by is None else name(step.by)
    if isinstance(step, e.Record):
        return f"Meanwhile {who} entered: {what}." if own else "Meanwhile the program has moved."
    return f"Meanwhile {who} {'took' if isinstance(step, e.Undo) else 'brought'} back: {what}."


# What each request rests on. What the ledger would refuse anyway need not be here.


def _facts_of(request: r.Single, ledger: Ledger) -> object:
    state = ledger.state
    match request:
        case r.Enter(entries):
            return [_facts_of_entry(entry, state.hand.number, ledger) for entry in entries]
        case r.Fix(int(number), entries=entries) if entries:
            return [_facts_of_entry(entry, number, ledger) for entry in entries]
        case r.Fix():
            return _facts_of_fix(request, ledger)
        case r.FixCards(player):
            return _facts_of_entry(e.Holds(player, 0), state.hand.number, ledger)
        case r.AcceptCount():
            return ledger.deal_id(state.hand.number), state.real_stacks(), state.pots()
        case r.CloseAuction():
            return moment_of_play(ledger), _sale(state.hand), bidding_in(state.hand, state.roster).result
        case r.TakeBack(number) | r.Strike(int(number)):
            return 0 < number < ledger.journal.next_number and ledger.journal.stands(number)
        case r.Strike() | r.Restore():
            return len(ledger.journal.steps)
        case _:
            return moment_of_play(ledger)


def _sale(hand: Hand) -> object:
    return hand.table.widow_owner, hand.offered, hand.widow


def _facts_of_entry(entry: e.Entry, number: int, ledger: Ledger) -> object:
    state = ledger.state
    number = entry.hand if isinstance(entry, e.Drop) else number
    deal, hand = ledger.deal_id(number), state.hand_numbered(number)
    turn = moment_of_play(ledger) if hand is state.hand else deal
    match entry:
        case e.Claim(pot, players):
            # Each holder of a run claims it alone, and one more sharer joins whoever else has meanwhile.
            winners = hand.claims.get(pot, ())
            only_adds = hand.table.rules.holders_share(pot) or (winners and set(winners) < set(players))
            return deal, None if only_adds else winners
        case e.Left(player):
            return turn, hand.counts.get(player)
        case e.Stake(_, player):
            return turn, [stake for stake in hand.stakes if player in (None, stake.player)]
        case e.Bet(amounts):
            return deal, hand is state.hand, [hand.bet_totals.get(seat, 0) for seat, _ in amounts]
        case e.Bid(player):
            return turn, _sale(hand), [bid for bid in hand.bids if bid.player == player]
        case e.Keep() | e.Swap() | e.Offer() | e.Sale():
            return turn, _sale(hand)
        case e.Holds(player):
            # A hand that is put right means the same whatever has been led since.
            size = hand.size(player) if player in hand.table.seats else 0
            return deal, size, player == hand.taker, hand.cards.get(player)
        case e.Lead() | e.Settle():
            return turn
        case e.Skip() | e.Misdeal() | e.Drop() | e.End():
            return deal, bool(state.end)
        case e.Handover() | e.Fine() | e.Rebuy() | e.Adjust():
            return [one.record.number for one in state.events if _is_like(one.record.entry, entry)]
        case e.Rename(player):
            return state.roster.names.get(player)
        case e.SetFacts():
            return state.new.chip_value
        case e.Join(player) | e.Leave(player):
            return player in state.table_for(state.hand.number + 1).seats
    return None


def _is_like(one: e.Entry, other: e.Entry) -> bool:
    return type(one) is type(other) and payers_in(one) == payers_in(other)


def payers_in(entry: e.Entry) -> list[PlayerId]:
    """Whose chips an entry beside the hand takes, or who takes some from the box."""
    match entry:
        case e.Handover(player) | e.Fine(player) | e.Rebuy(player):
            return [player]
        case e.Adjust(changes):
            return [player for player, chips in changes if chips < 0]
    return []


def _facts_of_fix(fix: r.Fix, ledger: Ledger) -> object:
    """The figures that a fix changes, so that another's change to the same hand stands beside it."""
    number = fix.hand or ledger.state.hand.number
    try:
        card = hand_card(ledger, number)
    except Refusal:
        return None
    out = [seat for seat, cards in card.left.items() if not cards]
    return (
        ledger.deal_id(number),
        card.seats,
        None if fix.dealer is None else card.dealer,
        None if fix.widow is None else card.widow,
        card.stakes if fix.stakes else None,
        [card.bets.get(seat) for seat, _ in fix.bets],
        [card.winners.get(claim.pot) for claim in fix.claims],
        [card.left.get(seat) for seat, _ in fix.left],
        out if fix.left else None,
        [entry in card.others for entry in fix.remove],
    )
