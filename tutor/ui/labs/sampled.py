"""What the labs on one sample share: its settings, its picture, and drawing it by hand."""

import math
from functools import lru_cache, partial
from typing import Any, TypeVar

from rich.text import Text
from textual.containers import Vertical
from textual.widget import Widget

from tutor.core.arrays import Array
from tutor.core.generalization.families import Fits, fit
from tutor.core.generalization.sample import MOST_EXAMPLES, TARGETS, Sample
from tutor.core.generalization.worlds import World, arrays
from tutor.formats.experiments import SampleLab
from tutor.formats.labs import require, within
from tutor.ui.keys import Key
from tutor.ui.labs.experiment import Exhibit, Experiment
from tutor.ui.widgets.knobs import Knob, choice, ladder
from tutor.ui.widgets.scatter import Place, Scatter

S = TypeVar("S", bound=SampleLab)

_SIZES = (5, 10, 20, 30, 50, 100, 200, 500, 1000, 2000, 5000)
_OWN = "your table"


@lru_cache(maxsize=4)
def fitted(sample: Sample) -> tuple[Array, Array, Fits]:
    x, y = arrays(sample)
    return x, y, fit(x, y)


def world_of(lab: SampleLab) -> World | None:
    return World(lab.target, float(lab.noise)) if lab.target else None


def complexity_name(lab: SampleLab) -> str:
    return "intervals k" if lab.sample.dimension == 1 else "depth k"


def fit_title(lab: SampleLab, k: int) -> str:
    return f"Best fit, k = {k}" if lab.sample.dimension == 1 else f"Greedy tree, depth {k}"


def percent(share: float) -> str:
    return f"{share:.1%}" if math.isfinite(share) else "none"


class Sampled(Experiment[S]):
    def panels(self) -> list[Widget]:
        self.scatter = Scatter(self.add)
        self.facts.add_class("short")
        return [Vertical(self.settings, self.scatter, classes="narrow"), Vertical(self.plot, self.facts)]

    def draw(self, lab: S, exhibit: Exhibit) -> None:
        super().draw(lab, exhibit)
        if exhibit.picture:
            self.scatter.show(exhibit.picture)
        if self.scatter.cursor:
            clicks = (
                "click above for ● and below for ○"
                if lab.sample.dimension == 1
                else "click for ● and right-click for ○"
            )
            self.say(
                Text(
                    f"Press 1 or 0 to add an example, or {clicks}. "
                    "A sample you choose is not random, so no bound covers it.",
                    "accent",
                )
            )

    def sample_knobs(self, lab: S) -> list[Knob]:
        targets = TARGETS | ({} if lab.target else {_OWN: _OWN})
        knobs = [
            choice(
                "Target",
                lab.target or _OWN,
                targets,
                lambda name: None if name == _OWN else self.redraw_sample(target=name),
            )
        ]
        if lab.target:
            knobs.append(
                ladder(
                    "Noise",
                    lab.noise,
                    ("0", "0.05", "0.1", "0.2", "0.3", "0.4", "0.5"),
                    lambda noise: self.redraw_sample(noise=noise),
                )
            )
            knobs.append(ladder("Size m", len(lab.sample), _SIZES, lambda m: self.redraw_sample(m)))
        return knobs

    def redraw_sample(self, size: int | None = None, **changes: Any) -> None:
        lab = self.lab
        size, target = len(lab.sample) if size is None else size, changes.get("target", lab.target)
        within(size, 1, MOST_EXAMPLES, "m")
        sample = World(str(target), float(changes.get("noise", lab.noise))).sample(size, changes.get("seed", lab.seed))
        self.set(sample=sample, drawn=False, note="", **self.adjusted(sample) | changes)

    def adjusted(self, sample: Sample) -> dict[str, Any]:
        """Whatever else must change to suit a new sample."""
        return {}

    def reseed(self) -> None:
        self.redraw_sample(seed=self.lab.seed + 1) if self.lab.target else super().reseed()

    def lab_keys(self) -> list[Key]:
        if not self.scatter.cursor:
            return [
                *super().lab_keys(),
                *([Key("d", "draw", "Draw the sample yourself", self.toggle_drawing)] if self.lab.target else []),
            ]
        ways = {"right": (1, 0), "left": (-1, 0), "up": (0, -1), "down": (0, 1)}
        return [
            Key("d", "done", "Stop drawing", self.toggle_drawing),
            *(
                Key(name, "move" * (name == "right"), "", partial(self.scatter.nudge, *way), "←↑↓→")
                for name, way in ways.items()
            ),
            Key("1", "add", "Add a positive or a negative example", lambda: self.add(self.under_cursor(), 1), "1 0"),
            Key("0", "", "", lambda: self.add(self.under_cursor(), 0)),
            Key("x delete", "remove", "Remove the nearest example", self.remove_nearest),
            Key("z", "clear", "Keep just one example", lambda: self.keep([0])),
        ]

    def toggle_drawing(self) -> None:
        self.scatter.cursor = (
            None if self.scatter.cursor else (self.scatter.size.width // 2, self.scatter.size.height // 2)
        )
        self.redraw()

    def under_cursor(self) -> Place:
        return self.scatter.place(*self.scatter.cursor or (0, 0))

    def add(self, place: Place, label: int) -> None:
        sample = self.lab.sample
        self.set(sample=Sample((*sample.points, place), (*sample.labels, label)), drawn=True)

    def keep(self, kept: list[int]) -> None:
        sample = self.lab.sample
        self.set(
            sample=Sample(tuple(sample.points[i] for i in kept), tuple(sample.labels[i] for i in kept)), drawn=True
        )

    def remove_nearest(self) -> None:
        points, place = self.lab.sample.points, self.under_cursor()
        require(len(place) == len(points[0]), "Only a sample on the line or in the plane can be drawn.")
        nearest = min(range(len(points)), key=lambda i: math.dist(points[i], place))
        self.keep([i for i in range(len(points)) if i != nearest])
