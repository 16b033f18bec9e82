"""Michigan on lists of cards, written straight from the rules and sharing no code with the product.

The tests hold the real engine equal to it, and the benchmark uses it as the baseline for speed.
"""

RANKS = "23456789tjqka"
PACK = [(suit, rank) for suit in "cdhs" for rank in range(13)]


def code(card):
    return RANKS[card[1]] + card[0]


def card_of(text):
    return text[1], RANKS.index(text[0])


def deal(rng, seats, dealer, widow_dealt="first"):
    """Each seat's cards, and the widow."""
    pack = PACK[:]
    rng.shuffle(pack)
    piles = [pack[start :: seats + 1] for start in range(seats + 1)]
    widow = piles.pop(0 if widow_dealt == "first" else -1)
    return [piles[(seat - dealer - 1) % seats] for seat in range(seats)], widow


def lowest_cards(hand, suits):
    lowest = {}
    for card in hand:
        if card[0] in suits and (card[0] not in lowest or card < lowest[card[0]]):
            lowest[card[0]] = card
    return list(lowest.values())


def suits_after(suit, restart):
    if restart == "change-colour":
        return "cs" if suit in "dh" else "dh"
    return "cdhs" if restart == "any-suit" else "cdhs".replace(suit, "")


def play(hands, seat, choose, restart="change-suit", blocked="lead-on"):
    """Takes the played cards out of `hands`. Returns the plays, and who went out."""
    plays, legal = [], lowest_cards(hands[seat], "cdhs")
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
            if legal := lowest_cards(hands[(seat + step) % len(hands)], suits):
                seat = (seat + step) % len(hands)
                break
        else:
            if blocked == "no-winner":
                return plays, None
            legal = lowest_cards(hands[seat], "cdhs")
