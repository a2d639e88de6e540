"""Labs that are a list of settings and what they lead to: a figure, some facts, and a moral."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from rich.text import Text
from textual.containers import Vertical
from textual.widget import Widget

from tutor.formats.experiments import SeededLab
from tutor.formats.labs import Lab
from tutor.ui.keys import Key
from tutor.ui.labs.base import LabView
from tutor.ui.widgets.knobs import Knob, Knobs
from tutor.ui.widgets.paper import Line, Painter, Paper
from tutor.ui.widgets.plot import Chart, Plot
from tutor.ui.widgets.scatter import Picture

E = TypeVar("E", bound=Lab)

RATES = ("0.001", "0.002", "0.005", "0.01", "0.02", "0.05", "0.1", "0.15", "0.2", "0.3", "0.5")
TRIALS = (100, 1000, 10_000, 100_000)


@dataclass(frozen=True)
class Exhibit:
    title: str
    figure: Chart | Painter
    facts: Sequence[Line]
    moral: str
    picture: Picture | None = None
    axis: str = ""


def fact(name: str, value: str, tone: str = "") -> Text:
    return Text.assemble((f"{name} ", "muted"), (value, f"{tone}.bold" if tone else "bold"))


class Experiment(LabView[E, Exhibit]):
    """`compute` yields an exhibit each time more results are in, so the figure fills as they arrive."""

    posed = ("setting",)

    def __init__(self, lab: E) -> None:
        super().__init__(lab)
        self.settings, self.facts, self.plot = Knobs(), Paper(classes="panel padded"), Plot()

    @property
    def setting(self) -> int:
        return self.settings.cursor

    @setting.setter
    def setting(self, index: int) -> None:
        self.settings.cursor = index

    def knobs(self, lab: E) -> list[Knob]:
        raise NotImplementedError

    def compute(self, lab: E) -> Iterator[Exhibit]:
        raise NotImplementedError

    def panels(self) -> list[Widget]:
        return [Vertical(self.settings, self.facts, classes="narrow"), self.plot]

    def setter(self, field: str) -> Callable[[Any], None]:
        return lambda value: self.set(False, **{field: value, "note": ""})

    def preview(self, lab: E) -> None:
        self.settings.show(self.knobs(lab))
        self.plot.caption("Working…")

    def draw(self, lab: E, exhibit: Exhibit) -> None:
        self.settings.show(self.knobs(lab))
        self.plot.show(exhibit.figure, exhibit.title, exhibit.axis)
        self.facts.write(*exhibit.facts)
        self.say(exhibit.moral, Text(lab.note, "muted"))

    def lab_keys(self) -> list[Key]:
        keys = self.settings.keys()
        if hasattr(self.lab, "view"):
            keys.append(Key("v", "view", "Next view", lambda: self.settings.knobs[0].turn(1)))
        if isinstance(self.lab, SeededLab):
            keys.append(Key("r", "redraw", f"Draw again, with the seed after {self.lab.seed}", self.reseed))
        return keys

    def reseed(self) -> None:
        assert isinstance(self.lab, SeededLab)
        self.set(seed=self.lab.seed + 1)
