"""The entry commands and their options. Parsing, help, questions and completion all read this table."""

from typing import NamedTuple

SCORE = "Keeping score"
TABLE = "At the table"
MISTAKES = "Putting mistakes right"
CARDS = "Computer seats and card-by-card hands"
ENDING = "The night's end"
FILES = "Nights and night files"


class Option(NamedTuple):
    name: str
    value: str  # what its value is called; empty for a switch
    help: str
    repeatable: bool = False
    short: str = ""


class Need(NamedTuple):
    """An argument that is asked for when it is missing."""

    kind: str  # player, name, chips, pot, setting, amounts, lead or cards
    question: str


class Command(NamedTuple):
    name: str
    usage: str
    topic: str
    help: str
    examples: tuple[str, ...]
    needs: tuple[Need, ...] = ()
    options: tuple[Option, ...] = ()

    @property
    def hint(self) -> str:
        if "cards" in (need.kind for need in self.needs) or self.name == "lead":
            # An example card could be one that a seat is hiding.
            return f"Type: michigan {self.name} {self.usage}"
        return f"Type it like: michigan {self.name} {self.examples[0]}".rstrip()


NIGHT = Option("night", "NAME", "Act on this night, not the current one.")
JSON = Option("json", "", "Print one JSON value.")
RULES = Option("rules", "PRESET", "michigan (the default) or newmarket.")
SET = Option("set", "KEY=VALUE", "Change a house rule. Repeatable.", repeatable=True)
_HAND = Option("hand", "N", "Correct hand N: add this, or replace its like there.")
_NOW = Option("now", "", "Hold for the open hand too.")
_NEXT = Option("next", "", "Wait until this hand is settled, even if it is not open.")
_WHY = Option("why", "TEXT", "A note for the history.")
LEVEL = Option("level", "LEVEL", "random, longest, steady or expert (the default).")


def _handover(who: str, whom: str) -> tuple[Need, ...]:
    return Need("player", who), Need("player", whom), Need("chips", "How many chips?")


_COMMANDS = (
    Command(
        "new",
        "[NAME...]",
        SCORE,
        "Start a night. Names run clockwise, and the first deals. An earlier night is never overwritten.",
        ("Alice Bob Carol", "--players 5 --chips 100 --chip-value 0.25", "Alice Bob --computers 2"),
        options=(
            Option("players", "N", "Ask for the names of N people."),
            Option("dealer", "NAME", "Who deals first."),
            RULES,
            SET,
            Option("chips", "N", "Starting stack. Without it only scores are kept."),
            Option("chip-value", "MONEY", "What one chip is worth, like 0.25."),
            Option("name", "NAME", "The night's name. By default its date."),
            Option("date", "DATE", "Year-month-day. By default today."),
            Option("again", "", "Use the last night's seats, rules and stakes."),
            Option("computers", "N", "Add N computer seats."),
            LEVEL,
            Option("seed", "N", "Make the computers' cards and choices repeat."),
        ),
    ),
    Command(
        "claim",
        "POT NAME",
        SCORE,
        "A player played a boodle card. They take its pot. POT and NAME may come in either order.",
        ("queen-diamonds alice", "bob ah", "qd eve --hand 1"),
        (Need("pot", "Which boodle was played?"), Need("player", "Who played it?")),
        (_HAND,),
    ),
    Command(
        "settle",
        "[NAME=LEFT... | LEFT...] [POT=NAME...]",
        SCORE,
        "End the hand with the cards left. Give them by name or in seat order; the 0, or the one seat not "
        "named, went out. Claims may ride along. Bare, it asks. After a card-by-card hand it needs nothing.",
        ("2 0 3 1 4", "alice=2 carol=3 dan=1 eve=4 qd=carol", ""),
        options=(
            Option("out", "NAME", "Who went out."),
            Option("no-winner", "", "The hand was blocked (needs blocked=no-winner)."),
            _HAND,
        ),
    ),
    Command("swap", "", SCORE, "The dealer takes the widow.", ("",), options=(_HAND,)),
    Command(
        "keep",
        "",
        SCORE,
        "The widow stays unsold. Among people this need not be typed. When a computer sells, it means that "
        "all the people pass.",
        ("",),
        options=(_HAND,),
    ),
    Command(
        "auction",
        "NAME CHIPS | NAME=CHIPS...",
        SCORE,
        "Sell the widow to the highest bid. 0 is a pass. When computers play cards, NAME=CHIPS is the most "
        "that NAME will pay, and the price is one chip over the next best.",
        ("carol 5", "bob=2 carol=5 dan=0"),
        (Need("player", "Who bought the widow?"), Need("chips", "For how many chips?")),
        (_HAND,),
    ),
    Command(
        "misdeal", "", TABLE, "Strike the open hand. The same seat deals again; nobody antes twice.", ("",)
    ),
    Command(
        "penalty",
        "FROM TO CHIPS",
        TABLE,
        "One player pays another. It counts in the result.",
        ('dan eve 2 --why "held back a card"',),
        _handover("Who pays?", "To whom?"),
        (_WHY,),
    ),
    Command(
        "rebuy",
        "NAME CHIPS",
        TABLE,
        "Take more chips from the box. It changes the stack, not the result.",
        ("eve 20",),
        (Need("player", "Who takes more chips?"), Need("chips", "How many?")),
    ),
    Command(
        "lend",
        "FROM TO CHIPS",
        TABLE,
        "Lend chips to a neighbour. It changes stacks, not results.",
        ("bob carol 10",),
        _handover("Who lends?", "To whom?"),
    ),
    Command(
        "join",
        "[NAME]",
        TABLE,
        "Seat a newcomer, or someone who left. During an open hand it waits until the hand ends.",
        ("Frank --after carol", "--computer"),
        (Need("name", "Who joins?"),),
        (
            Option("after", "NAME", "Sit to this player's left. By default after the last seat."),
            Option("chips", "N", "Chips from the box. By default the starting stack."),
            Option("computer", "", "Seat a computer."),
            Option("level", "LEVEL", "The computer's level. By default the night's."),
            _NOW,
            _NEXT,
        ),
    ),
    Command(
        "leave",
        "NAME",
        TABLE,
        "A player leaves the table. They keep their result and their chair.",
        ("eve",),
        (Need("player", "Who leaves?"),),
        (_NOW, _NEXT),
    ),
    Command(
        "rename",
        "OLD NEW",
        TABLE,
        "Change a player's name.",
        ("carol Caz",),
        (Need("player", "Whose name changes?"), Need("name", "To what?")),
    ),
    Command(
        "dealer",
        "NAME",
        TABLE,
        "Name this hand's dealer.",
        ("dan", "eve --hand 1"),
        (Need("player", "Who deals?"),),
        (_HAND, _NEXT),
    ),
    Command(
        "set",
        "KEY=VALUE...",
        TABLE,
        "Change house rules. Settled hands are never repriced.",
        ("ante=2 dealer-ante=4",),
        (Need("setting", "Which rule changes (like ante=2)?"),),
        (_NOW, _NEXT),
    ),
    Command(
        "undo",
        "[NUMBER]",
        MISTAKES,
        "Strike the last command, or one entry. `history` shows the numbers.",
        ("4", ""),
    ),
    Command("redo", "", MISTAKES, "Reverse the last undo.", ("",)),
    Command(
        "adjust",
        "NAME=CHIPS...",
        MISTAKES,
        "Book a difference that nobody can explain. It must add up to 0.",
        ("alice=-2 bob=+2",),
        (Need("amounts", "Who gains and who loses (like alice=-2 bob=+2)?"),),
        (_WHY,),
    ),
    Command(
        "holds",
        "NAME [CARDS...]",
        CARDS,
        "Tell the program a seat's hand. Without cards it asks in private. Type it again to fix a card.",
        ("alice", "alice 25qh 38c 4jd 69as"),
        (Need("player", "Whose hand?"), Need("cards", "Which cards?")),
    ),
    Command(
        "lead",
        "CARD | SUIT",
        CARDS,
        "The seat on lead leads. The program calls the run and plays the computers' leads.",
        ("hearts", "3h"),
        (Need("lead", "Which suit or card is led?"),),
    ),
    Command(
        "paid",
        "FROM TO CHIPS",
        ENDING,
        "A debt was settled in money. It changes only the payments still due.",
        ("dan bob 30",),
        _handover("Who paid?", "Whom?"),
    ),
    Command(
        "end",
        "[POT=NAME...]",
        ENDING,
        "Close the night. The pots named are awarded, and the rest are split. `undo` reopens it.",
        ("kc=eve", ""),
    ),
)
COMMANDS = {command.name: command for command in _COMMANDS}
