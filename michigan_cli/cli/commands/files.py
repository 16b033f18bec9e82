"""The commands about night files and backups: `check`, `import` and `export`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from michigan_cli.cli.parameters import (
    AsJson,
    NightName,
    Output,
    argument,
    command,
    option,
    session_of,
    switch,
)
from michigan_cli.cli.session import Session
from michigan_cli.club.club import catch_up, export_of
from michigan_cli.game.errors import Misuse, Refusal
from michigan_cli.game.requests import Show, UseNight
from michigan_cli.game.text import counted, echo, fold, printable
from michigan_cli.night.stored import read_file
from michigan_cli.night.views import seat_view
from michigan_cli.notation.night_file import Reading, Remark
from michigan_cli.notation.vocabulary import FILES
from michigan_cli.notation.words import Words, shell_quote
from michigan_cli.store.shelf import Shelf
from michigan_cli.store.user_files import expanded, user_path, write_text
from michigan_cli.wording import copies
from michigan_cli.wording.answers import doubts_in
from michigan_cli.wording.table import now_current
from michigan_cli.wording.voice import Said

if TYPE_CHECKING:
    from michigan_cli.club.importing import Decisions, Fork, Imported

app = typer.Typer()
Files = Annotated[list[str] | None, argument("FILE...")]


def _named_or_asked(session: Session, names: list[str] | None, command: str) -> list[str]:
    def existing(text: str) -> str:
        if not user_path(text).exists():
            raise Refusal(f"There is no file {printable(text)}.", "Check the name and the folder.")
        return text

    return expanded(names or [session.ask(Words((command, "friday.txt")), "Which night file?", existing)])


@command(app, "check", FILES, "friday.txt")
def check(context: typer.Context, names: Files = None, as_json: AsJson = False) -> None:
    """List every problem in night files. It exits 1 if there is one, and stores nothing."""
    session, files, problems = session_of(context), [], list[Remark]()
    for name in _named_or_asked(session, names, "check"):
        ledger, found, warnings, _ = _read_or_explain(user_path(name))
        problems, view = problems + found, seat_view(ledger) if ledger else None
        hands = view.settled if view else None
        files.append(
            {"file": printable(name), "hands": hands, "problems": [remark._asdict() for remark in found]}
        )
        if view:
            for warning in doubts_in(name, view.cast, warnings):
                session.warn(warning.text)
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


def _read_or_explain(path: Path) -> Reading:
    try:
        return read_file(path)
    except Refusal as refusal:
        return Reading(None, [Remark(1, refusal.cause, refusal.hint)], [])


@command(app, "import", FILES, "friday.txt", "friday.txt --replace friday", "club.zip")
def import_(
    context: typer.Context,
    files: Files = None,
    replace: Annotated[
        list[str] | None,
        option(
            "replace",
            "NIGHT",
            "Put the file, or the backup's copy, in this night's place. The night goes to the bin.",
        ),
    ] = None,
    keep: Annotated[
        list[str] | None,
        option("keep", "NIGHT", "Keep this night as it is here. The backup's copy goes to the bin."),
    ] = None,
    another: Annotated[
        bool, switch("new", "It is another night, even if it looks like a stored one.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Store night files or a backup. It takes all or nothing, and no night twice. A night in play stays the
    current one."""
    session = session_of(context)
    names = _named_or_asked(session, files, "import")
    done = _import_asking(session, names, _choices(names, replace or [], keep or [], another))
    said, night = list(copies.imported(done)), None
    with suppress(Refusal):  # an archive need not bring a current night
        if done.current or session.has_lost_its_night:
            session.follow(Shelf.of_nights().find(None))
        name, night = session.night(None).view().night, session.night(None)
    if night is None:
        session.answer(said, {}, as_json)
        return
    if done.current:
        said.append(now_current(night.view()))
    elif len(done.added) == 1:
        text = f"{name} is still the current night. To change over."
        said.append(Said(text, suggestion=UseNight(done.added[0].name)))
    session.reply(night, [*said, *(one for file in done.warnings for one in doubts_in(*file))], as_json)


def _choices(names: list[str], replace: list[str], keep: list[str], another: bool) -> "Decisions":
    from michigan_cli.club.importing import Decisions
    from michigan_cli.club.incoming import is_archive

    if another and (replace or keep):
        raise Misuse("--new contradicts --replace and --keep.", "Give one of them.")
    if both := set(map(fold, replace)) & set(map(fold, keep)):
        raise Misuse(f"--replace and --keep both name {echo(min(both))}.", "Give one of them.")
    if len(names) == len(replace) == 1 and not (keep or is_archive(names[0])):
        return Decisions({names[0]: replace[0]}, {})
    has_copies = any(is_archive(name) or name.lower().endswith(".json") for name in names)
    if replace and not has_copies:
        raise Misuse("--replace puts one file in one night's place.", "Name one file, and one night.")
    taken = dict.fromkeys(replace, True) | dict.fromkeys(keep, False)
    return Decisions(dict.fromkeys(names if another else ()), taken)


def _import_asking(session: Session, names: list[str], choices: "Decisions") -> "Imported":
    """Imports the files, asking what is unclear. Nothing is stored until every question has its answer."""
    from michigan_cli.club.importing import Forked, HasChanged, import_files

    while True:
        try:
            with session.storing(Show("nights")):
                return import_files(names, choices, session.waiting)
        except HasChanged as changed:
            if changed.source not in names:
                raise Refusal(changed.cause, "Unpack the archive, and import that file alone.") from None
            question = f"{changed.cause} Type replace to put it in its place, or new for another night:"
            replaces = session.choose(changed, question, ("replace", "new")) == "replace"
            choices.files[changed.source] = changed.night if replaces else None
        except Forked as forked:
            _ask_about_forks(session, forked.forks, choices)


def _ask_about_forks(session: Session, forks: list["Fork"], choices: "Decisions") -> None:
    nights = list(dict.fromkeys(fork.here.name for fork in forks))
    keep, replace = (
        " ".join(f"--{how} {shell_quote(name)}" for name in nights) for how in ("keep", "replace")
    )
    unanswered = Refusal(
        "\n".join(" ".join(copies.fork(fork)) for fork in forks),
        f"Nothing was stored. To keep what is here, add {keep}. To take the incoming copy, add {replace}. "
        "The other one goes to the bin.",
    )
    if not session.keyboard.on_terminal:
        raise unanswered
    for fork in forks:
        for line in copies.fork(fork):
            session.remark(line)
        question = "Type keep for the one here, or replace for the incoming one. The other goes to the bin:"
        answer = session.choose(unanswered, question, ("keep", "replace", "cancel"), "cancel")
        if answer == "cancel":
            raise Refusal("Nothing was stored.", "Import it again once you know which is right.")
        choices.copies[fork.here.name] = answer == "replace"


@command(app, "export", FILES, "-o friday.txt", "--all -o club.zip")
def export(
    context: typer.Context,
    output: Output = None,
    everything: Annotated[
        bool, switch("all", "Every night, with the payments and saved rules, as a zip file.")
    ] = False,
    night: NightName = None,
    as_json: AsJson = False,
) -> None:
    """Write the night as a night file. Importing that gives the same report."""
    session, is_zip = session_of(context), (output or "").lower().endswith(".zip")
    if everything and night is not None:
        raise Misuse("--all contradicts --night.", "Give one of them.")
    if everything != is_zip:
        cause = (
            "export --all writes a zip file."
            if everything
            else "One night is exported as text, not as a zip file."
        )
        form = Words(("export", "--all", "-o", output if output and is_zip else "club.zip"))
        raise Misuse(cause, "To back up every night.", form)
    if output and everything:
        _export_all(session, output, as_json)
    else:
        _export_night(session, night, None if output == "-" else output, as_json)


def _export_night(session: Session, name: str | None, output: str | None, as_json: bool) -> None:
    catch_up(session.waiting)
    night = session.night(name)
    text, view = export_of(night.read(), night.path), night.view()
    kept = None if output is None else write_text(user_path(output), text)
    if as_json:
        session.print_json({"night": view.night, "text": text})
    elif output is not None:
        session.say(f"Wrote {counted(view.settled, 'hand')} to {printable(output)}.")
    else:
        session.print_file(text)
    session.kept_as(output or "", kept)
    if view.by_cards:
        session.warn(_left_out(view.night, view.hand))


def _export_all(session: Session, output: str, as_json: bool) -> None:
    from michigan_cli.club.backup import export_all

    backup = export_all(user_path(output), session.waiting)
    if as_json:
        nights = [night.name for night in backup.nights]
        session.print_json({"nights": nights, "repayments": backup.payments, "presets": backup.presets})
    else:
        what = copies.how_many(len(backup.nights), backup.payments, backup.presets) or "no night"
        session.say(f"Wrote {what} to {printable(output)}.")
    session.kept_as(output, backup.kept)
    for night, hand in backup.hands_left_out:
        session.warn(_left_out(night, hand))


def _left_out(night: str, hand: int) -> str:
    return f"Hand {hand} of {night} is left out: it is unfinished, so its cards are private."
