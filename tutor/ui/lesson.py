"""A topic's lesson. Its examples open in the lab by a click, or by their number."""

import re
from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Markdown

from tutor.formats.course import Topic, lesson
from tutor.formats.saved import prepared
from tutor.ui.base import Tab, tutor_app
from tutor.ui.keys import Key

_EXAMPLE = re.compile(r"\[([^\]]+)\]\(lab:([^)]+)\)")


class Lesson(Tab):
    def __init__(self, topic: Topic) -> None:
        super().__init__()
        self.topic, self.examples = topic, list[tuple[str, str]]()
        self.text = _EXAMPLE.sub(self._numbered, lesson(topic.id))

    def _numbered(self, link: re.Match[str]) -> str:
        self.examples.append((link[1], link[2]))
        return f"[▶ {len(self.examples) % 10} {link[1]}](lab:{link[2]})"

    def compose(self) -> ComposeResult:
        with VerticalScroll():
            yield Markdown(self.text, open_links=False)

    def entered(self, item: str | None) -> None:
        self.query_one(VerticalScroll).focus()

    def keys(self) -> list[Key]:
        scroll = self.query_one(VerticalScroll)
        keys = [
            Key("down", "scroll", "Scroll", scroll.scroll_down, "↑↓"),
            Key("space pagedown", "page", "Next page", scroll.scroll_page_down),
        ]
        for n, (title, name) in enumerate(self.examples, 1):
            label, shown = ("open example", f"1–{len(self.examples)}".replace("1–10", "0–9")) if n == 1 else ("", "")
            keys.append(
                Key(str(n % 10), label, f"Open in the lab: {title}", partial(self.follow, f"lab:{name}"), shown)
            )
        return keys

    def on_markdown_link_clicked(self, event: Markdown.LinkClicked) -> None:
        self.follow(event.href)

    def follow(self, href: str) -> None:
        scheme, _, name = href.partition(":")
        if scheme == "lab":
            tutor_app(self).open_lab(prepared(name), back=(self.topic.id, "learn"))
        elif scheme == "practice":
            tutor_app(self).go(name, "practice")
