"""What the table does next: the coming hand's dealer, antes and deal, or whose turn it is."""

from collections.abc import Iterator

from michigan_cli.cli.answers.chips import ante_text, pots_text
from michigan_cli.cli.said import Said
from michigan_cli.game.cards import PACK, SUIT_WORDS, SUITS
from michigan_cli.game.text import listed
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.turns import current_turn
from michigan_cli.notation.words import shell_quote
from michigan_cli.reports.canvas import pairs


def coming_hand(books: Books) -> Iterator[Said]:
    hand = books.hand
    yield Said(
        f"Hand {hand.number}: {books.roster.name(hand.table.dealer)} deals. {ante_text(books)}", "bold"
    )
    yield Said(f"Pots with the ante: {pots_text(hand.pots_with_ante())}.")
    if books.has_computers and not books.new.program_deals:
        yield Said(real_deal(books))


def real_deal(books: Books) -> str:
    table, roster = books.table, books.roster
    piles = [(roster.name(seat), table.dealt[seat]) for seat in roster.people(table.dealt)]
    widow = [("widow", table.widow_size)] * (table.rules.widow == "auction")
    return f"Deal {pairs(piles + widow)}; put the rest away unseen."


def suits_allowed(books: Books) -> list[str]:
    """By the rules alone, so it tells nothing of the seat's cards."""
    allowed = books.hand.play.allowed if books.hand.play else PACK
    return [word for word, suit in zip(SUIT_WORDS, SUITS, strict=True) if suit & allowed]


def waiting_for(books: Books) -> Iterator[Said]:
    """For the command line. A table asks for these itself."""
    turn, roster = current_turn(books), books.roster
    if turn is None:
        return
    who = roster.listed(turn.seats)
    names = [shell_quote(roster.name(seat)) for seat in turn.seats]
    if turn.what == "settle":
        yield Said("The hand is over. Type: michigan settle")
    elif roster.is_computer(turn.seats[0]):
        yield Said("To let the computers move, type: michigan lead")
    elif turn.what == "holds":
        yield Said(f"Waiting for the cards of {who}. Type: michigan holds {names[0]}")
    elif turn.what == "widow":
        yield Said(f"{who} decides on the widow. Type michigan keep, swap or auction.")
    elif turn.what == "bids":
        limits = " ".join(f"{name}=0" for name in names)
        yield Said(
            f"{roster.name(books.table.dealer)} sells the widow. Give your limits: michigan auction {limits}"
        )
    else:
        suits = suits_allowed(books)
        which = "any suit" if len(suits) == len(SUITS) else listed(suits, "or")
        yield Said(f"{who} leads {which}. Type: michigan lead SUIT")
