"""A line at the prompt that is no command: a short form, table talk, or a question."""

from collections.abc import Callable
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from michigan_cli.cli.commands.entering import ENTRIES, enter, night_to_play_in, run_entry, with_known_name
from michigan_cli.cli.questions import Interview
from michigan_cli.cli.session import Answer, Session
from michigan_cli.cli.table.hiding import table_commands
from michigan_cli.game.errors import Refusal
from michigan_cli.game.money import amount_text
from michigan_cli.game.requests import Pay, Query, Several, Single, parts_of
from michigan_cli.night.asking import request_of
from michigan_cli.night.night import Night
from michigan_cli.night.seen import Seen, check_still_so, seen_in
from michigan_cli.notation.meant import Occasion
from michigan_cli.notation.short_forms import near_miss, reads_as_command, short_form
from michigan_cli.notation.table_talk import Talk, plain_words_as_names
from michigan_cli.notation.vocabulary import COMMANDS, Line, parse_line
from michigan_cli.notation.words import Quoted, split_line, without_program

if TYPE_CHECKING:
    from michigan_cli.club.debts import NightList

# After `new`, any other word could be the first name of a new night.
_NO_NAMES = ("player", "person", "hand", "round", "deal", "dealer", "game", "night", "rule", "ante")


class TypedLine:
    """A line typed at the prompt, and the ways to take it. A way that does not fit returns False."""

    def __init__(self, session: Session, typed: str, follows_an_entry: bool) -> None:
        self.session, self.typed, self._follows_an_entry = session, typed, follows_an_entry

    @property
    def night(self) -> Night:
        return self.session.night(None)

    @cached_property
    def words(self) -> list[str]:
        return without_program(split_line(self.typed))

    @cached_property
    def talk(self) -> Talk:
        ledger, is_over = self.night.read(), self.night.next_is_due()
        return Talk(self.typed, Occasion(ledger, date.today(), is_over, self._follows_an_entry, self._due))

    def take_or_refuse(self) -> None:
        """Takes the line as a short form, else as talk, else by the rule book, or refuses it."""
        if not self.words or (self.session.pinned is None and "?" in self.typed and self._take_question()):
            return
        short = self._short_form()
        if isinstance(short, Line) and not plain_words_as_names(self.words, self.night.read()):
            run_entry(self.session, short)
        elif not self._take_talk():
            self._take_otherwise(short)

    def _short_form(self) -> Line | Refusal | None:
        """The line as a short form, if it is one.

        A refusal is kept for later, since the line may yet be a sentence.
        """
        try:
            return short_form(self.words, self.night.read(), date.today()) if self.words else None
        except Refusal as refusal:
            return refusal

    def _take_otherwise(self, short: Line | Refusal | None) -> None:
        """Takes a line that no phrasing fits.

        It may be the short form after all, a slip for one, or a question.
        """
        talk, found = self.talk, None
        if not talk.is_no_short_form:
            commands = table_commands(self.session)
            found = short or near_miss(self.words, self.night.read(), date.today(), commands)
        if isinstance(found, Line):
            run_entry(self.session, found)
        elif found:
            raise found
        elif not (talk.is_question and not talk.offers and self._take_question()):
            raise talk.not_understood()

    def take_beside_cards(self, seen: Seen, short_forms_too: bool) -> bool:
        """Takes the line in a hand played card by card, where any other line answers its question."""
        short = self._short_form() if short_forms_too else None
        if isinstance(short, Line) and not plain_words_as_names(self.words, self.night.read()):
            run_entry(self.session, short)
            return True
        if not self.typed.split()[1:] or (self.talk.is_entry and self.talk.names_a_card):
            return False  # "Kim has the queen" is then no claim, but part of her hand
        if self.talk.is_entry:
            check_still_so(self.night.read(), seen)
        return self._take_talk() or (self.talk.is_question and self._take_question())

    def take_in_place_of(self, command: str) -> bool:
        """Takes a sentence that only starts like a command: `seat bob after dad`."""
        rest = self.words[1:]
        if command not in (*COMMANDS, "delete") or not rest or any(word.startswith("-") for word in rest):
            return False
        if command == "new" and (rest[0] not in _NO_NAMES or isinstance(rest[0], Quoted)):
            return False
        if command not in ("new", "delete") and reads_as_command(
            command, rest, self.night.read(), date.today()
        ):
            return False
        if self.talk.is_entry:
            self._enter()
        elif command == "new":
            raise self.talk.not_understood()
        return self.talk.is_entry

    def _take_talk(self) -> bool:
        if query := self.talk.query:
            self._answer(query)
        elif self.talk.is_entry:
            self._enter()
        return bool(query) or self.talk.is_entry

    # Entries

    def _enter(self) -> None:
        session, night = self.session, self.night
        seen, unanswered = seen_in(night.read()), Refusal("The input ended at a question.", "Say it in full.")

        def ask(question: str, read: Callable[[str], Answer]) -> Answer:
            return session.ask(unanswered, question, read)

        commands = self.talk.commands(ask)
        check_still_so(night.read(), seen)  # a phone may have settled the hand meanwhile
        lines = [parse_line(ENTRIES[name], words) for name, *words in map(split_line, commands)]
        for command in commands:
            session.out.write(f"In short: {command}", "dim")
        if lines[1:] and lines[0].command.name != "paid":
            self._enter_together(lines)
        else:
            for line in lines:  # several payments are lines of the list, and each stands by itself
                run_entry(session, line)

    def _enter_together(self, lines: list[Line]) -> None:
        """Enters all the lines or none, as one `undo`.

        They are read once it is settled which night is meant.
        """
        night, requests = night_to_play_in(self.session, lines[0], self.night), list[Single]()
        seen, has_stakes = seen_in(night.read()), any(line.command.name == "stake" for line in lines)
        for line in lines:
            interview = Interview(self.session, night, line, stakes_are_coming=has_stakes)
            whole = with_known_name(self.session, interview.whole(line), night)
            requests += parts_of(request_of(night, whole, interview.stake))
            has_stakes = has_stakes or interview.stake is not None
        enter(self.session, night, Several(tuple(requests), is_one_line=True), seen, guided=True)

    def _due(self) -> list[Pay]:
        cash = self._tonights_list()
        lines = cash.due if self.night.next_is_due() else cash.of_leavers
        return [Pay(one.payer[0], one.payee[0], amount_text(one.amount)) for one in lines]

    def _tonights_list(self) -> "NightList":
        from michigan_cli.club.club import list_of

        self.session.check_not_practice()
        return list_of(self.night.read(), self.night.path)

    # Questions

    def _answer(self, query: Query) -> None:
        from michigan_cli.night.fixing import hand_form
        from michigan_cli.wording import standing

        night, view = self.night, self.night.view()
        if query.about in ("owes", "debts"):
            said = standing.owing(query, view, self._tonights_list(), night.next_is_due())
        else:
            hand = min(query.hand, view.settled) if view.ended else query.hand
            said = standing.answer(query, view, hand_form(night.read(), hand).card if hand else None)
        self.session.tell([said])

    def _take_question(self) -> bool:
        """Takes a question that no phrasing fits, by the rule book's index."""
        from michigan_cli.cli.rule_questions import look_up_in, tell_what_was_found
        from michigan_cli.cli.rules_in_force import in_force_at

        in_force = in_force_at(self.session)
        found = look_up_in(in_force, self.typed)
        if in_force.view and found.standing and (query := self.talk.query_about(found.standing)):
            self._answer(query)
            return True
        if found.topics:
            tell_what_was_found(self.session, self.typed, found, in_force)
        return bool(found.topics)
