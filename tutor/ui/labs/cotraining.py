"""Co-training: which view labeled what, and how it fares beside the other methods."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np
from rich.text import Text
from textual.widget import Widget

from tutor.core.arrays import Array
from tutor.core.notation import number, plural
from tutor.core.semisupervised.cotraining import Pick, Step, compare
from tutor.core.semisupervised.splits import Split, deal
from tutor.core.semisupervised.views import TwoViews, digit_halves, web_pages, whole_image
from tutor.formats.datasets import digits
from tutor.formats.unlabeled import CoTrainingLab
from tutor.grading.arithmetic import exact_number, whole_number
from tutor.ui.dialogs import Field
from tutor.ui.keys import Key
from tutor.ui.labs.accuracy import accuracy_chart
from tutor.ui.labs.stepper import Stepper
from tutor.ui.widgets.figures import pictures
from tutor.ui.widgets.paper import Line, Paper, row
from tutor.ui.widgets.plot import Plot


@dataclass(frozen=True)
class Trained:
    data: TwoViews
    split: Split
    steps: list[Step]
    curves: dict[str, Array]
    references: tuple[float, float]


@lru_cache(maxsize=2)
def trained(lab: CoTrainingLab) -> Trained:
    signals = float(lab.page_signal), float(lab.link_signal)
    data = (
        web_pages(float(lab.dependence), signals, lab.seed)
        if lab.data == "pages"
        else digit_halves(*digits(), *lab.digits)
    )
    split = deal(data.x, data.y, lab.labeled, lab.seed)
    return Trained(data, split, *compare(split, data.columns, lab.settings), split.references())


class CoTrainingView(Stepper[CoTrainingLab, Trained]):
    looks_ahead = False
    question = "will every new label be right? Press 1 for yes or 0 for no."

    def panels(self) -> list[Widget]:
        self.picks, self.plot = Paper(classes="panel padded reading"), Plot()
        return [self.picks, self.plot]

    def compute(self, lab: CoTrainingLab) -> Trained:
        return trained(replace(lab, step=0, guessing=False, guesses=()))

    def prediction(self, result: Trained, round_: int) -> int:
        return int(not any(pick.wrong for pick in result.steps[round_].picks))

    def draw(self, lab: CoTrainingLab, run: Trained) -> None:
        self.picks.caption(
            self.position(lab).capitalize(), f"p = {lab.positives}, n = {lab.negatives}, pool {lab.pool}"
        )
        self.picks.paint(partial(self.pick_lines, lab, run))
        self.plot.show(accuracy_chart(run.curves, run.references, lab.step, lab.rounds), "Test accuracy")
        made = [pick for step in run.steps[: lab.step + 1] for pick in step.picks]
        tally = f"{plural(len(made), 'self-label')} so far, {sum(pick.wrong for pick in made)} of them wrong."
        self.tell(
            lab,
            run,
            tally,
            f"Accuracy {run.steps[lab.step].accuracy:.0%}, "
            f"against {run.references[0]:.0%} from the given labels alone.",
        )

    def pick_lines(self, lab: CoTrainingLab, run: Trained, width: int, height: int) -> Iterator[Line]:
        names = ("other", "professor") if lab.data == "pages" else tuple(map(str, reversed(lab.digits)))
        given = [Pick(-1, int(i), int(run.split.labels[i]), 1, False) for i in np.flatnonzero(run.split.labels >= 0)]
        picks = run.steps[lab.step].picks if lab.step else given
        if lab.data == "pages":
            yield Text(
                f"Views {float(lab.dependence):.0%} dependent. "
                f"Signal in page {float(lab.page_signal):.0%}, in link {float(lab.link_signal):.0%}.",
                "muted",
            )
        if not picks:
            yield "The unlabeled examples have run out."
        for pick in picks:
            label = (names[pick.label], "positive.bold" if pick.label else "negative.bold")
            verdict = (" ✗ wrong", "bad.bold") if pick.wrong else (" ✓", "good")
            yield (
                row("Given: ", label)
                if pick.view < 0
                else row(
                    (run.data.names[pick.view], "bold"),
                    " says ",
                    label,
                    ", >99%" if pick.confidence > 0.99 else f", {pick.confidence:.0%}",
                    verdict,
                )
            )
            for view, columns in enumerate(run.data.columns if run.data.words else ()):
                words = [
                    word
                    for word, on in zip(run.data.words[columns], run.split.x[pick.example, columns], strict=True)
                    if on
                ]
                yield row(
                    (
                        f"  {run.data.names[view]}: {' '.join(words) or '(no words)'}",
                        "text" if view == pick.view else "muted",
                    )
                )
            yield from [""] * (bool(run.data.words) and height > 4 * len(picks) + 1)
        if not run.data.words and picks:
            images = np.array([whole_image(run.split.x[pick.example]) for pick in picks])
            titles = [f"{names[pick.label]} {'✗' * pick.wrong}" for pick in picks]
            yield ""
            yield from pictures(titles, images, width, height - len(picks) - 1, self.app.current_theme.dark)

    def lab_keys(self) -> list[Key]:
        return [
            *self.stepper_keys(),
            Key("t", "rules", "Set p, n, the pool and the labels given", self.ask_rules),
            Key("e", "data", "Choose the data, and break its assumptions", self.ask_data),
            Key("r", "redraw", "Draw another sample", lambda: self.set(seed=self.lab.seed + 1, guesses=())),
        ]

    def ask_rules(self) -> None:
        fields = {"positives": "p", "negatives": "n", "pool": "Pool", "labeled": "Per class"}

        def apply(*texts: str) -> None:
            numbers = {
                name: whole_number(text, label, 0, 500)
                for (name, label), text in zip(fields.items(), texts, strict=True)
            }
            self.set(False, guesses=(), note="", **numbers)

        self.ask(
            "Rules",
            [Field(label, str(getattr(self.lab, name))) for name, label in fields.items()],
            apply,
            "Each view labels p positives and n negatives a round.",
        )

    def ask_data(self) -> None:
        shares = {"dependence": "Dependence", "page_signal": "Page signal", "link_signal": "Link signal"}

        def apply(data: str, *texts: str) -> None:
            numbers = {
                name: exact_number(text, label) for (name, label), text in zip(shares.items(), texts, strict=False)
            }
            self.set(
                False,
                data=data,
                digits=tuple(int(c) for c in texts[-1] if c in "0123456789"),
                guesses=(),
                note="",
                **numbers,
            )

        fields = [
            Field(
                "Data", self.lab.data, {"pages": "made-up web pages", "digits": "left and right halves of two digits"}
            ),
            *(Field(label, number(getattr(self.lab, name))) for name, label in shares.items()),
            Field("Digits", "{}, {}".format(*self.lab.digits)),
        ]
        self.ask(
            "The data",
            fields,
            apply,
            "For pages, from 0 to 1: how far the views depend on each other "
            "given the label, and how much each tells alone.",
        )
