"""`count`"""

from michigan_cli.cli.session import Session
from michigan_cli.game import entries as e
from michigan_cli.game.amounts import read_whole
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.names import PlayerId
from michigan_cli.game.text import counted, signed
from michigan_cli.ledger.audit import Explanation, differences, explanations
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.lines import Line, items
from michigan_cli.notation.scene import LOOKS_LIKE_NUMBER
from michigan_cli.notation.words import shell_quote
from michigan_cli.notation.writing import entry_line
from michigan_cli.reports.canvas import pairs
from michigan_cli.reports.data import Json


def run_count(session: Session, line: Line) -> None:
    ledger = session.ledger(line)
    books, name = ledger.books, ledger.books.roster.name
    differences(books, {})  # refuses before any question
    counts = _counts(session, line, ledger)
    off = {player: chips for player, chips in differences(books, counts).items() if chips}
    night = "" if (named := line.option("night")) is None else f" --night {shell_quote(named)}"
    slips = explanations(ledger, counts) if off else []
    adjust = None
    if off and not slips and not sum(off.values()):
        adjust = f"michigan {entry_line(e.Adjust(tuple(off.items())), name, shell_quote)}{night}"
    if "json" in line.options:
        data: Json = {
            "differences": {name(player): chips for player, chips in off.items()},
            "explanations": [
                {"text": slip.text, "command": " && ".join(_fixes(slip, night))} for slip in slips
            ],
        }
        session.print_json(data | ({"adjust": adjust} if adjust else {}))
    elif not off:
        session.say(f"The books agree with {books.roster.listed(counts)}.")
    else:
        session.say(
            f"Against the books: {pairs((name(p), signed(chips)) for p, chips in off.items())}.", "bold"
        )
        for number, slip in enumerate(slips, 1):
            session.out.say(f"{number}. {slip.text}", indent=3)
            for fix in _fixes(slip, night):
                session.out.write(
                    "   " + (fix.removeprefix("michigan ") if session.at_table else fix), "bold"
                )
    if not off:
        return
    if slips:
        raise Refusal("The stacks differ from the books.", "Type the command under the slip that happened.")
    if adjust:
        raise Refusal("No single slip explains the difference.", f"Count again, or book it: {adjust}")
    raise Refusal(
        f"No single slip explains the difference, which adds up to {sum(off.values()):+}.",
        "Count every stack and the pots again. Was a rebuy or a loan not typed?",
    )


def _fixes(slip: Explanation, night: str) -> list[str]:
    return [f"michigan {command}{night}" for command in slip.commands]


def _read_stack(text: str) -> int:
    return read_whole(text, "A stack", -MAX_CHIPS)


def _counts(session: Session, line: Line, ledger: Ledger) -> dict[PlayerId, int]:
    scene, typed = ledger.scene(), items(line.words)
    people = scene.roster.people(scene.table.seats)
    if not typed:
        answers = {
            seat: session.ask(
                line,
                f"Chips in the stack of {scene.roster.name(seat)}?",
                lambda text: None if text == "skip" else _read_stack(text),
                "skip",
            )
            for seat in people
        }
        if counts := {seat: chips for seat, chips in answers.items() if chips is not None}:
            return counts
        raise line.misuse("No stack was counted.")
    if not all(map(LOOKS_LIKE_NUMBER.fullmatch, typed)):
        return scene.amounts(line, "A stack", -MAX_CHIPS)
    if len(typed) != len(people):
        raise line.misuse(f"There are {len(people)} people at the table, but {counted(len(typed), 'count')}.")
    return dict(zip(people, map(_read_stack, typed), strict=True))
