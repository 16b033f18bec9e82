"""The rule book's index: from a question, as a family would ask it, to the ruling that answers it.

questions.txt has examples for each ruling, and some that none answers. Each word and each pair of words in a
question counts toward a ruling by how much commoner it is in that ruling's examples than in all: naive Bayes.
"look" beside "widow" is common only under widow-look, so that wins by far. The likest single example adds a
little. A narrow win gives no verdict.
"""

import math
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

from michigan_cli.game.cards import SUIT_WORDS, spelled_card, spoken_name
from michigan_cli.game.errors import Refusal
from michigan_cli.game.text import echo, fold, listed, slips_for
from michigan_cli.wording.rule_book import TOPIC_NAMES
from michigan_cli.wording.rulings import QUESTIONS

# Each line is a word of the index, then other ways to say it. An underscore joins the words of a phrase.
_SAME = """
widow dummy dead_hand spare_hand extra_hand blind_hand ghost_hand spare_pile extra_pile spare_cards
widow kitty_hand blind spare ghost unused_hand leftover_hand face_down_hand mystery_hand dummy_hand
widow widow_hand dead_pile face_down_pile
boodle horse money_card pay_card paying_card chip_card prize_card bonus_card boodle_card pot_card
boodle ace_of_heart king_of_club queen_of_diamond jack_of_spade
kitty jackpot kittie
pot pool pile compartment cup tray board mat layout middle centre center space spot section
chip counter penny pennies coin token matchstick money cash nickel quarter winnings dime cent
ante stake buy_in chip_in put_in pay_in
deal dealt dealing
misdeal misdealt redeal redealt re_deal mis_deal missdeal deal_again reshuffle redo deal_over
pack deck
sell sold sale seller flog auction
bid bidder offer outbid
buy bought buyer purchase
swap exchange trade
lead led leader start begin began open kick_off starter
run sequence string chain
colour color red black
suit heart club diamond spade
nobody no_one noone none no_body neither
not dont doesnt didnt isnt wasnt hasnt havent wont never hadnt arent
cannot cant can_not unable couldnt
must have_to has_to got_to need_to needs_to forced obliged compulsory gotta required mandatory
must supposed_to
have has had got hold held ive
win won winner champion
take took taken collect claim grab scoop pick_up
pay paid cost owe
play lay laid put_down
last final
left leftover left_over remaining remain
carry roll rollover accumulate
again twice second_time
wrong incorrect mistake accident accidentally error mess muddle illegal wrongly botch goof oops
forgot forget forgotten miss overlook neglect
cheat renege revoke hid hide withhold withheld held_back hold_back kept_back lied sat_on sandbag
fine penalty forfeit punish punishment offence offense foul
player people person folk kid children
join arrive newcomer latecomer new_player turn_up show_up new_person
leave quit go_home sit_out drop_out going_home went_home leaver quitter goes_home sat_out bed
end finish over done
night evening tonight session
hand round
out go_out goes_out went_out gone_out going_out
tip advice strategy tactic trick smart clever wise
king queen jack knave
lowest low smallest lower bottom smaller
highest high higher bigger top
look peek see saw seen peep glance
change switch different other another
same equal identical tie match
everyone everybody all_of_us
go goes went gone
share split divide cut portion
someone somebody he she they him her dad mom mum sue joe ann bob grandma grandpa gran grandad nan nana
can allowed may legal ok okay permitted
two three four five six seven eight nine ten
flush straight full_house of_a_kind pair trips
bet raise fold bluff wager
drop flip expose face_up floor
broke bankrupt bust skint
"""
_EMPTY = "the a an is it to of and do does i we you my that this be are was for so just his her"
_SAYS_NOTHING = {*_EMPTY.split(), "who", "what", "why", "how", "when", "about", "really", "now"}
_TO_CHANGE_A_RULE = re.compile(
    r"\b(how (do|can|would|could|to)( \w+)?|(can|could) we) "
    r"(change|set|(turn|switch) (on|off)|make|alter|allow|raise|lower|reduce|increase)\b"
    r"(?! (suit|colou?r|seat|chair|hand))"
    r"|\b(house rule|setting)"
)

NO_RULING = "none"
# Scores are natural logarithms. The figures were chosen by leaving each writer's examples out in turn.
_SMOOTHING = 2.0
_LIKENESS = 0.3  # the weight of the one likest example
_BENEFIT_OF_THE_DOUBT = 2.5  # for no ruling
_SURE_BY = 0.7  # the lead that a verdict needs
_NEAR, _LEAST = 3.0, 0.5  # a question is offered if it is this near the best, and scores this much
_COMMON_WORD = 20  # a word with this many uses keeps its meaning beside a player called Will or Jack
_EXAMPLE_PLAYERS = ("dad", "mom", "mum", "sue", "joe", "ann", "bob", "grandma")
_MOST_NEAR, _MOST_WORDS, _LONGEST_PHRASE = 3, 60, 3


class Lookup(NamedTuple):
    ruling: str | None  # only if it is sure
    nearest: list[str]  # rulings, best first
    topics: list[str]  # likewise
    standing: str | None = None  # for a question about how things stand, like "winning", if it is sure


def look_up(question: str, names: Iterable[str] = ()) -> Lookup:
    """What the rule book has for a question.

    `names` are the players'. A topic's own name finds just that topic, and a ruling's id that ruling.
    """
    word = fold(question).strip("?").removeprefix("the ")
    forms = word, f"{word}s", word.removesuffix("s"), word.removesuffix("ing")
    if topics := [name for name in TOPIC_NAMES if name in forms]:
        return Lookup(None, [], topics)
    if word in QUESTIONS:
        return Lookup(word, [word], [QUESTIONS[word].topic])
    if not set(_words(question)) - _SAYS_NOTHING:
        return Lookup(None, [], [])
    return _weighed(_index().scores(question, names))


def _weighed(scores: Mapping[str, float]) -> Lookup:
    best, second, *_ = ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    near = [name for name in ranked if scores[name] > max(_LEAST, scores[best] - _NEAR)]
    nearest = [name for name in near if name in QUESTIONS][:_MOST_NEAR]
    is_sure = best in near and scores[best] - scores[second] >= _SURE_BY
    return Lookup(
        best if is_sure and best in QUESTIONS else None,
        nearest,
        list(dict.fromkeys(QUESTIONS[name].topic for name in nearest)),
        best[1:] if is_sure and best.startswith("?") else None,
    )


def asks_to_change(question: str) -> bool:
    return bool(_TO_CHANGE_A_RULE.search(fold(question)))


def not_in_the_book(question: str) -> Refusal:
    return Refusal(
        f"The rule book has nothing on {echo(question)}.", f"Ask about {listed(TOPIC_NAMES, 'or')}."
    )


def read_examples(text: str) -> Iterator[tuple[str, str]]:
    """Each question of the file, after the ruling that it stands under."""
    ruling = NO_RULING
    for line in text.splitlines():
        if line.startswith("["):
            ruling = line.strip("[]")
        elif line and not line.startswith("#"):
            yield ruling, line


@cache
def _index() -> "Index":
    text = (files("michigan_cli.wording") / "questions.txt").read_text(encoding="utf-8")
    return Index([*read_examples(text), *((name, about.question) for name, about in QUESTIONS.items())])


class Index:
    """The examples in SQLite's full-text search, which counts where words stand together."""

    def __init__(self, examples: Sequence[tuple[str, str]]) -> None:
        said = [(ruling, _words(question)) for ruling, question in examples]
        self._very = {_anyone(words): ruling for ruling, words in said}
        self._used = Counter(word for _, words in said for word in words)
        self._stems = _stems_of({*self._used, *_words(_SAME), *_EMPTY.split()})
        self._same = {
            tuple(self._stems[word] for word in _words(phrase)): self._stems[first]
            for first, *others in map(str.split, _SAME.strip().splitlines())
            for phrase in (first, *others)
        }
        self._phrase_starts = {phrase[0] for phrase in self._same if phrase[1:]}
        self._empty = {self._stems[word] for word in _EMPTY.split()}
        self._sizes = Counter[str]()
        for ruling, words in said:
            self._sizes[ruling] += len(words)
        # A room asks from its own thread.
        self._table = sqlite3.connect(":memory:", check_same_thread=False)
        self._table.execute("CREATE VIRTUAL TABLE example USING fts5(ruling UNINDEXED, said, meant, kept)")
        self._table.executemany(
            "INSERT INTO example VALUES (?, ?, ?, ?)",
            ((ruling, *map(" ".join, self._forms(words, self._stems))) for ruling, words in said),
        )

    def _forms(
        self, words: Sequence[str], stems: Mapping[str, str]
    ) -> tuple[list[str], list[str], list[str]]:
        """The stems; the same in the index's words, between two marks; and those less the empty ones."""
        said, meant, at = [stems[word] for word in words], [], 0
        while at < len(said):
            size = _LONGEST_PHRASE if said[at] in self._phrase_starts else 1
            while size > 1 and (at + size > len(said) or tuple(said[at : at + size]) not in self._same):
                size -= 1
            meant.append(self._same.get(tuple(said[at : at + size]), said[at]))
            at += size
        return said, ["0", *meant, "1"], [word for word in meant if word not in self._empty]

    def _searches(self, words: Sequence[str]) -> set[str]:
        said, meant, kept = self._forms(words, _stems_of(words))
        near = (sorted((word, later)) for at, word in enumerate(kept) for later in kept[at + 1 : at + 4])
        return {
            *(f'said: "{word}"' for word in said),
            *(f'meant: "{word}"' for word in meant[1:-1]),
            *(f'meant: "{word} {following}"' for word, following in pairwise(meant)),
            *(f'kept: NEAR("{word}" "{other}", 2)' for word, other in near if word != other),
        }

    def scores(self, question: str, names: Iterable[str] = ()) -> dict[str, float]:
        """How well each ruling fits a question.

        A question that is itself an example gets that example's ruling.
        """
        people = {word for name in names for word in _words(name) if self._used[word] < _COMMON_WORD}
        words = [
            "someone" if word in people else self._mended(word) for word in _words(question)[:_MOST_WORDS]
        ]
        if very := self._very.get(_anyone(words)):
            return {ruling: _NEAR + _LEAST if ruling == very else 0.0 for ruling in self._sizes}
        searches, whole, scores = self._searches(words), self._sizes.total(), dict.fromkeys(self._sizes, 0.0)
        for search in searches:
            rows = self._table.execute("SELECT ruling FROM example WHERE example MATCH ?", (search,))
            found = Counter(ruling for (ruling,) in rows)
            # A few sightings prove less than many.
            in_all = found.total()
            if not in_all:
                continue
            doubt = _SMOOTHING / math.sqrt(in_all)
            for ruling, size in self._sizes.items():
                times_as_common = found[ruling] / size * whole / in_all
                scores[ruling] += math.log((times_as_common + doubt) / (1 + doubt)) / math.sqrt(len(searches))
        for ruling, likeness in self._likeness(searches).items():
            scores[ruling] += _LIKENESS * likeness / math.sqrt(len(searches))
        scores[NO_RULING] += _BENEFIT_OF_THE_DOUBT
        return scores

    def _likeness(self, searches: Iterable[str]) -> dict[str, float]:
        """How far each ruling's likest example stands out among the likest of all, by SQLite's BM25."""
        any_of = " OR ".join(sorted(search for search in searches if "NEAR" not in search))
        query = "SELECT ruling, -rank FROM example WHERE example MATCH ? ORDER BY rank LIMIT 40"
        least_first = self._table.execute(query, (any_of,)).fetchall()[::-1]
        return {ruling: likeness - least_first[0][1] for ruling, likeness in least_first}

    def _mended(self, word: str) -> str:
        """The word, with a slip put right. A short word that is changed is just another word."""
        if word in self._used or not word[4:]:
            return word
        common = (
            known for known, times in self._used.items() if times > 5 and abs(len(known) - len(word)) < 2
        )
        return max(slips_for(word, common), key=self._used.__getitem__, default=word)


def _anyone(words: Iterable[str]) -> tuple[str, ...]:
    return tuple("someone" if word in _EXAMPLE_PLAYERS else word for word in words)


def _words(text: str) -> list[str]:
    """Which suit is named matters to no ruling, but that two are may: "can I lead clubs after hearts"."""
    typed = re.findall("[a-z0-9♣♦♥♠]+", fold(text).replace("'", ""))
    words = [part for word in typed for part in _spelled_out(word)]
    suits = {suit for suit in SUIT_WORDS if suit in words or suit[:-1] in words}
    return [*words, "twosuits"] if len(suits) == 2 else words


@cache
def _spelled_out(word: str) -> list[str]:
    """A word as the index has it.

    No ruling asks which number it was. `as` and `ah` are more likely words than aces.
    """
    if word.isdigit():
        return ["two"]
    card = spelled_card(word) if len(word) < 4 and word not in ("as", "ah") else None
    return spoken_name(card).split() if card else re.findall("[a-z0-9]+", word)


def _stems_of(words: Iterable[str]) -> dict[str, str]:
    """The words' stems, by the Porter stemmer, which SQLite has."""
    listing = list(words)
    with closing(sqlite3.connect(":memory:")) as table:
        table.execute("CREATE VIRTUAL TABLE word USING fts5(text, tokenize=porter)")
        table.execute("CREATE VIRTUAL TABLE stem USING fts5vocab(word, instance)")
        table.executemany("INSERT INTO word(rowid, text) VALUES (?, ?)", enumerate(listing))
        return {listing[row]: stem for row, stem in table.execute("SELECT doc, term FROM stem")}
