"""Hypotheses that a student draws, by dragging a few handles."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from tutor.core.concepts.base import ConceptClass
from tutor.core.concepts.boxes import bounds, box_between
from tutor.core.concepts.halfplanes import halfplane
from tutor.core.concepts.ordered import Intervals, intervals, threshold
from tutor.core.geometry import Points, as_points, squared_distance, whole
from tutor.core.notation import coordinates
from tutor.core.regions import NOWHERE, Hypothesis, disk


@dataclass(frozen=True)
class Sketch:
    start: Points
    hypothesis: Callable[[Points], Hypothesis]
    how: str


def sketch_for(concepts: ConceptClass) -> Sketch | None:
    """How members of this class are drawn, if they can be."""
    half = Fraction(1, 2)
    if isinstance(concepts, Intervals) and not concepts.domain:
        ends = as_points([(i - concepts.k + half,) for i in range(2 * concepts.k)])
        return Sketch(ends, lambda handles: intervals(sorted(x for (x,) in handles)), "Drag the ends.")
    return {
        "thresholds": Sketch(as_points([(half,)]), lambda handles: threshold(handles[0][0]), "Drag the cut."),
        "halfplanes": Sketch(as_points([(-6, 1), (6, 1)]), _left_side, "Drag the line by its two handles."),
        "rectangles": Sketch(
            as_points([(-1, -1), (2, 1)]), lambda handles: box_between(*bounds(handles)), "Drag two corners."
        ),
        "disks": Sketch(as_points([(1, 1), (3, 1)]), _through, "Drag the center and the rim."),
    }.get(concepts.name)


def _left_side(handles: Points) -> Hypothesis:
    (ax, ay), (bx, by) = handles
    if handles[0] == handles[1]:
        return Hypothesis(NOWHERE, "no line, as the handles coincide")
    ((a, b),) = whole([(ay - by, bx - ax)])
    a, b = a // math.gcd(a, b), b // math.gcd(a, b)
    return halfplane(a, b, a * ax + b * ay)


def _through(handles: Points) -> Hypothesis:
    center, rim = handles
    return Hypothesis(
        disk(center, squared_distance(center, rim)), f"center {coordinates(center)}, through {coordinates(rim)}"
    )
