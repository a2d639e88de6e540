"""Uncoupled and coupled bootstrapping, side by side."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import get_args

import numpy as np
from rich.text import Text
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from tutor.core.notation import listed
from tutor.core.semisupervised.coupled import Constraint, Step, accuracy, bootstrap, drift, precision
from tutor.formats.datasets import corpus, read_seeds, seeds_text
from tutor.formats.unlabeled import CoupledLab
from tutor.ui.dialogs import Editor, Field
from tutor.ui.keys import Key
from tutor.ui.labs.accuracy import accuracy_chart
from tutor.ui.labs.stepper import Stepper
from tutor.ui.widgets.paper import Line, Paper, row
from tutor.ui.widgets.plot import Chart, Plot, Series

Runs = dict[str, list[Step]]


@lru_cache(maxsize=2)
def _runs(seeds: tuple[tuple[str, tuple[str, ...]], ...], constraints: tuple[Constraint, ...]) -> Runs:
    sides = {"uncoupled": (), "coupled": constraints}
    return {name: list(bootstrap(corpus(), dict(seeds), rules)) for name, rules in sides.items()}


class CoupledView(Stepper[CoupledLab, Runs]):
    looks_ahead = False
    question = "will the uncoupled learner add something false? Press 1 for yes or 0 for no."

    def panels(self) -> list[Widget]:
        self.sides, self.plot, self.menu = (
            [Paper(classes="panel padded") for _ in range(2)],
            Plot(),
            Paper(classes="panel menu"),
        )
        return [Vertical(Horizontal(*self.sides), Horizontal(self.menu, self.plot, classes="lower"))]

    def compute(self, lab: CoupledLab) -> Runs:
        return _runs(tuple(lab.seeds.items()), lab.constraints)

    def prediction(self, result: Runs, round_: int) -> int:
        events = result["uncoupled"][round_].events
        return int(
            any(e.predicate == self.lab.predicate and e.phrase not in corpus().truth[e.predicate] for e in events)
        )

    def draw(self, lab: CoupledLab, runs: Runs) -> None:
        for paper, (name, steps), rules in zip(self.sides, runs.items(), ((), lab.constraints), strict=True):
            paper.caption(f"{name.title()}: {lab.predicate}", ", ".join(rules) or "no constraints")
            paper.write(*self.side_lines(lab, steps))
        self.menu.caption(self.position(lab).capitalize(), "uncoupled, coupled")
        self.menu.paint(partial(self.menu_lines, lab, runs))
        if lab.view == "accuracy":
            curves = {
                name: np.array([accuracy(corpus(), step.beliefs) for step in steps]) for name, steps in runs.items()
            }
            references = accuracy(corpus(), lab.seeds), accuracy(corpus(), corpus().truth)
            self.plot.show(
                accuracy_chart(curves, references, lab.step, lab.rounds), "Phrases labeled, with no wrong label"
            )
        else:
            shares = {name: [100 * precision(corpus(), step) for step in steps] for name, steps in runs.items()}
            series = [
                Series(f"{name} {y[lab.step]:.0f}%", range(lab.step + 1), y[: lab.step + 1])
                for name, y in shares.items()
            ]
            self.plot.show(
                Chart(series, "round", (0, lab.rounds), (min(map(min, shares.values())) // 10 * 10 - 1, 100)),
                "Precision of all beliefs",
            )
        began = drift(corpus(), runs["uncoupled"][: lab.step + 1], lab.predicate)
        if began:
            self.tell(
                lab,
                runs,
                f"Uncoupled, the drift began with {listed(began.culprits[:3])}, which led to “{began.first.pattern}”. "
                f"That brought in {began.first.phrase} in round {began.round}.",
            )
        else:
            self.tell(
                lab, runs, f"No drift in {lab.predicate} so far. The corpus is made up, and ✗ marks a false belief."
            )

    def side_lines(self, lab: CoupledLab, steps: list[Step]) -> Iterator[Line]:
        step, truth = steps[lab.step], corpus().truth[lab.predicate]
        earlier = steps[max(0, lab.step - 1)]

        def marked(phrase: str) -> Text:
            new = ".bold" * (phrase not in earlier.beliefs[lab.predicate])
            return Text(phrase, f"good{new}" if new else "text") if phrase in truth else Text(f"{phrase}✗", f"bad{new}")

        learned = step.patterns[lab.predicate][len(earlier.patterns[lab.predicate]) :]
        yield (
            row(("Learns ", "muted"), (f"“{learned[0]}”", "accent"))
            if learned
            else Text("No new pattern" if lab.step else "The seeds", "muted")
        )
        yield Text(" ").join(map(marked, step.beliefs[lab.predicate]))
        stopped = [event for event in step.events if event.objection and event.predicate == lab.predicate]
        for objection in dict.fromkeys(event.objection for event in stopped):
            yield Text.assemble(
                (f"⊘ {' '.join(e.phrase for e in stopped if e.objection == objection)} ", "notice"),
                (f"({objection})", "muted"),
            )

    def menu_lines(self, lab: CoupledLab, runs: Runs, width: int, height: int) -> Iterator[Line]:
        for name in corpus().truth:
            here, scores = (
                name == lab.predicate,
                " ".join(f"{precision(corpus(), steps[lab.step], [name]):4.0%}" for steps in runs.values()),
            )
            line = row(
                ("▌" if here else " ", "accent"), f"{name:9}", (scores, "muted"), style="on.raised" if here else ""
            )
            yield self.menu.link(line, partial(self.set, predicate=name))

    def lab_keys(self) -> list[Key]:
        other = "accuracy" if self.lab.view == "precision" else "precision"
        stepping = self.stepper_keys()
        return [
            *stepping[:2],
            Key("down tab", "category", "Look at another category", partial(self.turn, 1), "↑↓"),
            Key("up", "", "", partial(self.turn, -1)),
            Key("t", "constraints", "Switch each constraint on or off", self.ask_constraints),
            Key("e", "seeds", "Change the seeds", self.edit),
            *stepping[2:],
            Key("v", other, "Plot precision or accuracy", lambda: self.set(view=other)),
        ]

    def turn(self, by: int) -> None:
        names = list(corpus().truth)
        self.set(predicate=names[(names.index(self.lab.predicate) + by) % len(names)], guesses=())

    def ask_constraints(self) -> None:
        names = get_args(Constraint)
        meanings = ("no city is a person, and so on", "an athlete is a person", "playsFor takes an athlete and a team")
        fields = [
            Field(name.title(), "on" if name in self.lab.constraints else "off", {"on": f"on: {meaning}", "off": "off"})
            for name, meaning in zip(names, meanings, strict=True)
        ]
        self.ask(
            "Constraints",
            fields,
            lambda *states: self.set(
                constraints=tuple(n for n, state in zip(names, states, strict=True) if state == "on")
            ),
        )

    def edit(self) -> None:
        note = "Any phrase of the corpus can be a seed: step on to meet them. Try Paris and Sydney as the only cities."
        self.app.push_screen(
            Editor(
                "Seeds",
                seeds_text(self.lab.seeds),
                lambda text: self.set(seeds=read_seeds(text), guesses=(), note=""),
                note,
            )
        )
