"""What the commands about many nights share."""

from collections.abc import Mapping, Sequence

from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Doubt
from michigan_cli.game.text import printable
from michigan_cli.ledger.club.results import Copy
from michigan_cli.night.club.results import Stored
from michigan_cli.notation.words import Words
from michigan_cli.reports.said import Said
from michigan_cli.reports.season import MOST_NAMED, some_names


def readable_nights(session: Session) -> Stored:
    stored = Stored()
    for path, refusal in stored.unreadable.items():
        session.warn(f"{printable(path.stem)} is left out. {refusal.cause}")
    return stored


def about_night(command: str, name: str) -> Words:
    """A night's name may begin like an option."""
    return Words((command, *(["--"] if name.startswith("-") else []), name))


def copy_doubts(copies: Sequence[Copy]) -> list[Doubt]:
    doubts = list(map(_copy_doubt, copies[:MOST_NAMED]))
    if more := [copy.night.name for copy in copies[MOST_NAMED:]]:
        doubts.append(Doubt(f"Also copies, and not counted: {some_names(more)}."))
    return doubts


def _copy_doubt(copy: Copy) -> Doubt:
    name = copy.night.name
    differs = f" Its own payments and chip value are left out: enter them in {copy.of.name}."
    text = f"{name} is a copy of {copy.of.name}, and the two count once.{differs if copy.has_more else ''}"
    return Doubt(f"{text} To be rid of it.", about_night("delete", name))


def answer(session: Session, said: Sequence[Said], data: Mapping[str, object], as_json: bool) -> None:
    """Of a command that changed something other than the current night."""
    if as_json:
        session.print_json({**data, "said": [session.worded(one.text, one.suggestion) for one in said]})
    else:
        session.tell(said)
