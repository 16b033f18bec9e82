"""The sentences of a report, shared by the terminal and the page."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from michigan_cli.game.amounts import worth
from michigan_cli.game.cards import label
from michigan_cli.game.text import counted, listed, signed
from michigan_cli.reports.summary import HandResult, Result, Summary

SOURCE_TITLES = {
    "antes": "Antes",
    "pots": "Pots",
    "widow": "Widow",
    "cards_won": "Won",
    "cards_paid": "Paid",
    "other": "Other",
}
SOURCES_NOTE = "Won and Paid are chips for cards left in hand."


def subtitle(summary: Summary) -> str:
    parts = [summary.date] * (summary.date != summary.night) + [counted(len(summary.hands), "hand")]
    if summary.chip_value:
        parts.append(f"{summary.chip_value.shown(1)} a chip")
    return ", ".join(parts + ["ended"] * summary.ended)


def amount(summary: Summary, chips: int) -> str:
    return worth(chips, summary.chip_value)


def used_sources(summary: Summary) -> list[str]:
    return [source for source in SOURCE_TITLES if any(player.sources[source] for player in summary.players)]


def evenness(deals: Mapping[str, int]) -> str:
    """From how often each seat at the table has dealt."""
    most = max(deals.values())
    behind = [name for name, dealt in deals.items() if dealt < most]
    if not behind:
        return f"Deals are even: {most} each." if most else "Deals are even."
    if most - min(deals.values()) == 1:
        return f"Deals are not even: {listed(behind)} {'has' if len(behind) == 1 else 'have'} one to come."
    return f"Deals are not even: {', '.join(f'{name} {dealt}' for name, dealt in deals.items())}."


def high_points(summary: Summary) -> Iterator[str]:
    wins = [(win, hand.number) for hand in summary.hands for win in hand.wins]
    if wins:
        win, number = max(wins, key=lambda item: item[0].chips)
        yield f"Biggest pot: {win.name} took {win.chips} from {label(win.card)} in hand {number}."
    if most := max(player.outs for player in summary.players):
        names = [player.name for player in summary.players if player.outs == most]
        yield f"Most outs: {listed(names)}, with {most}{' each' * (len(names) > 1)}."
    for player in summary.players:
        if bought := [hand for hand in summary.hands if hand.price and hand.taker == player.name]:
            won = sum(
                hand.sources[player.name][source] for hand in bought for source in ("pots", "cards_won")
            )
            paid = sum(hand.price for hand in bought)
            yield (
                f"{player.name} paid {paid} for {counted(len(bought), 'widow')} "
                f"and won {won} with {'it' if len(bought) == 1 else 'them'}."
            )
    if summary.hands:
        yield evenness({player.name: player.deals for player in summary.players if player.seated})


def leftovers(summary: Summary) -> Iterator[str]:
    if summary.leftover:
        pots = ", ".join(f"{label(card)} {chips}" for card, chips in summary.pots.items() if chips)
        seated = [player for player in summary.players if player.seated]
        least = min(player.share for player in seated)
        lucky = [player.name for player in seated if player.share > least]
        odd = f", and one more for {listed(lucky)}" if lucky else ""
        yield f"Left on the table: {pots}. That is {summary.leftover}: {least} for each seat{odd}."
    if bank := sum(player.final for player in summary.players if player.computer):
        yield f"Computers hold no money: their {signed(bank)} is shared among the people at the table."


def hand_events(hand: HandResult) -> list[str]:
    events = [f"{win.name} took {label(win.card)} ({win.chips})" for win in hand.wins]
    if hand.taker:
        events.insert(
            0, f"{hand.taker} " + (f"bought the widow for {hand.price}" if hand.price else "swapped")
        )
    return events


class Step(NamedTuple):
    """One line of the answer to "why do I owe 14?"."""

    when: str
    what: str
    chips: int
    total: int


def steps_of(summary: Summary, player: Result) -> list[Step]:
    name = player.name
    dated = [
        (hand.number, 1, _hand_for(name, hand), sum(hand.sources[name].values()))
        for hand in summary.hands
        if name in hand.sources
    ]
    dated += [
        (aside.hand, 0, aside.what, aside.changes[name]) for aside in summary.asides if name in aside.changes
    ]
    lines = [
        (str(number) if is_hand else "", what, chips)
        for number, is_hand, what, chips in sorted(dated, key=lambda item: item[:2])
    ]
    if player.share:
        lines.append(("", "Share of the pots left", player.share))
    if player.payout != player.final:
        what = "Shared among the people" if player.computer else "Share of the computers' result"
        lines.append(("", what, player.payout - player.final))
    steps: list[Step] = []
    for when, what, chips in lines:
        steps.append(Step(when, what, chips, chips + (steps[-1].total if steps else 0)))
    return steps


def _hand_for(name: str, hand: HandResult) -> str:
    sources = hand.sources[name]
    parts = [f"{'dealt, ' if hand.dealer == name else ''}ante {signed(sources['antes'])}"]
    if sources["widow"]:
        parts.append(f"{'sold' if sources['widow'] > 0 else 'bought'} the widow {signed(sources['widow'])}")
    parts += [f"{label(win.card)} {signed(win.chips)}" for win in hand.wins if win.name == name]
    if hand.out == name:
        parts.append(f"went out {signed(sources['cards_won'])}")
    elif sources["cards_paid"]:
        parts.append(f"{hand.left[name]} left {signed(sources['cards_paid'])}")
    return ", ".join(parts)
