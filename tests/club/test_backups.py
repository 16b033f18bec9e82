import json
import shutil
import stat
import zipfile
from pathlib import Path

import pytest

from michigan_cli.game.limits import MAX_FILE_BYTES, MAX_NOTE
from michigan_cli.store.documents import FORMAT
from tests.club.weeks import FRIDAY, TWO_WEEKS, answers, names, owes, season, write


@pytest.fixture
def club(michigan):
    """With every kind of night, and its backup in club.zip."""
    write("fri.txt", FRIDAY.replace("0 3", "0 5"))
    michigan.type(f"{TWO_WEEKS}\n{FRIDAY}{FRIDAY}import fri.txt\nimport fri.txt --new")
    michigan.type('new Zoë "Bob, Jr" --name "Fête/1" --chip-value ¥100 --rules newmarket\nsettle 0 2\nend')
    michigan.type("rules --save ours\npaid ben ann 0.5 --night fri\npaid ben ann 0.25 --night fri\nundo")
    michigan.type("new Ann Ben --name going\nsettle 1 0\nclaim qd ann\nuse two")
    assert michigan("export --all -o club.zip").err == ""
    return answers(michigan)


def test_a_backup_restores_the_same_club_and_twice_changes_nothing(michigan, home, club):
    shutil.rmtree(home)
    michigan("import club.zip")
    assert answers(michigan) == club
    assert michigan.json("rules ours")["widow"] == "dead"
    before = michigan.stored()
    assert michigan("import club.zip").err == ""
    assert michigan.stored() == before


def test_every_night_in_it_is_a_night_file(michigan, club):
    with zipfile.ZipFile("club.zip") as archive:
        archive.extractall("unpacked")
    assert len(michigan.json("check unpacked/nights/*.txt")["files"]) == len(club[2]) == 8


def test_a_zip_of_night_files_from_elsewhere(michigan):
    with zipfile.ZipFile("files.zip", "w") as archive:
        archive.writestr("weeks/fri.txt", FRIDAY)
        archive.writestr("__MACOSX/weeks/._fri.txt", b"\0\5")
    michigan.type("import files.zip\nimport files.zip")
    assert names(michigan) == ["fri"]


def test_it_adds_only_what_is_missing(michigan, club):
    michigan("rules --forget ours")
    (michigan.home / "nights" / "one.json").unlink()
    assert "Imported 1 night and 1 preset." in michigan("import club.zip").text
    assert answers(michigan) == club


def test_an_older_backup_undoes_no_later_work(michigan, club):
    michigan.type("adjust ann=1 ben=-1\nset name=second\npaid --undo 1\nrename ann Anna --everywhere")
    before = michigan.stored()
    assert "nothing was stored" in michigan("import club.zip").out
    assert michigan.stored() == before


def test_another_laptops_night_of_the_same_name_is_added(michigan, home):
    michigan.type(TWO_WEEKS + "\nexport --all -o club.zip")
    shutil.rmtree(home)
    michigan.type("new Ann Ben --name one --date 2026-01-09\nimport club.zip\nimport club.zip")
    assert names(michigan) == ["one-2", "one", "two"]
    assert michigan.json("status")["night"] == "one"


def test_a_backup_leaves_a_hand_of_cards_current(michigan, club):
    michigan("new Kim Lee --computers 2 --name cards")
    assert "holds Kim" in michigan.type("delete one\nimport club.zip").text
    assert michigan.json("status")["night"] == "cards"


@pytest.mark.slow
def test_an_export_past_the_size_of_a_night_file_imports_again(michigan, home):
    michigan.type('new Ann Ben --name big\npenalty ann ben 1 --why "' + "🂡" * MAX_NOTE + '"')
    path = home / "nights" / "big.json"
    tables = json.loads(path.read_bytes())
    tables["steps"].update({str(n): tables["steps"]["2"] | {"number": n} for n in range(3, 6202)})
    path.write_text(json.dumps(tables), encoding="utf-8")
    michigan("export -o big.txt")
    exported = Path("big.txt").read_bytes()
    assert len(exported) > MAX_FILE_BYTES
    shutil.rmtree(home)
    michigan("import big.txt")
    assert michigan.nets() == [-6200, 6200]
    Path("typed.txt").write_bytes(exported.partition(b"\n")[2])
    assert "5 MB" in michigan.refuses("import typed.txt").err


def test_a_night_that_no_file_can_say_is_backed_up_as_stored(michigan, home):
    michigan.type(FRIDAY.strip())
    path = home / "nights" / "2026-01-09.json"
    path.write_bytes(path.read_bytes().replace(b"[1,3]", b"[1,30]"))
    before = answers(michigan)
    michigan("export --all -o club.zip")
    shutil.rmtree(home)
    michigan("import club.zip")
    assert answers(michigan) == before


def test_a_backup_does_not_destroy_one_with_more_in_it(michigan, club):
    assert michigan("export --all -o club.zip").err == ""
    old = Path("club.zip").read_bytes()
    assert "club.zip.bak" in michigan.type("delete one\nexport --all -o club.zip").err
    assert Path("club.zip.bak").read_bytes() == old


@pytest.mark.parametrize("options", ["", "-o club.txt", "-o club.zip --night one"])
def test_a_backup_needs_a_zip_file_and_no_night(michigan, options):
    michigan.type(TWO_WEEKS)
    michigan.refuses(f"export --all {options}")
    assert not list(Path().iterdir())


def test_several_files_are_stored_together_or_not_at_all(michigan):
    write("a.txt", FRIDAY)
    write("b.txt", FRIDAY.replace("01-09", "01-16"))
    write("c.txt", FRIDAY)
    write("bad.text", "new Ann Ben\nsettle 0 0")
    michigan.refuses("import a.txt bad.text")
    michigan.type("import *.txt\nimport *.txt")
    assert (names(michigan), season(michigan, "nights")) == (["a", "b"], [2, 2])


def test_a_stored_night_imports_once_with_its_history(michigan, home):
    michigan.type(TWO_WEEKS + "\nundo\nend")
    history = michigan.json("history")
    shutil.copy(home / "nights" / "two.json", "from-a-friend.json")
    shutil.rmtree(home)
    michigan.type("import from-a-friend.json\nimport from-a-friend.json")
    assert (names(michigan), michigan.json("history"), owes(michigan)) == (["two"], history, ["Ann Ben 5.00"])
    write("other.json", '{"a": 1}')
    assert "damaged" in michigan.refuses("import other.json").err


def test_each_import_has_a_seed_of_its_own_unless_the_file_gives_one(michigan, home):
    write("a.txt", "new Ann --computers 2")
    write("b.txt", "new Ann --computers 2 --seed 7")
    michigan.type("import a.txt\nimport a.txt --new\nimport b.txt")
    files = [json.loads((home / "nights" / f"{name}.json").read_bytes()) for name in ("a", "a-2", "b")]
    one, other, given = (file["steps"]["1"]["seed"] for file in files)
    assert one != other and given == 7


def with_member(name, data=b"x", **attributes):
    def change():
        member = zipfile.ZipInfo(name)
        for key, value in attributes.items():
            setattr(member, key, value)
        with zipfile.ZipFile("club.zip", "a") as archive:
            archive.writestr(member, data)

    return change


def with_bytes(change):
    return lambda: Path("club.zip").write_bytes(change(Path("club.zip").read_bytes()))


def with_text(name, old, new):
    def change():
        with zipfile.ZipFile("club.zip") as archive:
            files = {member: archive.read(member) for member in archive.namelist()}
        with zipfile.ZipFile("club.zip", "w") as archive:
            for member, data in files.items():
                archive.writestr(member, data.replace(old, new) if member == name else data)

    return change


def with_its_list_cut(data):
    """A member's comment, made longer, swallows the members after it."""
    at = data.index(b"PK\1\2") + 33
    return data[:at] + b"\x40" + data[at + 1 :]


def past_the_limit():
    with zipfile.ZipFile("club.zip", "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("big", bytes(100_000_001))


BAD_ARCHIVES = {
    "cut short": (with_bytes(lambda data: data[:-90]), "damaged"),
    "a changed byte": (with_bytes(lambda data: data[:60] + bytes([data[60] ^ 1]) + data[61:]), "damaged"),
    "members lost": (with_bytes(with_its_list_cut), "damaged"),
    "no zip": (with_bytes(lambda data: b"hello"), "damaged"),
    "upward": (with_member("../out.txt"), "outside"),
    "upward on Windows": (with_member("nights\\..\\..\\out.txt"), "outside"),
    "absolute": (with_member("/out.txt"), "outside"),
    "a drive": (with_member("C:out.txt"), "outside"),
    "a link": (with_member("link", external_attr=(stat.S_IFLNK | 0o777) << 16), "outside"),
    "another packing": (with_member("more", compress_type=zipfile.ZIP_BZIP2), "packed"),
    "too big": (past_the_limit, "100 MB"),
    "newer": (with_text("club.json", f'"format": {FORMAT}'.encode(), b'"format": 99'), "newer release"),
    "a lost night": (with_text("club.json", b"two.txt", b"three.txt"), "damaged"),
    "a bad payment": (with_text("club.json", b'"amount": "1"', b'"amount": "NaN"'), "damaged"),
    "a bad night": (with_text("nights/two.txt", b"adjust", b"adjsut"), "two.txt:3"),
}


@pytest.mark.parametrize("kind", BAD_ARCHIVES)
def test_a_bad_archive_stores_nothing(michigan, home, kind):
    michigan.type(TWO_WEEKS + "\npaid ann ben 1\nexport --all -o club.zip")
    shutil.rmtree(home)
    spoil, cause = BAD_ARCHIVES[kind]
    spoil()
    assert cause in michigan.refuses("import club.zip").err
