"""The application: its themes, and the way from one screen to another."""

from __future__ import annotations

import sys
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from textual.app import App
from textual.binding import Binding
from textual.screen import Screen

from tutor.formats.course import TOPICS
from tutor.ui import ink
from tutor.ui.base import attempt
from tutor.ui.desk import Desk
from tutor.ui.home import STUDY, Home

if TYPE_CHECKING:
    from tutor.formats.labs import Lab
    from tutor.ui.topic import TopicScreen


class TutorApp(App[None]):
    TITLE = "pac-tutor"
    ENABLE_COMMAND_PALETTE = False
    CSS_PATH = "tutor.tcss"
    BINDINGS = [Binding("ctrl+c", "quit", show=False)]

    def __init__(self, desk: Desk, opening: Lab | str | None = None) -> None:
        """`opening` is a lab, or the id of an exercise's variant."""
        super().__init__()
        self.desk, self._opening = desk, opening
        self._topics: dict[str, TopicScreen] = {}
        self.animation_level = "none"
        for dark in (True, False):
            self.register_theme(ink.theme(dark))
        self.theme = ink.LIGHT if desk.store.get("theme") == ink.LIGHT else ink.DARK

    def get_default_screen(self) -> Screen[None]:
        return Home()

    def on_mount(self) -> None:
        sys.setswitchinterval(0.001)  # So that a busy worker thread hands the interpreter back within a frame.
        if isinstance(self._opening, str):
            self.go(self._opening.partition("/")[0], "practice", self._opening)
        elif self._opening:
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
        """To a topic, or one of the ways to study. `item` is a kind of lab, or an exercise's id."""
        if topic in TOPICS:
            self.topic(topic).request(tab, item)
        else:
            module, name = STUDY[topic][1].split(".")
            attempt(self, partial(getattr(import_module(f"tutor.ui.study.{module}"), name), self))

    def open_page(self, page: Screen[None]) -> None:
        self.go_home()
        self.push_screen(page)

    def open_lab(self, lab: Lab, back: tuple[str, str] | None = None) -> None:
        """`back` is the topic and tab that sent the student here, to which esc then returns."""
        screen = self.topic(lab.topic)
        screen.request("lab", lab.kind, lab)
        screen.back = back

    def go_home(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()

    def switch_theme(self) -> None:
        self.theme = ink.LIGHT if self.current_theme.dark else ink.DARK
        self.desk.store.put("theme", self.theme)

    def open_palette(self) -> None:
        """Textual's own palette is off: it offers a screenshot, which would write a file without the desk."""
        from tutor.ui.palette import palette

        self.push_screen(palette(self))
