"""Learners on a finite class, the adversaries that beat them, and the tree that proves the optimal bound."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Literal

from tutor.core.bits import first, floor_log2, members, pack
from tutor.core.concepts.base import ConceptClass
from tutor.core.concepts.finite import TableClass
from tutor.core.dimensions import HalvingWorstCase, Littlestone, tabulate
from tutor.core.effort import checkpoint
from tutor.core.geometry import Points
from tutor.core.notation import listed
from tutor.core.online.advice import MOST_EXPERTS, Advice, Rules
from tutor.core.online.limits import check_arena
from tutor.core.online.majority import Run, expected_mistakes
from tutor.core.regions import Hypothesis
from tutor.core.shattering import Conflict, Trial
from tutor.core.table import Table

Learner = Literal["halving", "optimal", "find-s"]
Example = tuple[int, int]
"""An instance, by its column, and its label."""


@dataclass(frozen=True)
class Round:
    instance: int
    label: int
    prediction: int
    scores: tuple[int, int]
    """What the learner weighed for 0 and for 1: votes, or Littlestone dimensions."""
    before: int
    after: int
    mistakes: int


@dataclass(frozen=True)
class Node:
    """A place in a mistake tree: the hypotheses that fit the path to it, and the instance it asks about next."""

    space: int
    instance: int | None


class Arena:
    """A class made finite, with the searches on it cached."""

    def __init__(self, concepts: ConceptClass, points: Points = ()) -> None:
        self.concepts = concepts
        check_arena(concepts, points)
        self.table = tabulate(concepts, points)
        self.points = concepts.domain.points() if concepts.domain else points
        self._start_caches()

    def _start_caches(self) -> None:
        self.littlestone, self.halving = Littlestone(self.table), HalvingWorstCase(self.table)
        self.member = lru_cache(maxsize=512)(self._member)

    def __getstate__(self) -> tuple[ConceptClass, Table, Points]:
        """A copy goes without the caches, which can be huge."""
        return self.concepts, self.table, self.points

    def __setstate__(self, state: tuple[ConceptClass, Table, Points]) -> None:
        self.concepts, self.table, self.points = state
        self._start_caches()

    def _member(self, row: int) -> Hypothesis:
        """The hypothesis that a row stands for."""
        return self.concepts.fit(*self._distinct(self.table.rows[row]))

    def _distinct(self, mask: int) -> tuple[Points, int]:
        labels = {point: mask >> i & 1 for i, point in enumerate(self.points)}
        return tuple(labels), pack(labels.values())

    def name(self, row: int) -> str:
        return self.table.name(row) if isinstance(self.concepts, TableClass) else self.member(row).text

    @property
    def learners(self) -> tuple[Learner, ...]:
        return (
            ("halving", "optimal", "find-s")
            if self.concepts.name.startswith("conjunctions(")
            else ("halving", "optimal")
        )

    def space(self, examples: Sequence[Example]) -> int:
        """The version space."""
        space = self.table.everyone
        for instance, label in examples:
            space = self.table.agreeing(space, instance, label)
        return space

    def settled(self, space: int) -> list[int | None]:
        """For each instance, the label that all the version space gives it, or None."""
        return [None if not space or space & c not in (0, space) else int(bool(space & c)) for c in self.table.columns]

    def spread(self, space: int, most: int) -> list[int]:
        """Up to so many rows from across a version space."""
        rows = list(members(space))
        return rows[:: -(-len(rows) // most)] if rows else []

    def sides(self, space: int, instance: int) -> tuple[int, int]:
        return self.table.agreeing(space, instance, 0), self.table.agreeing(space, instance, 1)

    def disputed(self, space: int) -> list[int]:
        """The instances on which the version space still disagrees."""
        return [i for i, column in enumerate(self.table.columns) if space & column not in (0, space)]

    def scores(self, learner: Learner, examples: Sequence[Example], instance: int) -> tuple[int, int]:
        """The learner predicts the side with the higher score, and 1 on a tie."""
        if learner == "find-s":
            covered = self._most_specific(examples) >> instance & 1
            return 1 - covered, covered
        zeros, ones = self.sides(self.space(examples), instance)
        if learner == "halving":
            return zeros.bit_count(), ones.bit_count()
        return self.littlestone.value(zeros), self.littlestone.value(ones)

    def predict(self, learner: Learner, examples: Sequence[Example], instance: int) -> int:
        against, favor = self.scores(learner, examples, instance)
        return int(favor >= against)

    def _most_specific(self, examples: Sequence[Example]) -> int:
        """Find-S's hypothesis: the instances that every conjunction covering the positives covers."""
        space = self.space([example for example in examples if example[1]])
        return pack(space & column == space for column in self.table.columns)

    def trace(self, learner: Learner, examples: Sequence[Example]) -> list[Round]:
        rounds, space, mistakes = [], self.table.everyone, 0
        for t, (instance, label) in enumerate(examples):
            checkpoint(f"round {t + 1} of {len(examples)}")
            scores = self.scores(learner, examples[:t], instance)
            prediction, after = int(scores[1] >= scores[0]), self.table.agreeing(space, instance, label)
            mistakes += prediction != label
            rounds.append(Round(instance, label, prediction, scores, space, after, mistakes))
            space = after
        return rounds

    def promise(self, learner: Learner) -> int:
        """The mistake bound that a theorem gives for this learner."""
        if learner == "find-s":
            return len(self.points[0]) + 1
        return floor_log2(len(self.table.rows)) if learner == "halving" else self.opt

    def shrinkage(self, rounds: Sequence[Round]) -> tuple[list[float], list[float]]:
        """log₂ of the version space's size, and of |H|/2ᴷ after K mistakes, from round 0."""
        start = math.log2(len(self.table.rows))
        sizes = [math.log2(r.after.bit_count()) if r.after else -math.inf for r in rounds]
        return [start, *sizes], [start, *(start - r.mistakes for r in rounds)]

    def still_forceable(self, learner: Learner, examples: Sequence[Example]) -> int:
        """The most further mistakes that an adversary who keeps to the class can force."""
        space = self.space(examples)
        if learner != "find-s":
            return (self.halving if learner == "halving" else self.littlestone).value(space)
        # Each mistake can be made to drop one literal, which doubles the instances covered.
        widest = max(self.table.rows[row].bit_count() for row in members(space))
        return floor_log2(widest) - floor_log2(self._most_specific(examples).bit_count())

    def best_attack(self, learner: Learner, examples: Sequence[Example]) -> Example | None:
        """A move that keeps the worst case within reach, preferring one that is a mistake now."""
        left, space = self.still_forceable(learner, examples), self.space(examples)
        for mistake in (1, 0) if left else ():
            for instance in range(len(self.points)):
                label = self.predict(learner, examples, instance) ^ mistake
                after = self.table.agreeing(space, instance, label)
                progress = after and (mistake or after != space)
                if progress and mistake + self.still_forceable(learner, [*examples, (instance, label)]) == left:
                    return instance, label
        return None

    def worst_sequence(self, learner: Learner) -> tuple[Example, ...]:
        examples: list[Example] = []
        while move := self.best_attack(learner, examples):
            examples.append(move)
        return tuple(examples)

    def random_sequence(self, seed: int) -> tuple[Example, ...]:
        """The instances in a random order, labeled by a random member."""
        chance = random.Random(seed)
        target = chance.choice(self.table.rows)
        order = chance.sample(range(len(self.points)), min(len(self.points), 40))
        return tuple((i, target >> i & 1) for i in order)

    def objection(self, examples: Sequence[Example], move: Example) -> str | None:
        """Why no hypothesis allows this label after those, if none does."""
        instance, label = move
        if self.table.agreeing(self.space(examples), instance, label):
            return None
        needed = list(dict.fromkeys(examples))
        for example in needed.copy():
            if not self.space([move, *(other for other in needed if other != example)]):
                needed.remove(example)
        names = self.table.instances
        if not needed:
            return f"No hypothesis in the class labels {names[instance]} {label}."
        if needed[0][0] == instance:
            return f"You have already labeled {names[instance]} {1 - label}."
        earlier = listed(f"{names[i]} → {y}" for i, y in needed)
        return f"Every hypothesis with {earlier} labels {names[instance]} {1 - label}.{self._geometry([*needed, move])}"

    def _geometry(self, examples: Sequence[Example]) -> str:
        """The class's own reason for a conflict, where it has one."""
        points = tuple(self.points[i] for i, _ in examples)
        if isinstance(self.concepts, TableClass) or len(points) > self.concepts.limit(len(points[0])):
            return ""
        trial = Trial(self.concepts, points)
        trial.names = [self.table.instances[i] for i, _ in examples]
        evidence = trial.evidence(pack(label for _, label in examples))
        return f" {evidence.reason.text}" if isinstance(evidence, Conflict) else ""

    @cached_property
    def opt(self) -> int:
        return self.littlestone.value(self.table.everyone)

    def node(self, path: Sequence[int]) -> Node:
        """Where these labels lead in a complete mistake tree of depth Opt."""
        space = self.table.everyone
        for depth, label in enumerate(path):
            space = self.table.agreeing(space, self.littlestone.root(space, self.opt - depth), label)
        return Node(space, self.littlestone.root(space, self.opt - len(path)) if len(path) < self.opt else None)

    def leaf_name(self, node: Node) -> str:
        return self.name(first(node.space))

    def race(self, examples: Sequence[Example]) -> dict[str, list[float]]:
        """Each learner that applies, with its mistakes after each round, from round 0."""
        titles = {"halving": "halving", "optimal": "optimal", "find-s": "Find-S"}
        lanes: dict[str, list[float]] = {
            titles[learner]: [0, *(r.mistakes for r in self.trace(learner, examples))] for learner in self.learners
        }
        lanes["first consistent"] = list(accumulate(self._first_consistent(examples), initial=0))
        if examples and len(self.table.rows) <= MOST_EXPERTS:
            votes = tuple(self.table.columns[i] for i, _ in examples)
            advice = Advice(("",) * len(self.table.rows), votes, tuple(label for _, label in examples))
            lanes["weighted (β = ½)"] = Run(advice, Rules()).mistakes.tolist()
            lanes["randomized"] = expected_mistakes(advice, Fraction(1, 2)).tolist()
        return lanes

    def _first_consistent(self, examples: Sequence[Example]) -> Iterator[int]:
        """Whether the learner that follows the first surviving hypothesis errs, round by round."""
        space = self.table.everyone
        for instance, label in examples:
            yield int(label != (self.table.rows[first(space)] >> instance & 1 if space else 1))
            space = self.table.agreeing(space, instance, label)


@lru_cache(maxsize=4)
def arena_for(concepts: ConceptClass, points: Points = ()) -> Arena:
    return Arena(concepts, points)
