"""House rules and their presets."""

from collections.abc import Iterable
from typing import NamedTuple

from michigan_cli.game.amounts import read_whole
from michigan_cli.game.cards import BY_CODE, Card, code, spelled_card
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_BOODLES
from michigan_cli.game.text import choose, closest, echo, fold, listed

Setting = tuple[str, str]

CHOICES = {
    "widow": ("auction", "dead"),
    "widow-dealt": ("first", "last"),
    "restart": ("change-suit", "any-suit", "change-colour"),
    "blocked": ("lead-on", "no-winner"),
}
AMOUNTS = ("ante", "dealer-ante", "per-card")
KEYS = ("boodles", *AMOUNTS, *CHOICES)
LEVELS = ("random", "longest", "steady", "expert")
DEFAULT_LEVEL = "expert"


class Rules(NamedTuple):
    boodles: tuple[Card, ...] = (BY_CODE["ah"], BY_CODE["kc"], BY_CODE["qd"], BY_CODE["js"])
    ante: int = 1
    dealer_ante: int = 2
    per_card: int = 1
    widow: str = "auction"
    widow_dealt: str = "first"
    restart: str = "change-suit"
    blocked: str = "lead-on"

    def settings(self) -> dict[str, str]:
        """Every rule, as `set` would spell it."""
        return dict(zip(KEYS, [",".join(map(code, self.boodles)), *map(str, self[1:])], strict=True))

    def changed(self, settings: Iterable[Setting]) -> "Rules":
        """These rules with settings that `read_setting` has passed."""
        text = self.settings() | dict(settings)
        return Rules(
            tuple(BY_CODE[card] for card in text["boodles"].split(",")),
            int(text["ante"]),
            int(text["dealer-ante"]),
            int(text["per-card"]),
            *(text[key] for key in CHOICES),
        )

    def stake(self, seats: int) -> int:
        """What one hand's antes add to each pot."""
        return self.ante * (seats - 1) + self.dealer_ante


PRESETS = {
    "michigan": Rules(),
    "newmarket": Rules(widow="dead", widow_dealt="last", restart="any-suit"),
}


def read_preset(text: str) -> Rules:
    return PRESETS[choose(text, PRESETS, "a preset")]


def read_level(text: str) -> str:
    return choose(text, LEVELS, "a level")


def read_setting(text: str) -> Setting:
    typed_key, equals, value = text.partition("=")
    key = fold(typed_key).replace("_", "-")
    if key not in KEYS:
        near = closest(key, KEYS)
        hint = f"Did you mean {near}?" if near else f"The rules are {listed(KEYS)}."
        raise Refusal(f"There is no house rule {echo(typed_key)}.", hint)
    if not equals:
        raise Refusal(f"{key} needs a value.", f"Type it like {key}={Rules().settings()[key]}.")
    if key in AMOUNTS:
        return key, str(read_whole(value, key))
    if key in CHOICES:
        return key, choose(fold(value).replace("color", "colour"), CHOICES[key], f"a value of {key}")
    return key, _read_boodles(value)


def _read_boodles(text: str) -> str:
    hint = f"Type 1 to {MAX_BOODLES} different cards with commas: boodles=ah,kc,qd,js."
    codes = []
    for word in text.split(","):
        card = spelled_card(word)
        if card is None:
            raise Refusal(f"The boodle {echo(word)} is not a card.", hint)
        codes.append(code(card))
    if len(set(codes)) < len(codes):
        raise Refusal("The same boodle is named twice.", hint)
    if len(codes) > MAX_BOODLES:
        raise Refusal(f"{len(codes)} boodles are too many.", hint)
    return ",".join(codes)
