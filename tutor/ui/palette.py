"""The command palette: every place in the course, and every action on the current screen."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from tutor.formats.course import TOPICS
from tutor.ui.dialogs import Entry, Picker
from tutor.ui.frame import Frame
from tutor.ui.home import STUDY

if TYPE_CHECKING:
    from tutor.ui.app import TutorApp


def _commands(app: "TutorApp") -> Iterator[tuple[str, str, Callable[[], object]]]:
    for topic in TOPICS.values():
        yield f"{topic.title}: Learn", "lesson", partial(app.go, topic.id, "learn")
        for entry in topic.labs:
            yield f"{topic.title}: {entry.title}", "lab", partial(app.go, topic.id, "lab", entry.kind)
        yield f"{topic.title}: Practice", "exercises", partial(app.go, topic.id, "practice")
    for name, (title, _) in STUDY.items():
        yield title, "study", partial(app.go, name)
    yield "Glossary", "every term", app.action_glossary
    yield "Formula sheet", "every formula", partial(app.action_glossary, True)
    yield "Home", "the course map", app.go_home
    yield "Switch theme", "light or dark", app.switch_theme
    if isinstance(screen := app.screen, Frame):
        for key in screen.keys():
            if key.help and key.names not in ("ctrl+p", "ctrl+g"):
                yield key.help, f"key {key.shown}", partial(screen.press, key.names.split()[0])
    for exercise in app.desk.bank.all():
        yield (
            exercise.file.title,
            f"exercise, {exercise.topic}",
            partial(app.go, exercise.topic, "practice", exercise.id),
        )


def palette(app: "TutorApp") -> Picker:
    commands = list(_commands(app))
    entries = [Entry(str(i), title, detail) for i, (title, detail, _) in enumerate(commands)]
    return Picker("Jump to", entries, lambda i: commands[int(i)][2](), early=True)
