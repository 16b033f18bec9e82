"""Reading every entry command but `new`. Whether the entries are possible is the ledger's question."""

from collections.abc import Callable
from functools import partial

from michigan_cli.game import entries as e
from michigan_cli.game.amounts import read_whole
from michigan_cli.game.cards import read_hand, spelled_card, spelled_cards, spelled_suit
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS, MAX_NOTE
from michigan_cli.game.names import PlayerId, computer_name, read_name, read_text
from michigan_cli.game.rules import read_level, read_setting
from michigan_cli.game.text import echo
from michigan_cli.notation.lines import Line, items
from michigan_cli.notation.read_settle import read_settle
from michigan_cli.notation.scene import LOOKS_LIKE_NUMBER, Scene


def read_entries(line: Line, scene: Scene) -> list[e.Entry]:
    if line.command.name == "settle":
        return read_settle(line, scene)
    return [_READERS[line.command.name](line, scene)]


def exactly(line: Line, count: int) -> list[str]:
    if len(line.words) == count:
        return line.words
    if count == 0:
        raise line.misuse(f"{line.command.name} takes no arguments, but {echo(line.words[0])} follows it.")
    advice = " A name with a space needs quotes." if len(line.words) > count else ""
    raise line.misuse(f"{line.command.name} needs {line.command.usage.strip('[]')}.{advice}")


def _at_least(line: Line, count: int) -> list[str]:
    return line.words if len(line.words) >= count else exactly(line, count)


def _bare(entry: e.Entry, line: Line, scene: Scene) -> e.Entry:
    exactly(line, 0)
    return entry


def _splits(words: list[str]) -> list[tuple[str, str]]:
    return [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, min(len(words), 12))]


def read_claim(line: Line, scene: Scene) -> e.Claim:
    if len(line.words) == 1 and "=" in line.words[0]:
        line = line._replace(words=line.words[0].split("=", 1))
    return e.Claim(*scene.pot_and_player(_splits(_at_least(line, 2))))


def read_bids(line: Line, scene: Scene) -> dict[PlayerId, int]:
    if any("=" in word for word in line.words):
        bids = scene.amounts(line, "A bid")
    else:
        *name, chips = _at_least(line, 2)
        bids = {scene.player(" ".join(name)): read_whole(chips, "A bid")}
    table, names = scene.table, scene.roster
    if absent := [bidder for bidder in bids if bidder not in table.seats]:
        raise Refusal(
            f"{names.listed(absent)} is not at the table.", f"Type {names.listed(table.seats, 'or')}."
        )
    if bids.get(table.dealer):
        raise Refusal(
            f"{names.name(table.dealer)} deals, and the dealer cannot bid.",
            "For the dealer to take the widow, type: michigan swap",
        )
    best = max(bids.values())
    tied = [bidder for bidder, bid in bids.items() if bid == best]
    if best and len(tied) > 1:
        raise Refusal(
            f"{names.listed(tied)} tie at {best}.", "Let one of them bid higher, then type it again."
        )
    return bids


def _read_auction(line: Line, scene: Scene) -> e.Entry:
    bids = read_bids(line, scene)
    buyer = max(bids, key=bids.__getitem__)
    return e.Sale(buyer, bids[buyer]) if bids[buyer] else e.Keep()


def read_holder(line: Line, scene: Scene) -> tuple[PlayerId, str]:
    """The seat, and the text of its cards. No error repeats a word, since any word could be cards."""
    for name, cards in reversed([*_splits(line.words), (" ".join(line.words), "")]):
        if (player := scene.roster.exactly(name)) is not None and (not cards or spelled_cards(cards)):
            return player, cards
    first, *rest = _at_least(line, 1)
    try:
        return scene.player(first), " ".join(rest)
    except Refusal:
        raise Refusal(
            "The first word after holds must name one player.",
            f"Start with {scene.roster.listed(scene.table.seats, 'or')}.",
        ) from None


def _read_holds(line: Line, scene: Scene) -> e.Entry:
    player, cards = read_holder(line, scene)
    if not cards:
        raise line.misuse("holds needs the cards.")
    return e.Holds(player, read_hand(cards))


def read_lead(line: Line, scene: Scene) -> e.Lead:
    """`lead NAME CARD` is taken too, so that a lead out of turn is caught."""
    words = _at_least(line, 1)
    for name, text in [("", " ".join(words)), *_splits(words)]:
        suit = spelled_suit(text)
        # With no legal card in the suit, the suit stands for itself and the ledger refuses it.
        card = (suit & scene.legal or suit) if suit else spelled_card(text)
        if not card:
            continue
        if not name:
            return e.Lead(scene.table.dealer if scene.on_lead is None else scene.on_lead, card)
        try:
            return e.Lead(scene.player(name), card)
        except Refusal:
            break
    raise Refusal("That is not one card or one suit.", "Type a suit's letter: c, d, h or s.")


def _read_why(line: Line) -> str:
    why = line.option("why") or ""
    return read_text(why, "A note", MAX_NOTE) if why.strip() else ""


def _read_handover(kind: type[e.Penalty | e.Lend | e.Paid], line: Line, scene: Scene) -> e.Entry:
    payer, payee, chips = exactly(line, 3)
    return kind(scene.player(payer), scene.player(payee), read_whole(chips, "The chips", 1), _read_why(line))


def _read_rebuy(line: Line, scene: Scene) -> e.Entry:
    *name, chips = _at_least(line, 2)
    return e.Rebuy(scene.player(" ".join(name)), read_whole(chips, "The chips", 1))


def _read_join(line: Line, scene: Scene) -> e.Entry:
    roster = scene.roster
    level = line.option("level")
    computer = "computer" in line.options
    if level is not None and not computer:
        raise line.misuse("--level is for a computer, and needs --computer.")
    name = (
        computer_name(roster.names.values())
        if computer and not line.words
        else read_name(exactly(line, 1)[0])
    )
    known = roster.exactly(name)
    if known is not None and computer and not roster.is_computer(known):
        raise Refusal(f"{roster.name(known)} is a person.", "Leave the name out: michigan join --computer")
    after, chips = line.option("after"), line.option("chips")
    return e.Join(
        scene.fresh_id if known is None else known,
        name if known is None else roster.name(known),
        (scene.level if level is None else read_level(level)) if computer else None,
        None if after is None else scene.player(after),
        None if chips is None else read_whole(chips, "The chips"),
        "now" in line.options,
    )


def _read_seat(kind: type[e.Leave | e.Dealer], line: Line, scene: Scene) -> e.Entry:
    return kind(scene.player(" ".join(_at_least(line, 1))))


def _read_rename(line: Line, scene: Scene) -> e.Entry:
    old, new = exactly(line, 2)
    player = scene.player(old)
    return e.Rename(player, scene.roster.name(player), read_name(new))


def _read_set(line: Line, scene: Scene) -> e.Entry:
    typed: list[str] = []
    for word in _at_least(line, 1):
        if typed and "=" not in word and typed[-1].endswith(","):
            typed[-1] += word
        else:
            typed.append(word)
    settings = [read_setting(text.removesuffix(",")) for text in typed]
    if len(dict(settings)) < len(settings):
        raise line.misuse("The same rule is set twice.")
    return e.SetRules(tuple(settings))


def _read_adjust(line: Line, scene: Scene) -> e.Entry:
    _at_least(line, 1)
    return e.Adjust(tuple(scene.amounts(line, "An adjustment", -MAX_CHIPS).items()), _read_why(line))


def _read_end(line: Line, scene: Scene) -> e.Entry:
    awards = []
    for item in items(line.words):
        pot, equals, name = item.partition("=")
        if not equals or LOOKS_LIKE_NUMBER.fullmatch(name):
            raise line.misuse(f"{echo(item)} is not POT=NAME.")
        awards.append(scene.pot_and_player([(pot, name)]))
    return e.End(tuple(awards))


_READERS: dict[str, Callable[[Line, Scene], e.Entry]] = {
    "swap": partial(_bare, e.Swap()),
    "keep": partial(_bare, e.Keep()),
    "misdeal": partial(_bare, e.Misdeal()),
    "auction": _read_auction,
    "claim": read_claim,
    "holds": _read_holds,
    "lead": read_lead,
    "penalty": partial(_read_handover, e.Penalty),
    "lend": partial(_read_handover, e.Lend),
    "paid": partial(_read_handover, e.Paid),
    "rebuy": _read_rebuy,
    "join": _read_join,
    "leave": partial(_read_seat, e.Leave),
    "dealer": partial(_read_seat, e.Dealer),
    "rename": _read_rename,
    "set": _read_set,
    "adjust": _read_adjust,
    "end": _read_end,
}
