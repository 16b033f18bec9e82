"""Nobody peeks. Random nights are played from the screens, and all that each phone is sent is searched."""

import re
from collections import Counter
from functools import cache, reduce
from html import unescape
from itertools import count
from operator import or_
from random import Random
from urllib.parse import unquote

import pytest

from michigan_cli.game import cards
from michigan_cli.game.cards import PACK, code, each
from michigan_cli.wording.rule_book import teach, topics
from tests.support.nights import NAMES
from tests.support.phones import ALICE, BOB, current_night

SEED = 8_675_309_123
FIXED_FILES = ("", "board", "room.js", "room.css", "qr.svg")
_CODES = re.compile(r"(?<![\w.])(?:(?:10|[2-9tjqka])+[cdhs])+(?!\w)", re.IGNORECASE)
_LABELS = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")
_NAMES = re.compile(rf"(?:{'|'.join(cards.RANK_WORDS)})(?: of |-)(?:{'|'.join(cards.SUIT_WORDS)})")
_NOTICES = re.compile(r'<p id="(?:notice|errand)-.*?</p>', re.DOTALL)
_DRAWN = re.compile(r'<b>(\w+)</b><svg[^>]*><use href="#suit-(\d)"')
# What only reads like a card: the grid's blank boxes, outlines, table cells, addresses and the word "as".
_BLANK = re.compile(
    r'<label><input [^>]*value="..">.*?</label>| d="[^"]*"|</?t[dh]\b|'
    r'data-asks|id="ask-\d+"|data-question="[^"]*"|held-\w{12}-|"sure":"\w+"|'
    r"seat=[\w-]{32}|[\w.]+:\d+\S*|/\w{8}/|\b[Aa]s "
)


def cards_named(text):
    return reduce(or_, map(_cards_in_line, set(text.splitlines())), 0)


@cache
def _cards_in_line(line):
    """In any of the ways that the program writes a card."""
    text = _BLANK.sub("", unquote(unescape(line)))
    drawn = [rank + cards.SUIT_LETTERS[int(suit)] for rank, suit in _DRAWN.findall(text)]
    words = [*_CODES.findall(text), *_LABELS.findall(text), *_NAMES.findall(text), *drawn]
    return sum({card for word in words for card in cards.spelled_cards(word)})


def without_earlier_hands(text, hand):
    for number in range(1, hand):
        runs = rf'<ol id="runs-{number}">.*?</ol>'
        history = rf'<li class="hand-number">Hand {number}</li>.*?(?=<li class="hand-number">|</ol>)'
        notices = rf'<p id="\w+-\d+" data-speak>\s*<span class="[\w-]+">Hand {number}\b.*?</p>'
        text = re.sub(f"{runs}|{history}|{notices}", "", text, flags=re.DOTALL)
    return text


def search(phone, state, once_played):
    """Returns the phone's own cards that were found, to show that the search finds cards."""
    hand, text = state.hand, without_earlier_hands("\n".join(phone.heard), state.hand.number)
    for _, card in state.settled[-1].plays if state.settled and not hand.open else ():
        text = text.replace(f" leads {cards.label(card)}", "")  # the last entry is still that hand's
    phone.heard.clear()
    own = hand.cards.get(phone.seat, 0)
    public = sum({card for win in hand.wins for card in each(win.cards)} | {card for _, card in hand.plays})
    for pot in hand.table.rules.pots:
        public |= sum(pot.cards)
    if phone.seat is None:
        public |= sum(cards.spelled_cards("ah kc qd js"))  # the ornament over the names
    # A correction names the cards to take up again, which the whole table has seen.
    assert not cards_named("\n".join(_NOTICES.findall(text))) & ~(own | public | once_played)
    text = _NOTICES.sub("", text)
    found = cards_named(text)
    assert not [line for line in text.splitlines() if _cards_in_line(line) & ~(own | public)]
    piles = [
        *(held for seat, held in hand.cards.items() if seat != phone.seat),
        PACK - sum(hand.cards.values()),
    ]
    numbers = {SEED, *piles, *(pile & ~hand.play.played for pile in piles if hand.play)}
    assert not {str(number) for number in numbers if number > 10**6} & set(re.findall(r"\d+", text))
    return found & own & ~public


def filled_in(form, phone, state, rng):
    hand = state.hand
    if form["do"] == "holds":
        others = [
            hand.cards.get(seat, 0) for seat in state.roster.people(hand.table.seats) if seat != phone.seat
        ]
        free = each(PACK & ~sum(others) & ~hand.put_down)
        return form | {"cards": list(map(code, rng.sample(free, hand.size(phone.seat))))}
    if form["do"] == "bet":
        return form | {"amounts": {phone.seat: 1}}
    return {"chips": 9} | form if form["do"] == "bid" else form


def tap_something(phones, state, rng):
    """Mostly what moves the hand on, and now and then a correction."""
    offered = [(phone, tap) for phone in phones for tap in phone.screen.taps + phone.screen.forms]
    for phone in phones:
        if "bet" in phone.screen.opens:
            offered.append((phone, {"do": "bet"}))
        if phone.seat in state.hand.cards and not state.new.program_deals:
            offered.append((phone, {"do": "holds", "seat": phone.seat}))
    sideways = [
        tap["do"] in ("take-back", "bet", "heard")
        or (tap["do"] == "bid" and tap.get("chips") != 0)
        or (tap["do"] == "holds" and phone.seat in state.hand.cards)
        for phone, tap in offered
    ]
    ((phone, tap),) = rng.choices(offered, [0.1 if each else 1 for each in sideways])
    if phone.send(**filled_in(tap, phone, state, rng))[0] == 202:
        phone.heard.remove(f"html: {phone.screen.html}")  # which is as it was, and has been searched
        phone.choose()


def be_nosy(phone, state, rng):
    """Asks for what is not on the screen. A refusal must give nothing away either."""
    others = [seat for seat in state.table.seats if seat != phone.seat]
    card, seat = code(rng.choice(each(PACK))), rng.choice(others)
    assert phone.send("lead", seat=seat, card=card)[0] == 409
    assert phone.send("holds", seat=seat, cards=[card])[0] == 409
    if phone.seat is not None and not cards.BY_CODE[card] & state.hand.cards.get(phone.seat, 0):
        assert phone.send("lead", seat=phone.seat, card=card)[0] == 409
    assert phone.read(f"review-{state.hand.number}").status_code == 409
    # The rule book has an example run. It names no card but those that it names with no table at all.
    book, rules = phone.every_sheet().get("rules"), state.table.rules
    if book:
        texts = [*teach(rules), *(topic.text for topic in topics(rules).values())]
        assert not cards_named(book.html) & ~cards_named("\n".join(texts))
        phone.heard.remove(f"sheet: {book.html}")
    phone.read("report")
    phone.heard[-1] = re.sub(r"<style>.*?</style>", "", phone.heard[-1], flags=re.DOTALL)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("people", "computers", "rules", "deal"),
    [
        (2, 1, "michigan", False),
        (3, 2, "tripoley", False),
        (2, 2, "british", False),
        (1, 3, "michigan-rummy", True),
        (3, 0, "tripoley", True),
        (2, 3, "rummoli", True),
        (9, 0, "michigan", True),
    ],
)
def test_no_byte_holds_a_hidden_card_the_widow_or_the_seed(
    room_of, michigan, monkeypatch, people, computers, rules, deal
):
    monkeypatch.setattr("michigan_cli.night.phones.PATIENCE_SECONDS", 10**6)
    options = f"--computers {computers} --rules {rules} --level steady --seed {SEED}"
    room = room_of(f"new {' '.join(NAMES[:people])} {options}", deal)
    rng, night = Random(f"{people}{rules}"), current_night()
    seated, watcher, board = room.seat(*range(people)), room.phone(), room.phone()
    fixed = [seated[0].read(path).text for path in FIXED_FILES]
    assert not any(str(SEED) in text for text in fixed)
    streams = {phone: phone.listen(board=phone is board) for phone in (*seated, watcher, board)}
    for phone, stream in streams.items():
        phone.heard.clear()
        stream.next_screen()
    seen = dict.fromkeys(seated, 0)
    slips, played = ["undo", "misdeal"], Counter()
    for step in count():
        if len((state := night.read().state).settled) == (2 if people < 3 else 1):
            break
        played[state.hand.number] |= sum(card for _, card in state.hand.plays)
        played[state.hand.number] |= reduce(or_, (win.cards for win in state.hand.wins), 0)
        assert step < 300, "The screens lead nowhere."
        if rng.random() < 0.3:
            be_nosy(rng.choice(list(streams)), state, rng)
        for phone in streams:
            seen[phone] = seen.get(phone, 0) | search(phone, state, played[state.hand.number])
        if slips and state.hand.open and rng.random() < 0.1:
            michigan(slips.pop(rng.randrange(len(slips))))
        else:
            tap_something(seated, state, rng)
        catch_up(streams.values(), watcher)
        if state.hand.plays and rng.random() < 0.2:
            assert [seated[0].client.get(path).text for path in FIXED_FILES] == fixed
    assert all(seen[phone] for phone in seated)


def catch_up(streams, watcher):
    """Any tap makes the room look, even one that it refuses. No earlier view is then left unread."""
    watcher.send("keep")
    for stream in streams:
        while stream.version < watcher.version:
            stream.next_screen()


def test_a_phone_is_sent_the_same_whatever_the_others_hold(room_of):
    """The search cannot tell a pot's card in a hand from the pot itself. This can."""

    def sent_to_alice(seed, bobs):
        room = room_of(f"new Alice Bob --computers 1 --seed {seed} --name n{seed}", new_code=True)
        alice, bob = room.seat(ALICE, BOB)
        for phone, held in ((bob, bobs), (alice, "4qh 89c 67d 456789ts")):
            phone.tap("holds", seat=phone.seat, cards=list(map(code, cards.spelled_cards(held))))
        screens = alice.look().html + "".join(sheet.html for sheet in alice.every_sheet().values())
        screens += alice.look(board=True).html
        return re.sub(
            rf"n{seed}\b|\d{{16}}|\b[0-9a-f]{{12}}(:\d+:\w+)?|127\.0\.0\.1:\d+(<wbr>)?/\w+", "", screens
        )

    assert sent_to_alice(1, "23678h 2tc 89td 23ks") == sent_to_alice(2, "ah 34567kc 23qad jas")


@pytest.mark.parametrize(
    "text",
    ["card-5h", '["5h"]', "25qh", "5♥", "five of hearts", "five-hearts", '<b>5</b><svg><use href="#suit-2"'],
)
def test_the_search_finds_a_card_however_it_is_written(text):
    assert cards_named(text) & cards.BY_CODE["5h"]
