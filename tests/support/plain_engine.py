"""Michigan and its family on lists of cards, straight from the rules and sharing no code with the product.

The tests hold the real engine equal to it, and the benchmark uses it as the baseline for speed.
`rules` is a dict of house rules as they are typed, and a pot is its typed name.
"""

from collections import Counter
from itertools import combinations

RANKS = "23456789tjqka"
PACK = [(suit, rank) for suit in "cdhs" for rank in range(13)]


def code(card):
    return RANKS[card[1]] + card[0]


def card_of(text):
    return text[1], RANKS.index(text[0])


def pack_without(without):
    out = without.replace("10", "t").split(",")
    return [card for card in PACK if code(card) not in out and RANKS[card[1]] not in out]


def deal(rng, seats, dealer, widow_dealt="first", pack=PACK):
    """Each seat's cards, and the widow."""
    pack = pack[:]
    rng.shuffle(pack)
    piles = [pack[start :: seats + 1] for start in range(seats + 1)]
    widow = piles.pop(0 if widow_dealt == "first" else -1)
    return [piles[(seat - dealer - 1) % seats] for seat in range(seats)], widow


def with_ace_low(card):
    return (card[0], -1) if card[1] == 12 else card


def with_ace_high(card):
    return card[0], card[1] % 13


def lowest_cards(hand, suits, lead="suit"):
    lowest = {}
    for card in hand:
        if card[0] in suits and (card[0] not in lowest or card < lowest[card[0]]):
            lowest[card[0]] = card
    if lead == "lowest":
        return [card for card in lowest.values() if card[1] == min(rank for _, rank in lowest.values())]
    return list(lowest.values())


def suits_after(suit, restart):
    if restart == "change-colour":
        return "cs" if suit in "dh" else "dh"
    return "cdhs" if restart == "any-suit" else "cdhs".replace(suit, "")


def play(hands, seat, choose, restart="change-suit", blocked="lead-on", lead="suit", legal=None, passed=None):
    """Takes the played cards out of `hands`. Returns the plays, and who went out.

    `legal` has the first lead's choices, if they are not the usual. Seats that pass the lead go in `passed`.
    """
    plays, legal = [], legal or lowest_cards(hands[seat], "cdhs", lead)
    while True:
        card, holder = choose(legal), seat
        while holder is not None:
            seat = holder
            hands[seat].remove(card)
            plays.append((seat, card))
            if not hands[seat]:
                return plays, seat
            card, holder = (card[0], card[1] + 1), None
            for other, hand in enumerate(hands):
                if card in hand:
                    holder = other
                    break
        suits = suits_after(card[0], restart)
        for step in range(len(hands)):
            if legal := lowest_cards(hands[(seat + step) % len(hands)], suits, lead):
                if passed is not None:
                    passed += [(seat + before) % len(hands) for before in range(step)]
                seat = (seat + step) % len(hands)
                break
        else:
            if blocked == "no-winner":
                return plays, None
            legal = lowest_cards(hands[seat], "cdhs", lead)


def poker_value(five):
    """Of up to five cards. A list that is the start of another is the lower, as a missing card should be."""
    groups = sorted(
        ((count, rank) for rank, count in Counter(rank for _, rank in five).items()), reverse=True
    )
    shape, ranks = [count for count, _ in groups], [rank for _, rank in groups]
    if ranks == [12, 3, 2, 1, 0]:
        ranks = [3, 2, 1, 0, -1]
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = len(five) == 5 and len({suit for suit, _ in five}) == 1
    best_first = [
        straight and flush,
        4 in shape,
        shape == [3, 2],
        flush,
        straight,
        3 in shape,
        shape.count(2) == 2,
        2 in shape,
        True,
    ]
    return -best_first.index(True), ranks


def best_poker(hand):
    """Suits count only in a flush, so elsewhere the same five ranks are tried once."""
    size, by_rank = min(len(hand), 5), sorted(hand, key=lambda card: card[1])
    fives = list({tuple(rank for _, rank in five): five for five in combinations(by_rank, size)}.values())
    for suit in "cdhs":
        fives += combinations([card for card in hand if card[0] == suit], 5)
    return max(map(poker_value, fives))


def poker_winners(hands):
    values = {seat: best_poker(hand) for seat, hand in enumerate(hands) if hand}
    return [seat for seat, value in values.items() if value == max(values.values())]


def has(cards, pot):
    """Whether these cards win that card pot."""
    if "-" in pot:
        ranks = [RANKS.index(rank) for rank in pot.replace("10", "t").split("-")]
        return any(all((suit, rank) in cards for rank in ranks) for suit in "cdhs")
    return all(card_of(card) in cards for card in pot.split("+"))


def first_lead(hands, dealer, rules, best_at_poker):
    from_the_left = [(dealer + step) % len(hands) for step in range(1, len(hands) + 1)]
    rule, seat = rules["first-lead"], from_the_left[0]
    if rule == "dealer":
        seat = dealer
    if rule == "poker":
        seat = next(seat for seat in from_the_left if seat in best_at_poker)
    if rule == "black":
        for holder in from_the_left:
            if black := lowest_cards(hands[holder], "cs", "lowest"):
                return holder, black
    if rule in ("clubs", "diamonds", "hearts", "spades"):
        held = [(card, seat) for seat, hand in enumerate(hands) for card in hand if card[0] == rule[0]]
        if held:
            return min(held)[1], [min(held)[0]]
    return seat, lowest_cards(hands[seat], "cdhs", rules["lead"])


def whole_hand(rules, pots, hands, dealer, choose, stakes=(), buyer=None, price=0):
    """From the ante on, with the hands as the widow left them. Changes `pots`, a dict of chips.

    Returns the plays, who went out, each seat's net chips, and who won each pot.
    """
    net, won = [0] * len(hands), {}
    card_pots = [pot for pot in pots if pot not in ("poker", "kitty")]

    def put(seat, pot, chips):
        net[seat] -= chips
        pots[pot] += chips

    def award(pot, seats):
        if seats and pot not in won:
            won[pot], share = seats, pots[pot] // len(seats)
            for seat in seats:
                put(seat, pot, -share)

    for seat in range(len(hands)):
        net[seat] -= int(rules["free-stake"])
        antes = rules["dealer-ante" if seat == dealer else "ante"].split(",")
        for place, pot in enumerate(pots):
            own_ante = pot == "kitty" and rules["kitty-ante"] != "same"
            put(seat, pot, int(rules["kitty-ante"] if own_ante else antes[place % len(antes)]))
    for pot, chips in zip(pots, stakes, strict=False):
        pots[pot] += chips
    if price and rules["widow-price"] == "kitty":
        put(buyer, "kitty", price)
    elif price:
        net[buyer] -= price
        net[dealer if rules["widow-owner"] == "dealer" else (dealer + 1) % len(hands)] += price
    if rules["won-by"] == "holding":
        for pot in card_pots:
            award(pot, [seat for seat, hand in enumerate(hands) if has(hand, pot)])
    if "poker" in pots and rules["poker"] == "before":
        award("poker", poker_winners(hands))

    # For the play alone, a low ace has the rank below the two.
    in_play = [list(map(with_ace_low, hand)) if rules["ace"] == "low" else hand[:] for hand in hands]
    first, legal = first_lead(in_play, dealer, rules, won.get("poker"))
    passed = []

    def chosen(legal):
        cards = list(map(with_ace_high, legal))
        return legal[cards.index(choose(cards))]

    plays, out = play(
        in_play, first, chosen, rules["restart"], rules["blocked"], rules["lead"], legal, passed
    )
    plays = [(seat, with_ace_high(card)) for seat, card in plays]
    for seat, card in plays:
        hands[seat].remove(card)

    if rules["won-by"] == "playing":
        played = [[] for _ in hands]
        for seat, card in plays:
            played[seat].append(card)
            for pot in card_pots:
                award(pot, [seat] if has(played[seat], pot) else [])
    if "poker" in pots and rules["poker"] == "after":
        award("poker", poker_winners(hands))
    if "kitty" in pots:
        for seat in passed:
            put(seat, "kitty", int(rules["pass-fine"]))
        award("kitty", [] if out is None else [out])
    if out is not None:
        for seat, hand in enumerate(hands):
            net[seat] -= int(rules["per-card"]) * len(hand)
            net[out] += int(rules["per-card"]) * len(hand)
    return plays, out, net, won
