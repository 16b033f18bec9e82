"""Sentences that move real chips. The computers' chips are one pile, the bank."""

from collections.abc import Iterator, Mapping

from michigan_cli.game.cards import Card, label
from michigan_cli.game.names import PlayerId
from michigan_cli.game.text import listed, signed
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.position import Pile
from michigan_cli.reports.canvas import glued, pairs

NO_CHIPS = "No chips move."


def in_bank(books: Books, player: PlayerId) -> bool:
    return books.roster.is_computer(player) and not books.new.program_deals


def pots_text(pots: Mapping[Card, int]) -> str:
    return pairs((label(card), chips) for card, chips in pots.items())


def scores_text(books: Books) -> str:
    nets = books.nets()
    return pairs((books.roster.name(seat), signed(nets[seat])) for seat in books.table.seats)


def pays(books: Books, payer: PlayerId, payee: PlayerId, chips: int) -> str:
    name = books.roster.name
    if in_bank(books, payer):
        return (
            "The chips stay in the bank."
            if in_bank(books, payee)
            else f"{name(payee)} takes {chips} from the bank."
        )
    return f"{name(payer)} pays {'the bank' if in_bank(books, payee) else name(payee)} {chips}."


def takes_pot(books: Books, player: PlayerId, card: Card, chips: int) -> str:
    took = f"{books.roster.name(player)} takes {chips} from {label(card)}"
    return took + (": put them in the bank." if in_bank(books, player) and chips else ".")


def card_payments(books: Books, hand: Hand) -> Iterator[str]:
    assert hand.out is not None
    owed = {
        seat: hand.left[seat] * hand.table.rules.per_card for seat in hand.table.seats if seat in hand.left
    }
    people = [(books.roster.name(seat), chips) for seat, chips in owed.items() if not in_bank(books, seat)]
    bank = sum(chips for seat, chips in owed.items() if in_bank(books, seat))
    if people:
        winner = "the bank" if in_bank(books, hand.out) else books.roster.name(hand.out)
        yield f"Pay {winner}: {pairs(people)}."
    if bank and not in_bank(books, hand.out):
        yield f"{books.roster.name(hand.out)} takes {bank} from the bank."


def ante_text(books: Books) -> str:
    table, roster = books.table, books.roster
    rules, dealer = table.rules, table.dealer
    due = {seat: rules.dealer_ante if seat == dealer else rules.ante for seat in table.seats}
    if bank := [seat for seat in due if in_bank(books, seat)]:
        people = pairs((roster.name(seat), due[seat]) for seat in roster.people(due))
        return f"Ante on each boodle: {people}. The bank puts {sum(due[seat] for seat in bank)} on each."
    but = f", {pairs([(roster.name(dealer), due[dealer])])}" if rules.dealer_ante != rules.ante else ""
    return f"Ante {rules.ante} on each boodle{but}."


def moves_text(moves: list[tuple[Pile, Pile, int]], names: Mapping[PlayerId, str]) -> str:
    def called(pile: Pile) -> str:
        if pile.kind == "player":
            return names[pile.which]
        return label(pile.which) if pile.kind == "pot" else f"the {pile.kind}"

    def move(source: Pile, target: Pile, chips: int) -> str:
        if source.kind == target.kind == "player":
            return f"{called(source)} hands {called(target)} {chips}"
        if target.kind == "player":
            return f"{called(target)} takes {chips} from {called(source)}"
        if source.kind == "player":
            return f"{called(source)} puts {chips} {'on' if target.kind == 'pot' else 'in'} {called(target)}"
        return f"move {chips} from {called(source)} to {called(target)}"

    return listed(glued(move(*each)) for each in moves)
