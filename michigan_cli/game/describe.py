"""An entry as a phrase, for refusals and answers alike. It never names a card that a player holds or led."""

from collections.abc import Callable

from michigan_cli.game import entries as e
from michigan_cli.game.effects import TooManyCards
from michigan_cli.game.money import Money, amount_text
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import pot_noun
from michigan_cli.game.rules import Rules
from michigan_cli.game.text import counted, listed, pairs, signed


def in_words(entry: e.Entry, name: Callable[[PlayerId], str], first: bool = False) -> str:
    """An entry in plain words, which may come `first` in a sentence. A name is never given a capital."""
    the, a, an, nobody = ("The", "A", "An", "Nobody") if first else ("the", "a", "an", "nobody")
    match entry:
        case e.New():
            return f"{the} night begins"
        case e.Stake():
            whose = f"{the} free stakes are" if entry.player is None else f"{name(entry.player)} stakes"
            return f"{whose} {listed(f'{chips} on {pot.label}' for pot, chips in entry.pots)}"
        case e.Bet():
            return f"{the} bets are {pairs((name(player), chips) for player, chips in entry.amounts)}"
        case e.Keep():
            return f"{nobody} takes the widow"
        case e.Swap():
            return f"{the} widow's owner swaps for it"
        case e.Sale():
            return f"{name(entry.player)} buys the widow for {entry.chips}"
        case e.Offer():
            return f"{the} widow is up for sale"
        case e.Bid():
            return f"{name(entry.player)} {f'bids {entry.chips}' if entry.chips else 'passes'}"
        case e.Claim():
            verb = "share" if entry.players[1:] else "takes"
            return f"{listed(map(name, entry.players))} {verb} {entry.pot.label}"
        case e.Holds():
            return f"{name(entry.player)} holds {counted(entry.cards.bit_count(), 'card')}"
        case e.HoldsSoFar():
            return f"{name(entry.player)} has named {counted(entry.cards.bit_count(), 'card')} so far"
        case e.Lead():
            return f"{name(entry.player)} leads"
        case e.Left():
            how = f"has {counted(entry.count, 'card')} left" if entry.count else "is out"
            return f"{name(entry.player)} {how}"
        case e.Settle():
            return f"{the} hand is settled" + ("" if entry.out is None else f" with {name(entry.out)} out")
        case e.Skip():
            return f"{the} hand is skipped"
        case e.Misdeal():
            return f"{a} misdeal"
        case e.Drop():
            return f"{the} hand that was number {entry.hand} is dropped"
        case e.Fixed():
            return f"{the} hand is put right"
        case e.Join():
            return f"{entry.name} joins"
        case e.Leave():
            return f"{name(entry.player)} leaves"
        case e.Reseat():
            return f"{name(entry.player)} sits after {name(entry.after)}"
        case e.Dealer():
            return f"{name(entry.player)} deals"
        case e.SetRules():
            return f"{the} rules change to {listed(f'{key}={value}' for key, value in entry.settings)}"
        case e.SetFacts() if entry.program_deals is not None:
            return f"{the} {'program' if entry.program_deals else 'table'} deals from here on"
        case e.SetFacts(None, None, None, Money() as value):
            return f"{'A' if first else 'a'} chip is worth {value.shown(1)}"
        case e.SetFacts():
            return f"{the} night's details change"
        case e.Rename():
            return f"{entry.old} is now {entry.name}"
        case e.Paid():
            payer, payee = (who if isinstance(who, str) else name(who) for who in (entry.payer, entry.payee))
            return f"{payer} pays {payee} {amount_text(entry.money or entry.chips)}"
        case e.Penalty() | e.Lend():
            how = "as a penalty" if isinstance(entry, e.Penalty) else "as a loan"
            return f"{name(entry.payer)} gives {name(entry.payee)} {counted(entry.chips, 'chip')} {how}"
        case e.Fine():
            return f"{name(entry.player)} is fined {entry.chips} into {entry.pot.label}"
        case e.Rebuy():
            way = f"takes {entry.chips} from" if entry.chips > 0 else f"returns {-entry.chips} to"
            return f"{name(entry.player)} {way} the box"
        case e.Adjust():
            changes = [(name(player), chips) for player, chips in entry.changes]
            changes += [(pot.label, chips) for pot, chips in entry.pots]
            return f"{an} adjustment of {pairs((who, signed(chips)) for who, chips in changes)}"
        case e.Count():
            return f"{the} counted stacks are accepted"
        case e.Carry():
            return f"{the} pots left last time are put back"
        case e.End():
            return f"{the} night ends"


def in_full(entry: e.Entry, name: Callable[[PlayerId], str], first: bool = False) -> str:
    """As `in_words`, with a hand's counts too, for a screen that shows no command beside it."""
    words = in_words(entry, name, first)
    if isinstance(entry, e.Settle) and entry.left:
        return f"{words}; cards left {pairs((name(player), cards) for player, cards in entry.left)}"
    return words


def recount_in_words(old: e.Settle, new: e.Settle, name: Callable[[PlayerId], str]) -> str:
    """What differs between two counts of a hand: "Ann had 4 cards left and Bob was out"."""
    changed = [
        f"{name(who)} had {counted(cards, 'card')} left"
        for who, cards in new.left
        if (who, cards) not in old.left
    ]
    if new.out is not None and new.out != old.out:
        changed.append(f"{name(new.out)} was out")
    return listed(changed)


def cards_in_words(cards: TooManyCards, rules: Rules) -> str:
    parts = [f"{counted(cards.left, 'card')} left"] if cards.left else []
    if cards.pay_cards:
        noun = "boodle" if pot_noun(rules.pots) == "boodle" else "pay card"
        parts.append(f"{counted(cards.pay_cards, noun)} {'played' if rules.won_by == 'playing' else 'held'}")
    return listed(parts)
