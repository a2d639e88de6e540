"""Every student's answers, as a table for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable
from contextlib import closing
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from pathlib import Path

from tutor.classroom.register import Register
from tutor.core.errors import InputError
from tutor.core.notation import plain
from tutor.progress.store import FILE_NAME, Attempt, Store

_FORMULA = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@－＝＋＠])""")
"""Where a formula could begin. Much of Europe's Excel starts a new cell at a semicolon, even inside quotes."""


@dataclass(frozen=True)
class Result:
    name: str
    time: str
    setting: str
    question: str
    answer: str
    score: float
    hints: int
    solution_seen: bool
    slips: str


def results(home: Path) -> list[Result]:
    """By name, and then by time."""
    found = []
    with closing(Register(home)) as register:
        for student in register.students():
            in_class = {reply.at: reply for reply in register.replies(student)}
            rows = [("class", reply.exercise, reply) for reply in in_class.values()]
            alone = _attempts(register.desk_of(student) / FILE_NAME, student.name)
            rows += [("alone", f"{a.exercise}#{a.seed}", a) for a in alone if a.at not in in_class]
            found += [_result(student.name, *row) for row in sorted(rows, key=lambda row: row[2].at)]
    return found


def _attempts(path: Path, name: str) -> list[Attempt]:
    if not path.exists():
        return []
    with closing(Store(path)) as store:
        attempts = store.attempts()
        if store.take_trouble():
            raise InputError(f"The progress of {name} cannot be read: {path.parent.name}/{path.name} is damaged.")
    return attempts


def _result(name: str, setting: str, question: str, attempt: Attempt) -> Result:
    return Result(
        name,
        f"{datetime.fromtimestamp(attempt.at):%Y-%m-%d %H:%M:%S}",
        setting,
        question,
        " | ".join(" / ".join(answer.splitlines()) for answer in attempt.answers),
        round(attempt.score, 4),
        attempt.hints,
        attempt.revealed,
        " | ".join(attempt.slips),
    )


def as_csv(rows: Iterable[Result]) -> str:
    """Text that a spreadsheet could take for a formula gets a ' before it."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(field.name for field in fields(Result))
    for row in rows:
        cells = asdict(row).values()
        writer.writerow(_FORMULA.sub("'", plain(cell, len(cell))) if isinstance(cell, str) else cell for cell in cells)
    return text.getvalue()
