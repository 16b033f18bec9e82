"""A tap as a phone sends it, read into a request or a wish of the room's. Others say if it is possible."""

import json
import re
from typing import Any, Literal, NamedTuple, get_args
from urllib.parse import urlencode

from michigan_cli.club.listed import ListedLine
from michigan_cli.club.opening import FilledIn, GameField
from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.cards import BY_CODE, Card
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.money import read_chip_value
from michigan_cli.game.names import PlayerId, read_name
from michigan_cli.game.pots import Pot, spelled_pot
from michigan_cli.night.fixing import FormValues
from michigan_cli.night.seen import Seen
from michigan_cli.night.stored import NightForm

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
}


class AboutSeat(NamedTuple):
    what: Literal["sit", "free", "stand-in"]
    player: PlayerId


class Numbered(NamedTuple):
    """A tap about a number: an entry's, an asking phone's, or the mark of a hand's result."""

    what: Literal["take-back", "let-in", "turn-away", "move-on", "deal"]
    number: int


class Claiming(NamedTuple):
    hand: int
    pot: Pot
    players: tuple[PlayerId, ...]
    shares: bool  # with whoever has it already


class OnTheResult(NamedTuple):
    """A pot that was tapped on a hand's result, and may be meant for the next hand."""

    hand: int
    pot: Pot
    at_once: bool  # it is claimed for oneself, with no sheet


class Recounting(NamedTuple):
    hand: int
    counts: e.Amounts


class Leaving(NamedTuple):
    player: PlayerId


class Unpaying(NamedTuple):
    payment_id: str


class Newcomer(NamedTuple):
    name: str
    after: PlayerId | None


class FineToAll(NamedTuple):
    payer: PlayerId
    chips: int


class Mending(NamedTuple):
    hand: int
    values: FormValues


class NewName(NamedTuple):
    player: PlayerId
    name: str


Bare = Literal["heard", "give-up", "rejoin", "end", "play-on", "night-back"]
_OfTheNight = Claiming | OnTheResult | Recounting | Leaving | Newcomer | FineToAll | Mending | NewName
Wish = r.Request | _OfTheNight | AboutSeat | Numbered | ListedLine | Unpaying | NightForm | FilledIn | Bare


class Read(NamedTuple):
    """How far a tap says that its player has got."""

    heard: int = 0  # the moment of the last notice that they have seen
    errands_done: int = 0  # and of the last errand that they have done
    moved_on: int = 0  # the mark of the last result that they have left


class Tap(NamedTuple):
    """One press of a button."""

    id: str
    seen: Seen  # the night as the tapped screen showed it
    read: Read
    sure: str  # the digest of the question that it says yes to
    wish: Wish
    sent: dict[str, Any]  # the button's own fields, for a question to send back

    @property
    def is_a_trial(self) -> bool:
        """Whether it only asks what a form would do."""
        return self.sent.get("trial") is True and isinstance(self.wish, Mending | NightForm | FilledIn)


def question_of(seen: Seen) -> str:
    """What a screen carries, and its taps bring back."""
    return f"{seen.night}:{seen.steps}:{seen.stamp}"


def read_tap(body: bytes) -> Tap:
    try:
        sent = _typed(json.loads(body), dict)
        if not _ID.fullmatch(own_id := sent.pop("id")):
            raise ValueError
        night, steps, stamp = (_typed(sent.pop("question"), str) or ":0:").split(":")
        read = Read._make(_typed(sent.pop(key, 0), int) for key in Read._fields)
        return Tap(
            own_id, Seen(night, int(steps), stamp), read, _text(sent.pop("sure", "")), _wish(sent), sent
        )
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Misuse("The room cannot read that tap.", "Reload the page, and try again.") from None


def _wish(sent: dict[str, Any]) -> Wish:
    match do := sent["do"]:
        case "heard" | "give-up" | "rejoin" | "end" | "play-on" | "night-back":
            bare: Bare = do
            return bare
        case "sit" | "free" | "stand-in":
            return AboutSeat(do, _player(sent["seat"]))
        case "take-back" | "let-in" | "turn-away" | "move-on" | "deal":
            return Numbered(do, _typed(sent["number"], int))
        case "join":
            after = None if sent.get("after", "") == "" else _player(sent["after"])
            return Newcomer(read_name(_text(sent["name"])), after)
        case "leave":
            return Leaving(_player(sent["seat"]))
        case "set-up":
            return _setup(sent)
        case "begin":
            return _opening(sent)
        case "rename":
            return NewName(_player(sent["seat"]), read_name(_text(sent["name"])))
        case "paid":
            return _listed_line(sent["line"])
        case "unpay":
            return Unpaying(_text(sent["payment"]))
        case "claim" | "share":
            return Claiming(_hand(sent), _pot(sent["pot"]), _players(sent["seats"]), do == "share")
        case "pot":
            return OnTheResult(_hand(sent), _pot(sent["pot"]), sent.get("at_once") is True)
        case "winners":
            return r.Fix(_hand(sent), (e.Claim(_pot(sent["pot"]), _players(sent["seats"])),))
        case "recount":
            counts = _typed(sent.get("amounts") or {sent["seat"]: sent["count"]}, dict)
            return Recounting(_hand(sent), tuple((_player(seat), _amount(n)) for seat, n in counts.items()))
        case "fix":
            values: FormValues = {
                key: _players(value) if isinstance(value, list) else _amount(value)
                for key, value in _typed(sent.get("values", {}), dict).items()
            }
            return Mending(_hand(sent), values)
        case "fine" if sent["to"] == "all":
            return FineToAll(_player(sent["seat"]), _amount(sent["chips"], 1))
        case "missing":
            return r.put_in(e.Skip(), _hand(sent))
        case "count":
            stacks, pots = (_typed(sent.get(key, {}), dict).items() for key in ("stacks", "pots"))
            return r.AcceptCount(
                tuple({_player(seat): _amount(chips, -MAX_CHIPS) for seat, chips in stacks}.items()),
                tuple({_pot(pot): _amount(chips) for pot, chips in pots}.items()),
            )
    return _PLAIN[do] if do in _PLAIN else r.enter(_entry(sent))


def _entry(sent: dict[str, Any]) -> e.Entry:
    match sent["do"]:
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
            payee = _account(sent["to"])
            return e.Fine(payer, payee, chips) if isinstance(payee, Pot) else e.Penalty(payer, payee, chips)
        case "rebuy":
            chips = _amount(sent["chips"], 1)
            return e.Rebuy(_player(sent["seat"]), -chips if sent.get("way") == "back" else chips)
        case "adjust":
            return _adjustment(_account(sent["seat"]), _account(sent["to"]), _amount(sent["chips"], 1))
        case "chip-value":
            return e.SetFacts(chip_value=read_chip_value(_text(sent["value"])))
        case "drop":
            return e.Drop(_hand(sent))
    raise LookupError


def _adjustment(loser: PlayerId | Pot, gainer: PlayerId | Pot, chips: int) -> e.Adjust:
    if loser == gainer:
        raise Refusal("The same one is on both sides.", "Choose two different ones.")
    changes = ((loser, -chips), (gainer, chips))
    return e.Adjust(
        tuple((who, change) for who, change in changes if not isinstance(who, Pot)),
        pots=tuple((pot, change) for pot, change in changes if isinstance(pot, Pot)),
    )


def tap_for(way: r.Enter | r.Fix) -> dict[str, object]:
    """The button's fields for one of a form's ways out."""
    match way:
        case r.Enter((e.Drop(hand),)):
            return {"do": "drop", "hand": hand}
        case r.Fix(entries=(e.Skip(),)):
            return {"do": "missing", "hand": way.hand}
    return {"do": "misdeal"}


def claim_sheet(hand: int, pot: Pot) -> str:
    """The name of the sheet that asks who took a pot."""
    return f"claim?{urlencode({'hand': hand, 'pot': pot.code})}"


def _setup(sent: dict[str, Any]) -> NightForm:
    names, game, chips, value, computers = (
        _text(sent.get(key, "")) for key in ("names", "game", "chips", "value", "computers")
    )
    return NightForm(
        names, game, chips, value, _amount(computers) if computers else None, bool(sent.get("deal"))
    )


def _opening(sent: dict[str, Any]) -> FilledIn:
    """The opening as it was filled in.

    Of the game it has only what the form sent. The rest stays as it was offered.
    """
    given = _typed(sent.get("game", {}), dict)
    game: dict[GameField, str] = {
        field: ("yes" if given[field] else "no") if field == "deal" else _text(given[field])
        for field in get_args(GameField)
        if field in given
    }
    return FilledIn(
        tuple(map(_text, _typed(sent["who"], list))),
        game,
        bool(sent.get("carry")),
        tuple(_listed_line(json.loads(_text(line))) for line in _typed(sent.get("paid", []), list)),
    )


def _listed_line(value: object) -> ListedLine:
    payer, payee, amount, paid_before, is_older = _typed(value, list)
    return ListedLine(_text(payer), _text(payee), _text(amount), _typed(paid_before, int), is_older is True)


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError
    return value


def _text(value: object) -> str:
    return str(_typed(value, str)).strip()


def _player(value: object) -> PlayerId:
    """A seat's id. A form's fields and an object's keys come as text."""
    return PlayerId(int(value) if isinstance(value, str) else _typed(value, int))


def _players(value: object) -> tuple[PlayerId, ...]:
    return tuple(map(_player, _typed(value, list)))


def _account(value: object) -> PlayerId | Pot:
    return _player(value) if str(value).isdecimal() else _pot(value)


def _hand(sent: dict[str, Any]) -> int:
    return _amount(sent["hand"], 1)


def _amount(value: object, least: int = 0) -> int:
    value = int(value) if isinstance(value, str) else value
    if type(value) is not int or not least <= value <= MAX_CHIPS:
        hint = f"Give a whole one from {least:,} to {MAX_CHIPS:,}."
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
