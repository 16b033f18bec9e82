"""The rulings: their shape, the way to them, and that the engine plays as they say."""

import re
from collections import defaultdict
from functools import cache
from importlib.resources import files
from random import Random

import pytest

from michigan_cli.engine.play import Play, deal
from michigan_cli.engine.winning import KINDS, strength
from michigan_cli.game.cards import ACES, RED, SUITS, each, rank_of, ranked, read_hand, suit_of
from michigan_cli.game.errors import Refusal
from michigan_cli.game.pots import KITTY, POKER
from michigan_cli.game.rules import HOUSE_RULES, PRESETS, check_rules
from michigan_cli.game.table import deal_sizes
from michigan_cli.night.views import seat_view
from michigan_cli.notation.phrasings import STANDING
from michigan_cli.wording.rule_book import TOPIC_NAMES
from michigan_cli.wording.rule_book_index import asks_to_change, look_up, read_examples
from michigan_cli.wording.rulings import QUESTIONS, how_to_change, ruling
from tests.support.hands import mixed_rules, rules_with, seated
from tests.support.nights import column, enter, nets, night, report, set_options, status

SILENT = {"widow-tie", "pot-forgotten", "held-back", "no-chips", "join-pays", "leaver-share", "pots-left"}
SILENT |= {"ante-forgotten", "wrong-card"}


def test_every_ruling_is_a_verdict_and_at_most_two_more_sentences_and_names_no_setting():
    rng = Random(1)
    for number, rules in enumerate([*PRESETS.values(), *(mixed_rules(rng) for _ in range(60))]):
        view = seat_view(seated([None] * (2 + number % 8), rules)) if number % 3 else None
        for name in QUESTIONS:
            found = ruling(name, rules, view)
            text = " ".join(said.text for said in found.told(found.way))
            assert text.startswith(found.verdict) and found.topic in TOPIC_NAMES
            assert text.endswith(".") and len(re.split(r"(?<=\.) ", text)) <= 3, text
            assert not text[0].islower() and not re.search(r"  | [,.]|None|=", text), text
            is_moot = name == "widow-tie" and rules.widow == "dead"
            assert ("published rules are silent" in text.lower()) == (name in SILENT and not is_moot), text


@pytest.mark.parametrize("preset", PRESETS)
def test_the_way_to_change_a_ruling_is_one_that_the_rules_take(preset):
    rules = PRESETS[preset]
    ways = [how_to_change(ruling(name, rules), rules).suggestion for name in QUESTIONS]
    changes = [way.entries[0].settings for way in ways if hasattr(way, "entries")]
    assert len(changes) > 12 and all(check_rules(rules.changed(one)) != rules for one in changes)
    assert {key for matter in QUESTIONS.values() for key in matter.keys.split()} == set(HOUSE_RULES)


@pytest.mark.parametrize(
    ("question", "asks"),
    [("how do we make aces low", True), ("can we raise the ante", True), ("can we change suit", False)],
)
def test_a_question_may_ask_how_to_change_a_rule(question, asks):
    assert asks_to_change(question) == asks


# The index


def test_every_ruling_has_examples_and_every_example_a_ruling():
    text = (files("michigan_cli.wording") / "questions.txt").read_text(encoding="utf-8")
    names = {name for name, _ in read_examples(text)}
    assert set(QUESTIONS) <= names <= {*QUESTIONS, "none", *(f"?{about}" for about in STANDING)}


def test_each_rulings_own_question_and_its_id_find_it():
    assert {name: look_up(matter.question).ruling for name, matter in QUESTIONS.items()} == {
        n: n for n in QUESTIONS
    }
    assert [name for name in QUESTIONS if look_up(name).ruling != name] == ["tips"]  # which is a topic too


def test_a_topics_name_finds_that_topic_and_no_ruling():
    assert [look_up(name.upper())[:3] for name in TOPIC_NAMES] == [(None, [], [name]) for name in TOPIC_NAMES]


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("Dad played the queen but forgot to take the chips", "pot-forgotten"),
        ("can zebediah peek at the widdow first", "widow-look"),
        ("what happens to the chips on Q♦ if nobody plays it", "pot-unclaimed"),
    ],
)
def test_names_slips_and_cards_do_not_mislead_it(question, name):
    assert look_up(question, ["Zebediah"]).ruling == name


@pytest.mark.parametrize(
    "question", ["", "?", "\x00", "x" * 5000, "どうやって", "what " * 800, '" OR * NEAR(']
)
def test_nonsense_gets_no_ruling(question):
    assert look_up(question).ruling is None


# Each ruling against the engine. A check returns what the engine does, in words that the ruling must have.

TABLES = {name: f"--rules {name}" for name in PRESETS} | {
    "low aces": set_options(
        "ace=low without=8d widow-owner=left blocked=no-winner per-card=2 first-lead=dealer"
    ),
    "a kitty": set_options("pots=ah,8-9,kitty widow-price=kitty ante=1,2,3"),
}
CHECKS = {}


def check(name):
    return lambda function: CHECKS.setdefault(name, function)


class Night:
    """Ann deals, to Ben, Cy and Di."""

    def __init__(self, options):
        self.options, self.rules = options, night(f"new Ann Ben {options}").state.table.rules
        self.pot = self.rules.card_pots[0].code
        self.owner, self.buyer = ("Ann", "Cy") if self.rules.widow_owner == "dealer" else ("Ben", "Cy")

    def after(self, *lines):
        ledger = night(f"new Ann Ben Cy Di --chips 9 {self.options}")
        for line in lines:
            if ledger.state.hand.stakes_missing and line.split()[0] not in ("join", "leave", "end"):
                enter(ledger, f"stake {self.pot}={len(ledger.state.table.seats)}")
            enter(ledger, line)
        return ledger

    def takes(self, *lines):
        try:
            self.after(*lines)
        except Refusal:
            return False
        return True

    def gains(self, before, line):
        """By name, what that line moves."""
        was, now = self.after(*before), self.after(*before, line)
        return dict(zip(column(status(now), "name"), map(int.__sub__, nets(now), nets(was)), strict=False))

    def yes_or_no(self, *lines):
        return "Nobody may" if self.rules.widow == "dead" else "Yes." if self.takes(*lines) else "No."

    @property
    def hands(self):
        return played_hands(self.rules)

    def on_the_pot(self, *lines):
        return seat_view(self.after(*lines)).pots[0].chips


@cache
def played_hands(rules):
    """Of two and three seats, where the rare stops come up."""
    rng, plays = Random(1), []
    for number in range(600):
        play = Play(deal(rules.pack, deal_sizes(2 + number % 2, rules)[1], rng), 0, rules)
        play.choices = []
        while not play.over:
            play.choices.append((play.seat, play.hands[play.seat] & play.live, play.legal, play.live))
            play.lead(rng.choice(each(play.legal)))
        plays.append(play)
    return plays


def one_of(answers):
    (answer,) = set(answers)
    return answer


def stops(table):
    """Each run that stopped, with the last player's cards, the next choice, and the cards still held."""
    for play in table.hands:
        for run, (seat, _, legal, live) in zip(
            play.runs, [*play.choices[1:], (None, 0, 0, play.live)], strict=True
        ):
            last, top = run.plays[-1]
            if play.hands[last] & live:
                yield run, last, top, play.hands[last] & live, seat, legal, live


def restart_suits(table, top):
    """Those that the engine was ever seen to allow after that suit, while someone could change."""
    return _restart_suits(table.options, suit_of(top))


@cache
def _restart_suits(options, suit):
    seen = (
        legal
        for run, _, top, _, _, legal, _ in stops(Night(options))
        if suit_of(top) == suit and not run.passed
    )
    return sum({SUITS[suit_of(card)] for legal in seen for card in each(legal)})


def card_pot_outcomes(table):
    """For each single card's pot in each hand: where its card was, and whether it was won."""
    found = defaultdict(set)
    for play in table.hands:
        for pot in (pot for pot in table.rules.pots if pot.kind == "card"):
            is_last = play.seat >= 0 and play.plays[-1][1] == pot.mask
            place = (
                "last"
                if is_last
                else "played"
                if pot.mask & play.played
                else "held"
                if pot.mask & play.live
                else "dead"
            )
            found[place].add(any(win.pot == pot for win in play.wins))
    return {place: one_of(won) for place, won in found.items()}


@check("ante-amount")
def _(table):
    ledger = table.after("settle 0 1 1 1")
    paid = [-player["from"]["antes"] for player in report(ledger)["players"]]
    return ..., "Ann {}, Ben {}, Cy {}, Di {}.".format(*paid)


@check("ante-again")
def _(table):
    first, second = (table.on_the_pot(*["settle 0 1 1 1"] * hands) for hands in (1, 2))
    return "Yes" if second > first else "No"


@check("pot-unclaimed")
def _(table):
    return (
        "They stay"
        if table.on_the_pot("settle 0 1 1 1") > table.on_the_pot(f"claim {table.pot} ben", "settle 0 1 1 1")
        else "?"
    )


@check("who-deals")
def _(table):
    first, second = (status(table.after(*lines))["dealer"] for lines in ([], ["settle 0 1 1 1"]))
    return f"{first} deals hand 1, and then {second}."


@check("cards-each")
def _(table):
    view = seat_view(table.after())
    return (
        ", ".join(f"{row.name} {row.cards}" for row in [*view.players[1:], view.players[0]])
        + f", widow {view.widow_size}."
    )


@check("uneven-hands")
def _(table):
    return "Yes" if len({row.cards for row in seat_view(table.after()).players}) > 1 else "No"


@check("jokers")
def _(table):
    view = seat_view(table.after())
    return ..., f"{view.widow_size + sum(row.cards for row in view.players)}"


@check("bad-deal")
def _(table):
    return f"{status(table.after(f'claim {table.pot} ben', 'misdeal'))['dealer']} deals again."


@check("misdeal-ante")
def _(table):
    again, once = (
        table.after(f"claim {table.pot} ben", "misdeal", "settle 0 1 1 1"),
        table.after("settle 0 1 1 1"),
    )
    return "No." if nets(again) == nets(once) else "Yes."


@check("widow-what")
def _(table):
    return f"{table.owner} may swap" if table.takes("swap") and table.takes("auction cy 2") else "Nobody may"


@check("widow-back")
def _(table):
    return table.yes_or_no("swap", "swap")


@check("widow-both")
def _(table):
    return table.yes_or_no("swap", "auction cy 2")


@check("widow-owner-bids")
def _(table):
    return table.yes_or_no("auction ann 2")


@check("widow-who-bids")
def _(table):
    barred = [name for name in ("Ann", "Ben", "Cy", "Di") if not table.takes(f"auction {name} 2")]
    return "Nobody may" if barred[1:] else f"Anyone but {barred[0]},"


@check("widow-price")
def _(table):
    if not table.takes("auction cy 2"):
        return "Nobody may"
    with_sale, without = (nets(table.after(line)) for line in ("auction cy 2", "keep"))
    paid = [
        name
        for name, now, was in zip(("Ann", "Ben", "Cy", "Di"), with_sale, without, strict=True)
        if now > was
    ]
    return f"{paid[0]}." if paid else "The kitty."


@check("widow-no-bid")
def _(table):
    if not table.takes("swap"):
        return "Nobody may"
    return "The widow stays dead." if table.after("auction cy=0 di=0").state.hand.taker is None else "?"


@check("first-lead")
def _(table):
    rule = {
        "Ben.": lambda play: play.leads[0].seat == 1,
        "Ann.": lambda play: play.leads[0].seat == 0,
        "The winner of the poker": lambda play: any(
            win.pot == POKER and play.leads[0].seat in win.seats for win in play.opening
        ),
        "Whoever holds the lowest diamond": lambda play: (
            play.leads[0].card == each(sum(play.hands) & SUITS[1])[0]
        ),
    }
    return one_of(words for words, holds in rule.items() if all(map(holds, table.hands)))


@check("lead-which")
def _(table):
    ace, choices = table.rules.ace, [choice for play in table.hands for choice in play.choices]
    assert all(
        card == each(held & SUITS[suit_of(card)], ace)[0]
        for _, held, legal, _ in choices
        for card in each(legal)
    )
    has_choice = any(len(set(map(rank_of, each(legal)))) > 1 for _, _, legal, _ in choices)
    return "Your lowest card in a suit that you choose" if has_choice else "The lowest card that you may lead"


@check("must-play")
def _(table):
    ace = table.rules.ace
    return (
        "No"
        if any(ranked(top, ace) << 1 & ranked(live, ace) for _, _, top, *_, live in stops(table))
        else "Yes"
    )


@check("next-card")
def _(table):
    runs = (
        [ranked(card, table.rules.ace) for _, card in run.plays] for play in table.hands for run in play.runs
    )
    return (
        "The next one up in the same suit"
        if all(run == [run[0] << n for n in range(len(run))] for run in runs)
        else "?"
    )


@check("in-a-row")
def _(table):
    runs = ([seat for seat, _ in run.plays] for play in table.hands for run in play.runs)
    return "Yes." if any(len(set(seats)) == 1 < len(seats) for seats in runs) else "No."


@check("ace-high")
def _(table):
    followed = any(card & ACES for play in table.hands for run in play.runs for _, card in run.plays[:-1])
    return "Low, and the two follows" if followed else "High, and nothing follows"


@check("who-restarts")
def _(table):
    assert all(seat == last for run, last, _, _, seat, _, _ in stops(table) if not run.passed)
    after_hearts = restart_suits(table, SUITS[2])
    suits = (
        "any suit"
        if after_hearts & SUITS[2]
        else "another suit"
        if after_hearts & RED
        else "the other colour"
    )
    return f"Whoever played last leads {suits}."


@check("same-suit")
def _(table):
    return "Yes." if restart_suits(table, SUITS[2]) & SUITS[2] else "No."


@check("no-other-suit")
def _(table):
    def outcome(run, last, seat):
        cost = f"and costs {table.rules.pass_fine} chip" if run.fined else "at no cost"
        return "They lead that suit again." if seat == last else f"The lead passes left, {cost}"

    return one_of(
        outcome(run, last, seat)
        for run, last, top, held, seat, _, live in stops(table)
        if not held & ~SUITS[suit_of(top)] and live & restart_suits(table, top)
    )


@check("all-stuck")
def _(table):
    return one_of(
        "Whoever played last leads any suit."
        if seat == last
        else "The hand ends with no winner."
        if seat is None
        else "?"
        for _, last, top, _, seat, _, live in stops(table)
        if not live & ~SUITS[suit_of(top)]
    )


@check("pot-win")
def _(table):
    outcomes = card_pot_outcomes(table)
    assert outcomes["played"]
    return f"By {'holding' if outcomes['held'] else 'playing'} {table.rules.card_pots[0].label}"


@check("pot-last-card")
def _(table):
    return "Yes." if card_pot_outcomes(table)["last"] else "No."


@check("pot-still-held")
def _(table):
    return "Yes." if card_pot_outcomes(table)["held"] else "No."


@check("pot-in-widow")
def _(table):
    return "?" if card_pot_outcomes(table)["dead"] else "Nobody."


@check("pot-forgotten")
def _(table):
    return (
        "The table decides."
        if table.gains(["settle 0 1 1 1"] * 3, f"fix 1 {table.pot}=di")["Di"] > 0
        else "?"
    )


@check("pot-shared")
def _(table):
    shared = [pot for pot in table.rules.pots if table.takes(f"claim {pot.code} ben cy")]
    if not shared:
        return "No pot is shared"
    return (
        "They share it evenly, for "
        + " or ".join(
            "equal poker hands" if pot == POKER else "a run that several hold" for pot in shared[::-1]
        )
        + ","
    )


@check("kitty")
def _(table):
    taken = report(table.after("settle 1 1 0 1"))["hands"][0]["claims"]
    return "Whoever goes out." if taken.get(KITTY.key) == "Cy" else "There is no kitty"


@check("poker-best")
def _(table):
    if not any(win.pot == POKER for win in table.hands[0].wins):
        return "There is no poker"
    hands = [
        "2c 4d 6h 9s kc",
        "2c 2d",
        "2c 2d 3c 3d",
        "2c 2d 2h",
        "2c 3d 4h 5s 6c",
        "2468tc",
        "23c 23d 2h",
        "2c 2d 2h 2s",
        "23456c",
    ]
    kinds = [
        KINDS[strength(cards) >> 26].removeprefix("a ")
        for cards in sorted(map(read_hand, hands), key=strength)
    ]
    when = (
        "Before the first lead" if any(win.pot == POKER for win in table.hands[0].opening) else "At the end"
    )
    return "From the top: " + ", ".join(kinds[::-1]).replace(", pair", ", a pair"), when


@check("poker-bets")
def _(table):
    return "Yes" if table.takes("bet ben=2") else "There is no poker"


@check("out-when")
def _(table):
    over = [play.cards_left() for play in table.hands if play.seat >= 0]
    return "The moment someone plays their last card." if all(left.count(0) == 1 for left in over) else "?"


@check("out-pay")
def _(table):
    few, more = (nets(table.after(f"settle 0 {cards} 1 1"))[1] for cards in (1, 2))
    return f"{few - more} chip" if few != more else "Nothing."


@check("no-chips")
def _(table):
    return "Yes." if min(column(status(table.after(*["settle 0 5 1 1"] * 12)), "stack")) < 0 else "No."


@check("join-when")
def _(table):
    ledger = table.after(f"claim {table.pot} ben", "join Ed")
    waited = len(ledger.state.table.seats) == 4
    enter(ledger, "settle 0 1 1 1")
    return "Yes, between hands." if waited and len(ledger.state.table.seats) == 5 else "?"


@check("join-pays")
def _(table):
    rows = {row.name: row for row in seat_view(table.after("settle 0 1 1 1", "join Ed")).players}
    return "No, only the ante." if (rows["Ed"].net, rows["Ed"].ante) == (0, rows["Di"].ante) else "Yes"


@check("leave-when")
def _(table):
    return "Yes, between hands." if table.takes("settle 0 1 1 1", "leave di", "join di") else "?"


@check("leaver-share")
def _(table):
    di = report(table.after("settle 0 1 1 1", "leave di", "end"))["players"][3]
    return "No." if di["final"] == di["net"] else "Yes."


@check("how-many")
def _(table):
    def seats(number):
        try:
            return night(f"new --players {number} {table.options}") is not None
        except (AssertionError, Refusal):
            return False

    fitting = list(filter(seats, range(1, 12)))
    return f"{fitting[0]} to {fitting[-1]}."


@check("when-to-stop")
def _(table):
    return "After any hand" if table.takes("settle 0 1 1 1", "end") else "?"


@check("pots-left")
def _(table):
    shares = [one["final"] - one["net"] for one in report(table.after("settle 0 1 1 1", "end"))["players"]]
    return "They are shared evenly." if 0 < min(shares) >= max(shares) - 1 else "?"


@check("who-wins")
def _(table):
    """Ann goes out twice, but Di wins more chips."""
    ledger = table.after("settle 0 1 1 1", "penalty ann di 90", "settle 0 1 1 1", "end")
    return (
        "Whoever has won the most chips"
        if max(report(ledger)["players"], key=lambda one: one["final"])["name"] == "Di"
        else "?"
    )


# What only people at a table can see or do.
BEYOND_THE_ENGINE = {"how-to-play", "ante-forgotten", "widow-look", "widow-tie", "widow-old-hand", "tips"}
BEYOND_THE_ENGINE |= {"wrong-lead", "held-back", "wrong-card"}


def test_every_ruling_that_the_engine_can_decide_is_checked():
    assert sorted([*CHECKS, *BEYOND_THE_ENGINE]) == sorted(QUESTIONS)


@pytest.mark.parametrize("options", TABLES.values(), ids=TABLES)
def test_each_ruling_is_true_of_the_engine(options):
    table, untrue = Night(options), {}
    for name, engine_says in CHECKS.items():
        found = ruling(name, table.rules, seat_view(table.after()))
        text, expected = " ".join(" ".join([found.verdict, *found.why]).split()), engine_says(table)
        start, within = expected if isinstance(expected, tuple) else (expected, "")
        if not ((start is ... or text.startswith(start)) and within in text):
            untrue[name] = expected, text
    assert untrue == {}


def test_in_tripoley_the_leader_is_named_once_the_poker_is_won():
    ledger = night("new Ann Ben Cy Di --rules tripoley --dealer ben")
    assert ruling("first-lead", PRESETS["tripoley"], seat_view(ledger)).verdict.startswith("The winner of")
    enter(ledger, "claim poker ann di")
    assert ruling("first-lead", PRESETS["tripoley"], seat_view(ledger)).verdict == "Di."


def test_a_table_with_even_hands_or_no_free_chair_is_told_so():
    assert ruling("uneven-hands", rules_with(""), seat_view(night("new Ann Ben Cy"))).verdict.startswith("No")
    assert ruling("join-when", rules_with(""), seat_view(night("new --players 9"))).verdict.startswith("Not")
