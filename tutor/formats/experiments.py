"""The labs of the generalization topics, as frozen values."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from tutor.core.generalization.bounds import Unknown, bound_named
from tutor.core.generalization.sample import TARGETS, Sample, dimension_of
from tutor.formats.labs import Lab, SteppedLab, require, within

_TINY = Fraction(1, 10**4)


@dataclass(frozen=True, kw_only=True)
class SeededLab(Lab):
    seed: int = 0

    def check(self) -> None:
        super().check()
        within(self.seed, 0, 10**9, "The seed")


@dataclass(frozen=True, kw_only=True)
class SampleLab(SeededLab):
    sample: Sample
    target: str | None = "three-intervals"
    """None for a table of the student's own, whose true error is unknown."""
    noise: Fraction = Fraction(1, 5)
    drawn: bool = False
    """Whether the student has changed the sample by hand."""

    def check(self) -> None:
        super().check()
        require(self.target is None or self.target in TARGETS, f"The target must be one of: {', '.join(TARGETS)}.")
        require(
            self.target is None or dimension_of(self.target) == self.sample.dimension,
            "The sample does not suit the target.",
        )
        within(self.noise, 0, Fraction(1, 2), "The noise")


@dataclass(frozen=True, kw_only=True)
class OverfitLab(SampleLab):
    kind = "overfit"
    view: Literal["complexity", "size", "resample"] = "complexity"
    complexity: int = 3

    def check(self) -> None:
        super().check()
        require(self.target, "This lab needs a known target. Model selection runs on your own table.")
        within(self.complexity, 0, 12 if self.sample.dimension == 1 else 10, "The complexity")


@dataclass(frozen=True, kw_only=True)
class SelectionLab(SampleLab):
    kind = "selection"
    view: Literal["srm", "validation", "regularization", "pruning", "scoreboard"] = "srm"
    penalty: Literal["vc-agnostic", "vc-growth", "vc-rule-of-thumb"] = "vc-agnostic"
    delta: Fraction = Fraction(1, 20)
    scheme: Literal["hold-out", "k-fold", "leave-one-out"] = "k-fold"
    folds: int = 5
    fold: int = 0
    loss: Literal["logistic", "hinge"] = "logistic"
    strength: int = 6
    """λ is 10 to the power of minus half this."""
    c: Fraction = Fraction(1, 10)
    visited: int = 0

    def check(self) -> None:
        super().check()
        within(self.delta, _TINY, 1 - _TINY, "δ")
        within(self.folds, 2, 20, "The number of folds")
        within(self.strength, 0, 16, "The step of λ")
        within(self.c, 0, 100, "c")
        require(min(self.fold, self.visited) >= 0, "fold and visited cannot be negative.")


@dataclass(frozen=True, kw_only=True)
class BoundLab(Lab):
    """Its values are kept as they were typed."""

    kind = "bound"
    bound: str = "finite-realizable"
    unknown: Unknown = "m"
    size: str = "3^10"
    vc: str = "3"
    m: str = "1000"
    epsilon: str = "0.1"
    delta: str = "0.05"

    def check(self) -> None:
        bound_named(self.bound)


@dataclass(frozen=True, kw_only=True)
class DerivationLab(SteppedLab, SeededLab):
    kind = "derivation"
    draws: tuple[int, ...]
    epsilon: Fraction = Fraction(1, 10)

    @property
    def rounds(self) -> int:
        return len(self.draws)

    def check(self) -> None:
        super().check()
        require(
            1 <= self.rounds <= 1000 and all(0 <= x < 32 for x in self.draws),
            "draws needs 1 to 1000 instances, each 0 to 31.",
        )
        within(self.epsilon, _TINY, 1 - _TINY, "ε")


@dataclass(frozen=True, kw_only=True)
class ConfidenceLab(SeededLab):
    epsilon: Fraction = Fraction(1, 10)
    delta: Fraction = Fraction(1, 20)
    trials: int = 10_000

    def check(self) -> None:
        super().check()
        within(self.epsilon, _TINY, 1 - _TINY, "ε")
        within(self.delta, _TINY, 1 - _TINY, "δ")
        within(self.trials, 10, 100_000, "The number of trials")


@dataclass(frozen=True, kw_only=True)
class PacLab(ConfidenceLab):
    kind = "pac-experiment"
    case: Literal["conjunctions", "thresholds", "tight"] = "conjunctions"
    setting: Literal["realizable", "agnostic"] = "realizable"


@dataclass(frozen=True, kw_only=True)
class LearnabilityLab(ConfidenceLab):
    kind = "learnability"
    n: int = 20
    k: int = 3

    def check(self) -> None:
        super().check()
        within(self.n, 2, 200, "n")
        within(self.k, 2, 10, "k")


@dataclass(frozen=True, kw_only=True)
class VcLab(ConfidenceLab):
    kind = "vc-experiment"
    view: Literal["size", "dimension", "tightest", "thumb"] = "size"
    intervals: int = 1
    m: int = 1000
    shape: Literal["intervals", "rectangles"] = "rectangles"

    def check(self) -> None:
        super().check()
        within(self.intervals, 1, 50, "The number of intervals")
        within(self.m, 2, 100_000, "m")
