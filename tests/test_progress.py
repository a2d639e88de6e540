import sqlite3
from contextlib import closing

import pytest
from student import student

from tutor.formats.saved import prepared
from tutor.progress.store import Attempt, Store
from tutor.ui.desk import Desk


def test_an_attempt_is_on_disk_at_once_and_two_copies_share_the_file(home):
    with closing(Store(home / "p")) as one, closing(Store(home / "p")) as other:
        one.record(Attempt("a", 0, ("3",), 0.5))
        other.record(Attempt("a", 1, ("4",), 1))
        one.record(Attempt("b", 0, ("4",), 1, revealed=True))
        assert other.solved() == {"a": True, "b": False}
        assert other.attempts("a")[0] == Attempt("a", 0, ("3",), 0.5)
    with closing(sqlite3.connect(home / "p")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)


@pytest.mark.parametrize("newer", [True, False])
def test_a_newer_or_damaged_file_is_reported_and_left_alone(newer, tmp_path):
    path = tmp_path / "p"
    if newer:
        with closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA user_version = 99")
    else:
        path.write_bytes(b"not a database" * 99)
    before = path.read_bytes()
    with closing(Store(path)) as store:
        store.record(Attempt("a", 0, (), 1))
        assert ("newer" if newer else "not a database") in store.take_trouble()
        assert store.solved() == {"a": True}
    assert path.read_bytes() == before


def test_a_table_is_stored_once_and_dropped_when_no_lab_names_it(home):
    desk = Desk(home)
    for name in ("weighted-majority/four", "weighted-majority/noisy", "weighted-majority/noisy"):
        desk.remember(prepared(name))
    assert desk.recall("weighted-majority", "advice") == prepared("weighted-majority/noisy")
    assert desk.store._run("SELECT COUNT(*) FROM state WHERE key LIKE 'table:%'") == [(1,)]
    desk.store.close()


async def test_the_app_goes_on_without_a_usable_data_folder(home):
    home.write_text("a file stands in the way")
    async with student("shattering/xor") as me:
        assert "Progress is not being saved" in me.screen
        await me.press("s")
        await me.fill("mine")
        await me.press("enter")
        assert "Cannot save" in me.screen
