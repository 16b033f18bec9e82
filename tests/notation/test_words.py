import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from michigan_cli.game.errors import Misuse
from michigan_cli.notation.words import quote, shell_quote, split_line
from tests.support.nights import line_of

WORDS = st.text(st.characters(exclude_categories=["Cc", "Cs"]), min_size=1, max_size=20)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("claim qd O'Brien # at last", ["claim", "qd", "O'Brien"]),
        ('rename bob "Bob #2"', ["rename", "bob", "Bob #2"]),
        ('new "Al ""Ace"" B" C', ["new", 'Al "Ace" B', "C"]),
        ("new “Mary Ann” O’Brien", ["new", "Mary Ann", "O'Brien"]),
        ('settle "Bob, Jr"=2', ["settle", "Bob, Jr=2"]),
        ("\tsettle\u00a02  0 ", ["settle", "2", "0"]),
        ("join Al –now", ["join", "Al", "--now"]),
    ],
)
def test_splitting(line, words):
    assert split_line(line) == words


@given(st.lists(WORDS, max_size=4))
def test_quoted_words_survive_the_prompt_and_a_shell(words):
    assert split_line(" ".join(map(quote, words))) == words
    assert shlex.split(" ".join(map(shell_quote, words))) == words


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('join "Mary Ann', "never closed"),
        ("claim qd al --hnad 2", "Did you mean --hand"),
        ("claim qd al --hand", "needs a value"),
        ("claim qd al --hand 1 --hand 2", "given twice"),
        ("join Al --now=yes", "takes no value"),
        ("join " + "x" * 5000, "longer than"),
    ],
    ids=range(6),
)
def test_misuse_names_its_cause(line, cause):
    with pytest.raises(Misuse, match=cause):
        line_of(line)
