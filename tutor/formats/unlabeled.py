"""The labs of the semi-supervised topics, as frozen values."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from tutor.core.online.find_s import Examples
from tutor.core.semisupervised import coupled
from tutor.core.semisupervised.settings import CO_ROUNDS, CoSettings, EmSettings, check_table
from tutor.formats.datasets import corpus
from tutor.formats.experiments import SeededLab
from tutor.formats.labs import SteppedLab, require, within

EM_ROUNDS = 15


@dataclass(frozen=True, kw_only=True)
class EmLab(SteppedLab):
    smoothing: Fraction = Fraction(1)
    weight: Fraction = Fraction(1)
    labeling: Literal["soft", "hard"] = "soft"

    @property
    def settings(self) -> EmSettings:
        return EmSettings(self.smoothing, self.weight, self.labeling == "hard")

    def check(self) -> None:
        super().check()
        self.settings  # noqa: B018 (making them checks them)


@dataclass(frozen=True, kw_only=True)
class EmTableLab(EmLab):
    """Its steps are the E and M steps, one at a time."""

    kind = "em-table"
    examples: Examples

    @property
    def rounds(self) -> int:
        return 2 * EM_ROUNDS

    def check(self) -> None:
        super().check()
        check_table(self.examples)


@dataclass(frozen=True, kw_only=True)
class EmDigitsLab(EmLab, SeededLab):
    kind = "em-digits"
    labeled: int = 1
    view: Literal["accuracy", "objective"] = "accuracy"

    @property
    def rounds(self) -> int:
        return EM_ROUNDS

    def check(self) -> None:
        super().check()
        within(self.labeled, 1, 80, "The labels per digit")


@dataclass(frozen=True, kw_only=True)
class CoTrainingLab(SteppedLab, SeededLab):
    kind = "co-training"
    data: Literal["pages", "digits"] = "pages"
    digits: tuple[int, int] = (2, 3)
    labeled: int = 2
    positives: int = 1
    negatives: int = 1
    pool: int = 40
    dependence: Fraction = Fraction(0)
    page_signal: Fraction = Fraction(1)
    link_signal: Fraction = Fraction(1)

    @property
    def rounds(self) -> int:
        return CO_ROUNDS

    @property
    def settings(self) -> CoSettings:
        return CoSettings(self.positives, self.negatives, self.pool)

    def check(self) -> None:
        super().check()
        require(self.settings and len({*self.digits} & {*range(10)}) == 2, "Choose two different digits from 0 to 9.")
        within(self.labeled, 1, 50, "The labels per class")
        for share in (self.dependence, self.page_signal, self.link_signal):
            within(share, 0, 1, "The dependence and each signal")


@dataclass(frozen=True, kw_only=True)
class CoupledLab(SteppedLab):
    kind = "coupled"
    seeds: dict[str, tuple[str, ...]]
    constraints: tuple[coupled.Constraint, ...] = ("exclusion", "subset", "types")
    predicate: str = "city"
    view: Literal["precision", "accuracy"] = "precision"

    @property
    def rounds(self) -> int:
        return coupled.ROUNDS

    def check(self) -> None:
        super().check()
        corpus().check({self.predicate: ()} | self.seeds)
