"""A tap as a phone sends it, read into a request or a wish of the room's. Others say if it is possible."""

import json
import re
from typing import Any, Literal, NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.cards import BY_CODE, Card
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.names import PlayerId, read_name
from michigan_cli.game.pots import Pot, spelled_pot
from michigan_cli.night.phones import FormValues, NightForm

_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")
_PLAIN: dict[str, r.Request] = {
    "keep": r.enter(e.Keep()),
    "swap": r.enter(e.Swap()),
    "offer": r.enter(e.Offer()),
    "sell": r.CloseAuction(),
    "advance": r.Advance(),
    "settle": r.enter(e.Settle(played=True)),
    "misdeal": r.enter(e.Misdeal()),
    "skip": r.enter(e.Skip()),
    "end": r.enter(e.End()),
}


class AboutSeat(NamedTuple):
    what: Literal["sit", "free", "stand-in"]
    player: PlayerId


class Numbered(NamedTuple):
    """The number is an entry's, a payment's, an asking phone's, or the mark of a hand's result."""

    what: Literal["take-back", "unpay", "let-in", "turn-away", "move-on", "deal"]
    number: int


class Newcomer(NamedTuple):
    name: str
    after: PlayerId | None


class FineToAll(NamedTuple):
    payer: PlayerId
    chips: int


class Mending(NamedTuple):
    hand: int
    values: FormValues
    trial: bool  # only say what it would do


Bare = Literal["heard", "give-up", "again", "carry", "play-on", "night-back"]
Wish = r.Request | r.Pay | AboutSeat | Numbered | Newcomer | FineToAll | Mending | NightForm | Bare


class Tap(NamedTuple):
    id: str
    question: str
    heard: int  # the last notice on the screen that was tapped
    wish: Wish


def read_tap(body: bytes) -> Tap:
    try:
        sent = json.loads(body)
        if not _ID.fullmatch(sent["id"]):
            raise ValueError
        return Tap(sent["id"], _typed(sent["question"], str), _typed(sent.get("heard", 0), int), _wish(sent))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Misuse("The room cannot read that tap.", "Reload the page, and try again.") from None


def _wish(sent: dict[str, Any]) -> Wish:
    match do := sent["do"]:
        case "heard" | "give-up" | "again" | "carry" | "play-on" | "night-back":
            bare: Bare = do
            return bare
        case "sit" | "free" | "stand-in":
            return AboutSeat(do, _player(sent["seat"]))
        case "take-back" | "unpay" | "let-in" | "turn-away" | "move-on" | "deal":
            return Numbered(do, _typed(sent["number"], int))
        case "join":
            after = None if sent.get("after", "") == "" else _player(sent["after"])
            return Newcomer(read_name(_text(sent["name"])), after)
        case "set-up":
            return _setup(sent)
        case "paid":
            return r.Pay(_text(sent["payer"]), _text(sent["payee"]), _text(sent["amount"]))
        case "fix":
            values: FormValues = {
                key: list(map(_player, value)) if isinstance(value, list) else _amount(value)
                for key, value in _typed(sent.get("values", {}), dict).items()
            }
            return Mending(_amount(sent["hand"]), values, sent.get("trial") is True)
        case "winners":
            claim = e.Claim(_pot(sent["pot"]), tuple(map(_player, _typed(sent["seats"], list))))
            return r.Fix(_amount(sent["hand"]), (claim,))
        case "fine" if sent["to"] == "all":
            return FineToAll(_player(sent["seat"]), _amount(sent["chips"], 1))
        case "missing":
            return r.enter(e.Skip(), _amount(sent["hand"]))
        case "count":
            stacks = (
                (_player(seat), _amount(chips)) for seat, chips in _typed(sent["amounts"], dict).items()
            )
            return r.AcceptCount(tuple(stacks))
    return _PLAIN[do] if do in _PLAIN else r.enter(_entry(sent))


def _entry(sent: dict[str, Any]) -> e.Entry:
    match sent["do"]:
        case "claim":
            return e.Claim(_pot(sent["pot"]), tuple(map(_player, _typed(sent["seats"], list))))
        case "left":
            return e.Left(_player(sent["seat"]), _amount(sent["count"]))
        case "bid":
            return e.Bid(_player(sent["seat"]), _amount(sent["chips"]))
        case "stake":
            stakes = {_pot(pot): chips for pot, chips in _amounts(sent["amounts"])}
            return e.Stake(tuple(stakes.items()), _player(sent["seat"]))
        case "bet":
            return e.Bet(tuple({_player(seat): chips for seat, chips in _amounts(sent["amounts"])}.items()))
        case "holds":
            return e.Holds(_player(sent["seat"]), sum({*map(_card, _typed(sent["cards"], list))}))
        case "lead":
            return e.Lead(_player(sent["seat"]), _card(sent["card"]))
        case "fine":
            payer, chips = _player(sent["seat"]), _amount(sent["chips"], 1)
            if (payee := str(sent["to"])).isdecimal():
                return e.Penalty(payer, _player(payee), chips)
            return e.Fine(payer, _pot(payee), chips)
        case "rebuy":
            return e.Rebuy(_player(sent["seat"]), _amount(sent["chips"], 1))
        case "adjust":
            chips = _amount(sent["chips"], 1)
            if (loser := _player(sent["seat"])) == (gainer := _player(sent["to"])):
                raise Refusal("The same player is on both sides.", "Choose two different players.")
            return e.Adjust(((loser, -chips), (gainer, chips)))
        case "leave":
            return e.Leave(_player(sent["seat"]))
        case "drop":
            return e.Drop(_amount(sent["hand"]))
    raise LookupError


def _setup(sent: dict[str, Any]) -> NightForm:
    names = tuple(name.strip() for name in _text(sent["names"]).splitlines() if name.strip())
    game, chips, value, computers = (
        _text(sent.get(key, "")) for key in ("game", "chips", "value", "computers")
    )
    return NightForm(
        names, game, chips, value, _amount(computers) if computers else None, bool(sent.get("deal"))
    )


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError
    return value


def _text(value: object) -> str:
    return str(_typed(value, str)).strip()


def _player(value: object) -> PlayerId:
    """A form's fields and an object's keys come as text."""
    return PlayerId(int(value) if isinstance(value, str) else _typed(value, int))


def _amount(value: object, least: int = 0) -> int:
    value = int(value) if isinstance(value, str) else value
    if type(value) is not int or not least <= value <= MAX_CHIPS:
        hint = f"Give a whole one from {least} to {MAX_CHIPS:,}."
        raise Refusal("That is not a number that can be entered.", hint)
    return value


def _amounts(value: object) -> list[tuple[str, int]]:
    return [(key, _amount(chips)) for key, chips in _typed(value, dict).items() if _amount(chips)]


def _card(value: object) -> Card:
    return BY_CODE[_typed(value, str)]


def _pot(value: object) -> Pot:
    pot = spelled_pot(_typed(value, str))
    if pot is None:
        raise ValueError
    return pot
