"""The report and a hand's review. They take long, so they read the night afresh and hold up no tap."""

import asyncio

from michigan_cli.club.club import list_of
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.night.hints import Review, review
from michigan_cli.night.stored import load
from michigan_cli.reports.page import render_page
from michigan_cli.reports.summary import summarize
from michigan_cli.room.live import Live


class Papers:
    def __init__(self, live: Live) -> None:
        self._live = live
        self._one_at_a_time = asyncio.Lock()
        # The whole table asks for the same review at once. It is kept with the entries that it is of.
        self._reviewed: tuple[object, Review] | None = None

    async def report(self) -> str:
        async with self._one_at_a_time:
            return await asyncio.to_thread(self._report)

    def _report(self) -> str:
        ledger = self._ledger()
        return render_page(summarize(ledger.state, list_of(ledger, self._live.keeper.night.path)))

    async def review(self, hand: int, viewer: PlayerId | None) -> str:
        async with self._one_at_a_time:
            return await asyncio.to_thread(self._review, hand, viewer)

    def _review(self, hand: int, viewer: PlayerId | None) -> str:
        ledger = self._ledger()
        about = hand, [settled.records for settled in ledger.state.settled[hand - 1 : hand]]
        if self._reviewed is None or self._reviewed[0] != about:
            self._reviewed = about, review(ledger, hand)
        return self._live.screens.review(self._reviewed[1], ledger.state.roster.names, viewer)

    def _ledger(self) -> Ledger:
        if self._live.snapshot is None:
            raise Refusal("The night cannot be read.", "Ask the host.")
        return load(self._live.keeper.night.path)
