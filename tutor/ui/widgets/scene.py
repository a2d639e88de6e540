"""What a canvas or an instance list shows, and what it may do to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tutor.core.concepts.base import Domain, Reason
from tutor.core.geometry import Point, Points
from tutor.core.regions import Hypothesis, Region
from tutor.core.shattering import Conflict
from tutor.core.table import Table

MARKERS = {1: ("●", "positive.bold"), 0: ("○", "negative.bold"), None: ("◆", "text.bold")}


@dataclass(frozen=True)
class Edits:
    """Whatever is left out cannot be done. `move` is also told whether it carries on the move before."""

    add: Callable[[Point], object] | None = None
    move: Callable[[int, Point, bool], object] | None = None
    remove: Callable[[int], object] | None = None
    flip: Callable[[int], object] | None = None
    select: Callable[[int], object] | None = None
    move_handle: Callable[[int, Point, bool], object] | None = None


@dataclass(frozen=True)
class Scene:
    dimension: int = 2
    points: Points = ()
    labels: Sequence[int | None] = ()
    edits: Edits = Edits()
    region: Region | None = None
    ghosts: Sequence[Region] = ()
    """Other hypotheses, drawn in outline."""
    flagged: Sequence[int] = ()
    """The points that conflict."""
    reason: Reason | None = None
    current: int | None = None
    handles: Points = ()
    domain: Domain | None = None
    table: Table | None = None
    space: int | None = None
    """The table's hypotheses that are still alive."""
    dying: int = 0

    def showing(self, evidence: Hypothesis | Conflict | None) -> "Scene":
        if isinstance(evidence, Conflict):
            return replace(self, flagged=evidence.points, reason=evidence.reason)
        return replace(self, region=evidence.region if evidence else None)
