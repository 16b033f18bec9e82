"""The rule book: its sentences, and the sheet to print."""

import re
from dataclasses import replace
from random import Random

import pytest

from michigan_cli.game import entries as e
from michigan_cli.game.cards import read_hand
from michigan_cli.game.rules import HOUSE_RULES, PRESETS, Rules, check_rules, read_setting
from michigan_cli.night.views import seat_view
from michigan_cli.reports.rule_sheet import render_rule_sheet
from michigan_cli.wording.rule_book import teach, topics
from tests.support.browser import CHROMIUM
from tests.support.hands import mixed_rules, put_in, rules_with, seated

# Every house rule has a bearing here.
EVERYTHING = rules_with("pots=ah,kh+qh,8-9-10,poker,kitty")
# For a rule whose values are not all listed. A rule that is in neither place fails the test below.
SOME_VALUES = {
    "pots": ["ah", "kc", "ah,kh+qh", "ah,8-9", "ah,poker", "ah,kitty"],
    "ante": ["0", "1", "3", "1,1,2,1,1", "1,2,1,1,1"],
    "dealer-ante": ["0", "1", "2", "2,2,2,2,4"],
    "without": ["2", "8d", "8c"],
    **{key: ["0", "1", "2"] for key in ("per-card", "kitty-ante", "free-stake", "pass-fine")},
}


def texts(rules, view=None):
    return {name: topic.text for name, topic in topics(rules, view).items()}


@pytest.mark.parametrize("key", HOUSE_RULES)
def test_each_value_of_each_house_rule_changes_a_topic_that_names_it(key):
    values = [*HOUSE_RULES[key].choices, *SOME_VALUES.get(key, [])]
    books = [topics(check_rules(EVERYTHING.changed([read_setting(f"{key}={value}")]))) for value in values]
    said = {" ".join(topic.text for topic in book.values() if key in topic.settings) for book in books}
    assert len(values) > 1, f"Add some values of {key} to SOME_VALUES."
    assert len(said) == len(values), f"Name {key} in a topic of _TOPICS, and say there what each value does."


def test_every_topic_is_two_to_five_sentences_and_the_talk_about_a_minute():
    rng = Random(1)
    for number, rules in enumerate([*PRESETS.values(), *(mixed_rules(rng) for _ in range(150))]):
        view = seat_view(seated([None] * (2 + number % 8), rules)) if number % 2 else None
        for text in texts(rules, view).values():
            assert text.endswith(".") and 2 <= len(re.split(r"(?<=\.) ", text)) <= 5, text
            assert text[0].isupper() and not re.search(r"  | [,.]|None", text), text
        assert 100 <= len(" ".join(teach(rules)).split()) <= (175 if number < len(PRESETS) else 260)


def test_the_book_names_who_deals_sells_and_leads():
    ledger = seated([None] * 4, rules_with("widow-owner=left"), dealer=2)
    book = {
        name: " ".join(text.split())
        for name, text in texts(ledger.state.table.rules, seat_view(ledger)).items()
    }
    assert "P2 deals hand 1: P3: 11, P0: 10, P1: 10, P2: 10, widow 11." in book["deal"]
    assert "The dealer's left, now P3, may swap" in book["widow"]
    assert book["lead"].startswith("P3, on the dealer's left, leads first.")
    assert "P0: 4, P1: 4, P2: 8, P3: 4." in book["ante"]


def test_in_a_hand_card_by_card_the_book_knows_whose_lead_it_is():
    ledger = seated([None] * 3, PRESETS["newmarket"])
    hands = ("4qh 89c 67d 456789ts", "23678h 2tc 89td jqks", "tjkah jqkac jqkad as")
    put_in(ledger, *map(e.Holds, range(3), map(read_hand, hands)), e.Lead(1, read_hand("2h")))
    assert texts(PRESETS["newmarket"], seat_view(ledger))["lead"].startswith(
        "It is P0's lead now. The player on"
    )


def test_an_ended_night_has_no_next_dealer():
    ledger = seated([None] * 3, Rules())
    put_in(ledger, e.End())
    assert texts(Rules(), seat_view(ledger)) == texts(Rules())


def test_the_book_names_no_card_that_is_out_of_the_pack():
    rules = rules_with("pots=qh ace=low without=k,3,4,6,8,10")
    assert "ends at the queen" in texts(rules)["stop"]
    assert "Say I lead the jack of clubs. Whoever has the queen of clubs must play it, and" in teach(rules)[1]


THIRTEEN = rules_with(
    "pots=ah,kh,qh,jh,10h,as,kc,qd,kh+qh+jh,8-9-10,10-j-q-k-a,poker,kitty ante=1,2,3,1,2,3,1,2,3,4,5,6,7 "
    "dealer-ante=2,3,4,2,3,4,2,3,4,5,6,7,8 kitty-ante=2 free-stake=2 without=2,3,7d pass-fine=1 "
    "first-lead=black widow-owner=left won-by=holding"
)


def test_the_mat_has_each_pot_with_its_ante():
    page = render_rule_sheet(replace(PRESETS["british"], kitty_ante=3), "british")
    mat = re.sub("<[^>]+>", " ", page.split('class="mat"')[1].split("</section>")[0]).split()
    assert " ".join(mat).endswith("J♠ Play it to win. Kitty Go out to win. Ante 3.")


@pytest.mark.slow
@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_the_sheet_prints_on_three_pages_with_room_for_chips():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.emulate_media(media="print")
        for name, rules in {**PRESETS, None: THIRTEEN}.items():
            page.set_content(render_rule_sheet(rules, name, ["W" * 40] * (0 if name else 9)))
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3, (name, paper)
            for place in page.locator(".mat div").all():
                box = place.bounding_box()
                assert min(box["width"], box["height"]) * 25.4 / 96 >= 45  # a casino chip is 39 mm across
