"""The realizable proof as a run: bad hypotheses die as examples arrive."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import groupby

import numpy as np
from rich.text import Text
from textual.widget import Widget

from tutor.core.generalization.pac import Cull, cull, draw_instances
from tutor.core.notation import number, plural, rounded
from tutor.formats.experiments import DerivationLab
from tutor.grading.arithmetic import exact_number
from tutor.ui.dialogs import Field
from tutor.ui.keys import Key
from tutor.ui.labs.stepper import Stepper
from tutor.ui.labs.wording import bit
from tutor.ui.widgets.paper import Line, Paper, row
from tutor.ui.widgets.plot import Chart, Plot, Series

_cull = lru_cache(maxsize=2)(cull)


class DerivationView(Stepper[DerivationLab, Cull]):
    question = "will this example expose a bad hypothesis? Press 1 for yes or 0 for no."

    def panels(self) -> list[Widget]:
        self.field, self.plot = Paper(classes="panel padded"), Plot()
        return [self.field, self.plot]

    def compute(self, lab: DerivationLab) -> Cull:
        return _cull(lab.draws, float(lab.epsilon))

    def round_name(self, round_: int) -> str:
        return f"Example {round_}"

    def prediction(self, result: Cull, round_: int) -> int:
        return int(result.exposed(round_) > 0)

    def draw(self, lab: DerivationLab, run: Cull) -> None:
        self.field.caption(self.position(lab).replace("round", "Example"), f"ε = {number(lab.epsilon)}")
        self.field.paint(partial(self.field_lines, lab, run))
        with np.errstate(divide="ignore"):
            series = [
                Series(f"{name} {rounded(y[lab.step])}", range(lab.step + 1), np.log10(y[: lab.step + 1]))
                for name, y in run.curves.items()
            ]
        self.plot.show(
            Chart(series, "examples m", (0, lab.rounds), (-2, np.log10(len(run.bad))), powers=10),
            "Bad hypotheses alive",
        )
        alive, bound = run.curves["bad and alive"][lab.step], run.curves["|H|e^(−εm)"][lab.step]
        state = (
            f"{alive} still fit every example." if alive else "None is left, so any consistent hypothesis is within ε."
        )
        promise = (
            f"The chance that one survives this long is at most {rounded(bound)}."
            if bound < 1
            else "The bound is still above 1, so it promises nothing yet."
        )
        self.tell(
            lab, run, f"It exposes {plural(run.exposed(lab.step), 'bad hypothesis', 'bad hypotheses')}.", state, promise
        )

    def field_lines(self, lab: DerivationLab, run: Cull, width: int, height: int) -> Iterator[Line]:
        yield Text(
            f"The {len(run.bad)} conjunctions of 5 bits, by true error. k = {run.bad.sum()} are bad: over ε.", "muted"
        )
        gap = " " * (len(run.bad) <= width // 2 * (height - 7))
        marks = [
            ("·", "faint")
            if death < lab.step
            else ("✗", "notice.bold")
            if death == lab.step
            else ("■", "bad")
            if bad
            else ("●", "good")
            for bad, death in zip(run.bad, run.deaths, strict=True)
        ]
        across = max(1, width // (1 + len(gap)))
        yield ""
        for start in range(0, len(marks), across):
            yield row(
                *(((mark + gap) * len([*run]), tone) for (mark, tone), run in groupby(marks[start : start + across]))
            )
        yield from ("", row(("●", "good"), " good  ", ("■", "bad"), " bad  ", ("✗", "notice.bold"), " just exposed"))
        if shown := lab.step + self.asking(lab):
            yield row(
                f"Example {shown}: ",
                (f"{lab.draws[shown - 1]:05b}", "bold"),
                " has label ",
                bit(int(run.labels[shown - 1])),
            )

    def lab_keys(self) -> list[Key]:
        seed = self.lab.seed + 1
        return [
            *self.stepper_keys(),
            Key(
                "r",
                "redraw",
                "Draw another sample",
                lambda: self.set(seed=seed, draws=draw_instances(seed), step=0, guesses=()),
            ),
            Key("t", "set ε", "Set ε", self.ask_epsilon),
        ]

    def ask_epsilon(self) -> None:
        self.ask(
            "Bad means true error over",
            [Field("ε", number(self.lab.epsilon))],
            lambda text: self.set(epsilon=exact_number(text, "ε"), guesses=()),
        )
