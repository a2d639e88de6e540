"""The shattering lab: points, the verdict on them, and the evidence for each labeling."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from rich.text import Text
from textual.widget import Widget

from tutor.core.bits import alternating, spell
from tutor.core.concepts.base import ConceptClass
from tutor.core.concepts.catalog import family_of
from tutor.core.dimensions import Dimensions, dimensions, tabulate
from tutor.core.errors import InputError
from tutor.core.geometry import Point
from tutor.core.growth import Growth, growth
from tutor.core.notation import count, plural, signs
from tutor.core.regions import Hypothesis
from tutor.core.search import Finding, Standing, find_shattered
from tutor.core.shattering import Conflict, Trial, labeling_at, place_of
from tutor.core.table import Table
from tutor.formats.labs import ShatterLab
from tutor.grading.arithmetic import whole_number
from tutor.ui.dialogs import Field, Notice
from tutor.ui.keys import Key
from tutor.ui.labs.with_class import LabeledView
from tutor.ui.labs.wording import evidence_lines, standing, theorem_line
from tutor.ui.widgets.paper import Line, Paper, row, window, wrapped_height
from tutor.ui.widgets.plot import Chart, Plot, Series

_BROWSED = 16
"""Up to this many points, the labelings are laid out to browse."""


@dataclass(frozen=True)
class Verdict:
    trial: Trial
    evidence: Hypothesis | Conflict
    table: Table | None
    growth: Growth | None


@lru_cache(maxsize=2)
def _listed(concepts: ConceptClass) -> Table | None:
    with suppress(InputError):
        return tabulate(concepts) if concepts.domain else None
    return None


_trial = lru_cache(maxsize=2)(Trial)


class ShatterView(LabeledView[ShatterLab, Verdict]):
    _grown: ShatterLab | None = None

    def add(self, point: Point) -> None:
        """A point that spoils a shattered set shows at once how."""
        lab = replace(self.lab, points=(*self.lab.points, point), labels=self.lab.labels + "0", note="")
        self._grown = lab if self.result and self.result.trial.shattered else None
        self.change(lab)

    def panels(self) -> list[Widget]:
        self.verdict, self.plot = Paper(classes="panel padded reading"), Plot()
        self.plot.display = False
        return [self.stage, self.verdict, self.plot]

    def compute(self, lab: ShatterLab) -> Verdict:
        trial = _trial(lab.concepts, lab.points)
        if trial.count and trial.size <= _BROWSED:
            trial.patterns  # noqa: B018 (listed here, so that painting never has to)
        curve = growth(lab.concepts, lab.points, lab.dimension) if lab.view == "growth" else None
        return Verdict(trial, trial.evidence(lab.mask), _listed(lab.concepts), curve)

    def preview(self, lab: ShatterLab) -> None:
        self.stage.show(self.scene(lab, self.free_edits()), lab.concepts.name)
        self.verdict.caption("Counting…")

    def draw(self, lab: ShatterLab, result: Verdict) -> None:
        trial, table, domain = result.trial, result.table, lab.concepts.domain
        grown, self._grown = self._grown, None
        if grown is lab and isinstance(result.evidence, Hypothesis) and (mask := trial.next_impossible()) is not None:
            self.set(merge=True, labels=spell(mask, trial.size))
            return
        space = table.fitting([domain.index(p) for p in lab.points], lab.mask) if table and domain else None
        self.stage.show(
            self.scene(lab, self.free_edits(), table=table, space=space).showing(result.evidence), lab.concepts.name
        )
        self.verdict.display, self.plot.display = not result.growth, bool(result.growth)
        tally = f"{count(trial.count)} of {count(1 << trial.size)}"
        if trial.size:
            self.verdict.caption(
                f"{'Shattered' if trial.shattered else 'Not shattered'}: {tally}",
                tone="good" if trial.shattered else "bad",
            )
        else:
            self.verdict.caption("No points yet")
        self.verdict.paint(partial(self.verdict_lines, lab, result))
        if result.growth:
            self.draw_growth(result.growth)
        else:
            self.say(self.meaning(trial), Text(lab.note or self.suggestion(result), "muted"))

    def meaning(self, trial: Trial) -> Line:
        if not trial.size:
            return "Place some points, and see whether the class can label them in every way."
        if trial.shattered:
            return standing(Standing.SHOWN, f"the VC dimension is at least {trial.size}.")
        return "This set fails. That alone does not bound the VC dimension: others may work."

    def suggestion(self, result: Verdict) -> str:
        if result.trial.shattered:
            return "Add a point: can you shatter one more?" if result.trial.size else ""
        if isinstance(result.evidence, Hypothesis):
            return "Press i to see a labeling that fails."
        remedy = "Pick other instances" if result.trial.concepts.domain else "Move the points"
        return f"{remedy} to rescue it, or press k for what is known."

    def verdict_lines(self, lab: ShatterLab, result: Verdict, width: int, height: int) -> Iterator[Line]:
        trial, size = result.trial, result.trial.size
        if not size:
            return
        explanation = evidence_lines(result.evidence, lab.mask, trial.names)
        if size <= _BROWSED:
            across = 1 << max(0, ((width + 1) // (size + 2)).bit_length() - 1)
            across = min(across, max(4, 1 << (size + 1) // 2), 1 << size)
            total, here = (1 << size) // across, place_of(lab.mask, size)
            order = (
                " ".join(trial.names)
                if lab.concepts.domain
                else f"{trial.names[0]} to {trial.names[-1]}"
                if size > 1
                else "A"
            )
            yield row((f"Labelings of {order}", "muted"))
            for line in window(total, here // across, max(2, height - 2 - max(8, wrapped_height(explanation, width)))):
                yield row(
                    *(self.cell(trial, place, place == here) for place in range(line * across, (line + 1) * across))
                )[:width]
            yield ""
        yield from explanation

    def cell(self, trial: Trial, place: int, chosen: bool) -> Text:
        mask = labeling_at(place, trial.size)
        possible = mask in trial.patterns
        style = ("accent.chip" if possible else "bad.chip") if chosen else "text" if possible else "bad"
        text = row((signs(mask, trial.size), style), ("  " if possible else "✗ ", "bad"))
        return self.verdict.link(text, partial(self.show_labeling, mask))

    def draw_growth(self, curve: Growth) -> None:
        curves = (
            ("your points", curve.yours),
            ("growth function", curve.most),
            ("Sauer", curve.sauer),
            ("2ᵐ", curve.all),
        )
        series = [Series(name, range(len(values)), [math.log2(v) for v in values]) for name, values in curves if values]
        last = len(curve.all) - 1
        top = min(last, math.log2((curve.sauer or curve.all)[-1]) + 2)
        self.plot.show(Chart(series, "points m", (0, last), (0, top), powers=2, rule=curve.break_point), "Labelings")
        m = len(curve.yours) - 1
        limits = "".join(
            f", {word} {count(values[m])}"
            for word, values in (("the most possible is", curve.most), ("Sauer allows", curve.sauer))
            if values[m:]
        )
        moral = (
            f"The break point ┊ is m = {curve.break_point}: from there on, no set is shattered."
            if curve.break_point
            else "No break point is known for this class."
            if not curve.sauer and not curve.most
            else "There is no break point: some set of every size is shattered."
        )
        self.say(
            f"Your {plural(m, 'point')}: {count(curve.yours[-1])} of {count(1 << m)} labelings{limits}.",
            Text(moral, "muted"),
        )

    def lab_keys(self) -> list[Key]:
        editing = self.stage.active.keys()
        return [
            *editing[:1],
            *(key for key in editing if key.names == "space"),
            Key("n", "next", "Next labeling", partial(self.browse, 1)),
            Key("b", "", "Previous labeling", partial(self.browse, -1)),
            Key("i", "impossible", "Next impossible labeling", self.next_impossible),
            *self.class_keys()[:1],
            *editing,
            *(replace(key, names="enter", label="", help="") for key in editing if key.names == "space"),
            *self.class_keys(),
            Key(
                "v",
                "growth" if self.lab.view == "labelings" else "labelings",
                "Switch between the labelings and the growth plot",
                self.switch_view,
            ),
            Key("k", "known", "What is known of this class's dimension", self.show_known),
            Key("/", "find", "Find me a shattered set", self.ask_size),
            Key("z", "", "Clear the points", lambda: self.set(points=(), labels="", note="")),
        ]

    def show_labeling(self, mask: int) -> None:
        self.set(labels=spell(mask, len(self.lab.points)))

    def browse(self, by: int) -> None:
        size = len(self.lab.points)
        self.show_labeling(labeling_at(place_of(self.lab.mask, size) + by, size))

    def next_impossible(self) -> None:
        lab = self.lab

        def show(mask: int | None) -> None:
            if mask is None:
                raise InputError("Every labeling of these points is possible: the set is shattered.")
            self.show_labeling(mask)

        self.later(lambda: _trial(lab.concepts, lab.points).next_impossible(lab.mask), show)

    def switch_view(self) -> None:
        self.set(view="growth" if self.lab.view == "labelings" else "labelings")

    def show_known(self) -> None:
        concepts, dimension = self.lab.concepts, self.lab.dimension
        family, known = family_of(concepts), theorem_line(concepts, dimension)
        opening: list[Line] = [Text(f"Positive: {family.definition}.", "muted"), ""] if family else []

        def tell(found: Dimensions | None) -> None:
            lines = [*opening, *([known] if known else [])]
            if found:
                proof = Standing.EXHAUSTED if found.vc.value is not None else Standing.SHOWN
                lines += [] if known else [standing(proof, f"the VC dimension is {found.vc}.")]
                lines += [
                    "",
                    f"Shattered: {found.witness}",
                    f"Distinct hypotheses: {count(found.hypotheses)}",
                    f"Littlestone dimension: {found.littlestone}",
                ]
                lines += (
                    []
                    if found.exact
                    else [Text("The search was cut short, so a range is all that is proved.", "notice")]
                )
            elif not known:
                lines.append(
                    "The tutor knows no formula for this class. Press / to search: "
                    "each shattered set it finds proves a lower bound."
                )
            self.app.push_screen(Notice(concepts.name, *lines))

        def work() -> Dimensions | None:
            with suppress(InputError):
                return dimensions(concepts) if concepts.domain else None
            return None

        self.later(work, tell)

    def ask_size(self) -> None:
        lab = self.lab

        def found(finding: Finding) -> None:
            if finding.points:
                self.set(points=finding.points, labels=alternating(len(finding.points)), note="")
            self.app.call_next(
                self.app.push_screen, Notice(lab.concepts.name, standing(finding.standing, finding.text))
            )

        def search(text: str) -> None:
            size = whole_number(text, "The size", 1, 10**6)
            self.later(partial(find_shattered, lab.concepts, size, lab.dimension), found)

        self.ask("Find me a shattered set", [Field("Size", str(len(lab.points) + 1))], search)
