"""A bare `undo` or `redo`, where the last command was no entry, but a payment, a renaming or an act."""

from michigan_cli.cli.commands.cash import answer_beside, at_the_till
from michigan_cli.cli.session import Session
from michigan_cli.club import renaming, undoing
from michigan_cli.club.undoing import LastCommand, Payments, Sitting, Written
from michigan_cli.game.payments import Renamed
from michigan_cli.game.requests import Show
from michigan_cli.notation.vocabulary import Line
from michigan_cli.notation.words import Words
from michigan_cli.store.acts import Act
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording import money
from michigan_cli.wording.voice import Said


def last_written(session: Session, line: Line) -> Written | None:
    """What the last command wrote, or for `redo` the last undo. None if that was in tonight."""
    tonight, sitting = session.night_if_any(line.option("night")), None
    if session.at_table:
        is_a_choice = bool(session.pinned and session.pinned.path != Shelf.of_nights().current())
        sitting = Sitting(session.sat_down_at, session.own_moments, is_a_choice)
    last = LastCommand(tonight, "night" in line.options, sitting)
    return last.to_redo() if line.command.name == "redo" else last.to_undo()


def mark_outside_the_nights(session: Session, line: Line, written: Payments | Renamed | Act) -> None:
    stands, tonight = line.command.name == "redo", session.night_if_any(line.option("night"))
    if isinstance(written, Payments):
        counts = stands != written.by_number
        verb = " is back" if counts else " is taken back"
        at_the_till(
            session, line, tonight, lambda till: till.mark(written.ids, counts, written.by_number), verb
        )
    elif isinstance(written, Renamed):
        with session.storing(Words(("season",))):
            done = renaming.mark_renaming(written, stands, session.waiting)
        answer_beside(session, line, tonight, [money.renamed(done)])
    else:
        _mark_act(session, line, written, stands)


def _mark_act(session: Session, line: Line, act: Act, stands: bool) -> None:
    shelf = Shelf.of_nights()
    was = shelf.current()
    with session.storing(Show("nights")):
        undoing.mark_whole_act(act, stands, session.waiting)
    said = [Said(f"{'Done again' if stands else 'Taken back'}: {act.words}.", "instruction")]
    current = shelf.current()
    if current != was or session.has_lost_its_night:
        session.follow(current)
        name = session.night(None).view().night if current else None
        said.append(Said(f"{name} is the current night." if name else "No night is current now."))
    answer_beside(session, line, session.night_if_any(None), said)
