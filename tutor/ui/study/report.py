"""A finished mock exam: marks by topic, what to study next, and each question with its solution."""

from collections.abc import Iterator
from functools import partial
from statistics import mean

from rich.text import Text
from textual.containers import Horizontal

from tutor.formats.course import TOPICS
from tutor.ui.base import tutor_app
from tutor.ui.keys import Key
from tutor.ui.study.exam import Script, Setup
from tutor.ui.study.sheet import Sheet
from tutor.ui.widgets.paper import Line, Paper, gauge, row, window


class Report(Sheet):
    def __init__(self, script: Script) -> None:
        super().__init__()
        self.script, self.cursor = script, 0

    def entered(self, item: str | None) -> None:
        self.questions = [tutor_app(self).desk.bank.variant(name) for name in self.script.questions]
        self.marks = [
            question.grade(answers) for question, answers in zip(self.questions, self.script.answers, strict=True)
        ]
        self.scores = [mean(mark.score for mark in marks) for marks in self.marks]
        by_topic = {
            topic: [s for q, s in zip(self.questions, self.scores, strict=True) if q.exercise.topic == topic]
            for topic in TOPICS
        }
        self.topics = {topic: mean(scores) for topic, scores in by_topic.items() if scores}
        self.weakest = sorted(
            (topic for topic, score in self.topics.items() if score < 0.8), key=self.topics.__getitem__
        )[:2]
        self.screen.call_next(self.overview)

    async def overview(self) -> None:
        self.question, self.answers = None, []
        summary, self.list = Paper(classes="panel padded"), Paper(classes="panel")
        await self.area.remove_children()
        await self.area.mount(Horizontal(summary, self.list))
        summary.caption("By topic")
        summary.paint(self.topic_lines)
        self.list.caption("Questions")
        self.move(0)

    def topic_lines(self, width: int, height: int) -> Iterator[Line]:
        for topic, score in self.topics.items():
            yield row(
                f"{TOPICS[topic].short:18}",
                gauge(score, max(1, width - 23), "good" if score >= 0.8 else "notice"),
                f"{score:5.0%}",
            )
        yield ""
        if self.weakest:
            yield Text.assemble(
                ("Study next: ", "accent.bold"), ", then ".join(TOPICS[topic].title for topic in self.weakest), "."
            )
        else:
            yield Text("Every topic is at 80% or more. Review will keep it so.", "good")

    def question_lines(self, width: int, height: int) -> Iterator[Line]:
        for i in window(len(self.questions), self.cursor, height):
            here, score = i == self.cursor, self.scores[i]
            line = row(
                ("▌" if here else " ", "accent"),
                (f"{score:4.0%} ", "good" if score == 1 else "notice"),
                self.questions[i].exercise.file.title,
                style="on.raised" if here else "",
            )
            yield self.list.link(line, partial(self.open, i))

    def move(self, by: int) -> None:
        self.cursor = (self.cursor + by) % len(self.questions)
        self.list.paint(self.question_lines)
        self.show_strip()

    def show_strip(self) -> None:
        marks = [("✓", "good") if score == 1 else ("◐", "notice") if score else ("✗", "bad") for score in self.scores]
        self.show_marks(marks, self.cursor, self.open, Text(f"Your mark: {mean(self.scores):.0%}", "bold"))

    def open(self, index: int) -> None:
        self.screen.call_next(self._load, index % len(self.questions))

    async def _load(self, index: int) -> None:
        self.cursor, question = index, self.questions[index]
        if await self.present(question, self.script.answers[index], f"**Solution.**\n{question.solution}"):
            self.freeze(self.marks[index])
            self.show_strip()

    def keys(self) -> list[Key]:
        app = tutor_app(self)
        if self.question:
            return [
                Key(
                    "escape", "report", "Back to the report", partial(self.screen.call_next, self.overview), pinned=True
                ),
                Key("enter ctrl+n right", "next", "Next question", partial(self.open, self.cursor + 1)),
                *self.reading_keys(),
            ]
        return [
            Key("down", "question", "Choose a question", partial(self.move, 1), "↑↓"),
            Key("up", "", "", partial(self.move, -1)),
            Key("enter", "solution", "See your answer beside the solution", lambda: self.open(self.cursor)),
            *(
                Key("[", "study next", "Open the weakest topic's lesson", partial(app.go, topic, "learn"))
                for topic in self.weakest[:1]
            ),
            Key("z", "new exam", "Set up another exam", lambda: app.push_screen(Setup(app))),
        ]
