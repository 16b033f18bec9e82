"""The words for each effect, and for what the table is waiting for."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import assert_never

from michigan_cli.game import effects as fx
from michigan_cli.game import entries as e
from michigan_cli.game.cards import Cards, each, label, sorted_hand, suit_names
from michigan_cli.game.describe import cards_in_words, in_words
from michigan_cli.game.effects import Cast, Effect, Mistake, Outcome, Transfers
from michigan_cli.game.money import worth
from michigan_cli.game.names import PlayerId
from michigan_cli.game.pots import KITTY, POKER, Pot, pot_noun
from michigan_cli.game.requests import Begin, StartNight, Strike, enter
from michigan_cli.game.rules import Rules, preset_name
from michigan_cli.game.text import GLUE, counted, glued, listed, one_line, pairs, printable, signed
from michigan_cli.night.phase import Phase
from michigan_cli.wording.fixing import card_lines
from michigan_cli.wording.voice import Role, Said, Voice, pot_name, pots_text

NO_CHIPS = "No chips move."


def answer(outcome: Outcome, viewer: PlayerId | None = None) -> list[Said]:
    """An outcome in sentences.

    With a viewer it may name that person's own cards, and is for their eyes alone.
    """
    said = all_said(outcome.seen_by(viewer), Voice(outcome.cast))
    if said and outcome.hand is not None:
        when = (
            f"After {counted(outcome.hand, 'hand')}: " if outcome.after_the_end else f"Hand {outcome.hand}: "
        )
        between = tuple(when * (not place) + text for place, text in enumerate(said[0].between))
        role = said[0].role if said[0].role == "instruction" else "headline"
        said[0] = said[0]._replace(text=when + said[0].text, role=role, between=between)
    return said


def all_said(effects: Iterable[Effect], voice: Voice) -> list[Said]:
    return [said for effect in effects for said in words(effect, voice)]


def words(effect: Effect, voice: Voice) -> Iterator[Said]:
    cast, name = voice.cast, voice.name
    match effect:
        case fx.Entered():
            yield from _entered(effect.entry, effect.transfers, voice)
        case fx.ChipsMoved():
            yield from _chips_moved(effect.transfers, voice)
        case fx.HandOpened():
            pass  # the antes were asked for when the hand was coming
        case fx.PotWon():
            yield Said(pot_won(effect, voice), "instruction")
        case fx.PotShared(hand, claim, moves):
            yield Said(f"Hand {hand}: {voice.names(claim.players, True)} share {pot_name(claim.pot)}.")
            if cast.real and moves:
                yield Said(f"{voice.moves(moves, True)}.", "instruction")
        case fx.SetInReach(claim):
            text = f"With all of {claim.pot.label}, {voice.names(claim.players)} may claim that pot too."
            yield Said(text, suggestion=enter(claim))
        case fx.HandSettled():
            yield from _settled(effect, voice)
        case fx.HandSkipped(hand, dealer, may_count):
            yield Said(f"Skipped, with {name(dealer)} dealing. No chip is counted for it.")
            yield Said("If anyone remembers how it went, fill it in.", suggestion=Begin(e.Settle, hand=hand))
            if may_count:
                yield Said("Or carry on from the real stacks and pots.", suggestion=Begin(e.Count))
        case fx.ThrownIn():
            yield from _thrown_in(effect, voice)
        case fx.NothingToThrowIn(hand):
            yield Said(
                f"Hand {hand} has not opened, so there is nothing to take back. Deal again.", "headline"
            )
        case fx.CardsIn(player, count, again):
            whose = "Your" if player == voice.you else f"{name(player)}'s"
            yield Said(
                f"{whose} cards are replaced." if again else f"{whose} {counted(count, 'card')} are in."
            )
        case fx.CardsOff(player, extra, old_hand_stands):
            yield Said(cards_off(player, extra, voice), "instruction")
            if old_hand_stands:
                yield Said("Until then, the hand counts as it was.")
        case fx.CardsDealt(_, cards):
            yield Said(f"Your cards: {', '.join(sorted_hand(cards, cast.rules.ace))}")
        case fx.WidowTaken(player, True):
            if cast.real and player not in cast.computers:
                text = f"{voice.does(player, 'put')} the widow back, for the hand that was put away."
                yield Said(text, "instruction")
        case fx.WidowTaken(player):
            if cast.real and player in cast.computers:
                yield Said("Leave the real widow face down.", "instruction")
            elif cast.real:
                yield Said(
                    f"{voice.does(player, 'put')} that hand away unseen, for the real widow.", "instruction"
                )
        case fx.RunPlayed():
            yield from _run(effect, voice)
        case fx.CardsPutRight():
            yield from _cards_put_right(effect, voice)
        case fx.NightBegun(new, seats):
            yield from _begun(new, seats, voice)
        case fx.SatDown(player, after, transfers):
            bought = sum(chips for _, target, chips in cast.moves(transfers) if target == player)
            yield Said(
                f"{voice.does(player, 'sit')} down after {name(after)}"
                + (f", with {bought} from the box." if bought else ".")
            )
        case fx.GotUp(player) if player in cast.computers:
            yield Said(f"{name(player)} leaves. Its score stays with the bank.")
        case fx.GotUp(player, score, share):
            total = score + share
            how = f"{worth(abs(total), cast.chip_value)} {'up' if total > 0 else 'down'}" if total else "even"
            parts = f": {signed(score)}, and {signed(share)} as a share of the computers' score"
            shared = parts if share else ""
            yield Said(f"{voice.does(player, 'leave')}, {how}{shared}.")
        case fx.PutUpAfresh(shares, transfers):
            text = f"The carried pots are now put up by {_by_pile(shares.items(), voice)}."
            if moves := cast.moves(transfers):
                text += f" If they are on the table already: {voice.moves(moves)}."
            yield Said(text, "instruction")
        case fx.Reseated(player, seats):
            yield Said(f"{voice.does(player, 'change')} chairs. Counts now go {voice.names(seats)}.")
        case fx.Waits(hand):
            yield Said(f"That waits until hand {hand} is settled.")
        case fx.AntesPutRight(moves, hand_open):
            lead_in = "Unless it is done already" if hand_open else "The antes are on the table, so"
            if cast.real:
                yield Said(f"{lead_in}: {voice.moves(moves)}.", "instruction") if moves else Said(NO_CHIPS)
        case fx.ToDeal(dealt, widow):
            piles = [
                *((name(seat), size) for seat, size in dealt.items()),
                *([("widow", widow)] if widow else []),
            ]
            yield Said(f"Deal {pairs(piles)}; put the rest away unseen.")
        case fx.HandComing():
            yield Said(
                f"Hand {effect.hand}: {voice.does(effect.dealer, 'deal')}. {ante_text(effect, voice)}",
                "instruction",
            )
        case fx.ShortOfAnte(player, stack, ante):
            text = (
                f"{voice.does(player, 'need')} {ante} to ante, with a stack of {stack}. To take more chips."
            )
            yield Said(text, suggestion=Begin(e.Rebuy, player))
        case fx.Standings(scores, pots, before_the_hand):
            if scores:
                yield Said(f"Scores: {voice.scores(scores)}.", "standing")
            if pots:
                yield Said(f"Pots{' with the ante' * before_the_hand}: {pots_text(pots)}.", "standing")
        case fx.StacksNow(stacks):
            yield Said(f"{'Stacks' if len(stacks) > 1 else 'Stack'} now: {voice.figures(stacks)}.")
        case fx.DealsEven():
            yield Said("Deals are even: a fair time to stop.")
        case fx.NightEnded():
            yield from _ended(effect, voice)
        case fx.Corrected():
            yield _corrected(effect)
        case fx.HandCard():
            yield from card_lines(effect, voice)
        case fx.HandDropped(hand, later_hands):
            yield Said(f"Hand {hand} is dropped.{' Later hands move up one.' * later_hands}", "headline")
        case fx.HandPutIn(hand, later_hands):
            later = " Later hands move down one." * later_hands
            yield Said(f"A hand goes in as hand {hand}.{later}", "headline")
        case fx.ResultsChanged():
            yield from _results_changed(effect, voice)
        case fx.NowIn(hand, dealer, is_open, reopened):
            if reopened:
                yield Said("The night is open again.")
            yield Said(f"Hand {hand} is {'open, and was' if is_open else 'next,'} dealt by {name(dealer)}.")
        case fx.TooManyCards(hand, player, _, _, size):
            text = f"{cast.names[player]} has {cards_in_words(effect, cast.rules)} in hand {hand}"
            yield Said(f"{text}, but should have held only {size}. Did they take the widow?", "warning")
        case fx.PokerUnclaimed(hand):
            text = f"Nobody claimed the poker pot in hand {hand}, so it stays. If it was won, add the claim."
            yield Said(text, "warning", Begin(e.Claim, hand=hand, pot=POKER))
        case fx.SameAsBefore(hand):
            text = f"Hand {hand} ends just like the one before. If it was typed twice, take it back."
            yield Said(text, "warning", Strike())
        case fx.StackBelowZero(player, stack):
            text = f"{cast.names[player]}'s stack goes down to {stack}. Borrow chips, or take more."
            yield Said(text, "warning", Begin(e.Rebuy, player))
        case _:
            assert_never(effect)


def _entered(entry: e.Entry, transfers: Transfers, voice: Voice) -> Iterator[Said]:
    cast = voice.cast
    phrase = in_words(entry, cast.names.__getitem__, first=True)
    match entry:
        case e.Swap():
            yield Said(f"The {cast.rules.owner_noun} swaps for the widow.")
        case e.Rename():
            yield Said(f"{phrase}. {NO_CHIPS}" if cast.real else f"{phrase}.")
        case e.Stake(pots, None):
            yield Said(f"The free stakes are in: {pots_text(dict(pots))}.")
        case e.Stake(_, player) if cast.pile(player) == "bank":
            yield Said(f"{phrase}, from the bank.", "instruction")
        case e.Stake():
            yield Said(f"{phrase}.")
        case e.Bet(amounts):
            yield Said(f"Into the poker pot: {voice.figures(dict(amounts))}.")
        case e.Sale():
            yield Said(f"{phrase}. {_payment(transfers, voice)}", "instruction")
        case e.Penalty() | e.Fine():
            yield Said(f"{_payment(transfers, voice)} It counts in the score.", "instruction")
        case e.Lend():
            yield Said(f"{_payment(transfers, voice)} A loan changes no score.", "instruction")
        case e.Rebuy():
            yield Said(f"{phrase}.", "instruction")
        case e.Adjust() | e.Count():
            changes = pairs((_account(payee, voice), signed(chips)) for _, _, payee, chips in transfers)
            text = f"The scores change by {changes}." if transfers else "Nothing differs."
            yield Said(f"{'The count stands. ' * isinstance(entry, e.Count)}{text} {NO_CHIPS}")
        case e.Carry(pots):
            yield Said(f"The pots left last time go back on: {pots_text(dict(pots))}.", "instruction")
            shares = ((payer, chips) for _, payer, _, chips in transfers if isinstance(payer, int))
            yield Said(f"They are put up by {_by_pile(shares, voice)}.", "instruction")
        case e.SetRules(settings):
            yield Said(f"Play with {listed(f'{key}={value}' for key, value in settings)} from here on.")
            if "without" in dict(settings):
                yield from _short_pack(cast.rules.changed(settings), voice)
        case e.SetFacts():
            yield from map(Said, _facts(entry))
        case _:
            yield Said(f"{phrase}.")
            yield from _chips_moved(transfers, voice)


def _by_pile(shares: Iterable[tuple[PlayerId, int]], voice: Voice) -> str:
    """The shares, added up for each person, and for the bank."""
    piles = Counter[fx.Pile]()
    for player, chips in shares:
        piles[voice.cast.pile(player)] += chips
    return pairs((voice.name(pile), chips) for pile, chips in piles.items())


def _account(account: fx.Account, voice: Voice) -> str:
    return account.label if isinstance(account, Pot) else "" if account is None else voice.name(account)


def _payment(transfers: Transfers, voice: Voice) -> str:
    if not (moves := voice.cast.moves(transfers)):
        return "The chips stay in the bank."
    (source, target, chips), *others = moves
    if isinstance(source, int) and not isinstance(target, Pot) and not others:
        return f"{voice.does(source, 'pay')} {voice.name(target)} {chips}."
    return f"{voice.moves(moves, first=True)}."


def _chips_moved(transfers: Transfers, voice: Voice) -> Iterator[Said]:
    if moves := voice.cast.moves(transfers):
        fines = all(transfer.kind == "fine" for transfer in transfers)
        yield Said(
            f"As a fine, {voice.moves(moves)}." if fines else f"{voice.moves(moves, True)}.", "instruction"
        )


def _facts(facts: e.SetFacts) -> Iterator[str]:
    if facts.name is not None:
        yield f"The night is called {facts.name}."
    if facts.date is not None:
        yield f"The night's date is {facts.date}."
    if facts.chips is not None:
        yield f"The starting stack is {counted(facts.chips, 'chip')}."
    if facts.chip_value is not None:
        yield f"A chip is worth {facts.chip_value.shown(1)}."
    if facts.program_deals is not None:
        yield "The program deals from here on." if facts.program_deals else "The table deals from here on."


def pot_won(won: fx.PotWon, voice: Voice) -> str:
    winners = [payee for _, _, payee, _ in won.transfers if isinstance(payee, int)]
    chips = won.transfers[0].chips
    who = f"{voice.names(winners, True)} each take" if winners[1:] else voice.does(winners[0], "take")
    banked = [player for player in winners if voice.cast.pile(player) == "bank"] if chips else []
    whose = "them" if len(banked) == len(winners) else "the computers'"
    text = f"{who} {chips}{' more' * won.more} from {pot_name(won.pot)}"
    text += f": put {whose} in the bank." if banked else "."
    if won.odd:
        text += f" The odd {won.odd} stay{'s' if won.odd == 1 else ''}."
    return text + (f" Shown: {_cards(won.shown)}." if won.shown else "")


def cards_off(player: PlayerId, extra: int, voice: Voice) -> str:
    whose = "Your" if player == voice.you else f"{voice.name(player)}'s"
    way = "over. Take out what is too much, as -CARD" if extra > 0 else "short. Add what is missing, as +CARD"
    return f"{whose} hand is kept, and is {counted(abs(extra), 'card')} {way}."


def _cards(cards: Cards) -> str:
    return glued(" ".join(map(label, each(cards))))


def _settled(settled: fx.HandSettled, voice: Voice) -> Iterator[Said]:
    won, moves = sum(transfer.chips for transfer in settled.transfers), voice.cast.moves(settled.transfers)
    if settled.out is None:
        yield Said("Nobody went out, so nobody pays for cards.")
        return
    who = voice.name(settled.out, True)
    wins = "win" if settled.out == voice.you else "wins"
    yield Said(f"{who} went out and {wins} {won}." if won else f"{who} went out. Nothing is paid for cards.")
    if won and settled.left and voice.cast.real:
        yield Said(f"Cards left: {voice.figures(settled.left)}.")
    if people := {payer: chips for payer, _, chips in moves if isinstance(payer, int)}:
        yield Said(f"Pay {voice.name(moves[0][1])}: {voice.figures(people)}.", "instruction")
    if from_the_bank := [move for move in moves if move[0] == "bank"]:
        yield Said(f"{voice.moves(from_the_bank, True)}.", "instruction")


def _thrown_in(misdeal: fx.ThrownIn, voice: Voice) -> Iterator[Said]:
    dealer = misdeal.dealer
    again = "" if dealer is None else f" {voice.does(dealer, 'deal')} again; nobody antes twice."
    yield Said(f"The hand is thrown in.{again}")
    if voice.cast.real and (again or misdeal.moves):
        yield (
            Said(f"Put the chips back: {voice.moves(misdeal.moves)}.", "instruction")
            if misdeal.moves
            else Said(NO_CHIPS)
        )
    if again and voice.cast.rules.free_stake:
        yield Said("The free stakes are placed afresh.")
    if again and misdeal.changes_wait:
        yield Said(
            "A change of seats or rules that was waiting for this hand still waits until it is settled."
        )


def run_called(run: fx.RunPlayed, voice: Voice, start: str = "", ending: str = ".") -> Said:
    """A run as it is called: "Ann leads 2♦ 3♦, Ben 4♦"."""
    between: list[str] = []
    for player, plays in groupby(run.plays, key=lambda play: play[0]):
        who = voice.name(player) if between else voice.does(player, "lead", not start)
        first, *others = plays
        colon = ":" * (who[-1].isdigit() and label(first[1])[0].isdigit())
        between += [f"{', ' if between else start}{glued(who)}{colon}{GLUE}", *[GLUE] * len(others)]
    text = "".join(before + label(card) for before, (_, card) in zip(between, run.plays, strict=True))
    return Said(text + ending, run=run.plays, between=(*between, ending))


def _run(run: fx.RunPlayed, voice: Voice) -> Iterator[Said]:
    yield run_called(run, voice, ending=": out!" if run.goes_out else ": stop.")
    change = "change colour" if voice.cast.rules.restart == "change-colour" else "change suit"
    if run.blocked:
        yield Said(f"Nobody can {change}" + ("." if run.ends_hand else ", so any suit may be led."))
    elif run.passed:
        yield Said(f"{voice.names(run.passed, True)} cannot {change}, so the lead passes.")


def _cards_put_right(cards: fx.CardsPutRight, voice: Voice) -> Iterator[Said]:
    if not voice.cast.real:
        return
    for plays, verb, way in ((cards.take_up, "take", "up"), (cards.lay_down, "lay", "down")):
        for player in dict.fromkeys(player for player, _ in plays):
            own = sum(card for whose, card in plays if whose == player)
            yield Said(f"{voice.does(player, verb)} {way} {_cards(own)}.", "instruction")


def _begun(new: e.New, seats: Sequence[PlayerId], voice: Voice) -> Iterator[Said]:
    game = preset_name(voice.cast.rules)
    playing = "" if game in (None, "michigan") else f", playing {game}"
    yield Said(f"New night {new.name}{playing}: {voice.names(seats)}.", "headline")
    yield from map(Said, stacks_and_worth(new))
    if voice.cast.computers and voice.cast.real:
        yield Said(f"The computers play at level {new.level}. Their chips are one pile, the bank.")
    yield from _short_pack(voice.cast.rules, voice)
    if game == "newmarket":
        text = "For the British game, with a kitty and a stake on a card of your choice, use --rules british."
        yield Said(text, "tip")


def stacks_and_worth(new: e.New) -> Iterator[str]:
    if new.chips is not None:
        each_worth = f", worth {new.chip_value.shown(1)} each" if new.chip_value else ""
        yield f"Everyone takes {counted(new.chips, 'chip')}{each_worth}."
    elif new.chip_value:
        yield f"A chip is worth {new.chip_value.shown(1)}."


def _short_pack(rules: Rules, voice: Voice) -> Iterator[Said]:
    if voice.cast.real and rules.without:
        yield Said(rules.meanings()["without"], "instruction")


def ante_text(coming: fx.HandComing, voice: Voice) -> str:
    if coming.antes is None:
        return "The antes are in."
    rules = voice.cast.rules
    due = {pot: tuple(ante for ante in coming.antes if ante.payee == pot) for pot in rules.pots}
    apart = [KITTY] if KITTY in rules.pots and rules.kitty_ante is not None else []
    usual = [pot for pot in rules.pots if pot not in apart]
    alike: dict[tuple[int, int], list[Pot]] = {}
    for pot in usual:
        alike.setdefault((rules.ante_on(pot, False), rules.ante_on(pot, True)), []).append(pot)
    sentences = []
    for pots in alike.values():
        if len(alike) == 1:
            where = f"on each {pot_noun(usual)}" + (" but the kitty" if apart and POKER in usual else "")
        else:
            where = f"on {'each of ' * (len(pots) > 1)}{listed(map(pot_name, pots))}"
        there = "on each" if pots[1:] or len(alike) == 1 else "there"
        sentences.append(_antes_on(coming, due[pots[0]], where, there, voice))
    sentences += [_antes_on(coming, due[pot], "in the kitty", "in the kitty", voice) for pot in apart]
    if rules.free_stake:
        whoever = "Each person" if voice.cast.computers.intersection(coming.seats) else "Everyone"
        sentences.append(f"{whoever} also stakes {rules.free_stake} on card pots of their choice.")
    return one_line(sentences) or "There is no ante."


def _antes_on(coming: fx.HandComing, due: Transfers, where: str, there: str, voice: Voice) -> str:
    if not due:
        return ""
    by_pile: Counter[fx.Pile] = Counter({voice.cast.pile(seat): 0 for seat in coming.seats})
    by_pile.update({pile: chips for pile, _, chips in voice.cast.moves(due)})
    if "bank" in by_pile:
        people = voice.figures({pile: chips for pile, chips in by_pile.items() if isinstance(pile, int)})
        return f"Ante {where}: {people}. The bank puts {by_pile['bank']} {there}."
    usual, dealers = (
        next(by_pile[seat] for seat in coming.seats if seat != coming.dealer),
        by_pile[coming.dealer],
    )
    return (
        f"Ante {usual} {where}{f', {voice.figures({coming.dealer: dealers})}' if dealers != usual else ''}."
    )


def _ended(end: fx.NightEnded, voice: Voice) -> Iterator[Said]:
    yield Said("The night is over.")
    if end.unplayed_hand and voice.cast.real:
        yield Said(f"Hand {end.unplayed_hand} was not played: everyone takes its antes back.", "instruction")
    yield from all_said(end.awards, voice)
    shares = {voice.name(player): chips for player, chips in end.shares.items()}
    if left := sum(end.pots.values()):
        yield Said(f"Share the {counted(left, 'chip')} left in the pots: {_shared(shares)}.")
    yield Said(f"Final scores: {voice.scores(end.finals)}.")
    people = {
        voice.name(who): (end.finals[who], end.payouts[who]) for who in end.finals if who in end.payouts
    }
    if sharing := with_the_computers(people):
        yield Said(sharing)
    if left and voice.cast.real:
        yield Said("To play on for those pots next time.", "tip", StartNight(carry=True))
    for payer, payee, chips in end.loans:
        text = f"{voice.does(payer, 'give', False)} {voice.name(payee)} {glued(counted(chips, 'chip'))} back"
        yield Said(f"A loan is still open: {text}.", "instruction")


def pots_left(pots: Mapping[Pot, int], shares: Mapping[str, int]) -> Iterator[str]:
    if total := sum(pots.values()):
        lying = pots_text({pot: chips for pot, chips in pots.items() if chips})
        yield f"Left on the table: {lying}. That is {total}: {_shared(shares)}."


def _shared(shares: Mapping[str, int]) -> str:
    """How a pot was shared: "4 each, and one more for Ann"."""
    least = min(shares.values())
    lucky = [name for name, share in shares.items() if share > least]
    if not least:
        return f"one each for {listed(lucky)}" if lucky[1:] else f"one for {listed(lucky)}"
    return f"{least} each" + (f", and one more for {listed(lucky)}" if lucky else "")


def with_the_computers(people: Mapping[str, tuple[int, int]]) -> str:
    """The people's results with the computers' share, in a sentence. Empty if that changes none."""
    plays_alone = len(people) < 2
    if plays_alone or all(own == with_it for own, with_it in people.values()):
        return ""
    results = pairs((name, signed(with_it)) for name, (_, with_it) in people.items())
    return f"The people share the computers' score, which makes it {results}."


def computers_share(people: Mapping[str, tuple[int, int]]) -> Iterator[str]:
    """The sentences on the computers' share, from each person's final score without it and with it."""
    if bank := sum(with_it - own for own, with_it in people.values()):
        shares = pairs(
            (name, signed(with_it - own)) for name, (own, with_it) in people.items() if with_it != own
        )
        yield f"Computers hold no money, so the people at the table share their {signed(bank)}: {shares}."
        yield f"Scores with that share: {pairs((name, signed(both[1])) for name, both in people.items())}."


def _corrected(entry: fx.Corrected) -> Said:
    role: Role = "news" if entry.how == "replaced" else "headline"
    if entry.typed is None:
        steps = f"the program's {counted(entry.steps, 'step')}"
        return (
            Said(f"Hand {entry.hand}, {entry.how}: {steps}.", role)
            if entry.hand
            else Said(f"With it: {steps}.")
        )
    if entry.how == "added":
        return Said(f"Hand {entry.hand} corrected: {entry.typed}", role)
    where = f"Hand {entry.hand}, entry" if entry.hand else "Entry"
    return Said(f"{where} {entry.number} is {entry.how}: {entry.typed}", role)


def _results_changed(changed: fx.ResultsChanged, voice: Voice) -> Iterator[Said]:
    if scores := pairs(
        (voice.name(who), f"{signed(was)} → {signed(now)}") for who, (was, now) in changed.scores.items()
    ):
        yield Said(f"Scores: {scores}.")
    if pots := pairs((pot.label, f"{was} → {now}") for pot, (was, now) in changed.pots.items()):
        yield Said(f"Pots: {pots}.")
    if voice.cast.real and changed.moves and changed.called:
        yield Said(f"{voice.moves(changed.moves, True)}.", "instruction")
    elif voice.cast.real and changed.moves:
        yield Said("If only the typing was wrong, move nothing.")
        yield Said(f"If the real chips followed the mistake: {voice.moves(changed.moves)}.", "instruction")
    elif voice.cast.real:
        yield Said(NO_CHIPS)


def doubts_in(file: str, cast: Cast, doubts: Iterable[tuple[int, fx.Doubt]]) -> Iterator[Said]:
    """A file's warnings, by line.

    A command that mends one would go into the current night, so none is suggested.
    """
    for line, doubt in doubts:
        for said in words(doubt, Voice(cast)):
            yield Said(f"{printable(file)}:{line}: {said.text}", "warning")


def waiting(phase: Phase, voice: Voice) -> Iterator[Said]:
    """What the table waits for, for a front end that does not ask the next question itself."""
    who = voice.names(phase.seats)
    match phase.what:
        case "counts" | "over":
            return
        case "deal" | "program":
            text = "The program moves next. Let it go on."
        case "stake":
            text = (
                f"Waiting for the free stakes of {who}." if phase.by_cards else "The free stakes come first."
            )
        case "holds":
            text = f"Waiting for the cards of {who}."
        case "widow":
            text = f"{voice.does(phase.seats[0], 'decide')} on the widow: swap, auction or keep."
        case "bids":
            text = f"{voice.does(phase.owner, 'sell')} the widow. Give your limits."
        case "lead":
            text = f"{voice.does(phase.seats[0], 'lead')} {_what_to_lead(phase, voice)}."
        case "settle":
            text = "The hand is over."
    yield Said(text, suggestion=phase.way_on)


def _what_to_lead(phase: Phase, voice: Voice) -> str:
    suits = suit_names(phase.suits)
    if not phase.lowest:
        return "any suit" if suits[3:] else listed(suits, "or")
    lowest = f"{'your' if phase.seats[0] == voice.you else 'their'} lowest card"
    return lowest if suits[3:] else f"{lowest} in {listed(suits, 'or')}"


def where_it_stands(night: str, phase: Phase, voice: Voice) -> Said:
    how = (
        "It has ended." if phase.what == "over" else f"Hand {phase.hand}: {voice.does(phase.dealer, 'deal')}."
    )
    return Said(f"The current night is {night}. {how}")


_MISTAKES = {
    "no claim": "{who} took {pot} ({figure}) in hand {hand}, and it was not typed.",
    "claimer": "{who} took {pot} ({figure}) in hand {hand}, not {typed}.",
    "share": "{who} shared {pot} in hand {hand}.",
    "no pot": "{who} did not take {pot} in hand {hand}.",
    "pot": "{who} took {pot}, not {typed_pot} in hand {hand}.",
    "out": "{who} went out in hand {hand}, not {typed}.",
    "count": "{who} had {cards} left in hand {hand}, not {typed_figure}.",
    "swapped": "The counts of {who} were swapped in hand {hand}.",
    "buyer": "{who} bought the widow of hand {hand}, not {typed}.",
    "no sale": "{who} bought the widow of hand {hand} for {figure}, and it was not typed.",
    "price": "{who} bought the widow of hand {hand} for {figure}, not {typed_figure}.",
    "unsold": "Nobody bought the widow of hand {hand}.",
}


def guess_in_words(mistakes: Sequence[Mistake], cast: Cast) -> str:
    def sentence(one: Mistake) -> str:
        pot, typed_pot, *_ = [*(pot.label for pot in one.pots), "", ""]
        people = {"who": Voice(cast).names(one.who), "typed": Voice(cast).names(one.typed, last="or")}
        facts = (
            one._asdict()
            | people
            | {"pot": pot, "typed_pot": typed_pot, "cards": counted(one.figure, "card")}
        )
        return _MISTAKES[one.what].format_map(facts)

    return " And: ".join(map(sentence, mistakes))
