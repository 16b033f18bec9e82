"""The state of a night, by replay: its table, hands and balances. It never refuses; `checks` does that."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.cards import Cards
from michigan_cli.game.effects import Account, Cast, Transfer
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.pots import Pot
from michigan_cli.game.table import Table
from michigan_cli.ledger import transfers
from michigan_cli.ledger.carrying import Carried, carried_by, evening_out, shares_of_pots
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.transfers import hand_transfers, nets_after, paid_in, pots_after


class Moment(NamedTuple):
    """The night at one point, but for its hands' entries and its chips. No part of it changes afterwards."""

    new: e.New
    roster: Roster
    hand: int
    table: Table
    misdeals: int
    late: Mapping[Pot, int]
    deferred: tuple[e.Record, ...]
    end: e.End | None
    pot_adjusted_in: int
    carried: Carried | None


class Event(NamedTuple):
    """A hand's closing, or any entry that is no part of a hand."""

    record: e.Record
    before: Moment
    closed: Hand | None = None
    put_up: tuple[Transfer, ...] = ()  # for the pots that are carried from last time


Totals = defaultdict[Account, int]
_NO_ANTES = transfers.Antes((), {})


class Posting(NamedTuple):
    carried: dict[Pot, int]  # the pots just before
    transfers: list[Transfer]


class Balances:
    def __init__(self, new: e.New) -> None:
        self.starting_stack = new.chips or 0
        self.results: Totals = defaultdict(int)  # of players and pots, adding up to 0
        self.bought: Totals = defaultdict(int)
        self.borrowed: Totals = defaultdict(int)
        self._apart = {"box": self.bought, "loan": self.borrowed}
        self.postings: list[Posting] = []  # one for each event so far
        players = map(PlayerId, range(len(new.people + new.computers)))
        self._post([Transfer("box", None, player, self.starting_stack) for player in players], 1)

    def pots(self, table: Table) -> dict[Pot, int]:
        return {pot: self.results[pot] for pot in table.rules.pots}

    def stack(self, player: PlayerId) -> int:
        return self.results[player] + self.bought[player] + self.borrowed[player]

    def catch_up(self, events: Sequence[Event]) -> None:
        for event in events[len(self.postings) :]:
            self.post(event)

    def post(self, event: Event) -> None:
        pots = self.pots(event.before.table)
        paid = _NO_ANTES
        if event.closed and not event.closed.skipped:
            paid = transfers.antes_at(event.closed.table)
            others = transfers.after_the_antes(event.closed, pots, paid)
        else:
            others = [*self._aside(event, pots), *event.put_up]
        self.postings.append(Posting(pots, [*paid.transfers, *others]))
        for account, chips in paid.totals.items():
            self.results[account] += chips
        self._post(others, 1)

    def wind_back(self, events: int) -> None:
        while len(self.postings) > events:
            self._post(self.postings.pop().transfers, -1)

    def _post(self, transfers: Iterable[Transfer], sign: int) -> None:
        results, apart = self.results, self._apart
        for kind, payer, payee, chips in transfers:
            balances = apart.get(kind, results)
            balances[payer] -= sign * chips
            balances[payee] += sign * chips

    def _aside(self, event: Event, pots: dict[Pot, int]) -> list[Transfer]:
        match entry := event.record.entry:
            case e.Penalty():
                return [Transfer("fine", entry.payer, entry.payee, entry.chips)]
            case e.Fine():
                return [Transfer("fine", entry.player, entry.pot, entry.chips)]
            case e.Lend():
                return [Transfer("loan", entry.payer, entry.payee, entry.chips)]
            case e.Rebuy():
                return [Transfer("box", None, entry.player, entry.chips)]
            case e.Join():
                usual = 0 if entry.player in event.before.roster.names else self.starting_stack
                return [Transfer("box", None, entry.player, usual if entry.chips is None else entry.chips)]
            case e.Adjust():
                return _adjustments([*entry.changes, *entry.pots])
            case e.Count():
                return self._padding(entry, event, pots)
            case e.End():
                return [Transfer("pot", pot, player, pots[pot]) for pot, player in entry.awards]
        return []

    def _padding(self, count: e.Count, event: Event, pots: dict[Pot, int]) -> list[Transfer]:
        """After the end, the real stacks hold their shares of the pots."""
        before = event.before
        shares = shares_of_pots(before.table, dict(count.pots), before.carried) if before.end else {}
        changes: list[tuple[Account, int]] = [(pot, chips - pots[pot]) for pot, chips in count.pots]
        changes += [(who, chips - shares.get(who, 0) - self.stack(who)) for who, chips in count.stacks]
        return _adjustments(change for change in changes if change[1])


def _adjustments(changes: Iterable[tuple[Account, int]]) -> list[Transfer]:
    return [Transfer("adjustment", None, account, chips) for account, chips in changes]


class State:
    def __init__(self, new: e.New, seeds: Sequence[int] = (), rewinds: Sequence[int] = ()) -> None:
        self.new = new  # with the facts that were put right since
        self._seeds, self._rewinds = seeds, rewinds  # the journal's, which grow
        self.roster = Roster()
        for player, name in enumerate(new.people + new.computers):
            self.roster.put(PlayerId(player), name, new.level if player >= len(new.people) else None)
        chairs = tuple(self.roster.names)
        self.hand = Hand(1, Table(new.rules, chairs, chairs, None, new.dealer, new.program_deals))
        self.settled: list[Hand] = []
        self.deferred: tuple[e.Record, ...] = ()  # table entries that wait for this hand to end
        self.end: e.End | None = None
        self.pot_adjusted_in = 0  # the last hand with an entry whose check depends on the size of a pot
        self.carried: Carried | None = None  # while a change of seats still changes who puts them up
        self.events: list[Event] = []
        self._closings: list[int] = []  # each settled hand's place among the events
        self._coming: Table | None = None  # the next hand's table, once it has been worked out
        self._balances = Balances(new)

    @property
    def table(self) -> Table:
        return self.hand.table

    @property
    def seed(self) -> int:
        """The seed of the deals to come.

        An ended night's export shows the first seed, so reopening brings another.
        """
        return self._seeds[-1] if self._seeds else self.new.seed

    @property
    def shuffle(self) -> int:
        """Which shuffle the deals to come are from. Taking play back begins one that was never used."""
        return len(self._rewinds)

    @property
    def cast(self) -> Cast:
        roster, new = self.roster, self.new
        return Cast(
            roster.names, frozenset(roster.levels), not new.program_deals, self.table.rules, new.chip_value
        )

    @property
    def has_computers(self) -> bool:
        return bool(self.roster.computers(self.table.seats))

    def hand_numbered(self, number: int) -> Hand:
        return self.hand if number >= self.hand.number else self.settled[number - 1]

    def events_of(self, hand: int) -> list[Event]:
        """The events from the end of the hand before, up to this one's closing."""
        start = self._closings[hand - 2] + 1 if hand > 1 else 0
        return self.events[start : self._closings[hand - 1] + 1 if hand < self.hand.number else None]

    def hands_so_far(self) -> dict[PlayerId, Cards]:
        """The hands of this deal that were last typed short or over."""
        whole = {one.entry.player: one.number for one in self.hand.records if isinstance(one.entry, e.Holds)}
        found: dict[PlayerId, Cards] = {}
        for number, entry, *_ in (event.record for event in self.events_of(self.hand.number)):
            if isinstance(entry, e.Misdeal):
                found.clear()
            elif isinstance(entry, e.HoldsSoFar) and number > whole.get(entry.player, 0):
                found[entry.player] = entry.cards
        return found

    def deals(self) -> dict[str, int]:
        """How often each seat at the table has dealt."""
        dealt = Counter(hand.table.dealer for hand in self.settled)
        return {self.roster.name(seat): dealt[seat] for seat in self.table.seats}

    def table_for(self, hand: int) -> Table:
        """The table of a settled hand, of this one, or of the next as far as it is known."""
        if hand <= self.hand.number:
            return self.hand_numbered(hand).table
        if self._coming is None:
            self._coming = self.table.next_hand()
            for record in self.deferred:
                assert isinstance(record.entry, e.TableEntry)
                self._coming = self._coming.after(record.entry)
        return self._coming

    def players(self) -> list[PlayerId]:
        """The players in seat order.

        A newcomer who still waits for a chair counts once they have a result.
        """
        chairs, results = self.table.chairs, self.balances.results
        return [*chairs, *(who for who in self.roster.names if results[who] and who not in chairs)]

    # Chips

    @property
    def balances(self) -> Balances:
        """The balances, without the open hand."""
        if self._balances.starting_stack != (self.new.chips or 0):
            self._balances = Balances(self.new)
        self._balances.catch_up(self.events)
        return self._balances

    def posted(self) -> Iterator[tuple[Event, Posting]]:
        return zip(self.events, self.balances.postings, strict=True)

    def carried_into(self, hand: Hand) -> dict[Pot, int]:
        if hand.number >= self.hand.number:
            return self.closed_pots()
        return self.balances.postings[self._closings[hand.number - 1]].carried

    def transfers_of(self, hand: Hand) -> list[Transfer]:
        return hand_transfers(hand, self.carried_into(hand))

    def pots_with_ante(self, hand: Hand) -> dict[Pot, int]:
        """What each pot is worth to its winner. The hand need not have opened."""
        pots = pots_after(self.carried_into(hand), paid_in(hand))
        return {pot: chips - hand.late.get(pot, 0) for pot, chips in pots.items()}

    def pots_lying(self) -> dict[Pot, int]:
        """The pots as the table sees them: with this hand's ante, less the pots won."""
        return self.pots() if self.hand.open or self.end else self.pots_with_ante(self.hand)

    def closed_pots(self) -> dict[Pot, int]:
        return self.balances.pots(self.table)

    def pots(self) -> dict[Pot, int]:
        return pots_after(self.closed_pots(), self.transfers_of(self.hand))

    def closed_nets(self) -> dict[PlayerId, int]:
        results = self.balances.results
        return {player: results[player] for player in self.roster.names}

    def nets(self) -> dict[PlayerId, int]:
        return nets_after(self.closed_nets(), self.transfers_of(self.hand))

    def stacks(self) -> dict[PlayerId, int]:
        stack = self.balances.stack
        return nets_after({who: stack(who) for who in self.roster.names}, self.transfers_of(self.hand))

    def real_stacks(self) -> dict[PlayerId, int]:
        """The stacks as they lie. After the end they hold their shares of the pots."""
        shares = self.leftover_shares() if self.end else {}
        return {player: chips + shares.get(player, 0) for player, chips in self.stacks().items()}

    def leftover_shares(self) -> dict[PlayerId, int]:
        return shares_of_pots(self.table, self.closed_pots(), self.carried)

    # Replay

    def apply(self, record: e.Record) -> None:
        entry, hand = record.entry, self.hand
        if isinstance(entry, e.HandEntry):
            hand.apply(record)
            if isinstance(entry, e.Closing):
                self._close_hand(record)
            return
        self.events.append(Event(record, self._moment()))
        if isinstance(entry, e.TableEntry):
            self._change_table(record, entry)
        elif isinstance(entry, e.Carry):
            carried = carried_by(entry, self.table, self.roster)
            self.carried = self.carried if entry.amounts else carried
            self._put_up(carried.onto_the_pots)
        elif isinstance(entry, e.Fine):
            self._put_on_pots([(entry.pot, entry.chips)])
        elif isinstance(entry, e.Adjust) and entry.pots:
            self._put_on_pots(entry.pots)
            self.pot_adjusted_in = hand.number
        elif isinstance(entry, e.End):
            self.end = entry
        elif isinstance(entry, e.Rename):
            self.roster = self.roster.copy()
            self.roster.put(entry.player, entry.name)
        elif isinstance(entry, e.Misdeal):
            hand.misdeals += 1
        elif isinstance(entry, e.SetFacts):
            self.new = replace(
                self.new, **{key: value for key, value in vars(entry).items() if value is not None}
            )
            self._use_table(replace(self.table, program_deals=self.new.program_deals))

    def wind_back(self, keep: Callable[[e.Record], bool]) -> None:
        """Goes back to just after the last record to keep. Those to keep all come first."""
        records, moment = self.hand.records, None
        while self.events and not keep(self.events[-1].record):
            event = self.events.pop()
            moment = event.before
            if event.closed:
                records = self.settled.pop().records
                self._closings.pop()
        if moment:
            self.new, self.roster, self.deferred = moment.new, moment.roster, moment.deferred
            self.end, self.pot_adjusted_in, self._coming = moment.end, moment.pot_adjusted_in, None
            self.carried = moment.carried
            self.hand = Hand(moment.hand, moment.table, moment.misdeals, moment.late)
            self._balances.wind_back(len(self.events))
        if moment or (records and not keep(records[-1])):
            self.hand = self.hand.restarted(records=filter(keep, records))

    def replace_settled(self, hand: Hand) -> None:
        """Swaps in a settled hand whose change touches no table.

        Later hands keep their facts, and are only priced again.
        """
        at = self._closings[hand.number - 1]
        self.settled[hand.number - 1] = hand
        self.events[at] = Event(hand.records[-1], self.events[at].before, hand)
        self._balances.wind_back(at)

    def _moment(self) -> Moment:
        hand = self.hand
        return Moment(
            self.new,
            self.roster,
            hand.number,
            hand.table,
            hand.misdeals,
            hand.late,
            self.deferred,
            self.end,
            self.pot_adjusted_in,
            self.carried,
        )

    def _close_hand(self, record: e.Record) -> None:
        hand = self.hand
        self._closings.append(len(self.events))
        self.events.append(Event(record, self._moment(), hand))
        self.hand = Hand(hand.number + 1, self.table_for(hand.number + 1))
        self.settled.append(hand)
        self.deferred, self._coming, self.carried = (), None, None

    def _change_table(self, record: e.Record, entry: e.TableEntry) -> None:
        if isinstance(entry, e.Join) and (entry.level or entry.player not in self.roster.names):
            self.roster = self.roster.copy()
            self.roster.put(entry.player, self.roster.names.get(entry.player, entry.name), entry.level)
        if record.waits:
            self._coming = self.table_for(self.hand.number + 1).after(entry)
            self.deferred += (record,)
        else:
            self._use_table(self.table.after(entry, self.hand.open))
            if (was := self.carried) and isinstance(entry, e.Join | e.Leave):
                self.carried = carried_by(was.entry, self.table, self.roster)
                self._put_up(evening_out(was, self.carried))

    def _put_up(self, transfers: tuple[Transfer, ...]) -> None:
        self.events[-1] = self.events[-1]._replace(put_up=transfers)

    def _use_table(self, table: Table) -> None:
        self.hand, self._coming = self.hand.restarted(table, self.hand.records), None

    def _put_on_pots(self, changes: Iterable[tuple[Pot, int]]) -> None:
        won, late = self.hand.winners(), self.hand.late
        self.hand.late = {**late, **{pot: late.get(pot, 0) + chips for pot, chips in changes if pot in won}}


def replay(
    new: e.New, records: Iterable[e.Record], seeds: Sequence[int] = (), rewinds: Sequence[int] = ()
) -> State:
    state = State(new, seeds, rewinds)
    for record in records:
        state.apply(record)
    return state
