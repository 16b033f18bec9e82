"""Every command. Entry commands come from the shared vocabulary; the rest are described here."""

from michigan_cli.notation.vocabulary import (
    CARDS,
    COMMANDS,
    ENDING,
    FILES,
    JSON,
    LEVEL,
    MISTAKES,
    NIGHT,
    RULES,
    SCORE,
    SET,
    TABLE,
    Command,
    Option,
)

TOPICS = (SCORE, TABLE, MISTAKES, ENDING, FILES, CARDS)

_OUTPUT = Option("output", "FILE", "Write to this file.", short="-o")

# Each with the module in cli/commands/ that has a function run_NAME.
_OTHERS = {
    Command(
        "status",
        "",
        SCORE,
        "Show the table now. That is the hand, the dealer, antes, pots, cards dealt and scores.",
        ("",),
        options=(NIGHT, JSON),
    ): "looking",
    Command(
        "rules",
        "[PRESET]",
        TABLE,
        "Explain the house rules in force, or a preset's.",
        ("newmarket", ""),
        options=(NIGHT, JSON),
    ): "explaining",
    Command(
        "table",
        "",
        TABLE,
        "Keep the whole night at one prompt. It takes the same words as the command line, completes them "
        "with Tab and keeps the scores in view. With a computer seated it asks each next question itself.",
        ("",),
        options=(NIGHT,),
    ): "sitting",
    Command(
        "history",
        "",
        MISTAKES,
        "List the entries by hand, with their numbers.",
        ("",),
        options=(NIGHT, JSON),
    ): "looking",
    Command(
        "count",
        "NAME=CHIPS... | CHIPS...",
        MISTAKES,
        "Check real stacks, and find the slip. Count some or all of them between hands, before the ante. "
        "On a difference it exits 1 and names the likeliest slips, each with its fix. It stores nothing.",
        ("alice=41 bob=46",),
        options=(NIGHT, JSON),
    ): "counting",
    Command(
        "report",
        "[FILE]",
        ENDING,
        "Show the standings and who pays whom. With FILE it reads a night file. It never changes a night.",
        ("", "--player eve", "-o night.html", "friday.txt --format csv"),
        options=(
            Option("player", "NAME", "Explain one result hand by hand."),
            Option("format", "FORMAT", "text, html, csv or json. By default the ending of -o decides."),
            _OUTPUT,
            NIGHT,
            JSON,
        ),
    ): "reporting",
    Command(
        "season",
        "",
        ENDING,
        "Add up each person's results across nights.",
        ("--since 2026-01-01", ""),
        options=(
            Option("since", "DATE", "Only nights on or after this date."),
            Option("until", "DATE", "Only nights on or before this date."),
            JSON,
        ),
    ): "nights",
    Command("nights", "", FILES, "List the stored nights.", ("",), options=(JSON,)): "nights",
    Command("use", "NAME", FILES, "Make a night the current one.", ("friday",), options=(JSON,)): "nights",
    Command(
        "check",
        "FILE...",
        FILES,
        "List every problem in night files. It exits 1 if there is one, and stores nothing.",
        ("friday.txt",),
        options=(JSON,),
    ): "files",
    Command(
        "import",
        "FILE",
        FILES,
        "Store a night file and make it current. It takes all of the file or nothing.",
        ("friday.txt",),
        options=(JSON,),
    ): "files",
    Command(
        "export",
        "",
        FILES,
        "Write the night as a night file. Importing that gives the same report.",
        ("-o friday.txt",),
        options=(_OUTPUT, NIGHT, JSON),
    ): "files",
    Command(
        "hint",
        "[NAME]",
        CARDS,
        "Show what each choice is worth to a seat. It uses only what that seat can know, and shows it "
        "in private.",
        ("alice", ""),
        options=(NIGHT, JSON),
    ): "hinting",
    Command(
        "play",
        "[NAME]",
        CARDS,
        "Practise against computers, with no cards. The program deals. Bare, it resumes the last game. "
        "The game is never the current night, and is not in the season.",
        ("--seats 4 --seed 7", ""),
        options=(
            Option("seats", "N", "3 to 8 seats, yours included. By default 4."),
            Option("seed", "N", "The same seed and seats deal the same cards."),
            RULES,
            SET,
            LEVEL,
        ),
    ): "sitting",
    Command(
        "simulate",
        "",
        CARDS,
        "Play computers against each other. It shows what each level, position and boodle is worth under "
        "a set of house rules. The result is the same for any --jobs.",
        ("--seats 4 --hands 2000 --bots steady,random,random,random --seed 1",),
        options=(
            Option("seats", "N", "2 to 8. By default one for each level named, or 4."),
            Option("hands", "N", "How many hands. By default 1000."),
            Option("bots", "LEVEL,...", "A level for each seat, or one for all. By default steady."),
            Option("seed", "N", "Make the run repeat."),
            RULES,
            SET,
            Option("jobs", "N", "How many processes. By default one for each core."),
            Option("trace", "FILE", "Write each hand to this file as a line of JSON."),
            JSON,
        ),
    ): "simulating",
}

CATALOGUE = {
    **{name: entry._replace(options=(*entry.options, NIGHT, JSON)) for name, entry in COMMANDS.items()},
    **{command.name: command for command in _OTHERS},
}
MODULE_OF = {"new": "starting", **{command.name: module for command, module in _OTHERS.items()}}
