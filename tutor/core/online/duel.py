"""The perfect adversary, against any learner: it always forces at least Opt(C) mistakes."""

from collections.abc import Sequence
from dataclasses import dataclass

from tutor.core.online.arena import Arena


@dataclass(frozen=True)
class Exchange:
    instance: int
    prediction: int
    label: int
    depths: tuple[int, int]
    """The Littlestone dimension that each label would leave."""

    @property
    def better(self) -> int | None:
        """The prediction that would have lowered the worst case by one, if the other was made."""
        other = 1 - self.prediction
        return other if self.depths[other] > self.depths[self.prediction] else None


@dataclass(frozen=True)
class Duel:
    exchanges: tuple[Exchange, ...]
    space: int
    question: int | None
    """The next instance, or None once one hypothesis is left."""

    @property
    def mistakes(self) -> int:
        return sum(exchange.prediction != exchange.label for exchange in self.exchanges)


def duel(arena: Arena, predictions: Sequence[int]) -> Duel:
    """The game after these predictions. Mistakes so far plus the dimension of what is left never falls."""
    space, exchanges = arena.table.everyone, list[Exchange]()
    for prediction in predictions:
        if (instance := _question(arena, space, exchanges)) is None:
            break
        depths = _depths(arena, space, instance)
        label = 1 - prediction if 1 + depths[1 - prediction] >= depths[prediction] else prediction
        exchanges.append(Exchange(instance, prediction, label, depths))
        space = arena.table.agreeing(space, instance, label)
    return Duel(tuple(exchanges), space, _question(arena, space, exchanges))


def _depths(arena: Arena, space: int, instance: int) -> tuple[int, int]:
    zeros, ones = arena.sides(space, instance)
    return arena.littlestone.value(zeros), arena.littlestone.value(ones)


def _question(arena: Arena, space: int, past: Sequence[Exchange]) -> int | None:
    """Best is a trap: an instance on which the wrong prediction costs a mistake and gains nothing."""
    depth = arena.littlestone.value(space)
    may_bluff = not past or past[-1].prediction != past[-1].label  # Bluffs in a row would only drag the game out.

    def merit(instance: int) -> tuple[bool, bool, int]:
        low, high = sorted(_depths(arena, space, instance))
        return low >= depth - 1 or (high == depth and may_bluff), high == depth, low

    return max(arena.disputed(space), key=merit, default=None)
