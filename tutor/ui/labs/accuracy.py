"""The plot that every semi-supervised lab shares."""

from collections.abc import Mapping

from tutor.core.arrays import Array
from tutor.ui.widgets.plot import Chart, Series


def accuracy_chart(curves: Mapping[str, Array], references: tuple[float, float], step: int, rounds: int) -> Chart:
    """Accuracy in percent up to a step, between the two references."""
    series = [
        Series(f"{name} {curve[step]:.0%}", range(step + 1), 100 * curve[: step + 1]) for name, curve in curves.items()
    ]
    for name, level in zip(("labeled alone", "all labels"), references, strict=True):
        series.append(Series(f"{name} {level:.0%}", (0, rounds), (100 * level,) * 2))
    lowest = min(*references, *(curve.min() for curve in curves.values()))
    return Chart(series, "round", (0, rounds), (max(0, (100 * lowest - 2) // 10 * 10), 100))
