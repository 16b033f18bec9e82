"""How much the prompt and the rule book understand of lines that they were not tuned on."""

from collections import Counter
from pathlib import Path

from tests.benchmarks.processes import print_heading, print_row
from tests.support.understanding import judge_question, judge_talk, labelled

UNSEEN = Path(__file__).with_name("unseen")


def outcomes_of_talk(path):
    return [(label != "none", outcome) for (*_, label), outcome, _ in judge_talk(labelled(path))]


def outcomes_of_questions(path):
    return [(label != "none", judge_question(label, question)) for label, question in labelled(path)]


def measure(folder):
    print_heading()
    for name, judge, most_wrong in (("talk", outcomes_of_talk, 0), ("questions", outcomes_of_questions, 5)):
        outcomes = judge(UNSEEN / f"{name}.txt")
        answerable = Counter(outcome for has_an_answer, outcome in outcomes if has_an_answer)
        right, of, wrong = answerable["right"], answerable.total(), sum(one == "wrong" for _, one in outcomes)
        print_row(f"{name}: right", f"{right} of {of}", "at least 9 in 10", right >= 0.9 * of)
        print_row(
            f"{name}: wrong", f"{wrong} of {len(outcomes)}", f"at most {most_wrong}", wrong <= most_wrong
        )
