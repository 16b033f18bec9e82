"""Lines with no command's name, at the table and in night files: `qd dad`, `20314`, `w dan 5`."""

from collections.abc import Iterable, Sequence
from datetime import date

from michigan_cli.game.cards import spelled_cards
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.text import echo, listed, slips_for
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.secrecy import has_secrets
from michigan_cli.notation.read_hand import counts_by_name, is_claim, readings, the_one
from michigan_cli.notation.read_request import read_request
from michigan_cli.notation.scene import LOOKS_LIKE_NUMBER, Scene, digits_apart, scene_of
from michigan_cli.notation.vocabulary import COMMANDS, Line, command_meant, items, parse_line
from michigan_cli.notation.words import quote


def long_form(words: Sequence[str], ledger: Ledger, today: date) -> Line:
    """The command for words whose first is no command."""
    if line := short_form(words, ledger, today):
        return line
    # Any word could be part of a hand, and then none is repeated.
    first = "That" if has_secrets(ledger.state) or spelled_cards(words[0]) else echo(words[0])
    raise near_miss(words, ledger, today) or Misuse(f"{first} is not a command.", _FORMS)


def short_form(words: Sequence[str], ledger: Ledger, today: date) -> Line | None:
    """The command that the words are short for, if they are."""
    cut = next((at for at, word in enumerate(words) if word.startswith("--")), len(words))
    typed, options, scene = list(words[:cut]), words[cut:], scene_of(ledger, today)
    if typed and (
        found := _as_numbers(typed, scene, ledger)
        or _as_sale(typed, scene)
        or _as_named_counts(typed, scene)
        or _as_claims(typed, scene)
    ):
        return parse_line(COMMANDS[found[0]], [*found[1:], *options])
    return None


def looks_like_counts(words: Sequence[str]) -> bool:
    typed = [item for item in items(words) if "=" not in item]
    return bool(typed) and all(map(LOOKS_LIKE_NUMBER.fullmatch, typed))


def _as_numbers(words: list[str], scene: Scene, ledger: Ledger) -> list[str]:
    if not looks_like_counts(words):
        return []
    hand, pots = ledger.state.hand, scene.table.rules.card_pots
    numbers = [item for item in items(words, scene.roster) if not is_claim(item, scene.roster)]
    # No hand can be settled before its free stakes, so until then numbers are those.
    if hand.stakes_missing and len(digits_apart(numbers, len(pots))) == len(pots):
        return ["stake", *words]
    stakes = digits_apart(numbers, len(pots))
    staked = hand.stakes and len(stakes) == len(pots) and all(map(str.isdecimal, stakes))
    if staked and sum(map(int, stakes)) == scene.table.rules.free_stake * len(scene.table.seats):
        raise Refusal(
            f"Those look like the free stakes, and hand {hand.number} has its stakes already.",
            "To change them, type fix. If they are the cards left, type settle in front.",
        )
    seats = len(scene.table.seats)
    if len(digits_apart(numbers, seats)) != seats:
        example = " ".join(map(str, range(seats)))
        raise Misuse(
            f"Those are not counts for {seats} seats.",
            f"Type one each for {scene.roster.listed(scene.table.seats)}, like settle {example}.",
        )
    return ["settle", *words]


def _as_named_counts(words: list[str], scene: Scene) -> list[str]:
    """The words as counts by name. `bob out` leaves the others' counts to be asked for."""
    *name, last = words
    name = name[:-1] if name[1:] and name[-1].lower() in ("is", "went", "goes") else name
    if last.lower() == "out" and scene.players(" ".join(name)):
        return ["settle", "--out", " ".join(name)]
    pairs = counts_by_name(items(words, scene.roster), scene.roster)
    counts = [pair for pair in pairs if not is_claim(pair, scene.roster)]
    return ["settle", *pairs] if len(counts) >= len(scene.table.seats) - 1 else []


def _as_sale(words: list[str], scene: Scene) -> list[str]:
    if len(words) < 3 or words[0].lower() != "w" or not LOOKS_LIKE_NUMBER.fullmatch(words[-1]):
        return []
    buyers = scene.players(" ".join(words[1:-1]))
    if buyers[1:]:
        forms = (f"auction {quote(scene.roster.name(buyer))} {words[-1]}" for buyer in buyers)
        raise Misuse(f"{echo(' '.join(words))} has {len(buyers)} readings.", f"Type {listed(forms, 'or')}.")
    return ["auction", *words[1:]]


def _as_claims(words: list[str], scene: Scene) -> list[str]:
    parts = [part for word in words for part in word.split("=") if part]
    if not (found := readings(parts, scene)):
        return []
    claims, name = the_one(found, words, scene), scene.roster.name
    return ["claim", *(f"{claim.pot.key}={name(player)}" for claim in claims for player in claim.players)]


def near_miss(
    words: Sequence[str], ledger: Ledger, today: date, commands: Iterable[str] = COMMANDS
) -> Misuse | None:
    """The refusal that names what was probably meant.

    For a slip in one of these commands, or in a claim. It guesses only where the guess uses every word.
    """
    scene, (first, *rest) = scene_of(ledger, today), words
    near = command_meant(first, list(commands)) if len(first) > 2 else None
    if near == "rules" and rest and not slips_for(first, [near]):
        near = None  # which would take any words
    if has_secrets(ledger.state) or (spelled_cards(first) and not scene.pots(first)):
        is_whole = near and (near in ("holds", "lead") or _takes(near, rest, ledger, scene))
        return Misuse("That is not a command.", f"Did you mean {near}?") if is_whole else None
    if near and not (scene.pots(first) or scene.players(first)) and _takes(near, rest, ledger, scene):
        return Misuse(f"{echo(first)} is not a command.", f"Did you mean {near}?")
    if forms := _claims_meant(words, scene):
        return Misuse(
            f"{echo(' '.join(words))} is not a pot and a player.", f"Did you mean {listed(forms, 'or')}?"
        )
    return None


def _takes(command: str, words: list[str], ledger: Ledger, scene: Scene) -> bool:
    """Whether these words could follow that command."""
    if not words or command == "rules" or (command not in COMMANDS and words[0].startswith("--")):
        return True
    if command == "paid":
        return all(map(scene.players, words[:2])) and all(map(LOOKS_LIKE_NUMBER.search, words[2:]))
    return command in COMMANDS and command != "new" and reads_as_command(command, words, ledger, scene.today)


def reads_as_command(command: str, words: Sequence[str], ledger: Ledger, today: date) -> bool:
    try:
        read_request(parse_line(COMMANDS[command], words), ledger, today)
    except Refusal:
        return False
    return True


def _claims_meant(words: Sequence[str], scene: Scene) -> list[str]:
    """The claims that may be meant by a pot, a name or one of each, where the name may have a slip."""
    pots = [found for word in words if (found := scene.pots(word, lone_letter=True))]
    others = [word for word in words if not scene.pots(word, lone_letter=True)]
    seated = [scene.roster.name(seat) for seat in scene.table.seats]
    names = [quote(name) for word in others for name in slips_for(word, seated)] if others else ["NAME"]
    if pots[1:] or others[1:] or not names:
        return []
    if pots:
        return [f"claim {pot.code} {name}" for pot in pots[0] for name in names][:3]
    out = [] if scene.table.rules.per_card else [f"settle {names[0]}"]
    return [*out, f"claim POT {names[0]}", f"auction {names[0]} CHIPS"]


_FORMS = "Type a command, or POT NAME to claim, the cards left to settle, or w NAME CHIPS to sell the widow."
