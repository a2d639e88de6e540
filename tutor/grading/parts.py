"""One part of a question. Every kind takes its answer as text, so all are logged, replayed and checked alike."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from tutor.core.errors import InputError
from tutor.grading.authoring import Scope


@dataclass(frozen=True)
class Mark:
    score: float
    feedback: str = ""
    shown: int | None = None
    """A labeling to draw as the counterexample."""
    slip: str = ""
    """The name of the mistake, if it was recognized, for counting those that a student repeats."""

    @property
    def right(self) -> bool:
        return self.score == 1


class Part(ABC):
    Spec: ClassVar[type[Any]]
    """The fields that it takes in an exercise file."""
    prompt: str
    key: str
    """An answer that earns full marks."""

    @abstractmethod
    def __init__(self, spec: Any, scope: Scope) -> None: ...

    @abstractmethod
    def grade(self, answer: str) -> Mark:
        """The mark, or an InputError if the answer cannot be read, which costs no attempt."""

    @abstractmethod
    def wrong_answers(self) -> list[str]:
        """Some that must not earn full marks, among them each slip that the file lists."""

    def gist(self, answer: str, mark: Mark) -> str:
        """What an answer is counted under when a class's answers are tallied."""
        return "it works" if mark.right else "partly" if mark.score else "it fails"

    def printed(self) -> str:
        """What a paper must show beside the prompt, as Markdown."""
        return ""

    def printed_key(self) -> str:
        return " | ".join(self.key.replace(";", ", ").splitlines())

    def check(self) -> None:
        """Raise InputError if the part is at fault."""
        if not self.grade(self.key).right:
            raise InputError(f"the key “{self.key}” does not earn full marks")
        for answer in self.wrong_answers():
            if self.grade(answer).right:
                raise InputError(f"the wrong answer “{answer}” earns full marks")
