"""`import`"""

from michigan_cli.cli.commands.files import ask_file
from michigan_cli.cli.commands.stored_nights import about_night, answer, copy_doubts
from michigan_cli.cli.replying import reply
from michigan_cli.cli.session import Session
from michigan_cli.game.errors import Doubt, Misuse, Refusal
from michigan_cli.game.text import counted, listed, printable
from michigan_cli.night.club.importing import Imported, Known, import_files, replace_night
from michigan_cli.night.outputs import expanded
from michigan_cli.notation.words import Words
from michigan_cli.reports.answers.coming import where_it_stands
from michigan_cli.reports.said import Said
from michigan_cli.reports.season import MOST_NAMED, some_names
from michigan_cli.store.shelf import Shelf


def run_import(session: Session, typed: list[str], replace: str | None, as_json: bool) -> None:
    names = expanded(typed or [ask_file(session, "import")])
    if replace is not None and names[1:]:
        raise Misuse("--replace puts one file in one night's place.", "Name one file.")
    with session.storing():
        if replace is None:
            done = import_files(names, session.waiting)
        else:
            done = replace_night(names[0], replace, session.waiting)
    said = _said(done)
    warnings: list[Doubt | str] = [
        *done.warnings,
        *copy_doubts(done.copies),
        *_differences(done.known, names),
    ]
    try:
        if done.current:
            session.follow(Shelf.of_nights().find(None))
        books = session.night(None).read().books
    except Refusal:
        # An archive need not bring a current night.
        answer(session, said, {}, as_json)
        for warning in warnings:
            session.warn(warning)
        return
    reply(session, books, [*said, where_it_stands(books)] if done.current else said, warnings, as_json)


def _said(done: Imported) -> list[Said]:
    added, said = done.added, []
    if len(added) == 1 and not (done.known or done.repayments or done.presets):
        said.append(Said(f"Imported {counted(added[0].night.hands, 'hand')} as {added[0].night.name}."))
    else:
        numbers = {"night": len(added), "repayment": done.repayments, "preset": done.presets}
        what = listed(counted(number, noun) for noun, number in numbers.items() if number)
        said.append(Said(f"Imported {what}." if what else "Nothing is missing, so nothing was imported."))
    if taken := [one.wanted for one in added if one.wanted != one.night.name]:
        form = "The names {} were taken." if taken[1:] else "The name {} was taken."
        said.append(Said(form.format(some_names(taken))))
    if done.known:
        said.append(Said(f"Here already: {some_names([one.night.name for one in done.known])}."))
    if done.replaced:
        text = "The old night is in the bin. To have it back beside this one."
        said.append(Said(text, suggestion=about_night("restore", done.replaced)))
    return said


def _differences(known: list[Known], names: list[str]) -> list[Doubt]:
    differing, doubts = [one for one in known if one.differs], []
    for source, night, _ in differing[:MOST_NAMED]:
        text = f"{printable(source)} differs from the stored night {night.name}, which stays as it is."
        if source in names:
            replacing = Words(("import", source, f"--replace={night.name}"))
            doubts.append(Doubt(f"{text} To take the file instead.", replacing))
        else:
            doubts.append(Doubt(f"{text} To take the archive's, delete that night and import again."))
    if more := [one.night.name for one in differing[MOST_NAMED:]]:
        doubts.append(Doubt(f"These differ too, and stay as they are: {some_names(more)}."))
    return doubts
