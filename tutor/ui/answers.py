"""A widget for each kind of answer. Each gives its answer as the text that the grader reads."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Input

from tutor.core.bits import spell, unspell
from tutor.core.errors import InputError
from tutor.core.geometry import Point, Points
from tutor.core.shattering import Trial
from tutor.formats.tables import points_text, read_points
from tutor.grading.arithmetic import calculate, read, shown
from tutor.grading.choice import Choice
from tutor.grading.constructions import Labeling, PointSet
from tutor.grading.parts import Mark, Part
from tutor.grading.trace import Trace
from tutor.grading.typed import Formula, Number
from tutor.ui.dialogs import Editor
from tutor.ui.keys import Key
from tutor.ui.labs.wording import bit, labeling
from tutor.ui.widgets.canvas import Canvas
from tutor.ui.widgets.choices import Choices
from tutor.ui.widgets.paper import Line, Paper, row
from tutor.ui.widgets.scene import Edits, Scene

_SHORT = {"for 1": "for 1", "for 0": "for 0", "prediction": "pred.", "total after": "after"}


class Box(Input):
    """An input that lets the screen's own punctuation keys through."""

    def __init__(self, value: str, placeholder: str = "") -> None:
        super().__init__(value, placeholder, compact=True, max_length=500)

    def on_key(self, event: events.Key) -> None:
        if event.character in ("[", "]", "?"):
            event.prevent_default()


class Answer(Vertical):
    """A part's prompt, its means of answering, and its feedback."""

    canvas: Canvas | None = None
    """Shown beside the question, for answers that are drawn."""

    def __init__(self, part: Part, heading: str, start: str) -> None:
        super().__init__()
        self.part, self.heading, self.start = part, heading, start
        self.feedback = Paper(classes="prose")

    @property
    def text(self) -> str:
        raise NotImplementedError

    def controls(self) -> list[Widget]:
        raise NotImplementedError

    def stops(self) -> list[Widget]:
        """Where the focus rests on its way through."""
        return [widget for widget in self.query("*") if widget.can_focus]

    def keys(self) -> list[Key]:
        return []

    def compose(self) -> ComposeResult:
        if self.heading or self.part.prompt:
            prompt = Paper(classes="prose")
            prompt.write(Text.assemble((self.heading, "accent.bold"), self.part.prompt))
            yield prompt
        yield from self.controls()
        yield self.feedback

    def show_mark(self, mark: Mark) -> None:
        head = (
            ("✓ Right. ", "good.bold")
            if mark.right
            else (f"◐ {mark.score:.0%} right. ", "notice.bold")
            if mark.score
            else ("✗ ", "bad.bold")
        )
        self.feedback.write(Text.assemble(head, mark.feedback))

    def show_problem(self, problem: str) -> None:
        self.feedback.write(Text.assemble((problem, "notice"), (" This costs no attempt.", "muted")))


class Typed(Answer):
    part: Number | Formula

    def controls(self) -> list[Widget]:
        letters = ", ".join(self.part.variables)
        self.box = Box(self.start, f"a formula in {letters}" if letters else "a number, such as 2^10 or 1/4")
        return [self.box]

    @property
    def text(self) -> str:
        return self.box.value

    def on_input_changed(self) -> None:
        """Show how the input is being read."""
        self.feedback.write()
        with suppress(InputError):
            read(self.text, self.part.variables)
            if not self.part.variables and (value := shown(calculate(self.text))) != self.text.strip():
                self.feedback.write(Text(f"= {value}", "muted"))


class Picked(Answer):
    part: Choice

    def controls(self) -> list[Widget]:
        picked = {i for i, letter in enumerate(self.part.options) if letter in self.start}
        self.choices = Choices([option.text for option in self.part.options.values()], picked, self.part.several)
        return [self.choices]

    @property
    def text(self) -> str:
        return "".join(chr(65 + i) for i in sorted(self.choices.picked))

    def keys(self) -> list[Key]:
        help_ = "Pick every option that holds" if self.part.several else "Pick an option"
        return [Key("space", "pick", f"{help_}, or type its letter", lambda: self.choices.pick(self.choices.cursor))]


class Tabled(Answer):
    part: Trace

    def controls(self) -> list[Widget]:
        advice, earlier = self.part.advice, [line.split(";") for line in self.start.split("\n")]
        rules, head = Paper(classes="prose"), Paper(classes="prose")
        rules.write(Text(f"Rules: {self.part.rules}.", "muted"))
        left = f"   {''.join(name[-2:].ljust(3) for name in advice.experts)}label "
        narrow = len(left) + 12 * len(self.part.columns) > 76
        titles = (_SHORT[column].ljust(6) if narrow else column.ljust(12) for column in self.part.columns)
        head.write(row((left + "".join(titles), "muted")))
        self.boxes, lines = list[list[Box]](), []
        for t, (votes, label) in enumerate(zip(advice.votes, advice.labels, strict=True)):
            old = (
                earlier[t]
                if t < len(earlier) and len(earlier[t]) == len(self.part.columns)
                else [""] * len(self.part.columns)
            )
            self.boxes.append([Box(cell) for cell in old])
            given = Paper(classes="given")
            given.styles.width = len(left)
            said = (row(bit(int(vote)), "  ") for vote in spell(votes, len(advice.experts)))
            given.write(row((f"{t + 1}. ", "muted"), *said, "  ", bit(label)))
            lines.append(Horizontal(given, *self.boxes[-1], classes="cells tight" if narrow else "cells"))
        return [rules, head, *lines]

    def keys(self) -> list[Key]:
        cells, across = self.stops(), len(self.part.columns)
        here = self.screen.focused
        if not isinstance(here, Box) or here not in cells:
            return []

        def go(by: int) -> None:
            self.screen.set_focus(cells[(cells.index(here) + by) % len(cells)])

        def sideways(by: int) -> None:
            at_edge = here.cursor_position == (len(here.value) if by > 0 else 0)
            go(by) if at_edge else (here.action_cursor_right if by > 0 else here.action_cursor_left)()

        return [
            Key("down", "cell", "Move between cells", partial(go, across), "←↑↓→"),
            Key("up", "", "", partial(go, -across)),
            Key("right", "", "", partial(sideways, 1)),
            Key("left", "", "", partial(sideways, -1)),
        ]

    @property
    def text(self) -> str:
        return "\n".join(";".join(box.value.replace(";", ",") for box in line) for line in self.boxes)


class Drawn(Answer):
    """Points to place, or given points to label."""

    part: PointSet | Labeling

    def __init__(self, part: PointSet | Labeling, heading: str, start: str) -> None:
        super().__init__(part, heading, start)
        self.canvas = self.surface = Canvas()
        self.surface.can_focus = True
        self.points: Points = ()
        self.mask = 0
        if isinstance(part, Labeling):
            self.concepts, self.points = part.trial.concepts, part.trial.points
            self.mask = unspell(start) if len(start) == len(self.points) and not start.strip("01") else 0
        else:
            self.concepts = part.concepts
            with suppress(InputError):
                self.points = self.checked(start)

    def controls(self) -> list[Widget]:
        self.status = Paper(classes="prose")
        self.update(self.points, self.mask)
        return [self.status]

    def stops(self) -> list[Widget]:
        return [self.surface]

    @property
    def text(self) -> str:
        return spell(self.mask, len(self.points)) if isinstance(self.part, Labeling) else points_text(self.points)

    def checked(self, text: str) -> Points:
        points = read_points(text, self.concepts.dimension)[0]
        self.concepts.check(points)
        return points

    def update(self, points: Points, mask: int = 0) -> None:
        self.concepts.check(points)
        self.points, self.mask = points, mask
        self.feedback.write()
        self.status.write(*self.progress())
        self.surface.show(self.scene(None), self.concepts.name)

    def progress(self) -> Iterator[Line]:
        if isinstance(self.part, Labeling):
            yield Text.assemble(("Click a point to flip it. Yours: ", "muted"), labeling(self.mask, len(self.points)))
        else:
            yield Text(
                f"{len(self.points)} of {self.part.size} placed. Click or press space to add one; enter goes on.",
                "muted",
            )

    def scene(self, mask: int | None) -> Scene:
        if isinstance(self.part, Labeling):
            mask, edits = self.mask, Edits(flip=lambda i: self.update(self.points, self.mask ^ 1 << i))
        else:
            edits = Edits(add=lambda point: self.update((*self.points, point)), move=self.move, remove=self.take_away)
        labels = [None if mask is None else mask >> i & 1 for i in range(len(self.points))]
        return Scene(self.concepts.dimension or 2, self.points, labels, edits)

    def move(self, i: int, point: Point, merge: bool) -> None:
        self.update((*self.points[:i], point, *self.points[i + 1 :]))

    def take_away(self, i: int) -> None:
        self.update(self.points[:i] + self.points[i + 1 :])

    def keys(self) -> list[Key]:
        keys = [
            replace(key, names=".", display="", label="next point") if key.names == ". tab" else key
            for key in self.surface.keys()
        ]
        return keys if isinstance(self.part, Labeling) else [*keys, Key("e", "", "Type the points", self.edit)]

    def edit(self) -> None:
        self.app.push_screen(
            Editor("Points", self.text, lambda text: self.update(self.checked(text)), "One point to a line.")
        )

    def show_mark(self, mark: Mark) -> None:
        super().show_mark(mark)
        if mark.shown is not None:
            evidence = Trial(self.concepts, self.points).evidence(mark.shown)
            self.surface.show(self.scene(mark.shown).showing(evidence), self.concepts.name)


def answer_for(part: Part, heading: str, start: str) -> Answer:
    if isinstance(part, PointSet | Labeling):
        return Drawn(part, heading, start)
    return (Picked if isinstance(part, Choice) else Tabled if isinstance(part, Trace) else Typed)(part, heading, start)
