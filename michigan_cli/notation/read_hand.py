"""Reading a hand's claims, its `settle` and its `fix`, in any order, with = or without."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby, islice

from michigan_cli.game import entries as e
from michigan_cli.game.entries import Claim
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.pots import Pot, looks_like_pot
from michigan_cli.game.requests import Fix, Show
from michigan_cli.game.text import counted, echo, fold, listed, read_whole
from michigan_cli.ledger.hand_checks import who_is_out
from michigan_cli.notation.scene import LOOKS_LIKE_NUMBER, Scene, digits_apart
from michigan_cli.notation.vocabulary import Line, items
from michigan_cli.notation.writing import Spelling, entries_line

ClaimReading = tuple[Claim, ...]
Parts = tuple[Pot | PlayerId, ...]

_MOST_WORDS, _WORDS_A_PART, _MOST_TRIED, _MOST_SHOWN = 40, 5, 400, 4


def splits(words: Sequence[str]) -> list[tuple[str, str]]:
    return [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, min(len(words), 12))]


def pot_and_player(scene: Scene, pairs: list[tuple[str, str]]) -> tuple[Pot, PlayerId]:
    """The one way to read these pairs of texts as a pot and a name, in either order."""
    readings: dict[tuple[Pot, PlayerId], int] = {}
    orders = [*pairs, *((second, first) for first, second in pairs)]
    for text, name in orders:
        if len(pots := scene.pots(text)) == 1 and len(players := scene.players(name)) == 1:
            exact = scene.roster.exactly(name) is not None
            as_exported = exact and (text, name) in pairs and text == pots[0].key
            readings[pots[0], players[0]] = max(readings.get((pots[0], players[0]), 0), exact + as_exported)
    best = [reading for reading, sureness in readings.items() if sureness == max(readings.values())]
    if not best:

        def nearness(order: tuple[str, str]) -> int:
            text, name = order
            return 3 * (len(scene.pots(text)) == 1) + looks_like_pot(text) + bool(scene.players(name))

        text, name = max(orders, key=nearness)
        return scene.pot(text), scene.player(name)
    if len(best) > 1:
        raise Refusal(
            f"The player could be {scene.roster.listed((player for _, player in best), 'or')}.",
            f"Spell the card out, and put it first: {best[0][0].key}",
        )
    return best[0]


def read_paired_claims(pairs: Sequence[str], scene: Scene) -> list[Claim]:
    """The claims for pairs of POT=NAME. A pot that is given to several names is shared."""
    winners: dict[Pot, tuple[PlayerId, ...]] = {}
    for left, _, right in (pair.partition("=") for pair in pairs):
        if not scene.pots(right) and scene.pots(left, lone_letter=True):
            left = scene.pot(left, lone_letter=True).key
        pot, player = pot_and_player(scene, [(left, right)])
        winners[pot] = (*winners.get(pot, ()), player)
    return [Claim(pot, players) for pot, players in winners.items()]


def read_claims(words: Sequence[str], scene: Scene) -> list[Claim]:
    if all("=" in word for word in words):
        typed = items(words, scene.roster)
        if len(typed) == 1 and typed[0].count("=") > 1:
            typed = typed[0].replace(";", ",").split(",")
        return read_paired_claims(typed, scene)
    words = [part for word in words for part in word.split("=") if part]
    try:
        pot, player = pot_and_player(scene, splits(words) or [(words[0], "")])
    except Refusal:
        found = readings(words, scene)
        if len(words) == 2 and (not found or any(len(scene.pots(word)) for word in words)):
            raise
        if not found:
            _blame_a_word(words, scene)
            raise
        return list(the_one(found, words, scene))
    return [Claim(pot, (player,))]


def _blame_a_word(words: Sequence[str], scene: Scene) -> None:
    """Refuses the one word that is neither a pot nor a name, where most of the others are."""
    odd = [word for word in words if not (scene.pots(word, True) or scene.players(word))]
    if len(odd) == 1 and len(words) > 2:
        scene.account(odd[0])
    if not odd and len(words) > 2:
        raise Refusal("Some pot has no name to go with it.", "Type each pot and then its winner.")


def the_one(found: list[ClaimReading], words: Sequence[str], scene: Scene) -> ClaimReading:
    if len(found) == 1:
        return found[0]
    forms = [entries_line(reading, Spelling(scene.roster.names, short=True)) for reading in found]
    raise Refusal(
        f"{echo(' '.join(words))} has {len(found)} readings.", f"Type {listed(forms[:_MOST_SHOWN], 'or')}."
    )


def readings(typed: Sequence[str], scene: Scene) -> list[ClaimReading]:
    """Every way to take the words as pots and names. Where both orders fit, the pot comes first."""
    words = [
        word
        for word in typed
        if word.strip(",;") and (word != "and" or scene.roster.exactly(word) is not None)
    ]

    @cache
    def parts_from(start: int) -> list[Parts]:
        if start == len(words):
            return [()]
        found: list[Parts] = []
        for end in range(min(start + _WORDS_A_PART, len(words)), start, -1):
            text = " ".join(words[start:end])
            meant: list[Pot | PlayerId] = [*scene.pots(text, lone_letter=True), *scene.players(text)]
            found += islice(((one, *rest) for one in meant for rest in parts_from(end)), _MOST_TRIED)
        return found[:_MOST_TRIED]

    ways = [(parts, _grouped(parts)) for parts in (parts_from(0) if 0 < len(words) <= _MOST_WORDS else ())]
    scores = [(_likelihood(parts, reading), reading) for parts, reading in ways if reading]
    best = max((score for score, _ in scores), default=None)
    return list(dict.fromkeys(reading for score, reading in scores if score == best))


def _likelihood(parts: Parts, reading: ClaimReading) -> tuple[bool, bool, int]:
    """A reading's rank.

    Possible claims come before impossible ones, then pot first, then `queen diamonds` as one pot.
    """
    once = len({claim.pot for claim in reading}) == len(reading)
    possible = once and all(not (claim.pot.cards and claim.players[1:]) for claim in reading)
    return possible, isinstance(parts[0], Pot), -len(parts)


def _grouped(parts: Parts) -> ClaimReading:
    """The claims for a row of pots and names.

    Pots and names come in turns. Each pot of a turn goes to the names beside it.
    """
    turns = [list(same) for _, same in groupby(parts, key=lambda part: isinstance(part, Pot))]
    claims = []
    if len(turns) % 2 == 0:
        for pair in zip(turns[::2], turns[1::2], strict=False):
            both = [part for turn in pair for part in turn]
            players = tuple(part for part in both if not isinstance(part, Pot))
            claims += [Claim(part, players) for part in both if isinstance(part, Pot)]
    return tuple(claims)


_COUNT = "A count of cards"
_WIDOWS: dict[str, e.WidowEntry] = {"swap": e.Swap(), "keep": e.Keep(), "none": e.Keep()}


def is_claim(item: str, roster: Roster) -> bool:
    _, equals, value = item.partition("=")
    is_count = LOOKS_LIKE_NUMBER.fullmatch(value) and value not in roster.names.values()
    return bool(equals and value) and not is_count


def with_out_named(line: Line, roster: Roster) -> Line:
    """The `settle` line in its full form.

    `settle lee` is `settle --out lee`, and `settle lee 2 max 0` is `settle lee=2 max=0`.
    """
    line = line._replace(words=counts_by_name(items(line.words, roster), roster) or line.words)
    typed = items(line.words, roster)
    rest = [item for item in typed if not is_claim(item, roster)]
    if (
        not rest
        or "out" in line.options
        or any("=" in item or LOOKS_LIKE_NUMBER.fullmatch(item) for item in rest)
    ):
        return line
    return line._replace(words=[item for item in typed if item not in rest]).plus(out=" ".join(rest))


def riding_claims(line: Line, scene: Scene) -> list[e.Claim]:
    pairs = [item for item in items(line.words, scene.roster) if is_claim(item, scene.roster)]
    try:
        return read_paired_claims(pairs, scene)
    except Refusal:
        for left, _, right in (pair.partition("=") for pair in pairs):
            if scene.roster.exactly(left) is not None and not (scene.players(right) or scene.pots(right)):
                read_whole(right, _COUNT)  # `alice=two` was meant as a count
        raise


def read_settle(line: Line, scene: Scene) -> list[e.Entry]:
    line = with_out_named(line, scene.roster)
    typed = items(line.words, scene.roster)
    named_out = line.option("out")
    no_winner = "no-winner" in line.options
    if scene.by_cards:
        if typed or named_out or no_winner:
            cause = "This hand is played card by card, so the counts are known."
            raise Refusal(cause, "Leave them out, once it is played to its end.", Show("status"))
        return [e.Settle(played=True)]
    if named_out is not None and no_winner:
        raise line.misuse("--out and --no-winner contradict each other.")
    claims = riding_claims(line, scene)
    out = None if named_out is None else scene.player(named_out)
    words = [item for item in typed if not is_claim(item, scene.roster)]
    words = words if named_out else digits_apart(words, len(scene.table.seats))
    counts = _read_counts(line._replace(words=words), scene, out)
    out = _who_went_out(counts, scene, out, no_winner)
    seat_order = {player: place for place, player in enumerate(scene.table.chairs)}
    left = sorted(
        (item for item in counts.items() if item[0] != out), key=lambda item: seat_order.get(item[0], 0)
    )
    return [*claims, e.Settle(out, tuple(left))]


def _read_counts(line: Line, scene: Scene, out: PlayerId | None) -> dict[PlayerId, int]:
    if any("=" in word for word in line.words):
        if any(LOOKS_LIKE_NUMBER.fullmatch(word) for word in line.words):
            raise line.misuse("Some counts have a name and some have none.")
        return scene.amounts(line, _COUNT)
    for word in line.words:
        if not LOOKS_LIKE_NUMBER.fullmatch(word):
            raise line.misuse(f"{echo(word)} is neither a count, NAME=LEFT nor POT=NAME.")
    numbers = [read_whole(word, _COUNT) for word in line.words]
    seats = scene.table.seats
    if out in seats and len(numbers) == len(seats) - 1:
        seats = tuple(seat for seat in seats if seat != out)
    if numbers and len(numbers) != len(seats):
        raise Refusal(
            f"There are {len(seats)} seats, but {counted(len(numbers), 'count')}.",
            f"Type one each, with 0 for who went out, in this order: {scene.roster.listed(seats)}.",
        )
    return dict(zip(seats, numbers, strict=False))


def _who_went_out(
    counts: dict[PlayerId, int], scene: Scene, out: PlayerId | None, no_winner: bool
) -> PlayerId | None:
    names = scene.roster
    empty = [player for player, count in counts.items() if count == 0]
    if no_winner:
        if empty:
            raise Refusal(f"{names.listed(empty)} went out, so there is a winner.", "Leave --no-winner out.")
        return None
    if out is not None and counts.get(out):
        raise Refusal(
            f"{names.name(out)} cannot be out and have {counted(counts[out], 'card')} left.",
            "Give 0, or no count, for whoever went out.",
        )
    with_out = counts if out is None else {out: 0} | counts
    if (winner := who_is_out(with_out, names, "Give the others their counts.")) is not None:
        return winner
    unnamed = [seat for seat in scene.table.seats if seat not in counts]
    if len(unnamed) == 1:
        return unnamed[0]
    if unnamed and counts:
        raise Refusal(
            f"There is no count for {names.listed(unnamed)}, so it is unclear who went out.",
            "Give a count for each player, with 0 for who went out.",
        )
    raise Refusal("Nobody went out.", "Type a count for each player, with 0 for who went out.")


def counts_by_name(words: Sequence[str], roster: Roster) -> list[str]:
    """Names and counts in turn, as pairs. Nothing, for any other words."""
    pairs, name = [word for word in words if "=" in word], list[str]()
    for word in (word.rstrip(",;") for word in words if "=" not in word):
        is_count = bool(LOOKS_LIKE_NUMBER.fullmatch(word) or word.lower() == "out")
        if not (is_count and name) or roster.exactly(" ".join([*name, word])) is not None:
            name.append(word)
        elif roster.fitting(" ".join(name), roster.names):
            pairs.append(f"{' '.join(name)}={'0' if word.lower() == 'out' else word}")
            name = []
        else:
            return []
    return [] if name else pairs


def read_fix(line: Line, scene: Scene) -> Fix:
    typed = items(line.words, scene.roster)
    number = typed.pop(0) if typed and "=" not in typed[0] and LOOKS_LIKE_NUMBER.fullmatch(typed[0]) else None
    fix = Fix(None if number is None else read_whole(number, "A hand's number", 1))
    winners: dict[Pot, tuple[PlayerId, ...]] = {}
    for item in typed:
        left, _, right = item.partition("=")
        key = fold(left)
        if not right:
            raise line.misuse(f"{echo(item)} is not POT=NAME, NAME=LEFT, dealer=NAME or widow=NAME:CHIPS.")
        if LOOKS_LIKE_NUMBER.fullmatch(right) and (key != "widow" or scene.players(left)):
            if isinstance(account := scene.account(left), Pot):
                fix = replace(fix, stakes=(*fix.stakes, (account, read_whole(right, "A stake"))))
            else:
                fix = replace(fix, left=(*fix.left, (account, read_whole(right, _COUNT))))
        elif key in ("dealer", "widow") and getattr(fix, key) is not None:
            raise line.misuse(f"The {key} is given twice.")
        elif key == "dealer":
            fix = replace(fix, dealer=scene.player(right))
        elif key == "widow":
            plain = _WIDOWS.get(fold(right))
            fix = replace(fix, widow=plain or e.Sale(*_name_and_chips(right, "widow", scene, 1)))
        elif key == "bet":
            fix = replace(fix, bets=(*fix.bets, _name_and_chips(right, "bet", scene, 0)))
        elif key == "out" and not scene.pots(right):
            fix = replace(fix, left=(*fix.left, (scene.player(right), 0)))
        elif fold(right) in ("none", "nobody") and scene.roster.exactly(right) is None:
            winners.setdefault(scene.pot(left, lone_letter=True), ())
        else:
            names = (
                [right] if scene.players(right) or scene.pots(right) else right.replace("+", ",").split(",")
            )
            for claim in read_paired_claims([f"{left}={name}" for name in names], scene):
                winners[claim.pot] = (*winners.get(claim.pot, ()), *claim.players)
    if any(len(dict(pairs)) < len(pairs) for pairs in (fix.left, fix.bets)) or len(dict(fix.stakes)) < len(
        fix.stakes
    ):
        raise line.misuse("The same figure is given twice.")
    return replace(fix, claims=tuple(e.Claim(pot, players) for pot, players in winners.items()))


def _name_and_chips(text: str, key: str, scene: Scene, least: int) -> tuple[PlayerId, int]:
    name, colon, chips = text.rpartition(":")
    if not colon:
        others = ", widow=swap or widow=keep" if key == "widow" else ""
        raise Refusal(
            f"{echo(f'{key}={text}')} does not say who and how many chips.", f"Type {key}=NAME:CHIPS{others}."
        )
    return scene.player(name), read_whole(chips, "The chips", least)
