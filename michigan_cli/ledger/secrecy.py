"""Who may know what. Views, the history and exports ask here before they show a card or the seed."""

from michigan_cli.game import entries as e
from michigan_cli.game.cards import Cards
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.replayed import Replayed
from michigan_cli.ledger.state import State
from michigan_cli.ledger.turns import current_turn


def has_secrets(state: State) -> bool:
    """Whether hands are hidden at this table, or are about to be typed."""
    return current_turn(state) is not None


def own_cards(state: State, viewer: PlayerId | None) -> Cards:
    """What that person still holds. Nobody looks at a computer's cards."""
    hand = state.hand
    if viewer is None or state.roster.is_computer(viewer):
        return 0
    return hand.cards.get(viewer, state.hands_so_far().get(viewer, 0)) & ~(
        hand.play.played if hand.play else 0
    )


def legal_leads(state: State, viewer: PlayerId | None) -> Cards:
    turn, play = current_turn(state), state.hand.play
    on_lead = turn is not None and turn.what == "lead" and turn.seats == [viewer]
    return play.legal & own_cards(state, viewer) if play and on_lead else 0


def is_private(night: Replayed, record: e.Record) -> bool:
    """Whether it is a secret: a hand, or a lead that was taken back, until the hand is settled."""
    if (
        not isinstance(record.entry, e.Holds | e.HoldsSoFar | e.Lead)
        or night.hand_of(record) < night.state.hand.number
    ):
        return False
    return not isinstance(record.entry, e.Lead) or not night.journal.stands(record.number)


def showed_cards(night: Replayed, record: e.Record) -> bool:
    """Whether someone saw a card by this entry, which taking it back would hide again."""
    entry, state = record.entry, night.state
    if not isinstance(entry, e.HandEntry):
        return False
    hand = state.hand_numbered(night.hand_of(record))
    if isinstance(entry, e.Holds) and not state.roster.is_computer(entry.player):
        is_a_mend = record.place != record.number  # which plays the runs again
        is_the_widow = entry.player == hand.taker and entry.cards != hand.put_down
        if record.automatic or is_the_widow or (is_a_mend and hand.shown_by):
            return True
    wins_were_shown = bool(hand.wins) and record.number == hand.shown_by
    return wins_were_shown or isinstance(entry, e.Lead) or (isinstance(entry, e.Settle) and entry.played)


def private_records(state: State) -> list[e.Record]:
    """What a file of the night must leave out."""
    return state.hand.records if state.hand.by_cards else []


def seed_is_public(state: State) -> bool:
    """Whether the seed may be shown. It gives away every deal still to come."""
    return state.end is not None
