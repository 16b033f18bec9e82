"""The form for putting a hand right: what each row shows, and what saving it does."""

from michigan_cli.night.fixing import hand_form
from tests.support.nights import night

BETS = "new Ann Ben Cy --rules tripoley\nbet ann=2 ben=2\nsettle 0 1 2 poker=ben"


def shown(form, what):
    return [(one.value, one.was) for one in form.figures if one.what == what]


def test_a_changed_bet_is_shown_beside_what_it_was():
    form = hand_form(night(BETS)).filled_in({"bet:1": 5})
    assert shown(form, "bet") == [(2, 2), (5, 2), (0, 0)]
