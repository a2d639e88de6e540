"""The app's only way to files and stored progress, so that a guest can be handed one that allows less."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tutor.core.errors import InputError
from tutor.formats.course import TOPICS, exercise_ids
from tutor.formats.writing import write_text
from tutor.progress.store import FILE_NAME, Store

if TYPE_CHECKING:
    from tutor.formats.labs import Lab
    from tutor.grading.bank import Bank
    from tutor.grading.exercises import Exercise
    from tutor.progress.schedule import Standing


class Desk:
    """Labs and exercises are imported on first use, because the home screen needs neither."""

    def __init__(self, folder: Path, extra: Sequence[Exercise] = ()) -> None:
        self.extra = extra
        self.labs = folder / "labs"
        self.store = Store(folder / FILE_NAME)

    def saved_names(self) -> list[str]:
        return sorted(path.stem for path in self.labs.glob("*.json"))

    def _path(self, name: str) -> Path:
        """A bare name is a lab in the data folder. Anything with a slash or an extension is a path."""
        if not (name := name.strip().strip("'\"")):
            raise InputError("Type a name.")
        bare = not any(mark in name for mark in "/\\.")
        return self.labs / f"{name}.json" if bare else Path(os.path.expanduser(name))  # noqa: PTH111 (never raises)

    def read(self, name: str) -> str:
        from tutor.formats.sheet import read_text

        path = self._path(name)
        return read_text(
            path
            if os.access(path, os.F_OK) or not name.isprintable() or path.parent != self.labs
            else Path(name.strip())
        )

    def exists(self, name: str) -> bool:
        return name.isprintable() and os.access(self._path(name), os.F_OK)

    def save(self, name: str, lab: Lab) -> Path:
        from tutor.formats.saved import dumps

        return self.write(name, dumps(lab))

    def write(self, name: str, text: str) -> Path:
        path = self._path(name)
        write_text(path, text, make_folder=path.parent == self.labs)
        return path

    @cached_property
    def bank(self) -> Bank:
        from tutor.grading.bank import Bank

        return Bank(self.extra)

    def exercise_ids(self, topic: str | None = None) -> list[str]:
        topics = [topic] if topic else TOPICS
        return list(
            dict.fromkeys(
                [*(name for t in topics for name in exercise_ids(t)), *(e.id for e in self.extra if e.topic in topics)]
            )
        )

    def standing(self) -> Standing:
        from tutor.progress.schedule import Standing

        return Standing.of(self.store.attempts(), self.store.get("exam-date"))

    def remember(self, lab: Lab) -> None:
        from tutor.formats.saved import pack_lab

        record, tables = pack_lab(lab)
        self.store.put(f"lab:{lab.topic}:{lab.kind}", record)
        for name, table in tables.items():
            if not self.store.has(f"table:{name}"):
                self.store.put(f"table:{name}", table)
                self.store.forget_unused_tables()

    def recall(self, topic: str, kind: str) -> Lab | None:
        """The lab as it was left, if that can still be read."""
        from tutor.formats.saved import unpack_lab

        record = self.store.get(f"lab:{topic}:{kind}")
        try:
            return unpack_lab(record, lambda name: self.store.get(f"table:{name}")) if record else None
        except InputError:
            return None
