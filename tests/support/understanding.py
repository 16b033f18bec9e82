"""Judging what the prompt and the rule book make of labelled lines.

A line of table talk is `scene | what is typed | label`, and a question is `ruling | question`.
A label is the commands meant, with ` ; ` between them, or one of these, which enter nothing:

- `none`: whatever the table answers is right.
- `asks`: it asks for something that was left out.
- `tells WHAT [NAME]`: it says how things stand.
- `ruling ID,ID`: it gives one of these rulings.
"""

import os
import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from michigan_cli.night.stored import load
from michigan_cli.store.shelf import Shelf
from michigan_cli.wording.rule_book_index import look_up
from michigan_cli.wording.rulings import NOT_SURE, QUESTIONS
from tests.support.command_line import Michigan

_PLAY = """new Dad Mom Sue Joe Grandma --chips 50 --chip-value 0.25
claim qd sue
settle 2 0 3 1 4
auction joe 2
claim ah dad
settle 3 2 1 4 0"""
SCENES = {
    "play": _PLAY,
    "left": f"{_PLAY}\nleave joe",
    "over": f"{_PLAY}\nend",
    "tripoley": "new Ann Bob Cy --rules tripoley --chips 50",
    "british": "new Ann Bob Cy --rules british --chips 50\nstake 1 1 1 0",
}
_ASKED = {
    "winning": ["who is winning", "scores please"],
    "scores": ["scores please", "who is losing"],
    "dealer": ["whose deal"],
    "pots": ["what is in the pots"],
    "owes": ["who owes what"],
    "score NAME": ["how is {} doing", "how many chips has {} got"],
    "stack NAME": ["how many chips has {} got", "how is {} doing"],
    "owes NAME": ["what does {} owe"],
}
_LISTED = {"left": {"grandma": "3.75"}, "over": {"dad": "0.25", "mom": "1.00", "grandma": "1.00"}}


def labelled(path):
    lines = Path(path).read_text(encoding="utf-8").splitlines()
    return [tuple(map(str.strip, line.split("|"))) for line in lines if "|" in line and line[0] != "#"]


def how_things_stand(michigan):
    """All that an entry can change, whichever commands made it."""
    state = load(Shelf.of_nights().current()).state
    waiting = [record.entry for record in state.deferred]
    facts = [michigan.json(command) for command in ("status", "owes", "rules")]
    facts += [michigan.json("report")[key] for key in ("players", "hands", "payments")]
    return repr([facts, waiting, state.hand.widow, state.hand.open, state.new.chips]).lower()


class Scenes:
    def __init__(self, folder):
        self._folder, self.home = Path(folder), Path(folder) / "home"
        self._set_up = cache(self._set_up)

    def _set_up(self, scene):
        with patch.dict(os.environ, MICHIGAN_HOME=str(self._folder / scene)):
            Michigan(self._folder / scene).type(SCENES[scene])
        return self._folder / scene

    def after(self, scene, lines):
        """What the table said to these lines, and how things then stand."""
        shutil.rmtree(self.home, ignore_errors=True)
        shutil.copytree(self._set_up(scene), self.home)
        with patch.dict(os.environ, MICHIGAN_HOME=str(self.home)):
            michigan = Michigan(self.home)
            return michigan("table", lines).text, how_things_stand(michigan)

    def judge(self, scene, typed, label):
        """right; missed, where nothing was entered; or wrong, where something else was."""
        said, now = self.after(scene, [typed])
        _, before = self.after(scene, [])
        kind, *rest = label.split()
        if kind not in ("none", "asks", "tells", "ruling"):
            answer, meant = self.after(scene, label.split(" ; "))
            if meant == before and now == before:  # the command itself asks something more
                stops_alike = answer.partition("error:")[2] == said.partition("error:")[2]
                return "right" if stops_alike else "missed", said
            if meant == before and kind == "paid":
                lines = (f"{line} {_LISTED[scene][line.split()[2]]}" for line in label.lower().split(" ; "))
                meant = self.after(scene, list(lines))[1]
            return "right" if now == meant != before else "missed" if now == before else "wrong", said
        if now != before:
            return "wrong", said
        is_right = {
            "none": lambda: True,
            "tells": lambda: self._tells(scene, said, *rest),
            "asks": lambda: "input ended" in said,
            "ruling": lambda: (
                NOT_SURE not in said and any(QUESTIONS[one].question in said for one in rest[0].split(","))
            ),
        }
        return "right" if is_right[kind]() else "missed", said

    def _tells(self, scene, said, about, name=""):
        """Whether the answer is one that a plain form of that question gets."""
        plainly = (
            self.after(scene, [question.format(name)])[0] for question in _ASKED[about + " NAME" * bool(name)]
        )
        return "error:" not in said and (said in plainly or (about == "pots" and "Pots" in said))


def judge_talk(lines):
    """Each line with its outcome and the table's answer."""
    with TemporaryDirectory() as folder:
        scenes = Scenes(folder)
        return [(line, *scenes.judge(*line)) for line in lines]


def judge_question(label, question):
    """right; missed, where it gave no verdict; or wrong, where it gave another."""
    found = look_up(question).ruling
    return "right" if (found or "none") in label.split(",") else "wrong" if found else "missed"
