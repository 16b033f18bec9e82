"""Asking for what an entry command was typed without. The answers become more words of its line."""

from collections.abc import Callable, Iterable
from functools import partial

from michigan_cli.cli.session import Session
from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.cards import Cards, code, grouped, read_hand, sorted_hand, spelled_cards
from michigan_cli.game.errors import Refusal
from michigan_cli.game.limits import MAX_CHIPS
from michigan_cli.game.names import PlayerId, read_name
from michigan_cli.game.pots import POKER, Pot, looks_like_pot
from michigan_cli.game.text import counted, fold, read_whole
from michigan_cli.night.asking import HandInQuestion, put_right, request_of
from michigan_cli.night.night import Night
from michigan_cli.notation.read_hand import is_claim, read_claims, riding_claims, with_out_named
from michigan_cli.notation.read_request import claims_of, is_card_fix, read_holder
from michigan_cli.notation.vocabulary import COMMANDS, Line, Need, items, parse_line
from michigan_cli.notation.words import in_digits, split_line, unquoted
from michigan_cli.notation.writing import Spelling
from michigan_cli.wording import table as words

_CLAIMING = ("claim", "late")
_NOBODY = ("none", "nobody")
_NONE = (*_NOBODY, "no", "n")
_READ_BACK = "?"


class Interview:
    """The questions for one line."""

    def __init__(self, session: Session, night: Night, line: Line, stakes_are_coming: bool = False) -> None:
        self._stakes_are_coming = stakes_are_coming  # in the same request
        self.session, self.night, self.hand = session, night, HandInQuestion(night, line)
        self.scene, self.roster = self.hand.scene, self.hand.roster
        self.stake: e.Stake | None = None  # free stakes that had to be asked for first
        self.kept: Cards = 0  # a private hand that was not taken, since another has typed one of its cards

    def whole(self, line: Line) -> Line:
        name, is_whole = line.command.name, self._is_whole(line)
        if self._needs_stakes(line):
            if is_whole:
                request_of(self.night, line)  # a mistyped line is refused before any question
            self._ask_stakes(line)
        if is_whole:
            return self._ask_other_counts(line) if name == "settle" and self.session.at_table else line
        if name == "settle":
            return self._ask_counts(line)
        if name == "holds":
            return self._ask_hand(line)
        if name == "lead" and not line.words:
            return self._ask_lead(line)
        if name == "auction" and not line.words and self.hand.computers_bid:
            return self._ask_limits(line)
        return self._ask_arguments(line)

    def _tried(self, line: Line) -> Line:
        """The line, once it has been tried, so that an answer which the night would refuse is asked again."""
        self.night.try_out(request_of(self.night, line, self.stake))
        return line

    def _is_whole(self, line: Line) -> bool:
        """Whether a line whose words cannot simply be counted lacks nothing. It may still be a wrong one."""
        if line.command.name == "settle":
            line = with_out_named(line, self.roster)
            has_counts = not all(is_claim(item, self.roster) for item in items(line.words, self.roster))
            out_is_enough = "out" in line.options and not self.hand.rules.per_card
            return has_counts or self.hand.by_cards or "no-winner" in line.options or out_is_enough
        text = " ".join(line.words)
        if line.command.name not in _CLAIMING or not ("=" in text or line.words[1:]):
            return False
        try:
            # `queen of diamonds` and `mary ann` are half a claim, but `k c` may be a whole one.
            if "=" not in text and (looks_like_pot(text) or self.scene.players(text)):
                claims_of(line, self.scene)
        except Refusal:
            return False
        return True

    # Arguments that the vocabulary lists

    def _ask_arguments(self, line: Line) -> Line:
        name, needs = line.command.name, list(line.command.needs)
        if name == "stake" and not line.words:
            self.hand.check_takes_stakes()
            needs = [Need("words", self._stakes_question())]
        if name == "bet" and not line.words:
            self.hand.check_takes_bets()
            needs = [Need("words", words.bets_question(self.hand.table, self.roster))]
        if name in _CLAIMING and line.words:
            text = " ".join(line.words)
            line, needs = line._replace(words=[text]), list(COMMANDS["claim"].needs)
            if self.roster.exactly(text) is not None or not (self.scene.pots(text) or looks_like_pot(text)):
                needs.reverse()
        is_paired = any("=" in word for word in line.words)
        if needs[len(line.words) :] and "computer" not in line.options and not is_paired:
            for need, word in zip(needs, line.words, strict=False):
                self._words_of(line._replace(words=[]), need, word)
            for need in needs[len(line.words) :]:
                line = self.session.ask(
                    line, need.question, partial(self._with, line, need, need is needs[-1])
                )
        return self._ask_chair(line) if name == "seat" and "after" not in line.options else line

    def _with(self, line: Line, need: Need, is_last: bool, text: str) -> Line:
        longer = line.plus(self._words_of(line, need, text))
        return self._tried(longer) if is_last and need.kind in ("words", "name", "hand") else longer

    def _words_of(self, line: Line, need: Need, text: str) -> list[str]:
        match need.kind:
            case "player" if line.command.name in _CLAIMING and line.words:
                return list(map(self._name, self._several(unquoted(text))))
            case "player":
                return [self._name(text)]
            case "pot":
                self.hand.check_claimable(pot := self.scene.pot(text, lone_letter=True))
                return [pot.key]
            case "account":
                if isinstance(account := self.scene.account(unquoted(text)), Pot):
                    return [Spelling(self.roster.names).pot_among_players(account)]
                return [self.roster.name(account)]
            case "chips":
                return [str(read_whole(text, "The chips", -MAX_CHIPS if line.command.name == "rebuy" else 0))]
            case "hand":
                return [str(read_whole(text, "A hand's number", 1))]
            case "name":
                return [read_name(unquoted(text))]
        return split_line(text)

    def _name(self, text: str) -> str:
        return self.roster.name(
            self.scene.player(text if self.roster.exactly(text) is not None else unquoted(text))
        )

    def _several(self, text: str) -> list[str]:
        """The names of those who share a pot."""
        names = [] if self.scene.players(text) else [word for word in split_line(text) if word != "and"]
        return names or [text]

    def _ask_chair(self, line: Line) -> Line:
        self.hand.check_seated(mover := self.scene.player(" ".join(line.words)))
        question = words.chair_question(self.roster.name(mover))
        return self.session.ask(line, question, lambda text: self._tried(line.plus(after=self._name(text))))

    # The free stakes, when an entry that needs them comes first

    def _needs_stakes(self, line: Line) -> bool:
        needs = {
            "settle": True,
            "claim": not self.hand.skipped,  # a skipped hand is settled first
            "holds": not is_card_fix(" ".join(line.words[1:])),
        }
        return (
            bool(self.hand.stakes_missing)
            and not self._stakes_are_coming
            and needs.get(line.command.name, False)
        )

    def _stakes_question(self) -> str:
        return words.stakes_question(self.hand.number, self.hand.table, self.roster)

    def _ask_stakes(self, line: Line) -> None:
        def read(text: str) -> e.Stake:
            stake = parse_line(COMMANDS["stake"], split_line(text))
            number = line.option("hand")
            request = request_of(self.night, stake if number is None else stake.plus(hand=number))
            self.night.try_out(request)
            (entry,) = r.entries_in(request)
            assert isinstance(entry, e.Stake)
            return entry

        self.stake = self.session.ask(self.hand.not_staked(), self._stakes_question(), read)

    # A bare `settle`: who went out, each count, and any pot not yet typed

    def _ask_counts(self, typed: Line) -> Line:
        line, hand = with_out_named(typed, self.roster), self.hand
        riding_claims(line, self.scene)  # a bad one is refused before any question
        line, out = self._with_out(line, line.option("out"))
        line = self._ask_cards_left(line, hand.table.seats, out)
        # A correction leaves the hand's claims as they are, but a skipped hand has none yet.
        return line if hand.is_correction and not hand.skipped else self._ask_pots(line)

    def _ask_other_counts(self, typed: Line) -> Line:
        """Asks for the other counts, where some are given by name and too few to settle by."""
        line, seats = with_out_named(typed, self.roster), self.hand.table.seats
        pairs = [item for item in items(line.words, self.roster) if not is_claim(item, self.roster)]
        if self.hand.by_cards or "no-winner" in line.options or not all("=" in pair for pair in pairs):
            return typed
        counts = self.scene.amounts(line._replace(words=pairs), "A count of cards")
        if (named := line.option("out")) is not None:
            counts.setdefault(self.scene.player(named), 0)
        lacking = [seat for seat in seats if seat not in counts]
        out = next((seat for seat, cards in counts.items() if not cards), None)
        is_enough = not lacking or (out is None and len(lacking) == 1)
        if is_enough or not set(counts) <= set(seats):
            return typed
        if out is None:
            line, out = self._with_out(line)
        return self._ask_cards_left(line, lacking, out)

    def _with_out(self, line: Line, named: str | None = None) -> tuple[Line, PlayerId | None]:
        """The line with whoever went out, and that player. It asks, unless one is `named`."""
        if named is None:
            out = self.session.ask(line, words.out_question(self.hand.number), self._read_out)
        else:
            out = self._read_out(named)
        return line.plus(no_winner="") if out is None else line.plus(out=self.roster.name(out)), out

    def _ask_cards_left(self, line: Line, seats: Iterable[PlayerId], out: PlayerId | None) -> Line:
        if out is None or "no-winner" in line.options or not self.hand.rules.per_card:
            return line
        for seat in (seat for seat in seats if seat != out):
            name = self.roster.name(seat)
            left = self.session.ask(line, words.left_question(name), partial(self._read_left, seat, out))
            line = line.plus([f"{name}={left}"])
        return line

    def _read_out(self, text: str) -> PlayerId | None:
        if (
            self.hand.rules.blocked == "no-winner"
            and fold(text) in _NOBODY
            and self.roster.exactly(text) is None
        ):
            return None
        self.hand.check_seated(player := self.scene.player(text))
        return player

    def _read_left(self, player: PlayerId, out: PlayerId, text: str) -> int:
        left = read_whole(in_digits(text), "A count of cards")
        self.hand.check_cards_left(player, left, out)
        return left

    def _ask_pots(self, line: Line) -> Line:
        def with_claims(read: Callable[[str], Iterable[e.Claim]], text: str) -> Line:
            if fold(text) in _NONE and self.roster.exactly(text) is None:
                return line
            pairs = (f"{one.pot.key}={self.roster.name(who)}" for one in read(text) for who in one.players)
            return self._tried(line.plus(pairs))

        def poker(text: str) -> list[e.Claim]:
            return [e.Claim(POKER, tuple(map(self.scene.player, self._several(text))))]

        if lying := [pot for pot in self.hand.pots_lying(riding_claims(line, self.scene)) if pot != POKER]:
            question = words.pots_question(lying, self.hand.rules)
            line = self.session.ask(line, question, partial(with_claims, self._read_claims), "none")
        if POKER in self.hand.pots_lying(riding_claims(line, self.scene)):
            line = self.session.ask(line, words.POKER_QUESTION, partial(with_claims, poker), "none")
        return line

    def _read_claims(self, text: str) -> list[e.Claim]:
        if len(split_line(text)) < 2 and "=" not in text:
            example = (
                f"{self.hand.rules.card_pots[0].code} {fold(self.roster.name(self.hand.table.seats[0]))}"
            )
            raise Refusal("That needs a pot and a name.", f"Type it like {example}, or press Enter for none.")
        return read_claims(split_line(text), self.scene)

    # A card-by-card hand: a private hand, a lead, and limits for the widow

    def _ask_hand(self, line: Line) -> Line:
        session, view = self.session, self.night.view()
        if line.words:
            player, cards = read_holder(line, self.scene)
        else:
            awaited = self.roster.name(view.phase.seats[0]) if view.phase.what == "holds" else None
            with session.keyboard.unseen():
                player, cards = session.ask(
                    line, "Whose hand?", lambda text: read_holder(line.plus([text]), self.scene), awaited
                )
        line = line._replace(words=[self.roster.name(player)])
        if cards and not cards.endswith(_READ_BACK):
            return line.plus([cards])
        self.hand.check_has_real_cards(player)
        if session.keyboard.on_terminal and not cards:
            session.remark(f"Everyone but {line.words[0]}, look away from the keys.", "bold")
            session.remark(words.HOW_TO_TYPE)
            if view.row(player).has_cards:
                session.remark("A bare ? reads back the hand that is in. WRONG=RIGHT puts one card right.")

        def hear(text: str) -> Line | None:
            whole = self.hear_cards(player, text)
            return whole and self._tried(whole)

        whole = hear(cards) if cards else None
        with session.keyboard.unseen():
            while whole is None:
                question = words.cards_question(view, player, self.kept)
                if self.kept:
                    session.remark(question.tip)
                whole = session.ask(line, question.prompt, hear)
        return line._replace(words=whole.words)

    def hear_cards(self, player: PlayerId, typed: str) -> Line | None:
        """The line that enters them. None for a hand that is only `kept`, as it has another's card."""
        line, text = Line(COMMANDS["holds"], [self.roster.name(player)], {}), _cards_in(typed)
        reads_back = typed.endswith(_READ_BACK) and self.session.keyboard.on_terminal
        named = None if is_card_fix(text) else spelled_cards(text)
        extra = 0 if self.kept else self.night.phase().cards_off.get(player, 0)
        if named and len(named) <= abs(extra):
            return line.plus(f"{'-' if extra > 0 else '+'}{code(card)}" for card in named)
        if not (named or self.kept or (reads_back and not text)):
            return line.plus([text or typed])
        cards = self._amended(line, self.kept, text) if text else self.kept or self.hand.whole_hand(player)
        if reads_back:
            cards = self._read_back(line, cards)
        self.kept = cards * self.hand.clashes(player, cards)
        return None if self.kept else line.plus([grouped(cards)])

    def _amended(self, line: Line, cards: Cards, text: str) -> Cards:
        fix = request_of(self.night, line.plus([text])) if is_card_fix(text) else None
        return put_right(cards, fix) if isinstance(fix, r.FixCards) else read_hand(text)

    def _read_back(self, line: Line, cards: Cards) -> Cards:
        session, name = self.session, line.words[0]

        def unless_yes(typed: str) -> Cards:
            return 0 if typed.lower() in ("y", "yes") else self._amended(line, cards, _cards_in(typed))

        with session.keyboard.private_screen():
            session.pause(f"Everyone but {name}, look away. Then press Enter.")
            while True:
                session.remark(f"For {name} only, {counted(cards.bit_count(), 'card')}:", "bold")
                for row in sorted_hand(cards, self.hand.rules.ace):
                    session.remark(f"  {row}")
                question = "Enter if that is right, or type WRONG=RIGHT, +CARD or -CARD:"
                if not (again := session.ask(line, question, unless_yes, "yes")):
                    return cards
                cards = again

    def _ask_lead(self, line: Line) -> Line:
        phase = self.night.phase()
        if phase.what in ("program", "deal", "over"):
            return line
        if phase.what != "lead":
            raise self.hand.out_of_turn()
        with self.session.keyboard.unseen():
            question = words.question(self.night.view()).prompt
            return self.session.ask(line, question, lambda text: self._tried(line.plus([text])))

    def _ask_limits(self, line: Line) -> Line:
        for name in map(self.roster.name, self.hand.bidders()):
            limit = self.session.ask(line, words.limit_question(name), read_bid, "0")
            line = line.plus([f"{name}={limit}"])
        # With no person to bid, the computers bid among themselves.
        return line if line.words else line.plus([f"{self.roster.name(self.hand.table.widow_owner)}=0"])


def _cards_in(typed: str) -> str:
    return typed.rstrip(f"{_READ_BACK} ")


def read_bid(text: str) -> int:
    """A bid, from an answer. Its error repeats nothing, since a hand may be typed here by mistake."""
    try:
        return read_whole(text, "A bid")
    except Refusal:
        raise Refusal(
            "A bid is a whole number of chips, up to a million.", "Type a number, or 0 to pass."
        ) from None
