"""EM with naive Bayes: by hand on a table, and on handwritten digits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from typing import TypeVar

import numpy as np
from rich.text import Text
from textual.containers import Vertical
from textual.widget import Widget

from tutor.core.notation import number, plain, plural, rounded
from tutor.core.online.find_s import Examples
from tutor.core.semisupervised import by_hand
from tutor.core.semisupervised.bayes import Array, Round, em, table_arrays, zero_by_zero
from tutor.core.semisupervised.settings import EmSettings
from tutor.core.semisupervised.splits import deal
from tutor.formats.datasets import digits
from tutor.formats.tables import examples_text, read_examples
from tutor.formats.unlabeled import EM_ROUNDS, EmDigitsLab, EmLab, EmTableLab
from tutor.grading.arithmetic import exact_number, whole_number
from tutor.ui.dialogs import Editor, Field
from tutor.ui.keys import Key
from tutor.ui.labs.accuracy import accuracy_chart
from tutor.ui.labs.base import R
from tutor.ui.labs.stepper import Stepper
from tutor.ui.labs.wording import bit
from tutor.ui.widgets.figures import pictures
from tutor.ui.widgets.paper import Line, Paper, row
from tutor.ui.widgets.plot import Chart, Plot, Series

E = TypeVar("E", bound=EmLab)


class EmView(Stepper[E, R]):
    def rules(self, lab: E) -> str:
        return f"{lab.labeling}, smoothing {number(lab.smoothing)}" + (
            f", weight {number(lab.weight)}" if lab.weight != 1 else ""
        )

    def more_fields(self) -> list[Field]:
        return []

    def more_changes(self, *texts: str) -> dict[str, int]:
        return {}

    def ask_rules(self) -> None:
        def apply(labeling: str, smoothing: str, weight: str, *more: str) -> None:
            numbers = {
                "smoothing": exact_number(smoothing, "The smoothing"),
                "weight": exact_number(weight, "The weight"),
            }
            self.set(False, labeling=labeling, guesses=(), note="", **numbers, **self.more_changes(*more))

        fields = [
            Field("Labels", self.lab.labeling, {"soft": "soft: EM", "hard": "hard: self-training"}),
            Field("Smoothing", number(self.lab.smoothing)),
            Field("Weight", number(self.lab.weight)),
            *self.more_fields(),
        ]
        self.ask(
            "Rules",
            fields,
            apply,
            "Smoothing s gives (count + s)/(total + 2s). The weight is that of an unlabeled row.",
        )

    def lab_keys(self) -> list[Key]:
        return [
            *self.stepper_keys(),
            Key("t", "rules", "Soft or hard labels, smoothing, and the weight of unlabeled rows", self.ask_rules),
        ]


def objective_chart(rounds: Sequence[Round], done: int) -> Chart:
    values = np.array([each.objective for each in rounds])
    finite = values[np.isfinite(values)] if np.isfinite(values).any() else np.zeros(1)
    shown = values[: done + 1]
    name = f"now {rounded(shown[-1], 6)}" if np.isfinite(shown[-1]) else "undefined"
    return Chart(
        [Series(name, range(len(shown)), shown)],
        "round",
        (0, EM_ROUNDS),
        (finite.min(), finite.max() + np.ptp(finite) / 10),
    )


@dataclass(frozen=True)
class Worked:
    rounds: list[Round]
    sums: list[list[by_hand.Sum]]
    """Empty for a table too large to write out."""

    def last(self, step: int) -> int:
        """The step, or that of the 0/0 if EM ended before it."""
        return min(step, 2 * len(self.rounds) - 1)


@lru_cache(maxsize=2)
def _worked(examples: Examples, settings: EmSettings) -> Worked:
    sums = list(islice(by_hand.working(examples, settings), 2 * EM_ROUNDS + 1)) if by_hand.small(examples) else []
    return Worked(list(islice(em(*table_arrays(examples), 2, settings), EM_ROUNDS + 1)), sums)


class TableView(EmView[EmTableLab, Worked]):
    question = "after this step, is the first unlabeled row likelier to be 1 or 0?"

    def panels(self) -> list[Widget]:
        self.table, self.plot, self.sheet = Paper(classes="panel padded"), Plot(), Paper(classes="panel padded")
        return [Vertical(self.table, self.plot, classes="narrow"), self.sheet]

    def compute(self, lab: EmTableLab) -> Worked:
        return _worked(lab.examples, lab.settings)

    def prediction(self, result: Worked, round_: int) -> int:
        return int((result.rounds[result.last(round_) // 2].posteriors[1, :1] >= 0.5).any())

    def draw(self, lab: EmTableLab, worked: Worked) -> None:
        step = worked.last(lab.step)
        now, unlabeled = worked.rounds[step // 2], [i for i, y in enumerate(lab.examples.labels) if y is None]
        soft = dict(zip(unlabeled, worked.rounds[(step - 1) // 2].posteriors[1], strict=True)) if step else {}
        self.table.caption("Table")
        self.table.paint(partial(self.table_lines, lab.examples, soft))
        self.plot.show(objective_chart(worked.rounds, step // 2), "The objective never falls")
        self.sheet.caption(
            f"{'ME'[step % 2]} step {(step + 1) // 2}" if step else "Fit on the labeled rows", self.rules(lab)
        )
        self.sheet.paint(
            partial(self.working, worked.sums[min(step, len(worked.sums) - 1)])
            if worked.sums
            else partial(self.summary, lab.examples, now)
        )
        given = "a soft label, its chance of being 1" if lab.labeling == "soft" else "its likelier label outright"
        self.tell(
            lab,
            worked,
            f"E step: each unlabeled row gets {given}."
            if step % 2
            else "M step: count again, sharing out each unlabeled row by its new label.",
        )
        if step % 2 and now.undefined:
            self.say(Text(zero_by_zero(unlabeled[now.undefined[0]] + 1), "notice"))

    def table_lines(self, examples: Examples, soft: dict[int, float], width: int, height: int) -> Iterator[Line]:
        room = max(3, min(width - 13, max(8, 2 * len(examples.attributes))))
        yield row(("row  " + "features".ljust(room) + "  label", "muted"))
        for i, (values, label) in islice(enumerate(zip(examples.rows, examples.labels, strict=True)), 500):
            guess = "?" if i not in soft else "0/0" if np.isnan(soft[i]) else f"{soft[i]:.3f}"
            yield row(
                (f"{i + 1:3}. ", "muted"),
                plain(" ".join(values[:room]), room).ljust(room + 2),
                (guess, "accent.bold") if label is None else bit(label),
            )

    def working(self, sums: list[by_hand.Sum], width: int, height: int) -> Iterator[Line]:
        if not sums:
            yield "Every row has a label, so there is nothing to fill in. Press e, and put ? for some."
        for each in sums:
            value, sign = Text(each.result, "notice.bold" if each.value is None else "bold"), each.sign
            head = Text.assemble(
                (plain(each.name, 24), "accent"), f" {sign} {each.working}" * (each.working != value.plain)
            )
            if len(head) + len(value) + 3 <= width:
                yield Text.assemble(head, f" {sign} ", value)
            else:
                yield Text.assemble((plain(each.name, 24), "accent"), f" {sign} ", value)
                yield Text(f"  {each.working}", "muted")

    def summary(self, examples: Examples, now: Round, width: int, height: int) -> Iterator[Line]:
        yield Text(
            f"The working is written out for up to {by_hand.MOST_ROWS} rows and {by_hand.MOST_FEATURES} features.",
            "muted",
        )
        yield from (f"P(y=1) = {rounded(now.model.prior[1], 4)}", Text(f"{'':14}P(x|1)    P(x|0)", "muted"))
        for j, name in enumerate(examples.attributes[:200]):
            yield row(f"{plain(name, 12):14}{rounded(now.model.on[1, j]):10}{rounded(now.model.on[0, j])}")

    def lab_keys(self) -> list[Key]:
        return [*super().lab_keys(), Key("e", "edit", "Edit the table", self.edit)]

    def edit(self) -> None:
        def apply(text: str) -> None:
            self.set(examples=read_examples(text), step=0, guesses=(), note="")

        self.app.push_screen(
            Editor(
                "Examples", examples_text(self.lab.examples), apply, "One row to a line: its bits, then its label or ?."
            )
        )


@dataclass(frozen=True)
class Learned:
    rounds: list[Round]
    accuracy: Array
    references: tuple[float, float]


@lru_cache(maxsize=2)
def _learned(labeled: int, seed: int, settings: EmSettings) -> Learned:
    split = deal(*digits(), labeled, seed)
    rounds = list(islice(em(split.x, split.labels, 10, settings), EM_ROUNDS + 1))
    return Learned(
        rounds,
        np.array([each.model.accuracy(*split.test) for each in rounds]),
        split.references(float(settings.smoothing)),
    )


class DigitsView(EmView[EmDigitsLab, Learned]):
    question = "will the accuracy rise? Press 1 for yes or 0 for no."

    def panels(self) -> list[Widget]:
        self.gallery, self.plot = Paper(classes="panel padded wide"), Plot()
        return [self.gallery, self.plot]

    def compute(self, lab: EmDigitsLab) -> Learned:
        return _learned(lab.labeled, lab.seed, lab.settings)

    def prediction(self, result: Learned, round_: int) -> int:
        return int(round_ < len(result.rounds) and result.accuracy[round_] > result.accuracy[round_ - 1])

    def draw(self, lab: EmDigitsLab, learned: Learned) -> None:
        step = min(lab.step, len(learned.rounds) - 1)
        self.gallery.caption(
            f"{self.position(lab).capitalize()}: {plural(lab.labeled, 'label')} a digit", self.rules(lab)
        )
        self.gallery.paint(partial(self.gallery_lines, learned.rounds[step]))
        if lab.view == "objective":
            self.plot.show(objective_chart(learned.rounds, step), "The objective never falls")
        else:
            self.plot.show(
                accuracy_chart(
                    {"EM" if lab.labeling == "soft" else "hard": learned.accuracy}, learned.references, step, EM_ROUNDS
                ),
                "Test accuracy",
            )
        now, alone = learned.accuracy[step], learned.references[0]
        why = (
            " EM raises likelihood, not accuracy: pixels are not independent, so its clusters stray from the digits."
            if now < alone
            else ""
        )
        self.tell(lab, learned, f"Accuracy {now:.0%}, against {alone:.0%} from the labels alone.{why}")
        if stuck := lab.step > step and learned.rounds[step].undefined:
            self.say(
                Text(
                    f"{plural(len(stuck), 'image')} have probability 0 under every digit, "
                    "so their soft labels would be 0/0. Smoothing above 0 removes the zeros.",
                    "notice",
                )
            )

    def gallery_lines(self, now: Round, width: int, height: int) -> Iterator[Line]:
        titles = [f"{digit}: {share:.0%}" for digit, share in enumerate(now.model.prior)]
        yield from pictures(titles, now.model.on.reshape(-1, 8, 8), width, height - 4, self.app.current_theme.dark)
        yield Text(
            "Each picture is a class's chance of ink, with its share of the images. UCI optical digits, CC BY 4.0.",
            "muted",
        )

    def more_fields(self) -> list[Field]:
        return [Field("Per digit", str(self.lab.labeled))]

    def more_changes(self, *texts: str) -> dict[str, int]:
        return {"labeled": whole_number(texts[0], "The labels per digit", 1, 80)}

    def lab_keys(self) -> list[Key]:
        other = "objective" if self.lab.view == "accuracy" else "accuracy"
        return [
            *super().lab_keys(),
            Key("v", other, "Plot the accuracy or the objective", lambda: self.set(view=other)),
            Key("r", "redraw", "Label other images", lambda: self.set(seed=self.lab.seed + 1, guesses=())),
        ]
