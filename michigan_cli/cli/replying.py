"""The answer of a command that changed a night, as text or as JSON."""

from collections.abc import Iterable

from michigan_cli.cli.session import Session
from michigan_cli.night.night import Night
from michigan_cli.wording.answers import waiting, where_it_stands
from michigan_cli.wording.voice import Said, Voice


def reply(session: Session, night: Night, said: Iterable[Said], as_json: bool) -> None:
    said, state, data = list(said), night.read().state, {}
    # The table asks the next question itself.
    said += () if session.at_table else waiting(night.phase(), Voice(state.cast))
    if as_json:
        from michigan_cli.reports.data import status_data

        data = status_data(state)
    session.answer([one for one in said if one.role != "warning"], data, as_json)
    for one in said:
        if one.role == "warning":
            session.warn(one.text, one.suggestion)


def now_current(night: Night) -> Said:
    view = night.view()
    return where_it_stands(view.night, view.phase, Voice(view.cast))
