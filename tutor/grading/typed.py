"""Answers that are typed: a whole number, a number, or a formula."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from tutor.core.errors import InputError
from tutor.grading.arithmetic import Real, calculate, evaluate, inexact, read, same, shown
from tutor.grading.authoring import Scope
from tutor.grading.parts import Mark, Part
from tutor.grading.reading import cases, read_as
from tutor.grading.slips import SLIPS


@dataclass(frozen=True)
class Slip:
    answer: str
    feedback: str


@dataclass(frozen=True)
class NumberSpec:
    answer: str
    prompt: str = ""
    mistakes: tuple[Slip, ...] = ()
    tolerance: Fraction | None = None


def _real(scope: Scope, expression: str) -> Real:
    if not isinstance(value := scope.value(expression), Fraction | Decimal):
        raise InputError(f"“{expression}” is not a number")
    return value


def _typed(value: Real) -> str:
    return str(value) if isinstance(value, Fraction) and value.denominator == 1 else shown(value, 8)


def trivial(value: Real) -> bool:
    return value <= 0 or value == 1 or not inexact(value).is_finite()


def _rounds_to(typed: str, got: Decimal, want: Decimal) -> bool:
    """Whether a plain decimal, percentage or power of ten is `want` rounded to the two or more digits that it shows."""
    form = re.fullmatch(r"\s*[-−]?([0-9]*[.,]?[0-9]*)\s*(%|[eE][-−+]?[0-9]+|[x×*·]\s*10\S+)?\s*", typed)
    digits = re.sub("[.,]", "", form[1]).lstrip("0") if form else ""
    return len(digits) >= 2 and abs(got - want) <= abs(got) / int(digits) / 2 and got != 1


class Number(Part):
    """Right within a relative tolerance. Unless the file sets one, so is proper rounding to two or more digits."""

    Spec = NumberSpec
    variables: tuple[str, ...] = ()

    def __init__(self, spec: NumberSpec, scope: Scope) -> None:
        self.prompt, self.tolerance = scope.text(spec.prompt), spec.tolerance
        self.scope, self.expression, self.value = scope, spec.answer.strip(), _real(scope, spec.answer)
        self.key = _typed(self.value)
        self.slips = [(_real(scope, slip.answer), scope.text(slip.feedback)) for slip in spec.mistakes]

    def matches(self, typed: str, got: Real, want: Real) -> bool:
        x, y = inexact(got), inexact(want)
        if not (x.is_finite() and y.is_finite()):
            return x == y
        if abs(x - y) <= inexact(Fraction(1, 200) if self.tolerance is None else self.tolerance) * abs(y):
            return True
        return self.tolerance is None and _rounds_to(typed, x, y)

    def grade(self, answer: str) -> Mark:
        got = calculate(answer)
        if self.matches(answer, got, self.value):
            return Mark(1)
        listed = next((feedback for slip, feedback in self.slips if self.matches(answer, got, slip)), "")
        if name := next((name for name, value in self.bound_slips() if self.matches(answer, got, value)), ""):
            return Mark(0, listed or SLIPS[name][0], slip=name)
        return Mark(0, listed or f"It is not {shown(got)}.", slip=listed)

    def gist(self, answer: str, mark: Mark) -> str:
        got = calculate(answer)
        value = self.value if self.matches(answer, got, self.value) else got  # Right roundings share a bar.
        return _typed(value) if isinstance(value, Fraction) and value.denominator == 1 else shown(value, 5)

    def bound_slips(self) -> Iterator[tuple[str, Real]]:
        """What the answer comes to under each of the usual slips, wherever it rests on a bound."""
        for name in SLIPS if "bound_" in " ".join([self.expression, *self.scope.derived.values()]) else ():
            with suppress(InputError):
                if not same(value := _real(self.scope.supposing({}, name), self.expression), self.value):
                    yield name, value

    def follows(self, answer: str, earlier: dict[str, Real]) -> bool:
        """Whether the answer is right, given these wrong values from earlier parts. One made trivial by them is not."""
        with suppress(InputError):
            want = _real(self.scope.supposing(earlier), self.expression)
            return not trivial(want) and want not in earlier.values() and self.matches(answer, calculate(answer), want)
        return False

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

    def difference(self, answer: str, other: str) -> str | None:
        """A case in which the two differ, in words."""
        got, want = read(answer, self.variables), read(other, self.variables)
        for case in cases(self.ranges):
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
        listed = next((feedback for slip, feedback in self.slips if not self.difference(answer, slip)), "")
        return Mark(0, listed or difference, slip=listed)

    def gist(self, answer: str, mark: Mark) -> str:
        return read_as(read(answer, self.variables))

    def wrong_answers(self) -> list[str]:
        return [slip for slip, _ in self.slips] + [f"({self.key}) + 1"]
