"""The attempt log and the student's place, in SQLite. Each write is committed as it happens."""

import json
import os
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tutor.progress.database import opened

FILE_NAME = "progress.sqlite3"
MIGRATIONS = (
    (
        """CREATE TABLE attempts (
            id INTEGER PRIMARY KEY, at REAL NOT NULL, exercise TEXT NOT NULL, seed INTEGER NOT NULL,
            answers TEXT NOT NULL, score REAL NOT NULL, hints INTEGER NOT NULL, revealed INTEGER NOT NULL,
            slips TEXT NOT NULL, UNIQUE (at, exercise, seed, answers))""",
        "CREATE TABLE state (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
)


@dataclass(frozen=True)
class Attempt:
    exercise: str
    seed: int
    answers: tuple[str, ...]
    score: float
    hints: int = 0
    revealed: bool = False
    """Whether the solution had been shown."""
    slips: tuple[str, ...] = ()
    at: float = 0
    """Seconds since 1970."""


def data_folder() -> Path:
    if folder := os.environ.get("PAC_TUTOR_HOME"):
        return Path(folder)
    from platformdirs import user_data_path

    return user_data_path("pac-tutor", appauthor=False)


Step = tuple[str, Sequence[Sequence[object]]]
"""A statement, and the values for each time that it is run."""
_PUT = "INSERT OR REPLACE INTO state VALUES (?, ?)"


class Store:
    """When the file cannot be used, it is left alone, `take_trouble` says why, and the work goes on in memory.

    If it opened but cannot be written, as on a full disk, each write tries again and brings the earlier ones along.
    """

    def __init__(self, path: Path) -> None:
        self.path, self._trouble = path, ""
        self._file: sqlite3.Connection | None = None
        self._unsaved: dict[object, Sequence[Step]] = {}
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._db = self._file = opened(str(path), MIGRATIONS)
        except (OSError, sqlite3.Error) as error:
            self._db = opened(":memory:", MIGRATIONS)
            self._note(error)

    def _note(self, error: Exception) -> None:
        self._trouble = f"Progress is not being saved: {getattr(error, 'strerror', None) or error} ({self.path})."

    def take_trouble(self) -> str:
        """What last went wrong, once."""
        trouble, self._trouble = self._trouble, ""
        return trouble

    def _run(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._db.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            self._note(error)
            return []

    def _write(self, *steps: Step, key: object = None) -> int:
        """All or nothing. It outdates an unsaved write with the same key. Gives the rows that the last step changed."""
        if self._file:
            self._unsaved.pop(key, None)
            self._unsaved[key or object()] = steps
            try:
                changed = _together(self._file, [step for write in self._unsaved.values() for step in write])
            except sqlite3.Error as error:
                self._go_on_in_memory(error)
            else:
                self._back_to_file()
                return changed
        return _together(self._db, steps)

    def _go_on_in_memory(self, error: Exception) -> None:
        if self._db is self._file:
            attempts, state = self._run("SELECT * FROM attempts"), self._run("SELECT * FROM state")
            self._db = opened(":memory:", MIGRATIONS)
            _together(self._db, [("INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", attempts), (_PUT, state)])
            self._note(error)

    def _back_to_file(self) -> None:
        self._unsaved.clear()
        if self._file and self._db is not self._file:
            self._db.close()
            self._db = self._file

    def record(self, *attempts: Attempt, state: tuple[str, object] | None = None) -> int:
        """Add the attempts that are not here yet, and any state that goes with them, all or nothing. Gives how many."""
        rows = [
            (a.at, a.exercise, a.seed, json.dumps(a.answers), a.score, a.hints, a.revealed, json.dumps(a.slips))
            for a in attempts
        ]
        states = [(state[0], json.dumps(state[1]))] if state else []
        return self._write(
            (_PUT, states), ("INSERT OR IGNORE INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        )

    def attempts(self, exercise: str | None = None) -> list[Attempt]:
        """Oldest first."""
        rows = self._run(
            "SELECT exercise, seed, answers, score, hints, revealed, slips, at FROM attempts "
            "WHERE exercise = coalesce(?, exercise) ORDER BY at, id",
            exercise,
        )
        return [
            Attempt(name, seed, tuple(json.loads(answers)), score, hints, bool(seen), tuple(json.loads(slips)), at)
            for name, seed, answers, score, hints, seen, slips, at in rows
        ]

    def reset(self) -> None:
        """Forget the attempts, drafts and any exam. Labs and settings stay."""
        drafts = "DELETE FROM state WHERE key LIKE 'sitting:%' OR key = 'exam'"
        self._write(("DELETE FROM attempts", [()]), (drafts, [()]))

    def solved(self) -> dict[str, bool]:
        """For each exercise that was tried, whether it ever earned full marks before its solution was shown."""
        rows = self._run("SELECT exercise, MAX(score = 1 AND NOT revealed) FROM attempts GROUP BY exercise")
        return {exercise: bool(done) for exercise, done in rows}

    def get(self, key: str) -> Any:
        rows = self._run("SELECT value FROM state WHERE key = ?", key)
        return json.loads(rows[0][0]) if rows else None

    def has(self, key: str) -> bool:
        return bool(self._run("SELECT 1 FROM state WHERE key = ?", key))

    def put(self, key: str, value: object) -> None:
        self._write((_PUT, [(key, json.dumps(value))]), key=key)

    def forget_unused_tables(self) -> None:
        """Drop each stored table whose hash no stored lab mentions."""
        unused = (
            "DELETE FROM state AS t WHERE key LIKE 'table:%' AND NOT EXISTS "
            "(SELECT 1 FROM state WHERE key LIKE 'lab:%' AND instr(value, substr(t.key, 7)))"
        )
        self._write((unused, [()]))

    def close(self) -> None:
        for db in {self._db, self._file or self._db}:
            db.close()


def _together(db: sqlite3.Connection, steps: Sequence[Step]) -> int:
    with db:
        db.execute("BEGIN IMMEDIATE")
        return max(0, [db.executemany(*step).rowcount for step in steps][-1])
