import json
from pathlib import Path
from statistics import mean, stdev

import pytest

from tests.support.command_line import in_own_process

RUN = "simulate --seats 3 --hands 750 --bots steady,random,longest --seed 1"


@pytest.mark.slow
def test_any_number_of_jobs_gives_the_same_and_the_trace_agrees():
    one, three = (in_own_process(f"{RUN} --json --jobs {jobs} --trace {jobs}.jsonl").json for jobs in (1, 3))
    assert one == three
    assert Path("1.jsonl").read_bytes() == Path("3.jsonl").read_bytes()
    hands = list(map(json.loads, Path("1.jsonl").read_text(encoding="utf-8").splitlines()))
    assert len(hands) == one["hands"] == 750
    assert all((hand["dealer"], hand["pots"]) == (0, [0] * 4) for hand in hands[::75])
    nets = [hand["net"][0] for hand in hands]
    assert one["seats"][0] == {
        "level": "steady",
        "mean": pytest.approx(mean(nets), abs=1e-6),
        "error": pytest.approx(stdev(nets) / 750**0.5, abs=1e-6),
    }


def test_the_text_answers_a_tables_questions(michigan):
    text = michigan(f"{RUN} --jobs 1 --set blocked=no-winner", columns=50).out
    assert all(part in text for part in ("0 steady", "dealer", "Q♦", "Largest", "Swapped", "Blocked"))
    assert max(map(len, text.splitlines())) <= 50


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--bots genius", "not a level"),
        ("--seats 4 --bots random,steady", "2 levels for 4 seats"),
        ("--hands 0", "less than 1"),
        ("--seats 10", "more than 9"),
        ("--hands 1000000000 --trace missing/trace.jsonl", "Cannot write"),
    ],
)
def test_bad_input_is_refused_before_any_work(michigan, options, cause):
    assert cause in michigan.refuses(f"simulate {options}").err
