"""Weighted majority as it is worked on paper, in plain fractions, so that a student's slips can be replayed."""

from fractions import Fraction

from tutor.core.online.advice import Advice, Rules


def table_by_hand(advice: Advice, rules: Rules, by_vote: bool = False) -> list[tuple[Fraction, ...]]:
    """For each round of a short run: the weight for 1, the weight for 0, the prediction, and the total afterwards.

    `by_vote` makes the usual slip, of shrinking those who lost the vote and not those who were wrong.
    """
    weights, rows = [Fraction(1)] * len(advice.experts), list[tuple[Fraction, ...]]()
    for votes, label in zip(advice.votes, advice.labels, strict=True):
        ones = sum((w for i, w in enumerate(weights) if votes >> i & 1), Fraction(0))
        zeros = sum(weights) - ones
        prediction = int(rules.tie) if ones == zeros else int(ones > zeros)
        if rules.update == "always" or prediction != label:
            weights = [
                w if votes >> i & 1 == (prediction if by_vote else label) else w * rules.beta
                for i, w in enumerate(weights)
            ]
        rows.append((ones, zeros, Fraction(prediction), sum(weights, Fraction(0))))
    return rows
