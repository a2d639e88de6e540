"""A box of styled lines. Nothing put on it is ever read as markup."""

from collections.abc import Callable, Iterable, Sequence

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.content import Content
from textual.strip import Strip
from textual.widget import Widget

from tutor.ui import ink
from tutor.ui.base import attempt

Line = Text | str
Painter = Callable[[int, int], Iterable[Line]]
"""Given a width and a height, the lines. A line wraps unless it is a Text with `no_wrap`."""


def row(*parts: Line | tuple[str, str], style: str = "") -> Text:
    """One line that is cut rather than wrapped."""
    return Text.assemble(*parts, style=style, no_wrap=True)


def window(total: int, focus: int, room: int) -> range:
    """As many of `total` items as fit, turning a page only when `focus` leaves it."""
    room = max(1, room)
    start = max(0, min(focus - focus % room, total - room))
    return range(start, min(total, start + room))


def wrapped_height(lines: Iterable[Line], width: int) -> int:
    return sum(len(wrap(line, width)) for line in lines)


def wrap(line: Line, width: int) -> Sequence[Text]:
    text = Text(line) if isinstance(line, str) else line
    if text.cell_len <= width and "\n" not in text.plain:
        return [text]
    if text.no_wrap:
        text = text.copy()
        text.truncate(max(width, 1), overflow="ellipsis")
        return [text]
    return list(text.wrap(ink.console(True), max(width, 1)))


class Paper(Widget):
    """It is painted when first needed after a change, so a burst of changes costs one painting."""

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._painter: Painter = lambda width, height: ()
        self._painted: tuple[object, list[Strip]] = (None, [])
        self._actions: list[Callable[[], object]] = []
        self._top = 0
        self._titles = ("", "", "")

    def paint(self, painter: Painter) -> None:
        self._painter, self._painted, self._top = painter, (None, []), 0
        self.refresh(layout=self.styles.height is not None and self.styles.height.is_auto)

    def write(self, *lines: Line) -> None:
        self.paint(lambda width, height: lines)

    def caption(self, title: str, subtitle: str = "", tone: str = "") -> None:
        if (title, subtitle, tone) != self._titles:
            self._titles = (title, subtitle, tone)
            self.border_title = Content.styled(title, {"good": "$success", "bad": "$error"}.get(tone, "$foreground"))
            self.border_subtitle = Content(subtitle)

    def link(self, text: Text, action: Callable[[], object]) -> Text:
        """Make the text clickable. For use inside a painter."""
        text.stylize(Style(meta={"link": len(self._actions)}))
        self._actions.append(action)
        return text

    def strips(self, width: int, height: int) -> list[Strip]:
        dark = self.app.current_theme.dark
        if self._painted[0] != (key := (width, height, dark)):
            self._actions = []
            console, base = ink.console(dark), self.rich_style
            texts = [text for line in self._painter(width, height) for text in wrap(line, width)]
            lines = (
                Segment.apply_style(text.render(console), base + console.get_style(text.style or "none"))
                for text in texts
            )
            self._painted = key, [Strip(line).adjust_cell_length(width, base) for line in lines]
        return self._painted[1]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painted = (None, [])

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return len(self.strips(width, 0))

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        strips = self.strips(width, height)
        self._top = max(0, min(self._top, len(strips) - height))
        if y == height - 1 and height > 2 and self._top + height < len(strips):
            more = Segment(
                "↓ more (pgdn)".rjust(width),
                self.rich_style + ink.console(self.app.current_theme.dark).get_style("muted"),
            )
            return Strip([more]).adjust_cell_length(width)
        return strips[self._top + y] if self._top + y < len(strips) else Strip.blank(width, self.rich_style)

    def slide(self, lines: int) -> None:
        self._top = max(0, self._top + lines)
        self.refresh()

    def on_mouse_scroll_down(self) -> None:
        self.slide(2)

    def on_mouse_scroll_up(self) -> None:
        self.slide(-2)

    def on_click(self, event: events.Click) -> None:
        index = event.style.meta.get("link")
        if index is not None and index < len(self._actions):
            event.stop()
            attempt(self, self._actions[index])
