"""Deriving a request's effects from the records that it changed and the transfers that those make."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from michigan_cli.engine.winning import Win
from michigan_cli.game import effects as fx
from michigan_cli.game import entries as e
from michigan_cli.game.effects import Effect, Outcome, Transfer, Transfers
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import POKER, Pot
from michigan_cli.ledger.fixing import hand_card
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.ledger import Change, Ledger
from michigan_cli.ledger.position import InPlay, Position, in_play, moves_between, position
from michigan_cli.ledger.results import fewest_payments, finals, payouts, shares_taken
from michigan_cli.ledger.state import State
from michigan_cli.ledger.transfers import antes, hand_transfers
from michigan_cli.notation.writing import describer


def outcome_of(ledger: Ledger, change: Change, before: Position) -> Outcome:
    state, story = ledger.state, _Story(ledger, change, before)
    cast = state.cast._replace(names=ledger.names())
    if not (change.added or change.struck or change.restored):
        return Outcome([fx.NothingToThrowIn(state.hand.number)], cast)
    if not change.added or any(record.correction for record in change.added):
        return Outcome([*story.rewritten(), *change.warnings], cast)
    effects, first = list(story.entered()), change.added[0]
    reseated = any(isinstance(record.entry, e.TableEntry) and not record.waits for record in change.added)
    if (reseated or before.hand != state.hand.number) and cast.real and not state.hand.open:
        effects += coming_hand(state, ledger.antes_are_down())
    hand = len(state.settled) if state.end else ledger.hand_of(first)
    return Outcome(
        [*effects, *change.warnings],
        cast,
        None if isinstance(first.entry, e.SetFacts) else hand,
        bool(state.end),
    )


def joined(outcomes: Sequence[Outcome]) -> Outcome:
    """The outcome of a request with several parts, from theirs."""
    effects = [effect for outcome in outcomes for effect in outcome.effects]
    if any(isinstance(effect, fx.NightEnded | fx.GotUp) for effect in effects):
        effects = [one._replace(dealer=None) if isinstance(one, fx.ThrownIn) else one for one in effects]
    return outcomes[0]._replace(effects=effects, cast=outcomes[-1].cast)


def beginning(state: State) -> Outcome:
    carried = (fx.Entered(event.record.entry, tuple(posting.transfers)) for event, posting in state.posted())
    return Outcome([fx.NightBegun(state.new, state.table.seats), *carried, *coming_hand(state)], state.cast)


def coming_hand(state: State, antes_down: bool = False) -> Iterator[Effect]:
    table = state.table
    yield fx.HandComing(state.hand.number, table.dealer, table.seats, None if antes_down else antes(table))
    yield fx.Standings(pots=state.pots_lying(), before_the_hand=True)
    yield from _to_deal(state)
    if state.new.chips is not None and not antes_down:
        stacks, people = state.stacks(), state.roster.people(table.seats)
        due = {
            who: table.rules.free_stake + sum(one.chips for one in antes(table) if one.payer == who)
            for who in people
        }
        yield from (fx.ShortOfAnte(who, stacks[who], due[who]) for who in people if stacks[who] < due[who])


def _to_deal(state: State) -> Iterator[Effect]:
    table = state.table
    if state.has_computers and not state.new.program_deals:
        cards = {seat: table.dealt[seat] for seat in state.roster.people(table.dealt)}
        yield fx.ToDeal(cards, table.widow_size if table.rules.widow == "auction" else None)


def run_played(hand: Hand, number: int) -> fx.RunPlayed:
    """The effect for a hand's run with that number, counted from 0."""
    assert hand.play is not None
    seats, run = hand.table.seats, hand.play.runs[number]
    last, blocked = hand.play.over and run is hand.play.runs[-1], len(run.passed) == len(seats)
    plays = tuple((seats[seat], card) for seat, card in run.plays)
    return fx.RunPlayed(plays, last and not blocked, tuple(seats[seat] for seat in run.passed), blocked, last)


def pot_won(state: State, hand: Hand, win: Win) -> fx.PotWon:
    """The effect for a pot won card by card.

    The cards are shown where the pot does not say which they were.
    """
    transfers = tuple(one for one in state.transfers_of(hand) if one.payer == win.pot)
    odd = state.pots_with_ante(hand)[win.pot] - sum(one.chips for one in transfers)
    return fx.PotWon(win.pot, transfers, odd, 0 if win.pot.mask else win.cards)


def _since(was: Iterable[Transfer], now: Iterable[Transfer]) -> list[Transfer]:
    more: Counter[tuple[fx.Kind, fx.Account, fx.Account]] = Counter()
    known = set()
    for kind, payer, payee, chips in was:
        more[kind, payer, payee] -= chips
        known.add((kind, payer, payee))
    for kind, payer, payee, chips in now:
        more[kind, payer, payee] += chips
    # A pot with nothing on it is still won.
    return [
        Transfer(*key, chips)
        for key, chips in more.items()
        if chips or (key[0] == "pot" and key not in known)
    ]


def _take(transfers: list[Transfer], *kinds: fx.Kind, pot: Pot | None = None) -> Transfers:
    """Takes those kinds out of the list, which keeps what no effect has yet."""
    taken = tuple(one for one in transfers if one.kind in kinds and pot in (None, one.payer))
    transfers[:] = [one for one in transfers if one not in taken]
    return taken


class _Story:
    def __init__(self, ledger: Ledger, change: Change, before: Position) -> None:
        self.ledger, self.state, self.change, self.before = ledger, ledger.state, change, before

    # Entries at the end of the night so far

    def entered(self) -> Iterator[Effect]:
        state, added = self.state, self.change.added
        hand, first = state.hand_numbered(self.before.hand), added[0]
        if isinstance(first.entry, e.Holds) and first.place != first.number:
            yield from self._retyped(hand, first.entry)
            return
        new = {record.number for record in added}
        so_far = hand.restarted(records=(record for record in hand.records if record.number not in new))
        carried = state.carried_into(hand)
        moved = self.before.transfers if self.before.open else []
        for record in (record for record in added if self.ledger.journal.stands(record.number)):
            if isinstance(record.entry, e.HandEntry):
                won = set(so_far.winners())
                so_far.apply(record)
                was, moved = moved, hand_transfers(so_far, carried)
                yield from self._in_hand(so_far, record, _since(was, moved), won)
            elif isinstance(record.entry, e.TableEntry):
                yield from self._at_the_table(record, record.entry)
            elif isinstance(entry := record.entry, e.HoldsSoFar):
                yield fx.CardsOff(
                    entry.player,
                    entry.cards.bit_count() - hand.size(entry.player),
                    entry.player in hand.cards,
                )
            elif isinstance(record.entry, e.Misdeal):
                yield fx.ThrownIn(state.table.dealer, self._moves(), bool(state.deferred))
                yield from _to_deal(state)
            else:
                yield from self._beside(record)

    def _in_hand(
        self, hand: Hand, record: e.Record, transfers: list[Transfer], won: set[Pot]
    ) -> Iterator[Effect]:
        """The effects of one entry of a hand.

        `hand` is as it stood after this record, and `won` the pots that were won before it.
        """
        entry, state = record.entry, self.state
        if paid := _take(transfers, "ante"):
            yield fx.HandOpened(paid)
        shown = {win.pot: win.cards for win in (*hand.play.opening, *hand.play.closing)} if hand.play else {}

        def pots(some: Iterable[Pot]) -> Iterator[Effect]:
            for pot in list(some):
                if shares := _take(transfers, "pot", pot=pot):
                    odd = state.pots_with_ante(hand)[pot] % len(shares)
                    cards = shown.get(pot, 0) if pot == POKER or pot.ranks else 0
                    yield fx.PotWon(pot, shares, odd, cards, more=pot in won)

        if isinstance(entry, e.Lead) and hand.play:
            yield from pots(win.pot for win in hand.play.opening)
            yield run_played(hand, len(hand.play.runs) - 1)
        elif isinstance(entry, e.Holds):
            yield from self._cards_in(record, entry)
        elif isinstance(entry, e.Settle):
            yield fx.HandSettled(
                hand.number, hand.out, hand.left if hand.by_cards else {}, _take(transfers, "cards")
            )
        elif isinstance(entry, e.Skip):
            yield self._skipped(hand.number)
        elif not isinstance(entry, e.Claim):
            yield fx.Entered(entry, _take(transfers, "stake", "bet", "widow"))
        if isinstance(entry, e.WidowEntry) and hand.by_cards and hand.taker is not None:
            yield fx.WidowTaken(hand.taker)
        yield from pots(hand.winners())
        if transfers:
            yield fx.ChipsMoved(tuple(transfers))
        if isinstance(entry, e.Closing):
            yield from self._after_the_hand(hand)
        elif state.hand.records[-1:] == [record]:
            yield from self._what_follows(hand, entry)

    def _cards_in(self, record: e.Record, entry: e.Holds) -> Iterator[Effect]:
        if not record.automatic:
            yield fx.CardsIn(entry.player, entry.cards.bit_count())
        # Play may start, and even end, before that player is asked anything.
        elif isinstance(self.change.added[-1].entry, e.Lead | e.Settle) and not self.state.roster.is_computer(
            entry.player
        ):
            yield fx.CardsDealt(entry.player, entry.cards)

    def _what_follows(self, hand: Hand, entry: e.Entry) -> Iterator[Effect]:
        if isinstance(entry, e.Stake) and not hand.stakes_missing:
            yield fx.Standings(pots=self.state.pots_with_ante(hand))
        if isinstance(entry, e.Claim):
            held = sum(
                pot.mask for pot, who in hand.claims.items() if who == entry.players and pot.kind == "card"
            )
            for pot in hand.table.rules.pots:
                if pot.mask & entry.pot.mask and not pot.mask & ~held and pot not in hand.claims:
                    yield fx.SetInReach(e.Claim(pot, entry.players))

    def _skipped(self, number: int) -> fx.HandSkipped:
        state = self.state
        return fx.HandSkipped(
            number,
            state.hand_numbered(number).table.dealer,
            state.new.chips is not None and not state.hand.open,
        )

    def _after_the_hand(self, hand: Hand) -> Iterator[Effect]:
        state, table = self.state, self.state.table
        for seat in table.chairs:
            if seat in table.seats and seat not in hand.table.seats:
                yield fx.SatDown(seat, table.left_of(seat)[-2])
            elif seat in hand.table.seats and seat not in table.seats:
                yield self._got_up(seat)
        if not hand.skipped:
            yield self._scores()
            if len(set(state.deals().values())) == 1 and not state.new.program_deals:
                yield fx.DealsEven(len(state.settled))

    def _got_up(self, player: PlayerId) -> fx.GotUp:
        return fx.GotUp(player, self.state.balances.results[player], shares_taken(self.state).get(player, 0))

    def _scores(self) -> fx.Standings:
        nets = self.state.nets()
        return fx.Standings({seat: nets[seat] for seat in self.state.table.seats})

    def _transfers_of(self, record: e.Record) -> Transfers:
        postings = zip(reversed(self.state.events), reversed(self.state.balances.postings), strict=True)
        own = next(posting.transfers for event, posting in postings if event.record.number == record.number)
        return tuple(one for one in own if one.chips or one.kind == "pot")

    def _at_the_table(self, record: e.Record, entry: e.TableEntry) -> Iterator[Effect]:
        state = self.state
        table = state.table_for(state.hand.number + record.waits)
        if isinstance(entry, e.Join):
            # Someone who was waiting for the next hand has their chips already.
            is_new = position(self.ledger).bought != self.before.bought
            bought = tuple(one for one in self._transfers_of(record) if is_new and one.kind == "box")
            yield fx.SatDown(entry.player, table.left_of(entry.player)[-2], bought)
        elif isinstance(entry, e.Leave) and not record.waits:
            yield self._got_up(entry.player)
        elif isinstance(entry, e.Reseat):
            yield fx.Reseated(entry.player, table.seats)
        else:
            yield fx.Entered(entry)
        if state.carried and (moved := [one for one in self._transfers_of(record) if one.kind == "ante"]):
            yield fx.PutUpAfresh(state.carried.shares, () if self.before.antes_down else tuple(moved))
        if record.waits:
            yield fx.Waits(state.hand.number)
        elif self.before.antes_down and record is self.change.added[-1]:
            yield fx.AntesPutRight(self._moves(after_the_box=True), state.hand.open)
            if state.hand.open:
                yield fx.Standings(pots=state.pots())

    def _beside(self, record: e.Record) -> Iterator[Effect]:
        state, entry, transfers = self.state, record.entry, self._transfers_of(record)
        if isinstance(entry, e.End):
            yield self._ending(transfers)
            return
        yield fx.Entered(entry, transfers)
        if isinstance(entry, e.Count):
            yield self._scores()
        if isinstance(entry, e.Rebuy) or (isinstance(entry, e.SetFacts) and entry.chips is not None):
            stacks = state.real_stacks()
            whose = [entry.player] if isinstance(entry, e.Rebuy) else state.table.seats
            yield fx.StacksNow({player: stacks[player] for player in whose})

    def _ending(self, awards: Transfers) -> fx.NightEnded:
        state, owed = self.state, payouts(self.state)
        lent = {who: -chips for who, chips in state.balances.borrowed.items() if isinstance(who, int)}
        played = {seat for hand in state.settled for seat in hand.table.seats} or set(state.table.seats)
        shown = {who: score for who, score in finals(state).items() if score or owed[who] or who in played}
        shares = state.leftover_shares()
        return fx.NightEnded(
            unplayed_hand=self.before.hand if self.before.antes_down else None,
            awards=tuple(fx.PotWon(one.payer, (one,)) for one in awards if isinstance(one.payer, Pot)),
            pots=state.closed_pots(),
            shares={seat: shares[seat] for seat in state.table.seats},
            finals=dict(sorted(shown.items(), key=lambda item: -item[1])),
            payouts={who: owed[who] for who in state.roster.people(shown)},
            loans=fewest_payments(lent),
        )

    # Requests that reach into the past

    def _retyped(self, hand: Hand, entry: e.Holds) -> Iterator[Effect]:
        yield fx.CardsIn(entry.player, entry.cards.bit_count(), again=True)
        yield from self._cards_put_right(mended=entry)
        if self.before.transfers != self.state.transfers_of(hand):
            yield self._results()._replace(called=True)

    def _cards_put_right(self, mended: e.Holds | None = None) -> Iterator[Effect]:
        """The real cards to take up or lay down.

        The computers have none, and nobody laid down a mistyped one.
        """
        state, is_computer = self.state, self.state.roster.is_computer
        number = min(self.before.hand, state.hand.number)
        was, now = self.before.in_play.get(number, InPlay()), in_play(state.hand_numbered(number))
        take_up = tuple(play for play in was.plays if play not in now.plays and not is_computer(play[0]))
        if mended:
            take_up = tuple(
                (who, card) for who, card in take_up if who != mended.player or card & mended.cards
            )
        lay_down = tuple(play for play in now.plays if play not in was.plays and not is_computer(play[0]))
        if take_up:
            yield fx.CardsPutRight(take_up, ())
        if was.taker != now.taker:
            yield from [] if was.taker is None else [fx.WidowTaken(was.taker, taken_back=True)]
            yield from [] if now.taker is None else [fx.WidowTaken(now.taker)]
        if lay_down:
            yield fx.CardsPutRight((), lay_down)

    def rewritten(self) -> Iterator[Effect]:
        """The effects of a correction, an undo or a redo."""
        ledger, state, change, before = self.ledger, self.state, self.change, self.before
        first = change.added[0] if change.added else None
        if first and isinstance(first.entry, e.Claim) and self._adds_a_sharer(first, first.entry):
            moves = moves_between(state, *self._sides(), fewest=True)
            yield fx.PotShared(ledger.hand_of(first), first.entry, moves)
            return
        if first and isinstance(first.entry, e.Fixed):
            yield hand_card(ledger, ledger.hand_of(first))
        elif first and isinstance(first.entry, e.Drop):
            yield fx.HandDropped(first.entry.hand, first.entry.hand <= len(state.settled))
        elif first and isinstance(first.entry, e.Skip):
            hand = ledger.hand_of(first)
            yield fx.HandPutIn(hand, hand < len(state.settled) + state.hand.open)
            yield self._skipped(hand)
        else:
            yield from self._corrected("added", change.added)
            yield from self._corrected("replaced" if change.added else "taken back", change.struck)
            yield from self._corrected("brought back", change.restored)
        number = min(before.hand, state.hand.number)
        called = not change.added and (number in before.in_play or state.hand_numbered(number).by_cards)
        if called and abs(before.hand - state.hand.number) <= 1:
            yield from self._cards_put_right()
        changed = (record.entry for record in (*change.struck, *change.restored))
        yield self._results()._replace(
            called=called and all(isinstance(one, e.HandEntry | e.Misdeal) for one in changed)
        )
        reopened = before.ended and not state.end
        if reopened or (
            not state.end and (before.hand, before.dealer) != (state.hand.number, state.table.dealer)
        ):
            yield fx.NowIn(state.hand.number, state.table.dealer, state.hand.open, reopened)

    def _adds_a_sharer(self, record: e.Record, claim: e.Claim) -> bool:
        """Whether a player's claim only adds a winner.

        A player who says so at the table corrects nobody: those before have taken the chips by right.
        """
        was = [one.entry for one in self.change.struck]
        if record.by is None or len(was) != 1 or not isinstance(was[0], e.Claim):
            return False
        return set(was[0].players) < set(claim.players)

    def _corrected(self, how: fx.How, records: list[e.Record]) -> Iterator[Effect]:
        ledger, describe = self.ledger, describer(self.ledger)
        records = [record for record in records if not isinstance(record.entry, e.Fixed)]
        typed = [record for record in records if not record.automatic]
        for record in typed:
            hand = None if isinstance(record.entry, e.Drop) else ledger.hand_of(record)
            yield fx.Corrected(how, hand, record.number, describe(record))
        if steps := len(records) - len(typed):
            yield fx.Corrected(
                how, None if typed else ledger.hand_of(records[0]), records[0].number, None, steps
            )

    def _sides(self) -> tuple[Position, Position]:
        """The table before and after.

        An entry that opens a hand finds its real antes on the table already.
        """
        ledger, before = self.ledger, self.before
        entered = (record for record in self.change.added if isinstance(record.entry, e.HandEntry))
        opens = any(
            ledger.hand_of(one) == before.hand and not isinstance(one.entry, e.Skip) for one in entered
        )
        return before.with_antes() if opens and not before.ended else before, position(ledger)

    def _results(self) -> fx.ResultsChanged:
        before, after = self._sides()
        scores = {
            who: (before.scores.get(who, 0), after.scores.get(who, 0)) for who in before.scores | after.scores
        }
        pots = {pot: (before.pots.get(pot, 0), now) for pot, now in after.pots.items()}
        return fx.ResultsChanged(
            {who: both for who, both in scores.items() if both[0] != both[1]},
            {pot: both for pot, both in pots.items() if both[0] != both[1]},
            moves_between(self.state, before, after),
        )

    def _moves(self, after_the_box: bool = False) -> list[fx.Move]:
        """The moves from before to after.

        With `after_the_box`, chips from the box have been spoken of already.
        """
        before, after = self._sides()
        if after_the_box:
            stacks = {
                player: before.stacks.get(player, 0) + bought - before.bought.get(player, 0)
                for player, bought in after.bought.items()
            }
            before = before._replace(stacks=stacks, bought=after.bought)
        return moves_between(self.state, before, after)
