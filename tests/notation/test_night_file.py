from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from michigan_cli.club.club import export_of
from michigan_cli.game.errors import Refusal
from michigan_cli.game.names import read_name
from michigan_cli.game.text import fold
from michigan_cli.ledger.ledger import Ledger
from michigan_cli.notation.night_file import lines_in
from michigan_cli.notation.vocabulary import COMMANDS
from michigan_cli.reports.story import steps_of
from michigan_cli.reports.summary import summarize
from tests.support.jumbles import jumble
from tests.support.nights import (
    FAMILY,
    HOUSE_RULES,
    ODD_NAMES,
    ONE_HAND,
    enter,
    nets,
    night,
    pots,
    random_night,
    reading,
    report,
    rest_slow,
    status,
)


def each_players_steps(ledger):
    summary = summarize(ledger)
    return [steps_of(summary, player) for player in summary.players]


def assert_round_trip(ledger):
    again = night(export_of(ledger))
    assert (report(again), status(again)) == (report(ledger), status(ledger))
    assert each_players_steps(again) == each_players_steps(ledger)
    assert export_of(again) == export_of(ledger)


@pytest.mark.parametrize("rules", HOUSE_RULES + FAMILY)
def test_export_reads_back_the_same(rules):
    assert_round_trip(night(random_night(1, seats=8, settings=rules, names=ODD_NAMES).text))


def is_name(text):
    with suppress(Refusal):
        return read_name(text) == text
    return False


NAME_PARTS = st.sampled_from(
    [*"ab1 ,;#\"'“”’.+@\\$é李", "qd", "queen", "none", "michigan", "kitty", "2", "1, ", "and", "w"]
)
ANY_NAME = (st.lists(NAME_PARTS, min_size=1, max_size=4).map("".join) | st.text(max_size=6)).filter(is_name)


@pytest.mark.slow
@settings(max_examples=200)
@example(["1, 2", "2,3x", "kitty"])
@example(["kitty", "queen-diamonds", "a"])
@example(["aa", "²", "a"])
@example(["poker", "pot", "a"])
@example(["ace-hearts", "ah", "a"])
@given(st.lists(ANY_NAME, min_size=3, max_size=3, unique_by=fold))
def test_any_name_survives_export(names):
    new, *steps = night(
        "new Kim Lee --chips 90 --dealer lee --set pots=qd,ah,poker,kitty\nauction kim 1\nclaim qd kim\n"
        "bet 1 2\nclaim poker kim lee\nsettle 0 2\npenalty kim lee 1\npenalty lee kitty 1\n"
        "adjust kim=1 lee=-2 qd=1\nrebuy lee 2\nseat kim --after lee\ncount kim=97 lee=80 --accept\n"
        "end ah=lee\npaid kim lee 1"
    ).journal.steps
    renamed = replace(new.entry, people=tuple(names[:2]), name=names[2])
    assert_round_trip(Ledger([new._replace(entry=renamed), *steps]))


@pytest.mark.parametrize("seed", rest_slow(range(120), 13))
def test_any_jumble_of_entries_exports(seed):
    *_, outcome = jumble(seed)
    assert_round_trip(outcome.ledger)


def test_an_entry_made_before_a_settle_was_typed_again_keeps_its_place():
    assert_round_trip(night("new Ann Ben\nsettle 0 2\nadjust ann=3 ben=-3\nundo 2\nsettle 0 2"))


def test_the_seed_stays_out_of_an_export_until_the_night_is_over():
    ledger = night("new Kim --computers 2 --seed 987654321")
    assert "987654321" not in export_of(ledger)
    enter(ledger, "end")
    assert "--seed 987654321" in export_of(ledger)


TOKENS = st.sampled_from(
    [
        *COMMANDS,
        *(f"--{option.name}" for command in COMMANDS.values() for option in command.options),
        *("kim", "lee", "qd", "23h", "0", "1", "-1", "kim=1", "qd=lee", "ante=2", "=", ",", '"', "--", "#"),
    ]
)
LINES = st.tuples(st.sampled_from(list(COMMANDS)), st.lists(TOKENS | st.text(max_size=4), max_size=4))


def assert_night_or_clear_problem(text):
    ledger, problems, _, _ = reading(text)
    assert (ledger is None) == bool(problems)
    assert all(problem.line >= 1 and problem.cause and problem.hint for problem in problems)
    if ledger:
        assert sum(nets(ledger)) + sum(pots(ledger)) == 0


@settings(max_examples=300)
@given(st.sampled_from(["", "new Kim Lee --chips 9\n"]), st.lists(LINES, max_size=6))
def test_any_words_end_in_a_night_or_a_clear_problem(start, lines):
    assert_night_or_clear_problem(start + "\n".join(" ".join([name, *words]) for name, words in lines))


@given(
    st.sampled_from([b"", ONE_HAND.encode(), ONE_HAND.encode("utf-16")]),
    st.binary() | st.text().map(str.encode),
)
def test_any_bytes_end_in_a_night_or_a_clear_problem(start, data):
    try:
        lines = lines_in(start + data)
    except Refusal as refusal:
        assert "UTF-8" in refusal.hint
    else:
        assert_night_or_clear_problem("\n".join(lines))


def test_every_problem_has_its_line_and_good_lines_are_not_blamed():
    text = "new Kim Lee O'Brien\nclaim qh kim\nclaim qd kim\nsettle 2 0\nclaim qd lee\nclam ah kim"
    assert [problem.line for problem in reading(text).problems] == [2, 4, 6]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("Friday", "no new line"),
        ("claim qd kim\nnew Kim Lee", "above the new line"),
        ("new Kim Lee\nsettle 0 1\nnew Al Bo", "second new"),
        ("new Kim Lee\nsettle", "Nobody went out"),
        ("new Mary Ann, Bob", "unclear where each name ends"),
        ("new KC QD\nclaim kc qd", "could be"),
        ("new Kim Lee --again", "stand alone"),
        ("# michigan night file, format 99\nnew Kim Lee", "newer release"),
    ],
)
def test_an_unclear_file_names_the_cause(text, cause):
    assert cause in reading(text).problems[0].cause


@pytest.mark.parametrize("title", ["Friday at the cabin", "New Year's Eve", "End of term", "Michigan night"])
def test_a_title_is_no_entry(title):
    assert nets(night(f"{title}\n{ONE_HAND}")) == [-4, 6, -7, -5, -8]


@pytest.mark.parametrize(("above", "problems"), [("Late qd Ann", 1), ("Late night", 0)])
def test_a_late_claim_above_the_new_line_is_not_taken_for_a_title(above, problems):
    assert len(reading(f"{above}\nnew Ann Ben\nsettle 0 1").problems) == problems
