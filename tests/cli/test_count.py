import re
import shlex

import pytest

from tests.support.nights import ONE_HAND, TWO_HANDS, column

# After TWO_HANDS there are stacks of 41 46 53 51 35, and 12 each on K♣ and J♠.
NO_SLIP = "42 49 51 49 35"


def stacks(michigan):
    return column(michigan.json("status"), "stack")


def paste(michigan, command):
    for part in command.split(" && "):
        michigan(shlex.split(part)[1:])


def test_a_count_that_agrees_stores_nothing(michigan):
    michigan.type(TWO_HANDS)
    before = michigan.stored()
    assert "is right for Alice and K♣" in michigan("count alice=41 kc=12").out
    assert michigan("count 41 46 53 51 35 --json").json == {"differences": {}, "pots": {}, "explanations": []}
    assert michigan.stored() == before


def test_a_fix_is_a_command_that_a_shell_can_run(michigan):
    michigan.type('new Kim "O\'Brien $1" Max --chips 50\nsettle 0 2 3')
    reply = michigan.run("count kim=47 o=48 max=43 --json")
    assert (reply.code, reply.json["differences"]) == (1, {"O'Brien $1": 4})
    paste(michigan, reply.json["explanations"][0]["command"])
    assert michigan.nets() == [-3, -2, -7]


def test_two_missed_claims_are_found_together_and_worded_as_a_guess(michigan):
    michigan.type(TWO_HANDS)
    count = "count 41 58 53 51 47 kc=0 js=0"
    text = michigan.refuses(count).out
    assert re.findall(r"^(\w+) \d: ", text, re.MULTILINE) in (["Guess"], ["Guess"] * 2, ["Guess"] * 3)
    fixes = re.findall(r"^  (michigan .*)", text.partition("Guess 2")[0], re.MULTILINE)
    assert sorted(fix.split("=")[1] for fix in fixes) == ["Bob", "Eve"]
    paste(michigan, " && ".join(fixes))
    assert "is right" in michigan(count).out


def test_a_difference_that_no_slip_explains_can_be_accepted(michigan):
    michigan.type(TWO_HANDS)

    found = michigan.run(f"count {NO_SLIP} --json").json

    assert michigan.refuses(f"count {NO_SLIP}").err.endswith(f"{found['accept']}\n")
    paste(michigan, found["accept"])
    assert stacks(michigan) == [42, 49, 51, 49, 35]


@pytest.mark.parametrize("accept", ["", " --accept"])
def test_a_lost_chip_goes_back_to_the_box(michigan, accept):
    michigan.type(ONE_HAND)
    count = f"count 45 56 43 45 42{accept}"
    reply = michigan.refuses(count)
    assert "1 chip fewer" in reply.err and reply.err.endswith("michigan rebuy Alice -1\n")
    michigan.type(f"rebuy Alice -1\n{count}")
    assert (stacks(michigan)[0], michigan.nets()[0]) == (45, -4)


def test_accepting_needs_every_stack(michigan):
    michigan.type(ONE_HAND)
    assert "Carol, Dan and Eve" in michigan.refuses("count alice=45 bob=57 --accept").err


FIGURES = [41, 58, "many", 53, 51, 35, "", -1, 0, "skip", ""]


@pytest.mark.parametrize(
    ("command", "last", "accepted"),
    [
        ("count", ["maybe", "y"], True),
        ("count", ["no"], False),
        ("count", [], False),
        ("count --accept", [], True),
    ],
)
def test_bare_count_asks_for_each_figure_and_offers_to_accept(michigan, command, last, accepted):
    michigan.type(TWO_HANDS)
    reply = michigan.run(command, [*FIGURES, *last])
    assert "Bob's stack (it should be 46)?" in reply.err
    assert "K♣ before the ante (it should be 12)?" in reply.err
    assert ("Accept these figures" in reply.err) == (command == "count")
    status = michigan.json("status")
    after = (reply.code, status["players"][1]["stack"], status["pots"]["king-clubs"])
    assert after == ((0, 58, 0) if accepted else (1, 46, 12))


@pytest.mark.parametrize("answers", [[41, 47], [41, 47, 53, 51, 35]], ids=["some", "one too many"])
def test_what_cannot_be_accepted_is_not_offered(michigan, answers):
    michigan.type(TWO_HANDS)
    assert "Accept" not in michigan.refuses("count", answers).err


def test_piped_into_the_table_it_asks_what_it_asks_anywhere(michigan):
    michigan.type(TWO_HANDS)
    michigan("table", ["count", *NO_SLIP.split(), *["skip"] * 4, "no", "claim kc eve"])
    assert michigan.json("history")[-1]["text"] == "claim K♣ Eve"


def test_a_count_that_does_not_add_up_asks_only_for_the_figure_to_change(michigan):
    michigan.type(TWO_HANDS)
    reply = michigan("count", [41, 64, 53, 51, 35, *["skip"] * 4, "zed=1", "bob=47", "bob=46"])
    assert "18 chips too many" in reply.err and "1 chip too many" in reply.err
    assert reply.err.count("Bob's stack") == 1 and "is right" in reply.out


def test_without_stacks_the_pots_are_counted(michigan):
    michigan.type("new Ann Ben Cy\nsettle 0 2 3")
    assert "is right for A♥ and K♣" in michigan("count ah=4 kc=4").out
    assert michigan.run("count ah=0 --json").json["pots"] == {"ace-hearts": -4}
    reply = michigan.refuses("count", [0, 4, 4, 4])
    assert "stack" not in reply.err and "took A♥ (4) in hand 1" in reply.text
