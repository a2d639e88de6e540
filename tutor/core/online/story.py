"""A round of halving or weighted majority, in words."""

from fractions import Fraction

from tutor.core.notation import listed, plain
from tutor.core.online.majority import Run, Step
from tutor.core.online.weights import total_text


def tally(run: Run, step: Step, side: int) -> str:
    """The weight behind one side."""
    return total_text((step.before[i] for i in step.backers(side)), run.rules.beta)


def vote_story(run: Run, step: Step) -> str:
    """What the learner saw, and what it predicted."""
    if not run.rules.beta and min(step.before):
        return f"No one is left to vote, so the tie rule predicts {step.prediction}."
    how = "Predict" if not step.tied else "A tie: the coin says" if run.rules.tie == "random" else "A tie: predict"
    return f"For 1: {tally(run, step, 1)}. For 0: {tally(run, step, 0)}. {how} {step.prediction}."


def update_story(run: Run, step: Step) -> str:
    """What the label was, and who paid for it."""
    beta = run.rules.beta
    opening = f"The label is {step.label}" + (", a mistake" if step.prediction != step.label else "")
    wrong = [i for i in step.backers(1 - step.label) if beta or not step.before[i]]
    if not wrong:
        return f"{opening}, and no one is {'shrunk' if beta else 'removed'}."
    if step.after == step.before:
        return f"{opening}, so the learner was right and nothing changes."
    who = listed(plain(run.advice.experts[i], 12) for i in wrong) if len(wrong) <= 4 else f"{len(wrong)} experts"
    fate = "removed" if not beta else "halved" if beta == Fraction(1, 2) else f"multiplied by {beta}"
    return f"{opening}, so {who} {'is' if len(wrong) == 1 else 'are'} {fate}."


def emptied_story(round_: int) -> str:
    return (
        f"The version space is empty after round {round_}: no hypothesis is perfect, so the target is not in the class "
        "and halving's bound does not apply."
    )
