"""The parts of the line editor: completion, a history that is filled by hand, and the mask over cards."""

from collections.abc import Callable, Iterable

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput

from michigan_cli.cli.completion import PAIRS, completions
from michigan_cli.cli.session import Session
from michigan_cli.cli.table.lines import LEAVING, command_of, table_commands
from michigan_cli.game.cards import spelled_cards
from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import counted
from michigan_cli.notation.words import quote, split_line, without_program

Shown = Callable[[str], int]


class Completions(Completer):
    def __init__(self, session: Session, shown: Shown) -> None:
        self.session, self.shown = session, shown

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        typed = document.text_before_cursor
        if self.shown(typed) < len(typed):
            return
        # The word begun starts after the last space that is outside quotes.
        cut = max(
            (at + 1 for at, char in enumerate(typed) if char == " " and typed.count('"', 0, at) % 2 == 0),
            default=0,
        )
        try:
            words = without_program(split_line(typed[:cut]))
        except Refusal:
            return
        if words and command_of(typed[:cut], table_commands(self.session)) is None:
            words = ["auction", *words[1:]] if words[0].lower() == "w" else ["claim", *words]
        start = typed[cut:].replace('"', "")
        found = self._after(words, start)
        if not words:
            found += [word for word in ("help", LEAVING[0]) if word.startswith(start.lower())]
            found += self._after(["claim"], start) if start else []
        in_pairs = bool(words) and words[0].lower() in PAIRS and not words[-1].startswith("-")
        for word in dict.fromkeys(found):
            left, equals, right = word.partition("=")
            ending = "=" if in_pairs and not equals and not word.startswith("-") else " "
            text = quote(left) + (equals and equals + quote(right)) + ending
            yield Completion(text, cut - len(typed), display=self.session.out.plain(word))

    def _after(self, words: list[str], start: str) -> list[str]:
        return completions(self.session.commands(), words, start, self.session.pinned)


class Recall(InMemoryHistory):
    """Held in memory only, and filled by `keep`, so that no hand can get in."""

    def append_string(self, string: str) -> None:
        pass

    def keep(self, line: str) -> None:
        super().append_string(line)


class Mask(Processor):
    """Cards never reach the terminal, so neither a resize nor a scrollback can bring them out."""

    def __init__(self, shown: Shown, dot: str) -> None:
        self.shown, self.dot = shown, dot

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        typed = transformation_input.document.lines[transformation_input.lineno]
        shown = self.shown(typed)
        if shown >= len(typed):
            return Transformation(transformation_input.fragments)
        masked: StyleAndTextTuples = [("", typed[:shown] + self.dot * (len(typed) - shown))]
        if cards := spelled_cards(typed[shown:].rstrip("? ")):
            masked.append(("italic", f"  {counted(len(cards), 'card')}"))
        return Transformation(masked)
