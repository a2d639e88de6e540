"""The attempt log as a file, to carry to another machine."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tutor.core.errors import InputError
from tutor.formats.fields import check_version, decode, encode
from tutor.progress.store import Attempt


@dataclass(frozen=True)
class _File:
    format: Literal["pac-tutor-progress"]
    version: Literal[1]
    attempts: tuple[Attempt, ...]


def dumps(attempts: Sequence[Attempt]) -> str:
    return json.dumps(encode(_File("pac-tutor-progress", 1, tuple(attempts))))


def loads(text: str) -> tuple[Attempt, ...]:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError("This is not exported progress, or it has been damaged: it is not valid JSON.") from error
    if not isinstance(data, dict) or data.get("format") != "pac-tutor-progress":
        raise InputError("This is not exported progress. Make such a file with `pac-tutor progress export`.")
    check_version(data.get("version"), 1, "This file")
    attempts = decode(_File, data).attempts
    for number, each in enumerate(attempts, 1):
        sound = 0 <= each.score <= 1 and 0 <= each.at < 2**33 and 0 <= each.hints < 100 and 0 <= each.seed <= 10**9
        if not sound or not each.exercise.isprintable():
            raise InputError(f"Attempt {number} has a name, time, score, seed or number of hints that cannot be right.")
    return attempts
