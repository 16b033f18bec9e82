"""The questions of a card-by-card hand: a private hand, a lead, and limits for the widow."""

from datetime import date

from michigan_cli.cli.session import Session
from michigan_cli.game.cards import Cards, grouped, read_hand, sorted_hand
from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import counted, read_whole
from michigan_cli.ledger.auction import bidding_in
from michigan_cli.ledger.hand_checks import check_seated
from michigan_cli.ledger.secrecy import own_cards
from michigan_cli.ledger.turns import out_of_turn
from michigan_cli.night.night import Night
from michigan_cli.night.phase import phase_of
from michigan_cli.notation.read_request import read_holder, read_request
from michigan_cli.notation.scene import scene_of
from michigan_cli.notation.vocabulary import Line

HOW_TO_TYPE = "Type each suit's ranks (2-9 t j q k a), then its letter (c d h s)."
UNSEEN = "They stay hidden. To have them read back in private, end with ?"
_READ_BACK = "?"


def ask_hand(session: Session, line: Line, night: Night) -> Line:
    ledger = night.read()
    state, scene, question = ledger.state, scene_of(ledger, date.today()), phase_of(ledger)
    keyboard = session.keyboard
    if line.words:
        player, cards = read_holder(line, scene)
    else:
        waited_for = state.roster.name(question.seats[0]) if question.what == "holds" else None
        with keyboard.unseen():
            player, cards = session.ask(
                line, "Whose hand?", lambda text: read_holder(line.plus([text]), scene), waited_for
            )
    line = line._replace(words=[state.roster.name(player)])
    if cards and not cards.endswith(_READ_BACK):
        return line.plus([cards])
    check_seated([player], state.table, state.roster)
    if state.roster.is_computer(player) or state.new.program_deals:
        raise Refusal(
            "The program deals that seat's cards.", "Type only the hands of people with real cards."
        )
    if cards:
        return read_back(session, line, night, cards)
    if keyboard.on_terminal:
        session.remark(f"Everyone but {line.words[0]}, look away from the keys.", "bold")
        session.remark(f"{HOW_TO_TYPE} {UNSEEN}")
        if player in state.hand.cards:
            session.remark("A bare ? reads back the hand that is in. WRONG=RIGHT puts one card right.")
    with keyboard.unseen():
        prompt = f"{line.words[0]}, your {counted(state.hand.size(player), 'card')}:"
        return session.ask(line, prompt, lambda text: _tried(night, read_back(session, line, night, text)))


def read_back(session: Session, line: Line, night: Night, typed: str) -> Line:
    """The line with these cards. If they end in a question mark, their owner checks them first."""
    keyboard, cards, name = session.keyboard, _cards_in(typed), line.words[0]
    if not (typed.endswith(_READ_BACK) and keyboard.on_terminal) or "=" in cards:
        return line.plus([cards or typed])
    state = night.read().state
    player = state.roster.find(name, state.table.seats)
    if not cards and not own_cards(state, player):
        raise Refusal(f"No cards of {name} are there to read back.", "Type the hand, and then the ?")
    hand = read_hand(cards) if cards else state.hand.cards[player]
    with keyboard.private_screen(), keyboard.unseen():
        keyboard.read(f"Everyone but {name}, look away. Then press Enter.")
        while True:
            session.remark(f"For {name} only, {counted(hand.bit_count(), 'card')}:", "bold")
            for row in sorted_hand(hand):
                session.remark(f"  {row}")
            again = session.ask(line, "Enter if that is right, or type them again:", _hand_unless_yes, "yes")
            if not again:
                return line.plus([grouped(hand)])
            hand = again


def _cards_in(typed: str) -> str:
    return typed.rstrip(f"{_READ_BACK} ")


def _hand_unless_yes(typed: str) -> Cards:
    return 0 if typed.lower() in ("y", "yes") else read_hand(_cards_in(typed))


def _tried(night: Night, line: Line) -> Line:
    night.try_out(read_request(line, night.read(), date.today()))
    return line


def ask_lead(session: Session, line: Line, night: Night) -> Line:
    ledger = night.read()
    question, roster = phase_of(ledger), ledger.state.roster
    if question.what in ("program", "deal", "over"):
        return line
    if question.what != "lead":
        raise out_of_turn(ledger.state.hand, roster)
    with session.keyboard.unseen():
        prompt = f"{roster.name(question.seats[0])} leads which suit?"
        return session.ask(line, prompt, lambda text: _tried(night, line.plus([text])))


def ask_limits(session: Session, line: Line, night: Night) -> Line:
    state = night.read().state
    bidding = bidding_in(state.hand, state.roster)
    leading = [] if bidding.leader is None else state.roster.people([bidding.leader])
    for name in map(state.roster.name, [*bidding.still_in, *leading]):
        limit = session.ask(line, f"The most that {name} will pay?", read_bid, "0")
        line = line.plus([f"{name}={limit}"])
    # With no person to bid, the computers bid among themselves.
    return line if line.words else line.plus([f"{state.roster.name(state.table.dealer)}=0"])


def read_bid(text: str) -> int:
    """Its error repeats nothing, since a hand may be typed here by mistake."""
    try:
        return read_whole(text, "A bid")
    except Refusal:
        raise Refusal(
            "A bid is a whole number of chips, up to a million.", "Type a number, or 0 to pass."
        ) from None
