"""A topic's exercises: answer, get marked, take hints, read the solution."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Markdown

from tutor.core.errors import InputError
from tutor.formats.course import Topic
from tutor.grading.exercises import Question, exercises_for
from tutor.progress.store import Attempt
from tutor.ui.answers import Answer, answer_for
from tutor.ui.base import Tab, changed_keys, tutor_app
from tutor.ui.dialogs import Entry, Picker
from tutor.ui.keys import Key
from tutor.ui.widgets.paper import Line, Paper, row


@dataclass
class Sitting:
    """Where the student is in one variant."""

    seed: int = 0
    hints: int = 0
    revealed: bool = False
    answers: list[str] = field(default_factory=list)


class Practice(Tab):
    def __init__(self, topic: Topic) -> None:
        super().__init__()
        self.topic, self.exercises = topic, exercises_for(topic.id)
        self.strip, self.area = Paper(classes="strip"), Horizontal(classes="panels")
        self.question: Question | None = None
        self.answers: list[Answer] = []
        self.sitting = Sitting()
        self._passed: list[str] | None = None

    def compose(self) -> ComposeResult:
        yield self.strip
        yield self.area

    def entered(self, item: str | None) -> None:
        if item or not self.question:
            self.open(item or tutor_app(self).desk.store.get(f"exercise:{self.topic.id}"))
        else:
            self.answers[0].stops()[0].focus()

    def left(self) -> None:
        """Keep the draft, and which hints were seen."""
        if self.question:
            self.sitting.answers = [answer.text for answer in self.answers]
            tutor_app(self).desk.store.put(f"sitting:{self.question.exercise.id}", vars(self.sitting))

    def open(self, name: str | None, sitting: Sitting | None = None) -> None:
        self.screen.call_next(self._load, name, sitting)

    async def _load(self, name: str | None, sitting: Sitting | None) -> None:
        self.left()
        store = tutor_app(self).desk.store
        exercise = next((e for e in self.exercises if e.id == name), self.exercises[0])
        store.put(f"exercise:{self.topic.id}", exercise.id)
        self.question, self.answers, self._passed = None, [], None
        self.sitting = sitting or Sitting(**store.get(f"sitting:{exercise.id}") or {})
        question = exercise.question(self.sitting.seed)
        starts = self.sitting.answers + [""] * len(question.parts)
        headings = [f"({chr(97 + i)}) " if len(question.parts) > 1 else "" for i in range(len(question.parts))]
        answers = [answer_for(*each) for each in zip(question.parts, headings, starts, strict=False)]
        self.help = Markdown(self.help_text(question), open_links=False, classes="help")
        self.sheet = VerticalScroll(
            Markdown(question.prompt, open_links=False), *answers, self.help, classes="panel padded", can_focus=False
        )
        self.sheet.border_title = Content(exercise.file.title)
        self.sheet.border_subtitle = Content(f"after {exercise.file.source}" if exercise.file.source else "original")
        with self.app.batch_update():
            await self.area.remove_children()
            await self.area.mount(self.sheet, *(answer.canvas for answer in answers if answer.canvas))
        self.question, self.answers = question, answers
        self.screen.set_focus(answers[0].stops()[0], scroll_visible=False)
        self.show_strip()

    def help_text(self, question: Question) -> str:
        hints = [f"**Hint {n}.** {hint}" for n, hint in enumerate(question.hints[: self.sitting.hints], 1)]
        return "\n\n".join([*hints, *([f"**Solution.**\n{question.solution}"] if self.sitting.revealed else [])])

    def show_strip(self, verdict: Line = "") -> None:
        solved = tutor_app(self).desk.store.solved()

        def lines(width: int, height: int) -> Iterator[Line]:
            line = row()
            for exercise in self.exercises:
                mark, tone = {True: ("✓", "good"), False: ("◐", "notice"), None: ("○", "muted")}[
                    solved.get(exercise.id)
                ]
                current = self.question and exercise is self.question.exercise
                line += self.strip.link(
                    row((mark, "accent.chip" if current else tone), " "), partial(self.open, exercise.id)
                )
            level = (
                ("level: easy", "level: typical", "level: hard")[self.question.exercise.file.level - 1]
                if self.question
                else ""
            )
            right = row(verdict) if verdict else row((level, "muted"))
            yield row(line, " " * (width - len(line) - len(right)), right)

        self.strip.paint(lines)
        changed_keys(self)

    @property
    def passed(self) -> bool:
        return self._passed == [answer.text for answer in self.answers]

    def keys(self) -> list[Key]:
        if not (question := self.question):
            return []
        focused = next((answer for answer in self.answers if self.screen.focused in answer.stops()), None)
        fresh = Key("ctrl+y", "new numbers", "The same question with new numbers", self.vary)
        return [
            Key(
                "enter",
                "next" if self.passed else "next blank" if self.blanks() else "check",
                "Go to the next blank, or have the answer marked",
                self.enter,
            ),
            *(focused.keys() if focused else ()),
            Key("ctrl+t", "hint", "Take a hint", self.hint),
            Key("ctrl+r", "solution", "Read the worked solution", self.reveal),
            *(
                [
                    Key(
                        "ctrl+l",
                        "show me",
                        "Open this case in the lab",
                        partial(tutor_app(self).open_lab, question.lab, back=(self.topic.id, "practice")),
                    )
                ]
                if question.lab
                else []
            ),
            Key("ctrl+n", "" if self.passed else "skip", "Next exercise", self.next),
            Key("ctrl+o", "list", "Choose an exercise", self.choose),
            *([fresh] if question.exercise.varies else []),
            Key("pagedown", "", "", self.sheet.scroll_page_down),
            Key("pageup", "", "", self.sheet.scroll_page_up),
        ]

    def blanks(self) -> list[Widget]:
        """Where an answer is still missing, other than where the student is."""
        stops = (
            (answer, stop) for answer in self.answers for stop in answer.stops() if stop is not self.screen.focused
        )
        return [stop for answer, stop in stops if not (stop.value if isinstance(stop, Input) else answer.text).strip()]

    def enter(self) -> None:
        focused, blanks = self.screen.focused, self.blanks()
        if self.passed:
            self.next()
        elif blanks:
            order = [stop for answer in self.answers for stop in answer.stops()]
            self.screen.set_focus(
                next((s for s in blanks if focused in order and order.index(s) > order.index(focused)), blanks[0])
            )
        else:
            self.check()

    def check(self) -> None:
        assert self.question
        marks = []
        for answer in self.answers:
            try:
                marks.append(answer.part.grade(answer.text))
            except InputError as error:
                answer.show_problem(str(error))
                self.screen.set_focus(answer.stops()[0])
                self.call_after_refresh(answer.feedback.scroll_visible)
                return
        texts, score, app = (
            [answer.text for answer in self.answers],
            sum(m.score for m in marks) / len(marks),
            tutor_app(self),
        )
        app.desk.store.record(
            Attempt(
                self.question.exercise.id, self.sitting.seed, texts, score, self.sitting.hints, self.sitting.revealed
            )
        )
        self.left()
        app.report_trouble()
        for answer, mark in zip(self.answers, marks, strict=True):
            answer.show_mark(mark)
        self._passed = texts if score == 1 else None
        full = "Right, with the solution seen" if self.sitting.revealed else "Full marks"
        self.show_strip(
            Text(full, "good.bold") if score == 1 else Text(f"{score:.0%}: try again, or take a hint", "notice")
        )
        first_slip = next(
            (answer for answer, mark in zip(self.answers, marks, strict=True) if not mark.right), self.answers[-1]
        )
        self.screen.set_focus(first_slip.stops()[0], scroll_visible=False)
        self.call_after_refresh(first_slip.feedback.scroll_visible)

    def hint(self) -> None:
        if self.question and self.sitting.hints >= len(self.question.hints):
            raise InputError("That was the last hint. The solution is on ctrl+r.")
        self.sitting.hints += 1
        self.call_next(self.show_help)

    def reveal(self) -> None:
        self.sitting.revealed = True
        self.call_next(self.show_help)

    async def show_help(self) -> None:
        if self.question:
            self.left()
            await self.help.update(self.help_text(self.question))
            self.sheet.scroll_end()

    def next(self) -> None:
        assert self.question
        self.open(self.exercises[(self.exercises.index(self.question.exercise) + 1) % len(self.exercises)].id)

    def vary(self) -> None:
        assert self.question
        self.open(self.question.exercise.id, Sitting(self.sitting.seed + 1))

    def choose(self) -> None:
        solved = tutor_app(self).desk.store.solved()
        marks = {True: "✓", False: "◐", None: "○"}
        entries = [
            Entry(e.id, f"{marks[solved.get(e.id)]} {e.file.title}", e.file.source or "original")
            for e in self.exercises
        ]
        self.app.push_screen(Picker("Exercises", entries, self.open))
