"""A tap that makes an entry: which request it is, and what is asked before `Night.submit` stores it."""

from collections.abc import Collection
from functools import partial

from michigan_cli.club.starting import in_currency
from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.errors import Refusal
from michigan_cli.game.ids import digest
from michigan_cli.game.names import PlayerId
from michigan_cli.ledger.ledger import Ledger, Sender
from michigan_cli.night import players
from michigan_cli.night.counting import before_the_antes, compare
from michigan_cli.night.fixing import hand_form
from michigan_cli.night.foresight import Foresight, foresee, if_large
from michigan_cli.night.night import Night
from michigan_cli.night.seen import check_same_night, check_still_so, seen_in
from michigan_cli.room import questions
from michigan_cli.room.seats import Seats, no_seat
from michigan_cli.room.taps import (
    Claiming,
    FineToAll,
    Leaving,
    Mending,
    Newcomer,
    NewName,
    Numbered,
    OnTheResult,
    Recounting,
    Tap,
)
from michigan_cli.store.rooms import Room
from michigan_cli.wording import confirming
from michigan_cli.wording.fixing import still_to_count
from michigan_cli.wording.voice import Voice


class Visit:
    """One tap, while the clerk holds the lock."""

    def __init__(
        self, night: Night, room: Room, phone: str, tap: Tap, token: str, connected: Collection[str]
    ) -> None:
        self.night, self.ledger = night, night.read()
        self.seats = Seats(room, self.ledger)
        self.phone, self.tap, self._token = phone, tap, token
        self.live = {player for other, player in self.seats.here.items() if other in connected}

    def player(self) -> PlayerId:
        if self.phone not in self.seats.here:
            raise no_seat()
        return self.seats.here[self.phone]

    def enter(self, me: PlayerId) -> bool:
        """Returns whether an entry was made."""
        match wish := self.tap.wish:
            case Numbered("move-on" | "deal", mark):
                is_first = (
                    wish.what == "deal" and mark == self.seats.mark and self.night.phase().what == "deal"
                )
                self.seats.move_on(self.phone, mark)
                if is_first:  # the others only move on
                    self._submit(me, r.Advance(), asks=False)
            case r.AcceptCount():
                self._submit(me, self._after_counting(me, wish), asks=False)
            case _:
                self._submit(me, self._request(me))
        return self.night.read().has_counted(self._token)

    def _request(self, me: PlayerId) -> r.Request:
        """The request for the wish. One that is read by how things stand is first checked to be still so."""
        state = self.ledger.state
        match wish := self.tap.wish:
            case Claiming(hand, pot, winners, shares):
                if not shares:  # which is meant for whoever has the pot by now
                    check_still_so(self.ledger, self.tap.seen, r.put_in(e.Claim(pot, winners), hand))
                return players.claiming(state, hand, pot, winners, shares)
            case OnTheResult():
                return self._late_claim(me, wish)
            case Recounting():
                return self._recount(me, wish)
            case Mending(hand, values):
                if (fix := hand_form(self.ledger, hand).filled_in(values).fix).is_empty:
                    raise Refusal(
                        "Nothing was changed: the hand says that already.", "Change a figure, or close it."
                    )
                return fix
            case Numbered(_, number):
                return r.TakeBack(number)
            case FineToAll(payer, chips):
                return players.fine_to_all(state, payer, chips)
            case Leaving(player):
                return players.leaving(state, player)
            case NewName(player, name):
                if player not in state.roster.names or state.roster.name(player) == name:
                    raise Refusal("Nothing was changed: that is the name already.", "Type the right one.")
                return r.enter(e.Rename(player, state.roster.name(player), name))
            case r.Enter((e.SetFacts() as facts,)):
                return r.enter(in_currency(facts, state.new.chip_value, state.new.date))
            case "rejoin":
                return r.enter(e.Join(me, state.roster.name(me)))
            case "end":
                return players.ending(self.ledger)
            case Newcomer(name, after):
                known = players.person_called(self.ledger, name)
                if known is not None and not players.is_present(state, known):
                    self.make_sure_of_name(known, is_own=False)
                return r.enter(players.joining(self.ledger, name, after))
        assert isinstance(wish, r.Request)
        return wish

    def _submit(self, me: PlayerId, request: r.Request, asks: bool = True) -> None:
        state, mark = self.ledger.state, self.seats.mark
        # Real cards are checked against the program's before a hand is settled.
        outcome = self.night.submit(
            request,
            self.tap.seen,
            Sender(me, self._token),
            settle_itself=state.new.program_deals,
            ask_first=partial(self._ask_if_large, me, request) if asks else None,
        )
        if outcome.hand is not None and r.has_entry(request, e.HandEntry):
            self.seats.move_on(self.phone, mark)  # whoever plays in a hand has left the last one's result
        self.seats.stop_standing_in(me)  # whoever taps is back

    def _ask_if_large(self, me: PlayerId, request: r.Request, ledger: Ledger) -> None:
        found: Foresight | None
        if isinstance(self.tap.wish, Mending):  # its trial has brought the yes along
            found = foresee(ledger, request)
        else:
            found = if_large(ledger, request, me, self.live - {me})
        if found:
            voice = self._voice(me)
            warned = confirming.before(found, self.night.view(), voice)
            questions.make_sure(
                self.tap, warned, found.facts, or_else=questions.enter_only_the_rest(found, voice)
            )

    def _voice(self, me: PlayerId) -> Voice:
        return Voice(self.ledger.state.cast._replace(names=self.ledger.names()), me)

    def _after_counting(self, me: PlayerId, count: r.AcceptCount) -> r.Request:
        check_still_so(self.ledger, self.tap.seen, count)  # the figures left alone were the program's then
        players.check_plays(self.ledger.state, me)
        found = compare(self.night, before_the_antes(self.night, count))
        return questions.chosen_after_counting(self.tap, found, self.night.view(), self._voice(me))

    # Taps on the result of the last hand

    def _late_claim(self, me: PlayerId, wish: OnTheResult) -> r.Request:
        hand, pot, at_once = wish
        check_still_so(self.ledger, self.tap.seen, r.put_in(e.Claim(pot, (me,)), hand))
        settled = len(self.ledger.state.settled)
        if hand <= settled and (self.seats.next_hand_has_begun(self.phone) or hand < settled or not at_once):
            raise questions.which_hand(self.night.view(), me, pot, hand, self.seats.mark, at_once)
        return players.claiming(self.ledger.state, hand, pot, [me], shares=False)

    def _recount(self, me: PlayerId, wish: Recounting) -> r.Fix:
        """The fix for new counts.

        Whoever goes out in another's place leaves that one with cards to count, and vice versa.
        """
        state, fix, counts = self.ledger.state, r.Fix(wish.hand, left=wish.counts), dict(wish.counts)
        check_still_so(self.ledger, self.tap.seen, fix)
        table = state.table_for(min(wish.hand, state.hand.number))
        if (was_out := players.also_to_count(state, wish.hand, counts)) is not None:
            raise questions.how_many_left(self.tap, counts, was_out, table.largest_hand, self._voice(me))
        if players.has_nobody_out(state, wish.hand, counts):
            raise questions.who_went_out(self.tap, counts, table.seats, self._voice(me))
        return fix

    def trial(self, wish: Mending) -> tuple[tuple[str, ...], str]:
        """What saving a hand's form would do, and the digest of that."""
        check_same_night(self.ledger, self.tap.seen)
        me = self.player()
        form, voice = hand_form(self.ledger, wish.hand).filled_in(wish.values), self._voice(me)
        if form.fix.is_empty:
            return (), ""
        if form.uncounted:
            return (still_to_count(form.uncounted, form.card, voice),), ""
        found = foresee(self.ledger, form.fix)
        return (confirming.score_changes(found, voice),), digest(found.facts)

    # Newcomers

    def make_sure_of_name(self, known: PlayerId, is_own: bool) -> None:
        """Asks whether a newcomer is the player of that name, or someone else who is called the same."""
        state = self.ledger.state
        warned = confirming.before_taking_a_name(
            state.roster.name(known), players.is_present(state, known), is_own
        )
        questions.make_sure(self.tap, warned, known)

    def join_the_table(self, newcomer: Newcomer) -> None:
        join, heard = players.joining(self.ledger, newcomer.name, newcomer.after), self.seats.last_news
        if self.ledger.state.roster.is_computer(join.player):
            raise Refusal(f"A computer is called {join.name}.", "Take another name, with an initial say.")
        self.night.submit(r.enter(join), seen_in(self.ledger), Sender(join.player, self._token))
        self.seats.give(self.phone, join.player, heard)
