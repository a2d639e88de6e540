"""The left half of a lab about a class: a canvas where the class can be drawn, and a list where it cannot."""

from textual.containers import Container

from tutor.ui.widgets.canvas import Canvas
from tutor.ui.widgets.instances import Instances
from tutor.ui.widgets.scene import Scene


class Stage(Container):
    def __init__(self) -> None:
        self.canvas, self.instances = Canvas(), Instances()
        super().__init__(self.canvas, self.instances)
        self.active: Canvas | Instances = self.canvas
        self.instances.display = False

    def show(self, scene: Scene, title: str, cursor: bool = True) -> None:
        active = self.instances if scene.domain or scene.dimension > 2 else self.canvas
        if active is not self.active:
            self.active.display, active.display, self.active = False, True, active
        active.show_cursor = cursor
        active.show(scene, title)
