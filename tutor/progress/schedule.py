"""What is due, and how well each topic is known. Both are replayed from the attempt log, so nothing else is stored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from fsrs import Card, Rating, Scheduler

from tutor.progress.store import Attempt

_SOON = (timedelta(minutes=10),)
_SCHEDULER = Scheduler(learning_steps=_SOON, relearning_steps=_SOON, enable_fuzzing=False)
_SAME_SITTING = 3600


@dataclass(frozen=True)
class Memory:
    card: Card
    credit: float
    """Of the latest try that counted."""

    def due(self, exam: datetime | None, now: datetime) -> datetime:
        """Before an exam, a review comes no later than halfway there, so that gaps shrink as it nears."""
        last = self.card.last_review
        if exam and last and now < exam and exam - last > timedelta(hours=24):
            return min(self.card.due, last + (exam - last) / 2)
        return self.card.due

    def strength(self, now: datetime) -> float:
        return self.credit * _SCHEDULER.get_card_retrievability(self.card, now)


def rating(attempt: Attempt) -> Rating:
    if attempt.revealed or attempt.score < 0.6:
        return Rating.Again
    return Rating.Hard if attempt.score < 1 or attempt.hints else Rating.Good


def memories(attempts: Iterable[Attempt]) -> dict[str, Memory]:
    """Only the first try at a variant within the hour is a test of memory. Mending it after feedback earns half."""
    found: dict[str, Memory] = {}
    began: dict[tuple[str, int], float] = {}
    for attempt in sorted(attempts, key=lambda attempt: attempt.at):
        credit = 0 if attempt.revealed else attempt.score * 0.85**attempt.hints
        memory, variant = found.get(attempt.exercise), (attempt.exercise, attempt.seed)
        if memory and attempt.at - began.get(variant, -_SAME_SITTING) < _SAME_SITTING:
            found[attempt.exercise] = Memory(memory.card, max(memory.credit, credit / 2))
            continue
        began[variant], when = attempt.at, datetime.fromtimestamp(attempt.at, UTC)
        card, _ = _SCHEDULER.review_card(memory.card if memory else Card(card_id=0, due=when), rating(attempt), when)
        found[attempt.exercise] = Memory(card, credit)
    return found


@dataclass(frozen=True)
class Standing:
    """A student's record as of one moment."""

    attempts: Sequence[Attempt]
    memories: dict[str, Memory]
    exam: datetime | None
    now: datetime

    @staticmethod
    def of(attempts: Sequence[Attempt], exam_date: str | None, now: datetime | None = None) -> "Standing":
        exam = datetime.fromisoformat(exam_date).astimezone(UTC) + timedelta(hours=9) if exam_date else None
        return Standing(attempts, memories(attempts), exam, now or datetime.now(UTC))

    def dates(self, among: Iterable[str]) -> dict[str, datetime]:
        """When each exercise that has been tried comes up again, soonest first."""
        dates = {name: self.memories[name].due(self.exam, self.now) for name in among if name in self.memories}
        return dict(sorted(dates.items(), key=lambda item: item[1]))

    def due(self, among: Iterable[str]) -> list[str]:
        return [name for name, when in self.dates(among).items() if when <= self.now]

    def mastery(self, exercises: Sequence[str]) -> float:
        """The mean over the exercises of the latest credit times the chance of still remembering it."""
        return sum(self.memories[name].strength(self.now) for name in exercises if name in self.memories) / max(
            1, len(exercises)
        )

    def repeated_slips(self) -> list[tuple[str, int]]:
        """Those made on two or more different questions."""
        made = {(slip, attempt.exercise, attempt.seed): None for attempt in self.attempts for slip in attempt.slips}
        return [(slip, times) for slip, times in Counter(slip for slip, _, _ in made).most_common() if times > 1]

    def history(self, window: int = 10) -> list[float]:
        """After each attempt, the mean score of the latest few."""
        scores = [0 if attempt.revealed else attempt.score for attempt in self.attempts]
        return [sum(recent := scores[max(0, i - window) : i]) / len(recent) for i in range(1, len(scores) + 1)]
