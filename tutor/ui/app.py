"""The application: its themes, and the way from one screen to another."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from textual.app import App, SystemCommand
from textual.binding import Binding
from textual.screen import Screen

from tutor.formats.course import TOPICS
from tutor.ui import ink
from tutor.ui.desk import Desk
from tutor.ui.frame import Frame
from tutor.ui.home import Home

if TYPE_CHECKING:
    from tutor.formats.labs import Lab
    from tutor.ui.topic import TopicScreen


class TutorApp(App[None]):
    TITLE = "pac-tutor"
    CSS_PATH = "tutor.tcss"
    BINDINGS = [Binding("ctrl+c", "quit", show=False)]

    def __init__(self, desk: Desk, lab: Lab | None = None) -> None:
        super().__init__()
        self.desk, self._opening = desk, lab
        self._topics: dict[str, TopicScreen] = {}
        self.animation_level = "none"
        for dark in (True, False):
            self.register_theme(ink.theme(dark))
        self.theme = ink.LIGHT if desk.store.get("theme") == ink.LIGHT else ink.DARK

    def get_default_screen(self) -> Screen[None]:
        return Home()

    def on_mount(self) -> None:
        sys.setswitchinterval(0.001)  # So that a busy worker thread hands the interpreter back within a frame.
        if self._opening:
            self.open_lab(self._opening)
        self.report_trouble()

    def report_trouble(self) -> None:
        if trouble := self.desk.store.take_trouble():
            self.notify(trouble, severity="error", timeout=15, markup=False)

    def topic(self, name: str) -> TopicScreen:
        """Show a topic's screen. It is kept afterwards, so that leaving it loses nothing."""
        from tutor.ui.topic import TopicScreen

        if name not in self._topics:
            self._topics[name] = TopicScreen(TOPICS[name])
            self.install_screen(self._topics[name], name)
        if self.screen is not self._topics[name]:
            self.go_home()
            self.push_screen(name)
        return self._topics[name]

    def go(self, topic: str, tab: str | None = None, item: str | None = None) -> None:
        """`item` is a kind of lab, or an exercise's id."""
        self.topic(topic).request(tab, item)

    def open_lab(self, lab: Lab) -> None:
        self.topic(lab.topic).request("lab", lab.kind, lab)

    def go_home(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def switch_theme(self) -> None:
        self.theme = ink.LIGHT if self.current_theme.dark else ink.DARK
        self.desk.store.put("theme", self.theme)

    def action_command_palette(self) -> None:
        if isinstance(self.screen, Frame):  # From a dialog, jumping away would drop what was typed.
            super().action_command_palette()

    def get_system_commands(self, screen: Screen[object]) -> Iterator[SystemCommand]:
        from tutor.grading.exercises import all_exercises

        yield SystemCommand("Home", "The course map", self.go_home)
        yield SystemCommand("Switch theme", "Light or dark", self.switch_theme)
        yield SystemCommand("Quit", "Your place is kept", self.exit)
        for topic in TOPICS.values():
            yield SystemCommand(f"{topic.title}: Learn", topic.question, partial(self.go, topic.id, "learn"))
            yield SystemCommand(f"{topic.title}: Practice", "Graded exercises", partial(self.go, topic.id, "practice"))
            for entry in topic.labs:
                yield SystemCommand(
                    f"{topic.title}: {entry.title}", "Lab", partial(self.go, topic.id, "lab", entry.kind)
                )
        for exercise in all_exercises():
            go = partial(self.go, exercise.topic, "practice", exercise.id)
            yield SystemCommand(f"Exercise: {exercise.file.title}", TOPICS[exercise.topic].title, go, discover=False)
        for key in screen.keys() if isinstance(screen, Frame) else ():
            if key.help and isinstance(screen, Frame):
                yield SystemCommand(
                    key.help, f"Key: {key.shown}", partial(screen.press, key.names.split()[0]), discover=False
                )
