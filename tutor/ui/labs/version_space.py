"""Halving or the standard optimal algorithm, stepped over any class."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from textual.containers import Vertical
from textual.widget import Widget

from tutor.core.notation import plural, rounded
from tutor.core.online.arena import Arena, Learner, Round
from tutor.core.online.story import emptied_story
from tutor.formats.labs import VersionSpaceLab
from tutor.ui.keys import Key
from tutor.ui.labs.arena import LEARNERS, SequenceView, Space, arena_of
from tutor.ui.labs.stepper import Stepper
from tutor.ui.labs.wording import bit, meter
from tutor.ui.widgets.paper import Line, Paper, row
from tutor.ui.widgets.plot import Chart, Plot, Series

_trace = lru_cache(maxsize=2)(Arena.trace)


@dataclass(frozen=True)
class Traced:
    space: Space
    rounds: list[Round]
    bound: int


class VersionSpaceView(Stepper[VersionSpaceLab, Traced], SequenceView[VersionSpaceLab, Traced]):
    def panels(self) -> list[Widget]:
        self.facts, self.plot = Paper(classes="panel padded short"), Plot()
        return [self.stage, Vertical(self.facts, self.plot)]

    def compute(self, lab: VersionSpaceLab) -> Traced:
        arena = arena_of(lab)
        space = Space.of(arena, arena.space(lab.examples[: lab.step]))
        return Traced(space, _trace(arena, lab.learner, lab.examples), arena.promise(lab.learner))

    def prediction(self, result: Traced, round_: int) -> int:
        return result.rounds[round_ - 1].prediction

    def draw(self, lab: VersionSpaceLab, traced: Traced) -> None:
        arena, asking = traced.space.arena, self.asking(lab)
        shown = traced.rounds[lab.step - (not asking)] if asking or lab.step else None
        if self.drawing:
            self.show_space(
                lab,
                Space(arena, arena.table.everyone, ()),
                self.sequence_edits(),
                True,
                labels=self.given_labels(lab, arena),
            )
        else:
            dying = shown.before & ~shown.after if shown and not asking else 0
            seen = dict(lab.examples[: lab.step])
            known = [seen.get(i, y) for i, y in enumerate(arena.settled(traced.space.rows))]
            self.show_space(
                lab, traced.space, self.sequence_edits(), current=shown and shown.instance, dying=dying, labels=known
            )
        self.facts.caption(self.position(lab).capitalize(), LEARNERS[lab.learner])
        self.facts.write(*self.fact_lines(lab, traced, shown))
        sizes, ceilings = arena.shrinkage(traced.rounds[: lab.step])
        series = [Series(f"left {traced.space.rows.bit_count()}", range(len(sizes)), sizes)]
        if lab.learner == "halving":
            series.append(Series(f"|H|/2ᴷ = {rounded(2 ** ceilings[-1])}", range(len(ceilings)), ceilings))
        self.plot.show(Chart(series, "round", (0, lab.rounds), (0, sizes[0]), powers=2), "Version space")
        self.tell(lab, traced, *([self.sentence(lab, arena, shown)] if shown else []))
        if self.drawing:
            self.say(self.drawing_line())

    def fact_lines(self, lab: VersionSpaceLab, traced: Traced, shown: Round | None) -> Iterator[Line]:
        mistakes = traced.rounds[lab.step - 1].mistakes if lab.step else 0
        yield row("Mistakes ", meter(mistakes, traced.bound))
        bound = f"The bound is {'⌊log₂|H|⌋' if lab.learner == 'halving' else 'Opt'} = {traced.bound}."
        yield row((bound, "muted") if traced.space.rows else ("No hypothesis fits: no bound.", "notice"))
        if shown:
            unit = "Votes" if lab.learner == "halving" else "Opt"
            name = traced.space.arena.table.instances[shown.instance]
            for y in (1, 0) if shown.before else ():
                yield row(f"{unit} with ", (name, "notice.bold"), " → ", bit(y), f": {_score(shown.scores[y])}")

    def sentence(self, lab: VersionSpaceLab, arena: Arena, shown: Round) -> str:
        if not shown.after:
            return emptied_story(next(t for t in range(1, lab.step + 1) if not arena.space(lab.examples[:t])))
        side = "the majority" if lab.learner == "halving" else "the side with the deeper mistake tree"
        choice = (
            f"A tie: predict {shown.prediction}."
            if shown.scores[0] == shown.scores[1]
            else f"Predict {shown.prediction}, {side}."
        )
        slip = ", a mistake" if shown.prediction != shown.label else ""
        left = plural(shown.after.bit_count(), "hypothesis", "hypotheses")
        return f"{choice} The label is {shown.label}{slip}, which leaves {left} of {shown.before.bit_count()}."

    def lab_keys(self) -> list[Key]:
        other: Learner = "optimal" if self.lab.learner == "halving" else "halving"
        return [
            *([] if self.drawing else self.stepper_keys()),
            *self.sequence_keys(self.lab.learner),
            Key("t", "learner", f"Switch to {LEARNERS[other]}", lambda: self.set(learner=other, guesses=())),
        ]


def _score(score: int) -> str:
    return "none" if score < 0 else str(score)
