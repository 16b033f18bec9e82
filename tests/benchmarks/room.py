"""How quickly a tap, and the host's entry, reach eight phones; and whether reconnecting costs memory."""

import secrets
import subprocess
import time
from contextlib import ExitStack
from statistics import median

from michigan_cli.game.limits import MAX_HANDS
from tests.benchmarks.processes import FLOOR, MICHIGAN, cost, environment, print_heading, print_row
from tests.support.nights import random_night
from tests.support.phones import Screen, room_process

ROUNDS = 15
SEATS = 8
RECONNECTIONS = 1000


class Table:
    """`michigan room` in a process of its own, and a phone listening in every seat."""

    def __init__(self, stack, folder, hands):
        file, self._home = folder / f"{hands}.txt", folder / str(hands)
        # Each round plays a hand, and the last one must still fit into a night.
        night = random_night(1, SEATS, min(hands, MAX_HANDS - ROUNDS))
        file.write_text(night.text.replace("--chips 1000 ", "--chips 100000 "), encoding="utf-8")
        self._host("import", file).wait()
        self.room = stack.enter_context(room_process(env=environment(self._home)))
        self.phones = self.room.seat(*range(SEATS))
        self._streams = [phone.listen() for phone in self.phones]
        self._next_views()

    def _host(self, *words):
        return subprocess.Popen([*MICHIGAN, *words], env=environment(self._home), stdout=subprocess.DEVNULL)

    def _next_views(self):
        """Returns the time at which the last phone had the whole of its view."""
        self._views = []
        for stream in self._streams:
            while (event := stream.next_event())[0] != "view":
                pass
            self._views.append(event[1]["html"])
        arrived = time.time()
        for phone in self.phones:
            phone.heard.clear()
        return arrived

    def taps(self):
        """A hand's eight counts, of which the last settles it."""
        question, seconds = Screen(self._views[0]).question, []
        for phone in self.phones:
            tap = {"do": "left", "seat": phone.seat, "count": phone.seat % 3 + bool(phone.seat)}
            start = time.time()
            reply = phone.client.post("tap", json=tap | {"id": secrets.token_hex(6), "question": question})
            reply.raise_for_status()
            seconds.append(self._next_views() - start)
        assert all("went out in hand" in view for view in self._views)
        return seconds

    def entry(self):
        """From the moment that the command writes the night."""
        with self._host("penalty", "bob", "carol", "1"):
            arrived = self._next_views()
        assert all("as a penalty" in view for view in self._views)
        (night,) = (self._home / "nights").glob("*.json")
        return [arrived - night.stat().st_mtime]

    def megabytes_after(self, reconnections):
        for number in range(reconnections):
            self._streams[number % SEATS].close()
            self._streams[number % SEATS] = stream = self.phones[number % SEATS].listen()
            stream.next_event()
            self.phones[number % SEATS].heard.clear()
        return (
            int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.room.process.pid)])) * 1024 / 1e6
        )


def measure(folder):
    with ExitStack() as stack:
        small, large = (Table(stack, folder, hands) for hands in (50, 1000))
        jobs = {
            ("a tap reaches 8 phones, 50 hands", 0.5): small.taps,
            ("a tap reaches 8 phones, 1,000 hands", 1): large.taps,
            ("the host's entry reaches 8 phones, 50 hands", 1): small.entry,
            ("the host's entry reaches 8 phones, 1,000 hands", 1): large.entry,
        }
        floors, seconds = [], {key: [] for key in jobs}
        for _ in range(ROUNDS):
            floors.append(cost(FLOOR).seconds)
            for key, job in jobs.items():
                seconds[key] += job()
        before, after = (small.megabytes_after(times) for times in (100, RECONNECTIONS))

    # Medians, since the quickest entry is only the one that came just before the room looked.
    floor = median(floors)
    print_heading()
    print_row("the floor, median", f"{floor:.3f} s")
    for (what, target), each in seconds.items():
        ratio = median(each) / floor
        figure = f"{ratio:.2f} × floor, slowest {max(each) / floor:.2f}"
        print_row(what, figure, f"at most {target}", ratio <= target)
    figure = f"{before:.1f} MB, then {after:.1f} MB"
    print_row("the server, over 1,000 reconnections", figure, "flat: within 1 MB", after - before <= 1)
