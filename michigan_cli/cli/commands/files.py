"""`check` and `export`"""

from pathlib import Path

from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.text import counted, listed, printable
from michigan_cli.night.files import read_file
from michigan_cli.night.outputs import expanded, user_path, write_file
from michigan_cli.notation.exporting import write_night
from michigan_cli.notation.night_file import Reading, Remark
from michigan_cli.notation.words import Words


def ask_file(session: Session, command: str) -> str:
    def existing(text: str) -> str:
        if not user_path(text).exists():
            raise Refusal(f"There is no file {printable(text)}.", "Check the name and the folder.")
        return text

    return session.ask(Words((command, "friday.txt")), "Which night file?", existing)


def _read_or_explain(path: Path) -> Reading:
    try:
        return read_file(path)
    except Refusal as refusal:
        return Reading(None, [Remark(1, refusal.cause, refusal.hint)], [])


def run_check(session: Session, names: list[str], as_json: bool) -> None:
    files, problems = [], []
    for name in expanded(names or [ask_file(session, "check")]):
        ledger, found, warnings = _read_or_explain(user_path(name))
        problems += found
        hands = len(ledger.books.settled) if ledger else None
        files.append(
            {"file": printable(name), "hands": hands, "problems": [remark._asdict() for remark in found]}
        )
        for warning in warnings:
            session.warn(warning.at(name))
        if not as_json:
            for problem in found:
                session.out.write(problem.at(name))
            if hands is not None:
                session.out.write(f"{printable(name)}: no problems in {counted(hands, 'hand')}.")
    if as_json:
        session.print_json({"files": files})
    if problems:
        raise Refusal(
            f"Found {counted(len(problems), 'problem')}.", f"Line {problems[0].line}: {problems[0].hint}"
        )


def run_export(session: Session, output: str | None, night: str | None, as_json: bool) -> None:
    if output and output.lower().endswith(".zip"):
        whole = Words(("export", "--all", "-o", output))
        raise Misuse("One night is exported as text, not as a zip file.", "To back up every night.", whole)
    ledger, output = session.night(night).read(), None if output == "-" else output
    text, books = write_night(ledger), ledger.books
    warnings = [] if output is None else write_file(output, text, own_export_of=books.new)
    if as_json:
        session.print_json({"night": books.new.name, "text": text})
    elif output is not None:
        session.say(f"Wrote {counted(len(books.settled), 'hand')} to {printable(output)}.")
    else:
        session.print_file(text)
    if books.hand.by_cards:
        warnings.append(f"Hand {books.hand.number} is left out: it is unfinished, so its cards are private.")
    for warning in warnings:
        session.warn(warning)


def run_export_all(session: Session, output: str | None, night: str | None, as_json: bool) -> None:
    from michigan_cli.night.club.backup import export_all

    form = Words(("export", "--all", "-o", "club.zip"))
    if night is not None:
        raise Misuse("--all contradicts --night.", "Give one of them.")
    if output is None or not output.lower().endswith(".zip"):
        raise Misuse("export --all writes a zip file.", "Name one after -o.", form)
    backup = export_all(output, session.waiting)
    if as_json:
        nights = [night.name for night in backup.nights]
        session.print_json({"nights": nights, "repayments": backup.repayments, "presets": backup.presets})
    else:
        numbers = {"night": len(backup.nights), "repayment": backup.repayments, "preset": backup.presets}
        what = listed(counted(number, noun) for noun, number in numbers.items() if number or noun == "night")
        session.say(f"Wrote {what} to {printable(output)}.")
    for warning in backup.warnings:
        session.warn(warning)
