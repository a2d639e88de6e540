"""The topics, and where their lessons, prepared labs and exercises are kept."""

import re
from dataclasses import dataclass
from pathlib import Path

from tutor.core.errors import InputError, suggestion


@dataclass(frozen=True)
class LabEntry:
    title: str
    kind: str
    opening: str
    """The prepared lab that it opens on."""


@dataclass(frozen=True)
class Topic:
    id: str
    title: str
    question: str
    labs: tuple[LabEntry, ...]

    def lab(self, kind: str) -> LabEntry:
        return next(entry for entry in self.labs if entry.kind == kind)

    @property
    def short(self) -> str:
        """The title for a narrow column."""
        return re.split(" and | with | mistake ", self.title)[0]


def _topic(name: str, title: str, question: str, *labs: tuple[str, str, str]) -> tuple[str, Topic]:
    return name, Topic(
        name, title, question, tuple(LabEntry(t, kind, f"{name}/{opening}") for t, kind, opening in labs)
    )


TOPICS = dict(
    [
        _topic(
            "overfitting",
            "Overfitting",
            "Why a perfect fit can be a poor predictor.",
            ("Explore", "overfit", "noise"),
        ),
        _topic(
            "pac",
            "PAC bounds",
            "How many examples are enough for a finite class?",
            ("The proof", "derivation", "proof"),
            ("Calculator", "bound", "calculator"),
            ("Experiment", "pac-experiment", "experiment"),
            ("Learnability", "learnability", "learnability"),
        ),
        _topic(
            "shattering",
            "Shattering and VC dimension",
            "How rich is a class? Draw points and try every labeling.",
            ("Explore", "shatter", "three-points"),
            ("The game", "shatter-game", "game"),
        ),
        _topic(
            "vc-bounds",
            "VC bounds",
            "Guarantees for infinite classes, and how loose they are.",
            ("Experiment", "vc-experiment", "all"),
            ("Calculator", "bound", "calculator"),
        ),
        _topic(
            "model-selection",
            "Model selection",
            "Penalize, validate or prune: how rich a model to choose.",
            ("Explore", "selection", "srm"),
        ),
        _topic(
            "find-s",
            "Find-S",
            "Learn a conjunction with at most n + 1 mistakes.",
            ("Step through", "find-s", "bits"),
            ("Be the adversary", "adversary", "adversary"),
        ),
        _topic(
            "halving",
            "Halving",
            "Follow the majority, and every mistake halves the field.",
            ("Step through", "advice", "eight"),
            ("Any class", "version-space", "lines"),
            ("Be the adversary", "adversary", "adversary"),
        ),
        _topic(
            "weighted-majority",
            "Weighted majority",
            "No expert is perfect. Do nearly as well as the best one.",
            ("Step through", "advice", "four"),
            ("Be the adversary", "ambush", "adversary"),
        ),
        _topic(
            "optimal",
            "Optimal mistake bound",
            "The fewest mistakes that any learner can promise.",
            ("Mistake tree", "mistake-tree", "tree"),
            ("Step through", "version-space", "steps"),
            ("Be the learner", "duel", "learner"),
            ("Be the adversary", "adversary", "adversary"),
            ("Race", "race", "race"),
        ),
        _topic(
            "em",
            "EM with naive Bayes",
            "Guess the missing labels, refit, and repeat.",
            ("By hand", "em-table", "classroom"),
            ("Digits", "em-digits", "digits"),
        ),
        _topic(
            "co-training",
            "Co-training",
            "Two views of each example teach one another.",
            ("Step through", "co-training", "pages"),
        ),
        _topic(
            "coupled",
            "Coupled learning",
            "Constraints keep self-labeling from drifting.",
            ("Step through", "coupled", "drift"),
        ),
    ]
)


def topic_named(name: str) -> Topic:
    if topic := TOPICS.get(name.lower()):
        return topic
    raise InputError(
        f"There is no topic called {name!r}.{suggestion(name, TOPICS)} The topics are {', '.join(TOPICS)}."
    )


def shipped(folder: str) -> Path:
    """`assets` or `exercises`: inside the package when installed from a wheel, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def lesson(topic: str) -> str:
    return (shipped("assets") / "lessons" / f"{topic}.md").read_text("utf-8")


def sections(topic: str) -> list[str]:
    return re.findall(r"^## (.*)", lesson(topic), re.M)


def exercise_ids(topic: str) -> list[str]:
    """From the file names alone, so that the home screen need not parse anything."""
    return sorted(f"{topic}/{path.stem}" for path in (shipped("exercises") / topic).glob("*.toml"))
