"""Every figure is a ratio of two things timed in the same run, so that it means the same on any machine."""

import statistics
import time
from collections.abc import Callable


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The median time."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def report(what: str, top: float, bottom: float, target: str = "") -> None:
    ratio = top / bottom
    figure = f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.2f}"
    print(f"{what:66} {figure:>7}×  ({top * 1000:.2f} ms / {bottom * 1000:.2f} ms)  {target}", flush=True)
