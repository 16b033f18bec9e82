"""What a sentence means, and that nothing else enters anything."""

from random import Random

import pytest

from michigan_cli.game.errors import Refusal
from michigan_cli.game.requests import Pay
from michigan_cli.notation import phrasings
from michigan_cli.notation.hearing import readings_of
from michigan_cli.notation.meant import Occasion
from michigan_cli.notation.patterns import all_phrasings, rows_of, words_of_the_phrasings
from michigan_cli.notation.scene import scene_of
from michigan_cli.notation.table_talk import Talk
from michigan_cli.notation.talk_tokens import tokens_of
from tests.support.nights import TODAY, night, reading
from tests.support.understanding import SCENES

PLAY, LEFT, OVER, TRIPOLEY, BRITISH = SCENES.values()
DUE = [Pay("Joe", "Dad", "0.25"), Pay("Joe", "Mom", "1.00"), Pay("Joe", "Grandma", "1.00")]


def talk(before, line):
    ledger = night(before) if isinstance(before, str) else before
    return Talk(line, Occasion(ledger, TODAY, ledger.state.end is not None, True, lambda: DUE))


def meaning(before, line, answers=()):
    heard, left = talk(before, line), list(answers)
    assert heard.is_entry, heard.not_understood().cause
    commands = heard.commands(lambda question, read: read(left.pop(0)))
    assert not left
    return " ; ".join(commands)


@pytest.mark.parametrize(
    ("before", "said", "means"),
    [
        (PLAY, "dad got the queen", "claim qd Dad"),
        (PLAY, "the ace is sue's", "claim ah Sue"),
        (PLAY, "OK, Mum’s just played the King of Clubs!", "claim kc Mom"),
        (PLAY, "jack to sue, king to dad", "claim js=Sue kc=Dad"),
        (PLAY, "the red queen was won by gran", "claim qd Grandma"),
        (PLAY, "sue had the king last hand", "fix 2 kc=Sue"),
        (PLAY, "joe had 3 left in hand 2", "fix 2 Joe=3"),
        (PLAY, "two hands ago dad dealt and mom bought the widow for 2", "fix 1 dealer=Dad widow=Mom:2"),
        (PLAY, "oops, joe had three", "fix 2 Joe=3"),
        (PLAY, "dad got the queen in hand 3", "claim qd Dad"),
        (PLAY, "widow joe 3", "auction Joe 3"),
        (PLAY, "joe buys the dummy for 3", "auction Joe 3"),
        (PLAY, "sue sold the spare hand to dad for a chip", "auction Dad 1"),
        (PLAY, "dad paid sue 4 for the widow", "auction Dad 4"),
        (PLAY, "sue swaps", "swap"),
        (PLAY, "sorry, dad had the queen this hand", "claim qd Dad"),
        (PLAY, "dad deals and dad swaps", "dealer Dad ; swap"),
        (f"{PLAY}\nclaim kc sue", "dad deals next", "dealer Dad --next"),
        (PLAY, "joe is out, 2,3,1,4", "settle Joe=0 Dad=2 Mom=3 Sue=1 Grandma=4"),
        (PLAY, "joe is out for the night", "leave Joe"),
        (PLAY, "Kate is here", "join Kate"),
        (PLAY, "uncle nick joins", "join Nick"),
        (TRIPOLEY, "poker bets were ann 2, bob 1", "bet Ann=2 Bob=1"),
        (PLAY, "the dealer took the widow", "swap"),
        (PLAY, "sue keeps her own hand", "keep"),
        (PLAY, "joe's out", "settle --out Joe"),
        (PLAY, "mom has no cards left, everyone else has 2", "settle Dad=2 Mom=0 Sue=2 Joe=2 Grandma=2"),
        (PLAY, "dad played the ace and went out", "settle --out Dad ah=Dad"),
        (PLAY, "joe bought the widow for 3 and got the king", "auction Joe 3 ; claim kc Joe"),
        (TRIPOLEY, "bob is out, ann 2 cy 3", "settle Bob=0 Ann=2 Cy=3"),
        (TRIPOLEY, "cy went out and left ann with 5 and bob with 2", "settle Cy=0 Ann=5 Bob=2"),
        (TRIPOLEY, "ann has the king and the queen", "claim kh+qh Ann"),
        (TRIPOLEY, "bob got the 8 9 10 and the ten", "claim 8-9-10=Bob th=Bob"),
        (TRIPOLEY, "ann and bob split the poker", "claim poker=Ann poker=Bob"),
        (TRIPOLEY, "ann and cy bet 2 each", "bet Ann=2 Cy=2"),
        (BRITISH, "cy wins the kitty", "settle --out Cy"),
        ("new Ann Bob --rules british", "1 on the ace and 1 on the king", "stake ah=1 kc=1"),
        (PLAY, "grandma leaves", "leave Grandma"),
        (PLAY, "mom and dad are going home after this hand", "leave Mom --next ; leave Dad --next"),
        (PLAY, "kate joins", "join Kate"),
        (
            PLAY,
            "deal McCoy in between dad and grandma with forty chips",
            "join McCoy --after Grandma --chips 40",
        ),
        (LEFT, "joe is back", "join Joe"),
        (PLAY, "seat joe after dad", "seat Joe --after Dad"),
        (PLAY, "dad moves to joe's right", "seat Dad --after Sue"),
        (PLAY, "set chips 50", "set chips=50"),
        (PLAY, "chips are worth 10 cents each", "set chip-value=0.10"),
        (PLAY, "raise the ante to 2", "set ante=2"),
        (PLAY, "joe needs 20 chips", "rebuy Joe 20"),
        (PLAY, "joe borrowed twenty five from dad", "lend Dad Joe 25"),
        (PLAY, "joe pays everyone a chip", "penalty Joe all 1"),
        (PLAY, "fine joe 2 to mom for cheating", "penalty Joe Mom 2"),
        (PLAY, "it's joe's deal", "dealer Joe"),
        (PLAY, "deal again", "misdeal"),
        (PLAY, "scratch that", "undo"),
        (PLAY, "let's call it a night", "end"),
        (OVER, "joe paid mom", "paid Joe Mom"),
        (OVER, "joe gave mom a dollar", "paid Joe Mom 1.00"),
        (OVER, "joe paid mom and dad", "paid Joe Dad 0.25 ; paid Joe Mom 1.00"),
        (LEFT, "grandma got 3.75 from joe", "paid Joe Grandma 3.75"),
        ('new "Mary Ann" Bo', "mary ann got the queen", 'claim qd "Mary Ann"'),
        # A seated player's name wins over a word.
        ("new Jack Will May", "jack got the jack", "claim js Jack"),
        ("new Jack Will May", "will is out, may 2, jack 3", "settle Will=0 May=2 Jack=3"),
        ("new Ace Nobody Chip", "nobody got the ace of hearts", "claim ah Nobody"),
        ("new Samantha Bo", "sam joins", "join Sam"),
    ],
)
def test_a_sentence_is_the_command_that_it_means(before, said, means):
    assert meaning(before, said) == means


@pytest.mark.parametrize(
    ("before", "said", "answers", "means"),
    [
        (PLAY, "someone got the queen", ["dad"], "claim qd Dad"),
        (PLAY, "dad won a boodle", ["k"], "claim kc Dad"),
        (PLAY, "joe took the widow", ["4"], "auction Joe 4"),
        (PLAY, "the widow went for 3", ["mom"], "auction Mom 3"),
        (PLAY, "joe needs more chips", ["10"], "rebuy Joe 10"),
        (PLAY, "joe is fined 2", ["everyone"], "penalty Joe all 2"),
        (PLAY, "mom went out last hand", ["2"], "fix 2 Mom=0 Grandma=2"),
        (PLAY, "sorry, dad got the king", ["2"], "fix 2 kc=Dad"),
        (PLAY, "sorry, dad got the king", ["3"], "claim kc Dad"),
        (f"{PLAY}\nclaim kc sue", "actually dad got the king", ["3"], "fix 3 kc=Dad"),
        (PLAY, "sue had the king", ["2"], "fix 2 kc=Sue"),
        (PLAY, "wait, joe has 1 card left", ["2"], "fix 2 Joe=1"),
        (PLAY, "dad deals and sue takes the widow", ["two"], "dealer Dad ; auction Sue 2"),
        ("new Ann Bo", "ann has one card left", ["bo"], "settle Ann=1 Bo=0"),
        (PLAY, "kate joins next hand", ["3"], "join Kate"),
        (PLAY, "kate joins next hand", ["4"], "join Kate --next"),
    ],
)
def test_a_missing_name_or_figure_is_asked_for(before, said, answers, means):
    assert meaning(before, said, answers) == means


@pytest.mark.parametrize(
    ("before", "said", "cause"),
    [
        (PLAY, "dad paid mom", "said of chips"),
        (LEFT, "dad paid mom 3", "said of chips"),
        (PLAY, "mom swaps", "Sue's to swap"),
        (PLAY, "dad got the king of hearts", "not a boodle"),
        (PLAY, "dad got the queen, sue got the queen", "contradicts"),
        (PLAY, "dad played the queen and sue gets it", "two players"),
        (PLAY, "dad got the queen in hand 7", "no such hand"),
        (PLAY, "joe sits between dad and sue", "side by side"),
        (f"{PLAY}\nrebuy joe 20", "sorry, joe needs 30 chips", "last rebuy"),
        (PLAY, "dad deals and sue swaps", "Dad's to swap"),
        (OVER, "mom paid up", "no payment from Mom"),
        ("new Dana Dane Bo", "dan got the queen", "Dana or Dane"),
        ("new Ann Bo --rules newmarket", "bo took the widow", "nobody may"),
    ],
)
def test_a_sentence_that_cannot_be_so_is_refused_with_the_cause(before, said, cause):
    with pytest.raises(Refusal, match=cause):
        meaning(before, said)


@pytest.mark.parametrize(
    ("said", "why", "offer"),
    [
        ("wait, I had the king", '"I" could be anyone', None),
        ("she got the queen", '"she" could be anyone', None),
        ("dad didn't get the queen", "did not happen", None),
        ("maybe dad got the queen", "unsure", None),
        ("dad got a queen", '"queen"', None),
        ("dad played hearts", '"hearts"', None),
        ("joe needs the 7", '"7"', None),
        ("tom got the queen", '"tom"', None),
        ("mom is out, everyone but dad has 2", '"but"', None),
        ("dad got the queen?", "question", "claim qd Dad"),
        ("dad got the queen, right", "question", "claim qd Dad"),
        ("dad got the qeen", '"qeen"', "claim qd Dad"),
        ("joe had 3 not 4 last hand", "did not happen", "fix 2 Joe=3"),
        ("nobody got the ace last hand", "did not happen", "fix 2 ah=none"),
        ("nobody wants the widow", "did not happen", "keep"),
    ],
)
def test_any_other_line_says_why_it_enters_nothing_and_guesses_only_with_every_word(said, why, offer):
    heard = talk(PLAY, said)
    refusal = heard.not_understood()
    assert not heard.is_entry and why in refusal.cause
    assert refusal.hint == f"Did you mean {offer}?" if offer else "Did you mean" not in refusal.hint


@pytest.mark.parametrize(
    "said",
    [
        *(
            "dad missed the queen",
            "dad wants the queen",
            "joe 20",
            "joe is done",
            "joe's friend got the queen",
        ),
        *(
            "the pizza joins",
            "music is playing",
            "dinner is in",
            "dad is called upstairs",
            "joe left by mistake",
        ),
        *("kate joins --next", "kate joins and tim joins", "scratch that and end the night"),
        "joe is out, dad 2, mom 3, sue has the ace left",
        "dad got the queen this hand, sue had the king last hand",
        "last hand sue had the king, now dad got the queen",
        "sue had the king last hand and joe is out",
        "joe left dad 3 cards",
        "dad got the queen next hand",
        "mom is out, 3 for dad and sue and joe 2",
        "ok " * 60 + "dad got the queen",
    ],
)
def test_a_line_that_only_looks_like_an_entry_is_none(said):
    assert not talk(PLAY, said).is_entry


def test_a_name_that_is_also_a_word_makes_no_list_of_names():
    assert not talk("new Theo May Will", "theo may leave").is_entry
    assert meaning("new Theo May Will Bo", "theo and may leave") == "leave Theo ; leave May"


def test_nobody_is_no_newcomer():
    with pytest.raises(Refusal, match="no name"):
        meaning(PLAY, "somebody joins", ["nobody"])


def test_a_family_name_is_not_the_start_of_another():
    assert not talk("new Grandpa Bo", "gran got the queen").is_entry


def test_a_night_file_takes_no_table_talk():
    lines = ["dad got the queen", "kate joins", "seat joe after dad", "set chips 50"]
    assert [len(reading(f"{PLAY}\n{line}").problems) for line in lines] == [1] * 4


# The whole table of phrasings

ENTRIES = phrasings.OF_A_HAND | phrasings.COMMANDS_MEANT
FILLINGS = {
    "POT": ["the queen", "ace of hearts"],
    "N": ["2", "three"],
    "MONEY": ["0.50"],
    "NEW": ["kate"],
    "PROPER": ["Kate"],
    "RANKS": ["kings"],
}


def spoken(choice, rng):
    """The words of one way through a phrasing."""
    words = []
    for piece in rng.choice(choice):
        if not isinstance(piece, str) or piece[0] == "<":
            words += spoken(rows_of(phrasings.PARTS[piece[1:-1]]) if isinstance(piece, str) else piece, rng)
        else:
            words += (
                rng.choice(FILLINGS.get(piece, ["dad", "mom", "sue"])).split() if piece.isupper() else [piece]
            )
    return words


def sentences(seed, each):
    rng = Random(seed)
    for text in ENTRIES.values():
        for row in rows_of(text):
            yield from (spoken((row,), rng) for _ in range(each))


def test_every_phrasing_can_be_heard():
    """It cannot if it has a word that is replaced or left out before the matching."""
    scene, rng = scene_of(night(PLAY), TODAY), Random(1)
    for text in (
        *ENTRIES.values(),
        *phrasings.STANDING.values(),
        *phrasings.DENIED.values(),
        *phrasings.ASIDES.values(),
    ):
        for row in rows_of(text):
            lines = [" ".join(spoken((row,), rng)) for _ in range(6)]
            assert any(readings_of(tokens_of(line.split(), scene), all_phrasings()) for line in lines), lines


def test_no_phrasing_has_a_word_that_never_reaches_it():
    replaced = {word for line in phrasings.WORDS["same"].splitlines() for word in line.split()[1:]}
    gone = {*phrasings.WORDS["small"].split(), *phrasings.WORDS["correcting"].split(), *replaced}
    assert words_of_the_phrasings() & gone == set()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_a_denial_a_question_mark_or_an_unknown_word_put_in_enters_nothing(seed):
    ledger, rng, tried = night(PLAY), Random(seed), 0
    bars = [
        phrasings.WORDS["denials"].split(),
        phrasings.WORDS["doubts"].split(),
        ["I", "she", "he"],
        ["?"],
        ["zorp", "soup", "lost"],
    ]
    for words in sentences(seed, 2):
        if not talk(ledger, " ".join(words)).is_entry:
            continue
        tried += 1
        for bar in map(rng.choice, bars):
            at = rng.randrange(len(words) + 1)
            line = " ".join([*words[:at], bar, *words[at:]])
            assert not talk(ledger, line).is_entry, line
    assert tried > 200


@pytest.mark.slow
def test_whatever_is_heard_becomes_commands_or_a_refusal():
    def ask(question, read):
        return read(rng.choice(["mom", "2", "3", "qd"]))

    rng, written = Random(3), 0
    for ledger in map(night, (PLAY, OVER, f"{PLAY}\nclaim kc sue")):
        for words in sentences(3, 1):
            heard = talk(ledger, " ".join([*words, rng.choice(["", "", "last hand", "sorry", "next hand"])]))
            try:
                written += len(heard.commands(ask)) if heard.is_entry else not heard.not_understood().cause
            except Refusal:
                continue
    assert written > 100
