"""The result of `simulate`, as text and as JSON."""

from michigan_cli.bots.simulation import Setup
from michigan_cli.bots.tally import Sums, Tally
from michigan_cli.game.cards import label, long_name
from michigan_cli.game.rules import Rules
from michigan_cli.game.text import counted
from michigan_cli.reports.canvas import Canvas, Column
from michigan_cli.reports.data import Json


def _estimate(sums: Sums) -> Json:
    return {key: round(value, 6) for key, value in sums.estimate()._asdict().items()}


def simulation_data(setup: Setup, tally: Tally) -> Json:
    return {
        "hands": tally.hands,
        "seed": setup.seed,
        "seats": [
            {"level": level, **_estimate(sums)} for level, sums in zip(setup.levels, tally.seats, strict=True)
        ],
        "positions": list(map(_estimate, tally.positions)),
        "boodles": {
            long_name(card): {"won": won.values, "mean_pot": _estimate(won)["mean"], "largest_pot": largest}
            for card, won, largest in zip(
                setup.rules.boodles, tally.pots_won, tally.largest_pots, strict=True
            )
        },
    }


def _chips_a_hand(sums: list[Sums]) -> list[Column]:
    estimates = [each.estimate() for each in sums]
    return [
        Column("Chips", [f"{mean:+.2f}" for mean, _ in estimates], bold=True),
        Column("Error", [f"{error:.2f}" for _, error in estimates]),
    ]


def draw_simulation(canvas: Canvas, setup: Setup, tally: Tally) -> None:
    seats, hands, rules = len(setup.levels), tally.hands, setup.rules
    changed = [
        f"{key}={value}" for key, value in rules.settings().items() if value != Rules().settings()[key]
    ]
    title = (
        f"{counted(hands, 'hand')}, {seats} seats, seed {setup.seed}, {' '.join(changed) or 'default rules'}"
    )
    canvas.say(title, "bold")
    canvas.say("Chips are net a hand. Error is their standard error.", "dim")
    canvas.heading("What each level wins")
    names = [f"{seat} {level}" for seat, level in enumerate(setup.levels)]
    canvas.grid(Column("Seat", names), _chips_a_hand(tally.seats))
    canvas.heading("What each position is worth")
    places = ["first lead", *(f"{step} after the dealer" for step in range(2, seats)), "dealer"]
    canvas.grid(Column("Position", places), _chips_a_hand(tally.positions))
    canvas.heading("The boodles")
    canvas.grid(
        Column("Boodle", list(map(label, rules.boodles))),
        [
            Column("Won", [f"{won.values / hands:.1%}" for won in tally.pots_won]),
            Column("Mean pot won", [f"{won.estimate().mean:.1f}" for won in tally.pots_won]),
            Column("Largest", list(map(str, tally.largest_pots))),
        ],
    )
    if rules.widow == "auction":
        sold, price = tally.prices.values, tally.prices.estimate().mean
        canvas.heading("The widow")
        selling = f"sold in {sold / hands:.1%}" + f", for {price:.1f} on average" * bool(sold)
        canvas.say(f"Swapped in {tally.swaps / hands:.1%} of hands, and {selling}.", indent=0)
    if rules.blocked == "no-winner":
        canvas.write("")
        canvas.say(f"Blocked, with no winner: {tally.no_winner / hands:.1%} of hands.")
