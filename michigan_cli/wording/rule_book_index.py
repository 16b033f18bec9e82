"""The rule book's index: from a question, as a family would ask it, to the topics that answer it.

A question is reduced to the few words that the index knows. Each cue that then fits adds weight to a topic.
"""

import re
from difflib import get_close_matches

from michigan_cli.game.cards import spelled_card
from michigan_cli.game.errors import Refusal, Suggestion
from michigan_cli.game.text import echo, fold, listed

# Each line is a word of the index, then other ways to say it. An underscore joins the words of a phrase.
_SAME = """
widow dummy dead_hand spare_hand extra_hand blind_hand ghost_hand spare_pile extra_pile spare_cards kitty_hand
boodle horse money_card pay_card paying_card pay_cards money_cards picture_card runner
kitty jackpot
pot pool pile compartment cup tray board mat layout middle centre center
chip counter penny pennies coin token match matchstick money cash p
ante antes stake buy_in
deal dealt dealing shuffle cut
misdeal misdealt redeal re_deal mis_deal deal_again
pack deck
auction bid bidder sell sold sale seller buy bought buyer
swap exchange trade switch_hands
lead led leader
start begin began open kick_off
run sequence
next following after higher
stop stopper stopped
restart start_again lead_again new_run new_suit
colour color red black
suit heart club diamond spade
nobody no_one noone none no_body neither
cannot cant can_not unable couldnt
not dont doesnt didnt isnt wasnt hasnt havent wont never no without
must have_to has_to got_to need_to forced obliged compulsory
have has had got hold held holding ive
win won winner winning
take took taken get collect claim
pay paid cost owe worth price
play lay laid put_down
put place
out rid empty emptied
last final
left leftover left_over remaining remain still
stay carry carried roll rollover accumulate build grow keep
again twice
wrong incorrect mistake accident accidentally error mess messed muddle mixed_up illegal wrongly
forgot forget forgotten miss missed overlook
cheat renege revoke hid hide hidden withhold withheld held_back hold_back kept_back holding_back lied
fine penalty penalties forfeit punish punishment offence offense foul
player people person folk kid children
join arrive newcomer latecomer
leave quit_early go_home sit_out drop_out break
end finish over done quit
game night evening tonight session
tip advice advise strategy strategies tactic trick hint skill luck smart clever odds
rank ace king queen jack knave ten nine eight seven six five four three two deuce
lowest low smallest lower bottom
best better good
look peek see saw seen show shown
change switch different other another opposite
"""

# A cue is a weight, then terms that must all be in the question. A term has alternatives between bars.
_CUES = {
    "aim": """
        5 aim|object|objective|goal|purpose|idea|point|overview|summary|basics|nutshell|gist
        4 how_do_we_play|how_do_you_play|how_do_i_play|how_to_play|how_it_works|how_does_it_work
        3 how win; 3 who win game; 3 win most; 3 explain|teach|beginner|trying
        2 rules|michigan|newmarket|tripoley|rummoli|rummy; 3 score zero|negative|minus; 3 need play what
        2 win game; 2 about game""",
    "ante": """
        4 ante; 4 put chip; 4 how_much|how_many put; 3 how_many chip
        3 dealer double|extra|more|again|pay|put; 4 pay play|start|join_in; 3 chip|pay before
        6 how_much|how_many go|goes kitty|pot|boodle; 3 put_in|pay_in|chip_in
        3 how_many chip boodle|pot|each; 2 free; 1 chip""",
    "deal": """
        3 deal; 1 dealer; 4 who|whose|next dealer; 4 first card deal; 3 who|whose deal; 4 how_many card
        3 how_many each|take; 4 more|fewer|less|extra|same_number card; 4 uneven|unequal|joker; 3 pack
        5 pack out; 2 clockwise|direction|anticlockwise""",
    "widow": """
        5 widow; 5 auction; 4 swap; 3 spare|blind|dead; 3 extra|other|new hand; 2 look hand|pot
        2 face_down; 3 bad|awful|terrible|rubbish|hate hand|card""",
    "lead": """
        3 lead; 3 start; 3 first; 3 lowest; 2 who|whose first|start|lead; 4 whose turn|go
        4 my_turn|my_go; 2 card start|first|lead; 2 left dealer""",
    "run": """
        3 run; 3 next card; 3 must play; 3 follow; 5 next|goes_on|go_on rank; 3 who play next
        3 same suit; 4 in_a_row|at_once|consecutive|several; 4 skip|jump; 3 take turn
        3 order|ascending|upward|up_or_down; 3 pass|refuse|choose play; 2 play card; 2 must next
        3 aloud|call""",
    "stop": """
        4 stop; 6 restart; 7 next ace; 3 ace high|lowest|round|wrap; 2 ace; 7 nobody have next|rank
        4 wrap; 8 next card widow; 4 lead next stop; 4 change suit|colour; 3 colour
        6 same suit again|lead; 5 run end|stop|die|break|broken; 3 stuck; 5 nobody follow
        4 next card already; 3 aces high|lowest""",
    "blocked": """
        6 blocked|block|deadlock|stalemate; 7 nobody|cannot lead|restart; 8 nobody change suit|colour
        6 nobody|everyone|all can|cannot|stuck play|go|suit; 8 cannot|not change suit|colour cannot|have
        7 only|all suit|colour have|card|left|hand; 7 not|nobody have colour; 6 pass lead
        4 cannot play|go; 3 stuck; 3 cannot lead fine; 3 suit left""",
    "pots": """
        4 boodle; 2 pot; 2 win|take pot|boodle; 4 king queen; 4 rank_of_suit; 3 take|win|pay rank
        7 rank_rank_rank; 3 when take chip; 3 which card pay|win; 5 have|both|share run
        4 have|just play win|boodle|pot|take|enough; 3 combination|combo|marriage; 3 boodle last card
        2 play rank; 3 share|split|tie pot""",
    "poker": """
        8 poker; 6 flush|straight|full_house|of_a_kind|pair|showdown|trips; 4 bet|raise|fold|bluff|check
        3 beat; 2 tie""",
    "out": """
        3 out; 4 kitty; 3 go|goes|went|gone|going|run|ran out; 5 last card; 5 left card; 4 not_more card
        6 end hand|round; 3 loser|lose; 3 pay card; 3 out card; 3 pay left|winner|win
        3 per_card|each_card; 3 win hand|round; 4 play all card""",
    "carry": """
        3 stay; 3 stay pot|chip|boodle; 8 nobody win|take; 7 nobody play rank|boodle
        6 unclaimed|unwon|untouched; 7 not win|take|came|come|turn_up pot|boodle|chip|rank
        5 next_time|next_week|next_hand|next_round chip|pot|stay; 9 rank|boodle widow chip|pot
        4 chip back; 4 left chip|pot; 3 nobody have boodle; 5 next_week""",
    "offences": """
        7 cheat; 5 fine; 3 wrong; 3 forgot; 5 wrong|forgot play|lead|card
        9 not lowest he|she|they|someone|somebody|was|not_lead; 8 out_of_turn
        9 he|she|they|someone|somebody led|played had lowest; 6 he|she|they|someone|somebody not play
        6 all_along|all_the_time|whole_time; 4 caught; 5 should have play|lead; 4 kept|sat_on card|rank
        4 broke|broken rules""",
    "misdeal": """
        9 misdeal; 8 wrong|forgot deal|dealer; 9 wrong number
        7 too_many|too_few|not_enough|short card|deal; 9 missing|floor|lost|dropped|found card
        7 look|turned|exposed|flipped|face_up deal; 5 exposed|flipped|face_up; 5 forgot deal widow
        6 throw_in|thrown_in|start_over; 3 deal again""",
    "seats": """
        5 seat|chair|sit|places; 5 join; 5 leave; 3 player
        3 how_many|most|fewest|maximum|minimum|enough player; 6 how_many can play; 4 computer|robot|bot
        3 late|halfway|early; 4 play with rank|just|only; 4 rank_of_us; 5 change|swap places|seat|chair""",
    "ending": """
        4 ending; 2 end; 5 end|stop game; 6 stop playing; 5 how_long; 6 how_many hands|rounds|deals
        6 at_the_end; 7 cash_out|cash_in|settle|square_up|pay_up|bedtime|bed; 3 when|can|how we end|stop
        5 who owes; 3 split|divide|share; 4 last hand|round""",
    "tips": """
        7 tip; 6 should_i; 7 best lead|suit|card|play|way|auction|take; 3 best
        11 worth widow|auction|swap; 6 win more|often; 5 improve; 3 how_much should auction
        4 always|keep lose|losing; 4 good_idea|wise""",
}
_LEAST = 2  # a weight below this says nothing by itself
_MOST_TOPICS = 3

_MEANT = {
    spelling.replace("_", " "): line.split()[0]
    for line in _SAME.strip().splitlines()
    for spelling in line.split()
}
_WEIGHED = [
    (topic, int(weight), [set(term.replace("_", " ").split("|")) for term in terms])
    for topic, cues in _CUES.items()
    for weight, *terms in map(str.split, re.split("[;\n]", cues.strip()))
]
_KNOWN = {
    word
    for phrase in (*_MEANT, *(way for *_, terms in _WEIGHED for term in terms for way in term))
    for word in phrase.split()
}
_ENDINGS = (("s", ""), ("es", ""), ("d", ""), ("ed", ""), ("ing", ""), ("ing", "e"), ("ly", ""))


def look_up(question: str) -> list[str]:
    """The topics that fit, best first. There are none for a question about something else."""
    said, weights = _phrases(question), dict.fromkeys(_CUES, 0)
    for topic, weight, terms in _WEIGHED:
        if all(term & said for term in terms):
            weights[topic] += weight
    if (name := fold(question).strip("?")) in weights:
        weights[name] += sum(weights.values()) + _LEAST
    fitting = [topic for topic, weight in weights.items() if weight >= _LEAST]
    return sorted(fitting, key=lambda topic: -weights[topic])[:_MOST_TOPICS]


def not_in_the_book(question: str, other_game: Suggestion | None = None) -> Refusal:
    """`other_game` shows the rules of a game that the question may have meant."""
    hint = f"Ask about {listed(_CUES, 'or')}." + " Or name the game." * bool(other_game)
    return Refusal(f"The rule book has nothing on {echo(question)}.", hint, other_game)


def _phrases(question: str) -> set[str]:
    """Every stretch of up to five words: as typed, less endings and slips, and in the index's words."""
    typed = [
        part
        for word in re.findall(r"[\w♣♦♥♠]+", fold(question).replace("'", ""))
        for part in _spelled_out(word)
    ]
    plain = list(map(_known_form, typed))
    found: set[str] = set()
    for words in (typed, plain, [_MEANT.get(word, word) for word in plain]):
        for length in range(1, 6):
            found.update(" ".join(words[start : start + length]) for start in range(len(words) - length + 1))
    return found | {_MEANT[phrase] for phrase in found if phrase in _MEANT}


def _spelled_out(word: str) -> list[str]:
    """No cue asks which card or number it was. `as` and `ah` are more likely words than aces."""
    if word.isdigit():
        return ["rank"]
    return ["rank", "of", "suit"] if word not in ("as", "ah") and spelled_card(word) else [word]


def _known_form(word: str) -> str:
    if word in _MEANT:
        return word
    stems = [
        word.removesuffix(ending) + put for ending, put in _ENDINGS if word.endswith(ending) and word[3:]
    ]
    stems += [stem[:-1] for stem in stems if stem[-2:] == stem[-1:] * 2]
    if known := next(
        (stem for stem in (*stems, word) if stem in _KNOWN and (stem[2:] or stem == word)), None
    ):
        return known
    # A slip seldom touches the first letter, and a short word that is changed is just another word.
    alike = [known for known in _KNOWN if known[0] == word[0] and known[3:]] if word[3:] else []
    return next(iter(get_close_matches(word[:30], alike, 1, 0.75 if word[4:] else 0.8)), word)
