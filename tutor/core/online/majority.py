"""Weighted majority (Littlestone and Warmuth), with halving as the case β = 0."""

import math
import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tutor.core.bits import everything, floor_log2, members
from tutor.core.effort import checkpoint
from tutor.core.online.advice import Advice, Rules
from tutor.core.online.weights import lead, power_text

_STRIDE = 128
"""Rounds between stored states. Any other state is recounted from the nearest one."""


@dataclass(frozen=True)
class Step:
    """One round. An expert's weight is β to the power of its entry in `before` or `after`."""

    number: int
    votes: int
    label: int
    prediction: int
    tied: bool
    before: tuple[int, ...]
    after: tuple[int, ...]
    errors: tuple[int, ...]
    mistakes: int

    @property
    def by_heads(self) -> int | None:
        """What a vote would say that took no account of weights, or None for a tie."""
        margin = 2 * self.votes.bit_count() - len(self.before)
        return int(margin > 0) if margin else None

    def backers(self, side: int) -> list[int]:
        return list(members(self.votes if side else everything(len(self.before)) ^ self.votes))


class Run:
    """The whole trace. `run[t]` rebuilds round t + 1 on demand, so memory does not grow with the weights' digits."""

    def __init__(self, advice: Advice, rules: Rules) -> None:
        self.advice, self.rules = advice, rules
        self.labels = np.array(advice.labels, dtype=np.int8)
        self._wrong = wrong_votes(advice)
        self.predictions = np.zeros(len(self), dtype=np.int8)
        self._tied = np.zeros(len(self), dtype=bool)
        self._updated = np.zeros(len(self), dtype=bool)
        self.best = np.zeros(len(self) + 1, dtype=np.int64)
        """The best expert's errors after each round, from round 0."""
        self.log_weight = np.full(len(self) + 1, math.log2(len(advice.experts)))
        """log₂ of the total weight, likewise."""
        self._stored: list[tuple[NDArray[np.int32], NDArray[np.int32]]] = []
        self._play()
        self.mistakes = np.concatenate([[0], np.cumsum(self.predictions != self.labels)])

    def _play(self) -> None:
        beta, coin = self.rules.beta, random.Random(self.rules.seed)
        powers = np.power(np.float64(beta), np.arange(len(self) + 1, dtype=np.float64))
        penalties, errors = np.zeros((2, len(self.advice.experts)), dtype=np.int32)
        # Relative to the heaviest expert, floats never underflow where it matters.
        weights, total = np.ones(len(penalties)), float(len(penalties))
        for t, (wrong, label) in enumerate(zip(self._wrong, self.advice.labels, strict=True)):
            if not t % _STRIDE:
                checkpoint(f"round {t} of {len(self)}")
                self._stored.append((penalties.copy(), errors.copy()))
            margin = total - 2 * weights[wrong].sum()
            if abs(margin) <= 1e-9 * total:
                net = Counter(penalties[~wrong].tolist())
                net.subtract(penalties[wrong].tolist())
                margin = lead(net, beta)
            toss = self.rules.on_tie(coin)
            prediction = label if margin > 0 else 1 - label if margin < 0 else toss
            self.predictions[t], self._tied[t] = prediction, not margin
            errors += wrong
            if self.rules.update == "always" or prediction != label:
                self._updated[t] = True
                penalties += wrong
            least = int(penalties.min()) if beta else 0
            weights = powers[penalties - least]
            total = float(weights.sum())
            self.best[t + 1] = errors.min()
            self.log_weight[t + 1] = math.log2(total) + (least and least * math.log2(beta)) if total else -math.inf

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, t: int) -> Step:
        if not 0 <= t < len(self):
            raise IndexError(t)
        start = t - t % _STRIDE
        penalties, errors = self._stored[start // _STRIDE]
        before = penalties + self._wrong[start:t][self._updated[start:t]].sum(axis=0)
        return Step(
            number=t + 1,
            votes=self.advice.votes[t],
            label=self.advice.labels[t],
            prediction=int(self.predictions[t]),
            tied=bool(self._tied[t]),
            before=tuple(before.tolist()),
            after=tuple((before + (self._wrong[t] & self._updated[t])).tolist()),
            errors=tuple((errors + self._wrong[start : t + 1].sum(axis=0)).tolist()),
            mistakes=int(self.mistakes[t + 1]),
        )

    @property
    def final_weights(self) -> list[str]:
        return [power_text(self.rules.beta, k) for k in self[len(self) - 1].after]

    @cached_property
    def emptied_at(self) -> int | None:
        """The round after which halving has no one left."""
        empty = np.flatnonzero(np.isinf(self.log_weight))
        return int(empty[0]) if len(empty) else None

    def bound(self, rounds: int) -> float | None:
        """The guarantee on the mistakes in the first so many rounds."""
        return mistake_bound(len(self.advice.experts), int(self.best[rounds]), self.rules.beta)

    @cached_property
    def bounds(self) -> NDArray[np.float64]:
        """The same after every round, with NaN where there is none."""
        return self._each_round(mistake_bound)

    @cached_property
    def randomized_bounds(self) -> NDArray[np.float64]:
        """Likewise for the learner that follows an expert drawn by weight."""
        return self._each_round(randomized_bound)

    def _each_round(self, bound: Callable[[int, int, Fraction], float | None]) -> NDArray[np.float64]:
        table = [bound(len(self.advice.experts), k, self.rules.beta) for k in range(int(self.best[-1]) + 1)]
        return np.array(table, dtype=float)[self.best]

    def squeeze(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """log₂ of βᵏ and of n((1 + β)/2)ᴹ after each round. The proof holds the total weight between them."""
        beta = self.rules.beta
        floor = self.best * math.log2(beta) if beta else np.where(self.best, -np.inf, 0.0)
        return floor.astype(float), math.log2(len(self.advice.experts)) + self.mistakes * math.log2((1 + beta) / 2)


def mistake_bound(experts: int, best: int, beta: Fraction) -> float | None:
    """(k log₂(1/β) + log₂ n) / log₂(2/(1 + β)). At β = 0 it is ⌊log₂ n⌋ with a perfect expert, and none without."""
    if not beta:
        return None if best else floor_log2(experts)
    return (-best * math.log(beta) + math.log(experts)) / -math.log1p((beta - 1) / 2)


def randomized_bound(experts: int, best: int, beta: Fraction) -> float | None:
    """(k ln(1/β) + ln n) / (1 − β), on the expected mistakes of following an expert drawn by weight."""
    if not beta:
        return None if best else math.log(experts)
    return (-best * math.log(beta) + math.log(experts)) / float(1 - beta)


def expected_mistakes(advice: Advice, beta: Fraction) -> NDArray[np.float64]:
    """The randomized learner's expected mistakes after each round. It needs β > 0, and updates every round."""
    wrong = wrong_votes(advice)
    errors, shares = np.zeros(wrong.shape[1], dtype=np.int64), [np.zeros(1)]
    for block in np.split(wrong, range(_STRIDE, len(wrong), _STRIDE)):
        checkpoint()
        before = errors + np.cumsum(block, axis=0) - block
        weights = float(beta) ** (before - before.min(axis=1, keepdims=True))
        shares.append((weights * block).sum(axis=1) / weights.sum(axis=1))
        errors = before[-1] + block[-1]
    return np.cumsum(np.concatenate(shares))


@dataclass(frozen=True)
class Outcome:
    beta: Fraction
    mistakes: int
    bound: float | None
    expected: float


def sweep(advice: Advice, rules: Rules) -> list[Outcome]:
    """The same sequence under β = 0.05, 0.1, …, 0.95."""
    outcomes = []
    for beta in (Fraction(i, 20) for i in range(1, 20)):
        run = Run(advice, Rules(beta, rules.tie, rules.update, rules.seed))
        outcomes.append(
            Outcome(beta, int(run.mistakes[-1]), run.bound(len(run)), float(expected_mistakes(advice, beta)[-1]))
        )
    return outcomes


def wrong_votes(advice: Advice) -> NDArray[np.bool_]:
    """Rounds by experts: who disagrees with the label."""
    experts = len(advice.experts)
    width = (experts + 7) // 8
    packed = np.frombuffer(b"".join(votes.to_bytes(width, "little") for votes in advice.votes), dtype=np.uint8)
    says = np.unpackbits(packed.reshape(-1, width), axis=1, count=experts, bitorder="little")
    wrong: NDArray[np.bool_] = says != np.array(advice.labels, dtype=np.uint8)[:, None]
    return wrong
