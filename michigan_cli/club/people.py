"""People across nights: who is who, finding one from a few letters, and names that look alike."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations

from michigan_cli.club.results import NightResult
from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import (
    closest,
    echo,
    fold,
    has_accents,
    listed,
    may_spell,
    spelling,
    starts,
    starts_a_word,
)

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


class People:
    """Everyone in these nights. A person goes by their name as it was first spelled.

    Names with different accents are different people. One with none is the same person as an accented one,
    if just one fits and the two never sat together.
    """

    def __init__(self, nights: Iterable[NightResult]) -> None:
        self._first: dict[str, str] = {}  # by spelling
        sat: defaultdict[str, set[int]] = defaultdict(set)
        for place, night in enumerate(nights):
            for share in night.shares:
                self._first.setdefault(key := spelling(share.name), share.name)
                sat[key].add(place)
        accented: defaultdict[str, list[str]] = defaultdict(list)
        for key in filter(has_accents, self._first):
            accented[fold(key)].append(key)
        for bare, (only, *others) in accented.items():
            if not others and sat[bare].isdisjoint(sat[only]):
                self._first[bare] = self._first[only]
        self.nights: defaultdict[str, set[int]] = defaultdict(set)  # each person's, by their place
        for key, name in self._first.items():
            self.nights[name] |= sat[key]

    def person(self, name: str) -> str:
        return self._first.get(spelling(name), name)

    def close_to(self, name: str, beside: Collection[str] = ()) -> str | None:
        """For a name that is new, the known one that may be meant. It is none of those `beside` it."""
        if any(may_spell(name, known) for known in self.nights):
            return None
        present = set(map(self.person, beside))
        near = (known for known in self.nights if _alike(_letters(name), _letters(known)))
        return max(
            (one for one in near if one not in present), key=lambda one: len(self.nights[one]), default=None
        )


def find_person(text: str, names: Collection[str], where: str, likely: Collection[str] = ()) -> str:
    """The person that the text names.

    That is by whole name, or else by a start that only one has: among the `likely` first.
    """
    starting = [name for name in names if starts(text, name)]
    fitting = (
        [name for name in starting if spelling(name) == spelling(text)]
        or [name for name in starting if may_spell(text, name)]
        or [name for name in starting if name in likely]
        or starting
        or [name for name in names if starts_a_word(text, name)]
    )
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise Refusal(f"{echo(text)} could be {listed(fitting, 'or')}.", "Type more of the name.")
    near, some = closest(text, names), list(names)[:12]
    hint = f"Type a name like {listed(some, 'or')}." if some else "There is nobody there yet."
    raise Refusal(f"Nobody {where} is called {echo(text)}.", f"Did you mean {near}?" if near else hint)


def find_party(text: str, names: Collection[str], likely: Collection[str] = ()) -> tuple[str, ...]:
    """A name, or several with + between them. A name may have a + of its own."""
    pieces, party, whole = text.split("+"), [], set(map(fold, names))
    while pieces:
        size = next((n for n in range(len(pieces), 1, -1) if fold("+".join(pieces[:n])) in whole), 1)
        party.append(find_person("+".join(pieces[:size]), names, "in any night", likely))
        del pieces[:size]
    return tuple(party)


def find_together(texts: Sequence[str], names: Collection[str]) -> list[tuple[str, ...]]:
    parties = [find_party(text, names) for text in texts]
    for text, party in zip(texts, parties, strict=True):
        if len(party) < 2:
            raise Refusal(f"{echo(text)} is one person.", "Put a + between the names, like ann+ben.")
    check_once([name for party in parties for name in party], "Name everyone in one group at most.")
    return parties


def check_once(names: Sequence[str], hint: str) -> None:
    for name in names:
        if names.count(name) > 1:
            raise Refusal(f"{name} is named twice.", hint)


def look_alikes(nights: Mapping[str, Collection[int]]) -> list[tuple[str, str]]:
    """Names that may be one person's: the one used less or later, then the other.

    Two at one table are two.
    """
    names = sorted(nights, key=lambda name: (len(nights[name]), -min(nights[name])))
    return [
        (one, other)
        for (one, letters), (other, other_letters) in combinations(((n, _letters(n)) for n in names), 2)
        if _alike(letters, other_letters)
        and set(nights[one]).isdisjoint(nights[other])
        and not (letters == other_letters and has_accents(one) and has_accents(other))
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
    """Whether two names differ by a letter left out, changed, or swapped with the next."""
    at = next(place for place, (a, b) in enumerate(zip(short, long, strict=False)) if a != b)
    swapped = long[:at] + long[at + 1 : at + 2] + long[at] + long[at + 2 :]
    return long[at + 1 :] in (short[at:], short[at + 1 :]) or short == swapped
