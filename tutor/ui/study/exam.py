"""Mock exams: no hints or marks until the end. The state is stored as it changes, so a crash costs nothing."""

import random
from dataclasses import dataclass

from rich.text import Text
from textual.widget import Widget

from tutor.core.errors import InputError
from tutor.core.notation import listed
from tutor.formats.course import TOPICS
from tutor.grading.arithmetic import whole_number
from tutor.ui.app import TutorApp
from tutor.ui.base import tutor_app
from tutor.ui.dialogs import Entry, Field, Form, Picker
from tutor.ui.keys import Key
from tutor.ui.study.answers import Written
from tutor.ui.study.page import Page
from tutor.ui.study.practice import attempt_at
from tutor.ui.study.sheet import Sheet
from tutor.ui.widgets.choices import Choices


@dataclass
class Script:
    """The clock runs only while the exam is on screen."""

    questions: list[str]
    answers: list[list[str]]
    seconds: int
    index: int = 0
    finished: bool = False


class Setup(Form):
    def __init__(self, app: TutorApp) -> None:
        super().__init__(
            "Mock exam",
            [Field("Questions", "10"), Field("Minutes", "30")],
            self.begin,
            "The clock stops while the exam is off the screen. Tab on to choose topics:",
        )
        self.tutor = app
        self.topics = Choices([topic.title for topic in TOPICS.values()], range(len(TOPICS)), several=True)

    def content(self) -> list[Widget]:
        return [*super().content(), self.topics]

    def begin(self, length: str, minutes: str) -> None:
        if not (topics := [topic for i, topic in enumerate(TOPICS) if i in self.topics.picked]):
            raise InputError("Pick at least one topic.")
        seconds = 60 * whole_number(minutes, "The time", 1, 600)
        questions = self.tutor.desk.bank.paper(
            topics, whole_number(length, "The number of questions", 1, 60), random.randrange(10**9)
        )
        script = Script(questions, [[] for _ in questions], seconds)
        self.tutor.desk.store.put("exam", vars(script))
        self.app.call_next(self.tutor.open_page, Page("Mock exam", Exam(script)))


class Exam(Sheet):
    def __init__(self, script: Script) -> None:
        super().__init__()
        self.script = script

    def entered(self, item: str | None) -> None:
        self.go(self.script.index)
        self.set_interval(1, self.tick)

    def left(self) -> None:
        if self.question and not self.script.finished:
            self.script.answers[self.script.index] = self.drafts
            tutor_app(self).desk.store.put("exam", vars(self.script))

    def go(self, index: int) -> None:
        self.screen.call_next(self._load, index % len(self.script.questions))

    async def _load(self, index: int) -> None:
        self.left()
        self.question, self.script.index = None, index
        question = tutor_app(self).desk.bank.variant(self.script.questions[index])
        if await self.present(question, self.script.answers[index]):
            self.left()
            self.show_strip()

    def tick(self) -> None:
        if self.question and not self.script.finished and self.screen.is_current:
            self.script.seconds -= 1
            self.left()
            self.show_strip() if self.script.seconds > 0 else self.finish()

    def show_strip(self) -> None:
        script = self.script
        marks = [
            ("●", "accent") if answers and all(answers) else ("◐", "notice") if any(answers) else ("○", "muted")
            for answers in script.answers
        ]
        clock = Text(
            f"{script.index + 1} of {len(marks)}   {script.seconds // 60}:{script.seconds % 60:02} left",
            "bad.bold" if script.seconds < 120 else "bold",
        )
        self.show_marks(marks, script.index, self.go, clock)

    def keys(self) -> list[Key]:
        if not self.question:
            return []
        return [
            Key("enter", "go on", "Go to the next blank, or the next question", self.enter),
            *self.part_keys(),
            Key("ctrl+n", "skip", "Next question", lambda: self.go(self.script.index + 1)),
            Key("ctrl+o", "list", "Choose a question", self.choose),
            Key("ctrl+s", "hand in", "Hand in, and see the marks", self.confirm, pinned=True),
            *self.tool_keys(),
        ]

    def enter(self) -> None:
        here = next((answer for answer in self.answers if self.screen.focused in answer.stops()), None)
        if isinstance(here, Written) and not self.readable(blank_is_fine=True):
            return
        if not self.next_blank(wrap=False) and self.readable(blank_is_fine=True):
            self.go(self.script.index + 1) if self.script.index + 1 < len(self.script.questions) else self.confirm()

    def choose(self) -> None:
        self.left()
        bank, script = tutor_app(self).desk.bank, self.script
        titles = (bank.find(name.partition("#")[0]).file.title for name in script.questions)
        entries = [Entry(str(i), f"{i + 1}. {title}", self.state(i)) for i, title in enumerate(titles)]
        self.app.push_screen(Picker("Questions", entries, lambda i: self.go(int(i))))

    def state(self, index: int) -> str:
        drafts = self.script.answers[index]
        if not any(drafts):
            return "not answered"
        try:
            for part, draft in zip(
                tutor_app(self).desk.bank.variant(self.script.questions[index]).parts, drafts, strict=True
            ):
                if draft:
                    part.grade(draft)
        except InputError:
            return "unfinished or unreadable"
        return "answered" if all(drafts) else "partly blank"

    def confirm(self) -> None:
        self.left()
        states = [self.state(i) for i in range(len(self.script.questions))]
        lists = {
            state: listed(str(i) for i, each in enumerate(states, 1) if each == state)
            for state in states
            if state != "answered"
        }
        note = (
            " ".join(f"{state.capitalize()}: {numbers}." for state, numbers in lists.items())
            or "Every question has an answer."
        )
        self.app.push_screen(
            Form(
                "Hand in?",
                [],
                lambda: self.app.call_next(self.finish),
                f"{note} You cannot change anything afterwards.",
            )
        )

    def finish(self) -> None:
        from tutor.ui.study.report import Report

        app, script = tutor_app(self), self.script
        self.left()
        if script.finished:
            return
        script.finished, attempts = True, []
        for name, drafts in zip(script.questions, script.answers, strict=True):
            question = app.desk.bank.variant(name)
            drafts += [""] * (len(question.parts) - len(drafts))
            attempts.append(attempt_at(question, drafts, question.grade(drafts)))
        app.desk.store.record(*attempts, state=("exam", vars(script)))
        app.report_trouble()
        app.open_page(Page("Mock exam", Report(script)))


def open_exam(app: TutorApp) -> None:
    """Resume the exam in progress, show the last report, or set one up."""
    from tutor.ui.study.report import Report

    stored, known = app.desk.store.get("exam"), set(app.desk.exercise_ids())
    if not stored or not all(name.partition("#")[0] in known for name in stored["questions"]):
        app.push_screen(Setup(app))
    else:
        app.open_page(Page("Mock exam", (Report if stored["finished"] else Exam)(Script(**stored))))
