"""`history`"""

from itertools import groupby

from michigan_cli.cli.drawing.canvas import wrap
from michigan_cli.cli.session import Session
from michigan_cli.notation.writing import HistoryItem, history

_KEYS = ("number", "hand", "text", "struck", "by")


def run_history(session: Session, night: str | None, as_json: bool) -> None:
    listing = history(session.night(night).read())
    if as_json:
        session.print_json([{key: getattr(item, key) for key in _KEYS} for item in listing])
        return
    canvas, digits = session.out, len(str(len(listing))) + 2
    for hand, entries in groupby(sorted(listing, key=lambda item: item.hand), key=lambda item: item.hand):
        canvas.write(f"Hand {hand}", "bold")
        for item in entries:
            text = canvas.plain(f"{item.number:>{digits}}  {item.text}{_marks(item)}")
            canvas.write("\n".join(wrap(text, canvas.width, digits + 4)), "dim" if item.struck else "")


def _marks(item: HistoryItem) -> str:
    marks = [f"by {item.by}"] if item.by else []
    if item.correction:
        marks.append("correction")
    if item.struck:
        marks.append(f"replaced by {item.struck_by}" if item.struck_by else "taken back")
    return f" [{', '.join(marks)}]" if marks else ""
