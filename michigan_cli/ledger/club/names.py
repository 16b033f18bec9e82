"""People across nights: finding one from a few letters, and names that look like one person's."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import closest, echo, fold, listed
from michigan_cli.ledger.club.season import Standing

# Short forms that are not the start of the name that they stand for.
_SAME_NAME = (
    "robert bob bobby rob robbie",
    "william bill billy will liam",
    "richard dick rick ricky rich",
    "james jim jimmy jamie",
    "john jack johnny",
    "joseph joe joey",
    "michael mike mikey mick",
    "thomas tom tommy",
    "anthony tony",
    "andrew andy drew",
    "david dave",
    "edward ted teddy eddie ned",
    "charles charlie chuck",
    "henry hank harry",
    "stephen steven steve",
    "nicholas nick",
    "elizabeth liz lizzie beth betty",
    "margaret maggie meg peggy",
    "katherine catherine kathryn kate katie kathy cathy",
    "susan sue susie",
    "rebecca becky",
    "jennifer jenny",
    "patricia patty trish",
    "deborah debbie",
    "mom mum mother mama",
    "dad father papa",
)
_FULL_NAME = {name: names.split()[0] for names in _SAME_NAME for name in names.split()}


def find_person(text: str, names: Iterable[str], where: str) -> str:
    """By whole name, or else by a start that only one has."""
    by_folded = {fold(name): name for name in names}
    start = fold(text)
    fitting = [name for folded, name in by_folded.items() if start and folded.startswith(start)]
    if start in by_folded or len(fitting) == 1:
        return by_folded.get(start, fitting[0])
    if fitting:
        raise Refusal(f"{echo(text)} could be {listed(fitting, 'or')}.", "Type more of the name.")
    near, some = closest(text, by_folded.values()), list(by_folded.values())[:12]
    hint = f"Type a name like {listed(some, 'or')}." if some else "There is nobody there yet."
    raise Refusal(f"Nobody {where} is called {echo(text)}.", f"Did you mean {near}?" if near else hint)


def look_alikes(standings: Sequence[Standing]) -> list[tuple[str, str]]:
    """The name used less, then the other. Two who have sat at one table are two people."""
    people = [(one, _letters(one.name)) for one in sorted(standings, key=lambda one: one.nights)]
    return [
        (one.name, other.name)
        for (one, letters), (other, other_letters) in combinations(people, 2)
        if _alike(letters, other_letters)
        and {outing.place for outing in one.outings}.isdisjoint(outing.place for outing in other.outings)
    ]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name))) or name


def _alike(one: str, other: str) -> bool:
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    if _FULL_NAME.get(one, one) == _FULL_NAME.get(other, other):
        return True
    if len(short) < 2 or short[0] != long[0] or long[-1].isdigit():
        return False
    return long.startswith(short) or (len(long) > 3 and _one_slip_apart(short, long))


def _one_slip_apart(short: str, long: str) -> bool:
    """A letter left out, changed, or swapped with the next."""
    at = next(place for place, (a, b) in enumerate(zip(short, long, strict=False)) if a != b)
    swapped = long[:at] + long[at + 1 : at + 2] + long[at] + long[at + 2 :]
    return long[at + 1 :] in (short[at:], short[at + 1 :]) or short == swapped
