import pytest

from michigan_cli.game.errors import Refusal
from michigan_cli.game.pots import read_pot, read_pots
from michigan_cli.game.rules import HOUSE_RULES, PRESETS, Rules, check_rules, read_setting
from tests.support.nights import rules_of

TRIPOLEY = PRESETS["tripoley"].pots


@pytest.mark.parametrize(
    ("texts", "key"),
    [
        ("kh+qh qh+kh K♥+Q♥ kq k-q king-queen pair", "king-hearts+queen-hearts"),
        ("8-9-10 8-9-t run", "8-9-10"),
        ("poker POT", "poker"),
        ("kitty jackpot rummoli", "kitty"),
        ("queen qh", "queen-hearts"),
    ],
)
def test_spellings(texts, key):
    assert {read_pot(text, TRIPOLEY).key for text in texts.split()} == {key}


def test_another_name_holds_only_where_one_pot_fits():
    with pytest.raises(Refusal, match="could be 2-3 or J-Q-K"):
        read_pot("run", read_pots("2-3,j-q-k"))


@pytest.mark.parametrize(
    "text", ["kq", "23h", "1h", "qx", "k-q", "8-10-j", "a-2-3", "2-3-4-5-6-7", "ah+ah", "ah+", "8"]
)
def test_a_mistyped_card_never_becomes_another_kind_of_pot(text):
    with pytest.raises(Refusal, match="is not a pot") as refusal:
        read_pots(f"as,{text}")
    assert "pots=ah," in refusal.value.hint


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("pots=ah,ah", "twice"),
        ("pots=kh+qh,qh+kh", "twice"),
        ("pots=kitty,jackpot", "twice"),
        ("pots=" + ",".join(f"{rank}{suit}" for rank in "2345678" for suit in "cd"), "14 pots"),
        ("pass-fine=1", "needs a kitty"),
        ("kitty-ante=2", "needs a kitty"),
        ("widow-price=kitty", "needs a kitty"),
        ("first-lead=poker", "needs a poker pot"),
        ("pots=poker first-lead=poker poker=after", "before the first lead"),
        ("pots=poker,kitty free-stake=1", "needs a card pot"),
    ],
)
def test_rules_that_cannot_be(settings, cause):
    with pytest.raises(Refusal, match=cause):
        check_rules(rules_of(settings))


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_reads_back_from_its_settings_and_explains_itself(name):
    rules = check_rules(PRESETS[name])
    assert Rules().changed(read_setting(f"{key}={value}") for key, value in rules.settings().items()) == rules
    assert all(meaning.endswith(".") for meaning in rules.meanings().values())
    assert rules.settings().keys() == HOUSE_RULES.keys()
