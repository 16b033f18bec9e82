"""What the cash book holds: payments, and notes on what became of them and of their nights and people."""

from typing import NamedTuple

from michigan_cli.game.money import Money

Amount = Money | int  # a night with no chip value is paid in chips


class Side(NamedTuple):
    """Who paid, or was paid. They go by whatever that chair of that night is called now."""

    name: str
    night: str = ""
    chair: str = ""


class Payment(NamedTuple):
    """One payment between two people. It is a fact: nothing that happens later alters it."""

    id: str
    date: str
    payer: Side
    payee: Side
    amount: Amount
    night: str = ""  # that it was for; empty if it was for several
    basis: str = ""  # marks the club's results as they stood, so that their list holds until they change
    payer_square: bool = False  # it left them owing nothing and owed nothing
    payee_square: bool = False
    command: str = ""  # the id of the first payment, where one command recorded several
    beside: str = ""  # a night whose own list it leaves alone, since it was by the list of the others


class Twin(NamedTuple):
    """Two laptops recorded one payment. This record of it counts only while the other does not."""

    id: str
    payment: str
    of: str


class Renamed(NamedTuple):
    """A person got a new name in every night. The nights' own entries carry this id as their token."""

    id: str
    old: str
    name: str


class Mark(NamedTuple):
    """A payment, a renaming or a deletion was taken back, or brought back. The latest mark holds."""

    id: str
    of: str
    stands: bool = False
    by_number: bool = False  # it is of `paid --undo`, which is a command that `undo` can reverse in its turn


class Binned(NamedTuple):
    """A night went to the bin. This holds for as long as it is away."""

    id: str
    night: str
    names: tuple[tuple[str, str], ...]  # each chair's
    keeps_payments: bool = False
    dropped: tuple[str, ...] = ()  # payments of no one night, which rested on this one alone
    currency: Money | None = None


class Upgraded(NamedTuple):
    """Which night a file of an earlier release is, and in which currency its plain money counts."""

    id: str
    file: str  # the id that the file gives itself
    night: str
    currency: Money | None = None


class LeftOpen(NamedTuple):
    """Another night took the place of one that nobody had ended. This holds until it is played in again."""

    id: str
    night: str
    is_over: bool  # by itself, so that it counts; or else it was given up, and stays out


Note = Payment | Twin | Renamed | Mark | Binned | Upgraded | LeftOpen
