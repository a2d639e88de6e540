"""A list of options, of which one or several are picked."""

from collections.abc import Iterator, Sequence
from functools import partial

from rich.text import Text
from textual import events

from tutor.ui import ink
from tutor.ui.widgets.paper import Line, Paper, row


class Choices(Paper, can_focus=True):
    """With `follows`, the pick moves with the cursor, as suits a setting. Otherwise options go by letter."""

    def __init__(self, options: Sequence[str], picked: set[int], several: bool = False, follows: bool = False) -> None:
        super().__init__()
        self.options, self.picked, self.several, self.follows = options, picked, several, follows
        self.cursor = min(picked, default=0)
        self._painter = self.lines

    def lines(self, width: int, height: int) -> Iterator[Line]:
        for i, option in enumerate(self.options):
            here, on = self.has_focus and i == self.cursor, i in self.picked
            box = ("[x]" if on else "[ ]") if self.several else "(•)" if on else "( )"
            head = row(
                ("▌" if here else " ", "accent"),
                (box, "accent.bold" if on else "muted"),
                " " if self.follows else f" {chr(65 + i)}  ",
            )
            for n, part in enumerate(Text(option).wrap(ink.console(True), max(1, width - len(head)))):
                line = row(" " * len(head) if n else head, part, style="on.raised" if here else "")
                yield self.link(line, partial(self.pick, i))

    def pick(self, index: int) -> None:
        self.cursor, self.picked = index, self.picked ^ {index} if self.several else {index}
        self.paint(self.lines)

    def watch_has_focus(self, value: bool) -> None:
        super().watch_has_focus(value)
        self.paint(self.lines)

    def on_key(self, event: events.Key) -> None:
        letter = ord(event.key.upper()) - 65 if len(event.key) == 1 and event.key.isascii() else -1
        if step := {"down": 1, "up": -1}.get(event.key):
            self.cursor = (self.cursor + step) % len(self.options)
            self.pick(self.cursor) if self.follows else self.paint(self.lines)
        elif event.key == "space":
            self.pick(self.cursor)
        elif not self.follows and 0 <= letter < len(self.options):
            self.pick(letter)
        else:
            if event.key == "enter" and not self.picked and not self.several:
                self.pick(self.cursor)
            return
        event.stop()
