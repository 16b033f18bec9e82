"""No line typed or pasted at any question leaves an unplayed card on the screen or in the history."""

import re
import sys
from random import Random

import pytest

from michigan_cli.cli.app import commands
from michigan_cli.cli.drawing.canvas import Canvas
from michigan_cli.cli.keyboard import Keyboard
from michigan_cli.cli.table.hiding import Hiding
from michigan_cli.game.cards import RANK_WORDS, SUIT_WORDS, code, each, label, read_hand, spelled_cards
from michigan_cli.night.stored import load
from michigan_cli.night.views import seat_view
from michigan_cli.store.shelf import Shelf
from tests.support.terminal import CTRL_C, ENTER, UP, Terminal, needs_a_terminal, pasted

# None of them is a boodle, or a card of the examples in hints.
KIM, LEE = "469jc 678d 8kh 7s", "57tqc 35kd 69jh 8s"
SECRET = read_hand(KIM) | read_hand(LEE)
SHORT = "new Kim Lee --computers 2 --seed 7 --level steady"
DEALT = f"{SHORT}\nholds kim {KIM}\nholds lee {LEE}"
# How each question is reached: from a shell, and then at the table.
QUESTIONS = {
    "first hand": (SHORT, []),
    "second hand": (f"{SHORT}\nholds kim {KIM}", []),
    "stake": (f"{SHORT} --rules british", []),
    "widow": (DEALT, []),
    "bid": (DEALT, ["a"]),
    "lead": (f"{DEALT}\nkeep", []),
    "referee": (f"new Kim Lee Max Ned\nholds kim {KIM}", []),
}
STARTS = [
    *("", "", "", "holds", "holds", "holds kim", "holds lee", "holds zed", "holds computer", "HOLDS Kim"),
    *("michigan holds lee", "hols kim", "hold", "kim", "kim holds", 'holds "kim', "holds kim --night"),
    *("lead", "lead lee", "lead kim", "swap", "keep", "auction", "auction lee", "w lee", "#", "status #"),
    *("hint", "review", "help", "?", "settle", "claim", "stake", "bet", "undo", "misdeal", "history"),
    *("join", "rename kim", "use", "import", "penalty kim lee 1 --why", "set", "end", "count", "s", "1"),
]
OWN_QUESTIONS = ["penalty", "join", "rename", "holds", "lead", "dealer"]


def spelled(rng):
    """Some of a person's cards, in one of the ways to write them, perhaps with a slip."""
    hand = rng.choice([KIM, LEE])
    cards = rng.sample(each(read_hand(hand)), rng.randint(2, 4))
    ranks, suits = ([names[letters.index(code(card)[at])] for card in cards] for names, letters, at in _WORDS)
    return rng.choice(
        [
            hand,
            hand.upper(),
            hand.replace(" ", ","),
            hand.replace(" ", ""),
            hand.replace("c", "x"),
            hand.replace("d", " d"),
            f"{hand} {hand.split()[0]}",
            " ".join(hand.split()[:2]),
            " ".join(map(code, cards)),
            " ".join(map(label, cards)),
            f"{code(cards[0])}={code(cards[1])}",
            f"{ranks[0]} of {suits[0]}",
            f"{ranks[0]}-{suits[0]} {ranks[1]}-of-{suits[1]}",
            "jc kh kd",
            rng.choice(hand.split()),
        ]
    )


_WORDS = ((RANK_WORDS, "23456789tjqka", 0), (SUIT_WORDS, "cdhs", 1))


def some_line(rng):
    return (
        f"{rng.choice(STARTS)} {spelled(rng)}{rng.choice(['', '', '', ' --json', ' x', ' #', '.'])}".strip()
    )


def stored():
    return load(Shelf.of_nights().current()).state


def leaks(text):
    """The words in it that name a secret card which is not played."""
    state = stored()
    played = sum({card for hand in (*state.settled, state.hand) for _, card in hand.plays})
    words = re.findall(r"[^\W_]+[♣♦♥♠]?", text.lower())
    words += re.findall(r"\w+(?: of |-of-|-)(?:clubs|diamonds|hearts|spades)", text.lower())
    found = {word for word in words if sum(set(spelled_cards(word) or ())) & SECRET & ~played}
    return found | set(re.findall(r"469j|678|57tq|35k|69j", text.lower()))


def test_the_search_finds_a_card_however_it_is_written(michigan):
    michigan(SHORT)
    rng = Random(1)
    assert all(leaks(f'error: "{spelled(rng)}" is wrong.') for _ in range(100))


@pytest.mark.parametrize("question", QUESTIONS)
def test_no_answer_or_error_repeats_a_card(michigan, question):
    night, way = QUESTIONS[question]
    rng = Random(question)
    for _ in range(3):
        michigan.type(night)
        lines = [some_line(rng) for _ in range(40)]
        lines += [rng.choice(OWN_QUESTIONS), spelled(rng), spelled(rng)]
        reply = michigan("table", [*way, *lines])
        assert "error:" in reply.err
        assert not leaks(reply.text + michigan("history").out), reply.text


@pytest.mark.parametrize("question", QUESTIONS)
def test_no_card_shows_after_any_key(michigan, question):
    michigan.type(QUESTIONS[question][0])
    rule = Hiding(tuple(commands()), seat_view(load(Shelf.of_nights().current())))
    rng, seen = Random(question), set()
    for line in (some_line(rng) for _ in range(60)):
        seen |= {line[: rule.shown(line[:keys])] for keys in range(len(line) + 1)}
    # Two letters may be a new player's name, and ranks that have no suit yet may be a bid.
    seen = {text for text in seen if not re.match(r"(join|rename kim) [a-z]{2}\b", text)}
    assert not any(map(spelled_cards, leaks("\n".join(seen))))


@pytest.mark.slow
@needs_a_terminal
@pytest.mark.parametrize("question", QUESTIONS)
def test_no_line_leaves_a_card_on_the_screen_or_in_the_history(michigan, question):
    night, way = QUESTIONS[question]
    michigan.type(night)
    rng = Random(question)
    with Terminal("table") as terminal:
        terminal.answer("", end="")
        for line in way:
            terminal.answer(line)
        for _ in range(4):
            terminal.answer(some_line(rng), hurry=True)
            terminal.answer(pasted(f"status\n{some_line(rng)}\r\n{some_line(rng)}\n"), end="", hurry=True)
        terminal.answer("".join(some_line(rng) + ENTER for _ in range(4)) + "nights", after="nights")
        terminal.answer("penalty")
        terminal.answer(spelled(rng))
        terminal.answer(CTRL_C, end="")
        terminal.answer("rules")
        recalled = []
        for _ in range(4):
            terminal.press(UP)
            terminal.wait_until(lambda: True)
            recalled.append(terminal.lines[-1])
        terminal.answer(CTRL_C, end="")
        assert "(hidden)" in terminal.printed
        assert not leaks(terminal.printed)
        assert not any("•" in line for line in recalled)


@pytest.mark.slow
@needs_a_terminal
def test_a_hand_stays_hidden_when_the_window_narrows(michigan):
    michigan(SHORT)
    with Terminal("table") as terminal:
        terminal.asks("Kim, your 10 cards:")
        for key in KIM:
            terminal.press(key)
        terminal.shows("10 cards: •••••••••••••••••")
        terminal.resize(36)
        assert terminal.answer("") == "Lee, your 11 cards:"
        assert not leaks(terminal.printed)


@pytest.mark.slow
@needs_a_terminal
def test_a_hand_is_read_back_only_on_request_and_then_wiped(michigan):
    michigan(SHORT)
    with Terminal("table") as terminal:
        terminal.asks("Kim, your 10 cards:")
        assert "look away" in terminal.answer(f"{KIM}?")
        assert not leaks(terminal.text)
        terminal.answer("")
        assert "4♣ 6♣ 9♣ J♣" in terminal.text
        assert terminal.answer("") == "Lee, your 11 cards:"
        assert "(a)uction?" in terminal.answer(LEE)
        assert not leaks(terminal.printed)
    assert sum(stored().hand.cards.values()) & SECRET == SECRET


@pytest.mark.slow
@needs_a_terminal
def test_holds_and_hint_in_a_shell_leave_nothing_behind(michigan):
    michigan("new Kim --computers 3 --seed 7 --level steady")
    with Terminal("holds kim") as terminal:
        terminal.asks("your 10 cards:")
        terminal.enter(KIM)
        assert (terminal.exit_code(), leaks(terminal.printed)) == (0, set())
        assert "Kim's 10 cards are in" in terminal.text
    with Terminal("hint") as terminal:
        terminal.asks("press Enter.")
        terminal.enter("")
        terminal.shows("Chips that Kim can expect")
        terminal.enter("")
        assert (terminal.exit_code(), terminal.printed.strip()) == (0, "Kim has had a hint.")


@pytest.mark.slow
@needs_a_terminal
def test_a_dumb_terminal_gets_no_escape_codes_and_no_cards(michigan):
    michigan(SHORT)
    with Terminal("table", term="dumb") as terminal:
        for prompt, line in (
            ("10 cards:", KIM),
            ("11 cards:", f"holds lee {LEE}"),
            (r"uction\?", f"swap {KIM}"),
        ):
            terminal.asks(prompt)
            terminal.enter(line)
        terminal.shows("nothing was entered")
        terminal.enter("quit")
        assert terminal.exit_code() == 0
        assert "\x1b" not in terminal.raw
        assert not leaks(terminal.printed)


@pytest.mark.slow
@needs_a_terminal
def test_with_no_hidden_card_a_typo_is_shown_but_a_first_hand_is_not(michigan):
    michigan("new Dad Kim Lee Max")
    with Terminal("table") as terminal:
        terminal.asks("michigan>")
        assert terminal.answer("qd dadd") == "michigan>" and "qd dadd" in terminal.printed
        assert "(hidden)" not in terminal.printed
        for line in (f"hols dad {KIM}", KIM, f"holds dad {KIM}"):
            terminal.answer(line)
        assert not leaks(terminal.printed)


def test_a_console_that_obeys_no_escape_codes_is_cleared_by_its_own_command(monkeypatch, capsys):
    commands_run = []
    screen = Canvas(sys.stderr)
    screen.console.legacy_windows = True
    monkeypatch.setattr("os.system", commands_run.append)
    with Keyboard(screen).private_screen():
        assert not commands_run
    assert commands_run == ["cls"]
    assert "\x1b" not in capsys.readouterr().err


def test_the_seed_does_not_give_the_deal_away(michigan):
    michigan.type(DEALT.replace("--seed 7", "--seed 918273"))
    assert "918273" not in michigan("table", ["export", "history", "status --json", "report --json"]).text
    seeds = []
    for _ in range(3):
        michigan("play --level random")
        seeds.append(load(Shelf.of_practice().current()).state.seed)
    assert max(seeds) > 10**15
