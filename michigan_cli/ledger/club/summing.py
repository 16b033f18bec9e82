"""One night's books, summed up for the club."""

from collections import Counter
from collections.abc import Mapping
from hashlib import blake2b

from michigan_cli.game import entries as e
from michigan_cli.game.names import PlayerId
from michigan_cli.game.text import fold
from michigan_cli.ledger.books import Books
from michigan_cli.ledger.club.results import NightResult, Share
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.results import payouts


def result_of(books: Books) -> NightResult:
    new, name, owed = books.new, books.roster.name, payouts(books)
    hands = Counter(seat for hand in books.settled if not hand.skipped for seat in hand.table.seats)
    shares = tuple(Share(name(player), hands[player], owed[player]) for player in books.roster.people(owed))
    entries = (event.record.entry for event in books.events)
    paid = tuple((name(one.payer), name(one.payee), one.chips) for one in entries if isinstance(one, e.Paid))
    # Payments, the chip value and the end are left out: adding those to a copy makes no second night.
    play: list[object] = [new.date, sorted(share._replace(name=fold(share.name)) for share in shares)]
    folded = {player: fold(name(player)) for player in books.roster.names}
    play += [_as_played(hand, folded) for hand in books.settled]
    return NightResult(
        name=new.name,
        date=new.date,
        ended=books.end is not None,
        hands=len(books.settled),
        chip_value=new.chip_value,
        players=tuple(map(name, books.players())),
        shares=shares,
        paid=paid,
        origin=new.origin,
        likeness=blake2b(ascii(play).encode(), digest_size=12).hexdigest(),
    )


def _as_played(hand: Hand, names: Mapping[PlayerId, str]) -> str:
    """By name, since an export of the night gives its players other ids. The payouts stand for the rules."""
    seats = [f"{names[seat]}={hand.left.get(seat, 0)}" for seat in hand.table.seats]
    roles = [who is not None and names[who] for who in (hand.table.dealer, hand.out, hand.taker)]
    won = sorted([f"{pot.code}={names[who]}" for pot, winners in hand.winners().items() for who in winners])
    price = hand.widow.chips if isinstance(hand.widow, e.Sale) else 0
    return f"{seats}{roles}{won}{price}"
