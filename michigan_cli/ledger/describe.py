"""An entry in plain words, fit for the whole table: it never names a card that a seat holds or led."""

from collections.abc import Callable

from michigan_cli.game import entries as e
from michigan_cli.game.money import amount_text
from michigan_cli.game.names import PlayerId
from michigan_cli.game.text import counted, listed, pairs, signed


def in_words(entry: e.Entry, name: Callable[[PlayerId], str]) -> str:
    match entry:
        case e.New():
            return "the night begins"
        case e.Stake():
            whose = "free stakes" if entry.player is None else f"{name(entry.player)} stakes"
            return f"{whose} {listed(f'{chips} on {pot.label}' for pot, chips in entry.pots)}"
        case e.Bet():
            return f"bets of {pairs((name(player), chips) for player, chips in entry.amounts)}"
        case e.Keep():
            return "nobody takes the widow"
        case e.Swap():
            return "the dealer swaps for the widow"
        case e.Sale():
            return f"{name(entry.player)} buys the widow for {entry.chips}"
        case e.Offer():
            return "the widow is up for sale"
        case e.Bid():
            return f"{name(entry.player)} {f'bids {entry.chips}' if entry.chips else 'passes'}"
        case e.Claim():
            verb = "share" if entry.players[1:] else "takes"
            return f"{listed(map(name, entry.players))} {verb} {entry.pot.label}"
        case e.Holds():
            return f"{name(entry.player)} holds {counted(entry.cards.bit_count(), 'card')}"
        case e.Lead():
            return f"{name(entry.player)} leads"
        case e.Left():
            state = f"has {counted(entry.count, 'card')} left" if entry.count else "is out"
            return f"{name(entry.player)} {state}"
        case e.Settle():
            return "the hand is settled" + ("" if entry.out is None else f" with {name(entry.out)} out")
        case e.Skip():
            return "the hand is skipped"
        case e.Misdeal():
            return "a misdeal"
        case e.Drop():
            return f"hand {entry.hand} is dropped"
        case e.Join():
            return f"{entry.name} joins"
        case e.Leave():
            return f"{name(entry.player)} leaves"
        case e.Reseat():
            return f"{name(entry.player)} sits after {name(entry.after)}"
        case e.Dealer():
            return f"{name(entry.player)} deals"
        case e.SetRules():
            return f"the rules change to {listed(f'{key}={value}' for key, value in entry.settings)}"
        case e.SetFacts() if entry.program_deals is not None:
            return f"{'the program' if entry.program_deals else 'the table'} deals from here on"
        case e.SetFacts():
            return "the night's details change"
        case e.Rename():
            return f"{entry.old} becomes {entry.name}"
        case e.Paid():
            return f"{name(entry.payer)} pays {name(entry.payee)} {amount_text(entry.money or entry.chips)}"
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
            return f"an adjustment of {pairs((who, signed(chips)) for who, chips in changes)}"
        case e.Count():
            return "the counted stacks are accepted"
        case e.End():
            return "the night ends"
