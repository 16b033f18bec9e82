"""The whole answer to an entry: what it did in its night, and what the club has to add."""

from collections.abc import Iterator

from michigan_cli.game.effects import Outcome
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.game.requests import StartNight
from michigan_cli.night.night import Night
from michigan_cli.wording.answers import answer
from michigan_cli.wording.voice import Said


def whole_answer(night: Night, outcome: Outcome, viewer: PlayerId | None = None) -> list[Said]:
    said = answer(outcome, viewer)
    if not outcome.may_change_debts:
        return said  # and a plain hand need not load the club
    said = list(_with_the_club(night, outcome, said))
    # At the end, who pays whom stands together with the scores, and the tips follow.
    return sorted(said, key=lambda one: one.role == "tip") if outcome.ends_the_night else said


def _with_the_club(night: Night, outcome: Outcome, said: list[Said]) -> Iterator[Said]:
    """The answer, and what it means for the records, the night's list and a later night with its pots."""
    from michigan_cli.club.club import StoredClub, club_of, list_after, may_concern_the_club

    if not may_concern_the_club(outcome, night.read()):
        yield from said
        return
    from michigan_cli.club.last_time import played_for_pots_of
    from michigan_cli.club.records import broken_in
    from michigan_cli.wording import money
    from michigan_cli.wording.opening import pots_went_on
    from michigan_cli.wording.records import broken_line

    club, own = club_of(night.read(), night.path)
    if later := played_for_pots_of(club, own):
        said = [*(one for one in said if one.suggestion != StartNight(carry=True)), pots_went_on(later)]
    yield from said
    if outcome.ends_the_night and (broken := broken_in(club, own)):
        yield Said(broken_line(broken))
    try:
        cash = list_after(outcome, club, own)
    except Refusal as refusal:
        yield Said(f"Who pays whom is not known. {refusal.cause} {refusal.hint}")
    else:
        yield from money.after(outcome, cash) if cash else ()
    if isinstance(club, StoredClub):
        club.results.keep()
