"""How large a class the mistake-bound labs take."""

from tutor.core.concepts.base import ConceptClass
from tutor.core.errors import InputError
from tutor.core.geometry import Points
from tutor.core.notation import count

MOST_HYPOTHESES = 20_000
MOST_INSTANCES = 256
MOST_POINTS = 14
MOST_ROUNDS = 300


def check_arena(concepts: ConceptClass, points: Points) -> None:
    """Refuse at once a class whose version spaces would be too large to follow."""
    concepts.check(points)
    if not concepts.domain:
        if not 1 <= len(points) <= MOST_POINTS:
            raise InputError(f"This lab takes 1 to {MOST_POINTS} points.")
        return
    hypotheses, instances = concepts.size_bound(), concepts.domain.size
    if hypotheses > MOST_HYPOTHESES or instances > MOST_INSTANCES:
        raise InputError(
            f"{concepts.name} has up to {count(hypotheses)} hypotheses on {count(instances)} instances. "
            f"This lab takes {count(MOST_HYPOTHESES)} hypotheses and {MOST_INSTANCES} instances."
        )
