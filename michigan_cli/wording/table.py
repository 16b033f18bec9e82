"""The sentences of a terminal at the table: its questions and tips, and what stands around the board."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice
from typing import TYPE_CHECKING, NamedTuple

from michigan_cli.game import entries as e
from michigan_cli.game.cards import (
    BY_CODE,
    SUIT_LETTERS,
    Cards,
    each,
    label,
    sorted_hand,
    suit_names,
    suit_of,
)
from michigan_cli.game.describe import in_words
from michigan_cli.game.effects import HandComing, Outcome, ResultsChanged, ToDeal
from michigan_cli.game.limits import LONGEST_PAUSE_HOURS
from michigan_cli.game.names import Level, PlayerId, Roster
from michigan_cli.game.pots import KITTY, POKER, Pot, pot_noun
from michigan_cli.game.requests import Begin, Show, StartNight
from michigan_cli.game.rules import Rules
from michigan_cli.game.table import Table
from michigan_cli.game.text import counted, fold, glued, listed, pairs, signed
from michigan_cli.night.views import Happening, SeatView
from michigan_cli.wording.answers import (
    all_said,
    ante_text,
    guess_in_words,
    run_called,
    waiting,
    where_it_stands,
)
from michigan_cli.wording.voice import Said, Voice

if TYPE_CHECKING:  # an entry must not wait for the bots to load
    from michigan_cli.night.counting import Comparison
    from michigan_cli.night.hints import Choice, Review
    from michigan_cli.night.practice import Showing

# Around the board


def evenness(deals: Mapping[str, int]) -> str:
    """How even the deals are, from how often each player at the table has dealt."""
    most = max(deals.values())
    behind = [name for name, dealt in deals.items() if dealt < most]
    if not behind:
        return f"Deals are even: {most} each." if most else "Deals are even."
    if most - min(deals.values()) == 1:
        return f"Deals are not even: {listed(behind)} {'has' if len(behind) == 1 else 'have'} one to come."
    return f"Deals are not even: {pairs(deals.items())}."


def board_title(view: SeatView) -> list[str]:
    """The parts of the board's title, the most needed first."""
    if view.ended:
        return [f"Ended after {counted(view.settled, 'hand')}", view.night]
    return [f"Hand {view.hand}", f"{view.roster.name(view.dealer)} deals", view.night]


def board_footer(view: SeatView) -> list[str]:
    if view.ended:
        return ["the pots left are shared"] * any(pot.chips for pot in view.pots)
    even = view.settled and len(set(view.deals.values())) == 1
    return [
        *["pots with the ante"] * (not view.open and any(row.ante for row in view.players)),
        f"widow {counted(view.widow_size, 'card')}",
        *["deals are even"] * bool(even and not view.open),
    ]


def board_in_sentences(view: SeatView) -> Iterator[str]:
    """The board's title, pots and widow, for a terminal that draws nothing."""
    *facts, night = board_title(view)
    yield f"{night}: {', '.join(facts)}."
    if not view.ended:
        pots = pairs((pot.pot.label, pot.chips) for pot in view.pots)
        yield f"Pots{'' if view.open else ' with the ante'}: {pots}."
        yield f"The widow has {counted(view.widow_size, 'card')}."


def played_in_sentences(view: SeatView, played: Cards) -> Iterator[str]:
    stops = view.known_dead & view.rules.pack & ~played
    for title, cards in (("Played", played), ("Known stops", stops)):
        if cards:
            yield f"{title}: {', '.join(sorted_hand(cards, view.rules.ace))}."


def status_details(view: SeatView, last: Happening) -> list[str]:
    """What the board leaves out."""
    if view.ended:
        return []
    voice = Voice(view.cast)
    away = pairs((row.name, signed(row.net)) for row in view.players if not row.seated)
    taken = pairs((pot.pot.label, voice.names(pot.winners)) for pot in view.pots if pot.winners)
    lines = [
        away and f"Away: {away}.",
        evenness(view.deals) if view.settled else "",
        *(ante_text(one, voice) for one in view.coming if isinstance(one, HandComing)),
        *(said.text for said in all_said((one for one in view.coming if isinstance(one, ToDeal)), voice)),
        *(f"After this hand: {in_words(entry, view.roster.name)}." for entry in view.deferred),
        taken and f"Taken: {taken}.",
        *(runs_so_far(view) or [last_entry(last)]),
    ]
    return list(filter(None, lines))


def runs_so_far(view: SeatView) -> list[str]:
    return [run_called(run, Voice(view.cast), f"Run {n}: ").text for n, run in enumerate(view.called, 1)]


def last_entry(last: Happening) -> str:
    what = "Taken back" if last.undone else "Last entry"
    return "" if last.kind is e.New else f"{what}, in hand {last.hand}: {last.words}."


def from_elsewhere(was: SeatView | None, now: SeatView, last: Happening, by_phones: bool) -> Iterator[Said]:
    """What was entered elsewhere, in sentences.

    With the runs that another's entry has set off, since their cards are laid down at this table.
    """
    yield Said(f"{'' if by_phones else 'The night was changed from elsewhere. '}{last_entry(last)}".strip())
    if was and was.hand == now.hand:
        yield from (run_called(run, Voice(now.cast)) for run in now.called[len(was.called) :])


def cards_and_pots(view: SeatView) -> list[str]:
    """The cards and the pots in words, where there is no board."""
    left = [*((row.name, row.cards) for row in view.players if row.seated), ("widow", view.widow_size)]
    pots = pairs((pot.pot.label, pot.chips) for pot in view.pots if not pot.winners)
    return [f"Cards: {pairs(left)}.", f"Pots: {pots or 'all won'}."]


def own_hand(view: SeatView, suits: Sequence[str]) -> Iterator[str]:
    yield f"Your hand: {', '.join(suits)}"
    if view.legal:
        leads = pairs((label(card), f"({SUIT_LETTERS[suit_of(card)]})") for card in each(view.legal))
        yield f"Legal leads: {leads}"


def way_on(view: SeatView) -> list[Said]:
    """What to type next in a shell, below the board."""
    if view.ended:
        return [Said("See the final scores and who pays whom.", suggestion=Show("report"))]
    usual = Said("Claim each pot as it is won, then end the hand.", "tip", Begin(e.Settle))
    return list(waiting(view.phase, Voice(view.cast))) or [usual]


def left_over() -> Said:
    """The line below the board of a night that was left open."""
    text = f"Nobody has played in it for over {LONGEST_PAUSE_HOURS} hours. To begin the next night."
    return Said(text, "instruction", StartNight(again=True))


def first_step(rules: Rules) -> Said:
    won = "a boodle is played" if pot_noun(rules.pots) == "boodle" else "a pot is won"
    return Said(f"Type claim when {won}, and settle when a player goes out.", "tip")


# What to type at the prompt

_SOME_COUNTS = (2, 0, 3, 1, 4, 2, 1, 3)


def next_forms(view: SeatView) -> str:
    """What may be typed next at a table of people, in the table's own names."""
    rules = view.rules
    if view.ended:
        return "report shows who pays whom, fix corrects a hand, undo reopens the night."
    if due := view.stakes_missing:
        share, odd = divmod(due, len(rules.card_pots))
        example = " ".join(str(share + (place < odd)) for place in range(len(rules.card_pots)))
        pots = listed(pot.label for pot in rules.card_pots)
        return f"Type the {due} free stakes on {pots}, like {glued(example)}"
    name = min((fold(view.roster.name(seat)) for seat in view.seats if seat != view.owner), key=len)
    lying = view.phase.may.claims
    # The poker pot is won in every hand, and is the easiest to forget.
    forms = [f"Claim: {pot.code} {name}" for pot in ([POKER] if POKER in lying else lying[:1])]
    if view.widow_undecided:
        forms.append(f"Widow: w {name} 5")
    counts = " ".join(map(str, islice(cycle(_SOME_COUNTS), len(view.seats))))
    forms.append(f"Cards left: {counts}" if rules.per_card else f"Who is out: settle {name}")
    return " ".join([*(glued(f"{form} ·") for form in (*forms, "undo", "fix")), "help"])


_UNDO = {"undo": "Takes back the last line. redo brings it back"}
_END = {"end": "Closes the night, and says who pays whom"}


def table_help(view: SeatView | None) -> dict[str, str]:
    """The lines that this night's hands need, each with its meaning."""
    if view and view.phase.by_cards:
        real_cards = {
            "holds lee ?": "Reads Lee's hand back, in private",
            "lee WRONG=RIGHT": "Puts one of Lee's cards right",
            "room": "Lets people tap in their cards on their phones",
            "misdeal": "Throws in this hand, to deal it again",
            **_END,
        }
        return _UNDO | {
            "hint": "What each choice is worth, from what you can know",
            "review": "The last hand face up, beside hint's advice",
            "status": "The runs of this hand so far",
            **(real_cards if view.viewer is None else {}),
        }
    rules, lines = view.rules if view else Rules(), {}
    if rules.free_stake:
        lines["3 1 0 1"] = "First the free stakes: the chips newly on each card"
    if pot := next((pot for pot in rules.pots if pot != KITTY), None):
        lines[f"{pot.code} ann"] = f"Ann takes {pot.label}. A name's first letters will do"
    if POKER in rules.pots:
        lines["bet ann=2 di=2"] = "Poker bets. Then poker ann, or poker ann di for a tie"
    if rules.widow == "auction":
        lines["w ann 5"] = f"Ann buys the widow for 5. If the {rules.owner_noun} takes it: swap"
    if rules.per_card:
        lines["2 0 3 1"] = "The cards left, in seat order, end the hand. So does 2031"
    else:
        lines["settle ann"] = "Ann is out, which ends the hand"
    lines["ann is out"] = "Or say it plainly, or ask: who's winning? is the ace high?"
    return lines | _UNDO | {"fix": "Shows a hand, to change whatever is wrong in it"} | _END


# The questions of a card-by-card hand

HOW_TO_TYPE = (
    "Type each suit's ranks (2-9 t j q k a), then its letter (c d h s). "
    "They stay hidden, but a ? at the end reads them back in private."
)


USE_PHONES = "Or press Ctrl-R, and each taps them in on a phone."


class Question(NamedTuple):
    prompt: str
    tip: str = ""


def cards_question(view: SeatView, player: PlayerId, kept: Cards = 0) -> Question:
    """The question for a player's hand.

    `kept` is a hand of theirs that was not taken, since it has a card that another has typed.
    """
    name, extra = view.roster.name(player), view.phase.cards_off.get(player, 0)
    again = "To have your hand read back in private, type ?"
    if kept:
        theirs = "If the slip is theirs, they type NAME WRONG=RIGHT."
        return Question(
            f"{name}, WRONG=RIGHT:", f"One of those cards is in another hand too. {theirs} {again}"
        )
    if not extra:
        return Question(f"{name}, your {counted(view.row(player).size, 'card')}:", HOW_TO_TYPE)
    cards = "card" if abs(extra) == 1 else f"{abs(extra)} cards"
    return Question(f"{name}, the {f'{cards} too many' if extra > 0 else f'missing {cards}'}:", again)


def question(view: SeatView, kept: Cards = 0) -> Question:
    phase, rules, who = view.phase, view.rules, view.roster.listed(view.phase.seats[:1])
    match phase.what:
        case "deal":
            return Question(f"Enter deals hand {view.hand}:")
        case "program":
            return Question("Enter lets the computers move:")
        case "settle":
            check = "If a real hand differs, put it right: NAME WRONG=RIGHT"
            return Question("The hand is over. Enter settles it:", "" if view.program_deals else check)
        case "stake":
            due, where = rules.free_stake * len(phase.seats), listed((p.label for p in rules.card_pots), "or")
            example = " ".join(pot.code for pot in islice(cycle(rules.card_pots), min(due, 2)))
            way = f"a pot for each chip, like {example}" if due <= 2 else "the chips for each pot in turn"
            prompt = f"{view.roster.listed(phase.seats)}, stake {counted(due, 'chip')} on {where}:"
            return Question(prompt, f"Type {way}, or hint.")
        case "holds":
            return cards_question(view, phase.seats[0], kept)
        case "lead" if phase.seats[0] == view.viewer:
            return Question(f"{who} leads:", "Type a suit's first letter, or hint.")
        case "lead":
            letters = listed((suit[0] for suit in suit_names(phase.suits)), "or")
            suit = (
                "the suit of your lowest allowed card" if rules.lead == "lowest" else "a suit's first letter"
            )
            return Question(f"{who} leads ({letters}):", f"Type {suit}, or hint.")
    if bidding := phase.bidding:
        leader = bidding.leader
        so_far = "No bid yet." if leader is None else f"{view.roster.name(leader)} bids {bidding.high}."
        return Question(f"{so_far} {who}? [pass]", "Type a higher bid, Enter to pass, or hint.")
    return Question(f"{who}, the widow: (k)eep, (s)wap or (a)uction?", "Type k, s, a or hint.")


def _cards_to_lay(are_marked: bool) -> str:
    return "the marked cards" if are_marked else "the people's cards"


def lay_down(runs: int, are_marked: bool) -> str:
    return f"Lay down {_cards_to_lay(are_marked)}{' of the last run' * (runs > 1)}."


def wait_for_cards(key: str, are_marked: bool = True) -> str:
    return f"Lay down {_cards_to_lay(are_marked)}, then press {key}."


def forced_lead(view: SeatView) -> Said:
    return Said(f"Your only lead is {label(each(view.legal)[0])}, so it is played for you.")


# The questions of a hand with real cards alone


def stakes_question(hand: int, table: Table, roster: Roster) -> str:
    whose = "the people's free stakes" if roster.computers(table.seats) else "the free stakes"
    pots, due = listed(pot.label for pot in table.rules.card_pots), len(roster.people(table.seats))
    return f"Hand {hand}: {whose} on {pots}, {table.rules.free_stake * due} in all?"


def bets_question(table: Table, roster: Roster) -> str:
    return f"The bets of {roster.listed(table.seats)}, 0 for none?"


def limit_question(name: str) -> str:
    return f"The most that {name} will pay?"


def chair_question(name: str) -> str:
    return f"On whose left does {name} sit?"


def out_question(hand: int) -> str:
    return f"Hand {hand}: who went out?"


def left_question(name: str) -> str:
    return f"Cards left for {name}?"


POKER_QUESTION = "Who won the poker pot?"


def pots_question(lying: Sequence[Pot], rules: Rules) -> str:
    verb = "played" if rules.won_by == "playing" else "held"
    noun = "card" if pot_noun(rules.card_pots) == "boodle" else "pot"
    return f"Was {listed((pot.label for pot in lying), 'or')} {verb}? Type the {noun} and who."


# Mistakes, and a count of the real chips


def if_saved(outcome: Outcome) -> Iterator[str]:
    """What saving would do, below the form of `fix`."""
    for changed in (one for one in outcome.effects if isinstance(one, ResultsChanged)):
        names = outcome.cast.names
        scores = pairs(
            (names[who], f"{signed(was)} → {signed(now)}") for who, (was, now) in changed.scores.items()
        )
        yield f"New scores: {scores}." if scores else "No score changes."


def account_name(account: PlayerId | Pot, roster: Roster) -> str:
    return account.label if isinstance(account, Pot) else roster.name(account)


def figure_question(account: PlayerId | Pot, chips: int, roster: Roster) -> str:
    what = " before the ante" if isinstance(account, Pot) else "'s stack"
    return f"{account_name(account, roster)}{what} (it should be {chips})?"


def surplus_question(surplus: int) -> str:
    wrong = f"{counted(abs(surplus), 'chip')} too {'many' if surplus > 0 else 'few'}"
    return f"That is {wrong}. If a figure was wrong, type it again as NAME=CHIPS."


def count_compared(found: "Comparison", view: SeatView) -> Iterator[Said]:
    if not found.off:
        yield Said(
            f"The count is right for {listed(account_name(one, view.roster) for one in found.counted)}."
        )
        return
    figures = pairs((account_name(one, view.roster), signed(chips)) for one, chips in found.off.items())
    yield Said(f"Counted, less what it should be: {figures}.", "instruction")
    if found.guesses:
        yield Said("Ask the table before you type a fix. The likeliest guess comes first.")


def guesses(found: "Comparison", view: SeatView) -> list[str]:
    return [guess_in_words(guess.mistakes, view.cast) for guess in found.guesses]


# Hints, reviews and practice


def move_name(move: str) -> str:
    return f"lead {label(BY_CODE[move])}" if move in BY_CODE else move


def hint_heading(name: str) -> str:
    return f"Chips that {name} can expect from here, best first:"


def review_heading(review: "Review", roster: Roster) -> str:
    out = "nobody" if review.out is None else roster.name(review.out)
    return f"Hand {review.hand}: {roster.name(review.dealer)} dealt, and {out} went out."


def widow_taken(review: "Review", roster: Roster) -> str:
    taker = (
        "Nobody took" if review.taker is None else f"{roster.name(review.taker)} put that hand down, and took"
    )
    return f"{taker} the widow."


def choice_made(choice: "Choice", roster: Roster) -> str:
    best = choice.options[0].move
    verdict = (
        "as a hint would have said"
        if choice.made == best
        else f"but a hint would have said {move_name(best)}"
    )
    return f"{roster.name(choice.player)} chose {move_name(choice.made)}, {verdict}:"


def mattered(choice: "Choice", given_up: float) -> str:
    when = f"the lead of run {choice.run}" if choice.run else f"the {choice.what}"
    cost = f", and it gave up {given_up:.1f} chips" if round(given_up, 1) else ""
    return f"The choice that mattered most was {when}{cost}."


def review_verdict(review: "Review", is_marked: bool) -> Iterator[Said]:
    if not review.choices:
        yield Said("No person had a choice to make.")
        return
    agreed = sum(choice.made == choice.options[0].move for choice in review.choices)
    yield Said(f"Choices that a hint would have made too: {agreed} of {len(review.choices)}.")
    legend = "▶ marks the choice made. " if is_marked else ""
    yield Said(f"{legend}Figures are chips to expect, from what that player knew.", "tip")


def practice_begins(view: SeatView, level: Level, typed_seed: int | None) -> Said:
    seed = "" if typed_seed is None else f" Seed {typed_seed}."
    return Said(
        f"Practice against {counted(len(view.seats) - 1, 'computer')}, level {level}.{seed}", "instruction"
    )


def practice_so_far(showings: "Mapping[Level, Showing]") -> Iterator[Said]:
    for level, (hands, score, computers) in showings.items():
        each_hand = f"{score / hands:+.1f} a hand to their {computers / hands:+.1f}"
        yield Said(
            f"All your practice against {level}: {signed(score)} in {counted(hands, 'hand')}, {each_hand}."
        )


def gone_on_to(view: SeatView) -> Iterator[Said]:
    """What is said at a table that follows the phones, or another terminal, to their night."""
    names = listed(view.cast.names[seat] for seat in view.seats)
    yield Said(f"The night is now {view.night}, at this table too: {names}.", "headline")
    if not (view.open or view.ended):
        yield from all_said(view.coming, Voice(view.cast))


def now_current(view: SeatView) -> Said:
    return where_it_stands(view.night, view.phase, Voice(view.cast))
