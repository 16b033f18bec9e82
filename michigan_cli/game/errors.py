"""The errors that a user can meet: each has a cause, and a hint that says what to do."""


class Suggestion:
    """Something to do next, as data. Each front end words it in its own way."""


class Refusal(Exception):
    """The request was understood, and cannot be carried out.

    The hint is a whole sentence that reads well alone, and also in front of the suggestion's command.
    Where it says what to type, `untyped` is the hint for a front end with buttons.
    """

    exit_code = 1

    def __init__(
        self, cause: str, hint: str, suggestion: Suggestion | None = None, untyped: str = ""
    ) -> None:
        super().__init__(cause, hint)
        self.cause = cause
        self.hint = hint
        self.suggestion = suggestion
        self.untyped = untyped


class Misuse(Refusal):
    """The words do not form a command."""

    exit_code = 2


class QuestionLeft(Exception):
    """A person chose to give no answer. It is no `Refusal`, after which the question would come again."""


class Stale(Refusal):
    """The request answers a question that has passed."""


class WhichHand(Refusal):
    """A change fits both the hand last settled and the open one."""

    def __init__(self, settled: int) -> None:
        super().__init__(
            f"That could be for hand {settled}, which is settled, or for hand {settled + 1}, which is open.",
            f"Type the hand's number first: fix {settled}, or fix {settled + 1}, then what was wrong.",
        )
        self.hands = (settled, settled + 1)
