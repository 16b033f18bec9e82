"""Sentences that move real chips, made from the ledger's transfers. The computers' chips are one pile."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY, POKER, Pot, pot_noun
from michigan_cli.game.text import glued, listed, pairs, signed
from michigan_cli.ledger.booking import Transfer, antes
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.position import Move, Pile, moves_of, pile_of

NO_CHIPS = "No chips move."


def pot_name(pot: Pot) -> str:
    return {POKER: "the poker pot", KITTY: "the kitty"}.get(pot, pot.label)


def pots_text(pots: Mapping[Pot, int]) -> str:
    return pairs((pot.label, chips) for pot, chips in pots.items())


def scores_text(books: Books) -> str:
    nets = books.nets()
    return pairs((books.roster.name(seat), signed(nets[seat])) for seat in books.table.seats)


def _called(pile: Pile, names: Mapping[PlayerId, str]) -> str:
    if isinstance(pile, Pot):
        return pot_name(pile)
    return f"the {pile}" if isinstance(pile, str) else names[pile]


def _move(source: Pile, target: str, target_is: Pile, chips: int, names: Mapping[PlayerId, str]) -> str:
    giver = _called(source, names)
    if isinstance(target_is, int):
        return (
            f"{giver} hands {target} {chips}"
            if isinstance(source, int)
            else f"{target} takes {chips} from {giver}"
        )
    if isinstance(source, Pot) or source == "box":
        return f"move {chips} from {giver} to {target}"
    onto = isinstance(target_is, Pot) and (target_is.is_card_pot or target.startswith("each"))
    return f"{giver} puts {chips} {'on' if onto else 'in'} {target}"


def moves_text(moves: Sequence[Move], names: Mapping[PlayerId, str], pots: Sequence[Pot] = ()) -> str:
    """The same chips on or off every pot are said once."""
    parts = []

    def alike(move: Move) -> object:
        source, target, chips = move
        return (
            "pots" if isinstance(source, Pot) else source,
            "pots" if isinstance(target, Pot) else target,
            chips,
        )

    for _, group in groupby(moves, key=alike):
        same = list(group)
        source, target, chips = same[0]
        each = f"each {pot_noun(pots)}"
        if same[1:] and {move[1] for move in same} == set(pots) and not isinstance(source, Pot):
            parts.append(_move(source, each, target, chips, names))
        elif same[1:] and {move[0] for move in same} == set(pots) and isinstance(target, int):
            parts.append(f"{names[target]} takes {chips} from {each}")
        else:
            parts += [_move(one, _called(other, names), other, chips, names) for one, other, _ in same]
    return listed(map(glued, parts))


def payment(books: Books, transfer: Transfer) -> str:
    """From a player, to another or into a pot."""
    names, moves = books.roster.names, moves_of(books, [transfer])
    if not moves:
        return "The chips stay in the bank."
    source, target, chips = moves[0]
    if isinstance(source, int) and not isinstance(target, Pot):
        return f"{names[source]} pays {_called(target, names)} {chips}."
    text = _move(source, _called(target, names), target, chips, names)
    return f"{'T' + text[1:] if source == 'bank' and isinstance(target, Pot) else text}."


def takes_pot(books: Books, pot: Pot, shares: Mapping[PlayerId, int], more: bool = False) -> str:
    chips, roster = next(iter(shares.values())), books.roster
    amount = f"{chips}{' more' if more else ''}"
    took = f"each take {amount}" if len(shares) > 1 else f"takes {amount}"
    banked = [player for player in shares if pile_of(books, player) == "bank"] if chips else []
    whose = "them" if len(banked) == len(shares) else "the computers'"
    ending = f": put {whose} in the bank." if banked else "."
    return f"{roster.listed(shares)} {took} from {pot_name(pot)}{ending}"


def shares_of(pot: Pot, transfers: Sequence[Transfer]) -> dict[PlayerId, int]:
    return {
        t.payee: t.chips for t in transfers if t.kind == "pot" and t.payer == pot and isinstance(t.payee, int)
    }


def card_payments(books: Books, transfers: Sequence[Transfer]) -> Iterator[str]:
    names, moves = books.roster.names, moves_of(books, [each for each in transfers if each.kind == "cards"])
    if people := [(names[payer], chips) for payer, _, chips in moves if isinstance(payer, int)]:
        yield f"Pay {_called(moves[0][1], names)}: {pairs(people)}."
    for payer, payee, chips in moves:
        if payer == "bank":
            yield f"{_called(payee, names)} takes {chips} from the bank."


def ante_text(books: Books) -> str:
    rules, due = books.table.rules, antes(books.table)
    apart = KITTY in rules.pots and rules.kitty_ante is not None
    usual = [pot for pot in rules.pots if not (apart and pot == KITTY)]
    where = f"on each {pot_noun(usual)}" + (" but the kitty" if apart and POKER in usual else "")
    sentences = [_antes_on(books, where, [ante for ante in due if usual and ante.payee == usual[0]])]
    if apart:
        sentences.append(_antes_on(books, "in the kitty", [ante for ante in due if ante.payee == KITTY]))
    if rules.free_stake:
        whoever = "Each person" if books.has_computers else "Everyone"
        sentences.append(f"{whoever} also stakes {rules.free_stake} on card pots of their choice.")
    return " ".join(filter(None, sentences)) or "There is no ante."


def _antes_on(books: Books, where: str, due: list[Transfer]) -> str:
    if not due:
        return ""
    table, name = books.table, books.roster.name
    by_pile: Counter[Pile] = Counter({pile_of(books, seat): 0 for seat in table.seats})
    by_pile.update({pile: chips for pile, _, chips in moves_of(books, due)})
    if "bank" in by_pile:
        people = pairs((name(pile), chips) for pile, chips in by_pile.items() if isinstance(pile, int))
        there = "on each" if "each" in where else where
        return f"Ante {where}: {people}. The bank puts {by_pile['bank']} {there}."
    usual, dealers = by_pile[table.left_of(table.dealer)[0]], by_pile[table.dealer]
    but = f", {pairs([(name(table.dealer), dealers)])}" if dealers != usual else ""
    return f"Ante {usual} {where}{but}."
