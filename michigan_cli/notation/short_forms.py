"""Lines with no command's name, at the table and in night files: `qd dad`, `20314`, `w dan 5`."""

from collections.abc import Iterable, Sequence
from datetime import date

from michigan_cli.game.cards import spelled_cards
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.text import closest, echo, listed
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.ledger.secrecy import has_secrets
from michigan_cli.notation.read_hand import counts_by_name, is_claim, readings, the_one
from michigan_cli.notation.scene import LOOKS_LIKE_NUMBER, Scene, digits_apart, scene_of
from michigan_cli.notation.vocabulary import COMMANDS, Line, command_meant, items, parse_line
from michigan_cli.notation.words import quote


def long_form(words: Sequence[str], ledger: Ledger, today: date, commands: Iterable[str] = COMMANDS) -> Line:
    """For words whose first is no command. `commands` are those that it may be a slip for."""
    cut = next((at for at, word in enumerate(words) if word.startswith("--")), len(words))
    typed, options, scene = list(words[:cut]), words[cut:], scene_of(ledger, today)
    if typed and (
        found := _as_numbers(typed, scene, ledger)
        or _as_sale(typed, scene)
        or _as_named_counts(typed, scene)
        or _as_claims(typed, scene)
    ):
        return parse_line(COMMANDS[found[0]], [*found[1:], *options])
    raise _no_reading(list(words), scene, ledger, commands)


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
    """`bob out` leaves the others' counts to be asked for."""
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


def _no_reading(words: list[str], scene: Scene, ledger: Ledger, commands: Iterable[str]) -> Misuse:
    near = command_meant(words[0], list(commands)) if len(words[0]) > 2 else None
    pots = next(filter(None, (scene.pots(word, lone_letter=True) for word in words)), ())
    if has_secrets(ledger.state) or (not pots and any(spelled_cards(word) for word in words[:1])):
        # Any word could be part of a hand, so none is repeated.
        return Misuse("That is not a command.", f"Did you mean {near}?" if near else _FORMS)
    if near and not scene.pots(words[0]) and not scene.players(words[0]):
        return Misuse(f"{echo(words[0])} is not a command.", f"Did you mean {near}?")
    names = [closest(word, map(scene.roster.name, scene.table.seats)) for word in words]
    if pots or any(names):
        name = next((quote(name) for name in names if name), "NAME")
        forms = [f"claim {pot.code} {name}" for pot in pots[:3]] or [
            f"claim POT {name}",
            f"auction {name} CHIPS",
        ]
        if len(words) == 1 and not pots and not scene.table.rules.per_card:
            forms.insert(0, f"settle {name}")
        return Misuse(
            f"{echo(' '.join(words))} is not a pot and a player.", f"Did you mean {listed(forms, 'or')}?"
        )
    return Misuse(f"{echo(words[0])} is not a command.", _FORMS)


_FORMS = "Type a command, or POT NAME to claim, the cards left to settle, or w NAME CHIPS to sell the widow."
