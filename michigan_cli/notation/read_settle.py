"""Reading `settle`: who went out, the cards left, and claims that ride along."""

from michigan_cli.game import entries as e
from michigan_cli.game.amounts import read_whole
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.requests import Show
from michigan_cli.game.text import counted, echo
from michigan_cli.notation.lines import Line, items
from michigan_cli.notation.read_claims import read_paired_claims
from michigan_cli.notation.scene import LOOKS_LIKE_NUMBER, Scene, digits_apart

_COUNT = "A count of cards"


def is_claim(item: str, roster: Roster) -> bool:
    _, equals, value = item.partition("=")
    is_count = LOOKS_LIKE_NUMBER.fullmatch(value) and value not in roster.names.values()
    return bool(equals and value) and not is_count


def with_out_named(line: Line, roster: Roster) -> Line:
    """`settle lee` is `settle --out lee`."""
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
            "Give 0, or no count, for the seat that went out.",
        )
    winners = list(dict.fromkeys(empty if out is None else [out, *empty]))
    if len(winners) > 1:
        raise Refusal(
            f"Only one seat goes out, not {names.listed(winners)}.", "Give the others their counts."
        )
    unnamed = [seat for seat in scene.table.seats if seat not in counts]
    if winners or len(unnamed) == 1:
        return (winners or unnamed)[0]
    if unnamed and counts:
        raise Refusal(
            f"There is no count for {names.listed(unnamed)}, so it is unclear who went out.",
            "Give a count for each seat, with 0 for who went out.",
        )
    raise Refusal("Nobody went out.", "Type a count for each seat, with 0 for who went out.")
