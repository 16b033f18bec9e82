"""`rules`: questions, the talk, the sheet, and a family's own presets."""

from pathlib import Path

import pytest

from michigan_cli.game.rules import PRESETS
from tests.support.nights import FIVE

OURS = "new Kim Lee --rules tripoley --set ante=3\nrules --save Ours\n"


@pytest.mark.parametrize("columns", [80, 50])
@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_is_explained_setting_by_setting(michigan, name, columns):
    reply, rules = michigan(f"rules {name}", columns=columns), PRESETS[name]
    for key, meaning in rules.meanings().items():
        assert " ".join(f"{key}={rules.settings()[key]} {meaning}".split()) in reply.text
    assert max(map(len, reply.out.splitlines())) <= columns


def test_with_no_night_the_rules_are_michigans(michigan):
    assert michigan.json("rules") == michigan.json("rules michigan")
    michigan.refuses("rules --save ours")


def test_the_list_tells_every_preset_apart(michigan):
    michigan.type(OURS)
    rows = dict(row.split("  ", 1) for row in michigan("rules --list").out.splitlines()[:-1])
    assert list(rows) == [*PRESETS, "ours (saved)"]
    assert len(set(map(str.strip, rows.values()))) == len(rows)
    assert rows["ours (saved)"].strip() == "As tripoley, but ante=3"
    assert michigan.json("rules --list")[-1] == {
        "name": "ours",
        "saved": True,
        "rules": michigan.json("rules"),
    }


def test_saved_rules_serve_every_command_that_takes_rules(michigan):
    michigan.type(OURS)
    ours = michigan.json("rules")
    assert "the preset ours" in michigan("rules").out
    assert michigan.json("rules OURS") == ours
    michigan("new Max Ned --rules ours")
    assert michigan.json("rules") == ours
    Path("night.txt").write_text("new Max Ned --rules ours\n", encoding="utf-8")
    michigan.type("new Max Ned\nend\ncheck night.txt\nreport night.txt\nimport night.txt")
    assert michigan.json("rules") == ours
    run = "simulate --hands 20 --seed 1 --bots random --jobs 1 --rules"
    assert michigan.json(f"{run} ours") == michigan.json(f"{run} tripoley --set ante=3")
    play = "play --seed 1 --level random --rules"
    assert michigan(f"{play} ours").out == michigan(f"{play} tripoley --set ante=3").out


def test_a_change_that_waits_is_shown_and_saved(michigan):
    michigan.type(FIVE + "swap\nset per-card=2\nrules --save ours")
    assert "From hand 2: per-card=2" in michigan("rules").out
    assert (michigan.json("rules")["per-card"], michigan.json("rules ours")["per-card"]) == (1, 2)


def test_saved_rules_are_not_written_over(michigan):
    michigan.type(OURS)
    assert "--forget ours" in michigan.refuses("rules tripoley --save Ours").err
    assert michigan.json("rules --rules ours")["ante"] == 3


def test_a_night_keeps_rules_that_are_forgotten(michigan):
    michigan.type(OURS + "new Max Ned --rules ours\nrules --forget OURS")
    assert michigan.json("rules")["ante"] == 3
    assert "not a preset" in michigan.refuses("new Max Ned --rules ours").err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--save Tripoley", "built-in"),
        ("--forget michigan", "built-in"),
        ("--forget theirs", "No rules are saved"),
        ('--save ""', "empty"),
        ("--save", "requires an argument"),
        ("--list --save theirs", "stand alone"),
        ("tripoley --forget ours", "stand alone"),
        ("bridge --save theirs", "not a preset"),
    ],
)
def test_what_cannot_be_saved_or_forgotten(michigan, options, cause):
    michigan.type(OURS)
    assert cause in michigan.refuses(f"rules {options}").err


@pytest.mark.parametrize(
    ("words", "topic"),
    [("can the dealer bid", "widow"), ('"who goes first?"', "lead"), ("stops", "stop"), ("boodle", "pots")],
)
def test_a_question_needs_no_night(michigan, words, topic):
    best, *_ = michigan.json(f"rules {words}")["topics"]
    assert (list(best), best["topic"]) == (["topic", "text"], topic)


def test_a_question_that_fits_nothing_gets_the_topics(michigan):
    assert "widow, lead, run" in michigan.refuses("rules what is for dinner").err


def test_a_topic_is_given_whole_with_its_house_rules(michigan):
    found = michigan.json("rules stop")
    assert found["ruling"] is None and [one["topic"] for one in found["topics"]] == ["stop"]
    assert (
        found["topics"][0]["text"] in (text := michigan("rules stop").text) and "restart=change-suit" in text
    )


def test_a_ruling_is_the_question_as_understood_then_the_verdict_and_what_to_type(michigan):
    michigan("new Ann Ben Cy")
    words = "rules ben played the queen and forgot his chips"
    found = michigan.json(words)["ruling"]
    assert (list(found), found["id"]) == (["id", "question", "text"], "pot-forgotten")
    assert michigan(words).text == f"{found['question']} {found['text']}"
    assert found["text"].startswith("The table decides. Published") and found["text"].endswith("michigan fix")


def test_the_ruling_is_this_tables_unless_a_preset_is_named(michigan):
    michigan("new Ann Ben Cy --rules british --name ours")
    own, other = michigan("rules who starts").text, michigan("rules who starts --rules michigan").text
    assert "lowest diamond" in own and "=" not in own
    assert "dealer's left" in other and "Ben" not in other


def test_a_setting_is_named_only_when_asked_how_to_change_it(michigan):
    michigan("new Ann Ben Cy")
    assert "=" not in michigan("rules are aces low").text
    assert michigan("rules how do we make aces low").text.endswith("michigan set ace=low")


UNSURE = "rules what about the ace"


def test_when_it_is_not_sure_it_gives_no_verdict_but_the_nearest_questions(michigan):
    found = michigan.json(UNSURE)
    assert found["ruling"] is None and len(found["nearest"]) > 1 and found["topics"]
    for near in found["nearest"]:
        assert f"{near['question'][:-1]}: michigan rules {near['id']}" in michigan(UNSURE).text
        assert michigan.json(f"rules {near['id']}")["ruling"]["question"] == near["question"]


def test_on_a_terminal_one_of_the_nearest_is_picked_by_number(michigan, on_terminal):
    second = michigan.json(f"rules {michigan.json(UNSURE)['nearest'][1]['id']}")["ruling"]["text"]
    assert second in michigan(UNSURE, ["2"]).text and second not in michigan(UNSURE, [""]).text


@pytest.mark.parametrize("words", ["tripoli", "tripoly", "three in one"])
def test_another_games_name_is_pointed_to_its_preset(michigan, words):
    reply = michigan(f"rules {words}")
    assert "michigan rules --rules tripoley" in reply.out


def test_a_boxs_name_is_a_preset_after_the_option(michigan):
    assert "The preset michigan-rummy" in michigan('rules --rules "Michigan Rummy"').out
    michigan("new Ann Ben --rules Tripoli")
    assert michigan.json("rules")["won-by"] == "holding"


def test_the_talk_is_of_this_tables_game(michigan):
    assert "poker" not in michigan("rules --teach").out
    michigan("new Ann Ben Cy --rules tripoley")
    assert " ".join(michigan.json("rules --teach")["teach"]) in michigan("rules --teach").text
    assert "poker" in michigan("rules --teach").out


def test_the_sheet_is_written_as_a_page_and_keeps_what_it_replaces(michigan):
    michigan('new "<b>Ann" Ben --rules tripoley')
    Path("sheet.html").write_text("mine")
    michigan("rules -o sheet.html")
    page = Path("sheet.html").read_text(encoding="utf-8")
    assert "Tripoley" in page and "&lt;b&gt;Ann" in page and "<b>Ann" not in page
    assert Path("sheet.html.bak").read_text() == "mine"
    assert michigan("rules -o -").out == page


@pytest.mark.parametrize(
    ("options", "cause"),
    [("-o sheet.pdf", "web page"), ("who leads --teach", "do not go together"), ("--teach --list", "alone")],
)
def test_what_the_rule_book_cannot_do(michigan, options, cause):
    assert cause in michigan.refuses(f"rules {options}").err
    assert not Path("sheet.pdf").exists()


def test_the_new_rules_survive_saving_and_export(michigan):
    settings = "ante=1,1,2,4 ace=low without=k,8d pots=qh,qc,qd,qs first-lead=black widow-owner=left"
    michigan("new Ann Ben Cy --set " + settings.replace(" ", " --set "))
    michigan.type("auction ann 3\nsettle 0 1 12\nrules --save ours\nexport -o night.txt")
    ours = michigan.json("rules")
    assert (ours["dealer-ante"], ours["without"]) == (2, "k,8d")
    assert michigan.json("rules ours") == ours
    assert michigan.json("report night.txt")["players"] == michigan.json("report")["players"]


def scores_and_pots(michigan):
    status = michigan.json("status")
    return [player["net"] for player in status["players"]], list(status["pots"].values())


def test_an_ante_for_each_pot(michigan):
    reply = michigan("new Ann Ben Cy --set ante=1,1,2,4 --set dealer-ante=2,2,2,4")
    assert "Ante 4 on J♠" in reply.text
    michigan("claim js ben")
    assert scores_and_pots(michigan) == ([-10, 4, -8], [4, 4, 6, 0])
    assert michigan.json("rules")["ante"] == [1, 1, 2, 4]
    assert "2 numbers, for 4 pots" in michigan.refuses("set ante=1,2").err


def test_nine_at_the_table(michigan):
    michigan.type("new --players 9\nsettle 0 1 1 1 1 1 1 1 1")
    assert scores_and_pots(michigan) == ([0] + [-5] * 8, [10] * 4)
    assert "All 9 seats" in michigan.refuses("join Zed").err


def test_newmarket_points_to_the_british_game(michigan):
    assert "british" in michigan("new Ann Ben --rules newmarket").out
    assert "british" in michigan("rules newmarket").out
