"""The sentences of a report, shared by the terminal, the page and the message."""

from collections.abc import Iterator
from typing import NamedTuple

from michigan_cli.game.money import worth
from michigan_cli.game.text import counted, one_line, signed
from michigan_cli.ledger.transfers import Source
from michigan_cli.reports.summary import HandResult, PlayerSummary, Summary
from michigan_cli.wording.answers import computers_share, pots_left, with_the_computers
from michigan_cli.wording.records import broken_line
from michigan_cli.wording.table import evenness

_OUTS_WORTH_TELLING, _BARGAIN = 3, 3

NO_HAND_YET = "No hand has been settled yet."

SOURCE_TITLES: dict[Source, str] = {
    "antes": "Antes",
    "pots": "Pots",
    "widow": "Widow",
    "cards_won": "Won",
    "cards_paid": "Paid",
    "other": "Other",
}
_SOURCE_NOTES: dict[Source, str] = {
    "cards_won": "Won and Paid are chips for cards left in hand.",
    "other": "Other is penalties, fines, adjustments and differences at a count.",
}


def subtitle(summary: Summary) -> str:
    parts = [] if summary.date == summary.night else [summary.date]
    parts.append(counted(len(summary.hands), "hand"))
    if summary.chip_value:
        parts.append(f"{summary.chip_value.shown(1)} a chip")
    if summary.ended:
        parts.append("ended")
    return ", ".join(parts)


def left_out(summary: Summary) -> str:
    return f"Hand {summary.open_hand} is still open, and is left out." if summary.open_hand else ""


def amount(summary: Summary, chips: int) -> str:
    return worth(chips, summary.chip_value)


def sources_note(summary: Summary) -> str:
    notes = ["Antes include the stakes and bets."] if summary.has_stakes_or_bets else []
    notes += [_SOURCE_NOTES[source] for source in used_sources(summary) if source in _SOURCE_NOTES]
    return " ".join(notes)


def standings_note(summary: Summary) -> str:
    notes = ["A final score has a share of the pots left." if summary.leftover else ""]
    notes.append("With computers adds a share of their score." if summary.has_computers else "")
    return one_line(notes)


def used_sources(summary: Summary) -> list[Source]:
    return [source for source in SOURCE_TITLES if any(player.sources[source] for player in summary.players)]


def high_points(summary: Summary) -> list[str]:
    """The night's high points: only what a table would talk about. A quiet night has none."""
    points = [broken_line(summary.broken)] if summary.broken else []
    built_up = [(win, hand.number) for hand in summary.hands for win in hand.wins if win.carried]
    # The line of a lone record has its figure, so the pot would be told twice.
    is_told = [record.kind for record in summary.broken] == ["biggest_pot"]
    if built_up and not is_told:
        win, number = max(built_up, key=lambda item: item[0].chips)
        if win.chips >= max(other.chips for hand in summary.hands for other in hand.wins):
            points.append(f"Biggest pot: {win.name} took {win.chips} from {win.pot.label} in hand {number}.")
    best, second = sorted(summary.players, key=lambda player: -player.outs)[:2]
    if best.outs >= max(second.outs + 1, _OUTS_WORTH_TELLING):
        points.append(f"Most outs: {best.name}, with {best.outs}.")
    bought = [(hand, _won_by(hand, hand.taker)) for hand in summary.hands if hand.price and hand.taker]
    for hand, won in sorted(bought, key=lambda item: item[0].price - item[1])[:1]:
        if won >= _BARGAIN * hand.price:
            points.append(f"Best widow: {hand.taker} paid {hand.price} in hand {hand.number}, and won {won}.")
    return points


def a_high_point(summary: Summary) -> str:
    """The night's first high point, or for a quiet night its best hand."""
    if points := high_points(summary):
        return points[0]
    results = [
        (sum(sources.values()), name, hand.number)
        for hand in summary.hands
        for name, sources in hand.sources.items()
    ]
    chips, name, number = max(results, key=lambda result: result[0], default=(0, "", 0))
    return f"Best hand: {name} made {signed(chips)} in hand {number}." if chips > 0 else ""


def _won_by(hand: HandResult, name: str) -> int:
    return hand.sources[name]["pots"] + hand.sources[name]["cards_won"]


def uneven_deals(summary: Summary) -> Iterator[str]:
    deals = {player.name: player.deals for player in summary.players if player.seated}
    if len(set(deals.values())) > 1:
        yield evenness(deals)


def _people(summary: Summary) -> dict[str, tuple[int, int]]:
    return {one.name: (one.final, one.payout) for one in summary.standings if not one.computer}


def leftovers(summary: Summary) -> list[str]:
    shares = {player.name: player.share for player in summary.players if player.seated}
    return [*pots_left(summary.pots, shares), *computers_share(_people(summary))]


def pots_note(summary: Summary) -> str:
    """What a final score holds, for standings that show no other."""
    chips = counted(summary.leftover, "chip")
    return f"The scores include a share of the {chips} left in the pots." if summary.leftover else ""


def computers_note(summary: Summary) -> str:
    return with_the_computers(_people(summary))


def jar_notes(summary: Summary) -> Iterator[str]:
    if summary.cash.paid or summary.cash.paid_elsewhere:
        yield "What was paid hand to hand is allowed for."
    if summary.has_loans:
        yield "Loans count as repaid."


def hand_events(hand: HandResult) -> list[str]:
    if hand.skipped:
        return ["skipped"]
    events = [f"{win.name} took {win.pot.label} ({win.chips})" for win in hand.wins]
    if hand.taker:
        events.insert(
            0, f"{hand.taker} " + (f"bought the widow for {hand.price}" if hand.price else "swapped")
        )
    return events


class ScoreLine(NamedTuple):
    """One line of the answer to "why do I owe 14?"."""

    when: str
    events: list[str]
    chips: int
    total: int

    @property
    def what(self) -> str:
        return ", ".join(self.events)


def steps_of(summary: Summary, player: PlayerSummary) -> list[ScoreLine]:
    name = player.name
    dated = [
        (hand.number, 1, _hand_for(name, hand), sum(hand.sources[name].values()))
        for hand in summary.hands
        if name in hand.sources
    ]
    dated += [
        (aside.hand, 0, [aside.what], aside.changes[name])
        for aside in summary.asides
        if name in aside.changes
    ]
    lines = [
        (str(number) if is_hand else "", what, chips)
        for number, is_hand, what, chips in sorted(dated, key=lambda item: item[:2])
    ]
    if player.share:
        lines.append(("", ["Share of the pots left"], player.share))
    if player.payout != player.final:
        share = "Shared among the people" if player.computer else "Share of the computers' score"
        lines.append(("", [share], player.payout - player.final))
    steps: list[ScoreLine] = []
    for when, what, chips in lines:
        steps.append(ScoreLine(when, what, chips, chips + (steps[-1].total if steps else 0)))
    return steps


def _hand_for(name: str, hand: HandResult) -> list[str]:
    dealt = ["dealt"] * (hand.dealer == name)
    sources = hand.sources[name]
    if hand.skipped:
        return [*dealt, "skipped"]
    parts = [*dealt, f"ante {signed(sources['antes'])}"]
    if sources["widow"]:
        parts.append(f"{'sold' if sources['widow'] > 0 else 'bought'} the widow {signed(sources['widow'])}")
    parts += [f"{win.pot.label} {signed(win.chips)}" for win in hand.wins if win.name == name]
    if sources["other"]:
        parts.append(f"fines {signed(sources['other'])}")
    if hand.out == name:
        parts.append(f"went out {signed(sources['cards_won'])}")
    elif sources["cards_paid"]:
        parts.append(f"{hand.left[name]} left {signed(sources['cards_paid'])}")
    return parts
