"""`rename OLD NEW --everywhere`"""

from michigan_cli.cli.commands.stored_nights import answer
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Misuse
from michigan_cli.game.names import read_name
from michigan_cli.game.text import counted
from michigan_cli.night.club import renaming
from michigan_cli.notation.lines import Line
from michigan_cli.notation.words import Words
from michigan_cli.reports.said import Said

_FORM = Words(("rename", "bob", "Robert", "--everywhere"))


def rename_everywhere(session: Session, line: Line) -> None:
    words = line.words
    if line.option("night") is not None:
        raise Misuse("--everywhere contradicts --night.", "Give one of them.")
    if words[2:]:
        raise Misuse("rename takes two names.", "Put a name with a space in quotes.", _FORM)
    old = words[0] if words else session.ask(_FORM, "Whose name changes?", str)
    new = words[1] if words[1:] else session.ask(_FORM, "To what?", read_name)
    with session.storing():
        done = renaming.rename_everywhere(old, new, session.waiting)
    where = counted(done.nights, "night") + (
        f" and {counted(done.repayments, 'repayment')}" if done.repayments else ""
    )
    data = {"nights": done.nights, "repayments": done.repayments}
    answer(session, [Said(f"{done.old} is now {done.name}, in {where}.")], data, "json" in line.options)
