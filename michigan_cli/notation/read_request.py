"""A line becomes a typed request here, once. Nothing below knows a command's name."""

from datetime import date

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.amounts import read_whole
from michigan_cli.game.cards import read_hand
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.ledger.checks import check_not_ended
from michigan_cli.ledger.drafts import hand_to_correct, waits_for_next_hand
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.lines import Line, items
from michigan_cli.notation.read_entries import at_least, claims_of, exactly, read_entries, read_holder
from michigan_cli.notation.scene import LOOKS_LIKE_NUMBER, Scene, scene_of

_TABLE_ENTRIES: dict[str, type[e.Entry]] = {
    "join": e.Join,
    "leave": e.Leave,
    "seat": e.Reseat,
    "dealer": e.Dealer,
    "set": e.SetRules,
}
_AFTER_THE_END = ("undo", "redo", "late", "drop", "paid", "adjust", "count", "rebuy", "rename", "set")
# A stack can outgrow the largest single amount.
_MOST_COUNTED = MAX_CHIPS**2


def hand_named(line: Line) -> int | None:
    return None if (typed := line.option("hand")) is None else read_whole(typed, "--hand", 1)


def _when(line: Line) -> r.When:
    if "next" in line.options and line.options.keys() & {"now", "hand"}:
        raise line.misuse("--next contradicts --now and --hand.")
    return "next" if "next" in line.options else "now" if "now" in line.options else "usual"


def scene_for(line: Line, ledger: Ledger, today: date) -> Scene:
    """Of the hand that the line's entries go into. It refuses a line that the night cannot take at all."""
    books, name, when, hand = ledger.books, line.command.name, _when(line), hand_named(line)
    if hand is None and name not in _AFTER_THE_END:
        check_not_ended(books)
    if hand is not None and name != "skip":
        return scene_of(ledger, today, hand_to_correct(books, hand).number)
    if name == "late":
        return scene_of(ledger, today, len(books.settled))
    waits = name in _TABLE_ENTRIES and waits_for_next_hand(books, _TABLE_ENTRIES[name], when)
    return scene_of(ledger, today, books.hand.number + waits)


def read_request(line: Line, ledger: Ledger, today: date) -> r.Request:
    scene = scene_for(line, ledger, today)
    match line.command.name:
        case "undo":
            return r.Strike(read_whole(exactly(line, 1)[0], "An entry's number", 1) if line.words else None)
        case "redo":
            exactly(line, 0)
            return r.Restore()
        case "late":
            return r.Late(tuple(claims_of(line, scene)) if line.words else ())
        case "auction":
            return _read_auction(line, scene)
        case "count":
            if "accept" not in line.options:
                raise line.misuse("Only a count with --accept is an entry.")
            return read_count(line, scene)
        case "lead" if not line.words and not ledger.from_file:
            return r.Advance()
        case "holds" if any("=" in word for word in line.words):
            return _read_fix(line, scene)
    return r.Enter(tuple(read_entries(line, scene)), hand_named(line), _when(line))


def _read_auction(line: Line, scene: Scene) -> r.Auction:
    if any("=" in word for word in line.words):
        return r.Auction(tuple(scene.amounts(line, "A bid").items()), False, hand_named(line))
    *name, chips = at_least(line, 2)
    return r.Auction(((scene.player(" ".join(name)), read_whole(chips, "A bid")),), True, hand_named(line))


def _read_fix(line: Line, scene: Scene) -> r.FixCards:
    player, text = read_holder(line, scene)
    pairs = [pair.split("=") for pair in text.split()]
    if not pairs or any(len(pair) != 2 for pair in pairs):
        raise Refusal("That is not WRONG=RIGHT.", "Type the mistyped card, an = and the real card.")
    wrong, right = (read_hand(" ".join(side)) for side in zip(*pairs, strict=True))
    return r.FixCards(player, wrong, right)


def read_count(line: Line, scene: Scene) -> r.AcceptCount:
    """Stacks by name or in the people's seat order, then any pots by name."""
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
