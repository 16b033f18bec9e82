"""Whole hands through `night/`, with no words and no terminal."""

import subprocess
import sys
from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from michigan_cli.game import entries as e
from michigan_cli.game.cards import PACK, each
from michigan_cli.game.errors import Refusal, Stale
from michigan_cli.game.requests import Advance, Auction, CloseAuction, Strike, TakeBack, enter
from michigan_cli.game.rules import PRESETS
from michigan_cli.ledger.ledger import Ledger, Sender
from michigan_cli.night.night import Night
from michigan_cli.night.phase import phase_of
from michigan_cli.night.seen import Seen, seen_in
from michigan_cli.night.stored import add_night, tonight
from michigan_cli.night.views import seat_view
from michigan_cli.store.shelf import Shelf

KIM, LEE, FIRST, SECOND = range(4)
SEED = 918273645546372819


def start(computers=2, preset="michigan", **facts):
    names = tuple(f"Computer {number + 1}" for number in range(computers))
    new = replace(tonight(), name="n", people=("Kim", "Lee"), computers=names, rules=PRESETS[preset])
    new = replace(new, level="steady", seed=SEED, **facts)
    return Night(add_night(Shelf.of_nights(), Ledger.start(new).journal.steps).path)


def an_answer(night, rng):
    """From the question and the seat's own view, but for the real cards that a person picks up."""
    question, hand = phase_of(night.read()), night.read().state.hand
    if question.what in ("deal", "settle"):
        return Advance() if question.what == "deal" else enter(e.Settle(played=True))
    view = seat_view(night.read(), seat := question.seats[0])
    if question.what == "holds":
        real = each(PACK - hand.put_down - sum(hand.cards.get(person, 0) for person in (KIM, LEE)))
        return enter(e.Holds(seat, sum(rng.sample(real, view.players[seat].cards))))
    if question.what == "stake":
        return enter(e.Stake(((rng.choice(view.rules.card_pots), 1),), seat))
    if question.what == "bids":
        return enter(e.Bid(seat, rng.choice([0, question.bidding.high + 1, question.bidding.high + 4])))
    return enter(e.Offer() if question.what == "widow" else e.Lead(seat, rng.choice(each(view.legal))))


def numbers_in(value):
    if isinstance(value, int):
        yield value
    elif isinstance(value, tuple | list | dict) or hasattr(value, "__dict__"):
        parts = (
            value
            if isinstance(value, tuple | list)
            else (value if isinstance(value, dict) else vars(value)).values()
        )
        yield from (number for part in parts for number in numbers_in(part))


def assert_views_keep_the_secrets(ledger):
    """No number anywhere in a view has the bit of a card that its seat has not seen."""
    hand = ledger.state.hand
    played = hand.play.played if hand.play else 0
    shown = sum({card for win in hand.wins for card in each(win.cards)})
    for viewer in (KIM, LEE, FIRST, None):
        view = seat_view(ledger, viewer)
        own = hand.cards.get(viewer, 0) if viewer in (KIM, LEE) else 0
        assert view.cards == own & ~played and not view.legal & ~view.cards
        hidden = PACK & ~(own | played | shown | view.known_dead)
        rest = view._replace(
            rules=None,
            pots=[],
            wins=[win.cards for win in view.wins],
            phase=view.phase._replace(suits=0),
            cast=None,
            coming=[],
        )
        rest = rest._replace(runs=[run.plays for run in view.runs])
        # Numbers below a thousand are chips and counts.
        assert not any(number & hidden for number in numbers_in(rest) if number > 1000)
        assert SEED not in numbers_in(view) and str(SEED) not in repr(view)


@pytest.mark.parametrize("program_deals", [False, True])
@pytest.mark.parametrize("preset", PRESETS)
def test_two_people_and_two_computers_play_with_rising_bids(preset, program_deals):
    night, rng, asked = start(preset=preset, program_deals=program_deals), Random(preset), set()
    while len(night.read().state.settled) < 4:
        question = phase_of(night.read())
        asked.add(question.what)
        night.submit(an_answer(night, rng), seen_in(night.read()))
        assert_views_keep_the_secrets(night.read())
    assert asked >= {"lead", "settle"} | ({"widow", "bids"} if preset != "newmarket" else set())
    stored = Night(night.path).read()
    assert stored.journal.steps == night.read().journal.steps
    assert any(hand.bids for hand in stored.state.settled) == (preset != "newmarket")
    assert sum(stored.state.nets().values()) + sum(stored.state.pots().values()) == 0


def test_that_needs_no_words_and_no_terminal():
    test = test_two_people_and_two_computers_play_with_rising_bids.__name__
    script = f"import runpy, sys; runpy.run_path({__file__!r})['{test}']('michigan', 0); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], encoding="utf-8").split()
    assert "michigan_cli.night.night" in loaded
    assert not [
        name for name in loaded if name.startswith(("michigan_cli.cli", "michigan_cli.wording", "typer"))
    ]


def at_the_widow():
    night, rng = start(), Random(1)
    while phase_of(night.read()).what == "holds":
        night.submit(an_answer(night, rng))
    return night


def limits(*chips):
    return patch(
        "michigan_cli.night.computers.computer_limits",
        return_value=list(zip((FIRST, SECOND), chips, strict=True)),
    )


@pytest.mark.parametrize(
    ("computers", "request_", "sale"),
    [
        ((5, 0), Auction(((LEE, 5),)), e.Sale(LEE, 5)),
        ((5, 5), Auction(((LEE, 5),)), e.Sale(LEE, 5)),
        ((5, 0), Auction(((LEE, 4),)), e.Sale(FIRST, 5)),
        ((5, 5), Auction(((LEE, 0),)), e.Sale(FIRST, 5)),
        ((2, 0), Auction(((LEE, 9),)), e.Sale(LEE, 3)),
        ((2, 0), Auction(((LEE, 9),), firm=True), e.Sale(LEE, 9)),
        ((9, 0), enter(e.Sale(LEE, 2)), e.Sale(FIRST, 3)),
        ((0, 0), Auction(((LEE, 0),)), e.Keep()),
    ],
)
def test_a_person_wins_a_tie_and_one_line_is_one_entry(computers, request_, sale):
    night = at_the_widow()
    with limits(*computers):
        made = len(night.read().journal.records)
        night.submit(request_)
        added = night.read().journal.records[made:]
    assert [record.entry for record in added if not record.automatic] == [sale]


def test_rising_bids_must_rise_and_a_computer_must_beat_them():
    night = at_the_widow()
    with limits(6, 2):
        night.submit(enter(e.Offer()))
        assert phase_of(Night(night.path).read()).bidding == (FIRST, 3, [LEE])
        for bid, cause in (
            (e.Bid(LEE, 3), "standing bid is 3"),
            (e.Bid(KIM, 9), "dealer"),
            (e.Bid(FIRST, 9), "themselves"),
        ):
            with pytest.raises(Refusal, match=cause):
                night.submit(enter(bid))
        night.submit(enter(e.Bid(LEE, 4)))
        assert phase_of(night.read()).bidding == (FIRST, 5, [LEE])
        night.submit(enter(e.Bid(LEE, 6)))
    assert night.read().state.hand.widow == e.Sale(LEE, 6)


def test_with_real_cards_each_seat_speaks_for_itself():
    night = start(computers=0)
    night.submit(enter(e.Join(20, "Max")))
    night.submit(enter(e.Offer()))
    question, seen = phase_of(night.read()).id, seen_in(night.read())
    for entry in (e.Bid(LEE, 2), e.Bid(20, 3)):
        night.submit(enter(entry), seen, Sender(entry.player))
    night.submit(CloseAuction())
    night.submit(enter(e.Left(KIM, 5)), seen, Sender(KIM))
    seen = seen_in(night.read())
    for entry in (e.Left(KIM, 4), e.Left(LEE, 0), e.Left(20, 1)):
        night.submit(enter(entry), seen, Sender(entry.player))
    assert list(night.read().state.nets().values()) == [-9, 1, -8]
    night.submit(TakeBack(seen.steps + 1), sender=Sender(KIM))
    assert (night.phase().what, night.phase().seats, night.phase().id) == ("counts", [KIM], question)
    assert night.read().state.hand.widow == e.Sale(20, 3)


@pytest.mark.parametrize("meanwhile", [enter(e.Misdeal()), enter(e.Keep()), Strike()])
def test_an_answer_to_a_question_that_has_passed_is_refused(meanwhile):
    night = at_the_widow()
    asked = seen_in(night.read())
    Night(night.path).submit(meanwhile)
    stored = night.path.read_bytes()
    with pytest.raises(Stale):
        night.submit(enter(e.Swap()), asked)
    assert night.path.read_bytes() == stored


def test_a_repeated_request_counts_once():
    night, sender = start(computers=0), Sender(KIM, "tap")
    night.submit(enter(e.Settle(KIM, ((LEE, 2),))), sender=sender)
    night.submit(enter(e.Swap()))
    again = Night(night.path).submit(enter(e.Settle(KIM, ((LEE, 2),))), Seen("long", 1, "past"), sender)
    assert again.effects == []
    assert len(Night(night.path).read().state.settled) == 1


def test_a_request_that_cannot_be_stored_is_not_kept_in_memory():
    night = start(computers=0)
    with patch("os.fsync", side_effect=OSError(28, "No space left")), pytest.raises(Refusal):
        night.submit(enter(e.Swap()))
    night.try_out(enter(e.Keep()))
    assert not night.read().state.hand.open


@pytest.mark.parametrize(
    "request_",
    [
        enter(e.Keep()),
        enter(e.Swap()),
        Auction(((LEE, 2),)),
        enter(e.Claim(PRESETS["michigan"].pots[0], (KIM,))),
        enter(e.Left(KIM, 0)),
        enter(e.Settle(KIM, ((LEE, 2), (FIRST, 1), (SECOND, 1)))),
    ],
)
def test_with_no_pack_nothing_is_played_before_the_deal(request_):
    night = start(program_deals=True)
    with pytest.raises(Refusal, match="not dealt yet") as refused:
        night.submit(request_)
    assert "night file" not in refused.value.hint and not night.read().state.hand.open
    night.submit(refused.value.suggestion)
    assert phase_of(night.read()).what == "widow"


def test_with_no_pack_an_illegal_lead_is_never_blamed_on_typing():
    night = start(program_deals=True)
    night.submit(Advance())
    night.submit(enter(e.Keep()))
    view = seat_view(night.read(), LEE)
    with pytest.raises(Refusal, match="not a legal lead") as refused:
        night.submit(enter(e.Lead(LEE, each(view.cards & ~view.legal)[0])))
    assert refused.value.suggestion is None
