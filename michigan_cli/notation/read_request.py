"""A line becomes a typed request here, once. Whether it is possible is the ledger's question."""

import re
from collections.abc import Callable
from datetime import date
from functools import partial

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.cards import Card, read_hand, spelled_card, spelled_cards, spelled_suit
from michigan_cli.game.dates import read_date
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import ID
from michigan_cli.game.limits import MAX_CHIPS, MAX_NOTE
from michigan_cli.game.money import no_chip_value, read_amount
from michigan_cli.game.names import PlayerId, computer_name, read_level, read_name, read_text
from michigan_cli.game.pots import Pot
from michigan_cli.game.text import counted, echo, listed, printable, read_whole
from michigan_cli.ledger.checks import check_not_ended
from michigan_cli.ledger.drafts import hand_to_correct, waits_for_next_hand
from michigan_cli.ledger.fixing import auction_in, late_claims
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.read_hand import (
    is_claim,
    pot_and_player,
    read_claims,
    read_fix,
    read_settle,
    splits,
)
from michigan_cli.notation.read_setup import read_set
from michigan_cli.notation.scene import LOOKS_LIKE_NUMBER, Scene, digits_apart, scene_of
from michigan_cli.notation.vocabulary import Line, items


def read_entries(line: Line, scene: Scene) -> list[e.Entry]:
    match line.command.name:
        case "settle":
            return read_settle(line, scene)
        case "claim":
            return list(claims_of(line, scene))
        case "penalty":
            return _read_penalty(line, scene)
        case "set":
            at_least(line, 1)
            return read_set(line, scene.today)
        case name:
            return [_READERS[name](line, scene)]


def exactly(line: Line, count: int) -> list[str]:
    if len(line.words) == count:
        return line.words
    if count == 0:
        raise line.misuse(f"{line.command.name} takes no arguments, but {echo(line.words[0])} follows it.")
    advice = " A name with a space needs quotes." if len(line.words) > count else ""
    raise line.misuse(
        f"{line.command.name} needs {line.command.usage.strip('[]').removesuffix('...')}.{advice}"
    )


def at_least(line: Line, count: int) -> list[str]:
    return line.words if len(line.words) >= count else exactly(line, count)


def _bare(entry: e.Entry, line: Line, scene: Scene) -> e.Entry:
    exactly(line, 0)
    return entry


def claims_of(line: Line, scene: Scene) -> list[e.Claim]:
    return read_claims(at_least(line, 1 if "=" in "".join(line.words).strip("=") else 2), scene)


def _read_stake(line: Line, scene: Scene) -> e.Entry:
    pots, words = scene.table.rules.card_pots, items(at_least(line, 1))
    if any("=" in word for word in words):
        chips = scene.pot_amounts(line, "A stake", most=MAX_CHIPS * len(scene.table.seats))
    else:
        words = digits_apart(words, len(pots))
        if len(words) != len(pots) and scene.table.rules.free_stake:
            raise Refusal(
                f"There are {counted(len(pots), 'card pot')}, but {counted(len(words), 'number')}.",
                f"Type one each, in this order: {listed(pot.label for pot in pots)}.",
            )
        most = MAX_CHIPS * len(scene.table.seats)
        chips = {pot: read_whole(word, "A stake", 0, most) for pot, word in zip(pots, words, strict=False)}
    return e.Stake(tuple((pot, chips[pot]) for pot in scene.table.rules.pots if chips.get(pot)))


def _read_bet(line: Line, scene: Scene) -> e.Entry:
    words = items(at_least(line, 1), scene.roster)
    who, *each = [part for word in words for part in word.split("=")] or [""]
    if len(each) == 1 and scene.means_all(who):
        bets = dict.fromkeys(scene.table.seats, read_whole(each[0], "A bet"))
    elif any("=" in word for word in words):
        bets = scene.amounts(line, "A bet")
    else:
        typed = scene.in_seat_order(words, list(scene.table.seats), "a bet for each, with 0 for none")
        bets = {seat: read_whole(word, "A bet") for seat, word in typed.items()}
    corrects = "hand" in line.options  # and then a 0 takes that seat's bet out
    return e.Bet(tuple((seat, chips) for seat, chips in bets.items() if chips or corrects))


def read_holder(line: Line, scene: Scene) -> tuple[PlayerId, str]:
    """The seat, and the text of its cards. No error repeats a word, since any word could be cards."""
    for name, cards in reversed([*splits(line.words), (" ".join(line.words), "")]):
        if (player := scene.roster.exactly(name)) is not None and (
            not cards or spelled_cards(re.sub("[=+]", " ", cards))
        ):
            return player, cards
    first, *rest = at_least(line, 1)
    if len(players := scene.players(first)) == 1:
        return players[0], " ".join(rest)
    raise Refusal(
        "The first word after holds must name one player.",
        f"Start with {scene.roster.listed(scene.table.seats, 'or')}.",
    )


def _read_holds(line: Line, scene: Scene) -> e.Entry:
    player, cards = read_holder(line, scene)
    if not cards:
        raise line.misuse("holds needs the cards.")
    return e.Holds(player, read_hand(cards))


def _read_lead(line: Line, scene: Scene) -> e.Entry:
    """A lead, by card or suit. `lead NAME CARD` is taken too, so that a lead out of turn is caught."""
    words = at_least(line, 1)
    # The leader's own name comes first, or `Jack c` would be the jack of clubs.
    by_the_leader = [(name, text) for name, text in splits(words) if _names_the_leader(name, scene)]
    for name, text in [*by_the_leader, ("", " ".join(words)), *splits(words)]:
        suit = spelled_suit(text)
        # With no legal card in the suit, the suit stands for itself and the ledger refuses it.
        card = Card(suit & scene.legal or suit) if suit else spelled_card(text)
        if not card:
            continue
        if not name:
            return e.Lead(scene.table.dealer if scene.on_lead is None else scene.on_lead, card)
        if len(players := scene.players(name)) == 1:
            return e.Lead(players[0], card)
    raise Refusal("That is not one card or one suit.", "Type a suit's letter: c, d, h or s.")


def _names_the_leader(name: str, scene: Scene) -> bool:
    return scene.on_lead is not None and scene.roster.exactly(name) == scene.on_lead


def _read_why(line: Line) -> str:
    why = line.option("why") or ""
    return read_text(why, "A note", MAX_NOTE) if why.strip() else ""


def _read_penalty(line: Line, scene: Scene) -> list[e.Entry]:
    name, to, number = exactly(line, 3)
    payer, chips, why = scene.player(name), read_whole(number, "The chips", 1), _read_why(line)
    if scene.means_all(to):
        return [e.Penalty(payer, seat, chips, why) for seat in scene.table.seats if seat != payer]
    payee = scene.account(to)
    return [
        e.Fine(payer, payee, chips, why) if isinstance(payee, Pot) else e.Penalty(payer, payee, chips, why)
    ]


def _read_lend(line: Line, scene: Scene) -> e.Entry:
    payer, payee, chips = exactly(line, 3)
    return e.Lend(scene.player(payer), scene.player(payee), read_whole(chips, "The chips", 1))


def _read_id(line: Line, option: str, of: str) -> str:
    text = (line.option(option) or "").lower()
    if text and not ID.fullmatch(text):
        raise Refusal(f"{echo(text)} is not a {of}'s id.", f"Leave --{option} out.")
    return text


def _read_paid(line: Line, scene: Scene) -> e.Entry:
    """A payment in a night file, where a bare number is chips."""
    if line.options.keys() & {"undo", "advance", "all"}:
        raise line.misuse("A night file has only the payments that were made, so it needs no such option.")
    payer, payee, *words = at_least(line, 3)
    amount, value = read_amount(" ".join(words)), scene.new.chip_value
    day, own_id = line.option("date"), _read_id(line, "id", "payment")
    if isinstance(amount, int):
        chips, money = amount, value and value._replace(amount=value.amount * amount)
    elif value or own_id:
        chips, money = 0, amount.or_in(value)
    else:
        raise no_chip_value(amount)
    date = None if day is None else read_date(day, scene.today)

    def party(name: str) -> PlayerId | str:
        return read_name(name) if name in line.options.get("absent", ()) else scene.player(name)

    return e.Paid(party(payer), party(payee), chips, money, date, own_id)


def _read_rebuy(line: Line, scene: Scene) -> e.Entry:
    *name, number = at_least(line, 2)
    player, chips = scene.player(" ".join(name)), read_whole(number, "The chips", -MAX_CHIPS)
    if not chips:
        raise Refusal("The chips cannot be 0.", "Type how many are taken, or with a minus how many go back.")
    return e.Rebuy(player, chips)


def _read_join(line: Line, scene: Scene) -> e.Entry:
    roster = scene.roster
    level = line.option("level")
    computer = "computer" in line.options
    if level is not None and not computer:
        raise line.misuse("--level is for a computer, and needs --computer.")
    name = (
        computer_name(roster.names.values(), numbered=scene.in_file)
        if computer and not line.words
        else read_name(exactly(line, 1)[0])
    )
    known = roster.exactly(name)
    if known in scene.table.seats:
        known = roster.called(name)  # Marta may sit down beside Märta
    if known is not None and computer and not roster.is_computer(known):
        raise Refusal(f"{roster.name(known)} is a person.", "With --computer, leave the name out.")
    after, chips = line.option("after"), line.option("chips")
    return e.Join(
        scene.fresh_id if known is None else known,
        name if known is None else roster.name(known),
        (scene.new.level if level is None else read_level(level)) if computer else None,
        None if after is None else scene.player(after),
        None if chips is None else read_whole(chips, "The chips"),
        "now" in line.options,
        "moves-deal" in line.options,
    )


def _named_player(line: Line, scene: Scene) -> PlayerId:
    return scene.player(" ".join(at_least(line, 1)))


def _read_seat(line: Line, scene: Scene) -> e.Entry:
    player = _named_player(line, scene)
    if (after := line.option("after")) is None:
        raise line.misuse("seat needs --after NAME.")
    return e.Reseat(player, scene.player(after))


def _read_rename(line: Line, scene: Scene) -> e.Entry:
    if "everywhere" in line.options:
        raise Refusal("A night file holds one night, so it cannot rename --everywhere.", "Leave that out.")
    old, new = exactly(line, 2)
    player = scene.player(old)
    return e.Rename(player, scene.roster.name(player), read_name(new), "moves-payments" in line.options)


def _read_adjust(line: Line, scene: Scene) -> e.Entry:
    at_least(line, 1)
    players, pots = scene.players_and_pots(line)
    return e.Adjust(
        tuple(scene.amounts(players, "An adjustment", -MAX_CHIPS).items()),
        _read_why(line),
        tuple(scene.pot_amounts(pots, "An adjustment", -MAX_CHIPS).items()),
    )


def _read_carry(line: Line, scene: Scene) -> e.Entry:
    players, pots = scene.players_and_pots(line._replace(words=at_least(line, 1)))
    took = (text.rpartition("=") for text in line.options.get("took", ()))
    return e.Carry(
        tuple(scene.pot_amounts(pots, "A pot", 0, _MOST_COUNTED).items()),
        tuple(scene.amounts(players, "A share", 0, _MOST_COUNTED).items()) if players.words else (),
        _read_id(line, "from", "night"),
        tuple((printable(name), read_whole(chips, "A share", 0, _MOST_COUNTED)) for name, _, chips in took),
    )


def _read_drop(line: Line, scene: Scene) -> e.Entry:
    return e.Drop(read_whole(exactly(line, 1)[0], "A hand's number", 1))


def _read_end(line: Line, scene: Scene) -> e.Entry:
    awards, the_rest = [], None
    for item in items(line.words, scene.roster):
        if not is_claim(item, scene.roster):
            raise line.misuse(f"{echo(item)} is not POT=NAME.")
        pot, _, name = item.partition("=")
        if scene.means_all(pot):
            the_rest = scene.player(name)
        else:
            awards.append(pot_and_player(scene, [(pot, name)]))
    if the_rest is not None:
        awards += [
            (pot, the_rest) for pot, chips in scene.pots_lying().items() if chips and pot not in dict(awards)
        ]
    return e.End(tuple(awards))


_READERS: dict[str, Callable[[Line, Scene], e.Entry]] = {
    "swap": partial(_bare, e.Swap()),
    "keep": partial(_bare, e.Keep()),
    "misdeal": partial(_bare, e.Misdeal()),
    "skip": partial(_bare, e.Skip()),
    "drop": _read_drop,
    "carry": _read_carry,
    "stake": _read_stake,
    "bet": _read_bet,
    "holds": _read_holds,
    "lead": _read_lead,
    "lend": _read_lend,
    "paid": _read_paid,
    "rebuy": _read_rebuy,
    "join": _read_join,
    "leave": lambda line, scene: e.Leave(_named_player(line, scene), "no-share" in line.options),
    "dealer": lambda line, scene: e.Dealer(_named_player(line, scene)),
    "seat": _read_seat,
    "rename": _read_rename,
    "adjust": _read_adjust,
    "end": _read_end,
}


_TABLE_ENTRIES: dict[str, type[e.Entry]] = {
    "join": e.Join,
    "leave": e.Leave,
    "seat": e.Reseat,
    "dealer": e.Dealer,
    "set": e.SetRules,
}
_AFTER_THE_END = ("fix", "undo", "redo", "late", "drop", "paid", "adjust", "count", "rebuy", "rename", "set")
# A stack can outgrow the largest single amount.
_MOST_COUNTED = MAX_CHIPS**2


def hand_named(line: Line) -> int | None:
    return None if (typed := line.option("hand")) is None else read_whole(typed, "--hand", 1)


def _when(line: Line) -> r.When:
    if "next" in line.options and line.options.keys() & {"now", "hand"}:
        raise line.misuse("--next contradicts --now and --hand.")
    return "next" if "next" in line.options else "now" if "now" in line.options else "usual"


def scene_for(line: Line, ledger: Ledger, today: date) -> Scene:
    """The scene of the hand that the line's entries go into.

    It refuses a line that the night cannot take at all.
    """
    state, name, when, hand = ledger.state, line.command.name, _when(line), hand_named(line)
    if hand is None and name not in _AFTER_THE_END:
        check_not_ended(state)
    if hand is not None and name != "skip":
        return scene_of(ledger, today, hand_to_correct(state, hand).number)
    if name == "late":
        return scene_of(ledger, today, len(state.settled))
    waits = name in _TABLE_ENTRIES and waits_for_next_hand(state, _TABLE_ENTRIES[name], when)
    return scene_of(ledger, today, state.hand.number + waits)


def read_request(line: Line, ledger: Ledger, today: date) -> r.Single:
    scene, hand = scene_for(line, ledger, today), hand_named(line)
    match line.command.name:
        case "undo":
            return r.Strike(read_whole(exactly(line, 1)[0], "An entry's number", 1) if line.words else None)
        case "redo":
            exactly(line, 0)
            return r.Restore()
        case "fix":
            fix = read_fix(line, scene)
            if fix.is_empty and ledger.from_file:
                raise line.misuse("In a night file, fix must say what was wrong.")
            return fix
        case "late":
            return late_claims(ledger, claims_of(line, scene) if line.words else ())
        case "auction":
            auction = _read_auction(line, scene)
            return auction if hand is None else auction_in(ledger.state, hand, auction.bids)
        case "count":
            if "accept" not in line.options:
                raise line.misuse("Only a count with --accept is an entry.")
            return read_count(line, scene)
        case "lead" if not line.words and not ledger.from_file:
            return r.Advance()
        case "holds" if is_card_fix(" ".join(line.words[1:])):
            return _read_card_fix(line, scene)
    entries = tuple(read_entries(line, scene))
    return r.Enter(entries, _when(line)) if hand is None else r.Fix(hand, entries=entries)


def _read_auction(line: Line, scene: Scene) -> r.Auction:
    if any("=" in word for word in line.words):
        return r.Auction(tuple(scene.amounts(line, "A bid").items()))
    *name, chips = at_least(line, 2)
    return r.Auction(((scene.player(" ".join(name)), read_whole(chips, "A bid")),), firm=True)


def _read_card_fix(line: Line, scene: Scene) -> r.FixCards:
    player, text = read_holder(line, scene)
    wrong, right = list[str](), list[str]()
    for word in text.split():
        if word[0] in "+-−" and "=" not in word:
            (right if word[0] == "+" else wrong).append(word[1:])
        elif word.count("=") == 1:
            wrong.append(word.partition("=")[0])
            right.append(word.partition("=")[2])
        else:
            raise Refusal("That is not WRONG=RIGHT, +CARD or -CARD.", "Type each change as one word.")
    return r.FixCards(player, *(read_hand(" ".join(side)) if side else 0 for side in (wrong, right)))


def is_card_fix(text: str) -> bool:
    """Whether it changes some cards of a hand, and is no whole hand."""
    return bool(re.search(r"=|(?:^|\s)[+−-]\S", text))


def read_count(line: Line, scene: Scene) -> r.AcceptCount:
    """A count: stacks by name or in the people's seat order, then any pots by name."""
    typed = items(line.words, scene.roster)
    numbers = [item for item in typed if LOOKS_LIKE_NUMBER.fullmatch(item)]
    named, pots = scene.players_and_pots(line._replace(words=[item for item in typed if item not in numbers]))
    if numbers and named.words:
        raise line.misuse("Some stacks have a name and some have none.")
    if numbers:
        people = scene.roster.people(scene.table.seats)
        if len(numbers) != len(people):
            raise line.misuse(f"There are {len(people)} people at the table, but {len(numbers)} stacks.")
        stacks = dict(zip(people, map(read_stack, numbers), strict=True))
    else:
        stacks = scene.amounts(named, "A stack", -_MOST_COUNTED, _MOST_COUNTED)
    return r.AcceptCount(
        tuple(stacks.items()), tuple(scene.pot_amounts(pots, "A pot", 0, _MOST_COUNTED).items())
    )


def read_stack(text: str) -> int:
    return read_whole(text, "A stack", -_MOST_COUNTED, _MOST_COUNTED)
