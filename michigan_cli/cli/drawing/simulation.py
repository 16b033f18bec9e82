"""The result of `simulate`, for a terminal."""

from michigan_cli.bots.simulation import Setup, Sums, Tally
from michigan_cli.cli.drawing.canvas import Canvas, Column
from michigan_cli.game.pots import pot_noun
from michigan_cli.game.rules import Rules
from michigan_cli.game.text import counted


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
    places = ["dealer's left", *(f"{step} after the dealer" for step in range(2, seats)), "dealer"]
    canvas.grid(Column("Position", places), _chips_a_hand(tally.positions))
    noun = pot_noun(rules.pots)
    canvas.heading(f"The {noun}s")
    canvas.grid(
        Column(noun.title(), [pot.label for pot in rules.pots]),
        [
            Column("Won", [f"{won.values / hands:.1%}" for won in tally.pots_won]),
            Column("Mean pot won", [f"{won.estimate().mean:.1f}" for won in tally.pots_won]),
            Column("Largest", list(map(str, tally.largest_pots))),
        ],
    )
    if rules.widow == "auction":
        sold, price = tally.prices.values, tally.prices.estimate().mean
        canvas.heading("The widow")
        selling = f"sold in {sold / hands:.1%}" + (f", for {price:.1f} on average" if sold else "")
        canvas.say(f"Swapped in {tally.swaps / hands:.1%} of hands, and {selling}.", indent=0)
    if rules.blocked == "no-winner":
        canvas.write("")
        canvas.say(f"Blocked, with no winner: {tally.no_winner / hands:.1%} of hands.")
