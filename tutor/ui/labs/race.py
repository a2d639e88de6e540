"""Every learner that applies, on one sequence and one plot."""

from dataclasses import dataclass

from rich.text import Text
from textual.widget import Widget

from tutor.core.notation import plural, rounded
from tutor.formats.labs import RaceLab
from tutor.ui.keys import Key
from tutor.ui.labs.arena import SequenceView, Space, arena_of
from tutor.ui.widgets.plot import Chart, Plot, Series


@dataclass(frozen=True)
class Raced:
    space: Space
    lanes: dict[str, list[float]]
    opt: int


class RaceView(SequenceView[RaceLab, Raced]):
    def panels(self) -> list[Widget]:
        self.plot = Plot()
        return [self.stage, self.plot]

    def compute(self, lab: RaceLab) -> Raced:
        arena = arena_of(lab)
        return Raced(Space.of(arena, arena.space(lab.examples)), arena.race(lab.examples), arena.opt)

    def draw(self, lab: RaceLab, raced: Raced) -> None:
        labels = self.given_labels(lab, raced.space.arena)
        self.show_space(lab, raced.space, self.sequence_edits(), self.drawing, labels=labels)
        series = [
            Series(f"{name}: {rounded(lane[-1], 2)}", range(len(lane)), lane) for name, lane in raced.lanes.items()
        ]
        top = max(lane[-1] for lane in raced.lanes.values())
        self.plot.show(
            Chart(series, "round", (0, len(lab.examples)), (0, max(top, raced.opt) + 0.5)),
            f"Mistakes in {plural(len(lab.examples), 'round')}",
        )
        moral = f"Any learner may be lucky on one sequence. None can promise fewer than Opt = {raced.opt}."
        if self.drawing:
            self.say(self.drawing_line())
        else:
            self.say(
                moral
                if raced.space.rows
                else "No hypothesis fits these labels, so only weighted majority keeps a guarantee.",
                Text(lab.note, "muted"),
            )

    def lab_keys(self) -> list[Key]:
        return self.sequence_keys("halving")
