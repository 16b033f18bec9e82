"""What the table does next: the coming hand's dealer, antes and deal, or whose turn it is."""

from collections.abc import Iterator

from michigan_cli.game import entries as e
from michigan_cli.game.cards import PACK, SUIT_WORDS, SUITS
from michigan_cli.game.presets import preset_name
from michigan_cli.game.requests import Begin
from michigan_cli.game.text import counted, listed, pairs
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.turns import current_turn, program_is_due, way_on
from michigan_cli.reports.answers.chips import ante_text, pots_text
from michigan_cli.wording.said import Said


def started(books: Books) -> Iterator[Said]:
    new, game = books.new, preset_name(books.table.rules)
    playing = "" if game in (None, "michigan") else f", playing {game}"
    yield Said(f"New night {new.name}{playing}: {books.roster.listed(books.table.seats)}.")
    if new.chips is not None:
        worth = f", worth {new.chip_value.shown(1)} each" if new.chip_value else ""
        yield Said(f"Everyone takes {counted(new.chips, 'chip')}{worth}.")
    elif new.chip_value:
        yield Said(f"A chip is worth {new.chip_value.shown(1)}.")
    if books.has_computers and not new.program_deals:
        yield Said(f"The computers play at level {new.level}. Their chips are one pile, the bank.")
    yield from coming_hand(books)


def where_it_stands(books: Books) -> Said:
    dealer = books.roster.name(books.table.dealer)
    state = "It has ended." if books.end else f"Hand {books.hand.number}: {dealer} deals."
    return Said(f"The current night is {books.new.name}. {state}")


def coming_hand(books: Books, antes_down: bool = False) -> Iterator[Said]:
    hand = books.hand
    ante = "The antes are in." if antes_down else ante_text(books)
    yield Said(f"Hand {hand.number}: {books.roster.name(hand.table.dealer)} deals. {ante}", "strong")
    yield Said(f"Pots with the ante: {pots_text(books.pots_lying())}.")
    if books.has_computers and not books.new.program_deals:
        yield Said(real_deal(books))


def real_deal(books: Books) -> str:
    table, roster = books.table, books.roster
    piles = [(roster.name(seat), table.dealt[seat]) for seat in roster.people(table.dealt)]
    if table.rules.widow == "auction":
        piles.append(("widow", table.widow_size))
    return f"Deal {pairs(piles)}; put the rest away unseen."


def suits_allowed(books: Books) -> list[str]:
    """By the rules alone, so it tells nothing of the seat's cards."""
    allowed = books.hand.play.allowed if books.hand.play else PACK
    return [word for word, suit in zip(SUIT_WORDS, SUITS, strict=True) if suit & allowed]


def waiting_for(books: Books) -> Iterator[Said]:
    """For a front end that does not ask the next question itself."""
    turn, hand, roster = current_turn(books), books.hand, books.roster
    if turn is None:
        if hand.stakes_missing and not books.end:
            yield Said("The free stakes come first.", suggestion=Begin(e.Stake))
        return
    who = roster.listed(turn.seats)
    if program_is_due(turn, hand, roster):
        text = "The program moves next. Let it go on."
    elif turn.what == "lead":
        suits = suits_allowed(books)
        text = f"{who} leads {'any suit' if len(suits) == len(SUITS) else listed(suits, 'or')}."
    else:
        text = {
            "stake": f"Waiting for the free stakes of {who}.",
            "holds": f"Waiting for the cards of {who}.",
            "widow": f"{who} decides on the widow: swap, auction or keep.",
            "bids": f"{roster.name(books.table.dealer)} sells the widow. Give your limits.",
            "settle": "The hand is over.",
        }[turn.what]
    yield Said(text, suggestion=way_on(turn, hand, roster)[1])
