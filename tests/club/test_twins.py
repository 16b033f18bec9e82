"""A listed payment that two laptops have each recorded, where both balances would bear it twice."""

import pytest

from tests.club.weeks import PLAIN, owes

FOUR = f"new Ann Ben Cy Di {PLAIN}"
ONE_NIGHT = f"{FOUR}\nadjust ann=7 ben=-5 cy=2 di=-4\nend"  # Ben pays Ann 5, and Di pays Ann 2 and Cy 2
TWO_NIGHTS = f"{FOUR}\nadjust ann=-1 ben=-1 cy=1 di=1\nend\n{FOUR}\nadjust ann=8 ben=-4 cy=1 di=-5\nend"


@pytest.mark.parametrize("lines", [ONE_NIGHT, TWO_NIGHTS], ids=["a night's list", "the club's list"])
def test_it_counts_once_however_long_apart(michigan, laptops, hours_pass, lines):
    laptops.both(lines)
    laptops.a("paid di ann 2.00")
    hours_pass(7 * 24)
    laptops.b("paid di ann 2.00")
    assert "counts once" in laptops.send("b", "a").text
    assert owes(michigan) == ["Ben Ann 5.00", "Di Cy 2.00"]


@pytest.mark.parametrize(("hours", "left"), [(17, ["Di Ann 2.00"]), (19, [])])
def test_halves_of_the_other_lists_line_are_one_only_on_one_day(michigan, laptops, hours_pass, hours, left):
    laptops.both(f"new Ben Cy {PLAIN}\nadjust ben=2 cy=-2\nend\n{ONE_NIGHT}")
    assert owes(michigan) == ["Ben Ann 3.00", "Di Ann 4.00"]
    laptops.a("paid di ann 2.00")
    hours_pass(hours)
    laptops.b("paid di ann 2.00")
    laptops.send("b", "a")
    assert owes(michigan) == ["Ben Ann 3.00", *left]


def test_a_line_of_the_clubs_list_counts_once_though_its_night_has_room_for_two(michigan, laptops):
    laptops.both(f"new Ann Ben {PLAIN}\nsettle 0 5\nend\nnew Ben Cy {PLAIN}\nsettle 0 4\nend")
    assert owes(michigan) == ["Ben Ann 1.00", "Cy Ann 4.00"]
    laptops.a("paid ben ann 1.00")
    laptops.b("paid ben ann 1.00")
    laptops.send("b", "a")
    assert owes(michigan) == ["Cy Ann 4.00"]


@pytest.mark.parametrize(("hours", "left"), [(17, ["Ben Cy 2.00"]), (19, ["Ann Cy 2.00"])])
def test_the_laptops_may_put_one_payment_down_to_two_nights(michigan, laptops, hours_pass, hours, left):
    laptops.both(f"new Ann Ben {PLAIN} --name one\nsettle 0 2\nend")
    laptops.a(f"new Ann Cy {PLAIN}\nsettle 2 0\nend\nnew Ann Ben {PLAIN} --name three\nsettle 0 2\nend")
    laptops.send("a", "b")
    assert owes(michigan) == ["Ben Ann 2.00", "Ben Cy 2.00"]
    assert "for three" in laptops.a("paid ben ann 2.00").text
    hours_pass(hours)
    assert "for one" in laptops.b("paid ben ann 2.00").text
    laptops.send("b", "a")
    assert owes(michigan) == left


def test_equal_payments_by_two_nights_lists_are_two_though_a_third_night_is_unpaid(michigan, laptops):
    for name, counts in (("one", "0 2"), ("two", "3 0"), ("three", "0 2")):
        laptops.both(f"new Ann Ben {PLAIN} --name {name}\nsettle {counts}\nend")
    laptops.a("paid ben ann 2.00 --night one")
    laptops.b("paid ben ann 2.00 --night three")
    laptops.send("b", "a")
    assert owes(michigan) == ["Ann Ben 3.00"]
