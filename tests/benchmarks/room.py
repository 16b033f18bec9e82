"""How quickly a tap, and the host's entry, reach nine phones; how many taps a hand takes; and wear."""

import secrets
import subprocess
import time
from collections import Counter
from contextlib import ExitStack
from statistics import median

import psutil

from michigan_cli.game.limits import MAX_HANDS
from tests.benchmarks.processes import FLOOR, MICHIGAN, cost, environment, print_heading, print_row
from tests.support.nights import NAMES, random_night
from tests.support.phones import Screen, room_process

ROUNDS = 15
SEATS = 9
MANY_TAPS = 5000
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
        """A hand's nine counts, of which the last settles it."""
        seconds = [
            self._tap(seat, do="left", seat=seat, count=seat % 3 + bool(seat)) for seat in range(SEATS)
        ]
        assert all("went out in hand" in view for view in self._views)
        for seat in range(SEATS):
            self._tap(seat, **Screen(self._views[seat]).offers("move-on")[0])
        return seconds

    def _tap(self, own, **tap):
        screen = Screen(self._views[own])
        about = {"id": secrets.token_hex(6), "question": screen.question}
        start = time.time()
        reply = self.phones[own].client.post("tap", json=tap | about).raise_for_status()
        if reply.status_code == 202:
            (yes,) = Screen(reply.json()["sheet"]).taps
            return self._tap(own, **yes)
        return self._next_views() - start

    def megabytes(self):
        return psutil.Process(self.room.process.pid).memory_info().rss / 1e6

    def wear(self):
        """Seconds a tap and megabytes, early and late. Each night has 10 hands, so that none grows long."""
        nights, marks = MANY_TAPS // (10 * 2 * SEATS) + 1, []
        for _ in range(nights):
            self._tap(0, do="end")
            self._tap(0, do="begin", who=NAMES[:SEATS])
            seconds = [one for _ in range(10) for one in self.taps()]
            marks.append((median(seconds) / cost(FLOOR).seconds, self.megabytes()))
        return [(median(one for one, _ in part), part[-1][1]) for part in (marks[:3], marks[-3:])]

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
        return self.megabytes()


def taps_a_person(folder):
    """Only what the screens offer is tapped. Everyone wins a pot, and the dealer takes the widow."""
    home = environment(folder / "taps")
    subprocess.run(
        [*MICHIGAN, "new", "Alice", "Bob", "Carol", "Dan"], env=home, capture_output=True, check=True
    )
    with room_process(env=home) as room:
        phones, taps = room.seat(*range(4)), Counter()

        def tap(phone, do, **fields):
            offered = next(one for one in phone.look().offers(do) if fields.items() <= one.items())
            assert phone.send(**offered)[0] == 200  # with no question to answer
            taps[phone.seat] += 1

        listening = [phone.listen() for phone in phones]  # so that every phone is on
        tap(phones[0], "swap")
        for phone in phones:
            tap(phone, "claim")
            tap(phone, "left", count=phone.seat)
        for phone in phones[:-1]:
            tap(phone, "move-on")
        clean = max(taps.values())
        mending = [phones[-1].send(**phones[-1].sheet("recount?hand=1").offers("recount")[1])]
        while mending[-1][0] == 202:
            mending.append(phones[-1].choose())
        for stream in listening:
            stream.close()
    return clean, 1 + len(mending)  # one opens "Wrong count?"


def measure(folder):
    with ExitStack() as stack:
        small, large = (Table(stack, folder, hands) for hands in (50, 1000))
        jobs = {
            ("a tap reaches 9 phones, 50 hands", 0.3): small.taps,
            ("a tap reaches 9 phones, 1,000 hands", 1): large.taps,
            ("the host's entry reaches 9 phones, 50 hands", 1): small.entry,
            ("the host's entry reaches 9 phones, 1,000 hands", 1): large.entry,
        }
        floors, seconds = [], {key: [] for key in jobs}
        for _ in range(ROUNDS):
            floors.append(cost(FLOOR).seconds)
            for key, job in jobs.items():
                seconds[key] += job()
        before, after = (small.megabytes_after(times) for times in (100, RECONNECTIONS))
        early, late = small.wear()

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
    figure = f"{early[0]:.2f} × floor and {early[1]:.1f} MB, then {late[0]:.2f} and {late[1]:.1f} MB"
    print_row(f"a tap and the server, over {MANY_TAPS:,} taps", figure, "flat", late[1] - early[1] <= 3)
    for what, taps in zip(
        ("a clean hand", "a wrong count in the last hand"), taps_a_person(folder), strict=True
    ):
        print_row(f"taps a person: {what}", taps, "at most 4", taps <= 4)
