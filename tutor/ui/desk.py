"""The app's only way to files and stored progress, so that a guest can be handed one that allows less."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from tutor.core.errors import InputError
from tutor.progress.store import Store

if TYPE_CHECKING:
    from tutor.formats.labs import Lab


def data_folder() -> Path:
    if folder := os.environ.get("PAC_TUTOR_HOME"):
        return Path(folder)
    from platformdirs import user_data_path

    return user_data_path("pac-tutor", appauthor=False)


class Desk:
    """The lab formats are imported on first use, because the home screen needs none of them."""

    def __init__(self, folder: Path) -> None:
        self.labs = folder / "labs"
        self.store = Store(folder / "progress.sqlite3")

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

        path = self._path(name)
        try:
            if path.parent == self.labs:
                self.labs.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f".{path.name}.{os.getpid()}")
            try:
                draft.write_text(dumps(lab), "utf-8")
                draft.replace(path)  # A failed write leaves the old file whole.
            finally:
                draft.unlink(missing_ok=True)
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot save {path}: {getattr(error, 'strerror', None) or error}.") from error
        return path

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
