"""The errors that a user can meet: each has a cause, and a hint that says what to type."""


class Refusal(Exception):
    """The request was understood, and cannot be carried out."""

    exit_code = 1

    def __init__(self, cause: str, hint: str) -> None:
        super().__init__(cause, hint)
        self.cause = cause
        self.hint = hint


class Misuse(Refusal):
    """The words do not form a command."""

    exit_code = 2
