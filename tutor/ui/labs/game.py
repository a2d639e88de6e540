"""The shattering game: *some* set, *every* labeling, *some* hypothesis."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial

from rich.text import Text
from textual.widget import Widget

from tutor.core.bits import members, spell
from tutor.core.errors import InputError
from tutor.core.game import MOST_POINTS, Arrangement, arrangements, hardest_labelings
from tutor.core.geometry import Point
from tutor.core.notation import count, listed, plural
from tutor.core.regions import Hypothesis
from tutor.core.search import Standing
from tutor.core.shattering import Conflict, Trial
from tutor.core.sketch import sketch_for
from tutor.formats.labs import GameLab
from tutor.formats.opening import restarted
from tutor.grading.arithmetic import whole_number
from tutor.ui.dialogs import Field
from tutor.ui.keys import Key
from tutor.ui.labs.with_class import LabeledView, flipped
from tutor.ui.labs.wording import evidence_lines, labeling, standing, theorem_line
from tutor.ui.widgets.paper import Line, Paper, row
from tutor.ui.widgets.scene import Edits

_arrangements = lru_cache(maxsize=4)(arrangements)


@dataclass(frozen=True)
class Position:
    trial: Trial
    evidence: Hypothesis | Conflict
    labelings: list[int]
    """The tutor's moves against "at least"."""
    sets: list[Arrangement]
    """Its moves against "less than"."""
    drawn: Hypothesis | None

    @property
    def rounds(self) -> int:
        return len(self.labelings or self.sets)


class GameView(LabeledView[GameLab, Position]):
    def panels(self) -> list[Widget]:
        self.board = Paper(classes="panel padded reading")
        return [self.stage, self.board]

    def compute(self, lab: GameLab) -> Position:
        trial, sketch = Trial(lab.concepts, lab.points), sketch_for(lab.concepts)
        placed = lab.claim == "at-least" and trial.size == lab.size
        return Position(
            trial,
            trial.evidence(lab.mask),
            hardest_labelings(trial) if placed else [],
            _arrangements(lab.concepts, lab.size, lab.dimension) if lab.claim == "less-than" else [],
            sketch.hypothesis(lab.handles) if sketch and len(lab.handles) == len(sketch.start) else None,
        )

    def preview(self, lab: GameLab) -> None:
        self.show_stage(lab, None)

    def show_stage(self, lab: GameLab, position: Position | None) -> None:
        if lab.stage == "place":
            scene = self.scene(lab, Edits(add=self.add, move=self.move, remove=self.remove_point))
            scene = replace(scene, labels=[None] * len(lab.points))
        elif lab.claim == "less-than":
            scene = self.scene(lab, Edits(flip=self.flip) if lab.stage in ("answer", "wrong") else Edits())
        else:
            scene = self.scene(
                lab, Edits(move_handle=self.move_handle), handles=lab.handles if lab.stage == "answer" else ()
            )
        if position and lab.stage != "place":
            scene = scene.showing(self.shown(lab, position))
        self.stage.show(scene, lab.concepts.name, cursor=lab.stage in ("place", "answer", "wrong"))

    def shown(self, lab: GameLab, position: Position) -> Hypothesis | Conflict | None:
        """The student's own drawing while it stands, and the core's evidence once a round is judged."""
        own = position.drawn if lab.stage in ("answer", "right", "won") else None
        return own or (None if lab.stage == "answer" else position.evidence)

    def draw(self, lab: GameLab, position: Position) -> None:
        if lab.claim == "less-than" and lab.stage == "place":
            self.change(self.round(position, 0), merge=True)
            return
        self.show_stage(lab, position)
        relation = "at least" if lab.claim == "at-least" else "less than"
        self.board.caption(
            f"Claim: VC is {relation} {lab.size}", tone={"won": "good", "lost": "bad"}.get(lab.stage, "")
        )
        self.board.write(
            *self.steps(lab), "", *(self.prover if lab.claim == "at-least" else self.refuter)(lab, position)
        )
        self.say(Text(lab.note or "Press t to change the claim, or c to change the class.", "muted"))

    def steps(self, lab: GameLab) -> Iterator[Line]:
        """The quantifiers, with the player whose turn it is marked."""
        if lab.claim == "at-least":
            moves = [("you", f"some set of {lab.size}"), ("tutor", "every labeling"), ("you", "some hypothesis")]
        else:
            moves = [("tutor", f"every set of {lab.size}"), ("you", "some labeling"), ("tutor", "no hypothesis")]
        turn = (
            -1
            if lab.stage in ("won", "lost")
            else 0
            if lab.stage == "place"
            else 2
            if lab.claim == "at-least" or lab.stage != "answer"
            else 1
        )
        for i, (who, what) in enumerate(moves):
            yield row(
                ("▶ " if i == turn else "  ", "accent"),
                (what.ljust(18), "bold" if i == turn else "muted"),
                (who, "muted"),
            )

    def prover(self, lab: GameLab, position: Position) -> Iterator[Line]:
        trial, sketch = position.trial, sketch_for(lab.concepts)
        if lab.stage == "place":
            left = lab.size - trial.size
            yield (
                f"Place {plural(left, 'more point')}. You choose where, so choose well."
                if left
                else "Press enter, and the tutor will pick the labels."
            )
        elif lab.stage == "answer":
            yield Text.assemble(f"Round {lab.round + 1}. The tutor picks ", labeling(lab.mask, lab.size), ".")
            if sketch and position.drawn:
                yield (
                    f"{sketch.how} Or use the arrows, and tab for the next handle. Shade every ● and no ○, "
                    "then press enter. If you think that cannot be done, press 0."
                )
                yield from ("", Text(position.drawn.text, "accent"))
            else:
                yield "Does some hypothesis give this labeling? Press 1 for yes or 0 for no."
        elif lab.stage == "won":
            yield Text("The claim is proved.", "good.bold")
            yield standing(
                Standing.SHOWN,
                f"those were the hardest labelings, and the tutor has checked all {count(trial.count)}. "
                f"The VC dimension is at least {lab.size}.",
            )
        else:
            yield from evidence_lines(self.shown(lab, position) or position.evidence, lab.mask, trial.names)
            yield ""
            endings = {"right": "Right. Enter goes on.", "wrong": "There is one, as shown. Enter goes on."}
            yield endings.get(
                lab.stage, "The tutor wins against this set. Another might work: enter lets you move the points."
            )

    def refuter(self, lab: GameLab, position: Position) -> Iterator[Line]:
        if lab.stage == "answer":
            title = position.sets[min(lab.round, position.rounds - 1)].title
            yield f"Set {lab.round + 1}: {title}."
            yield (
                "Flip labels until no hypothesis fits, then press enter. "
                "If you think every labeling is possible, press 0."
            )
        elif lab.stage == "lost":
            yield Text("The tutor wins: the claim is false.", "bad.bold")
            yield standing(
                Standing.SHOWN,
                f"all {count(position.trial.count)} labelings are possible, "
                f"so the VC dimension is at least {lab.size}.",
            )
        elif lab.stage == "won":
            known = lab.concepts.theorem(lab.dimension)
            yield Text("You beat every set the tutor had.", "good.bold")
            proof = theorem_line(lab.concepts, lab.dimension) if known and known.vc < lab.size else None
            yield proof or standing(
                Standing.NOT_FOUND, "the tutor met no shattered set. That is no proof: the claim is about every set."
            )
        else:
            yield from evidence_lines(position.evidence, lab.mask, position.trial.names)
            yield from (
                "",
                "Right. Enter brings the next set."
                if lab.stage == "right"
                else "Try other labels, or press 0 if none fails.",
            )

    def lab_keys(self) -> list[Key]:
        lab, keys = self.lab, list[Key]()
        asking = lab.stage == "answer" or (lab.stage == "wrong" and lab.claim == "less-than")
        if asking and lab.claim == "at-least" and not lab.handles:
            keys.append(Key("1", "yes", "Say that some hypothesis fits", partial(self.declare, True)))
        else:
            label = "check" if asking else "play again" if lab.stage in ("won", "lost") else "go on"
            keys.append(Key("enter", label, "Check your move, or go on", self.advance))
        if asking:
            label = "none fails" if lab.claim == "less-than" else "none fits"
            keys.append(Key("0", label, f"Say that {label}", partial(self.declare, False)))
        if asking and lab.handles and lab.concept == "halfplanes":
            keys.append(Key("f", "flip side", "Shade the other side", lambda: self.set(handles=self.lab.handles[::-1])))
        return [
            *keys,
            *(
                self.stage.active.keys()
                if lab.stage == "place" or (asking and (lab.handles or lab.claim == "less-than"))
                else ()
            ),
            Key("t", "claim", "Change the claim", self.ask_claim),
            *self.class_keys(),
            *([Key("w", "show me", "Show the answer", self.reveal)] if asking else []),
            Key("z", "", "Start again", lambda: self.change(restarted(self.lab, points=(), labels=""))),
        ]

    def flip(self, i: int) -> None:
        self.change(replace(flipped(self.lab, i), stage="answer"))

    def move_handle(self, i: int, point: Point, merge: bool) -> None:
        self.set(merge, handles=(*self.lab.handles[:i], point, *self.lab.handles[i + 1 :]))

    def round(self, position: Position, index: int) -> GameLab:
        lab, sketch = self.lab, sketch_for(self.lab.concepts)
        if index >= position.rounds:
            return replace(lab, stage="won")
        if lab.claim == "less-than":
            return replace(lab, stage="answer", round=index, points=position.sets[index].points, labels="1" * lab.size)
        handles = sketch.start if sketch else ()
        return replace(
            lab,
            stage="answer",
            round=index,
            labels=spell(position.labelings[index], lab.size),
            handles=handles,
            note="",
        )

    def advance(self) -> None:
        self.later(partial(self.compute, self.lab), self._advance)

    def _advance(self, position: Position) -> None:
        lab = self.lab
        if lab.stage in ("won", "lost"):
            self.change(restarted(lab))
        elif lab.stage == "place":
            if len(lab.points) < lab.size:
                raise InputError(f"The claim needs {plural(lab.size, 'point')}, and you have {len(lab.points)}.")
            self.change(self.round(position, 0))
        elif lab.claim == "less-than" and lab.stage != "right":
            self.set(stage="right" if isinstance(position.evidence, Conflict) else "wrong")
        elif lab.stage != "answer":
            self.change(self.round(position, lab.round + 1))
        elif position.drawn:
            if missed := position.drawn.labeling(lab.points) ^ lab.mask:
                if lab.concept == "halfplanes" and missed.bit_count() == lab.size:
                    raise InputError("Not yet: the line is right, but the wrong side is shaded. Press f.")
                raise InputError(
                    f"Not yet: your drawing gets {listed(position.trial.names[i] for i in members(missed))} wrong."
                )
            self.set(stage="right")

    def declare(self, exists: bool) -> None:
        def judge(position: Position) -> None:
            if self.lab.claim == "at-least":
                self.set(
                    stage="lost" if isinstance(position.evidence, Conflict) else "right" if exists else "wrong",
                    handles=(),
                )
            elif position.trial.shattered:
                self.set(stage="lost")
            else:
                raise InputError("Some labeling of this set does fail. Keep looking, or press w to be shown.")

        self.later(partial(self.compute, self.lab), judge)

    def reveal(self) -> None:
        def show(mask: int | None) -> None:
            self.set(stage="lost") if mask is None else self.set(stage="right", labels=spell(mask, self.lab.size))

        if self.lab.claim == "at-least":
            self.declare(False)
        else:
            self.later(Trial(self.lab.concepts, self.lab.points).next_impossible, show)

    def ask_claim(self) -> None:
        def apply(claim: str, text: str) -> None:
            size = whole_number(text, "d", 1, MOST_POINTS)
            kept = size if claim == "at-least" else 0
            self.change(
                restarted(
                    self.lab, claim=claim, size=size, points=self.lab.points[:kept], labels=self.lab.labels[:kept]
                )
            )

        claims = {"at-least": "at least d: you place the points", "less-than": "less than d: the tutor places them"}
        self.ask("Your claim", [Field("VC is", self.lab.claim, claims), Field("d", str(self.lab.size))], apply)
