"""Reading what an answer tells people to do with the chips."""

import re

PILE = r"(?:each (?:pot|boodle)|[Tt]he (?:bank|box|kitty|poker pot)|Computer \d|[\w♣♦♥♠+-]+)"
PLAYER = r"(?:Computer \d|\w+)"
PAIR = rf"({PLAYER}):? (\d+)"


def moves_in(text, seats):
    """Source, target and chips, read from the sentences as a person would."""
    text = re.sub(r"Hand \d+ corrected.*?(\.|(?= Hand| Scores))", "", text)
    for source, chips, target in re.findall(
        rf"({PILE}) puts (\d+) (?:on|in) ({PILE})", text.split(" deals. Ante")[0]
    ):
        yield source, target, chips
    for source, target, chips in re.findall(rf"({PILE}) (?:hands|pays) ({PILE}) (\d+)\b(?! chip)", text):
        yield source, target, chips
    for target, chips, source in re.findall(rf"({PLAYER}) takes (\d+)(?: more)? from ({PILE})", text):
        yield source, target, chips
    shared = rf"((?:{PLAYER}, )*{PLAYER} and {PLAYER}) each take (\d+)(?: more)? from ({PILE})"
    for names, chips, source in re.findall(shared, text):
        yield from ((source, name, chips) for name in re.split(", | and ", names))
    for chips, source, target in re.findall(rf"[Mm]ove (\d+) from ({PILE}) to ({PILE})", text):
        yield source, target, chips
    for name, chips in re.findall(rf"({PLAYER}) sits down after [^.]*, with (\d+) from the box", text):
        yield "the box", name, chips
    for target, payers in re.findall(
        rf"(?:Pay ({PILE})|Into the poker pot|into the poker pot): ([^.]*)", text
    ):
        yield from ((name, target or "the poker pot", chips) for name, chips in re.findall(PAIR, payers))
    for name, parts in re.findall(rf"({PLAYER}) stakes (\d+ on [^.,]*), from the bank", text):
        yield from ((name, pot, chips) for chips, pot in re.findall(rf"(\d+) on ({PILE})", parts))
    for name, chips in re.findall(rf"({PLAYER}) returns (\d+) to the box", text):
        yield name, "the box", chips
    for stakes in re.findall(r"free stakes are in: ([^.]*)", text):
        yield from (("stakes", pot, chips) for pot, chips in re.findall(rf"({PILE}) (\d+)", stakes))
        yield from ((seat, "stakes", 1) for seat in seats)
