"""How long work reports progress and is stopped, without the core knowing of clocks or threads."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str], None]
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Stopped(Exception):
    """Raised by a watcher to end the work. A search catches it and reports what it has proved."""


def checkpoint(progress: str = "") -> None:
    """Give the watcher, if there is one, a word on progress and its chance to stop the work."""
    if watcher := _watcher.get():
        watcher(progress)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    """Call `watcher` at each checkpoint inside the block, after any watcher outside it."""
    outer = _watcher.get()

    def both(progress: str) -> None:
        if outer:
            outer(progress)
        watcher(progress)

    token = _watcher.set(both)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def unwatched() -> Iterator[None]:
    """For work of a bounded size, without which there would be nothing to report."""
    token = _watcher.set(None)
    try:
        yield
    finally:
        _watcher.reset(token)


def allowance(checkpoints: int) -> Watcher:
    """A watcher that stops the work after so many checkpoints: a budget that replays exactly."""
    left = iter(range(checkpoints))

    def spend(_: str) -> None:
        if next(left, None) is None:
            raise Stopped

    return spend
