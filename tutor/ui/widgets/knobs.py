"""A lab's settings as a short list: choose one with ↑↓, turn it with ←→, or type a value."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

from tutor.core.notation import number, plain
from tutor.grading.arithmetic import exact_number, whole_number
from tutor.ui.dialogs import Entry, Field, Form, Picker
from tutor.ui.keys import Key
from tutor.ui.widgets.paper import Line, Paper, row


@dataclass(frozen=True)
class Knob:
    label: str
    shown: str
    turn: Callable[[int], object]
    set: Callable[[str], object]
    options: Mapping[str, str] | None = None


def choice(label: str, value: str, options: Mapping[str, str] | Sequence[str], apply: Callable[[str], object]) -> Knob:
    titles = options if isinstance(options, Mapping) else {name: name for name in options}
    names = list(titles)
    return Knob(label, titles[value], lambda by: apply(names[(names.index(value) + by) % len(names)]), apply, titles)


def ladder(label: str, value: Fraction | int, rungs: Sequence[int | str], apply: Callable[[Any], object]) -> Knob:
    """A number that steps along some round values, and takes any other that is typed."""
    whole = isinstance(value, int)
    steps = [int(rung) if whole else Fraction(rung) for rung in rungs]

    def turn(by: int) -> None:
        apply(next((step for step in steps[::by] if (step - value) * by > 0), value))

    return Knob(
        label,
        number(value),
        turn,
        lambda text: apply(whole_number(text, label, 0, 10**9) if whole else exact_number(text, label)),
    )


class Knobs(Paper):
    def __init__(self) -> None:
        super().__init__(classes="panel knobs")
        self.knobs: Sequence[Knob] = ()
        self.cursor = 0

    def show(self, knobs: Sequence[Knob]) -> None:
        if len(knobs) != len(self.knobs):
            self.styles.height = len(knobs) + 2
        self.knobs, self.cursor = knobs, min(self.cursor, len(knobs) - 1)
        self.paint(self.lines)

    def lines(self, width: int, height: int) -> Iterator[Line]:
        left = max((len(knob.label) for knob in self.knobs), default=0) + 1
        room = max(1, width - left - 5)
        for i, knob in enumerate(self.knobs):
            here = i == self.cursor
            arrows = [
                self.link(row((sign, "accent.bold" if here else "faint")), partial(self.turn, by, i))
                for sign, by in (("‹ ", -1), (" ›", 1))
            ]
            value = self.link(row((plain(knob.shown, room).ljust(room), "bold" if here else "")), partial(self.ask, i))
            yield row(
                ("▌" if here else " ", "accent"),
                (knob.label.ljust(left), "muted"),
                arrows[0],
                value,
                arrows[1],
                style="on.raised" if here else "",
            )

    def keys(self) -> list[Key]:
        return [
            Key("down tab", "setting", "Choose a setting", partial(self.move, 1), "↑↓"),
            Key("up", "", "", partial(self.move, -1)),
            Key("right", "change", "Change it", partial(self.turn, 1), "←→"),
            Key("left", "", "", partial(self.turn, -1)),
            Key("enter t", "type", "Type a value for it, or pick from a list", self.ask),
        ]

    def move(self, by: int) -> None:
        self.cursor = (self.cursor + by) % len(self.knobs)
        self.paint(self.lines)

    def turn(self, by: int, index: int | None = None) -> None:
        self.move(0 if index is None else index - self.cursor)
        self.knobs[self.cursor].turn(by)

    def ask(self, index: int | None = None) -> None:
        self.move(0 if index is None else index - self.cursor)
        knob = self.knobs[self.cursor]
        if knob.options:
            self.app.push_screen(Picker(knob.label, [Entry(*option) for option in knob.options.items()], knob.set))
        else:
            self.app.push_screen(Form("Type a value", [Field(knob.label, knob.shown)], knob.set))
