"""The one table of house rules. A new rule is a field of `Rules`, and the place that obeys it.

A field's default is today's game, and holds for every night that was stored without its key.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from michigan_cli.game import cards
from michigan_cli.game.cards import PACK, TWOS, Ace, Card, Cards
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MIN_PACK
from michigan_cli.game.names import Seat
from michigan_cli.game.pots import KITTY, POKER, Pot, read_pots
from michigan_cli.game.text import choose, closest, counted, echo, fold, listed, read_whole

Setting = tuple[str, str]  # a key and a value, as `read_setting` spells them

Ante = int | tuple[int, ...]  # the same on every pot, or one for each
Widow = Literal["auction", "dead"]
WidowDealt = Literal["first", "last"]
Restart = Literal["change-suit", "any-suit", "change-colour"]
Blocked = Literal["lead-on", "no-winner"]
WonBy = Literal["playing", "holding"]
PokerTime = Literal["before", "after"]
FirstLead = Literal["left", "dealer", "poker", "black", "clubs", "diamonds", "hearts", "spades"]
LeadRule = Literal["suit", "lowest"]
WidowPrice = Literal["dealer", "kitty"]
WidowOwner = Literal["dealer", "left"]


class HouseRule(NamedTuple):
    read: Callable[[str, str], Any]  # from the typed value and the key
    write: Callable[[Any], str]
    meaning: Callable[[Any, "Rules"], str]
    choices: tuple[str, ...] = ()
    about: Pot | None = None  # it says nothing at a table without this pot


def _rule(default: object, rule: HouseRule) -> Any:
    return field(default=default, metadata={"rule": rule})


def _amount(default: int, some: str, none: str, about: Pot | None = None) -> Any:
    def meaning(chips: int, _: "Rules") -> str:
        return some.format(counted(chips, "chip")) if chips else none

    return _rule(default, HouseRule(read_whole, str, meaning, (), about))


def _choice(meanings: Mapping[str, str], about: Pot | None = None) -> Any:
    """A house rule with one of a few values. The first is the default."""

    def read(text: str, key: str) -> str:
        return choose(fold(text).replace("color", "colour"), meanings, f"a value of {key}")

    def meaning(value: str, rules: "Rules") -> str:
        return meanings[value].format(owner=rules.owner_noun)

    return _rule(next(iter(meanings)), HouseRule(read, str, meaning, tuple(meanings), about))


def _ante(default: int, some: str, none: str) -> Any:
    def read(text: str, key: str) -> Ante:
        # 1,000 is meant as one number.
        parts = [text] if re.search(",0[0-9]", text) else text.split(",")
        return tuple(read_whole(part, key) for part in parts) if parts[1:] else read_whole(text, key)

    def write(ante: Ante) -> str:
        return str(ante) if isinstance(ante, int) else ",".join(map(str, ante))

    def meaning(ante: Ante, rules: "Rules") -> str:
        if isinstance(ante, int):
            return some.format(f"{counted(ante, 'chip')} on each pot") if ante else none
        on_pots = zip(rules.pots, ante, strict=False)
        own = [(pot, chips) for pot, chips in on_pots if pot != KITTY or rules.kitty_ante is None]
        return some.format(listed(f"{chips} on {pot.label}" for pot, chips in own))

    return _rule(default, HouseRule(read, write, meaning))


def _pots_meaning(pots: tuple[Pot, ...], rules: "Rules") -> str:
    verb = "plays" if rules.won_by == "playing" else "holds"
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


def _kitty_ante_meaning(chips: int | None, _: "Rules") -> str:
    if chips is None:
        return "The kitty gets the same antes as the other pots."
    if not chips:
        return "Nobody antes in the kitty."
    return f"Everyone, the dealer too, puts {counted(chips, 'chip')} in the kitty."


def _read_without(text: str, key: str) -> tuple[Card, ...]:
    if fold(text) == "none":
        return ()
    missing = 0
    for word in text.split(","):
        card, rank = cards.spelled_card(word), cards.spelled_rank(word)
        if rank is None and not card:
            rank = cards.spelled_rank(re.sub("(?<=x)es$|s$", "", fold(word)))
        if rank is None and not card:
            raise Refusal(
                f"{echo(word)} is not a card or a rank.",
                f"Type cards or whole ranks with commas, like {key}=8d,k, or {key}=none.",
            )
        missing |= card or TWOS << (rank or 0)
    return tuple(cards.each(missing))


def _ranks_and_singles(without: tuple[Card, ...]) -> tuple[list[int], list[Card]]:
    ranks = [rank for rank in range(13) if not TWOS << rank & ~sum(without)]
    return ranks, [card for card in without if cards.rank_of(card) not in ranks]


def _write_without(without: tuple[Card, ...]) -> str:
    ranks, singles = _ranks_and_singles(without)
    words = [*(cards.rank_label(Card(1 << rank)).lower() for rank in ranks), *map(cards.code, singles)]
    return ",".join(words) or "none"


def _without_meaning(without: tuple[Card, ...], _: "Rules") -> str:
    ranks, singles = _ranks_and_singles(without)
    plurals = (f"the {cards.RANK_WORDS[rank]}s".replace("xs", "xes") for rank in ranks)
    out = listed([*plurals, *map(cards.label, singles)])
    return f"Take {out} out of the pack." if out else "All 52 cards are dealt."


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
    ante: Ante = _ante(1, "Each player puts {}.", "The pots get no fixed ante.")
    dealer_ante: Ante = _ante(2, "The dealer's own ante is {}.", "The dealer has no fixed ante.")
    per_card: int = _amount(1, "Whoever goes out gets {} for each card left.", "Cards left cost nothing.")
    widow: Widow = _choice(
        {
            "auction": "The {owner} may swap for the unseen widow or auction it, never both.",
            "dead": "Nobody may take the widow.",
        }
    )
    widow_owner: WidowOwner = _choice(
        {
            "dealer": "The widow belongs to the dealer, who cannot bid for it.",
            "left": "The widow belongs to the dealer's left, who cannot bid for it. The dealer can.",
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
            "lead-on": "If nobody can restart, whoever played last leads any suit.",
            "no-winner": "If nobody can restart, the hand ends and nobody pays for cards.",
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
        "Before the deal, everyone also puts {} on card pots of their choice.",
        "There are no free stakes.",
    )
    won_by: WonBy = _choice(
        {
            "playing": "A card pot is won by playing the cards that it shows.",
            "holding": "A card pot is won by holding its cards, as soon as the widow is decided. "
            "Players who hold a run share its pot.",
        }
    )
    poker: PokerTime = _choice(
        {
            "before": "Poker is played on the whole hands, once the widow is decided.",
            "after": "Poker is played on the cards left, so whoever went out has no part in it.",
        },
        POKER,
    )
    first_lead: FirstLead = _choice(
        {
            "left": "The player on the dealer's left leads first.",
            "dealer": "The dealer leads first.",
            "poker": "The winner of the poker pot leads first.",
            "black": "The player on the dealer's left starts with their lowest black card. "
            "If they have none, the lead passes left.",
            **{
                suit: f"The lowest {suit[:-1]} that anyone holds is led first."
                for suit in ("clubs", "diamonds", "hearts", "spades")
            },
        }
    )
    lead: LeadRule = _choice(
        {
            "suit": "A lead is one's lowest card in any one allowed suit.",
            "lowest": "A lead is one's lowest allowed card, with a choice only between equal ranks.",
        }
    )
    pass_fine: int = _amount(
        0,
        "Whoever must pass the lead on puts {} in the kitty.",
        "Passing the lead on costs nothing.",
        KITTY,
    )
    widow_price: WidowPrice = _choice(
        {"dealer": "The {owner} gets the widow's price.", "kitty": "The widow's price goes in the kitty."},
        KITTY,
    )
    ace: Ace = _choice(
        {
            "high": "Aces are high, so an ace ends a run.",
            "low": "Aces are low, so a king ends a run. Poker hands and run pots do not change.",
        }
    )
    without: tuple[Card, ...] = _rule(
        (), HouseRule(_read_without, _write_without, _without_meaning, ("none",))
    )

    @cached_property
    def missing(self) -> Cards:
        return sum(self.without)

    @cached_property
    def pack(self) -> Cards:
        """The cards that are dealt."""
        return PACK - self.missing

    @cached_property
    def card_pots(self) -> tuple[Pot, ...]:
        return tuple(pot for pot in self.pots if pot.is_card_pot)

    def holders_share(self, pot: Pot) -> bool:
        """Whether it is a run that pays everyone who holds it, so that each can claim it alone."""
        return bool(pot.ranks) and self.won_by == "holding"

    def may_share(self, pot: Pot) -> bool:
        return pot == POKER or self.holders_share(pot)

    def ante_on(self, pot: Pot, dealer: bool) -> int:
        """What one player antes on one pot."""
        if pot == KITTY and self.kitty_ante is not None:
            return self.kitty_ante
        ante = self.dealer_ante if dealer else self.ante
        return ante if isinstance(ante, int) else dict(zip(self.pots, ante, strict=False)).get(pot, 0)

    def owner_seat(self, dealer: int, seats: int) -> Seat:
        """The seat of the widow's owner, who may swap or sell it."""
        return Seat((dealer + (self.widow_owner == "left")) % seats)

    @property
    def owner_noun(self) -> str:
        return "dealer" if self.widow_owner == "dealer" else "dealer's left"

    def value(self, key: str) -> Any:
        return getattr(self, key.replace("-", "_"))

    def settings(self) -> dict[str, str]:
        """Every rule, as `read_setting` spells it."""
        return {key: rule.write(self.value(key)) for key, rule in HOUSE_RULES.items()}

    def meanings(self) -> dict[str, str]:
        """In plain words, each rule that has a bearing on this table."""
        idle = ("widow-owner", "widow-price") if self.widow == "dead" else ()
        return {
            key: rule.meaning(self.value(key), self)
            for key, rule in HOUSE_RULES.items()
            if key not in idle and (rule.about is None or rule.about in self.pots)
        }

    def __hash__(self) -> int:
        """A quick hash.

        Caches ask for it at every hand, and few sets of rules meet in one, so two of the rules will do.
        """
        return hash((self.ante, self.dealer_ante))

    def changed(self, settings: Iterable[Setting]) -> "Rules":
        """These rules with settings that `read_setting` has passed. They may not yet go together."""
        values = {key.replace("-", "_"): HOUSE_RULES[key].read(text, key) for key, text in settings}
        rules = replace(self, **values)
        # The same number for each pot is that number, so that equal rules compare equal.
        antes = {"ante": rules.ante, "dealer_ante": rules.dealer_ante}
        plain: dict[str, Any] = {
            key: ante[0]
            for key, ante in antes.items()
            if isinstance(ante, tuple) and ante == ante[:1] * len(rules.pots)
        }
        return replace(rules, **plain)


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
    """Refuses rules that do not go together, such as one that needs a pot which is not there."""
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
    for key in ("ante", "dealer-ante"):
        if isinstance(ante := rules.value(key), tuple) and len(ante) != len(rules.pots):
            raise Refusal(
                f"{key}={now[key]} has {len(ante)} numbers, for {counted(len(rules.pots), 'pot')}.",
                f"Set {key} to one number for all, or one for each of {listed(p.label for p in rules.pots)}.",
            )
    _check_pack(rules)
    return rules


def _check_pack(rules: Rules) -> None:
    without = rules.settings()["without"]
    if (size := rules.pack.bit_count()) < MIN_PACK:
        raise Refusal(f"That leaves {counted(size, 'card')} in the pack.", f"Leave at least {MIN_PACK}.")
    for pot in rules.card_pots:
        if all(way & rules.missing for way in pot.ways):
            raise Refusal(
                f"Nobody could win {pot.label} with a pack that is without={without}.",
                "Set other pots as well, or leave its cards in the pack.",
            )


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
_ON_THE_BOX = {
    **dict.fromkeys(("boodle", "stops", "chicago"), "michigan"),
    **dict.fromkeys(("tripoli", "three-in-one"), "tripoley"),
    "rumoli": "rummoli",
    "british-newmarket": "british",
}


def preset_called(text: str) -> str | None:
    """The built-in preset with that name, its own or the one on a box."""
    name = fold(text).replace(" ", "-")
    return name if name in PRESETS else _ON_THE_BOX.get(name)


def read_preset(text: str, saved: Mapping[str, Rules] | None = None) -> Rules:
    """`saved` has a family's own presets, by folded name. They come before the names on boxes."""
    known = {**PRESETS, **(saved or {})}
    name = text if fold(text) in known else preset_called(text) or text
    return known[choose(name, known, "a preset")]


def preset_name(rules: Rules) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == rules), None)
