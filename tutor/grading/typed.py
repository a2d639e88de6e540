"""Answers that are typed: a whole number, a number, or a formula."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from tutor.core.errors import InputError
from tutor.grading.arithmetic import Real, calculate, evaluate, inexact, read, same, shown
from tutor.grading.authoring import Scope
from tutor.grading.parts import Mark, Part


@dataclass(frozen=True)
class Slip:
    answer: str
    feedback: str


@dataclass(frozen=True)
class NumberSpec:
    answer: str
    prompt: str = ""
    mistakes: tuple[Slip, ...] = ()
    tolerance: Fraction = Fraction(1, 200)


def _real(scope: Scope, expression: str) -> Real:
    if not isinstance(value := scope.value(expression), Fraction | Decimal):
        raise InputError(f"“{expression}” is not a number")
    return value


def _typed(value: Real) -> str:
    return str(value) if isinstance(value, Fraction) else shown(value, 8)


class Number(Part):
    """Right within a relative tolerance, or when rounded properly to two or more significant digits."""

    Spec = NumberSpec
    variables: tuple[str, ...] = ()

    def __init__(self, spec: NumberSpec, scope: Scope) -> None:
        self.prompt, self.tolerance = scope.text(spec.prompt), spec.tolerance
        self.value = _real(scope, spec.answer)
        self.key = _typed(self.value)
        self.slips = [(_real(scope, slip.answer), scope.text(slip.feedback)) for slip in spec.mistakes]

    def matches(self, typed: str, got: Real, want: Real) -> bool:
        x, y = inexact(got), inexact(want)
        if not (x.is_finite() and y.is_finite()):
            return x == y
        if abs(x - y) <= inexact(self.tolerance) * abs(y):
            return True
        decimal = re.fullmatch(r"\s*[-−]?([0-9]*)[.,]([0-9]+)\s*", typed)
        return bool(
            decimal
            and len((decimal[1] + decimal[2]).lstrip("0")) >= 2
            and abs(x - y) <= Decimal(5).scaleb(-len(decimal[2]) - 1)
        )

    def grade(self, answer: str) -> Mark:
        got = calculate(answer)
        if self.matches(answer, got, self.value):
            return Mark(1)
        named = (feedback for slip, feedback in self.slips if self.matches(answer, got, slip))
        return Mark(0, next(named, f"It is not {shown(got)}."))

    def wrong_answers(self) -> list[str]:
        return [_typed(slip) for slip, _ in self.slips] + ["-12345"]

    def check(self) -> None:
        super().check()
        for slip, feedback in self.slips:
            if self.grade(_typed(slip)).feedback != feedback:
                raise InputError(f"two listed mistakes both come to {shown(slip)}")


class Integer(Number):
    """A whole number or ∞, compared exactly."""

    def matches(self, typed: str, got: Real, want: Real) -> bool:
        return same(got, want)

    def check(self) -> None:
        if inexact(self.value).is_finite() and not (isinstance(self.value, Fraction) and self.value.denominator == 1):
            raise InputError(f"the answer {self.key} is not a whole number")
        super().check()


@dataclass(frozen=True)
class FormulaSpec:
    answer: str
    variables: dict[str, tuple[int, int]]
    prompt: str = ""
    mistakes: tuple[Slip, ...] = ()


class Formula(Part):
    """Compared by value, at the ends of each variable's range and across it."""

    Spec = FormulaSpec

    def __init__(self, spec: FormulaSpec, scope: Scope) -> None:
        if not spec.variables or any(low >= high for low, high in spec.variables.values()):
            raise InputError("variables needs a rising range for each letter, such as n = [1, 40]")
        self.prompt, self.key = scope.text(spec.prompt), scope.text(spec.answer)
        self.ranges, self.variables = spec.variables, tuple(spec.variables)
        self.slips = [(scope.text(slip.answer), scope.text(slip.feedback)) for slip in spec.mistakes]

    def cases(self) -> Iterator[dict[str, Fraction]]:
        chance = random.Random(0)
        for step in range(4):
            yield {name: Fraction(min(low + step, high)) for name, (low, high) in self.ranges.items()}
        for _ in range(24):
            yield {name: Fraction(chance.randint(low, high)) for name, (low, high) in self.ranges.items()}
        yield {name: Fraction(high) for name, (_, high) in self.ranges.items()}

    def difference(self, answer: str, other: str) -> str | None:
        """A case in which the two differ, in words."""
        got, want = read(answer, self.variables), read(other, self.variables)
        for case in self.cases():
            where, right = ", ".join(f"{name} = {value}" for name, value in case.items()), evaluate(want, case)
            try:
                if not same(value := evaluate(got, case), right):
                    return f"At {where} your formula gives {shown(value)}, which is not right."
            except InputError as error:
                return f"At {where} your formula fails. {error}"
        return None

    def grade(self, answer: str) -> Mark:
        if (difference := self.difference(answer, self.key)) is None:
            return Mark(1)
        return Mark(
            0, next((feedback for slip, feedback in self.slips if not self.difference(answer, slip)), difference)
        )

    def wrong_answers(self) -> list[str]:
        return [slip for slip, _ in self.slips] + [f"({self.key}) + 1"]
