"""The entry commands and their options, and sorting a line's words by them.

Parsing, help, questions and completion all read this table.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from michigan_cli.game.cards import spelled_cards
from michigan_cli.game.errors import Misuse
from michigan_cli.game.money import words_of_amount
from michigan_cli.game.names import Roster
from michigan_cli.game.text import closest, echo
from michigan_cli.notation.words import Quoted, Words, split_line

SCORE = "Keeping score"
WIDOW = "The widow, stakes and bets"
TABLE = "At the table"
SEATS = "Seats and house rules"
MISTAKES = "Putting mistakes right"
CARDS = "Computer seats and card-by-card hands"
ENDING = "The night's end"
FILES = "Nights and night files"
CLUB = "Running a club"


class Option(NamedTuple):
    name: str
    value: str  # what its value is called; empty for a switch
    help: str
    repeatable: bool = False
    short: str = ""
    takes_a_list: bool = False  # so a value that ends in a comma goes on in the next word


class Need(NamedTuple):
    """An argument that is asked for when it is missing."""

    kind: Literal["player", "name", "chips", "pot", "account", "hand", "words", "lead", "cards"]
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
    def takes_cards(self) -> bool:
        return any(need.kind in ("cards", "lead") for need in self.needs)

    @property
    def example(self) -> tuple[str, Words]:
        """A hint that shows the one-line form."""
        if self.takes_cards:
            # An example card could be one that a seat is hiding.
            return f"It takes {self.usage}. Bare, it asks.", Words((self.name,), True)
        return "Type it like this.", Words((self.name, *split_line(self.examples[0])), self.name != "new")


NIGHT = Option("night", "NAME", "Act on this night, not the current one.")
JSON = Option("json", "", "Print one JSON value.")
RULES = Option(
    "rules",
    "PRESET",
    "michigan (the default), newmarket, british, tripoley, michigan-rummy, rummoli or a saved one.",
)
SET = Option("set", "KEY=VALUE", "Change a house rule. Repeatable.", repeatable=True, takes_a_list=True)
_HAND = Option("hand", "N", "Put this into hand N, in place of what it contradicts.")
_NOW = Option("now", "", "Apply it to the open hand, without waiting.")
_NEXT = Option("next", "", "Wait until this hand is settled, even if it is not open.")
_WHY = Option("why", "TEXT", "A note for the history.")
LEVEL = Option("level", "LEVEL", "random, longest, steady or expert (the default).")


_CLAIM = Need("pot", "Which pot was won?"), Need("player", "Who won it?")
_HOW_MANY = Need("chips", "How many chips?")


_COMMANDS = (
    Command(
        "new",
        "[NAME...]",
        SCORE,
        "Start a night. Names run clockwise, and the first deals. Without names it asks. An earlier night is "
        "never overwritten.",
        (
            "Alice Bob Carol",
            "--players 5 --chips 100 --chip-value 0.25",
            "Alice Bob Carol Dan --rules tripoley",
            "Alice Bob --computers 2",
        ),
        options=(
            Option("players", "N", "Ask for the names of N people."),
            Option("dealer", "NAME", "Who deals first."),
            RULES,
            SET,
            Option("chips", "N", "Starting stack. Without it only scores are kept."),
            Option("chip-value", "MONEY", "What one chip is worth, like 0.25."),
            Option("name", "NAME", "The night's name. By default its date."),
            Option("date", "DATE", "Like 2026-01-09, Jan 9 or yesterday. By default today."),
            Option("again", "", "Go on from last time, with its people, rules and stakes."),
            Option("carry", "", "Go on from last time, and play on for the pots that it left."),
            Option("computers", "N", "Add N computer seats."),
            Option(
                "computer-name",
                "NAME",
                "Name the next of them yourself. Repeatable.",
                repeatable=True,
                takes_a_list=True,
            ),
            LEVEL,
            Option("seed", "N", "Make the computers' cards and choices repeat."),
        ),
    ),
    Command(
        "claim",
        "POT... NAME...",
        SCORE,
        "A player won a pot, and takes it. POT and NAME may come in either order, and one line may have "
        "several claims. Several names share the poker pot, or a run that they hold.",
        ("queen-diamonds alice", "bob ah", "kc js carol", "qd eve --hand 1", "poker alice bob"),
        _CLAIM,
        (_HAND,),
    ),
    Command(
        "settle",
        "[NAME=LEFT... | LEFT...] [POT=NAME...]",
        SCORE,
        "End the hand with the cards left. Give them by name or in seat order; the 0, or the player not "
        "named, went out. Claims may ride along. Bare, it asks. Where cards cost nothing, the name of who "
        "went out is enough. After a card-by-card hand it needs nothing.",
        ("2 0 3 1 4", "alice=2 carol=3 dan=1 eve=4 qd=carol", ""),
        options=(
            Option("out", "NAME", "Who went out."),
            Option("no-winner", "", "The hand was blocked (needs blocked=no-winner)."),
            _HAND,
        ),
    ),
    Command("swap", "", WIDOW, "The widow's owner, usually the dealer, takes it.", ("",), options=(_HAND,)),
    Command(
        "keep",
        "",
        WIDOW,
        "The widow stays unsold. Among people this need not be typed. When a computer sells, it means that "
        "all the people pass.",
        ("",),
        options=(_HAND,),
    ),
    Command(
        "auction",
        "NAME CHIPS | NAME=CHIPS...",
        WIDOW,
        "Sell the widow to the highest bid. 0 is a pass. When computers play cards, NAME=CHIPS is the most "
        "that NAME will pay, and the price is one chip over the next best.",
        ("carol 5", "bob=2 carol=5 dan=0"),
        (Need("player", "Who bought the widow?"), Need("chips", "For how many chips?")),
        (_HAND,),
    ),
    Command(
        "stake",
        "CHIPS... | POT=CHIPS...",
        WIDOW,
        "Give the free stakes, in a game that has them. They are the chips newly on each card pot, by name "
        "or in the pots' order. With computers seated, give only the people's.",
        ("3 1 0 1", "ah=3 kc=2"),
        (Need("words", "How many chips went on each card pot?"),),
        (_HAND,),
    ),
    Command(
        "bet",
        "CHIPS... | NAME=CHIPS...",
        WIDOW,
        "Give the bets into the poker pot. Type each one's chips, by name or in seat order. Several add up.",
        ("2 2 0 2 1", "alice=2 dan=2", "all 2"),
        (Need("words", "Who bet how much (like alice=2 dan=2)?"),),
        (_HAND,),
    ),
    Command("misdeal", "", TABLE, "Throw in the open hand, and deal again. Nobody antes twice.", ("",)),
    Command(
        "penalty",
        "FROM TO CHIPS",
        TABLE,
        "One player pays a fine to another, or into a pot. It counts in the score.",
        ('dan eve 2 --why "held back a card"', "dan all 1", "dan ah 1"),
        (Need("player", "Who pays?"), Need("account", "To whom, or into which pot?"), _HOW_MANY),
        (_WHY,),
    ),
    Command(
        "rebuy",
        "NAME CHIPS",
        TABLE,
        "Take more chips from the box, or return some. A minus returns them. It changes the stack, not the "
        "score.",
        ("eve 20", "eve -1"),
        (Need("player", "Who takes more chips?"), Need("chips", "How many?")),
    ),
    Command(
        "lend",
        "FROM TO CHIPS",
        TABLE,
        "Lend chips to a neighbour. It changes stacks, not scores.",
        ("bob carol 10",),
        (Need("player", "Who lends?"), Need("player", "To whom?"), _HOW_MANY),
    ),
    Command(
        "join",
        "[NAME]",
        SEATS,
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
        SEATS,
        "A player leaves the table. They keep their score and their chair.",
        ("eve",),
        (Need("player", "Who leaves?"),),
        (_NOW, _NEXT),
    ),
    Command(
        "rename",
        "OLD NEW",
        SEATS,
        "Change a player's name.",
        ("carol Caz", "bob Robert --everywhere"),
        (Need("player", "Whose name changes?"), Need("name", "To what?")),
        (Option("everywhere", "", "Change that exact name in every night and payment."),),
    ),
    Command(
        "seat",
        "NAME --after NAME",
        SEATS,
        "A player changes chairs. The deal stays with whoever was due.",
        ("alice --after carol",),
        (Need("player", "Who changes chairs?"),),
        (Option("after", "NAME", "Sit to this player's left."), _NOW, _NEXT),
    ),
    Command(
        "dealer",
        "NAME",
        SEATS,
        "Name this hand's dealer.",
        ("dan", "eve --hand 1"),
        (Need("player", "Who deals?"),),
        (_HAND, _NEXT),
    ),
    Command(
        "set",
        "KEY=VALUE...",
        SEATS,
        "Change house rules, or the night's facts. A rule never changes a settled hand. The facts are name, "
        "date, chips and chip-value, and can be put right at any time.",
        ("ante=2 dealer-ante=4", "chip-value=0.50 date=2026-01-09"),
        (Need("words", "Which rule changes (like ante=2)?"),),
        (_NOW, _NEXT),
    ),
    Command(
        "undo",
        "[NUMBER]",
        MISTAKES,
        "Take back the last command, in whichever night it wrote, or one entry. `history` shows the numbers.",
        ("4", ""),
    ),
    Command(
        "fix",
        "[HAND] [POT=NAME|none] [NAME=LEFT] [dealer=NAME] [widow=swap|keep|NAME:CHIPS]",
        MISTAKES,
        "Put a hand right. Say only what was wrong, and the rest stands. Bare, it shows the hand, "
        "on a terminal as a form. POT=CHIPS changes a free stake, and bet=NAME:CHIPS a bet.",
        ("1 ah=eve", "eve=1", "1 qd=none dealer=carol widow=dan:5", ""),
    ),
    Command("redo", "", MISTAKES, "Reverse the last undo.", ("",)),
    Command(
        "late",
        "[POT... NAME...]",
        MISTAKES,
        "Claim a pot for the hand just settled. Bare, it moves the claim just typed back to that hand.",
        ("js eve", ""),
    ),
    Command(
        "skip",
        "",
        MISTAKES,
        "A hand was played and nobody typed it. It passes the deal and moves no chip. To fill it in "
        "later, use fix.",
        ("", "--hand 1"),
        options=(Option("hand", "N", "Put it in before hand N."),),
    ),
    Command(
        "drop",
        "HAND",
        MISTAKES,
        "Remove a settled hand that never happened. Later hands are renumbered and worked out again.",
        ("1",),
        (Need("hand", "Which hand never happened?"),),
    ),
    Command(
        "count",
        "[NAME=CHIPS... | CHIPS...] [POT=CHIPS...]",
        MISTAKES,
        "Check the real chips against the entries, or carry on from them. Count between hands, before the "
        "ante. On a difference it exits 1 and guesses at one or two slips, each with its fix. Bare, it asks "
        "for each figure. It stores nothing unless you accept the count.",
        ("alice=46 bob=56", "46 56 43 45 42 --accept", ""),
        options=(Option("accept", "", "These are the stacks and pots: carry on. It needs every stack."),),
    ),
    Command(
        "adjust",
        "NAME=CHIPS... [POT=CHIPS...]",
        MISTAKES,
        "Enter a difference that nobody can explain. It must add up to 0.",
        ("alice=-2 bob=+2", "alice=+6 ah=-6"),
        (Need("words", "Who gains and who loses (like alice=-2 bob=+2)?"),),
        (_WHY,),
    ),
    Command(
        "holds",
        "NAME [CARDS...]",
        CARDS,
        "Tell the program a player's hand. Without cards it asks in private. To fix one card, type "
        "WRONG=RIGHT, +CARD or -CARD.",
        ("alice", "alice 25qh 38c 4jd 69as", "alice 2h=3h"),
        (Need("player", "Whose hand?"), Need("cards", "Which cards?")),
    ),
    Command(
        "lead",
        "CARD | SUIT",
        CARDS,
        "Lead a card for the player on lead. The program calls the run and plays the computers' leads.",
        ("hearts", "3h"),
        (Need("lead", "Which suit or card is led?"),),
    ),
    Command(
        "paid",
        "FROM TO [AMOUNT]",
        ENDING,
        "Record a payment, tonight or weeks later. With no amount it is the one that is listed. Anyone may "
        "hand all that they owe to one person, who passes it on. Type money "
        "like 2.50, or chips like 8 chips. ann+ben names a couple.",
        ("eve bob", "eve bob 0.50", "eve bob 3 chips --date yesterday", "--all", "--undo 1"),
        (Need("player", "Who paid?"), Need("player", "Whom?")),
        (
            Option("date", "DATE", "When it was paid. By default today."),
            Option("advance", "", "It is more than is owed, and that is meant."),
            Option("all", "", "Record every payment that `owes` lists, or with --night that night's."),
            Option("undo", "N", "Take back payment N. `owes --player` shows the numbers."),
        ),
    ),
    Command(
        "end",
        "[POT=NAME...]",
        ENDING,
        "Close the night, and say who pays whom. The pots named are awarded, and the rest are split. "
        "`undo` reopens it.",
        ("kc=eve", "all=eve", ""),
    ),
)
COMMANDS = {command.name: command for command in _COMMANDS}


# What only an export writes.
_EXPORTED = {
    "paid": (Option("id", "ID", ""), Option("absent", "NAME", "", repeatable=True)),
    "join": (Option("moves-deal", "", ""),),
    "leave": (Option("no-share", "", ""),),
    "rename": (Option("moves-payments", "", ""),),
}
FILE_COMMANDS = {
    name: one._replace(options=one.options + _EXPORTED.get(name, ())) for name, one in COMMANDS.items()
}


FILE_COMMANDS["carry"] = Command(
    "carry",
    "POT=CHIPS... [NAME=CHIPS...]",
    SCORE,
    "",
    ("ah=4 kc=8",),
    options=(Option("from", "ID", ""), Option("took", "NAME=CHIPS", "", repeatable=True)),
)
# Words that people try, by the command that does it.
_MEANINGS = {
    "status": "score scores board standings show",
    "paid": "repay pay payment",
    "fix": "edit mistake correct change wrong oops amend",
    "undo": "back cancel",
    "owes": "owe debts debt balance",
    "new": "start begin game",
    "end": "finish close stop",
    "claim": "won win take",
    "join": "add",
    "penalty": "fine",
    "history": "log",
    "report": "results summary",
    "export": "backup save",
}
_MEANT = {word: name for name, words in _MEANINGS.items() for word in words.split()}


def command_meant(word: str, commands: Collection[str]) -> str | None:
    """The command for a word that is none: by its meaning, and else by its spelling."""
    meant = _MEANT.get(word.lower())
    return meant if meant in commands else closest(word, commands)


_OPTION = re.compile(r"--|-[A-Za-z]")
_COMMA_AFTER_NUMBER = re.compile(r"^([+-]?[0-9]+|[^=]*=[+−-]?[0-9]+)\s*[,;]")


class Line(NamedTuple):
    command: Command
    words: list[str]
    options: dict[str, list[str]]

    def option(self, name: str) -> str | None:
        return self.options[name][0] if name in self.options else None

    def plus(self, words: Iterable[str] = (), **options: str) -> "Line":
        added = {name.replace("_", "-"): [value] for name, value in options.items()}
        return Line(self.command, [*self.words, *words], self.options | added)

    def misuse(self, cause: str) -> Misuse:
        return Misuse(cause, *self.command.example)


def parse_line(command: Command, typed: Sequence[str]) -> Line:
    known = {option.name: option for option in command.options}
    by_short = {option.short: option for option in known.values() if option.short}
    line = Line(command, [], {})
    rest = _close_up(typed)[::-1]
    while rest:
        word = rest.pop()
        if word == "--":
            line.words.extend(reversed(rest))
            break
        if not _OPTION.match(word) or (command.takes_cards and word[1] != "-" and spelled_cards(word[1:])):
            line.words.append(word)
            continue
        name, equals, value = word.removeprefix("--").partition("=")
        option = known.get(name.lower()) or by_short.get(name)
        if option is None:
            near = closest(name, known)
            which = "such option" if command.takes_cards else f"option {echo(word)}"
            if near:
                raise Misuse(f"{command.name} has no {which}.", f"Did you mean --{near}?")
            raise Misuse(
                f"{command.name} has no {which}.", "See its options.", Words((command.name, "--help"))
            )
        if option.value and not equals:
            if not rest or (rest[-1].startswith("--") and rest[-1][2:].lower() in known):
                raise Misuse(f"--{option.name} needs a value.", f"Type --{option.name} {option.value}.")
            value = rest.pop()
        elif equals and not option.value:
            raise Misuse(f"--{option.name} takes no value.", f"Type --{option.name} alone.")
        if option.name == "chip-value":
            value = _whole_amount(value, rest)
        while option.takes_a_list and value.endswith(",") and rest:
            value += rest.pop()
        if option.name in line.options and option.value and not option.repeatable:
            raise Misuse(f"--{option.name} is given twice.", "Give it once.")
        line.options.setdefault(option.name, []).append(value)
    return line


def _whole_amount(first: str, rest: list[str]) -> str:
    """An amount with all its words.

    10 cents needs no quotes, and seats nobody called cents. Its words are taken off the end of `rest`.
    """
    bare = takewhile(lambda word: not isinstance(word, Quoted), reversed(rest))
    more = 0 if isinstance(first, Quoted) else words_of_amount([first, *bare]) - 1
    return " ".join([first, *(rest.pop() for _ in range(more))])


def _close_up(typed: Sequence[str]) -> list[str]:
    """The words with the spaces around = closed up: `alice = 2` is `alice=2`."""
    words: list[str] = []
    for word in typed:
        after_option = bool(words) and words[-1].startswith("--")
        dangling = bool(words) and words[-1].count("=") == 1 and words[-1].endswith("=")
        is_value = len(words) > 1 and words[-2].lower() in ("--why", "--name")
        if (
            words
            and not (after_option or is_value or word.startswith("--"))
            and (word[:1] == "=" or dangling)
        ):
            words[-1] += word
        else:
            words.append(word)
    return words


def items(words: Iterable[str], roster: Roster | None = None) -> list[str]:
    """Counts and NAME=VALUE pairs, however commas stand between them. A name keeps its own commas."""
    found = []
    for word in words:
        while first := _COMMA_AFTER_NUMBER.match(word):
            left, _, right = word.partition("=")
            if roster and roster.exactly(right if "=" in first[1] else left) is not None:
                break
            if "=" not in first[1] and re.match(r"[^0-9=]+=", word[first.end() :]):
                break
            found.append(first[1])
            word = word[first.end() :].strip()
        if word.strip(",; "):
            found.append(word)
    return found
