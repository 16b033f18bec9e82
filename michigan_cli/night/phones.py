"""A night as phones have it: what each may see, what each may send, and which hand a tap is for."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from michigan_cli.bots.levels import bot_of
from michigan_cli.game import effects as fx
from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.cards import Cards
from michigan_cli.game.describe import in_words
from michigan_cli.game.errors import Refusal, Stale
from michigan_cli.game.names import PlayerId, Roster
from michigan_cli.game.pots import Pot
from michigan_cli.game.table import Table
from michigan_cli.game.text import pairs
from michigan_cli.ledger.hand import Hand
from michigan_cli.ledger.ledger import Ledger, Sender, change_of
from michigan_cli.ledger.position import position
from michigan_cli.ledger.results import finals, payouts
from michigan_cli.ledger.turns import current_turn
from michigan_cli.ledger.undoing import records_to_take_back, records_to_undo
from michigan_cli.night.computers import stream, view_of_lead
from michigan_cli.night.fixing import Figure, HandForm, hand_form
from michigan_cli.night.night import LeftOver, Night, computers_wanted
from michigan_cli.night.outcome import coming_hand, outcome_of
from michigan_cli.night.phase import phase_of
from michigan_cli.night.stored import tonight
from michigan_cli.night.views import HandView, Happening, SeatView, hand_view, happenings, seat_view
from michigan_cli.notation.read_setup import read_new
from michigan_cli.notation.vocabulary import COMMANDS, Line
from michigan_cli.notation.words import Quoted
from michigan_cli.store.rooms import night_key
from michigan_cli.store.saved_rules import saved_rules

HISTORY = 60
STAND_IN = "computer."  # starts the id of a move made for a person; no tap's id has a full stop
FormValues = Mapping[str, int | Sequence[int]]  # by `figure_key`: a number, a choice's place, or sharers


class LastTap(NamedTuple):
    number: int
    sentence: str


class OwnSight(NamedTuple):
    """All that differs from one player to the next, and so the only place for a hidden card."""

    view: SeatView
    speaks_for: list[PlayerId]
    last_tap: LastTap | None
    so_far: Cards = 0  # of a hand that is a card or two short or over


class LastHand(NamedTuple):
    view: HandView
    card: fx.HandCard
    figures: list[Figure]  # that a tap may still put right
    question: str
    mark: int  # greater for a later hand, and the same after a correction
    scores: dict[PlayerId, dict[fx.Kind, int]]  # what each won and paid in it


class Sight(NamedTuple):
    """The night at one moment, as every screen needs it. Nothing in it changes afterwards."""

    key: str
    question: str
    roster: Roster
    table: Table
    people: list[PlayerId]
    present: set[PlayerId]  # at the table, or waiting for the next hand
    phones: set[PlayerId]
    coming: list[fx.Effect]
    hand: HandView
    last: LastHand | None
    latest: Happening
    finals: dict[PlayerId, tuple[int, int]]  # once it has ended: without the computers' share, and with it
    left_over: bool
    own: dict[PlayerId | None, OwnSight]  # None is anyone who watches


class Done(NamedTuple):
    """A request that was carried out, from a phone or by the host."""

    by: PlayerId | None
    outcome: fx.Outcome
    join: int | None  # the entry that seated a newcomer


class PhoneNight:
    """One thread at a time may use it."""

    def __init__(self, night: Night) -> None:
        self.night = night
        self.done: list[Done] = []  # since the caller last emptied it
        self._ledger = night.read()

    def read(self) -> Ledger:
        """What another writer has added is played into the copy from before, to learn what it did."""
        old, self._ledger = self._ledger, self.night.read()
        known, steps = len(old.journal.steps), self._ledger.journal.steps
        if old is not self._ledger and steps[known - 1 : known] == old.journal.steps[-1:]:
            with suppress(Refusal):
                for _, group in groupby(enumerate(steps[known:]), key=_request_of):
                    own = [step for _, step in group]
                    before, first = position(old), old.journal.next_number
                    outcome = outcome_of(old, change_of(old, old.extend(own), first), before)
                    self._note(None if isinstance(own[0], e.Redo) else own[0].by, outcome, old, first)
        return self._ledger

    def _note(self, by: PlayerId | None, outcome: fx.Outcome, ledger: Ledger, first: int) -> None:
        journal, name = ledger.journal, ledger.names().__getitem__
        added = journal.records[first - 1 :]

        def phrase(number: int) -> str:
            entry = journal.record(number).entry
            if isinstance(entry, e.Settle) and entry.left:
                out = [] if entry.out is None else [(entry.out, "out")]
                return f"cards left {pairs((name(who), cards) for who, cards in (*entry.left, *out))}."
            return f"{in_words(entry, name)}."

        # A screen has no commands to quote, and no room for the whole of a hand that was put right.
        effects: list[fx.Effect] = []
        for effect in outcome.effects:
            if isinstance(effect, fx.HandCard):
                fixed, *own = added
                effects += (fx.Corrected("added", effect.hand, one.number, phrase(one.number)) for one in own)
                effects += (fx.Corrected("taken back", effect.hand, n, phrase(n)) for n in fixed.strikes)
            elif isinstance(effect, fx.Corrected) and effect.typed:
                effects.append(effect._replace(typed=phrase(effect.number)))
            else:
                effects.append(effect)
        joins = (one.number for one in added if isinstance(one.entry, e.Join))
        self.done.append(Done(by, outcome._replace(effects=effects), next(joins, None)))

    # Who is who

    @property
    def key(self) -> str:
        return night_key(self._ledger.journal.new)

    @property
    def roster(self) -> Roster:
        return self._ledger.state.roster

    def person(self, name: str, player: PlayerId | None = None) -> PlayerId | None:
        """Who has that name. With `player`, that one if they had it before a renaming."""
        roster = self.roster
        if player is not None and roster.names.get(player, name) != name:
            renames = (one.entry for one in self._ledger.journal.records if isinstance(one.entry, e.Rename))
            if any(one.player == player and name in (one.old, one.name) for one in renames):
                return player
        found = roster.called(name)
        return None if found is None or roster.is_computer(found) else found

    def holds_cards(self, player: PlayerId) -> bool:
        state = self._ledger.state
        took_the_widow = state.hand.by_cards and player == state.hand.taker
        return player in state.hand.cards or player in state.hands_so_far() or took_the_widow

    def is_present(self, player: PlayerId) -> bool:
        state = self._ledger.state
        return player in (*state.table.seats, *state.table_for(state.hand.number + 1).seats)

    def check_plays(self, player: PlayerId, this_hand: bool = False) -> None:
        if not (player in self._ledger.state.table.seats if this_hand else self.is_present(player)):
            raise Refusal("You are not at the table in this hand.", "Let one of its players tap that.")

    # Which hand a screen shows

    def _stem(self) -> str:
        """Hand numbers mean other hands in another night, and once a hand is dropped or put in."""
        journal = self._ledger.journal
        moved = (one for one in journal.records if one.correction and isinstance(one.entry, e.Drop | e.Skip))
        return f"{self.key}:{max((one.number for one in moved if journal.stands(one.number)), default=0)}"

    def _mark(self, hands: int) -> int:
        ledger = self._ledger
        return ledger.journal.spot(ledger.state.settled[hands - 1].records[-1])[0][0] if hands else 0

    def _deal(self, hand: Hand) -> str:
        """As the phase's id names a hand that is kept by claims and counts."""
        return f"{hand.number}.{self._mark(hand.number - 1)}.{hand.misdeals}"

    @property
    def mark(self) -> int:
        return self._mark(len(self._ledger.state.settled))

    @property
    def deal(self) -> str:
        return self._deal(self._ledger.state.hand)

    @property
    def question(self) -> str:
        return f"{self._stem()}/{phase_of(self._ledger).id}"

    def check_same_night(self, question: str) -> None:
        if question.partition("/")[0] != self._stem():
            raise _moved_on()

    # Seeing

    def sight(self, phones: Collection[PlayerId]) -> Sight:
        ledger, state = self._ledger, self._ledger.state
        watching, stem, so_far = seat_view(ledger), self._stem(), state.hands_so_far()
        own: dict[PlayerId | None, OwnSight] = {None: OwnSight(watching, [], None)}
        for player in phones:
            view = seat_view(ledger, player) if watching.phase.by_cards else watching._replace(viewer=player)
            own[player] = OwnSight(
                view, self._speaks_for(player, phones), self._last_tap(player), so_far.get(player, 0)
            )
        people = state.roster.people(dict.fromkeys([*state.players(), *state.roster.names]))
        scores, shared = (finals(state), payouts(state)) if state.end else ({}, {})
        antes_in = not state.hand.open and ledger.antes_are_down()
        return Sight(
            key=self.key,
            question=f"{stem}/{watching.phase.id}",
            roster=state.roster,
            table=state.table,
            people=people,
            present=set(filter(self.is_present, people)),
            phones=set(phones),
            coming=[] if state.end else list(coming_hand(state, antes_in)),
            hand=hand_view(state, state.hand),
            last=self._last_hand(stem) if state.settled else None,
            latest=self._history(24)[0],
            finals={who: (scores[who], shared[who]) for who in sorted(scores, key=lambda who: -scores[who])},
            left_over=self._is_left_over(),
            own=own,
        )

    def _is_left_over(self) -> bool:
        try:
            self.night.check_is_tonight()
        except LeftOver:
            return True
        return False

    def _speaks_for(self, player: PlayerId, phones: Collection[PlayerId]) -> list[PlayerId]:
        """Unasked: the player, then clockwise those with no phone. A computer with cards needs nobody."""
        state = self._ledger.state
        if player not in state.table.seats:
            return []
        others = [seat for seat in state.table.left_of(player)[:-1] if seat not in phones]
        return [player, *(state.roster.people(others) if current_turn(state) else others)]

    def _last_hand(self, stem: str) -> LastHand:
        state, hand = self._ledger.state, self._ledger.state.settled[-1]
        transfers = state.transfers_of(hand)
        for event, posting in zip(reversed(state.events), reversed(state.balances.postings), strict=True):
            if event.before.hand < hand.number:
                break
            if event.before.hand == hand.number and not event.closed:
                transfers = [*transfers, *(one for one in posting.transfers if one.kind == "fine")]
        scores: defaultdict[fx.Account, Counter[fx.Kind]] = defaultdict(Counter)
        for kind, payer, payee, chips in transfers:
            scores[payer][kind] -= chips
            scores[payee][kind] += chips
        form = hand_form(self._ledger, hand.number)
        return LastHand(
            hand_view(state, hand),
            form.card,
            [] if hand.skipped else [one for one in form.figures if one.what in ("pot", "left")],
            f"{stem}/{self._deal(hand)}",
            self.mark,
            {seat: dict(scores[seat]) for seat in hand.table.seats},
        )

    def _history(self, most: int) -> list[Happening]:
        """Without what says nothing: the program's dealing, and entries that only moved with a drop."""
        journal = self._ledger.journal

        def says_something(one: Happening) -> bool:
            first = journal.record(journal.record(one.number).command)
            moved = isinstance(first.entry, e.Drop) and first.number != one.number
            return not (moved or (one.automatic and one.kind is e.Holds))

        found = [
            one._replace(automatic=True) if f"-{STAND_IN}" in journal.record(one.number).token else one
            for one in happenings(self._ledger, most)
        ]
        return list(filter(says_something, found)) or found

    def history(self) -> list[tuple[Happening, bool]]:
        """The newest first, each with whether to offer taking it back."""
        hand, offered, found = self._ledger.state.hand.number, set[int](), []
        for one in self._history(HISTORY):
            # A settled hand's counts are for its form.
            may = one.stands and not (one.automatic or (one.kind is e.Left and one.hand < hand))
            try:
                going = self._unseen(records_to_undo(self._ledger, one.number)) if may else []
                may = may and going[0].number not in offered
                offered.update(record.number for record in going)
            except Refusal:
                may = may and one.kind is e.Bid and one.hand == hand
            found.append((one, may))
        return found

    def form(self, hand: int | None, values: FormValues | None = None) -> HandForm:
        form = hand_form(self._ledger, hand)
        # A price is a figure only once the widow is sold.
        for key, value in sorted((values or {}).items(), key=lambda item: item[0] == "price"):
            figure = next((one for one in form.figures if figure_key(one) == key), None)
            if figure is None:
                continue
            if not isinstance(value, int):
                form = form.changed(figure, tuple(map(PlayerId, value))) if figure.shared else form
            elif value < len(figure.choices) or not figure.choices:
                form = form.changed(figure, figure.choices[value] if figure.choices else value)
        return form

    # Sending

    def submit(self, request: r.Request, player: PlayerId, tap: str) -> None:
        """A repeat of a tap that went in changes nothing. The player is in its token, so no two are alike."""
        first, sender = self._ledger.journal.next_number, Sender(player, f"{player}-{tap}")
        if not self.has_counted(player, tap):
            outcome = self.night.submit(request, None, sender, settle_itself=True)
            self._ledger = self.night.read()
            self._note(player, outcome, self._ledger, first)

    def has_counted(self, player: PlayerId, tap: str) -> bool:
        return f"{player}-{tap}" in self._ledger.journal.tokens

    def send(self, request: r.Request, question: str, player: PlayerId, tap: str) -> None:
        """`question` is that of the screen which was tapped. The caller holds the lock."""
        self.check_same_night(question)
        state, entry = self._ledger.state, request.entries[0] if isinstance(request, r.Enter) else None
        if not (isinstance(entry, e.Join) and entry.player == player):
            self.check_plays(player)
        asked = question.partition("/")[2]
        shown = next((hand for hand in state.settled[-HISTORY:] if self._deal(hand) == asked), None)
        if isinstance(entry, e.Claim | e.Left) and shown and not (shown.by_cards or shown.skipped):
            request = self._late(entry, shown)
        elif isinstance(entry, e.Holds) and player in state.hand.cards and asked.startswith(f"{self.deal}."):
            pass  # a hand put right means the same whatever has been led since
        elif _answers_the_phase(request) and asked != phase_of(self._ledger).id:
            raise _moved_on()
        elif isinstance(entry, e.Claim) and self._joins_in(entry, state.hand):
            request = self._late(entry, state.hand)
        self._check_may_say(request, player)
        self.submit(request, player, tap)

    def _joins_in(self, claim: e.Claim, hand: Hand) -> bool:
        """Several may hold the same run, and each taps it for themselves."""
        held = bool(claim.pot.ranks) and hand.table.rules.won_by == "holding"
        return held and claim.pot in hand.claims

    def _late(self, entry: e.Claim | e.Left, hand: Hand) -> r.Fix:
        if isinstance(entry, e.Left):
            return r.Fix(hand.number, left=((entry.player, entry.count),))
        winners = hand.claims.get(entry.pot, ())
        if not entry.players or (winners and not self._joins_in(entry, hand)):
            cause = f"{self.roster.listed(winners) or 'Nobody'} took {entry.pot.label} in hand {hand.number}."
            raise Refusal(cause, "If that is wrong, tap the pot again.")
        sharers = tuple(dict.fromkeys((*winners, *entry.players)))
        return r.Fix(hand.number, (e.Claim(entry.pot, sharers),))

    def _check_may_say(self, request: r.Request, player: PlayerId) -> None:
        """A phone may answer for anyone, but not for their cards, and not for a computer that has cards."""
        state, roster = self._ledger.state, self.roster
        match request:
            case r.Enter((e.Holds(seat) | e.Lead(seat),)) if seat != player:
                # Even a refusal would tell something about those cards.
                raise Refusal(f"Only {roster.name(seat)} knows those cards.", "Let them tap it.")
            case _ if current_turn(state) is None:
                return
            case r.Enter((e.Stake(_, seat),)) if seat is None or roster.is_computer(seat):
                raise Refusal("Computers stake for themselves.", "Tap a person's stake.")
            case r.CloseAuction() | r.Enter((e.Keep(),)) if state.hand.offered:
                raise Refusal("The bidding is not over.", "Let everyone bid or pass.")

    def joining(self, name: str, after: PlayerId | None) -> e.Join:
        known = self.roster.called(name)
        if known is None:
            return e.Join(self._ledger.fresh_id, name, after=after)
        return e.Join(known, self.roster.name(known), after=after)

    def move_for(self, players: Collection[PlayerId]) -> tuple[PlayerId, r.Request] | None:
        """The next step of one whose cards a computer plays out. It neither swaps nor bids."""
        state = self._ledger.state
        turn = current_turn(state)
        player = next((seat for seat in turn.seats if seat in players), None) if turn else None
        if turn is None or player is None or turn.what not in ("widow", "bids", "lead"):
            return None
        if turn.what == "lead":
            card = bot_of(state.new.level).lead(view_of_lead(state), stream(state, "lead", player))
            return player, r.enter(e.Lead(player, card))
        return player, r.enter(e.Keep() if turn.what == "widow" else e.Bid(player, 0))

    # Taking back

    def _unseen(self, records: list[e.Record]) -> list[e.Record]:
        """Cards that were seen cannot be made unseen."""
        for record in records:
            entry = record.entry
            dealt = (
                isinstance(entry, e.Holds) and record.automatic and not self.roster.is_computer(entry.player)
            )
            if dealt or (isinstance(entry, e.Settle) and entry.played):
                hint = "If the hand cannot go on, call a misdeal, under More."
                raise Refusal("That showed cards, so it cannot be taken back here.", hint)
        return records

    def _last_tap(self, player: PlayerId) -> LastTap | None:
        with suppress(Refusal):
            records = self._unseen(records_to_take_back(self._ledger, player))
            said = next((record for record in records if not record.automatic), records[0])
            return LastTap(said.number, in_words(said.entry, self.roster.name, first=True))
        return None

    def take_back(self, number: int, player: PlayerId, tap: str) -> None:
        """`number` is the entry that was shown, so that two taps do not take back two things."""
        if (last := self._last_tap(player)) and last.number == number:
            return self.submit(r.TakeBack(), player, tap)
        self.check_plays(player)
        ledger, hand = self._ledger, self._ledger.state.hand
        is_bid = any(one.number == number and isinstance(one.entry, e.Bid) for one in hand.records)
        sale = next((one for one in hand.records if isinstance(one.entry, e.WidowEntry)), None)
        if is_bid and sale and sale.command != ledger.journal.record(number).command:
            # The sale rests on the bid, so it goes first, and the bidding is open again.
            self._unseen(records_to_undo(ledger, sale.number))
            self.submit(r.Strike(sale.number), player, f"{tap}.sale")
        self._unseen(records_to_undo(self._ledger, number))
        return self.submit(r.Strike(number), player, tap)

    @property
    def is_unplayed(self) -> bool:
        return all(isinstance(one.entry, e.Carry) for one in self._ledger.journal.latest_first())


def figure_key(figure: Figure) -> str:
    about = figure.about.code if isinstance(figure.about, Pot) else figure.about
    return figure.what if about is None else f"{figure.what}:{about}"


def _moved_on() -> Stale:
    return Stale("The table has moved on since that was asked, so nothing was entered.", "Look again.")


def _answers_the_phase(request: r.Request) -> bool:
    """A fine or a rebuy means the same whenever it comes, and a correction names its hand."""
    if isinstance(request, r.Enter):
        return request.hand is None and isinstance(request.entries[0], e.HandEntry | e.Misdeal | e.End)
    return isinstance(request, r.Advance | r.CloseAuction | r.AcceptCount)


def _request_of(numbered: tuple[int, e.Step]) -> tuple[str, int]:
    place, step = numbered
    return ("made", step.command) if isinstance(step, e.Record) else ("marked", place)


class NightForm(NamedTuple):
    """A night as it was filled in on a phone."""

    names: tuple[str, ...]
    game: str
    chips: str
    chip_value: str
    computers: int | None  # None for as many as a table with no pack wants
    program_deals: bool


def night_from(setup: NightForm, seats: int | None = None) -> e.New:
    computers = setup.computers
    if computers is None:
        computers = computers_wanted(len(setup.names), seats) if setup.program_deals else 0
    given = {"rules": setup.game, "chips": setup.chips, "chip-value": setup.chip_value}
    options = {"computers": [str(computers)], **{key: [text] for key, text in given.items() if text}}
    line = Line(COMMANDS["new"], list(map(Quoted, setup.names)), options)
    return replace(read_new(line, tonight(), saved_rules), program_deals=setup.program_deals)
