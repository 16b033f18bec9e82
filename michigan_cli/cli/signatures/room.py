"""The command that opens a night to the players' phones."""

from typing import Annotated

import typer

from michigan_cli.cli.signatures.common import AsJson, NightName, command, option, session_of, switch, whole
from michigan_cli.game.errors import Misuse
from michigan_cli.game.limits import MAX_SEATS, MIN_SEATS
from michigan_cli.notation.vocabulary import TABLE

app = typer.Typer()


@command(app, "room", TABLE, "", "--deal --seats 5", "--free alice")
def room(
    context: typer.Context,
    deal: Annotated[bool, switch("deal", "The program deals from now on, for a table with no pack.")] = False,
    no_deal: Annotated[bool, switch("no-deal", "Go back to real cards.")] = False,
    seats: Annotated[
        int | None,
        option(
            "seats",
            "N",
            "With --deal, computers fill the table up to N seats.",
            parser=whole("--seats", MIN_SEATS, MAX_SEATS),
        ),
    ] = None,
    free: Annotated[str | None, option("free", "NAME", "Let another phone take that seat.")] = None,
    address: Annotated[
        str | None, option("address", "ADDRESS", "Which of this computer's private addresses to use.")
    ] = None,
    port: Annotated[
        int | None,
        option("port", "N", "By default the last one, or 8052.", parser=whole("--port", 0, 65535)),
    ] = None,
    hostname: Annotated[
        str | None, option("hostname", "NAME", "A name that phones know this computer by, like den.local.")
    ] = None,
    night: NightName = None,
    as_json: AsJson = False,
) -> None:
    """Open the night to the players' phones. It shows a QR code to scan, and serves the home network until
    Ctrl-C. Other commands keep working meanwhile."""
    if deal and no_deal:
        raise Misuse("--deal and --no-deal say the opposite.", "Leave one of them out.")
    if seats is not None and not deal:
        raise Misuse("--seats is for a table where the program deals.", "Add --deal, or leave it out.")
    if free is not None and (deal or no_deal or (address, port, hostname) != (None, None, None)):
        raise Misuse("--free frees a seat, and opens no room.", "Leave the other options out.")

    from michigan_cli.cli.commands.room import Where, run_free, run_room

    if free is not None:
        run_free(session_of(context), free, night, as_json)
    else:
        program_deals = deal if deal or no_deal else None
        run_room(session_of(context), Where(address, port, hostname), program_deals, seats, night, as_json)
