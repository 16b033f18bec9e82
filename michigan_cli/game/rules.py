"""The one table of house rules. A new rule is a field of `Rules`, and the place that obeys it.

A field's default is today's game, and holds for every night that was stored without its key.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from michigan_cli.game.errors import Refusal
from michigan_cli.game.pots import KITTY, POKER, Pot, read_pots
from michigan_cli.game.text import choose, closest, counted, echo, fold, listed, read_whole

Setting = tuple[str, str]  # a key and a value, as `read_setting` spells them

Widow = Literal["auction", "dead"]
WidowDealt = Literal["first", "last"]
Restart = Literal["change-suit", "any-suit", "change-colour"]
Blocked = Literal["lead-on", "no-winner"]
WonBy = Literal["playing", "holding"]
PokerTime = Literal["before", "after"]
FirstLead = Literal["left", "dealer", "poker", "clubs", "diamonds", "hearts", "spades"]
LeadRule = Literal["suit", "lowest"]
WidowPrice = Literal["dealer", "kitty"]


class HouseRule(NamedTuple):
    read: Callable[[str, str], Any]  # from the typed value and the key
    write: Callable[[Any], str]
    meaning: Callable[[Any], str]
    choices: tuple[str, ...] = ()
    about: Pot | None = None  # it says nothing at a table without this pot


def _rule(default: object, rule: HouseRule) -> Any:
    return field(default=default, metadata={"rule": rule})


def _amount(default: int, some: str, none: str, about: Pot | None = None) -> Any:
    def meaning(chips: int) -> str:
        return some.format(counted(chips, "chip")) if chips else none

    return _rule(default, HouseRule(read_whole, str, meaning, (), about))


def _choice(meanings: Mapping[str, str], about: Pot | None = None) -> Any:
    """The first value is the default."""

    def read(text: str, key: str) -> str:
        return choose(fold(text).replace("color", "colour"), meanings, f"a value of {key}")

    return _rule(next(iter(meanings)), HouseRule(read, str, meanings.__getitem__, tuple(meanings), about))


def _pots_meaning(pots: tuple[Pot, ...], won_by: WonBy = "playing") -> str:
    verb = "plays" if won_by == "playing" else "holds"
    sentences = {
        "card": f"Whoever {verb} {{}} takes that card's pot.",
        "set": f"A player who {verb} all of {{}} takes that pot too.",
        "run": f"A player who {verb} {{}} in any one suit takes that pot.",
        "poker": "The best poker hand takes the poker pot.",
        "kitty": "Whoever goes out takes the kitty.",
    }
    by_kind = {kind: [pot.label for pot in pots if pot.kind == kind] for kind in sentences}
    return " ".join(sentences[kind].format(listed(some, "or")) for kind, some in by_kind.items() if some)


def _read_kitty_ante(text: str, key: str) -> int | None:
    try:
        return None if fold(text) == "same" else read_whole(text, key)
    except Refusal as refusal:
        raise Refusal(refusal.cause, f"Type a number of chips, like {key}=1, or {key}=same.") from None


def _kitty_ante_meaning(chips: int | None) -> str:
    if chips is None:
        return "The kitty gets the same antes as the other pots."
    if not chips:
        return "Nobody antes in the kitty."
    return f"Every seat, the dealer too, puts {counted(chips, 'chip')} in the kitty."


_AFTER_A_STOP = "After a stop, whoever played last leads"
_OR_PASSES = "If they have none, the lead passes left."


@dataclass(frozen=True)
class Rules:
    pots: tuple[Pot, ...] = _rule(
        read_pots("ah,kc,qd,js"),
        HouseRule(
            lambda text, _: read_pots(text), lambda pots: ",".join(p.code for p in pots), _pots_meaning
        ),
    )
    ante: int = _amount(1, "Each seat puts {} on each pot.", "The pots get no fixed ante.")
    dealer_ante: int = _amount(2, "The dealer's own ante is {} on each.", "The dealer has no fixed ante.")
    per_card: int = _amount(1, "Whoever goes out gets {} for each card left.", "Cards left cost nothing.")
    widow: Widow = _choice(
        {
            "auction": "The dealer may swap for the unseen widow or auction it, never both.",
            "dead": "Nobody may take the widow.",
        }
    )
    widow_dealt: WidowDealt = _choice(
        {"first": "The widow gets the first card of the deal.", "last": "The widow is dealt to last."}
    )
    restart: Restart = _choice(
        {
            "change-suit": f"{_AFTER_A_STOP} another suit. {_OR_PASSES}",
            "any-suit": f"{_AFTER_A_STOP} any suit.",
            "change-colour": f"{_AFTER_A_STOP} a suit of the other colour. {_OR_PASSES}",
        }
    )
    blocked: Blocked = _choice(
        {
            "lead-on": "If no seat can restart, whoever played last leads any suit.",
            "no-winner": "If no seat can restart, the hand ends and nobody pays for cards.",
        }
    )
    kitty_ante: int | None = _rule(
        None,
        HouseRule(
            _read_kitty_ante, lambda n: "same" if n is None else str(n), _kitty_ante_meaning, ("same",), KITTY
        ),
    )
    free_stake: int = _amount(
        0,
        "Before the deal, each seat also puts {} on card pots of its own choice.",
        "There are no free stakes.",
    )
    won_by: WonBy = _choice(
        {
            "playing": "A card pot is won by playing the cards that it shows.",
            "holding": "A card pot is won by holding its cards, as soon as the widow is decided. "
            "Seats that hold a run share its pot.",
        }
    )
    poker: PokerTime = _choice(
        {
            "before": "Poker is played on the whole hands, once the widow is decided.",
            "after": "Poker is played on the cards left, so the seat that went out has no part in it.",
        },
        POKER,
    )
    first_lead: FirstLead = _choice(
        {
            "left": "The seat left of the dealer leads first.",
            "dealer": "The dealer leads first.",
            "poker": "The winner of the poker pot leads first.",
            **{
                suit: f"The lowest {suit[:-1]} that anyone holds is led first."
                for suit in ("clubs", "diamonds", "hearts", "spades")
            },
        }
    )
    lead: LeadRule = _choice(
        {
            "suit": "A lead is the seat's lowest card of an allowed suit that it chooses.",
            "lowest": "A lead is the seat's lowest allowed card. It chooses only between equal ranks.",
        }
    )
    pass_fine: int = _amount(
        0,
        "A seat that must pass the lead on puts {} in the kitty.",
        "Passing the lead on costs nothing.",
        KITTY,
    )
    widow_price: WidowPrice = _choice(
        {"dealer": "The dealer gets the widow's price.", "kitty": "The widow's price goes in the kitty."},
        KITTY,
    )

    @cached_property
    def card_pots(self) -> tuple[Pot, ...]:
        return tuple(pot for pot in self.pots if pot.is_card_pot)

    def ante_on(self, pot: Pot, dealer: bool) -> int:
        """What one seat antes on one pot."""
        if pot == KITTY and self.kitty_ante is not None:
            return self.kitty_ante
        return self.dealer_ante if dealer else self.ante

    def value(self, key: str) -> Any:
        return getattr(self, key.replace("-", "_"))

    def settings(self) -> dict[str, str]:
        """Every rule, as `read_setting` spells it."""
        return {key: rule.write(self.value(key)) for key, rule in HOUSE_RULES.items()}

    def meanings(self) -> dict[str, str]:
        """In plain words, each rule that has a bearing on this table's pots."""
        meanings = {
            key: rule.meaning(self.value(key))
            for key, rule in HOUSE_RULES.items()
            if rule.about is None or rule.about in self.pots
        }
        return meanings | {"pots": _pots_meaning(self.pots, self.won_by)}

    def changed(self, settings: Iterable[Setting]) -> "Rules":
        """These rules with settings that `read_setting` has passed. They may not yet go together."""
        values = {key.replace("-", "_"): HOUSE_RULES[key].read(text, key) for key, text in settings}
        return replace(self, **values)


HOUSE_RULES: dict[str, HouseRule] = {
    each.name.replace("_", "-"): each.metadata["rule"] for each in fields(Rules)
}
OTHER_KEYS = {"boodles": "pots"}


def read_setting(text: str) -> Setting:
    typed_key, equals, value = text.partition("=")
    key = fold(typed_key).replace("_", "-")
    key = OTHER_KEYS.get(key, key)
    if key not in HOUSE_RULES:
        near = closest(key, [*HOUSE_RULES, *OTHER_KEYS])
        hint = f"Did you mean {near}?" if near else f"The rules are {listed(HOUSE_RULES)}."
        raise Refusal(f"There is no house rule {echo(typed_key)}.", hint)
    if not equals:
        raise Refusal(f"{key} needs a value.", f"Type it like {key}={Rules().settings()[key]}.")
    rule = HOUSE_RULES[key]
    return key, rule.write(rule.read(value, key))


def check_rules(rules: Rules) -> Rules:
    """Refuses a rule that needs a pot which is not there."""
    now, usual = rules.settings(), Rules().settings()

    def lacking(key: str, what: str, pot: str) -> Refusal:
        hint = f"Add it, like pots={now['pots']},{pot}, or set {key}={usual[key]}."
        return Refusal(f"{key}={now[key]} needs {what}, and there is none.", hint)

    for key, rule in HOUSE_RULES.items():
        if rule.about == KITTY and KITTY not in rules.pots and now[key] not in (usual[key], "0"):
            raise lacking(key, "a kitty", "kitty")
    if rules.free_stake and not rules.card_pots:
        raise lacking("free-stake", "a card pot", "ah")
    if rules.first_lead == "poker" and POKER not in rules.pots:
        raise lacking("first-lead", "a poker pot", "poker")
    if rules.first_lead == "poker" and rules.poker == "after":
        raise Refusal(
            "first-lead=poker needs the poker played before the first lead.",
            "Set poker=before, or first-lead=left.",
        )
    return rules


_BOXED = "dealer-ante=1 widow-dealt=last first-lead=poker lead=lowest restart=change-colour"
_SETTINGS = {
    "michigan": "",
    "newmarket": "widow=dead widow-dealt=last restart=any-suit",
    "british": "pots=ah,kc,qd,js,kitty ante=0 dealer-ante=0 kitty-ante=1 free-stake=1 per-card=0 "
    "widow-dealt=last first-lead=diamonds restart=change-colour",
    "tripoley": f"pots=ah,kh,qh,jh,10h,kh+qh,8-9-10,poker,kitty won-by=holding {_BOXED}",
    "michigan-rummy": "pots=ah,qh,10h,js,kc,kh+qh,7-8-9,poker,kitty widow-dealt=last poker=after",
    "rummoli": f"pots=as,kh,qc,jd,10s,ad+kd,7-8-9,poker,kitty pass-fine=1 {_BOXED}",
}
PRESETS = {name: Rules().changed(map(read_setting, text.split())) for name, text in _SETTINGS.items()}


def read_preset(text: str, saved: Mapping[str, Rules] | None = None) -> Rules:
    """`saved` has a family's own presets, by folded name."""
    known = {**PRESETS, **(saved or {})}
    return known[choose(text, known, "a preset")]


def preset_name(rules: Rules) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == rules), None)
