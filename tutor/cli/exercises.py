"""`exercises list` and `exercises check`."""

import os
from argparse import Namespace
from pathlib import Path

from tutor.cli.report import Report, columns, working
from tutor.core.effort import checkpoint
from tutor.core.errors import InputError
from tutor.core.notation import plain, plural
from tutor.formats.course import shipped
from tutor.grading.arithmetic import whole_number
from tutor.grading.exercises import all_exercises, load


def list_exercises(options: Namespace) -> Report:
    found = all_exercises()
    entries = [
        {
            "id": e.id,
            "topic": e.topic,
            "title": e.file.title,
            "level": e.file.level,
            "source": e.file.source,
            "varies": e.varies,
        }
        for e in found
    ]
    rows = [(e.id, "•" * e.file.level, f"after {e.file.source}" if e.file.source else "original") for e in found]
    return Report({"exercises": entries}, columns(rows))


def check(options: Namespace) -> Report:
    folder = Path(options.folder) if options.folder else shipped("exercises")
    seeds = whole_number(options.seeds, "--seeds", 1, 10_000)
    paths = sorted(folder.rglob("*.toml")) if os.access(folder, os.R_OK) else []
    if not paths:
        raise InputError(f"There are no exercises in {plain(str(folder), 200)}. Each is a file <topic>/<name>.toml.")
    faults = []
    with working():
        for path in paths:
            checkpoint(f"checking {plain(path.name)}")
            try:
                load(path).check(seeds)
            except InputError as error:
                faults.append(f"{plain(str(path.relative_to(folder)), 200)}: {error}")
    if faults:
        raise InputError("\n".join([f"{len(faults)} of {plural(len(paths), 'exercise')} failed the check.", *faults]))
    return Report(
        {"checked": len(paths), "seeds": seeds},
        [f"{plural(len(paths), 'exercise')} passed, with up to {seeds} variants of each."],
    )
