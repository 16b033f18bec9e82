"""Table talk at the prompt, beside the commands, the short forms and hidden cards."""

import pytest

from michigan_cli.cli.app import commands
from michigan_cli.cli.table.hiding import Hiding
from michigan_cli.night.stored import load
from michigan_cli.night.views import seat_view
from michigan_cli.store.shelf import Shelf
from tests.support.nights import column
from tests.support.understanding import SCENES, how_things_stand

PLAY, LEFT, OVER, TRIPOLEY, BRITISH = SCENES.values()
DEALT = """new Kim Lee --computers 2 --seed 7 --level steady
holds kim 25qh 38c 4jd 69as
holds lee 37kh 24tc 29qd 3ts
keep"""


@pytest.mark.parametrize(
    ("before", "lines", "command"),
    [
        (PLAY, ["dad got the queen"], "claim qd Dad"),
        (PLAY, ["sue had the king last hand"], "fix 2 kc=Sue"),
        (PLAY, ["seat joe after dad"], "seat Joe --after Dad"),
        (PLAY, ["set chips 60"], "set chips=60"),
        (PLAY, ["join kate after dad"], "join Kate --after Dad"),
        (PLAY, ["new player kate"], "join Kate"),
        (PLAY, ["end the night"], "end"),
        (PLAY, ["joe bought the widow", "3"], "auction Joe 3"),
        (PLAY, ["diamond queen, joe"], "claim qd Joe"),
        (TRIPOLEY, ["bob is out, ann 2 cy 3"], "settle Bob=0 Ann=2 Cy=3"),
        (LEFT, ["joe paid up"], "paid Joe Grandma 3.75"),
        ("new Ann Ben --chip-value 1\nsettle 0 3\nend", ["ben paid ann"], "paid Ben Ann"),
        ("new Skip Ann", ["skip got the queen"], "claim qd Skip"),
        ("new Ann Tom Cy --rules tripoley", ["poker to ann"], "claim poker Ann"),
        (DEALT, ["lee leaves"], "leave Lee"),
    ],
)
def test_a_sentence_is_entered_as_its_command_and_the_answer_shows_it(michigan, before, lines, command):
    michigan.type(before)
    was = how_things_stand(michigan)
    assert f"In short: {command}\n" in michigan("table", lines).out
    said = how_things_stand(michigan)
    michigan("undo")
    assert how_things_stand(michigan) == was != said
    michigan(command)
    assert how_things_stand(michigan) == said


def test_counts_that_are_missing_are_asked_for(michigan):
    michigan.type(TRIPOLEY)
    reply = michigan("table", ["bob is out, ann has 2", "three", "cy has 4 left", "ann", "1"])
    assert "Cards left for Cy?" in reply.err and "Hand 2: who went out?" in reply.err
    assert [hand["left"] for hand in michigan.json("report")["hands"]] == [
        {"Ann": 2, "Cy": 3},
        {"Bob": 1, "Cy": 4},
    ]


def test_a_line_of_several_entries_goes_in_whole_or_not_at_all_and_is_one_undo(michigan):
    michigan.type(f"{PLAY}\nclaim kc sue")
    was = how_things_stand(michigan)
    assert "already took" in michigan("table", ["joe bought the widow for 3 and got the king"]).err
    assert how_things_stand(michigan) == was
    assert "error" not in michigan("table", ["joe bought the widow for 3 and got the ace", "undo"]).err
    assert how_things_stand(michigan) == was


def test_free_stakes_are_asked_for_once_in_a_line_of_several_entries(michigan):
    michigan("new Ann Bob Cy --rules british")
    reply = michigan("table", ["bob bought the widow for 2 and got the ace", "1 1 1 0"])
    assert "error" not in reply.err and reply.err.count("free stakes") == 1
    assert michigan.nets() == [0, -3, -2]


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (PLAY, "wait, I had the king"),
        (PLAY, "dad paid mom"),
        (PLAY, "pass the pretzels please dad"),
        (PLAY, "new hand please"),
        (PLAY, "stop sue had the king"),
        (PLAY, "stop it dad"),
        ("new Dad Theo Isabel", "the king"),
        ("new Nora Henry Ivy", "no queen"),
        ("new Nora Henry Ivy", "I got the queen"),
        ("new Nora Henry Ivy --set per-card=0", "he is out"),
    ],
)
def test_a_line_that_is_not_understood_enters_nothing_and_gets_no_guess(michigan, before, line):
    michigan.type(before)
    stored = michigan.stored()
    reply = michigan("table", [line])
    assert "othing was entered" in reply.err and "Did you mean" not in reply.err
    assert michigan.stored() == stored


def test_short_forms_and_commands_keep_their_meaning(michigan):
    michigan("new Nora Henry Ivy Theo")
    assert "In short" not in michigan("table", ["q i", "no kc", "claim the ace", "he js", "join kate"]).out
    assert michigan.nets() == [-3, 1, 1, 1]
    michigan("table", ["new Player One"])
    assert column(michigan.json("status"), "name") == ["Player", "One"]


@pytest.mark.parametrize("lines", [["dad got the king"], ["zorp", ""], ["who is winning"]])
def test_scratch_that_takes_back_only_the_line_before_it(michigan, lines):
    michigan.type(f"{PLAY}\nclaim kc sue")
    nets = michigan.nets()
    assert "entered nothing" in michigan("table", [*lines, "scratch that"]).err
    assert "error" not in michigan("table", ["joe got the ace", "scratch that"]).err
    assert michigan.nets() == nets


def test_a_line_of_several_entries_that_begins_the_next_night_names_its_people(
    michigan, on_terminal, hours_pass, monkeypatch
):
    monkeypatch.setattr("rich.console.Console.is_dumb_terminal", True)
    michigan.type("new Dad Mom Sue Joe\njoin Kim --after Dad\nsettle 0 1 1 1 1")
    hours_pass(7 * 24)
    monkeypatch.setattr("michigan_cli.cli.table.loop._is_done_with", lambda night: False)  # it was left open
    michigan("table", ["sue buys the widow for 3 and got the queen", "yes"])
    assert [one["text"] for one in michigan.json("history")[1:]] == ["auction Sue 3", "claim Q♦ Sue"]


def test_a_sentence_is_refused_if_the_hand_is_settled_while_it_asks(michigan, monkeypatch):
    def answer_late(session, form, question, read):
        michigan("settle 0 1 1 1 1")
        return read("mom")

    michigan.type(PLAY)
    monkeypatch.setattr("michigan_cli.cli.session.Session.ask", answer_late)
    assert "error" in michigan("table", ["someone got the queen"]).err
    assert michigan.json("history")[-1]["text"].startswith("settle")


def test_a_line_typed_at_the_nearest_questions_is_the_next_line(michigan, on_terminal, monkeypatch):
    monkeypatch.setattr("rich.console.Console.is_dumb_terminal", True)
    michigan.type(PLAY)
    reply = michigan("table", ["what about the ace?", "dad got the king"])
    assert "or carry on" in reply.err and "Dad takes 18" in reply.out


@pytest.mark.parametrize(
    "question", ["really?", "why", "what about sue", "what does bob owe", "has joe left"]
)
def test_a_question_that_it_cannot_answer_gets_no_answer_to_another(michigan, question):
    michigan.type(PLAY)
    reply = michigan("table", [question])
    assert "not understood" in reply.err or "The nearest" in reply.out


@pytest.mark.parametrize(
    ("before", "question", "answer"),
    [
        (PLAY, "who's winning", "Mom and Grandma are winning, with -2."),
        (PLAY, "who is doing worst", "Joe is last, with -15."),
        (OVER, "who won?", "Mom and Grandma won, with +4."),
        ("new Ann Bo", "who's ahead", "Everyone is level, at 0."),
        (PLAY, "whose deal", "Sue deals hand 3, and then Joe."),
        (PLAY, "who dealt last hand", "Mom dealt hand 2."),
        (PLAY, "who got the ace last hand", "In hand 2 Dad took A♥."),
        (PLAY, "who bought the widow last hand", "The widow of hand 2: sold to Joe for 2."),
        (PLAY, "can joe bid", "Anyone but Sue"),
        (PLAY, "can the dealer swap", "Sue may swap"),
        (PLAY, "who won hand 1", "Mom went out in hand 1."),
        (PLAY, "how is joe doing", "Joe is 15 down, and should have 35 chips."),
        (PLAY, "how much is on the king", "Pots with the ante: K♣ 18."),
        (LEFT, "what does joe owe", "Joe pays Grandma 15 chips (3.75)."),
        (OVER, "what is dad owed", "Joe pays Dad 1 chip (0.25)."),
        (PLAY, "what does sue owe", "If the night ended now: No payment is due."),
        (
            PLAY,
            "is the ace high?",
            "Is the ace high or low, and what follows it? High, and nothing follows it.",
        ),
        (DEALT, "is the ace high?", "High, and nothing follows it."),
        (DEALT, "whose lead is it", "It is Lee's lead."),
        ("nights", "is the ace high?", "High, and nothing follows it."),
    ],
)
def test_a_question_is_answered_and_enters_nothing(michigan, before, question, answer):
    michigan.type(before)
    stored = {path: data for path, data in michigan.stored().items() if "nights" in path.parts}
    reply = michigan("table", [question])
    assert answer in reply.text and "error" not in reply.err
    assert stored.items() <= michigan.stored().items()


@pytest.mark.parametrize(
    "line",
    [
        "lee has the queen of diamonds",
        "does lee have the 3 of hearts?",
        "lee got 37kh",
        "lee has the diamond queen",
        "kim has the queen and the ace",
        "is my spade ace good",
    ],
)
def test_talk_that_looks_like_cards_is_neither_entered_nor_repeated(michigan, line):
    michigan.type(DEALT)
    stored = michigan.stored()
    reply = michigan("table", [line])
    assert "error" in reply.err and not any(
        word in reply.text for word in ("In short", "of diamonds", "of hearts", "37k")
    )
    assert michigan.stored() == stored
    rule = Hiding(tuple(commands()), seat_view(load(Shelf.of_nights().current())))
    assert rule.shown(line) == 0 < rule.shown("is the ace high?")


def test_while_a_hand_is_asked_for_a_card_in_a_sentence_is_no_claim(michigan):
    michigan("new Kim Lee --computers 2")
    assert "error" in michigan("table", ["kim has the queen of diamonds"]).err
    assert len(michigan.json("history")) == 1
