"""Opening an SQLite file, and bringing its schema up to date."""

import sqlite3
from collections.abc import Sequence

Migrations = Sequence[Sequence[str]]
"""The statements that bring a schema from each version to the next. `user_version` counts those applied."""


def opened(name: str, migrations: Migrations) -> sqlite3.Connection:
    db = sqlite3.connect(name, timeout=5, isolation_level=None)

    def version() -> int:
        found: int = db.execute("PRAGMA user_version").fetchone()[0]
        if found > len(migrations):
            raise sqlite3.DatabaseError("a newer pac-tutor wrote this file, so upgrade to use it")
        return found

    try:
        if (health := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(f"the file is damaged: {health.splitlines()[-1]}")
        if version() < len(migrations):
            db.execute("BEGIN IMMEDIATE")  # Another copy may be migrating too, so look again under the lock.
            for statements in migrations[version() :]:
                for statement in statements:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(migrations)}")
            db.execute("COMMIT")
    except sqlite3.Error:
        db.close()
        raise
    return db
