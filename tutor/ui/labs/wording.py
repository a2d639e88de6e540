"""Sentences that more than one lab says."""

from collections.abc import Sequence

from rich.text import Text

from tutor.core.bits import project
from tutor.core.concepts.base import ConceptClass, sides
from tutor.core.notation import count, listed, plural, signs
from tutor.core.regions import Hypothesis
from tutor.core.search import Standing
from tutor.core.shattering import Conflict
from tutor.ui.widgets.paper import Line


def labeling(mask: int, size: int) -> Text:
    return Text.assemble(*((sign, "positive.bold" if sign == "+" else "negative.bold") for sign in signs(mask, size)))


def evidence_lines(evidence: Hypothesis | Conflict, mask: int, names: Sequence[str]) -> list[Line]:
    """A labeling's verdict, with its hypothesis or its reason."""
    shown = labeling(mask, len(names)) if len(names) <= 20 else Text("This labeling")
    if isinstance(evidence, Hypothesis):
        return [Text.assemble(("✓ ", "good.bold"), shown, (" is possible", "good.bold")), evidence.text]
    positive, negative = sides([names[i] for i in evidence.points], project(mask, evidence.points))
    who = ", ".join(f"{listed(side)} {word}" for side, word in ((positive, "positive"), (negative, "negative")) if side)
    return [Text.assemble(("✗ ", "bad.bold"), shown, (" is impossible", "bad.bold")), f"{who}. {evidence.reason.text}"]


def standing(kind: Standing, text: str) -> Text:
    tone = {Standing.SHOWN: "good.bold", Standing.NOT_FOUND: "notice.bold"}.get(kind, "accent.bold")
    return Text.assemble((f"{kind.value}: ", tone), text)


def theorem_line(concepts: ConceptClass, dimension: int) -> Text | None:
    known = concepts.theorem(dimension)
    return standing(Standing.THEOREM, f"the VC dimension is {count(known.vc)}. {known.argument}") if known else None


def bit(label: int) -> tuple[str, str]:
    return str(label), "positive.bold" if label else "negative.bold"


def meter(value: int, most: int) -> Text:
    """Mistakes as filled boxes, out of the most there can be."""
    tally = f"{value} of {most}" if value <= most else f"{value}, {value - most} over"
    if max(value, most) > 8:
        return Text(tally, "bold")
    return Text.assemble(("■ " * value, "bad"), ("□ " * (most - value), "faint"), (tally, "bold"))


def bar(share: float, former: float, length: int, tone: str) -> Text:
    """A weight as a bar, with what it has just lost left in outline."""
    solid = "▇" * round(length * share) or ("▏" if share else "")
    lost = "▁" * (round(length * former) - len(solid))
    return Text.assemble((solid, tone), (lost, "bad"), " " * (length - len(solid) - len(lost)))


def outcome(prediction: int, label: int) -> Text:
    """One round in a history."""
    mark = ("✓", "good") if prediction == label else ("✗", "bad.bold")
    return Text.assemble(("said ", "muted"), bit(prediction), (", was ", "muted"), bit(label), " ", mark)


def score_line(made: int, left: int, worst: int, over: bool) -> Text:
    """How the adversary stands against the true worst case."""
    if over and made == worst:
        return Text(
            f"You forced {plural(made, 'mistake')}, which is the true worst case. No one can do better.", "good.bold"
        )
    if over:
        return Text(
            f"You forced {made}, and the true worst case is {worst}. Undo with u, or start again with z.", "notice"
        )
    if made + left == worst:
        return Text(f"The worst case, {plural(worst, 'mistake')}, is still within reach.")
    return Text(f"The worst case is {worst}, but from here you can reach only {made + left}. Undo with u.", "notice")
