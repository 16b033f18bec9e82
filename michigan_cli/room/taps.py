"""A tap as a phone sends it, read into a request. Whether it is possible is for the night to say."""

import json
import re
from typing import Any, NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.cards import BY_CODE, Card
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import Pot, spelled_pot

_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")
_PLAIN: dict[str, r.Request] = {
    "keep": r.enter(e.Keep()),
    "swap": r.enter(e.Swap()),
    "offer": r.enter(e.Offer()),
    "sell": r.CloseAuction(),
    "advance": r.Advance(),
    "settle": r.enter(e.Settle(played=True)),
    "end": r.enter(e.End()),
}


class Sit(NamedTuple):
    player: PlayerId


class Retract(NamedTuple):
    number: int


class Tap(NamedTuple):
    id: str
    question: str
    wish: r.Request | Sit | Retract


def read_tap(body: bytes) -> Tap:
    try:
        sent = json.loads(body)
        if not _ID.fullmatch(sent["id"]):
            raise ValueError
        return Tap(sent["id"], _typed(sent["question"], str), _wish(sent))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Misuse("The room cannot read that tap.", "Reload the page, and try again.") from None


def _wish(sent: dict[str, Any]) -> r.Request | Sit | Retract:
    match sent["do"]:
        case "sit":
            return Sit(_player(sent["seat"]))
        case "take-back":
            return Retract(_typed(sent["number"], int))
        case "claim":
            return r.enter(e.Claim(_pot(sent["pot"]), tuple(map(_player, _typed(sent["seats"], list)))))
        case "left":
            return r.enter(e.Left(_player(sent["seat"]), _amount(sent["count"])))
        case "bid":
            return r.enter(e.Bid(_player(sent["seat"]), _amount(sent["chips"])))
        case "stake":
            stakes = {_pot(pot): chips for pot, chips in _amounts(sent["amounts"])}
            return r.enter(e.Stake(tuple(stakes.items()), _player(sent["seat"])))
        case "bet":
            bets = {_player(seat): chips for seat, chips in _amounts(sent["amounts"])}
            return r.enter(e.Bet(tuple(bets.items())))
        case "holds":
            return r.enter(e.Holds(_player(sent["seat"]), sum({*map(_card, _typed(sent["cards"], list))})))
        case "lead":
            return r.enter(e.Lead(_player(sent["seat"]), _card(sent["card"])))
        case plain:
            return _PLAIN[plain]


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError
    return value


def _player(value: object) -> PlayerId:
    """A form's fields and an object's keys come as text."""
    return PlayerId(int(value) if isinstance(value, str) else _typed(value, int))


def _amount(value: object) -> int:
    if type(value) is not int or not 0 <= value <= MAX_CHIPS:
        raise Refusal("That is not a number that can be entered.", f"Give a whole one, up to {MAX_CHIPS:,}.")
    return value


def _amounts(value: object) -> list[tuple[str, int]]:
    return [(key, chips) for key, chips in _typed(value, dict).items() if _amount(chips)]


def _card(value: object) -> Card:
    return BY_CODE[_typed(value, str)]


def _pot(value: object) -> Pot:
    pot = spelled_pot(_typed(value, str))
    if pot is None:
        raise ValueError
    return pot
