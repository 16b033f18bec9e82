"""Every hint that names a command does what it says when pasted, and touches no other night."""

import re
import shlex
import shutil
from functools import partial
from random import Random

import pytest

from michigan_cli.notation.words import split_line

STARTS = (
    "Alice Bob Carol --chips 12 --chip-value 0.25",
    'Alice "Bob, Jr $1" @Carol --chips 30 --rules tripoley',
    "Alice Bob Carol --chips 30 --rules british",
    "Alice Bob Carol --set widow=dead",
    "Alice Bob --computers 1 --chips 30 --seed 1 --level steady",
)
# Right and wrong, by the state that the night is in. {a} and {b} are players, {n} a small number.
LINES = (
    *["settle 0 {n} 1", "settle {n} 0 2", "settle 2 1 0", "claim ah {a}", "stake 1 1 1 0"] * 2,
    *("settle 0 13 13", "settle --no-winner", "settle {a}", "settle 0 1 {n} --hand {n}", "settle 0 0 1"),
    *("claim kh+qh {a}", "claim kh {a}", "claim kitty {a}", "claim poker {a}", "claim ah {a} --hand {n}"),
    *("swap", "keep", "auction {a} {n}", "auction {a} {n} --hand {n}", "bet {a}={n}", "misdeal"),
    *("late", "late ah {a}", "skip", "skip --hand {n}", "drop {n}", "undo", "undo {n}", "redo", "end", "end"),
    *("join Dan", "leave {a}", "seat {a} --after {b}", "dealer {a}", "rename {a} {b}", "set ante=2"),
    *("set pots=as", "set chips=20", "rebuy {a} -99", "lend {a} {b} 40", "penalty {a} {b} 40"),
    *("paid {a} {b} {n}", "paid {a} {b} 0.50", "adjust {a}={n} {b}=-{n}", "lead h", "hint", "review {n}"),
    *("holds {a} 23456789tjqkah", "holds {a} 23456789tjqkas", "status", "rules", "report", "export"),
    *["count {off}", "count {lost}", "count {off} --accept", "count {lost} --accept", "count {a}=9"],
)
OF_A_HAND = ("swap", "keep", "auction", "claim", "stake", "bet", "settle", "set")
NIGHT, STEPS = "the $5 night", 40
_HINT = re.compile(r"^(.*): michigan (.*)$", re.MULTILINE)
_GUESS = re.compile(r"^Guess \d: .*((?:\n  michigan .*)+)", re.MULTILINE)


class Table:
    """A night in play, beside another that nothing may touch."""

    def __init__(self, michigan, start, named):
        self.michigan, self.option = michigan, ["--night", NIGHT] if named else []
        michigan.type("new Alice Bob Carol --chips 50 --name other\nsettle 0 1 2\nclaim ah bob")
        michigan(["new", *split_line(start), "--name", NIGHT])
        michigan(["use", "other" if named else NIGHT])
        self.other = michigan.home / "nights" / "other.json"

    def run(self, words):
        return self.michigan.run([*words, *self.option], columns=1000)

    def state(self):
        status = self.michigan.json(["status", "--night", NIGHT])
        return status, self.michigan.json(["report", "--night", NIGHT])["payments"]

    def line(self, rng):
        people = [each for each in self.state()[0]["players"] if each["seated"] and not each["computer"]]
        first, *others = (player["stack"] or 0 for player in people)
        a, b = (rng.choice(people)["name"] for _ in "ab")
        off = [first + 1, *(stack - 1 for stack in others[:1]), *others[1:]]
        figures = {"off": " ".join(map(str, off)), "lost": " ".join(map(str, [first - 1, *others]))}
        line = rng.choice(LINES).format(a="\0", b="\1", n=rng.randint(1, 3), **figures)
        return [word.replace("\0", a).replace("\1", b) for word in line.split()]

    def try_pasting(self, commands, check):
        """In a copy of the nights, which is then put back."""
        home, untouched = self.michigan.home, self.other.read_bytes()
        shutil.copytree(home, kept := home.with_name("kept"))
        replies = [self.michigan.run(shlex.split(command), columns=1000) for command in commands]
        assert self.other.read_bytes() == untouched
        try:
            check(replies[-1])
        finally:
            shutil.rmtree(home)
            kept.rename(home)


def check_hint(table, typed, before, sentence, command, reply):
    """`typed` gave the hint, in a night that was as `before`."""
    story = f"{typed}: {sentence}: {command}\n{reply.err}"
    if "like this" in sentence:
        assert reply.code != 2 or "people at the table" in reply.err, story  # its names are only examples
        return
    assert reply.code == 0 or re.match(r".*[?:\]] \n", reply.err), story
    status = table.state()[0]
    if "--hand" in typed and int(typed[-1]) < before[0]["hand"] and command.split()[0] in OF_A_HAND:
        assert "--hand" in command, story
    if "reopen" in sentence:
        assert not status["ended"] and table.state()[1] == before[1], story
    elif "typed twice, take it back" in sentence:
        assert table.state()[1] == before[1] and status["hand"] == before[0]["hand"], story
    elif "carry on from it" in sentence or "enter the difference" in sentence:
        assert table.run(typed).code == 0, story
    elif "count again" in sentence:
        assert "came from the box" not in table.run(typed).err, story
    elif "correct the claim" in sentence:
        assert re.search(rf"Pots: .*{re.escape(typed[-1])}", reply.text), story


def check_guess(table, count, reply):
    assert (reply.code, table.run(count).code) == (0, 0), count


def step(table, typed, tried):
    """A hint is pasted once in each kind of state."""
    before, reply = table.state(), table.run(typed)
    status = table.state()[0]
    for sentence, command in _HINT.findall(reply.out + reply.err):
        kind = (
            command.split()[0],
            typed[0],
            sentence[-12:],
            status["open"],
            status["ended"],
            bool(status["waiting"]),
        )
        if kind not in tried or command.startswith("undo"):
            tried.add(kind)
            table.try_pasting([command], partial(check_hint, table, typed, before, sentence, command))
    for fixes in _GUESS.findall(reply.out):
        table.try_pasting(fixes.split("\n  michigan ")[1:], partial(check_guess, table, typed))


@pytest.mark.parametrize(
    "named", [True, pytest.param(False, marks=pytest.mark.slow)], ids=["--night", "current"]
)
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, len(STARTS)))]
)
def test_every_hint_in_a_random_night_does_what_it_says(michigan, seed, named):
    rng, tried, table = Random(2 * seed + named), set(), Table(michigan, STARTS[seed], named)
    for _ in range(STEPS):
        step(table, table.line(rng), tried)
    assert len(tried) >= 5


@pytest.mark.parametrize(
    ("before", "typed", "does"),
    [
        ("settle 0 1 2\nend\npaid bob alice 1", "claim qd alice", "reopen"),
        ("settle 0 1 2", "settle 0 1 2", "take it back"),
        ("claim qd bob", "claim qd Alice", "correct the claim"),
        ("settle 0 1 2", "count 10 4 6", "carry on from it"),
        ("settle 0 1 2", "count 6 7 6 --accept", "count again"),
    ],
)
def test_a_hint_reaches_the_entry_that_it_means(michigan, before, typed, does):
    table = Table(michigan, STARTS[0], named=True)
    for line in before.splitlines():
        table.run(line.split())
    was, reply = table.state(), table.run(typed.split())
    ((sentence, command),) = (hint for hint in _HINT.findall(reply.err) if does in hint[0])
    table.try_pasting([command], partial(check_hint, table, typed.split(), was, sentence, command))


def test_the_hint_of_new_returns_to_the_night_that_was_left(michigan):
    michigan.type(f'new Kim Lee --name "{NIGHT}"\nsettle 0 1')
    ((_, command),) = _HINT.findall(michigan("new Max Ned").err)
    michigan(shlex.split(command))
    assert michigan.json("status")["night"] == NIGHT


def test_at_the_table_a_hint_is_in_the_tables_words(michigan):
    table = Table(michigan, STARTS[0], named=True)
    table.run(["end"])
    for lines, opened in ((["swap"], ["--night", NIGHT]), ([f'swap --night "{NIGHT}"'], [])):
        hint = michigan(["table", *opened], lines).err.splitlines()[-1].rpartition(": ")[2]
        assert hint.startswith("undo") and ("--night" in hint) == (not opened)
        michigan(["table", *opened], [hint])
        assert not table.state()[0]["ended"]
        table.run(["end"])


def test_undo_straight_after_new_points_to_delete(michigan):
    michigan("new Ann Ben --name slip")
    assert michigan.refuses("undo").text.endswith("michigan delete slip")


def test_a_late_claim_for_a_card_of_anothers_set_points_to_a_fix_that_works(michigan):
    michigan.type("new Ann Ben Cy --rules tripoley\nsettle 0 1 2 poker=ann\nlate kq ben")
    refusal = michigan.refuses("late kh cy").text
    assert "settle it" not in refusal
    michigan(refusal.rpartition("michigan ")[2])
    assert michigan.json("report")["hands"][0]["claims"]["king-hearts"] == "Cy"
