"""What a night starts from."""

from michigan_cli.game.entries import New
from michigan_cli.game.names import DEFAULT_LEVEL, PlayerId
from michigan_cli.game.rules import Rules


def blank_night(date: str, seed: int, name: str = "") -> New:
    """The caller brings the date and the seed, so that reading a file needs no clock and no chance."""
    return New(name, date, (), (), PlayerId(0), Rules(), None, None, DEFAULT_LEVEL, seed)
