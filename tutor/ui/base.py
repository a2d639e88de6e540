"""What every screen and tab has in common."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from textual.dom import DOMNode
from textual.widget import Widget

from tutor.core.errors import InputError
from tutor.ui.keys import Key

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


def tutor_app(node: DOMNode) -> TutorApp:
    return cast("TutorApp", node.app)


def attempt(node: DOMNode, action: Callable[[], object]) -> None:
    """Do what the student asked. If it is refused, say why, and leave everything as it was."""
    try:
        action()
    except InputError as error:
        tab = next((each for each in node.ancestors_with_self if isinstance(each, Tab)), None)
        if tab:
            tab.refuse(str(error))
        else:
            node.app.notify(str(error), severity="warning", markup=False)


def changed_keys(widget: Widget) -> None:
    """Have the key bar catch up."""
    if widget.is_attached and (show := getattr(widget.screen, "show_keys", None)):
        show()


class Tab(Widget):
    """What fills a topic's screen: a lesson, a lab or the exercises."""

    def keys(self) -> list[Key]:
        return []

    def refuse(self, why: str) -> None:
        self.notify(why, severity="warning", markup=False)

    def entered(self, item: str | None) -> None:
        """Called each time the tab comes into view, with anything in it that was asked for by name."""
        self.screen.set_focus(None)

    def left(self) -> None:
        """Called when something else covers it."""

    def crashed(self) -> None:
        """Called if an unexpected error ends the app while this is on screen."""
        self.left()
