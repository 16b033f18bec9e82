"""What was seen, what has changed since, and what the journal says that each request did."""

import shutil
from contextlib import nullcontext
from random import Random

import pytest

from michigan_cli.game import entries as e
from michigan_cli.game import requests as r
from michigan_cli.game.cards import each
from michigan_cli.game.errors import Refusal, Stale
from michigan_cli.game.pots import spelled_pot
from michigan_cli.ledger.ledger import Sender
from michigan_cli.night import news
from michigan_cli.night.foresight import foresee
from michigan_cli.night.news import News
from michigan_cli.night.night import Night, set_dealing
from michigan_cli.night.seen import seen_in
from michigan_cli.store.shelf import Shelf
from tests.support.jumbles import any_line
from tests.support.nights import ROOT, rest_slow
from tests.support.phones import current_night


def play_a_dealt_hand(night):
    """Returns the first seat's cards."""
    night.submit(r.Advance())
    cards, hand = night.view(0).cards, night.phase().hand
    while (phase := night.phase()).hand == hand:
        seat = phase.seats[0]
        entry = e.Lead(seat, each(night.view(seat).legal)[0]) if phase.what == "lead" else e.Keep()
        night.submit(r.enter(entry), settle_itself=True)
    return cards


@pytest.mark.parametrize(
    "ways", [["drop 1"], ["drop 1", "drop 1"], ["undo all"], ["drop 1", "undo all", "undo all"]]
)
def test_cards_that_were_played_are_never_dealt_again(michigan, ways):
    michigan("new Ann Bob Cy --seed 3 --level longest")
    set_dealing(night := current_night(), True)
    seen = [play_a_dealt_hand(night)]
    for way in ways:
        while way == "undo all" and (night.read().state.settled or night.read().state.hand.open):
            michigan("undo")
        michigan("status" if way == "undo all" else way)
        seen.append(play_a_dealt_hand(night))
    assert len(set(seen)) == len(seen)


def test_undoing_a_deal_that_nobody_played_is_no_way_to_better_cards(michigan):
    michigan("new Ann Bob Cy --seed 3")
    set_dealing(current_night(), True)
    hands = [michigan.type(lines) and current_night().view(0).cards for lines in ("lead", "undo\nlead")]
    assert hands[0] == hands[1]


@pytest.mark.parametrize("change", ["dealer bob", "leave ann", "seat ann --after bob"])
def test_an_undone_deal_is_not_dealt_to_other_seats(michigan, change):
    michigan("new Ann Bob Cy Di --seed 3")
    set_dealing(current_night(), True)
    michigan("lead")
    seen = list(current_night().read().state.hand.cards.values())
    michigan.type(f"undo\n{change}\nlead")
    dealt = current_night().read().state.hand.cards.values()
    assert max((old & new).bit_count() for old in seen for new in dealt) < 7


@pytest.mark.parametrize(
    ("entry", "meanwhile", "named"),
    [
        (e.Rebuy(1, 20), "rebuy bob 5\nrebuy cy 20", "the host entered: Bob takes 5 from the box."),
        (e.Left(1, 2), "settle 0 1 2", "the hand is settled with Ann out; cards left Bob 1, Cy 2."),
        (e.Swap(), "dealer bob", "the host entered: Bob deals."),
        (e.Skip(), "settle 0 1 2\ndrop 1", "is dropped."),
        (e.Rebuy(1, 20), "rebuy cy 20\nswap", None),
        (e.Left(1, 2), "swap\nclaim ah cy\npenalty bob cy 1", None),
        (e.Swap(), "keep\nundo", None),
    ],
)
def test_a_request_is_refused_only_for_what_it_rests_on_and_that_is_named(michigan, entry, meanwhile, named):
    michigan("new Ann Bob Cy --chips 50")
    seen = seen_in((night := current_night()).read())
    michigan.type(meanwhile)
    stored = night.path.read_bytes()
    try:
        night.submit(r.enter(entry), seen)
    except Stale as stale:
        assert named and stale.cause.replace("\xa0", " ").endswith(named)
    assert (night.path.read_bytes() == stored) == bool(named)


@pytest.mark.parametrize(("other", "is_refused"), [(1, True), (2, False)])
@pytest.mark.parametrize(
    ("setup", "figure"),
    [
        ("--rules british", lambda seat, _: r.enter(e.Stake(((spelled_pot("ah"), 1),), seat))),
        ("--rules tripoley", lambda seat, chips: r.enter(e.Bet(((seat, chips),)))),
        ("\nsettle 0 1 2", lambda seat, cards: r.Fix(1, left=((seat, cards),))),
    ],
    ids=["stake", "bet", "cards left"],
)
def test_a_seats_figure_rests_on_that_seat_alone(michigan, setup, figure, other, is_refused):
    michigan.type(f"new Ann Bob Cy {setup}")
    seen = seen_in((night := current_night()).read())
    night.submit(figure(other, 5))
    stored = night.path.read_bytes()
    with pytest.raises(Stale) if is_refused else nullcontext():
        night.submit(figure(1, 4), seen)
    assert (night.path.read_bytes() == stored) == is_refused


def test_trying_a_request_does_not_show_what_a_computer_would_lead(michigan):
    michigan("new Kim --computers 3 --seed 4 --level longest")
    set_dealing(night := current_night(), True)
    night.submit(r.Advance())
    (ledger := night.read()).carry_out(r.enter(e.Keep()))  # which leaves a computer on lead
    assert len(foresee(ledger, r.enter(e.Penalty(0, 1, 1))).adding) == 1


def test_a_copy_that_replaced_the_night_is_not_what_was_seen(michigan):
    michigan.type("new Ann Bob Cy --name friday\nswap\nexport -o friday.txt")
    seen = seen_in(current_night().read())
    with open("friday.txt", "a", encoding="utf-8") as file:
        file.write("claim qd bob\n")
    michigan("import friday.txt --replace friday")
    with pytest.raises(Stale):
        current_night().submit(r.enter(e.Left(1, 2)), seen)


def test_several_requests_go_in_together_or_not_at_all(michigan):
    michigan.type("new Ann Bob\nswap")
    night = current_night()
    stored = night.path.read_bytes()
    with pytest.raises(Refusal, match="at least 2 seats"):
        night.submit(r.Several((r.enter(e.Misdeal()), r.enter(e.Leave(1), when="now"))))
    assert night.path.read_bytes() == stored and night.read().state.hand.open
    night.submit(r.Several((r.enter(e.Misdeal()), r.enter(e.End()))), sender=Sender(0, "tap"))
    night.submit(r.TakeBack(night.read().journal.next_number - 1), sender=Sender(1, "another"))
    assert night.read().state.hand.widow == e.Swap()
    michigan.type("redo\nundo")
    assert night.read().state.hand.widow == e.Swap()


@pytest.mark.parametrize("seed", rest_slow(range(6), 6))
def test_the_news_is_the_same_whenever_the_following_began(michigan, monkeypatch, seed):
    monkeypatch.setattr(news, "STEPS_KEPT", 12)
    michigan("new Kim Lee Max --chips 50 --rules tripoley --set widow=auction")
    rng, night, all_along, now_and_then = Random(seed), current_night(), News(), News()
    for _ in range(90):
        michigan.run(any_line(rng, night.read()))
        found = all_along.of(night.read())
        assert found == News().of(night.read())
        assert rng.random() < 0.95 or found == now_and_then.of(night.read())
    assert found[0].step > 1


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_night_of_any_format_has_its_news(michigan, version):
    michigan("new Ann Bob")
    shutil.copy(
        ROOT / "tests" / "fixtures" / f"format-{version}" / "stored.json",
        path := Shelf.of_nights().find(None),
    )
    ledger = Night(path).read()
    told = {item.number for done in News().of(ledger) for item in done.items}
    assert told >= {one.number for one in ledger.journal.records if not isinstance(one.entry, e.Fixed)}
